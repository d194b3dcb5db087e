"""Settings, read once from the environment and checked before anything starts."""

import os
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from importlib.metadata import version
from pathlib import Path
from urllib.parse import urlsplit

from backline_schemas.addresses import read_mailbox
from backline_schemas.errors import SettingsError

MIN_SECRET_LENGTH = 32
DEFAULT_MAIL_HOLD_SECONDS = 120
_MAX_REPLY_NAME = 20
_SMTP_SCHEMES = ("smtp", "smtp+starttls", "smtps")
_PERIODS = {"second": 1, "minute": 60, "hour": 3600, "day": 86400}

VERSION = version("backline")


@dataclass(frozen=True, kw_only=True)
class Settings:
    redis_url: str = field(repr=False)
    base_url: str
    secret_key: str = field(repr=False)
    operator_key: str = field(repr=False)
    smtp_url: str = field(repr=False)
    names_relay: bool = True
    """False if `smtp_url` is only the local mailbox."""
    mail_from: str
    mail_hold_seconds: int = DEFAULT_MAIL_HOLD_SECONDS
    rate_limits: bool = True
    smtp_connections: int = 10
    smtp_rate: tuple[tuple[int, int], ...] = ()
    """The provider's limits, each as so many mails in so many seconds."""

    reply_address: str | None = None
    inbound_key: str | None = field(default=None, repr=False)
    imap_url: str | None = field(default=None, repr=False)
    listen_url: str | None = None
    dkim_key_file: str | None = None
    dkim_selector: str = "backline"

    creators: tuple[str, ...] | None = None
    """The addresses and `@domains` that may create matches, or None for anyone."""
    lobby: bool = False
    private_webhooks: bool = False

    old_secret_keys: tuple[str, ...] = field(default=(), repr=False)
    operator_mail: str | None = None
    proxies: int | None = None
    """None for one, if the base URL is https and the peer is on a private network."""
    redis_replicas: int = 0
    trust_redis: bool = False
    retention_days: int = 0
    backup_dir: Path = Path("backups")
    backups_kept: int = 7

    @property
    def sending_domain(self) -> str:
        return read_mailbox(self.mail_from)[1].rpartition("@")[2]


def read_settings(environ: Mapping[str, str] = os.environ) -> Settings:
    env = {name: value.strip() for name, value in environ.items() if value.strip()}
    secret_key = _secret(env, "BACKLINE_SECRET_KEY")
    operator_key = _secret(env, "BACKLINE_OPERATOR_KEY")
    base_url = _base_url(env, "BACKLINE_BASE_URL")
    redis_url = _redis_url(env, "BACKLINE_REDIS_URL")
    by_sentinel = redis_url.startswith("redis+sentinel://")
    local_smtp_url = _url(env, "BACKLINE_LOCAL_SMTP_URL", "smtp://127.0.0.1:25", "smtp")
    return Settings(
        secret_key=secret_key,
        operator_key=operator_key,
        base_url=base_url,
        redis_url=redis_url,
        smtp_url=_url(env, "BACKLINE_SMTP_URL", local_smtp_url, *_SMTP_SCHEMES),
        names_relay="BACKLINE_SMTP_URL" in env,
        mail_from=_mailbox(env, "BACKLINE_MAIL_FROM", "Backline <backline@localhost>"),
        mail_hold_seconds=_whole(
            env, "BACKLINE_MAIL_HOLD_SECONDS", DEFAULT_MAIL_HOLD_SECONDS, 3600
        ),
        rate_limits=_switch(env, "BACKLINE_RATE_LIMITS", True),
        smtp_connections=_whole(
            env, "BACKLINE_SMTP_CONNECTIONS", Settings.smtp_connections, 100, 1
        ),
        smtp_rate=_rates(env, "BACKLINE_SMTP_RATE"),
        reply_address=_reply_address(env, "BACKLINE_REPLY_ADDRESS"),
        inbound_key=_optional(_secret, env, "BACKLINE_INBOUND_KEY"),
        imap_url=_optional(_url, env, "BACKLINE_IMAP_URL", "", "imaps", "imap+starttls", "imap"),
        listen_url=_optional(_url, env, "BACKLINE_LISTEN_URL", "", "smtp", "lmtp"),
        dkim_key_file=_key_file(env, "BACKLINE_DKIM_KEY_FILE"),
        dkim_selector=env.get("BACKLINE_DKIM_SELECTOR", Settings.dkim_selector),
        creators=_creators(env, "BACKLINE_CREATORS"),
        lobby=_switch(env, "BACKLINE_LOBBY", False),
        private_webhooks=_switch(env, "BACKLINE_PRIVATE_WEBHOOKS", False),
        old_secret_keys=_secrets(env, "BACKLINE_OLD_SECRET_KEYS"),
        operator_mail=_optional(_address, env, "BACKLINE_OPERATOR_MAIL"),
        proxies=_whole(env, "BACKLINE_PROXIES", 0, 9) if "BACKLINE_PROXIES" in env else None,
        redis_replicas=_whole(env, "BACKLINE_REDIS_REPLICAS", 1 if by_sentinel else 0, 9),
        trust_redis=_switch(env, "BACKLINE_TRUST_REDIS", False),
        retention_days=_whole(env, "BACKLINE_RETENTION_DAYS", 0, 36500),
        backup_dir=_backup_dir(env, "BACKLINE_BACKUP_DIR", base_url),
        backups_kept=_whole(env, "BACKLINE_BACKUPS_KEPT", Settings.backups_kept, 1000),
    )


def _optional(
    read: Callable[..., str], env: Mapping[str, str], name: str, *more: str
) -> str | None:
    return read(env, name, *more) if name in env else None


