"""The `tabletui` command. A command's module is imported only when it is run, which keeps the start quick."""

import os
import signal
import sys
from importlib import import_module
from pathlib import Path

import click

from ..core.game import BadInput, GameFault
from ..core.plugins import in_words
from ..core.registry import LOAD_FAILURES
from ..saves.database import StoreError
from .common import ascii_option, plain_option, player_option
from .quoting import fit_to_print

MODULES = {
    "play": ("play", "resume", "daily", "puzzles"),
    "saves": ("saves", "export", "import"),
    "review": ("review",),
    "stats": ("stats",),
    "games": ("rules", "components"),
    "caboodle": ("score", "solve"),
    "matches.check": ("check",),
    "matches.sim": ("sim",),
    "matches.balance": ("balance",),
    "serve": ("serve", "backup"),
    "host": ("host",),
}


class LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(name for names in MODULES.values() for name in names)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        # For a mistyped name, load them all, so that click can suggest the nearest.
        for module in [module for module, names in MODULES.items() if cmd_name in names] or MODULES:
            for each in vars(import_module(f".{module}", __package__)).values():
                # A module also holds the commands of its own groups.
                if isinstance(each, click.Command) and each.name in MODULES[module]:
                    self.add_command(each)
        return super().get_command(ctx, cmd_name)


@click.group(
    cls=LazyGroup, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]}
)
@click.version_option(package_name="tabletui", message="tabletui %(version)s")
@ascii_option
@plain_option
@player_option
@click.pass_context
def tabletui(context: click.Context) -> None:
    """Tabletop games in a terminal. With no command, open the menu."""
    if context.invoked_subcommand is None:
        from .play import launch

        launch(lambda client: None, may_be_new=True)


def main() -> None:
    """Bad input exits 2 and a failure exits 1, each with a line or two and no traceback."""
    # numpy's idle threads would only cost memory: nothing here multiplies matrices.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # A key that just misses one of Textual's frames waits for the next: 17 ms, at its usual rate.
    os.environ.setdefault("TEXTUAL_FPS", "240")
    # Unwinding ends any workers, and removes a half-made backup.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    # A script may have closed these.
    sys.stdin = sys.stdin or Path(os.devnull).open()  # noqa: SIM115
    sys.stderr = sys.stderr or Path(os.devnull).open("w")  # noqa: SIM115
    if reconfigure := getattr(sys.stdout, "reconfigure", None):
        reconfigure(errors="replace")
    for point, error in LOAD_FAILURES.items():
        _warn(f"the game {point.name!r} of the package {point.package} cannot be loaded. {in_words(error)}")
    try:
        sys.exit(tabletui.main(prog_name="tabletui", standalone_mode=False))
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "tabletui"
        _fail(2, f"{' '.join(error.format_message().split())}\nSee '{command} --help'.")
    except GameFault as error:
        _fail(1, str(error))
    except BadInput as error:
        _fail(2, str(error))
    except (StoreError, OSError, click.ClickException) as error:
        _fail(1, str(error))
    except click.Abort:
        _fail(130, "interrupted")


def _warn(message: str) -> None:
    click.echo(f"tabletui: {fit_to_print(message, sys.argv[1:])}", err=True)


def _fail(status: int, message: str) -> None:
    _warn(message)
    sys.exit(status)
