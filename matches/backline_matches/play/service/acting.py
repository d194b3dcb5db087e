"""Acting for a seat. Pages, replies and the API all call `act`, with the actions in `actions`."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Concatenate, ParamSpec, TypeVar

from backline_matches.auth import credentials, links
from backline_matches.auth.links import SeatAccess
from backline_matches.auth.purposes import Link
from backline_matches.auth.tokens import has_expired
from backline_matches.core.service import change_match
from backline_matches.host import Host
from backline_matches.model.match import Match
from backline_matches.play.rules import practice
from backline_matches.store.rate_limits import Limit
from backline_schemas.errors import Refusal
from backline_schemas.records.match import UsedNonce

P = ParamSpec("P")
T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class ByApi:
    """A program's request. `signed` holds the lines that its signature must cover."""

    match_id: str
    seat: int
    signature: str = ""
    signed: tuple[str | int, ...] = ()
    nonce: str = ""
    bearer: str = ""
    """For a route that takes no signature: the owner of its API key, as checked by the caller."""


@dataclass(frozen=True, slots=True)
class ByForm:
    """A page's form, sent through a link or when signed in."""

    access: SeatAccess
    nonce: str = ""
    sitting: str = ""
    talk_token: str = ""
    is_confirmation: bool = False

    @property
    def link(self) -> Link:
        return self.access.link


@dataclass(frozen=True, slots=True)
class ByReply:
    """The caller has checked that the mail is from the seat's player."""

    link: Link
    fingerprint: str
    written_at: float | None
    received_at: float
    message_id: str | None
    sitting: str
    """The key of the first reply in an unbroken exchange of replies and receipts."""
    is_confirmation: bool = False


Origin = ByApi | ByForm | ByReply


class Proof(Enum):
    """What an action needs, beyond a link of the seat's present player. A signature meets each."""

    ANY_LINK = auto()
    READER = auto()
    """Whatever may read the table talk."""
    TALK_LINK = auto()
    """As `LIVE_LINK`, or a page that was live and is at most a question and a round behind."""
    LIVE_LINK = auto()
    """A live link, a session or a reply."""
    LIVE_PAGE = auto()
    """As `LIVE_LINK`, but a session's page must be live too."""
    SESSION = auto()
    """Signed in. No link or reply will do."""
    CONFIRMATION = auto()
    """A mail that asked the player to confirm, and has not expired."""
    SIGNATURE = auto()


@dataclass
class Actor:
    """A seat whose origin has been checked, during one attempt at a change."""

    host: Host
    match: Match
    seat: int
    origin: Origin
    key: int
    """The number of the seat's own key that signed, or 0."""
    counted: Counter[object]
    """What any attempt has counted so far."""
    used: Counter[object] = field(default_factory=Counter)
    afterwards: list[Callable[[], None]] = field(default_factory=list)
    """Run once, when the change has been stored."""

    def count_once(self, name: object, count: Callable[[], object]) -> None:
        """Call `count`, unless an earlier attempt at this change got this far."""
        self.used[name] += 1
        if self.used[name] > self.counted[name]:
            count()
            self.counted[name] += 1

    def spend(self, limit: Limit) -> None:
        self.count_once(limit, lambda: limit_seat(self.host, limit, self.match.id, self.seat))

    def spend_revision(self, revision: int, signature: str) -> bool:
        """For a signed change other than a move. False means that it repeats the seat's last."""
        if not credentials.spend_revision(self.match, self.seat, revision, signature):
            return False
        if self.key:
            return True
        # A seat's revisions can start again while an API key lives on, so each of that key's
        # signatures is also spent like a nonce.
        if self.match.used_nonce:
            detail = "This request has been made before. Sign it with a higher revision."
            raise Refusal("stale-revision", detail, field="revision")
        self.match.spent_nonce = UsedNonce(0, "", 0, gets_onward_link=False)
        return True

    def require(self, proof: Proof) -> None:
        match, origin = self.match, self.origin
        if proof is Proof.READER:
            require_reader(match, self.seat, origin.access if isinstance(origin, ByForm) else None)
        elif isinstance(origin, ByApi):
            return
        elif proof is Proof.SIGNATURE:
            raise Refusal("forbidden", "Only a program with a signing key can do that.")
        elif proof is Proof.SESSION:
            if not (isinstance(origin, ByForm) and origin.access.signed_in):
                raise Refusal("forbidden", "Sign in to do that.")
        elif proof is Proof.CONFIRMATION:
            if not origin.is_confirmation:
                raise Refusal("forbidden", "That must be confirmed by mail.")
            require_unexpired(match, origin.link)
        elif isinstance(origin, ByForm) and self._needs_live_link(origin, proof):
            origin.access.require_live(match)

    def _needs_live_link(self, form: ByForm, proof: Proof) -> bool:
        if proof is Proof.ANY_LINK or form.access.signed_in:
            return proof is Proof.LIVE_PAGE
        if proof is not Proof.TALK_LINK:
            return True
        return not links.may_talk(self.host.keyring, self.match, form.link, form.talk_token)


