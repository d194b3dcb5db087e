"""The two set-ups that docs/mail.md gives, read from there, against a real Postfix."""

import os
import re
import smtplib
import textwrap
import threading

import pytest
from werkzeug.serving import make_server

from backline_matches.replies.service import inbox
from backline_matches.store.lanes import INBOUND
from backline_worker.replies.listener import listening
from tests.harness import postfix
from tests.harness.fixtures import ROOT
from tests.harness.processes import eventually
from tests.harness.replying import INBOUND_KEY, SETTINGS, last, reply_to, stored_answer
from tests.harness.smtp import free_port
from tests.harness.world import ADA

pytestmark = [
    pytest.mark.settings(**SETTINGS | {"BACKLINE_REPLY_ADDRESS": "club@example.org"}),
    pytest.mark.skipif(os.getuid() != 0, reason="Postfix starts only as root"),
    pytest.mark.skipif(not (postfix.PROGRAM or os.environ.get("CI")), reason="needs Postfix"),
]


def documented():
    """The lines for main.cf and master.cf, and the script."""
    section = (ROOT / "docs/mail.md").read_text().partition("### Postfix")[2].partition("\n## ")[0]
    return map(textwrap.dedent, re.findall(r"(?m)(?:^    .*\n)+", section))


@pytest.fixture
def by_lmtp(world):
    (main, _, _), port = documented(), free_port()
    with (
        postfix.private_postfix() as server,
        listening(world.host, f"lmtp://127.0.0.1:{port}"),
        server.running(main.replace("2525", str(port))),
    ):
        yield server


@pytest.fixture
def by_pipe(world):
    main, master, script = documented()
    api = make_server("127.0.0.1", 0, world.app)
    threading.Thread(target=api.serve_forever, args=(0.05,)).start()
    with postfix.private_postfix() as server:
        (server.home / "pipe").write_text(script)
        (server.home / "pipe").chmod(0o755)
        (server.home / "header").write_text(f"Authorization: Bearer {INBOUND_KEY}\n")
        ours = f"argv={server.home}/pipe http://127.0.0.1:{api.port} {server.home}/header"
        master = re.sub("argv=.*", ours, master).replace("user=backline-pipe", "user=nobody")
        main = re.sub(r"lmtp:\S+", "backline:", main) + "backline_destination_recipient_limit = 1\n"
        try:
            with server.running(main, master):
                yield server
        finally:
            api.shutdown()
            api.server_close()


@pytest.mark.parametrize("way", ["by_lmtp", "by_pipe"])
def test_a_move_waits_in_postfix_while_we_are_busy_and_is_then_made(
    world, sealed, request, monkeypatch, way
):
    server, question = request.getfixturevalue(way), last(world)
    reply = reply_to(question, "skill", To="Backline")
    with monkeypatch.context() as busy:
        busy.setattr(inbox, "MAX_WAITING", 0)
        server.send(ADA["email"], question.message["Reply-To"], reply)
        eventually(lambda: "status=" in server.log)
    assert "status=deferred" in server.log

    def arrives():
        server.retry_now()
        return world.host.lanes.count(INBOUND)

    eventually(arrives)
    world.work()
    assert stored_answer(world, sealed) == "skill"

    server.send("", question.message["Reply-To"], reply_to(question, "popularity"))
    eventually(lambda: world.host.lanes.count(INBOUND))
    world.work()
    assert stored_answer(world, sealed) == "skill"
    with pytest.raises(smtplib.SMTPRecipientsRefused):
        server.send(ADA["email"], "someone@elsewhere.invalid", reply)
