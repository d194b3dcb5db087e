"""Ratings: who counts in a match, and how its result moves them (openskill's Plackett-Luce)."""

from collections import defaultdict, deque
from collections.abc import Sequence
from itertools import groupby
from math import lcm
from operator import itemgetter
from statistics import fmean

from msgspec.structs import astuple
from openskill.models import PlackettLuce

from backline_schemas.records.people import Rating

PROVISIONAL_MATCHES = 5
_MODEL = PlackettLuce()
_SCALE = 40

UNRATED = Rating(_MODEL.mu, _MODEL.sigma, 0)


def shown(rating: Rating) -> int:
    """The estimate of skill, scaled so that everyone starts at 1000."""
    return round(rating.mu * _SCALE)


def is_provisional(rating: Rating) -> bool:
    return rating.matches < PROVISIONAL_MATCHES


def rate(ratings: Sequence[Rating], ranks: Sequence[int]) -> list[Rating]:
    """People who tie take each of their places in turn, and get the mean of the results.

    The library's own rule for ties shrinks their gain, so that a lower place can gain more.
    """
    people = list(zip(ranks, map(astuple, ratings), strict=True))
    ties = [deque(tied) for _, tied in groupby(sorted(people), key=itemgetter(0))]
    # Keyed by rank and rating, so that equals who tie share all their results.
    results = defaultdict(list)
    for _ in range(lcm(*map(len, ties))):
        order = [person for tied in ties for person in tied]
        rated = rate_by_library([Rating(*old) for _, old in order], range(len(order)))
        for person, new in zip(order, rated, strict=True):
            results[person].append(new)
        for tied in ties:
            tied.rotate()
    return [
        Rating(fmean(r.mu for r in each), fmean(r.sigma for r in each), each[0].matches)
        for each in (results[person] for person in people)
    ]


def rate_by_library(ratings: Sequence[Rating], ranks: Sequence[int]) -> list[Rating]:
    """Right only where nobody ties."""
    teams = [[_MODEL.rating(rating.mu, rating.sigma)] for rating in ratings]
    rated = _MODEL.rate(teams, ranks=[float(rank) for rank in ranks])
    return [
        Rating(new.mu, new.sigma, old.matches + 1)
        for old, (new,) in zip(ratings, rated, strict=True)
    ]
