"""Each kind of order: its question, how long it holds, and what it plays."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import ClassVar

from backline_games.game import LATER, Choice, Names, Prompt
from backline_games.orders import NO, Ahead, Lapse, Moment, Occasion
from backline_games.rockband_manager import choices, prompts
from backline_games.rockband_manager.cards import ENVELOPES, CardType, dollars
from backline_games.rockband_manager.choices import PASS, bid_id, number_in, placement_id
from backline_games.rockband_manager.state import Decision
from backline_games.rockband_manager.view import RockstarView, SpotView, View
from backline_games.words import slug

STRONGEST, RECRUIT, DISMISS_WEAK = "strongest", "recruit", "dismiss-weak"
DUEL, NEXT, HIGHEST = "duel", "next", "highest"
WEAK = 4
"""The highest total that `DISMISS_WEAK` dismisses."""
CALIBRES = {
    (9, 10): "a superstar",
    (8, 8): "a star",
    (7, 7): "a strong Rockstar",
    (6, 6): "a solid Rockstar",
    (3, 5): "a beginner",
}
"""The lowest and highest total that each standing price covers."""
PRICE_SLOTS = {"total-8-10": range(8, 11), "total-6-7": range(6, 8), "total-3-5": range(3, 6)}

Placement = tuple[RockstarView, SpotView]
_BIDDING = (Decision.AUCTION_BID, Decision.MATCH_BID)


def seat_of(view: View) -> int:
    assert view.own is not None
    return view.own.seat


def _worths(view: View) -> list[int]:
    return [each.worth for each in view.own.envelopes] if view.own else []


def largest_within(view: View, limit: int) -> int:
    """The largest envelope that a limit allows, or 0."""
    return max((worth for worth in _worths(view) if worth <= limit), default=0)


def offer_up_to(view: View, limit: int) -> str:
    """Bid the limit outright, as an auction has one lap; or as opener match up to it."""
    assert view.auction is not None
    amount, price = largest_within(view, limit), view.auction.price
    if view.decision is Decision.MATCH_BID:
        return bid_id(price) if amount >= price else PASS
    return bid_id(amount) if amount > price else PASS


def _prices(subject: str, amounts: Iterable[int], *for_pass: str) -> list[Choice]:
    offered = [Choice(PASS, "Pass", choices.AuctionPass(subject), ("0", "nothing", *for_pass))]
    for amount in amounts:
        offer = choices.AuctionOffer(subject, amount, amount)
        offered.append(Choice(bid_id(amount), dollars(amount), offer, (str(amount),)))
    return offered


def _yes(choice_id: str, label: str) -> list[Choice]:
    return [Choice(choice_id, label, aliases=("yes",))]


class _WhileRecruiting(Occasion[View]):
    def check(self, view: View, choice: str) -> Lapse | None:
        return None if view.wanted(seat_of(view)) else Lapse.OVER


@dataclass(frozen=True)
class Price(Occasion[View]):
    """A bid for one face-up Rockstar, or as opener a limit."""

    kind: ClassVar[str] = "price"
    overlaps: ClassVar[tuple[str, ...]] = ("match",)
    rockstar: str
    total: int

    @property
    def id(self) -> str:
        return f"price-{slug(self.rockstar)}"

    @property
    def settled_by(self) -> tuple[str, ...]:
        return (StandingPrice.for_total(self.total).id,)

    def ask(self, view: View, names: Names) -> Ahead:
        rockstar = next(each for each in view.face_up if each.name == self.rockstar)
        return self.worded(
            (f"Pay for {self.rockstar}", self.rockstar, "Pay"),
            Decision.AUCTION_BID,
            f"What would you pay for {prompts.described(rockstar)}?",
            "You bid exactly that when your turn comes, or pass if it wouldn't lead. "
            "In an auction of your own, you match up to it and pass on more.",
            _prices(self.rockstar, _worths(view), NO),
        )

    def check(self, view: View, choice: str) -> Lapse | None:
        if all(each.name != self.rockstar for each in view.wanted(seat_of(view))):
            return Lapse.OVER
        return None if choice in (LATER, PASS, *map(bid_id, _worths(view))) else Lapse.GONE

    def covers(self, view: View, prompt: Prompt) -> bool:
        on_offer = view.auction is not None and view.auction.rockstar.name == self.rockstar
        return on_offer and prompt.kind in _BIDDING

    def play(self, choice: str, now: Moment[View]) -> str:
        return offer_up_to(now.view, number_in(choice))


@dataclass(frozen=True)
class MatchLimit(Occasion[View]):
    """How far to match in the seat's next auction, whoever is put up."""

    kind: ClassVar[str] = "match"

    def ask(self, view: View, names: Names) -> Ahead:
        return self.worded(
            ("Match up to",),
            Decision.MATCH_BID,
            "In your next auction, how high a bid will you match?",
            "You pass on a higher one. It holds whoever you put up.",
            _prices("your next auction", ENVELOPES, NO),
        )

    def check(self, view: View, choice: str) -> Lapse | None:
        seat = seat_of(view)
        unopposed = view.decision is Decision.UNOPPOSED and seat in view.asked
        return Lapse.OVER if unopposed or not view.wanted(seat) else None

    def covers(self, view: View, prompt: Prompt) -> bool:
        return prompt.kind == Decision.MATCH_BID

    def play(self, choice: str, now: Moment[View]) -> str | Lapse:
        assert now.view.auction is not None
        limit, price = number_in(choice), now.view.auction.price
        needs_larger = (
            largest_within(now.view, limit) < price <= limit and len(now.prompt.choices) > 1
        )
        return Lapse.GONE if needs_larger else offer_up_to(now.view, limit)


