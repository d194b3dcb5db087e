"""The query and response of `POST /v1/inbound`. Its body is a raw mail."""

from marshmallow import EXCLUDE, Schema, fields, validate


class InboundQuerySchema(Schema):
    class Meta:
        unknown = EXCLUDE

    recipient = fields.String(
        validate=validate.Length(max=320),
        metadata={"description": "The envelope's recipient. It is preferred to the headers."},
    )


class InboundSchema(Schema):
    stored = fields.Boolean(
        required=True,
        metadata={"description": "False if the mail answers none of ours, and so was dropped."},
    )
