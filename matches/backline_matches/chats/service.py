"""The chat of a match, a season or a person: its address, its next post, and its failures.

Posts are not queued. A chat's owner is checked on a timer, and what a spectator can see
is compared with what the chat was told. So neither a post nor its timing depends on a secret, and
all that happened between two posts is one post.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal, TypeAlias

from backline_games.words import counted, listed
from backline_matches.chats.rules import read_chat
from backline_matches.core.rules import clock, results
from backline_matches.core.service import change_match, load_match, load_matches, returning
from backline_matches.host import Host
from backline_matches.model.addresses import person_id
from backline_matches.model.match import Match
from backline_matches.model.times import HOUR, MINUTE, in_words
from backline_matches.notifications.rules.timing import quiet_until
from backline_matches.notifications.store import notify_address
from backline_matches.people.service import decisions
from backline_matches.play.service.briefing import situation, zone_of
from backline_matches.seasons.rules.season import News, Season
from backline_matches.seasons.service.changes import change_season, load_season
from backline_matches.seasons.service.mail import bulletin_of, standing_line
from backline_matches.store.lanes import WEBHOOKS, chat_item
from backline_matches.store.rate_limits import Limit
from backline_matches.store.transaction import Transaction
from backline_schemas.errors import Refusal
from backline_schemas.records.hooks import Chat, ChatProgress
from backline_schemas.records.people import Person

_GREETING = "This chat will hear who is awaited, when a deadline is near, and the results."
_NEAR_SHARE = 1 / 3
_MAX_STANDINGS = 10
_PING_GREETING = "You will be pinged here when it is your move."
_PING_AFTER_SECONDS = 30
"""So that someone who is at the table can answer first."""
_MAX_PING_LINES = 5
_SEQUEL_SECONDS = 2


@dataclass(frozen=True, slots=True)
class Pinged:
    """A person, as the owner of a chat."""

    record: Person
    now: float


Kind: TypeAlias = Literal["match", "season", "person"]
Owner: TypeAlias = Match | Season | Pinged

CHANGES = Limit("chat-changes", "20 per day", "changes of this chat's address")
POSTS = Limit("chat-posts", "30 per hour", "posts to one chat")
"""Counted for each chat's address, however many matches and seasons post to it."""


@dataclass(frozen=True, slots=True)
class Pace:
    """Seconds between two checks, and from the last post to an urgent one and to any other."""

    check: float
    urgent: float
    routine: float


MATCH_PACE = Pace(MINUTE, 15 * MINUTE, HOUR)
SEASON_PACE = Pace(5 * MINUTE, HOUR, 6 * HOUR)


@dataclass(frozen=True, slots=True)
class Post:
    """The lines hold typed text. The link is no credential."""

    lines: list[str]
    link: str
    told: ChatProgress
    tables: tuple[str, ...] = ()
    """The matches of a season that its last lines are about."""

    def shortened(self) -> "Post":
        """Without its last table, which is left for the next post."""
        matches = {each: at for each, at in self.told.matches.items() if each != self.tables[-1]}
        told = ChatProgress(matches, self.told.news, more=True)
        return Post(self.lines[:-1], self.link, told, self.tables[:-1])


def next_post(host: Host, owner: Owner, chat: Chat) -> Post | None:
    if chat.switched_off or chat.not_before > owner.now:
        return None
    if isinstance(owner, Match):
        return _for_match(host, owner, chat)
    if isinstance(owner, Pinged):
        return _for_person(host, owner, chat)
    return _for_season(host, owner, chat)


def next_check(owner: Owner) -> float | None:
    """When to check the chat next, or None if nothing is left to post."""
    chat = owner.record.chat
    if chat is None or chat.switched_off:
        return None
    if not isinstance(owner, Pinged) and owner.over and chat.told == _final_progress(owner):
        return None
    if chat.not_before > owner.now:
        return chat.not_before
    if chat.told and chat.told.more and chat.posted_at + _SEQUEL_SECONDS > owner.now:
        return chat.posted_at + _SEQUEL_SECONDS
    return owner.now + (SEASON_PACE if isinstance(owner, Season) else MATCH_PACE).check


