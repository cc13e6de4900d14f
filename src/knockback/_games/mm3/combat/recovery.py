"""M58: the Recover action, a hero point's second wind, and Regeneration."""

from typing import Any

from msgspec.structs import replace

from knockback._engine.effects import imposed, marked, openly, without
from knockback._engine.events import Became, Did, Emit
from knockback._engine.fight_rules import Situation, actor
from knockback._engine.people import Privy
from knockback._engine.procedures import Procedure, certain
from knockback._games.mm3.combat.afflictions import shaking_off, to_shake_off
from knockback._games.mm3.combat.defenses import Victim
from knockback._games.mm3.conditions import HURT_NAMES, INCAPACITATED, hurt_of
from knockback._games.mm3.request import Character, Effect
from knockback._text.names import listed
from knockback._text.units import counted

_Now = Situation[Character]

_RECOVERY_DEFENSE = 2
_ROUNDS_TO_REGENERATE = 10
_ENDED_BY_HERO_POINT = ("stunned", "dazed", "fatigued")


def _first_of(sheet: Character, *names: str) -> str | None:
    """That no Affliction keeps up, since a check is the cure for one."""
    own = [each.conditions for each in sheet.effects if each.cause != "affliction"]
    return next((name for name in names if any(name in each for each in own)), None)


def _cured(sheet: Character, name: str) -> Character:
    return without(sheet, name, among=lambda each: each.cause != "affliction")


def is_hurt(sheet: Character) -> bool:
    return bool(sheet.bruises or _first_of(sheet, "staggered", "dazed"))


def is_tired(sheet: Character) -> bool:
    return bool(_first_of(sheet, "exhausted", "fatigued"))


def _no_longer(sheet: Character, name: str) -> Privy:
    return Privy(f", and is no longer {name}", "", sheet.id, name)


def _resting(now: _Now) -> Character:
    return replace(now.sheet, has_recovered=True, defense_modifier=_RECOVERY_DEFENSE)


def recover(now: _Now) -> Procedure[Any]:
    """From the worst harm; or, with none, from whatever else there is."""
    sheet, who = _resting(now), actor(now.sheet)
    if worst := _first_of(sheet, "staggered", "dazed"):
        deed = who, " recovers", _no_longer(sheet, worst), "."
        return certain(Did(deed), Became(who, _cured(sheet, worst)))
    if sheet.bruises:
        after = replace(sheet, bruises=sheet.bruises - 1)
        return certain(Did((who, " recovers from a bruise.")), Became(who, after))
    return recover_from_fatigue(now) if is_tired(sheet) else recover_from_affliction(now)


def recover_from_fatigue(now: _Now) -> Procedure[Any]:
    sheet, who = _resting(now), actor(now.sheet)
    worst = _first_of(sheet, "exhausted") or "fatigued"
    after = _cured(sheet, worst)
    if worst == "exhausted":
        after = marked(after, "fatigued", secret=worst not in openly(sheet).conditions)
    return certain(Did((who, " recovers", _no_longer(sheet, worst), ".")), Became(who, after))


def recover_from_affliction(now: _Now) -> Procedure[Any]:
    """An extra check, so a failure makes nothing worse."""
    victim = Victim(actor(now.sheet), _resting(now), now.options.degree_bands)
    checks = shaking_off(victim, 1 + len(to_shake_off(now.sheet)), worsens=False)

    def rest(state: Any, emit: Emit) -> Any:
        emit(Did((victim.who, " recovers.")))
        return state

    return replace(checks, stages=[rest, *checks.stages[:1]])


def bar_to_recovering(sheet: Character) -> str | None:
    return "Recovering is once in a fight (M58)." if sheet.has_recovered else None


def rally(now: _Now) -> Procedure[Any]:
    """A hero point ends the worst of three conditions, whatever caused it."""
    sheet, who = replace(now.sheet, hero_points=max(0, now.sheet.hero_points - 1)), actor(now.sheet)
    worst = _ended_by_hero_point(openly(sheet)) or _ended_by_hero_point(sheet)
    if worst is None:
        return certain(Did((who, " spends a hero point.")), Became(who, sheet))
    deed = who, " spends a hero point", _no_longer(sheet, worst), "."
    return certain(Did(deed), Became(who, without(sheet, worst)))


def _ended_by_hero_point(sheet: Character) -> str | None:
    return next((each for each in _ENDED_BY_HERO_POINT if each in sheet.conditions), None)


def bar_to_rallying(sheet: Character) -> str | None:
    if not sheet.hero_points:
        return "There is no hero point left to spend (M58)."
    return None if _ended_by_hero_point(sheet) else "It ends only stunned, dazed or fatigued (M58)."


def regenerated(sheet: Character, number: int) -> tuple[Character, str] | None:
    """By the end of that round. It heals damage, and not an Affliction or the GM's word."""
    if not sheet.regeneration:
        return None
    so_far, earlier = (
        sheet.regeneration * each // _ROUNDS_TO_REGENERATE for each in (number, number - 1)
    )
    bruises = min(sheet.bruises, so_far - earlier)
    healed = [counted(bruises, "bruise")] * bool(bruises)
    sheet = replace(sheet, bruises=sheet.bruises - bruises)
    for _ in range(so_far - earlier - bruises):
        wounds = [name for each in sheet.effects if _is_wound(each) for name in each.conditions]
        if not (worst := hurt_of(wounds)):
            break
        healed.append(f"being {HURT_NAMES[worst]}")
        sheet = without(sheet, HURT_NAMES[worst], among=_is_wound)
        if worst == INCAPACITATED:
            sheet = imposed(sheet, Effect(cause="damage", conditions=("staggered",)))
    return (sheet, f"regenerates from {listed(healed)}") if healed else None


def _is_wound(effect: Effect) -> bool:
    return effect.cause in ("damage", "plain")
