"""An attack in a fight: each target ruled on in turn, and everything applied."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from knockback._engine.events import Moved, every
from knockback._engine.fight_rules import Reach
from knockback._engine.hits import Hit, Throw
from knockback._errors import KnockbackError
from knockback._fight.action_types import Attack, Target
from knockback._fight.actions import turns
from knockback._fight.board.distances import closed_in, separation
from knockback._fight.log import Outcome
from knockback._fight.rulings.action_dice import ActionDice, OpenQuestion, Waiting
from knockback._fight.rulings.applying import carried
from knockback._fight.rulings.blows import RuledBlow, entry_of, ruled_blow
from knockback._fight.rulings.staging import Staging
from knockback._fight.state import FightState
from knockback._games.rulings import declared
from knockback._text.units import spoken_distance


def attack(fight: FightState, action: Attack, dice: ActionDice) -> Outcome | Waiting:
    staging = Staging(fight, action)
    if not action.targets:
        raise _nobody_to_hit(fight, staging)
    attacker = staging.attacker
    fight, warnings = turns.spend(about_to_attack(fight, staging), attacker, "standard")
    if action.one_off is None:
        fight = remembering(fight, attacker, action.attack, action.choices)
    warnings += tuple(_about_distance(fight, staging))
    if isinstance(blows := _landed(fight, staging, dice), Waiting):
        return blows
    fight = blows[-1].fight
    warnings += tuple(
        f"The attacker has no position, so move {fight.name_of(blow.who)} yourself."
        for blow in blows
        for moved in every(Moved, blow.rulings[0])
        if blow.start and moved.travelled_ft and moved.course.scene is None
    )
    return Outcome(fight, replace(entry_of(fight, blows), warnings=warnings, blast=staging.blast))


def _landed(fight: FightState, staging: Staging, dice: ActionDice) -> list[RuledBlow] | Waiting:
    """What befalls each target, with no word said of it."""
    targets, blows = staging.targets(fight), []
    for index, (who, target) in enumerate(targets):
        hit = declared(staging.request(fight, who, target))
        if isinstance(blow := ruled_blow(fight, who, hit.procedure, dice, who), OpenQuestion):
            return Waiting([blow, *_also_open(fight, staging, targets[index:], dice)])
        fight = blow.fight
        blows.append(blow)
    return blows


def _nobody_to_hit(fight: FightState, staging: Staging) -> KnockbackError:
    if staging.blast:
        return KnockbackError("That area catches nobody. Move it, or name a target.", "targets")
    if fight.rules.blast(staging.attack):
        return KnockbackError("Say where its area lies, or whom it catches.", "area_at")
    return KnockbackError("Say whom it hits.", "targets")


def about_to_attack(fight: FightState, staging: Staging) -> FightState:
    """With the attacker's stance over, and any move that the attack begins with made."""
    fight, targets = turns.about_to_act(fight, staging.attacker), staging.action.targets
    if targets and fight.rules.closes_in(staging.choices):
        return closed_in(fight, staging.attacker, fight.find(targets[0].who))
    return fight


def reach_of(fight: FightState, staging: Staging, who: int) -> tuple[str, Reach] | None:
    """The distance to a target in words, and what the game makes of it."""
    if (apart := separation(fight, staging.attacker, who)) is None:
        return None
    reach = fight.rules.reach(fight.combatants[staging.attacker], staging.attack, apart)
    return spoken_distance(apart.distance_ft, fight.settings.units), reach


def _about_distance(fight: FightState, staging: Staging) -> Iterator[str]:
    for who, _ in staging.targets(fight):
        distance, reach = reach_of(fight, staging, who) or ("", Reach())
        if reach.is_beyond:
            yield f"{reach.warning}: {fight.name_of(who)} was {distance} away."


def remembering(
    fight: FightState, who: int, attack: int | str | None, choices: dict[str, Any]
) -> FightState:
    """The attack that was used, and how it was declared, are offered first next time."""
    memory, index = fight.memory, attack if isinstance(attack, int) else 0
    kept = fight.system.display.remembered
    by_attack = memory.last_choices.get(who, {}) | {
        index: {name: value for name, value in choices.items() if name in kept}
    }
    used = {} if attack is None else {who: index}
    last_choices = memory.last_choices | {who: by_attack}
    return replace(
        fight,
        memory=replace(memory, last_attack=memory.last_attack | used, last_choices=last_choices),
    )


def _also_open(
    fight: FightState, staging: Staging, targets: list[tuple[int, Target]], dice: ActionDice
) -> list[OpenQuestion]:
    """The later targets' questions that are the same whether those before fly or stay."""
    questions, flown = [], fight
    for index, (who, target) in enumerate(targets):
        hit, hit_later = (declared(staging.request(each, who, target)) for each in (fight, flown))
        now = ruled_blow(fight, who, hit.procedure, dice, who)
        later = ruled_blow(flown, who, hit_later.procedure, dice, who)
        if isinstance(now, RuledBlow) and isinstance(later, RuledBlow):
            fight, flown = now.fight, later.fight
            continue
        flown = as_if_thrown(flown, who, hit_later, hit_later.throws()[-1])
        if (
            index
            and isinstance(now, OpenQuestion)
            and isinstance(later, OpenQuestion)
            and now.question == later.question
        ):
            questions.append(now)
    return questions


def as_if_thrown(fight: FightState, who: int, hit: Hit[Any], throw: Throw) -> FightState:
    return carried(
        fight, who, Moved(throw.distance_ft, throw.travelled_ft, hit.course), throw.struck
    )
