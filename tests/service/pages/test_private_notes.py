import json

import pytest

from backline_matches.core.service import change_match
from backline_matches.ops.service import removal
from backline_matches.people.service import accounts, address_change
from backline_matches.seats.rules import attendance
from tests.harness.client import OPERATOR_KEY, bearer
from tests.harness.operating import keys_holding
from tests.harness.scenes import concert
from tests.harness.visitors import fault_beside, play_on, signed_in
from tests.harness.world import ADA, BEN, CLEO

WORD = "Bluffs"
NOTES = f"Ben: </textarea><b>{WORD}</b>\r\nSave the drummer"
DEE = {"name": "Dee", "email": "dee@example.org"}


@pytest.fixture
def table(world):
    match, ada = concert(world, [ADA, BEN, CLEO]), signed_in(world, ADA)
    return match, ada, ada.open(f"/matches/{match.id}").submit("/notes", notes=NOTES)


def shown(page):
    return page.tree.css_first("#notes").text()


def test_notes_stay_at_the_table_to_the_end_and_nobody_else_gets_them(world, table):
    match, ada, page = table
    link, ben = world.inbox(ADA)[-2].link, signed_in(world, BEN)
    assert world.post(f"{link}/notes", notes="Mine now").status == 403
    seen = [ada.open(link).source, ben.open(page.path).source, ben.http.get("/account/data").text]
    play_on(world, match.id)

    assert shown(page.reload()) == NOTES.replace("\r", "")
    assert WORD in json.loads(ada.http.get("/account/data").text)["matches"][0]["notes"]
    seen += [ada.http.get(f"{page.path}/{part}").text for part in ("export", "replay?seat=0")]
    seen += [world.http.get(match.path, headers=bearer(OPERATOR_KEY)).text]
    seen += [mail.text + mail.html for person in (ADA, BEN) for mail in world.inbox(person)]
    assert [each for each in seen if WORD in each] == []


def test_notes_that_are_too_long_come_back_to_be_shortened(table):
    _, _, page = table
    full = "x\r\n" * 999 + "xx"
    assert len(shown(page.submit("/notes", notes=full))) == 2000

    refused = page.submit("/notes", notes=full + "y")

    assert "up to 2,000 characters" in fault_beside(refused, "notes")
    assert shown(refused).endswith("xxy")
    assert shown(page.submit("/notes", notes="")) == ""


@pytest.mark.parametrize("how", ["substitute", "erasure", "deleted match"])
def test_notes_follow_a_new_address_and_go_with_their_player_or_match(world, table, how):
    match, _, page = table
    address_change.complete(world.host, world.host.people.get(ADA["email"]), "new@example.net")
    assert WORD in shown(signed_in(world, {"email": "new@example.net"}).open(page.path))

    if how == "substitute":
        change_match(world.host, match.id, lambda held: attendance.resign(held, 0))
        match.organise("seats/0/substitute", **DEE)
    elif how == "erasure":
        accounts.delete(world.host, "new@example.net")
    else:
        removal.delete_match(world.host, match.id)

    assert keys_holding(world, WORD) == set()
