import pytest

from backline_matches.model.addresses import person_id
from backline_matches.people.service import accounts, address_change, keys, mail_settings
from backline_matches.store import keys as store_keys
from tests.harness.client import bearer
from tests.harness.visitors import Visitor, confirmation, fault_beside, signed_in
from tests.harness.world import ADA, BOT

OLD, NEW = ADA["email"], "ada@example.net"


def set_up(world, address, **settings):
    world.host.people.change(
        address, lambda person: [setattr(person, *each) for each in settings.items()]
    )


def link_to_confirm(world, browser):
    browser.open(mail_settings.settings_url(world.host, OLD)).submit("/move")
    world.work()
    browser.open(world.inbox(OLD)[-1].url("/mail/from/")).submit(address=NEW)
    world.work()
    return world.inbox(NEW)[-1].url("/mail/to/")


def move(world, old=OLD, new=NEW):
    address_change.complete(world.host, world.host.people.get(old), new)
    return world.host.people.get(new)


def matches_of(world, key):
    answer = world.http.get("/v1/me/matches", headers=bearer(key))
    return [match["id"] for match in answer.json["matches"]] if answer.status_code == 200 else None


def test_the_browser_and_the_keys_follow_and_deleting_then_deletes_the_real_account(world):
    match, key = world.create([ADA, BOT, BOT]), keys.mint_api_key(world.host, OLD, "Bot")
    ada, tablet = signed_in(world, ADA), signed_in(world, ADA)
    button = ada.open(link_to_confirm(world, ada))

    assert ["Your matches have moved" in button.submit().text for _ in range(2)] == [True] * 2
    account = ada.open("/account")
    assert (NEW in account.text, "Bot" in account.text) == (True, True)
    assert tablet.open("/account").path == "/sign-in"
    assert matches_of(world, key) == [match.id]

    account.submit("/delete")
    ada.open(confirmation(world, NEW)).submit()
    assert match.read()["seats"][0]["name"] == "Former player"
    assert (matches_of(world, key), world.host.redis.exists(store_keys.MOVED_KEYS)) == (None, 0)


def test_a_scanner_at_the_new_address_gives_its_account_to_nobody(world):
    key, ada = keys.mint_api_key(world.host, OLD, "Bot"), signed_in(world, ADA)
    page = Visitor(world).open(link_to_confirm(world, ada))

    assert "moving from" in fault_beside(page.submit(), "old")
    assert keys.api_key_owner(world.host, key).address == OLD

    assert page.submit(old=" Ada@Example.org").response.headers.get("Set-Cookie") is None
    assert keys.api_key_owner(world.host, key).address == NEW
    assert ada.open("/account").path == "/sign-in"


def test_a_key_follows_two_moves_and_only_its_holder_can_revoke_it(world):
    key = keys.mint_api_key(world.host, OLD, "Bot")
    move(world)
    (moved,) = move(world, NEW, "third@example.org").api_keys

    keys.revoke_api_key(world.host, OLD, moved.id)
    assert world.host.redis.hvals(store_keys.MOVED_KEYS) == [
        person_id("third@example.org").encode()
    ]
    assert matches_of(world, key) == []

    keys.revoke_api_key(world.host, "third@example.org", moved.id)
    assert (matches_of(world, key), world.host.redis.exists(store_keys.MOVED_KEYS)) == (None, 0)


def test_the_name_and_settings_move_but_not_the_old_mailbox_s_bounces(world):
    accounts.rename(world.host, OLD, "Ada L.")
    set_up(world, OLD, unsubscribed=True, refuses_invitations=True, digest_hour=7, bounces=(1.0,))

    for new in (move(world), move(world)):
        assert (new.name, new.digest_hour, new.bounces) == ("Ada L.", 7, ())
        assert (new.unsubscribed, new.refuses_invitations) == (True, True)
    assert world.host.people.get(OLD).unsubscribed


@pytest.mark.parametrize(
    "use",
    [
        lambda world: signed_in(world, {"email": NEW}),
        lambda world: set_up(world, NEW, summaries=False),
        lambda world: world.create([{"name": "Ada", "email": NEW}, BOT, BOT]),
    ],
    ids=["signed-in", "has-settings", "plays"],
)
def test_an_address_in_use_keeps_its_own_settings(world, use):
    set_up(world, OLD, name="Old", unsubscribed=True, digest_hour=7, time_zone="Asia/Tokyo")
    set_up(world, NEW, name="New")
    use(world)

    new = move(world)

    assert (new.name, new.unsubscribed, new.digest_hour) == ("New", False, None)


def test_an_address_that_refuses_invitations_can_be_moved_to_and_still_refuses(world):
    set_up(world, OLD, digest_hour=7)
    set_up(world, NEW, refuses_invitations=True)

    world.open(link_to_confirm(world, Visitor(world))).submit()

    new = world.host.people.get(NEW)
    assert (new.refuses_invitations, new.digest_hour) == (True, 7)
