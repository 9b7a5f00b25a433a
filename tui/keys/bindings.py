"""The keys that mean the same everywhere. A binding's id is its name in the settings, and its action."""

from collections.abc import Iterable
from typing import Any

from textual.binding import Binding, BindingType
from textual.keys import format_key
from textual.screen import Screen

from ...core.registry import GAMES

NUMBERED_GAMES = list(GAMES)[:9]  # which a digit starts
PHRASES = {"hello": "Hello!", "praise": "Nice move!", "oops": "Oops!", "good_game": "Good game!"}
KEYS = {
    "up": ("up,k", "Move up"),
    "down": ("down,j", "Move down"),
    "left": ("left,h", "Move left"),
    "right": ("right,l", "Move right"),
    "select": ("enter", "Do what the cursor shows"),
    "back": ("escape", "Back out"),
    "next": ("tab", "Go to the next"),
    "earlier": ("pageup", "Scroll back"),
    "later": ("pagedown", "Scroll on"),
    "first": ("home", "Go to the start"),
    "last": ("end", "Go to the end"),
    "undo": ("u", "Undo"),
    "redo": ("U", "Redo"),
    "hint": ("i", "Ask for a hint"),
    "inspect": ("x", "Inspect cards, dice and piles"),
    "history": ("w", "Read the log of what happened"),
    "rules": ("b", "Open the rule book"),
    "resign": ("ctrl+g", "Resign"),
    "skip": ("s", "Skip the lesson"),
    "autoplay": ("space", "Play or pause the replay"),
    "branch": ("p", "Play on from here"),
    "replay": ("p", "Replay the game"),
    "review": ("v", "Review the game"),
    "copy": ("c", "Copy the daily line"),
    "menu": ("m", "Go to the menu"),
    "setup": ("n", "Change the setup, and play"),
    "rename": ("n", "Name this person"),
    "delete": ("d,delete", "Delete this game"),
    "watch": ("w", "Watch this table"),
    "chat": ("/", "Say something"),
    "go": ("g", "Go to the game that waits for you"),
    "code": ("c", "Join a table by its code"),
    **{
        name: (f"f{number}", f'Say "{words}"')
        for number, (name, words) in enumerate(PHRASES.items(), start=2)
    },
    "yes": ("y", "Yes"),
    "no": ("n", "No"),
    "settings": ("o", "Open the settings"),
    "help": ("question_mark,f1", "Show the keys and the rule at hand"),
    "leave": ("q", "Leave"),
    "command_palette": ("ctrl+p", "Search all actions"),
    "redraw": ("ctrl+l", "Redraw the screen"),
    "suspend": ("ctrl+z", "Suspend, and go to the shell"),
    "quit": ("ctrl+c,ctrl+q", "Quit"),
}
NO_KEY = "unbound_"  # before the id of a binding that has lost its key, and is left to the command palette

EVERYWHERE = (
    *("up", "down", "left", "right", "select", "back", "next", "earlier", "later"),
    *("help", "settings", "leave", "command_palette", "redraw", "suspend", "quit"),
    *("chat", "go", *PHRASES),
)
IN_A_GAME = ("undo", "redo", "hint", "inspect", "history", "rules", "resign", "skip")
# The keys that a board keeps in a replay.
FOR_LOOKING = [f"rails.{name}" for name in ("zoom", "page", "rivals", "north", "south", "west", "east")]
# Actions that share a screen with each other, as well as with those that work everywhere.
ON_ONE_SCREEN = (
    ("setup", *(f"play_{id}" for id in NUMBERED_GAMES)),
    ("review", "replay", "menu", "setup", "copy", "first", "last"),
    ("autoplay", "branch", "first", "last", "inspect", "history", "rules", *FOR_LOOKING),
    ("watch", "code", "first", "last"),
    ("delete", "first", "last"),
    ("rename", "first", "last"),
    ("yes", "no"),
)

# One entry in the footer: the ids of some bindings, with spaces between, and what they do now.
FooterKey = tuple[str, str]


def game_bindings() -> list[BindingType]:
    """On the menu, a digit starts each game as it was last set up."""
    return [
        Binding(str(digit), f"play('{id}')", f"Play {GAMES.lid(id).about.title}", id=f"play_{id}")
        for digit, id in enumerate(NUMBERED_GAMES, start=1)
    ]


def bindings(names: str, *, priority: bool = False) -> list[BindingType]:
    return [Binding(KEYS[name][0], name, KEYS[name][1], id=name, priority=priority) for name in names.split()]


def usual_bindings(more: Iterable[BindingType]) -> dict[str, Binding]:
    """These bindings and the shared ones, by id, before any remapping."""
    every = *bindings(" ".join(KEYS)), *game_bindings(), *more
    return {each.id: each for each in every if isinstance(each, Binding) and each.id}


def shown_keys(screen: Screen[Any]) -> dict[str, str]:
    """The first key of each binding that works now, by id, as the player has it mapped. Some have none."""
    active = [each.binding for each in screen.active_bindings.values()]
    return {each.id or "": key_label(each.key) for each in reversed(active) if NO_KEY not in each.key}


def key_label(key: str) -> str:
    *modifiers, name = key.split("+") if len(key) > 1 else [key]
    name = name if name == "enter" else format_key(name)
    return f"^{name}" if modifiers == ["ctrl"] else "+".join([*modifiers, name])
