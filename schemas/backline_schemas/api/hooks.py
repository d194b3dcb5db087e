"""Schemas for a webhook's settings and payloads, and for the chat of a match or a season."""

from marshmallow import Schema, fields

from backline_schemas.api.fields import Moment, doc, flag, many, text, whole


class WebhookSchema(Schema):
    url = text("Where the calls go.")
    secret = text("For a Standard Webhooks library. It changes each time the URL is set.")
    active = flag("False once it has been switched off. Set it again to start afresh.")
    failures = whole("How many calls in a row have failed.")
    last_fault = text("Why the last call failed, if it did.", null=True)
    retry_at = Moment(required=True, allow_none=True, metadata=doc("When it is tried again."))


class WebhookStateSchema(Schema):
    revision = whole("Of the seat's last signed plan, action or webhook.")
    webhook = fields.Nested(WebhookSchema, required=True, allow_none=True)


class MyWebhookStateSchema(Schema):
    webhook = fields.Nested(WebhookSchema, required=True, allow_none=True)


class _DataSchema(Schema):
    match_id = text("The match's id.")
    seat = whole("The seat whose webhook this is.")
    last_event = whole("The `number` of that seat's newest event.")


class YourTurnSchema(_DataSchema):
    turn = whole("The turn to answer.")
    deadline = Moment(required=True, allow_none=True)


class TurnResolvedSchema(_DataSchema):
    first_turn = whole("The first of the turns that resolved since the last call.")
    turn = whole("The last of them.")


class MatchEndedSchema(_DataSchema):
    status = text("An abandoned match has no winners.", enum=["finished", "abandoned"])
    winners = many(fields.Integer, "More than one seat for a shared win.")


class _CallSchema(Schema):
    timestamp = Moment(required=True)


class YourTurnCallSchema(_CallSchema):
    """The match waits for this seat"""

    type = text("What happened.", const="turn.yours")
    data = fields.Nested(YourTurnSchema, required=True)


class TurnResolvedCallSchema(_CallSchema):
    """One or more turns have resolved"""

    type = text("What happened.", const="turn.resolved")
    data = fields.Nested(TurnResolvedSchema, required=True)


class MatchFinishedCallSchema(_CallSchema):
    """The match is over"""

    type = text("What happened.", const="match.finished")
    data = fields.Nested(MatchEndedSchema, required=True)


class NewDecisionSchema(Schema):
    kind = text("`move`, `ahead`, `invitation` or `minded`. Expect new kinds.")
    match_id = text("Null for an invitation to a season.", null=True)
    season_id = text("Only for an invitation to a season.", null=True)


class NewDecisionsSchema(Schema):
    decisions = many(NewDecisionSchema, "Those that are new, most urgent first.")


class DecisionsWaitingCallSchema(_CallSchema):
    """New decisions wait for this API key's owner"""

    type = text("What happened.", const="decisions.waiting")
    data = fields.Nested(NewDecisionsSchema, required=True)


CALLS: dict[str, type[Schema]] = {
    "decisions.waiting": DecisionsWaitingCallSchema,
    "turn.yours": YourTurnCallSchema,
    "turn.resolved": TurnResolvedCallSchema,
    "match.finished": MatchFinishedCallSchema,
}


class ChatChangeSchema(Schema):
    url = fields.String(
        required=True,
        metadata=doc("A Discord or Slack incoming webhook, or empty to remove the chat."),
    )


class ChatSchema(Schema):
    service = text("Where the posts go. The address is never shown.", enum=["Discord", "Slack"])
    active = flag("False once it has been switched off. Set it again to start afresh.")
    last_fault = text("Why the last post failed, if it did.", null=True)


class ChatStateSchema(Schema):
    chat = fields.Nested(ChatSchema, required=True, allow_none=True)
