"""From what a seat asks to an action of the fight, or a refusal.

All of it is decided in the fight as the player knows it, so that no refusal tells a secret.
"""

from typing import Any

from msgspec.structs import replace

from knockback._engine.events import Cost
from knockback._errors import ForbiddenError, KnockbackError
from knockback._fight import action_types
from knockback._fight.actions.attack import cost_of
from knockback._fight.actions.manoeuvres import bar_to, overreach_in, situation_of
from knockback._fight.actions.spending import about_to_act, has_acted, has_action_left, may_act
from knockback._fight.board.distances import stride_ft
from knockback._fight.history.commits import History
from knockback._fight.rulings.pinning import pinned_attack
from knockback._fight.rulings.staging import Staging
from knockback._fight.seats.requests import (
    SeatAttack,
    SeatCheck,
    SeatDeed,
    SeatDelay,
    SeatDescribe,
    SeatEndTurn,
    SeatManoeuvre,
    SeatMove,
    SeatReady,
    SeatStepIn,
)
from knockback._fight.state import FightState
from knockback._fight.views.known import as_known
from knockback._fight.views.status import special_attacks
from knockback._text.names import find, quoted

_TURN_AT_MOST = 50

Proposable = (
    action_types.Attack
    | action_types.MakeManoeuvre
    | action_types.MakeCheck
    | action_types.Describe
)
Deed = (
    Proposable
    | action_types.Move
    | action_types.NextTurn
    | action_types.Delay
    | action_types.Ready
    | action_types.StepIn
)


def attack_of(known: FightState, who: int, asked: SeatAttack) -> action_types.Attack:
    action = action_types.Attack(
        attacker=who,
        targets=tuple(action_types.Target(who=known.find_target(each)) for each in asked.targets),
        attack=asked.attack if known.combatants[who].attacks else None,
        choices=_own(known, asked.choices),
        aim=action_types.Aim(point=asked.toward) if asked.toward else None,
        area_at=asked.area_at,
    )
    if asked.special is None:
        return action
    specials = list(special_attacks(known, who))
    if asked.special >= len(specials):
        raise KnockbackError("That attack is no longer open.", "special")
    special = specials[asked.special]
    return replace(
        action,
        targets=(action_types.Target(who=special.target),) if special.target else action.targets,
        one_off=special.one_off,
        choices=asked.choices | special.choices,
        **special.terms,
    )


def _own(known: FightState, choices: dict[str, Any]) -> dict[str, Any]:
    for name in sorted(choices.keys() - {*known.system.display.players_choose, "aimed"}):
        raise ForbiddenError(f"{quoted(name)} is for the GM to say.", "choices")
    return choices


def deed_of(history: History, who: int, asked: SeatDeed) -> Deed:
    known = as_known(history.fight(), who)
    turns, sheet = known.turns, known.combatants[who]
    if isinstance(asked, SeatDescribe):
        return action_types.Describe(who=who, text=asked.text)
    if isinstance(asked, SeatCheck):
        return _check(known, who, asked)
    is_waiting = who in (*turns.delaying, *turns.readied)
    if isinstance(asked, SeatStepIn) and not is_waiting:
        raise ForbiddenError("You have neither delayed nor readied.")
    needs_the_turn = isinstance(asked, SeatEndTurn | SeatDelay | SeatReady)
    if not (
        who in turns.up if needs_the_turn else may_act(turns, who) or isinstance(asked, SeatStepIn)
    ):
        raise ForbiddenError("It is not your turn.")
    if history.pending():
        raise KnockbackError("A hit is still waiting for its dice.")
    if known.rules.is_puppet(sheet):
        raise ForbiddenError("The GM plays your hero for now.")
    if isinstance(asked, SeatEndTurn):
        return action_types.NextTurn()
    if known.rules.is_out(sheet):
        raise ForbiddenError("You are out of the fight.")
    return _action(history, known, who, asked)


def _action(history: History, known: FightState, who: int, asked: SeatDeed) -> Deed:
    match asked:
        case SeatAttack():
            return _attack(known, who, asked)
        case SeatManoeuvre():
            return _manoeuvre(history, known, who, asked)
        case SeatMove():
            if known.combatants[who].at is None:
                raise KnockbackError("Your figure is not on the map. Ask the GM to put it there.")
            if not stride_ft(known, known.combatants[who]):
                raise ForbiddenError("You cannot move just now.")
            _check_action_left(known, who, "move")
            return action_types.Move(who=who, to=asked.to, snap=True)
        case SeatReady():
            _check_action_left(known, who, "standard")
            return action_types.Ready(who=who, text=asked.text)
        case SeatDelay():
            if has_acted(known.turns):
                raise ForbiddenError("You have acted already, so it is too late to delay.")
            return action_types.Delay()
    return action_types.StepIn(who=who)


def _attack(known: FightState, who: int, asked: SeatAttack) -> action_types.Attack:
    action = attack_of(known, who, asked)
    staging = Staging(known, pinned_attack(known, action))
    _check_action_left(known, who, cost_of(known, staging.action))
    if bar := known.rules.overreach(known.combatants[who], staging.attack, staging.choices):
        raise ForbiddenError(bar, "choices")
    return action


def _check(known: FightState, who: int, asked: SeatCheck) -> action_types.MakeCheck:
    traits = [*known.rules.traits(known.combatants[who])]
    action = action_types.MakeCheck(
        who=who,
        trait=traits[find(asked.trait, traits, "trait")],
        target=None if asked.target is None else known.find(asked.target),
        choices=_own(known, asked.choices),
    )
    if bar := overreach_in(known, situation_of(known, action)):
        raise ForbiddenError(bar, "choices")
    return action


def _manoeuvre(
    history: History, known: FightState, who: int, asked: SeatManoeuvre
) -> action_types.MakeManoeuvre:
    """It is forced: whatever bars it in secret is for the GM's eyes, as a warning."""
    sheet, kind = known.combatants[who], known.rules.manoeuvres.get(asked.name)
    if not (kind and kind.offered(sheet)):
        raise ForbiddenError(f"You cannot {quoted(asked.name)} now.", "name")
    action = action_types.MakeManoeuvre(
        who=who,
        name=asked.name,
        target=asked.target if kind.target else None,
        against=asked.against,
        choices=_own(known, asked.choices),
        force=True,
    )
    now = situation_of(about_to_act(known, who), action)
    if bar := bar_to(kind, now) or overreach_in(known, now):
        raise ForbiddenError(bar)
    if _has_just_tried(history, who, asked.name):
        raise ForbiddenError("You have just rolled for that. Another try is for the GM to allow.")
    _check_action_left(known, who, kind.cost(sheet))
    return action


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
            return bool(logged.entry.dice) and not history.fight().turns.granted.get(who)
    return False


def _check_action_left(known: FightState, who: int, cost: Cost) -> None:
    """The GM is only warned of one action too many. A seat is refused."""
    if not has_action_left(known, who, cost):
        raise ForbiddenError("You have no action left for that this turn.")
