"""The pictures, one letter a pixel. Each comes in several sizes, named by a card's side in pixels."""

from ...widgets.pictures.sprite import Sprite

SIZES = (16, 12, 8)
FAR = 6  # the track alone has this size too, for a long run in a small window

MEADOW, GRASS, GRASS_EDGE, TRAY = 29, 113, 71, 24
RAIL, SLEEPER, BALLAST = 239, 137, 223
IVORY, BLACK, WHITE, GOLD, IRON = 230, 16, 231, 226, 246
PALETTE = {
    "g": GRASS,
    "t": GRASS_EDGE,
    "b": BALLAST,
    "s": SLEEPER,
    "=": RAIL,
    "h": 52,  # bark, and bare earth
    "k": 234,
    "a": IRON,
    "r": 160,
    "R": 196,
    "d": 88,
    "y": GOLD,
    "o": 208,
    "i": IVORY,
    "e": 144,  # ivory in shadow
    "w": WHITE,
    "p": 218,
    "f": 22,  # foliage
    "F": 34,
    "v": 35,  # long grass
}


def _sprites(sheet: str) -> list[Sprite]:
    """Cut a sheet into the sprites that stand side by side on it."""
    rows = [row.split() for row in sheet.strip().splitlines()]
    return [Sprite.of(" ".join(column), PALETTE) for column in zip(*rows, strict=True)]


# A straight and a curve. Both enter from the west, and the curve leaves to the south.
RAILS = {
    6: _sprites("""
        gsgsgs  gsgggg
        ======  ===ggg
        bsbsbs  bsb=gg
        bsbsbs  bssb=g
        ======  ==ss=s
        gsgsgs  g=bb=g
    """),
    8: _sprites("""
        gggggggg  gggggggg
        gsgsgsgs  gsgggggg
        ========  ====gsgg
        bsbsbsbs  bsbb=ggg
        bsbsbsbs  bsbsb=gg
        ========  ==sbb=gg
        gsgsgsgs  gs=ss=sg
        gggggggg  gg=bb=gg
    """),
    12: _sprites("""
        gggggggggggg  gggggggggggg
        gggggggggggg  gggggggggggg
        gsggsggsggsg  gsgggggggggg
        ============  ====gggggggg
        bsbbsbbsbbsb  bsbb==gsgggg
        bsbbsbbsbbsb  bsbbbb=ggggg
        bsbbsbbsbbsb  bsbbbsb=gggg
        bsbbsbbsbbsb  bsbbsbb=gggg
        ============  ==bsbbbb=ggg
        gsggsggsggsg  gs=bbbbb=ggg
        gggggggggggg  gss=ssss=sgg
        gggggggggggg  ggg=bbbb=ggg
    """),
    16: _sprites("""
        gggggggggggggggg  gggggggggggggggg
        gggggggggggggggg  gggggggggggggggg
        gggggggggggggggg  gggggggggggggggg
        gsgggsgggsgggsgg  gsgggsgggggggggg
        bsbbbsbbbsbbbsbb  bsbbbsgggggggggg
        ================  ======bbggsggggg
        bsbbbsbbbsbbbsbb  bsbbbs==bsgggggg
        bsbbbsbbbsbbbsbb  bsbbsbbb=bgggggg
        bsbbbsbbbsbbbsbb  bsbbsbbsb=bggggg
        bsbbbsbbbsbbbsbb  bsbbsbsbb=bggggg
        ================  ====bbbbbs=ssggg
        bsbbbsbbbsbbbsbb  bsbb=bsssb=bgggg
        gsgggsgggsgggsgg  gsggb=bbbb=bgggg
        gggggggggggggggg  ggggb=bbbb=bgggg
        gggggggggggggggg  gggss=ssss=ssggg
        gggggggggggggggg  ggggb=bbbb=bgggg
    """),
}

# Laid over the rails of a broken card.
BREAKS = {
    6: _sprites("""
        .=g.
        =kkg
        skk.
        .kks
        gkk=
        .g=.
    """)[0],
    8: _sprites("""
        ..=g..
        .=gkg.
        .skkk.
        .kkks.
        .gkg=.
        ..g=..
    """)[0],
    12: _sprites("""
        ...=....
        ..=gg.s.
        .=ghhgg.
        .shkkhs.
        .hkkkkh.
        .hkkkkh.
        .shkkhs.
        .gghhg=.
        .s.gg=..
        ....=...
    """)[0],
    16: _sprites("""
        ....=.......
        ...=.gg..s..
        ..=gggggs...
        .=gghhhggg..
        ..hhkkkhhs..
        .shkkkkkkh..
        ..hkkkkkkhs.
        ..shhkkkhh..
        ..ggghhhgg=.
        ...sggggg=..
        ..s..gg.=...
        .......=....
    """)[0],
}

