"""An attack as it was sent, with nothing left to a name: who makes it, with what, and on whom."""

from contextlib import suppress

from msgspec.structs import replace

from knockback._engine.drivers.play import fresh_seed
from knockback._engine.request import attack_named
from knockback._errors import KnockbackError, NotFoundError
from knockback._fight.action_types import Attack, Target
from knockback._fight.board.blasts import caught_in
from knockback._fight.rulings.staging import Staging
from knockback._fight.sides import side_of
from knockback._fight.state import CombatantRef, FightState
from knockback._games.registry import asked_choices
from knockback._space.props import Prop


def pinned_attack(fight: FightState, action: Attack) -> Attack:
    """With ids and indexes for names, and with all whom its area catches as targets."""
    attacker = fight.find(action.attacker)
    action = _with_its_attack(fight, attacker, action)
    targets = _in_volley(fight, action, [_pinned_target(fight, each) for each in action.targets])
    if len({each.share for each in targets}) < len(targets) or (
        action.area_at is None and any(each.who == (each.by or attacker) for each in targets)
    ):
        raise KnockbackError("Name each target once, and not the attacker.", "targets")
    aim = action.aim
    if aim and aim.combatant is not None:
        aim = replace(aim, combatant=fight.find_target(aim.combatant))
    action = replace(
        action,
        attacker=attacker,
        targets=tuple(targets),
        along_with=(),
        aim=aim,
        spare=tuple(map(fight.find_target, action.spare)),
    )
    if action.area_at and not any(target.in_area for target in targets):
        action = with_those_caught(fight, action)
    if action.prop_seed is None and any(
        each.who not in fight.combatants for each in action.targets
    ):
        action = replace(action, prop_seed=fresh_seed())
    return action


def with_those_caught(fight: FightState, action: Attack) -> Attack:
    """Whoever is now in its area, with any dice that they have. Those who were named stay.

    It passes over those who are out already; and M62, if it is selective, over friends too.
    """
    staging, rules = Staging(fight, action), fight.rules
    assert staging.blast
    is_selective = rules.is_selective(staging.attack)
    spared = (side_of(fight.combatants[staging.attacker]), None) if is_selective else ()
    named = [each for each in action.targets if not each.in_area]
    passed_over = {*action.spare, *(each.who for each in named)}
    earlier = {each.who: each for each in action.targets}
    found = [
        earlier.get(who) or Target(who=who, in_area=True)
        for who in caught_in(fight, staging.attacker, staging.blast)
        if who not in passed_over
        for sheet in [fight.combatants.get(who)]
        if sheet is None or not (rules.is_out(sheet) or (spared and side_of(sheet) in spared))
    ]
    return replace(action, targets=(*named, *found))


def _pinned_target(fight: FightState, target: Target) -> Target:
    who = fight.find_target(target.who)
    if who not in fight.combatants and not fight.rules.hits_props:
        raise KnockbackError(
            f"{fight.system.title} has no roll for hitting {fight.name_of(who)}. "
            "Just move it, or mark it as wrecked.",
            "targets",
        )
    by, catcher = (
        None if each is None else fight.find(each) for each in (target.by, target.catcher)
    )
    return replace(target, who=who, by=by, catcher=catcher)


def _in_volley(fight: FightState, action: Attack, targets: list[Target]) -> list[Target]:
    if not (action.along_with or any(each.by for each in targets)):
        return targets
    is_special = action.area_at or action.aim or action.throw or action.swing
    if is_special or (action.along_with and len(targets) != 1):
        raise KnockbackError(
            "Several attack together with one plain attack, on one target.", "targets"
        )
    attackers = dict.fromkeys(map(fight.find, (action.attacker, *action.along_with)))
    return [replace(each, by=each.by or by) for each in targets for by in attackers]


def _with_its_attack(fight: FightState, attacker: int, action: Attack) -> Attack:
    """With the choices that are to be asked, and any special attack that it calls for."""
    asked = {field.name: "ask" for field in asked_choices(fight.system)} if action.ask else {}
    sheet, one_off = fight.combatants[attacker], action.one_off
    for special in fight.rules.special_attacks(sheet, fight.combatants):
        if one_off is None and special.choices.items() <= action.choices.items():
            one_off = special.one_off
    for use, which in (("throw", action.throw), ("swing", action.swing)):
        if which is not None:
            prop = _in_hand(fight, attacker, which, use)
            one_off = fight.rules.wielded(sheet, prop, use == "throw")
            action = replace(action, **{use: prop.id})
    index = None if one_off is not None else _attack_index(fight, attacker, action.attack)
    return replace(action, ask=False, choices=asked | action.choices, one_off=one_off, attack=index)


def _in_hand(fight: FightState, who: int, which: CombatantRef, use: str) -> Prop:
    """By a name, the one that is held is meant, however many others share it."""
    held = {key: prop for key, prop in fight.props.items() if prop.held_by == who}
    with suppress(NotFoundError):
        return replace(fight, props=held).prop(which)
    name = fight.prop(which).called
    raise KnockbackError(f"{fight.name_of(who)} is not holding {name}. Lift it first.", use)


def _attack_index(fight: FightState, attacker: int, wanted: int | str | None) -> int | None:
    """None for a sheet that lists no attack."""
    sheet = fight.combatants[attacker]
    if not isinstance(wanted, int):
        attack = attack_named(sheet, wanted)
        return attack and sheet.attacks.index(attack)
    if wanted >= len(sheet.attacks):
        raise KnockbackError(f"The attacker has no attack number {wanted}.", "attack")
    return wanted
