import hashlib
import re
import textwrap
from email.message import EmailMessage

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

from backline_matches.host import connect
from backline_matches.people.service import accounts
from backline_matches.settings import read_settings
from backline_service.app import create_app
from tests.harness import replying
from tests.harness.client import bearer
from tests.harness.exports import resealed, verify
from tests.harness.scenes import concert
from tests.harness.visitors import play_on
from tests.harness.world import ADA, BOT, SECRET_KEY, clients, local

SHORT = {"game": "rock-star-legend", "options": {"rounds": 2}}


@pytest.fixture
def changed_mind(world):
    """A match in which seat 0 has given a sealed answer and changed it, and both acceptances."""
    match = concert(world, options={"rounds": 3})
    first, second = match.choices(0)[:2]
    return match, match.move(0, first).json, match.move(0, second).json


def finished(match):
    assert match.play()["status"] == "finished"
    return match.get("/export").json


def test_a_receipt_can_be_checked_offline_as_the_spec_describes(world, changed_mind):
    match, _, accepted = changed_mind

    *signed, key, signature = accepted["receipt"].split(".")

    opened = hashlib.sha256(f"{accepted['choice']}\n{accepted['salt']}".encode()).hexdigest()
    numbers = [str(accepted[name]) for name in ("seat", "turn", "sequence")]
    assert signed == ["receipt-v1", match.id, *numbers, opened]
    assert world.http.get("/v1/public-keys").json == {"public_keys": [key]}
    public_key = Ed25519PublicKey.from_public_bytes(bytes.fromhex(key))
    public_key.verify(bytes.fromhex(signature), "\n".join(signed).encode())


def test_equal_choices_give_unlike_receipts_and_a_retry_the_same(changed_mind):
    match, first, _ = changed_mind
    move = match.signed(0, first["choice"])

    again, retried = match.send(move).json, match.send(move).json

    assert again == retried
    assert again["receipt"].split(".")[5] != first["receipt"].split(".")[5]


def test_a_seat_can_fetch_its_receipts_and_nobody_else_can(changed_mind):
    match, first, second = changed_mind

    mine = match.get(f"/receipts?after={first['sequence'] - 1}", 0).json

    assert mine == {"receipts": [first, second], "more": False}
    assert {receipt["seat"] for receipt in match.get("/receipts", 1).json["receipts"]} == {1}
    assert match.get("/receipts").status_code == 401
    as_organiser = match.http.get(f"{match.path}/receipts", headers=bearer(match.organiser_token))
    assert as_organiser.status_code == 401


def test_a_substitute_gets_no_earlier_receipt_and_the_match_still_verifies(tmp_path, changed_mind):
    match, _, _ = changed_mind
    match.act(0, "resign")
    match.seats[0] = match.organise("seats/0/substitute", name="Dev").json

    own = match.move(0, match.choices(0)[0]).json

    assert match.get("/receipts", 0).json["receipts"] == [own]
    assert verify(tmp_path, finished(match), "--receipt", own["receipt"]).exit_code == 0


def test_receipts_show_which_move_was_played(tmp_path, changed_mind):
    match, first, second = changed_mind
    export = finished(match)
    saved_mail = tmp_path / "mail.txt"
    saved_mail.write_text("Your receipt:\n> " + "\r\n> ".join(textwrap.wrap(first["receipt"], 60)))

    both = verify(tmp_path, export, "--receipt", saved_mail, "--receipt", second["receipt"])
    only_first = verify(tmp_path, export, "--receipt", first["receipt"])

    assert both.exit_code == 0
    assert f"{first['choice']} was replaced by a later move" in both.output
    assert f"{second['choice']} was played" in both.output
    assert only_first.exit_code == 3
    assert f"was not played: '{second['choice']}', by player, replaced it" in only_first.output


def test_a_receipt_exposes_a_host_who_rewrote_or_dropped_the_move(world, tmp_path, changed_mind):
    match, first, second = changed_mind
    export = finished(match)
    answers = export["turns"][first["turn"]]["answers"]
    answers[0]["choice"] = second["choice"]
    rewritten = resealed(export, world.host.keyring)
    del answers[0]
    dropped = resealed(export, world.host.keyring)

    assert verify(tmp_path, rewritten).exit_code == 0
    for doctored, expected in ((rewritten, "for another choice"), (dropped, "not in the export")):
        result = verify(tmp_path, doctored, "--receipt", first["receipt"])
        assert result.exit_code == 1
        assert f"turn {first['turn']}, seat 0, move {first['sequence']}: " in result.output
        assert expected in result.output


def test_sealing_with_another_key_does_not_hide_a_rewritten_move(tmp_path, changed_mind):
    match, first, second = changed_mind
    export = finished(match)
    key = export["seal"]["public_key"]
    answers = export["turns"][first["turn"]]["answers"]
    next(answer for answer in answers if answer["seat"] == 0)["choice"] = second["choice"]

    alone = verify(tmp_path, resealed(export))
    with_receipt = verify(tmp_path, resealed(export), "--receipt", first["receipt"])

    assert "anyone can alter a record and seal it again" in alone.output
    assert with_receipt.exit_code == 3
    assert "its receipt is for another choice" in with_receipt.output
    assert verify(tmp_path, resealed(export), "--key", key).exit_code == 1


