"""The sensible bot's estimate of what a career card is worth to a seat, in Decibels."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from backline_games.rockband_manager.cards import CardType, Opportunity
from backline_games.rockband_manager.state import RECORDS, ROUNDS, Phase
from backline_games.rockband_manager.view import BandView, CardView, OwnView, View

# The shares of its remaining rounds that a band can expect to spend on each.
_CONCERT_SHARE, _ALBUM_SHARE = 0.5, 0.3
# How far, as a logistic scale in album points, a lead may move in one round of each phase.
_SWING = {Phase.DEBUT: 2.0, Phase.APEX: 4.0}
# By the number of bands. A record won is also one that a rival loses, but in a crowd a lead
# takes many more Albums to keep.
_RECORD_WEIGHT = {3: 1.3, 4: 1.5, 5: 1.0, 6: 0.8}
# Decibels that a band loses with each point of a Rockstar who has yet to play, and of one who has.
_LOSS_UNUSED, _LOSS_USED = 0.6, 0.1


class Position(NamedTuple):
    """One seat's position, with the estimates that every evaluation needs."""

    view: View
    own: OwnView
    band: BandView
    concert_bonus: int
    album_bonus: int
    rivals: tuple[BandView, ...]
    rival_points: tuple[float, ...]
    rounds_left: int
    """After this one, to the end of the match."""
    ceremonies: tuple[tuple[Phase, float], ...]
    """The records still to be given, each with how far a lead may move by then."""
    records: float
    """What the seat can expect of them with the album points that it has."""


def evaluate(view: View, own: OwnView) -> Position:
    rivals = tuple(band for band in view.bands if band.seat != own.seat)
    rounds_left = ROUNDS - view.round + (ROUNDS if view.phase is Phase.DEBUT else 0)
    points = tuple(_guess_album_points(rival) for rival in rivals)
    # This round's rival picks are still unknown, so it counts as one to come.
    variance = (ROUNDS - view.round + 1) * _SWING[view.phase] ** 2
    ceremonies: tuple[tuple[Phase, float], ...] = ((view.phase, math.sqrt(variance)),)
    if view.phase is Phase.DEBUT:
        ceremonies += ((Phase.APEX, math.sqrt(variance + ROUNDS * _SWING[Phase.APEX] ** 2)),)
    records = expected_records(own.album_points, points, ceremonies)
    band = view.bands[own.seat]
    held = _held(band)
    bonuses = (
        2 * (Opportunity.FANS in held) + 3 * (Opportunity.GROUPIES in held),
        _album_bonus(held),
    )
    return Position(view, own, band, *bonuses, rivals, points, rounds_left, ceremonies, records)


def worth(card: CardView, position: Position) -> float:
    if card.opportunity and card.immediate:
        return _immediate_worth(card.opportunity, position)
    if card.opportunity:
        decibels, points = _lasting_gains(card.opportunity, position)
        return decibels + _records_gain(points, position)
    if card.type is CardType.CONCERT:
        return card.value + position.concert_bonus
    return _records_gain(card.value + position.album_bonus, position)


def _lasting_gains(card: Opportunity, position: Position) -> tuple[float, float]:
    """The Decibels and the album points that a continuous card should bring."""
    own, band, left = position.own, position.band, position.rounds_left
    match card:
        case Opportunity.CONTACTS:
            return 0.5 * len(own.envelopes) + 0.25 * left, 0
        case Opportunity.QUALITY_GEAR:
            return 0.3 * left, 0
        case Opportunity.HARDCORE:
            return 0.5 * left, 0
        case Opportunity.FANS | Opportunity.GROUPIES:
            bonus = 2 if card is Opportunity.FANS else 3
            return bonus * (len(own.concerts) + _CONCERT_SHARE * left), 0
        case Opportunity.COOL_ADS | Opportunity.MEDIA_COVERAGE:
            bonus = 2 if card is Opportunity.COOL_ADS else 3
            return 0, bonus * (len(own.albums) + _ALBUM_SHARE * left)
        case Opportunity.BOOTLEG_RECORDS:
            return 0, max(
                [min(8, left), *(each.value + position.album_bonus for each in own.albums)]
            )
        case Opportunity.WORLD_TOUR:
            return _band_total(band, CardType.CONCERT), 0
        case Opportunity.COMPILATION:
            return 0, _band_total(band, CardType.ALBUM)
        case Opportunity.CONNECTIONS:
            opportunism = _band_total(band, CardType.OPPORTUNITY)
            return opportunism, opportunism
    shows = [min(10, 4 * left), *(each.value + position.concert_bonus for each in own.concerts)]
    if Opportunity.WORLD_TOUR in _held(band):
        shows.append(_band_total(band, CardType.CONCERT))
    return max(shows), 0


