import pytest
from msgspec.structs import replace

from support.games import new_game, table_at
from support.ui import LARGE, SMALL, both_sizes, playing
from tabletui.core.games.caboodle.description import needs
from tabletui.core.games.caboodle.sheet import VARIANTS
from tabletui.core.registry import default_components, open_box
from tabletui.styles.inks import Paint
from tabletui.tui.games.caboodle.line_drawings import DRAWINGS
from tabletui.tui.games.caboodle.pictures import Face, picture

SEED = "38755"  # the player starts, and rolls ladybug, pterosaur, bird, egg, ant, planet
SIX = "you,human:李雷,human:Zoë,normal,normal,easy"


def pixels(canvas):
    """Each row of pixels, with None where there is no picture."""
    rows = []
    for letters, inks in zip(canvas.letters, canvas.inks, strict=True):
        for half in "▀▄":
            colours = [
                ink.colour if letter == half else ink.paper for letter, ink in zip(letters, inks, strict=True)
            ]
            rows.append([colour if isinstance(colour, Paint) else None for colour in colours])
    return rows


def find(panel, name, detail, rows=None):
    """Where a panel shows a face's picture, or its first so many rows of pixels."""
    art = picture(Face(name, name in open_box("caboodle").game.components.kits.oranges), detail)
    wanted = [(x, y, paint) for y, row in enumerate(art.rows[:rows]) for x, paint in enumerate(row) if paint]
    shown = pixels(panel.canvas)
    return [
        (left, top)
        for top in range(len(shown) - wanted[-1][1])
        for left in range(panel.canvas.width - art.width + 1)
        if all(shown[top + y][left + x] == paint for x, y, paint in wanted)
    ]


@both_sizes
def test_each_open_category_shows_what_the_roll_would_score(looks_right, size):
    async def script(player):
        await player.press("r 1 2 3 r", "Roll 2 of 3", "+10", "3 kept", "jester")

    assert looks_right(new_game("caboodle", seed=SEED), size, script)


@both_sizes
def test_six_players_late_in_a_game(looks_right, store, size):
    async def script(player):
        await player.sees("Round 11 of 14", "李", "TOTAL")

    assert looks_right(
        table_at(store, "caboodle", SIX, share=0.72, where=lambda view: view.position.rolls), size, script
    )


@both_sizes
def test_hints_give_exact_values_and_mark_the_best(looks_right, size):
    async def script(player):
        await player.press("r i", "Mark this game assisted?")
        await player.press("y", "★ Keep", "Exact:", "Assisted", "kept★")

    assert looks_right(new_game("caboodle", seed=SEED), size, script)


async def test_a_whole_game_by_keys(session):
    async with playing(session, new_game("caboodle")) as player:
        while await player.my_move():
            await player.press("r space 1 r enter")
        await player.sees("won!", "Caboodle 3 & 3", "Were the dice fair?")
    assert session.client.store.games(1)[0].finished


async def test_the_arrows_reach_the_dice_and_a_key_that_cannot_act_says_why(session):
    async with playing(session, new_game("caboodle", "you", variant="kits")) as player:
        await player.press("1", "Roll all six dice first")
        await player.press("enter right right enter", "►2 kept")
        await player.press("1 3 4 5 6 r", "All six dice are kept")
        await player.press("1 r r r", "three rolls")
        assert "CABOODLES" not in player.text


async def test_the_drawings_survive_a_line_lost_to_tmux(session):
    session.client.settings.change("glyphs", "ascii")
    async with playing(session, new_game("caboodle", seed=SEED), (80, 23)) as player:
        await player.press("r", DRAWINGS["ladybug"][1][1], "TOTAL")


async def test_clicks(session):
    async with playing(session, new_game("caboodle", seed=SEED)) as player:
        await player.click("1 kit", "Roll 1 of 3")
        await player.click("3 bird", "3 kept")
        await player.click("Insects  ", "►Insects")
        await player.click("Snails", "Scores 3 for each snail", button=3)
        await player.click("Back")
        await player.click("►Insects", "Round 2 of 14")
    assert 6 in session.client.store.load(1, 1)[2].state.position.sheets[0]