@pytest.mark.settings(**replying.SETTINGS)
def test_a_receipt_is_read_from_a_mail_however_it_was_saved(world, tmp_path):
    match = concert(world, [ADA, *clients(2)], options={"rounds": 2})
    mail = replying.answer(world, replying.last(world), "skill").message
    play_on(world, match.id)
    export = match.get("/export").json
    earlier = EmailMessage()
    earlier.set_content(f"Your receipt: {mail['X-Backline-Receipt']}", cte="quoted-printable")

    for saved in (mail.raw, mail.as_bytes(), earlier.as_bytes()):
        (tmp_path / "saved.eml").write_bytes(saved)
        result = verify(tmp_path, export, "--receipt", tmp_path / "saved.eml")
        assert "(Ada): skill was played" in result.output


def test_a_forged_or_foreign_receipt_accuses_nobody(world, tmp_path, changed_mind):
    match, _, second = changed_mind
    export = finished(match)
    other = concert(world)
    forged = second["receipt"].replace(f"{match.id}.0.", f"{match.id}.1.")
    foreign = other.move(0, other.choices(0)[0]).json["receipt"]

    for receipt, status, expected in (
        (forged, 3, "damaged or forged"),
        (foreign, 3, "from another match"),
        (second["receipt"][:-9], 2, "holds no whole receipt"),
    ):
        result = verify(tmp_path, export, "--receipt", receipt)
        assert result.exit_code == status
        assert expected in result.output


def test_receipts_and_the_log_hash_outlive_a_change_of_secret(world, tmp_path, changed_mind):
    match, _, second = changed_mind
    before = finished(match)
    rotated = {"BACKLINE_SECRET_KEY": "n" * 32, "BACKLINE_OLD_SECRET_KEYS": SECRET_KEY}
    http = create_app(connect(read_settings(world.environment | rotated))).test_client()
    after = http.get(f"{match.path}/export").json
    new, old = http.get("/v1/public-keys").json["public_keys"]
    kept = ["--receipt", second["receipt"], "--log-hash", before["seal"]["log_hash"]]

    assert (before["seal"]["public_key"], after["seal"]["public_key"]) == (old, new)
    assert "give both keys with --key" in verify(tmp_path, after, *kept).output
    assert verify(tmp_path, after, *kept, "--key", new, "--key", old).exit_code == 0


def test_a_players_randomness_changes_the_deal_that_was_committed_to(world, tmp_path, monkeypatch):
    monkeypatch.setattr("backline_matches.seats.rules.creation.new_secret", lambda: "one secret")
    exports = []
    for entropy in ("heads", "tails"):
        match = world.create([{"name": "Ada", "joins": True}, BOT], **SHORT)
        commitment = match.read()["commitment"]
        match.act(0, "join", entropy)
        world.work()
        exports.append(finished(match))

        result = verify(tmp_path, exports[-1], "--commitment", commitment)
        assert result.exit_code == 0
        assert f"(Ada) added '{entropy}'" in result.output
    assert exports[0]["turns"][0] != exports[1]["turns"][0]


def test_there_is_no_export_before_the_end_or_without_a_result(world):
    match = world.create(clients(2), **SHORT)
    during = match.get("/export", 0)
    match.organise("end")

    for response in (during, match.get("/export")):
        assert (response.status_code, response.json["code"]) == (409, "match-not-finished")


def test_a_private_match_is_exported_only_to_those_who_may_watch(world):
    match = world.create([BOT, BOT], private=True, **SHORT)

    assert match.get("/export").status_code == 401
    as_organiser = match.http.get(f"{match.path}/export", headers=bearer(match.organiser_token))
    assert as_organiser.status_code == 200


def test_an_export_has_no_address_or_key_and_survives_a_deleted_account(world, tmp_path):
    match = world.create([*clients(1), ADA], organiser="olga@example.org", **SHORT)
    match.act(0, "say", "Write to me at zed@example.org")
    while (state := match.read())["status"] == "active":
        if 0 in state["waiting_for"]:
            match.move(0, match.choices(0)[0])
            world.work()
        else:
            world.wait(state["turn_seconds"])
    before = match.get("/export")

    accounts.delete(world.host, ADA["email"])

    seat = match.seats[0]
    for secret in ("example.org", seat["token"], seat["signing_key"], match.organiser_token):
        assert secret not in before.text
    for score in state["outcome"]["scores"]:
        del score["rank"]
    assert before.json["outcome"] == state["outcome"]
    after = match.get("/export").json
    assert after["seats"][1]["name"] != "Ada"
    assert verify(tmp_path, after, "--log-hash", before.json["seal"]["log_hash"]).exit_code == 0


def test_a_mail_player_can_verify_with_their_first_and_final_mail(world, tmp_path):
    match = world.create([ADA, BOT], invite=True, **SHORT)
    (invitation,) = world.inbox(ADA)
    world.open(invitation.link).submit(choice="accept", entropy="my own dice")
    world.work()
    commitment = re.search(r"commitment:\s+(\w{64})", world.inbox(ADA)[1].text)[1]
    assert invitation.message["X-Backline-Commitment"].strip() == commitment
    while match.read()["status"] == "active":
        page = world.open(world.inbox(ADA)[-1].link)
        page.submit(choice=page.choices[0])
        world.work()
    final = world.inbox(ADA)[-1]
    export = world.http.get(local(final.url("/export"))).data
    log_hash = re.search(r"--log-hash\s+(\w{64})", final.text)[1]

    result = verify(tmp_path, export, "--commitment", commitment, "--log-hash", log_hash)

    assert result.exit_code == 0
    assert "(Ada) added 'my own dice'" in result.output
