"""Where the files are."""

from collections.abc import Mapping
from pathlib import Path

from msgspec import Struct
from platformdirs import PlatformDirs


class Home(Struct, frozen=True):
    data: Path
    config: Path
    cache: Path
    logs: Path

    @classmethod
    def find(cls, environ: Mapping[str, str]) -> "Home":
        if override := environ.get("TABLETUI_HOME"):
            folder = Path(override).expanduser().absolute()
            return cls(folder, folder, folder / "cache", folder)
        usual = PlatformDirs("tabletui", appauthor=False)
        return cls(usual.user_data_path, usual.user_config_path, usual.user_cache_path, usual.user_log_path)

    @property
    def store(self) -> Path:
        return self.data / "games.sqlite"

    @property
    def settings(self) -> Path:
        return self.config / "settings.toml"

    @property
    def components(self) -> Path:
        """A server's own variants."""
        return self.data / "components"

    @property
    def crash_log(self) -> Path:
        return self.logs / "crash.log"
