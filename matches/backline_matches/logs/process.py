"""Logs, as one JSON object a line. They name matches and seats: never a bid, token or address.

An exception's text can quote any of these, so only its type and its frames are written.
"""

import json
import logging
import re
import sys
import threading
import traceback
from datetime import UTC, datetime
from pathlib import Path

from backline_matches.model.match import MissingGameError
from backline_schemas.records.format import NewerFormatError

log = logging.getLogger(__name__)

_OURS = ("backline_cli", "backline_mail", "backline_matches", "backline_service", "backline_worker")
_FIELDS = ("match", "seat", "lane")
_MAX_CAUSES = 5
# Our own messages hold none of these. This catches libraries' messages, and mistakes.
_SECRETS = re.compile(
    r"""
      (?<![^\s<>"'(,;])[^\s@<>"'(,;]+@[^\s<>"',;]+    # an address, or a URL with a password
    | \b[a-z]{1,3}[0-9](?:-[a-z0-9]+){2,}             # a token
    | \b[0-9a-f]{32,}\b                               # a key or a signature
    | \bbid-[0-9]+
    | \b(?:[0-9]{1,3}\.){3}[0-9]{1,3}\b
    """,
    re.VERBOSE | re.IGNORECASE,
)


class JsonLines(logging.Formatter):
    """Pass `extra={"match": ..., "seat": ..., "lane": ...}` to give a line those fields."""

    def format(self, record: logging.LogRecord) -> str:
        line: dict[str, object] = {
            "at": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "process": record.process,
            "message": _SECRETS.sub("[hidden]", record.getMessage()),
        }
        line |= {name: getattr(record, name) for name in _FIELDS if hasattr(record, name)}
        if record.exc_info and (error := record.exc_info[1]):
            line["error"] = summary(error)
            line["trace"] = _trace(error)
        return json.dumps(line)


def start_logging() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(JsonLines())
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.captureWarnings(True)
    for package in _OURS:
        logging.getLogger(package).setLevel(logging.INFO)
    sys.excepthook = lambda _kind, error, _trace: _log_crash(error)
    threading.excepthook = lambda crash: _log_crash(crash.exc_value)


def summary(error: BaseException) -> str:
    """`KeyError at duels.py:41 in settle`: enough to find a fault, and safe to show."""
    if isinstance(error, NewerFormatError | MissingGameError):
        return str(error)
    return " at ".join([type(error).__name__, *_frames(error)[-1:]])


def _trace(error: BaseException) -> list[str]:
    lines: list[str] = []
    cause: BaseException | None = error
    for _ in range(_MAX_CAUSES):
        if cause is not None:
            lines = [*_frames(cause), f"raised {type(cause).__name__}", *lines]
            cause = cause.__cause__ or cause.__context__
    return lines


def _frames(error: BaseException) -> list[str]:
    return [
        f"{'/'.join(Path(frame.f_code.co_filename).parts[-2:])}:{line} in {frame.f_code.co_name}"
        for frame, line in traceback.walk_tb(error.__traceback__)
    ]


def _log_crash(error: BaseException | None) -> None:
    log.critical("A fault was not handled", exc_info=error)
