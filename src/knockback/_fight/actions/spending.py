"""What an action costs. The count only ever warns the GM, who decides."""

from msgspec.structs import replace

from knockback._engine.events import Cost
from knockback._fight.state import FightState, Turns


def about_to_act(fight: FightState, who: int) -> FightState:
    """With no initiative to say when a turn starts, one's own next action ends a stance."""
    if fight.turns.round:
        return fight
    return fight.with_sheet(who, fight.rules.at_turn_start(fight.combatants[who]))


def may_act(turns: Turns, who: int) -> bool:
    return not turns.round or who in turns.up or who in turns.granted


def has_acted(turns: Turns) -> bool:
    return any(cost != "free" for who in turns.up for cost in turns.spent.get(who, ()))


def _not_granted(turns: Turns, who: int, cost: Cost) -> tuple[Cost, ...]:
    """What it will have spent of its own turn. A granted action pays for the dearest."""
    paid = sorted(each for each in (*turns.spent.get(who, ()), cost) if each != "free")
    return tuple(paid[: max(0, len(paid) - turns.granted.get(who, 0))])


def has_action_left(fight: FightState, who: int, cost: Cost) -> bool:
    """For a seat, which is refused one too many."""
    turns = fight.turns
    if cost == "free" or not turns.round:
        return True
    own = _not_granted(turns, who, cost)
    return fight.rules.seat_may(fight.combatants[who], own) if who in turns.up else not own


def spend(fight: FightState, who: int, cost: Cost) -> FightState:
    turns = fight.turns
    if not (turns.round and may_act(turns, who)):
        return fight
    spent = turns.spent | {who: (*turns.spent.get(who, ()), cost)}
    return replace(fight, turns=replace(turns, spent=spent))


def spending_warnings(fight: FightState, who: int, cost: Cost) -> tuple[str, ...]:
    """Anything irregular in an action that is about to be counted."""
    rules, turns, sheet = fight.rules, fight.turns, fight.combatants[who]
    warnings = ["is out of the fight, and could not normally act"] if rules.is_out(sheet) else []
    own = _not_granted(turns, who, cost)
    if turns.round and who in turns.up:
        warnings += filter(None, [rules.overspent(sheet, own)])
    elif turns.round and (own if who in turns.granted else not sheet.bystander):
        warnings.append("is acting out of turn")
    return tuple(f"{fight.name_of(who)} {warning}." for warning in warnings)


def granted(fight: FightState, who: int) -> FightState:
    turns = fight.turns
    more = turns.granted | {who: turns.granted.get(who, 0) + 1}
    return replace(fight, turns=replace(turns, granted=more)) if turns.round else fight
