import json
from email import message_from_bytes

import pytest
from selectolax.lexbor import LexborHTMLParser

from backline_games.catalog import GAMES
from backline_mail.mime import parse
from backline_mail.parse.bodies import body_lines
from backline_mail.parse.commands import parse_commands
from backline_mail.parse.lines import Context
from backline_matches.core.service import load_match
from tests.harness.mail_samples import specimens
from tests.harness.replying import SETTINGS, choices_in

pytestmark = pytest.mark.settings(**SETTINGS)


@pytest.mark.parametrize("game", GAMES)
def test_every_kind_of_mail_is_well_formed_small_and_safe_to_quote(world, game):
    kinds = []
    for kind, mail, prompt in specimens(world, game):
        kinds.append(kind)
        message = mail.message
        parts = list(message.walk())
        assert [defect for part in parts for defect in part.defects] == [], kind
        assert [d for part in parts for value in part.values() for d in value.defects] == [], kind
        assert max(map(len, message.raw.split(b"\r\n"))) <= 998, kind
        assert len(mail.html.encode()) < 80_000, kind
        assert LexborHTMLParser(mail.html).css("u") == [], kind
        assert message["Auto-Submitted"].startswith("auto-"), kind
        assert message["List-Unsubscribe"].strip("<>") in mail.urls, kind
        # As sent, since a provider would not decode an encoded word.
        sent = message_from_bytes(message.raw)
        tracking = json.loads(sent["X-SMTPAPI"])["filters"]["clicktrack"]["settings"]
        assert tracking == {"enable": 0, "enable_text": False}, kind
        assert (sent["X-Mailgun-Track-Clicks"], sent["X-PM-TrackLinks"]) == ("no", "None"), kind

        lines = {
            line for part in ("plain", "html") for line in body_lines(parse(message.raw), part)
        }
        assert len(lines) > 5, kind
        assert [line for line in lines if parse_commands([line], Context(prompt)).commands] == [], (
            kind
        )
        if kind in ("invitation", "vouched first question", "end"):
            commitment = load_match(world.host, message["X-Backline-Match"]).commitment
            places = [mail.text, mail.html]
            if kind == "invitation":
                places = [message["X-Backline-Commitment"]]
            assert all(commitment in place for place in places), kind
        if mail.turn:
            read = [parse_commands([each], Context(prompt)).commands for each in choices_in(mail)]
            assert sorted(move.choice for (move,) in read) == sorted(c.id for c in prompt.choices)
            typed = {word for each in choices_in(mail) for word in each.split()}
            assert all(f"[{word}]" in mail.html for word in typed), kind
    assert len(set(kinds)) > 18
    ids = [message["Message-ID"] for message in world.smtp.messages]
    assert len(set(ids)) == len(ids)
