"""Loading games, and keeping a fault in one from harming the rest."""

import inspect
import os
import re
from collections.abc import Callable, Iterable, Iterator, MutableMapping, Sequence
from functools import partial, wraps
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, NamedTuple, cast

from .entry_points import OURS, EntryPoint
from .game import About, AnyGame, BadInput, Game, GameFault, Lid

BUILT_IN = ("caboose", "caboodle", "rails")  # in the order of the menu, before all others
SWITCH = "TABLETUI_PLUGINS"  # if this variable is "off", only they are loaded
MOST_PLAYERS = 6


class Games(MutableMapping[str, type[AnyGame]]):
    """The games, by id. A built-in one is imported when it is first asked for, to keep the start quick."""

    def __init__(self) -> None:
        self._games: dict[str, type[AnyGame] | EntryPoint] = {}

    def lid(self, game_id: str) -> Lid:
        """What a menu shows of a game. This imports no rules: a built-in one has a `lid.py` for it."""
        game = self._games[game_id]
        if isinstance(game, EntryPoint):
            return resolve_name(f"{game.target.rpartition('.')[0]}.lid:LID")
        return Lid(game.about, game.board, game.data_folder())

    def __getitem__(self, game_id: str) -> type[AnyGame]:
        game = self._games[game_id]
        if not isinstance(game, EntryPoint):
            return game
        self._games[game_id] = imported = resolve_name(game.target)
        return imported

    def __setitem__(self, game_id: str, game: type[AnyGame] | EntryPoint) -> None:
        self._games[game_id] = game

    def __delitem__(self, game_id: str) -> None:
        del self._games[game_id]

    def __contains__(self, game_id: object) -> bool:
        return game_id in self._games

    def __iter__(self) -> Iterator[str]:
        return iter(self._games)

    def __len__(self) -> int:
        return len(self._games)


class Loaded(NamedTuple):
    games: Games
    failures: dict[EntryPoint, BaseException]


def load(points: Iterable[EntryPoint]) -> Loaded:
    loaded = Loaded(Games(), {})
    for point in sorted(points, key=_menu_order):
        if point.package == OURS:
            loaded.games[point.name] = point
        elif os.environ.get(SWITCH) != "off":
            try:
                if point.name in loaded.games:
                    raise ValueError("another game has that id")
                loaded.games[point.name] = _checked(resolve_name(point.target), point.name)
            except (Exception, SystemExit) as error:
                loaded.failures[point] = error
    return loaded


def _menu_order(point: EntryPoint) -> tuple[int, str]:
    return BUILT_IN.index(point.name) if point.package == OURS else len(BUILT_IN), point.name


def _checked(found: object, name: str) -> type[AnyGame]:
    """Refuse here whatever would later break a menu that lists every game."""
    if not (isinstance(found, type) and issubclass(found, Game)):
        raise TypeError("its entry point must name a subclass of tabletui.Game")
    game = cast(type[AnyGame], found)
    if game.__abstractmethods__:
        raise TypeError(f"it has yet to write {', '.join(sorted(game.__abstractmethods__))}")
    if not hasattr(game, "state_type"):
        raise TypeError("it must name its types, as in Game[MyState, MyView, MyMove]")
    if game.rule_book and not game.rule_book.is_file():
        raise FileNotFoundError(f"its rule book is not at {game.rule_book}")
    about = game.about
    if type(about) is not About or {type(about.title), type(about.blurb)} != {str}:
        raise TypeError("its `about` must be an About, with a title and a blurb")
    if about.id != name or not re.fullmatch("[a-z][a-z0-9-]*", name):
        raise ValueError("its id must be the entry point's name, in small letters, digits and hyphens")
    seats = range(1, MOST_PLAYERS + 1)
    if type(about.players) is not range or not about.players or not set(about.players) <= set(seats):
        raise ValueError(
            f"its players must be a range of 1 to {MOST_PLAYERS}, such as range(2, 3) for just two"
        )
    if (
        type(about.variants) is not tuple
        or not about.variants
        or any(each != each.lower() for each in about.variants)
    ):
        raise ValueError("its variants must be a tuple of one or more names, in small letters")
    return game


def in_words(error: BaseException) -> str:
    """An error, and the line that raised it, in one line."""
    place, where = error.__traceback__, ""
    while place:
        file = Path(place.tb_frame.f_code.co_filename)
        if place.tb_frame.f_globals.get("__name__", "").partition(".")[0] not in (
            OURS,
            "importlib",
            "pkgutil",
        ):
            where = f" ({file.name}, line {place.tb_lineno})"
        place = place.tb_next
    return f"{type(error).__name__}: {' '.join(str(error).split())}{where}"


def guarded(kind: type[AnyGame], components: object) -> AnyGame:
    """Build a plug-in's game, so that whatever its methods raise is a `GameFault` that names it."""
    game = _guard(kind.about, kind)(components)
    game.moves = partial(legal_moves, game.moves)
    for name, _ in inspect.getmembers(Game, inspect.isfunction):
        if not name.startswith("_"):
            setattr(game, name, _guard(kind.about, getattr(game, name)))
    return game


def legal_moves(moves: Callable[[Any], Sequence[Any]], view: Any) -> Sequence[Any]:
    """What a game's `moves` gives, which for the mover must be something."""
    if not (found := moves(view)) and view.is_my_turn:
        raise ValueError(f"it is the turn of seat {view.turn}, who has no move. Add one, such as a Pass")
    return found


def _guard(about: About, function: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(function, updated=())
    def guarding(*arguments: Any, **named: Any) -> Any:
        try:
            return function(*arguments, **named)
        except BadInput:
            raise
        except (Exception, SystemExit) as error:
            raise GameFault(f"{about.title} has a fault. {in_words(error)}") from error

    return guarding
