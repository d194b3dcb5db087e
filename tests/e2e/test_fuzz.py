"""schemathesis, with valid credentials and live matches.

Left alone it would stop at the signature, so most requests are signed after it has made them. No
worker runs but the one for turns: nothing is sent to the addresses and URLs that it invents.
"""

import itertools
import os
import random
from base64 import b64encode

import pytest
import schemathesis
from hypothesis import HealthCheck, given, settings
from schemathesis import GenerationMode, checks

from backline_matches.auth.purposes import DEVICE
from backline_matches.people.service import keys, pairing
from backline_matches.store.lanes import TURNS
from backline_schemas.records import invitations
from backline_service.api.pairing import GRANT_TYPE
from tests.harness.client import OPERATOR_KEY, ApiMatch, bearer, signature
from tests.harness.world import ADA, BEN, BOT

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", "3"))
INBOUND_KEY = "the-inbound-key-of-these-tests-0123456789"
schemathesis.serializer.alias("message/rfc822", "application/octet-stream")
checks.load_all_checks()
CHECKS = checks.CHECKS.get_by_names(
    [
        "not_a_server_error",
        "status_code_conformance",
        "content_type_conformance",
        "response_headers_conformance",
        "response_schema_conformance",
    ]
)
CHAT = {"url": "https://hooks.slack.com/services/T0/B0/never"}
SCENE_FOR = {
    "exportMatch": "finished",
    "askForRematch": "finished",
    "resumeMatch": "paused",
    "takeOpenSeat": "inviting",
    "leaveMatch": "inviting",
    "substituteSeat": "inviting",
}


class Club:
    """Ada organises, and holds seat 0 of, a match in each state."""

    def __init__(self, world):
        self.world = world
        self.api_key = keys.mint_api_key(world.host, ADA["email"], "Fuzzing")
        self.revisions = itertools.count(1)
        self.rng = random.Random(0)
        self.matches = {}

    def season(self, name):
        """A new season for Ada and a program, at the stage that the operation needs."""
        http, headers = self.world.http, bearer(self.api_key)
        body = {"game": "rock-star-legend", "players": [{"name": "Dev"}, ADA], "open": True}
        body["players"] += [BEN] if name == "inviteMembersAgain" else []
        season = http.post("/v1/seasons", json=body, headers=headers).json
        if control := {"endRound": "start", "createNextSeason": "end"}.get(name):
            http.post(f"/v1/seasons/{season['id']}/{control}", headers=headers)
        return season

    def match(self, scene):
        """The match in that state, made afresh if a request has moved it on."""
        match = self.matches.get(scene)
        if match is None or match.read()["status"] != scene:
            match = self.matches[scene] = self._create(scene)
        return match

    def _create(self, scene):
        seats = [ADA, *([{"open": True}] * 2 if scene == "inviting" else [BOT] * 2)]
        game = self.rng.choice(["rockband-manager", "rock-star-legend"])
        body = {"game": game, "seats": seats, "listed": True}
        if scene == "finished":
            body |= {"game": "rock-star-legend", "options": {"rounds": 1}}
        http, headers = self.world.http, bearer(self.api_key)
        match = ApiMatch(http, http.post("/v1/matches", json=body, headers=headers).json, self.work)
        match.seats[0] = http.post(f"{match.path}/keys", json={"label": "A"}, headers=headers).json
        self.work()
        if scene == "finished":
            match.play()
        elif scene == "paused":
            match.organise("pause")
        return match

    def work(self):
        self.world.work([TURNS])

    def aim(self, case, plausible):
        """Give the case a real match and credentials and, if `plausible`, values that fit them."""
        name, scenes = case.operation.definition.raw["operationId"], {"active", *SCENE_FOR.values()}
        scene = SCENE_FOR.get(name, "active") if plausible else self.rng.choice(sorted(scenes))
        match = self.match(scene)
        if name in ("deleteMatch", "leaveMatch"):
            match = self._create(scene)
        elif name == "inviteAgain" and plausible:
            match = self._create("inviting")
            match.organise("seats/1/substitute", **BEN)
        real, season_tokens = {"match_id": match.id}, {}
        if "{season_id}" in case.operation.path:
            season = self.season(name)
            real |= {"season_id": season["id"], **({"member": 0} if plausible else {})}
            season_tokens["seasonOrganiserToken"] = season["organiser_token"]
            season_tokens["memberToken"] = season["members"][0]["token"]
        real |= {"game_id": "rock-star-legend", "seat": 1, "key": 9} if plausible else {}
        case.path_parameters = {n: real.get(n, v) for n, v in (case.path_parameters or {}).items()}
        tokens = {
            "seatToken": match.seats[0]["token"],
            "apiKey": self.api_key,
            **season_tokens,
            "organiserToken": match.organiser_token,
            "operatorKey": OPERATOR_KEY,
            "inboundKey": INBOUND_KEY,
        }
        schemes = [name for option in case.operation.definition.raw["security"] for name in option]
        if plausible and "/operator/" in case.operation.path and name != "dismissReports":
            self._aim_at_strangers(name, case)
        if isinstance(case.body, dict):
            case.body = case.body | (self._fitting(name, match) if plausible else {})
            self._sign(name, match, case.body)
        if schemes == ["inboundPassword"]:
            return {"Authorization": f"Basic {b64encode(f'any:{INBOUND_KEY}'.encode()).decode()}"}
        return bearer(tokens[self.rng.choice(schemes)]) if schemes else {}

    def _aim_at_strangers(self, name, case):
        """The operator's actions must leave Ada as she is."""
        email = f"stranger{next(self.revisions)}@example.org"
        self.world.host.people.remember(email)
        case.query = {"email": email} if name == "showPlayer" else {}
        if isinstance(case.body, dict):
            case.body = case.body | {"email": email}

    def _fitting(self, name, match):
        if name == "makeMove":
            state = match.read(0)
            choice = self.rng.choice(state["prompt"]["choices"])["id"]
            return {"turn": state["turn"], "choice": choice}
        if name == "changePlan":
            slots = match.plan(0)["slots"][:2]
            return {"entries": [{"slot": s["id"], "picks": [s["picks"][0]["id"]]} for s in slots]}
        if name == "requestDeviceToken":
            return self._approved_pairing()
        if name == "hideTalk":
            match.act(0, "say", "Boo", next(self.revisions))
            return {"lines": [1]}
        if name == "answerAhead":
            standing = {"rockband-manager": "unopposed", "rock-star-legend": "random-cards"}
            return {"question": standing[match.read()["game"]], "choice": "later"}
        return {
            "createMatch": {"game": "rock-star-legend", "seats": [BEN, BOT]},
            "createSeason": {"game": "rock-star-legend", "players": [ADA, BEN]},
            "setPlayerAddress": {"new_email": "moved@example.org"},
            "addMember": {"name": "Eve"},
            "endRound": {"round": 1},
            "resetName": {"what": "name", "seat": 1},
            "resetSeasonName": {"what": "name", "member": 0},
            "takeAction": {"action": "say", "value": "Hello"},
            "setWebhook": {"url": "https://hooks.test/"},
            "setMyWebhook": {"url": "https://hooks.test/"},
            "requestDeviceCode": {"client_id": "Fuzzing"},
            "changeMailSettings": {"time_zone": "UTC", "quiet_from": 22, "quiet_until": 7},
            "setMatchChat": CHAT,
            "setSeasonChat": CHAT,
            "extendDeadline": {"seconds": 60},
            "mintSeatKey": {"label": "An app"},
            "takeOpenSeat": {"name": "Ada"},
            "substituteSeat": {"name": "Dev"},
        }.get(name, {})

    def _approved_pairing(self):
        host, address = self.world.host, f"stranger{next(self.revisions)}@example.org"
        device = pairing.begin(host, "Fuzzing", "")
        approval = pairing.look_up(host, address, device.user_code, "").approval
        pairing.answer(host, address, approval, approves=True)
        code = host.keyring.sign(DEVICE, device)
        return {"grant_type": GRANT_TYPE, "device_code": code, "client_id": "Fuzzing"}

    def _sign(self, name, match, body):
        if "signature" not in body:
            return
        revision = next(self.revisions)
        try:
            prefix, *lines = _lines(name, body, revision)
            mac = signature(match.seats[0]["signing_key"], prefix, match.id, 0, *lines)
        except (KeyError, TypeError, UnicodeError):
            return  # Too malformed to sign, so it is sent as it is.
        body.update(
            {"seat": 0, "signature": mac}, **{} if name == "makeMove" else {"revision": revision}
        )


