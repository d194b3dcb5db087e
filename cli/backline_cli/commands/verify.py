"""`backline verify`: reading an export and receipts, and the lines that it prints."""

import re
from collections import Counter
from collections.abc import Iterator
from email import policy
from email.parser import HeaderParser
from pathlib import Path

import click
import msgspec

from backline_games.catalog import GAMES
from backline_games.words import counted, listed
from backline_matches.audit.rules import receipts, verification
from backline_matches.audit.rules.receipts import Receipt
from backline_matches.audit.rules.verification import Evidence, Finding, check_export
from backline_schemas.export import FORMAT, VERSION, Export
from backline_schemas.typed_text import decode_text

DOES_NOT_HOLD, UNDECIDED = 1, 3

MAX_FILE_MEGABYTES = 32

_MAX_FINDINGS_SHOWN = 10


class _Hash(click.ParamType[str]):
    name = "hex"

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> str:
        digits = "".join(value.lower().split())
        if not re.fullmatch(r"[0-9a-f]{64}", digits):
            self.fail("It must be 64 hex digits.", param, ctx)
        return digits


class _UnreadableError(click.ClickException):
    exit_code = 2

    def __init__(self, source: object, fault: str) -> None:
        super().__init__(escape_controls(f"{source!s:.200} {fault}"))


class _Header(msgspec.Struct):
    format: object = None
    version: object = None


@click.command()
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@click.option(
    "--receipt",
    "given_receipts",
    multiple=True,
    metavar="TEXT|FILE",
    help="A move's receipt, or a file that holds some, such as a saved mail.",
)
@click.option("--commitment", type=_Hash(), help="The commitment from your first mail.")
@click.option("--log-hash", type=_Hash(), help="The hash from your final mail.")
@click.option("--key", "keys", type=_Hash(), multiple=True, help="A public key of the server's.")
def verify(
    file: Path,
    given_receipts: tuple[str, ...],
    commitment: str | None,
    log_hash: str | None,
    keys: tuple[str, ...],
) -> None:
    """Check an exported match by replaying it. It needs no server.

    \b
    Exit status:
      0  it holds
      1  it does not hold
      2  a file can't be read
      3  it can't be decided, as under another version of the rules
    """
    record = read_export(file)
    held = dict.fromkeys(receipt for given in given_receipts for receipt in read_receipts(given))
    kept = Evidence(commitment=commitment, log_hash=log_hash, keys=keys, receipts=list(held))
    findings = [*check_export(record), *verification.check_evidence(record, kept)]
    for line in failure_lines(findings) if findings else success_lines(record, kept):
        click.echo(escape_controls(line))
    if findings:
        raise SystemExit(UNDECIDED if all(found.doubt for found in findings) else DOES_NOT_HOLD)


def read_export(path: Path) -> Export:
    text = _read_text(path)
    if not text.strip():
        raise _UnreadableError(path, "is empty.")
    try:
        header = msgspec.json.decode(text, type=_Header)
    except (msgspec.ValidationError, RecursionError):
        header = _Header()
    except msgspec.DecodeError as error:
        fault = "is cut short or damaged" if FORMAT in text[:200] else "is not a Backline export"
        raise _UnreadableError(path, f"{fault}: {error}.") from None
    if header.format != FORMAT:
        where = "Fetch one from /v1/matches/ID/export once the match has finished."
        raise _UnreadableError(path, f"is not a Backline export. {where}")
    if isinstance(header.version, int) and header.version > VERSION:
        fault = f"has export version {header.version!r:.20}, but this release reads {VERSION}."
        raise _UnreadableError(path, f"{fault} Upgrade Backline.")
    try:
        return msgspec.json.decode(text, type=Export)
    except (msgspec.DecodeError, RecursionError) as error:
        raise _UnreadableError(path, f"is damaged: {error!s:.200}.") from None


