"""The settings file, which both the app and people edit."""

import io
import re
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, cast

from msgspec import Struct
from msgspec.structs import replace

from ...core.components import plain_word
from ...core.game import BadInput
from ...core.wording import listed
from ..files import read_text, write_whole
from ..names import checked_name

CHOICES = {
    "pace": ("slow", "normal", "fast", "instant"),
    "motion": ("auto", "full", "brief", "off"),
    "glyphs": ("auto", "unicode", "ascii"),
    "bell": ("auto", "on", "off"),
    "odds": ("on", "off"),
    "plain": ("off", "on"),
}
SYNONYMS = {"true": "on", "yes": "on", "false": "off", "no": "off"}
SHOUTED_BOOLEAN = re.compile(r"^([^#=\n]*=[ \t]*)(true|false)(?=[ \t]*(?:#|$))", re.IGNORECASE | re.MULTILINE)


class Settings(Struct, frozen=True):
    name: str = ""
    theme: str = "tabletui-dark"
    pace: str = "normal"
    motion: str = "auto"
    glyphs: str = "auto"
    bell: str = "auto"
    odds: str = "on"
    plain: str = "off"
    keys: dict[str, str] = {}


class SettingsFile:
    def __init__(self, path: Path | None) -> None:
        """Read what can be read, and list the rest in `problems`. With no path, nothing is kept."""
        self.path = path
        try:
            self.values, self.problems = _settings_in(self._text())
        except BadInput as error:
            self.values, self.problems = Settings(), [str(error)]

    def change(self, key: str, value: str) -> None:
        """Apply a setting now, then keep it. `BadInput` says why it could not be kept."""
        self.values = replace(self.values, **{key: value})
        if self.path is None:
            return
        try:
            write_whole(self.path, _edited(self._text(), key, value))
        except BadInput:
            raise BadInput(f"Not kept: mend the mistake in {self.path.name} first.") from None
        except WouldNotReadBack:
            raise BadInput(f"Not kept: set {key} in {self.path.name} by hand.") from None
        except OSError as error:
            raise BadInput(f"Not kept: {self.path.name} cannot be written ({error.strerror}).") from None

    def absorb(self, other: "SettingsFile") -> None:
        """Take another player's choices wherever this one has made none, and delete their file."""
        with suppress(BadInput, OSError):
            for key in ("theme", *CHOICES):
                if getattr(self.values, key) == getattr(Settings(), key) != getattr(other.values, key):
                    self.change(key, getattr(other.values, key))
            if other.path:
                other.path.unlink(missing_ok=True)

    def _text(self) -> str:
        if self.path is None:
            return ""
        try:
            with self.path.open("rb") as file:
                return _text_of(file)
        except (FileNotFoundError, NotADirectoryError):
            return ""
        except OSError as error:
            raise BadInput(f"it cannot be read ({error.strerror})") from None


class WouldNotReadBack(Exception):
    """An edit would have made the file say something other than what was meant."""


def _text_of(file: BinaryIO) -> str:
    # A byte that is not UTF-8 must spoil only its own line.
    text = read_text(file, errors="surrogateescape")
    return SHOUTED_BOOLEAN.sub(lambda found: found[1] + found[2].lower(), text)


def _settings_in(text: str) -> tuple[Settings, list[str]]:
    if not text:
        return Settings(), []  # as for most players, whose start then needs no parser
    from .salvage import salvaged

    table, problems = salvaged(text, top_level=Settings.__struct_fields__)
    settings = Settings()
    for key, value in table.items():
        try:
            settings = replace(settings, **{key.lower(): _checked(key.lower(), value, problems)})
        except BadInput as error:
            problems.append(f"{key}: {error}")
        except RecursionError:
            problems.append(f"{key}: it is nested too deeply")
    return settings, problems


def _edited(text: str, key: str, value: str) -> bytes:
    """Set one value, keeping the comments, and prove that the result says that and nothing else new."""
    import tomlkit
    from tomlkit.exceptions import TOMLKitError

    from .salvage import parsed

    before = parsed(text)
    changes = {spelling: value for spelling in before if spelling.lower() == key} or {key: value}
    if text and not text.endswith("\n"):
        text += "\n"
    try:
        document = tomlkit.parse(text)
        for spelling in changes:
            document[spelling] = value
        data = tomlkit.dumps(document).encode()
        written = _text_of(io.BytesIO(data))
        if parsed(written) == before | changes and getattr(_settings_in(written)[0], key) == value:
            return data
    except (ValueError, TOMLKitError, RecursionError):
        pass
    raise WouldNotReadBack


def _checked(key: str, value: object, problems: list[str]) -> object:
    if key in CHOICES:
        word = plain_word(str(value))
        if (word := SYNONYMS.get(word, word)) not in CHOICES[key]:
            raise BadInput(f"should be {listed(CHOICES[key], 'or')}, not {value!r}")
        return word
    if key not in Settings.__struct_fields__:
        raise BadInput(f"there is no such setting; they are {listed(Settings.__struct_fields__)}")
    if key == "keys":
        if not isinstance(value, dict):
            raise BadInput('should be a table, such as [keys] and then undo = "z"')
        return _keys(cast(dict[str, object], value), "", problems)
    if not isinstance(value, str):
        raise BadInput("should be text in quotes")
    return checked_name(value) if key == "name" and value else plain_word(value)


def _keys(table: dict[str, object], prefix: str, problems: list[str]) -> dict[str, str]:
    """Flatten the table, since TOML reads an id such as `caboose.pass` as a table in a table."""
    keys: dict[str, str] = {}
    for name, value in table.items():
        binding = prefix + name.lower()
        if isinstance(value, dict):
            keys |= _keys(cast(dict[str, object], value), f"{binding}.", problems)
        elif isinstance(value, str):
            keys[binding] = value
        else:
            problems.append(f"keys.{binding}: should be text in quotes")
    return keys
