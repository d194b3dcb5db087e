"""Redis is lost, and the backup folder is all that is left. Nothing revoked comes back."""

import stat
from threading import Event

import pytest

from backline_matches.backups.service import automatic, reapplying
from backline_matches.chats import service as chats
from backline_matches.core.service import change_match
from backline_matches.model.times import HOUR
from backline_matches.ops.service import players, removal
from backline_matches.people.service import accounts, address_change, keys, mail_settings, sign_in
from backline_matches.replies.service import held as replies_held
from backline_matches.seasons.rules import members
from backline_matches.seasons.service import names
from backline_matches.seasons.service.changes import change_season
from backline_matches.seats.rules import attendance
from backline_matches.store import keys as store_keys
from backline_matches.store import people
from backline_matches.talk import service as talk
from tests.harness import replying
from tests.harness.apps import App
from tests.harness.client import bearer
from tests.harness.operating import keys_holding
from tests.harness.replying import PLAYERS, held
from tests.harness.scenes import TURN, concert, is_mailed_a_new_match, say
from tests.harness.seasons import people_of_a_club, start_season
from tests.harness.world import ADA, BEN, BOT, CLEO, clients

ADAS, BENS, CLEOS = (person["email"] for person in PLAYERS)
NEW, NEWER = "new@example.net", "newer@example.net"


class Folder:
    def __init__(self, world, backline):
        self.world, self.backline = world, backline
        self.path = world.host.settings.backup_dir
        self.copier = automatic.RevocationCopier(world.host)

    def back_up(self):
        self.copier.copy()
        self.backup = automatic.take(self.world.host, Event())
        self.world.now += 1

    def lose_redis(self):
        self.copier.copy()
        self.world.host.redis.flushall()
        self.world.smtp.messages.clear()
        self.world.now += 1

    def restore(self):
        result = self.backline(self.world, "restore", self.backup)
        assert (result.exit_code, "Not applied" in result.output) == (0, False), result.output
        self.world.work()
        return result.output

    def disaster(self):
        self.lose_redis()
        return self.restore()


@pytest.fixture
def folder(world, backline):
    return Folder(world, backline)


def test_keys_sign_ins_and_senders_stay_revoked_and_the_others_work(world, folder, sealed):
    host = world.host
    signed_in = [sign_in.begin_session(host, each) for each in (ADAS, ADAS, BENS)]
    owned = [keys.mint_api_key(host, ADAS, "Bot") for _ in range(2)]
    minted = [keys.mint_seat_key(host, sealed.id, ADAS, "App") for _ in range(2)]
    host.people.change(ADAS, lambda person: setattr(person, "other_senders", (NEW, NEWER)))
    chats.set_chat(host, "match", sealed.id, "https://discord.com/api/webhooks/1/leaked")
    folder.back_up()
    sign_in.end_session(host, ADAS, signed_in[0])
    sign_in.end_all_sessions(host, BENS)
    keys.revoke_api_key(host, ADAS, keys.key_id(host, owned[0]))
    keys.revoke_seat_key(host, sealed.id, ADAS, minted[0][1])
    replies_held.disallow_sender(host, ADAS, NEW)
    chats.set_chat(host, "match", sealed.id, "")

    said = folder.disaster()

    assert [bool(sign_in.person_of_session(host, each)) for each in signed_in] == [
        False,
        True,
        False,
    ]
    assert [bool(keys.api_key_owner(host, each)) for each in owned] == [False, True]
    reads = [world.http.get(sealed.path, headers=bearer(each[2].token)) for each in minted]
    assert [each.status_code for each in reads] == [401, 200]
    assert host.people.get(ADAS).other_senders == (NEWER,)
    assert held(world, sealed).record.chat is None
    assert "applied again: 6." in said
    assert "Any made after Mon" in said


def test_a_revoked_key_signs_nothing_and_a_removed_webhook_stays_removed(world, folder, sealed):
    kept, revoked = App(world, ADA), App(world, ADA)
    kept.post("/v1/me/webhook", url="https://hooks.test/")
    revoked.sit(sealed, 0)
    folder.back_up()
    kept.post("/v1/me/webhook", url="")
    revoked.revoke()

    folder.disaster()

    assert sealed.act(0, "say", "Hello").json["code"] == "bad-signature"
    assert kept.sit(sealed, 0).act(0, "say", "Hello").status_code == 202
    assert kept.get("/v1/me/webhook").json == {"webhook": None}


