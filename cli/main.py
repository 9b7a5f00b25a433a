"""The `tabletui` command. A command's module is imported only when it is run, which keeps the start quick."""

import sys
from importlib import import_module

import click

from .common import ascii_option, flags_given, plain_option, player_option
from .launch import launch
from .process import fail, running_a_command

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
    "serve": ("serve",),
    "host": ("host", "backup"),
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
        launch(lambda client: None, flags_given(), may_be_new=True)


def main() -> None:
    with running_a_command():
        try:
            sys.exit(tabletui.main(prog_name="tabletui", standalone_mode=False))
        except click.UsageError as error:
            command = error.ctx.command_path if error.ctx else "tabletui"
            fail(2, f"{' '.join(error.format_message().split())}\nSee '{command} --help'.")
        except click.ClickException as error:
            fail(1, str(error))
        except click.Abort:
            fail(130, "interrupted")
