"""The name of every Redis key of ours. RQ keeps its own under `rq:`."""

PREFIX = "backline:"

CONTENTS = f"{PREFIX}contents"
LOBBY = f"{PREFIX}lobby"
REPORTED = f"{PREFIX}reported"
"""The matches with open reports of table talk, scored by since when."""
ENDED = f"{PREFIX}ended"
TOTALS = f"{PREFIX}totals"
SET_ASIDE = f"{PREFIX}set-aside"
UPGRADED = f"{PREFIX}upgraded"
"""The steps of `upgrade.py` that are done."""
MOVED_KEYS = f"{PREFIX}moved-keys"
"""Who now holds each API key that has followed its owner to another address."""
FAILING_MAIL = f"{PREFIX}failing-mail"
"""The seats, in matches that are not over, whose mail is being refused."""

ENDED_SEASONS = f"{PREFIX}ended-seasons"
RATINGS = f"{PREFIX}ratings"
LAST_RATED = f"{PREFIX}last-rated"
"""People, scored by when their ratings last changed."""

SPELLINGS = f"{PREFIX}spellings"
"""`MAILBOX:PERSON`, by their ids, for each address that isn't its mailbox's plainest spelling."""
OPT_OUTS = f"{PREFIX}opt-outs"
"""The people who have opted out of some mail, in the order of their mailboxes' ids."""

NOTES = f"{PREFIX}notes"
RELAY_HEALTH = f"{PREFIX}relay-health"
MAILED = f"{PREFIX}mailed"
"""People, scored by when the relay last took a mail for them."""
SENDS = f"{PREFIX}sends"
"""Recent attempts to send, scored by time, for the provider's rate."""
PARKED = f"{PREFIX}parked"
"""Items of the mail lane that wait out a failure, and go sooner if other mail gets through."""
UNREAD = f"{PREFIX}unread"
MAILBOX_CHECKED = f"{PREFIX}mailbox-checked"
MAILBOX_FAULTS = f"{PREFIX}mailbox-faults"

MAIL_LOG = f"{PREFIX}mail-log"
ACTION_LOG = f"{PREFIX}action-log"
BANNED = f"{PREFIX}banned"
"""Mailboxes, by id."""
DIRECTORY = f"{PREFIX}directory"
"""Every match, by status, game and age."""

DOWNTIME = f"{PREFIX}downtime"
GAPS = f"{PREFIX}gaps"
"""For each gap in the workers' time, the total of those before it, scored by time run."""
EXPIRING = f"{PREFIX}expiring"
"""The names of keys, scored by when they are deleted."""
CLOCK = f"{PREFIX}clock"
"""The correction that hides a jump of Redis's clock."""
SKEWS = f"{PREFIX}skews"
"""How far each machine's own clock is ahead of the shared one."""
LIMITS = f"{PREFIX}limits"
MAINTENANCE = f"{PREFIX}maintenance"
"""Exists while a backup or a restore runs."""
CHANGED = f"{PREFIX}changed"
"""The keys written since a running backup last read them."""
BACKUPS = f"{PREFIX}backups"
"""The server's id, and how its automatic backups are going."""
REVOCATIONS = f"{PREFIX}revocations"
"""All that a restore must not undo, oldest first."""
KEPT_REPLIES = f"{PREFIX}kept-replies"
"""Items of the inbound lane that wait for a restore, scored by arrival."""
CHANGES = f"{PREFIX}changes"
"""A channel, not a key."""


def is_ours(name: bytes) -> bool:
    return name.startswith(PREFIX.encode())


def match(match_id: str) -> str:
    return f"{PREFIX}match:{match_id}"


def nonces(match_id: str) -> str:
    return f"{PREFIX}nonces:{match_id}"


def idempotency(match_id: str) -> str:
    return f"{PREFIX}idempotency:{match_id}"


def request(request_id: str) -> str:
    return f"{PREFIX}request:{request_id}"


def person(person_id: str) -> str:
    return f"{PREFIX}person:{person_id}"


def matches_of(person_id: str) -> str:
    return f"{PREFIX}matches-of:{person_id}"


def held_replies(person_id: str) -> str:
    return f"{PREFIX}held-replies:{person_id}"


def season(season_id: str) -> str:
    return f"{PREFIX}season:{season_id}"


def seasons_of(person_id: str) -> str:
    return f"{PREFIX}seasons-of:{person_id}"


def confirmation(confirmation_id: str) -> str:
    return f"{PREFIX}confirmation:{confirmation_id}"


def confirmation_used(confirmation_id: str) -> str:
    return f"{PREFIX}confirmation-used:{confirmation_id}"


def pairing(user_code: str) -> str:
    return f"{PREFIX}pairing:{user_code}"


def form_lock(form_id: str) -> str:
    return f"{PREFIX}form-lock:{form_id}"


def form_answer(form_id: str) -> str:
    return f"{PREFIX}form-answer:{form_id}"


def echo(person_id: str) -> str:
    return f"{PREFIX}echo:{person_id}"


def received(item: str) -> str:
    return f"{PREFIX}received:{item}"


def share(name: str) -> str:
    """Like `SENDS`, for what has been taken of one share of the provider's rate."""
    return f"{PREFIX}share:{name}"


def due(lane: str) -> str:
    return f"{PREFIX}due:{lane}"


def ranks(lane: str) -> str:
    return f"{PREFIX}ranks:{lane}"


def waiting(lane: str) -> str:
    return f"{PREFIX}waiting:{lane}"


def leases(lane: str) -> str:
    return f"{PREFIX}leases:{lane}"


def paused(lane: str) -> str:
    return f"{PREFIX}paused:{lane}"


def awake(lane: str) -> str:
    return f"{PREFIX}awake:{lane}"


def failures(lane_item: str) -> str:
    return f"{PREFIX}failures:{lane_item}"


def worker(hostname: str) -> str:
    return f"{PREFIX}worker:{hostname}"
