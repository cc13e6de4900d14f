"""House rules as a file, and the rules in a table's own numbers."""

from typing import Annotated

from msgspec import Struct

from knockback._engine.narration import Rule
from knockback._games.handout import Handout, handout_of
from knockback._games.house_rules import HouseRules
from knockback._games.table import rulebook_of
from knockback._importers.house_rules import read_house_rules
from knockback._schema.fields import Name, about
from knockback._services.fights import fight_named, house_rules_of
from knockback._web.endpoint import Call
from knockback._web.messages import Query
from knockback._web.routes.listing import FIGHT, Routes

ROUTES = Routes()


class TableRules(Struct, frozen=True):
    rules: dict[str, Rule]
    handout: Handout


class _Named(Query, frozen=True, kw_only=True):
    name: Annotated[Name | None, about("Name", "For house rules that state none.")] = None


@ROUTES.add("GET", f"{FIGHT}/rules", query=_Named, reply=TableRules)
def get_rules(call: Call) -> object:
    """Every rule in this fight's own numbers, and those that make a handout."""
    fight = fight_named(call.fight)
    return TableRules(
        rulebook_of(fight.rules, fight.options),
        handout_of(house_rules_of(call.fight, call.query.name)),
    )


@ROUTES.add("GET", f"{FIGHT}/house-rules.toml", query=_Named, reply="application/toml")
def export_house_rules(call: Call) -> object:
    """The fight's options as a house-rules file."""
    return house_rules_of(call.fight, call.query.name).to_toml()


@ROUTES.add("POST", f"{FIGHT}/house-rules/read", body=bytes, query=_Named, reply=HouseRules)
def read_rules_file(call: Call) -> object:
    """Read a house-rules file for this fight's game. Nothing changes."""
    game = fight_named(call.fight).rules
    return read_house_rules(call.body, game, call.query.name or "House rules")
