"""A server of the second release, with mail queued and a player who is called like a city.

Ada's plan has played “Sydney: battle Sydney”, and she is offered it again. `mail` is what that
release went on to send.
"""

import json
import re
from pathlib import Path

import pytest

from backline_matches.core.rules import turns
from backline_matches.core.service import change_match, load_match
from backline_matches.people.service import accounts
from backline_matches.play.rules.advance import advance
from backline_matches.seasons.service import names
from backline_matches.store.lanes import INBOUND
from backline_matches.talk.service import heard_events
from backline_schemas.events import PlayedForYou
from tests.harness.incoming_mail import mail, part
from tests.harness.replying import SETTINGS, post
from tests.harness.world import ADA

SAMPLE = json.loads((Path(__file__).with_name("servers") / "queued-mail-2.json").read_text())
MATCH = SAMPLE["match"]


@pytest.fixture(autouse=True)
def _released(world):
    world.now = SAMPLE["now"]
    for command in SAMPLE["redis"]:
        words = (word.encode("latin-1") if isinstance(word, str) else word for word in command)
        world.host.redis.execute_command(*words)


def played_for_ada(world):
    events = heard_events(world.host, load_match(world.host, MATCH), 1, 0, 10_000)
    return [event.fact.label for event in events if isinstance(event.fact, PlayedForYou)]


def test_mail_that_was_queued_is_sent_with_its_words(world):
    world.wait(300)

    assert len(world.smtp.messages) == len(SAMPLE["mail"]) == 5
    for sent in SAMPLE["mail"]:
        (got,) = (
            each for each in world.inbox(sent["to"]) if each.subject.startswith(sent["subject"])
        )
        if sent["subject"].startswith("Your move"):
            assert "Sydney says: “@Ada good luck”" in got.text
        else:
            assert got.text == sent["text"]


@pytest.mark.parametrize("name", ["Former player", "Player 1"])
def test_the_player_sydney_goes_from_old_and_new_history_and_the_city_stays(world, name):
    def battle_again(match):
        turns.give_answer(match, 1, "sydney", "plan")
        advance(match)

    change_match(world.host, MATCH, battle_again)
    before = played_for_ada(world)
    assert sum(label.startswith("Sydney: battle Sydney") for label in before) == 2

    if name == "Former player":
        accounts.forget(world.host, "sydney@example.org")
    else:
        names.reset(world.host, MATCH, "name", 0, by_operator=True)

    assert played_for_ada(world) == [x.replace("battle Sydney", f"battle {name}") for x in before]
    world.wait(300)
    (got,) = (each for each in world.inbox(ADA) if "turn" in each.subject)
    assert f"You are challenging {name} for Sydney" in got.text
    assert not re.search("battle Sydney|Sydney says|\x02", got.text)


def test_without_a_replay_the_choices_id_stands_for_a_label_with_the_name(world):
    change_match(world.host, MATCH, lambda match: match.record.rules_versions.insert(0, 0))

    accounts.forget(world.host, "sydney@example.org")

    labels = played_for_ada(world)
    assert "sydney" in labels
    assert [label for label in labels if "battle Sydney" in label] == []


@pytest.mark.settings(**SETTINGS)
def test_a_queued_receipt_names_a_rival_by_seat(world):
    match = load_match(world.host, MATCH)
    to = world.host.reply_addresses.for_turn(match, 1, match.record.turn)
    post(
        world,
        mail(part("sydney\nband: Rude"), From=ADA["email"], To=to, Message_ID="<1@example.org>"),
    )
    world.work([INBOUND])

    accounts.forget(world.host, "sydney@example.org")
    names.reset(world.host, MATCH, "band", 1, by_operator=True)
    world.wait(300)

    text = "".join(each.text for each in world.inbox(ADA))
    assert f"turn {match.record.turn}: Sydney: battle Former player" in text
    assert ("Your band is now “…”" in text, "Rude" in text) == (True, False)
