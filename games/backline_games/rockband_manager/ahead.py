"""Which orders a player is asked for, and which more they can give."""

from collections.abc import Iterator

from backline_games.game import LATER
from backline_games.orders import Given, Occasion
from backline_games.rockband_manager import orders
from backline_games.rockband_manager.choices import placement_id
from backline_games.rockband_manager.orders import DuelBid, Fallback, Pick, Price, StandingPrice
from backline_games.rockband_manager.state import Decision, Pace, Phase
from backline_games.rockband_manager.view import View

STAR = 8
"""Rockstars of this total or more are priced one by one."""
MAX_PICKS = 3

Occasions = Iterator[Occasion[View]]


def ahead(view: View, given: Given) -> Occasions:
    if view.phase is not Phase.RECRUITMENT:
        yield from _career(view, given, every=False)
    elif wanted := view.wanted(orders.seat_of(view)):
        on_offer = view.auction.rockstar.name if view.auction else None
        yield from (each for each in prices(view) if each.rockstar == on_offer)
        if len(wanted) > 1:
            yield orders.PutUpStrongest()
        yield from (e for e in prices(view) if e.total >= STAR and e.rockstar != on_offer)
        standing = _standing_prices(view)[::-1]
        yield from (each for each in standing if each.highest < STAR)
        yield from (orders.Unopposed(), orders.LetGo())
        if view.pace is Pace.EXPRESS:
            yield from (each for each in standing if each.highest >= STAR)
        yield from _put_up(view)


def further(view: View, given: Given) -> Occasions:
    if view.phase is not Phase.RECRUITMENT:
        yield from _career(view, given, every=True)
    elif view.wanted(orders.seat_of(view)):
        yield from prices(view)
        yield from _standing_prices(view)
        if not (limit := orders.MatchLimit()).check(view, LATER):
            yield limit
        yield orders.Outbid()


def prices(view: View) -> list[Price]:
    """Highest total first, leaving out an auction in which the seat has spoken or is speaking."""
    seat, auction = orders.seat_of(view), view.auction
    spoken = auction.rockstar if auction and _has_spoken(view, seat) else None
    wanted = sorted(view.wanted(seat), key=lambda each: -each.total)
    return [Price(each.name, each.total) for each in wanted if each != spoken]


def _standing_prices(view: View) -> list[StandingPrice]:
    """Highest first, leaving out totals that no Rockstar whom the seat could sign has."""
    left = set(view.unsigned(view.wanted(orders.seat_of(view))))
    return list(dict.fromkeys(map(StandingPrice.for_total, sorted(left, reverse=True))))


def _has_spoken(view: View, seat: int) -> bool:
    return seat in view.asked or (view.auction is not None and seat not in view.auction.to_speak)


def _put_up(view: View) -> Occasions:
    seat = orders.seat_of(view)
    opening_now = view.decision is Decision.OPEN_AUCTION and seat in view.asked
    if len(view.wanted(seat)) > 1 and not opening_now:
        yield orders.PutUp()


def is_yet_to_pick(view: View) -> bool:
    seat = orders.seat_of(view)
    return view.decision is Decision.SELECT_CARD and not (view.active(seat) or seat in view.asked)


def going_for(view: View, given: Given) -> str | None:
    """The seat's placement this round, if it is on the table or the reader knows it."""
    if active := view.active(orders.seat_of(view)):
        spot = orders.own_spot(view)
        return placement_id(active.instrument, spot.id) if spot else None
    said = given.choice or given.said(Pick(orders.round_name(view)).id) or ""
    pick = said.removesuffix(f"-{orders.DUEL}")
    return pick if pick in orders.placements(view) else None


def _career(view: View, given: Given, *, every: bool) -> Occasions:
    seat, now, mine = orders.seat_of(view), orders.round_name(view), going_for(view, given)
    spot = orders.placements(view)[mine][1] if mine else None
    contested = spot is not None and any(rival != seat for rival in spot.guitars)
    if is_yet_to_pick(view):
        yield Pick(now)
        if spot and not contested:
            yield from _later_picks(view, given, (spot.id,), every=every)
    if view.decision is Decision.SELECT_CARD:
        picks_last = view.pace is Pace.CLASSIC and view.turn_order[-1] == seat
        duels = spot and given.said(Pick(now, (spot.id,)).id) == orders.DUEL
        if spot and picks_last and not (contested or duels or every):
            return
        if view.own and view.own.envelopes:
            yield DuelBid(now, spot.id if spot else None)
    first = Fallback(now, mine)
    placing_now = view.decision is Decision.PLACE_AGAIN and seat in view.asked
    if orders.may_place_again(view) and not placing_now and len(free := first.free(view)) > 1:
        yield first
        # With everyone picking at once, a first fallback is likely to be gone.
        crowded = view.pace is Pace.EXPRESS and len(view.bands) > 2
        if (said := given.said(first.id)) in free and (crowded or every):
            yield Fallback(now, mine, said)


def _later_picks(view: View, given: Given, before: tuple[str, ...], *, every: bool) -> Occasions:
    yield (pick := Pick(orders.round_name(view), before))
    if every and (placement := orders.placements(view).get(given.said(pick.id) or "")):
        if view.own and view.own.envelopes:
            yield DuelBid(pick.round, placement[1].id, pick.rank + 1)
        free = {spot.id for _, spot in orders.placements(view).values() if not spot.guitars}
        if pick.rank + 1 < MAX_PICKS and free - {*before, placement[1].id}:
            yield from _later_picks(view, given, (*before, placement[1].id), every=every)
