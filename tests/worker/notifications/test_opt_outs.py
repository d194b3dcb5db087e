"""An opt-out or a limit holds for the whole mailbox, and however old the link."""

import pytest

from backline_matches.model.addresses import person_id
from backline_matches.people.service import accounts, mail_settings
from backline_matches.store import keys
from tests.harness.client import bearer
from tests.harness.operating import keys_holding
from tests.harness.seasons import key_of, post_season
from tests.harness.visitors import Visitor, signed_in
from tests.harness.world import ADA, BOT

DOTTED = "maja.lind@gmail.com"
SPELLINGS = ["majalind@gmail.com", "m.ajalind@gmail.com", "maja.lind+x@googlemail.com"]
OPT_OUTS = pytest.mark.parametrize("page", ["unsubscribe", "invitations"])


def invite(world, address):
    """To a match and to a season. Returns how many mails the address got."""
    before, guest = len(world.inbox(address)), {"name": "Maja", "email": address}
    post_season(world, [guest, BOT], invite=True)
    world.create([guest, BOT, BOT], invite=True)
    return len(world.inbox(address)) - before


@OPT_OUTS
@pytest.mark.parametrize("before_the_index", [False, True])
def test_an_opt_out_covers_each_spelling_that_is_not_in_use(world, page, before_the_index):
    signed_in(world, {"email": "majalind+club@gmail.com"})
    world.post(f"{mail_settings.settings_url(world.host, DOTTED)}/{page}")
    if before_the_index:
        world.host.redis.delete(keys.OPT_OUTS, keys.UPGRADED)

    assert [invite(world, each) for each in SPELLINGS] == [0, 0, 0]
    assert invite(world, "majalind+club@gmail.com") == invite(world, "maja.lind@example.org") == 2


@pytest.mark.settings(BACKLINE_RATE_LIMITS="on")
def test_dots_and_tags_get_round_no_limit(world):
    key = bearer(key_of(world, ADA))
    invited, signing_in = [], []
    for address in [DOTTED, *SPELLINGS] * 2:
        body = {"game": "rock-star-legend", "seats": [ADA, {"name": "Maja", "email": address}]}
        invited.append(world.http.post("/v1/matches", json=body, headers=key).status_code)
        signing_in.append(Visitor(world).open("/sign-in").submit(email=address).status)

    assert (invited, signing_in) == ([201] * 5 + [429] * 3, [200] * 6 + [429] * 2)


@OPT_OUTS
@pytest.mark.parametrize("how", ["lapsed", "erased"])
def test_a_link_opts_out_after_its_address_is_forgotten(world, page, how):
    address = ADA["email"]
    link = mail_settings.settings_url(world.host, address)
    if how == "erased":
        accounts.delete(world.host, address)
    else:
        world.host.redis.delete(keys.person(person_id(address)))

    done = [world.open(link).submit(f"/{page}") for _ in range(2)]

    assert [(each.status, "From now on" in each.text) for each in done] == [(200, True)] * 2
    assert not keys_holding(world, address)
    assert invite(world, "ada+x@example.org") == invite(world, address) == 0
    world.post(f"{link}/resubscribe")
    world.post(f"{link}/invitations", allow="yes")
    assert invite(world, address) == 2
