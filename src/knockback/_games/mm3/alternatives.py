"""The legal ways to play one hit, for each side."""

from collections.abc import Iterator
from typing import get_args

from msgspec.structs import replace

from knockback._engine.request import Alternative
from knockback._games.mm3.attack import may_be_routine
from knockback._games.mm3.bracing import bar_to_starting
from knockback._games.mm3.plan import bar_to_knockback, max_trade
from knockback._games.mm3.request import Brace, Character, Request


def trades(request: Request) -> list[Alternative]:
    """M5, M6: declining knockback, then each trade up to the cap."""
    choices = request.choices
    declined = replace(
        request,
        choices=replace(choices, knockback=False, trade=0, aimed=False),
        scene=request.scene and replace(request.scene, toward=None),
    )
    if bar_to_knockback(request.attack):
        return [Alternative("No knockback", declined)]
    return [Alternative("Decline", declined)] + [
        Alternative(
            f"Trade {trade}",
            replace(request, choices=replace(choices, knockback=True, trade=trade)),
        )
        for trade in range(max_trade(request) + 1)
    ]


def trades_and_knockdowns(request: Request) -> list[Alternative]:
    """M19: each trade without the knockdown, and then each with it."""
    never, always = (
        trades(replace(request, choices=replace(request.choices, knockdown=when)))
        for when in ("never", "always")
    )
    return never + [replace(each, label=f"{each.label}, knockdown") for each in always]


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
    return list(_against(request, sheets)), list(dict.fromkeys(bars))


def _against(request: Request, sheets: dict[str, Character]) -> Iterator[Alternative]:
    for label, sheet in sheets.items():
        choices = request.choices
        if choices.to_hit == "routine" and not may_be_routine(request.attacker, sheet):
            choices = replace(choices, to_hit="roll")
        yield Alternative(label, replace(request, target=sheet, choices=choices))
