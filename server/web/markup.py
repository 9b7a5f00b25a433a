"""A description's phrases and panels as HTML. All but the tags that are written here is escaped.

A page has up to a hundred tiles, which a template would take several times as long to draw.
"""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import lru_cache
from html import escape

from markupsafe import Markup

from ...core.description import Choice, Group, Phrase, Sheet, Terms, Token, said
from ...core.grid import Cell
from .board import Section, Tile, moves_as_text
from .pictures import picture_url

MOST_LETTERS = 3  # of a sprite's name that is drawn as it is
SMALL_SHEET = 6  # rows
FEWEST_ACROSS, FEWEST_DOWN = 4, 3  # cells in a picture's frame
MOST_ACROSS, MOST_DOWN = 9, 6  # beyond which a cell on a phone is under about 36 pixels
CLOSE_UP = 5  # items


class Words:
    def __init__(
        self, game_id: str, names: Sequence[str], revision: int, terms: Terms = (), *, odds: bool
    ) -> None:
        self.terms = terms
        self._game_id, self.names, self._revision, self._odds = game_id, names, revision, odds

    def text(self, phrase: Phrase) -> str:
        return said(phrase, self.names)

    def html(self, phrase: Phrase) -> Markup:
        return Markup(self._html(phrase))

    def explained(self, phrase: Phrase) -> Markup:
        """Each of the game's own terms in it is a button that shows their meanings."""
        return Markup(self._html(phrase, self._with_terms if self.terms else escape))

    def _with_terms(self, text: str) -> str:
        parts = [*map(escape, _pattern(self.terms).split(text))]
        parts[1::2] = [f'<button class="term" popovertarget="terms">{each}</button>' for each in parts[1::2]]
        return "".join(parts)

    def choice(self, choice: Choice, *, is_first: bool) -> Markup:
        """Its button in the list of choices."""
        face = f"<b>{self._html(choice.label)}</b>"
        if effect := self._effect(choice):
            face += f" <small>{effect}</small>"
        if choice.objection:
            face += f' <small class="warning">{escape(choice.objection)}</small>'
        sends = _sending(moves_as_text(choice.moves))
        return Markup(f'<button {sends} class="choice{" first" * is_first}">{face}</button>')

    def section(self, section: Section) -> Markup:
        panel, kind = section.panel, section.kind
        if section.is_a_picture:
            inside = self._picture(section)
        elif kind == "map":
            rows = "".join(f"<div>{''.join(map(self._cell, row))}</div>" for row in section.rows)
            inside = f'<div class="ground {section.spare_sides}">{rows}</div>'
        elif isinstance(panel, Sheet):
            inside = f"<table>{''.join(self._rows(panel, section.tiles))}</table>"
        else:
            inside = f'<div class="tiles">{"".join(self._tile(each, kind) for each in section.tiles)}</div>'
        is_large = kind == "map" or (kind == "sheet" and len(panel.items) > SMALL_SHEET)
        opening = f'<section id="panel-{escape(panel.name)}" class="{kind}{" large" * is_large}">'
        return Markup(f"{opening}<h2>{escape(panel.title)}</h2>\n{inside}</section>\n")

    def _picture(self, section: Section) -> str:
        """The whole, and if that is large, a close-up of its last few items and any that have a brief."""
        cells, drawn = dict[Hashable, Cell](), ""
        for y, row in enumerate(section.rows):
            for x, tile in enumerate(row):
                if tile:
                    cells[tile.item.id] = x, y
                    drawn += f'<image href="{tile.picture}" x="{x}" y="{y}" width="1" height="1"/>'
                    drawn += f'<circle cx="{x}.88" cy="{y}.12" r=".08"/>' if "changed" in tile.marks else ""
        items, name = [each for each in section.panel.items if each.id in cells], escape(section.panel.name)
        label = escape(" ".join(f"{self.text((*each.name, ' ', *each.brief)).strip()}." for each in items))
        drawn = f'<g id="all-{name}">{drawn}</g>'
        html = f'<svg {_frame(cells.values())} role="img" aria-label="{label}">{drawn}</svg>'
        if items and (len(section.rows[0]) > MOST_ACROSS or len(section.rows) > MOST_DOWN):
            noted = [each for each in items if each.brief]
            near = _frame(cells[each.id] for each in noted + items[-CLOSE_UP:])
            html += f'<svg class="close-up" {near} aria-hidden="true"><use href="#all-{name}"/></svg>'
        return f'<div class="picture">{html}</div>'

    def _cell(self, tile: Tile | None) -> str:
        if tile is None:
            return "<div></div>"
        inside = self._tile(tile, "map")
        for way, link in (("east", tile.east), ("south", tile.south)):
            if link is not None:
                last_word = escape(self.text(link).rpartition(" ")[2])
                inside += f'<i class="link {way}" aria-hidden="true">{last_word}</i>'
        return f"<div>{inside}</div>"

    def _rows(self, sheet: Sheet, tiles: Sequence[Tile]) -> Iterator[str]:
        headings = "".join(f'<th scope="col">{self._html(column)}</th>' for column in sheet.columns)
        yield f"<tr><td></td>{headings}</tr>\n"
        for tile, entries in zip(tiles, sheet.entries, strict=True):
            cells = "".join(f"<td>{escape(entry)}</td>" for entry in entries)
            yield f'<tr class="{tile.marks}"><th scope="row">{self._tile(tile, "sheet")}</th>{cells}</tr>\n'

    def _effect(self, choice: Choice) -> str:
        return self._html(choice.effect if self._odds or not choice.tells_odds else ())

    def _tile(self, tile: Tile, kind: str) -> str:
        """A checkbox, a button or a link. Each button belongs to one of the dock's two forms."""
        face = self._face(tile, is_on_a_map=kind == "map")
        if tile.pick is not None:
            # Its id changes with the position, so that the script keeps a tick only until then.
            box = f'id="pick-{self._revision}-{tile.pick}" value="{tile.pick}"{" checked" * tile.is_picked}'
            return (
                f'<label class="tile lit"><input type="checkbox" form="pick" name="pick" {box}>{face}</label>'
            )
        if tile.is_button and tile.tap and isinstance(choice := tile.tap.offer, Choice):
            does = f"{self._html(choice.label)} <span>{self._effect(choice)}</span>"
            face += f'<small class="{"unseen" if kind == "map" else "does"}">{does}</small>'
            return f'<button class="tile {tile.marks}" {_sending(tile.tap.moves)}>{face}</button>'
        if tile.tap and isinstance(tile.tap.offer, Group) and tile.picture and kind == "cards":
            face += '<small class="does">Choose…</small>'
        return f'<a class="tile {tile.marks}" href="{escape(tile.link)}">{face}</a>'

    def _face(self, tile: Tile, *, is_on_a_map: bool) -> str:
        item, parts = tile.item, list[str]()
        if tile.picture:
            parts.append(
                f'<img src="{tile.picture}" alt="{"" if is_on_a_map else escape(self.text(item.name))}">'
            )
        elif 0 < len(item.sprite) <= MOST_LETTERS:
            parts.append(f'<b class="letters">{escape(item.sprite)}</b>')
        if is_on_a_map:
            style = "label" if tile.picture and item.caption else "unseen"
            parts.append(f'<b class="{style}">{self._html(item.name)}</b>')
        elif not tile.picture:
            parts.append(f'<b class="title">{self._html(item.name)}</b>')
        lines = item.caption if item.caption or is_on_a_map else (item.brief,)
        return " ".join(parts + [f"<span>{self._html(line)}</span>" for line in lines if line])

    def _html(self, phrase: Phrase, escaped: Callable[[str], str] = escape) -> str:
        parts: list[str] = []
        for place, part in enumerate(phrase):
            if isinstance(part, str):
                parts.append(escaped(part))
            elif isinstance(part, Token):
                parts.append(self._token(part))
            else:
                # As it is said there, since "You" loses its capital within a sentence.
                name = self.text(phrase[: place + 1])[-len(self.names[part]) :]
                parts.append(f'<bdi class="name seat-{part}">{escape(name)}</bdi>')
        return "".join(parts)

    def _token(self, token: Token) -> str:
        words = escape(token.words)
        if token.kind == "sprite" and (url := picture_url(self._game_id, token.words)):
            return f'<img class="icon" src="{url}" alt="{words}">'
        if token.kind == "cube":
            return f'<span class="cube" data-colour="{words}"><span>{words}</span></span>'
        return f'<span class="{escape(token.kind)}">{words}</span>'


@lru_cache(maxsize=16)
def _pattern(terms: Terms) -> re.Pattern[str]:
    return re.compile(rf"\b((?:{'|'.join(re.escape(term) for term, _ in terms)})(?:s|ed)?)\b", re.IGNORECASE)


def _sending(moves: str) -> str:
    return f'form="move" name="move" value="{escape(moves)}"'


def _frame(cells: Iterable[Cell]) -> str:
    """The attribute that puts these cells in the middle of a picture."""
    xs, ys = zip(*cells, strict=True)
    width, height = max(max(xs) - min(xs) + 1, FEWEST_ACROSS), max(max(ys) - min(ys) + 1, FEWEST_DOWN)
    left, top = (min(xs) + max(xs) + 1 - width) / 2, (min(ys) + max(ys) + 1 - height) / 2
    return f'viewBox="{left:g} {top:g} {width} {height}"'
