"""The operator's help for one person, and bans."""

from dataclasses import dataclass
from functools import partial

from backline_matches.core import service as core
from backline_matches.core.store import history, indexes
from backline_matches.host import Host
from backline_matches.logs import service as logs
from backline_matches.model.addresses import mailbox_id, person_id
from backline_matches.model.match import Match
from backline_matches.model.names import new_id
from backline_matches.notifications.rules import outbox
from backline_matches.notifications.rules.timing import why_no_mail
from backline_matches.notifications.store import notify_address
from backline_matches.people import store as people_store
from backline_matches.people.service import accounts, address_change, keys, mail_settings, sign_in
from backline_matches.relay import service as relay
from backline_matches.seasons import store as seasons_store
from backline_matches.seasons.rules import members
from backline_matches.seasons.rules.season import Season
from backline_matches.seasons.service import organising
from backline_matches.seasons.service.changes import change_season, seasons_holding
from backline_matches.seats.rules import leaving
from backline_matches.store import people, revocations
from backline_schemas import typed_text
from backline_schemas.errors import Refusal
from backline_schemas.records.people import Person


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
        or seasons_store.ids_of(host.redis, address)
        or people.is_banned(host.redis, address)
        or logs.recent_mail(host, address=address, limit=1)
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
        banned=people.is_banned(host.redis, address),
        mail_off=why_no_mail(person),
        refuses_invitations=person.refuses_invitations,
        time_zone=person.time_zone,
        digest_hour=person.digest_hour,
        quiet_hours=person.quiet_hours,
        api_keys=len(person.api_keys),
        running_matches=running,
        ended_matches=len(entries) - running,
        seasons=seasons_store.ids_of(host.redis, address),
    )


def set_address(host: Host, old: str, typed: str, field: str = "") -> tuple[str, int]:
    """With no confirmation by either. Returns the new address, and how many seats stayed behind."""
    new = _address(typed, field)
    if new == old:
        raise Refusal("invalid", "That is the address they have now.", field=field or None)
    people.refuse_banned(host.redis, old, new)
    seated = [match.id for match, _ in core.seats_in_play(host, old)]
    # Whoever has the lost mailbox could have made them.
    for key in host.people.get(old).api_keys:
        keys.revoke_api_key(host, old, key.id)
    # Queued notes would show them private standings, and links.
    with host.transaction() as tx:
        people_store.drop_pending(host.redis, tx, old)
    stayed = address_change.complete(host, host.people.get(old), new)
    relay.forget_address(host, old)
    logs.record_action(host, "set-address", address=old, new_address=new)
    core.change_seats(host, new, partial(_tell_table, moved=seated))
    _tell_both(host, old, new)
    return new, stayed


def turn_mail_on(host: Host, address: str) -> int:
    """Also tries failing mail again now. Returns how many waiting turns are sent again."""
    people.refuse_banned(host.redis, address)
    relay.forget_address(host, address)
    core.change_seats(host, address, _try_afresh)
    sent = mail_settings.turn_on(host, address)
    logs.record_action(host, "mail-on", address=address)
    return sent


def erase(host: Host, address: str) -> None:
    accounts.delete(host, address)
    logs.record_action(host, "erase")


def _address(typed: str, field: str) -> str:
    """It may be pasted from a mail's header, with a name."""
    return typed_text.mail_address(typed_text.name_and_address(typed)[1], field)


def _try_afresh(match: Match, number: int) -> None:
    mail = match.seats[number].mail
    if mail.unreachable and match.seats[number].standing == "invited":
        outbox.notify(match, number, "invitation")
    mail.unreachable, mail.failures, mail.not_before = False, 0, 0


def _tell_table(match: Match, number: int, moved: list[str]) -> None:
    """The operator could take a seat this way, so it never happens unseen."""
    for other in range(len(match.seats)):
        if match.id in moved and other != number:
            outbox.notify(match, other, "rival-moved", number)


def _tell_both(host: Host, old: str, new: str) -> None:
    with host.transaction() as tx:
        notify_address(tx, old, "moved-away")
        notify_address(tx, new, "moved-here")


# Banning a mailbox, under all its spellings. A ban revokes what the person holds. Every way back in
# needs a mail from us, and none is sent to a banned mailbox. So no request has to check for a ban.


def ban(host: Host, address: str) -> list[str]:
    """Returns the spellings in use here. If it is interrupted, it can be run again."""
    with host.transaction() as tx:
        people.add_ban(tx, address)
    logs.record_action(host, "ban", address=address)
    spellings = _spellings(host, address)
    for each in spellings:
        with host.transaction() as tx:
            people_store.drop_pending(host.redis, tx, each)
        sign_in.end_all_sessions(host, each)
        host.people.change(each, _revoke)
        # Seasons first, so that no new round seats the address.
        for season in seasons_holding(host, each):
            organising.drop_organiser(host, season, each)
            change_season(host, season.id, partial(_leave, address=each))
        remove_banned_person = partial(
            leaving.remove_banned_person, pages=history.page_reader(host.redis), address=each
        )
        core.change_matches_of(host, each, remove_banned_person)
    with host.transaction() as tx:
        revocations.add(tx, "ban", person_id(address), mailbox_id(address))
    return spellings


def unban(host: Host, address: str) -> bool:
    """Each seat that a bot still minds is mailed a fresh link. False if there was no ban."""
    if not people.is_banned(host.redis, address):
        return False
    with host.transaction() as tx:
        people.remove_ban(tx, address)
        revocations.add(tx, "unban", person_id(address), mailbox_id(address))
    logs.record_action(host, "unban", address=address)
    for each in _spellings(host, address):
        mail_settings.queue_waiting_turns(host, each)
    return True


def _spellings(host: Host, address: str) -> list[str]:
    mailbox = mailbox_id(address)
    known = (person.address for person in host.people.everyone())
    return sorted({address, *(each for each in known if mailbox_id(each) == mailbox)})


def _revoke(person: Person) -> None:
    person.api_keys, person.address_links, person.moving_to = (), (), None


def _leave(season: Season, address: str) -> None:
    if (number := season.member_at(address)) is not None:
        season.members[number].key = new_id()
        if not season.over:
            members.remove(season, number)
