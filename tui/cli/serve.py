"""`tabletui serve`."""

import os
import warnings
from pathlib import Path

import click

from ...core.game import BadInput
from ..ssh.limits import Limits
from .common import home


@click.command()
@click.option(
    "--host",
    default="127.0.0.1",
    show_default=True,
    metavar="H",
    help="The address to listen on, or several with commas between. 0.0.0.0,:: is all of IPv4 and IPv6.",
)
@click.option("--port", default=2222, show_default=True, type=click.IntRange(0, 65535), metavar="P")
@click.option(
    "--authorized-keys",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Let in only the keys in this file.",
)
def serve(host: str, port: int, authorized_keys: Path | None) -> None:
    """Host games for anyone with an SSH client."""
    hosts = [address.strip() for address in host.split(",")]
    # An empty address means every address, which a stray comma must not ask for.
    if host and "" in hosts:
        raise BadInput(f"--host: {host!r} has an empty address")
    if not hasattr(os, "openpty"):
        raise click.ClickException(
            "serving needs pseudo-terminals, which this system lacks; try Linux, macOS or WSL"
        )
    # asyncssh warns at import about old kinds of key, which a host can do nothing about.
    warnings.filterwarnings("ignore", module="asyncssh")
    from ..ssh.server import run_server

    run_server(home(), hosts, port, authorized_keys, Limits())
