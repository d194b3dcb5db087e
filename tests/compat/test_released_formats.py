"""What players and programs already hold must mean the same in every later release."""

import msgspec

from backline_matches.audit.rules import receipts
from backline_matches.hooks import rules as hooks_rules
from backline_matches.model.match import seed_of
from backline_schemas.records.hooks import MintedKey, Webhook
from scripts.freeze_exports import KEYRING

PUBLIC_KEY = "1fb1b09553b01ca033fb74d8ea8034d065d68acbcae68ef1d6216616577b3f21"
RECEIPT = f"""
receipt-v1.aaaaaaaaaaaaaaaaaaaa.1.7.3.
fb2e739d0c987060b689c4a50a1d2949f008b5c44ba668bad122b78371af5a25.{PUBLIC_KEY}.
22a9410831625c8f1f35a7069402223c3e5801f966ce49964b032caba0357f42
671c03b9ab7299c6d9e05d59ca87764dad37bdacd08978839c4795647d070b0b
"""


def test_a_receipt_of_version_1_still_opens():
    (receipt,) = receipts.find_receipts(RECEIPT)

    salt = receipts.salt_of(seed_of("x", [""] * 6), receipt.seat, receipt.sequence)

    assert receipt.is_genuine
    assert receipt.move_hash == receipts.move_hash("bid-3000", salt)


def test_a_secret_still_gives_the_same_keys():
    place = hooks_rules.read_item("aaaaaaaaaaaaaaaaaaaa:1:1:1:5")

    assert receipts.public_keys(KEYRING) == [PUBLIC_KEY]
    assert hooks_rules.webhook_secrets(KEYRING, place)[0].endswith("XZS5K1CpYKSQ=")


def test_stored_keys_and_webhooks_still_load():
    key = b'{"label":"My phone","created_at":5.0,"api_key":"abc"}'
    hook = (
        b'{"url":"https://example.org/","revision":5,"resolved_turn":6,"asked_turn":7,"ended":true,'
        b'"failures":2,"not_before":9.5,"last_fault":"The connection failed.","switched_off":true}'
    )

    for stored, kind in ((key, MintedKey), (hook, Webhook)):
        assert msgspec.json.encode(msgspec.json.decode(stored, type=kind)) == stored
