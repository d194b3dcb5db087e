"""The table as a mail shows it: the standings, and only what the question turns on."""

from collections.abc import Iterator
from typing import TypeAlias

from backline_games.game import Choice, Names, Options, Prompt
from backline_games.panels import Glance, Panel, Part, Row, TwoLists
from backline_games.rockband_manager import choices
from backline_games.rockband_manager.cards import (
    CHARACTERISTICS,
    INSTRUMENTS,
    AwardName,
    CardType,
    Opportunity,
    dollars,
)
from backline_games.rockband_manager.panels import figures
from backline_games.rockband_manager.state import Decision, Phase
from backline_games.rockband_manager.view import BandView, OwnView, RockstarView, SpotView, View
from backline_games.words import counted, listed

_Placement: TypeAlias = tuple[Choice, choices.PlaceGuitar]
_FIGURES = "Charisma/Talent/Opportunism"
_REACH = f"{_FIGURES}: the furthest column for a Concert/Album/Opportunity."
_GOALS = {
    AwardName.FIRST_ROCKBAND: "first full band",
    AwardName.MOST_PROMISING: "lowest total",
    AwardName.BEST_ROCKBAND: "highest total",
}


def how_to_win(options: Options) -> str:
    return (
        "The band with the most Decibels wins. First you bid cash envelopes for five Rockstars; "
        "then, for ten rounds, you send one of them for a career card. Concerts score Decibels, "
        "the most Album points win big records, and envelopes that you keep count too."
    )


def glance(view: View, names: Names, prompt: Prompt | None) -> Glance:
    kind, own = prompt.kind if prompt else None, view.own
    lists = _card_lists(view, names, prompt) or _envelope_lists(view, prompt) if prompt else None
    panels = (_auction(view, names), _duel(view, names, prompt), _standings(view, names, prompt))
    pictured: list[Panel | None] = []
    if own and view.decision:
        if view.phase is Phase.RECRUITMENT and kind != Decision.OPEN_AUCTION:
            pictured.append(_face_up(view, own))
        if kind == Decision.DUEL_BID:
            pictured.append(_free_cards(view, own))
        pictured.append(_own(view, own, with_band=not lists))
    return Glance(_filled(*panels), _filled(*pictured), lists)


def _filled(*panels: Panel | None) -> tuple[Panel, ...]:
    return tuple(panel for panel in panels if panel and panel.rows)


def _card_lists(view: View, names: Names, prompt: Prompt) -> TwoLists | None:
    if prompt.kind != Decision.SELECT_CARD or view.own is None:
        return None
    band = {each.instrument: each for each in view.bands[view.own.seat].rockstars}
    offered: list[_Placement] = [
        (each, each.details)
        for each in prompt.choices
        if isinstance(each.details, choices.PlaceGuitar)
    ]
    senders = {it.instrument: choice.id for choice, it in offered}
    if not senders:
        return None
    # As on the page, a tap on a card sends the weakest Rockstar who reaches it.
    offered.sort(key=lambda each: -band[each[1].instrument].total)
    weakest = {it.spot: choice.id for choice, it in offered}
    cards = tuple(
        Part(spot.id, spot.card.label, weakest[spot.id], _about_spot(spot, names))
        for spot in view.spots()
        if spot.id in weakest
    )
    rockstars = tuple(
        Part(instrument, f"{each.name} {figures(each)}", senders[instrument])
        for instrument, each in band.items()
        if instrument in senders
    )
    others = (
        Part(each.id, each.label, each.id)
        for each in prompt.choices
        if not isinstance(each.details, choices.PlaceGuitar)
    )
    example = next(f"{it.spot} {it.instrument}" for _, it in offered if it.spot == cards[0].id)
    return TwoLists((*cards, *others), "With", rockstars, _REACH, example)


def _about_spot(spot: SpotView, names: Names) -> str:
    duel = f"Duel with {listed(names[seat] for seat in spot.guitars)}." if spot.guitars else ""
    return f"Opportunity: {spot.card.effect} {duel}".strip() if spot.card.opportunity else duel


def _envelope_lists(view: View, prompt: Prompt) -> TwoLists | None:
    meanings = [(each.id, each.details) for each in prompt.choices]
    recruits = {it.envelope: id_ for id_, it in meanings if isinstance(it, choices.Recruit)}
    dismissals = [id_ for id_, it in meanings if isinstance(it, choices.Dismiss)]
    if not (view.own and len(recruits) == len(dismissals) == len(meanings) / 2 > 1):
        return None
    left = counted(view.bands[view.own.seat].dismissals_left, "dismissal")
    smallest = min(recruits)
    deeds = (
        Part("recruit", "Recruit", recruits[smallest]),
        Part("dismiss", "Dismiss", dismissals[0], f"{left} left."),
    )
    envelopes = tuple(Part(str(worth), dollars(worth), id_) for worth, id_ in recruits.items())
    note = "Either costs one envelope, and your smallest will do."
    return TwoLists(deeds, "Paying", envelopes, note, f"recruit {smallest}")


def _auction(view: View, names: Names) -> Panel | None:
    if not (auction := view.auction) or view.decision is not Decision.AUCTION_BID:
        return None
    rows = [
        Row(names[bid.seat], dollars(bid.amount) if bid.amount else "passed")
        for bid in auction.bids
    ]
    *bidders, opener = (_name(view, names, seat) for seat in auction.to_speak)
    rows.append(Row("To bid", ", ".join(bidders), f"then {opener} may match"))
    return Panel(f"Auction for {auction.rockstar.name}", tuple(rows))


