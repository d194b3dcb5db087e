"""Filling seats: invitations, open seats and substitutes."""

import hashlib
from dataclasses import dataclass

from backline_games.words import listed
from backline_matches.core.rules import clock, status, turns
from backline_matches.core.rules.clock import INVITATION_SECONDS
from backline_matches.model import journal, names, restores
from backline_matches.model.addresses import mailbox_id
from backline_matches.model.match import Match
from backline_matches.notifications.rules import outbox
from backline_matches.talk.rules import lines
from backline_schemas import typed_text
from backline_schemas.errors import Refusal
from backline_schemas.events import SeatDeclined, SeatTaken, Substituted
from backline_schemas.records.seat import Predecessor, Seat

FIRST_KEY = 1


@dataclass(frozen=True, kw_only=True)
class SeatRequest:
    """Someone to seat, as typed: a mail player, a bot, or with neither a program."""

    name: str = ""
    email: str | None = None
    bot: str | None = None
    band: str | None = None
    time_zone: str | None = None
    joins: bool = False
    """A program that must join before the match starts, and may add randomness then."""
    open: bool = False
    """Anyone with the join link can take it."""


@dataclass(frozen=True, kw_only=True)
class Acceptance:
    """What someone typed on an invitation's page. Any of it may be empty."""

    name: str = ""
    time_zone: str = ""
    band: str = ""
    entropy: str = ""


def new_seat(request: SeatRequest, bots: list[str], field: str, *, vouched: bool) -> Seat:
    """Check a request. `vouched` skips the invitation, for an address known to be willing."""
    if request.open:
        return Seat(name="Open seat", kind="mail", standing="open")
    name = typed_text.one_line(request.name, typed_text.MAX_NAME, f"{field}name")
    seat = Seat(name=name, kind="client")
    if request.band:
        seat.band = typed_text.one_line(request.band, typed_text.MAX_NAME, f"{field}band")
    if request.time_zone:
        seat.time_zone = typed_text.time_zone(request.time_zone, f"{field}time_zone")
    if request.bot is not None:
        seat.kind, seat.bot = "bot", request.bot.strip().lower()
        if request.email is not None:
            raise Refusal(
                "invalid", "A seat has an address or a bot, not both.", field=f"{field}bot"
            )
        if seat.bot not in bots:
            raise Refusal("invalid", f"The bots are {listed(bots)}.", field=f"{field}bot")
    elif request.email is not None:
        seat.kind, seat.address = "mail", typed_text.mail_address(request.email, f"{field}email")
        seat.standing = "playing" if vouched else "invited"
    else:
        seat.auth.keys, seat.auth.keys_minted = (FIRST_KEY,), FIRST_KEY
        seat.standing = "invited" if request.joins else "playing"
    return seat


def refuse_repeated_address(seats: list[Seat], seat: Seat, field: str) -> None:
    if seat.address and any(o.address == seat.address for o in seats if o is not seat):
        raise Refusal("invalid", "This address is repeated: it already has a seat.", field=field)


def invite_or_start(match: Match) -> None:
    """Invite a new match's players, or start it if nobody needs asking."""
    clock.start_expiry(match, INVITATION_SECONDS)
    outbox.notify_all(match, "invitation")
    _start_if_full(match)


def accept(match: Match, number: int, entropy: str = "", name: str = "") -> None:
    """Join. Randomness counts only before the deal. Accepting twice is harmless."""
    seat = match.seats[number]
    if seat.in_play:
        return
    status.require(match, "inviting", "active", "paused")
    if seat.standing not in ("invited", "declined"):
        raise Refusal("wrong-standing", "There is no open invitation to this seat.")
    if name and "name" not in seat.talk.locked:
        seat.name = typed_text.one_line(name, typed_text.MAX_NAME, "name")
        names.make_name_distinct(seat, match.seats)
    if entropy.strip() and not match.started:
        seat.entropy = typed_text.one_line(entropy, typed_text.MAX_ENTROPY, "entropy")
    if seat.standing == "declined":
        outbox.notify_organiser(match, "joined-after-all", number)
    seat.standing, seat.seating.has_left = "playing", False
    outbox.drop_topics(seat, "invitation")
    journal.announce(match, SeatTaken(number))
    _continue_or_start(match)


def accept_as(match: Match, number: int, acceptance: Acceptance) -> bool:
    """False, with nothing changed, if the player has joined already."""
    seat = match.seats[number]
    if seat.in_play:
        return False
    if acceptance.time_zone:
        seat.time_zone = typed_text.time_zone(acceptance.time_zone, "time_zone")
    seat.play.moved_at = match.now
    accept(match, number, acceptance.entropy, acceptance.name)
    if acceptance.band and "band" not in seat.talk.locked:
        lines.name_band(match, number, acceptance.band)
    return True


def decline(match: Match, number: int) -> None:
    seat = match.seats[number]
    if seat.standing == "declined":
        return
    status.require(match, "inviting", "active", "paused")
    if seat.standing != "invited":
        way_out = "resign" if match.started else "leave on the match's page until it starts"
        raise Refusal("wrong-standing", f"You have already joined. You can {way_out}.")
    journal.announce(match, SeatDeclined(number))
    vacate(match, number, "declined")


def vacate(match: Match, number: int, kind: str) -> None:
    """Mark the seat declined. Its player can come back until the organiser gives it away."""
    seat = match.seats[number]
    seat.standing, seat.auth.webhooks = "declined", {}
    outbox.drop_topics(seat, "invitation")
    outbox.notify_organiser(match, kind, number)
    _continue_or_start(match)