def read_receipts(given: str) -> list[Receipt]:
    typed = re.match(rf"{receipts.PREFIX}(-r[0-9]+)?\.", given.strip())
    text = given if typed else _read_text(Path(given))
    # A mail program may save a long header as encoded words.
    headers = HeaderParser(policy=policy.default).parsestr(text).get_all(receipts.HEADER, [])
    found = receipts.find_receipts("\n".join((*headers, text)))
    if not found:
        how = "" if typed else " A mail has it in a header, so save the whole message, as .eml."
        raise _UnreadableError(f"{given:.60}", f"holds no whole receipt.{how}")
    return found


def _read_text(path: Path) -> str:
    limit = MAX_FILE_MEGABYTES * 1024 * 1024
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise _UnreadableError(path, f"can't be read: {error.strerror}.") from None
    if len(data) > limit:
        raise _UnreadableError(path, f"is larger than {MAX_FILE_MEGABYTES} MB.")
    return decode_text(data)


def failure_lines(findings: list[Finding]) -> list[str]:
    undecided = all(finding.doubt for finding in findings)
    lines = [f"  {finding.place}: {finding.text}" for finding in findings]
    if len(lines) > _MAX_FINDINGS_SHOWN:
        # Keep the last finding: it comes from the replay and is the most informative.
        lines[_MAX_FINDINGS_SHOWN - 2 : -1] = [f"  ({len(lines) - _MAX_FINDINGS_SHOWN + 1} more)"]
    return [
        "This match can't be fully checked." if undecided else "This export does not hold.",
        *lines,
    ]


def success_lines(record: Export, kept: Evidence) -> list[str]:
    makers = Counter(answer.by for turn in record.turns for answer in turn.answers)
    names = [f"seat {number} ({seat.name})" for number, seat in enumerate(record.seats)]
    lines = [
        f"Match {record.id} of {GAMES[record.game].title} holds.",
        f"  Replayed     the deal and {counted(len(record.turns) - 1, 'turn')}",
        f"  Answers      {', '.join(f'{count} by {by}' for by, count in makers.most_common())}",
        f"  Won by       {listed(names[seat] for seat in record.outcome.winners)}",
        f"  Commitment   {record.commitment}{_compared(kept.commitment)}",
        f"  Log hash     {record.seal.log_hash}{_compared(kept.log_hash)}",
        f"  Sealed with  {record.seal.public_key}{_compared(kept.keys)}",
    ]
    for name, seat in zip(names, record.seats, strict=True):
        added = f"added {seat.entropy!r}" if seat.entropy else "added nothing"
        lines.append(f"  Randomness   {name} {added}")
    for restore in record.restored.restores if record.restored else ():
        lines.append(f"  Restored     from a backup at turn {restore.turn}: later play was undone")
    for receipt in kept.receipts:
        answer = verification.answer_of(record, receipt)
        assert answer is not None
        fate = (
            "replaced by a later move" if verification.played_instead(record, receipt) else "played"
        )
        where = f"turn {receipt.turn}, {names[receipt.seat]}"
        lines.append(f"  Receipt      {where}: {answer.choice} was {fate}")
    return [*lines, "This does not show:", *(f"  - {gap}" for gap in _caveats(record, kept))]


def _caveats(record: Export, kept: Evidence) -> Iterator[str]:
    if not (kept.log_hash or kept.keys or kept.receipts):
        yield "that the server sealed it: anyone can alter a record and seal it again. Give --key."
    if not kept.log_hash:
        yield "that it is the record of your final mail. Give --log-hash."
    if not kept.commitment:
        yield "that the secret was fixed before play. Give --commitment, from your first mail."
    if not kept.receipts:
        yield "that your moves are in it as you sent them. Give --receipt."
    if not any(seat.entropy for seat in record.seats):
        yield "that the host did not choose the deal, since nobody added randomness."
    yield "who sat where: names are not sealed, so go by your seat's number."
    yield "that nobody looked: the operator could read every secret."


def _compared(given: object) -> str:
    return " (as you gave)" if given else ""


def escape_controls(line: str) -> str:
    """Escape control characters: the export is untrusted input."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in line)
