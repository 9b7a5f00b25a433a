"""The balance report, for people: 80 columns of figures and bars."""

from collections.abc import Iterator
from itertools import groupby
from textwrap import fill

import click
from msgspec import Struct

from ...core.balance.ratios import Estimate
from ...core.balance.report import Comparison, Difference, Figure, Flag, OptionFigures, Report
from ...core.game import About
from ...core.wording import count, listed, printable
from .pool import about_repeats

WIDTH = 79
BAR = 20  # cells, of five points each
LABEL, COLUMN = 30, 11  # cells, in a comparison
LONGEST_FILE = 36


class Glyphs(Struct, frozen=True):
    sure: str  # up to the interval
    likely: str  # the interval
    empty: str
    mark: str  # what the share is held against
    high: str
    low: str


UNICODE = Glyphs("█", "░", "·", "│", "▲", "▼")
ASCII = Glyphs("#", "=", ".", "|", "^", "v")


def page(about: About, report: Report, comparison: Comparison | None, in_ascii: bool) -> str:
    glyphs = ASCII if in_ascii else UNICODE
    sections = [
        _title(about, report, comparison),
        _figures("Turn order", report.on("seats"), glyphs),
        _figures("The course of a game", report.on("course", "endings"), glyphs, _rounds(report)),
        _figures("How it is played", report.on("own"), glyphs),
        _figures("Where points come from", report.on("points"), glyphs),
        *(
            _options(kind, list(options), report.trial.players > 1, glyphs)
            for kind, options in groupby(report.options, key=lambda each: each.option.kind)
        ),
        _standing_out(report, glyphs),
        _restriction(about, report, glyphs),
        _comparison(report, comparison) if comparison else (),
    ]
    return "\n\n".join(filter(None, ("\n".join(line.rstrip() for line in section) for section in sections)))


def _title(about: About, report: Report, comparison: Comparison | None) -> Iterator[str]:
    trial = report.trial
    title = about.title if len(about.variants) == 1 else f"{about.title}: {trial.variant}"
    yield _heading(f"{title}, with {_file(comparison.our_name)}" if comparison else title)
    bots = count(trial.players, f"{trial.bot} bot")
    yield _note(f"{count(report.games, 'game')} of {bots}, from seed {trial.seed}. Bots are not playtesters.")
    if report.different_games < report.games:
        yield _note(about_repeats(report.different_games))


def _rounds(report: Report) -> str:
    short, median, long = report.rounds
    spread = f"  8 games in 10 take {short} to {long}" if short < long else ""
    return f"  {'Rounds, median':<28}{median:>7}{spread}"


def _figures(heading: str, figures: list[Figure], glyphs: Glyphs, *first: str) -> Iterator[str]:
    if figures:
        yield _heading(heading, f"{'95% interval':>16}", 37)
        yield from first
        yield from (_figure(figure, glyphs) for figure in figures)


def _figure(figure: Figure, glyphs: Glyphs) -> str:
    estimate, (low, high) = figure.estimate, figure.estimate.interval
    label = f"  {_fitted(figure.measure.label, 28)}"
    if not figure.measure.is_share:
        return f"{label}{estimate.value:>7.1f}{_dim(f'{low:.1f} to {high:.1f}', 16)}"
    bar = f"{_bar(estimate, figure.fair, glyphs)} {_arrow(figure.flag, glyphs)}"
    return f"{label}{estimate.value:>7.1%}{_dim(f'{low * 100:.1f} to {high * 100:.1f}', 16)}  {bar}"


def _options(kind: str, options: list[OptionFigures], contested: bool, glyphs: Glyphs) -> Iterator[str]:
    yield _heading(
        kind, f"{'offered':>8}{'taken':>6}" + (f"{'win':>5}{'interval':>10}" if contested else ""), 24
    )
    for each in sorted(options, key=lambda each: -each.wins.value):
        line = f"  {_fitted(each.option.name, 24)}{each.offered:>6}"
        if each.offered:
            line += f"{each.taken / each.offered:>6.0%}"
        if each.taken and contested:
            low, high = each.wins.interval
            line += f"{each.wins.value:>5.0%}{_dim(f'{low * 100:.0f} to {high * 100:.0f}', 10)}"
            line += f"  {_bar(each.wins, each.usual, glyphs)} {_arrow(each.flag, glyphs)}"
        yield line


