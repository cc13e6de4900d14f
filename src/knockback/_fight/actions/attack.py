"""An attack in a fight: each target ruled on in turn, and everything applied."""

from collections.abc import Callable, Collection, Iterator
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from knockback._engine.events import Cost, Moved, every
from knockback._engine.fight_rules import Reach
from knockback._engine.hits import Hit, Throw
from knockback._engine.people import Phrase
from knockback._engine.procedures import Procedure
from knockback._engine.request import BaseRequest
from knockback._engine.shared_manoeuvres import hands_free
from knockback._errors import KnockbackError
from knockback._fight.action_types import Attack, Target
from knockback._fight.actions.spending import about_to_act, spend, spending_warnings
from knockback._fight.board.distances import closed_in, separation
from knockback._fight.board.props import set_down
from knockback._fight.log import Outcome
from knockback._fight.rulings.action_dice import ActionDice, OpenQuestion, Waiting
from knockback._fight.rulings.applying import carried
from knockback._fight.rulings.blows import RuledBlow, ruled_blow
from knockback._fight.rulings.staging import Staging
from knockback._fight.rulings.surroundings import Surroundings
from knockback._fight.rulings.telling import entry_of
from knockback._fight.sides import side_of
from knockback._fight.state import FightState, FollowUp
from knockback._games.rulings import declared
from knockback._text.units import spoken_distance


class Attacked(Struct, frozen=True):
    """An attack that is over, with no word said of it. `began` is from where it was made."""

    began: FightState
    fight: FightState
    blows: list[RuledBlow]
    attackers: Collection[int]


def attack(fight: FightState, action: Attack, dice: ActionDice) -> Outcome | Waiting:
    staging = Staging(fight, action)
    if not action.targets:
        raise _nobody_to_hit(fight, staging)
    if isinstance(done := decide_attack(fight, staging, dice), Waiting):
        return done
    after, warnings = done.fight, tuple(_irregular(fight, done, staging))
    if action.one_off is None:
        after = remembering(after, staging.attacker, action.attack, action.choices)
    entry = entry_of(fight, done.blows, _wielding(fight, action))
    return Outcome(after, replace(entry, warnings=warnings, blast=staging.blast))


def _wielding(fight: FightState, action: Attack) -> Phrase:
    verb, held = ("swings", action.swing) if action.throw is None else ("throws", action.throw)
    if held is None:
        return ()
    return fight.person(int(action.attacker)), f" {verb} {fight.prop(held).called}."


def decide_attack(
    fight: FightState,
    staging: Staging,
    dice: ActionDice,
    recalled: Callable[[BaseRequest], Procedure[Any] | None] = lambda request: None,
) -> Attacked | Waiting:
    """A simulation may have `recalled` how a blow goes, with the dice that it would have."""
    cost, began = cost_of(fight, staging.action), about_to_attack(fight, staging)
    around, shares = Surroundings(began), staging.shares(began)
    blows: list[RuledBlow] = []
    attackers = {staging.attacker: None}
    for index, (making, target) in enumerate(shares):
        if index and target.by and _is_finished(began, around.fight, int(target.who)):
            continue  # the rest of a volley hold their fire, and keep their actions
        small = around.of(making, target)
        request = making.request(small, target)
        procedure = recalled(request) or declared(request).procedure
        blow = ruled_blow(small, int(target.who), procedure, dice, target.share)
        if isinstance(blow, OpenQuestion):
            later = shares[index + 1 :]
            return Waiting([blow, *_also_open(around, small, request, target, later, dice)])
        around.take_in(blow.fight)
        blows.append(blow)
        attackers[making.attacker] = None
    after = _after_throwing(around.fight, staging.action, blows)
    for who in attackers:
        after = spend(after, who, cost)
    return Attacked(began, _with_follow_up(began, after, staging), blows, attackers)


def _is_finished(began: FightState, fight: FightState, who: int) -> bool:
    if who in fight.combatants:
        return fight.rules.is_out(fight.combatants[who]) > fight.rules.is_out(began.combatants[who])
    return who not in fight.walls and not (who in fight.props and fight.props[who].is_in_the_way)


def follow_up_in(fight: FightState, action: Attack) -> FollowUp | None:
    """The free attack that this pinned one is, if it is one."""
    earned = fight.memory.follow_up
    is_same = earned and (earned.who, earned.attack) == (action.attacker, action.attack)
    if earned and is_same and len(action.targets) == 1 and action.targets[0].who in earned.targets:
        return earned
    return None


def cost_of(fight: FightState, action: Attack) -> Cost:
    return "free" if follow_up_in(fight, action) else "standard"


def about_to_attack(fight: FightState, staging: Staging) -> FightState:
    """With the attacker's stance over, and any move that the attack begins with made."""
    targets, earned = staging.action.targets, follow_up_in(fight, staging.action)
    for who in {staging.attacker, *(int(each.by) for each in targets if each.by)}:
        fight = fight if earned else about_to_act(fight, who)
    must_move = earned and targets[0].who in earned.after_a_move
    if targets and (must_move or fight.rules.closes_in(staging.choices)):
        return closed_in(fight, staging.attacker, int(targets[0].who))
    return fight


