"""Adding, editing and removing combatants."""

from collections.abc import Iterator
from itertools import count
from typing import Any

import msgspec
from msgspec.structs import replace

from knockback._engine.effects import with_effects
from knockback._engine.request import Sheet
from knockback._errors import KnockbackError
from knockback._fight import action_types
from knockback._fight.actions.reminders import retimed
from knockback._fight.board.placing import FreeSquares, entrance, less, placed
from knockback._fight.log import Entry, Outcome, story_entry
from knockback._fight.sides import camp_of
from knockback._fight.state import FightState, Turns
from knockback._games.registry import Game, read_sheet, rested
from knockback._schema.fields import NAME_LIMIT, Field, fields_of
from knockback._space.grid import Figure
from knockback._space.things import CREATURE_LIMIT
from knockback._text.names import folded, listed, printable, quoted, suggestion


def add(fight: FightState, action: action_types.Add) -> Outcome:
    sheets = [
        _arriving(fight, data, f"characters[{index}]", action.fresh)
        for index, data in enumerate(action.characters)
    ]
    arriving = len(sheets) * action.copies
    if len(fight.combatants) + arriving > CREATURE_LIMIT:
        raise KnockbackError(f"A fight holds at most {CREATURE_LIMIT:,} combatants.")
    fight, ids = fight.with_new_ids(arriving)
    squares = FreeSquares(fight, keeps_dry=action.snap or action.apart)
    entrances = {camp: entrance(fight, camp) for camp in map(camp_of, sheets) if action.apart}
    taken = {folded(sheet.name or "") for sheet in fight.combatants.values()}
    copies = (each for each in sheets for _ in range(action.copies))
    for who, sheet in zip(ids, copies, strict=True):
        at = entrances.get(camp_of(sheet)) or action.at or sheet.at
        is_first = who == ids[0] if action.at else action.copies == 1
        exact = is_first and not (action.snap or action.apart)
        at = at and squares.take(
            Figure(at, sheet.size_ft), exact, fight.board.grid_ft * action.apart
        )
        name = _unused_name(taken, sheet.name, numbered=action.copies > 1)
        taken.add(folded(name))
        group = sheet.group or ((sheet.name or "Combatant") if action.copies > 1 else None)
        fight = fight.with_sheet(who, replace(_as(sheet, who), name=name, at=at, group=group))
    names = listed(map(fight.name_of, ids)) if arriving <= 6 else f"{arriving} combatants"
    return Outcome(retimed(fight), Entry(f"{names} join{'s' * (arriving == 1)} the fight."))


def _arriving(fight: FightState, data: dict[str, Any], path: str, fresh: bool) -> Sheet:
    sheet = replace(read_sheet(fight.system, data, path), as_prop=None)
    if camp_of(sheet) == "hero":  # M58
        start = fight.system.display.hero_starts_with
        unsaid = (name for name in start if name not in data or (fresh and not data[name]))
        sheet = replace(sheet, **{name: start[name] for name in unsaid})
    return fight.rules.consistent(sheet, sheet, typed=True)


def _as(sheet: Sheet, who: int) -> Sheet:
    """A sheet from another fight keeps its conditions, but no tie to anyone who was there."""
    effects = (
        replace(each, by=None, until=each.until and replace(each.until, who=who))
        for each in sheet.effects
        if each.conditions and not each.is_indivisible
    )
    return replace(with_effects(sheet, effects), id=who)


def _unused_name(taken: set[str], name: str | None, numbered: bool) -> str:
    name = (name or "").strip() or "Combatant"
    if not numbered and folded(name) not in taken:
        return name
    numbers = count(1 if numbered and folded(name) not in taken else 2)
    candidates = (f"{name[: NAME_LIMIT - 5]} {number}" for number in numbers)
    return next(each for each in candidates if folded(each) not in taken)


