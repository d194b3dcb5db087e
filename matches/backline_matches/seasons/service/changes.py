"""Loading a season, storing a change to it, and the worker's part: results and rounds.

A round, all its matches and the mail about it are one atomic write, so a crash leaves either the
whole round or none of it.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import TypeVar

from backline_games.catalog import GAMES
from backline_matches.core.rules import clock
from backline_matches.core.rules.vacations import ALLOWANCE_DAYS
from backline_matches.core.service import (
    change_match,
    load_match,
    load_readable,
    readable_matches,
    returning,
    stage_match,
)
from backline_matches.host import Host
from backline_matches.invitations.rules import invitees
from backline_matches.model.match import Match
from backline_matches.model.times import DAY, HOUR
from backline_matches.ratings import service as ratings
from backline_matches.seasons import store
from backline_matches.seasons.rules import rounds
from backline_matches.seasons.rules.creation import GATHERING_SECONDS
from backline_matches.seasons.rules.season import Season
from backline_matches.seasons.service import mail
from backline_matches.store.lanes import RESULT_PREFIX, SEASON_PREFIX, TURNS, WEBHOOKS, chat_item
from backline_matches.store.transaction import Guarded, Transaction
from backline_schemas.errors import Refusal, suppress_refusal
from backline_schemas.records.format import suppress_damage
from backline_schemas.records.invitations import ANSWER_WAIT_SECONDS
from backline_schemas.records.match import StatusReason

T = TypeVar("T")


def load_season(host: Host, season_id: str) -> Season:
    """A season to read. Changes to it are not stored."""
    return store.read(host.redis, season_id, host.now()).season


def readable_seasons(host: Host, season_ids: Iterable[str]) -> Iterator[Season]:
    return load_readable(host, load_season, season_ids)


def seasons_holding(host: Host, address: str) -> Iterator[Season]:
    """Every readable season that holds the address, newest first."""
    return readable_seasons(host, store.ids_of(host.redis, address))


def add_season(host: Host, season: Season, tx: Transaction) -> bool:
    """Store a new season. False if its request has made one already."""
    return host.writer.commit_each([_stage(host, tx, store.Loaded(season), reschedule=True)])[0]


def change_season(
    host: Host,
    season_id: str,
    action: Callable[[Season], T],
    *,
    reschedule: bool = False,
    also: Callable[[Season, Transaction], None] | None = None,
) -> T:
    """Apply `action` and store the result atomically, starting over if another change won.

    `reschedule` sets the season's next check even if nothing changed, which ends a worker's lease.
    `also` adds to the same transaction.
    """

    def attempt() -> tuple[T, Guarded]:
        loaded = store.read(host.redis, season_id, host.now())
        result, tx = action(loaded.season), Transaction(loaded.season.now)
        if also:
            also(loaded.season, tx)
        return result, _stage(host, tx, loaded, reschedule)

    return host.writer.compare_and_set("season", attempt)


def _stage(host: Host, tx: Transaction, loaded: store.Loaded, reschedule: bool) -> Guarded:
    season = loaded.season
    rounds.start_if_all_answered(season)
    if store.save(tx, loaded) or reschedule:
        due = rounds.due_at(season)
        # Otherwise a stream of small changes could put off the check for ever.
        keep = not (reschedule or season.news or due == season.now)
        store.schedule(tx, season.id, due, keep=keep)
    for match in season.new_matches:
        stage_match(host, tx, match)
    mail.queue_mail(tx, season)
    if season.record.chat and (season.news or not loaded.record):
        tx.schedule(WEBHOOKS, chat_item("season", season.id), tx.now)
    return loaded.guard(tx)


def record_result(host: Host, match: Match) -> None:
    for season in readable_seasons(host, filter(None, [match.record.season])):
        change_season(host, season.id, lambda held: rounds.record_result(held, match.id, match))


def advance_season(host: Host, season_id: str) -> None:
    """Do all that is due. It is safe to interrupt and to repeat."""
    try:
        season = load_season(host, season_id)
    except Refusal as refusal:
        if refusal.code != "not-found":
            raise
        host.lanes.finish(TURNS, SEASON_PREFIX + season_id)
        return
    if season.record.game not in GAMES:
        # The operator may install it again.
        host.lanes.postpone(TURNS, SEASON_PREFIX + season_id, season.now + HOUR)
        return
    if released := rounds.unreleased(season):
        for table in released:
            _change_table(host, table.match, rounds.release_match)
        change_season(host, season_id, rounds.mark_released)
    playing = list(readable_matches(host, (table.match for table in rounds.unfinished(season))))
    for match in playing:
        # An earlier release didn't tell a table its round's limit.
        if season.record.round_days and match.record.stops_at is None and not match.over:
            _change_table(host, match.id, partial(clock.set_stop, uptime=season.limit))

    def check(held: Season) -> tuple[list[str], StatusReason]:
        early = held.open_round and held.open_round.ended_early
        overdue = rounds.check_tables(held, {match.id: match for match in playing})
        return overdue, "round-ended" if early else "out-of-time"

    overdue, reason = change_season(host, season_id, check)
    for match_id in overdue:
        stopped = _change_table(host, match_id, partial(rounds.stop_table, reason=reason))
        record = partial(rounds.record_result, match_id=match_id, match=stopped)
        change_season(host, season_id, record)
    change_season(host, season_id, partial(_advance, host), reschedule=True)


def _advance(host: Host, season: Season) -> None:
    """A gathering that would lapse waits, as long as a match would, for invitees on vacation."""
    record = season.record
    if record.status == "inviting" and record.expires_at <= season.uptime:
        back = max((host.people.get(e.address).away_until for e in invitees(record)), default=0)
        latest = record.created_at + GATHERING_SECONDS + ALLOWANCE_DAYS * DAY
        if (wait := min(back, latest) + ANSWER_WAIT_SECONDS - season.now) > 0:
            record.expires_at = season.uptime + wait
    rounds.advance(season)


def _change_table(host: Host, match_id: str, action: Callable[[Match], None]) -> Match | None:
    """None if the match is lost or damaged."""
    with suppress_damage(), suppress_refusal("unknown-match"):
        return change_match(host, match_id, returning(action))
    return None


def is_uncounted(host: Host, match_id: str) -> bool:
    return host.lanes.holds(TURNS, RESULT_PREFIX + match_id)


def count_result(host: Host, match_id: str) -> None:
    """Count an ended match in its season and in its players' ratings.

    It is safe to repeat: a season keeps only a table's first result, and ratings change in the
    write that takes the result off the queue.
    """
    record_result(host, load_match(host, match_id))

    def rate(tx: Transaction) -> None:
        if is_uncounted(host, match_id):
            # Loaded again, so that a player who has just deleted their account isn't rated.
            ratings.count_match(host, tx, load_match(host, match_id))
            tx.schedule(TURNS, RESULT_PREFIX + match_id, None)

    ratings.change(host, rate)