def _standing_out(report: Report, glyphs: Glyphs) -> Iterator[str]:
    if report.trial.players == 1:
        return
    yield _heading("What stands out")
    flagged = [
        f"  {_arrow(seat.flag, glyphs)} {seat.measure.label} {seat.estimate.value:.0%}, "
        f"against {seat.fair:.0%}"
        for seat in report.on("seats")
        if seat.flag
    ] + [
        f"  {_arrow(each.flag, glyphs)} {each.option.kind}: {each.option.name}. "
        f"Its takers win {each.wins.value:.0%}, against {each.usual:.0%}"
        for each in report.options
        if each.flag
    ]
    yield from flagged or ["  Nothing, beyond chance."]
    yield ""
    yield _note(
        f"In a bar, {glyphs.likely} is the interval, and {glyphs.mark} is a fair share or the median of the "
        "kind. An arrow marks a gap from it that is beyond chance, allowing for how many were compared."
    )
    if report.options:
        yield _note(
            "That is correlation, not cause: a player who is ahead can afford more. To learn what a thing is "
            "worth, bar a bot from it with --without NAME."
        )


def _restriction(about: About, report: Report, glyphs: Glyphs) -> Iterator[str]:
    if not report.trial.without:
        return
    figures = report.on("without")
    yield _heading(fill(f"Without {listed(option.name for option in report.trial.without)}", WIDTH))
    yield from (_figure(figure, glyphs) for figure in figures)
    for wins in [figure for figure in figures if figure.fair]:
        verdicts = {
            "low": "The ban costs wins",
            "high": "The bot does better with the ban",
            None: "These games show no effect on wins",
        }
        yield f"  {verdicts[wins.flag]}: a fair share is {wins.fair:.0%}."
    if about.lowest_wins:
        yield "  The lowest score wins."


def _comparison(report: Report, comparison: Comparison) -> Iterator[str]:
    our_name, their_name = _file(comparison.our_name), _file(comparison.their_name)
    yield _heading(f"On the same seeds, against {their_name}")
    real = [each for each in comparison.differences if each.beyond_chance]
    if real:
        yield from _column_heads(our_name, their_name)
        yield from map(_difference, real)
    rest = len(comparison.differences) - len(real)
    yield f"  {count(rest, 'other figure' if real else 'figure')} did not differ beyond chance."
    ours, theirs = ([each.option for each in side.options] for side in (report, comparison.theirs))
    for name, own, other in ((our_name, ours, theirs), (their_name, theirs, ours)):
        if only := [option.name for option in own if option not in other]:
            yield _note(f"Only in {name}: {listed(only)}.", indent="  ")


def _column_heads(our_name: str, their_name: str) -> Iterator[str]:
    """Each name ends where its column does. If the second is too long for that, they take a line each."""
    first, rest = our_name.rjust(2 + LABEL + COLUMN), f"{'gap':>8}{'95% interval':>17}"
    if len(their_name) >= COLUMN:
        yield _heading("", first)
        first = ""
    yield _heading("", first + their_name.rjust(2 + LABEL + 2 * COLUMN - len(first)) + rest)


def _difference(each: Difference) -> str:
    scale, unit, digits = (100, "%", 1) if each.measure.is_share else (1, " ", 2)
    ours, theirs = (f"{value * scale:.{digits}f}{unit}" for value in (each.ours, each.theirs))
    gap, low, high = (f"{value * scale:+.{digits}f}" for value in (each.gap.value, *each.gap.interval))
    figures = f"{ours:>{COLUMN}}{theirs:>{COLUMN}}{gap:>8}{_dim(f' {low} to {high}', 17)}"
    return f"  {_fitted(each.measure.label, LABEL)}{figures}"


def _fitted(label: str, width: int) -> str:
    """Pad or cut a label. It loses its middle, since its end may be all that tells it from the next."""
    if len(label) <= width:
        return label.ljust(width)
    end = width // 3 + 2
    return f"{label[: width - end - 2]}..{label[-end:]}"


def _file(name: str) -> str:
    return _fitted(printable(name), LONGEST_FILE).rstrip()


def _bar(estimate: Estimate, mark: float | None, glyphs: Glyphs) -> str:
    """Solid as far as the share surely reaches, then shaded through its interval."""
    low, high = (round(end * BAR) for end in estimate.interval)
    cells = [click.style(glyphs.sure, fg="cyan")] * low + [click.style(glyphs.likely, fg="cyan")] * (
        high - low
    )
    cells += [click.style(glyphs.empty, dim=True)] * (BAR - high)
    if mark is not None:
        cells.insert(round(mark * BAR), glyphs.mark)
    return "".join(cells)


def _arrow(flag: Flag, glyphs: Glyphs) -> str:
    if flag is None:
        return ""
    return click.style(glyphs.high if flag == "high" else glyphs.low, fg="yellow", bold=True)


def _heading(words: str, columns: str = "", width: int = 0) -> str:
    return click.style(words.ljust(width), bold=True) + click.style(columns, dim=True)


def _dim(words: str, width: int) -> str:
    return click.style(words.rjust(width), dim=True)


def _note(words: str, indent: str = "") -> str:
    return click.style(fill(words, WIDTH, initial_indent=indent, subsequent_indent=indent), dim=True)
