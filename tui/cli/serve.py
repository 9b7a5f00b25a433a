"""`tabletui serve`."""

import os
import warnings
from pathlib import Path

import click

from ..ssh.limits import Limits
from .common import home


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, metavar="H", help="The address to listen on.")
@click.option("--port", default=2222, show_default=True, type=click.IntRange(0, 65535), metavar="P")
@click.option(
    "--authorized-keys",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Let in only the keys in this file.",
)
def serve(host: str, port: int, authorized_keys: Path | None) -> None:
    """Host games for anyone with an SSH client."""
    if not hasattr(os, "openpty"):
        raise click.ClickException(
            "serving needs pseudo-terminals, which this system lacks; try Linux, macOS or WSL"
        )
    # asyncssh warns at import about old kinds of key, which a host can do nothing about.
    warnings.filterwarnings("ignore", module="asyncssh")
    from ..ssh.server import run_server

    run_server(home(), host, port, authorized_keys, Limits(), main_module=f"{__package__}.main")
