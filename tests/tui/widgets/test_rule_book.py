from support.ui import playing
from tabletui.styles.inks import BOLD
from tabletui.tui.widgets.rule_book import blocks_of

BOOK = """\
# Tricks

Follow **suit**, <b>if</b> you
can.

9. Lead
   - high
10. Win

| Card | Worth |
|---|---|
| `A` | 11 |

```
[A] [K]
```
"""


def test_a_plugins_lists_tables_and_diagrams_are_kept_and_its_html_stays_text():
    blocks = blocks_of(BOOK)
    assert [lead + "".join(text for text, _ in line) for lead, line in blocks if line] == [
        "Tricks",
        "Follow suit, <b>if</b> you can.",
        "9. Lead",
        "   • high",
        "10. Win",
        "• Card: Worth",
        "• A: 11",
        "  [A] [K]",
    ]
    assert ("suit", BOLD) in blocks[2].line


async def test_the_book_scrolls_to_its_end_and_back(session):
    async with playing(session) as player:
        await player.choose("Rules", "Push your luck")
        await player.press("enter end", "straight line.", "▲")
        assert "▼" not in player.text and "runaway caboose" not in player.text
        await player.press("pageup", "▼")
        await player.press("home", "runaway caboose")
