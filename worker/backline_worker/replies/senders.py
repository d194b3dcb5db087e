"""Mail that isn't a player's reply from their own address: another sender's, or a fresh mail."""

from email.message import EmailMessage
from email.utils import formatdate
from html import escape

from backline_mail.parse.incoming import Incoming
from backline_mail.parse.kinds import Kind
from backline_matches.host import Host
from backline_matches.model.addresses import may_send_for
from backline_matches.model.match import Match
from backline_matches.model.times import when_written
from backline_matches.notifications.store import notify_address
from backline_matches.people.service import mail_settings
from backline_matches.replies.service import held, inbox
from backline_matches.seasons.rules.season import Season
from backline_matches.store import backups
from backline_schemas import typed_text
from backline_schemas.errors import Refusal
from backline_worker.replies import quota

_MAX_HELD_LINE = 1_100
_MAX_HELD_REFERENCES = 5
_NOT_A_REPLY = "Your mail was not a reply to one of ours, so nothing in it was read."


def is_from(host: Host, mail: Incoming, address: str) -> bool:
    sender = sender_of(mail)
    if sender is None:
        return False
    return may_send_for(sender, address) or sender in host.people.get(address).other_senders


def ask_owner(
    host: Host, about: Match | Season, address: str, mail: Incoming, received_at: float
) -> None:
    """The sender gets nothing. But it may be the player, who believes that they have moved."""
    if not mail.lines or held.is_held(host, address, mail.fingerprint):
        return
    warning = quota.OTHER_SENDER.spend(host.limits.allows, address)
    if warning is not None:
        held.hold(
            host,
            about,
            address,
            mail.fingerprint,
            sender=sender_of(mail),
            recipient=next(filter(host.reply_addresses.destinations, mail.recipients)),
            lines=tuple(line[:_MAX_HELD_LINE] for line in mail.lines),
            raw=_as_if_from(address, mail, received_at),
            postscript=warning,
        )


def answer_fresh_mail(host: Host, mail: Incoming) -> None:
    """The waiting turns go to the player's own address, so a forged From gains nothing."""
    for address in inbox.players_behind(host, mail.sender or ""):
        warning = quota.FRESH_MAIL.spend(host.limits.allows, address)
        if warning is not None:
            lines = (_NOT_A_REPLY, *warning)
            mail_settings.answer_with_waiting_turns(host, address, lines, mail.message_id)


def answer_lost_match(host: Host, mail: Incoming) -> None:
    """A match that a restore has undone has no record, so a reply is all that names its player."""
    sender = sender_of(mail)
    if not (sender and mail.kind is Kind.REPLY and backups.read(host.redis).restored_at):
        return
    if (warning := quota.FRESH_MAIL.spend(host.limits.allows, sender)) is not None:
        with host.transaction() as tx:
            notify_address(
                tx, sender, "reply-to-lost-match", in_reply_to=mail.message_id, lines=warning
            )


def sender_of(mail: Incoming) -> str | None:
    try:
        return typed_text.mail_address(mail.sender or "", "from")
    except Refusal:
        return None


def _as_if_from(address: str, mail: Incoming, received_at: float) -> str:
    """Just what was typed, as a mail to be read once it is confirmed."""
    copy = EmailMessage()
    copy["From"] = address
    copy["Date"] = formatdate(when_written(mail.written_at, received_at))
    copy["Message-ID"] = f"<{mail.fingerprint}@held.invalid>"
    copy.set_content("\n".join(line[:_MAX_HELD_LINE] for line in mail.lines))
    if mail.html_lines is not None:
        html = "".join(f"{escape(line[:_MAX_HELD_LINE])}<br>" for line in mail.html_lines)
        copy.add_alternative(html, subtype="html")
    # These are printable ASCII, and the library would refold them.
    references = "\n ".join(reversed(mail.references[:_MAX_HELD_REFERENCES]))
    return f"References: {references}\n{copy.as_string()}"
