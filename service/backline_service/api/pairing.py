"""Routes by which an app gets an API key: OAuth's device flow (RFC 8628)."""

from functools import partial

from flask import Response, request

from backline_matches.auth import credentials
from backline_matches.auth.purposes import DEVICE
from backline_matches.people.service import keys, pairing
from backline_matches.people.service.pairing import PairingError
from backline_schemas.api.me import DeviceCodeSchema, DeviceErrorSchema, DeviceTokenSchema
from backline_service.api.base import FORM, Routes, json_response, read_body
from backline_service.api.bodies import Body
from backline_service.context import client, host

GRANT_TYPE = "urn:ietf:params:oauth:grant-type:device_code"
_CLIENT_ID = "Your app's name. The approving page shows its first 60 characters as your own claim."

routes = Routes("device", "Getting an API key by device code (RFC 8628), as a TV does.")
_operation = partial(routes.operation, "POST", other_answers={400: DeviceErrorSchema})


def _form(*required: str, **described: str) -> Body:
    properties = {name: {"type": "string", "description": text} for name, text in described.items()}
    schema = {"type": "object", "required": list(required), "properties": properties}
    return {"required": True, "content": {FORM: {"schema": schema}}}


@_operation(
    "/v1/device/code",
    "requestDeviceCode",
    answers=(200, DeviceCodeSchema, "The codes."),
    refuses=("rate-limited", "too-large"),
    requestBody=_form("client_id", client_id=_CLIENT_ID),
)
def request_code() -> Body:
    """Start pairing

    Show your user the code and where to enter it. Then poll `/v1/device/token`.
    """
    device = pairing.begin(host(), _field("client_id"), client())
    return {
        "device_code": host().keyring.sign(DEVICE, device),
        "user_code": pairing.shown(device.user_code),
        "verification_uri": host().urls.device(),
        "verification_uri_complete": host().urls.device(device.user_code),
        "expires_in": DEVICE.seconds,
        "interval": pairing.POLL_SECONDS,
    }


@_operation(
    "/v1/device/token",
    "requestDeviceToken",
    answers=(200, DeviceTokenSchema, "The API key, which is given out this once."),
    refuses=("too-large",),
    requestBody=_form(
        "grant_type",
        "device_code",
        grant_type=f"Always `{GRANT_TYPE}`.",
        device_code="From `/v1/device/code`.",
        client_id="If given, the same as you sent there.",
    ),
)
def request_token() -> tuple[Body, dict[str, str]]:
    """Collect the API key, once your user has approved"""
    if _field("grant_type") != GRANT_TYPE:
        raise PairingError("unsupported_grant_type", f"grant_type must be {GRANT_TYPE}.")
    device_code = _field("device_code")
    # OAuth libraries leave it out of the form, or send it as a Basic user name.
    client_id = _field("client_id") if request.form.get("client_id") else None
    key = pairing.collect(host(), device_code, client_id)
    signing_key = credentials.api_signing_keys(host().keyring, keys.key_id(host(), key))[0]
    body = {"access_token": key, "token_type": "Bearer", "signing_key": signing_key}
    return body, {"Cache-Control": "no-store", "Pragma": "no-cache"}


@routes.blueprint.errorhandler(PairingError)  # type: ignore[untyped-decorator]
def _refuse(error: PairingError) -> Response:
    return json_response({"error": error.code, "error_description": str(error)}, 400)


def _field(name: str) -> str:
    read_body()
    # oauthlib puts the app's name in the query. A secret must stay out of URLs, which get logged.
    query = request.args.getlist(name) if name == "client_id" else []
    given = [each for each in request.form.getlist(name) or query if each]
    if len(given) != 1:
        raise PairingError("invalid_request", f"Send {name} once, as {FORM}.")
    return given[0]
