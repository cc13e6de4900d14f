"""The contract: one request in, one answer out, the same through every door."""

from collections.abc import Mapping
from typing import Any, overload

import msgspec

from knockback import mm3, victorious
from knockback._engine.answers import Needs, Resolved
from knockback._engine.course_checks import check_as_sent
from knockback._engine.drivers.play import check_seed
from knockback._engine.odds import Odds
from knockback._engine.request import BaseRequest
from knockback._errors import KnockbackError
from knockback._games.registry import GAMES, any_request, game_of
from knockback._games.rulings import odds_of, rule_on
from knockback._schema.checking import checked, parse_json
from knockback._text.encoding import MEGABYTE, decode_text

REQUEST_LIMIT_MB = 16


@overload
def resolve(request: mm3.Request) -> mm3.Resolved | mm3.Needs: ...
@overload
def resolve(request: victorious.Request) -> victorious.Resolved | Needs: ...
@overload
def resolve(request: Mapping[str, Any]) -> Resolved | Needs: ...
def resolve(request: Mapping[str, Any] | BaseRequest) -> Resolved | Needs:
    """Rule on one hit.

    The answer's `status` is "resolved", or "needs" if a roll or a choice is missing: add it to
    the request and call again. Raises KnockbackError for a request that is wrong or illegal.
    """
    return rule_on(read_request(request))


def odds(request: Mapping[str, Any] | BaseRequest) -> Odds:
    """The exact chances of one hit, with the rolls that are given held fixed.

    The cost grows with the number of obstacles and of dice totals, never exponentially.
    Raises KnockbackError for a request that is wrong, illegal or too large.
    """
    return odds_of(read_request(request))


def read_request(data: object) -> BaseRequest:
    """Check a request. A typed one is checked too, since building a Struct checks nothing."""
    if isinstance(data, BaseRequest):
        try:
            data = msgspec.to_builtins(data)
        except (TypeError, RecursionError) as error:
            raise KnockbackError(f"A request holds plain values only: {error}.") from None
    # msgspec remembers how to read a class, but works a union out afresh each time.
    game = GAMES.get(str(data.get("game"))) if isinstance(data, dict) else None
    return legal(checked(data, game.request if game else any_request()))


def decode_request(line: bytes) -> BaseRequest:
    if len(line) > REQUEST_LIMIT_MB * MEGABYTE:
        raise KnockbackError(f"A request may be at most {REQUEST_LIMIT_MB} MB.")
    try:
        return legal(msgspec.json.decode(line, type=any_request()))
    except (msgspec.DecodeError, RecursionError, UnicodeError):
        # Only a bad request pays for the slow road, which finds words for the fault.
        return read_request(parse_json(decode_text(line)))


def legal(request: BaseRequest) -> BaseRequest:
    """The checks that a fight skips, because it has made them or its GM may overrule them."""
    check_seed(request.seed)
    check_as_sent(request)
    game_of(request).check_unforced(request)
    return request
