from dataclasses import replace

import pytest

from backline_mail.errors import without_echo
from backline_matches.logs import service as logs
from backline_matches.logs import store as logs_store
from backline_matches.model.times import DAY
from backline_matches.people.service import accounts
from backline_matches.store import keys
from tests.harness import replying
from tests.harness.operating import keys_holding, mail_lines, printed_json
from tests.harness.replying import deliver, last, reply_to
from tests.harness.world import ADA, BEN, BOT, CLEO

pytestmark = pytest.mark.settings(**replying.SETTINGS)


def test_each_attempt_has_its_match_kind_and_the_relays_words(world, backline):
    world.smtp.reply_with = {
        BEN["email"]: "450 4.2.1 Mailbox busy",
        CLEO["email"]: "550 5.1.1 Who?",
    }
    match = world.create([ADA, BEN, CLEO], invite=True)
    replying.bounce(world, last(world), why="552 5.2.2 Over quota")

    lines = printed_json(backline(world, "mail-log", "--json"))["lines"]

    assert {line["match"] for line in lines} == {match.id}
    assert {(x["address"][:3], x["kind"], x["result"], x["detail"]) for x in lines} == {
        ("ada", "invitation", "sent", "250 OK"),
        ("ada", "bounce", "bounced", "It bounced: 552 5.2.2 Over quota"),
        (
            "ben",
            "invitation",
            "deferred",
            "The relay refused the recipient: 450 4.2.1 Mailbox busy",
        ),
        ("cle", "invitation", "refused", "The relay refused the recipient: 550 5.1.1 Who?"),
    }
    assert "Who?" not in backline(world, "mail-log", "--to", BEN["email"]).output


def test_it_says_why_a_reply_made_no_move_and_never_what_was_typed(world, sealed):
    question, move = last(world), reply_to(last(world), "creativity")
    replies = [
        (reply_to(question, "gibberish"), "not understood"),
        (reply_to(question, "skill", From="eve@example.net"), "another address"),
        (reply_to(question, "skill", Auto_Submitted="auto-replied"), "automatic"),
        (reply_to(question, "help"), "only other commands"),
        (reply_to(question, "What are my orders?"), "only other commands"),
        (
            reply_to(question, b"\nskill", To="play@example.org", From="eve@example.net"),
            "not sent to",
        ),
        (move, "It answered turn"),
        (move, "a copy"),
    ]
    for raw, why in replies:
        deliver(world, raw)
        assert why in [x for x in mail_lines(world) if x["direction"] == "in"][-1]["detail"]
    for person in (BEN, CLEO):
        world.post(last(world, person).link, choice="skill")
    deliver(world, reply_to(question, "popularity"))

    lines = mail_lines(world, to=ADA["email"], match=sealed.id)
    assert any("which has closed" in line["detail"] for line in lines)
    assert [line["result"] for line in lines].count("moved") == 1
    stored = str(world.host.redis.zrange(keys.MAIL_LOG, 0, -1))
    for secret in ("gibberish", "skill", "creativity", "popularity", "plan", "http", "play+"):
        assert secret not in stored


def test_a_relay_or_a_bounce_that_quotes_our_mail_gives_none_of_it_away(
    world, sealed, backline, monkeypatch
):
    question = last(world)
    move = f"Your move for turn {question.turn}: Creativity."
    quoted = f"{question.link} {question.message['Reply-To']} {move}"
    monkeypatch.setattr(world.smtp, "reply_to_data", f"554 5.7.1 Spam found: {quoted}")
    deliver(world, reply_to(question, "creativity"))
    subject = question.subject.partition(" (")[0]
    replying.bounce(world, question, why=f"550 5.7.1 Bad subject: {subject}")

    shown = backline(world, "mail-log").output + backline(world, "status").output

    assert "554 5.7.1 Spam found: [hidden]" in shown
    assert "550 5.7.1 Bad subject: [hidden]" in shown
    for secret in ("Creativity", "/play/", "play+", subject):
        assert secret not in shown


@pytest.mark.parametrize(
    ("words", "kept"),
    [
        ("550 5.7.1 Bad line: Bid 7", "550 5.7.1 Bad line: [hidden]"),
        ("550 Matched 'bid-7' in body", "550 Matched '[hidden]' in body"),
        ("550 Subject =?utf-8?q?Your_move?= refused", "550 Subject [hidden] refused"),
        ("550 5.7.7 Scores too low", "550 5.7.7 Scores too low"),
        ("250 2.0.0 Ok: queued for turn as 4F2A1", "250 2.0.0 Ok: queued for turn as 4F2A1"),
    ],
)
def test_only_what_echoes_the_mail_is_hidden(words, kept):
    assert without_echo(words, "Your move for turn 3: Bid 7. Scores: 2, 0, 0") == kept


def test_it_is_bounded_in_count_and_in_time(world, monkeypatch):
    monkeypatch.setattr(logs_store, "MAIL", replace(logs_store.MAIL, max_lines=3))
    for number in range(5):
        logs.record_mail(world.host, "note", "sent", str(number), address=ADA["email"])
    assert [line["detail"] for line in mail_lines(world)] == ["2", "3", "4"]

    world.wait(30 * DAY)

    assert not world.host.redis.exists(keys.MAIL_LOG)


def test_deleting_ones_account_erases_ones_lines_alone(world):
    world.create([ADA, BEN, BOT], invite=True)

    accounts.delete(world.host, ADA["email"])

    assert keys_holding(world, ADA["email"]) == set()
    assert [line["address"] for line in mail_lines(world)] == [BEN["email"]]
