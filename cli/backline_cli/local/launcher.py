"""Starts Redis, the mailbox, a worker and the API, and keeps them running."""

import os
import socket
import sys
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path

import click
from redis import RedisError

from backline_cli.local import CannotRunError, api, kept_settings
from backline_cli.local.child import Child
from backline_cli.local.data_dir import (
    lack_of_room,
    load_or_create_secrets,
    lock_data_dir,
    publish_settings,
    write_values,
)
from backline_cli.local.mailbox.servers import LocalMailbox, local_mailbox
from backline_cli.local.redis_server import PrivateRedis
from backline_cli.local.supervisor import Supervisor
from backline_matches.backups.service import automatic
from backline_matches.host import Host, connect
from backline_matches.ops.service import health
from backline_matches.people.service.practice import start_practice
from backline_matches.settings import Settings, read_settings
from backline_matches.store.backups import is_restoring
from backline_matches.store.connection import open_redis
from backline_matches.store.server import ping

START_SECONDS = 60
# Shorter than the default, because the user is watching the local mailbox.
LOCAL_MAIL_HOLD_SECONDS = 5
LOCAL_REPLY_ADDRESS = "play@localhost"


def run_server(
    cleanup: ExitStack, asked_port: int | None, data: Path, unset: Sequence[str]
) -> None:
    """Runs until a signal raises `Stopped`. `cleanup` stops whatever was started."""
    children_lock = cleanup.enter_context(lock_data_dir(data))
    supervisor = Supervisor(cleanup, _warn, partial(lack_of_room, data))
    supervisor.wait_for_room()
    chosen = kept_settings.choose_settings(data, asked_port, unset)
    port = int(chosen[kept_settings.PORT])
    api.require_free(port)
    settings = {"BACKLINE_BACKUP_DIR": str((data / "backups").absolute())}
    settings |= load_or_create_secrets(data) | chosen
    del settings[kept_settings.PORT]
    if "BACKLINE_SMTP_URL" not in settings:
        settings.setdefault("BACKLINE_REPLY_ADDRESS", LOCAL_REPLY_ADDRESS)
    checked = read_settings(settings)
    settings.setdefault("BACKLINE_BASE_URL", f"http://{api.HOST}:{port}")

    if "BACKLINE_REDIS_URL" in settings:
        _warn_unless_redis_answers(checked)
    else:
        redis = PrivateRedis(data / "redis", _warn)
        cleanup.callback(redis.stop)
        supervisor.start("Redis", redis.start)
        settings["BACKLINE_REDIS_URL"] = redis.url
    host = connect(read_settings(settings))
    host.guard.require_at_start()
    mailbox = None
    if "BACKLINE_SMTP_URL" not in settings:
        listener = settings.setdefault("BACKLINE_LISTEN_URL", f"smtp://{api.HOST}:{_free_port()}")
        mailbox = cleanup.enter_context(local_mailbox(data / "mail", port + 1, listener))
        settings["BACKLINE_LOCAL_SMTP_URL"] = mailbox.smtp_url
        settings.setdefault("BACKLINE_MAIL_HOLD_SECONDS", str(LOCAL_MAIL_HOLD_SECONDS))
    publish_settings(data, settings)

    def backline(*arguments: str) -> Child:
        # -P keeps the current directory's files from being imported.
        command = [sys.executable, "-P", "-u", "-m", "backline_cli", *arguments]
        log = data / "logs" / f"{arguments[0]}.log"
        return Child(command, log, os.environ | settings, pass_fds=[children_lock])

    supervisor.start("The worker", lambda: backline("worker"))
    supervisor.start("The API", lambda: backline("serve", "--host", api.HOST, "--port", str(port)))
    if not supervisor.wait_until(lambda: api.is_healthy(port), START_SECONDS):
        raise CannotRunError(
            f"The API is not healthy after {START_SECONDS} s. If you set BACKLINE_REDIS_URL, "
            f"check that Redis answers there. The logs are in {data / 'logs'}."
        )
    # Only now, so that a setting that stops it from starting is not kept.
    kept_settings.keep_settings(data, chosen)
    if is_restoring(host.redis):
        _warn(health.UNFINISHED_RESTORE)
    elif backup := automatic.to_restore(host):
        _warn(health.advice_to_restore(backup, "--data", str(data)))
    elif mailbox:
        match = _first_practice(host, data / "practice.env")
        if match and not supervisor.wait_until(
            partial(_has_turn_mail, mailbox, match), START_SECONDS
        ):
            _warn(f"The practice match's first mail is late. The logs are in {data / 'logs'}.")
    label, url = ("Open your mailbox", mailbox.url) if mailbox else ("Open", host.urls.base)
    click.echo(f"\nBackline is running on port {port}. {label}:\n\n    {url}\n")
    if names := kept_settings.names(chosen):
        click.echo(f"It keeps these for later starts, until you give --unset NAME: {names}.")
    click.echo(f"Ctrl-C stops it. Its data is in {data}.")
    supervisor.keep_running()


def _first_practice(host: Host, record: Path) -> str | None:
    """The new match's id, or None if this directory has had its practice match."""
    if record.exists():
        return None
    match_id = start_practice(host, "newcomer@example.org").id
    write_values(record, {"MATCH": match_id}, "Delete this file to get another practice match.")
    return match_id


def _warn(text: str) -> None:
    # The output may be a file on the disk that is full.
    with suppress(OSError):
        click.echo(text, err=True)


def _warn_unless_redis_answers(settings: Settings) -> None:
    """Only a warning, since Redis may still be starting. It explains a wait on a wrong URL."""
    try:
        with open_redis(settings) as redis:
            ping(redis)
    except RedisError as error:
        _warn(f"Waiting up to {START_SECONDS} s for the Redis in BACKLINE_REDIS_URL: {error}")


def _free_port() -> int:
    with socket.create_server((api.HOST, 0)) as probe:
        port: int = probe.getsockname()[1]
        return port


def _has_turn_mail(mailbox: LocalMailbox, match: str) -> bool:
    return any(mail.match == match and mail.asks for mail in mailbox.inbox.newest_first())
