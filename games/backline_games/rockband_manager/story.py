"""The news as one reader is told it. Rivals' bids and picks are on the table until they count."""

from dataclasses import dataclass, field

from backline_games.rockband_manager import facts
from backline_games.rockband_manager.cards import (
    CHARACTERISTICS,
    RECORD_NAMES,
    Card,
    Opportunity,
    dollars,
)
from backline_games.rockband_manager.choices import PASS, bid_id
from backline_games.rockband_manager.view import View
from backline_games.story import FORCED, Teller
from backline_games.words import counted, listed

_OPENED, _PASSED = "opened the auction", "passed"


@dataclass(slots=True)
class _Scene:
    """An auction or a round. The reader's `moves` wait here to be told with their result."""

    number: int = 0
    moves: dict[str, str] = field(default_factory=dict)
    """Each in words, and how it came to be played."""
    has_stake: bool = False
    price: int = 0
    pick: tuple[facts.GuitarPlaced, str] | None = None
    told_takers: set[int] = field(default_factory=set)
    owners: dict[Opportunity, int] = field(default_factory=dict)

    def key(self, yours: bool) -> tuple[int, bool]:
        return self.number, yours


def story(teller: Teller, view: View) -> None:
    scene = _Scene()
    for fact in teller.facts():
        if isinstance(fact, facts.AuctionOpened | facts.CareerRoundBegun):
            scene = _Scene(scene.number + 1)
        for tell in (_recruitment, _career, _opportunities, _awards):
            tell(teller, scene, fact)
    if scene.moves and view.auction:
        rockstar = view.auction.rockstar.name
        for move, how in scene.moves.items():
            text = f"You {move} {'on' if move == _PASSED else 'for'} {rockstar}{how}."
            teller.say(text, yours=scene.has_stake)
    _tell_pick(teller, scene)


def _recruitment(teller: Teller, scene: _Scene, fact: object) -> None:
    reader = teller.reader
    match fact:
        case facts.ManagersSeated():
            teller.say(f"The order of play is {listed(map(teller.whom, fact.order))}.")
        case facts.AuctionOpened() if fact.seat == reader:
            scene.moves[_OPENED] = teller.how(fact.instrument, otherwise=FORCED)
            scene.has_stake = True
        case facts.AuctionBid() if fact.seat == reader:
            how = teller.how(bid_id(fact.amount) if fact.amount else PASS, otherwise=FORCED)
            scene.moves[f"bid {dollars(fact.amount)}" if fact.amount else _PASSED] = how
            scene.has_stake |= fact.amount > 0
        case facts.RockstarRecruited():
            terms = f"for {dollars(fact.price)}" if fact.price else "unopposed"
            if fact.seat == reader:
                scene.price = fact.price
                terms += scene.moves.pop(f"bid {dollars(fact.price)}", "")
                terms += teller.how(bid_id(fact.price), "recruit-*")
            _end_auction(teller, scene, fact.seat, f"signed {fact.rockstar} {terms}")
        case facts.RockstarDismissed():
            how = teller.how("dismiss-*") if fact.seat == reader else ""
            _end_auction(teller, scene, fact.seat, f"dismissed {fact.rockstar}{how}")
        case facts.EnvelopePaid() if fact.envelope != scene.price:
            text = f"That cost your {dollars(fact.envelope)} envelope."
            teller.say(text, yours=True, scene=scene.key(True))


def _end_auction(teller: Teller, scene: _Scene, seat: int, deed: str) -> None:
    yours = scene.has_stake or seat == teller.reader
    # Of what the reader chose themselves, only a bid that lost is news.
    moves = [move + how for move, how in scene.moves.items() if how or move.startswith("bid")]
    how = scene.moves.get(_OPENED, "")
    if how and deed.endswith(how) and len(moves) == 1:
        deed, moves = f"put up and {deed}", []
    after = f", after you {listed(moves)}" if moves else ""
    teller.say(f"{teller.who(seat)} {deed}{after}.", yours=yours, scene=scene.key(yours))
    scene.moves = {}


def _career(teller: Teller, scene: _Scene, fact: object) -> None:
    reader = teller.reader
    match fact:
        case facts.GuitarPlaced() if fact.seat == reader:
            scene.pick = fact, teller.how(f"*-{fact.spot}", otherwise=FORCED)
        case facts.DuelFought():
            _duel(teller, scene, fact)
        case facts.GuitarMoved() if fact.seat == reader:
            text = "No free card was in your reach."
            if fact.card and fact.spot:
                text = (
                    f"You took {fact.card.label} instead{teller.how(fact.spot, otherwise=FORCED)}."
                )
            teller.say(text, yours=True, scene=scene.key(True))
            scene.told_takers.add(fact.seat)
        case facts.GuitarMoved(card=None):
            teller.say(f"{teller.who(fact.seat)} went without.", scene=scene.key(False))
        case facts.CareerCardAcquired():
            if fact.card.opportunity:
                scene.owners[fact.card.opportunity] = fact.seat
            if fact.golden or fact.seat not in scene.told_takers:
                _taken(teller, scene, fact)


