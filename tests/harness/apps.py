"""A program that acts for one person."""

from backline_matches.people.service import keys
from tests.harness.client import ApiMatch, bearer


class App:
    """A program that holds one person's API key."""

    def __init__(self, world, person):
        self.world, self.address = world, person["email"]
        self.key = keys.mint_api_key(world.host, person["email"], "An app")

    def call(self, method, path, **body):
        return self.world.http.open(
            path, method=method, json=body or None, headers=bearer(self.key)
        )

    def get(self, path):
        return self.call("GET", path)

    def post(self, path, **body):
        return self.world.http.post(path, json=body, headers=bearer(self.key))

    def decisions(self, query=""):
        return self.get(f"/v1/me/decisions{query}").json

    def sit(self, match, seat):
        """Afterwards the match's client reads and signs for that seat with the API key."""
        signing_key = self.get("/v1/me").json["signing_key"]
        match.seats[seat] = {"token": self.key, "signing_key": signing_key}
        return match

    def revoke(self):
        host = self.world.host
        keys.revoke_api_key(host, self.address, keys.key_id(host, self.key))

    def mint(self, match):
        """Afterwards the match's client signs with the new key."""
        minted = self.call("POST", f"{match.path}/keys", label="An app").json
        match.seats[minted["seat"]] = minted
        return minted

    def create(self, seats, **more):
        response = self.call("POST", "/v1/matches", game="rock-star-legend", seats=seats, **more)
        assert response.status_code == 201, response.json
        self.world.work()
        match = ApiMatch(self.world.http, response.json, self.world.work)
        match.join_url = response.json.get("join_url")
        return match
