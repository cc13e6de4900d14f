"""From an attack in a fight to the contract's request for one target, and back to the map."""

from math import dist
from typing import Any, TypeVar

from msgspec import UNSET, Struct
from msgspec.structs import replace

from knockback._engine.answers import Obstruction
from knockback._engine.course import line_of_flight
from knockback._engine.request import BaseRequest, attack_named
from knockback._errors import KnockbackError
from knockback._fight.actions import Mark, Strike, Target
from knockback._fight.log import Crash
from knockback._fight.state import Fight
from knockback._schema.checking import changed, checked
from knockback._schema.fields import fields_of
from knockback._space.line import Line, Point, between, nearest_point
from knockback._space.sweep import body_radius
from knockback._space.things import Creature, Obstacle, Scene, Thing, Wall

T = TypeVar("T", bound=Thing)
Key = tuple[str, int]


class Staged(Struct, frozen=True):
    """One target's request. `things` gives the fight's name for each source in an answer."""

    who: int
    request: BaseRequest
    things: dict[str, list[Key]]

    def thing(self, source: str) -> Key:
        """`scene.walls[3]` as ("wall", 17)."""
        place, _, index = source.removesuffix("]").partition("[")
        return self.things[place][int(index)]

    def crash(self, hit: Obstruction) -> Crash:
        scene = self.request.scene
        at = None
        if scene:
            at = line_of_flight(scene).point(hit.at_ft + body_radius(scene.target_size_ft))
        things = tuple(_mark_name(self.thing(source)) for source in hit.sources)
        return Crash(
            hit.at_ft, at, hit.label, hit.broke, things, hit.gives_way, hit.debris, hit.rank
        )


def targets_in_order(fight: Fight, strike: Strike) -> list[tuple[int, Target]]:
    """The farthest first, so that the nearer ones do not fly into those yet to be moved."""
    attacker = fight.find(strike.attacker)
    targets = {fight.find(target.who): target for target in strike.targets}
    if attacker in targets or len(targets) < len(strike.targets):
        raise KnockbackError("Name each target once, and not the attacker.", "targets")
    origin = fight.combatants[attacker].at

    def distance(pair: tuple[int, Target]) -> float:
        at = fight.combatants[pair[0]].at
        return dist(origin, at) if origin and at else 0

    return sorted(targets.items(), key=distance, reverse=True)


def attack_index(fight: Fight, strike: Strike) -> int | None:
    """Which of the attacker's attacks is meant; None for a sheet that lists none."""
    sheet = fight.combatants[fight.find(strike.attacker)]
    if not isinstance(strike.attack, int):
        attack = attack_named(sheet, strike.attack)
        return attack and sheet.attacks.index(attack)
    if strike.attack >= len(sheet.attacks):
        raise KnockbackError(f"The attacker has no attack number {strike.attack}.", "attack")
    return strike.attack


def stage(fight: Fight, strike: Strike, who: int, target: Target) -> Staged:
    game, attacker = fight.rules, fight.combatants[fight.find(strike.attacker)]
    index = attack_index(fight, strike)
    attack = game.attack() if index is None else attacker.attacks[index]
    choices = dict(strike.choices)
    if strike.aim:
        if "aimed" not in fields_of(game.choices):
            raise KnockbackError(f"{game.title} has no aiming. Leave it out.", "aim")
        choices["aimed"] = True
    if target.knockdown:
        choices["knockdown"] = target.knockdown
    parts: dict[str, Any] = {
        "attacker": attacker,
        "target": fight.combatants[who],
        "attack": changed(attack, strike.tweaks, "attack"),
        "choices": checked(choices, game.choices, "choices"),
        "options": checked(fight.settings.options, game.options, "options"),
        "rolls": target.rolls,
        "rerolls": target.rerolls,
        "units": fight.settings.units,
    }
    if strike.seed is not None:
        parts["seed"] = strike.seed + strike.targets.index(target)  # each target has its own dice
    obstacles = _marked(
        {("obstacle", at): each for at, each in enumerate(target.obstacles)}, strike.marks
    )
    scene = _bare_scene(fight, strike, who, aimed=bool(choices.get("aimed")))
    if scene is None:
        request = game.request(**parts, obstacles=tuple(obstacles.values()))
        return Staged(who, request, {"obstacles": list(obstacles)})
    walls = _marked({("wall", key): wall for key, wall in fight.walls.items()}, strike.marks)
    creatures = _marked(_bystanders(fight, but=(who, attacker.id)), strike.marks)
    for key, obstacle in obstacles.items():
        if obstacle.creature:
            creatures[key] = _as_creature(obstacle, scene)
        else:
            walls[key] = _as_wall(obstacle, scene)
    scene = replace(scene, walls=tuple(walls.values()), creatures=tuple(creatures.values()))
    things = {"scene.walls": list(walls), "scene.creatures": list(creatures)}
    return Staged(who, game.request(**parts, scene=scene), things)