def _taken(teller: Teller, scene: _Scene, fact: facts.CareerCardAcquired) -> None:
    yours, terms = fact.seat == teller.reader, ""
    if fact.golden:
        terms = f" from the Golden Opportunity{teller.how('keep-*') if yours else ''}"
    elif yours and scene.pick:
        terms, scene.pick = f" with {scene.pick[0].rockstar}{scene.pick[1]}", None
    card = fact.card.label if yours else _short(fact.card)
    teller.say(f"{teller.who(fact.seat)} took {card}{terms}.", yours=yours, scene=scene.key(yours))


def _tell_pick(teller: Teller, scene: _Scene) -> None:
    if scene.pick:
        (fact, how), scene.pick = scene.pick, None
        text = f"You sent {fact.rockstar} for {fact.card.label}{how}."
        teller.say(text, yours=True, scene=scene.key(True))


def _duel(teller: Teller, scene: _Scene, fact: facts.DuelFought) -> None:
    reader, winner = teller.reader, fact.winner
    amounts = {bid.seat: bid.amount for bid in fact.bids}
    bids = {seat: dollars(amount) for seat, amount in amounts.items()}
    yours, card = reader in bids, f"the duel for {_short(fact.card)}"
    if reader is not None and yours:
        bids[reader] += teller.how(bid_id(amounts[reader]), otherwise=FORCED)
        card = f"the duel for {fact.card.label}"
        if scene.pick and scene.pick[1]:
            _tell_pick(teller, scene)
            card = "the duel"
        scene.pick = None
    paid = bids.pop(winner).replace(dollars(0), "nothing")
    beaten = listed(f"{teller.whose(seat)} {bid}" for seat, bid in bids.items())
    tie = {
        "bid": "",
        "contacts": " Contacts broke the tie.",
        "characteristic": f" {CHARACTERISTICS[fact.card.type]} broke the tie.",
        "turn-order": " Turn order broke the tie.",
    }[fact.decided_by]
    text = f"{teller.who(winner)} won {card}, paying {paid} against {beaten}.{tie if yours else ''}"
    if yours and winner != reader:
        text = f"You lost {card}: {teller.who(winner)} paid {paid} against {beaten}.{tie}"
    teller.say(text, yours=yours, scene=scene.key(yours))
    scene.told_takers.add(winner)


def _opportunities(teller: Teller, scene: _Scene, fact: object) -> None:
    reader = teller.reader

    def loss(seat: int, what: str, cause: Opportunity, more: str = "") -> None:
        owner, yours = scene.owners.get(cause), seat == reader
        whose = f"{teller.whose(owner)} " if owner is not None and reader in (seat, owner) else ""
        text = f"{teller.who(seat)} lost {what} to {whose}{cause}{more}."
        teller.say(text, yours=yours, scene=scene.key(yours))

    match fact:
        case facts.TopCardLost():
            loss(
                fact.seat, fact.card.label if fact.seat == reader else _short(fact.card), fact.cause
            )
        case facts.TaxAudited() if rivals := [seat for seat in fact.seats if seat != reader]:
            text = f"The Tax Audit took an envelope from {listed(map(teller.whom, rivals))}."
            teller.say(text, scene=scene.key(False))
        case facts.EnvelopeSeized() if reader is not None:
            loss(reader, f"your {dollars(fact.envelope)} envelope", Opportunity.TAX_AUDIT)
        case facts.RockstarOverdosed():
            more = teller.how("vocals", "guitar", "bass", "drums", "keyboard")
            if fact.seat == reader:
                more += f", and {fact.replacement} (total {fact.total}) stepped in"
            loss(fact.seat, fact.rockstar, Opportunity.OVERDOSE, more)
        case facts.OpportunityWasted():
            yours = reader is not None and scene.owners.get(fact.opportunity) == reader
            teller.say(fact.tell(teller.names), yours=yours, scene=scene.key(yours))


def _awards(teller: Teller, scene: _Scene, fact: object) -> None:
    key = "awards", scene.number
    match fact:
        case facts.AwardWon():
            prize = f"the {fact.award}" if fact.award in RECORD_NAMES else fact.award
            text = f"{teller.who(fact.seat)} won {prize} ({counted(fact.decibels, 'Decibel')})."
            yours = fact.seat == teller.reader
            teller.say(text, yours=yours, scene=None if yours else key)
        case facts.AwardTied():
            text = f"Nobody won {fact.award}: {listed(map(teller.whom, fact.seats))} tied."
            yours = teller.reader in fact.seats
            teller.say(text, yours=yours, scene=None if yours else key)
        case facts.AlbumsTallied():
            ranked = sorted(enumerate(fact.points), key=lambda entry: -entry[1])
            tally = ", ".join(f"{teller.whom(seat)} {points}" for seat, points in ranked)
            teller.say(f"Album points after the {fact.phase.heading}: {tally}.", scene=key)


def _short(card: Card) -> str:
    return card.name if card.opportunity else f"{card.type.title()} {card.value}"