# The caboose heading east: on the rails, and tipped off their end.
CABOOSES = {
    6: _sprites("""
        ..RR..  .k..y.
        kkkkkk  kRkk..
        RyRRyR  RyRRkk
        RRRRRR  dRRRyR
        dddddd  k.ddRR
        .k..k.  ...k.y
    """),
    8: _sprites("""
        ..kkkk..  ..kk..y.
        ..RyyR..  .kRRkk..
        kkkkkkkk  kRyRRykk
        .RyRRyR.  RRRRRRRk
        .RRRRRR.  kdRRyRk.
        dddddddd  k.ddRR..
        .kk..kk.  ...kdd.y
        ........  ...kk...
    """),
    12: _sprites("""
        ....kkkk....  ..k.......y.
        ....RyyR..k.  .kRkk.kk....
        ....RRRR..k.  .RRRRkRykk..
        kkkkkkkkkkkk  RRyyRRkRRk.y
        .RRRRRRRRRR.  dRyyRRRRk...
        .RyyRRRRyyR.  .ddRRRRRRkk.
        .RyyRRRRyyR.  kkkddRRyyRRk
        .RRRRRRRRRR.  kak..ddyyRR.
        dddddddddddd  .k...kkddRR.
        .kak....kak.  .....kak.d..
        ..k......k..  ......k..w.w
        ............  ........w.w.
    """),
    16: _sprites("""
        ................  ..kk.........y..
        .....kkkkkk.....  .kRRkk..kk..yyy.
        ......RyyR...k..  .RRRRRkkRRkk.y..
        ......RyyR...k..  RRyyRRRRkyyRkk..
        kkkkkkkkkkkkkkkk  RRyyRRRRRkkRk...
        a.RRRRRRRRRRRR.a  dRRRRRyyRRRkk..y
        a.RyyRRyyRRyyR.a  .ddRRRyyRRRRRkk.
        a.RyyRRyyRRyyR.a  .kkddRRRRRyyRRRk
        aaRRRRRRRRRRRRaa  kaak.ddRRRyyRRk.
        a.rrrrrrrrrrrr.a  kaak...ddRRRRR..
        dddddddddddddddd  .kk....kkddRRR..
        ..kaak....kaak..  ......kaak.dd..w
        ..kaak....kaak..  ......kaak...w..
        ...kk......kk...  .......kk..ww.ww
        ................  ..........wwwww.
        ................  ................
    """),
}

# What grows beside the track.
SCENERY = {
    6: _sprites("""
        .f.  .F.  ...
        fFf  FFF  ...
        fff  FFf  w..
        .h.  .h.  ..y
    """),
    8: _sprites("""
        ..f..  .FF..  .....
        .fFf.  FFFF.  .....
        .fff.  FFFf.  .w...
        ffFff  .ff..  ...y.
        ..h..  .h...  .....
    """),
    12: _sprites("""
        ...f...  ..FFF..  .......
        ..fFf..  .FFtFF.  .......
        ..fff..  FFFFFRF  .w.....
        .ffFff.  FRFFFFf  wyw....
        .fffff.  .FFFff.  .w...p.
        fffFfff  ..fhf..  ....pyp
        ...h...  ...h...  .....p.
    """),
    16: _sprites("""
        ....f....  ...FFF...  .........  .........
        ...fFf...  .FFFttFF.  .........  .........
        ...fff...  FFFFFtFRF  ..w......  ..wwww...
        ..ffFff..  FRFFFFFFF  .wyw.....  .wwwwwwkk
        ..fffff..  FFFFFRFFf  ..w......  wwwwwwwkk
        .fffFFff.  .FFFFFff.  ..F...p..  wwwwwww..
        fffffffff  ..ffhff..  .....pyp.  .wwwww...
        ....h....  ....h....  ......p..  .k...k...
        ....h....  ...hhh...  ......F..  .........
    """),
}

TUFT = _sprites("""
    v.v
    .v.
""")[0]

