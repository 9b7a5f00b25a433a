"""Oh Hell, as an example of a game with secrets."""

from collections.abc import Iterator

from tabletui import About, Cards, Chance, Choice, Description, Event, Events, Game, Item, Move, Setup
from tabletui import Sheet, Standing, Struct, View, added, put, replace, totals, without

SUITS = ("spades", "hearts", "clubs", "diamonds")
COURT = {11: "jack", 12: "queen", 13: "king", 14: "ace"}
FIRST_HAND = {"full": 7, "short": 3}  # cards each, by variant. Each deal has one fewer than the last
BONUS = 10


class Card(Struct, frozen=True, order=True):
    suit: str
    rank: int

    def __str__(self) -> str:
        return f"{COURT.get(self.rank, self.rank)} of {self.suit}"


Hand = tuple[Card, ...]
DECK = tuple(Card(suit, rank) for suit in SUITS for rank in range(2, 15))


class Bid(Move, frozen=True):
    tricks: int


class Play(Move, frozen=True):
    card: Card


class Table(Struct, frozen=True):
    """All that everybody can see. The state and the view share it, so a view cannot leak by accident."""

    scores: tuple[int, ...]
    size: int  # of each hand, as it was dealt
    trump: Card  # turned up from the deck
    dealer: int
    turn: int | None
    bids: tuple[int | None, ...]
    taken: tuple[int, ...]
    trick: tuple[tuple[int, Card], ...] = ()  # each card, with the seat that played it
    last_trick: tuple[tuple[int, Card], ...] = ()
    played: Hand = ()  # in this deal

    @property
    def is_bidding(self) -> bool:
        return None in self.bids

    def left_of(self, seat: int) -> int:
        return (seat + 1) % len(self.scores)


class State(Struct, frozen=True):
    seed: str
    turns_played: int
    table: Table
    hands: tuple[Hand, ...]


class OhHellView(View, frozen=True):
    table: Table
    hand: Hand  # a spectator has none
    hand_sizes: tuple[int, ...]


class OhHell(Game[State, OhHellView, Bid | Play]):
    """Say how many tricks you will take, and then take exactly that many.

    ## The deal

    The first deal has 7 cards each, or 3 in the short game. Each deal has one fewer, down to 1.
    The next card is turned up, and its suit is trumps.

    ## Bids

    From the dealer's left, each player bids a number of tricks. The dealer bids last, and may not
    make the bids add up to the number of tricks, so somebody must fail.

    ## Tricks

    The player on the dealer's left leads. Follow suit if you can, and otherwise play any card.
    The highest trump wins, or else the highest card of the suit that was led. Aces are high.
    The winner leads the next trick.

    ## Scoring

    Each trick scores 1 point, and taking exactly your bid scores 10 more. The most points win.
    """

    about = About(
        "oh-hell", "Oh Hell", "Bid for tricks, and take exactly that many.", range(2, 7), (*FIRST_HAND,)
    )

    def start(self, setup: Setup) -> tuple[State, Events]:
        table, hands, dealt = deal(
            setup.seed, (0,) * setup.players, FIRST_HAND[setup.variant], setup.players - 1
        )
        return State(setup.seed, 0, table, hands), (dealt,)

    def view(self, state: State, seat: int | None) -> OhHellView:
        hand = () if seat is None else state.hands[seat]
        sizes = tuple(map(len, state.hands))
        return OhHellView(seat, state.table.turn, state.turns_played, state.table, hand, sizes)

    def imagine(self, view: OhHellView, chance: Chance) -> State:
        """Deal the cards that this seat has not seen to the others."""
        seen = {view.table.trump, *view.table.played, *view.hand}
        unseen = iter(chance.shuffled(card for card in DECK if card not in seen))
        hands = tuple(
            view.hand if seat == view.seat else draw(unseen, size)
            for seat, size in enumerate(view.hand_sizes)
        )
        return State(chance.seed, view.turns_played, view.table, hands)

    def moves(self, view: OhHellView) -> list[Bid | Play]:
        table = view.table
        if not view.is_my_turn:
            return []
        if table.is_bidding:
            return [Bid(tricks) for tricks in range(table.size + 1) if tricks != forbidden_bid(table)]
        return [Play(card) for card in playable(table, view.hand)]

    def play(self, state: State, move: Bid | Play) -> tuple[State, Events]:
        seat, state = state.table.turn, replace(state, turns_played=state.turns_played + 1)
        assert seat is not None
        match move:
            case Bid(tricks):
                return bid(state, seat, tricks)
            case Play(card):
                return play_card(state, seat, card)

    def standing(self, view: OhHellView) -> Standing:
        return Standing.by_points(view.table.scores, f"Deal of {view.table.size}", over=view.turn is None)

    def describe(self, view: OhHellView) -> Description:
        table = view.table
        trick = table.trick or table.last_trick
        panels = (
            Cards("trump", "Trumps", (item(table.trump),)),
            Cards(
                "trick",
                "Trick" if table.trick or not trick else "Last trick",
                tuple(item(card, seat) for seat, card in trick),
            ),
            Cards("hand", "Your hand", tuple(map(item, view.hand))),
            bid_sheet(table),
        )
        if view.seat is None:
            panels = tuple(panel for panel in panels if panel.name != "hand")
        summary = (f"Trumps are {table.trump.suit}. ", *totals(table.scores))
        return Description(summary, (question(table),), panels)

    def choices(self, view: OhHellView) -> list[Choice]:
        """The default would do, but these tie each card to its move, and say why a move is barred."""
        table = view.table
        if not view.is_my_turn:
            return []
        if table.is_bidding:
            choices = [
                Choice((f"Bid {move.tricks}",), (move,)) for move in self.moves(view) if isinstance(move, Bid)
            ]
            if (barred := forbidden_bid(table)) in range(table.size + 1):
                choices.append(
                    Choice((f"Bid {barred}",), objection="The dealer may not make the bids add up.")
                )
            return choices
        legal = playable(table, view.hand)
        return [Choice((f"Play the {card}",), (Play(card),), subject=card) for card in legal] + [
            Choice((f"Play the {card}",), subject=card, objection="You must follow suit.")
            for card in view.hand
            if card not in legal
        ]


