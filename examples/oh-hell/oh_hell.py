"""Oh Hell, as an example of a game with secrets."""

from collections.abc import Iterator

from tabletui import About, Cards, Chance, Choice, Description, Event, Events, Game, Item, Move, Setup
from tabletui import Sheet, Standing, Struct, View, added, count, listed, put, replace, totals, without

SUITS = ("spades", "hearts", "clubs", "diamonds")
COURT = {11: "jack", 12: "queen", 13: "king", 14: "ace"}
FIRST_HAND = {"full": 7, "short": 3}  # cards each, by variant. Each deal has one fewer than the last
VARIANTS = tuple(FIRST_HAND)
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

    about = About("oh-hell", "Oh Hell", "Bid for tricks, and take just so many.", range(2, 7), VARIANTS)

    def start(self, setup: Setup) -> tuple[State, Events]:
        scores, last_seat = (0,) * setup.players, setup.players - 1
        table, hands = deal(setup.seed, scores, FIRST_HAND[setup.variant], dealer=last_seat)
        return State(setup.seed, 0, table, hands), (dealt(table),)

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
        seat = state.table.turn
        assert seat is not None
        state = replace(state, turns_played=state.turns_played + 1)
        match move:
            case Bid(tricks):
                return bid(state, seat, tricks)
            case Play(card):
                return play_card(state, seat, card)

    def standing(self, view: OhHellView) -> Standing:
        return Standing.by_points(view.table.scores, f"Deal of {view.table.size}", over=view.turn is None)

    def describe(self, view: OhHellView) -> Description:
        table = view.table
        panels = [Cards("trump", "Trumps", (item(table.trump),)), trick_panel(table)]
        if view.seat is not None:
            panels.append(Cards("hand", "Your hand", tuple(map(item, view.hand))))
        summary = (f"Trumps are {table.trump.suit}. ", *totals(table.scores))
        return Description(summary, (question(view),), (*panels, bid_sheet(table)))

    def choices(self, view: OhHellView) -> list[Choice]:
        """The default would do, but these tie each card to its move, and say why a move is barred."""
        if not view.is_my_turn:
            return []
        if view.table.is_bidding:
            choices = [bid_choice(view.table, tricks) for tricks in range(view.table.size + 1)]
        else:
            choices = [card_choice(view, card) for card in view.hand]
        return sorted(choices, key=lambda choice: not choice.moves)  # the first is the default


# The rules.


def deal(seed: str, scores: tuple[int, ...], size: int, dealer: int) -> tuple[Table, tuple[Hand, ...]]:
    players, deck = len(scores), iter(Chance(seed).shuffled(DECK, "deal", size))
    hands = tuple(draw(deck, size) for _ in range(players))
    trump, first = next(deck), (dealer + 1) % players
    return Table(scores, size, trump, dealer, first, bids=(None,) * players, taken=(0,) * players), hands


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
    trick, played = (*table.trick, (seat, card)), (*table.played, card)
    table = replace(table, trick=trick, played=played, turn=table.left_of(seat))
    state = replace(state, table=table, hands=hands)
    event = Event("play", (seat, f" played the {card}."), reveals=True)
    if len(trick) < len(hands):
        return state, (event,)
    state, events = end_trick(state)
    return state, (event, *events)


def end_trick(state: State) -> tuple[State, Events]:
    table, winner = state.table, winner_of(state.table)
    table = replace(table, trick=(), last_trick=table.trick, taken=added(table.taken, winner, 1), turn=winner)
    state, event = replace(state, table=table), Event("trick", ("The trick went to ", winner, "."))
    if any(state.hands):
        return state, (event,)
    state, events = end_deal(state)
    return state, (event, *events)


def winner_of(table: Table) -> int:
    trumps, led = table.trump.suit, table.trick[0][1].suit
    strengths = {seat: (card.suit == trumps, card.suit == led, card.rank) for seat, card in table.trick}
    return max(strengths, key=lambda seat: strengths[seat])


def end_deal(state: State) -> tuple[State, Events]:
    table, scores = state.table, state.table.scores
    for seat, taken in enumerate(table.taken):
        scores = added(scores, seat, taken + BONUS if taken == table.bids[seat] else taken)
    scored = Event("score", ("The deal is over. ", *totals(scores)))
    if table.size == 1:
        return replace(state, table=replace(table, scores=scores, turn=None)), (scored,)
    table, hands = deal(state.seed, scores, table.size - 1, dealer=table.left_of(table.dealer))
    return replace(state, table=table, hands=hands), (scored, dealt(table))


# The words.


def dealt(table: Table) -> Event:
    words = f"The hands have {count(table.size, 'card')}, and the {table.trump} is turned up."
    return Event("deal", (words,), reveals=True)


def item(card: Card, owner: int | None = None) -> Item:
    brief = () if owner is None else ("played by ", owner)
    return Item(card, (str(card).capitalize(),), brief, sprite=str(card), owner=owner)


def trick_panel(table: Table) -> Cards:
    title = "Last trick" if table.last_trick and not table.trick else "Trick"
    return Cards("trick", title, tuple(item(card, seat) for seat, card in table.trick or table.last_trick))


def bid_sheet(table: Table) -> Sheet:
    seats = range(len(table.scores))
    players = tuple(Item(seat, (seat,), ("dealer",) if seat == table.dealer else ()) for seat in seats)
    bids = ["" if tricks is None else str(tricks) for tricks in table.bids]
    entries = tuple((bids[seat], str(table.taken[seat])) for seat in seats)
    return Sheet("bids", "This deal", players, (("Bid",), ("Taken",)), entries)


def question(view: OhHellView) -> str:
    table = view.table
    if view.seat is None:
        return ""
    if table.is_bidding:
        return f"You hold the {listed(view.hand)}. How many tricks will you take?"
    progress = f"You bid {table.bids[view.seat]}, and have taken {table.taken[view.seat]}."
    return f"{progress} {'Play' if table.trick else 'Lead'} a card."


def bid_choice(table: Table, tricks: int) -> Choice:
    if tricks == forbidden_bid(table):
        return Choice((f"Bid {tricks}",), objection="As the dealer, you may not make the bids add up.")
    return Choice((f"Bid {tricks}",), (Bid(tricks),))


def card_choice(view: OhHellView, card: Card) -> Choice:
    if card not in playable(view.table, view.hand):
        return Choice((f"Play the {card}",), subject=card, objection="You must follow suit.")
    return Choice((f"Play the {card}",), (Play(card),), subject=card)
