"""Schemas for an API key's owner: pairing, who they are, and their mail settings."""

from marshmallow import Schema, fields, validate

from backline_schemas.api.fields import Flag, Moment, doc, flag, text, whole
from backline_schemas.api.requests import MAX_URL_LENGTH

_SIGNING_KEY = "Signs for any seat of yours, for as long as this API key lives. See *Signing*."


class DeviceCodeSchema(Schema):
    device_code = text("Keep it secret, and send it to `/v1/device/token`.")
    user_code = text("Show it to your user.")
    verification_uri = text("Show it too. The code is typed there.")
    verification_uri_complete = text("With the code filled in, for a link or a QR code.")
    expires_in = whole("Seconds for which the codes work.")
    interval = whole("Seconds to wait between requests for the token.")


class DeviceTokenSchema(Schema):
    access_token = text("An API key. It works until its owner revokes it.")
    token_type = text("Always `Bearer`.")
    signing_key = text(_SIGNING_KEY)


class DeviceErrorSchema(Schema):
    """An OAuth 2.0 error."""

    error = text(
        "Ask again after `authorization_pending`. After `slow_down`, also add 5 seconds to the "
        "interval. Any other is final: `access_denied`, `expired_token`, `invalid_grant`, "
        "`invalid_request` or `unsupported_grant_type`."
    )
    error_description = text("The cause, for a developer.")


class MeSchema(Schema):
    address = text("Your mail address.")
    name = text("The name that you play under, if you have set one.", null=True)
    signing_key = text(_SIGNING_KEY)
    away_until = Moment(required=True, allow_none=True, metadata=doc("The end of your vacation."))


class MailSettingsSchema(Schema):
    unsubscribed = flag("No mail is sent, though your deadlines still run.")
    refuses_invitations = flag("Invitations are neither mailed nor listed.")
    summaries = flag("Mail also tells of turns that asked you nothing.")
    plain_receipts = flag("A reply gets a receipt even if that says only “Move received”.")
    preselect = flag("A link in a mail may open with its choice ticked.")
    time_zone = text("An IANA name. The hours below are in this zone, and need it.", null=True)
    digest_hour = whole("The hour of one daily mail, or null for mail at once.", null=True)
    quiet_from = whole("The hour from which no mail is sent, or null for none.", null=True)
    quiet_until = whole("The hour at which mail goes again.", null=True)


def _hour() -> fields.Integer:
    return fields.Integer(strict=True, allow_none=True, validate=validate.Range(0, 23))


class MailSettingsChangeSchema(Schema):
    """The fields of `MailSettings`. Those that are left out stay as they are."""

    unsubscribed = Flag()
    refuses_invitations = Flag()
    summaries = Flag()
    plain_receipts = Flag()
    preselect = Flag()
    time_zone = fields.String(allow_none=True)
    digest_hour = _hour()
    quiet_from = _hour()
    quiet_until = _hour()


class MyWebhookChangeSchema(Schema):
    url = fields.String(
        required=True,
        validate=validate.Length(max=MAX_URL_LENGTH),
        metadata=doc("An `https` URL on the public internet, or empty to remove the webhook."),
    )
