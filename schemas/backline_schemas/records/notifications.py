"""The stored form of queued mail."""

from typing import Any, TypeAlias

from msgspec import Struct

from backline_schemas.records.format import Format, Stored

PlayerRef: TypeAlias = tuple[int, int]
"""A seat's or member's number, and how many had held that seat before this player."""


class Action(Struct, frozen=True):
    label: str
    url: str


class Wording(Struct, frozen=True, omit_defaults=True):
    """A notification in words."""

    headline: str = ""
    lines: tuple[str, ...] = ()
    rows: tuple[str, ...] = ()
    """Short lines to list under the others, such as standings."""
    actions: tuple[Action, ...] = ()
    reply_to: str | None = None


class Notification(Struct, frozen=True, omit_defaults=True):
    """A kind of mail and its parameters. It is worded when it is sent."""

    kind: str
    at: float
    params: dict[str, Any] = {}
    players: tuple[PlayerRef, ...] = ()
    """Whom it is about."""
    in_reply_to: str | None = None
    serial: int = 0
    """Its number in a seat's queue."""
    held: bool = False
    """It waits a little, as its player is still on the page."""
    worded: Wording | None = None
    """Only in what an earlier release queued, as that stored finished text."""


class Note(Stored, kw_only=True):
    """A notification that goes to an address as a mail of its own, such as a sign-in link."""

    id: str
    to: str
    notification: Notification
    match: str | None = None
    season: str | None = None
    stale_at: float | None = None
    failing_since: float | None = None
    """When it first failed by the fault of its address."""


def _keep_finished_text(note: dict[str, Any]) -> None:
    """Version 1 stored a note's words, with flags for how to send it."""
    kind = "invitation-text" if note.get("invitation") else "text"
    note["stale_at"] = note.get("expires_at")
    if note.get("asked_for"):
        kind = "rationed-text" if note.get("rationed") else "requested-text"
        if note.get("actions"):
            lapse = note["created_at"] + 2 * 86400
            note["stale_at"] = min(note["stale_at"] or lapse, lapse)
    headline, lines = note["subject"], note["paragraphs"]
    if note.get("expires_at"):
        headline += f" (ref. {note['id'][:5].upper()})"
    if note.get("reply_to") and not note.get("season"):
        lines += ["To confirm, reply with the word “resign” as the first line, or use the link."]
    rest = {name: note[name] for name in ("rows", "actions", "reply_to") if name in note}
    note["notification"] = {
        "kind": kind,
        "at": note["created_at"],
        "in_reply_to": note.get("in_reply_to"),
        "worded": {"headline": headline, "lines": lines, **rest},
    }


NOTE = Format("note", Note, [_keep_finished_text])


def from_mail_reason(reason: dict[str, Any], seats: list[dict[str, Any]]) -> dict[str, Any]:
    """What a seat had queued in versions 1 and 2 of a match, as a `Notification`."""
    kind = {"news": "text", "end": "finished"}.get(reason["kind"], reason["kind"])
    lines = reason.pop("lines", [])
    proofs = [line for line in lines if line.startswith("receipt-v1")]
    reason["kind"] = "fresh-link" if reason.get("rationed") else kind
    reason["params"] = {"code": reason.get("code"), "proofs": proofs}
    for number, seat in enumerate(seats if kind in ("mention", "result") and lines else ()):
        if lines[0].startswith(opening := f"{seat['name']} says: “"):
            return reason | {
                "kind": "mention" if kind == "mention" else "last-word",
                "params": {"line": lines[0].removeprefix(opening).removesuffix("”")},
                "players": [[number, len(seat["seating"].get("predecessors", ()))]],
            }
    lines = [line for line in lines if line not in proofs]
    return reason | {"worded": {"headline": reason.get("headline", ""), "lines": lines}}
