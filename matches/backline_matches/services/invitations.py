"""Limits on invitations, since anyone can type a stranger's address.

An address that has opted out counts like any other, and its invitation is dropped only when it
would be sent. So an inviter can't tell it from one that doesn't answer.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from backline_matches.domain.creation import Creator
from backline_matches.host import Host
from backline_matches.services.mail import shares
from backline_matches.services.unit_of_work import load_match
from backline_matches.store.rate_limits import Limit
from backline_schemas import typed_text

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
"""A whole club at once, but seldom. Counted apart, so that seasons can't use up matches' share."""


def count(
    host: Host, addresses: Sequence[str], creator: Creator, allowance: Allowance = TO_MATCHES
) -> None:
    """Count invitations, or refuse them all. The operator is held to no limit by inviter."""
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
        shares.reserve_invitations(host, len(addresses))


def count_substitute(host: Host, match_id: str, email: str, client: str | None = None) -> None:
    address = typed_text.mail_address(email, "email")
    count(host, [address], Creator(load_match(host, match_id).record.organiser, client))