def _bare_scene(fight: Fight, strike: Strike, who: int, aimed: bool) -> Scene | None:
    """None where the positions give no line of flight, and the GM says what is in the way."""
    origin, sheet = fight.combatants[fight.find(strike.attacker)].at, fight.combatants[who]
    if sheet.at is None:
        return None
    toward = _aim_point(fight, strike, sheet.at)
    if toward is None and origin is None:
        return None
    if toward is None and aimed:
        raise KnockbackError("On a map, say what to aim at: a point, a wall or a combatant.", "aim")
    if Line.along(sheet.at, sheet.at, toward or origin or sheet.at) is None:
        problem = "is aimed at its own spot" if toward else "stands where the attacker does"
        raise KnockbackError(f"{fight.name_of(who)} {problem}, so has nowhere to fly. Move one.")
    return Scene(
        attacker_at=origin or sheet.at,
        target_at=sheet.at,
        target_size_ft=sheet.size_ft,
        toward=toward,
    )


def _aim_point(fight: Fight, strike: Strike, start: Point) -> Point | None:
    aim = strike.aim
    if aim is None:
        return None
    if aim.point:
        return aim.point
    if aim.wall is not None:
        wall = fight.wall(aim.wall)
        # A door or a window is small, so the body is sent at its middle to clear the frame.
        if wall.kind in ("door", "window"):
            return between(wall.start, wall.end, 0.5)
        return nearest_point(start, wall.start, wall.end)
    at = None if aim.combatant is None else fight.combatants[fight.find(aim.combatant)].at
    if at is None:
        raise KnockbackError("Aim at a point, a wall, or a combatant who is on the map.", "aim")
    return at


def _bystanders(fight: Fight, but: tuple[int | None, ...]) -> dict[Key, Creature]:
    toughness = fight.rules.turns.obstacle_toughness
    return {
        ("combatant", who): Creature(
            name=sheet.name, at=sheet.at, size_ft=sheet.size_ft, toughness=toughness(sheet)
        )
        for who, sheet in fight.combatants.items()
        if sheet.at and who not in but
    }


def _marked(things: dict[Key, T], marks: tuple[Mark, ...]) -> dict[Key, T]:
    by_name = {_mark_name(key): key for key in things} if marks else {}
    for mark in marks:
        said = {
            name: value
            for name in ("gives_way", "debris")
            if (value := getattr(mark, name)) is not UNSET
        }
        for key in filter(None, map(by_name.get, mark.things)):
            things[key] = replace(things[key], **said)
    return things


def _mark_name(key: Key) -> str:
    return f"{key[0]}:{key[1]}"


def _as_wall(obstacle: Obstacle, scene: Scene) -> Wall:
    """Something that the GM names for this hit alone, laid across the line of flight."""
    line, radius = line_of_flight(scene), body_radius(scene.target_size_ft)
    start, end = (line.point(obstacle.at_ft + radius, aside) for aside in (-radius, radius))
    return Wall(**_traits(obstacle), start=start, end=end)


def _as_creature(obstacle: Obstacle, scene: Scene) -> Creature:
    size_ft = scene.target_size_ft
    at = line_of_flight(scene).point(obstacle.at_ft + 2 * body_radius(size_ft))
    return Creature(**_traits(obstacle), at=at, size_ft=size_ft)


def _traits(thing: Thing) -> dict[str, Any]:
    return {name: getattr(thing, name) for name in Thing.__struct_fields__}
