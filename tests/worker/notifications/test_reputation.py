"""Bounces, complaints, DKIM and outages."""

import dkim
import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa

from backline_mail.dkim import dns_record
from backline_matches.model.times import DAY, HOUR
from backline_matches.settings import read_settings
from tests.harness.replying import SETTINGS, answer, bounce, choices_in, deliver, held, last, report
from tests.harness.scenes import is_mailed_a_new_match
from tests.harness.world import ADA, BEN, BOT, CLEO

pytestmark = pytest.mark.settings(**SETTINGS)


def test_a_bounce_tells_the_organiser_and_three_apart_stop_mail_until_the_player_writes(world):
    match = world.create([ADA, BOT, BOT], organiser=CLEO["email"], turn_seconds=30 * DAY)
    question = last(world)
    assert question.message.envelope_from.startswith("play+mb1-")
    assert bounce(world, question, "delayed") == []
    (alert,) = bounce(world, question)
    assert "Mail to Ada has bounced" in alert.text
    assert alert.message.envelope_to == [CLEO["email"]]
    for _ in range(3):
        assert bounce(world, question) == []
    for still_mailed in (True, False):
        world.wait(7 * HOUR)
        bounce(world, question)
        assert is_mailed_a_new_match(world) is still_mailed
    assert match.read()["turn"] == question.turn

    answer(world, question, choices_in(question)[0])
    assert is_mailed_a_new_match(world)


def test_a_bounce_to_the_reply_address_is_no_move(world, sealed):
    bounce(world, last(world), to=last(world).message["Reply-To"])
    assert sealed.read()["waiting_for"] == [0, 1, 2]
    assert len(world.host.people.get(ADA["email"]).bounces) == 1
    assert world.host.people.get(BEN["email"]).bounces == ()


def test_the_first_complaint_stops_all_mail_until_the_player_turns_it_on(world):
    world.create([ADA, BOT, BOT])
    question = last(world)
    deliver(world, report(question, "feedback-report", "Feedback-Type: abuse", "play@example.org"))
    world.post(f"{question.link}/resend")
    assert not is_mailed_a_new_match(world)
    page = world.open(question.url("/mail/"))
    assert "reported as spam" in page.text
    page.submit("/resubscribe")
    assert is_mailed_a_new_match(world)


def test_a_relay_that_insists_on_its_own_address_gets_that(make_world, smtp_server, monkeypatch):
    async def fussy(server, session, envelope, address, options):
        if "+" in envelope.mail_from:
            return "553 5.7.1 Sender address rejected: not owned by user"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    monkeypatch.setattr(smtp_server, "handle_RCPT", fussy)
    world = make_world(**SETTINGS)
    world.create([ADA, BOT, BOT])
    assert last(world).message.envelope_from == "backline@example.org"
    bounce(world, last(world))
    assert world.host.people.get(ADA["email"]).bounces


def test_dkim_signs_what_is_sent_and_the_unsubscribe_headers_with_it(make_world, tmp_path):
    key_file = tmp_path / "dkim.pem"
    form = serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8
    key = rsa.generate_private_key(65537, 2048)
    key_file.write_bytes(key.private_bytes(*form, serialization.NoEncryption()))
    world = make_world(**SETTINGS, BACKLINE_DKIM_KEY_FILE=str(key_file))
    world.create([ADA, BOT, BOT], "rock-star-legend")
    settings = world.host.settings
    name, text = dns_record(str(key_file), settings.dkim_selector, settings.sending_domain)
    assert name == "backline._domainkey.example.org"

    def verifies(raw):
        return dkim.verify(raw, dnsfunc=lambda asked, timeout: {f"{name}.": text}[asked.decode()])

    raw = last(world).message.raw
    assert verifies(raw)
    assert not verifies(raw.replace(b"One-Click", b"Two-Click"))
    assert not verifies(raw.replace(b"Reply-To: play", b"Reply-To: eve"))


def test_under_systemd_the_key_is_read_from_its_credentials(world, tmp_path):
    given = {"BACKLINE_DKIM_KEY_FILE": "/etc/backline/dkim.pem"}
    environment = world.environment | given | {"CREDENTIALS_DIRECTORY": str(tmp_path)}
    assert read_settings(environment).dkim_key_file == "/etc/backline/dkim.pem"
    (tmp_path / "dkim.pem").touch()
    assert read_settings(environment).dkim_key_file == str(tmp_path / "dkim.pem")


def test_after_a_relay_outage_a_player_gets_one_mail_with_the_current_turn(world):
    match = world.create([ADA, BOT, BOT])
    world.smtp.stop()
    try:
        for _ in range(4):
            now = held(world, match)
            link = world.host.urls.play(now, 0, now.record.turn)
            world.post(link, choice=now.prompt(0).default)
            world.wait(60)
    finally:
        world.smtp.start()
    world.wait(60)
    world.wait(60)
    assert [each.turn for each in world.inbox(ADA)[1:]] == [match.read()["turn"]]
