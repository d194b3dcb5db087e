"""Table talk, its removal, and reports of it."""

from typing import get_args

from marshmallow import Schema, fields, validate

from backline_schemas.api.fields import Moment, count, doc, flag, many, text, whole
from backline_schemas.api.requests import QuerySchema, after_field
from backline_schemas.records.seat import NameKind

MAX_LINES = 200
_LINE = "Counts the match's lines from 1, alike for every reader. It is not an event's `number`."


def _lines(description: str, *, required: bool) -> fields.List[int]:
    return fields.List(
        count(_LINE, 1),
        required=required,
        validate=validate.Length(1, MAX_LINES),
        metadata=doc(description),
    )


class TalkQuerySchema(QuerySchema):
    after = after_field("The last `line` that you have.")


class TalkLineSchema(Schema):
    line = whole(_LINE)
    at = Moment(required=True)
    kind = text("`said`, or `band-named` for the naming of a band.")
    seat = whole("Where it was said.")
    name = text("Who had the seat then.")
    text = fields.String(required=True, metadata=doc("Empty if it was hidden, or you muted it."))


class TalkSchema(Schema):
    lines = many(TalkLineSchema, f"Up to {MAX_LINES}, oldest first.")
    more = flag("Whether to ask again at once, after the last of these.")
    muted = many(fields.Integer, "The seats that you have muted.")


class HideSchema(Schema):
    lines = _lines("The lines to hide.", required=True)


class DismissalSchema(Schema):
    lines = _lines("Without it, all of the match's reports are closed.", required=False)


class _ResetSchema(Schema):
    what = fields.String(required=True, validate=validate.OneOf(get_args(NameKind)))


class NameResetRequestSchema(_ResetSchema):
    seat = count("Whose name or band. Leave it out for the title.")


class SeasonNameResetSchema(_ResetSchema):
    member = count("Whose name or band. Leave it out for the title.")


class ReportSchema(Schema):
    match = text("The match's id.")
    line = whole(_LINE)
    name = text("Who said it.")
    address = text("Theirs. Null for a program.", null=True)
    hidden = flag("Whether the organiser has hidden it since.")
    reported_by = whole("A seat.")
    reported_at = Moment(required=True)
    text = fields.String(required=True, metadata=doc("The line as it was reported."))


class ReportsSchema(Schema):
    reports = many(ReportSchema, "Oldest first, from up to 100 matches.")
