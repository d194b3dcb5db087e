"""Hiding talk and resetting names, by the organiser or the operator, and the operator's reports."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import partial

from backline_matches.domain.match import Match
from backline_matches.domain.seasons import members
from backline_matches.domain.seasons.season import Season
from backline_matches.domain.table_talk import moderation, reports, transcript
from backline_matches.host import Host
from backline_matches.services import action_log, talk
from backline_matches.services.seasons.changes import change_season, readable_seasons
from backline_matches.services.unit_of_work import (
    change_match,
    load_match,
    load_matches,
    readable_matches,
)
from backline_matches.store import indexes, notes, revocations
from backline_matches.store.rate_limits import Limit
from backline_matches.store.transaction import Transaction
from backline_schemas.errors import Refusal
from backline_schemas.records.match import NameKind

MODERATING = Limit("moderating", "200 per day", "removals of talk and names")
MAX_REPORTED_MATCHES = 100


@dataclass(frozen=True, slots=True)
class OpenReport:
    """`hidden` means that the organiser has hidden the line since."""

    match: str
    line: int
    text: str
    name: str
    address: str | None
    hidden: bool
    reported_by: int
    reported_at: float


def hide(host: Host, match_id: str, numbers: Collection[int], *, by_operator: bool) -> None:
    """Only the operator's hiding closes a line's reports."""

    def change(match: Match) -> None:
        moderation.hide(match, host.history.pages, numbers)
        if by_operator:
            reports.close(match, numbers)

    def note(match: Match, tx: Transaction) -> None:
        lines = transcript.pick(transcript.read(match, host.history.pages(match)), numbers)
        by = "by-operator" if by_operator else "by-organiser"
        revocations.add(tx, "hide", match_id, by, *(line.mark for line in lines))

    _limit(host, match_id, by_operator)
    change_match(host, match_id, change, also=note)
    if by_operator:
        action_log.record(host, "hide-talk", match=match_id)


def reset(
    host: Host, match_id: str, what: NameKind, number: int | None, *, by_operator: bool
) -> None:
    """At a season's table, a member's name or the title is reset throughout the season."""
    _require_number(what, number, "seat")
    _limit(host, match_id, by_operator)
    match = load_match(host, match_id)
    season = next(readable_seasons(host, filter(None, [match.record.season])), None)
    member = _member_at(season, match, number) if season else None
    if season and (what == "title" or member is not None):
        reset_throughout(host, season.id, what, member)
    else:
        reset_in_match(host, match_id, what, number)
    if by_operator:
        action_log.record(host, f"reset-{what}", match=match_id, seat=number)


def reset_in_season(
    host: Host, season_id: str, what: NameKind, member: int | None, *, by_operator: bool
) -> None:
    _require_number(what, member, "member")
    _limit(host, season_id, by_operator)
    reset_throughout(host, season_id, what, member)
    if by_operator:
        action_log.record(host, f"reset-season-{what}", season=season_id, seat=member)


def open_reports(host: Host) -> list[OpenReport]:
    """Oldest first, from the matches that have waited longest."""
    found = []
    for match in reported_matches(host):
        lines = {line.number: line for line in talk.lines(host, match)}
        for each in match.record.reports:
            line = lines.get(each.line)
            name, address = (line.name, line.address) if line else ("", None)
            hidden = not (line and line.fact.text)
            found.append(
                OpenReport(match.id, each.line, each.text, name, address, hidden, each.by, each.at)
            )
    return sorted(found, key=lambda each: each.reported_at)


def count_open_reports(host: Host) -> int:
    return sum(len(match.record.reports) for match in reported_matches(host))


def reported_matches(host: Host) -> list[Match]:
    matches = load_matches(host, indexes.reported(host.redis, MAX_REPORTED_MATCHES))
    return [match for match in matches if match.record.reports]


def dismiss(host: Host, match_id: str, numbers: Collection[int] | None) -> int:
    """Close the reports of some lines, or with None all in the match. Returns how many."""
    closed = change_match(host, match_id, partial(reports.close, numbers=numbers))
    if closed:
        action_log.record(host, "dismiss-reports", match=match_id)
    return closed


def _limit(host: Host, place: str, by_operator: bool) -> None:
    if not by_operator:
        host.limits.spend(MODERATING, place)


def _require_number(what: NameKind, number: int | None, field: str) -> None:
    if (number is None) != (what == "title"):
        detail = f"A name or a band needs its {field}'s number, and a title takes none."
        raise Refusal("invalid", detail, field=field)


def _member_at(season: Season, match: Match, number: int | None) -> int | None:
    tables = (table for each in season.record.rounds for table in each.tables)
    seated = next((table.members for table in tables if table.match == match.id), ())
    if number is None or not 0 <= number < len(seated) or match.seats[number].substitute:
        return None
    return seated[number]


def reset_throughout(host: Host, season_id: str, what: NameKind, member: int | None) -> None:
    """The season first, so that no new round takes the old name. It is safe to run again."""

    def change(season: Season) -> tuple[Season, str, str]:
        if member is None:
            old, season.record.title = f"“{season.title}”", None
            return season, old, f"“{season.title}”"
        if not 0 <= member < len(season.members):
            raise Refusal("not-found", f"This season has no member {member}.")
        old = season.names[member]
        if what == "name":
            members.reset_name(season, member)
        else:
            season.members[member].band = None
        return season, old, season.names[member]

    season, old, new = change_season(host, season_id, change)
    if old != new:
        notes.reword(host.redis, {season_id: moderation.renamer(season.names, old, new)})
    tables = (table for each in season.record.rounds for table in each.tables)
    for match in readable_matches(
        host, [t.match for t in tables if member is None or member in t.members]
    ):
        if member is None:
            reset_in_match(host, match.id, what, None)
            continue
        for number in range(len(match.seats)):
            if _member_at(season, match, number) == member:
                reset_in_match(host, match.id, what, number, season.members[member].name)
    with host.transaction() as tx:
        revocations.add(tx, "reset-season", season_id, what, *_as_details(member))


def reset_in_match(
    host: Host, match_id: str, what: NameKind, number: int | None, name: str | None = None
) -> None:
    def change(match: Match) -> tuple[Match, str, str]:
        if number is None:
            old = match.full_title
            moderation.reset_title(match)
            return match, old, match.full_title
        old = moderation.seat_at(match, number).name
        if what == "name":
            moderation.reset_name(match, host.history.pages, number, name)
        else:
            moderation.reset_band(match, host.history.pages, number)
        return match, old, match.names[number]

    def note(match: Match, tx: Transaction) -> None:
        revocations.add(tx, "reset", match_id, what, *_as_details(number))

    match, old, new = change_match(host, match_id, change, also=note)
    if old != new:
        notes.reword(host.redis, {match_id: moderation.renamer(match.names, old, new)})


def _as_details(number: int | None) -> list[str]:
    return [] if number is None else [str(number)]
