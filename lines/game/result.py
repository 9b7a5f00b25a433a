"""A finished game: who won and why, and what to do next."""

import asyncio
from contextlib import ExitStack, suppress

from ...core.analysis.review import GameReview
from ...core.log import in_full, seen_turns
from ...core.wording import count, stopped
from ...play.client import Client
from ...play.progress.review_text import review_lines
from ...play.progress.story import Story
from ...play.shared.lobby import Seating
from ...play.summaries import whether_it_counts
from ...play.table.new_game import NewGame
from ...play.table.table import Table
from ..dialogue import Back, Command, Dialogue, Leave, Option, raising
from .chat import chatting
from .company import hearing_of_a_rematch
from .position import Position
from .puzzle import solve

MISTAKES_TOLD = 3


async def tell_the_result(talk: Dialogue, client: Client, table: Table) -> Seating | NewGame | None:
    """Tell the result, and ask what next. Return the next game, if the player wants a rematch."""
    saved, story = table.saved, Story(table)
    with talk.reporting_errors():
        story.look_up_records()
    title, detail, _ = story.headline()
    talk.say(f"{stopped(title)} {detail}")
    talk.say(*(f"{saved.names[seat]}, {saved.seats[seat].score}{how}" for seat, how in story.what_scored()))
    talk.say(stopped(whether_it_counts(saved, table.player)))
    if saved.daily:
        talk.say(f"To share: {await client.daily.line_to_share(table, in_figures=True)}")
    options = [
        Option("leave", "Leave"),
        *([] if saved.closed else [Option("review", "Review the game")]),
        Option("story", "Hear its story"),
        Option("log", "Hear its log"),
        *([Option("again", "Another game" if saved.daily else "Rematch")] if table.is_member else []),
    ]
    may_follow = saved.shared and client.link is not None and not table.is_member
    if may_follow:
        options.append(Option("follow", "Watch the rematch"))
    with ExitStack() as stack, suppress(Back, Leave):
        stack.enter_context(talk.offering(Command("leave", "q", "leaves the result", raising(Leave))))
        position = Position(talk, table.game, story.view, saved.names, odds=False)
        stack.enter_context(talk.offering(*position.commands()))
        # While the player listens, find their accuracy and their puzzles.
        learning = asyncio.create_task(client.reviews.learn_from(table))
        stack.callback(learning.cancel)
        if saved.shared and client.link:
            stack.enter_context(chatting(talk, client.chat(table), client.player))
        if may_follow:
            stack.enter_context(hearing_of_a_rematch(talk, client, table))
        while (wish := await talk.choose("What next?", options)) != "leave":
            with talk.reporting_errors(), suppress(Back):
                if wish == "again":
                    return client.lobby.rematch(table) if saved.shared else client.games.again(table)
                if wish == "follow":
                    return client.lobby.watch_rematch(table)
                if wish == "review":
                    talk.say("Reviewing.")
                    review = await _review(talk, client, table, learning)
                    await _offer_to_try_again(talk, client, table, review)
                    talk.say(
                        *(stopped(words) for _, words in review_lines(table, review, MISTAKES_TOLD) if words)
                    )
                elif wish == "story":
                    story.find_turning_point(await client.reviews.chances(table))
                    talk.say(*(" ".join(stopped(part) for part in each if part) for each in story.passages()))
                    talk.say(story.origin())
                else:
                    seen = seen_turns(table.timeline, table.first_seat, open_hands=saved.open_hands)
                    talk.say(*(in_full(table.timeline, turn, saved.names) for turn in seen))
    return None


async def _review(talk: Dialogue, client: Client, table: Table, learning: asyncio.Task[None]) -> GameReview:
    """Get the review. A server may be slow, so there the player hears of the queue and the progress."""
    if client.link is None:
        await learning
        return await client.reviews.make(table)
    said = "Reviewing."

    def report(label: str, done: float) -> None:
        nonlocal said
        quarters = int(4 * done)
        if (words := f"{label}, {25 * quarters}% done." if quarters else f"{label}.") != said:
            talk.say(said := words)

    return await client.reviews.make(table, report)


async def _offer_to_try_again(talk: Dialogue, client: Client, table: Table, review: GameReview) -> None:
    own = table.saved.seats_played_by(table.player)
    mistakes = [(seat, each) for seat in own for each in review.seats[seat].mistakes[:MISTAKES_TOLD]]
    options = [Option(False, "Hear the review"), Option(True, "Try them again first")]
    if mistakes and await talk.choose(f"It tells of {count(len(mistakes), 'mistake')} of yours.", options):
        with suppress(Back, Leave):
            for seat, mistake in mistakes:
                await solve(talk, client, client.puzzles.retry(table, review, seat, mistake))