# Faces with no wheel, and with one, two and three.
DICE = {
    8: _sprites("""
        .iiiiii.  .iiiiii.  .iiiiii.  .iiakai.
        iiiiiiii  iiakkaii  iakaiiii  iiikRkii
        iiiiiiii  iikRRkii  ikRkiiii  iiiakaii
        iiiiiiii  iikRRkii  iakaakai  akaiiaka
        iiiiiiii  iiakkaii  iiiikRki  kRkiikRk
        iiiiiiii  iiiiiiii  iiiiakai  akaiiaka
        .eeeeee.  .eeeeee.  .eeeeee.  .eeeeee.
    """),
    12: _sprites("""
        .iiiiiiiiii.  .iiiiiiiiii.  .iiiiiiiiii.  .iiiiiiiiii.
        iiiiiiiiiiii  iiiikkkkiiii  iikkkiiiiiii  iikkiiiikkii
        iiiiiiiiiiii  iiikaiiakiii  ikiaikiiiiii  ikRRkiikRRki
        iiiiiiiiiiii  iikiaiiaikii  ikaRakiiiiii  ikRRkiikRRki
        iiiiiiiiiiii  iikiiRRiikii  ikiaikikkkii  iikkiiiikkii
        iiiiiiiiiiii  iikiiRRiikii  iikkkikiaiki  iiiiikkiiiii
        iiiiiiiiiiii  iikiaiiaikii  iiiiiikaRaki  iiiikRRkiiii
        iiiiiiiiiiii  iiikaiiakiii  iiiiiikiaiki  iiiikRRkiiii
        iiiiiiiiiiii  iiiikkkkiiii  iiiiiiikkkii  iiiiikkiiiii
        eiiiiiiiiiie  eiiiiiiiiiie  eiiiiiiiiiie  eiiiiiiiiiie
        .eeeeeeeeee.  .eeeeeeeeee.  .eeeeeeeeee.  .eeeeeeeeee.
    """),
    16: _sprites("""
        .iiiiiiiiiiiiii.  .iiiiiiiiiiiiii.  .iiiiiiiiiiiiii.  .iiiiiiiiiiiiii.
        iiiiiiiiiiiiiiii  iiiiiiiiiiiiiiii  iiikkkiiiiiiiiii  iiiiiiiiiiiiiiii
        iiiiiiiiiiiiiiii  iiiiikkkkkiiiiii  iikiaikiiiiiiiii  iiikkkiiiikkkiii
        iiiiiiiiiiiiiiii  iiiikkiaikkiiiii  ikiiaiikiiiiiiii  iikiaikiikiaikii
        iiiiiiiiiiiiiiii  iiikaiiaiiakiiii  ikaaRaakiiiiiiii  iikaRakiikaRakii
        iiiiiiiiiiiiiiii  iikkiaiaiaikkiii  ikiiaiikiiiiiiii  iikiaikiikiaikii
        iiiiiiiiiiiiiiii  iikiiiRRRiiikiii  iikiaikiiiiiiiii  iiikkkiiiikkkiii
        iiiiiiiiiiiiiiii  iikaaaRkRaaakiii  iiikkkiiiikkkiii  iiiiiiiiiiiiiiii
        iiiiiiiiiiiiiiii  iikiiiRRRiiikiii  iiiiiiiiikiaikii  iiiiiikkkiiiiiii
        iiiiiiiiiiiiiiii  iikkiaiaiaikkiii  iiiiiiiikiiaiiki  iiiiikiaikiiiiii
        iiiiiiiiiiiiiiii  iiikaiiaiiakiiii  iiiiiiiikaaRaaki  iiiiikaRakiiiiii
        iiiiiiiiiiiiiiii  iiiikkiaikkiiiii  iiiiiiiikiiaiiki  iiiiikiaikiiiiii
        iiiiiiiiiiiiiiii  iiiiikkkkkiiiiii  iiiiiiiiikiaikii  iiiiiikkkiiiiiii
        iiiiiiiiiiiiiiii  iiiiiiiiiiiiiiii  iiiiiiiiiikkkiii  iiiiiiiiiiiiiiii
        eiiiiiiiiiiiiiie  eiiiiiiiiiiiiiie  eiiiiiiiiiiiiiie  eiiiiiiiiiiiiiie
        .eeeeeeeeeeeeee.  .eeeeeeeeeeeeee.  .eeeeeeeeeeeeee.  .eeeeeeeeeeeeee.
    """),
}

CARD_BACK = _sprites("""
    eeeeeeeee
    eddddddde
    edddRddde
    eddRyRdde
    edRyyyRde
    edRyyyRde
    eddRyRdde
    edddRddde
    eddddddde
    eeeeeeeee
""")[0]

SPARK = _sprites("""
    .o.
    oyo
    .o.
""")[0]

# The numbers from 1 to 4, for the cards of a pile.
DIGITS = _sprites("""
    .k.  kk.  kk.  k.k
    kk.  ..k  ..k  k.k
    .k.  .k.  .k.  kkk
    .k.  k..  ..k  ..k
    kkk  kkk  kk.  ..k
""")
