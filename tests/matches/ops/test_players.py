import pytest

from backline_matches.people.service import keys, mail_settings
from backline_matches.people.service import sign_in as people_sign_in
from backline_matches.store import keys as store_keys
from backline_schemas.errors import Refusal
from tests.harness import replying
from tests.harness.client import OPERATOR_KEY, bearer
from tests.harness.operating import api, keys_holding, mail_lines, printed_json
from tests.harness.scenes import concert
from tests.harness.visitors import Visitor, play_on
from tests.harness.world import ADA, BEN, BOT, CLEO, clients

NEW = "ada@new.example.org"
EVE = {"name": "Eve", "email": "eve.l@gmail.com"}
EVE_TOO = {"name": "Evie", "email": "evel+2@googlemail.com"}


def test_a_new_address_gets_the_turn_and_the_old_mailbox_keeps_nothing(world, sealed, backline):
    host, old_link = world.host, world.inbox(ADA)[-1].link
    session, key = (
        people_sign_in.begin_session(host, ADA["email"]),
        keys.mint_api_key(host, ADA["email"], "App"),
    )
    world.smtp.messages.clear()

    assert backline(world, "player", "set-address", "Ada@Example.org", NEW).exit_code == 0
    world.work()

    assert world.post(old_link, choice="skill").status == 404
    assert (people_sign_in.person_of_session(host, session), keys.api_key_owner(host, key)) == (
        None,
        None,
    )
    (to_old,) = world.inbox(ADA)
    assert "operator of this server has moved" in to_old.text
    assert NEW not in to_old.text
    assert any("operator of this server has moved" in mail.text for mail in world.inbox(NEW))
    for other in (BEN, CLEO):
        (told,) = world.inbox(other)
        assert "The operator has moved Ada's seat" in told.text
        assert NEW not in told.text
    world.post(next(mail for mail in world.inbox(NEW) if mail.turn).link, choice="skill")
    assert sealed.read()["waiting_for"] == [1, 2]


def test_mail_is_turned_back_on_with_the_waiting_turn(world, sealed, backline):
    mail_settings.unsubscribe(world.host, ADA["email"])
    sealed.organise("extend", seconds=60)
    world.work()
    assert "off, as they unsubscribed" in backline(world, "player", "show", ADA["email"]).output
    assert "turned off, as they unsubscribed" in backline(world, "status").output
    world.smtp.messages.clear()

    assert "1 waiting turn" in backline(world, "player", "mail-on", ADA["email"]).output
    world.work()

    assert world.inbox(ADA)[-1].turn == sealed.read()["turn"]
    assert ADA["email"] not in backline(world, "status").output


def test_an_invitation_that_was_refused_is_sent_again(world, backline):
    world.smtp.reply_with = {ADA["email"]: "552 5.2.2 Mailbox full"}
    world.create([ADA, BOT, BOT], invite=True)
    world.smtp.reply_with = None

    backline(world, "player", "mail-on", ADA["email"])
    world.work()

    assert "/play/" in world.inbox(ADA)[-1].link


@pytest.mark.settings(**replying.SETTINGS)
def test_a_ban_shuts_every_spelling_out_and_the_match_still_finishes(world, backline):
    host, match = world.host, concert(world, [EVE, EVE_TOO, *clients(1)], options={"rounds": 2})
    questions = [world.inbox(each)[-1] for each in (EVE, EVE_TOO)]
    session, key = (
        people_sign_in.begin_session(host, EVE["email"]),
        keys.mint_api_key(host, EVE_TOO["email"], "App"),
    )
    visitor = Visitor(world)
    visitor.open("/sign-in").submit(email=EVE["email"])
    world.work()
    sign_in = world.inbox(EVE)[-1].urls[0]

    assert EVE_TOO["email"] in backline(world, "player", "ban", EVE["email"]).output

    world.smtp.messages.clear()
    assert (people_sign_in.person_of_session(host, session), keys.api_key_owner(host, key)) == (
        None,
        None,
    )
    assert visitor.open(sign_in).status == 404
    for question in questions:
        assert world.post(question.link, choice="skill").status == 404
        replying.deliver(world, replying.reply_to(question, "say: Still here"))
    visitor.open("/sign-in").submit(email="e.v.e.l+3@gmail.com")
    with pytest.raises(Refusal, match="is banned"):
        people_sign_in.begin_session(host, "evel+5@gmail.com")
    world.create([{"name": "Eva", "email": "evel+4@gmail.com"}, BOT, BOT], invite=True)
    assert mail_lines(world)[-1]["detail"] == "This address is banned."
    assert match.play()["status"] == "finished"
    assert world.smtp.messages == []
    assert "Still here" not in str(match.events(2))


def test_lifting_a_ban_offers_the_seat_back(world, sealed, backline):
    backline(world, "player", "ban", ADA["email"])
    world.work()
    assert sealed.read()["seats"][0]["standing"] == "minded"
    assert "No mail reaches" not in backline(world, "status").output

    backline(world, "player", "unban", ADA["email"])
    world.work()

    world.open(world.inbox(ADA)[-1].link).submit("/back")
    assert sealed.read()["seats"][0]["standing"] == "playing"


def test_a_banned_organiser_loses_control_and_their_season_and_stays_banned_if_erased(world):
    key = bearer(keys.mint_api_key(world.host, EVE["email"], "App"))
    body = {"game": "rock-star-legend", "seats": [EVE, ADA]}
    spam = world.http.post("/v1/matches", json=body, headers=key).json
    body = {"game": "rock-star-legend", "players": [EVE, *clients(2)], "invite": False}
    season = world.http.post("/v1/seasons", json=body, headers=bearer(OPERATOR_KEY)).json

    assert api(world, "POST", "player/ban", json={"email": EVE["email"]}).json["banned"]
    world.work()

    assert world.inbox(ADA) == []
    path = f"/v1/matches/{spam['id']}"
    assert world.http.get(path).json["status"] == "abandoned"
    assert world.http.get(path, headers=bearer(spam["organiser_token"])).status_code == 401
    seen = world.http.get(f"/v1/seasons/{season['id']}", headers=bearer(OPERATOR_KEY)).json
    assert seen["members"][0]["status"] == "removed"
    assert api(world, "POST", "player/erase", json={"email": EVE["email"]}).status_code == 204
    assert keys_holding(world, EVE["email"]) == set()
    assert api(world, "GET", "player", query_string={"email": EVE_TOO["email"]}).json["banned"]


def test_erasing_leaves_neither_address_of_someone_who_moved(world, sealed, backline):
    backline(world, "player", "set-address", ADA["email"], NEW)
    world.work()
    assert {store_keys.MAIL_LOG, store_keys.ACTION_LOG} <= keys_holding(world, ADA["email"])

    backline(world, "player", "erase", NEW, "--yes")
    world.work()

    assert keys_holding(world, NEW) == keys_holding(world, ADA["email"]) == set()
    play_on(world, sealed.id)
    assert sealed.read()["status"] == "finished"
    lines = printed_json(backline(world, "action-log", "--json"))["lines"]
    assert [line["action"] for line in lines] == ["erase", "set-address"]
