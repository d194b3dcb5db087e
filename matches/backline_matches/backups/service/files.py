"""Taking a backup, and its file."""

import gzip
import zlib
from collections.abc import Generator, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

import msgspec

from backline_matches.auth.tokens import Keyring
from backline_matches.backups import store
from backline_matches.backups.service.folder import whole_file
from backline_matches.host import Host
from backline_matches.store import keys
from backline_matches.store.connection import open_redis
from backline_matches.store.server import count_keys
from backline_schemas.records.format import NewerFormatError, UnreadableError
from backline_schemas.records.ops import BACKUP, End, Header, Key

REDIS_TIMEOUT_SECONDS = 60
_MAX_HEADER_BYTES = 4096
_MAX_FRAME_BYTES = 2**29
_FRAMES: msgspec.msgpack.Decoder[Key | End] = msgspec.msgpack.Decoder(Key | End)


@dataclass(frozen=True, slots=True)
class Contents:
    header: Header
    end: End
    matches: int


def copy(host: Host) -> Generator[Key | End]:
    """The frames of a backup."""
    return store.copy(open_redis(host.settings, REDIS_TIMEOUT_SECONDS), host.now)


def save(
    path: Path, keyring: Keyring, frames: Iterable[Key | End], *, overwrite: bool = False
) -> Contents:
    """The file appears only once it has been read back whole."""
    with whole_file(path, overwrite=overwrite) as file:
        write(file, keyring, frames)
        return check(file)


def secret_marks(keyring: Keyring) -> list[str]:
    """One for each secret key, the current one first."""
    return [key.hex()[:16] for key in keyring.derive("backup-mark")]


def write(file: BinaryIO, keyring: Keyring, frames: Iterable[Key | End]) -> None:
    mark = secret_marks(keyring)[0]
    header = Header(format=BACKUP.version, kind="backline-backup", secret_mark=mark)
    with gzip.GzipFile("", "wb", compresslevel=3, fileobj=file) as archive:
        archive.write(BACKUP.encode(header) + b"\n")
        for frame in frames:
            packed = msgspec.msgpack.encode(frame)
            archive.write(len(packed).to_bytes(4) + packed)


def check(file: BinaryIO) -> Contents:
    """Read the whole file, and raise `UnreadableError` unless it is a complete, intact backup."""
    frames = _read(file)
    header, end, count = next(frames), None, 0
    matches: set[bytes] = set()
    for frame in frames:
        if end is not None:
            raise _damaged("it goes on after its end")
        if isinstance(frame, End):
            end = frame
        elif isinstance(frame, Key):
            _check_key(frame)
            count += 1
            if frame.name.startswith(keys.match("").encode()):
                (matches.discard if frame.kind == "none" else matches.add)(frame.name)
    if not isinstance(header, Header) or end is None or end.keys != count:
        raise _damaged("it is not complete")
    return Contents(header, end, len(matches))


def read_keys(file: BinaryIO) -> Iterator[Key]:
    return (frame for frame in _read(file) if isinstance(frame, Key))


def _read(file: BinaryIO) -> Iterator[Header | Key | End]:
    file.seek(0)
    try:
        with gzip.GzipFile(mode="rb", fileobj=file) as archive:
            yield BACKUP.decode(archive.readline(_MAX_HEADER_BYTES))
            while prefix := archive.read(4):
                yield _FRAMES.decode(archive.read(min(int.from_bytes(prefix), _MAX_FRAME_BYTES)))
    except NewerFormatError:
        raise
    except EOFError:
        raise _damaged("it is cut short") from None
    except (gzip.BadGzipFile, zlib.error, UnreadableError, ValueError):
        raise _damaged("it is corrupt, or was not made by `backline backup`") from None


def _check_key(key: Key) -> None:
    count = len(key.values)
    paired = count > 0 and count % 2 == 0
    fits = {"none": count == 0, "string": count == 1, "hash": paired, "zset": paired}
    if not keys.is_ours(key.name) or not fits.get(key.kind, count > 0):
        raise _damaged("it holds a key that Backline can't have written")


def _damaged(reason: str) -> UnreadableError:
    return UnreadableError(f"The backup can't be used: {reason}. Nothing was written.")


def estimate_frames(host: Host) -> int:
    return count_keys(host.redis)
