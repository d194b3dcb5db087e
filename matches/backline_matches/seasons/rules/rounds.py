"""A season's course: its start, each round with its tables, and its end."""

from collections.abc import Mapping, Sequence

from backline_matches.auth.credentials import OPERATOR
from backline_matches.core.rules import clock, results, status
from backline_matches.core.rules.turns import STAND_IN_BOT
from backline_matches.invitations import rules as invitations_rules
from backline_matches.model.match import Match
from backline_matches.model.names import bot_names, with_suffix
from backline_matches.model.times import DAY
from backline_matches.seasons.rules import members, pairing
from backline_matches.seasons.rules.season import News, Season
from backline_matches.seasons.rules.standings import standings
from backline_matches.seats.rules.creation import MatchRequest, check_content, new_match, terms_of
from backline_matches.seats.rules.seating import SeatRequest
from backline_schemas.errors import Refusal, suppress_refusal
from backline_schemas.records.match import StatusReason
from backline_schemas.records.season import Finish, Round, SeasonStatus, Table

_MIN_CHECK_SECONDS = 5

STALL_SECONDS = 21 * DAY
STALL_TURNS = 2
QUIET_TURNS = 3


def start(season: Season) -> None:
    """Start with the members who have accepted. The others can still join a later round."""
    if season.record.status != "active":
        season.require("inviting")
        if len(season.playing) < 2:
            raise Refusal("season-not-active", "A season needs two members who have accepted.")
        season.record.status = "active"
        _seat_round(season)


def start_if_all_answered(season: Season) -> None:
    """A season with a join link may gain more members, so only its organiser starts it."""
    record = season.record
    waiting = record.open or any(member.status == "invited" for member in season.members)
    if record.status == "inviting" and not waiting and len(season.playing) > 1:
        start(season)


def invite_again(season: Season) -> None:
    season.invited += [
        each.number for each in invitations_rules.repeat_invitations(season.record, season.now)
    ]


def end_round(season: Season, number: int) -> None:
    """Stop a round's unfinished tables. It takes a number so that a repeat can't end the next."""
    if not 1 <= number <= len(season.record.rounds):
        raise Refusal("invalid", f"Round {number} has not begun.", field="round")
    chosen = season.record.rounds[number - 1]
    if not chosen.closed and (chosen.ends_at is None or chosen.ends_at > season.uptime):
        chosen.ends_at, chosen.ended_early = season.uptime, True


def call_off(season: Season) -> None:
    """Tables that are being played go on as ordinary matches, and no longer count."""
    if season.record.status != "abandoned":
        season.require("inviting", "active")
        _end(season, "abandoned")


def unfinished(season: Season) -> list[Table]:
    current = season.open_round
    return [table for table in current.tables if table.result is None] if current else []


def unreleased(season: Season) -> list[Table]:
    """The tables of a season that was called off, whose matches still take themselves for its."""
    rounds = season.record.rounds[-1:] if season.record.status == "abandoned" else []
    return [t for each in rounds for t in each.tables if t.result is None and not t.released]


def release_match(match: Match) -> None:
    match.record.season, match.record.stops_at, match.record.places = None, None, ()


def mark_released(season: Season) -> None:
    for table in unreleased(season):
        table.released = True


def record_result(season: Season, match_id: str, match: Match | None) -> None:
    for table in unfinished(season):
        if table.match == match_id:
            _record_table(table, match)


def check_tables(season: Season, matches: Mapping[str, Match]) -> list[str]:
    """Note how far each table has got, and return those to stop. `matches` lacks any lost one."""
    overdue, timed_out = [], season.limit is not None and season.limit <= season.uptime
    for table in unfinished(season):
        if match := matches.get(table.match):
            note_progress(season, table, match)
        if timed_out or has_stalled(season, table, match) or (match and match.over):
            overdue.append(table.match)
    return overdue


def advance(season: Season) -> None:
    """Do what is due. When nothing is, it changes nothing."""
    record, current = season.record, season.open_round
    if record.status == "inviting" and record.expires_at <= season.uptime:
        call_off(season)
    if late := invitations_rules.report_unanswered(record, season.now):
        season.notify(record.organiser, "season-unanswered", *late)
    if current is None or unfinished(season):
        return
    current.closed = True
    season.news.append(News("round-ended", len(record.rounds)))
    if current.final or len(season.playing) < 2:
        _end(season, "finished")
    elif len(record.rounds) < record.round_count:
        _seat_round(season)
    elif record.final:
        _seat_final(season)
    else:
        _end(season, "finished")


def due_at(season: Season) -> float | None:
    """When the season next needs `check_tables` and `advance`."""
    record, current, limit = season.record, season.open_round, season.limit
    if season.over:
        return season.now if unreleased(season) else None
    if current and not unfinished(season):
        return season.now
    interval: float = min(DAY, max(record.turn_seconds, _MIN_CHECK_SECONDS)) if current else DAY
    if (report_at := invitations_rules.report_at(record)) is not None:
        interval = min(interval, max(report_at - season.now, 0))
    left = interval if limit is None else limit - season.uptime
    # During an outage uptime stands still, so a limit that is near comes no nearer.
    return season.now if left <= 0 else season.now + min(interval, max(left, 1))


