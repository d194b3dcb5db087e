"""Seasons of short matches, driven through the API."""

from backline_matches.core.service import load_match
from backline_matches.people.service import keys
from backline_matches.seasons.service.changes import load_season
from tests.harness.client import OPERATOR_KEY, bearer
from tests.harness.visitors import play_on

SHORT = {"game": "rock-star-legend", "options": {"rounds": 1}}


def people_of_a_club(count):
    return [{"name": f"Member {n}", "email": f"member{n}@example.org"} for n in range(count)]


def bots(count):
    return [{"name": f"Bot {number}", "bot": "random"} for number in range(count)]


def key_of(world, person):
    return keys.mint_api_key(world.host, person["email"], "Tests")


def post_season(world, players, token=OPERATOR_KEY, headers=None, **more):
    body = {**SHORT, "players": players, "rounds": 2, "invite": token != OPERATOR_KEY, **more}
    return world.http.post("/v1/seasons", json=body, headers=bearer(token) | (headers or {}))


def start_season(world, players, token=OPERATOR_KEY, **more):
    response = post_season(world, players, token, **more)
    assert response.status_code == 201, response.json
    world.work()
    return ApiSeason(world, response.json)


class ApiSeason:
    def __init__(self, world, created):
        self.world = world
        self.created = created
        self.id = created["id"]
        self.path = f"/v1/seasons/{self.id}"
        self.page = f"/seasons/{self.id}"

    def get(self, suffix="", token=None):
        return self.world.http.get(self.path + suffix, headers=bearer(token) if token else {})

    def read(self):
        return self.get(token=OPERATOR_KEY).json

    def post(self, control, token=None, **body):
        headers = bearer(token or self.created["organiser_token"])
        response = self.world.http.post(f"{self.path}/{control}", json=body, headers=headers)
        self.world.work()
        return response

    def stored(self):
        return load_season(self.world.host, self.id)

    def matches(self, number=-1):
        ids = self.read()["rounds"][number]["matches"]
        return [load_match(self.world.host, match_id) for match_id in ids]

    def seated(self, number=-1):
        return {name for match in self.matches(number) for name in match.names}

    def standing(self, name):
        return next(row for row in self.read()["standings"] if row["name"] == name)

    def play_round(self, *, work=True):
        for match in self.matches():
            play_on(self.world, match.id, work=False)
        if work:
            self.world.work()
