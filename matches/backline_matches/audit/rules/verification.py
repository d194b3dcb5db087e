"""Checking an export with no server: its seal, its seed, every turn, and what a player kept."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields, is_dataclass
from itertools import zip_longest
from typing import Any

import msgspec

from backline_games.catalog import GAMES
from backline_games.content import ContentError, read_once
from backline_games.game import Game, prose_fields
from backline_games.words import listed
from backline_matches.audit.rules import exporting, receipts
from backline_matches.audit.rules.receipts import Receipt
from backline_matches.core.rules.replay import Deal, Replayed, ReplayError, replay, rules_to_replay
from backline_matches.model import journal, restores
from backline_matches.model.match import commitment_to, seed_of
from backline_matches.seats.rules.creation import read_options
from backline_schemas.errors import Refusal
from backline_schemas.export import Export, ExportedAnswer, ExportedTurn
from backline_schemas.records.match import Answer

_WORDING = "(any wording)"


@dataclass(frozen=True, slots=True)
class Finding:
    """Something that is wrong or, if it is only a `doubt`, that could not be checked."""

    place: str
    text: str
    doubt: bool = False


@dataclass(frozen=True, kw_only=True)
class Evidence:
    """`keys` are the server's public keys. With none, the export's own is trusted."""

    commitment: str | None = None
    log_hash: str | None = None
    keys: Sequence[str] = ()
    receipts: Sequence[Receipt] = ()


def check_export(record: Export) -> list[Finding]:
    """A valid export has no findings."""
    findings = [*_check_seal(record), *_check_seed(record)]
    game = GAMES.get(record.game)
    if game and (rules := rules_to_replay(game, record.rules_versions)):
        return findings + _check_play(rules, record)
    others = [finding for finding in findings if finding.place != "rules_versions"]
    return [*others, Finding("rules_versions", _other_rules(record), doubt=True)]


def _other_rules(record: Export) -> str:
    game, versions = GAMES.get(record.game), record.rules_versions
    if game is None:
        return f"this release of Backline has no rules for the game {record.game[:60]!r}."
    if len(versions) > 1:
        return (
            f"the rules changed during this match (versions {listed(map(str, versions))}), so no "
            "one release can replay it."
        )
    return (
        f"this match was played under rules version {listed(map(str, versions)) or 'none'}, and "
        f"this release has version {game.rules_version}. Check it with the release that hosted it."
    )


def _check_seal(record: Export) -> Iterator[Finding]:
    seal = record.seal
    signed = {part.part: part.hash for part in seal.parts}
    found = {part.part: part.hash for part in exporting.part_hashes(record)}
    for part in signed | found:
        if signed.get(part) != found.get(part):
            how = "differs from what" if part in found else "is missing, though it is in what"
            yield Finding(part[:60], f"{how} the server sealed.")
    lines = (exporting.SEAL_PREFIX, record.id, seal.log_hash)
    if exporting.hash_of(seal.parts) != seal.log_hash:
        yield Finding("seal.log_hash", "is not the hash of the seal's parts.")
    elif not receipts.is_genuine(seal.public_key, seal.signature, *lines):
        yield Finding("seal.signature", "was not made for this record with the seal's key.")
    if record.restored:
        stated = exporting.restores_lines(record.id, seal.log_hash, record.restored)
        if not receipts.is_genuine(seal.public_key, record.restored.signature, *stated):
            yield Finding("restored", "was not signed for this record with the seal's key.")


def _check_seed(record: Export) -> Iterator[Finding]:
    if commitment_to(record.secret) != record.commitment:
        yield Finding("secret", "does not hash to the commitment.")
    if seed_of(record.secret, [seat.entropy for seat in record.seats]).hex() != record.seed:
        yield Finding("seed", "does not follow from the secret and the seats' entropy.")


def _check_play(game: Game[Any, Any, Any], record: Export) -> list[Finding]:
    """Only the first departure from the rules, since all that follows it would differ too."""
    if unplayable := _check_set_up(game, record):
        return [unplayable]
    deal = Deal(
        game=game,
        content=record.content,
        options=record.options,
        secret=record.secret,
        entropies=[seat.entropy for seat in record.seats],
    )
    answers = (
        [Answer(a.seat, a.choice, a.by, a.sequence) for a in turn.answers]
        for turn in record.turns[1:]
    )
    moves: Counter[int] = Counter()
    try:
        names = [seat.name for seat in record.seats]
        for turn, again in zip(record.turns, replay(deal, answers, names), strict=True):
            if fault := _answers_fault(turn, again, moves) or _events_fault(turn, again):
                return [Finding(f"turn {again.turn}", fault)]
    except ReplayError as error:
        return [Finding(f"turn {error.turn}", f"{error.reason}.")]
    outcome = game.outcome(again.state)
    if outcome is None:
        return [Finding(f"turn {again.turn + 1}", "is missing: the match is not over.")]
    difference = _difference("outcome", _plain(record.outcome), _comparable(outcome))
    return [Finding(*difference)] if difference else []


def _check_set_up(game: Game[Any, Any, Any], record: Export) -> Finding | None:
    try:
        if read_options(game, record.options) != record.options:
            return Finding("options", "are not given in full, as the server writes them.")
        seat_counts = game.content_seats(read_once(game.read_content, record.content))
    except Refusal as refusal:
        return Finding("options", refusal.detail)
    except ContentError as error:
        return Finding("content", f"can't be played: {error.faults[0]}.")
    if len(record.seats) not in game.seats or len(record.seats) not in seat_counts:
        return Finding("seats", f"this game and content don't take {len(record.seats)} seats.")
    return None if record.turns else Finding("turn 0", "is missing.")


def _answers_fault(turn: ExportedTurn, again: Replayed, moves: Counter[int]) -> str | None:
    """`moves` counts each seat's own moves so far, so that none can be dropped or inserted."""
    if turn.turn != again.turn:
        return f"is numbered {turn.turn}."
    if turn.answers and not again.prompts:
        return "has answers, but nobody was asked."
    for answer in turn.answers:
        moves[answer.seat] += answer.by == "player"
        sequence = moves[answer.seat] if answer.by == "player" else 0
        if answer.sequence != sequence:
            return (
                f"seat {answer.seat}'s answer by {answer.by} has sequence {answer.sequence}, "
                f"where {sequence} was due."
            )
        if answer.by == "deadline" and answer.choice != again.prompts[answer.seat].default:
            return f"the deadline played {answer.choice} for seat {answer.seat}, not the default."
    return None


