"""One reply to one seat: who may send it, that it counts once, and its receipt."""

from copy import deepcopy
from dataclasses import replace
from functools import cache, partial

from backline_mail.parse.incoming import Incoming
from backline_mail.parse.orders import Word
from backline_matches.auth.credentials import Creator
from backline_matches.auth.links import Link, belongs_to_current_player
from backline_matches.auth.reply_addresses import SeatReply, TurnReply
from backline_matches.core.service import change_match, load_match
from backline_matches.host import Host
from backline_matches.logs import service as logs
from backline_matches.model.match import Match, Move
from backline_matches.notifications.rules import outbox
from backline_matches.play.rules.moves import Accepted
from backline_matches.play.service import actions
from backline_matches.play.service.moves import ByReply, submit_move
from backline_matches.replies import rules as replies_rules
from backline_matches.seats import service as seats
from backline_schemas.errors import Refusal
from backline_schemas.records.match import UsedNonce
from backline_worker.replies import bounces, commands, quota, reading, reasons, senders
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
    elif why := _carry_out(host, match, to, mail, address, received_at):
        record("no-move", why, address=address)
    else:
        record("moved", f"It answered turn {link.turn}.", address=address)


def _carry_out(
    host: Host,
    match: Match,
    to: SeatReply,
    mail: Incoming,
    address: str,
    received_at: float,
) -> str | None:
    """Why it made no move, if it made none."""
    link = to.link
    why: str | None = None
    # A change may be retried, but a mail is counted once.
    allows = cache(host.limits.allows)
    person = host.people.get(address)
    reply = replace(reading.read(match, link, mail, allows), saved_name=person.name or "")
    origin = ByReply(link, mail.fingerprint, mail.written_at, received_at)
    is_turn_reply = isinstance(to, TurnReply)
    apply = commands.apply_commands if is_turn_reply else commands.confirm_resigning
    wants_plain_receipts = person.plain_receipts

    def finish(match: Match, done: ReplyResult) -> ReplyResult | None:
        about_the_move = deepcopy(done)
        apply(match, reply, done)
        match.spent_nonce = match.spent_nonce or UsedNonce(link.turn, "", 0, leads_on=False)
        if not done.settled:
            warning = (quota.NO_MOVE if done.understood else quota.UNCLEAR).spend(allows, address)
            if warning is None:
                return None
            done.lines += warning
        is_plain = (done.headlines, done.lines) == (about_the_move.headlines, about_the_move.lines)
        if not done.deferred_commands and (wants_plain_receipts or not (done.settled and is_plain)):
            _owe_receipt(match, link, mail, done)
            _follow_up(match, reply)
        return done

    def after_move(match: Match, accepted: Accepted) -> ReplyResult | None:
        replies_rules.withdraw(match, link.seat)
        return finish(match, commands.report_move(host.keyring, match, reply, accepted))

    def without_move(match: Match) -> ReplyResult | None:
        nonlocal why
        why = reasons.REPEAT if match.used_nonce else reasons.for_no_move(match, reply)
        stale = match.used_nonce or not belongs_to_current_player(match, link)
        return None if stale else finish(match, ReplyResult(lines=list(refused)))

    done = None
    refused: list[str] = []
    if reply.choice and is_turn_reply:
        with commands.refusal_into(refused):
            done = submit_move(host, Move(link.seat, link.turn, reply.choice), origin, after_move)
    done = done or change_match(host, match.id, without_move, nonce=(link.seat, origin.nonce))
    if done:
        bounces.forgive_bounces(host, address)
        if done.deferred_commands:
            _run_deferred(host, load_match(host, match.id), link, mail, done)
    return why


def _follow_up(match: Match, reply: Reply) -> None:
    """Put the reader's suggestion into the receipt just owed, if its question is still open."""
    number, parsed = reply.link.seat, reply.parsed
    if parsed.suggested and reply.link.turn == replies_rules.turn_of(match, number):
        replies_rules.suggest(match, number, parsed.suggested, reply.mail.message_id)
    elif not parsed.commands:
        replies_rules.contest(match, number)


def _owe_receipt(match: Match, link: Link, mail: Incoming, done: ReplyResult) -> None:
    """It goes as one mail, under the first headline."""
    (first, first_code), *others = dict.fromkeys(done.headlines or [_NOTHING_DONE])
    for headline, code in others:
        if code:
            outbox.queue_mail(match, link.seat, "receipt", headline, code=code)
    lines, reply_id = tuple(done.lines), mail.message_id
    outbox.queue_mail(
        match, link.seat, "receipt", first, lines=lines, in_reply_to=reply_id, code=first_code
    )


def _run_deferred(host: Host, match: Match, link: Link, mail: Incoming, done: ReplyResult) -> None:
    """The commands that write other records, and so can't run inside the match's change."""
    for word in done.deferred_commands:
        try:
            if word is Word.RESIGN:
                actions.ask_to_confirm_resigning(host, match, link.seat, mail.message_id)
            else:
                new = seats.make_rematch(host, match, Creator(match.seats[link.seat].address))
                said = f"It starts when every seat is taken: {host.urls.table(new.id)}"
                done.say("The rematch is set up", said)
        except Refusal as refusal:
            done.lines.append(refusal.detail)
    if done.lines or done.headlines:
        change_match(host, match.id, lambda current: _owe_receipt(current, link, mail, done))
