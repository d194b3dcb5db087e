"""Response schemas for a player's matches and keys."""

from typing import get_args

from marshmallow import Schema, fields, validate

from backline_schemas.api.fields import Moment, OneOf, doc, flag, many, text, whole
from backline_schemas.api.responses import AheadSchema, OutcomeSchema, PromptSchema, SeatSchema
from backline_schemas.records.match import Status
from backline_schemas.records.people import MAX_VACATION_DAYS


class MatchSummarySchema(Schema):
    id = text("The match's id.")
    title = text("As it was given, or else a made-up name.")
    season = text("The id of the season that it is part of.", null=True)
    game = text("The game's id.")
    options = OneOf("Options", required=True)
    turn_seconds = whole("The time for each turn.")
    status = text("Where the match stands.", enum=get_args(Status))
    seats = many(SeatSchema, "Everyone at the table.")
    seat = whole("Your seat, if you hold one, are invited to it or have resigned it.", null=True)
    organising = flag("Whether you are its organiser.")
    turn = whole("Counts from 1, and is 0 before the start.")
    waiting_for = many(fields.Integer, "The seats whose answers are still to come.")
    deadline = Moment(required=True, allow_none=True)
    created_at = Moment(required=True)
    ended_at = Moment(required=True, allow_none=True)
    outcome = fields.Nested(OutcomeSchema, required=True, allow_none=True)


class _PageSchema(Schema):
    next_cursor = text("Send it as `cursor` for the next page. Null on the last.", null=True)


class MatchListSchema(_PageSchema):
    matches = many(MatchSummarySchema, "Newest first.")


class _YourSeatSchema(Schema):
    match_id = text("The match that waits for you.")
    title = text("That match's title.")
    game = text("The game's id.")
    seat = whole("Your seat.")


class DecisionSchema(_YourSeatSchema):
    turn = whole("The turn to answer.")
    deadline = Moment(required=True, allow_none=True)
    prompt = fields.Nested(PromptSchema, required=True)


class AheadDecisionSchema(_YourSeatSchema):
    question = fields.Nested(AheadSchema, required=True)


class MindedSeatSchema(_YourSeatSchema):
    deadline = Moment(
        required=True, allow_none=True, metadata=doc("When the match ends, if it is paused.")
    )


class InvitationSchema(Schema):
    match_id = text("Null for an invitation to a season.", null=True)
    season_id = text("Only for an invitation to a season.", null=True)
    title = text("The match's or the season's.")
    game = text("The game's id.")
    seat = whole("The seat that is kept for you in a match.", null=True)
    invited_by = text("The organiser's address, if they have proved it.", null=True)
    deadline = Moment(required=True, allow_none=True, metadata=doc("When it lapses."))


class DecisionListSchema(_PageSchema):
    decisions = many(DecisionSchema, "The moves that are due, soonest deadline first.")
    # Optional, since the released spec lacks them.
    invitations = fields.List(
        fields.Nested(InvitationSchema),
        metadata=doc("Answer at the match's or the season's `/join` or `/leave`."),
    )
    minded = fields.List(
        fields.Nested(MindedSeatSchema),
        metadata=doc("A bot plays these seats until you sign `take-back` for their `/actions`."),
    )
    ahead = fields.List(
        fields.Nested(AheadDecisionSchema),
        metadata=doc("The next question asked ahead in each match. Answer at its `/ahead`."),
    )


class SeatKeySchema(Schema):
    key = whole("Its number, by which it is revoked.")
    label = text("The app that holds it.")
    created_at = Moment(required=True)


class SeatKeysSchema(Schema):
    seat = whole("Your seat.")
    keys = many(SeatKeySchema, "Its live keys, oldest first.")


class NewSeatKeySchema(Schema):
    seat = whole("Your seat.")
    key = whole("Its number, by which it is revoked.")
    token = text("A bearer token for the seat, which only reads.")
    signing_key = text("The key for moves. Shown this once.")


class VacationRequestSchema(Schema):
    days = fields.Integer(
        required=True,
        strict=True,
        validate=validate.Range(0, MAX_VACATION_DAYS),
        metadata=doc("From now. 0 ends a vacation."),
    )


class AllowanceEndSchema(Schema):
    match_id = text("The match.")
    waits_until = Moment(required=True)


class VacationSchema(Schema):
    away_until = Moment(required=True, allow_none=True)
    running_out = many(AllowanceEndSchema, "The matches that stop waiting before that.")