def _for_match(host: Host, match: Match, chat: Chat) -> Post | None:
    told, stage = chat.told or ChatProgress(), _stage(match)
    before = told.matches.get(match.id)
    if stage == before or (chat.told and stage == "resolving"):
        return None
    is_milestone = match.over or before in (None, "inviting")
    if not (is_milestone or _is_time_to_post(chat, MATCH_PACE, [match])):
        return None
    lines = [f"{match.full_title}: {_status_line(match)}", *results.placings(match)]
    lines += [] if chat.told else [_GREETING]
    return Post(lines, host.urls.table(match.id), ChatProgress({match.id: stage}))


def _for_season(host: Host, season: Season, chat: Chat) -> Post | None:
    history, current = _history(season), season.open_round
    told = chat.told or ChatProgress(news=len(history))
    tables = current.tables if current else []
    ids = [table.match for table in tables]
    matches = load_matches(host, ids)
    fresh = [m for m in matches if _stage(m) not in (told.matches.get(m.id), "resolving")]
    bulletin = bulletin_of(replace(season, news=history[told.news :]))
    if chat.told and not (
        bulletin or (told.more and fresh) or _is_time_to_post(chat, SEASON_PACE, fresh)
    ):
        return None

    lines = [season.full_title]
    if bulletin:
        lines += [" ".join(bulletin.paragraphs)]
        lines += [standing_line(season, row) for row in bulletin.standings[:_MAX_STANDINGS]]
    lines += [] if chat.told else [_GREETING]
    fresh.sort(key=lambda each: (each.id in told.matches, not _is_urgent(each)))
    for match in fresh:
        at = ids.index(match.id)
        label = "The final" if current and current.final else f"Table {at + 1}"
        names = ", ".join(season.names_at(tables[at], match))
        players = "" if match.id in told.matches else f" ({names})"
        lines.append(f"{label}{players}: {_status_line(match)}")
    stages = {each: told.matches[each] for each in ids if each in told.matches}
    stages |= {match.id: _stage(match) for match in fresh}
    progress = ChatProgress(stages, len(history))
    return Post(lines, host.urls.season(season.id), progress, tuple(match.id for match in fresh))


def _for_person(host: Host, owner: Pinged, chat: Chat) -> Post | None:
    """Only moves are told, since anyone can see whom a match awaits."""
    person, now, told = owner.record, owner.now, chat.told or ChatProgress()
    turns, lines = {}, []
    for each in decisions.of_person(host, person.address):
        if each.kind != "move" or not isinstance(match := each.place, Match):
            continue
        turn = str(match.record.turn)
        if told.matches.get(match.id) != turn:
            zone, seat = zone_of(host, match, each.number), match.seats[each.number]
            asked_at = match.record.clock.started_at + _PING_AFTER_SECONDS
            if max(asked_at, seat.attendance.away_until, quiet_until(person, now, zone)) > now:
                continue
            until = f", until {in_words(each.due, zone)}" if each.due else ""
            lines.append(f"Your move in {match.full_title}{until}.")
        turns[match.id] = turn
    if more := len(lines[_MAX_PING_LINES:]):
        lines[_MAX_PING_LINES:] = [f"And {counted(more, 'more move')}."]
    if not chat.told and quiet_until(person, now, person.time_zone or "UTC") == now:
        lines.append(_PING_GREETING)
    return Post(lines, f"{host.urls.base}/next", ChatProgress(turns)) if lines else None


def _final_progress(owner: Match | Season) -> ChatProgress:
    if isinstance(owner, Match):
        return ChatProgress({owner.id: _stage(owner)})
    return ChatProgress(news=len(_history(owner)))


def _history(season: Season) -> list[News]:
    """All of its news so far. The list only ever grows."""
    history = []
    for number, each in enumerate(season.record.rounds, 1):
        history.append(News("round-started", number))
        if each.closed and all(table.result is not None for table in each.tables):
            history.append(News("round-ended", number))
    if season.over:
        history.append(News("finished" if season.record.status == "finished" else "abandoned"))
    return history


def _is_time_to_post(chat: Chat, pace: Pace, fresh: list[Match]) -> bool:
    return any(
        match.now >= chat.posted_at + (pace.urgent if _is_urgent(match) else pace.routine)
        for match in fresh
    )


