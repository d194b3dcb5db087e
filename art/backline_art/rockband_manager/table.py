"""The table, with each of a prompt's choices on the thing that it refers to."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from markupsafe import Markup

from backline_art.art import Radios
from backline_art.markup import render
from backline_games.game import Choice, Names
from backline_games.rockband_manager import choices
from backline_games.rockband_manager.cards import CHARACTERISTICS, INSTRUMENTS, dollars
from backline_games.rockband_manager.panels import GOES_TO
from backline_games.rockband_manager.view import RockstarView, SpotView, View, card_view


@dataclass(frozen=True, slots=True)
class Sender:
    """A Rockstar who can be sent for a card. The `weakest` is the one a tap on the card sends."""

    choice: Choice
    rockstar: RockstarView
    weakest: bool


def draw(view: View, names: Names, bands: Sequence[str | None], radios: Radios) -> Markup:
    duel = radios.with_details(choices.DuelOffer)
    senders = _senders(view, radios)
    return render(
        "rockband_manager/table.html",
        view=view,
        names=names,
        bands=bands,
        radios=radios,
        reader=view.own.seat if view.own else None,
        to_auction={
            it.instrument: choice for choice, it in radios.with_details(choices.OpenAuction)
        },
        passes=radios.with_details(choices.AuctionPass),
        offers=radios.with_details(choices.AuctionOffer),
        recruits=radios.with_details(choices.Recruit),
        dismissals=radios.with_details(choices.Dismiss),
        duel=duel,
        duel_spot=next(
            (spot for spot in view.spots() if duel and spot.id == duel[0][1].spot), None
        ),
        senders=senders,
        why_shut=partial(_why_shut, view, senders),
        drawn=[
            (choice, card_view(it.card)) for choice, it in radios.with_details(choices.KeepCard)
        ],
        targets=[
            (choice, _playing(view, it.seat, it.instrument))
            for choice, it in radios.with_details(choices.OverdoseTarget)
        ],
        kept={each.worth: each.decibels for each in view.own.envelopes} if view.own else {},
        dollars=dollars,
        INSTRUMENTS=INSTRUMENTS,
        CHARACTERISTICS=CHARACTERISTICS,
        GOES_TO=GOES_TO,
    )


def _senders(view: View, radios: Radios) -> dict[str, dict[str, Sender]]:
    """By spot, then by instrument."""
    if view.own is None:
        return {}
    senders: dict[str, dict[str, Sender]] = {}
    offered = [
        (choice, it.spot, _playing(view, view.own.seat, it.instrument))
        for choice, it in radios.with_details(choices.PlaceGuitar)
    ]
    for choice, spot, rockstar in sorted(offered, key=lambda each: each[2].total):
        at_spot = senders.setdefault(spot, {})
        at_spot[rockstar.instrument] = Sender(choice, rockstar, weakest=not at_spot)
    return senders


def _why_shut(view: View, senders: dict[str, dict[str, Sender]], spot: SpotView) -> str:
    """A card in reach is left out only if a rival has it, or it is the reader's first pick."""
    rockstars = (sender.rockstar for at_spot in senders.values() for sender in at_spot.values())
    if view.own and view.own.seat in spot.guitars:
        return "Your pick"
    if not any(each.reach(spot.card.type) >= spot.column for each in rockstars):
        return "Out of reach"
    return "Taken" if spot.guitars else "Your pick"


def _playing(view: View, seat: int, instrument: str) -> RockstarView:
    return next(each for each in view.bands[seat].rockstars if each.instrument == instrument)
