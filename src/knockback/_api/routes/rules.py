"""House rules as a file, and the rules in a table's own numbers."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from knockback._api.endpoint import FIGHT, Call, Routes
from knockback._api.messages import Query
from knockback._engine.narration import Rule
from knockback._games.handout import Handout, handout_of
from knockback._games.house_rules import HouseRules
from knockback._games.registry import GAMES, read_options, rulebook_of
from knockback._importers.house_rules import read_house_rules
from knockback._schema.checking import checked, parse_json
from knockback._schema.fields import Name, about
from knockback._services.fights import fight_named, house_rules_of

ROUTES = Routes()


class TableRules(Struct, frozen=True):
    rules: dict[str, Rule]
    handout: Handout


class _Named(Query, frozen=True, kw_only=True):
    name: Annotated[Name | None, about("Name", "For house rules that state none.")] = None


class _Draft(_Named, frozen=True, kw_only=True):
    options: Annotated[
        str, Meta(max_length=2000), about("Options", "A JSON object, laid over the fight's own.")
    ] = "{}"


def _drafted(call: Call, query: _Draft) -> HouseRules:
    own = house_rules_of(call.store, call.fight, query.name)
    changes = checked(parse_json(query.options), dict[str, Any], "options")
    options = read_options(GAMES[own.game], own.options | changes)
    return HouseRules(own.game, own.name, msgspec.to_builtins(options))


@ROUTES.add("GET", f"{FIGHT}/rules", reply=TableRules)
def get_rules(call: Call, query: _Draft) -> object:
    """Every rule in this fight's own numbers, and those that make a handout."""
    house_rules = _drafted(call, query)
    game = GAMES[house_rules.game]
    return TableRules(
        rulebook_of(game, read_options(game, house_rules.options)), handout_of(house_rules)
    )


@ROUTES.add("GET", f"{FIGHT}/house-rules.toml", reply="application/toml")
def export_house_rules(call: Call, query: _Draft) -> object:
    """The fight's options as a house-rules file."""
    return _drafted(call, query).to_toml()


@ROUTES.add("POST", f"{FIGHT}/house-rules/read", reply=HouseRules)
def read_rules_file(call: Call, body: bytes, query: _Named) -> object:
    """Read a house-rules file for this fight's game. Nothing changes."""
    game = fight_named(call.store, call.fight).system
    return read_house_rules(body, game, query.name or "House rules")
