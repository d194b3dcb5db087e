"""The operator's requests and answers. The commands print the same bodies with `--json`."""

from typing import get_args

from marshmallow import Schema, fields, validate

from backline_schemas.api.fields import Moment, doc, flag, many, text, whole
from backline_schemas.api.requests import PageQuerySchema
from backline_schemas.records.logs import Direction, LoggedKind, MailResult
from backline_schemas.records.match import Status
from backline_schemas.records.seat import SeatKind, SeatStatus

MAX_LOG_LINES = 20_000


class MatchSearchSchema(PageQuerySchema):
    player = fields.String(metadata=doc("An address that plays, is invited or organises."))
    status = fields.String(
        validate=validate.OneOf(get_args(Status)), metadata=doc("Where they stand.")
    )
    game = fields.String(metadata=doc("A game's id."))


class LogQuerySchema(Schema):
    limit = fields.Integer(
        load_default=100,
        validate=validate.Range(1, MAX_LOG_LINES),
        metadata=doc("The most lines wanted."),
    )


class MailLogQuerySchema(LogQuerySchema):
    to = fields.String(metadata=doc("Only mail to or from this address."))
    match = fields.String(metadata=doc("Only mail about the match with this id."))


class PlayerRequestSchema(Schema):
    email = text("The person's address.")


class NewAddressRequestSchema(PlayerRequestSchema):
    new_email = text("The address to move to.")


class ListedSeatSchema(Schema):
    seat = whole("Its number, from 0.")
    name = text("As the table sees it.")
    kind = text("Who plays it.", enum=get_args(SeatKind))
    standing = text("Where its player stands.", enum=get_args(SeatStatus))
    email = text("A mail player's address.", null=True)


class ListedMatchSchema(Schema):
    id = text("The match's id.")
    title = text("As it was given, or else a made-up name.")
    game = text("The game's id.")
    season = text("The id of the season that it is part of.", null=True)
    status = text("Where the match stands.", enum=get_args(Status))
    status_reason = text("Why it is held up, or has ended without a result.", null=True)
    organiser = text("The organiser's address.", null=True)
    seats = many(ListedSeatSchema, "Everyone at the table.")
    turn = whole("Counts from 1, and is 0 before the start.")
    waiting_for = many(fields.Integer, "The seats that have yet to answer, or to be taken.")
    waiting_since = Moment(required=True, allow_none=True)
    created_at = Moment(required=True)
    ended_at = Moment(required=True, allow_none=True)


class ListedMatchesSchema(Schema):
    matches = many(ListedMatchSchema, "Newest first.")
    next_cursor = text("Send it as `cursor` for the next page. Null on the last.", null=True)


class SetAsideSchema(Schema):
    match = text("The match's id.")
    at = Moment(required=True)
    cause = text("The fault that stopped it.")


class FailingSeatSchema(Schema):
    match = text("The match's id.")
    seat = whole("Its number, from 0.")
    name = text("As the table sees it.")
    email = text("The address that gets no mail.")
    cause = text("Why, in the relay's words where it gave any.")


class ServerStatusSchema(Schema):
    troubles = many(fields.String, "What the server needs you for. Empty if nothing.")
    set_aside = many(SetAsideSchema, "The matches that a fault has stopped, oldest first.")
    failing_seats = many(FailingSeatSchema, "The players whom no mail reaches.")
    open_reports = whole("How many lines of table talk are reported, and not yet dealt with.")


class ProfileSchema(Schema):
    email = text("The address, as it is stored.")
    name = text("The name offered for new seats.", null=True)
    banned = flag("Whether its mailbox is banned.")
    mail_off = text("Why their mail is turned off, if it is.", null=True)
    refuses_invitations = flag("Whether they have opted out of invitations.")
    time_zone = text("An IANA name.", null=True)
    digest_hour = whole("The local hour of their daily digest.", null=True)
    quiet_hours = fields.List(fields.Integer(), required=True, allow_none=True)
    api_keys = whole("How many they have.")
    running_matches = whole("How many of their matches are not over.")
    ended_matches = whole("How many are over, and still stored.")
    seasons = many(fields.String, "The ids of their seasons, newest first.")


class _LineSchema(Schema):
    at = Moment(required=True)
    address = text("The person's address.", null=True)
    match = text("The match's id.", null=True)
    seat = whole("The seat's number.", null=True)


class MailLineSchema(_LineSchema):
    direction = text("Whether it came in or went out.", enum=get_args(Direction))
    kind = text("What sort of mail it was.", enum=get_args(LoggedKind))
    result = text("What became of it.", enum=get_args(MailResult))
    detail = text("The relay's words, or why it was not sent or made no move.")


class MailLogSchema(Schema):
    lines = many(MailLineSchema, "Newest first.")


class ActionLineSchema(_LineSchema):
    action = text("Such as `ban`.")
    season = text("The season's id.", null=True)
    new_address = text("For `set-address`.", null=True)


class ActionLogSchema(Schema):
    lines = many(ActionLineSchema, "Newest first.")
