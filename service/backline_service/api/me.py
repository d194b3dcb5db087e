"""Routes about an API key's owner: who they are, and their mail settings."""

from dataclasses import asdict
from functools import partial

from backline_matches.auth import credentials
from backline_matches.notifications.rules.timing import gets_no_mail
from backline_matches.people.service import mail_settings
from backline_matches.people.service.accounts import read_person
from backline_matches.people.service.mail_settings import Preferences
from backline_schemas import typed_text
from backline_schemas.api.me import MailSettingsChangeSchema, MailSettingsSchema, MeSchema
from backline_schemas.errors import Refusal
from backline_service.api import auth
from backline_service.api.auth import Player
from backline_service.api.base import Routes
from backline_service.api.bodies import Body
from backline_service.context import host

routes = Routes("me", "Who an API key belongs to, and their settings.")
_operation = partial(routes.operation, security=("apiKey",), guard=auth.players_only)
_mail_operation = partial(
    _operation, path="/v1/me/mail-settings", answers=(200, MailSettingsSchema, "Your settings.")
)


@_operation("GET", "/v1/me", "getMe", answers=(200, MeSchema, "The API key's owner."))
def get_me(player: Player) -> Body:
    """Read who you are, and your signing key"""
    person = read_person(host(), player.address)
    return {
        "address": person.address,
        "name": person.name,
        "signing_key": credentials.api_signing_keys(host().keyring, player.api_key)[0],
        "away_until": person.away_until if person.away_until > host().now() else None,
    }


@_mail_operation("GET", operation_id="getMailSettings", refuses=("forbidden",))
def get_mail_settings(player: Player) -> Body:
    """Read your mail settings"""
    return _mail_settings_body(player)


@_mail_operation(
    "POST",
    operation_id="changeMailSettings",
    body=MailSettingsChangeSchema,
    refuses=("forbidden", "rate-limited"),
)
def change_mail_settings(body: Body, player: Player) -> Body:
    """Change your mail settings

    Turning mail back on sends your waiting turns again.
    """
    before, address = _mail_settings_body(player), player.address
    wanted = before | body
    unsubscribed, refuses = wanted.pop("unsubscribed"), wanted.pop("refuses_invitations")
    quiet, zone = (wanted.pop("quiet_from"), wanted.pop("quiet_until")), wanted.pop("time_zone")
    if quiet.count(None) == 1:
        raise Refusal("invalid", mail_settings.QUIET_HOURS_RULE, field="quiet_until")
    preferences = Preferences(
        quiet_hours=None if None in quiet else quiet,
        time_zone=typed_text.time_zone(zone, "time_zone") if zone else None,
        **wanted,
    )
    mail_settings.save(host(), address, preferences)
    if refuses != before["refuses_invitations"]:
        mail_settings.refuse_invitations(host(), address, refuses)
    if unsubscribed != before["unsubscribed"]:
        (mail_settings.unsubscribe if unsubscribed else mail_settings.resubscribe)(host(), address)
    return _mail_settings_body(player)


def _mail_settings_body(player: Player) -> Body:
    person = read_person(host(), player.address)
    if not any(key.manages_mail for key in person.api_keys if key.id == player.api_key):
        detail = "This key is from before keys could reach mail settings. Pair again."
        raise Refusal("forbidden", detail)
    body = asdict(mail_settings.preferences_of(person))
    body["quiet_from"], body["quiet_until"] = body.pop("quiet_hours") or (None, None)
    body["unsubscribed"] = gets_no_mail(person)
    return body | {"refuses_invitations": person.refuses_invitations}
