"""Request schemas. They check only shape: the services validate values, for every caller."""

from marshmallow import EXCLUDE, Schema, fields, validate

from backline_schemas.api.fields import MAX_NUMBER, Flag, OneOf, count, doc, matching
from backline_schemas.typed_text import MAX_ENTROPY, MAX_NAME, MAX_TALK

_MAX_SEATS = 20
_MAX_PLAN_ENTRIES = 40
_MAX_PICKS = 60
MAX_URL_LENGTH = 1000
_MAX_PAGE_SIZE = 100
_NAME = validate.Length(max=MAX_NAME)
_WORD = matching(r"^[a-z0-9-]{1,64}$", "1 to 64 of a-z, 0-9 and -")


def duration(description: str, *, required: bool = False) -> fields.Integer:
    """The range is checked by the service, whose error message gives it in days."""
    metadata = doc(description, minimum=1, maximum=30 * 24 * 3600)
    return fields.Integer(strict=True, required=required, metadata=metadata)


def content_field() -> fields.String:
    description = "A card set or map as TOML, in place of the built-in one."
    return fields.String(allow_none=True, metadata=doc(description))


class SeatRequestSchema(Schema):
    """A mail seat has `email`, a bot's has `bot`, and a client seat has neither."""

    name = fields.String(required=True, metadata=doc("Shown to everyone.", maxLength=MAX_NAME))
    email = fields.String(allow_none=True, metadata=doc("Never shown to other players."))
    bot = fields.String(allow_none=True, metadata=doc("One of the game's `bots`."))
    band = fields.String(allow_none=True, metadata=doc("The band's name.", maxLength=MAX_NAME))
    time_zone = fields.String(allow_none=True, metadata=doc("An IANA name, for deadlines in mail."))
    joins = Flag(
        metadata=doc(
            "A client seat only: the match waits for its `join` action, which can add randomness "
            "to the deal after the commitment is published."
        )
    )


class NewSeatRequestSchema(SeatRequestSchema):
    """A mail seat has `email`, a bot's has `bot`, and a client seat has neither."""

    name = fields.String(
        metadata=doc("Shown to everyone. Only an open seat has none.", maxLength=MAX_NAME)
    )
    open = Flag(metadata=doc("Left for whoever comes with the match's `join_url`."))


class MatchRequestSchema(Schema):
    game = fields.String(required=True, metadata=doc("A game's `id`."))
    title = fields.String(
        allow_none=True, metadata=doc("Without one, a name is made up.", maxLength=MAX_NAME)
    )
    seats = fields.List(
        fields.Nested(NewSeatRequestSchema),
        required=True,
        validate=validate.Length(max=_MAX_SEATS),
        metadata=doc("Numbered from 0 as listed. Who plays first is drawn by lot."),
    )
    options = OneOf("OptionsRequest", metadata=doc("Options left out take their defaults."))
    content = content_field()
    turn_seconds = duration("The time for each turn: at least 300, or 1 for the operator.")
    time_zone = fields.String(metadata=doc("An IANA name. It decides when the weekend is."))
    skip_weekends = Flag(metadata=doc("Leave Saturdays and Sundays off the clock."))
    invite = Flag(metadata=doc("The operator may send false, to vouch for every address."))
    private = Flag(metadata=doc("Only players and the organiser may watch."))
    listed = Flag(metadata=doc("Show its open seats in the lobby, if the server has one."))
    organiser = fields.String(
        allow_none=True, metadata=doc("An address told of the start, trouble and the end.")
    )


class _SignedSchema(Schema):
    seat = count("The seat that signed.", required=True)
    signature = fields.String(
        required=True,
        validate=validate.Length(max=128),
        metadata=doc("HMAC-SHA256 in hex. See *Signing*."),
    )


class MoveSchema(_SignedSchema):
    turn = count("The turn that this answers.", required=True)
    choice = fields.String(required=True, validate=_WORD, metadata=doc("An offered choice's `id`."))
    nonce = fields.String(
        required=True,
        validate=matching(r"^[A-Za-z0-9_-]{8,64}$", "8 to 64 of A-Z, a-z, 0-9, _ and -"),
        metadata=doc("New for each move, and the same for each retry of it."),
    )


