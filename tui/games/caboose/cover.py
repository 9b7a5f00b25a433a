"""The menu's picture of Loose Caboose: the caboose, running for the end of its track."""

from ...widgets.pictures.sprite import Sprite

PALETTE = {
    "-": 117, "m": 29, "g": 113, "t": 71, "b": 223, "s": 137, "=": 239, "h": 52, "k": 234,
    "a": 246, "r": 160, "R": 196, "d": 88, "y": 226, "w": 231, "p": 218, "f": 22, "F": 34,
}  # fmt: skip

SMALL = """
    --ww-------------yy-
    -wwww---kkkk-----yy-
    --------RyyR-k------
    -----kkkkkkkkkk-----
    www---RRRRRRRR------
    ------RyyRRyyR---f--
    -www--RyyRRyyR--fFf-
    mmmmmmRRRRRRRRmmfffm
    gggggddddddddddgghgg
    ggggggkakggkakggg=gg
    =================ggg
    sbsbsbsbsbsbsbsbgsgg
"""
LARGE = """
    ----------------------------------yyy---
    ----www--------------------------yyyyy--
    --wwwwwww------kkkkkkkk----------yyyyy--
    -wwwwwwwwww-----RyyyyR-----ww----yyyyy--
    ----------------RyyyyR----ww------yyy---
    ----------------RRRRRR---k--------------
    --------kkkkkkkkkkkkkkkkkkkkkk----------
    --------a-RRRRRRRRRRRRRRRRRR-a----------
    -wwwww--a-RRyyyRRyyyRRyyyRRR-a-----f----
    --------a-RRyyyRRyyyRRyyyRRR-a----fFf---
    ---wwww-a-RRyyyRRyyyRRyyyRRR-a----fff---
    --------aaRRRRRRRRRRRRRRRRRRaa---ffFff--
    wwwww-mmamRRRRRRRRRRRRRRRRRRma---fffff--
    -mmmmmmmamrrrrrrrrrrrrrrrrrrmammfffFFffm
    mmmmmmmmddddddddddddddddddddddmmfffffffm
    ggggggggggkkkkggggggggggkkkkggggggghgggg
    gggggggggkkaakkggggggggkkaakkgggggghgggg
    gggggywggkkaakkggggggggkkaakkgggg=gggggg
    ggggwggyggkkkkggggggggggkkkkgggg=ggggggg
    ================================gggsgggg
    bssbbssbbssbbssbbssbbssbbssbbssbgggssggg
    bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbggggggg
    ggggwgggggggtggggggggpgggggggtgggggggwgg
    gggggggtggggggggggggggggtggggggggggggggg
"""

COVER = Sprite.of(SMALL, PALETTE), Sprite.of(LARGE, PALETTE)
