"""The links in mail. Mail gets forwarded, so each link does one thing for one seat."""

from dataclasses import dataclass

from backline_matches.auth import tokens
from backline_matches.auth.purposes import TALK, Link, Purpose
from backline_matches.auth.tokens import Keyring
from backline_matches.model import restores
from backline_matches.model.match import Match
from backline_schemas.errors import Refusal

INVITATION_TURN = 0


@dataclass(frozen=True, slots=True)
class SeatAccess:
    """`link.turn` is the turn that its forms answer. A link may be forwarded, so it sees less."""

    link: Link
    signed_in: bool = False

    @property
    def seat(self) -> int:
        return self.link.seat

    def is_current(self, match: Match) -> bool:
        """Signed in, or with a link that is live or came with the end of the match."""
        last = match.over and match.started and self.link.turn == match.record.turn
        return self.signed_in or last or is_live(match, self.link)

    def require_live(self, match: Match) -> None:
        if not is_live(match, self.link):
            what = "page" if self.signed_in else "link"
            raise Refusal("wrong-turn", f"This {what} is from an earlier turn.")


def link_generation(match: Match, number: int, turn: int) -> int:
    """It changes when the seat changes hands, or a restore goes back to before this turn."""
    return match.seats[number].auth.generation + restores.mark_of_turn(match.record.restores, turn)


def short_generation(full: int) -> int:
    """For a reply address, which has room for three characters. In base 36, a letter is first."""
    return full if full < restores.MIN_MARK else int("a00", 36) + full % (26 * 36 * 36)


def link_token(
    keyring: Keyring, purpose: Purpose[Link], match: Match, number: int, turn: int
) -> str:
    expiry = (purpose.expiry(match.now), int(match.now * 1000)) if purpose.seconds else (0, 0)
    link = Link(match.id, number, link_generation(match, number, turn), turn, *expiry)
    return keyring.sign(purpose, link)


def belongs_to_current_player(match: Match, link: Link) -> bool:
    """Whether the link was issued to the seat's current player, and no restore has undone that."""
    expected = link_generation(match, link.seat, link.turn)
    # The time was rounded down, so its whole millisecond must lie in undone play.
    issued = (link.issued_milliseconds / 1000, (link.issued_milliseconds + 1) / 1000)
    undone = all(restores.was_undone(match.record.restores, moment) for moment in issued)
    return link.generation in (expected, short_generation(expected)) and not undone


def require_current_player(match: Match, link: Link) -> None:
    if belongs_to_current_player(match, link):
        return
    detail = (
        "This link no longer works: the seat has changed hands, or its player has a new address. "
        "If the seat is still yours, use your newest mail or sign in."
    )
    seat = match.seats[link.seat] if link.seat < len(match.seats) else None
    if seat and seat.kind == "mail" and seat.standing == "declined" and not seat.address:
        detail = "This invitation has expired. If you would still like to play, ask the organiser."
    elif match.record.restores:
        detail = (
            "This link no longer works: the seat has changed hands, or the link is from play that "
            "was undone when the server went back to a backup, at turn "
            f"{match.record.restores[-1].turn}. Sign in to see the match as it is now."
        )
    raise Refusal("bad-link", detail)


def has_expired(match: Match, link: Link) -> bool:
    return tokens.has_expired(link, match.now)


def may_talk(keyring: Keyring, match: Match, link: Link, token: str) -> bool:
    """Whether the token came with this link's page, at most a question and a round behind."""
    return (
        bool(token)
        and keyring.open_link(TALK, token) == link
        and match.seats[link.seat].play.previous_asked_turn <= link.turn
        and _is_recent(match, link)
    )


def is_live(match: Match, link: Link) -> bool:
    """Whether a play link may still show its seat's secrets and give its orders.

    A link to a question is live for that turn. One sent without a question, as in a summary, is
    live until that seat is next waited for, and at most until the same point in the next round.
    """
    seat = match.seats[link.seat]
    if link.turn == INVITATION_TURN or match.over or not seat.in_play:
        return False
    is_unasked = seat.play.asked_turn < link.turn
    return link.turn == match.record.turn or (is_unasked and _is_recent(match, link))


def _is_recent(match: Match, link: Link) -> bool:
    turn, (last_round, this_round) = match.record.turn, match.record.rounds_began
    return link.turn >= this_round or turn - this_round < link.turn - last_round
