"""The table of all that a seat can do: the proof that each action needs, its limit and its effect.

Run one with `acting.act`. An entry with a `name` is an `action` of the API, and of a reply whose
command has that name. One with a `form` gets a route under the seat's page.
"""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Concatenate, Generic, NamedTuple, ParamSpec, TypeVar

from backline_games.words import counted
from backline_matches.auth import links
from backline_matches.auth.links import SeatAccess
from backline_matches.core.rules import status
from backline_matches.core.service import load_match
from backline_matches.core.store import history
from backline_matches.hooks import rules as hooks_rules
from backline_matches.host import Host
from backline_matches.model import references
from backline_matches.model.match import Match, Move
from backline_matches.notifications.rules import outbox
from backline_matches.notifications.store import notify_address
from backline_matches.orders.rules import ahead, book, plans, sittings
from backline_matches.play.rules import moves
from backline_matches.play.service import vacations
from backline_matches.play.service.acting import Actor, ByForm, ByReply, Proof
from backline_matches.relay import service as relay
from backline_matches.seats.rules import attendance, leaving, seating
from backline_matches.seats.rules.seating import Acceptance
from backline_matches.store.rate_limits import Limit
from backline_matches.talk.rules import lines, transcript
from backline_schemas.errors import Refusal
from backline_schemas.typed_text import MAX_NOTES, whole_number

P = ParamSpec("P")
T = TypeVar("T")

SEAT_CHANGES = Limit("seat-changes", "120 per hour", "changes to this seat")
ORDERS = Limit("orders", "120 per hour", "changes to your orders")
TALK = Limit("talk", "30 per hour", "lines of table talk")
TALK_AFTER_THE_END = Limit("last-words", "5 per day", "lines of table talk after the end")
BAND_NAMES = Limit("band-names", "30 per hour", "changes of name")
NOTES = Limit("notes", "120 per hour", "changes to your notes")
MUTES = Limit("mutes", "30 per hour", "changes to whom you mute")
REPORTS = Limit("reports", "10 per day", "reports")
RESENDS = Limit("resends", "5 per hour", "requests for mail")
WITHDRAWALS = Limit("withdrawals", "10 per hour", "changes of mind about this seat")
"""Low, because each mails the organiser."""
_OPERATOR_MAILS = Limit("report-mails", "1 per hour", "mails about reports")


class Value(NamedTuple):
    """An action's argument as text. `read` takes the text and the name of its field."""

    description: str
    read: Callable[[str, str], object] = lambda text, _: text


class Form(NamedTuple):
    """A form that posts to `path` under the seat's page, which then shows `notice`."""

    path: str
    notice: str
    field: str = ""


class Confirmation(NamedTuple):
    """What the receipt of a reply says was done."""

    headline: str
    line: str


@dataclass(frozen=True)
class Action(Generic[P, T]):
    apply: Callable[Concatenate[Actor, P], T]
    proof: Proof
    limit: Limit | None
    name: str = ""
    value: Value | None = None
    form: Form | None = None
    if_refused: str = ""
    """Goes before the reason, in the receipt of a reply."""

    def __call__(self, actor: Actor, /, *args: P.args, **kwargs: P.kwargs) -> T:
        """The proof comes first, so that someone who may not act spends none of the limit."""
        actor.require(self.proof)
        if self.limit:
            actor.spend(self.limit)
        return self.apply(actor, *args, **kwargs)

    def from_text(self: "Action[..., T]", actor: Actor, text: str, field: str) -> T:
        return self(actor, self.value.read(text, field)) if self.value else self(actor)


TABLE: list[Action[..., Any]] = []


def _action(
    proof: Proof,
    limit: Limit | None,
    name: str = "",
    value: Value | None = None,
    form: Form | None = None,
    if_refused: str = "",
) -> Callable[[Callable[Concatenate[Actor, P], T]], Action[P, T]]:
    def add(apply: Callable[Concatenate[Actor, P], T]) -> Action[P, T]:
        TABLE.append(action := Action(apply, proof, limit, name, value, form, if_refused))
        return action

    return add


def on_or_off(text: str, field: str) -> bool:
    if text not in ("on", "off"):
        raise Refusal("invalid", "Give “on” or “off”.", field=field)
    return text == "on"


@_action(Proof.ANY_LINK, None)
def move(actor: Actor, turn: int, choice: str) -> moves.Accepted:
    """The move's own rules refuse another turn's link, and bound how often an answer changes."""
    match, origin, made = actor.match, actor.origin, Move(actor.seat, turn, choice)
    if isinstance(origin, ByForm):
        by_link = not origin.access.signed_in
        return moves.make_form_move(match, made, by_link=by_link, sitting=origin.sitting)
    if isinstance(origin, ByReply):
        return moves.make_mailed_move(
            match, made, origin.written_at, origin.received_at, origin.sitting
        )
    return moves.make_move(match, made)


