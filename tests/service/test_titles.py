"""Match titles, ranks, and the review of a pasted list."""

import pytest

from backline_games.catalog import GAMES
from backline_games.game import Score
from backline_mail.parse.incoming import read_mail
from backline_matches.core.rules.results import ordinal, ranks_of
from backline_matches.model.names import memorable_name, sequel_title
from backline_matches.people.service import keys
from tests.harness.client import bearer
from tests.harness.visitors import AWKWARD, fault_beside, match_at, play_on, signed_in
from tests.harness.world import ADA, BEN, BOT


def test_a_title_stays_text_on_pages_in_subjects_and_in_the_api(world):
    title = f"{AWKWARD} =?utf-8?q?x?="
    ada = signed_in(world, ADA)

    page = ada.start(title=f"  {title} ")

    assert title in page.text
    assert title in page.tree.css_first("title").text()
    assert title in world.inbox(ADA)[-1].subject
    assert AWKWARD not in world.inbox(ADA)[-1].html
    assert world.http.get(f"/v1/matches/{match_at(world, page).id}").json["title"] == title


def test_a_title_is_not_mailed_to_someone_who_is_only_invited(world):
    signed_in(world, ADA).start(title="Cheap watches", friends=BEN["email"])

    (invitation,) = world.inbox(BEN)
    assert "Cheap" not in invitation.subject + invitation.text + invitation.html


def test_a_match_with_no_title_has_a_name_that_never_changes(world):
    match = world.create([ADA, BOT, BOT], title=" ")

    assert match.read()["title"] == memorable_name(match.id)
    assert memorable_name(match.id) in world.inbox(ADA)[0].subject
    assert memorable_name("a" * 20) == "Atomic Cadence"


@pytest.mark.parametrize(("title", "cause"), [("x" * 61, "up to 60"), ("a\nBcc: b", "line breaks")])
def test_a_bad_title_is_refused_beside_its_field(world, title, cause):
    assert cause in fault_beside(signed_in(world, ADA).start(title=title), "title")
    assert world.post_match([BOT] * 3, title=title).json["errors"][0]["field"] == "title"


def test_a_title_cannot_make_a_reply_look_automatic(world):
    world.create([ADA, BOT, BOT], title="(Out of office)")
    subject = world.inbox(ADA)[-1].subject

    reply = f"From: ada@example.org\r\nSubject: Re: {subject}\r\n\r\npass".encode()

    assert read_mail(reply).kind.name == "REPLY"


def test_a_sequel_is_numbered_within_the_limit():
    assert sequel_title(sequel_title("Friday club")) == "Friday club (3)"
    assert sequel_title("x" * 60) == "x" * 55 + "… (2)"


def test_winners_rank_first_and_other_equal_scores_share_a_rank():
    scores = tuple(Score(seat, total, ()) for seat, total in enumerate([9, 9, 4, 4, 1]))

    assert ranks_of(GAMES["rockband-manager"], scores, (1,)) == [2, 1, 3, 3, 5]
    assert ranks_of(GAMES["rockband-manager"], scores, (0, 1)) == [1, 1, 3, 3, 5]
    assert [ordinal(n) for n in (1, 2, 3, 4, 11, 22, 113)] == [
        *("1st", "2nd", "3rd", "4th", "11th", "22nd", "113th")
    ]


def test_the_list_of_matches_has_dates_and_ranked_outcomes_but_the_export_is_as_it_was(world):
    match = world.create([ADA, BOT], "rock-star-legend", options={"rounds": 1})
    world.now += 60
    outcome = play_on(world, match.id).record.outcome
    key = bearer(keys.mint_api_key(world.host, ADA["email"], "Test"))

    (listed,) = world.http.get("/v1/me/matches", headers=key).json["matches"]

    assert listed["created_at"] == "2030-01-07T12:00:00Z"
    assert listed["ended_at"] == "2030-01-07T12:01:00Z"
    assert listed["outcome"] == match.read()["outcome"]
    assert [score["rank"] for score in listed["outcome"]["scores"]] == ranks_of(
        GAMES[listed["game"]], outcome.scores, outcome.winners
    )
    assert "rank" not in match.get("/export").json["outcome"]["scores"][0]


def test_a_pasted_list_is_shown_before_anyone_is_invited_and_can_be_changed(world):
    form = {"game": "rockband-manager", "name": "Ada", "turn_seconds": 3600, "private": "on"}
    pasted = "To: Ben - ben@example.org and cleo@example.org"

    review = signed_in(world, ADA).open("/new").submit(**form, friends=pasted)
    again = review.submit(review="change")

    rows = [" ".join(row.text().split()) for row in review.tree.css("#guests li")]
    assert rows == ["Ben ben@example.org", "Cleo cleo@example.org"]
    assert again.tree.css_first("#friends").text() == pasted
    assert world.stored() == {}
    assert match_at(world, review.submit(review="send")).record.private
