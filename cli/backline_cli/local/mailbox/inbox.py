"""The mailbox's storage: a Maildir, which any mail program can also open."""

import email
import email.policy
import mailbox
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from email.message import EmailMessage
from pathlib import Path
from threading import Lock

from backline_mail import mime
from backline_mail.trimming import trim


@dataclass(frozen=True)
class Listing:
    """One row of the inbox. `asks` is true if the mail asks for a move."""

    key: str
    arrived: datetime
    sender: str
    to: str
    subject: str
    match: str
    asks: bool


class Inbox:
    """Safe to share between threads. An unknown key raises `KeyError`."""

    def __init__(self, directory: Path) -> None:
        for folder in ("", "tmp", "new", "cur"):
            (directory / folder).mkdir(mode=0o700, exist_ok=True)
        self._directory = directory
        self._listings: dict[str, Listing] = {}
        self._lock = Lock()

    def add(self, raw: bytes) -> None:
        with self._lock:
            mailbox.Maildir(self._directory).add(raw.replace(b"\r\n", b"\n"))

    def newest_first(self) -> list[Listing]:
        with self._lock:
            self._listings = {
                key: self._listings.get(key) or _listing(key, path)
                for key, path in self._files("new", "cur").items()
            }
            return sorted(self._listings.values(), key=lambda m: (m.arrived, m.key), reverse=True)

    def unread(self) -> set[str]:
        return set(self._files("new"))

    def mark_read(self, key: str) -> None:
        with self._lock, suppress(KeyError):
            self._files("new")[key].rename(self._directory / "cur" / f"{key}:2,S")

    def raw(self, key: str) -> bytes:
        with self._lock:
            return self._files("new", "cur")[key].read_bytes()

    def message(self, key: str) -> EmailMessage:
        return email.message_from_bytes(self.raw(key), policy=email.policy.default)

    def _files(self, *folders: str) -> dict[str, Path]:
        return {
            path.name.partition(":")[0]: path
            for folder in folders
            for path in (self._directory / folder).glob("[!.]*")
        }


def _listing(key: str, path: Path) -> Listing:
    mail = mime.parse(trim([path.read_bytes()]).raw)
    return Listing(
        key=key,
        arrived=datetime.fromtimestamp(path.stat().st_mtime, UTC).astimezone(),
        sender=mail.words("From"),
        to=mail.words("To"),
        subject=mail.words("Subject") or "(no subject)",
        match=mail.words("X-Backline-Match"),
        asks="X-Backline-Turn" in mail,
    )
