"""Removing matches and seasons some time after their end, and ratings that have lapsed."""

from contextlib import suppress

from backline_matches.domain.calendar import DAY
from backline_matches.host import Host
from backline_matches.services import ratings, results
from backline_matches.services.mail import lost_matches
from backline_matches.services.seasons.changes import load_season
from backline_matches.services.unit_of_work import load_match
from backline_matches.store import ageing, indexes, seasons
from backline_schemas.errors import Refusal
from backline_schemas.records.format import NewerFormatError, suppress_damage

_MAX_AT_ONCE = 20
_MIN_RATING_SECONDS = 730 * DAY
"""Ratings outlast the matches that they came from."""


def remove_expired(host: Host) -> int:
    """Remove a few of the matches that are past the retention time, and return how many."""
    ageing.tick(host.redis, host.now())
    lost_matches.drop_old_replies(host)
    if not (seconds := host.settings.retention_days * DAY):
        return 0
    before = ageing.cutoff(host.redis, host.now(), seconds)
    match_ids = indexes.ended_before(host.redis, before, _MAX_AT_ONCE)
    for match_id in match_ids:
        with suppress(NewerFormatError):
            _remove(host, match_id)
    for season_id in seasons.ended_before(host.redis, before, _MAX_AT_ONCE):
        with suppress(NewerFormatError):
            _remove_season(host, season_id)
    unused_since = ageing.cutoff(host.redis, host.now(), max(seconds, _MIN_RATING_SECONDS))
    ratings.remove_unused(host, unused_since, _MAX_AT_ONCE)
    return len(match_ids)


def _remove(host: Host, match_id: str) -> None:
    match = None
    with suppress_damage(), suppress(Refusal):
        match = load_match(host, match_id)
    if match and results.is_uncounted(host, match_id):
        return
    with host.transaction() as tx:
        host.store.delete(tx, match_id, match)


def _remove_season(host: Host, season_id: str) -> None:
    record = None
    with suppress_damage(), suppress(Refusal):
        record = load_season(host, season_id).record
    with host.transaction() as tx:
        seasons.delete(tx, season_id, record)
