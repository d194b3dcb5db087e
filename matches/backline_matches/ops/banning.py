"""Banning a mailbox, under all its spellings.

A ban revokes what the person holds. Every way back in needs a mail from us, and none is sent to a
banned mailbox. So no request has to check for a ban.
"""

from functools import partial

from backline_matches.domain.addresses import mailbox_id, person_id
from backline_matches.domain.ids import new_id
from backline_matches.domain.seasons import members
from backline_matches.domain.seasons.season import Season
from backline_matches.domain.seats import banning
from backline_matches.host import Host
from backline_matches.services import action_log
from backline_matches.services.mail import mail_preferences
from backline_matches.services.people import own_matches, sessions
from backline_matches.services.seasons import membership
from backline_matches.services.seasons.changes import change_season, seasons_holding
from backline_matches.store import bans, erasure, revocations
from backline_schemas.records.person import Person


def ban(host: Host, address: str) -> list[str]:
    """Returns the spellings in use here. If it is interrupted, it can be run again."""
    with host.transaction() as tx:
        bans.add(tx, address)
    action_log.record(host, "ban", address=address)
    spellings = _spellings(host, address)
    for each in spellings:
        with host.transaction() as tx:
            erasure.drop_pending(host.redis, tx, each)
        sessions.end_all(host, each)
        host.people.change(each, _revoke)
        # Seasons first, so that no new round seats the address.
        for season in seasons_holding(host, each):
            membership.drop_organiser(host, season, each)
            change_season(host, season.id, partial(_leave, address=each))
        shut_out = partial(banning.shut_out, pages=host.history.pages, address=each)
        own_matches.change_all(host, each, shut_out)
    with host.transaction() as tx:
        revocations.add(tx, "ban", person_id(address), mailbox_id(address))
    return spellings


def unban(host: Host, address: str) -> bool:
    """Each seat that a bot still minds is mailed a fresh link. False if there was no ban."""
    if not bans.holds(host.redis, address):
        return False
    with host.transaction() as tx:
        bans.remove(tx, address)
        revocations.add(tx, "unban", person_id(address), mailbox_id(address))
    action_log.record(host, "unban", address=address)
    for each in _spellings(host, address):
        mail_preferences.owe_waiting_turns(host, each)
    return True


def _spellings(host: Host, address: str) -> list[str]:
    mailbox = mailbox_id(address)
    return sorted({address, *(a for a in bans.addresses(host.redis) if mailbox_id(a) == mailbox)})


def _revoke(person: Person) -> None:
    person.api_keys, person.address_links, person.moving_to = (), (), None


def _leave(season: Season, address: str) -> None:
    if (number := season.member_at(address)) is not None:
        season.members[number].key = new_id()
        if not season.over:
            members.remove(season, number)
