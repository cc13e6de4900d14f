"""The legal ways to play one hit, for each side."""

from collections.abc import Iterator
from typing import Any, get_args

from msgspec.structs import replace

from knockback._engine.request import Alternative
from knockback._games.mm3.combat.attack import may_be_routine, to_hit
from knockback._games.mm3.knockback.bracing import bar_to_starting
from knockback._games.mm3.knockback.distance import bar_to_knockback, max_trade
from knockback._games.mm3.request import Brace, Character, Request
from knockback._games.protocol import Adviser

_DECLINED: dict[str, Any] = {"knockback": False, "trade": 0, "aimed": False, "direction": "away"}


def trades(request: Request) -> list[Alternative]:
    """M5, M6: declining knockback, then each trade up to the cap."""
    choices = request.choices
    declined = replace(
        request,
        choices=replace(choices, **_DECLINED),
        scene=request.scene and replace(request.scene, toward=None),
    )
    if bar_to_knockback(request):
        return [Alternative("No knockback", declined, _DECLINED, declared=True)]
    if choices.hurl:
        thrown = {"knockback": True, "trade": 0, "aimed": choices.aimed}
        played = replace(request, choices=replace(choices, **thrown))
        return [Alternative("Throw", played, thrown, declared=True, usual=True)]
    cap = max_trade(request)
    declared = None if choices.knockback is False else min(max(0, choices.trade), cap)
    ways = [Alternative("Decline", declined, _DECLINED, declared is None, button="Off")]
    for trade in range(cap + 1):
        chosen = {"knockback": True, "trade": trade, "aimed": choices.aimed}
        played = replace(request, choices=replace(choices, **chosen))
        ways.append(
            Alternative(
                f"Trade {trade}", played, chosen, trade == declared, not trade, button=str(trade)
            )
        )
    return ways


def trades_and_knockdowns(request: Request) -> tuple[list[Alternative], list[str]]:
    """M19: each trade without the knockdown, and then each with it."""
    never, always = (
        trades(replace(request, choices=replace(request.choices, knockdown=when)))
        for when in ("never", "always")
    )
    ways = never + [
        replace(each, label=f"{each.label}, knockdown", short=f"{each.label} +KD")
        for each in always
    ]
    return ways, ["+KD: knockdown is taken whenever it is offered."]


def stances(request: Request) -> tuple[list[Alternative], list[str]]:
    """M13, M35, M36: what the target could have done on its turn, and why not the rest."""
    standing = replace(request.target, brace=None, defending=False)
    sheets = {"Stand": standing, "Defend": replace(standing, defending=True)}
    bars = []
    for brace in get_args(Brace):
        if bar := bar_to_starting(standing, brace):
            bars.append(bar)
        else:
            sheets["Brace" if brace == "plain" else f"Brace, {brace}"] = replace(
                standing, brace=brace
            )
    if to_hit(request) in ("hit", "critical"):
        bars.append("The attack is taken to hit, so Defend and exposure count for little.")
    return list(_against(request, sheets)), list(dict.fromkeys(bars))


def _against(request: Request, sheets: dict[str, Character]) -> Iterator[Alternative]:
    for label, sheet in sheets.items():
        choices = request.choices
        if choices.to_hit == "routine" and not may_be_routine(request.attacker, sheet):
            choices = replace(choices, to_hit="roll")
        short = label.replace(", vulnerable", " vuln.").replace(", defenseless", " def.")
        yield Alternative(label, replace(request, target=sheet, choices=choices), short=short)


_HARMS = ("incapacitated", "staggered", "dazed")
ADVISER = Adviser(
    goals={
        "knockout": (*_HARMS, "prone"),
        "prone": ("prone", *_HARMS),
        "distance": ("mean_travelled_ft", "prone", *_HARMS),
    },
    harms=(*_HARMS, "prone"),
    attacking=trades_and_knockdowns,
    defending=stances,
)