@dataclass(frozen=True)
class StandingPrice(_WhileRecruiting):
    """A price for every Rockstar of some totals. One that `concedes` passes as opener too."""

    kind: ClassVar[str] = "standing-price"
    standing: ClassVar[bool] = True
    lowest: int
    highest: int
    concedes: bool = False

    @staticmethod
    def for_total(total: int) -> "StandingPrice":
        return next(StandingPrice(low, high) for low, high in CALIBRES if low <= total <= high)

    @property
    def id(self) -> str:
        return f"total-{self.lowest}-{self.highest}"

    def ask(self, view: View, names: Names) -> Ahead:
        calibre = CALIBRES[self.lowest, self.highest]
        totals = " to ".join(map(str, sorted({self.lowest, self.highest})))
        return self.worded(
            (f"Pay for {calibre}",),
            Decision.AUCTION_BID,
            f"From now on, what would you pay for {calibre} (total {totals})?",
            "You bid that for any that you need, or the next envelope down once it is spent. "
            "In your own auctions you match up to it, "
            + ("and pass on more." if self.concedes else "and are asked about more."),
            _prices(calibre, _worths(view)),
        )

    def covers(self, view: View, prompt: Prompt) -> bool:
        total = view.auction.rockstar.total if view.auction else 0
        return prompt.kind in _BIDDING and self.lowest <= total <= self.highest

    def play(self, choice: str, now: Moment[View]) -> str | None:
        offer = offer_up_to(now.view, number_in(choice))
        may_pass = self.concedes or now.prompt.kind != Decision.MATCH_BID
        return offer if may_pass or offer != PASS else None

    def entry(self, choice: str) -> tuple[str, str]:
        return next(slot for slot, totals in PRICE_SLOTS.items() if self.lowest in totals), choice


@dataclass(frozen=True)
class LetGo(_WhileRecruiting):
    """Pass in the seat's own auction when the bid is above its standing price."""

    kind: ClassVar[str] = "let-go"
    standing: ClassVar[bool] = True

    @property
    def rank(self) -> int:
        return 1

    def ask(self, view: View, names: Names) -> Ahead:
        return self.worded(
            ("Pass in my own auctions",),
            Decision.MATCH_BID,
            "From now on, pass in your own auctions when a bid is above your standing price?",
            "The rival then gets the Rockstar whom you put up. Otherwise you are asked each time.",
            _yes(PASS, "Yes, pass for me"),
        )

    def covers(self, view: View, prompt: Prompt) -> bool:
        return prompt.kind == Decision.MATCH_BID

    def play(self, choice: str, now: Moment[View]) -> str | None:
        assert now.view.auction is not None
        price = StandingPrice.for_total(now.view.auction.rockstar.total)
        return PASS if now.given.said(price.id) else None


@dataclass(frozen=True)
class Outbid(_WhileRecruiting):
    """Pass when there is nothing else to choose."""

    kind: ClassVar[str] = "outbid"
    standing: ClassVar[bool] = True

    @property
    def rank(self) -> int:
        return 2

    def ask(self, view: View, names: Names) -> Ahead:
        return self.worded(
            ("Pass when outbid",),
            Decision.AUCTION_BID,
            "From now on, pass when no envelope of yours is high enough, in your own auctions too?",
            "A quick pass may tell your rivals that you are short of cash.",
            _yes(PASS, "Yes, pass for me"),
        )

    def covers(self, view: View, prompt: Prompt) -> bool:
        return prompt.kind in _BIDDING and len(prompt.choices) == 1


