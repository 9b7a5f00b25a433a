"""The daily games, puzzles, saved games and records."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

from ...core.game import BadInput
from ...core.registry import GAMES
from ...core.wording import count
from ...play import summaries
from ...play.client import Client
from ...play.progress import daily, puzzles
from ...play.values import SavedGame, today
from ..dialogue import Dialogue, Leave, Option
from ..game.playing import play
from ..game.puzzle import solve
from .setup import choose_a_game

GAMES_LISTED = 9  # at a time
LONGEST_WAIT = 10  # seconds, for a server's reviews, which come after all else that it does


async def daily_games(talk: Dialogue, client: Client) -> None:
    day, tries = today(), client.daily.tries()
    options = [Option(id, f"{GAMES[id].about.title}: {each.words}") for id, each in tries.items()]
    first_unplayed = next((place for place, each in enumerate(tries.values()) if not each.is_over), 0)
    game = await talk.choose(
        f"Daily games of {day}. {daily.ABOUT}", [*options, Option("", "Past days")], first_unplayed
    )
    if not game:
        past = client.daily.past_days(await choose_a_game(talk, client))
        talk.say(*(f"{name}: {result}." for name, result in past) if past else ["None yet."])
        return
    if day != today():
        raise BadInput("a new day has begun, with new games. Open the daily games again.")
    await play(talk, client, client.daily.todays_game(game))


async def _catch_up(talk: Dialogue, client: Client, games: Sequence[str]) -> None:
    if client.link is None:
        await client.reviews.catch_up(games, talk.say)
        return
    wait_is_over = asyncio.Event()

    def report(words: str) -> None:
        if not wait_is_over.is_set():
            talk.say(words)

    async def catch_up() -> None:
        await client.reviews.catch_up(games, report)
        wait_is_over.set()

    talk.keep_running(catch_up())
    try:
        await asyncio.wait_for(wait_is_over.wait(), LONGEST_WAIT)
    except TimeoutError:
        wait_is_over.set()
        talk.say("The server goes on with that. Until it has done, what follows leaves those games out.")


async def solve_puzzles(talk: Dialogue, client: Client, game: str | None = None) -> None:
    await _catch_up(talk, client, list(GAMES))
    piles = client.puzzles.piles()
    if game is None:
        options = [
            Option(id, f"{GAMES[id].about.title}: {puzzles.pile_in_words(pile)}")
            for id, pile in piles.items()
        ]
        first_due = next((place for place, pile in enumerate(piles.values()) if pile.due), 0)
        game = await talk.choose(f"Puzzles. {puzzles.ABOUT}", options, first_due)
    with suppress(Leave):
        while attempt := client.puzzles.next_attempt(game):
            await solve(talk, client, attempt)
        talk.say(f"No more are due. {puzzles.NONE_DUE}")


async def saved_games(talk: Dialogue, client: Client) -> None:
    def row(saved: SavedGame) -> str:
        status = summaries.status(saved, client.player)
        return f"{summaries.title(saved)}, {summaries.age(saved)}. {summaries.lineup(saved)}. {status}"

    first, saved = 0, None
    while not isinstance(saved, SavedGame):
        games = client.games.listed(first + GAMES_LISTED + 1)[first:]
        if not games:
            raise BadInput("no games yet. Each one is saved here.")
        options = [Option(each, row(each)) for each in games[:GAMES_LISTED]]
        older = [Option("older", "Older games")] if len(games) > GAMES_LISTED else []
        saved, first = await talk.choose("Which game?", options + older), first + GAMES_LISTED
    actions = [Option(True, "Hear its result" if saved.finished else "Resume it"), Option(False, "Delete it")]
    if await talk.choose(f"Game {saved.id}.", actions):
        await play(talk, client, client.table(saved.id))
    elif await talk.confirm(client.games.before_deleting(saved)):
        client.games.delete(saved.id)
        talk.say("Deleted.")


async def records(talk: Dialogue, client: Client) -> None:
    await _catch_up(talk, client, list(GAMES))
    for id, game in GAMES.items():
        totals, form, ratings, opponent, rated = client.records.progress(id)
        facts = [f"{game.about.title}: {totals.games} played, {totals.won} won."]
        if ratings:
            facts.append(f"Rating {ratings[-1].points}{', provisional' if ratings[-1].provisional else ''}.")
        if form.accuracy is not None:
            facts.append(f"Accuracy {form.accuracy:.0f}.")
        for rival, (won, lost) in totals.against.items():
            if won or lost:
                facts.append(f"Against {rival}, won {won} and lost {lost}.")
        facts += [f"Best {variant} game {best}." for variant, best in totals.best.items()]
        if totals.best_streak > 1:
            facts.append(f"Longest streak {count(totals.best_streak, 'win')}.")
        if form.commonest_mistake:
            facts.append(f"Your commonest mistake is {form.commonest_mistake}.")
        talk.say(" ".join([*facts, f"Try the {opponent} bot next, rated {rated}."]))


async def the_club(talk: Dialogue, client: Client) -> None:
    game = await choose_a_game(talk, client)
    await _catch_up(talk, client, ())
    leaders, rivals, scores = client.records.club(game)
    talk.say("Leaderboard:" if leaders else "Nobody has finished it at a shared table yet.")
    for each in leaders:
        provisional = ", provisional" if each.rating.provisional else ""
        games = count(each.games, "game")
        talk.say(f"Place {each.place}, {each.name}, {each.rating.points}{provisional}, {games}.")
    talk.say(
        *(f"Against {each.name}, won {each.ahead}, lost {each.behind}, tied {each.level}." for each in rivals)
    )
    talk.say("Today's daily game:" if scores else "Nobody has finished today's daily game.")
    talk.say(*(f"Place {each.place}, {each.name}, {each.score}." for each in scores))
