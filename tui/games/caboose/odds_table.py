"""What the move at hand could do, before it is made."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ....core.games.caboose.choices import consequences
from ....core.games.caboose.description import next_penalties
from ....core.games.caboose.odds import Penalty, wheel_chances
from ....core.games.caboose.state import PenaltyPile
from ....core.games.caboose.track import Track
from ....core.wording import count, listed, percent, sentence
from ....styles.inks import DIM, GOOD, PLAIN, Ink
from ...widgets.canvas import Canvas, Line, wrap
from ...widgets.panel import Panel

BARS = 44  # columns, from which each chance is drawn as well as written
CHANCE = 6  # the columns that a row's chance takes


class Chances(NamedTuple):
    dice: int
    outcomes: tuple[tuple[Penalty, float], ...]  # fewest wheels first
    remarks: Sequence[Line]  # for any rows that are left over


class OddsTable(Panel[Chances | Sequence[Line]]):
    """Shows a roll's chances as a table, and anything else as sentences."""

    TITLE = "What could happen"

    def draw(self, canvas: Canvas, model: Chances | Sequence[Line]) -> None:
        canvas.clickable(0, 0, canvas.width, canvas.height, "dice")
        if isinstance(model, Chances):
            _draw_chances(canvas, model)
            return
        rows = [row for line in model for row in wrap(line, canvas.width - 2)]
        for y, row in enumerate(rows):
            canvas.line(1, y, row)


def about_passing(penalty: Penalty, room: int) -> list[Line]:
    """Say what a pass will do, which is known, since it rolls no dice."""
    sentences: list[Line] = [["The caboose moves one card." if room else "The caboose stays put."]]
    for clause, is_gain in consequences(penalty):
        sentences.append([(sentence(f"{clause}!"), GOOD) if is_gain else sentence(clause)])
    about = "about " if penalty.blind else ""
    return [*sentences, [f"Points: {about}{_points(penalty.cost)}"]]


def about_the_track(track: Track, pile: PenaltyPile) -> list[Line]:
    """Say the room and the next penalty, which show even when the odds are off."""
    top = pile.face_up[-1:]
    room: Line = [f"Room for {count(track.room, 'step')}."]
    if not (numbers := next_penalties(track)):
        return [room, ["The next penalty card comes from the draw pile."]]
    number = numbers[0]
    sentences: list[Line] = [room, [f"The next penalty is a {number}."]]
    if top and top[0].number == number:
        sentences.append([(f"It would cancel the top {number}.", GOOD)])
    return sentences


def about_the_dice(die: tuple[int, ...], dice: int) -> Line:
    totals = [f"{wheels} ({percent(chance)})" for wheels, chance in wheel_chances(die, dice).items()]
    return [(f"Wheels: {listed(totals, 'or')}.", DIM)]


def _draw_chances(canvas: Canvas, model: Chances) -> None:
    outcomes, last = model.outcomes, canvas.height - 1
    shown = outcomes if len(outcomes) <= last else outcomes[: last - 1]
    bar = canvas.width // 5 if canvas.width >= BARS else 0
    for y, (penalty, chance) in enumerate(shown):
        room = canvas.width - CHANCE - bar - len(_points(penalty.cost)) - 1
        label = next((words for words in _wordings(penalty) if len(words) <= room), "")
        _draw_row(canvas, y, chance, bar, label, penalty.cost)
    if rest := outcomes[len(shown) :]:
        chance = sum(chance for _, chance in rest)
        cost = sum(penalty.cost * each for penalty, each in rest) / chance
        _draw_row(canvas, last - 1, chance, bar, "Even further", cost)
    y = len(outcomes) + 1
    for remark in model.remarks:
        if y + len(rows := wrap(remark, canvas.width - 2)) > last:
            break
        for row in rows:
            canvas.line(1, y, row)
            y += 1
    canvas.write(1, last, f"On average, with {count(model.dice, 'die', 'dice')}")
    canvas.right(last, [_points(sum(penalty.cost * chance for penalty, chance in outcomes))])


def _draw_row(canvas: Canvas, y: int, chance: float, bar: int, label: str, cost: float) -> None:
    # Only a gain's words have a colour: each further one would cost bytes at every cursor key.
    ink = GOOD if cost < 0 else PLAIN
    canvas.write(0, y, f"{percent(chance):>4}", ink)
    if bar:
        canvas.write(CHANCE, y, "━" * max(1, round(chance * (bar - 1))), GOOD if cost <= 0 else Ink("bad"))
    canvas.write(CHANCE + bar, y, label, ink)
    canvas.right(y, [(_points(cost), ink)])


def _wordings(penalty: Penalty) -> Iterator[str]:
    """Ways to say an outcome, longest first. What cancels is the last thing to be left out."""
    if penalty.harmless:
        yield "Safe"
        return
    cancels = [f"cancel {_boxed(penalty.cancels)}"] if penalty.cancels else []
    taken = len(penalty.face_down) + len(penalty.takes) + penalty.blind
    parts = [f"{_boxed(penalty.face_down)} face down"] if penalty.face_down else []
    parts += cancels
    if penalty.takes:
        parts.append(f"take {_boxed(penalty.takes)}")
    if penalty.blind:
        parts.append(f"draw {count(penalty.blind, 'card')}")
    full = ", ".join(parts) or "they cancel"
    yield f"{penalty.short} short: {full}" if penalty.short else f"Broken: {full}"
    yield full.capitalize()
    if cancels and taken:
        yield f"{cancels[0].capitalize()}, +{count(taken, 'card')}"
    if cancels:
        yield cancels[0].capitalize()
        yield f"Cancel {count(len(penalty.cancels), 'card')}"
    yield f"Take {count(taken, 'card')}"


def _boxed(numbers: Sequence[int]) -> str:
    """Card numbers in brackets, which tell a card from a count, as on top of a pile."""
    return "".join(f"[{number}]" for number in numbers)


def _points(cost: float) -> str:
    if not (cost := round(cost, 1)):
        return "0"
    return f"{cost:+g}".replace("-", "−")
