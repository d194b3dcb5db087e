"""The job that reads stored mail, oldest first."""

from dataclasses import replace

from backline_mail.parse.incoming import Incoming, read_mail
from backline_mail.parse.kinds import Kind
from backline_mail.trimming import trim
from backline_matches.auth.reply_addresses import MemberReply, Returned, SeatReply
from backline_matches.host import Host
from backline_matches.logs import service as logs
from backline_matches.relay import store as relay_store
from backline_matches.replies import store
from backline_matches.replies.service import inbox
from backline_matches.store.lanes import INBOUND
from backline_schemas.errors import Refusal
from backline_schemas.records.replies import Received
from backline_worker import consumer
from backline_worker.replies import bounces, reasons, season_replies, seat_replies, senders

_MAX_UNCOUNTED = 30
"""Trouble that comes so often is this mail's own, and an unread mail holds everyone's deadlines."""


class InboundHandler(consumer.Handler):
    lane = INBOUND

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._interrupted: str | None = None

    def handle(self, item: str) -> None:
        """Our own trouble uses up none of a mail's attempts. That is stored once Redis is back."""
        if self._interrupted:
            store.uncount_attempt(self.host.redis, self._interrupted, _MAX_UNCOUNTED)
            self._interrupted = None
        try:
            self._handle(item)
        except Exception as error:
            self._interrupted = item if consumer.is_temporary(error) else None
            raise

    def _handle(self, item: str) -> None:
        if stored := inbox.begin_reading(self.host, item):
            arrival, raw = stored
            mail = read_mail(raw, arrival.sender, arrival.recipient)
            mail = replace(mail, past_limit=arrival.past_limit or mail.past_limit)
            addressed = self.host.reply_addresses.destinations(" ".join(mail.recipients))
            if inbox.keep_reply(self.host, item, addressed):
                return
            try:
                _read(self.host, arrival, raw, mail)
            except Refusal as refusal:
                if refusal.code != "unknown-match":
                    raise
                sender = senders.sender_of(mail)
                logs.record_mail(self.host, "reply", "no-move", reasons.NO_MATCH, address=sender)
                senders.answer_lost_match(self.host, mail)
        inbox.discard(self.host, item)


def _read(host: Host, arrival: Received, raw: bytes, mail: Incoming) -> None:
    addressed = host.reply_addresses.destinations(" ".join(mail.recipients))
    seats = [each for each in addressed if isinstance(each, SeatReply)]
    members = [each for each in addressed if isinstance(each, MemberReply)]
    if mail.kind in (Kind.BOUNCE, Kind.COMPLAINT):
        # A report may go to the bare address, and name the mail only in the headers it quotes.
        found = addressed + host.reply_addresses.destinations(inbox.searchable(raw))
        if returned := next((each for each in found if isinstance(each, Returned)), None):
            bounces.record(host, returned.person_id, mail.kind, arrival.at, trim([raw]).raw)
            return
    elif addressed and not (seats or members) and isinstance(addressed[0], Returned):
        relay_store.note_test_mail(host.redis, addressed[0].person_id)
    elif mail.kind in (Kind.REPLY, Kind.FORWARD) and seats:
        seat_replies.answer(host, seats[0], mail, arrival.at)
        return
    elif mail.kind in (Kind.REPLY, Kind.FORWARD) and members:
        season_replies.answer(host, members[0], mail, arrival.at)
        return
    elif mail.kind is Kind.REPLY and host.settings.reply_address in mail.recipients:
        senders.answer_fresh_mail(host, mail)
    why, sender = reasons.for_unread(mail.kind), senders.sender_of(mail)
    match_id = seats[0].link.match_id if seats else None
    logs.record_mail(host, "other", "no-move", why, address=sender, match=match_id)
