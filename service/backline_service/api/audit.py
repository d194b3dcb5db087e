"""Routes that give what `backline verify` checks."""

from itertools import islice

from flask import Response

from backline_matches.audit import service as audit
from backline_matches.audit.rules import receipts
from backline_matches.core.service import load_match
from backline_schemas.api.requests import ReceiptsQuerySchema
from backline_schemas.api.responses import PublicKeysSchema, ReceiptsSchema
from backline_service.api import auth
from backline_service.api.base import Routes, json_response
from backline_service.api.bodies import Body, move_body
from backline_service.context import client, host

RECEIPTS_A_PAGE = 200

routes = Routes("verifying", "Receipts, and the sealed record of a finished match.")


@routes.operation(
    "GET",
    "/v1/public-keys",
    "listPublicKeys",
    answers=(200, PublicKeysSchema, "The keys."),
    needs_store=False,
)
def list_public_keys() -> Body:
    """List the keys that sign this server's receipts and exports"""
    return {"public_keys": receipts.public_keys(host().keyring)}


@routes.operation(
    "GET",
    "/v1/matches/<match_id>/receipts",
    "listReceipts",
    query=ReceiptsQuerySchema,
    answers=(200, ReceiptsSchema, "Your moves, replaced ones too."),
    security=auth.HOLDERS,
    refuses=("rate-limited",),
)
def list_receipts(query: Body, match_id: str) -> Body:
    """Fetch the receipts of your moves, whether made here, by link or by reply"""
    match = load_match(host(), match_id)
    seat = auth.seated_reader(match)
    moves = audit.moves_of(host(), match, seat, client())
    later = list(islice((m for m in moves if m[1] > query["after"]), RECEIPTS_A_PAGE + 1))
    return {
        "receipts": [move_body(match, *move) for move in later[:RECEIPTS_A_PAGE]],
        "more": len(later) > RECEIPTS_A_PAGE,
    }


@routes.operation(
    "GET",
    "/v1/matches/<match_id>/export",
    "exportMatch",
    answers=(200, "Export", "The whole record, with no address or credential."),
    security=auth.WATCHERS,
    refuses=("match-not-finished", "rate-limited"),
)
def export_match(match_id: str) -> Response:
    """Export a finished match

    It holds the seed, every answer and every event of the game, those that were secret too.
    """
    match = load_match(host(), match_id)
    auth.reader(match)
    return json_response(audit.export(host(), match, client()))
