import pytest

from backline_matches.core.service import load_match
from backline_matches.people.service import keys
from tests.harness.apps import App
from tests.harness.client import bearer
from tests.harness.scenes import concert
from tests.harness.world import ADA, BEN, BOT, CLEO, clients


@pytest.fixture
def ada(world):
    return App(world, ADA)


@pytest.fixture
def ben(world):
    return App(world, BEN)


def test_an_app_creates_a_match_and_another_accepts_the_invitation(world, ada, ben):
    match = ada.create([ADA, BEN])
    assert [seat.keys() for seat in match.seats] == [{"seat", "name"}] * 2
    assert ben.get("/v1/me/matches").json["matches"][0]["seats"][1]["standing"] == "invited"

    ben.mint(match)
    assert match.act(1, "join", "my own dice").status_code == 202

    assert match.read()["status"] == "active"
    assert load_match(world.host, match.id).seats[1].entropy == "my own dice"


def test_an_api_key_is_not_the_operators(ada):
    response = ada.call(
        "POST", "/v1/matches", game="rock-star-legend", seats=[ADA, BEN], invite=False
    )

    assert response.status_code == 403


def test_one_call_lists_every_decision_that_waits(world, ada, ben):
    waiting = [concert(world, [ADA, BEN, CLEO]) for _ in range(2)]
    answered, paused = concert(world, [ADA, BEN, CLEO]), concert(world, [ADA, BEN, CLEO])
    concert(world, [BEN, CLEO, *clients(1)])
    ada.mint(answered)
    answered.move(0, answered.choices(0)[0])
    paused.organise("pause")

    body = ada.get("/v1/me/decisions").json

    assert {d["match_id"] for d in body["decisions"]} == {match.id for match in waiting}
    assert body["next_cursor"] is None
    for decision in body["decisions"]:
        own = ada.get(f"/v1/matches/{decision['match_id']}").json
        assert (own["seat"], own["prompt"], own["turn"]) == (
            0,
            decision["prompt"],
            decision["turn"],
        )


def test_paging_neither_skips_nor_repeats_when_matches_come_between_pages(world, ada):
    made = []
    for seconds in (0, 0, 0.0001, 1, 1):
        world.now += seconds
        made.append(ada.create([ADA, BEN]).id)

    seen, query = [], ""
    while query is not None:
        page = ada.get(f"/v1/me/matches?limit=2{query}").json
        seen += [match["id"] for match in page["matches"]]
        query = page["next_cursor"] and f"&cursor={page['next_cursor']}"
        world.now += 1
        ada.create([ADA, BEN])

    assert (sorted(seen), seen[:2]) == (sorted(made), made[:-3:-1])
    assert ada.get("/v1/me/matches?cursor=nonsense").json["errors"][0]["field"] == "cursor"


def test_an_api_key_reads_its_own_seat_and_otherwise_only_watches(world, ada, ben):
    public = concert(world, [CLEO, ADA, *clients(1)], organiser=BEN["email"])
    private = world.create([ADA, CLEO, BOT], private=True)

    assert ada.get(public.path).json["seat"] == 1
    assert ben.get(public.path).json == public.read()
    assert ben.get(f"{public.path}/plan").status_code == 401
    assert ben.call("POST", f"{public.path}/keys", label="Mine").status_code == 403
    assert (ada.get(private.path).status_code, ben.get(private.path).status_code) == (200, 401)
    assert ada.call("POST", f"{public.path}/pause").status_code == 401
    assert ben.call("POST", f"{public.path}/pause").json["status"] == "paused"


def test_a_minted_key_plays_until_it_is_revoked_and_others_live_on(world, ada):
    match = concert(world, [ADA, BEN, CLEO])
    kept, revoked = ada.mint(match), ada.mint(match)
    choice = match.choices(0)[0]
    assert match.move(0, choice).status_code == 202

    assert ada.call("DELETE", f"{match.path}/keys/{revoked['key']}").status_code == 204

    assert (match.get(seat=0).status_code, match.move(0, choice).status_code) == (401, 401)
    assert [key["key"] for key in ada.get(f"{match.path}/keys").json["keys"]] == [kept["key"]]
    match.seats[0] = kept
    assert match.read(0)["prompt"]["answer"] == choice
    assert ada.mint(match)["signing_key"] != revoked["signing_key"]


def test_a_seat_has_at_most_five_keys(world, ada):
    match = world.create([ADA, BEN, CLEO])

    codes = [ada.call("POST", f"{match.path}/keys", label="App").status_code for _ in range(6)]

    assert codes == [201] * 5 + [409]


def test_revoking_an_api_key_revokes_what_it_minted_and_no_more(world, ada):
    match = world.create([ADA, BEN, CLEO])
    ada.mint(match)
    _, _, from_the_page = keys.mint_seat_key(world.host, match.id, ADA["email"], "By hand")

    keys.revoke_api_key(world.host, ADA["email"], keys.key_id(world.host, ada.key))

    assert (ada.get("/v1/me/matches").status_code, match.get(seat=0).status_code) == (401, 401)
    assert world.http.get(match.path, headers=bearer(from_the_page.token)).json["seat"] == 0


def test_a_player_who_resigns_sees_the_hand_no_more_and_a_substitute_kills_their_keys(world, ada):
    match = concert(world, [ADA, BEN, CLEO])
    ada.mint(match)

    match.act(0, "resign")

    assert match.read(0) == ada.get(match.path).json == match.read()
    assert match.get("/plan", 0).status_code == 401
    match.organise("seats/0/substitute", name="Dev")
    assert match.get(seat=0).status_code == 401


def test_an_open_seat_takes_the_join_link(world, ada, ben):
    match, other = ada.create([ADA, {"open": True}]), ada.create([ADA, {"open": True}])

    for wrong in ({}, {"join_url": other.join_url}):
        assert ben.call("POST", f"{match.path}/join", name="Ben", **wrong).status_code == 403
    for _ in range(2):
        joined = ben.call("POST", f"{match.path}/join", name="Ben", join_url=match.join_url).json
        assert (joined["seat"], joined["status"]) == (1, "active")


def test_a_listed_match_is_found_and_joined_through_the_lobby(make_world):
    world = make_world(BACKLINE_LOBBY="on")
    ada, ben = App(world, ADA), App(world, BEN)
    match = ada.create([ADA, {"open": True}], listed=True)
    ada.create([ADA, {"open": True}])

    assert [each["id"] for each in ben.get("/v1/lobby").json["matches"]] == [match.id]
    assert ben.call("POST", f"{match.path}/join", name="Ben").json["seat"] == 1
    assert ben.get("/v1/lobby").json["matches"] == []


def test_two_players_who_ask_for_a_rematch_get_the_same_one(world, ada, ben):
    match = world.create([ADA, BEN, BOT])
    assert ada.call("POST", f"{match.path}/rematch").status_code == 409
    match.organise("end")

    first, second = (app.call("POST", f"{match.path}/rematch").json for app in (ada, ben))

    assert first["id"] == second["id"] != match.id
    assert (first["organising"], second["organising"]) == (True, False)


def test_the_panels_show_a_hand_to_its_holder_alone(world):
    match = concert(world)

    own, other, watching = (match.get("/panels", seat).json for seat in (0, 1, None))

    assert own["stage"] == watching["stage"]
    assert [p for p in own["panels"] if p not in [*other["panels"], *watching["panels"]]]
    assert (
        watching
        == world.http.get(f"{match.path}/panels", headers=bearer(match.organiser_token)).json
    )
