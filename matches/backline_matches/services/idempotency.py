"""Creating a match at most once for each idempotency key of each creator.

The request's id is derived from the key, so of two racing requests the store takes only one. The
match's id is random: one that came again, after a removal or a restore, would accept old links.
"""

import base64

from backline_matches.domain.calendar import DAY
from backline_matches.domain.creation import Creator, MatchRequest
from backline_matches.domain.match import Match
from backline_matches.host import Host
from backline_matches.services import matches
from backline_matches.services.unit_of_work import add_match, load_match
from backline_matches.store import idempotency
from backline_matches.store.transaction import Transaction
from backline_schemas.errors import Refusal

REPEAT_SECONDS = DAY


def create_once(
    host: Host, request: MatchRequest, creator: Creator, key: str, fingerprint: str
) -> Match:
    """The new match, or the one that this key made before from a request with this fingerprint."""
    ids = request_ids(host, f"idempotency/{creator.address or ''}\n{key}")
    for request_id in ids:
        if match_id := idempotency.match_of(host.redis, request_id):
            return _made_before(host, match_id, creator, fingerprint)
    match = matches.prepare_match(host, request, creator)
    match.record.request_id = ids[0]
    tx = Transaction(match.now)
    idempotency.remember(tx, ids[0], match.id, fingerprint, REPEAT_SECONDS)
    if add_match(host, match, tx):
        return match
    return _made_before(host, idempotency.match_of(host.redis, ids[0]) or "", creator, fingerprint)


def request_ids(host: Host, label: str) -> list[str]:
    """One from each of the server's secrets, the current one first."""
    return [base64.b32encode(key).decode().lower()[:20] for key in host.keyring.derive(label)]


def require_same_request(host: Host, made_id: str, fingerprint: str) -> None:
    first = idempotency.fingerprint_of(host.redis, made_id)
    if first != fingerprint:
        how = "with another body" if first else "more than a day ago"
        raise Refusal("idempotency-conflict", f"This Idempotency-Key was used {how}.")
    # The first attempt may not have reached a replica.
    host.writer.confirm()


def _made_before(host: Host, match_id: str, creator: Creator, fingerprint: str) -> Match:
    require_same_request(host, match_id, fingerprint)
    match = load_match(host, match_id)
    if creator.address not in (None, match.record.organiser):
        raise Refusal("idempotency-conflict", "You no longer organise the match of this key.")
    return match