def _immediate_worth(card: Opportunity, position: Position) -> float:
    """Harm to the average rival counts as much as the same gain."""
    rivals, view = position.rivals, position.view
    match card:
        case Opportunity.SABOTAGE:
            return sum(each.top_concert.value for each in rivals if each.top_concert) / len(rivals)
        case Opportunity.PIRACY:
            lost = sum(each.top_album.value for each in rivals if each.top_album)
            return _records_gain(lost / len(rivals), position)
        case Opportunity.TAX_AUDIT:
            return 2.5 * sum(each.envelope_count > 0 for each in rivals) / len(rivals)
        case Opportunity.OVERDOSE:
            losses = sum(max(overdose_losses(each).values()) for each in rivals)
            return losses / len(rivals) if position.rounds_left else 0.0
    # The best of five unseen cards should be about as good as the best number on the table.
    numbered = [spot.card for spot in view.spots() if spot.card.value]
    return max((worth(each, position) for each in numbered), default=5) * min(view.deck_size, 5) / 5


def overdose_losses(band: BandView) -> dict[str, float]:
    """By instrument. A spare is taken to be as good as the band's weakest Rockstar."""
    weakest = min(each.total for each in band.rockstars)
    return {
        each.instrument: (each.total - weakest)
        * (_LOSS_USED if each.used or each.active else _LOSS_UNUSED)
        for each in band.rockstars
    }


def _records_gain(points: float, position: Position) -> float:
    if not points:
        return 0.0
    points += position.own.album_points
    expected = expected_records(points, position.rival_points, position.ceremonies)
    return _RECORD_WEIGHT[len(position.view.bands)] * (expected - position.records)


def expected_records(
    points: float, rivals: Sequence[float], ceremonies: Sequence[tuple[Phase, float]]
) -> float:
    expected = 0.0
    for phase, swing in ceremonies:
        first, second, third = 1.0, 0.0, 0.0
        for rival in rivals:
            ahead = (1 + math.tanh((points - rival) / swing / 2)) / 2
            behind = 1 - ahead
            third = third * ahead + second * behind
            second = second * ahead + first * behind
            first *= ahead
        gold, silver, bronze = RECORDS[phase]
        expected += first * gold.decibels + second * silver.decibels + third * bronze.decibels
    return expected


def _guess_album_points(band: BandView) -> float:
    """Only the top Album shows; those under it are older, and likely smaller."""
    top, held = band.top_album.value if band.top_album else 0, _held(band)
    points = top + 0.75 * top * max(band.album_count - 1, 0)
    points += band.album_count * _album_bonus(held) + top * (Opportunity.BOOTLEG_RECORDS in held)
    if Opportunity.COMPILATION in held:
        points += _band_total(band, CardType.ALBUM)
    if Opportunity.CONNECTIONS in held:
        points += _band_total(band, CardType.OPPORTUNITY)
    return points


def _held(band: BandView) -> list[Opportunity | None]:
    return [card.opportunity for card in band.opportunities]


def _album_bonus(held: Sequence[Opportunity | None]) -> int:
    return 2 * (Opportunity.COOL_ADS in held) + 3 * (Opportunity.MEDIA_COVERAGE in held)


def _band_total(band: BandView, card_type: CardType) -> int:
    return sum(rockstar.reach(card_type) for rockstar in band.rockstars)
