"""Reading table talk, hiding it, resetting names, and the operator's list of reports."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import partial

from backline_matches.core.service import change_match, load_matches
from backline_matches.core.store import history, indexes
from backline_matches.host import Host
from backline_matches.logs import service as logs
from backline_matches.model.journal import SeenEvent
from backline_matches.model.match import Match
from backline_matches.notifications import store as notifications_store
from backline_matches.store import revocations
from backline_matches.store.rate_limits import Limit
from backline_matches.store.transaction import Transaction
from backline_matches.talk.rules import lines, moderation, transcript
from backline_matches.talk.rules.transcript import TalkLine
from backline_schemas.records.seat import NameKind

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


def hide_lines(host: Host, match_id: str, numbers: Collection[int], *, by_operator: bool) -> None:
    """Only the operator's hiding closes a line's reports."""

    def change(match: Match) -> None:
        moderation.hide(match, history.page_reader(host.redis), numbers)
        if by_operator:
            transcript.close_reports(match, numbers)

    def note(match: Match, tx: Transaction) -> None:
        lines = transcript.pick(transcript.read(match, history.pages(host.redis, match)), numbers)
        by = "by-operator" if by_operator else "by-organiser"
        revocations.add(tx, "hide", match_id, by, *(line.mark for line in lines))

    limit_moderating(host, match_id, by_operator)
    change_match(host, match_id, change, also=note)
    if by_operator:
        logs.record_action(host, "hide-talk", match=match_id)


def open_reports(host: Host) -> list[OpenReport]:
    """Oldest first, from the matches that have waited longest."""
    found = []
    for match in reported_matches(host):
        lines = {line.number: line for line in read_lines(host, match)}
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


def dismiss_reports(host: Host, match_id: str, numbers: Collection[int] | None) -> int:
    """Close the reports of some lines, or with None all in the match. Returns how many."""
    closed = change_match(host, match_id, partial(transcript.close_reports, numbers=numbers))
    if closed:
        logs.record_action(host, "dismiss-reports", match=match_id)
    return closed


def limit_moderating(host: Host, place: str, by_operator: bool) -> None:
    if not by_operator:
        host.limits.spend(MODERATING, place)


def reset_in_match(
    host: Host, match_id: str, what: NameKind, number: int | None, name: str | None = None
) -> None:
    def change(match: Match) -> tuple[str, str]:
        if number is None:
            old = match.full_title
            moderation.reset_title(match)
            return old, match.full_title
        old = moderation.seat_at(match, number).name
        if what == "name":
            moderation.reset_name(match, history.page_reader(host.redis), number, name)
        else:
            moderation.reset_band(match, history.page_reader(host.redis), number)
        return old, match.names[number]

    def note(match: Match, tx: Transaction) -> None:
        revocations.add(tx, "reset", match_id, what, *reset_details(number))

    old, new = change_match(host, match_id, change, also=note)
    notifications_store.rename_in_old_notes(host.redis, match_id, old, new)


def reset_details(number: int | None) -> list[str]:
    return [] if number is None else [str(number)]


def heard_events(
    host: Host, match: Match, reader: int | None, after: int, limit: int
) -> list[SeenEvent]:
    found = history.events(host.redis, match, reader, after, limit)
    return [lines.as_heard(match, reader, event) for event in found]


def read_lines(host: Host, match: Match) -> list[TalkLine]:
    """All of them, muted or not."""
    return transcript.read(match, history.pages(host.redis, match))
