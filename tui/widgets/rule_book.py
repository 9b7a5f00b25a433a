"""The rules, or a section of them, to scroll through.

Textual's Markdown makes a widget of every paragraph, which takes far longer than the rest of a dialog.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from ...core.rule_book import rules_text, sections
from ...styles.inks import BOLD, DIM, HEADING, PLAIN, Ink
from .canvas import Line, Span, wrap
from .paragraphs import Scrolling

WIDEST = 100
INKS = {"heading": HEADING, "strong": BOLD, "em": DIM, "code_inline": Ink("cursor"), "th": DIM}


class Block(NamedTuple):
    """A paragraph, and the indent or bullet before it."""

    lead: str
    line: Line


GAP = Block("", ())


class RuleBook(Scrolling[Sequence[Block]]):
    def __init__(self, game_id: str, heading: str = "") -> None:
        super().__init__(blocks_of(sections(game_id)[heading] if heading else rules_text(game_id)))

    def rows_of(self, model: Sequence[Block], width: int) -> Iterator[Line]:
        margin = " " * max(1, (width - WIDEST) // 2)
        for lead, line in model:
            for row in wrap(line, width - 2 * len(margin) + 1 - len(lead)):
                yield [margin, (lead, HEADING), *row]
                lead = " " * len(lead)


@cache
def blocks_of(markdown: str) -> list[Block]:
    tokens = MarkdownIt("commonmark", {"html": False}).enable("table").parse(markdown)
    return [block for node in SyntaxTreeNode(tokens).children for block in (GAP, *_blocks(node))][1:]


def _blocks(node: SyntaxTreeNode) -> Iterator[Block]:
    match node.type:
        case "heading" | "paragraph":
            yield Block("", [*_spans(node, PLAIN)])
        case "fence" | "code_block":
            yield from (Block("  ", [(row, INKS["code_inline"])]) for row in node.content.splitlines())
        case "tr":  # its first cell names what the others explain
            first, *others = ([*_spans(cell, PLAIN)] for cell in node.children)
            yield Block("• ", [*first, *(span for cell in others for span in ((": ", DIM), *cell))])
        case "list_item":
            bullet = f"{node.info}. " if node.info else "• "
            for lead, line in (block for child in node.children for block in _blocks(child)):
                yield Block(bullet + lead, line)
                bullet = " " * len(bullet)
        case _:
            for child in node.children:
                yield from _blocks(child)


def _spans(node: SyntaxTreeNode, ink: Ink) -> Iterator[Span]:
    ink = INKS.get(node.type, ink)
    if node.type in ("softbreak", "hardbreak"):
        yield " ", ink
    elif node.type in ("text", "code_inline"):
        yield node.content, ink
    for child in node.children:
        yield from _spans(child, ink)
