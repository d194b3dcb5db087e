"""Pairing an app by device code (RFC 8628)."""

import pytest

from backline_matches.people.service import keys
from tests.harness.client import bearer
from tests.harness.visitors import AWKWARD, Visitor, confirmation, fault_beside, signed_in
from tests.harness.world import ADA, BEN

GRANT = "urn:ietf:params:oauth:grant-type:device_code"


class Device:
    def __init__(self, world, name="My TV"):
        self.world, self.name = world, name
        self.asked = world.http.post("/v1/device/code", data={"client_id": name}).json
        self.url = self.asked["verification_uri_complete"]

    def poll(self, **changes):
        form = {"grant_type": GRANT, "device_code": self.asked["device_code"]}
        form |= {"client_id": self.name, **changes}
        return self.world.http.post("/v1/device/token", data=form)

    def error(self, **changes):
        response = self.poll(**changes)
        assert response.status_code == 400
        return response.json["error"]


def test_a_stranger_signs_in_approves_and_later_revokes(world):
    tv, ada = Device(world, AWKWARD), Visitor(world)
    typed = tv.asked["user_code"].replace("-", "%20").title()
    ada.open(f"{tv.asked['verification_uri']}?user_code={typed}").submit(email=ADA["email"])
    page = ada.open(confirmation(world, ADA)).submit()
    for shown in (AWKWARD, tv.asked["user_code"], "change your mail settings", ADA["email"]):
        assert shown in page.text
    assert tv.error() == "authorization_pending"

    assert ["The app is paired" in page.submit(nonce="").text for _ in range(2)] == [True, True]

    assert tv.error(client_id="Another") == "invalid_grant"
    granted = tv.poll()
    assert (granted.json["token_type"], granted.headers["Cache-Control"]) == ("Bearer", "no-store")
    assert tv.error() == "invalid_grant"
    key = bearer(granted.json["access_token"])
    assert world.http.get("/v1/me", headers=key).json == {
        "address": ADA["email"],
        "name": None,
        "signing_key": granted.json["signing_key"],
        "away_until": None,
    }
    world.work()
    assert ["paired" in mail.subject for mail in world.inbox(ADA)] == [False, True]
    account = ada.open("/account")
    assert len(account.tree.css(".key-row")) == 1
    assert AWKWARD in account.text
    account.submit("/revoke")
    assert world.http.get("/v1/me", headers=key).status_code == 401


def test_only_the_first_answer_in_time_counts(world):
    ada, ben = signed_in(world, ADA), signed_in(world, BEN)
    refused, taken, revoked, late = (Device(world) for _ in range(4))
    pages = [ada.open(each.url) for each in (refused, taken, late)]

    assert ada.post(taken.url, approval="forged").status == 403
    pages[0].submit(refuse="yes")
    ben.open(taken.url).submit()
    ada.open(revoked.url).submit()
    ada.open("/account").submit("/revoke")

    assert [each.submit().status for each in pages[:2]] == [404, 404]
    assert [refused.error(), revoked.error()] == ["access_denied"] * 2
    assert keys.api_key_owner(world.host, taken.poll().json["access_token"]).address == BEN["email"]
    world.now += late.asked["expires_in"] + 1
    assert (pages[2].submit().status, late.error()) == (404, "expired_token")
    assert world.host.people.get(ADA["email"]).api_keys == ()


@pytest.mark.parametrize(
    ("changes", "error"),
    [
        ({"grant_type": "password"}, "unsupported_grant_type"),
        ({"device_code": ""}, "invalid_request"),
        ({"client_id": ["One", "Two"]}, "invalid_request"),
        ({"device_code": "BCDF-GHJK"}, "invalid_grant"),
        ({"scope": "ignored"}, "authorization_pending"),
    ],
)
def test_a_wrong_request_gets_the_standard_error(world, changes, error):
    assert Device(world).error(**changes) == error


def test_the_apps_name_is_taken_as_oauthlib_sends_it(world):
    asked = world.http.post("/v1/device/code?client_id=Phone").json
    signed_in(world, ADA).open(asked["verification_uri_complete"]).submit()
    form = {"grant_type": GRANT, "device_code": asked["device_code"]}

    assert world.http.post("/v1/device/token", query_string=form).status_code == 400
    assert world.http.post("/v1/device/token", data=form).json["token_type"] == "Bearer"
    assert world.host.people.get(ADA["email"]).api_keys[0].label == "Phone"


def test_guesses_and_polls_are_limited(make_world):
    world = make_world(BACKLINE_RATE_LIMITS="on")
    tv, ada = Device(world), signed_in(world, ADA)

    assert "8 letters" in fault_beside(ada.open("/device?user_code=12"), "user_code")
    assert {ada.open("/device/bbbbbbbb").status for _ in range(20)} == {404}
    assert ada.open(tv.url).status == 429
    assert "slow_down" in [tv.error() for _ in range(10)]
