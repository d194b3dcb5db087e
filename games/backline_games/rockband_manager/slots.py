"""Orders as the slots of the API's `/plan`, and of the plans that earlier releases stored."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from backline_games.game import LATER, Choice, Names
from backline_games.orders import Given, Occasion, Order, Slot, Slots, slot_for
from backline_games.rockband_manager import ahead, orders
from backline_games.rockband_manager.orders import DuelBid, Fallback, Pick, Price, StandingPrice
from backline_games.rockband_manager.state import Decision, Phase
from backline_games.rockband_manager.view import View


def offered(view: View, names: Names) -> Iterator[Slot]:
    seat, now = orders.seat_of(view), orders.round_name(view)
    if view.phase is Phase.RECRUITMENT:
        yield from _recruitment(view, names) if view.wanted(seat) else ()
        return
    if ahead.is_yet_to_pick(view):
        picks = tuple(
            Choice(pick, f"{spot.card.label} with {rockstar.name}")
            for pick, (rockstar, spot) in orders.placements(view).items()
        )
        group, question = "Your pick this round", "Which cards will you go for, best first?"
        yield Slot(Pick(now).id, group, question, picks, ahead.MAX_PICKS, soon=True)
        yield slot_for(orders.IfTaken(now).ask(view, names), group)
    group = "If there is a duel this round"
    if view.decision is Decision.SELECT_CARD and view.own and view.own.envelopes:
        yield slot_for(DuelBid(now).ask(view, names), group)
    placing_now = view.decision is Decision.PLACE_AGAIN and seat in view.asked
    if orders.may_place_again(view) and not placing_now:
        yield slot_for(Fallback(now).ask(view, names), group, most=2)


def _recruitment(view: View, names: Names) -> Iterator[Slot]:
    limit = slot_for(orders.MatchLimit().ask(view, names), "When you open an auction")
    wanted = [each.name for each in view.face_up]
    for price in sorted(ahead.prices(view), key=lambda each: wanted.index(each.rockstar)):
        yield slot_for(price.ask(view, names), "What you would bid")
    group = "What you would bid for anyone else, in every auction"
    for slot, totals in orders.PRICE_SLOTS.items():
        question = f"What would you pay for a total of {totals[0]} to {totals[-1]}, as opener too?"
        yield Slot(slot, group, question, limit.picks, soon=True)
    yield slot_for(orders.Outbid().ask(view, names), group)
    if len(view.wanted(orders.seat_of(view))) > 1:
        named = slot_for(orders.PutUp().ask(view, names), limit.group)
        strongest = Choice(orders.STRONGEST, "The highest total that I need, every time")
        yield replace(named, picks=(strongest, *named.picks))
    yield from (limit, slot_for(orders.Unopposed().ask(view, names), limit.group))


def write(view: View, slot: str, picks: tuple[str, ...], given: Given) -> list[Order]:
    now = orders.round_name(view)
    if totals := orders.PRICE_SLOTS.get(slot):
        covered = dict.fromkeys(map(StandingPrice.for_total, totals))
        return [Order(replace(each, concedes=True), picks[0]) for each in covered]
    if slot == Pick(now).id:
        spots = tuple(pick.rpartition("-")[2] for pick in picks)
        return [Order(Pick(now, spots[:place]), pick) for place, pick in enumerate(picks)]
    if slot == Fallback(now).id:
        # Nothing is left to take when there is no highest card, so a pick after it is dropped.
        befores = (None,) if picks[0] == orders.HIGHEST else (None, picks[0])
        return [Order(Fallback(now, None, b), p) for b, p in zip(befores, picks, strict=False)]
    if picks[0] == orders.STRONGEST:
        return [Order(orders.PutUpStrongest(), picks[0])]
    single: list[Occasion[View]] = [
        *(Price(each.name, each.total) for each in view.face_up),
        *(orders.PutUp(), orders.MatchLimit(), orders.Outbid(), orders.Unopposed()),
        *(orders.IfTaken(now), DuelBid(now)),
    ]
    return [Order(each, picks[0]) for each in single if each.id == slot]


def inherit(view: View, stored: Sequence[Order], answered: Sequence[str]) -> Iterator[Order]:
    """A plan doesn't say which card a duel bid was for, or which of two limits is the newer."""
    kinds, ids = {type(each.occasion) for each in stored}, {each.id for each in stored}
    unsure = {Price, orders.MatchLimit} <= kinds
    for order in stored:
        if isinstance(order.occasion, StandingPrice):
            yield Order(replace(order.occasion, concedes=False), order.choice)
        elif not isinstance(order.occasion, (DuelBid, orders.MatchLimit) if unsure else DuelBid):
            yield order
    if unsure:
        yield Order(orders.MatchLimit(), LATER)
    put_off = (Price(each.name, each.total) for each in view.face_up)
    yield from (Order(e, LATER) for e in put_off if e.id in answered and e.id not in ids)


SLOTS = Slots(offered=offered, write=write, inherit=inherit)
