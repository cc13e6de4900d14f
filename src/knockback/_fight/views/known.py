"""The fight as the players know it. What is worked out from this can give nothing away."""

import re
from collections.abc import Collection, Iterable
from functools import lru_cache
from typing import TypeVar

from msgspec.structs import replace

from knockback._engine.effects import CARRYING, openly, with_effects
from knockback._engine.people import Person, Phrase, worded
from knockback._engine.request import Effect, Reminder, Sheet, Until
from knockback._fight.log import openly_said
from knockback._fight.sides import is_known
from knockback._fight.state import FightState, Remembered, Turns
from knockback._space.props import PALETTE
from knockback._space.things import Terrain, Wall, WallKind

T = TypeVar("T", bound=Terrain)

UNSEEN = "something"

_IN_PLAIN_SIGHT = (
    *("id", "name", "side", "bystander", "group", "at", "size_ft", "altitude_ft"),
    *("conditions", "effects", "reminders", "portrait"),
)


def seen_kind(wall: Wall) -> WallKind:
    return "wall" if wall.secret and not wall.open else wall.kind


def is_seen(fight: FightState, who: int, own: int | None = None) -> bool:
    """A player sees their `own` hero even while it is hidden."""
    return who == own or not fight.combatants[who].hidden


def for_players(fight: FightState, phrase: Phrase, own: int) -> str:
    def name_of(person: Person) -> str:
        is_combatant = person.id in fight.combatants
        return UNSEEN if is_combatant and not is_seen(fight, person.id or 0, own) else person.name

    return worded(openly_said(fight, phrase), name_of)


def without_secret_effects(fight: FightState) -> FightState:
    return replace(
        fight, combatants={who: openly(sheet) for who, sheet in fight.combatants.items()}
    )


def as_known(fight: FightState, own: int | None = None) -> FightState:
    """With no one hidden, an ordinary sheet for each unrevealed one, and ordinary things."""
    seen = {
        who: _sheet(fight, sheet, own)
        for who, sheet in fight.combatants.items()
        if is_seen(fight, who, own)
    }
    outside = fight.board.outside
    return replace(
        fight,
        settings=replace(fight.settings, note=""),
        board=replace(fight.board, outside=outside and _terrain(outside)),
        turns=_turns(fight.turns, seen),
        memory=_memory(fight.memory, seen, own),
        combatants=seen,
        walls=dict(zip(fight.walls, _walls(tuple(fight.walls.values())), strict=True)),
        areas={key: _terrain(area) for key, area in fight.areas.items()},
        props={
            key: replace(prop, toughness=PALETTE.get(prop.kind, PALETTE["crate"]).toughness)
            for key, prop in fight.props.items()
            if prop.held_by is None or prop.held_by in seen
        },
    )


def _turns(turns: Turns, seen: Collection[int]) -> Turns:
    """While the hidden have their turn, nobody is up."""

    def only_seen(ids: Iterable[int]) -> tuple[int, ...]:
        return tuple(who for who in ids if who in seen)

    return Turns(
        round=turns.round,
        order=only_seen(turns.order),
        current=next(iter(only_seen(turns.up)), None),
        up=only_seen(turns.up),
        acted=only_seen(turns.acted),
        delaying=only_seen(turns.delaying),
        readied=only_seen(turns.readied),
        spent={who: turns.spent[who] for who in only_seen(turns.spent)},
        granted={who: turns.granted[who] for who in only_seen(turns.granted)},
    )


def _memory(memory: Remembered, seen: Collection[int], own: int | None) -> Remembered:
    earned = memory.follow_up if memory.follow_up and memory.follow_up.who in seen else None
    return Remembered(
        last_choices={who: each for who, each in memory.last_choices.items() if who == own},
        flung_ft={who: feet for who, feet in memory.flung_ft.items() if who in seen},
        follow_up=earned
        and replace(earned, targets=tuple(who for who in earned.targets if who in seen)),
    )


def _sheet(fight: FightState, sheet: Sheet, own: int | None) -> Sheet:
    def until_of(each: Effect | Reminder) -> Until | None:
        return each.until if each.until and is_seen(fight, each.until.who, own) else None

    def as_seen(effect: Effect) -> Effect:
        if effect.cause == CARRYING:
            return effect
        source = fight.combatants.get(effect.by or sheet.id or 0)
        is_there = source is not None and is_seen(fight, source.id or 0, own)
        name = effect.name if source and is_there and is_known(source) else None
        return replace(
            effect, by=effect.by if is_there else None, name=name, until=until_of(effect)
        )

    sheet = replace(
        with_effects(sheet, map(as_seen, openly(sheet).effects)),
        group=_group(sheet),
        reminders=tuple(
            replace(each, until=until_of(each)) for each in sheet.reminders if each.shown
        ),
    )
    if is_known(sheet):
        return sheet
    visible = (*_IN_PLAIN_SIGHT, *fight.system.display.in_plain_sight)
    return fight.system.character(**{name: getattr(sheet, name) for name in visible})


def _group(sheet: Sheet) -> str | None:
    """Only where its own name says as much: "Goon 2" is a Goon, but a Waiter is no Doppelganger."""
    is_plain = sheet.group and re.fullmatch(rf"{re.escape(sheet.group)}( \d+)?", sheet.name or "")
    return sheet.group if is_plain else None


@lru_cache(maxsize=2)
def _walls(walls: tuple[Wall, ...]) -> tuple[Wall, ...]:
    return tuple(map(_wall, walls))


def _wall(wall: Wall) -> Wall:
    kind = seen_kind(wall)
    return Wall(
        id=wall.id,
        start=wall.start,
        end=wall.end,
        kind=kind,
        open=wall.open,
        gives_way=kind == "window",
        top_ft=wall.top_ft,
        bottom_ft=wall.bottom_ft,
    )


def _terrain(terrain: T) -> T:
    return replace(terrain, toughness=None, fall_modifier=None)
