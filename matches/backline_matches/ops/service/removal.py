"""Deleting a match for the operator, and removing what is past the retention time."""

from contextlib import suppress

from backline_matches.auth.reply_addresses import SeatReply
from backline_matches.core.service import load_match
from backline_matches.core.store import changes as core_changes
from backline_matches.core.store import indexes, matches
from backline_matches.host import Host
from backline_matches.logs import service as logs
from backline_matches.model.match import Match
from backline_matches.model.names import is_id
from backline_matches.model.times import DAY
from backline_matches.notifications.store import notify_address
from backline_matches.ops import store
from backline_matches.ratings import service as ratings
from backline_matches.relay import service as relay
from backline_matches.replies.service import inbox
from backline_matches.seasons import store as seasons_store
from backline_matches.seasons.service import changes
from backline_matches.seasons.service.changes import load_season
from backline_matches.store import ageing, keys, revocations
from backline_matches.store.transaction import Guarded, Transaction
from backline_schemas.errors import Refusal
from backline_schemas.records.format import NewerFormatError, suppress_damage
from backline_schemas.records.replies import HeldReply

_MAX_AT_ONCE = 20
_MIN_RATING_SECONDS = 730 * DAY
"""Ratings outlast the matches that they came from."""


def find_match(host: Host, match_id: str) -> Match | None:
    """None if it is stored but damaged, or its game is not installed."""
    with suppress_damage():
        return load_match(host, match_id)
    return None


def delete_match(host: Host, match_id: str) -> None:
    """Ratings and seasons keep its result. An unfinished table counts as stopped."""
    host.writer.compare_and_set("match", lambda: (None, _deletion(host, match_id)))

    def answers_it(reply: HeldReply) -> bool:
        found = host.reply_addresses.destinations(reply.recipient)
        return any(isinstance(to, SeatReply) and to.link.match_id == match_id for to in found)

    # Only now that the match is gone can nothing more be queued for it.
    with host.transaction() as tx:
        store.clear_queues(host.redis, tx, match_id)
        store.clear_keys(host.redis, tx, match_id, answers_it)
        revocations.add(tx, "delete-match", match_id)
    relay.forget_match(host, match_id)
    logs.record_action(host, "delete-match", match=match_id)


def _deletion(host: Host, match_id: str) -> Guarded:
    rev = matches.revision(host.redis, match_id) if is_id(match_id) else None
    match, tx = find_match(host, match_id), Transaction(host.now())
    store.count_as_ended(host.redis, tx, match_id)
    matches.delete_match(tx, match_id, match)
    if match is None:
        store.clear_lists(host.redis, tx, match_id)
    else:
        if changes.is_uncounted(host, match_id):
            changes.count_result(host, match_id)
        elif not match.over:
            _stop(host, tx, match)
        if match.record.request_id:
            store.free_request(tx, match.record.request_id)
        core_changes.publish(tx, match, None)
    return Guarded(tx, keys.match(match_id), rev or 0)


def _stop(host: Host, tx: Transaction, match: Match) -> None:
    changes.record_result(host, match)
    game, time, zone = match.game.title, match.record.created_at, match.record.time_zone
    told = {seat.address for seat in match.seats if seat.in_play}
    for address in sorted(filter(None, {*told, match.record.organiser})):
        notify_address(tx, address, "match-removed", game=game, time=time, zone=zone)


def remove_expired(host: Host) -> int:
    """Remove a few of the matches that are past the retention time, and return how many."""
    ageing.tick(host.redis, host.now())
    inbox.drop_old_replies(host)
    if not (seconds := host.settings.retention_days * DAY):
        return 0
    before = ageing.cutoff(host.redis, host.now(), seconds)
    match_ids = indexes.ended_before(host.redis, before, _MAX_AT_ONCE)
    for match_id in match_ids:
        with suppress(NewerFormatError):
            _remove(host, match_id)
    for season_id in seasons_store.ended_before(host.redis, before, _MAX_AT_ONCE):
        with suppress(NewerFormatError):
            _remove_season(host, season_id)
    unused_since = ageing.cutoff(host.redis, host.now(), max(seconds, _MIN_RATING_SECONDS))
    ratings.remove_unused(host, unused_since, _MAX_AT_ONCE)
    return len(match_ids)


def _remove(host: Host, match_id: str) -> None:
    match = None
    with suppress_damage(), suppress(Refusal):
        match = load_match(host, match_id)
    if match and changes.is_uncounted(host, match_id):
        return
    with host.transaction() as tx:
        matches.delete_match(tx, match_id, match)


def _remove_season(host: Host, season_id: str) -> None:
    record = None
    with suppress_damage(), suppress(Refusal):
        record = load_season(host, season_id).record
    with host.transaction() as tx:
        seasons_store.delete(tx, season_id, record)
