"""The difference between two moments of a fight. It is what gets stored, and what undo reverses."""

from collections.abc import Iterable, Iterator
from typing import Any, Literal

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from knockback._fight.state import Board, FightState, Remembered, Settings, Turns
from knockback._space.props import Prop
from knockback._space.things import Area, Wall

Part = Literal["settings", "board", "turns", "memory", "combatants", "walls", "areas", "props"]

_SINGLE: dict[Part, type] = {
    "settings": Settings,
    "board": Board,
    "turns": Turns,
    "memory": Remembered,
}
_MANY: tuple[Part, ...] = ("combatants", "walls", "areas", "props")
_ABSENT = Raw(b"null")


class Change(Struct, frozen=True, array_like=True):
    """One part of a fight as JSON, before and after. Null means that it was not there."""

    part: Part
    id: int
    before: Raw
    after: Raw

    @property
    def removes(self) -> bool:
        return self.after == _ABSENT


def changes_between(old: FightState, new: FightState) -> list[Change]:
    return [
        Change(part, key, Raw(msgspec.json.encode(before)), Raw(msgspec.json.encode(after)))
        for part, key, before, after in _pairs(old, new)
        if before is not after and before != after
    ]


def _pairs(old: FightState, new: FightState) -> Iterator[tuple[Part, int, Any, Any]]:
    for part in _SINGLE:
        yield part, 0, getattr(old, part), getattr(new, part)
    for part in _MANY:
        before, after = getattr(old, part), getattr(new, part)
        if before is not after:
            yield from ((part, key, before.get(key), after.get(key)) for key in before | after)


def reversed_changes(changes: Iterable[Change]) -> list[Change]:
    return [Change(each.part, each.id, each.after, each.before) for each in changes]


def with_parts(fight: FightState, parts: Iterable[tuple[Part, int, bytes | Raw]]) -> FightState:
    """A fight with stored parts put in place. No rule runs, so old fights stay as they were."""
    kinds: dict[Part, Any] = {
        **_SINGLE,
        "combatants": fight.system.character | None,
        "walls": Wall | None,
        "areas": Area | None,
        "props": Prop | None,
    }
    decoders = {part: msgspec.json.Decoder(kind) for part, kind in kinds.items()}
    single: dict[str, Any] = {}
    many = {part: dict(getattr(fight, part)) for part in _MANY}
    for part, key, body in parts:
        if part not in decoders or not isinstance(body, bytes | Raw):
            raise msgspec.ValidationError(part)
        value = decoders[part].decode(body)
        if part in _SINGLE:
            single[part] = value
        elif value is None:
            many[part].pop(key, None)
        else:
            many[part][key] = value
    ordered: dict[str, Any] = {part: dict(sorted(each.items())) for part, each in many.items()}
    return replace(fight, **single, **ordered)


def whole(fight: FightState) -> FightState:
    """Raises unless its stored parts fit together."""
    turns, known = fight.turns, fight.combatants.keys()
    if turns.round and not (turns.current in turns.order and known >= {*turns.order, *turns.up}):
        raise msgspec.ValidationError("turns")
    return fight


def part_of(fight: FightState, change: Change) -> Any:
    """What the fight now has where that change was made, as plain data."""
    part = getattr(fight, change.part)
    value = part.get(change.id) if change.part in _MANY else part
    return msgspec.json.decode(msgspec.json.encode(value))


def with_changes(fight: FightState, changes: Iterable[Change]) -> FightState:
    return with_parts(fight, ((each.part, each.id, each.after) for each in changes))
