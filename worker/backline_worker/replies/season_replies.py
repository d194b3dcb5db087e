"""A reply to a season's invitation, which accepts or declines, and its receipt."""

from functools import cache, partial

from backline_mail.parse.commands import ParsedCommands, parse_reply
from backline_mail.parse.incoming import Incoming
from backline_mail.parse.lines import Context
from backline_mail.parse.orders import Word
from backline_matches.auth.reply_addresses import MemberReply
from backline_matches.host import Host
from backline_matches.logs import service as logs
from backline_matches.model.times import when_written
from backline_matches.notifications.store import notify_address
from backline_matches.play.service.actions import account_name
from backline_matches.replies.rules import INVITATION
from backline_matches.seasons.rules import members
from backline_matches.seasons.rules.season import Season
from backline_matches.seasons.service.changes import change_season, readable_seasons
from backline_matches.store.transaction import Transaction
from backline_schemas.errors import Refusal
from backline_worker.replies import bounces, commands, quota, reasons, requests, senders

_NOTHING_DONE = "Nothing was done"
_ONLY_AN_ANSWER = "This mail takes only “accept” or “decline”."


def answer(host: Host, to: MemberReply, mail: Incoming, received_at: float) -> None:
    record = partial(logs.record_mail, host, "reply", "no-move")
    season = next(readable_seasons(host, [to.season_id]), None)
    if season is None or not (address := to.address_in(season.record)):
        record(reasons.NO_MEMBER, address=senders.sender_of(mail))
    elif not senders.is_from(host, mail, address):
        senders.ask_owner(host, season, address, mail, received_at)
        record(reasons.OTHER_SENDER, address=address)
    else:
        written_at = when_written(mail.written_at, received_at)
        context = Context(
            INVITATION,
            writer=season.names[to.number],
            read_setting=partial(requests.setting_in, []),
            read_request=requests.request_in,
        )
        _apply_reply(host, to, address, mail, parse_reply(mail, context), written_at)
        bounces.forgive_bounces(host, address)
        record(reasons.TO_A_SEASON, address=address)


def _apply_reply(
    host: Host, to: MemberReply, address: str, mail: Incoming, read: ParsedCommands, written_at: int
) -> None:
    name, allows = account_name(host, address), cache(host.limits.allows)

    def apply(season: Season, tx: Transaction) -> None:
        if to.address_in(season.record) is None:
            return
        if not members.note_reply(season, to.number, written_at, mail.fingerprint):
            return
        before = season.members[to.number].status
        headline, line = _decide(season, to.number, read, name)
        lines = [*commands.explain_unread_lines(mail, read), line]
        if set(read.commands) - {Word.ACCEPT, Word.DECLINE, Word.RULES}:
            lines.append(_ONLY_AN_ANSWER)
        if season.members[to.number].status == before:
            warning = (quota.NO_MOVE if read.commands else quota.UNCLEAR).spend(allows, address)
            if warning is None:
                return
            lines += warning
        notify_address(
            tx,
            address,
            "season-receipt",
            season=season.id,
            in_reply_to=mail.message_id,
            headline=headline,
            lines=lines,
        )

    change_season(host, to.season_id, lambda season: None, also=apply)


def _decide(season: Season, number: int, read: ParsedCommands, name: str) -> tuple[str, str]:
    """Accept or decline, as the reply says. Returns the receipt's headline and its main line."""
    status = season.members[number].status
    try:
        if Word.ACCEPT in read.commands:
            members.accept(season, number, name if status == "invited" else "")
            return "You have joined", "You are in the season. Each match sends its own mail."
        if Word.DECLINE in read.commands and status != "playing":
            members.leave(season, number)
            return "You have declined", "We will mail you no more of it, unless you reply “accept”."
    except Refusal as refusal:
        return _NOTHING_DONE, refusal.detail
    headline = "The rules" if Word.RULES in read.commands else _NOTHING_DONE
    if status == "playing":
        return headline, "You have accepted already. To withdraw, use the season's page."
    return headline, commands.HOW_TO_ANSWER_AN_INVITATION
