"""`knockback hit`: one ruling, for people."""

from typing import Any

import click

from knockback._cli.dice import ask_into, dice_flags, how_to_give, seed_given
from knockback._cli.output import say, show_json, show_ruling
from knockback._cli.request import format_flags, games_group, request_command
from knockback._contract import read_request
from knockback._engine.answers import Needs, Resolved
from knockback._games.registry import GAMES, Game, asked_choices
from knockback._games.rulings import card_of, rule_on

_HELP = """Rule on one hit in {title}.

With no dice you get a ruling card: what to roll against what, and what follows.

\b
Examples:
  knockback hit {name} {example}
  knockback hit {name} {example} --wall 15:stone --auto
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
        from knockback._render.markdown import ruling_markdown

        click.echo(ruling_markdown(headline, steps))
        return
    show_ruling(headline, steps)
    if card:
        click.echo()
        say("Add --ask to type real dice, or --auto to have them rolled.", dim=True)


def _converse(request: dict[str, Any]) -> Resolved:
    for field in asked_choices(GAMES[request["game"]]):
        request["choices"].setdefault(field.name, "ask")
    while isinstance(answer := rule_on(read_request(request)), Needs):
        ask_into(request, answer.needs)
    return answer


def _command(game: Game) -> click.Command:
    help = _HELP.format(title=game.title, name=game.name, example=game.display.examples["hit"])
    return request_command(game, help, [*format_flags(), *dice_flags()], _hit)


command = games_group("hit", "Rule on one hit, with real dice, ours or none.", _command)