def edit(fight: FightState, action: action_types.Edit) -> Outcome:
    who, rules = fight.find(action.who), fight.system
    old = fight.combatants[who]
    data = msgspec.to_builtins(old) | action.changes | {"id": who, "as_prop": None}
    new = rules.fight_rules.consistent(read_sheet(rules, data), old, typed=True)
    others = {folded(sheet.name or "") for key, sheet in fight.combatants.items() if key != who}
    if not (new.name and new.name.strip()) or folded(new.name) in others:
        raise KnockbackError(
            f"Give a name that is not empty or taken, not {quoted(new.name)}.", "name"
        )
    fight = placed(fight, who, new.at) if new.at != old.at else fight
    return Outcome(retimed(fight.with_sheet(who, new)), _changes_entry(old, new))


def _changes_entry(old: Sheet, new: Sheet) -> Entry:
    changes = "; ".join(_differences(old, new)) or "nothing changes"
    return Entry(f"{printable(old.name or '')}: {changes}.")


def _differences(old: Sheet, new: Sheet) -> Iterator[str]:
    labels = {name: field.label for name, field in fields_of(type(new)).items()}
    for name in new.__struct_fields__:
        before, after = getattr(old, name), getattr(new, name)
        if before == after:
            continue
        if name in ("attacks", "reminders", "skills", "other_traits", "portrait"):
            yield f"{name.replace('_', ' ')} changed"
        elif name in labels or name in ("at", "group"):
            yield f"{labels.get(name, name)} {_shown(after)} (was {_shown(before)})"


def _shown(value: Any) -> str:
    if isinstance(value, tuple):
        return ", ".join(map(_shown, value)) or "none"
    if value is None or isinstance(value, bool):
        return {None: "none", True: "yes", False: "no"}[value]
    return f"{value:g}" if isinstance(value, float) else printable(str(value))


def remove(fight: FightState, action: action_types.Remove) -> Outcome:
    who = fight.find(action.who)
    entry = Entry(f"{fight.name_of(who)} leaves the fight.")
    hidden, fight = fight.combatants[who].hidden, placed(fight, who, None)
    memory = replace(
        fight.memory,
        last_attack=less(fight.memory.last_attack, who),
        last_choices=less(fight.memory.last_choices, who),
        left_unseen=(*fight.memory.left_unseen, *[who] * hidden),
    )
    return Outcome(
        retimed(replace(fight, combatants=less(fight.combatants, who), memory=memory)), entry
    )


def adjust(fight: FightState, action: action_types.Adjust) -> Outcome:
    who, counters = fight.find(action.who), counters_of(fight.system)
    old = fight.combatants[who]
    if (counter := counters.get(action.field)) is None:
        raise KnockbackError(
            f"{quoted(action.field)} is no counter. {suggestion(action.field, counters)}", "field"
        )
    if (value := getattr(old, counter.name)) is None:
        raise KnockbackError(
            f"{fight.name_of(who)} has no {counter.label.lower()} yet. Give some.", "field"
        )
    low, high = (int(limit or 0) for limit in (counter.low, counter.high))
    new = replace(old, **{counter.name: min(high, max(low, value + action.by))})
    new = fight.rules.consistent(new, old, typed=False)
    return Outcome(fight.with_sheet(who, new), _changes_entry(old, new))


def counters_of(game: Game) -> dict[str, Field]:
    return {name: field for name, field in fields_of(game.character).items() if field.counter}


def recover(fight: FightState, action: action_types.Recover) -> Outcome:
    """Foes who were beaten stay so."""
    rules = fight.rules
    beaten = {
        who: sheet
        for who, sheet in fight.combatants.items()
        if rules.is_out(sheet) and camp_of(sheet) == "foe"
    }
    combatants = {
        who: beaten.get(who) or rules.consistent(rested(sheet), sheet, typed=True)
        for who, sheet in fight.combatants.items()
    }
    memory = replace(fight.memory, thrown=(), follow_up=None)
    entry = story_entry(fight, ("The scene ends.",))
    headline = f"The scene ends, and everyone{' but the beaten' * bool(beaten)} recovers."
    after = replace(fight, combatants=combatants, turns=Turns(), memory=memory)
    return Outcome(after, replace(entry, headline=headline))
