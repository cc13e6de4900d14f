"""What is worked out about a combatant, so that no screen has to."""

from collections.abc import Iterator

from msgspec import Struct

from knockback._engine.effects import CARRYING
from knockback._engine.fight_rules import SpecialAttack
from knockback._fight.actions.combatants import counters_of
from knockback._fight.actions.mishaps import fall_at_hand_ft
from knockback._fight.board.distances import moves_away, stride_ft
from knockback._fight.sides import Camp, camp_of
from knockback._fight.state import FightState
from knockback._fight.views.chips import Chip, chips_of
from knockback._text.units import counted, spoken_distance

_OFFERED_AT_MOST = 20


class Counter(Struct, frozen=True):
    field: str
    label: str
    value: int


class Status(Struct, frozen=True):
    """`badge` is the number in `health`, and `tags` are the labels of the `chips`.

    `away` says how far a thrown figure is from the fight. `fall_ft` is the fall that is at hand.
    """

    camp: Camp
    health: str | None
    tags: tuple[str, ...]
    out: bool
    off_map: str | None
    last_attack: int | None = None
    manoeuvres: tuple[str, ...] = ()
    targeted: tuple[str, ...] = ()  # manoeuvres that need a target
    everyday: tuple[str, ...] = ()
    badge: int | None = None
    chips: tuple[Chip, ...] = ()
    counters: tuple[Counter, ...] = ()
    special_attacks: tuple[SpecialAttack, ...] = ()
    away: str | None = None
    move_ft: float = 0
    fall_ft: float = 0
    rerolls_left: int = 0
    leap_ft: float = 0


def statuses_of(fight: FightState) -> dict[int, Status]:
    moves = moves_away(fight)
    return {who: status_of(fight, who, moves.get(who, 0)) for who in fight.combatants}


def status_of(fight: FightState, who: int, moves: int = 0) -> Status:
    rules, sheet, camp = fight.rules, fight.combatants[who], camp_of(fight.combatants[who])
    off_map = "off the map" if fight.is_off_map(who) else None
    if off_map and (flung_ft := fight.memory.flung_ft.get(who)):
        off_map = f"thrown {spoken_distance(flung_ft, fight.settings.units)}, {off_map}"
    health, chips = rules.health(sheet), tuple(chips_of(fight, who))
    offered = {
        name: each
        for name, each in rules.manoeuvres.items()
        if each.offered(sheet) and (fight.props or each.target != "prop")
    }
    for_heroes = fight.system.display.hero_starts_with
    return Status(
        camp=camp,
        health=health.words if health else None,
        tags=tuple(dict.fromkeys(chip.label for chip in chips)),
        out=rules.is_out(sheet),
        off_map=off_map,
        last_attack=fight.memory.last_attack.get(who),
        manoeuvres=tuple(name for name, each in offered.items() if not each.target),
        targeted=tuple(name for name, each in offered.items() if each.target),
        everyday=tuple(name for name, each in offered.items() if each.everyday),
        badge=health.number if health else None,
        chips=chips,
        counters=tuple(
            Counter(name, field.label, value)
            for name, field in counters_of(fight.system).items()
            if (value := getattr(sheet, name)) is not None
            if value or camp == "hero" or name not in for_heroes
        ),
        special_attacks=tuple(special_attacks(fight, who)),
        away=f"{counted(moves, 'move')} from the fight" if moves else None,
        move_ft=stride_ft(fight, sheet),
        fall_ft=fall_at_hand_ft(fight, who),
        rerolls_left=rules.rerolls_left(sheet),
        leap_ft=rules.leap_ft(sheet),
    )


def special_attacks(fight: FightState, who: int) -> Iterator[SpecialAttack]:
    """A follow-up that was just earned, the game's own, and those with a prop that is in hand."""
    sheet, earned = fight.combatants[who], fight.memory.follow_up
    for target in earned.targets[:_OFFERED_AT_MOST] if earned and earned.who == who else ():
        if (
            earned
            and target in fight.combatants
            and not fight.rules.is_out(fight.combatants[target])
        ):
            label = f"{fight.rules.follow_up_name}: {fight.name_of(target)}"
            yield SpecialAttack(label, target, earned.one_off, {}, {"attack": earned.attack})
    yield from fight.rules.special_attacks(sheet, fight.combatants)
    for effect in sheet.effects:
        if effect.cause == CARRYING and (prop := fight.props.get(effect.by or 0)):
            for use in ("throw", "swing"):
                attack = fight.rules.wielded(sheet, prop, use == "throw")
                label, range_ft = f"{use.title()} {prop.called}", (attack or {}).get("range_ft")
                yield SpecialAttack(label, None, attack, {}, {use: prop.id}, range_ft)