def _lines(name, body, revision):
    if name == "makeMove":
        return ["v1", body["turn"], body["choice"], body["nonce"]]
    if name == "changePlan":
        return [
            "plan-v1",
            revision,
            *(f"{e['slot']}={','.join(e['picks'])}" for e in body["entries"]),
        ]
    if name == "answerAhead":
        return ["ahead-v1", revision, body["question"], body["choice"]]
    if name == "takeAction":
        return ["action-v1", revision, body["action"], body.get("value", "")]
    return ["webhook-v1", revision, body["url"]]


@pytest.mark.parametrize("mode", GenerationMode)
def test_no_request_gets_a_5xx_or_an_answer_outside_the_spec(make_world, mode, monkeypatch):
    monkeypatch.setattr(invitations, "ANSWER_WAIT_SECONDS", 0)
    world = make_world(BACKLINE_LOBBY="on", BACKLINE_INBOUND_KEY=INBOUND_KEY)
    club = Club(world)
    schema = schemathesis.openapi.from_wsgi("/openapi.yaml", world.app)
    operations = [result.ok() for result in schema.get_all_operations()]
    succeeded = set()

    for operation in operations:
        can_be_wrong = operation.body or operation.query
        if mode is GenerationMode.NEGATIVE and (not can_be_wrong or "inbound" in operation.path):
            continue

        @settings(max_examples=EXAMPLES, suppress_health_check=list(HealthCheck))
        @given(case=operation.as_strategy(mode))
        def send(case):
            for plausible in (False, True):
                response = case.call(headers=club.aim(case, plausible))
                case.validate_response(response, checks=CHECKS)
                club.work()
                if response.status_code < 300:
                    succeeded.add(case.operation.label)

        send()

    if mode is GenerationMode.POSITIVE:
        assert succeeded == {operation.label for operation in operations}