def _stage(match: Match) -> str:
    record = match.record
    if record.status != "active":
        return record.status
    return (
        "resolving"
        if record.closed
        else f"{record.turn}{' near' if _deadline_is_near(match) else ''}"
    )


def _is_urgent(match: Match) -> bool:
    return match.over or _deadline_is_near(match)


def _deadline_is_near(match: Match) -> bool:
    deadline = clock.answer_by(match)
    return deadline is not None and deadline - match.now <= match.record.turn_seconds * _NEAR_SHARE


def _status_line(match: Match) -> str:
    if match.record.outcome:
        return results.verdict(match)
    # Those who are only invited have not agreed to be named.
    if match.record.status == "inviting":
        return "Gathering players."
    if (deadline := clock.answer_by(match)) is None:
        return situation(match)
    awaited = listed(match.names[number] for number in match.waiting_for)
    lead = "The deadline is near. Still waiting" if _deadline_is_near(match) else "Waiting"
    return f"{lead} for {awaited}, until {in_words(deadline, match.record.time_zone)}."


def load_owner(host: Host, kind: Kind, owner_id: str) -> Owner:
    if kind == "person":
        return _pinged(host, host.people.find(owner_id))
    return load_match(host, owner_id) if kind == "match" else load_season(host, owner_id)


def _pinged(host: Host, person: Person | None) -> Pinged:
    if person is None or not person.address:
        raise Refusal("not-found", "This account has been deleted.")
    return Pinged(person, host.now())


def set_pings(host: Host, person: Person, url: str) -> Chat | None:
    return set_chat(host, "person", person_id(person.address), url)


def set_chat(host: Host, kind: Kind, owner_id: str, url: str) -> Chat | None:
    """An empty address removes the chat. Giving a working address again changes nothing."""
    read = partial(read_chat, any_host=host.settings.private_webhooks, is_personal=kind == "person")
    wanted = read(url) if url.strip() else None
    if wanted:
        host.limits.spend(CHANGES, owner_id)

    def set_url(owner: Owner) -> None:
        held = owner.record.chat
        if not (held and wanted and held.url == wanted.url and not held.switched_off):
            owner.record.chat = wanted

    def schedule(owner: Owner, tx: Transaction) -> None:
        if owner.record.chat is wanted:
            tx.schedule(WEBHOOKS, chat_item(kind, owner_id), tx.now if wanted else None)

    return _change(host, kind, owner_id, set_url, schedule).record.chat


def record_check(
    host: Host, kind: Kind, owner_id: str, url: str | None, outcome: Callable[[Chat, float], None]
) -> None:
    """Apply `outcome` to the chat if it still has this address, and schedule the next check."""
    gave_up = False

    def record(owner: Owner) -> None:
        nonlocal gave_up
        gave_up = False
        if (chat := owner.record.chat) and chat.url == url and not chat.switched_off:
            outcome(chat, owner.now)
            gave_up = chat.switched_off

    def schedule(owner: Owner, tx: Transaction) -> None:
        tx.schedule(WEBHOOKS, chat_item(kind, owner_id), next_check(owner))
        if gave_up:
            _tell_owner(tx, owner)

    _change(host, kind, owner_id, record, schedule)


def _tell_owner(tx: Transaction, owner: Owner) -> None:
    if (chat := owner.record.chat) is None:
        return
    if isinstance(owner, Pinged):
        address = owner.record.address
        notify_address(tx, address, "pings-stopped", service=chat.service, fault=chat.last_fault)
    elif organiser := owner.record.organiser:
        match, season = (owner.id, None) if isinstance(owner, Match) else (None, owner.id)
        notify_address(
            tx,
            organiser,
            "chat-stopped",
            match=match,
            season=season,
            service=chat.service,
            fault=chat.last_fault,
        )


def _change(
    host: Host,
    kind: Kind,
    owner_id: str,
    action: Callable[[Owner], None],
    also: Callable[[Owner, Transaction], None],
) -> Owner:
    if kind == "person":
        return host.people.change_by_id(
            owner_id,
            lambda person: returning(action)(_pinged(host, person)),
            also=lambda person, tx: also(_pinged(host, person), tx),
        )
    if kind == "match":
        return change_match(host, owner_id, returning(action), also=also)
    return change_season(host, owner_id, returning(action), also=also)
