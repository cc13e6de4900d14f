"""A fight as the GM sees it."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

import msgspec
from msgspec import Struct

from knockback._engine.answers import Plain
from knockback._engine.request import Sheet
from knockback._fight.action_types import Action
from knockback._fight.history.amend import REACH, is_amendable
from knockback._fight.history.commits import History
from knockback._fight.log import WOUND_BACK, Logged
from knockback._fight.state import Picture, Turns
from knockback._fight.views.pending import PendingView, pending_view
from knockback._fight.views.status import Status, statuses_of
from knockback._space.props import Prop
from knockback._space.things import Area, Terrain, Wall
from knockback._text.units import Units

RECENT_ENTRIES = 50
_AMENDABLE_SHOWN = 3


class MapView(Struct, frozen=True):
    grid_ft: float
    snap: bool
    width_ft: float | None
    height_ft: float | None
    picture: Picture | None
    walls: list[Wall]
    areas: list[Area]
    outside: Terrain | None
    wall_height_ft: float | None


class Amendable(Struct, frozen=True):
    """A recent action that can be corrected, unless what came after depends on it."""

    version: int
    action: Action


class Replay(Struct, frozen=True):
    """How far a simulated fight has been stepped through. Any new action ends that."""

    step: int
    steps: int


class View(Plain, frozen=True):
    """`combatants` and `map.walls` can be sent in a request as they are.

    `version` counts actions. `revision` also counts the answers to one that is `pending`.
    """

    name: str
    game: str
    id: str
    version: int
    revision: int
    options: dict[str, Any]
    units: Units
    note: str
    rules_name: str | None
    combatants: list[Sheet]
    status: dict[int, Status]
    props: list[Prop]
    turns: Turns
    map: MapView
    log: list[Logged]
    pending: PendingView | None
    amendable: list[Amendable]
    can_undo: bool
    can_redo: bool
    replay: Replay | None


def gm_view(history: History, entries: int | None = RECENT_ENTRIES) -> View:
    fight, log, (fight_id, revision) = history.fight(), history.log(entries), history.identity()
    settings, board = fight.settings, fight.board
    return View(
        name=fight.name,
        game=fight.game,
        id=fight_id,
        version=history.version(),
        revision=revision,
        options=msgspec.to_builtins(fight.options),
        units=settings.units,
        note=settings.note,
        rules_name=settings.rules_name,
        combatants=list(fight.combatants.values()),
        status=statuses_of(fight),
        props=list(fight.props.values()),
        turns=fight.turns,
        map=MapView(
            board.grid_ft,
            board.snap,
            board.width_ft,
            board.height_ft,
            board.picture,
            list(fight.walls.values()),
            list(fight.areas.values()),
            board.outside,
            board.wall_height_ft,
        ),
        log=log,
        pending=pending_view(history),
        amendable=list(islice(_amendable(history, log), _AMENDABLE_SHOWN)),
        can_undo=bool(history.last("done") or history.pending()),
        can_redo=history.first("undone") is not None,
        replay=_replay(history),
    )


def _replay(history: History) -> Replay | None:
    wound_at = history.first("history")
    if wound_at is None or history.kind(wound_at) != WOUND_BACK:
        return None
    step = history.last("done") or 0
    return (
        Replay(step, wound_at - 1) if max(step, history.first("undone") or 0) < wound_at else None
    )


def _amendable(history: History, log: list[Logged]) -> Iterator[Amendable]:
    for logged in reversed(log[-REACH - 1 :]):
        if (played := history.played(logged.version)) and is_amendable(played, logged.entry):
            yield Amendable(logged.version, played.action)