def _seat_round(season: Season) -> None:
    record, number = season.record, len(season.record.rounds) + 1
    sizes = pairing.table_sizes(len(season.playing), record.table_size, _seat_counts(season))
    fillers = range(-1, len(season.playing) - sum(sizes) - 1, -1)
    # Fillers are paired like anyone else, so that nobody sits with one more often than need be.
    earlier = [_with_fillers(table.members) for each in record.rounds for table in each.tables]
    seating = pairing.seat_round(
        [*season.playing, *fillers],
        sizes,
        earlier,
        rounds_left=record.round_count - number + 1,
        seed=season.dice(f"round/{number}").below(2**32),
    )
    seated = [
        new_table(
            season,
            [player if player >= 0 else None for player in players],
            f"round {number}, table {at}" if len(seating) > 1 else f"round {number}",
        )
        for at, players in enumerate(seating, 1)
    ]
    _open(season, Round(seated))


def _seat_final(season: Season) -> None:
    """Seat the best members who are still playing. A tie for the last seat is drawn by lot."""
    rows = [row for row in standings(season.record) if row.member in season.playing]
    drawn = sorted(season.dice("final").shuffled(rows), key=lambda row: row.rank)
    finalists: list[int | None] = [row.member for row in drawn[: season.record.table_size]]
    size = min(each for each in _seat_counts(season) if each >= len(finalists))
    finalists += [None] * (size - len(finalists))
    left_out = drawn[season.record.table_size :]
    level = [row.member for row in rows if left_out and row.rank == left_out[0].rank]
    by_lot = tuple(level) if set(level) & set(finalists) else ()
    _open(season, Round([new_table(season, finalists, "final")], final=True, drawn=by_lot))


def _seat_counts(season: Season) -> tuple[int, ...]:
    """If an upgraded game can't use the season's content, its built-in content takes over."""
    with suppress_refusal("invalid-content"):
        content = check_content(season.game, season.content_text)
        if season.record.table_size in content.seat_counts:
            return content.seat_counts
    season.packed_content, season.custom_content = b"", False
    return check_content(season.game, None).seat_counts


def _open(season: Season, new: Round) -> None:
    if days := season.record.round_days:
        new.ends_at = season.uptime + days * DAY
        for match in season.new_matches:
            clock.set_stop(match, new.ends_at)
    season.record.rounds.append(new)
    season.news.append(News("round-started", len(season.record.rounds)))


def _end(season: Season, status: SeasonStatus) -> None:
    if current := season.open_round:
        current.closed = True
    season.record.status, season.record.ended_at = status, season.now
    season.news.append(News("finished" if status == "finished" else "abandoned"))


def _with_fillers(seated: Sequence[int | None]) -> list[int]:
    players = [member for member in seated if member is not None]
    return [*players, *range(-1, len(players) - len(seated) - 1, -1)]


def new_table(season: Season, seated: Sequence[int | None], label: str) -> Table:
    """Start its match. `label` ends the match's title."""
    record, seats = season.record, list[SeatRequest]()
    names = bot_names(season.game, (member.name for member in season.members))
    for number in seated:
        if number is None:
            seats.append(SeatRequest(name=next(names), bot=STAND_IN_BOT))
        else:
            seats.append(members.as_request(season.members[number]))
    request = MatchRequest(
        **terms_of(record),
        seats=seats,
        content=season.content_text,
        title=with_suffix(season.title, f", {label}"),
        invite=False,
        organiser=record.organiser,
    )
    match = new_match(request, OPERATOR, season.now, season.downtime, season=season.id)
    match.record.organiser_invites = record.organiser_invites
    match.custom_content, season.packed_content = season.custom_content, match.packed_content
    season.new_matches.append(match)
    return Table(match.id, tuple(seated), turn=match.record.turn, turn_seen_at=season.uptime)


def _record_table(table: Table, match: Match | None) -> None:
    """Store a table's result, once. `match` is None if it was lost."""
    table.stopped = match is None or match.record.outcome is None
    if match is None:
        table.result = (Finish(1, won=False, forfeited=False),) * len(table.members)
    else:
        # One that is being deleted, or that an earlier release ended, has no places of its own.
        table.result = match.record.places or results.season_places(match)


def note_progress(season: Season, table: Table, match: Match) -> None:
    on_vacation = any(
        match.seats[number].attendance.away_until > match.now for number in match.waiting_for
    )
    if match.record.turn != table.turn or on_vacation:
        table.turn, table.turn_seen_at = match.record.turn, season.uptime


def has_stalled(season: Season, table: Table, match: Match | None) -> bool:
    turn, idle = season.record.turn_seconds, season.uptime - table.turn_seen_at
    if match and match.record.status_reason == "everyone-quiet":
        paused_for = match.now - match.record.clock.started_at
        if min(idle, paused_for) >= QUIET_TURNS * turn:
            return True
    return idle >= STALL_SECONDS + STALL_TURNS * turn


def stop_table(match: Match, reason: StatusReason) -> None:
    if not match.over:
        status.abandon(match, reason)
