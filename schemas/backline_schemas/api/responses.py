"""Response schemas."""

from typing import get_args

from marshmallow import Schema, fields

from backline_schemas.api.fields import Moment, OneOf, doc, flag, many, text, whole
from backline_schemas.errors import CODES
from backline_schemas.records.match import Status, StatusReason
from backline_schemas.records.seat import SeatKind, SeatStatus


class FaultSchema(Schema):
    field = text("A path such as `seats.1.email`.")
    detail = text("What is wrong there.")


class ProblemSchema(Schema):
    """An RFC 9457 problem document."""

    type = text("Ends in the code.")
    title = text("The same for every problem with this code.")
    status = whole("The HTTP status.")
    code = text("Stable: branch on this.", enum=list(CODES))
    detail = text("The cause, for a person.")
    errors = fields.List(fields.Nested(FaultSchema), metadata=doc("The fields at fault."))


class HealthSchema(Schema):
    status = text("Always `ok`.")
    version = text("The release of Backline that answered.")


class GameOptionSchema(Schema):
    name = text("Its key in a match's `options`.")
    description = text("What it changes.")
    default = fields.Raw(required=True, metadata={"type": ["string", "integer"]})
    choices = fields.List(fields.String(), metadata=doc("For an option that is a word."))
    minimum = fields.Integer(metadata=doc("For an option that is a number."))
    maximum = fields.Integer()


class GameSchema(Schema):
    id = text("Its name in requests.")
    title = text("Its name for people.")
    description = text("The game in a sentence.")
    min_seats = whole("The fewest seats.")
    max_seats = whole("The most seats.")
    options = many(GameOptionSchema, "What can be set when a match is created.")
    bots = many(fields.String, "The bots that can take a seat.")
    rules_version = whole("Rises when a rule is corrected.")


class GamesSchema(Schema):
    games = many(GameSchema, "Every game that this server hosts.")


class GameDetailsSchema(GameSchema):
    rules = text("The rules for players, as Markdown.")
    content = text("The built-in card set or map, as TOML: a start for your own.")


class PublicKeysSchema(Schema):
    public_keys = many(fields.String, "Ed25519, in hex: the one in use first, then earlier ones.")


class NewSeatSchema(Schema):
    seat = whole("Its number.")
    name = text("Its player's name.")
    token = fields.String(metadata=doc("A client seat's bearer token, which only reads."))
    signing_key = fields.String(metadata=doc("A client seat's key for moves. Shown this once."))


class NewMatchSchema(Schema):
    id = text("Random. Knowing it is enough to watch a match that is not private.")
    title = text("As it was given, or else a made-up name.")
    seats = many(NewSeatSchema, "In the order given.")
    organiser_token = text("The bearer for the organiser's controls. It shows no hand or bid.")
    join_url = fields.String(metadata=doc("If a seat is open: whoever has this link may take it."))
    commitment = text("SHA-256 of the server's secret for this match, in hex.")


class SeatSchema(Schema):
    seat = whole("Its number.")
    name = text("Its player's name.")
    band = text("Its band's name.", null=True)
    kind = text(
        "The credentials of a `client` seat were handed to the match's creator or organiser.",
        enum=get_args(SeatKind),
    )
    bot = text("Which of the game's `bots` has a seat of the kind `bot`.", null=True)
    standing = text(
        "Once the match has begun, a bot plays any seat that is not `playing`.",
        enum=get_args(SeatStatus),
    )
    away_until = Moment(required=True, allow_none=True, metadata=doc("The end of a vacation."))


class ChoiceSchema(Schema):
    id = text("What to send as the move's `choice`.")
    label = text("The choice in words.")
    details = OneOf("ChoiceDetails", required=True, allow_none=True)


class PromptSchema(Schema):
    kind = text("The sort of decision. Expect new kinds.")
    question = text("The question in words.")
    help = text("A sentence for a newcomer.")
    sealed = flag("A sealed answer stays secret, and can be changed until the turn closes.")
    default = text("The choice that is played at the deadline.")
    answer = text("The reader's own stored choice.", null=True)
    plan_fault = text("Why one of the reader's orders has just lapsed.", null=True)
    choices = many(ChoiceSchema, "Every allowed answer.")


class ScorePartSchema(Schema):
    label = text("Where the points came from.")
    points = whole("How many.")


class ScoreSchema(Schema):
    seat = whole("Whose score it is.")
    total = whole("The sum of the breakdown.")
    breakdown = many(ScorePartSchema, "The points by source.")
    rank = fields.Integer(
        metadata=doc(
            "1 for each winner, then by total and the game's tie-break. Equals share one. "
            "At a season's table, forfeits come last. "
            "An export has none."
        )
    )


class OutcomeSchema(Schema):
    winners = many(fields.Integer, "More than one for a shared win. A season's forfeit can't win.")
    scores = many(ScoreSchema, "In seat order.")
    note = text("Explains a tie-break, a forfeit or an early end.", null=True)