class _RevisedSchema(_SignedSchema):
    revision = count(
        "Higher than the seat's last, in any plan, action or webhook.", 1, required=True
    )


class PlanEntrySchema(Schema):
    slot = fields.String(required=True, validate=_WORD, metadata=doc("A slot's `id`."))
    picks = fields.List(
        fields.String(validate=_WORD),
        required=True,
        validate=validate.Length(max=_MAX_PICKS),
        metadata=doc("Pick ids, in order. An empty list withdraws the entry."),
    )


class PlanChangeSchema(_RevisedSchema):
    entries = fields.List(
        fields.Nested(PlanEntrySchema),
        required=True,
        validate=validate.Length(max=_MAX_PLAN_ENTRIES),
        metadata=doc("Slots that aren't named stay as they are."),
    )


class AheadAnswerSchema(_RevisedSchema):
    question = fields.String(
        required=True,
        validate=_WORD,
        metadata=doc("The `id` of a question asked ahead, or of an order."),
    )
    choice = fields.String(
        required=True, validate=_WORD, metadata=doc("A choice's `id`, or `later`.")
    )


def seat_action_schema(values: dict[str, str | None]) -> type[Schema]:
    """`values` has each action's name, and describes its value if it takes one."""
    described = "; ".join(f"for `{name}`, {value}" for name, value in values.items() if value)

    class SeatActionSchema(_RevisedSchema):
        action = fields.String(required=True, validate=validate.OneOf(list(values)))
        value = fields.String(
            validate=validate.Length(max=MAX_TALK), metadata=doc(f"What it takes: {described}.")
        )

    return SeatActionSchema


class WebhookChangeSchema(_RevisedSchema):
    url = fields.String(
        required=True,
        validate=validate.Length(max=MAX_URL_LENGTH),
        metadata=doc("An `https` URL on the public internet, or empty to remove the webhook."),
    )


class KeyRequestSchema(Schema):
    label = fields.String(
        required=True, metadata=doc("The app that will hold it.", maxLength=MAX_NAME)
    )


class JoinRequestSchema(Schema):
    # Also validated here, because a repeated join returns before the usual check.
    name = fields.String(
        validate=_NAME, metadata=doc("Shown to everyone. Without one, your account's is used.")
    )
    band = fields.String(allow_none=True, validate=_NAME, metadata=doc("The band's name."))
    join_url = fields.String(
        metadata=doc("The link that the organiser shared. A match in the lobby needs none.")
    )
    entropy = fields.String(
        validate=validate.Length(max=MAX_ENTROPY),
        metadata=doc("Randomness of your own, mixed into the deal."),
    )


class ExtensionSchema(Schema):
    seconds = duration("How much later the deadline falls.", required=True)


class SubstituteSchema(SeatRequestSchema):
    invite = Flag(metadata=doc("The operator may send false, to vouch for the address."))


class QuerySchema(Schema):
    class Meta:
        unknown = EXCLUDE


def after_field(description: str) -> fields.Integer:
    limits = validate.Range(0, MAX_NUMBER)
    return fields.Integer(load_default=0, validate=limits, metadata=doc(description))


class EventsQuerySchema(QuerySchema):
    after = after_field("The `number` of the last event that you have.")


class ReceiptsQuerySchema(QuerySchema):
    after = after_field("The `sequence` of the last receipt that you have.")


class PageQuerySchema(QuerySchema):
    cursor = fields.String(
        validate=matching(r"^[0-9]{1,18}[a-z2-7]{20}$", "a `next_cursor` as it was given"),
        metadata=doc("The `next_cursor` of the page before."),
    )
    limit = fields.Integer(
        load_default=_MAX_PAGE_SIZE,
        validate=validate.Range(1, _MAX_PAGE_SIZE),
        metadata=doc("The most entries wanted."),
    )


class InboundQuerySchema(QuerySchema):
    recipient = fields.String(
        validate=validate.Length(max=320),
        metadata=doc("The envelope's recipient. It is preferred to the headers."),
    )
