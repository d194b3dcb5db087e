"""What is left of an address once it is erased, and how deletions are written."""

import pytest

from backline_matches.model.addresses import person_id
from backline_matches.ops.service import players
from backline_matches.people.service import address_change, sign_in
from backline_matches.replies.service import held as replies_held
from backline_matches.store import keys
from backline_schemas.errors import Refusal
from tests.harness.operating import keys_holding
from tests.harness.replying import held
from tests.harness.seasons import start_season
from tests.harness.visitors import Visitor, confirmation, signed_in
from tests.harness.world import ADA, BEN, BOT

OLD, NEW = ADA["email"], "ada@example.net"


@pytest.mark.parametrize("has_a_record", [True, False])
def test_erasing_an_earlier_address_removes_it_wherever_it_stayed(world, has_a_record):
    host = world.host
    signed_in(world, ADA)
    match = world.create([ADA, BOT, BOT])
    start_season(world, [ADA, BEN])
    players.set_address(host, OLD, NEW)
    host.people.change(NEW, lambda person: setattr(person, "other_senders", (OLD, "a@b.example")))
    address_change.ask_new_address(host, BEN["email"], OLD, None)
    reply = {"recipient": "club@example.org", "lines": ("pass",), "raw": "pass", "postscript": ()}
    replies_held.hold(host, held(world, match), NEW, "f" * 40, sender=OLD, **reply)
    if not has_a_record:
        host.redis.delete(keys.person(person_id(OLD)), keys.MAIL_LOG)

    players.erase(host, players.known(host, OLD))

    assert not keys_holding(world, OLD)
    assert host.people.get(NEW).other_senders == ("a@b.example",)
    world.work()
    asked = next(mail for mail in world.inbox(NEW) if "was this reply yours" in mail.subject)
    assert "pass" in world.open(asked.url("/mail/reply/")).text


def confirmation_token(world):
    Visitor(world).open("/sign-in").submit(email=OLD)
    return confirmation(world, ADA).rpartition("/")[2]


def test_a_running_backup_learns_that_a_person_or_a_confirmation_is_deleted(world):
    token, redis = confirmation_token(world), world.host.redis
    deleted = {*redis.keys(keys.confirmation("*")), *redis.keys(keys.person("*"))}
    redis.set(keys.MAINTENANCE, "backup")

    sign_in.consume_confirmation(world.host, token)
    world.host.people.delete(OLD, keep_record=False)

    assert (len(deleted), redis.exists(*deleted)) == (2, 0)
    assert deleted <= redis.smembers(keys.CHANGED)


def test_of_two_who_race_to_use_a_link_only_one_does(world, monkeypatch):
    token, find = confirmation_token(world), sign_in.find_confirmation

    def overtaken(host, token):
        monkeypatch.undo()
        find(host, token)
        sign_in.consume_confirmation(host, token)

    monkeypatch.setattr(sign_in, "find_confirmation", overtaken)
    with pytest.raises(Refusal, match="has been used"):
        sign_in.consume_confirmation(world.host, token)
