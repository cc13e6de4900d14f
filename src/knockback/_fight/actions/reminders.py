"""Conditions and reminders that the GM adds, and when they end."""

from collections.abc import Collection, Iterator, Sequence
from typing import Literal, TypeVar
from zlib import crc32

import msgspec
from msgspec.structs import replace

from knockback._engine.effects import (
    CARRYING,
    ended,
    imposed,
    through_next_turn,
    with_effects,
    without,
)
from knockback._engine.people import Privy
from knockback._engine.request import REMINDER_LIMIT, Effect, Reminder, Until
from knockback._errors import KnockbackError, NotFoundError
from knockback._fight import action_types
from knockback._fight.log import Entry, Outcome, story_entry
from knockback._fight.state import FightState
from knockback._schema.fields import fields_of
from knockback._text.names import folded, printable, quoted

Moment = Literal["start", "end"]
_Timed = TypeVar("_Timed", Effect, Reminder)


def remind(fight: FightState, action: action_types.Remind) -> Outcome:
    who, text = fight.find(action.who), action.text.strip()
    old, until = fight.combatants[who], _until(fight, action.until)
    if not text:
        raise KnockbackError("Say what to remember: a condition, or any words.", "text")
    conditions = fields_of(fight.system.character)["conditions"].choices
    is_condition = folded(text) in conditions
    shown = is_condition if action.shown is None else action.shown
    if is_condition:
        word = old.effect_type(
            cause="word", conditions=(folded(text),), until=until, secret=not shown
        )
        sheet, words = imposed(old, word), f" is {folded(text)}"
    elif len(old.reminders) < REMINDER_LIMIT:
        reminder = Reminder(text=text, shown=shown, when_targeted=action.when_targeted, until=until)
        sheet = replace(old, reminders=(*old.reminders, reminder))
        words = f": {printable(text).rstrip('.')}"
    else:
        raise KnockbackError(
            f"A combatant has at most {REMINDER_LIMIT} reminders. Clear some.", "text"
        )
    warnings = [] if is_condition else [*_perhaps_misspelt(text, conditions)]
    if until and not fight.turns.round:
        warnings.append("It ends by itself only once initiative has started.")
    end = Privy(f" {until_words(fight, until)}" if until else "", "")  # it may name the hidden
    said = fight.person(who), Privy(words, words if shown else None), end, "."
    after = fight.with_sheet(who, fight.rules.consistent(sheet, old, typed=True))
    return Outcome(after, replace(story_entry(fight, said), warnings=tuple(warnings)))


def _until(fight: FightState, moment: action_types.TurnMoment | None) -> Until | None:
    if moment is None:
        return None
    who = fight.find(moment.who)
    return through_next_turn(who) if moment.at == "next_end" else Until(who, moment.at)


def _perhaps_misspelt(text: str, conditions: Sequence[str]) -> Iterator[str]:
    from difflib import get_close_matches  # slow to import, and seldom needed

    for near in get_close_matches(folded(text), conditions, n=1, cutoff=0.72):
        yield f'That is only a reminder, and changes no roll. The condition is "{near}".'


def until_words(fight: FightState, until: Until | None) -> str:
    if until is None:
        return ""
    if until.turns > 1:
        return f"for {until.turns} more rounds"
    return f"until the {until.at} of {fight.name_of(until.who)}'s {'next ' * until.turns}turn"


def chip_key(each: Effect | Reminder) -> int:
    """It tells one cause from another, and stays the same while time passes."""
    ends = each.until and (each.until.who, each.until.at)
    which = (
        (each.cause, each.by, each.name, each.secret) if isinstance(each, Effect) else each.shown
    )
    return crc32(msgspec.json.encode((which, ends)))


def label_of(fight: FightState, effect: Effect) -> str:
    """For an effect that has no condition."""
    if effect.cause == CARRYING:
        return f"holding {printable(effect.name or '')}"
    return fight.rules.describe(effect, "")[0]


def clear(fight: FightState, action: action_types.Clear) -> Outcome:
    who, text = fight.find(action.who), folded(action.text)
    old = fight.combatants[who]

    def is_meant(each: Effect | Reminder) -> bool:
        return action.key in (None, chip_key(each))

    sheet = ended(
        without(old, text, among=is_meant),
        lambda each: (
            is_meant(each) and not each.conditions and folded(label_of(fight, each)) == text
        ),
    )
    kept = (
        each
        for each in old.reminders
        if not (is_meant(each) and folded(printable(each.text)) == text)
    )
    if (sheet := replace(sheet, reminders=tuple(kept))) == old:
        raise NotFoundError(f"{fight.name_of(who)} has no {quoted(action.text)} to clear.", "text")
    sheet = fight.rules.consistent(sheet, old, typed=True)
    still = ", but has another cause" * (text in sheet.conditions)
    entry = Entry(f"{fight.name_of(who)}: {printable(action.text)} is cleared{still}.")
    return Outcome(fight.with_sheet(who, sheet), entry)


def describe(fight: FightState, action: action_types.Describe) -> Outcome:
    said = fight.person(fight.find(action.who)), f": {printable(action.text.strip())}"
    return Outcome(fight, story_entry(fight, said))


def timers(fight: FightState) -> set[int]:
    """Those by whose turns anything is timed."""
    cast = fight.combatants.values()
    return {
        each.until.who for sheet in cast for each in sheet.effects + sheet.reminders if each.until
    }


def expired(
    fight: FightState, at: Moment, members: Collection[int], delaying: bool = False
) -> tuple[FightState, list[str]]:
    """Without what lasts until this moment of their turn, and a line for each thing that ends.

    M60: for those who are `delaying`, what harms them waits for the turn.
    """
    lines = []
    bearers = {
        who: sheet
        for who, sheet in fight.combatants.items()
        for each in sheet.effects + sheet.reminders
        if each.until and each.until.who in members
    }
    for who, sheet in bearers.items():
        waits = delaying and who in members
        effects = (
            each if waits and each.conditions else _aged(each, at, members)
            for each in sheet.effects
        )
        reminders = (each if waits else _aged(each, at, members) for each in sheet.reminders)
        after = with_effects(
            replace(sheet, reminders=tuple(filter(None, reminders))), filter(None, effects)
        )
        after = fight.rules.consistent(after, sheet, typed=False)
        gone = [name for name in sheet.conditions if name not in after.conditions]
        gone += [
            printable(each.text)
            for each in sheet.reminders
            if not (waits or _aged(each, at, members))
        ]
        lines += [f"{fight.name_of(who)}: {text} ends." for text in gone]
        fight = fight.with_sheet(who, after)
    return fight, lines


def _aged(each: _Timed, at: Moment, members: Collection[int]) -> _Timed | None:
    """None once it is over."""
    until = each.until
    if until is None or until.who not in members:
        return each
    if until.turns:
        return replace(each, until=replace(until, turns=until.turns - 1)) if at == "start" else each
    return None if until.at == at else each


def retimed(fight: FightState) -> FightState:
    """What was timed by someone who has left goes by its bearer's own turn."""

    def own(each: _Timed, who: int) -> _Timed:
        is_orphan = each.until and each.until.who not in fight.combatants
        return (
            replace(each, until=replace(each.until, who=who)) if each.until and is_orphan else each
        )

    combatants = {
        who: replace(
            sheet,
            effects=tuple(own(each, who) for each in sheet.effects),
            reminders=tuple(own(each, who) for each in sheet.reminders),
        )
        for who, sheet in fight.combatants.items()
    }
    return replace(fight, combatants=combatants)
