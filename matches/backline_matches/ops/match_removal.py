"""Deleting one match for the operator, with all that belongs to it."""

from backline_matches.auth.reply_addresses import SeatReply
from backline_matches.domain.calendar import in_words
from backline_matches.domain.ids import is_id
from backline_matches.domain.match import Match
from backline_matches.host import Host
from backline_matches.services import action_log, results
from backline_matches.services.mail import relay_health
from backline_matches.services.seasons import progress
from backline_matches.services.unit_of_work import load_match
from backline_matches.store import changes, keys, notes, removal, revocations
from backline_matches.store.transaction import Conflicts, Transaction
from backline_schemas.records.format import suppress_damage
from backline_schemas.records.held_reply import HeldReply


def find(host: Host, match_id: str) -> Match | None:
    """None if it is stored but damaged, or its game is not installed."""
    with suppress_damage():
        return load_match(host, match_id)
    return None


def delete(host: Host, match_id: str) -> None:
    """Ratings and seasons keep its result. An unfinished table counts as stopped."""
    conflicts = Conflicts("match")
    while not _delete_record(host, match_id):
        conflicts.back_off()

    def answers_it(reply: HeldReply) -> bool:
        found = host.reply_addresses.destinations(reply.recipient)
        return any(isinstance(to, SeatReply) and to.link.match_id == match_id for to in found)

    # Only now that the match is gone can nothing more be queued for it.
    with host.transaction() as tx:
        removal.clear_queues(host.redis, tx, match_id)
        removal.clear_keys(host.redis, tx, match_id, answers_it)
        revocations.add(tx, "delete-match", match_id)
    relay_health.forget_match(host, match_id)
    action_log.record(host, "delete-match", match=match_id)


def _delete_record(host: Host, match_id: str) -> bool:
    rev = removal.revision(host.redis, match_id) if is_id(match_id) else None
    match, tx = find(host, match_id), Transaction(host.now())
    removal.count_as_ended(host.redis, tx, match_id)
    host.store.delete(tx, match_id, match)
    if match is None:
        removal.clear_lists(host.redis, tx, match_id)
    else:
        if results.is_uncounted(host, match_id):
            results.count(host, match_id)
        elif not match.over:
            _stop(host, tx, match)
        if match.record.request_id:
            removal.free_request(tx, match.record.request_id)
        changes.publish(tx, match, None)
    return host.writer.commit(tx, keys.match(match_id), rev or 0)


def _stop(host: Host, tx: Transaction, match: Match) -> None:
    """The mail names neither title nor players, as those may be why the match had to go."""
    progress.record_result(host, match)
    game, began = match.game.title, in_words(match.record.created_at, match.record.time_zone)
    told = {seat.address for seat in match.seats if seat.in_play}
    for address in sorted(filter(None, {*told, match.record.organiser})):
        notes.add_note(
            tx,
            address,
            f"{game}: a match has been removed",
            f"The operator of this server has removed your match of {game} that was created on "
            f"{began}. Its links no longer work.",
        )
