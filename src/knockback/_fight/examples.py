"""New fights: empty, or ready-made from a game's `examples` folder."""

from importlib.resources import files
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from knockback._errors import KnockbackError
from knockback._fight import action_types
from knockback._fight.actions.attack import remembering
from knockback._fight.actions.dispatch import carry_out_all
from knockback._fight.sides import camp_of
from knockback._fight.state import FightState, picture_id
from knockback._games.registry import GAMES, folder_of, game_named, rested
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
    return carry_out_all(FightState(name, game_named(game).name), action_types.EditSettings()).fight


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
    fight = carry_out_all(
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


def with_party(fight: FightState, former: FightState, is_rested: bool) -> FightState:
    """With the heroes and the house rules of a former fight. They come in at their own side."""
    if fight.game != former.game:
        raise KnockbackError(
            f"That party plays {former.system.title}. Leave out the game.", "party"
        )
    heroes = [
        replace(rested(sheet) if is_rested else sheet, at=None)
        for sheet in former.combatants.values()
        if camp_of(sheet) == "hero"
    ]
    if not heroes:
        raise KnockbackError(f"{quoted(former.name)} has nobody on the heroes' side.", "party")
    sheets = msgspec.to_builtins([fight.rules.for_next_fight(sheet) for sheet in heroes])
    settings = action_types.EditSettings(
        options=former.settings.options, units=former.settings.units
    )
    is_mapped = any(sheet.at for sheet in former.combatants.values()) or bool(fight.board.box)
    return carry_out_all(
        fight, settings, action_types.Add(characters=sheets, apart=is_mapped)
    ).fight
