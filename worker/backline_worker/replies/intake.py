"""Starting the SMTP or LMTP listener and the IMAP poller, in the worker process."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from threading import Event, Thread

from redis import RedisError

from backline_mail import dkim
from backline_matches.host import Host
from backline_matches.relay import service as relay
from backline_worker.replies import imap, listener

_STOP_SECONDS = 2


@contextmanager
def intake(host: Host, stopping: Event) -> Iterator[None]:
    """Listen and poll, as far as the settings say. Raises `SettingsError` if one can't work."""
    settings = host.settings
    dkim.signer(settings.dkim_key_file, settings.dkim_selector, settings.sending_domain)
    # A restart often brings mended settings.
    with suppress(RedisError):
        relay.probe_now(host)
    with ExitStack() as running:
        if settings.listen_url:
            running.enter_context(listener.listening(host, settings.listen_url))
        if settings.imap_url:
            arguments = (host, settings.imap_url, stopping)
            poller = Thread(target=imap.poll, args=arguments, name="imap", daemon=True)
            poller.start()
            Thread(target=imap.watch_poller, args=(host, stopping), daemon=True).start()
            running.callback(poller.join, _STOP_SECONDS)
            running.callback(stopping.set)
        yield
