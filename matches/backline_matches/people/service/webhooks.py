"""An API key's webhook, which is called when a new decision waits for the key's owner.

It is stored with the key, so it moves and dies with that. While a person has one, they stay in the
webhooks lane, and a change to what waits for them makes them due: see `changes.publish_to_person`.
"""

from msgspec.structs import replace

from backline_matches.hooks import rules as hooks_rules
from backline_matches.host import Host
from backline_matches.people.service import accounts
from backline_matches.store.lanes import WEBHOOKS, decisions_item
from backline_schemas.records.people import KeyWebhook, Person


def of_key(person: Person, key_id: str) -> KeyWebhook | None:
    return next((key.webhook for key in person.api_keys if key.id == key_id), None)


def active(person: Person | None) -> dict[str, KeyWebhook]:
    """By their keys' ids."""
    hooks = ((key.id, key.webhook) for key in (person.api_keys if person else ()))
    return {key_id: hook for key_id, hook in hooks if hook and not hook.switched_off}


def set_url(host: Host, address: str, key_id: str, url: str) -> KeyWebhook | None:
    """A blank URL removes the webhook."""
    if url := url.strip():
        hooks_rules.read_target(url, allow_private=host.settings.private_webhooks)
    accounts.count_change(host, address)

    def put(person: Person) -> KeyWebhook | None:
        before = of_key(person, key_id)
        revision = max(int(host.now() * 1000), before.revision + 1 if before else 0)
        hook = KeyWebhook(url, revision) if url else None
        person.api_keys = tuple(
            replace(key, webhook=hook) if key.id == key_id else key for key in person.api_keys
        )
        return hook

    hook = host.people.change(address, put)
    with host.transaction() as tx:
        tx.schedule(WEBHOOKS, decisions_item(address), tx.now)
    return hook
