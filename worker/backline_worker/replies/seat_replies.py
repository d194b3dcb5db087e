"""One reply to one seat: who may send it, that it counts once, and its receipt."""

from copy import deepcopy
from functools import cache, partial

from backline_mail.parse.incoming import Incoming
from backline_mail.parse.orders import Word
from backline_matches.auth.credentials import Creator
from backline_matches.auth.links import belongs_to_current_player
from backline_matches.auth.reply_addresses import SeatReply, TurnReply
from backline_matches.core.service import change_match, load_match
from backline_matches.host import Host
from backline_matches.logs import service as logs
from backline_matches.model.match import Match
from backline_matches.notifications.rules import outbox
from backline_matches.play.service import actions
from backline_matches.play.service.acting import Actor, ByReply, act
from backline_matches.replies import rules as replies_rules
from backline_matches.seats import service as seats
from backline_schemas.errors import Refusal, suppress_refusal
from backline_schemas.records.match import UsedNonce
from backline_schemas.records.seat import Receipt
from backline_worker.replies import bounces, commands, quota, reading, reasons, requests, senders
from backline_worker.replies.commands import ReplyResult
from backline_worker.replies.reading import Reply

_NOTHING_DONE: commands.Headline = ("Nothing was done", "refused")


def answer(host: Host, to: SeatReply, mail: Incoming, received_at: float) -> None:
    link, match = to.link, load_match(host, to.link.match_id)
    address = match.seats[link.seat].address
    record = partial(logs.record_mail, host, "reply", match=match.id, seat=link.seat)
    if not belongs_to_current_player(match, link) or address is None:
        record("no-move", reasons.REVOKED, address=senders.sender_of(mail))
    elif not senders.is_from(host, mail, address):
        senders.ask_owner(host, match, address, mail, received_at)
        record("no-move", reasons.OTHER_SENDER, address=address)
    elif why := _apply_reply(host, match, to, mail, address, received_at):
        record("no-move", why, address=address)
    else:
        record("moved", f"It answered turn {link.turn}.", address=address)


def _apply_reply(
    host: Host,
    match: Match,
    to: SeatReply,
    mail: Incoming,
    address: str,
    received_at: float,
) -> str | None:
    """Apply the reply and queue its receipt. Returns why it made no move, if it made none."""
    link, is_confirmation = to.link, not isinstance(to, TurnReply)
    reply = reading.read(match, link, mail)
    times = mail.written_at, received_at
    origin = ByReply(link, mail.fingerprint, *times, mail.message_id, reply.key, is_confirmation)
    apply = commands.confirm_resigning if is_confirmation else commands.apply_commands
    wants_plain_receipts = host.people.get(address).plain_receipts
    # A change may be retried, but a mail is counted once.
    allows = cache(host.limits.allows)

    def take(actor: Actor) -> tuple[str | None, ReplyResult | None]:
        match, result = actor.match, ReplyResult()
        if match.used_nonce:
            return reasons.REPEAT, None
        if reply.choice and not is_confirmation:
            with commands.refusal_into(result.lines):
                commands.make_move(actor, reply, reply.choice, result)
                replies_rules.withdraw(match, link.seat)
        why = None if result.made_progress else reasons.for_no_move(match, reply)
        about_the_move = deepcopy(result)
        apply(actor, reply, result)
        match.spent_nonce = match.spent_nonce or UsedNonce(link.turn, "", 0, gets_onward_link=False)
        if not result.made_progress:
            warning = (quota.NO_MOVE if result.understood else quota.UNCLEAR).spend(allows, address)
            if warning is None:
                return why, None
            result.lines += warning
        is_plain = (result.headlines, result.lines) == (
            about_the_move.headlines,
            about_the_move.lines,
        )
        if not result.deferred_commands and (
            wants_plain_receipts or not (result.made_progress and is_plain)
        ):
            _queue_receipt(match, reply, result)
        else:
            match.seats[link.seat].mail.receipt = None
        return why, result

    with suppress_refusal("bad-link"):
        why, result = act(host, origin, take)
        if result:
            bounces.forgive_bounces(host, address)
            if result.deferred_commands:
                _run_deferred(host, origin, reply, result)
        return why
    return reasons.REVOKED


def _update_suggestion(match: Match, reply: Reply) -> None:
    """Add the parser's suggestion to the receipt just queued, if its question is still open."""
    number, parsed = reply.link.seat, reply.parsed
    if parsed.suggested and reply.link.turn == replies_rules.turn_of(match, number):
        replies_rules.suggest(match, number, parsed.suggested, reply.mail.message_id)
    elif not parsed.commands:
        replies_rules.contest(match, number)


def _queue_receipt(match: Match, reply: Reply, result: ReplyResult) -> None:
    """It goes as one mail, under the first headline."""
    link, mail = reply.link, reply.mail
    (first, first_code), *others = dict.fromkeys(result.headlines or [_NOTHING_DONE])
    for headline, code in others:
        if code:
            outbox.notify(match, link.seat, "receipt", headline=headline, code=code)
    outbox.notify(
        match,
        link.seat,
        "receipt",
        in_reply_to=mail.message_id,
        headline=first,
        code=first_code,
        lines=[*result.lines],
        proofs=result.proofs,
        urls=result.urls,
    )
    mailing = match.seats[link.seat].mail
    proposed = tuple(map(requests.as_stored, result.proposed))
    mailing.receipt = Receipt(
        mailing.serial, mail.message_id, bool(result.proofs), tuple(result.confirmed), proposed
    )
    _update_suggestion(match, reply)


def _run_deferred(host: Host, origin: ByReply, reply: Reply, result: ReplyResult) -> None:
    """Run the commands that write other records, after the match's change is stored."""
    link, match = origin.link, load_match(host, origin.link.match_id)
    for word in result.deferred_commands:
        try:
            if word is Word.RESIGN:
                act(host, origin, actions.ask_to_resign)
            elif isinstance(word, requests.SetZone):
                result.say(*requests.set_zone(host, match.seats[link.seat].address or "", word))
            else:
                new = seats.make_rematch(host, match, Creator(match.seats[link.seat].address))
                said = f"It starts when every seat is taken: {host.urls.table(new.id)}"
                result.say("The rematch is set up", said)
        except Refusal as refusal:
            result.lines.append(refusal.detail)
    if result.lines or result.headlines:
        change_match(host, match.id, lambda current: _queue_receipt(current, reply, result))
