"""The knockback rule as one table plays it, short enough for a page."""

from msgspec import Struct

from knockback._engine.narration import Rule, difference_in_words
from knockback._games.house_rules import HouseRules
from knockback._games.registry import GAMES, read_options, rulebook_of
from knockback._schema.fields import fields_of


class Handout(Struct, frozen=True):
    title: str
    subtitle: str
    differences: list[str]
    rules: dict[str, Rule]


def handout_of(house_rules: HouseRules) -> Handout:
    """The game's main rules, and any other that this table has changed."""
    game = GAMES[house_rules.game]
    options, source = read_options(game, house_rules.options), rulebook_of(game)
    differences = [
        f"{difference_in_words(field, value)}."
        for name, field in fields_of(game.options).items()
        if (value := getattr(options, name)) != field.default
    ]
    rules = {
        name: game.narrator.rulebook[name].under(options, noted=False)
        for name, rule in rulebook_of(game, options).items()
        if name in game.display.handout or rule != source[name]
    }
    return Handout(f"Knockback: {house_rules.name}", game.title, differences, rules)
