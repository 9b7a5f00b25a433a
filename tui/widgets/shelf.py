"""The menu: the games side by side, then what is waiting, then everything else."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from textual.geometry import Region, Size, clamp
from textual.message import Message
from textual.reactive import var

from ...core.wording import count
from ...styles.inks import BOLD, CURSOR, DIM, FAINT, GOOD, HEADING, SELECTED
from ..keys.bindings import bindings
from .canvas import Canvas, Line, fit, wrap
from .panel import Clicked, Panel
from .paragraphs import clipped
from .pictures.logo import draw_logo, logo_height
from .pictures.poster import Cover

COLUMNS = 3
NARROWEST_GAME = 26  # columns of its box. The games that do not fit are scrolled to
WIDEST_COLUMN, WIDEST_BLURB = 64, 44
LONGEST_BLURB = 3  # rows
FRAME_AND_TITLES = 4  # the rows of a game's box that are neither its picture nor its blurb


class MenuEntry(NamedTuple):
    label: str
    detail: str
    action: Callable[[], object]


class GameBox(NamedTuple):
    entry: MenuEntry  # its detail is the blurb
    cover: Cover
    setup: Line  # the key that starts it, and how it was last set up


class Reveal(NamedTuple):
    """What a click on "2 more games" does."""

    place: int


class Shelves(NamedTuple):
    games: Sequence[GameBox]
    waiting: Sequence[MenuEntry]  # a line each, such as a game to continue
    others: Sequence[MenuEntry]

    @property
    def entries(self) -> list[MenuEntry]:
        return [*(game.entry for game in self.games), *self.waiting, *self.others]

    @property
    def rows(self) -> list[range]:
        """The entries that are level with each other, by their places in `entries`."""
        games, others, end = len(self.games), len(self.games) + len(self.waiting), len(self.entries)
        return [
            range(games),
            *(range(place, place + 1) for place in range(games, others)),
            *(range(place, min(end, place + COLUMNS)) for place in range(others, end, COLUMNS)),
        ]


class Shelf(Panel[Shelves], can_focus=True):
    BINDINGS = bindings("up down left right next select")
    cursor = var(0, init=False)

    @dataclass(eq=False, repr=False)
    class Picked(Message):
        """An entry was chosen."""

        entry: MenuEntry

    class Highlighted(Message):
        """The cursor is on another entry."""

    _first = 0  # of the games that are in sight
    _column = 0  # which up and down keep to, across rows that have only one

    @property
    def current(self) -> MenuEntry | None:
        return self.model.entries[self.cursor] if self.model else None

    def show(self, shelves: Shelves, label: str) -> None:
        """Put the cursor on the entry with this label, or else on the first."""
        self.model = shelves
        self.cursor = next((n for n, entry in enumerate(shelves.entries) if entry.label == label), 0)

    def watch_cursor(self) -> None:
        self.redraw()
        self.post_message(self.Highlighted())

    def draw(self, canvas: Canvas, model: Shelves) -> None:
        width = min(WIDEST_COLUMN, canvas.width // COLUMNS)
        shown = max(COLUMNS, min(len(model.games), canvas.width // NARROWEST_GAME))
        boxes = min(WIDEST_COLUMN, canvas.width // shown)
        blurb = max(len(_blurb(game, boxes)) for game in model.games)
        waiting = len(model.waiting) + 1 if model.waiting else 0
        lines = len(model.rows) - 1 - len(model.waiting)
        spare = canvas.height - FRAME_AND_TITLES - blurb - 1 - waiting - lines
        # What is spare goes first to the pictures, then to the entries' details, then to the logo and gaps.
        picture = max(game.cover.size_within(Size(boxes - 2, spare)).height for game in model.games)
        spare -= picture
        pitch = 2 if spare >= lines else 1
        spare -= lines * (pitch - 1)
        large = spare > logo_height(large=True) + lines
        logo = logo_height(large=large) + 1 if spare > logo_height(large=large) else 0
        spare -= logo
        if pitch == 2 and spare >= lines:
            pitch, spare = 3, spare - lines + 1
        y, left = spare // 2, (canvas.width - COLUMNS * width) // 2
        if logo:
            draw_logo(canvas, y, large=large)
        box = Region((canvas.width - shown * boxes) // 2, y + logo, boxes, FRAME_AND_TITLES + picture + blurb)
        self._draw_games(canvas, box, model.games, shown, picture)
        y = box.bottom + 1
        for row, entry in enumerate(model.waiting):
            room = Region(left, y + row, COLUMNS * width, 1)
            x = self._draw_label(canvas, room, len(model.games) + row, entry) + 2
            canvas.line(x, room.y, clipped([(entry.detail, GOOD)], room.right - x))
        for number, entry in enumerate(model.others):
            row, column = divmod(number, COLUMNS)
            room = Region(left + column * width, y + waiting + row * pitch, width, min(2, pitch))
            self._draw_label(canvas, room, len(model.games) + len(model.waiting) + number, entry)
            if pitch > 1:
                canvas.line(room.x + 2, room.y + 1, clipped([(entry.detail, DIM)], width - 2))

    def _draw_games(
        self, canvas: Canvas, box: Region, games: Sequence[GameBox], shown: int, picture: int
    ) -> None:
        """Draw so many, from this box on, and below them say how many more lie to each side."""
        if self.cursor < len(games):
            self._first = clamp(self._first, self.cursor - shown + 1, self.cursor)
        first = self._first = clamp(self._first, 0, max(0, len(games) - shown))
        for column, game in enumerate(games[first : first + shown]):
            self._draw_game(canvas, box.translate((column * box.width, 0)), first + column, game, picture)
        if first:
            end = canvas.write(box.x + 2, box.bottom, f"◄ {count(first, 'more game')}", HEADING)
            canvas.clickable(box.x, box.bottom, end - box.x, 1, Reveal(first - 1))
        if (after := len(games) - first - shown) > 0:
            words = f"{count(after, 'more game')} ►"
            x = box.x + shown * box.width - 2 - len(words)
            canvas.write(x, box.bottom, words, HEADING)
            canvas.clickable(x, box.bottom, len(words), 1, Reveal(first + shown))

    def _draw_game(self, canvas: Canvas, box: Region, place: int, game: GameBox, picture: int) -> None:
        here = place == self.cursor
        canvas.box(*box, CURSOR if here else FAINT, heavy=here)
        canvas.clickable(*box, place)
        game.cover.draw(canvas, Region(box.x + 1, box.y + 1, box.width - 2, picture))
        y = box.y + 1 + picture
        title = fit(game.entry.label.center(box.width - 2), box.width - 2)
        canvas.write(box.x + 1, y, title, SELECTED if here else BOLD.on("card"))
        if here:
            canvas.write(box.x, y, "►", CURSOR)
            canvas.put_cursor(box.x, y)
        for row, line in enumerate(_blurb(game, box.width), start=y + 1):
            canvas.line(box.x + 2, row, line)
        canvas.line(box.x + 2, box.bottom - 2, clipped(game.setup, box.width - 3))

    def _draw_label(self, canvas: Canvas, room: Region, place: int, entry: MenuEntry) -> int:
        canvas.clickable(*room, place)
        if place != self.cursor:
            return canvas.write(room.x + 2, room.y, entry.label, BOLD)
        canvas.put_cursor(room.x, room.y)
        return canvas.write(room.x, room.y, f"► {entry.label}", CURSOR)

    def on_clicked(self, event: Clicked) -> None:
        event.stop()
        if isinstance(event.target, Reveal):
            self.cursor = event.target.place
        else:
            self.cursor = event.target
            self.action_select()

    def action_select(self) -> None:
        if self.current:
            self.post_message(self.Picked(self.current))

    def action_left(self) -> None:
        self.action_right(-1)

    def action_next(self) -> None:
        self.action_right()

    def action_right(self, by: int = 1) -> None:
        if self.model:
            self.cursor = (self.cursor + by) % len(self.model.entries)

    def action_up(self) -> None:
        self.action_down(-1)

    def action_down(self, by: int = 1) -> None:
        if self.model:
            rows = self.model.rows
            row = next(number for number, places in enumerate(rows) if self.cursor in places)
            if len(rows[row]) > 1:
                self._column = rows[row].index(self.cursor)
            places = rows[(row + by) % len(rows)]
            self.cursor = places[min(self._column, len(places) - 1)]


def _blurb(game: GameBox, width: int) -> Sequence[Line]:
    room = min(WIDEST_BLURB, width - 3)
    lines: list[Line] = [*wrap([(game.entry.detail, DIM)], room)]
    if len(lines) > LONGEST_BLURB:
        lines[LONGEST_BLURB - 1 :] = [clipped([*lines[LONGEST_BLURB - 1], " ", *lines[LONGEST_BLURB]], room)]
    return lines
