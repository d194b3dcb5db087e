"""Writing a note: a few paragraphs and a button or two."""

from collections.abc import Sequence

from backline_schemas.records.notifications import Action, Note
from backline_worker.notifications.rendering import Draft

_HOW_TO_CONFIRM = "To confirm, reply with the word “resign” as the first line, or use the link."


def note_draft(note: Note) -> Draft:
    # Queued notes lack this sentence, so it is added as they are sent.
    confirms_resigning = note.reply_to and not note.season
    paragraphs = (*note.paragraphs, _HOW_TO_CONFIRM) if confirms_resigning else note.paragraphs
    # Gmail folds mails with one subject together, which would hide a live link under dead ones.
    reference = f" (ref. {note.id[:5].upper()})" if note.expires_at else ""
    return Draft(
        id=f"note.{note.id}",
        subject=note.subject + reference,
        template="note",
        values=note_values(
            note.subject, paragraphs, note.actions, rows=note.rows, invitation=note.invitation
        ),
        match=note.match,
        answers=[note.in_reply_to] if note.in_reply_to else [],
        reply_to=note.reply_to,
    )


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
