import re

from backline_matches.core.service import load_match
from backline_matches.model.addresses import person_id
from backline_matches.people.service import accounts, address_change, keys, sign_in
from backline_matches.store import keys as store_keys
from tests.harness.client import bearer
from tests.harness.operating import keys_holding
from tests.harness.scenes import concert, say
from tests.harness.visitors import Visitor, confirmation, play_on, signed_in
from tests.harness.world import ADA, BEN, BOT, CLEO

PEOPLE = [ADA, BEN, CLEO]


def secrets_shown(page):
    return [node.attributes["value"] for node in page.tree.css("input[readonly]")]


def delete_account(world, visitor, person):
    visitor.open("/account").submit("/delete")
    return visitor.open(confirmation(world, person)).submit()


def test_an_api_key_takes_a_fresh_mail_is_shown_once_and_can_be_revoked(world):
    ada = signed_in(world, ADA)
    ada.open("/account").submit("/keys", label="My <bot>")
    link = confirmation(world, ADA)
    assert world.host.people.get(ADA["email"]).api_keys == ()

    (key,) = secrets_shown(ada.open(link).submit())

    account = ada.open("/account")
    assert keys.api_key_owner(world.host, key).address == ADA["email"]
    assert ("My <bot>" in account.text, key in account.response.text) == (True, False)
    assert ada.open(link).status == 404
    account.submit("/revoke")
    assert keys.api_key_owner(world.host, key) is None


def test_a_turn_link_can_ask_for_a_seat_key_which_only_the_mailbox_s_owner_gets(world):
    match, phone = concert(world, PEOPLE), Visitor(world)
    asked = phone.open(world.inbox(ADA)[-1].link).submit("/keys", label="Terminal")
    assert secrets_shown(asked) == []

    token, _ = secrets_shown(phone.open(confirmation(world, ADA)).submit())

    assert world.http.get(match.path, headers=bearer(token)).json["prompt"]["kind"] == "concert"
    assert phone.post(asked.path + "/revoke", key=1).status == 403
    signed_in(world, ADA).open(f"/matches/{match.id}").submit("/revoke")
    assert world.http.get(match.path, headers=bearer(token)).status_code == 401


def test_the_account_leads_to_the_mail_settings(world):
    page = signed_in(world, ADA).open("/account/mail")

    assert (page.status, page.path.startswith("/mail/")) == (200, True)


def test_my_data_holds_my_own_part_and_no_secret(world):
    match, ada = concert(world, PEOPLE), signed_in(world, ADA)
    key = keys.mint_api_key(world.host, ADA["email"], "Bot")
    say(world.host, match.id, 0, "Mine")
    say(world.host, match.id, 1, "Ben's")

    response = ada.http.get("/account/data")

    assert response.json["account"]["address"] == ADA["email"]
    assert [(m["id"], m["table_talk"]) for m in response.json["matches"]] == [(match.id, ["Mine"])]
    session_key = world.host.people.get(ADA["email"]).session_key
    for secret in (key, session_key, load_match(world.host, match.id).record.secret, "ben@"):
        assert secret not in response.text


def test_deleting_my_account_resigns_my_seats_and_erases_me(world):
    me = {"name": "Zebedee", "email": "zebedee@example.org"}
    finished = world.create([me, BOT, BOT])
    play_on(world, finished.id)
    gathering = world.create([me, BEN, BOT], invite=True)
    world.post(world.inbox(me)[-1].link, choice="accept")
    running = concert(world, [me, BEN, CLEO], organiser=me["email"])
    link, visitor = world.inbox(me)[-1].link, signed_in(world, me)
    other_browser = signed_in(world, me)

    assert "Your account is deleted" in delete_account(world, visitor, me).text
    mails = len(world.inbox(me))
    play_on(world, running.id)

    standings = [match.read()["seats"][0]["standing"] for match in (gathering, running)]
    assert standings == ["declined", "resigned"]
    assert finished.read()["seats"][0]["name"] == "Former player"
    redis = world.host.redis
    assert not any(re.search(b"(?i)zebedee", redis.dump(key) or b"") for key in redis.scan_iter())
    assert not re.search("(?i)zebedee", str(world.stored()))
    assert (world.open(link).status, len(world.inbox(me))) == (404, mails)
    assert signed_in(world, me).open("/").tree.css(".tickets") == []
    assert other_browser.open("/account").path == "/sign-in"


def test_a_refusal_of_invitations_outlives_the_account(world):
    ada = signed_in(world, ADA)
    ada.open("/account").submit("/name", name="Ada L.")
    world.host.people.change(ADA["email"], lambda p: setattr(p, "refuses_invitations", True))

    delete_account(world, ada, ADA)

    person = world.host.people.get(ADA["email"])
    assert (person.refuses_invitations, person.name, person.session_key) == (True, None, "")


def test_mail_queued_for_a_deleted_account_stays_unsent_and_nothing_remains(world):
    world.create([ADA, BOT, BOT])
    sign_in.mail_confirmation(world.host, ADA["email"], "sign-in", "", "", browser="b", client="c")
    address_change.ask_old_address(world.host, ADA["email"])
    mails = len(world.inbox(ADA))

    accounts.delete(world.host, ADA["email"])
    world.work()

    assert len(world.inbox(ADA)) == mails
    assert keys_holding(world, ADA["email"]) == set()
    # The hash by which a restore would erase the account again.
    assert keys_holding(world, person_id(ADA["email"])) == {store_keys.REVOCATIONS}
