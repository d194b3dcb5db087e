"""RQ jobs, which queues hold by dotted name. Each is harmless to run twice, or with nothing due."""

from backline_worker import consumer
from backline_worker.hooks.job import WebhookHandler
from backline_worker.notifications.delivery import MailHandler
from backline_worker.replies.job import InboundHandler
from backline_worker.searches import SearchHandler
from backline_worker.turns import TurnHandler


def advance_matches() -> None:
    consumer.current.get().drain(TurnHandler)


def search_for_bots() -> None:
    consumer.current.get().drain(SearchHandler)


def send_mail() -> None:
    consumer.current.get().drain(MailHandler)


def read_replies() -> None:
    consumer.current.get().drain(InboundHandler)


def call_webhooks() -> None:
    consumer.current.get().drain(WebhookHandler)
