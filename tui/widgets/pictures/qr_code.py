"""Any text as a QR code, black on white under every theme."""

from functools import lru_cache

from textual.geometry import Size

from ....styles.glyphs import AsciiFilter
from ....styles.inks import Ink, Paint
from ..canvas import Canvas
from ..panel import Panel

BLACK, WHITE = Paint(16), Paint(231)
MARGIN = 4  # light squares all round, as the standard asks. In a tight space, it may shrink to one
# By whether a cell's upper and lower squares are dark. Letters draw the light, so it scans without colour.
CELLS = {
    (False, False): ("█", Ink(WHITE, WHITE)),
    (False, True): ("▀", Ink(WHITE, BLACK)),
    (True, False): ("▄", Ink(WHITE, BLACK)),
    (True, True): (" ", Ink(WHITE, BLACK)),
}


class QrCode(Panel[str]):
    """It takes no room if there is too little, or no text, or only ASCII to draw with.

    So show the text beside it. 78 bytes need 18 rows, and 106 need 20. It needs the extra `club`.
    """

    def on_mount(self) -> None:
        self.styles.width = self.styles.height = "auto"  # where other panels stretch

    def get_content_width(self, container: Size, viewport: Size) -> int:
        return self._size_within(container).width

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return self._size_within(container).height

    def _size_within(self, room: Size) -> Size:
        is_ascii = any(isinstance(each, AsciiFilter) for each in self.get_line_filters())
        side = 0 if is_ascii else len(_squares(self.model or ""))
        margin = min(MARGIN, (min(room.width, 2 * room.height) - side) // 2)
        if not side or margin < 1:
            return Size(0, 0)
        return Size(side + 2 * margin, (side + 2 * margin + 1) // 2)

    def watch_model(self) -> None:
        self.redraw()
        self.refresh(layout=True)

    def draw(self, canvas: Canvas, model: str) -> None:
        squares = _squares(model)
        side, margin = len(squares), (canvas.width - len(squares)) // 2

        def is_dark(x: int, y: int) -> bool:
            return 0 <= x < side and 0 <= y < side and bool(squares[y][x])

        for row in range(canvas.height):
            y = 2 * row - margin
            across = range(-margin, canvas.width - margin)
            canvas.line(0, row, [CELLS[is_dark(x, y), is_dark(x, y + 1)] for x in across])


@lru_cache(maxsize=4)
def _squares(text: str) -> tuple[bytearray, ...]:
    if not text:
        return ()
    import segno  # of the extra, without which there is no address to show

    try:
        return tuple(segno.make_qr(text, encoding="utf-8").matrix)
    except segno.DataOverflowError:
        return ()