def _events_fault(turn: ExportedTurn, again: Replayed) -> str | None:
    replayed = [
        {
            "seats": _plain(journal.store_event(event).seats),
            "details": {"kind": event.fact.kind, **_comparable(event.fact)},
        }
        for event in again.events
    ]
    difference = _difference("events", _plain(turn.events), replayed)
    return " ".join(difference) if difference else None


def _plain(value: object) -> object:
    return msgspec.json.decode(msgspec.json.encode(value))


def _comparable(value: Any) -> Any:
    """As JSON, with each field that holds wording marked: a release may reword it."""
    if is_dataclass(value):
        prose = prose_fields(type(value))
        names = (each.name for each in fields(value))
        return {n: _WORDING if n in prose else _comparable(getattr(value, n)) for n in names}
    return [_comparable(each) for each in value] if isinstance(value, tuple) else _plain(value)


def _difference(place: str, recorded: object, replayed: object) -> tuple[str, str] | None:
    """Where two JSON values first differ. Fields that later releases have added don't count."""
    if isinstance(recorded, dict) and isinstance(replayed, dict):
        pairs = [(f"{place}.{key:.40}", recorded[key], replayed.get(key)) for key in recorded]
    elif isinstance(recorded, list) and isinstance(replayed, list):
        both = zip_longest(recorded, replayed)
        pairs = [(f"{place}[{number}]", *pair) for number, pair in enumerate(both)]
    elif replayed == _WORDING or recorded == replayed:
        return None
    else:
        return (
            place,
            f"is {json.dumps(recorded):.100}, but the replay gives {json.dumps(replayed):.100}.",
        )
    return next(filter(None, (_difference(*pair) for pair in pairs)), None)


# Checking an export against what a player kept. A consistent export could still be of another
# match, signed by anyone. The commitment, log hash and receipts that were handed out during play
# tie it to the real one.


