"""What a receipt asked a player to confirm. It lasts only as long as its question."""

from msgspec.structs import replace

from backline_games.game import Choice, Prompt
from backline_matches.model.match import Match
from backline_schemas.records.seat import Suggestion

INVITATION = Prompt(
    kind="invitation",
    topic="Invitation",
    question="Will you play?",
    help="Accept to take the seat, or decline.",
    choices=(Choice("accept", "Accept"), Choice("decline", "Decline")),
    default="decline",
)


def question(match: Match, number: int) -> Prompt | None:
    """What a reply from this seat could answer now."""
    standing = match.seats[number].standing
    if standing == "invited" and not match.over:
        return INVITATION
    return match.prompt(number) if standing in ("playing", "minded") else None


def current(match: Match, number: int) -> Suggestion | None:
    suggestion = match.seats[number].mail.suggestion
    return suggestion if suggestion and suggestion.turn == turn_of(match, number) else None


def suggest(match: Match, number: int, choices: tuple[str, ...], in_reply_to: str | None) -> None:
    """Attach a suggestion to the seat's latest queued receipt."""
    mail, earlier = match.seats[number].mail, current(match, number)
    replaces = earlier is not None and earlier.choices != choices
    mail.suggestion = Suggestion(
        turn_of(match, number), choices, mail.serial, in_reply_to, replaces
    )


def contest(match: Match, number: int) -> None:
    """Note that the player has written something else, so a bare “yes” is now ambiguous."""
    if suggestion := current(match, number):
        match.seats[number].mail.suggestion = replace(suggestion, is_contested=True)


def withdraw(match: Match, number: int) -> None:
    match.seats[number].mail.suggestion = None


def turn_of(match: Match, number: int) -> int:
    """The turn of the seat's question, which is 0 for an invitation."""
    return 0 if match.seats[number].standing == "invited" else match.record.turn
