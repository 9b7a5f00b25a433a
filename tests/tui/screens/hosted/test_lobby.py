"""Finding each other: the lobby, invitations, rematches and keys."""

from support.hosting import DAY, enrol, seat_of, send, shared_table
from tabletui.core.registry import default_components
from tabletui.saves.hosted import tables
from tabletui.saves.hosted.people import keys


async def test_the_lobby_lists_what_is_alive_and_public_and_a_code_finds_the_rest(club, store):
    shared_table(store, "caboose", "Left Gone", turn_seconds=60)
    shared_table(store, "rails", "Slow open", turn_seconds=DAY)
    live = shared_table(store, "caboodle", "Ann open", turn_seconds=60)
    private = shared_table(store, "caboose", "Hidden open", turn_seconds=DAY, private=True)
    async with club.visit("Cy") as cy:
        await cy.sees("Shared tables  Nobody else is here")
        await cy.choose("Shared tables", "Slow, (open)", "By turns, 1 day")
        async with club.visit("Ann", live):
            await cy.sees("Ann, (open)", "Live, 1 min", "Here: 2")
        await cy.until(lambda: "Ann" not in cy.text)
        assert "Loose Caboose" not in cy.text
        await send(cy, "cWRONG\r", "No table has that code")
        await cy.press("ctrl+u")
        await send(cy, f"ssh -t -p 2222 games.example.org join {private.saved.code}\r", "1 day left")
        assert cy.screen.table.saved.names == ("Hidden", "Cy")


async def test_enter_seats_no_bot_unasked(club, store):
    table = shared_table(store, names="Ann open")
    async with club.visit("Ann", table) as ann:
        await ann.sees(f"ssh -t -p 2222 games.example.org join {table.saved.code}")
        await ann.press("enter enter enter", "► Keep waiting")
        assert not table.catch_up()
        await ann.press("down down enter")
        await ann.until(lambda: ann.screen.board.scene.live)
        assert ann.screen.table.saved.seats[1].kind == "normal"


async def test_an_invitation_keeps_a_seat_until_it_is_taken_or_declined(club, store):
    async with club.visit("Ann") as ann, club.visit("Ben") as ben, club.visit("Cy") as cy:
        await ann.choose("Shared tables", "Here: 3")
        await ann.press("tab down enter", "Invite to a new table")
        await ann.press("enter", "Live, 2 min a turn", "Public")
        await ann.press("enter", "Ben (invited)")
        await ben.sees("Ann invites you to")
        game_id = ann.screen.table.saved.id
        assert not cy.app.client.lobby.join(game_id).table.people
        await ben.press("g down down enter")
        await ann.sees("Ben is not coming")
        await ben.until(lambda: "Game waiting" not in ben.text)
        await ann.press("enter down enter", "Invite whom?")
        await ann.press("down enter", "Cy (invited)")
        await cy.sees("Ann invites you to")
        await cy.press("g enter", "left")
        await ann.until(lambda: ann.screen.table.saved.names == ("Ann", "Cy"))


async def test_the_hosts_components_are_a_variant_that_the_lobby_names(club):
    club.home.components.mkdir()
    text = default_components("caboose").replace("[0, 0, 0, 1, 1, 2]", "[0, 0, 1, 1, 2, 3]")
    (club.home.components / "wild dice.toml").write_text(text)
    (club.home.components / "bad.toml").write_text('game = "caboose"')
    async with club.visit("Ann") as ann, club.visit("Ben") as ben:
        await ann.choose("Shared tables", "Start a table")
        await ann.press("enter", "Variant")
        await ann.press("down left", "Wild Dice", "own components")
        await ann.press("enter", "variant: wild dice")
        assert (ann.screen.table.box.text, ann.screen.table.saved.origin) == (text, "custom components")
        await ben.choose("Shared tables", "Ann, (open) (variant: wild dice)")
        await ben.press("down enter", "This table has the host's own")


async def test_members_who_are_away_are_invited_from_a_list_or_by_name(club, store):
    enrol(store, "Cy"), enrol(store, "Ben")
    async with club.visit("Ann", shared_table(store, names="Ann open open")) as ann:
        await ann.press("enter down enter", "► Ben (away)")
        await ann.press("enter", "Ben (invited)")
        await ann.press("enter down enter", "Cy (away)")
        await ann.press("down enter", "Type their name")
        await send(ann, "c\r", "Nobody on this server has that name")
        await send(ann, "y\r", "Cy (invited)")
    async with club.visit("Ben") as ben:
        await ben.sees("Ann invites you to")


