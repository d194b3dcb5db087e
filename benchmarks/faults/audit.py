"""Compares what the players saw with what the server stored. Each check yields what is wrong."""

import json
import re
from collections import Counter, defaultdict

import msgspec

from backline_matches.audit.rules.verification import check_export
from backline_matches.backups import store as backups_store
from backline_matches.backups.service import files, restoring
from backline_matches.core.rules.results import ranks_of
from backline_matches.core.service import load_match, load_matches
from backline_matches.core.store import history
from backline_matches.ops.service.health import read_health
from backline_matches.ratings import service as ratings
from backline_matches.store import backups, keys
from backline_matches.talk.service import read_lines
from backline_schemas.events import OrderLapsed, PlayedForYou
from backline_schemas.export import Export
from backline_schemas.records.format import UnreadableError

_SEND_SECONDS = 15
_SECRET = re.compile(r"example\.org|bid-\d|\b[a-z]1-[a-z2-7]{20}-")


def faults_in_match(host, played):
    stored = load_match(host, played.id)
    entries, expected = list(history.entries(host.redis, stored)), played.twin.entries()
    if lost := [entry.turn for entry in entries for e in entry.answers if e.by == "deadline"]:
        yield f"turn {lost[0]} was lost to its deadline"
    if played.trouble:
        yield played.trouble
        return
    export = msgspec.json.decode(played.export, type=Export)
    yield from (f"its export fails at {each.place}: {each.text}" for each in check_export(export))
    if [turn.turn for turn in export.turns] != list(range(len(export.turns))):
        yield "a turn was opened or resolved twice"
    if _answers(export.turns) != _answers(expected):
        yield "its answers differ from the moves and orders that were acknowledged"
    if fates_of_orders(entries) != fates_of_orders(expected):
        yield "a player was not told what an order played, or that it lapsed"
    if (taken := len(read_lines(host, stored))) != played.replies:
        yield f"{played.replies} replies were sent, and {taken} taken"


def _answers(turns):
    """Seats answer at once, so only each seat's own order is known."""
    return [
        (turn.turn, answer.seat, answer.choice, answer.by)
        for turn in turns
        for answer in sorted(turn.answers, key=lambda answer: answer.seat)
    ]


def fates_of_orders(entries):
    return Counter(
        (event.kind, entry.turn, event.seats, bytes(event.details))
        for entry in entries
        for event in entry.events
        if event.kind in (PlayedForYou.kind, OrderLapsed.kind)
    )


def faults_in_mail(played, inboxes, restored_at=()):
    moves = [move for move in _answers(played.twin.entries()) if move[-1] == "player"]
    for seat, inbox in _inboxes(played, inboxes):
        waited_for = {turn for turn, mover, *_ in moves if mover == seat}
        if missing := waited_for - {mail.turn for mail in inbox}:
            yield f"seat {seat} had no mail for turns {sorted(missing)}"
    for copies in copies_of_each_mail(played, inboxes):
        # A restore gives new ids, so that a mail program hides no mail as one that was undone.
        restored = any(copies[0].at - _SEND_SECONDS < at < copies[-1].at for at in restored_at)
        if len({mail.message_id for mail in copies}) > 1 and not restored:
            yield f"one mail came under several Message-IDs: {copies[0].subject}"


def copies_of_each_mail(played, inboxes):
    """Two mails are one if they ask for a turn under one subject, or for none in the same words."""
    groups = defaultdict(list)
    for seat, inbox in _inboxes(played, inboxes):
        for mail in inbox:
            asked_again = (seat, mail.turn) in played.asked_again | played.replied_to
            same = (mail.turn, mail.subject) if mail.turn else mail.text
            groups[seat, mail.message_id if asked_again else same].append(mail)
    return list(groups.values())


def _inboxes(played, inboxes):
    seats = enumerate(played.twin.match.seats)
    return [(n, inboxes[played.id, seat.address]) for n, seat in seats if seat.address]


def faults_in_season(host, season):
    """The points are worked out again here, from each table's twin."""
    if season.body is None or len(season.rounds) != season.round_count + 1:
        yield f"it did not finish as planned, but had {len(season.rounds)} rounds"
        return
    expected = defaultdict(Counter)
    for number, tables in enumerate(season.rounds, 1):
        matches, is_final = [table.twin.match for table in tables], number > season.round_count
        seated = sorted(seat.address for match in matches for seat in match.seats)
        if not is_final and seated != sorted(season.addresses):
            yield f"round {number} did not seat each member once"
        for match in matches:
            outcome = match.record.outcome
            ranks = ranks_of(match.game, outcome.scores, outcome.winners)
            for seat, rank in enumerate(ranks):
                beaten = sum(rank < other for other in ranks) + (ranks.count(rank) - 1) / 2
                points = 0 if is_final else 2 + 8 * beaten / (len(ranks) - 1)
                won = seat in outcome.winners
                expected[match.seats[seat].address].update(points=points, wins=won, played=1)
    rows = {season.addresses[row["member"]]: row for row in season.body["standings"]}
    for address, totals in expected.items():
        if any(abs(rows[address][name] - total) > 0.01 for name, total in totals.items()):
            yield f"the standing of {rows[address]['name']} is not that of their matches"
        rated = sum(each.matches for each in ratings.listed(host, address))
        if rated != totals["played"]:
            yield f"{rows[address]['name']} is rated for {rated} of {totals['played']} matches"


def faults_in_backup(scratch, path, moved_at):
    """Restores it on the host `scratch`. `moved_at` has each match's acknowledgements."""
    scratch.redis.flushall()
    try:
        with path.open("rb") as file:
            restoring.restore_all(scratch, files.check(file).end.taken_at, files.read_keys(file))
    except UnreadableError as error:
        yield str(error)
        return
    running = backups_store.running_ids(scratch.redis)
    ended = [each.decode() for each in scratch.redis.zrange(keys.ENDED, 0, -1)]
    matches = load_matches(scratch, [*running, *ended])
    moves = {match.id: sum(seat.play.sequence for seat in match.seats) for match in matches}
    health, began_at = read_health(scratch), backups.read(scratch.redis).tried_at or 0
    if (health.created, health.moves) != (len(moves), sum(moves.values())):
        yield "its totals and its matches are not of one instant"
    for match_id, times in moved_at.items():
        if moves.get(match_id, 0) < sum(at < began_at for at in times):
            yield f"it lacks a move in {match_id} that was acknowledged before it began"


def faults_in_log(path):
    for line in path.read_text().splitlines():
        try:
            message = json.loads(line)["message"]
        except ValueError:
            yield f"{path.name} has a line that is not JSON: {line[:100]}"
            continue
        if _SECRET.search(line):
            yield f"{path.name} has a bid, token or address in: {message[:100]}"
