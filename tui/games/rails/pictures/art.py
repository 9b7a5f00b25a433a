"""The pixel art: buildings, cubes and role cards, each at several sizes."""

from functools import cache

from .....core.games.rails.components import Colour, Role
from .....styles.inks import PAINTS, Paint, seat_paints
from ....widgets.pictures.sprite import Sprite

NOBODYS = Paint(250), Paint(241)
# L and D are the owner's colour, or a cube's, in the light and in shadow.
COMMON = {
    "w": 230, "c": 223, "e": 180, "b": 94, "k": 236, "g": 243, "s": 250,
    "t": 71, "u": 28, "a": 74, "y": 220, "o": 172, "r": 160,
}  # fmt: skip

# By their height in pixels.
BUILDINGS = {
    2: {
        "tree": ". t",
        "cottage": "LL ce",
        "house": "LLL cbc",
        "chapel": "L.. cLL",
        "mill": "..g LLL",
        "tower": "LL DD",
    },
    4: {
        "tree": ".t. ttt tut .b.",
        "cottage": "... .L. LLL cbc",
        "house": "..L.. .LLL. LLLLL .cbc.",
        "chapel": "L.... c.... cLLLL cbcce",
        "mill": "...ss ....g LLLLg cbcce",
        "tower": "LLL cbe cce cbe",
    },
    6: {
        "tree": "... .t. ttt tut uuu .b.",
        "cottage": "..... ..L.. .LLL. LLLDD .cce. .cbe.",
        "house": "....g. .LLLL. LLLLDD cacace ccccce cbcace",
        "chapel": ".L.... LLD... cae... cceLLL ccecce cbecae",
        "mill": ".sss.. ....s. .....g L.L.Lg LLLLLD cacace",
        "tower": ".LLL. LLLDD cacae cccce cacae ccbce",
    },
    8: {
        "tree": "... ... .t. .t. ttt tut uuu .b.",
        "cottage": "..... ..... ..... ..L.. .LLL. LLLDD .cce. .cbe.",
        "house": "....... .....g. .LLLLL. LLLLLDD cacacae cccccce cacbcae cccbcce",
        "chapel": ".L...... .L...... LLD..... cae..... cceLLLL. cceLLLDD cbecacae cbecccce",
        "mill": ".ssss... ...sss.. .......g L..L...g LL.LL..g LLLLLLDD cacacace ccccccce",
        "tower": "..L.. .LLD. LLLDD cacae cccce cacae cccce ccbce",
    },
}
SCENERY = (
    ".t....... ttt....t. tut...ttt .b....tut .......b.",
    "...aaaa.. .aaawaaaa aaaaaaaa. ..aaaa...",
    "....w.... ...wws... ..sssgg.. .ssssggg. sssssgggg",
    "....t.... .t.ttt... ttttut.t. tut.b.ttt .b....tut .......b.",
)
# A village, a town and a city: what stands on each side of the line, from the line outward.
STAGES = {
    1: (("cottage", "tree", "cottage", "tree"), ("house", "cottage", "tree", "tree")),
    2: (("chapel", "cottage", "tree", "tree"), ("house", "house", "cottage", "tree")),
    3: (("tower", "house", "tower", "tree"), ("mill", "tower", "cottage", "tree")),
}

SMALL_CUBE = "DDD LLL LLL"  # too few pixels for a shape, so its face takes a written one
CUBES: dict[Colour, str] = {
    "red": ".LLL. LwLLL LLLLL LLLLD .LDD.",
    "green": "..L.. ..L.. .LLL. .LLL. LLLDD",
    "blue": "LLLLL LwLLD LLLLD LLLLD LDDDD",
    "yellow": "LwLLL .LLL. .LLD. ..L.. ..D..",
    "purple": "..L.. .wLL. LLLLD .LLD. ..D..",
}

CARDS: dict[Role, tuple[str, ...]] = {
    "build": (
        "gggg. ggggk .b... .b...",
        ".gggg.. ggggggk ..bb..k ..bb... ..bb... ..bb...",
        "..g....g.. bbgbbbbgbb ..g....g.. ..g....g.. bbgbbbbgbb "
        "..g....g.. ..g....g.. bbgbbbbgbb ..g....g.. ..g....g..",
    ),
    "deliver": (
        "uu.k. uwuuu rrrrr .k.k.",
        "....ss. uuu..k. uwuuuuu uuuuuuu rrrrrrr .k.k.k.",
        "...sss.... .....sss.. kkkk....k. uwwu.y..k. uwwuuuuuuu "
        "uuuuuuuuuy uuuuuuuuuu rrrrrrrrrr kkk..kk.kk kkk..kk.kk",
    ),
    "fund": (
        ".oo. oyyo oyyo .oo.",
        "..ooo.. .oyyyo. oyyoyyo oyyoyyo .oyyyo. ..ooo..",
        "...oooo... .ooyyyyoo. .oywyyyyo. oywyooyyyo oyyyooyyyo "
        "oyyyooyyyo oyyyooyyyo .oyyyyyyo. .ooyyyyoo. ...oooo...",
    ),
    "upgrade": (
        "..D.. .DDD. DDDDD ..D..",
        "...D... ..DDD.. .DDDDD. DDDDDDD ..DLD.. ..DLD..",
        "....DD.... .DD.DD.DD. .DDDDDDDD. ..DDLLDD.. DDDL..LDDD "
        "DDDL..LDDD ..DDLLDD.. .DDDDDDDD. .DD.DD.DD. ....DD....",
    ),
}


def owner_paints(seat: int | None) -> tuple[Paint, Paint]:
    return NOBODYS if seat is None else seat_paints(seat)


@cache
def _sprite(art: str, paints: tuple[Paint, Paint]) -> Sprite:
    return Sprite.of(art, COMMON | {"L": paints[0], "D": paints[1]})


@cache
def skyline(stage: int, faces_west: bool, owner: int | None, width: int, height: int) -> Sprite:
    """A city's buildings, with the middle column left clear for its line."""
    half, sides = width // 2, list[Sprite]()
    for names in STAGES[stage]:
        side, x = Sprite.block(half, height), 0 if half < 7 else 1
        for name in names:
            building = _sprite(BUILDINGS[height][name], owner_paints(owner))
            if x + building.width <= half:
                side, x = side.overlaid(building, x), x + building.width + 1
        sides.append(side)
    west, east = sides if faces_west else reversed(sides)
    return Sprite.block(width, height).overlaid(west.mirrored()).overlaid(east, width - half)


def scenery(kind: int) -> Sprite:
    return _sprite(SCENERY[kind % len(SCENERY)], NOBODYS)


def cube(colour: Colour) -> Sprite:
    return _sprite(CUBES[colour], PAINTS[colour])


def small_cube(colour: Colour) -> Sprite:
    return _sprite(SMALL_CUBE, PAINTS[colour])


def card_pictures(role: Role) -> list[Sprite]:
    return [_sprite(art, PAINTS["purple"]) for art in CARDS[role]]
