"""The games, and a box of components to play each with."""

from functools import cache, lru_cache

from msgspec import Struct

from .components import fingerprint, read_components
from .entry_points import entry_points
from .game import AnyGame, BadInput, Setup
from .plugins import BUILT_IN, guarded, load
from .wording import listed

GAMES, LOAD_FAILURES = load(entry_points())


class Box(Struct, frozen=True):
    """A game, with the text of the components that it was built from."""

    game: AnyGame
    text: str
    fingerprint: str

    @property
    def custom(self) -> bool:
        return self.fingerprint not in released_boxes(self.game.about.id)

    def check(self, setup: Setup) -> None:
        about = self.game.about
        if setup.players not in about.players:
            raise BadInput(f"{about.title} is for {about.players_in_words}, not {setup.players}")
        if setup.variant not in about.variants:
            raise BadInput(
                f"{about.title} has no variant {setup.variant!r}; choose {listed(about.variants, 'or')}"
            )


class _OfGame(Struct):
    game: str
    components: Struct


def default_components(game_id: str) -> str:
    file = GAMES[game_id].data_folder() / "components.toml"
    return file.read_text("utf-8") if file.exists() else f'game = "{game_id}"\n'


def open_box(game_id: str, text: str | None = None) -> Box:
    """Build a game from a components file's text, or from its default components."""
    if game_id not in GAMES:
        raise BadInput(f"there is no game {game_id!r}; choose {listed(GAMES, 'or')}")
    return _box(GAMES[game_id], default_components(game_id) if text is None else text)


def first_box(game_id: str) -> Box:
    """The game with the components that it had in 0.1.0, or today's if it has had no others."""
    todays = open_box(game_id)
    file = GAMES[game_id].data_folder() / "components-0.1.0.toml"
    return open_box(game_id, file.read_text("utf-8")) if file.exists() else todays


@lru_cache(maxsize=16)
def _box(kind: type[AnyGame], text: str) -> Box:
    components = read_components(text, kind.about.id, kind.components_type)
    if kind.about.id in BUILT_IN:
        return Box(kind(components), text, fingerprint(components))
    # The store knows components by their fingerprint alone, and two plug-ins may both have none.
    return Box(guarded(kind, components), text, fingerprint(_OfGame(kind.about.id, components)))


@cache
def released_boxes(game_id: str) -> dict[str, Box]:
    """Today's default and every earlier one, by fingerprint, so that old exports still open."""
    files = GAMES[game_id].data_folder().glob("components*.toml")
    boxes = open_box(game_id), *(open_box(game_id, file.read_text("utf-8")) for file in files)
    return {box.fingerprint: box for box in boxes}
