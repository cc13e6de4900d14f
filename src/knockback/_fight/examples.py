"""New fights: empty, on one of the `backdrops`, or ready-made from a game's `examples`."""

from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from knockback._errors import KnockbackError
from knockback._fight import action_types
from knockback._fight.actions.attack import remembering
from knockback._fight.actions.dispatch import carry_out_all
from knockback._fight.actions.turns import unreadied
from knockback._fight.sides import camp_of
from knockback._fight.state import FightState, picture_id
from knockback._games.registry import GAMES, folder_of, game_named, rested
from knockback._schema.checking import changed
from knockback._space.props import PALETTE, Prop
from knockback._text.names import listed, quoted, suggestion


class Opening(Struct, frozen=True):
    """How an attack is first offered."""

    who: str
    attack: int
    choices: dict[str, Any]


class Scenery(Struct, frozen=True, forbid_unknown_fields=True):
    """A map with all that stands on it. With no `game` it is a backdrop, which has no people.

    Each of its `props` is a `kind`, where it is `at`, and whatever differs from the palette's.
    """

    title: str
    blurb: str
    size_ft: tuple[float, float]
    walls: list[dict[str, Any]]
    areas: list[dict[str, Any]] = []
    props: list[dict[str, Any]] = []
    map: dict[str, Any] = {}
    game: str | None = None
    note: str = ""
    options: dict[str, Any] = {}
    combatants: list[dict[str, Any]] = []
    openings: list[Opening] = []


def _folder_for(game: str | None) -> Traversable:
    return files(folder_of(GAMES[game])) / "examples" if game else files(__package__) / "backdrops"


def _sceneries_of(game: str | None) -> dict[str, Scenery]:
    folder = _folder_for(game)
    return {
        path.name.removesuffix(".toml"): msgspec.toml.decode(path.read_bytes(), type=Scenery)
        for path in sorted(folder.iterdir() if folder.is_dir() else (), key=lambda path: path.name)
        if path.name.endswith(".toml")
    }


def examples() -> dict[str, Scenery]:
    return {key: each for game in GAMES for key, each in _sceneries_of(game).items()}


def backdrops() -> dict[str, Scenery]:
    return _sceneries_of(None)


def sceneries() -> dict[str, Scenery]:
    return examples() | backdrops()


def art_of(key: str, scenery: Scenery) -> bytes:
    return (_folder_for(scenery.game) / f"{key}.svg").read_bytes()


def props_of(scenery: Scenery) -> list[Prop]:
    return [changed(PALETTE[each["kind"]], each) for each in scenery.props]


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
    return _laid_out(FightState(name, example.game or ""), key, example)


def backdrop_fight(name: str, game: str, key: str) -> tuple[FightState, bytes]:
    """The fight and its picture. The beginning of the backdrop's name is enough."""
    known = backdrops()
    begun = [each for each in known if each.startswith(key.lower())]
    if len(begun) != 1:
        raise KnockbackError(
            f"Unknown backdrop {quoted(key)}. Use {listed(known, 'or')}.", "backdrop"
        )
    return _laid_out(empty_fight(name, game), begun[0], known[begun[0]])


def _laid_out(fight: FightState, key: str, scenery: Scenery) -> tuple[FightState, bytes]:
    art = art_of(key, scenery)
    size = dict(zip(("width_ft", "height_ft"), scenery.size_ft, strict=True))
    fight = carry_out_all(
        fight,
        action_types.EditSettings(options=scenery.options, note=scenery.note),
        *([action_types.Add(characters=scenery.combatants)] if scenery.combatants else []),
        action_types.EditMap(
            changes=size | scenery.map | {"picture": {"id": picture_id(art), "at": (0, 0), **size}},
            walls=scenery.walls,
        ),
        *(action_types.AddArea(area=area) for area in scenery.areas),
        *(
            action_types.AddProp(kind=each["kind"], at=each["at"], changes=each)
            for each in scenery.props
        ),
    ).fight
    for opening in scenery.openings:
        fight = remembering(fight, fight.find(opening.who), opening.attack, opening.choices)
    return fight, art


def with_breaking(fight: FightState, walls_break: bool) -> FightState:
    if (option := fight.system.display.walls_break) is None:
        raise KnockbackError(f"{fight.system.title} has no such rule. Leave it out.", "walls_break")
    return carry_out_all(fight, action_types.EditSettings(options={option: walls_break})).fight


def with_party(fight: FightState, former: FightState, is_rested: bool) -> FightState:
    """With the heroes and the house rules of a former fight. They come in at their own side."""
    if fight.game != former.game:
        raise KnockbackError(
            f"That party plays {former.system.title}. Leave out the game.", "party"
        )
    heroes = [
        replace(rested(sheet) if is_rested else unreadied(sheet), at=None)
        for sheet in former.combatants.values()
        if camp_of(sheet) == "hero"
    ]
    if not heroes:
        raise KnockbackError(f"{quoted(former.name)} has nobody on the heroes' side.", "party")
    sheets = msgspec.to_builtins([fight.rules.for_next_fight(sheet) for sheet in heroes])
    settings = action_types.EditSettings(
        options=former.settings.options,
        rules_name=former.settings.rules_name,
        units=former.settings.units,
    )
    is_mapped = any(sheet.at for sheet in former.combatants.values()) or bool(fight.board.box)
    return carry_out_all(
        fight, settings, action_types.Add(characters=sheets, apart=is_mapped)
    ).fight
