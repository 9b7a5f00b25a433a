"""Press seeded random keys on every screen, with resizes, bunches and mouse reports, at home and served.

uv run --group test python benchmarks/random_keys.py
"""

import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from math import ceil
from pathlib import Path

import click

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from support.monkey import SCREENS, at_home, press_keys, served
from support.ssh import Server

NAMES = "ann", "ben", "cy"  # who share the server. As many play at home


@click.command(help=__doc__)
@click.option("--keys", default=50_000, show_default=True, help="In all.")
@click.option("--seed", default=0, show_default=True)
def main(keys, seed):
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        with Server(root) as server, ThreadPoolExecutor(2 * len(NAMES)) as threads:
            apps = [at_home(root / name) for name in NAMES] + [served(server, name) for name in NAMES]
            runs = [
                threads.submit(press_keys, app, f"{seed} {n}", ceil(keys / len(apps)))
                for n, app in enumerate(apps)
            ]
        failures = [str(run.exception()) for run in runs if run.exception()]
        failures += [log.read_text() for log in root.rglob("crash.log")]
    if failures:
        sys.exit("\n\n".join(failures))
    seen = sum((run.result() for run in runs), Counter())
    click.echo(f"{keys:,} keys gave no crash, hang or blank screen. Screens seen at the checks:")
    click.echo(", ".join(f"{name} {seen[name]}" for name in SCREENS))


if __name__ == "__main__":
    main()
