"""The manual holds together: its links lead somewhere, and it names every page, command and flag."""

import re
from pathlib import Path

import click
import pytest

from tabletui.cli.main import tabletui

ROOT = Path(__file__).parent.parent
README = ROOT / "README.md"
PAGES = sorted((ROOT / "docs").rglob("*.md"))


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)


def links(page):
    """Each link into the repository, as a path and an anchor."""
    for target in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', prose(page)):
        path, _, anchor = target.partition("#")
        yield (page.parent / path).resolve() if path else page, anchor


def anchors(page):
    """As GitHub makes them from headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def names_and_flags(command):
    for parameter in command.params:
        if isinstance(parameter, click.Option) and not parameter.hidden:
            yield from parameter.opts
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield name
            yield from names_and_flags(command.get_command(context, name))


@pytest.mark.parametrize("page", [README, *PAGES], ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for path, anchor in links(page):
        assert path.exists()
        assert not anchor or anchor in anchors(path), path.name


def test_the_readme_links_to_every_page():
    assert set(PAGES) <= {path for path, _ in links(README)}


def test_every_command_and_flag_is_listed():
    code = " ".join(re.findall("`([^`]+)`", prose(ROOT / "docs" / "commands.md")))
    assert set(names_and_flags(tabletui)) <= set(re.findall(r"[\w-]+", code))