# The rules.


def deal(seed: str, scores: tuple[int, ...], size: int, dealer: int) -> tuple[Table, tuple[Hand, ...], Event]:
    players, deck = len(scores), iter(Chance(seed).shuffled(DECK, "deal", size))
    hands, trump = tuple(draw(deck, size) for _ in range(players)), next(deck)
    table = Table(scores, size, trump, dealer, (dealer + 1) % players, (None,) * players, (0,) * players)
    return (
        table,
        hands,
        Event("deal", (dealer, f" dealt {size} each, and turned up the {trump}."), reveals=True),
    )


def draw(deck: Iterator[Card], cards: int) -> Hand:
    return tuple(sorted(next(deck) for _ in range(cards)))


def forbidden_bid(table: Table) -> int | None:
    if table.turn != table.dealer:
        return None
    return table.size - sum(tricks or 0 for tricks in table.bids)


def playable(table: Table, hand: Hand) -> Hand:
    if not table.trick:
        return hand
    _, led = table.trick[0]
    return tuple(card for card in hand if card.suit == led.suit) or hand


def bid(state: State, seat: int, tricks: int) -> tuple[State, Events]:
    table = replace(state.table, bids=put(state.table.bids, seat, tricks), turn=state.table.left_of(seat))
    return replace(state, table=table), (Event("bid", (seat, f" bid {tricks}.")),)


def play_card(state: State, seat: int, card: Card) -> tuple[State, Events]:
    table, hands = state.table, put(state.hands, seat, without(state.hands[seat], card))
    table = replace(
        table, trick=(*table.trick, (seat, card)), played=(*table.played, card), turn=table.left_of(seat)
    )
    events = (Event("play", (seat, f" played the {card}."), reveals=True),)
    if len(table.trick) < len(hands):
        return replace(state, table=table, hands=hands), events
    winner = winner_of(table)
    table = replace(table, trick=(), last_trick=table.trick, taken=added(table.taken, winner, 1), turn=winner)
    state, events = (
        replace(state, table=table, hands=hands),
        (*events, Event("trick", (winner, " took the trick."))),
    )
    if any(hands):
        return state, events
    state, scoring = end_deal(state)
    return state, events + scoring


def winner_of(table: Table) -> int:
    _, led = table.trick[0]
    strengths = {
        seat: (card.suit == table.trump.suit, card.suit == led.suit, card.rank) for seat, card in table.trick
    }
    return max(strengths, key=strengths.__getitem__)


def end_deal(state: State) -> tuple[State, Events]:
    table, scores, events = state.table, state.table.scores, list[Event]()
    for seat, (wanted, taken) in enumerate(zip(table.bids, table.taken, strict=True)):
        points = taken + BONUS if taken == wanted else taken
        scores = added(scores, seat, points)
        events.append(Event("score", (seat, f" scored {points} for {taken} of {wanted}.")))
    if table.size == 1:
        return replace(state, table=replace(table, scores=scores, turn=None)), (*events,)
    fresh, hands, dealt = deal(state.seed, scores, table.size - 1, table.left_of(table.dealer))
    return replace(state, table=fresh, hands=hands), (*events, dealt)


# The words.


def item(card: Card, owner: int | None = None) -> Item:
    brief = () if owner is None else ("played by ", owner)
    return Item(card, (str(card).capitalize(),), brief, sprite=str(card), owner=owner)


def bid_sheet(table: Table) -> Sheet:
    seats = range(len(table.scores))
    players = tuple(Item(seat, (seat,), ("dealer",) if seat == table.dealer else ()) for seat in seats)
    bids = ["" if tricks is None else str(tricks) for tricks in table.bids]
    entries = tuple((bids[seat], str(table.taken[seat])) for seat in seats)
    return Sheet("bids", "This deal", players, (("Bid",), ("Taken",)), entries)


def question(table: Table) -> str:
    if table.turn is None:
        return ""
    if table.is_bidding:
        return f"How many tricks of {table.size} will you take, with {table.trump.suit} as trumps?"
    progress = f"You have taken {table.taken[table.turn]}, and bid {table.bids[table.turn]}."
    return f"{progress} {'Play' if table.trick else 'Lead'} a card."
