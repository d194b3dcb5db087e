"""Compares what the players saw with what the server stored."""

import json
import re
from collections import defaultdict

import msgspec

from backline_matches.audit.rules.verification import check_export
from backline_schemas.export import Export
from benchmarks.faults.players import Acknowledged

_SEND_SECONDS = 15
_SECRET = re.compile(r"example\.org|bid-\d|\b[a-z]1-[a-z2-7]{20}-")


def faults_in_match(match, inboxes, restored_at=()):
    """A description of each inconsistency in the match."""
    if match.export is None:
        yield "it did not finish"
        return
    export = msgspec.json.decode(match.export, type=Export)
    yield from (f"its export fails at {each.place}: {each.text}" for each in check_export(export))
    if match.went_back or [turn.turn for turn in export.turns] != list(range(len(export.turns))):
        yield "a turn was opened or resolved twice"
    kept = [
        Acknowledged(answer.seat, turn.turn, answer.choice)
        for turn in export.turns
        for answer in turn.answers
    ]
    if kept != match.acknowledged:
        yield f"{len(match.acknowledged)} moves were acknowledged, but its {len(kept)} differ"
    for seat, address in match.addresses.items():
        waited_for = {move.turn for move in kept if move.seat == seat}
        if missing := waited_for - {mail.turn for mail in inboxes[address]}:
            yield f"seat {seat} had no mail for turns {sorted(missing)}"
        for copies in copies_of_each_mail(match, seat, inboxes[address]):
            # A restore gives new ids, so that a mail program hides no mail as one that was undone.
            restored = any(copies[0].at - _SEND_SECONDS < at < copies[-1].at for at in restored_at)
            if len({mail.message_id for mail in copies}) > 1 and not restored:
                yield f"seat {seat} had one mail under several Message-IDs: {copies[0].subject}"


def copies_of_each_mail(match, seat, inbox):
    """Two mails are one if they ask for the same turn or, asking for none, have the same text."""
    groups = defaultdict(list)
    for mail in inbox:
        asked_again = (seat, mail.turn) in match.asked_again
        groups[mail.message_id if asked_again else mail.turn or mail.text].append(mail)
    return list(groups.values())


def faults_in_log(path):
    for line in path.read_text().splitlines():
        try:
            message = json.loads(line)["message"]
        except ValueError:
            yield f"{path.name} has a line that is not JSON: {line[:100]}"
            continue
        if _SECRET.search(line):
            yield f"{path.name} has a bid, token or address in: {message[:100]}"
