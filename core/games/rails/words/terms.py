"""The Rail Game's own words, in the order in which a newcomer needs them."""

TERMS = (
    ("VP", "Victory points. The most win. Deliveries, pay-outs, Routes and some Upgrades score them."),
    ("Action", "A turn's first step, if you like: play one card from your hand for a small effect."),
    (
        "Role",
        "A turn's main step: take a Build, Deliver, Fund or Upgrade card from its stack, and carry it out. "
        "The card joins your deck, so you get better at what you do most.",
    ),
    ("Icon", "A Role's strength. Each is 1 track, 1 movement, $1 to take, or $1 off an Upgrade."),
    ("Boost", "Play cards from your hand that match your Role, to add their icons to it."),
    ("Discard", "A turn's last step: give up any cards that you like, and then draw to a full hand."),
    ("Station", "The number on one side of a city. The lower it is, the cheaper a new city on that side."),
    (
        "Track",
        "You lay it in an empty cell. With as much there as the station that faces the cell, "
        "you can build a city there for no money.",
    ),
    ("Fund", "Take money, or spend it to place a city with no track."),
    (
        "Link",
        "It joins two cities that are side by side. Its number is the movement needed to cross it: "
        "1, plus the difference between their stations.",
    ),
    ("Cube", "Goods, which wait in cities. Each city wants the cubes of one colour."),
    ("Deliver", "Move a cube along links to a city that wants it, and take that city's bonus."),
    ("Shift", "The Deliver Action: move any cube across one link, free."),
    ("Pay-out", "Each link crossed in a Deliver Role gives one city's owner 1 VP, and the other's $1."),
    (
        "Route",
        "A secret goal: linked cities of these colours, in order, with enough of them yours. "
        "It scores at the end, and missing it costs nothing.",
    ),
    ("Upgrade", "A card that you buy. It works for the rest of the game."),
    (
        "Engine",
        "An Action that needs no card: draw one, after removing one from your hand for good if you wish.",
    ),
)
