"""A description's phrases and tiles as HTML. All but the tags that are written here is escaped.

A page has up to a hundred tiles, which a template's macro would take a third of its time to draw.
"""

from collections.abc import Sequence
from html import escape

from markupsafe import Markup

from ...core.description import Choice, Group, Phrase, Token, said
from .board import Tile
from .pictures import picture_url

MOST_LETTERS = 3  # of a sprite's name that is drawn as it is


class Words:
    def __init__(self, game_id: str, names: Sequence[str], revision: int, *, odds: bool) -> None:
        self._game_id, self.names, self._revision, self._odds = game_id, names, revision, odds

    def text(self, phrase: Phrase) -> str:
        return said(phrase, self.names)

    def html(self, phrase: Phrase) -> Markup:
        return Markup(self._html(phrase))

    def effect(self, choice: Choice) -> Markup:
        return self.html(choice.effect if self._odds or not choice.tells_odds else ())

    def tile(self, tile: Tile, kind: str) -> Markup:
        """A checkbox, a button or a link."""
        face = self._face(tile, is_on_a_map=kind == "map")
        if tile.pick is not None:
            # Its id changes with the position, so that the script keeps a tick only until then.
            box = f'id="pick-{self._revision}-{tile.pick}" value="{tile.pick}"{" checked" * tile.is_picked}'
            return Markup(
                f'<label class="tile lit"><input type="checkbox" form="pick" name="pick" {box}>{face}</label>'
            )
        if tile.is_button and tile.tap and isinstance(choice := tile.tap.offer, Choice):
            does = f"{self._html(choice.label)} <span>{self.effect(choice)}</span>"
            face += f'<small class="{"unseen" if kind == "map" else "does"}">{does}</small>'
            sends = f'form="move" name="move" value="{escape(tile.tap.moves)}"'
            return Markup(f'<button class="tile {tile.marks}" {sends}>{face}</button>')
        if tile.tap and isinstance(tile.tap.offer, Group) and tile.picture and kind == "cards":
            face += '<small class="does">Choose…</small>'
        return Markup(f'<a class="tile {tile.marks}" href="{escape(tile.link)}">{face}</a>')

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

    def _html(self, phrase: Phrase) -> str:
        parts: list[str] = []
        for place, part in enumerate(phrase):
            if isinstance(part, str):
                parts.append(escape(part))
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
