"""Loading a match, and storing a change to it together with the work that the change causes."""

import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import TypeVar

from backline_matches.core.rules import clock, vacations
from backline_matches.core.rules.turns import catch_up
from backline_matches.core.store import changes, effects, indexes
from backline_matches.core.store import matches as core_matches
from backline_matches.core.store.matches import Loaded
from backline_matches.host import Host
from backline_matches.model.match import Match, seat_of
from backline_matches.notifications import store as notifications_store
from backline_matches.store.lanes import WEBHOOKS, chat_item
from backline_matches.store.transaction import Guarded, Transaction
from backline_schemas.errors import suppress_refusal
from backline_schemas.records.format import UnreadableError
from backline_schemas.records.invitations import ANSWER_WAIT_SECONDS

log = logging.getLogger(__name__)

T = TypeVar("T")
Also = Callable[[Match, Transaction], None]

_MAX_SHARED_MATCHES = 50


def load_match(host: Host, match_id: str) -> Match:
    """A match to read. Changes to it are not stored."""
    match = core_matches.read_match(host, match_id).match
    catch_up(match)
    try:
        match.check_state()
    except UnreadableError:
        core_matches.report_damage(host, match_id)
    return match


def load_matches(host: Host, match_ids: Sequence[str]) -> list[Match]:
    """To list them, in one round trip and with no state decoded. It leaves out the unreadable."""
    matches = [loaded.match for loaded in core_matches.read_matches(host, match_ids)]
    for match in matches:
        clock.allow_for_downtime(match)
    return matches


def load_together(host: Host, match_ids: Sequence[str]) -> dict[str, Match]:
    """As `load_match` for each, in one round trip. It leaves out any that has a fault."""
    found = {}
    for loaded in core_matches.read_matches(host, match_ids):
        with suppress(Exception):
            catch_up(loaded.match)
            loaded.match.check_state()
            found[loaded.match.id] = loaded.match
    return found


def readable_matches(host: Host, match_ids: Iterable[str]) -> Iterator[Match]:
    return load_readable(host, load_match, match_ids)


def load_readable(host: Host, load: Callable[[Host, str], T], ids: Iterable[str]) -> Iterator[T]:
    """Load matches or seasons one at a time, and skip any that is removed or damaged."""
    for each in ids:
        try:
            with suppress_refusal("unknown-match", "not-found"):
                yield load(host, each)
        except UnreadableError as error:
            log.warning("Left out of a list: %s", error)


def add_match(host: Host, match: Match, tx: Transaction | None = None) -> bool:
    """Store a new match. False if its idempotency key has made one already."""
    stage_match(host, tx := tx or Transaction(match.now), match)
    return host.writer.commit_each([Loaded(match).guard(tx)])[0]


def stage_match(host: Host, tx: Transaction, match: Match) -> None:
    """Add a new match to a transaction that the caller commits."""
    _follow_vacations(host, match, range(len(match.seats)))
    _save(host, tx, Loaded(match), indexes.Indexed(), [None] * len(match.seats))
    if match.record.chat:
        tx.schedule(WEBHOOKS, chat_item("match", match.id), tx.now)


def change_match(
    host: Host,
    match_id: str,
    action: Callable[[Match], T],
    *,
    nonce: tuple[int, str] | None = None,
    also: Also | None = None,
) -> T:
    """Apply `action` and store the result atomically, starting over if another change won.

    So `action` may run more than once, and must touch nothing but the match. If it raises, nothing
    is stored. `nonce` is a seat and the nonce of its move. `also` adds to the same transaction.
    """

    def attempt() -> tuple[T, Guarded | None]:
        result, guarded = _apply(host, core_matches.read_match(host, match_id, nonce), action, also)
        # A repeat changes nothing, but its first attempt may not have reached a replica.
        # So with replicas, an empty transaction is still committed and waited for.
        return result, guarded if guarded.tx.arguments or host.writer.replicas else None

    return host.writer.compare_and_set("match", attempt)


def returning(action: Callable[[T], object]) -> Callable[[T], T]:
    """Makes a change return the match or season itself, as it was stored."""

    def change(subject: T) -> T:
        action(subject)
        return subject

    return change


