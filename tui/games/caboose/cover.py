"""The menu's picture of Loose Caboose: the caboose, running for the end of its track."""

from ...widgets.sprite import Sprite
from .art import PALETTE

COLOURS = {**PALETTE, "-": 117, "m": 29}  # with the sky, and far hills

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

COVER: tuple[Sprite, ...] = (Sprite.of(SMALL, COLOURS), Sprite.of(LARGE, COLOURS))
