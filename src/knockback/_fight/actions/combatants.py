"""Adding, editing, moving and removing combatants."""

from collections.abc import Iterator
from itertools import count
from math import dist
from typing import Any

import msgspec
from msgspec.structs import replace

from knockback._engine.request import Sheet
from knockback._errors import KnockbackError
from knockback._fight import action_types
from knockback._fight.actions import turns
from knockback._fight.board.placing import FreeSquares, less, placed
from knockback._fight.log import Entry, Outcome, story_entry
from knockback._fight.rulings.applying import renewed
from knockback._fight.state import WORLD, FightState, Turns
from knockback._games.registry import Game, read_sheet, rested
from knockback._schema.fields import NAME_LIMIT, Field, fields_of
from knockback._space.grid import Figure, snapped
from knockback._space.ground import DROP_FT
from knockback._space.line import Point
from knockback._space.things import CREATURE_LIMIT
from knockback._text.names import folded, listed, printable, quoted, suggestion
from knockback._text.units import spoken_distance


def add(fight: FightState, action: action_types.Add) -> Outcome:
    rules = fight.system
    read = (
        read_sheet(rules, data, f"characters[{index}]")
        for index, data in enumerate(action.characters)
    )
    sheets = [rules.fight_rules.consistent(sheet, sheet, typed=True) for sheet in read]
    arriving = len(sheets) * action.copies
    if len(fight.combatants) + arriving > CREATURE_LIMIT:
        raise KnockbackError(f"A fight holds at most {CREATURE_LIMIT:,} combatants.")
    fight, ids = fight.with_new_ids(arriving)
    squares = FreeSquares(fight)
    copies = (each for each in sheets for _ in range(action.copies))
    for who, sheet in zip(ids, copies, strict=True):
        at = action.at or sheet.at
        exact = not action.snap and (who == ids[0] if action.at else action.copies == 1)
        at = at and squares.take(Figure(at, sheet.size_ft), exact)
        name = _unused_name(fight, sheet.name, numbered=action.copies > 1)
        group = sheet.group or ((sheet.name or "Combatant") if action.copies > 1 else None)
        fight = fight.with_sheet(who, replace(sheet, id=who, name=name, at=at, group=group))
    names = listed(map(fight.name_of, ids)) if arriving <= 6 else f"{arriving} combatants"
    return Outcome(
        turns.joined(fight, ids), Entry(f"{names} join{'s' * (arriving == 1)} the fight.")
    )


def _unused_name(fight: FightState, name: str | None, numbered: bool) -> str:
    taken = {folded(sheet.name or "") for sheet in fight.combatants.values()}
    name = (name or "").strip() or "Combatant"
    if not numbered and folded(name) not in taken:
        return name
    numbers = count(1 if numbered and folded(name) not in taken else 2)
    candidates = (f"{name[: NAME_LIMIT - 5]} {number}" for number in numbers)
    return next(each for each in candidates if folded(each) not in taken)


def edit(fight: FightState, action: action_types.Edit) -> Outcome:
    who, rules = fight.find(action.who), fight.system
    old = fight.combatants[who]
    data = msgspec.to_builtins(old) | action.changes | {"id": who}
    new = rules.fight_rules.consistent(read_sheet(rules, data), old, typed=True)
    others = {folded(sheet.name or "") for key, sheet in fight.combatants.items() if key != who}
    if not (new.name and new.name.strip()) or folded(new.name) in others:
        raise KnockbackError(
            f"Give a name that is not empty or taken, not {quoted(new.name)}.", "name"
        )
    fight = renewed(fight, who, tuple(set(new.conditions) - set(old.conditions)))
    fight = placed(fight, who, new.at) if new.at != old.at else fight
    return Outcome(fight.with_sheet(who, new), _changes_entry(fight, old, new))


def _changes_entry(fight: FightState, old: Sheet, new: Sheet) -> Entry:
    name, is_helpless = printable(old.name or ""), fight.rules.is_helpless_aloft
    drops = new.altitude_ft > DROP_FT and is_helpless(new) > is_helpless(old)
    warnings = (f"{name} is still in the air. Use Fall to bring them down.",) * drops
    return Entry(
        f"{name}: {'; '.join(_differences(old, new)) or 'nothing changes'}.", warnings=warnings
    )


