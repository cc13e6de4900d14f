"""Starting, listing, copying and deleting fights."""

import tomllib
from importlib.resources import files
from typing import Any

from msgspec import Struct

from knockback._errors import KnockbackError, NotFoundError, StorageError
from knockback._fight import actions
from knockback._fight.play import play_all
from knockback._fight.state import Fight
from knockback._games.table import game_named
from knockback._store import fights_folder
from knockback._store.fight_file import picture_id
from knockback._text.names import quoted, suggestion

EXPORT_LIMIT_MB = 500

EXAMPLES = files("knockback._services") / "examples"


class Example(Struct, frozen=True):
    """A ready-made fight."""

    title: str
    game: str
    blurb: str
    note: str
    options: dict[str, Any]
    size_ft: tuple[float, float]
    combatants: list[dict[str, Any]]
    walls: list[dict[str, Any]]


def examples() -> dict[str, Example]:
    return {
        path.name.removesuffix(".toml"): Example(**tomllib.loads(path.read_text(encoding="utf-8")))
        for path in sorted(EXAMPLES.iterdir(), key=lambda path: path.name)
        if path.name.endswith(".toml")
    }


def new_fight(name: str, game: str | None, example: str | None = None) -> str:
    """Returns the name as it is kept."""
    name = name.strip()
    if example is not None:
        fights_folder.create(*_from_example(name, game, example))
    elif game is not None:
        fights_folder.create(
            play_all(Fight(name, game_named(game).name), actions.EditSettings()).fight, None
        )
    else:
        raise KnockbackError("Say which game it is, mm3 or victorious, or pick an example.", "game")
    return name


def _from_example(name: str, game: str | None, key: str) -> tuple[Fight, bytes]:
    known = examples()
    key = next((each for each, found in known.items() if found.game == key), key)
    if key not in known:
        raise KnockbackError(f"Unknown example {quoted(key)}. {suggestion(key, known)}", "example")
    example = known[key]
    if game not in (None, example.game):
        raise KnockbackError(
            f"The {key} example is for {example.game}. Leave out the game.", "game"
        )
    art = (EXAMPLES / f"{key}.svg").read_bytes()
    size = dict(zip(("width_ft", "height_ft"), example.size_ft, strict=True))
    outcome = play_all(
        Fight(name, example.game),
        actions.EditSettings(options=example.options, note=example.note),
        actions.Add(characters=example.combatants),
        actions.EditMap(
            changes=size | {"picture": {"id": picture_id(art), "at": (0, 0), **size}},
            walls=example.walls,
        ),
    )
    return outcome.fight, art


def restore(data: bytes, name: str | None) -> str:
    """Bring in an exported fight. Returns its name."""
    try:
        return fights_folder.restore(data, name)
    except StorageError as error:
        raise KnockbackError(error.message) from None  # the fault is in what was sent


def delete(name: str) -> None:
    fights_folder.delete(name)


def version(name: str) -> int:
    with fights_folder.open_fight(name) as file:
        return file.version()


def picture(name: str, key: str) -> bytes:
    with fights_folder.open_fight(name) as file:
        data = file.picture(key)
    if data is None:
        raise NotFoundError("This fight has no such picture.")
    return data
