"""The balance report, for scripts."""

from ...core.balance.report import Comparison, Report
from ...core.balance.samples import TURNS


def document(report: Report, comparison: Comparison | None = None) -> dict[str, object]:
    trial, seats = report.trial, report.on("seats")
    figures = report.on("course", "endings", "own", "points", "without")
    measures = {figure.measure.name: figure.estimate.value for figure in figures}
    result: dict[str, object] = {
        "games": report.games,
        "different_games": report.different_games,
        "players": trial.players,
        "bot": trial.bot,
        "seed": int(trial.seed),
        "without": [option.name for option in trial.without],
        "turns": measures[TURNS.name],
        # Someone who plays alone always wins.
        "seat_wins": [seat.estimate.value for seat in seats] or [1.0],
        "seat_intervals": [seat.estimate.interval for seat in seats] or [(1.0, 1.0)],
        "measures": {"median_rounds": report.rounds[1], **measures},
        "measure_intervals": {figure.measure.name: figure.estimate.interval for figure in figures},
        "parts": [
            {
                "name": each.option.name,
                "kind": each.option.kind,
                "offered": each.offered,
                "taken": each.taken,
                "win_share": each.wins.value,
                "win_interval": each.wins.interval,
                "stands_out": each.flag,
            }
            for each in report.options
        ],
    }
    if comparison:
        result["against"] = document(comparison.theirs)
        result["differences"] = [
            {
                "name": each.measure.name,
                "value": each.ours,
                "against": each.theirs,
                "gap_interval": each.gap.interval,
                "beyond_chance": each.beyond_chance,
            }
            for each in comparison.differences
        ]
    return result