def check_evidence(record: Export, evidence: Evidence) -> Iterator[Finding]:
    if evidence.commitment not in (None, record.commitment):
        yield Finding("commitment", "is not the one that you were given at the start.")
    if evidence.log_hash not in (None, record.seal.log_hash):
        text = "is not the one that you were given at the end."
        if record.restored:
            text += " Yours may be of an ending that was undone by a restore from a backup."
        yield Finding("seal.log_hash", text, doubt=bool(record.restored))
    if evidence.keys and record.seal.public_key not in evidence.keys:
        yield Finding("seal.public_key", "is none of the keys that you gave.")
    for receipt in evidence.receipts:
        if finding := _check_receipt(record, receipt, evidence):
            yield finding


def answer_of(record: Export, receipt: Receipt) -> ExportedAnswer | None:
    wanted = (receipt.seat, receipt.sequence, "player")
    return next(
        (a for a in _answers(record, receipt) if (a.seat, a.sequence, a.by) == wanted), None
    )


def played_instead(record: Export, receipt: Receipt) -> ExportedAnswer | None:
    """The later answer that replaced this receipt's, if there was one."""
    last = _answers(record, receipt)[-1]
    return None if last.sequence == receipt.sequence else last


def _answers(record: Export, receipt: Receipt) -> list[ExportedAnswer]:
    turn = record.turns[receipt.turn : receipt.turn + 1]
    return [answer for one in turn for answer in one.answers if answer.seat == receipt.seat]


def _check_receipt(record: Export, receipt: Receipt, evidence: Evidence) -> Finding | None:
    place = f"turn {receipt.turn}, seat {receipt.seat}, move {receipt.sequence}"
    # A receipt that the server may not have signed is no evidence against the export.
    if not receipt.is_genuine:
        text = "the receipt is damaged or forged: its signature doesn't hold."
        return Finding(place, text, doubt=True)
    if receipt.match_id != record.id:
        return Finding(place, f"the receipt is from another match, {receipt.match_id}.", doubt=True)
    found = _compare(record, receipt, evidence, place)
    if found and not found.doubt:
        found = _undone(record, receipt, place) or found
    if receipt.public_key in (evidence.keys or [record.seal.public_key]):
        return found
    # The difference is still reported. Otherwise sealing with a new key would hide it.
    text = (
        f"the receipt was signed with another key, {receipt.public_key}. If that was the "
        "server's too, give both keys with --key."
    )
    return Finding(place, f"{found.text} But {text}" if found else text, doubt=True)


def _undone(record: Export, receipt: Receipt, place: str) -> Finding | None:
    """A move made after a restore has that restore's mark, so a restore can't excuse its loss."""
    declared = record.restored.restores if record.restored else ()
    restore = restores.before_move(declared, receipt.seat, receipt.sequence)
    if restore is None or restore.mark == receipt.mark or receipt.turn < restore.turn:
        return None
    text = (
        f"the receipt is from play that was undone: the server states that it was restored from a "
        f"backup, which had this match at turn {restore.turn}. That is no sign of cheating, but "
        "only the operator can confirm it."
    )
    return Finding(place, text, doubt=True)


def _compare(record: Export, receipt: Receipt, evidence: Evidence, place: str) -> Finding | None:
    answer = answer_of(record, receipt)
    if answer is None:
        return Finding(place, "has a receipt, but is not in the export.")
    seed = seed_of(record.secret, [seat.entropy for seat in record.seats])
    salt = receipts.salt_of(seed, receipt.seat, receipt.sequence)
    if receipts.move_hash(answer.choice, salt) != receipt.move_hash:
        text = f"is {answer.choice!r} in the export, but its receipt is for another choice or seed."
        return Finding(place, text)
    later = played_instead(record, receipt)
    held = {(other.match_id, other.seat, other.sequence) for other in evidence.receipts}
    if later and (record.id, later.seat, later.sequence) not in held:
        text = (
            f"was not played: {later.choice!r}, by {later.by}, replaced it, and you gave no "
            "receipt for that. This is right only if you changed your answer or lost the seat."
        )
        return Finding(place, text, doubt=True)
    return None