def _after_throwing(fight: FightState, action: Attack, blows: list[RuledBlow]) -> FightState:
    """M66: a thrown prop comes down where its target stood."""
    if action.throw is None:
        return fight
    who, prop = int(action.attacker), fight.prop(action.throw)
    fight = fight.with_sheet(who, hands_free(fight.combatants[who]))
    return set_down(fight, prop, blows[0].start or prop.at)


def _with_follow_up(began: FightState, fight: FightState, staging: Staging) -> FightState:
    """Whoever drops its one target may have earned an attack on another foe."""
    action, rules, cast = staging.action, fight.rules, fight.combatants
    who, dropped, ways = staging.attacker, int(action.targets[0].who), {}
    is_single = len(action.targets) == 1 and not (staging.blast or action.throw)
    if is_single and dropped in cast and _is_finished(began, fight, dropped):
        ways = {
            other: way
            for other, sheet in cast.items()
            if rules.follow_up(cast[who], cast[dropped], sheet, None, None)  # wherever they stand
            if other != who and side_of(sheet) == side_of(cast[dropped]) and not rules.is_out(sheet)
            if (
                way := rules.follow_up(
                    cast[who],
                    cast[dropped],
                    sheet,
                    separation(began, dropped, other),
                    separation(began, who, other),
                )
            )
        }
    far = tuple(other for other, way in ways.items() if way == "after a move")
    index = action.attack if isinstance(action.attack, int) else None
    earned = FollowUp(who, index, action.one_off, (*ways,), far) if ways else None
    if earned == fight.memory.follow_up:
        return fight
    return replace(fight, memory=replace(fight.memory, follow_up=earned))


def reach_of(fight: FightState, staging: Staging, who: int) -> tuple[str, Reach] | None:
    """The distance to a target in words, and what the game makes of it."""
    if (apart := separation(fight, staging.attacker, who)) is None:
        return None
    reach = fight.rules.reach(fight.combatants[staging.attacker], staging.attack, apart)
    is_earned = reach.is_beyond and follow_up_in(fight, staging.action)
    return spoken_distance(apart.distance_ft, fight.settings.units), Reach() if is_earned else reach


def _irregular(before: FightState, done: Attacked, staging: Staging) -> Iterator[str]:
    for who in done.attackers:
        yield from spending_warnings(done.began, who, cost_of(before, staging.action))
    sheet = done.began.combatants[staging.attacker]
    if bar := before.rules.overreach(sheet, staging.attack, staging.choices):
        yield bar
    for making, target in () if staging.blast else staging.shares(done.began):
        distance, reach = reach_of(done.began, making, int(target.who)) or ("", Reach())
        if reach.is_beyond:
            yield f"{reach.warning}: {before.name_of(int(target.who))} was {distance} away."
    for blow in done.blows:
        for moved in every(Moved, blow.rulings[0]):
            if blow.start and moved.travelled_ft and moved.course.scene is None:
                yield f"The attacker has no position, so move {before.name_of(blow.who)} yourself."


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


def _nobody_to_hit(fight: FightState, staging: Staging) -> KnockbackError:
    if staging.blast:
        return KnockbackError("That area catches nobody. Move it, or name a target.", "targets")
    if fight.rules.blast(staging.attack):
        return KnockbackError("Say where its area lies, or whom it catches.", "area_at")
    return KnockbackError("Say whom it hits.", "targets")


def _also_open(
    stayed: Surroundings,
    small: FightState,
    request: BaseRequest,
    asked: Target,
    later: list[tuple[Staging, Target]],
    dice: ActionDice,
) -> Iterator[OpenQuestion]:
    """The later targets' questions that are the same whether those before fly or stay.

    In a volley, each blow depends on the last, so none is.
    """
    if not later or asked.by:
        return
    flown, hit = Surroundings(stayed.fight), declared(request)
    flown.take_in(as_if_thrown(small, int(asked.who), hit, hit.throws()[-1]))
    for staging, target in later:
        who, results = int(target.who), list[RuledBlow | OpenQuestion]()
        for around in (stayed, flown):
            small = around.of(staging, target)
            hit = declared(staging.request(small, target))
            results.append(ruled_blow(small, who, hit.procedure, dice, target.share))
        now, after = results
        if isinstance(now, RuledBlow) and isinstance(after, RuledBlow):
            stayed.take_in(now.fight)
            flown.take_in(after.fight)
            continue
        flown.take_in(as_if_thrown(small, who, hit, hit.throws()[-1]))
        if isinstance(now, OpenQuestion) and now.question == getattr(after, "question", None):
            yield now


def as_if_thrown(fight: FightState, who: int, hit: Hit[Any], throw: Throw) -> FightState:
    return carried(
        fight, who, Moved(throw.distance_ft, throw.travelled_ft, hit.course), throw.struck
    )