class MatchSchema(Schema):
    """A match as one reader may know it."""

    id = text("The match's id.")
    title = text("As it was given, or else a made-up name.")
    season = text("The id of the season that it is part of.", null=True)
    game = text("The game's id. Expect new games.")
    options = OneOf("Options", required=True)
    turn_seconds = whole("The time for each turn.")
    commitment = text("SHA-256 of the server's secret for this match, in hex.")
    status = text("Where the match stands.", enum=get_args(Status))
    status_reason = text(f"One of {', '.join(get_args(StatusReason))}; expect more.", null=True)
    seats = many(SeatSchema, "Everyone at the table.")
    seat = whole("The reader's seat, or null for a spectator.", null=True)
    turn = whole("Counts from 1, and is 0 before the start. It moves when a turn resolves.")
    waiting_for = many(fields.Integer, "The seats whose answers are still to come.")
    deadline = Moment(required=True, allow_none=True)
    view = OneOf("View", required=True, allow_none=True, metadata=doc("Null before the start."))
    prompt = fields.Nested(PromptSchema, required=True, allow_none=True)
    outcome = fields.Nested(OutcomeSchema, required=True, allow_none=True)


class EventSchema(Schema):
    number = whole("Counts this reader's events alone, from 1.")
    turn = whole("The turn in which it happened; 0 is before the first.")
    at = Moment(required=True)
    kind = text("The same as `details.kind`. Expect new kinds.")
    text = fields.String(required=True, metadata=doc("The event in words."))
    private = flag("Whether spectators can't see it.")
    details = OneOf("EventDetails", required=True)


class EventsSchema(Schema):
    events = many(EventSchema, "Up to 200, oldest first.")
    more = flag("Whether to ask again at once, after the last of these.")


class RowSchema(Schema):
    name = text("A thing on the table.")
    value = text("A short figure to set beside it. May be empty.")
    note = text("A line about it. May be empty.")


class PanelSchema(Schema):
    title = text("Its heading.")
    rows = many(RowSchema, "What it lists.")
    note = text("A line below the list. May be empty.")


class PanelsSchema(Schema):
    """The view in words, for clients that don't know the game."""

    stage = text("Where the match stands. Null before the start.", null=True)
    panels = many(PanelSchema, "The reader's own things first, then the table.")


class AcceptedMoveSchema(Schema):
    seat = whole("The seat that moved.")
    turn = whole("The turn that it answered.")
    choice = text("What was stored.")
    sequence = whole("Counts the seat's moves. Within a turn, the highest is the one played.")
    receipt = text("The server's signed word that it took this move. See *Receipts*.")
    salt = text("Opens the receipt, so keep it as secret as the choice.")
    match = fields.Nested(
        MatchSchema,
        metadata=doc(
            "Only after a move with `Prefer: wait`: the match as the seat could read it when the "
            "wait ended. If it is missing, the move is stored all the same: read the match."
        ),
    )


class ReceiptsSchema(Schema):
    receipts = many(AcceptedMoveSchema, "Up to 200 moves, oldest first.")
    more = flag("Whether to ask again at once, after the last of these.")


class PickSchema(Schema):
    id = text("What to send among an entry's `picks`.")
    label = text("The pick in words.")


class SlotSchema(Schema):
    id = text("What to send as an entry's `slot`.")
    group = text("A heading for slots that belong together.")
    question = text("The question in words.")
    picks = many(PickSchema, "What it can hold.")
    most = whole("How many picks it takes, in order of use.")
    repeats = flag("Whether a pick may come twice.")
    soon = flag("Whether the table will shortly wait for this seat if it stays empty.")


class PlannedSchema(Schema):
    slot = text("A slot's `id`.")
    picks = many(fields.String, "Pick ids, in order.")


class AheadSchema(Schema):
    id = text("What to send as `question`. It changes whenever the meaning does.")
    kind = text("That of the prompt which the answer is for.")
    question = text("The question in words.")
    help = text("What the answer will do.")
    standing = flag("Whether the answer goes on being played until it is withdrawn.")
    choices = many(ChoiceSchema, "Send one's `id`, or `later` to be asked when it comes up.")


class PlanSchema(Schema):
    revision = whole("Of the seat's last signed plan, action or webhook.")
    slots = many(SlotSchema, "The questions that can be answered ahead of time.")
    entries = many(PlannedSchema, "The answers waiting to be used.")
    # Optional in the released spec.
    ahead = fields.List(
        fields.Nested(AheadSchema),
        metadata=doc("The questions worth asking now, most pressing first, after any open prompt."),
    )
    asks_ahead = fields.Boolean(metadata=doc("False once the player has turned them off."))


class OrderSchema(Schema):
    id = text("Names it in events. Send it as `question`, with `later`, to stop it.")
    title = text("A few words that name it, and nothing secret.")
    question = fields.Nested(AheadSchema, required=True, metadata=doc("Answer it to change it."))
    choice = text("A choice's `id`, or `later` for an exception to a standing order.")
    answer = text("The choice in words.")
    given_at = Moment(required=True, metadata=doc("When it was given."))


class OrdersSchema(Schema):
    revision = whole("Of the seat's last signed plan, action or webhook.")
    orders = many(OrderSchema, "Oldest first.")
    questions = many(AheadSchema, "Every question that has no order yet, most pressing first.")


class AcceptedActionSchema(Schema):
    seat = whole("The seat that signed.")
    revision = whole("The revision that was stored.")


class InboundSchema(Schema):
    stored = flag("False if the mail answers none of ours, and so was dropped.")
