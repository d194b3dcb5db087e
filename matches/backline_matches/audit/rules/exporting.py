"""Making the export of a finished match, and sealing it."""

import hashlib
import json
from collections.abc import Iterable

import msgspec

from backline_matches.audit.rules import receipts
from backline_matches.auth.tokens import Keyring
from backline_matches.model.match import Match, seed_of
from backline_schemas.errors import Refusal
from backline_schemas.events import HOST_FACT_TYPES
from backline_schemas.export import (
    FORMAT,
    VERSION,
    Export,
    ExportedAnswer,
    ExportedEvent,
    ExportedSeat,
    ExportedTurn,
    PartHash,
    Restores,
    Seal,
)
from backline_schemas.records.match import Entry, StoredEvent

SEAL_PREFIX = "log-v1"
_RESTORES_PREFIX = "restores-v1"
_HOST_KINDS = frozenset(fact.kind for fact in HOST_FACT_TYPES)


def require_outcome(match: Match) -> None:
    if match.record.outcome is None:
        why = "It ended without a result." if match.over else "Its secrets are kept until then."
        raise Refusal("match-not-finished", f"Only a finished match has an export. {why}")


def export(keyring: Keyring, match: Match, entries: Iterable[Entry]) -> Export:
    """`entries` is the whole journal. The seal's `log_hash` is the same whenever it is made."""
    require_outcome(match)
    record = match.record
    assert record.outcome is not None
    unsealed = Export(
        format=FORMAT,
        version=VERSION,
        id=record.id,
        game=record.game,
        rules_versions=tuple(record.rules_versions),
        options=record.options,
        content=match.content_text,
        commitment=match.commitment,
        secret=record.secret,
        seed=seed_of(record.secret, [seat.entropy for seat in match.seats]).hex(),
        seats=tuple(ExportedSeat(seat.name, seat.kind, seat.entropy) for seat in match.seats),
        turns=_turns(entries),
        outcome=record.outcome,
        seal=Seal((), "", "", ""),
    )
    restores = tuple(each for each in record.restores if each.sequences)
    restored = Restores(restores, "") if restores else None
    return sealed(keyring, msgspec.structs.replace(unsealed, restored=restored))


def sealed(keyring: Keyring, record: Export) -> Export:
    parts = part_hashes(record)
    log_hash = hash_of(parts)
    seal = Seal(parts, log_hash, *receipts.sign(keyring, SEAL_PREFIX, record.id, log_hash))
    restored = record.restored
    if restored:
        _, signature = receipts.sign(keyring, *restores_lines(record.id, log_hash, restored))
        restored = Restores(restored.restores, signature)
    return msgspec.structs.replace(record, seal=seal, restored=restored)


def restores_lines(match_id: str, log_hash: str, restored: Restores) -> tuple[str, ...]:
    """What an export's second signature covers. The seal leaves restores out."""
    return _RESTORES_PREFIX, match_id, log_hash, hash_of(restored.restores)


def part_hashes(record: Export) -> tuple[PartHash, ...]:
    """A hash for each field and each turn, so that a change can be located."""
    fields = msgspec.structs.asdict(record)
    del fields["seal"], fields["restored"], fields["turns"]
    # Names are left out, since deleting an account erases them from finished matches.
    fields["seats"] = [{"kind": seat.kind, "entropy": seat.entropy} for seat in record.seats]
    fields |= {f"turn {number}": turn for number, turn in enumerate(record.turns)}
    return tuple(PartHash(part, hash_of(value)) for part, value in fields.items())


def hash_of(value: object) -> str:
    plain = msgspec.to_builtins(value)
    text = json.dumps(plain, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
    return hashlib.sha256(text.encode()).hexdigest()


def exported_event(event: StoredEvent) -> ExportedEvent:
    return ExportedEvent(event.seats, {"kind": event.kind, **msgspec.json.decode(event.details)})


def _turns(entries: Iterable[Entry]) -> tuple[ExportedTurn, ...]:
    """The game's own events. The host's, such as table talk, are left out."""
    deal: list[ExportedEvent] = []
    turns = []
    for entry in entries:
        events = tuple(
            exported_event(event) for event in entry.events if event.kind not in _HOST_KINDS
        )
        if entry.answers:
            answers = (ExportedAnswer(a.seat, a.choice, a.by, a.sequence) for a in entry.answers)
            turns.append(ExportedTurn(entry.turn, tuple(answers), events))
        elif entry.turn == 0:
            deal += events
    return (ExportedTurn(0, (), tuple(deal)), *turns)
