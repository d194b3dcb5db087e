"""Limits on invitations, and on who is shown the text that an inviter typed.

Anyone can invite any address, so a title or a name could carry spam or abuse. Such text reaches
only people who have played with the inviter before.

An address that has opted out counts like any other, and its invitation is dropped only when it
would be sent. So an inviter can't tell it from one that doesn't answer.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from backline_matches.auth.credentials import Creator
from backline_matches.core.service import has_played_with, load_match
from backline_matches.host import Host
from backline_matches.invitations.rules import inviter, repeat_invitations
from backline_matches.model.match import Match
from backline_matches.relay import service as relay
from backline_matches.store.rate_limits import Limit
from backline_schemas import typed_text
from backline_schemas.records.match import MatchRecord
from backline_schemas.records.season import SeasonRecord

BY_PAIR = Limit("inviter-recipient", "5 per day", "invitations from you to one address")
BY_RECIPIENT = Limit("invited", "20 per day", "invitations to one address")


@dataclass(frozen=True, slots=True)
class Allowance:
    by_inviter: Limit
    by_client: Limit
    by_site: Limit


TO_MATCHES = Allowance(
    Limit("inviter", "50 per day", "invitations from you"),
    Limit("inviting-client", "100 per day", "invitations from your network"),
    Limit("invitations", "1000 per day", "invitations from this server"),
)
TO_SEASONS = Allowance(
    Limit("season-inviter", "500 per 7 days", "invitations to seasons from you"),
    Limit("season-client", "1000 per 7 days", "invitations to seasons from your network"),
    Limit("season-invitations", "2000 per day", "invitations to seasons from this server"),
)
"""Enough for a whole club each week. Seasons are counted apart from matches."""


def count_invitations(
    host: Host, addresses: Sequence[str], creator: Creator, allowance: Allowance = TO_MATCHES
) -> None:
    """Count invitations, or refuse them all. The operator has no inviter's limit."""
    if not addresses:
        return
    # Narrowest first, so that one inviter's refused attempts use up nobody else's share.
    if creator.address:
        host.limits.spend(allowance.by_inviter, creator.address, len(addresses))
        for address in addresses:
            host.limits.spend(BY_PAIR, f"{creator.address} {address}")
        if creator.client:
            host.limits.spend(allowance.by_client, creator.client, len(addresses))
    for address in addresses:
        host.limits.spend(BY_RECIPIENT, address)
    host.limits.spend(allowance.by_site, "", len(addresses))
    if creator.address:
        relay.reserve_invitations(host, len(addresses))


def count_repeats(host: Host, draft: MatchRecord | SeasonRecord, creator: Creator) -> None:
    """Count the invitations that would be sent again. It changes `draft`, so don't store that."""
    late = [each.address for each in repeat_invitations(draft, host.now())]
    count_invitations(
        host, late, creator, TO_MATCHES if isinstance(draft, MatchRecord) else TO_SEASONS
    )


def count_substitute(host: Host, match_id: str, email: str, client: str | None = None) -> None:
    address = typed_text.mail_address(email, "email")
    count_invitations(host, [address], Creator(load_match(host, match_id).record.organiser, client))


def knows_inviter(host: Host, record: MatchRecord | SeasonRecord, address: str) -> bool:
    sender = inviter(record)
    return sender is not None and has_played_with(host, address, sender)


def pages_hide_text(host: Host, record: MatchRecord | SeasonRecord, address: str) -> bool:
    """Whether pages hide typed text from an invitee. Unlike mail, they show the operator's."""
    if not record.organiser_invites or address == record.organiser:
        return False
    return not knows_inviter(host, record, address)


def hides_match(host: Host, match: Match, number: int | None) -> bool:
    """Whether pages keep the title and the names from this seat, as it has not joined."""
    seat = None if number is None else match.seats[number]
    if seat is None or seat.standing not in ("invited", "declined"):
        return False
    return pages_hide_text(host, match.record, seat.address or "")
