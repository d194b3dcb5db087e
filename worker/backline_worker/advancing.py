"""Advancing one match, without letting its troubles hold up the others."""

import logging

from redis import RedisError

from backline_matches.advance import advance
from backline_matches.host import Host
from backline_matches.lanes import TURNS
from backline_schemas.refusals import Refusal

log = logging.getLogger(__name__)

_RETRY_SECONDS = 60


def advance_match(host: Host, match_id: str) -> None:
    try:
        host.store.change(match_id, advance)
    except RedisError:
        raise
    except Exception as error:
        if isinstance(error, Refusal) and error.code == "unknown-match":
            host.lanes.finish(TURNS, match_id)
            return
        log.exception("Could not advance match %s", match_id)
        host.lanes.postpone(TURNS, match_id, host.now() + _RETRY_SECONDS)