def change_each(host: Host, match_ids: Sequence[str], action: Callable[[Match], None]) -> list[str]:
    """Try once to change each match, in two round trips. Returns those that raised or lost."""
    applied: dict[str, Guarded] = {}
    for loaded in core_matches.read_matches(host, match_ids):
        with suppress(Exception):
            applied[loaded.match.id] = _apply(host, loaded, action, None)[1]
    changed = {name: guarded for name, guarded in applied.items() if guarded.tx.arguments}
    stored = dict(zip(changed, host.writer.commit_each([*changed.values()]), strict=True))
    return [name for name in match_ids if name not in applied or stored.get(name) is False]


def _apply(
    host: Host, loaded: Loaded, action: Callable[[Match], T], also: Also | None
) -> tuple[T, Guarded]:
    match = loaded.match
    mail_before = effects.mail_times(match, host.settings.mail_hold_seconds)
    marks, indexed = changes.reader_marks(match), indexes.indexed(match)
    catch_up(match)
    # Normally these follow it already. This catches a vacation that was set as the seat was taken.
    _follow_vacations(host, match, vacations.out_of_time(match), is_last_chance=True)
    players = [(seat.address, seat.in_play) for seat in match.seats]
    result, tx = action(match), Transaction(match.now)
    arrived = (
        n for n, seat in enumerate(match.seats) if (seat.address, seat.in_play) != players[n]
    )
    _follow_vacations(host, match, arrived)
    if also:
        also(match, tx)
    _save(host, tx, loaded, indexed, mail_before)
    for seat in changes.changed_readers(match, marks):
        changes.publish(tx, match, seat)
    return result, loaded.guard(tx)


def _follow_vacations(
    host: Host, match: Match, numbers: Iterable[int], *, is_last_chance: bool = False
) -> None:
    for number in numbers:
        if (address := match.seats[number].address) and vacations.can_be_away(match, number):
            with suppress(UnreadableError):
                until = host.people.get(address).away_until
                if until + ANSWER_WAIT_SECONDS > match.now and (
                    is_last_chance or shows_vacation(host, match, number)
                ):
                    vacations.extend_to(match, number, until)


def shows_vacation(host: Host, match: Match, number: int) -> bool:
    """Anyone can invite any address, so a stranger isn't told that its owner is away.

    Such an invitation follows a vacation only once it would otherwise lapse.
    """
    seat, record = match.seats[number], match.record
    if seat.standing != "invited" or seat.attendance.away_until or not record.organiser_invites:
        return True
    return has_played_with(host, seat.address or "", record.organiser or "")


def has_played_with(host: Host, address: str, other: str) -> bool:
    """Whether the address has played in a match that the other played in or organised."""
    shared = host.people.shared_match_ids(other, address)[:_MAX_SHARED_MATCHES]
    return any(
        _played(match, address) and (_played(match, other) or match.record.organiser == other)
        for match in readable_matches(host, shared)
    )


def _played(match: Match, address: str) -> bool:
    return match.started and any(
        seat.address == address and seat.standing in ("playing", "minded", "resigned")
        for seat in match.seats
    )


def _save(
    host: Host,
    tx: Transaction,
    loaded: Loaded,
    indexed: indexes.Indexed,
    mail_before: list[effects.MailSlot],
) -> None:
    match = loaded.match
    if organiser := match.record.organiser:
        for notification in match.organiser_mail:
            notifications_store.queue_note(tx, organiser, notification, match=match.id)
    if core_matches.save_match(tx, loaded, indexed):
        effects.enqueue_work(tx, match, host.settings.mail_hold_seconds, mail_before)


def matches_of(host: Host, address: str) -> Iterator[Match]:
    """Every readable match that holds the address, newest first."""
    return readable_matches(host, host.people.match_ids(address))


def seats_in_play(host: Host, address: str) -> list[tuple[Match, int]]:
    return [
        (match, number)
        for match in matches_of(host, address)
        if not match.over
        and (number := seat_of(match, address)) is not None
        and match.seats[number].in_play
    ]


def change_seats(host: Host, address: str, action: Callable[[Match, int], object]) -> list[object]:
    """Apply an action to the person's seat in each match that is not over."""

    def change(match: Match) -> object:
        number = seat_of(match, address)
        if number is None or match.seats[number].standing == "resigned":
            return None
        return action(match, number)

    running = [match.id for match in matches_of(host, address) if not match.over]
    return [change_match(host, match_id, change) for match_id in running]


def change_matches_of(host: Host, address: str, action: Callable[[Match], None]) -> None:
    """In ended matches too. One that is damaged doesn't keep the others from changing."""
    for match_id in host.people.match_ids(address):
        with suppress(UnreadableError), suppress_refusal("unknown-match"):
            change_match(host, match_id, action)
