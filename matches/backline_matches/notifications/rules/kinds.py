"""Every kind of mail: who gets it, how soon, what stops it, and what it says.

A field in braces is one of the notification's parameters, or one of `_FIELDS` in the
worker's `wording.py`. A line `*name` stands for a list of lines. Queued mail stores the keys of
`KINDS`, so never remove one.
"""

from dataclasses import dataclass, replace
from typing import Any, Literal, TypeAlias

from backline_matches.auth.purposes import CONFIRMATION, NEW_ADDRESS, RESIGN
from backline_matches.model.times import DAY
from backline_schemas.records.format import NewerFormatError
from backline_schemas.records.notifications import Notification
from backline_schemas.records.seat import SeatStatus

# A mail's rank is its priority plus a time. Times stay below the gaps until the year 2286.
AWAITED = 0.0
QUESTION = 1e10
NEWS = 3e10

Share: TypeAlias = Literal["requested", "invitations"]
"""Mail that strangers can cause gets only a share of the relay's rate, and has its priority."""
SHARE_PRIORITIES: dict[Share, float] = {"requested": 2e10, "invitations": 4e10}

Topic: TypeAlias = Literal[
    "end", "news", "mention", "summary", "result", "receipt", "plan",
    "question", "reminder", "invitation",
]  # fmt: skip
"""Where a seat's notifications go as one mail, the earliest of these gives it its headline."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Kind:
    topic: Topic = "news"
    priority: float = NEWS
    share: Share | None = None
    setting: Literal["mail", "summaries", "invitations"] | None = "mail"
    """Which setting silences it, besides unsubscribing. None if it goes even then, at once."""
    life: float | None = None
    """The seconds after which a note is stale, and is not sent."""
    only_latest: bool = False
    """It makes a seat's earlier notification of the same topic stale."""
    statuses: tuple[SeatStatus, ...] | None = ("playing",)
    """The seats that get it, or None for all."""
    waits_for_page: bool = False
    """It is held a little if its player has just moved on the page."""
    in_digest: bool = True

    headline: str = ""
    lines: tuple[str, ...] = ()
    rows: tuple[str, ...] = ()
    buttons: tuple[tuple[str, str], ...] = ()
    reply_to: str | None = None
    """The field with the address at which a note can be answered."""

    def says(self, headline: str, *lines: str, **changes: Any) -> "Kind":
        return replace(self, headline=headline, lines=lines, **changes)


_IN_PLAY: tuple[SeatStatus, ...] = ("playing", "minded")
_QUESTION = Kind(topic="question", priority=QUESTION, only_latest=True, waits_for_page=True)
_INVITATION = Kind(
    topic="invitation",
    share="invitations",
    setting="invitations",
    only_latest=True,
    statuses=("invited", "playing"),
    in_digest=False,
)
_NEWS = Kind(statuses=_IN_PLAY)
_END = Kind(topic="end", only_latest=True, statuses=_IN_PLAY, in_digest=False)
_RESULT = Kind(topic="result", setting="summaries", waits_for_page=True)
_SUMMARY = replace(_RESULT, topic="summary")
_REQUESTED = Kind(topic="receipt", priority=AWAITED, setting=None, statuses=None)
_RATIONED = replace(_REQUESTED, share="requested")
_ORGANISER = Kind(buttons=(("{manage_label}", "{manage_url}"),))
_SEE_SEASON = (("See the season", "{season_url}"),)

_SAYS = "{players} says: “{line}”"
_WENT_BACK = "The match went back to a backup"
_RESTORED = "This match has been restored from a backup, as it stood on {when}."
_UNDONE = (
    "If you have moved, answered ahead or changed anything since then, that is undone, and you "
    "need to do it again. Links in mail sent since then may no longer work."
)
_FILL_SEAT = "You can give the seat to someone else, or to a bot."
_UNREACHABLE = "{title}: A player can't be reached"
_UNANSWERED = (
    "{title}: Not everyone has answered",
    "After {answer_wait} there is no answer from {players}. The invitation may be in their spam "
    "folder. You can send it once more.",
)
_MOVED = "Your matches have moved to a new address"
_TELL_OPERATOR = "If you didn't ask for this, tell the operator."

