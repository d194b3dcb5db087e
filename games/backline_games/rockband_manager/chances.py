"""Each band's chance to win, by which `tough` judges a state."""

import math

from backline_games.rockband_manager import scoring
from backline_games.rockband_manager.cards import INSTRUMENTS, THOUSAND, CardType, Opportunity
from backline_games.rockband_manager.evaluation import expected_records
from backline_games.rockband_manager.state import ROUNDS, Decision, Manager, Phase, State
from backline_games.search import Estimate

# Decibels at the end for each asset: in recruitment, in the Debut and in the Apex.
# `python -m benchmarks.tough rockband-manager --fit --matches 1500` prints them.
WEIGHTS: dict[str, tuple[float, ...]] = {
    "band total": (2.24, 1.45, 0.17),
    "Rockstars": (-8.64, 0, 0),
    "Rockstars squared": (0.76, 0, 0),
    "cash": (-0.03, 0.09, 0.12),
    "cash to bid": (0.27, 0, 0),
    "dismissals": (-3.5, 0, 0),
    "Talent": (0, -1.6, -0.07),
    "unused Charisma": (0, 0.17, 0.79),
    "unused Talent": (0, -0.36, -0.33),
    "unused Opportunism": (0, -0.01, 0.74),
    "unused best figures": (0, 0.98, 0.57),
    "best concert in reach": (0, 0.13, 0.18),
    "best album in reach": (0, 0.39, 0.14),
    "best opportunity in reach": (0, 0.63, 0.62),
    "Concert bonus": (0, 0.35, 0.34),
    "Contacts": (0, 1.17, 1.05),
    "lasting cards": (0, -0.1, -0.1),
    "Bootleg Records": (0, 1.54, 1.18),
    "Private Concert": (0, 0, 0.88),
    "debut records": (0, 0.61, 0),
    "apex records": (0, 1.04, 0.79),
}


def chances(state: State) -> list[float] | None:
    if state.decision is None:
        points = [scoring.decibels(each) for each in state.managers]
        return Estimate(points, [{}] * len(points)).chances({}, 3)
    # The race for First Rockband and the last round are played out.
    racing = any(len(each.band) >= len(INSTRUMENTS) - 1 for each in state.managers)
    left = _rounds_left(state)
    if (racing and state.phase is Phase.RECRUITMENT) or left == 1 or not (found := estimate(state)):
        return None
    return found.chances(WEIGHTS, 4 + 2.4 * math.sqrt(left))


def estimate(state: State) -> Estimate | None:
    """None in the middle of an auction or a round."""
    if state.decision not in (Decision.OPEN_AUCTION, Decision.SELECT_CARD) or state.guitars:
        return None
    if state.phase is Phase.RECRUITMENT:
        assets = [_recruiting(each) for each in state.managers]
    else:
        assets = [_career(state, each) for each in state.managers]
        _add_records(state, assets)
    points = [scoring.decibels(each) for each in state.managers]
    return Estimate(points, assets, [state.phase is phase for phase in Phase])


def _rounds_left(state: State) -> int:
    """With this one."""
    return ROUNDS - max(state.round, 1) + 1 + ROUNDS * (state.phase is not Phase.APEX)


def _recruiting(manager: Manager) -> dict[str, float]:
    missing = len(manager.missing())
    return {
        "band total": manager.band_total(),
        "Rockstars": len(manager.band),
        "Rockstars squared": len(manager.band) ** 2,
        "cash": scoring.decibels(manager),
        "cash to bid": sum(manager.envelopes[-3:]) / THOUSAND * missing,
        "dismissals": manager.dismissals,
    }


def _career(state: State, manager: Manager) -> dict[str, float]:
    left = _rounds_left(state)
    unused = [
        [manager.characteristic(each, card_type) for card_type in CardType]
        for each in manager.band
        if each.instrument not in manager.used
    ]
    charisma, talent, opportunism = zip(*unused, strict=True)
    reach = dict(zip(CardType, map(max, (charisma, talent, opportunism)), strict=True))
    best = dict.fromkeys(CardType, 0)
    for row in state.rows:
        for column, card in enumerate(row, 1):
            if column <= reach[card.type]:
                best[card.type] = max(best[card.type], card.value or 1)
    bonus = 2 * manager.has(Opportunity.FANS) + 3 * manager.has(Opportunity.GROUPIES)
    copied = max((each.value for each in manager.concerts), default=0)
    return {
        "band total": manager.band_total(),
        "Talent": manager.band_characteristic(CardType.ALBUM),
        "unused Charisma": sum(charisma),
        "unused Talent": sum(talent),
        "unused Opportunism": sum(opportunism),
        "unused best figures": sum(map(max, unused)),
        **{f"best {card_type} in reach": value for card_type, value in best.items()},
        "cash": sum(manager.envelopes[-2:]) / THOUSAND * left,
        "Concert bonus": bonus * left,
        "Contacts": manager.has(Opportunity.CONTACTS) * left,
        "lasting cards": len(manager.opportunities) * left,
        "Bootleg Records": manager.has(Opportunity.BOOTLEG_RECORDS) * left,
        "Private Concert": manager.has(Opportunity.PRIVATE_CONCERT)
        * max(0, 12 + 2 * left - copied),
    }


def _add_records(state: State, assets: list[dict[str, float]]) -> None:
    """Album points are expected to grow with Talent and bonuses, twice as fast in the Apex."""
    points, variance = [float(scoring.album_points(each)) for each in state.managers], 0.0
    stages = [(state.phase, ROUNDS - state.round + 1, "unused Talent")]
    stages += [(Phase.APEX, ROUNDS, "Talent")] * (state.phase is Phase.DEBUT)
    for phase, rounds, talent in stages:
        pace = 1 if phase is Phase.APEX else 0.5
        variance += rounds * (3.2 * pace) ** 2
        for seat, manager in enumerate(state.managers):
            bonus = 2 * manager.has(Opportunity.COOL_ADS)
            bonus += 3 * manager.has(Opportunity.MEDIA_COVERAGE)
            points[seat] += pace * assets[seat][talent] + 0.35 * bonus * rounds
        for seat, own in enumerate(assets):
            rivals, ceremony = points[:seat] + points[seat + 1 :], (phase, math.sqrt(variance))
            own[f"{phase} records"] = expected_records(points[seat], rivals, [ceremony])
