"""The views that `docs/outside-bots.md` promises are the ones that are sent."""

import re
from pathlib import Path

import pytest
from msgspec import inspect

from support.games import played
from tabletui.core.base import View
from tabletui.core.games.caboodle.sheet import CATEGORIES
from tabletui.play.outside.protocol import PROTOCOL

PAGE = (Path(__file__).parents[3] / "docs" / "outside-bots.md").read_text("utf-8")
SECTIONS = dict(re.findall(r"^### `(\w+)`\n(.*?)(?=^#|\Z)", PAGE, re.MULTILINE | re.DOTALL))


def real_fields(kind, path, seen):
    """Yield the page's label for each kind of record, where it is first met, with each of its fields."""
    match kind:
        case inspect.StructType() if kind.cls not in seen:
            seen.add(kind.cls)
            label = f"`{path or 'view'}`" + (f" ({kind.tag})" if kind.tag else "")
            if kind.tag:
                yield label, "type"
            for field in kind.fields:
                if path or field.name not in View.__struct_fields__:
                    yield label, field.name
                yield from real_fields(field.type, f"{path}.{field.name}".lstrip("."), seen)
        case inspect.UnionType():
            for each in kind.types:
                yield from real_fields(each, path, seen)
        case inspect.CollectionType():
            yield from real_fields(kind.item_type, f"{path}[]", seen)
        case inspect.TupleType():
            for each in kind.item_types:
                yield from real_fields(each, f"{path}[]", seen)


@pytest.mark.parametrize("game_id", ["caboose", "caboodle", "rails"])
def test_the_page_lists_each_field_of_the_view_and_no_other(game_id):
    whole = played(game_id, level="random")
    real = set(real_fields(inspect.type_info(type(whole.game.view(whole.state, 0))), "", set()))
    rows = re.findall(r"^\| (`.*?) \| (.*) \|$", SECTIONS[game_id], re.MULTILINE)
    listed = {(label, name) for label, words in rows for name in re.findall(r"`(\w+)`", words)}
    assert not real - listed, (
        f"Bots are sent these, so add each (row, field) to the {game_id} table in docs/outside-bots.md, "
        f"with the field in backticks and a few words on what it holds: {sorted(real - listed)}"
    )
    assert not listed - real, (
        f"Protocol {PROTOCOL} promises these to bots. Keep them, or else raise PROTOCOL "
        f"and mend docs/outside-bots.md: {sorted(listed - real)}"
    )


def test_the_page_has_the_protocols_number_and_the_order_of_a_sheet():
    assert f"## Protocol {PROTOCOL}\n" in PAGE
    assert ", ".join(f"`{name}`" for name in CATEGORIES) in SECTIONS["caboodle"]
    assert View.__struct_fields__ == ("seat", "turn", "turns_played")