# Gmail folds mails with one subject together, which would hide a live link under dead ones. So a
# mail whose link expires has a reference in its subject.
_RESIGNING = _REQUESTED.says(
    "{title}: confirm that you resign{ref}",
    "You asked to resign. {if_resigned}, and you could not take it back.",
    "*forfeit",
    "If you didn't ask, or have changed your mind, do nothing.",
    "*how_to_resign_by_reply",
    buttons=(("Confirm", "{resign_url}"),),
    reply_to="resign_address",
    life=RESIGN.seconds,
)
_HELD_REPLY = _REQUESTED.says(
    "{game}: was this reply yours?{ref}",
    "A reply to your mail came from another address{which_sender}, so nothing in it has been done "
    "yet, and any deadline is still running.",
    "If it was yours, confirm it. If not, do nothing.",
    "*lines",
    buttons=(("See the reply and confirm it", "{held_reply_url}"),),
    life=2 * DAY,
)


def _sign_in_link(subject: str, opening: str, button: str) -> Kind:
    """Anyone can type a stranger's address, so these hold nothing that was typed."""
    terms = "The link works once, for {life}. If you didn't ask for it, do nothing."
    buttons = ((button, "{sign_in_url}"),)
    return _RATIONED.says(
        subject + "{ref}", opening, terms, buttons=buttons, life=CONFIRMATION.seconds
    )


def _address_link(subject: str, opening: str, button: str) -> Kind:
    terms = "The link works for a day. If you didn't ask for this, do nothing."
    buttons, life = ((button, "{address_url}"),), NEW_ADDRESS.seconds
    return _RATIONED.says(subject + "{ref}", opening, terms, buttons=buttons, life=life)


