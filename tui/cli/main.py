"""The `tabletui` command. Textual, numpy and asyncssh are imported only by the commands that need them."""

import os
import sys

import click

from ...core.game import BadInput
from ...saves.database import StoreError
from .balance import balance
from .caboodle import score, solve
from .common import ascii_option
from .games import components, rules
from .play import launch, play, resume
from .review import review
from .saves import export, import_, saves
from .serve import backup, serve
from .sim import sim


@click.group(
    commands=[
        *(play, resume, saves, review, export, import_),
        *(rules, components, score, solve, sim, balance, serve, backup),
    ],
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="tabletui", message="tabletui %(version)s")
@ascii_option
@click.pass_context
def tabletui(context: click.Context) -> None:
    """Tabletop games in a terminal. With no command, open the menu."""
    if context.invoked_subcommand is None:
        launch(lambda session: None)


def main() -> None:
    """Bad input exits 2 and a failure exits 1, each with a line or two and no traceback."""
    # numpy's idle threads would only cost memory: nothing here multiplies matrices.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # A key that just misses one of Textual's frames waits for the next: 17 ms, at its usual rate.
    os.environ.setdefault("TEXTUAL_FPS", "240")
    if reconfigure := getattr(sys.stdout, "reconfigure", None):
        reconfigure(errors="replace")
    try:
        sys.exit(tabletui.main(prog_name="tabletui", standalone_mode=False))
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "tabletui"
        _fail(2, f"{' '.join(error.format_message().split())}\nSee '{command} --help'.")
    except BadInput as error:
        _fail(2, str(error))
    except (StoreError, OSError, click.ClickException) as error:
        _fail(1, str(error))
    except click.Abort:
        _fail(130, "interrupted")


def _fail(status: int, message: str) -> None:
    # A message may quote a file, and a file may hold escape codes.
    plain = "".join(letter if letter.isprintable() or letter == "\n" else "?" for letter in message)
    click.echo(f"tabletui: {plain}", err=True)
    sys.exit(status)