@dataclass(frozen=True)
class Unopposed(_WhileRecruiting):
    kind: ClassVar[str] = "unopposed"
    standing: ClassVar[bool] = True

    def ask(self, view: View, names: Names) -> Ahead:
        picky = f"Recruit them, but dismiss a total of {WEAK} or less"
        return self.worded(
            ("If nobody bids",),
            Decision.UNOPPOSED,
            "From now on, recruit a Rockstar whom you put up and nobody bids for?",
            "Recruiting or dismissing costs your smallest envelope. The last Rockstar of a deck "
            "is recruited, and so is any once you have no dismissal left.",
            [
                *_yes(RECRUIT, "Recruit them, whoever it is"),
                Choice(DISMISS_WEAK, picky, aliases=("dismiss",)),
            ],
        )

    def covers(self, view: View, prompt: Prompt) -> bool:
        return prompt.kind == Decision.UNOPPOSED

    def play(self, choice: str, now: Moment[View]) -> str:
        return take_unopposed(now.view, now.prompt, WEAK if choice == DISMISS_WEAK else 0)


def take_unopposed(view: View, prompt: Prompt, dismissed_up_to: float) -> str:
    assert view.auction is not None
    rockstar, smallest = view.auction.rockstar, _worths(view)[0]
    # The last Rockstar of a deck would come straight back up.
    weak = rockstar.total <= dismissed_up_to and len(view.unsigned([rockstar])) > 1
    dismiss = choices.dismiss_id(smallest)
    return dismiss if weak and prompt.choice(dismiss) else choices.recruit_id(smallest)


@dataclass(frozen=True)
class PutUpStrongest(_WhileRecruiting):
    kind: ClassVar[str] = "open-strongest"
    standing: ClassVar[bool] = True

    def ask(self, view: View, names: Names) -> Ahead:
        return self.worded(
            ("Put up the strongest",),
            Decision.OPEN_AUCTION,
            "From now on, put up the Rockstar with the highest total that you need?",
            "It is played whenever you open an auction.",
            _yes(STRONGEST, "Yes, the highest total every time"),
        )

    def covers(self, view: View, prompt: Prompt) -> bool:
        return prompt.kind == Decision.OPEN_AUCTION

    def play(self, choice: str, now: Moment[View]) -> str:
        return max(now.view.wanted(seat_of(now.view)), key=lambda each: each.total).instrument.value

    def entry(self, choice: str) -> tuple[str, str]:
        return PutUp.kind, choice


@dataclass(frozen=True)
class PutUp(Occasion[View]):
    """Whom to put up in the seat's next auction."""

    kind: ClassVar[str] = "open"

    @property
    def settled_by(self) -> tuple[str, ...]:
        return (PutUpStrongest.kind,)

    def ask(self, view: View, names: Names) -> Ahead:
        offered = (
            Choice(
                slug(each.name),
                prompts.described(each),
                choices.OpenAuction(each.name, each.instrument),
                (each.name, each.instrument.value, *prompts.PLAYED_BY[each.instrument]),
            )
            for each in view.wanted(seat_of(view))
        )
        return self.worded(
            ("Put up next", "Put up"),
            Decision.OPEN_AUCTION,
            "Whom will you put up for auction next?",
            "If they are gone by then, you are asked again.",
            offered,
        )

    def check(self, view: View, choice: str) -> Lapse | None:
        wanted = [slug(each.name) for each in view.wanted(seat_of(view))]
        if len(wanted) < 2:
            return Lapse.OVER
        return None if choice in (LATER, *wanted) else Lapse.GONE

    def covers(self, view: View, prompt: Prompt) -> bool:
        return prompt.kind == Decision.OPEN_AUCTION

    def play(self, choice: str, now: Moment[View]) -> str:
        return next(e.instrument.value for e in now.view.face_up if slug(e.name) == choice)


def round_name(view: View) -> str:
    """`debut-1`. Spots hold other cards in the next round, so each has orders of its own."""
    return f"{view.phase}-{view.round}"


def placements(view: View) -> dict[str, Placement]:
    """Where the seat could send whom, by the id of that choice."""
    seat = seat_of(view)
    active = view.active(seat)
    return {
        placement_id(rockstar.instrument, spot.id): (rockstar, spot)
        for spot in view.spots()
        for rockstar in ([active] if active else view.unused(seat))
        if spot.column <= rockstar.reach(spot.card.type)
    }


def own_spot(view: View) -> SpotView | None:
    return next((spot for spot in view.spots() if seat_of(view) in spot.guitars), None)


def may_place_again(view: View) -> bool:
    spot = own_spot(view)
    if view.decision is Decision.DUEL_BID:
        return spot is not None and len(spot.guitars) > 1
    if view.decision is Decision.PLACE_AGAIN:
        return spot is None
    return view.decision is Decision.SELECT_CARD


