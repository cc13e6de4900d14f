"""Keeping what a file holds in a fight: what an importer found, a picture or a portrait."""

from collections.abc import Callable, Sequence
from typing import Any

import msgspec

from knockback._engine.found import Found, FoundMap
from knockback._engine.request import Sheet
from knockback._errors import KnockbackError, OverrulableError
from knockback._fight.action_types import Add, BaseAction, Edit, EditMap
from knockback._fight.actions.dispatch import carry_out_all
from knockback._fight.board.placing import gathered
from knockback._fight.history.perform import UNGUARDED, Guard, record
from knockback._fight.log import Outcome
from knockback._fight.state import FightState, picture_id
from knockback._fight.views.replies import Reply, reply_to
from knockback._games.registry import GAMES
from knockback._services.answers import check_answered
from knockback._store.fights_folder import open_fight
from knockback._store.store import Store
from knockback._text.names import quoted
from knockback._text.pictures import check_picture


def keep_in_fight(
    store: Store, name: str, found: Found, force: bool, guard: Guard = UNGUARDED
) -> Reply:
    """Characters are only ever added. A map replaces the old one, if `force` allows that."""
    check_answered(found, "Send answer=FIELD=VALUE for each, or waive=true to keep what was read.")

    def decide(fight: FightState) -> Outcome:
        check_game(fight, found.characters)
        sheets = msgspec.to_builtins(found.characters)
        adding = [Add(characters=sheets, fresh=True)] if sheets else []
        if not found.map:
            return carry_out_all(fight, *adding)
        if (fight.walls or fight.areas or fight.props or fight.board.picture) and not force:
            raise OverrulableError(
                "This fight has a map already. Its walls, ground and props would be replaced."
            )
        return _on_a_new_map(fight, _laid_out(found.map), *adding)

    content = msgspec.msgpack.encode(found) if guard.request_id else b""
    picture = found.map.picture if found.map else None
    return _keep(store, name, "import", content, picture, guard, decide)


def check_game(fight: FightState, sheets: Sequence[Sheet]) -> None:
    for sheet in sheets:
        if sheet.game != fight.game:
            raise KnockbackError(
                f"{quoted(sheet.name)} is for {GAMES[sheet.game].title}, and this fight is "
                f"{fight.system.title}. Use a fight of that game."
            )


def lay_picture(
    store: Store, name: str, data: bytes, width_ft: float, height_ft: float, guard: Guard
) -> Reply:
    check_picture(data)
    edit = EditMap(changes=_sized(data, width_ft, height_ft))
    content = f"{picture_id(data)} {width_ft} {height_ft}".encode()
    return _keep(store, name, "map", content, data, guard, lambda old: _on_a_new_map(old, edit))


def portray_in_fight(store: Store, name: str, who: int, data: bytes, guard: Guard) -> Reply:
    check_picture(data)
    edit = Edit(who=who, changes={"portrait": picture_id(data)})
    content = f"{picture_id(data)} {who}".encode()
    return _keep(store, name, "edit", content, data, guard, lambda old: carry_out_all(old, edit))


def _keep(
    store: Store,
    name: str,
    kind: str,
    content: bytes,
    picture: bytes | None,
    guard: Guard,
    decide: Callable[[FightState], Outcome],
) -> Reply:
    with open_fight(store, name, write=True) as file:
        logged = record(file, kind, content, guard, decide)
        if picture:
            file.keep_picture(picture)
        return reply_to(file, logged)


def _on_a_new_map(fight: FightState, *steps: BaseAction) -> Outcome:
    outcome = carry_out_all(fight, *steps)
    return Outcome(gathered(outcome.fight), outcome.entry)


def _laid_out(found: FoundMap) -> EditMap:
    changes = _sized(found.picture, found.width_ft, found.height_ft) | {"grid_ft": found.grid_ft}
    return EditMap(changes=changes, walls=msgspec.to_builtins(list(found.walls)))


def _sized(picture: bytes | None, width_ft: float, height_ft: float) -> dict[str, Any]:
    size = {"width_ft": width_ft, "height_ft": height_ft}
    laid = {"id": picture_id(picture), "at": (0, 0), **size} if picture else None
    return {**size, "picture": laid}
