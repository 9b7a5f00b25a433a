import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

from uv import find_uv_bin

ROOT = Path(__file__).parent.parent
SHIPPED = ("cli", "core", "lines", "play", "saves", "server", "styles", "tui", "docs/rules")


def test_the_wheel_holds_every_source_and_data_file_and_nothing_else(tmp_path):
    source = tmp_path / "any folder name"
    shutil.copytree(
        ROOT,
        source,
        ignore=shutil.ignore_patterns(".*", "__*cache__", "build", "*.egg-info", "__snapshots__"),
    )
    build = [
        find_uv_bin(),
        "build",
        "--quiet",
        "--wheel",
        "--python",
        sys.executable,
        "--out-dir",
        tmp_path,
        source,
    ]
    subprocess.run(build, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        held = {name for name in wheel.namelist() if ".dist-info/" not in name}
    files = [
        *source.glob("*.py"),
        source / "py.typed",
        *(file for folder in SHIPPED for file in (source / folder).rglob("*.*")),
    ]
    assert held == {f"tabletui/{file.relative_to(source).as_posix()}" for file in files}