def _card_name(view: View, spot: str) -> str:
    return next(each.card.name for each in view.spots() if each.id == spot)


@dataclass(frozen=True)
class _InRound(Occasion[View]):
    round: str

    def _id(self, name: str, place: int = 1) -> str:
        return f"{self.round}-{name}" + (f"-{place}" if place > 1 else "")

    def _labels(self, first: str, *shorter: str) -> tuple[str, ...]:
        title = self.round.replace("-", " ").title()
        return f"{title} {first[0].lower()}{first[1:]}", first, *shorter

    def check(self, view: View, choice: str) -> Lapse | None:
        """It holds until the seat has picked."""
        picking = view.decision is Decision.SELECT_CARD and not view.active(seat_of(view))
        return None if picking and self.round == round_name(view) else Lapse.OVER


@dataclass(frozen=True)
class Pick(_InRound):
    """The card to go for if those at the spots `before` it are taken.

    A choice that ends in `-duel` is for a card that a rival was on already.
    """

    kind: ClassVar[str] = "pick"
    before: tuple[str, ...] = ()

    @property
    def id(self) -> str:
        return self._id("picks", self.rank + 1)

    @property
    def rank(self) -> int:
        return len(self.before)

    @property
    def built_on(self) -> tuple[str, ...]:
        return (self._id("picks", self.rank),) if self.before else ()

    def ask(self, view: View, names: Names) -> Ahead:
        offered = []
        for rockstar, spot in placements(view).values():
            rivals = [names[rival] for rival in spot.guitars]
            choice = prompts.placement(rockstar, spot.id, spot.card.printed(), rivals)
            if not rivals and spot.id not in self.before:
                offered.append(choice)
            elif not self.before:
                aliases = (choice.id, *choice.aliases)
                offered.append(replace(choice, id=f"{choice.id}-{DUEL}", aliases=aliases))
        if not self.before:
            question = "Which card will you go for this round, and with which Rockstar?"
            help_text = "It stays secret until your turn comes, and is then played for you."
            labels = self._labels("Card", "Go for")
            return self.worded(labels, Decision.SELECT_CARD, question, help_text, offered)
        card = _card_name(view, self.before[-1])
        if self.rank == 1:
            offered.append(Choice(DUEL, f"Duel for {card}", aliases=("duel for it",)))
        return self.worded(
            self._labels("If taken" if self.rank == 1 else "If both are taken"),
            Decision.SELECT_CARD,
            f"If a rival gets to {card} first, what do you go for?",
            "If that is taken too, you are asked.",
            offered,
        )

    def covers(self, view: View, prompt: Prompt) -> bool:
        return prompt.kind == Decision.SELECT_CARD

    def play(self, choice: str, now: Moment[View]) -> str | Lapse | None:
        if choice == DUEL:
            return None
        pick, if_taken = choice.removesuffix(f"-{DUEL}"), (self._id("picks", 2), self._id("taken"))
        last_word = [each.choice for each in now.given.orders if each.id in if_taken][-1:]
        if (placement := placements(now.view).get(pick)) is None:
            return Lapse.UNPLAYABLE
        duels = pick != choice or (not self.before and last_word == [DUEL])
        return pick if duels or not placement[1].guitars else Lapse.TAKEN

    def entry(self, choice: str) -> tuple[str, str]:
        if choice == DUEL:
            return self._id("taken"), DUEL
        return self._id("picks"), choice.removesuffix(f"-{DUEL}")


@dataclass(frozen=True)
class IfTaken(_InRound):
    """Whether to duel for the first pick, whichever it is. `Pick` reads it."""

    kind: ClassVar[str] = "if-taken"

    @property
    def id(self) -> str:
        return self._id("taken")

    def ask(self, view: View, names: Names) -> Ahead:
        return self.worded(
            self._labels("Duel if taken"),
            Decision.SELECT_CARD,
            "If a rival gets to your first pick before you, do you duel?",
            "It holds for this round.",
            [*_yes(DUEL, "Duel for it"), Choice(NEXT, "Take my next pick", aliases=(NO,))],
        )

    def covers(self, view: View, prompt: Prompt) -> bool:
        return False