KINDS: dict[str, Kind] = {
    # To a seat. The question, the table and the invitation's terms come from `seat_mail.py`.
    "invitation": _INVITATION,
    "question": _QUESTION,
    "reminder": replace(_QUESTION, topic="reminder", waits_for_page=False),
    "asked-anew": _QUESTION.says(
        "", "The rules were corrected and your choices have changed, so you are asked again."
    ),
    "plan": Kind(topic="plan", setting="summaries", only_latest=True).says(
        "Your turn is coming: plan ahead?"
    ),
    "practice-ahead": Kind(topic="plan", waits_for_page=True).says("A question ahead"),
    "result": _RESULT.says("{headline}"),
    "summary": _SUMMARY.says("{headline}"),
    "begun": _SUMMARY.says("The match has begun"),
    "paused": _NEWS.says("The match is paused"),
    "resumed": _NEWS.says("The match goes on"),
    "deadline-nearer": _NEWS.says("The deadline is nearer"),
    "deadline-extended": _NEWS.says("The deadline has moved"),
    "deadline-missed": _NEWS.says("You missed a deadline", "{played}"),
    "minded": _NEWS.says("A bot is minding your seat", "{played}"),
    "substituted": _NEWS.says("A seat has changed hands"),
    "rival-moved": _NEWS.says(
        "A player has a new address",
        "The operator has moved {players}'s seat to another mail address.",
    ),
    "restored": _NEWS.says(_WENT_BACK, _RESTORED, _UNDONE),
    "restored-in-play": _NEWS.says(
        _WENT_BACK,
        _RESTORED,
        _UNDONE,
        "Players may have seen cards or bids that are now secret again.",
    ),
    "restored-invitation": _INVITATION.says(
        "", _RESTORED, "If you have answered this invitation since then, answer it again."
    ),
    "finished": _END.says("Final score"),
    "abandoned": _END.says("{ending}"),
    "mention": _NEWS.says(
        "You were mentioned in table talk", _SAYS, topic="mention", setting="summaries"
    ),
    "last-word": _RESULT.says("Table talk", _SAYS),
    "receipt": _REQUESTED.says("{headline}", "*lines", "*links"),
    "fresh-link": _RATIONED.says("A fresh link", "*lines"),
    "new-address": _REQUESTED.says("Your new address"),
    # To a match's organiser.
    "organiser-begun": _ORGANISER.says(
        "{title}: The match has begun", "The players are {players}. You will be mailed the result."
    ),
    "organiser-paused": _ORGANISER.says("{title}: The match is paused", "{why}"),
    "organiser-finished": _ORGANISER.says("{title}: Final score", "{verdict}", rows=("*placings",)),
    "organiser-abandoned": _ORGANISER.says(
        "{title}: The match has ended without a result", "{why}"
    ),
    "organiser-restored": _ORGANISER.says(f"{{title}}: {_WENT_BACK}", f"{_RESTORED} {_UNDONE}"),
    "unanswered": _ORGANISER.says(*_UNANSWERED),
    "declined": _ORGANISER.says(
        "{title}: An invitation was declined", "{players} declined. " + _FILL_SEAT
    ),
    "left": _ORGANISER.says(
        "{title}: A player has left", "{players} left before the start. " + _FILL_SEAT
    ),
    "joined-after-all": _ORGANISER.says(
        "{title}: A player has changed their mind",
        "{players} has joined after all, so you need not fill that seat.",
    ),
    "invitation-expired": _ORGANISER.says(
        "{title}: An invitation has expired",
        "{players} did not answer. A bot plays the seat unless you give it to someone else.",
    ),
    "gone-quiet": _ORGANISER.says(
        "{title}: A player has gone quiet",
        "A bot minds {players}'s seat. They can take it back, or you can give it to a substitute.",
    ),
    "resigned": _ORGANISER.says(
        "{title}: A player has resigned",
        "{players} has resigned. A bot plays the seat unless you give it to a substitute.",
    ),
    "banned": _ORGANISER.says(
        "{title}: A player has been banned",
        "The operator has banned {players}. A bot plays the seat unless you give it away.",
    ),
    "mail-refused": _ORGANISER.says(
        _UNREACHABLE, "Mail to {players} is being refused. Their deadlines still run."
    ),
    "mail-off": _ORGANISER.says(
        _UNREACHABLE, "Mail to {players} is turned off. Their deadlines still run."
    ),
    "mail-bounced": _ORGANISER.says(
        _UNREACHABLE, "Mail to {players} has bounced. Their deadlines still run."
    ),
    "chat-stopped": _NEWS.says(
        "{title}: posts to {service} have stopped",
        "{fault} The webhook may have been deleted. Give its address again, or a new one, and the "
        "posts go on.",
        buttons=(("See the chat's settings", "{organiser_url}#chat"),),
    ),
    # About a season. The first two are worded by `seasons/service/mail.py`.
    "season-invitation": _INVITATION,
    "season-news": _NEWS,
    "season-unanswered": _NEWS.says(*_UNANSWERED, buttons=(("Manage the season", "{season_url}"),)),
    "season-removed": _NEWS.says(
        "{title}: you are out of the season",
        "The organiser has taken you out. You keep your results, but can't win the season. A match "
        "that you are playing goes on. To come back, ask the organiser to invite you again.",
    ),
    "season-restored": _NEWS.says(
        "{game}: a season went back to a backup",
        "This season has been restored from a backup, as it stood on {when}.",
        "If anyone has joined, declined or left since then, they must do so again.",
        buttons=_SEE_SEASON,
    ),
    # It has no title, as the member may still be a stranger.
    "season-receipt": _RATIONED.says(
        "A season of {game}: {headline}",
        "*lines",
        buttons=(("See the season", "{member_url}"), ("Read the rules", "{rules_url}")),
        reply_to="member_address",
        life=2 * DAY,
    ),
    # To a person.
    "sign-in": _sign_in_link(
        "Sign in to Backline", "Here is the sign-in link you asked for.", "Sign in"
    ),
    "api-key": _sign_in_link(
        "Confirm your new API key",
        "You asked for an API key, with which a program can create matches and play as you.",
        "Get the key",
    ),
    "seat-key": _sign_in_link(
        "Confirm a key for your seat",
        "You asked for a key with which a program can read and play your seat in one match.",
        "Get the key",
    ),
    "delete-account": _sign_in_link(
        "Confirm deleting your account",
        "You asked to delete your Backline account. You would resign from all your matches.",
        "Go on to delete it",
    ),
    "confirm-old-address": _address_link(
        "Change your address",
        "You asked to move your matches to another mail address.",
        "Name the new address",
    ),
    "confirm-new-address": _address_link(
        "Confirm your new address",
        "A player has asked to have their board games sent to this address from now on.",
        "See what would change",
    ),
    "resigning-by-reply": _RESIGNING,
    "resigning-by-link": replace(_RESIGNING, share="requested"),
    # A player's move may depend on a held reply, and causing one takes their mail's reply address.
    "held-reply": _HELD_REPLY,
    "held-reply-of-non-player": replace(_HELD_REPLY, share="requested"),
    "nothing-waiting": _RATIONED.says(
        "No turn is waiting for you",
        "*lines",
        "We will write when it is your move.",
        buttons=(("See your matches", "{home_url}"),),
        life=2 * DAY,
    ),
    "unsubscribed": _RATIONED.says(
        "You are unsubscribed, and still in a match",
        "This is our last mail. You are still in {matches}.",
        "{while_unsubscribed}",
        "You can play without mail by signing in at {home_url}",
        buttons=(("Turn mail back on", "{settings_url}"),),
        life=2 * DAY,
    ),
    "app-paired": _RATIONED.says(
        "An app is paired with your account",
        "You approved an app. It can see your secrets and play for you in all your matches.",
        "If that wasn't you, sign in at {home_url} and open your account. Revoke the app there, "
        "and sign out everywhere.",
        life=2 * DAY,
    ),
    "pings-stopped": _NEWS.says(
        "Your pings to {service} have stopped",
        "{fault} Give the address again on your account page, or a new one, and the pings go on.",
        buttons=(("See your account", "{home_url}account#pings"),),
    ),
    "moved-away": _REQUESTED.says(
        _MOVED,
        "The operator of this server has moved your matches to another mail address.",
        "Links in earlier mail no longer work.",
        _TELL_OPERATOR,
    ),
    "moved-here": _REQUESTED.says(
        _MOVED,
        "The operator of this server has moved your matches to this mail address.",
        "Links in earlier mail no longer work. Fresh ones follow.",
        _TELL_OPERATOR,
    ),
    "seat-given-away": _NEWS.says(
        "{title}: your seat has gone to a substitute",
        "The organiser gave your seat away, so your links to this match no longer work.",
    ),
    # It has no title, as they may still be a stranger.
    "invitation-withdrawn": _INVITATION.says(
        "{game}: your invitation was withdrawn",
        "The organiser gave your seat away before you had answered, so your link no longer works. "
        "If you would still like to play, ask them.",
    ),
    # It names neither title nor players, as those may be why the match had to go.
    "match-removed": _NEWS.says(
        "{game}: a match has been removed",
        "The operator of this server has removed your match of {game} that was created on {when}. "
        "Its links no longer work.",
    ),
    "match-lost": _NEWS.says(
        "A match of yours has been lost",
        "This server has been restored from a backup, as it stood on {when}. A match of yours was "
        "created after that, so it is gone, and its links no longer work. Its organiser can create "
        "it again.",
    ),
    "reply-to-lost-match": _RATIONED.says(
        "That match no longer exists",
        "Your reply made no move. Its match has been removed, or was lost when this server was "
        "restored from an earlier backup.",
        "*lines",
    ),
    # To the operator.
    "set-aside": _REQUESTED.says(
        "Backline has set a match aside",
        "Match {match_id} met a fault: {cause}. Its clock is stopped, and other matches go on. "
        "The worker's log has the trace.",
        "Once the fault is mended, run: backline retry {match_id}",
        "To list all that are set aside, run: backline status",
    ),
    "talk-reported": _REQUESTED.says(
        "Table talk was reported",
        "A player has reported table talk. `backline talk reports` lists what is waiting.",
    ),
    "mailbox-unread": _REQUESTED.says("Backline can't read its mailbox", "*lines"),
    "mail-unreadable": _REQUESTED.says("A mail in Backline's mailbox can't be read", "*lines"),
    # What earlier releases queued, which brings its own words.
    "text": _NEWS,
    "requested-text": _REQUESTED,
    "rationed-text": _RATIONED,
    "invitation-text": _INVITATION,
}


def kind_of(notification: Notification) -> Kind:
    if notification.kind not in KINDS:
        raise NewerFormatError(f"A later release queued mail of the kind {notification.kind}.")
    return KINDS[notification.kind]