def _differences(old: Sheet, new: Sheet) -> Iterator[str]:
    labels = {name: field.label for name, field in fields_of(type(new)).items()}
    for name in new.__struct_fields__:
        before, after = getattr(old, name), getattr(new, name)
        if before == after:
            continue
        if name in ("attacks", "reminders"):
            yield f"{name} changed"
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
    fight = turns.left(fight, who)
    hidden, fight = fight.combatants[who].hidden, placed(fight, who, None)
    memory = replace(
        fight.memory,
        last_attack=less(fight.memory.last_attack, who),
        last_choices=less(fight.memory.last_choices, who),
        left_unseen=(*fight.memory.left_unseen, *[who] * hidden),
    )
    return Outcome(replace(fight, combatants=less(fight.combatants, who), memory=memory), entry)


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
    return Outcome(fight.with_sheet(who, new), _changes_entry(fight, old, new))


def counters_of(game: Game) -> dict[str, Field]:
    return {name: field for name, field in fields_of(game.character).items() if field.counter}


def move(fight: FightState, action: action_types.Move) -> Outcome:
    who, to, warnings = fight.find(action.who), action.to, tuple[str, ...]()
    if to and action.snap and fight.board.snap:
        to = snapped(WORLD.nearest(to), fight.combatants[who].size_ft, fight.board.grid_ft)
    if not action.free:
        warnings = tuple(_too_far(fight, who, to)) if to else ()
        fight, irregular = turns.spend(turns.about_to_act(fight, who), who, "move")
        warnings = irregular + warnings
    start = fight.combatants[who].at
    warnings += tuple(_crowding(fight, who, to)) if to else ()
    where = "is put on the map" if to else "is taken off the map"
    if start and to:
        where = f"moves {spoken_distance(dist(start, to), fight.settings.units)}"
    moved = placed(fight, who, to)
    if start and to and (drop_ft := fight.feet_ft(who) - moved.feet_ft(who)) > DROP_FT:
        stepped_off = moved.memory.stepped_off_ft | {who: drop_ft}
        moved = replace(moved, memory=replace(moved.memory, stepped_off_ft=stepped_off))
    return Outcome(moved, Entry(f"{fight.name_of(who)} {where}.", warnings=warnings))


def _too_far(fight: FightState, who: int, at: Point) -> Iterator[str]:
    sheet = fight.combatants[who]
    move_ft = fight.rules.move_ft(sheet)
    if fight.turns.round and sheet.at and dist(sheet.at, at) > move_ft + fight.board.grid_ft / 2:
        distance = spoken_distance(move_ft, fight.settings.units)
        yield f"That is more than one move for {fight.name_of(who)}, which is {distance}."


def _crowding(fight: FightState, who: int, at: Point) -> Iterator[str]:
    figure = Figure(at, fight.combatants[who].size_ft)
    for other, sheet in fight.combatants.items():
        if other != who and sheet.at and figure.overlaps(Figure(sheet.at, sheet.size_ft)):
            yield f"{fight.name_of(who)} is on top of {fight.name_of(other)}."


def recall(fight: FightState, action: action_types.Recall) -> Outcome:
    """Back to the edge that it left by; or, on a map with no edge, next to the others."""
    who = fight.find(action.who)
    sheet, box = fight.combatants[who], fight.board.box
    here = (
        each.at
        for key, each in fight.combatants.items()
        if key != who and not fight.is_off_map(key)
    )
    company = next(filter(None, here), (box.right / 2, box.bottom / 2) if box else (0, 0))
    near = box.nearest(sheet.at) if box and sheet.at else company
    fight = placed(fight, who, FreeSquares(fight, but=who).take(Figure(near, sheet.size_ft)))
    return Outcome(fight, story_entry(fight, (fight.person(who), " is on the map.")))


def recover(fight: FightState, action: action_types.Recover) -> Outcome:
    rules = fight.rules
    combatants = {
        who: rules.consistent(rested(sheet), sheet, typed=True)
        for who, sheet in fight.combatants.items()
    }
    fight = replace(
        fight, combatants=combatants, turns=Turns(), memory=replace(fight.memory, thrown=())
    )
    return Outcome(fight, story_entry(fight, ("The scene ends, and everyone recovers.",)))
