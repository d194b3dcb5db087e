"""Writing a note: a few paragraphs and a button or two."""

from backline_matches.host import Host
from backline_schemas.note_record import Note
from backline_worker.mail import writing
from backline_worker.smtp import Letter


def note_letter(host: Host, note: Note) -> Letter:
    text, html = writing.both_parts(
        "note", subject=note.subject, paragraphs=note.paragraphs, actions=note.actions
    )
    return Letter(
        to=note.to,
        subject=note.subject,
        text=text,
        html=html,
        message_id=writing.message_id(host, "note", note.id),
        headers=writing.headers(host, note.match, note.in_reply_to),
    )
