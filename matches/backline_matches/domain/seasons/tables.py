"""One table of a round: the match that is played at it, its result, and whether it has stalled."""

from collections.abc import Sequence
from contextlib import suppress

from backline_matches.domain import status
from backline_matches.domain.calendar import DAY
from backline_matches.domain.creation import OPERATOR, MatchRequest, new_match
from backline_matches.domain.match import Match
from backline_matches.domain.ranks import ranks_of
from backline_matches.domain.ratings import gave_up
from backline_matches.domain.seasons import members
from backline_matches.domain.seasons.season import Season
from backline_matches.domain.seats.names import FILLER_BOT, distinct
from backline_matches.domain.seats.seating import SeatRequest
from backline_matches.domain.titles import with_suffix
from backline_matches.domain.turns import STAND_IN_BOT
from backline_schemas.records.format import UnreadableError
from backline_schemas.records.season import Finish, Table

STALL_SECONDS = 21 * DAY
STALL_TURNS = 2
QUIET_TURNS = 3


def new_table(season: Season, seated: Sequence[int | None], label: str) -> Table:
    """Start its match. `label` ends the match's title."""
    record, seats = season.record, list[SeatRequest]()
    taken = {member.name for member in season.members}
    for number in seated:
        if number is None:
            seats.append(SeatRequest(name=distinct(FILLER_BOT, taken), bot=STAND_IN_BOT))
            taken.add(seats[-1].name)
        else:
            seats.append(members.as_request(season.members[number]))
    request = MatchRequest(
        game=record.game,
        seats=seats,
        title=with_suffix(season.title, f", {label}"),
        options=record.options,
        turn_seconds=record.turn_seconds,
        time_zone=record.time_zone,
        skip_weekends=record.skip_weekends,
        invite=False,
        private=record.private,
        organiser=record.organiser,
    )
    match = new_match(request, OPERATOR, season.now, season.downtime, season=season.id)
    match.record.organiser_invites = record.organiser_invites
    season.new_matches.append(match)
    return Table(match.id, tuple(seated), turn=match.record.turn, turn_seen_at=season.uptime)


def record_result(table: Table, match: Match | None) -> None:
    """For a match that is over, or with None one that is lost. Only the first call counts.

    A match that was stopped is ranked by its scores at that moment, and nobody wins it.
    """
    if table.result is not None:
        return
    outcome = match.record.outcome if match else None
    table.stopped = outcome is None
    if match is None:
        table.result = (Finish(1, won=False, forfeited=False),) * len(table.members)
        return
    ranks = (
        ranks_of(match.game, outcome.scores, outcome.winners) if outcome else _ranks_so_far(match)
    )
    table.result = tuple(
        Finish(
            rank,
            won=outcome is not None and number in outcome.winners,
            forfeited=seat.substitute or gave_up(seat),
        )
        for number, (seat, rank) in enumerate(zip(match.seats, ranks, strict=True))
    )


def note_progress(season: Season, table: Table, match: Match) -> None:
    on_vacation = any(match.seats[number].away_until > match.now for number in match.waiting_for)
    if match.record.turn != table.turn or on_vacation:
        table.turn, table.turn_seen_at = match.record.turn, season.uptime


def has_stalled(season: Season, table: Table, match: Match | None) -> bool:
    turn, idle = season.record.turn_seconds, season.uptime - table.turn_seen_at
    if match and match.record.status_reason == "everyone-quiet":
        paused_for = match.now - match.record.clock.started_at
        if min(idle, paused_for) >= QUIET_TURNS * turn:
            return True
    return idle >= STALL_SECONDS + STALL_TURNS * turn


def stop(match: Match) -> None:
    if not match.over:
        status.abandon(match, "out-of-time")


def _ranks_so_far(match: Match) -> list[int]:
    with suppress(UnreadableError):
        return ranks_of(match.game, match.game.scores(match.state))
    return [1] * len(match.seats)
