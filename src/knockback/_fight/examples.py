"""New fights: empty, or ready-made from a game's `examples` folder."""

from importlib.resources import files
from typing import Any

import msgspec
from msgspec import Struct

from knockback._errors import KnockbackError
from knockback._fight import action_types
from knockback._fight.actions.attack import remembering
from knockback._fight.actions.dispatch import play_all
from knockback._fight.state import FightState, picture_id
from knockback._games.registry import GAMES, folder_of, game_named
from knockback._text.names import quoted, suggestion


class Opening(Struct, frozen=True):
    """How an attack is first offered."""

    who: str
    attack: int
    choices: dict[str, Any]


class Example(Struct, frozen=True):
    title: str
    game: str
    blurb: str
    note: str
    options: dict[str, Any]
    size_ft: tuple[float, float]
    combatants: list[dict[str, Any]]
    walls: list[dict[str, Any]]
    areas: list[dict[str, Any]] = []
    map: dict[str, Any] = {}
    openings: list[Opening] = []


def examples() -> dict[str, Example]:
    folders = (files(folder_of(game)) / "examples" for game in GAMES.values())
    return {
        path.name.removesuffix(".toml"): msgspec.toml.decode(path.read_bytes(), type=Example)
        for folder in folders
        for path in sorted(folder.iterdir() if folder.is_dir() else (), key=lambda path: path.name)
        if path.name.endswith(".toml")
    }


def art_of(key: str, example: Example) -> bytes:
    return (files(folder_of(GAMES[example.game])) / "examples" / f"{key}.svg").read_bytes()


def empty_fight(name: str, game: str) -> FightState:
    return play_all(FightState(name, game_named(game).name), action_types.EditSettings()).fight


def example_fight(name: str, game: str | None, key: str) -> tuple[FightState, bytes]:
    """The fight and its picture. A game's name stands for its first example."""
    known = examples()
    key = next((each for each, found in known.items() if found.game == key), key)
    if key not in known:
        raise KnockbackError(f"Unknown example {quoted(key)}. {suggestion(key, known)}", "example")
    example = known[key]
    if game not in (None, example.game):
        raise KnockbackError(
            f"The {key} example is for {example.game}. Leave out the game.", "game"
        )
    art = art_of(key, example)
    size = dict(zip(("width_ft", "height_ft"), example.size_ft, strict=True))
    fight = play_all(
        FightState(name, example.game),
        action_types.EditSettings(options=example.options, note=example.note),
        action_types.Add(characters=example.combatants),
        action_types.EditMap(
            changes=size | example.map | {"picture": {"id": picture_id(art), "at": (0, 0), **size}},
            walls=example.walls,
        ),
        *(action_types.AddArea(area=area) for area in example.areas),
    ).fight
    for opening in example.openings:
        fight = remembering(fight, fight.find(opening.who), opening.attack, opening.choices)
    return fight, art
