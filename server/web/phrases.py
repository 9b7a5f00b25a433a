"""A description's phrases as HTML. All but the tags that are written here is escaped."""

from collections.abc import Sequence
from html import escape

from markupsafe import Markup

from ...core.description import Phrase, Token, said
from .pictures import picture_url


class Phrases:
    def __init__(self, game_id: str, names: Sequence[str]) -> None:
        self._game_id, self.names = game_id, names

    def text(self, phrase: Phrase) -> str:
        return said(phrase, self.names)

    def html(self, phrase: Phrase) -> Markup:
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
        return Markup("".join(parts))

    def _token(self, token: Token) -> str:
        words = escape(token.words)
        if token.kind == "sprite" and (url := picture_url(self._game_id, token.words)):
            return f'<img class="icon" src="{url}" alt="{words}">'
        if token.kind == "cube":
            return f'<span class="cube" data-colour="{words}"><span>{words}</span></span>'
        return f'<span class="{escape(token.kind)}">{words}</span>'