def _duel(view: View, names: Names, prompt: Prompt | None) -> Panel | None:
    spot = _duelled_spot(view) if prompt and prompt.kind == Decision.DUEL_BID else None
    if spot is None or view.decision is not Decision.DUEL_BID:
        return None
    figure = CHARACTERISTICS[spot.card.type]

    def rank(seat: int) -> tuple[bool, int, int]:
        held, sent = view.bands[seat].opportunities, view.active(seat)
        contacts = any(card.opportunity is Opportunity.CONTACTS for card in held)
        return contacts, sent.reach(spot.card.type) if sent else 0, -view.turn_order.index(seat)

    order = (_name(view, names, seat) for seat in sorted(spot.guitars, key=rank, reverse=True))
    rows = [Row("A tie goes to", ", then ".join(order), f"by Contacts, {figure} and turn order")]
    if spot.card.opportunity:
        rows.insert(0, Row(spot.card.name, note=spot.card.effect))
    return Panel("The duel", tuple(rows), "Only the winner pays.")


def _duelled_spot(view: View) -> SpotView | None:
    seat = view.own.seat if view.own else None
    return next((spot for spot in view.spots() if seat in spot.guitars), None)


def _free_cards(view: View, own: OwnView) -> Panel | None:
    if not (sent := view.active(own.seat)):
        return None
    rows = tuple(
        Row(spot.card.label)
        for spot in view.spots()
        if not spot.guitars and spot.column <= sent.reach(spot.card.type)
    )
    return Panel("Free for you if you lose", rows or (Row("Nothing"),))


def _face_up(view: View, own: OwnView) -> Panel:
    offered = view.auction.rockstar if view.auction else None
    others = (each for each in view.wanted(own.seat) if each != offered)
    return Panel("Also face up for you", tuple(map(_rockstar, others)))


def _rockstar(rockstar: RockstarView) -> Row:
    return Row(f"{rockstar.name}, {rockstar.instrument}", figures(rockstar))


def _own(view: View, own: OwnView, *, with_band: bool) -> Panel:
    rows = [Row("Envelopes", ", ".join(dollars(each.worth) for each in own.envelopes) or "none")]
    recruiting = view.phase is Phase.RECRUITMENT
    left = [each for each in view.unused(own.seat) if not each.active]
    if with_band and left:
        line_up = ", ".join(f"{each.instrument} {figures(each)}" for each in left)
        rows.append(Row("Band" if recruiting else "Yet to play", line_up, _FIGURES))
    return Panel("Yours", tuple(rows))


def _standings(view: View, names: Names, prompt: Prompt | None) -> Panel:
    rows = []
    for seat in view.turn_order:
        band = view.bands[seat]
        about = ", ".join(_recruiting(band) if view.round == 0 else _career(view, band, prompt))
        envelopes = counted(band.envelope_count, "envelope")
        if view.own and seat == view.own.seat:
            # Rivals' Decibels are secret, so these must not stand in line with their envelopes.
            decibels = counted(view.own.decibels, "secret Decibel")
            rows.append(Row("You", envelopes, ", ".join(filter(None, (decibels, about)))))
        else:
            rows.append(Row(names[seat], envelopes, about))
    if view.phase is Phase.RECRUITMENT:
        prizes = (f"{_GOALS[each.name]} {each.decibels}" for each in view.prizes)
        note = f"Awards: {', '.join(prizes)} Decibels."
    else:
        note = f"Most album points win {'/'.join(str(p.decibels) for p in view.prizes)} Decibels."
    return Panel("Standings, in turn order", tuple(rows), note if view.decision else "")


def _recruiting(band: BandView) -> Iterator[str]:
    played = [each.instrument for each in band.rockstars]
    if not played:
        yield "no Rockstars"
        return
    yield f"total {band.total}"
    if missing := [each for each in INSTRUMENTS if each not in played]:
        yield f"needs {'/'.join(missing)}"


def _career(view: View, band: BandView, prompt: Prompt | None) -> Iterator[str]:
    own = view.own if view.own and view.own.seat == band.seat else None
    cards = (*(spot.card for spot in view.spots()), *(view.own.drawn if view.own else ()))
    threats = {card.opportunity for card in cards} if prompt else set()
    for noun, count, top, threat in (
        ("Concert", band.concert_count, band.top_concert, Opportunity.SABOTAGE),
        ("Album", band.album_count, band.top_album, Opportunity.PIRACY),
    ):
        if top:
            yield counted(count, noun) + (f" with {top.value} on top" if threat in threats else "")
    if own and own.album_points:
        yield counted(own.album_points, "album point")
    yield from (card.name for card in band.opportunities)
    if band.awards and not own:
        yield f"{counted(sum(award.decibels for award in band.awards), 'Decibel')} in awards"
    picking = prompt and prompt.kind == Decision.SELECT_CARD and not own
    if picking and not view.active(band.seat) and (unused := view.unused(band.seat)):
        best = (max(each.reach(card_type) for each in unused) for card_type in CardType)
        yield f"can reach {'/'.join(map(str, best))}"


def _name(view: View, names: Names, seat: int) -> str:
    return "you" if view.own and view.own.seat == seat else names[seat]
