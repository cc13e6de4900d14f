"""Conditions and reminders that the GM adds, and when they end."""

from collections.abc import Callable, Iterator, Sequence

from msgspec.structs import replace

from knockback._engine.fight_rules import without
from knockback._engine.request import REMINDER_LIMIT, Reminder, Sheet, Until
from knockback._errors import KnockbackError
from knockback._fight import action_types
from knockback._fight.log import Entry, Outcome, story_entry
from knockback._fight.rulings.applying import renewed
from knockback._fight.state import FightState
from knockback._schema.fields import fields_of
from knockback._text.names import folded, printable


def remind(fight: FightState, action: action_types.Remind) -> Outcome:
    who, text = fight.find(action.who), action.text.strip()
    old = sheet = fight.combatants[who]
    if not text:
        raise KnockbackError("Say what to remember: a condition, or any words.", "text")
    if len(sheet.reminders) >= REMINDER_LIMIT:
        raise KnockbackError(
            f"A combatant has at most {REMINDER_LIMIT} reminders. Clear some.", "text"
        )
    conditions = fields_of(fight.system.character)["conditions"].choices
    is_condition = folded(text) in conditions
    reminder = Reminder(
        text=folded(text) if is_condition else text,
        shown=is_condition if action.shown is None else action.shown,
        when_targeted=action.when_targeted and not is_condition,
        until=Until(fight.find(action.until.who), action.until.at) if action.until else None,
        imposes=is_condition,
    )
    if is_condition:
        sheet = replace(sheet, conditions=(*sheet.conditions, reminder.text))
        fight = renewed(fight, who, [reminder.text])
    if reminder.until or not (is_condition and reminder.shown):
        sheet = replace(sheet, reminders=(*sheet.reminders, reminder))
    fight = fight.with_sheet(who, fight.rules.consistent(sheet, old, typed=True))
    words = f" is {reminder.text}" if is_condition else f": {printable(text).rstrip('.')}"
    entry = Entry(f"{fight.name_of(who)}{words}{until_words(fight, reminder)}.")
    if reminder.shown:  # whose turn ends it may be a secret
        entry = replace(
            story_entry(fight, (fight.person(who), f"{words}.")), headline=entry.headline
        )
    warnings = [] if is_condition else [*_perhaps_misspelt(text, conditions)]
    if reminder.until and not fight.turns.round:
        warnings.append("It ends by itself only once initiative has started.")
    return Outcome(fight, replace(entry, warnings=tuple(warnings)))


def _perhaps_misspelt(text: str, conditions: Sequence[str]) -> Iterator[str]:
    from difflib import get_close_matches  # slow to import, and seldom needed

    for near in get_close_matches(folded(text), conditions, n=1, cutoff=0.72):
        yield f'That is only a reminder, and changes no roll. The condition is "{near}".'


def until_words(fight: FightState, reminder: Reminder) -> str:
    until = reminder.until
    return f" until the {until.at} of {fight.name_of(until.who)}'s turn" if until else ""


def expired(fight: FightState, moment: Until) -> tuple[FightState, list[str]]:
    """Without what lasts until this moment, and a line for each thing that ends."""
    lines = []
    for who, sheet in fight.combatants.items():
        if sheet.reminders and (
            ending := [each for each in sheet.reminders if each.until == moment]
        ):
            after = _without(sheet, ending.__contains__)
            fight = fight.with_sheet(who, fight.rules.consistent(after, sheet, typed=False))
            lines += [f"{fight.name_of(who)}: {printable(each.text)} ends." for each in ending]
    return fight, lines


def _without(sheet: Sheet, is_over: Callable[[Reminder], bool]) -> Sheet:
    staying = tuple(each for each in sheet.reminders if not is_over(each))
    lifted = {each.text for each in sheet.reminders if each.imposes} - kept_up(staying)
    return without(replace(sheet, reminders=staying), *lifted)


def kept_up(reminders: tuple[Reminder, ...]) -> set[str]:
    return {each.text for each in reminders if each.imposes}


def reminders_settled(fight: FightState) -> FightState:
    """A cleared condition needs no reminder.

    One timed by someone who has left goes by its bearer.
    """
    for who, sheet in fight.combatants.items():
        if not sheet.reminders:
            continue
        reminders = tuple(
            replace(each, until=Until(who, each.until.at))
            if each.until and each.until.who not in fight.combatants
            else each
            for each in sheet.reminders
            if not each.imposes or each.text in sheet.conditions
        )
        if reminders != sheet.reminders:
            fight = fight.with_sheet(who, replace(sheet, reminders=reminders))
    return fight