async def test_players_see_who_is_watching_and_a_watcher_follows_the_rematch(club, store):
    table = shared_table(store)
    async with club.visit("Ann", table) as ann, club.visit("Cy", table) as cy:
        await ann.sees("Watched by Cy")
        for seat in (1, 0):
            seat_of(table, seat).resign(seat)
        club.hub.tell_everybody(())
        for player in (ann, cy):
            await player.sees("The story")
        assert "rematch" not in cy.text
        await ann.press("enter", "Ben (invited)")
        await cy.sees("Watch the rematch")
        await cy.press("enter", "Waiting for players")
        await ann.sees("Watched by Cy")


async def test_an_invitation_goes_with_its_table(club, store):
    table = shared_table(store, names="Ann open")
    async with club.visit("Ann", table) as ann, club.visit("Ben") as ben:
        await ann.until(lambda: len(ann.app.session.client.link.online) == 2)
        await ann.press("enter down enter enter", "Ben (invited)")
        await ben.sees("Game waiting")
        await ann.press("ctrl+g y")
        await ben.until(lambda: "Game waiting" not in ben.text)


async def test_a_seat_can_be_freed_if_the_visitor_was_forgotten_while_the_table_was_being_set_up(club, store):
    async with club.visit("Ann") as ann:
        async with club.visit("Guest"):
            await ann.choose("Shared tables", "Here: 2")
            await ann.press("tab down enter enter", "Clock")
        with store.database.transaction(write=True) as sql:
            sql.execute("DELETE FROM players WHERE name = 'Guest'")
        await ann.press("enter enter", "Stop keeping a seat for Somebody")
        await ann.press("down enter", "Ann, Open seat")


async def test_talk_in_the_lobby_and_invitations_stop_for_whoever_mutes(club, store):
    async with club.visit("Ann") as ann, club.visit("Ben") as ben:
        for player in (ann, ben):
            await player.choose("Shared tables", "Here: 2")
        await send(ann, "/who plays?\r")
        await ben.sees("Ann: who plays?")
        await ben.press("tab enter", "Mute")
        await ben.press("down enter", "muted", "Nobody has said anything")
        await ann.press("tab down enter enter enter", "Ben (invited)")
        assert tables.invitations(store, enrol(store, "Ben")) == []


async def test_a_rematch_is_an_offer_that_keeps_everyones_seat(club, store):
    table = shared_table(store, names="Ann easy Ben Cy", turn_seconds=300)
    for seat in (0, 2, 3):
        seat_of(table, seat).resign(seat)
    async with club.visit("Cy", table) as cy, club.visit("Ben", table) as ben, club.visit("Ann") as ann:
        await cy.press("enter", "Ann (invited)")
        for player in (ann, ben):
            await player.sees("Cy offers a rematch of Kit & Caboodle")
        assert tables.rematch_of(store, table.saved.id).seat_for(enrol(store, "Stranger")) is None
        await ben.press("enter", "Waiting for players")
        await ann.press("g enter")
        await cy.until(lambda: not cy.screen.table.saved.waiting)
    again = tables.rematch_of(store, table.saved.id)
    assert (again.names, again.turn_seconds) == (table.saved.names, 300)


async def test_a_newcomer_is_told_how_to_link_and_a_removed_key_is_logged_out(club, store):
    async with club.visit("Ann") as ann, club.visit("laptop", newcomer=True) as laptop:
        await ann.choose("Pass and keys", "SHA256:Ann")
        await ann.press("enter", "Write it down")
        await laptop.sees("Been here before?")
        await laptop.choose("Pass and keys")
        await laptop.press("down enter", "Enter a pass")
        await send(laptop, ann.app.client.account.new_pass + "\r", "Ann and laptop become one player")
        await laptop.press("y", "You are Ann")
        await ann.press("enter", "SHA256:laptop")
        await ann.press("end d y", "Write it down")
        await laptop.until(lambda: "has been removed" in str(laptop.app.return_value))
    assert keys.owner(store.database, "SHA256:laptop") is None


async def test_a_shared_tables_setup_is_remembered_apart_from_the_menus(club):
    async with club.visit("Ann") as ann:
        await ann.choose("Shared tables")
        await ann.press("enter down right down down down down right", "Live, 5 min")
        await ann.press("enter", "Waiting for players")
        await ann.press("q enter", "Seat 3", "Live, 5 min")
        await ann.press("q q", "Play the normal bot")


async def test_a_member_who_is_away_can_be_invited_from_the_lobby(club, store):
    enrol(store, "Ben")
    async with club.visit("Ann") as ann:
        await ann.choose("Shared tables", "Invite somebody")
        await ann.press("down enter", "► Ben (away)")
        await ann.press("enter", "Seat 2", "Ben")
