"""Reads an export and receipts, and explains why a file is unreadable."""

import re
from pathlib import Path

import click
import msgspec

from backline_cli.verification.report import escaped
from backline_matches.audit import receipts
from backline_matches.audit.receipts import Receipt
from backline_schemas.export import FORMAT, VERSION, Export
from backline_schemas.typed_text import decode_text

MAX_FILE_MEGABYTES = 32


class _UnreadableError(click.ClickException):
    exit_code = 2

    def __init__(self, source: object, fault: str) -> None:
        super().__init__(escaped(f"{source!s:.200} {fault}"))


class _Header(msgspec.Struct):
    format: object = None
    version: object = None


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
    found = receipts.find_receipts(given if typed else _read_text(Path(given)))
    if not found:
        raise _UnreadableError(f"{given:.60}", "holds no whole receipt.")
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
