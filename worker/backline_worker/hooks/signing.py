"""Writing a call to a webhook, signed as Standard Webhooks has it."""

import hashlib
import json
from collections.abc import Mapping
from datetime import UTC, datetime

from standardwebhooks import Webhook as Signer

from backline_matches.auth.tokens import Keyring
from backline_matches.hooks.rules import KeyWebhookId, WebhookId, webhook_secrets
from backline_schemas.api.hooks import CALLS
from backline_worker.hooks.posting import Request


def signed_call(
    keyring: Keyring,
    hook_id: WebhookId | KeyWebhookId,
    url: str,
    topic: str,
    about: object,
    data: Mapping[str, object],
    now: float,
) -> Request:
    """Calls with the same `topic` and `about` have one id. The topic's schema picks from `data`."""
    body = json.dumps(CALLS[topic]().dump({"type": topic, "timestamp": now, "data": data}))
    digest = hashlib.sha256(f"{hook_id.item}/{topic}/{about}".encode()).hexdigest()
    call_id, sent_at = f"msg_{digest[:32]}", datetime.fromtimestamp(int(now), UTC)
    signers = map(Signer, webhook_secrets(keyring, hook_id))
    headers = {
        "Content-Type": "application/json",
        "User-Agent": "Backline",
        "webhook-id": call_id,
        "webhook-timestamp": str(int(now)),
        "webhook-signature": " ".join(each.sign(call_id, sent_at, body) for each in signers),
    }
    return Request(url=url, headers=headers, body=body.encode())
