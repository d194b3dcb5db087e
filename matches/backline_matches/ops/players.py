"""The operator's help for one person. Each function takes an address that `known` has checked."""

from dataclasses import dataclass
from functools import partial

from backline_matches.domain.addresses import person_id
from backline_matches.domain.mail import outbox
from backline_matches.domain.mail.mail_timing import why_no_mail
from backline_matches.domain.match import Match
from backline_matches.host import Host
from backline_matches.services import action_log
from backline_matches.services.mail import mail_log, mail_preferences, relay_health
from backline_matches.services.people import accounts, address_change, api_keys, own_matches
from backline_matches.store import bans, erasure, indexes, notes, seasons
from backline_schemas import typed_text
from backline_schemas.errors import Refusal


@dataclass(frozen=True, slots=True, kw_only=True)
class Profile:
    email: str
    name: str | None
    banned: bool
    mail_off: str | None
    refuses_invitations: bool
    time_zone: str | None
    digest_hour: int | None
    quiet_hours: tuple[int, int] | None
    api_keys: int
    running_matches: int
    ended_matches: int
    seasons: list[str]


def known(host: Host, typed: str, field: str = "") -> str:
    """The address as it is stored, or a refusal."""
    address = _address(typed, field)
    if not (
        host.people.find(person_id(address))
        or host.people.match_ids(address)
        or seasons.ids_of(host.redis, address)
        or bans.holds(host.redis, address)
        or mail_log.recent(host, address=address, limit=1)
        or host.people.who_name(address)
    ):
        raise Refusal("not-found", f"Nobody here has the address {address}.")
    return address


def profile(host: Host, address: str) -> Profile:
    person, entries = host.people.get(address), indexes.entries(host.redis, address)
    running = sum(entry.ended_at is None for entry in entries)
    return Profile(
        email=address,
        name=person.name,
        banned=bans.holds(host.redis, address),
        mail_off=why_no_mail(person),
        refuses_invitations=person.refuses_invitations,
        time_zone=person.time_zone,
        digest_hour=person.digest_hour,
        quiet_hours=person.quiet_hours,
        api_keys=len(person.api_keys),
        running_matches=running,
        ended_matches=len(entries) - running,
        seasons=seasons.ids_of(host.redis, address),
    )


def set_address(host: Host, old: str, typed: str, field: str = "") -> tuple[str, int]:
    """With no confirmation by either. Returns the new address, and how many seats stayed behind."""
    new = _address(typed, field)
    if new == old:
        raise Refusal("invalid", "That is the address they have now.", field=field or None)
    bans.refuse(host.redis, old, new)
    seated = [match.id for match, _ in own_matches.seats_in_play(host, old)]
    # Whoever has the lost mailbox could have made them.
    for key in host.people.get(old).api_keys:
        api_keys.revoke(host, old, key.id)
    # Queued notes would show them private standings, and links.
    with host.transaction() as tx:
        erasure.drop_pending(host.redis, tx, old)
    stayed = address_change.complete(host, host.people.get(old), new)
    relay_health.forget(host, old)
    action_log.record(host, "set-address", address=old, new_address=new)
    own_matches.change_seats(host, new, partial(_tell_table, moved=seated))
    _tell_both(host, old, new)
    return new, stayed


def turn_mail_on(host: Host, address: str) -> int:
    """Also tries failing mail again now. Returns how many waiting turns are sent again."""
    bans.refuse(host.redis, address)
    relay_health.forget(host, address)
    own_matches.change_seats(host, address, _try_afresh)
    sent = mail_preferences.turn_on(host, address)
    action_log.record(host, "mail-on", address=address)
    return sent


def erase(host: Host, address: str) -> None:
    accounts.delete(host, address)
    action_log.record(host, "erase")


def _address(typed: str, field: str) -> str:
    """It may be pasted from a mail's header, with a name."""
    return typed_text.mail_address(typed_text.name_and_address(typed)[1], field)


def _try_afresh(match: Match, number: int) -> None:
    mail = match.seats[number].mail
    if mail.unreachable and match.seats[number].standing == "invited":
        outbox.owe(match, number, "invitation")
    mail.unreachable, mail.failures, mail.not_before = False, 0, 0


def _tell_table(match: Match, number: int, moved: list[str]) -> None:
    """The operator could take a seat this way, so it never happens unseen."""
    line = f"The operator has moved {match.seats[number].name}'s seat to another mail address."
    for other in range(len(match.seats)):
        if match.id in moved and other != number:
            outbox.owe(match, other, "news", "A player has a new address", lines=(line,))


def _tell_both(host: Host, old: str, new: str) -> None:
    subject = "Your matches have moved to a new address"
    if_not = "If you didn't ask for this, tell the operator."
    to_old = "The operator of this server has moved your matches to another mail address."
    to_new = "The operator of this server has moved your matches to this mail address."
    dead = "Links in earlier mail no longer work."
    with host.transaction() as tx:
        notes.add_note(tx, old, subject, to_old, dead, if_not, asked_for=True)
        notes.add_note(
            tx, new, subject, to_new, f"{dead} Fresh ones follow.", if_not, asked_for=True
        )