def test_bans_unbans_and_mail_switches_end_as_they_last_stood(world, folder, sealed):
    host = world.host
    players.ban(host, CLEOS)
    mail_settings.unsubscribe(host, BENS)
    world.work()
    link = world.inbox(ADA)[-1].link
    folder.back_up()
    players.unban(host, CLEOS)
    players.ban(host, ADAS)
    mail_settings.turn_on(host, BENS)
    players.ban(host, NEW)
    mail_settings.refuse_invitations(host, NEWER, True)
    accounts.delete(host, NEWER)

    folder.disaster()

    assert [people.is_banned(host.redis, each) for each in (ADAS, CLEOS, NEW)] == [
        True,
        False,
        True,
    ]
    assert (world.open(link).status, world.inbox(ADA)) == (404, [])
    assert world.inbox(BEN)
    assert host.people.get(NEWER).refuses_invitations


def test_what_was_erased_deleted_or_hidden_stays_so_and_is_not_in_the_record(world, folder, sealed):
    host, doomed = world.host, world.create(clients(3), title="Doomed title")
    for seat, line in enumerate(["Ada's words", "An insult", "Good luck"]):
        say(host, sealed.id, seat, line)
    world.work()
    folder.back_up()
    mail_settings.unsubscribe(host, ADAS)
    folder.copier.copy()
    accounts.delete(host, ADAS)
    removal.delete_match(host, doomed.id)
    say(host, sealed.id, 1, "Said after the backup")
    talk.hide_lines(host, sealed.id, [2, 4], by_operator=False)
    names.reset(host, sealed.id, "name", 2, by_operator=True)

    folder.disaster()

    for text in (ADAS, "Ada's words", "An insult", "Doomed title"):
        assert keys_holding(world, text) == set()
    assert keys_holding(world, "Good luck")
    assert "Cleo" not in held(world, sealed).names
    assert (doomed.get().status_code, world.inbox(ADA)) == (404, [])
    record = folder.path / "revocations.sqlite"
    assert ADAS.encode() not in record.read_bytes()
    assert {stat.S_IMODE(each.stat().st_mode) for each in (record, folder.backup)} == {0o600}

    # She comes back, and a second restore doesn't take the first one's work for a new erasure.
    assert is_mailed_a_new_match(world)
    folder.back_up()
    assert "applied again: 0." in folder.disaster()
    assert len(host.people.match_ids(ADAS)) == 1


@pytest.mark.parametrize("erased", [None, NEW, NEWER])
def test_a_lost_mailbox_does_not_get_its_seats_back(world, folder, sealed, erased):
    host, key = world.host, keys.mint_api_key(world.host, ADAS, "Bot")
    folder.back_up()
    for old, new in ((ADAS, NEW), (NEW, NEWER)):
        address_change.complete(host, host.people.get(old), new)
        # So one change is copied before its address is erased, and one only afterwards.
        if new == NEW:
            folder.copier.copy()
    if erased:
        players.erase(host, erased)

    folder.disaster()

    holder = None if erased == NEWER else NEWER
    assert held(world, sealed).seats[0].address == holder
    assert getattr(keys.api_key_owner(host, key), "address", None) == holder
    assert world.inbox(ADA) == []
    if erased:
        assert erased.encode() not in (folder.path / "revocations.sqlite").read_bytes()
        assert keys_holding(world, erased) == set()


def test_a_seat_or_a_place_that_was_taken_away_is_not_given_back(world, folder):
    host, playing = world.host, concert(world)
    inviting = world.create([ADA, BEN, BOT], invite=True)
    season = start_season(world, people_of_a_club(4), invite=True, open=True)
    link = world.inbox(ADA)[-1].link
    change_match(host, playing.id, lambda match: setattr(match.seats[0], "private_notes", "Mine"))
    folder.back_up()
    change_match(host, playing.id, lambda match: attendance.resign(match, 0))
    assert playing.organise("seats/0/substitute", name="Dee").status_code < 300
    assert inviting.organise("seats/0/substitute", **CLEO).status_code < 300
    change_season(host, season.id, lambda held: members.remove(held, 1))
    change_season(host, season.id, lambda held: members.set_open(held, False))

    folder.disaster()

    assert [playing.get(seat=seat).status_code for seat in (0, 1)] == [401, 200]
    assert change_match(host, playing.id, lambda match: match.seats[0].private_notes) == ""
    assert (world.open(link).status, host.people.match_ids(ADAS)) == (404, [])
    assert (season.stored().members[1].status, season.stored().record.open) == ("removed", False)
    told = [
        each
        for each in people_of_a_club(4)
        if "from a backup" in str([m.text for m in world.inbox(each)])
    ]
    assert [each["name"] for each in told] == ["Member 0", "Member 2", "Member 3"]
    assert "If you have answered this invitation since" in " ".join(
        world.inbox(BEN)[-1].text.split()
    )


