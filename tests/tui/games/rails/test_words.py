"""Help, Inspect and the board call each thing by one name."""

import re

from support.games import played, table_at
from support.ui import LARGE, playing
from tabletui.core.game import mover_view
from tabletui.core.rule_book import rules_text

STRANGE = re.compile(
    r"ours\)|\b([Tt]ech|[Tt]oken|pool|[Dd]rop)s?\b|Route [RGBYP]{2,}|(?i:build|buy|cheapest) (a )?station"
)


def test_the_rules_that_help_shows_use_the_boards_words():
    rules, _ = rules_text("rails").split("## Our rulings")
    assert not STRANGE.search(rules)


def test_cards_and_previews_use_the_boards_words():
    whole = played("rails")
    game = whole.game
    texts = [card.effects.text for card in game.components.upgrades]
    for step in whole.steps[:-1:5]:
        view = mover_view(game, step.state)
        texts += [game.judges.explain(view, move) for move in game.moves(view)[:8]]
    assert not STRANGE.search("\n".join(texts))


async def test_the_board_help_and_inspect_use_the_same_words(session, store):
    async with playing(session, table_at(store, "rails", share=0.3), LARGE) as player:
        pages = {"v": "Side by side", "v x": "Second 2 VP Route", "escape question_mark": "Keys"}
        for keys, phrase in pages.items():
            await player.press(keys, phrase)
            assert not STRANGE.search(player.text)
