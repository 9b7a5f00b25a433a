"""`tabletui host` and `tabletui backup`: looking after a server's players, tables and files."""

import sys
import time
from datetime import UTC, datetime
from pathlib import Path

import click

from ..core.game import BadInput
from ..core.wording import listed
from ..play.summaries import age, title
from ..saves.hosted.folder import back_up, server_home
from ..saves.hosted.people.roster import Member
from ..saves.saved_game import SavedGame
from ..saves.seats import OPEN
from ..server.host import Host
from .common import echo_json, home, json_option

FINISHED_SHOWN = 10
WELCOME = """Hello {name}. To play, type this in a terminal:

    {command}

Give your pass when you are asked for it. If you are not asked, enter it under "Pass and keys".
Keep it safe: whoever has it can play as you. It is:
{words}"""


@click.group("host", no_args_is_help=False)
def host() -> None:
    """Look after a server's players and tables, running or not."""


@host.command()
@json_option
def players(as_json: bool) -> None:
    """List the players."""
    members = Host(home()).players()
    if as_json:
        echo_json([*map(_player_as_json, members)])
        return
    width = max((len(member.name) for member in members), default=0)
    for member in members:
        click.echo(f"{member.name:<{width}}  {'banned, ' if member.banned else ''}{_when_seen(member)}")
    if not members:
        click.echo("No players yet. 'tabletui host enrol NAME' makes one.")


def _player_as_json(member: Member) -> dict[str, object]:
    seen = time.time() if member.online else member.last_seen
    return {
        "name": member.name,
        "online": member.online,
        "banned": member.banned,
        "last_seen": seen and datetime.fromtimestamp(seen, UTC).isoformat(timespec="seconds"),
    }


def _when_seen(member: Member) -> str:
    if member.online:
        return "online"
    if member.last_seen is None:
        return "not seen yet"
    return time.strftime("last seen %Y-%m-%d %H:%M", time.localtime(member.last_seen))


@host.command()
@json_option
def tables(as_json: bool) -> None:
    """List the shared tables, those in play first."""
    every = Host(home()).tables()
    if as_json:
        echo_json([*map(_table_as_json, every)])
        return
    shown = every[: sum(not saved.finished for saved in every) + FINISHED_SHOWN]
    width = max((len(title(saved)) for saved in shown), default=0)
    for saved in shown:
        seats = ", ".join(saved.names)
        click.echo(f"{saved.code}  {title(saved):<{width}}  {age(saved):<12} {seats} ({_state(saved)})")
    if len(every) > len(shown):
        click.echo(f"And {len(every) - len(shown)} more that have finished, which --json lists.")
    if not every:
        click.echo("No tables yet.")


def _table_as_json(saved: SavedGame) -> dict[str, object]:
    return {
        "code": saved.code,
        "game": saved.game,
        "players": [seat.name for seat in saved.seats if seat.kind != OPEN],
        "waiting_for": _mover(saved),
        "finished": saved.finished,
        "open_seats": sum(seat.kind == OPEN for seat in saved.seats),
    }


def _mover(saved: SavedGame) -> str | None:
    return None if saved.turn is None or saved.waiting else saved.seats[saved.turn].name


def _state(saved: SavedGame) -> str:
    if saved.finished:
        return "closed" if saved.closed else "finished"
    return f"waiting for {_mover(saved) or 'players'}"


@host.command()
@click.argument("name")
def enrol(name: str) -> None:
    """Let somebody in with no key, or replace a lost pass.

    It prints the message to send them. Their new pass is its last line, and any old one stops working.
    """
    tools = Host(home(), may_be_new=True)
    name, words = tools.enrol(name)
    addresses = tools.addresses()
    if not (command := addresses.ssh_command):
        command = "ssh -t -p 2222 HOST"
        click.echo("No server has run here yet, so put its address in place of HOST.", err=True)
    browser = f"\n\nor, on a phone, open {addresses.web_url}" if addresses.web_url else ""
    click.echo(WELCOME.format(name=name, command=command + browser, words=words))


@host.command()
@click.argument("old")
@click.argument("new")
def rename(old: str, new: str) -> None:
    """Change a player's name."""
    tools = Host(home())
    member = tools.player(old)
    click.echo(f"{member.name} is now called {tools.rename(member, new)}.")


@host.command()
@click.argument("name")
def ban(name: str) -> None:
    """Keep a player out, by every key and by their pass."""
    tools = Host(home())
    tools.ban(member := tools.player(name))
    click.echo(f"{member.name} is banned. Bots stand in at their tables, and their messages are deleted.")


@host.command()
@click.argument("name")
def unban(name: str) -> None:
    """Let a banned player back in."""
    tools = Host(home())
    if (member := tools.player(name)).banned:
        tools.unban(member)
        click.echo(f"{member.name} can come back, and take their seats again.")
    else:
        click.echo(f"{member.name} is not banned.")


@host.command()
@click.argument("name")
@click.option("--yes", is_flag=True, help="Do not ask first.")
def remove(name: str, yes: bool) -> None:
    """Delete a player for good. Their rivals keep their games."""
    tools = Host(home())
    member = tools.player(name)
    if not yes:
        _ask_before_removing(member)
    tools.remove(member)
    click.echo(f"{member.name} is removed. A key of theirs would now arrive as a newcomer's.")


def _ask_before_removing(member: Member) -> None:
    click.echo(
        f"{member.name} resigns at every table, and their own games, records, keys and pass are deleted. "
        f"That cannot be undone.{' Their ban goes with them.' if member.banned else ''}",
        err=True,
    )
    click.echo(f"Remove {member.name}? [y/N] ", nl=False, err=True)
    # Not `click.confirm`, which takes the end of a script's input for Ctrl+C.
    if not (answer := sys.stdin.buffer.readline().decode(errors="replace")):
        click.echo(err=True)
        raise BadInput("there was no answer, so nobody was removed; a script must give --yes")
    if answer.strip().lower() not in ("y", "yes"):
        raise click.ClickException("nobody was removed")


@host.command()
@click.argument("code")
def close(code: str) -> None:
    """End a dead table, unrated."""
    tools = Host(home())
    tools.close(saved := tools.table(code))
    click.echo(f"Table {saved.code} is closed, and not rated.")


@host.command()
@click.argument("code")
def export(code: str) -> None:
    """Print a table's game as text, which 'tabletui import' reads."""
    tools = Host(home())
    text = tools.export(saved := tools.table(code))
    if not saved.finished:
        click.echo(
            "This game is in play, and its seed gives away every card. Show it to no player.", err=True
        )
    click.echo(text.encode(), nl=False)


@click.command()
@click.argument("folder", type=click.Path(path_type=Path))
def backup(folder: Path) -> None:
    """Copy a server's games, players, keys and bots to a new folder, even while it runs."""
    server = server_home(home())
    left_out = back_up(server, folder)
    click.echo(f"Backed up to {folder}. To restore, stop the server and put it in place of {server.data}.")
    names = listed(
        [*(repr(str(path)) for path in left_out), "any key list that you keep outside that folder"]
    )
    click.echo(f"Left out: {names}.")
