"""M60, V16: passing the turn, delaying it, and stepping in."""

from msgspec.structs import replace

from knockback._engine.people import Privy
from knockback._engine.request import Sheet, Until
from knockback._errors import KnockbackError, OverrulableError
from knockback._fight import action_types
from knockback._fight.actions.reminders import remind
from knockback._fight.actions.spending import granted, has_acted, spend, spending_warnings
from knockback._fight.actions.turn_change import TurnChange, unit_of
from knockback._fight.log import Entry, Outcome, story_entry
from knockback._fight.rulings.action_dice import ActionDice, Waiting
from knockback._fight.sides import is_known
from knockback._fight.state import FightState
from knockback._text.names import printable

_READY = "Ready"


def _check_started(fight: FightState) -> None:
    if not fight.turns.round:
        raise KnockbackError("Initiative has not been started. Roll or type it first.")


def pass_turn(change: TurnChange, dice: ActionDice) -> Waiting | None:
    if asked := change.end_turn(dice):
        return Waiting([asked])
    change.begin_next()
    return None


def next_turn(
    fight: FightState, action: action_types.NextTurn, dice: ActionDice
) -> Outcome | Waiting:
    _check_started(fight)
    return pass_turn(change := TurnChange(fight), dice) or Outcome(
        change.fight, change.entry(fight)
    )


def delay(fight: FightState, action: action_types.Delay) -> Outcome:
    _check_started(fight)
    turns, change = fight.turns, TurnChange(fight)
    if has_acted(turns) and not action.force:
        name = fight.name_of(turns.up[0])
        raise OverrulableError(f"{name} has acted already, and so may not delay.")
    change.reach("end", turns.up, delaying=True)
    change.set(delaying=(*turns.delaying, *turns.up))
    change.begin_next()
    deeds = [(fight.person(who), " delays.") for who in turns.up]
    return Outcome(change.fight, change.entry(fight, *deeds))


def ready(fight: FightState, action: action_types.Ready) -> Outcome:
    _check_started(fight)
    who = fight.turns.up[0] if action.who is None else fight.find(action.who)
    text, moment = action.text.strip(), action_types.TurnMoment(who, "start")
    note = action_types.Remind(who=who, text=f"{_READY}: {text}".strip(": "), until=moment)
    after = remind(fight, replace(note, shown=is_known(fight.combatants[who]))).fight
    after, warnings = spend(after, who, "standard"), spending_warnings(after, who, "standard")
    readied = tuple(dict.fromkeys([*after.turns.readied, who]))
    after = replace(after, turns=replace(after.turns, readied=readied))
    what = Privy(f": {printable(text).rstrip('.')}." if text else ".", ".", who)
    entry = story_entry(fight, (fight.person(who), " readies an action", what))
    return Outcome(after, replace(entry, warnings=warnings))


def step_in(fight: FightState, action: action_types.StepIn, dice: ActionDice) -> Outcome | Waiting:
    _check_started(fight)
    who, turns, change = fight.find(action.who), fight.turns, TurnChange(fight)
    if who in turns.readied and who not in turns.up:
        _take_readied(change, who)
    elif who not in turns.delaying:
        raise KnockbackError(f"{fight.name_of(who)} has neither delayed nor readied.", "who")
    else:
        members = [each for each in turns.delaying if unit_of(fight, each) == unit_of(fight, who)]
        if not has_acted(turns):
            change.put_off()
        elif asked := change.end_turn(dice):
            return Waiting([asked])
        _take_place(change, members, after=has_acted(turns))
        if not change.begin(members):
            change.begin_next()
    return Outcome(change.fight, change.entry(fight, (fight.person(who), " steps in.")))


def unreadied(sheet: Sheet) -> Sheet:
    """Without the reminder that readying gave it."""
    until = Until(sheet.id or 0, "start")
    kept = (
        each for each in sheet.reminders if each.until != until or not each.text.startswith(_READY)
    )
    return replace(sheet, reminders=(*kept,))


def _take_readied(change: TurnChange, who: int) -> None:
    """One action, in the middle of another's turn. In a new round it is this one's turn."""
    fight, turns = change.fight, change.fight.turns
    change.fight = granted(fight.with_sheet(who, unreadied(fight.combatants[who])), who)
    _take_place(change, [who], after=False)
    change.set(readied=tuple(each for each in turns.readied if each != who))
    if who not in turns.acted:
        change.pass_over([who])
        change.set(acted=(who, *turns.acted))


def _take_place(change: TurnChange, members: list[int], after: bool) -> None:
    """Beside whoever is up, from now on, and with their total."""
    turns = change.fight.turns
    order, beside = [who for who in turns.order if who not in members], turns.up[-after]
    place = order.index(beside) + after
    totals = {who: total for who, total in turns.totals.items() if who not in members}
    totals |= dict.fromkeys(members, totals[beside]) if beside in totals else {}
    change.set(order=(*order[:place], *members, *order[place:]), totals=totals)


def grant(fight: FightState, action: action_types.Grant) -> Outcome:
    _check_started(fight)
    who = fight.find(action.who)
    return Outcome(granted(fight, who), Entry(f"{fight.name_of(who)} has one more action."))
