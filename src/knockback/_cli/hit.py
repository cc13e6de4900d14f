"""`knockback hit`: one ruling, for people."""

from typing import Any

import click

from knockback._cli.dice import ask_knockdown, ask_roll, dice_flags, how_to_give, seed_given
from knockback._cli.output import say, show_json, show_ruling
from knockback._cli.request import format_flags, request_command
from knockback._contract import card_of, read_request, rule_on
from knockback._engine.answers import Needs, Resolved
from knockback._games.table import GAMES
from knockback._render.markdown import ruling_markdown
from knockback._schema.fields import fields_of

_HELP = """Rule on one hit in {title}.

With no dice you get a ruling card: what to roll against what, and what follows.

\b
Examples:
  knockback hit {name} {example}
  knockback hit {name} {example} --wall 15:stone --auto
"""
_EXAMPLES = {"mm3": "--strength 7 --damage 3 --trade 4", "victorious": "--damage 4 --con-prime"}


@click.group("hit")
def command() -> None:
    """Rule on one hit, with real dice, ours or none.

    \b
    Examples:
      knockback hit mm3 --strength 7 --damage 3 --trade 4
      knockback hit victorious --damage 4
    """


def _hit(request: dict[str, Any], params: dict[str, Any]) -> None:
    request["seed"] = seed_given(params)
    answer = _converse(request) if params["ask"] else rule_on(read_request(request))
    undiced = not request["rolls"] and request["seed"] is None
    card = card_of(read_request(request)) if undiced and isinstance(answer, Needs) else None
    if params["json"]:
        show_json(answer.to_dict() | ({"card": card} if card else {}))
        return
    if card:
        headline, steps = card.headline, card.steps
    elif isinstance(answer, Needs):
        headline, steps = f"Next: {how_to_give(answer.needs)}", answer.steps
    else:
        headline, steps = answer.headline, answer.steps
    if params["markdown"]:
        click.echo(ruling_markdown(headline, steps))
        return
    show_ruling(headline, steps)
    if card:
        click.echo()
        say("Add --ask to type real dice, or --auto to have them rolled.", dim=True)


def _converse(request: dict[str, Any]) -> Resolved:
    if "knockdown" in fields_of(GAMES[request["game"]].choices):
        request["choices"].setdefault("knockdown", "ask")
    while isinstance(answer := rule_on(read_request(request)), Needs):
        if answer.needs.dice:
            request["rolls"][answer.needs.key] = ask_roll(answer.needs)
        else:
            request["choices"]["knockdown"] = ask_knockdown(answer.needs)
    return answer


for _game in GAMES.values():
    _help = _HELP.format(title=_game.title, name=_game.name, example=_EXAMPLES[_game.name])
    command.add_command(request_command(_game, _help, [*format_flags(), *dice_flags()], _hit))