def act(
    host: Host,
    origin: Origin,
    steps: Callable[Concatenate[Actor, P], T],
    *args: P.args,
    **kwargs: P.kwargs,
) -> T:
    """Check the origin, run `steps` and commit. `steps` is one action, or calls several.

    If it raises, nothing is stored. It runs again when another change to the match comes first.
    """
    match_id, seat, nonce = _target(origin)
    counted: Counter[object] = Counter()

    def attempt(match: Match) -> tuple[Actor, T]:
        actor = Actor(host, match, seat, origin, _authenticate(host, match, origin), counted)
        result = steps(actor, *args, **kwargs)
        practice.release_bots(match)
        return actor, result

    actor, result = change_match(host, match_id, attempt, nonce=(seat, nonce) if nonce else None)
    for job in actor.afterwards:
        job()
    return result


def limit_seat(host: Host, limit: Limit, match_id: str, number: int) -> None:
    host.limits.spend(limit, f"{match_id}/{number}")


def require_reader(match: Match, number: int, access: SeatAccess | None = None) -> None:
    """Only those who joined may read the talk. An old link will do, except in a private match."""
    if match.seats[number].standing not in ("playing", "minded", "resigned"):
        raise Refusal("wrong-standing", "You have not joined this match.")
    if access and match.record.private and match.started and not access.is_current(match):
        raise Refusal("wrong-turn", "This link is from an earlier turn. Use your newest mail.")


def require_unexpired(match: Match, confirmation: Link) -> None:
    if has_expired(confirmation, match.now):
        raise Refusal("bad-link", "This confirmation has expired. You are still in the match.")


def _target(origin: Origin) -> tuple[str, int, str]:
    """The match, seat and nonce. Nonces are kept apart by origin, so a link can't probe others."""
    if isinstance(origin, ByApi):
        nonce = origin.nonce or f"signed {origin.signature.lower()[:24]}"
        return origin.match_id, origin.seat, nonce
    if isinstance(origin, ByForm):
        return origin.link.match_id, origin.link.seat, origin.nonce and f"form/{origin.nonce}"
    return origin.link.match_id, origin.link.seat, f"mail {origin.fingerprint}"


def _authenticate(host: Host, match: Match, origin: Origin) -> int:
    if not isinstance(origin, ByApi):
        links.require_current_player(match, origin.link)
    elif not origin.bearer:
        return _signer(host, match, origin)
    elif match.seats[origin.seat].address != origin.bearer:
        raise Refusal("forbidden", "You have no seat in this match.")
    return 0


def _signer(host: Host, match: Match, origin: ByApi) -> int:
    """The number of the seat's key that signed, or 0 for an API key of its present player."""

    def signed_with(signing_keys: list[str]) -> bool:
        return credentials.is_signed(signing_keys, origin.signature, *origin.signed)

    if 0 <= origin.seat < len(match.seats):
        seat = match.seats[origin.seat]
        for key in seat.auth.keys:
            if signed_with(credentials.seat_signing_keys(host.keyring, match, origin.seat, key)):
                return key
        owned = host.people.get(seat.address).api_keys if seat.address else ()
        if any(signed_with(credentials.api_signing_keys(host.keyring, k.id)) for k in owned):
            return 0
    raise Refusal("bad-signature", f"The signature was not made with a key of seat {origin.seat}.")