def reopen(match: Match, number: int) -> None:
    seat = match.seats[number]
    if seat.talk.locked and seat.address:
        match.record.leavers_locks[_leaver_id(match, seat.address)] = seat.talk.locked
    _replace_seat(match, number, new_seat(SeatRequest(open=True), [], "", vouched=False))


def expire_invitations(match: Match, unread_since: float | None) -> None:
    """Withdraw each substitute's invitation that has gone unanswered for too long."""
    for number, seat in enumerate(match.seats):
        until = seat.seating.invited_until
        if seat.standing != "invited" or until is None or match.over:
            continue
        if until > match.now or outbox.find_unsent(seat, "invitation"):
            continue
        if unread_since is not None and unread_since <= until:
            continue
        seat.standing, seat.address, seat.seating.invited_until = "declined", None, None
        revoke_credentials(match, seat)
        seat.mail.queued = []
        journal.announce(match, SeatDeclined(number, expired=True))
        outbox.notify_organiser(match, "invitation-expired", number)


def take_open_seat(match: Match, request: SeatRequest, entropy: str = "") -> int:
    """Seat someone whose address has been proven."""
    status.require(match, "inviting")
    number = next((n for n, seat in enumerate(match.seats) if seat.standing == "open"), None)
    if number is None:
        raise Refusal("wrong-standing", "Every seat in this match is taken.")
    seat = new_seat(request, [], "", vouched=False)
    seat.seating.was_open = True
    seat.talk.locked = match.record.leavers_locks.pop(_leaver_id(match, seat.address or ""), ())
    if "name" in seat.talk.locked:
        seat.name = names.numbered_name(number)
    if "band" in seat.talk.locked:
        seat.band = None
    _replace_seat(match, number, seat)
    accept(match, number, entropy)
    return number


def substitute(match: Match, number: int, request: SeatRequest, *, vouched: bool) -> Seat:
    """Give away a seat that nobody is playing, and return it as it was.

    Its old credentials, answer and plan are revoked.
    """
    status.require(match, "inviting", "active", "paused")
    if not 0 <= number < len(match.seats):
        raise Refusal("not-found", f"This match has no seat {number}.")
    old = match.seats[number]
    if old.standing == "playing":
        detail = "Only a seat that is resigned, minded by a bot or not yet taken can be given away."
        raise Refusal("wrong-standing", detail)
    seat = new_seat(request, list(match.game.bots), "", vouched=vouched)
    muted_by = tuple(n for n, other in enumerate(match.seats) if number in other.talk.muted)
    _replace_seat(match, number, seat)
    # Only someone who had joined can have talked.
    address = (
        old.speaker if old.standing in ("minded", "resigned") or old.seating.has_left else None
    )
    record = match.record
    last = Predecessor(old.name if address else "", address, tuple(record.event_counts), muted_by)
    seat.seating.predecessors = (last, *old.seating.predecessors)
    # A closed turn's answers are final.
    if not record.closed and (question := record.questions.get(number)):
        question.answer, question.changes, question.plan_fault = None, 0, None
        question.order, question.spent = None, ()
    journal.announce(match, Substituted(number, seat.kind))
    outbox.notify(match, number, "invitation")
    if match.started:
        outbox.notify_all(match, "substituted")
        seat.seating.invited_until = (
            match.now + INVITATION_SECONDS if seat.standing == "invited" else None
        )
    if record.clock.expires_at:
        clock.start_expiry(match, max(INVITATION_SECONDS, record.clock.expires_at - match.now))
    _continue_or_start(match)
    return old


def require_same_player(seat: Seat, handovers: int | None) -> None:
    """`handovers` is how often the seat had changed hands when a page showed it."""
    if handovers not in (None, len(seat.seating.predecessors)):
        detail = f"That seat has gone to {seat.name} since you opened the page."
        raise Refusal("wrong-standing", detail, field="seat")


def revoke_credentials(match: Match, seat: Seat) -> None:
    """Every link, token, key and webhook of the seat stops working."""
    seat.auth.generation = restores.next_generation(match.record, seat)
    seat.auth.keys, seat.auth.minted, seat.auth.webhooks = (), {}, {}


def _replace_seat(match: Match, number: int, seat: Seat) -> None:
    old = match.seats[number]
    seat.auth.generation = restores.next_generation(match.record, old)
    # These belong to the match's history: the deal, the order of receipts and the band's name.
    seat.play.sequence = seat.play.inherited_sequence = old.play.sequence
    if match.started:
        seat.talk.band_handovers = 0 if seat.band else old.talk.band_handovers + 1
        seat.entropy, seat.band = old.entropy, seat.band or old.band
        seat.seating.substitute = True
    seat.mail.sent_events = seat.play.asked_events = journal.event_count(match, number)
    match.seats[number] = seat
    refuse_repeated_address(match.seats, seat, "email")
    names.make_name_distinct(seat, match.seats)
    for other in match.seats:
        other.talk.muted = tuple(each for each in other.talk.muted if each != number)
        for earlier in other.seating.predecessors:
            earlier.muted_by = tuple(each for each in earlier.muted_by if each != number)


def _leaver_id(match: Match, address: str) -> str:
    """A salted hash, because deleting an account doesn't reach a match that its owner has left."""
    return hashlib.sha256(f"{match.record.secret}/{mailbox_id(address)}".encode()).hexdigest()[:16]


def _continue_or_start(match: Match) -> None:
    if match.started:
        turns.answer_or_wait(match)
    else:
        _start_if_full(match)


def _start_if_full(match: Match) -> None:
    standings = {seat.standing for seat in match.seats}
    match.record.status_reason = "seat-declined" if "declined" in standings else None
    if standings == {"playing"}:
        match.record.leavers_locks = {}
        outbox.notify_all(match, "begun")
        turns.start(match)
