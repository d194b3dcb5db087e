"""Request and response schemas for seasons and ratings."""

from typing import get_args

from marshmallow import Schema, fields, validate

from backline_schemas.api.fields import Flag, Moment, OneOf, count, doc, flag, many, text, whole
from backline_schemas.api.requests import NewSeatRequestSchema, content_field, duration
from backline_schemas.records.season import MAX_MEMBERS, MemberStatus, SeasonStatus
from backline_schemas.records.seat import SeatKind
from backline_schemas.typed_text import MAX_NAME


def _points(description: str) -> fields.Float:
    return fields.Float(required=True, metadata=doc(description))


class SeasonRequestSchema(Schema):
    game = fields.String(required=True, metadata=doc("A game's `id`."))
    title = fields.String(
        allow_none=True, metadata=doc("Without one, a name is made up.", maxLength=MAX_NAME)
    )
    players = fields.List(
        fields.Nested(NewSeatRequestSchema),
        validate=validate.Length(max=MAX_MEMBERS),
        metadata=doc("The members, given as a match's seats are. An open one sets `open`."),
    )
    options = OneOf("OptionsRequest", metadata=doc("Options left out take their defaults."))
    content = content_field()
    rounds = count("1 to 20, without the final. The default is 3.", 1)
    table_size = count("The size wanted. Tables are smaller where the numbers need it.", 1)
    final = Flag(metadata=doc("After the rounds, the leaders play one table for the top places."))
    round_days = count("Stop a round's unfinished tables after 1 to 365 days.", 1, allow_none=True)
    turn_seconds = duration("The time for each turn: at least 300, or 1 for the operator.")
    time_zone = fields.String(metadata=doc("An IANA name. It decides when the weekend is."))
    skip_weekends = Flag(metadata=doc("Leave Saturdays and Sundays off the turns' clocks."))
    invite = Flag(metadata=doc("The operator may send false, to vouch for every address."))
    private = Flag(metadata=doc("Only members and the organiser may see it. Matches are private."))
    open = Flag(metadata=doc("Anyone with `join_url` may join. The organiser must then start it."))
    organiser = fields.String(allow_none=True, metadata=doc("The address that runs it."))


class SeasonJoinSchema(Schema):
    name = fields.String(metadata=doc("Needed if you aren't on the list.", maxLength=MAX_NAME))
    join_url = fields.String(metadata=doc("The link that the organiser shared, if not invited."))


class RoundEndSchema(Schema):
    round = count(
        "The round's number, from 1, so that a repeat can't end the next.", 1, required=True
    )


class MemberSchema(Schema):
    member = whole("Its number, from 0.")
    name = text("A number is added to a name that is taken.")
    kind = text("As for a seat.", enum=get_args(SeatKind))
    status = text("Only those `playing` are seated.", enum=get_args(MemberStatus))


class NewMemberSchema(MemberSchema):
    token = fields.String(metadata=doc("A program's member token. It fetches keys, so guard it."))


class StandingSchema(MemberSchema):
    rank = whole("By place in the final, then points, wins and opponents' points.")
    champion = flag("Whether they have won the season. A finished one may have none, or several.")
    barred = flag("Whether they were taken out before the end, and so rank after all others.")
    points = _points("From 10 for first to 2 for last in each round, and 0 for a forfeit.")
    wins = whole("Matches won, with shared wins and the final.")
    played = whole("Tables that have a result.")
    opponents_points = _points("The mean points of the members met.")
    final_rank = whole("The place in the final.", null=True)
    rating = whole("A person's present rating in this game.", null=True)
    round_points = fields.List(
        fields.Float(allow_none=True), required=True, metadata=doc("In each round so far.")
    )


class TableSchema(Schema):
    match = text("Its match's id. The match may have been removed since.")
    members = fields.List(
        fields.Integer(allow_none=True),
        required=True,
        metadata=doc("In seat order. Null is a bot that makes up the number."),
    )
    ranks = fields.List(
        fields.Integer(), required=True, allow_none=True, metadata=doc("The result, in seat order.")
    )
    stopped = flag("Whether the match ended early, and was ranked by its scores then.")
    void = flag("Whether the organiser voided the match. It then has no `ranks`.")


class RoundSchema(Schema):
    number = whole("From 1.")
    final = flag("Whether it is the final.")
    matches = many(fields.String, "The ids of its matches.")
    tables = many(TableSchema, "In the same order.")
    drawn = many(fields.Integer, "The members among whom a final's last seats were drawn by lot.")
    deadline = Moment(required=True, allow_none=True, metadata=doc("Set by `round_days`."))


class SeasonSummarySchema(Schema):
    id = text("Random. Knowing it is enough to see a season that is not private.")
    title = text("As it was given, or else a made-up name.")
    game = text("The game's id.")
    status = text("Where the season stands.", enum=get_args(SeasonStatus))
    created_at = Moment(required=True)
    ended_at = Moment(required=True, allow_none=True)


class SeasonListSchema(Schema):
    seasons = many(SeasonSummarySchema, "The newest 50.")


class SeasonSchema(SeasonSummarySchema):
    options = OneOf("Options", required=True)
    custom_content = flag("Whether it is played with its organiser's own card set or map.")
    round_count = whole("How many rounds it has, without the final.")
    table_size = whole("The size wanted.")
    final = flag("Whether it ends with a final.")
    turn_seconds = whole("The time for each turn.")
    private = flag("Whether only members and the organiser may see it.")
    rounds = many(RoundSchema, "Those that have begun.")
    standings = many(StandingSchema, "Best first.")
    members = fields.List(fields.Nested(MemberSchema), metadata=doc("For the organiser only."))
    join_url = fields.String(metadata=doc("For the organiser, if the season is open."))


class NewSeasonSchema(SeasonSchema):
    members = many(NewMemberSchema, "In the order given.")
    organiser_token = text("The bearer for the season's controls.")


class SeasonSeatSchema(Schema):
    round = whole("From 1.")
    match_id = text("The match to play.")
    seat = whole("Your seat in it.")
    token = text("The seat's bearer token, which only reads.")
    signing_key = text("The seat's key for moves.")


class SeasonSeatsSchema(Schema):
    seats = many(SeasonSeatSchema, "Oldest first.")


class RatingSchema(Schema):
    game = text("The game's id.")
    rating = whole("Everyone starts at 1000.")
    matches = whole("How many rated matches it rests on.")
    provisional = flag("Whether those are fewer than 5.")


class RatingsSchema(Schema):
    ratings = many(RatingSchema, "One for each game in which you have a rated match.")
