"""Keeping what an importer found, in a fight."""

from collections.abc import Sequence
from typing import Any

import msgspec

from knockback._engine.found import Found, FoundMap
from knockback._engine.request import Sheet
from knockback._errors import KnockbackError, OverrulableError
from knockback._fight import action_types
from knockback._fight.actions.dispatch import carry_out_all
from knockback._fight.board.placing import gathered
from knockback._fight.history.perform import UNGUARDED, Guard, record
from knockback._fight.log import Outcome
from knockback._fight.state import FightState, picture_id
from knockback._fight.views.replies import Reply, reply_to
from knockback._games.registry import GAMES
from knockback._services.answers import check_answered
from knockback._store.fight_file import FightFile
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
        steps: list[action_types.BaseAction] = []
        if found.map:
            if (fight.walls or fight.areas or fight.props or fight.board.picture) and not force:
                raise OverrulableError(
                    "This fight has a map already. Its walls, ground and props would be replaced."
                )
            steps.append(_laid_out(file, found.map))
        if found.characters:
            steps.append(
                action_types.Add(characters=msgspec.to_builtins(found.characters), fresh=True)
            )
        outcome = carry_out_all(fight, *steps)
        return Outcome(gathered(outcome.fight), outcome.entry) if found.map else outcome

    with open_fight(store, name, write=True) as file:
        content = msgspec.msgpack.encode(found) if guard.request_id else b""
        return reply_to(file, record(file, "import", content, guard, decide))


def check_game(fight: FightState, sheets: Sequence[Sheet]) -> None:
    for sheet in sheets:
        if sheet.game != fight.game:
            raise KnockbackError(
                f"{quoted(sheet.name)} is for {GAMES[sheet.game].title}, and this fight is "
                f"{fight.system.title}. Use a fight of that game."
            )


def _laid_out(file: FightFile, found: FoundMap) -> action_types.EditMap:
    changes = _sized(file, found.picture, found.width_ft, found.height_ft) | {
        "grid_ft": found.grid_ft
    }
    return action_types.EditMap(changes=changes, walls=msgspec.to_builtins(list(found.walls)))


def lay_picture(
    store: Store, name: str, data: bytes, width_ft: float, height_ft: float, guard: Guard
) -> Reply:
    check_picture(data)

    def decide(fight: FightState) -> Outcome:
        outcome = carry_out_all(
            fight, action_types.EditMap(changes=_sized(file, data, width_ft, height_ft))
        )
        return Outcome(gathered(outcome.fight), outcome.entry)

    with open_fight(store, name, write=True) as file:
        content = f"{picture_id(data)} {width_ft} {height_ft}".encode()
        return reply_to(file, record(file, "map", content, guard, decide))


def _sized(
    file: FightFile, picture: bytes | None, width_ft: float, height_ft: float
) -> dict[str, Any]:
    size = {"width_ft": width_ft, "height_ft": height_ft}
    if picture is None:
        return {**size, "picture": None}
    file.keep_picture(picture)
    return {**size, "picture": {"id": picture_id(picture), "at": (0, 0), **size}}
