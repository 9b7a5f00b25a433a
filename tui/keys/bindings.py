"""The keys that mean the same everywhere. A binding's id is its name in the settings, and its action."""

from collections.abc import Iterable
from typing import Any

from textual.binding import Binding, BindingType
from textual.keys import format_key
from textual.screen import Screen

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
    "redo": ("U,shift+u", "Redo"),
    "hint": ("i", "Ask for a hint"),
    "inspect": ("x", "Inspect cards, dice and piles"),
    "history": ("w", "Read what happened"),
    "rules": ("b", "Open the rule book"),
    "resign": ("R,shift+r", "Resign"),
    "skip": ("s", "Skip the lesson"),
    "autoplay": ("space", "Play or pause the replay"),
    "branch": ("p", "Play on from here"),
    "replay": ("p", "Replay the game"),
    "review": ("v", "Review the game"),
    "menu": ("m", "Go to the menu"),
    "rename": ("n", "Name this person"),
    "delete": ("d,delete", "Delete this game"),
    "watch": ("w", "Watch this table"),
    "yes": ("y", "Yes"),
    "no": ("n", "No"),
    "settings": ("o", "Open the settings"),
    "help": ("question_mark,f1", "Show the keys and the rule at hand"),
    "leave": ("q", "Leave"),
    "command_palette": ("ctrl+p", "Search all actions"),
    "redraw": ("ctrl+l", "Redraw the screen"),
    "quit": ("ctrl+c,ctrl+q", "Quit"),
}

EVERYWHERE = (
    *("up", "down", "left", "right", "select", "back", "next", "earlier", "later"),
    *("help", "settings", "leave", "command_palette", "redraw", "quit"),
)
IN_A_GAME = ("undo", "redo", "hint", "inspect", "history", "rules", "resign", "skip")

# One entry in the footer: the ids of some bindings, with spaces between, and what they do now.
FooterKey = tuple[str, str]


def bindings(names: str, *, priority: bool = False) -> list[BindingType]:
    return [Binding(KEYS[name][0], name, KEYS[name][1], id=name, priority=priority) for name in names.split()]


def usual_keys(more: Iterable[BindingType]) -> dict[str, str]:
    """The keys of these bindings and the shared ones, by id, before any remapping."""
    shared = {name: keys for name, (keys, _) in KEYS.items()}
    return shared | {each.id: each.key for each in more if isinstance(each, Binding) and each.id}


def shown_keys(screen: Screen[Any]) -> dict[str, str]:
    """The first key of each binding that works now, by id, as the player has it mapped."""
    active = [each.binding for each in screen.active_bindings.values()]
    return {binding.id or "": key_label(binding.key) for binding in reversed(active)}


def key_label(key: str) -> str:
    *modifiers, name = key.split("+") if len(key) > 1 else [key]
    name = name if name == "enter" else format_key(name)
    return f"^{name}" if modifiers == ["ctrl"] else "+".join([*modifiers, name])
