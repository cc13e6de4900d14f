"""M31, M35 and M38: Mutants & Masterminds in a fight."""

from functools import partial

from msgspec.structs import replace

from knockback._engine.answers import Need, Step
from knockback._engine.dice import D20
from knockback._engine.narration import added
from knockback._engine.request import roll_key
from knockback._engine.rolls import Rolls, UnansweredError
from knockback._engine.turns import (
    Cost,
    Done,
    Manoeuvre,
    Struck,
    TurnRules,
    bar_to_rising,
    is_prone,
    without,
)
from knockback._games.mm3.answer import Impact, Resolved
from knockback._games.mm3.bracing import bar_to_defending, bar_to_starting
from knockback._games.mm3.checks import PassCheck
from knockback._games.mm3.damage import KNOCKDOWN_DEGREES, Blow, resist, victim_of
from knockback._games.mm3.headline import harm
from knockback._games.mm3.landing import acrobatics_of
from knockback._games.mm3.request import Brace, Character, Request
from knockback._games.mm3.state import sheet_after, state_of, tidied
from knockback._games.mm3.story import Story
from knockback._text.names import listed
from knockback._text.units import counted

KIP_UP_DC = 20


def _brace(brace: Brace, sheet: Character, rolls: Rolls) -> Done:
    """M35."""
    deed = "braces" if brace == "plain" else f"braces, going {brace}"
    return Done(replace(sheet, brace=brace), deed, "move", ends_turn=True)


def _defend(sheet: Character, rolls: Rolls) -> Done:
    return Done(replace(sheet, defending=True), "Defends", "standard")


def _stand(sheet: Character, rolls: Rolls) -> Done:
    return Done(without(sheet, "prone"), "stands up", "free" if sheet.instant_up else "move")


def _kip_up(sheet: Character, rolls: Rolls) -> Done | Need:
    """M38: a failed try still stands up, at the usual cost."""
    skill, bonus = acrobatics_of(sheet)
    check = PassCheck("stand", "target", f"{skill} to spring up", bonus, KIP_UP_DC, "table")
    try:
        free = rolls.answer(check)
    except UnansweredError:
        return Story(Request(target=sheet), rolls).need(check)
    result = "a free action" if free else "it takes a move action"
    total = added({"rolled": rolls.used[check.key].face, skill: bonus})
    text = f"{total}, against DC {check.dc}: {result}."
    deed = "springs up" if free else "stands up"
    return Done(
        without(sheet, "prone"), deed, "free" if free else "move", (Step("M38", text, "B"),)
    )


def _bar_to_standing(sheet: Character) -> str | None:
    return "The incapacitated stay prone (M10)." if _is_out(sheet) else bar_to_rising(sheet)


def _is_out(sheet: Character) -> bool:
    return "incapacitated" in sheet.conditions


def _overspent(sheet: Character, spent: tuple[Cost, ...]) -> str | None:
    """M38."""
    actions = [cost for cost in spent if cost != "free"]
    for condition in ("dazed", "staggered"):
        if condition in sheet.conditions and len(actions) > 1:
            return f"is {condition}, and has one action a turn (M38)"
    if len(actions) > 2 or actions.count("standard") > 1:
        return "has a standard and a move action a turn, or two moves (M38)"
    return None


def _hurt_bystander(
    request: Request, impact: Impact, number: int, rolls: Rolls
) -> Struck | Need | None:
    """M31: resisted as an impact is, with no tumbling and no knockback."""
    if not impact.bystander_rank:
        return None
    sheet, story = request.target, Story(request, rolls)
    blow = Blow(roll_key("bystander", number), "Toughness as a bystander", impact.bystander_rank)
    before = state_of(sheet)
    try:
        after = rolls.settle(
            resist(victim_of(sheet, request.options.degree_bands, story), blow, before)
        )
    except UnansweredError as stop:
        return story.need(stop.question)
    renewed = _dazing(story.degrees.get(blow.key, 0))
    return Struck(sheet_after(sheet, after), listed(harm(before, after)), story.steps, renewed)


def _dazing(*degrees: int) -> tuple[str, ...]:
    return ("dazed",) if KNOCKDOWN_DEGREES in degrees else ()


def _renewed(answer: Resolved) -> tuple[str, ...]:
    return _dazing(
        0 if answer.knockdown else answer.degrees, *(each.degrees for each in answer.impacts)
    )


def _stance(sheet: Character) -> str | None:
    braced = {None: "", "plain": "braced"}.get(sheet.brace, f"braced, {sheet.brace}")
    return listed(filter(None, (braced, "Defending" * sheet.defending))) or None


def _bracing(label: str, brace: Brace) -> Manoeuvre:
    return Manoeuvre(
        label,
        partial(_brace, brace),
        partial(bar_to_starting, brace=brace),
        offered=lambda sheet: brace != "defenseless" or sheet.withstand_damage,
    )


TURNS = TurnRules(
    rule="M38",
    initiative_die=D20,
    initiative_bonus=lambda sheet: sheet.agility if sheet.initiative is None else sheet.initiative,
    tie_break=lambda sheet: (sheet.dodge, sheet.agility),
    manoeuvres={
        "stand": Manoeuvre("Stand up", _stand, _bar_to_standing, is_prone),
        "kip_up": Manoeuvre(
            "Spring up",
            _kip_up,
            _bar_to_standing,
            lambda sheet: is_prone(sheet) and sheet.acrobatics is not None and not sheet.instant_up,
        ),
        "brace": _bracing("Brace", "plain"),
        "brace_vulnerable": _bracing("Brace, vulnerable", "vulnerable"),
        "brace_defenseless": _bracing("Brace, defenseless", "defenseless"),
        "defend": Manoeuvre("Defend", _defend, bar_to_defending),
    },
    tidied=tidied,
    recovered=lambda sheet: replace(sheet, bruises=0, conditions=(), brace=None, defending=False),
    is_out=_is_out,
    health=lambda sheet: counted(sheet.bruises, "bruise") if sheet.bruises else None,
    hurt_bystander=_hurt_bystander,
    stance=_stance,
    relaxed=lambda sheet: replace(sheet, brace=None, defending=False),
    fleeting=("dazed",),
    renewed=_renewed,
    knockdown=lambda answer: answer.knockdown if answer.degrees == KNOCKDOWN_DEGREES else None,
    overspent=_overspent,
    obstacle_toughness=lambda sheet: sheet.toughness,
)
