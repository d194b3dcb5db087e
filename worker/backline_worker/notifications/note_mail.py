"""Writing a note: a few paragraphs and a button or two."""

from collections.abc import Sequence

from backline_matches.notifications.rules.kinds import kind_of
from backline_schemas.records.notifications import Action, Note, Wording
from backline_worker.notifications.rendering import Draft


def note_draft(note: Note, wording: Wording) -> Draft:
    notification = note.notification
    return Draft(
        id=f"note.{note.id}",
        subject=wording.headline,
        template="note",
        values=note_values(
            wording.headline.removesuffix(reference(note.id)),
            wording.lines,
            wording.actions,
            rows=wording.rows,
            invitation=kind_of(notification).topic == "invitation",
        ),
        match=note.match,
        answers=[notification.in_reply_to] if notification.in_reply_to else [],
        reply_to=wording.reply_to,
    )


def reference(note_id: str) -> str:
    """For the subject alone."""
    return f" (ref. {note_id[:5].upper()})"


def note_values(
    heading: str,
    paragraphs: Sequence[str],
    actions: Sequence[Action] = (),
    *,
    rows: Sequence[str] = (),
    invitation: bool = False,
    rules_text: str | None = None,
) -> dict[str, object]:
    return {
        "heading": heading,
        "paragraphs": paragraphs,
        "actions": actions,
        "rows": rows,
        "invitation": invitation,
        "rules_text": rules_text,
    }