@_action(Proof.LIVE_LINK, ORDERS)
def answer_ahead(actor: Actor, question: str, choice: str) -> book.Taken:
    match, seat, origin = actor.match, actor.seat, actor.origin
    if isinstance(origin, ByReply):
        at = moves.latest_writing(origin.written_at, origin.received_at)
        return book.give(match, seat, question, choice, origin.sitting, at)
    key = sittings.private_key(match, seat)
    if isinstance(origin, ByForm):
        key = sittings.key_of(match, origin.access, origin.sitting)
    return book.give(match, seat, question, choice, key)


@_action(Proof.SIGNATURE, ORDERS)
def change_plan(actor: Actor, changes: plans.Plan) -> None:
    plans.change_plan(actor.match, actor.seat, changes)


@_action(
    Proof.ANY_LINK,
    SEAT_CHANGES,
    "join",
    Value("any randomness", lambda text, _: Acceptance(entropy=text)),
)
def accept(actor: Actor, acceptance: Acceptance) -> bool:
    """False if the player had joined already."""
    match, number = actor.match, actor.seat
    name = acceptance.name or saved_name(actor.host, match, number)
    if isinstance(actor.origin, ByForm):
        return seating.accept_as(match, number, replace(acceptance, name=name))
    is_new = not match.seats[number].in_play
    seating.accept(match, number, acceptance.entropy, name)
    return is_new


@_action(Proof.ANY_LINK, WITHDRAWALS, "decline")
def decline(actor: Actor) -> None:
    seating.decline(actor.match, actor.seat)


@_action(Proof.ANY_LINK, WITHDRAWALS, "leave")
def leave(actor: Actor) -> Match:
    if not actor.match.record.practice:
        leaving.leave(actor.match, history.page_reader(actor.host.redis), actor.seat)
    elif not actor.match.over:
        actor.require(Proof.LIVE_LINK)
        status.end_practice(actor.match)
    return actor.match


@_action(
    Proof.LIVE_LINK,
    BAND_NAMES,
    "name-band",
    Value("the name"),
    Form("band", "That name is stored.", "band"),
    "That name was not stored.",
)
def name_band(actor: Actor, name: str) -> Confirmation:
    lines.name_band(actor.match, actor.seat, name)
    side, named = actor.match.game.side_word, references.to_band(actor.seat)
    return Confirmation(f"{side.capitalize()} named", f"Your {side} is now “{named}”.")


@_action(Proof.TALK_LINK, TALK, "say", Value("the text"), if_refused="Your line was not passed on.")
def say(actor: Actor, text: str) -> Confirmation:
    if isinstance(actor.origin, ByForm) and actor.origin.nonce:
        lines.say_once(actor.match, actor.seat, text, actor.origin.nonce)
    else:
        lines.say(actor.match, actor.seat, text)
    note = actor.match.seats[actor.seat].talk.mentions_note
    said = f"The others will see your line with their next mail. {note}"
    return Confirmation("Message received", said.strip())


@_action(Proof.LIVE_LINK, TALK_AFTER_THE_END, if_refused=say.if_refused)
def say_after_the_end(actor: Actor, text: str) -> Confirmation:
    lines.say_after_the_end(actor.match, actor.seat, text)
    return Confirmation("Message received", "The others will see your line in a mail of its own.")


@_action(
    Proof.LIVE_LINK,
    vacations.CHANGES,
    "vacation",
    Value("the number of days for this seat alone, with 0 to come back early", whole_number),
    if_refused="Your vacation was not changed.",
)
def take_vacation(actor: Actor, days: int) -> Confirmation:
    """A reply comes from the person, so it covers all their seats. A key may hold just this one."""
    host, match, seat = actor.host, actor.match, actor.match.seats[actor.seat]
    if isinstance(actor.origin, ByReply) and (address := seat.address):
        actor.count_once("vacation", partial(vacations.store_return, host, address, days))
        vacations.update_seat(host, address, match)
        actor.afterwards.append(partial(vacations.update_seats, host, address))
        short = len(vacations.running_out(host, address))
    else:
        attendance.take_vacation(match, actor.seat, days)
        short = 0
    if not days:
        return Confirmation("Welcome back", "Your vacation has ended, in all your matches.")
    said = f"Your deadlines in all your matches wait for {counted(days, 'day')}."
    if short:
        said += f" In {short} of them the wait ends sooner. Your account page says when."
    return Confirmation("You are on vacation", f"{said} To come back sooner, reply “vacation end”.")