@pytest.mark.parametrize(("size", "detail"), [(SMALL, "small"), ((120, 36), "medium"), ((200, 55), "large")])
async def test_a_larger_window_gets_finer_dice_and_a_kept_one_moves_away_from_the_rest(session, size, detail):
    async with playing(session, new_game("caboodle", "you" + ",human" * 5, SEED), size) as player:
        tray = player.screen.query_one("#dice")
        await player.press("r")
        names = player.screen.board.view.position.dice
        before = [find(tray, name, detail) for name in names]
        await player.press("1 6")
        after = [find(tray, name, detail) for name in names]
    assert all(before)
    assert min(y for _, y in after[0]) < min(y for _, y in before[0])
    assert max(y for _, y in after[5]) > max(y for _, y in before[5])


@pytest.mark.parametrize("size", [SMALL, (80, 23)])
async def test_hints_are_whole_and_hide_no_dice(session, size):
    table = table_at(
        session.client.store, "caboodle", SIX, share=0.3, where=lambda view: view.position.rolls == 1
    )
    table.assist()
    async with playing(session, table, size) as player:
        await player.press("i", "Exact:", "TOTAL (4 of 6)")
        board = player.screen.board
        note = board.note
        await player.until(lambda: note.size.height >= note.get_content_height(size, size, note.size.width))
        assert all(find(board.query_one("#dice"), name, "small", rows=7) for name in board.view.position.dice)
        await player.press("escape")
        await player.until(lambda: "(4 of 6)" not in player.text and " EB" in player.text)


@pytest.mark.parametrize(
    ("variant", "size", "detail"),
    [("kits", SMALL, "icon"), ("full", LARGE, "icon"), ("full", (200, 55), "small")],
)
async def test_the_sheet_shows_the_pictures_that_count(session, variant, size, detail):
    sets = open_box("caboodle").game.components.sets()
    async with playing(session, new_game("caboodle", "you,human", variant=variant), size) as player:
        sheet = player.screen.query_one("#sheet")
        for name in "ladybug", "bat", "egg":
            assert len(find(sheet, name, detail)) == sum(
                name in sets.get(row, ()) for row in VARIANTS[variant]
            )


async def test_the_kits_rules_are_given_in_whole_words(session):
    session.client.settings.change("glyphs", "ascii")
    async with playing(session, new_game("caboodle", "you,human", variant="kits")) as player:
        said = " ".join("".join(map("".join, player.screen.query_one("#sheet").canvas.letters)).split())
    for category in VARIANTS["kits"]:
        assert needs(open_box("caboodle").game.scorer, category) in said


@pytest.mark.parametrize("glyphs", ["unicode", "ascii"])
async def test_a_face_from_other_components_is_named_in_full_on_a_plaque(session, glyphs):
    session.client.settings.change("glyphs", glyphs)
    box = open_box("caboodle", default_components("caboodle").replace('"ladybug"', '"armadillo"'))
    async with playing(session, replace(new_game("caboodle", seed=SEED), box=box)) as player:
        await player.press("r", "Roll 1 of 3")
        tray = player.screen.query_one("#dice").canvas
    assert "".join(map("".join, tray.letters)).lower().count("armadillo") == 2  # and under the die


async def test_one_panel_at_a_time_marks_what_is_selected(session):
    def marked():
        canvases = (player.screen.query_one(name).canvas for name in ("#dice", "#sheet"))
        return ["".join(each.letters[each.cursor[1]][each.cursor[0] :]) for each in canvases if each.cursor]

    async with playing(session, new_game("caboodle", seed=SEED)) as player:
        await player.press("r", "►")
        assert [text.split()[0] for text in marked()] == ["►Wings"]
        await player.press("right")
        assert [text.split()[0] for text in marked()] == ["►1"]
