"""Resetting a name or a title, which at a season's table holds throughout the season."""

from backline_matches.core.service import load_match, readable_matches
from backline_matches.host import Host
from backline_matches.logs import service as logs
from backline_matches.model.match import Match
from backline_matches.notifications import store as notifications_store
from backline_matches.seasons.rules import members
from backline_matches.seasons.rules.season import Season
from backline_matches.seasons.service.changes import change_season, readable_seasons
from backline_matches.store import revocations
from backline_matches.talk.service import limit_moderating, reset_details, reset_in_match
from backline_schemas.errors import Refusal
from backline_schemas.records.seat import NameKind


def reset(
    host: Host, match_id: str, what: NameKind, number: int | None, *, by_operator: bool
) -> None:
    """At a season's table, a member's name or the title is reset throughout the season."""
    _require_number(what, number, "seat")
    limit_moderating(host, match_id, by_operator)
    match = load_match(host, match_id)
    season = next(readable_seasons(host, filter(None, [match.record.season])), None)
    member = _member_at(season, match, number) if season else None
    if season and (what == "title" or member is not None):
        reset_throughout(host, season.id, what, member)
    else:
        reset_in_match(host, match_id, what, number)
    if by_operator:
        logs.record_action(host, f"reset-{what}", match=match_id, seat=number)


def reset_in_season(
    host: Host, season_id: str, what: NameKind, member: int | None, *, by_operator: bool
) -> None:
    _require_number(what, member, "member")
    limit_moderating(host, season_id, by_operator)
    reset_throughout(host, season_id, what, member)
    if by_operator:
        logs.record_action(host, f"reset-season-{what}", season=season_id, seat=member)


def _require_number(what: NameKind, number: int | None, field: str) -> None:
    if (number is None) != (what == "title"):
        detail = f"A name needs its {field}'s number, and a title takes none."
        raise Refusal("invalid", detail, field=field)


def _member_at(season: Season, match: Match, number: int | None) -> int | None:
    tables = (table for each in season.record.rounds for table in each.tables)
    seated = next((table.members for table in tables if table.match == match.id), ())
    if number is None or not 0 <= number < len(seated) or match.seats[number].seating.substitute:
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
    notifications_store.rename_in_old_notes(host.redis, season_id, old, new)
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
        revocations.add(tx, "reset-season", season_id, what, *reset_details(member))