@dataclass(frozen=True)
class DuelBid(_InRound):
    """A bid for the card at `spot`, which is that `place` among the picks. With none, for any."""

    kind: ClassVar[str] = "duel-bid"
    spot: str | None = None
    place: int = 1

    @property
    def id(self) -> str:
        return self._id("duel", self.place)

    @property
    def rank(self) -> int:
        return 0 if self.spot else 1

    @property
    def built_on(self) -> tuple[str, ...]:
        return Decision.SELECT_CARD, self._id("picks", self.place)

    def ask(self, view: View, names: Names) -> Ahead:
        spot = next(each for each in view.spots() if self.spot in (None, each.id))
        offered = prompts.duel_offers(spot.id, spot.card.printed(), _worths(view))
        offered[0] = replace(offered[0], aliases=(*offered[0].aliases, NO))
        question = f"If a rival picks {spot.card.name} too, what do you bid?"
        if self.spot is None:
            offered = [replace(each, details=None) for each in offered]
            question = "If a rival picks the same card as you this round, what do you bid?"
        elif any(rival != seat_of(view) for rival in spot.guitars):
            question = f"There will be a duel for {spot.card.name}. What do you bid?"
        labels = ("Duel bid", "Duel", "Bid") if self.place == 1 else (f"Bid on pick {self.place}",)
        help_text = "Only the winner pays. If you change your pick, this bid lapses."
        return self.worded(self._labels(*labels), Decision.DUEL_BID, question, help_text, offered)

    def check(self, view: View, choice: str) -> Lapse | None:
        undecided = view.decision in (Decision.SELECT_CARD, Decision.DUEL_BID)
        if self.round != round_name(view) or not undecided:
            return Lapse.OVER
        if (mine := own_spot(view)) and self.spot not in (None, mine.id):
            return Lapse.CHANGED if self.place == 1 else Lapse.OVER
        return None

    def covers(self, view: View, prompt: Prompt) -> bool:
        return prompt.kind == Decision.DUEL_BID


@dataclass(frozen=True)
class Fallback(_InRound):
    """The card to take after losing a duel, if the one at `before` is gone too.

    `pick` is the placement that would lose, where that is known.
    """

    kind: ClassVar[str] = "fallback"
    pick: str | None = None
    before: str | None = None

    @property
    def id(self) -> str:
        return self._id("fallbacks", self.rank + 1)

    @property
    def rank(self) -> int:
        return 1 if self.before else 0

    @property
    def built_on(self) -> tuple[str, ...]:
        if self.before:
            return (self._id("fallbacks"),)
        return Decision.SELECT_CARD, self._id("picks")

    def free(self, view: View) -> dict[str, Placement]:
        """By spot. With the pick unknown, each has some Rockstar who could reach it."""
        every = placements(view)
        mine = every.get(self.pick or "")
        return {
            spot.id: (rockstar, spot)
            for rockstar, spot in every.values()
            if not spot.guitars and (mine is None or (rockstar == mine[0] and spot != mine[1]))
        }

    def ask(self, view: View, names: Names) -> Ahead:
        known = self.pick is not None or view.active(seat_of(view)) is not None
        offered = []
        for rockstar, spot in self.free(view).values():
            card = spot.card.printed()
            place = choices.PlaceGuitar(rockstar.name, rockstar.instrument, spot.id, card, False)
            if spot.id != self.before:
                label = prompts.explained(card)
                offered.append(Choice(spot.id, label, place if known else None, (card.name,)))
        labels, question = self._labels("If I lose", "Instead"), "If you lose, which card instead?"
        if self.before:
            labels = self._labels("Or else")
            question = f"And if {_card_name(view, self.before)} is gone too?"
        elif view.decision is Decision.PLACE_AGAIN:
            question = "You lost the duel. Which card will you take instead?"
        return self.worded(
            labels,
            Decision.PLACE_AGAIN,
            question,
            f"If it is taken by then{'' if known else ', or out of reach'}, you are asked.",
            [*offered, Choice(HIGHEST, "The highest Concert or Album left")],
        )

    def check(self, view: View, choice: str) -> Lapse | None:
        if self.round != round_name(view) or not may_place_again(view):
            return Lapse.OVER
        mine = own_spot(view)
        elsewhere = mine and self.pick and not self.pick.endswith(f"-{mine.id}")
        return Lapse.CHANGED if elsewhere else None

    def covers(self, view: View, prompt: Prompt) -> bool:
        return prompt.kind == Decision.PLACE_AGAIN

    def play(self, choice: str, now: Moment[View]) -> str | Lapse:
        free = [spot for spot in now.view.spots() if now.prompt.choice(spot.id)]
        best = max(free, key=lambda spot: (spot.card.value, spot.card.type is CardType.CONCERT))
        if choice == HIGHEST and best.card.value:
            return best.id
        return choice if now.prompt.choice(choice) else Lapse.TAKEN

    def entry(self, choice: str) -> tuple[str, str]:
        return self._id("fallbacks"), choice
