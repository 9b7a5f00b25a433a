"""The game's picture on the menu: a bird and a ladybug, on two dice on the felt."""

from ...widgets.pictures.sprite import Sprite

PALETTE = {
    "-": 23, "_": 230, "e": 187, "b": 25, "B": 33, "l": 153,
    "o": 208, "O": 166, "y": 220, "w": 231, "k": 233, "a": 243,
}  # fmt: skip

SMALL = """
    -_________----------
    ___BBB__------------
    __BkBBB_--_________-
    _yyBBBB_-___k___k___
    __llBBBB-____kkk____
    __llBBbb-__oookooo__
    ___llBbb-_ookokokoo_
    ____llBB-_ooookoooo_
    e___a__a-_okookooko_
    -eeeeeee-_oookkkooo_
    ---------e_oookooo_e
    ----------eeeeeeeee-
"""
LARGE = """
    ----------------------------------------
    ----------------------------------------
    ---______________-----------------------
    --_________BBBB___----------------------
    -_________BBBBBB___---------------------
    -_________BBBwkB___---------------------
    -_________BBBkkByy_----______________---
    -_bb_____BBBBBBBy__---____k_____k_____--
    -_bbb__BBBBBBlll___--______k___k_______-
    -__bbBBBBBBBllll___--______kkkkk_______-
    -__BBBbbbbBBllll___--_____kwkkkwk______-
    -___BbbbbbbBllll___--____ooookoooo_____-
    -___BBbbbbBBlll____--_k_oooookooooo_k__-
    -____BBBBBBlll_____--__ookkookookkoo___-
    -______BBlll_______--__ookkookookkoo___-
    -e______a__a______e--_kooooookooooook__-
    --e____aa_aa_____e---__ooookokokoooo___-
    ---eeeeeeeeeeeeee----__okkoookoookko___-
    ---------------------_k_kkoookoookk_k__-
    ---------------------e___ooookoooo____e-
    ----------------------e____OOkOO_____e--
    -----------------------eeeeeeeeeeeeee---
    ----------------------------------------
    ----------------------------------------
"""

COVER = Sprite.of(SMALL, PALETTE), Sprite.of(LARGE, PALETTE)
