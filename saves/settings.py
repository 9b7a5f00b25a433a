"""The settings file, which both the app and people edit."""

import re
import tomllib
from pathlib import Path
from typing import Any, cast

from msgspec import Struct
from msgspec.structs import replace

from ..core.game import BadInput
from ..core.wording import listed
from .files import read_text, write_whole
from .seats import checked_name

CHOICES = {
    "pace": ("slow", "normal", "fast", "instant"),
    "motion": ("auto", "full", "brief", "off"),
    "glyphs": ("auto", "unicode", "ascii"),
    "bell": ("auto", "on", "off"),
    "odds": ("on", "off"),
}
SYNONYMS = {"true": "on", "yes": "on", "false": "off", "no": "off"}
MOST_BAD_LINES = 20
SHOUTED_BOOLEAN = re.compile(r"(?<==)(\s*(?:true|false))(?=\s*(?:#|$))", re.IGNORECASE | re.MULTILINE)


class Settings(Struct, frozen=True):
    name: str = ""
    theme: str = "tabletui-dark"
    pace: str = "normal"
    motion: str = "auto"
    glyphs: str = "auto"
    bell: str = "auto"
    odds: str = "on"
    keys: dict[str, str] = {}


class SettingsFile:
    def __init__(self, path: Path | None) -> None:
        """Read what can be read, and list the rest in `problems`. With no path, nothing is kept."""
        self.path = path
        self.values = Settings()
        self.problems: list[str] = []
        try:
            table = self._salvaged(self._text())
        except BadInput as error:
            self.problems.append(str(error))
            return
        for key, value in table.items():
            try:
                self.values = replace(
                    self.values, **{key.lower(): _checked(key.lower(), value, self.problems)}
                )
            except BadInput as error:
                self.problems.append(f"{key}: {error}")

    def change(self, key: str, value: str) -> None:
        """Apply a setting now, then keep it. `BadInput` says why it could not be kept."""
        import tomlkit
        from tomlkit.exceptions import TOMLKitError

        self.values = replace(self.values, **{key: value})
        if self.path is None:
            return
        try:
            document = tomlkit.parse(self._text())
            document[next((known for known in document if known.lower() == key), key)] = value
            write_whole(self.path, tomlkit.dumps(document).encode())
        except (BadInput, TOMLKitError):
            raise BadInput(f"Not kept: mend the mistake in {self.path.name} first.") from None
        except OSError as error:
            raise BadInput(f"Not kept: {self.path.name} cannot be written ({error.strerror}).") from None

    def _text(self) -> str:
        if self.path is None:
            return ""
        try:
            with self.path.open("rb") as file:
                return SHOUTED_BOOLEAN.sub(lambda found: found[1].lower(), read_text(file))
        except (FileNotFoundError, NotADirectoryError):
            return ""
        except OSError as error:
            raise BadInput(f"it cannot be read ({error.strerror})") from None

    def _salvaged(self, text: str) -> dict[str, Any]:
        """Parse the text, leaving out each line that is not TOML."""
        lines = text.split("\n")
        for _ in range(MOST_BAD_LINES):
            try:
                return tomllib.loads("\n".join(lines) + "\n")
            except (ValueError, RecursionError) as error:
                if not (found := re.fullmatch(r"(.*) \(at line (\d+).*", str(error))):
                    break
                # An unclosed bracket is noticed only on a later line.
                number = max(n for n, line in enumerate(lines[: int(found[2])], start=1) if line.strip())
                self.problems.append(f"line {number}: {found[1].lower()}")
                lines[number - 1] = ""
        raise BadInput("it is not TOML")


def _checked(key: str, value: object, problems: list[str]) -> object:
    if key in CHOICES:
        word = str(value).strip().lower()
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
    return checked_name(value) if key == "name" and value else value.strip().lower()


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