def _secret(env: Mapping[str, str], name: str) -> str:
    value = env.get(name, "")
    if not value:
        fault = "is not set"
    elif len(value) < MIN_SECRET_LENGTH:
        fault = f"is shorter than {MIN_SECRET_LENGTH} characters"
    else:
        return value
    raise SettingsError(f"{name} {fault}. Make one with: openssl rand -hex 32")


def _secrets(env: Mapping[str, str], name: str) -> tuple[str, ...]:
    return tuple(_secret({name: key}, name) for key in _items(env.get(name, "")))


def _base_url(env: Mapping[str, str], name: str) -> str:
    if name not in env and "BACKLINE_SMTP_URL" in env:
        relay = _url(env, "BACKLINE_SMTP_URL", "", *_SMTP_SCHEMES)
        if urlsplit(relay).hostname not in ("localhost", "127.0.0.1", "::1"):
            raise SettingsError(
                f"BACKLINE_SMTP_URL names a real relay, but {name} is not set, so players would be "
                "mailed links that work only on this machine. Set it to the address at which they "
                "reach this server. To mail only yourself, set it to http://127.0.0.1:PORT."
            )
    return _url(env, name, "http://127.0.0.1:8000", "http", "https").rstrip("/")


def _redis_url(env: Mapping[str, str], name: str) -> str:
    # A Sentinel URL lists several hosts, and is checked where it is taken apart.
    if env.get(name, "").startswith("redis+sentinel://"):
        return env[name]
    return _url(env, name, "redis://127.0.0.1:6379/0", "redis", "rediss", "unix", "redis+sentinel")


def _url(env: Mapping[str, str], name: str, default: str, *schemes: str) -> str:
    value = env.get(name, default)
    try:
        parts = urlsplit(value)
        placed = parts.path if parts.scheme == "unix" else parts.hostname and parts.port != 0
    except ValueError:
        raise SettingsError(f"{name} is not a URL with a valid host and port.") from None
    if parts.scheme not in schemes or not placed:
        starts = " or ".join(f"{scheme}://" for scheme in schemes)
        raise SettingsError(f"{name} must be a URL that starts with {starts}")
    return value


def _mailbox(env: Mapping[str, str], name: str, default: str) -> str:
    value = env.get(name, default)
    with suppress(ValueError):
        if value.isprintable() and read_mailbox(value):
            return value
    raise SettingsError(f"{name} must be one mail address, like Club <play@example.org>.")


def _address(env: Mapping[str, str], name: str) -> str:
    return read_mailbox(_mailbox(env, name, ""))[1].lower()


def _reply_address(env: Mapping[str, str], name: str) -> str | None:
    address = _optional(_address, env, name)
    if address and len(address.rpartition("@")[0]) > _MAX_REPLY_NAME:
        raise SettingsError(
            f"{name} can have up to {_MAX_REPLY_NAME} characters before the @, to leave room for "
            "a token."
        )
    for route in ("BACKLINE_IMAP_URL", "BACKLINE_LISTEN_URL"):
        if route in env and not address:
            raise SettingsError(f"{route} reads replies, so it needs {name} too.")
    return address


def _creators(env: Mapping[str, str], name: str) -> tuple[str, ...] | None:
    value = env.get(name, "anyone").lower()
    if value in ("anyone", "operator"):
        return None if value == "anyone" else ()
    if not all("@" in item for item in _items(value)):
        raise SettingsError(
            f"{name} must be anyone, operator, or a list of addresses and @domains."
        )
    return _items(value)


def _key_file(env: Mapping[str, str], name: str) -> str | None:
    """systemd's LoadCredential gives the service a copy of a file that only root can read."""
    path, credentials = env.get(name), env.get("CREDENTIALS_DIRECTORY")
    if path and credentials and (copy := Path(credentials, Path(path).name)).exists():
        return str(copy)
    return path


def _backup_dir(env: Mapping[str, str], name: str, base_url: str) -> Path:
    """systemd names the service's StateDirectory. One user's servers each get a folder."""
    if name in env:
        return Path(os.path.expanduser(env[name])).absolute()  # noqa: PTH111
    if "STATE_DIRECTORY" in env:
        return Path(env["STATE_DIRECTORY"].partition(":")[0], "backups")
    # Path.home() raises for a user with no home, who may well need no folder.
    state = os.environ.get("XDG_STATE_HOME") or os.path.expanduser("~/.local/state")  # noqa: PTH111
    return Path(state, "backline", re.sub(r"[^\w.]+", "-", base_url.partition("://")[2]))


def _rates(env: Mapping[str, str], name: str) -> tuple[tuple[int, int], ...]:
    rates = []
    for text in re.split("[,;]", env[name].lower()) if name in env else ():
        found = re.fullmatch(r"\s*([1-9][0-9]{0,8})\s*(?:/|per|an?)\s*([a-z]+?)s?\s*", text)
        periods = [n for word, n in _PERIODS.items() if found and word.startswith(found[2])]
        if not (found and periods):
            raise SettingsError(
                f"{name} must be like 14/second or 14/second,50000/day. "
                "A limit is for a second, minute, hour or day."
            )
        rates.append((int(found[1]), periods[0]))
    return tuple(rates)


def _items(text: str) -> tuple[str, ...]:
    return tuple(text.replace(",", " ").split())


def _whole(env: Mapping[str, str], name: str, default: int, most: int, least: int = 0) -> int:
    value = env.get(name, str(default))
    if not (value.isascii() and value.isdigit() and least <= int(value) <= most):
        raise SettingsError(f"{name} must be a whole number from {least} to {most}.")
    return int(value)


def _switch(env: Mapping[str, str], name: str, default: bool) -> bool:
    value = env.get(name, "on" if default else "off").lower()
    if value not in ("on", "off"):
        raise SettingsError(f"{name} must be on or off.")
    return value == "on"
