import smtplib
import threading
from dataclasses import replace
from urllib.parse import urlsplit

import pytest
from click.testing import CliRunner

from backline_cli import checks
from backline_cli.main import main
from backline_worker.replies.intake import intake
from tests.harness.processes import eventually
from tests.harness.replying import SETTINGS
from tests.harness.smtp import free_port


def doctor(world, tmp_path, *arguments, **changes):
    environment = world.environment | changes
    return CliRunner().invoke(
        main, ["doctor", "--data", str(tmp_path), *arguments], env=environment
    )


@pytest.fixture
def world(make_world):
    return make_world(
        **SETTINGS,
        BACKLINE_BASE_URL=f"http://127.0.0.1:{free_port()}",
        BACKLINE_LISTEN_URL=f"lmtp://127.0.0.1:{free_port()}",
    )


def test_it_passes_a_working_server_and_names_the_setting_behind_each_fault(world, tmp_path):
    closed = f"127.0.0.1:{free_port()}"
    faults = {
        "BACKLINE_SMTP_URL": (world.smtp.url.replace("smtp", "smtp+starttls"), "doesn't offer"),
        "BACKLINE_IMAP_URL": (f"imaps://play:hunter2@{closed}", "mailbox failed"),
        "BACKLINE_LISTEN_URL": (f"smtp://{closed}", "No listener"),
        "BACKLINE_INBOUND_KEY": ("k" * 32, "answers 401"),
        "BACKLINE_SECRET_KEY": ("s" * 32, "links in mail would not work"),
        "BACKLINE_BASE_URL": (f"http://{closed}", "doesn't answer"),
        "BACKLINE_REDIS_URL": (f"redis://:hunter2@{closed}", "can't be used"),
        "BACKLINE_DKIM_KEY_FILE": (str(tmp_path / "none.pem"), "can't be read"),
    }
    world.host.redis.config_set("appendfsync", "always")
    with world.serving(), intake(world.host, threading.Event()):
        eventually(lambda: world.host.heartbeats.read().counted_at)
        healthy = doctor(world, tmp_path)
        assert healthy.exit_code == 0, healthy.output
        assert healthy.output.count("ok  ") == 4
        for name, (value, cause) in faults.items():
            result = doctor(world, tmp_path, **{name: value})
            assert result.exit_code == 1
            assert cause in result.output
            assert name in result.output
            assert "hunter2" not in result.output
    assert world.smtp.messages == []


def test_it_notices_a_missing_worker_a_forgetful_redis_and_replies_with_no_way_in(world, tmp_path):
    world.host.redis.config_set("appendfsync", "no")
    assert "warn  Redis: It may not keep every write" in doctor(world, tmp_path).output
    unset = dict.fromkeys(
        ("BACKLINE_LISTEN_URL", "BACKLINE_INBOUND_KEY", "BACKLINE_TRUST_REDIS"), ""
    )
    said = doctor(world, tmp_path, **unset).output
    assert "FAIL  Redis: Redis could lose moves: it has appendfsync no" in said
    assert "No worker" in said
    assert "nothing collects them" in said


def test_send_mails_an_address_and_sees_a_mail_to_our_plus_address_come_in(world, tmp_path):
    def hand_back():
        message = world.smtp.wait_for(lambda message: message["To"].startswith("play+"))
        port = urlsplit(world.host.settings.listen_url).port
        with smtplib.LMTP("127.0.0.1", port, "localhost") as listener:
            listener.sendmail(message.envelope_from, message.envelope_to, message.raw)

    provider = threading.Thread(target=hand_back)
    with world.serving(), intake(world.host, threading.Event()):
        provider.start()
        said = doctor(world, tmp_path, "--send", "ada@example.org").output
    provider.join()

    assert "ok    Test mail: A mail to our own plus address came back in" in said
    assert [mail.subject for mail in world.inbox("ada@example.org")] == [
        "A test of Backline's mail"
    ]


def test_send_says_what_went_wrong(world, tmp_path, monkeypatch):
    monkeypatch.setattr(checks, "WAIT_SECONDS", 0)
    assert "like you@example.org" in doctor(world, tmp_path, "--send", "ada").output
    assert "did not come in" in doctor(world, tmp_path, "--send", "ada@example.org").output
    world.smtp.reply_with = "554 5.2.252 SendAsDenied"
    said = doctor(world, tmp_path, "--send", "ada@example.org").output
    assert "FAIL  Test mail: The relay refused the recipient: 554 5.2.252 SendAsDenied" in said


def test_send_says_at_once_that_mail_stays_in_the_local_mailbox(make_world, tmp_path):
    world = make_world(BACKLINE_REPLY_ADDRESS="play@localhost")
    assert "and no further" in doctor(world, tmp_path, "--send", "ada@example.org").output


def test_it_says_that_microsofts_mailboxes_need_oauth(world):
    def grades(**urls):
        host = replace(world.host, settings=replace(world.host.settings, **urls))
        found = list(checks.needs_oauth(host))
        assert all("emailproxy" in finding.remedy for finding in found)
        return [finding.grade for finding in found]

    assert grades(imap_url="imaps://me:word@Outlook.Office365.com") == ["FAIL"]
    assert grades(smtp_url="smtp+starttls://me:word@smtp-mail.outlook.com") == ["warn"]
    assert grades(smtp_url="smtps://me:word@smtp.notoutlook.com") == []
