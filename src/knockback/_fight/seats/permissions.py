"""From what a seat asks to an action of the fight, or a refusal.

Names are looked up in the fight as the players know it, so that no refusal tells a secret.
"""

from typing import Any

from msgspec.structs import replace

from knockback._engine.events import Cost
from knockback._errors import ForbiddenError, KnockbackError
from knockback._fight import action_types
from knockback._fight.history.amend import corrected
from knockback._fight.history.commits import History
from knockback._fight.history.pending import answered
from knockback._fight.history.perform import Attempt
from knockback._fight.seats.requests import (
    SeatAnswer,
    SeatAttack,
    SeatEndTurn,
    SeatManoeuvre,
    SeatMove,
)
from knockback._fight.seats.view import SeatQuestion, has_action_left, questions_for
from knockback._fight.state import FightState
from knockback._fight.views.known import as_known
from knockback._text.names import listed, quoted

_TURN_AT_MOST = 50

Deed = action_types.Attack | action_types.Move | action_types.MakeManoeuvre | action_types.NextTurn


def attack_of(known: FightState, who: int, asked: SeatAttack) -> action_types.Attack:
    for name in asked.choices.keys() - {*known.system.display.players_choose, "aimed"}:
        raise ForbiddenError(f"{quoted(name)} is for the GM to say.", "choices")
    targets = tuple(action_types.Target(who=known.find(each)) for each in asked.targets)
    action = action_types.Attack(
        attacker=who,
        targets=targets,
        attack=asked.attack if known.combatants[who].attacks else None,
        choices=asked.choices,
        aim=action_types.Aim(point=asked.toward) if asked.toward else None,
        area_at=asked.area_at,
    )
    if asked.special is None:
        return action
    specials = known.rules.special_attacks(known.combatants[who], known.combatants)
    if asked.special >= len(specials):
        raise KnockbackError("That attack is no longer open.", "special")
    special = specials[asked.special]
    return replace(
        action,
        targets=(action_types.Target(who=special.target),),
        one_off=special.one_off,
        choices=asked.choices | special.choices,
    )


def deed_of(
    history: History, who: int, asked: SeatAttack | SeatMove | SeatManoeuvre | SeatEndTurn
) -> Deed:
    fight = history.fight()
    known, turns = as_known(fight, who), fight.turns
    if turns.current != who and (turns.round or isinstance(asked, SeatEndTurn)):
        raise ForbiddenError("It is not your turn.")
    if history.pending():
        raise KnockbackError("A hit is still waiting for its dice.")
    if isinstance(asked, SeatEndTurn):
        return action_types.NextTurn()
    if fight.rules.is_out(fight.combatants[who]):
        raise ForbiddenError("You are out of the fight.")
    if isinstance(asked, SeatAttack):
        _check_action_left(fight, who, "standard")
        return attack_of(known, who, asked)
    if isinstance(asked, SeatMove):
        if known.combatants[who].at is None:
            raise KnockbackError("Your figure is not on the map. Ask the GM to put it there.")
        _check_action_left(fight, who, "move")
        return action_types.Move(who=who, to=asked.to, snap=True)
    return _manoeuvre(history, known, who, asked)


def _manoeuvre(
    history: History, known: FightState, who: int, asked: SeatManoeuvre
) -> action_types.MakeManoeuvre:
    fight = history.fight()
    target = None if asked.target is None else known.find(asked.target)
    manoeuvre = fight.rules.manoeuvres.get(asked.name)
    if not (manoeuvre and manoeuvre.offered(fight.combatants[who])):
        raise ForbiddenError(f"You cannot {quoted(asked.name)} now.", "name")
    if manoeuvre.needs_target and target in (None, who):
        raise KnockbackError(f"{manoeuvre.label} needs someone else. Say whom.", "target")
    if _has_just_tried(history, who, asked.name):
        raise ForbiddenError("You have just rolled for that. Another try is for the GM to allow.")
    _check_action_left(fight, who, manoeuvre.cost(fight.combatants[who]))
    return action_types.MakeManoeuvre(
        who=who, name=asked.name, target=target if manoeuvre.needs_target else None
    )


def _has_just_tried(history: History, who: int, name: str) -> bool:
    for logged in reversed(history.log(_TURN_AT_MOST)):
        played = history.played(logged.version)
        action = played.action if played else None
        if isinstance(
            action, action_types.NextTurn | action_types.Initiative | action_types.Attack
        ):
            return False
        if isinstance(action, action_types.MakeManoeuvre) and (action.who, action.name) == (
            who,
            name,
        ):
            return bool(logged.entry.dice)
    return False


def _check_action_left(fight: FightState, who: int, cost: Cost) -> None:
    """The GM is only warned of one action too many. A seat is refused."""
    if not has_action_left(fight, who, cost):
        raise ForbiddenError("You have no action left for that this turn.")


def answer_of(attempt: Attempt | None, who: int, asked: SeatAnswer) -> action_types.Answer:
    mine, key = questions_for(attempt, who), asked.key
    question = next((each for each in mine if (each.to, each.key) == (asked.to, key)), None)
    if question is None:
        raise ForbiddenError("That is not yours to answer, or it has been answered.", "key")
    if values := [option.value for option in question.options]:
        if asked.choice is None or asked.choice not in values:
            raise KnockbackError(f"Choose {listed(map(quoted, values), 'or')}.", "choice")
        return action_types.Answer(to=asked.to, choices={key: asked.choice})
    if asked.face is not None and not (question.low or 0) <= asked.face <= (question.high or 0):
        raise KnockbackError(
            f"{question.dice} shows {question.low} to {question.high}. Type one of those.", "face"
        )
    if question.shown is None and not (asked.keep or asked.reroll):
        die = action_types.Answer(to=asked.to, provisional=question.can_reroll)
        return (
            replace(die, roll=(key,))
            if asked.face is None
            else replace(die, rolls={key: asked.face})
        )
    return _second_answer(question, asked)


def _second_answer(question: SeatQuestion, asked: SeatAnswer) -> action_types.Answer:
    key = asked.key
    if question.shown is None:
        raise KnockbackError("Roll the die first.", "key")
    if asked.reroll:
        if not question.can_reroll:
            raise ForbiddenError("You have no reroll left. Keep the die.", "reroll")
        again = action_types.Answer(to=asked.to)
        return (
            replace(again, roll_again=(key,))
            if asked.face is None
            else replace(again, rerolls={key: asked.face})
        )
    if not asked.keep:
        raise ForbiddenError(f"That die has been rolled: it shows {question.shown}.", "key")
    return action_types.Answer(to=asked.to, roll=(key,))


def totals_of(attempt: Attempt, answer: action_types.Answer) -> tuple[int, ...]:
    """What the die of a seat's answer comes to, and then its reroll. A choice has none."""
    played, final = attempt.played, replace(answer, provisional=False)
    pending = answered(attempt.before, attempt.pending, played.action, attempt.questions, final)
    new = pending.answers[len(attempt.pending.answers) :]
    dice: Any = corrected(attempt.before, played, new, played.reroll_seed).action
    if isinstance(dice, action_types.Attack):
        dice = next(each for each in dice.targets if each.who == new[0].who)
    rolls = (dice.rolls, dice.rerolls)
    return tuple(each[key] for key in new[0].rolls for each in rolls if key in each)