@_action(
    Proof.SESSION,
    NOTES,
    value=Value("the text"),
    form=Form("notes", "Your notes are saved.", "notes"),
)
def write_notes(actor: Actor, text: str) -> None:
    if not actor.match.started or actor.match.seats[actor.seat].standing == "invited":
        raise Refusal("wrong-standing", "You can keep notes once you are playing.")
    # A browser sends each line break as two characters, but counts it as one.
    notes = "\n".join(text.splitlines())
    if len(notes) > MAX_NOTES:
        detail = f"Notes can have up to {MAX_NOTES:,} characters. These have {len(notes):,}."
        raise Refusal("invalid", detail, field="notes")
    actor.match.seats[actor.seat].private_notes = notes


@_action(Proof.ANY_LINK, SEAT_CHANGES, "take-back", form=Form("back", "The seat is yours again."))
def take_back(actor: Actor) -> None:
    attendance.take_back(actor.match, actor.seat)


@_action(Proof.CONFIRMATION, None, "resign")
def resign(actor: Actor) -> None:
    attendance.resign(actor.match, actor.seat)


@_action(Proof.LIVE_LINK, ORDERS, "ask-ahead", Value("`on` or `off`", on_or_off))
def switch_ahead(actor: Actor, on: bool) -> None:
    ahead.switch(actor.match, actor.seat, on=on)


@_action(Proof.READER, MUTES, "mute", Value("a seat", whole_number))
def mute(actor: Actor, speaker: int) -> None:
    lines.set_muted(actor.match, actor.seat, speaker, muted=True)


@_action(Proof.READER, MUTES, "unmute", mute.value)
def unmute(actor: Actor, speaker: int) -> None:
    lines.set_muted(actor.match, actor.seat, speaker, muted=False)


@_action(
    Proof.READER,
    REPORTS,
    "report",
    Value("a `line` from the match's `/talk`", lambda text, field: [whole_number(text, field)]),
)
def report(actor: Actor, numbers: Collection[int]) -> None:
    pages = history.pages(actor.host.redis, actor.match)
    transcript.report_lines(actor.match, pages, actor.seat, numbers)
    actor.afterwards.append(partial(_tell_operator, actor.host))


@_action(Proof.ANY_LINK, RESENDS, form=Form("resend", "A fresh mail is on its way."))
def resend(actor: Actor) -> None:
    """Mail the player where things stand, with a fresh link."""
    status.require_player(actor.match, actor.seat)
    actor.count_once("link", partial(relay.reserve_link, actor.host))
    outbox.notify(actor.match, actor.seat, "fresh-link")


@_action(
    Proof.ANY_LINK,
    RESENDS,
    form=Form("resign", "To resign, confirm it through the mail that is on its way."),
)
def ask_to_resign(actor: Actor) -> None:
    """A turn link may have been forwarded, so resigning takes a fresh mail to the player."""
    host, match, number, origin = actor.host, actor.match, actor.seat, actor.origin
    status.require(match, "active", "paused")
    address = status.require_player(match, number).address
    if address is None:
        raise Refusal("wrong-standing", "This seat has no mail address.")
    in_reply_to = origin.message_id if isinstance(origin, ByReply) else None
    if by_link := in_reply_to is None:
        actor.count_once("link", partial(relay.reserve_link, host))

    def send() -> None:
        kind = "resigning-by-link" if by_link else "resigning-by-reply"
        with host.transaction() as tx:
            notify_address(tx, address, kind, match=match.id, in_reply_to=in_reply_to)

    actor.afterwards.append(send)


@_action(Proof.SIGNATURE, SEAT_CHANGES)
def set_webhook(actor: Actor, url: str, revision: int) -> None:
    """A blank URL removes the webhook of the key that signed."""
    if url.strip():
        status.require(actor.match, "inviting", "active", "paused")
        hooks_rules.read_target(url, allow_private=actor.host.settings.private_webhooks)
    hooks_rules.set_url(actor.match, actor.seat, actor.key, url.strip() or None, revision)


NAMED = {action.name: action for action in TABLE if action.name}


def load(host: Host, access: SeatAccess) -> Match:
    match = load_match(host, access.link.match_id)
    links.require_current_player(match, access.link)
    return match


def saved_name(host: Host, match: Match, number: int) -> str:
    """An invited seat takes it only on acceptance, or an inviter could look up anyone's name."""
    seat = match.seats[number]
    return account_name(host, seat.address if seat.standing == "invited" else None)


def account_name(host: Host, address: str | None) -> str:
    return (address and host.people.get(address).name) or ""


def _tell_operator(host: Host) -> None:
    """The mail quotes no report, so nothing in it ever needs erasing."""
    address = host.settings.operator_mail
    if address and host.limits.allows(_OPERATOR_MAILS, address):
        with host.transaction() as tx:
            notify_address(tx, address, "talk-reported")
