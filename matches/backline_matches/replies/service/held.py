"""A reply from another address does nothing until the seat's own address confirms it."""

from msgspec.structs import replace

from backline_matches.auth import purposes
from backline_matches.core import service as core
from backline_matches.host import Host
from backline_matches.model.addresses import person_id
from backline_matches.model.match import Match
from backline_matches.notifications.store import notify_address
from backline_matches.replies import store
from backline_matches.replies.service import inbox
from backline_matches.seasons.rules.season import Season
from backline_matches.store import ageing
from backline_matches.store.transaction import Transaction
from backline_schemas.errors import Refusal
from backline_schemas.records.people import Person
from backline_schemas.records.replies import HELD_REPLY, HeldReply

HELD_SECONDS = purposes.HELD_REPLY.seconds
MAX_OTHER_SENDERS = 5

_ID_LETTERS = 20


def is_held(host: Host, address: str, fingerprint: str) -> bool:
    return fingerprint[:_ID_LETTERS] in store.read_held(host.redis, person_id(address))


def hold(
    host: Host,
    about: Match | Season,
    address: str,
    fingerprint: str,
    *,
    sender: str | None,
    recipient: str,
    lines: tuple[str, ...],
    raw: str,
    postscript: tuple[str, ...],
) -> None:
    """Keep a reply, and ask its player. Nothing that the sender typed goes into that mail."""
    tx, owner, reply_id = Transaction(host.now()), person_id(address), fingerprint[:_ID_LETTERS]
    for old_id, old in store.read_held(host.redis, owner).items():
        if old.expires_at - HELD_SECONDS < ageing.cutoff(host.redis, tx.now, HELD_SECONDS):
            store.remove_held(tx, owner, old_id)
    reply = HeldReply(
        format=HELD_REPLY.version,
        sender=sender,
        recipient=recipient,
        lines=lines,
        raw=raw,
        expires_at=tx.now + HELD_SECONDS,
    )
    store.save_held(tx, owner, reply_id, reply, HELD_SECONDS)
    kind = "held-reply" if core.seats_in_play(host, address) else "held-reply-of-non-player"
    match, season = (about.id, None) if isinstance(about, Match) else (None, about.id)
    notify_address(
        tx,
        address,
        kind,
        match=match,
        season=season,
        reply=reply_id,
        sender=sender,
        lines=postscript,
    )
    host.writer.commit(tx)


def find(host: Host, token: str) -> HeldReply:
    return _open(host, token)[2]


def confirm(host: Host, token: str, *, allow_sender: bool) -> None:
    """Safe to repeat: a mail counts once."""
    person, reply_id, reply = _open(host, token)

    def allow(current: Person) -> None:
        others = [each for each in current.other_senders if each != reply.sender]
        current.other_senders = (*others, reply.sender or "")[-MAX_OTHER_SENDERS:]

    if reply.raw:
        if allow_sender and reply.sender:
            host.people.change(person.address, allow)
        inbox.receive(host, reply.raw.encode(), recipient=reply.recipient)
        emptied = replace(reply, lines=(), raw="")
        with host.transaction() as tx:
            store.save_held(tx, person_id(person.address), reply_id, emptied, HELD_SECONDS)


def disallow_sender(host: Host, address: str, sender: str) -> None:
    def remove(person: Person) -> None:
        person.other_senders = tuple(each for each in person.other_senders if each != sender)

    host.people.change(address, remove)


def _open(host: Host, token: str) -> tuple[Person, str, HeldReply]:
    owner, reply_id = host.keyring.open_link(purposes.HELD_REPLY, token)
    person, reply = host.people.find(owner), store.read_held(host.redis, owner).get(reply_id)
    if person is None or reply is None or reply.expires_at < host.now():
        raise Refusal("bad-link", "This link has expired. Use the link in your latest turn mail.")
    return person, reply_id, reply
