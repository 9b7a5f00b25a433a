"""The picture on the menu: a goods train passing a town."""

from ...widgets.pictures.sprite import Sprite

PALETTE = {
    "_": 117, "w": 231, "s": 250, "G": 71, "g": 28, "k": 236, "b": 94, "c": 223, "a": 67,
    "T": 44, "P": 211, "r": 160, "R": 203, "Y": 220, "B": 26, "V": 135,
}  # fmt: skip

SMALL = """
    ___________ww_ww____
    __T__________www____
    _TTT___P________w___
    TTTTT_PPP___________
    _cac_PPPPP_ggg___k__
    _cbc__cbc__gwg_Y_k__
    GGGGGGGGGGGgggggggg_
    GRRGYYGBBGGggggggggY
    kkkkkkkkkkkrrrrrrrrG
    GkGkGGGkGkGkkGkkGkGG
    ssssssssssssssssssss
    bGbGbGbGbGbGbGbGbGbG
"""
LARGE = """
    ____________________wwww________________
    ___________________wwwwww__www__________
    ___T________________wwww__wwwww_________
    __TTT______________________www__ww______
    __cac_________P_________________www_____
    __ccc________PPP__________________w_____
    __cccTTTTT__PPPPP_______________________
    __cacTTTTTT_cacac__G_____________kkk____
    __cccccccc__ccccc_GGG_kkkkkk______k_____
    __cbccacac__cacac_GgG__gwwg___Y___k_____
    GGcbccccccGGccbccGGbGGGgwwgGGYYYGGkGGGGG
    GGGGGGGGGGGGGGGGGGGGGGGgggggggggggggkGGG
    GGRRRGGYYYGGBBBGGVVVGGGgggggYgggYgggkYGG
    GGRRRGGYYYGGBBBGGVVVGGGgggggYgggYgggkGGG
    GGRRRGGYYYGGBBBGGVVVGGGgggggggggggggkGGG
    GbbbbbbbbbGbbbbbbbbbbGrrrrrrrrrrrrrrrrGG
    GkkkkkkkkkkkkkkkkkkkkkkkkkGkkkGGkGGkrrrG
    GGkkGGGkkGGGkkGGGGkkGGGksskkskGkkGkkGrrr
    GGkkGGGkkGGGkkGGGGkkGGGkkkGkkkGkkGkkGGGG
    ssssssssssssssssssssssssssssssssssssssss
    bbGbbGbbGbbGbbGbbGbbGbbGbbGbbGbbGbbGbbGb
    GGGGGGGGGGGGGGGGGGGGGGGGGGGGGGGGGGGGGGGG
    GGGGgGGGGGGGGGGGGgGGGGGGGGGGGGgGGGGGGGGG
    GGGGGGGGGGgGGGGGGGGGGGGGgGGGGGGGGGGGgGGG
"""

COVER = Sprite.of(SMALL, PALETTE), Sprite.of(LARGE, PALETTE)