def test_nothing_is_served_or_sent_until_the_revocations_are_applied(world, folder, monkeypatch):
    match = concert(world, [ADA, *clients(2)])
    mail_settings.queue_waiting_turns(world.host, ADAS)
    token = keys.mint_api_key(world.host, ADAS, "Bot")
    folder.back_up()
    accounts.delete(world.host, ADAS)
    folder.lose_redis()

    def break_off(host, entries):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(reapplying, "to_server", break_off)
        assert folder.backline(world, "restore", folder.backup).exit_code == 1
    world.work()
    folder.copier.copy()
    decisions = world.http.get("/v1/me/decisions", headers=bearer(token))
    assert (match.get().status_code, decisions.status_code) == (503, 503)
    folder.restore()
    assert (keys_holding(world, ADAS), world.inbox(ADA)) == (set(), [])


def test_a_match_restored_alone_does_not_bring_back_an_erased_player(world, folder, sealed):
    say(world.host, sealed.id, 1, "An insult")
    folder.back_up()
    talk.hide_lines(world.host, sealed.id, [1], by_operator=True)
    accounts.delete(world.host, ADAS)
    world.host.redis.hset(store_keys.match(sealed.id), "record", "?")
    sealed.get()
    world.work()

    assert folder.backline(world, "restore", folder.backup, "--match", sealed.id).exit_code == 0
    world.work()

    assert keys_holding(world, ADAS) == keys_holding(world, "An insult") == set()
    assert "restored from a backup" in world.inbox(BEN)[-1].text


def test_with_no_record_it_says_what_it_cannot_know(world, folder, sealed):
    folder.back_up()
    folder.lose_redis()
    (folder.path / "revocations.sqlite").unlink()
    assert "there may be others that are now undone" in folder.restore()


@pytest.mark.settings(**replying.SETTINGS)
def test_players_are_told_and_get_a_whole_turn_and_an_early_reply_counts(world, folder, sealed):
    turn, asked = sealed.read()["turn"], world.inbox(BEN)[-1]
    world.wait(TURN - HOUR)
    folder.back_up()
    replying.answer(world, world.inbox(ADA)[-1], "skill")
    folder.lose_redis()
    assert replying.deliver(world, replying.reply_to(asked, "creativity")) == []
    assert replying.post(world, replying.reply_to(asked, "status")).status_code == 202
    sign_in.begin_session(world.host, NEW)

    assert "players of 1 running match are mailed" in folder.restore()

    assert [replying.stored_answer(world, sealed, seat) for seat in (0, 1)] == [None, "creativity"]
    assert world.host.redis.keys(store_keys.received("*")) == []
    (mail,) = world.inbox(ADA)
    assert "If you have moved" in " ".join(mail.text.split())
    assert world.open(mail.link).choices
    world.wait(TURN - 1)
    assert sealed.read()["turn"] == turn


@pytest.mark.settings(**replying.SETTINGS)
def test_players_of_a_match_that_is_newer_than_the_backup_learn_that_it_is_gone(world, folder):
    concert(world, [CLEO, *clients(2)])
    folder.back_up()
    concert(world, [ADA, BEN, BOT])
    asked = world.inbox(ADA)[-1]
    world.smtp.messages.clear()

    assert folder.backline(world, "restore", folder.backup, "--yes").exit_code == 0
    world.work()

    lost = [each["To"] for each in world.smtp.messages if "has been lost" in each["Subject"]]
    assert sorted(lost) == [ADAS, BENS]
    replying.deliver(world, replying.reply_to(asked, "skill"))
    assert world.inbox(ADA)[-1].subject == "That match no longer exists"


def test_pings_that_were_stopped_stay_stopped(world, folder):
    host = world.host
    for address in (ADAS, BENS):
        chats.set_pings(host, host.people.remember(address), "https://ntfy.example.invalid/topic")
        # So that nothing is posted.
        host.people.change(address, lambda person: setattr(person.chat, "not_before", 1e11))
    folder.back_up()
    chats.set_pings(host, host.people.get(ADAS), "")
    folder.disaster()

    assert [host.people.get(each).chat is not None for each in (ADAS, BENS)] == [False, True]
