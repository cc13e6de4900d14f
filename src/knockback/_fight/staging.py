"""From an attack in a fight to the contract's request for each of its targets."""

from math import dist
from typing import Any, TypeVar

from msgspec import UNSET
from msgspec.structs import replace

from knockback._engine.course import Source
from knockback._engine.request import BaseRequest, attack_named
from knockback._errors import KnockbackError
from knockback._fight.actions import Attack, Target
from knockback._fight.state import FightState
from knockback._schema.checking import changed, checked
from knockback._schema.fields import fields_of
from knockback._space.line import Line, Point, between, nearest_point
from knockback._space.things import Creature, Scene, Thing

T = TypeVar("T", bound=Thing)

_MARKED_AS = {"obstacles": "obstacle", "scene.walls": "wall", "scene.creatures": "combatant"}


def mark_name(source: Source) -> str:
    return f"{_MARKED_AS[source.place]}:{source.index if source.id is None else source.id}"


def pinned(fight: FightState, action: Attack) -> Attack:
    """With ids and indexes for names, so that it means the same whatever is renamed later."""
    attacker = fight.find(action.attacker)
    targets = tuple(replace(target, who=fight.find(target.who)) for target in action.targets)
    if len({attacker, *(target.who for target in targets)}) <= len(targets):
        raise KnockbackError("Name each target once, and not the attacker.", "targets")
    aim = action.aim
    if aim and aim.combatant is not None:
        aim = replace(aim, combatant=fight.find(aim.combatant))
    index = _attack_index(fight, attacker, action.attack)
    return replace(action, attacker=attacker, targets=targets, aim=aim, attack=index)


def _attack_index(fight: FightState, attacker: int, wanted: int | str | None) -> int | None:
    """None for a sheet that lists no attack."""
    sheet = fight.combatants[attacker]
    if not isinstance(wanted, int):
        attack = attack_named(sheet, wanted)
        return attack and sheet.attacks.index(attack)
    if wanted >= len(sheet.attacks):
        raise KnockbackError(f"The attacker has no attack number {wanted}.", "attack")
    return wanted


class Staging:
    """A pinned attack, read and checked once for all its targets."""

    def __init__(self, fight: FightState, action: Attack) -> None:
        game = self._game = fight.rules
        self.action, self.attacker = action, fight.find(action.attacker)
        sheet = fight.combatants[self.attacker]
        attack = sheet.attacks[action.attack] if isinstance(action.attack, int) else game.attack()
        self.attack = changed(attack, action.tweaks, "attack") if action.tweaks else attack
        if action.aim and "aimed" not in fields_of(game.choices):
            raise KnockbackError(f"{game.title} has no aiming. Leave it out.", "aim")
        self._choices = action.choices | ({"aimed": True} if action.aim else {})
        self._options = fight.options
        self._marks: dict[str, dict[str, Any]] = {}
        for mark in action.marks:
            said = {"gives_way": mark.gives_way, "debris": mark.debris}
            for name in mark.things:
                self._marks.setdefault(name, {}).update(
                    {key: value for key, value in said.items() if value is not UNSET}
                )

    def targets(self, fight: FightState) -> list[tuple[int, Target]]:
        """The farthest first, so that the nearer ones do not fly into those yet to be moved."""
        origin = fight.combatants[self.attacker].at

        def distance(pair: tuple[int, Target]) -> float:
            at = fight.combatants[pair[0]].at
            return dist(origin, at) if origin and at else 0

        targets = [(fight.find(target.who), target) for target in self.action.targets]
        return sorted(targets, key=distance, reverse=True)

    def request(self, fight: FightState, who: int, target: Target) -> BaseRequest:
        """Without a seed: a fight brings its own dice."""
        request: BaseRequest = self._game.request(
            attacker=fight.combatants[self.attacker],
            target=fight.combatants[who],
            attack=self.attack,
            choices=checked(self._choices | target.chosen, self._game.choices, "choices"),
            options=self._options,
            obstacles=tuple(
                self._marked(each, "obstacle", index) for index, each in enumerate(target.obstacles)
            ),
            scene=self._scene(fight, who),
            rolls=target.rolls,
            rerolls=target.rerolls,
            units=fight.settings.units,
        )
        return request

    def _scene(self, fight: FightState, who: int) -> Scene | None:
        """None where the positions give no line of flight, and the GM says what is in the way."""
        origin, sheet = fight.combatants[self.attacker].at, fight.combatants[who]
        if sheet.at is None:
            return None
        toward = self._aim_point(fight, sheet.at)
        if toward is None and origin is None:
            return None
        if toward is None and self._choices.get("aimed"):
            message = "On a map, say what to aim at: a point, a wall or a combatant."
            raise KnockbackError(message, "aim")
        if Line.along(sheet.at, sheet.at, toward or origin or sheet.at) is None:
            problem = "is aimed at its own spot" if toward else "stands where the attacker does"
            raise KnockbackError(
                f"{fight.name_of(who)} {problem}, so has nowhere to fly. Move one."
            )
        toughness = self._game.turns.toughness_as_obstacle
        creatures = (
            Creature(
                id=key, name=each.name, at=each.at, size_ft=each.size_ft, toughness=toughness(each)
            )
            for key, each in fight.combatants.items()
            if each.at and key not in (who, self.attacker)
        )
        walls = fight.walls.values()
        return Scene(
            attacker_at=origin or sheet.at,
            target_at=sheet.at,
            target_size_ft=sheet.size_ft,
            toward=toward,
            walls=tuple(
                (self._marked(each, "wall", each.id) for each in walls) if self._marks else walls
            ),
            creatures=tuple(self._marked(each, "combatant", each.id) for each in creatures),
        )

    def _aim_point(self, fight: FightState, start: Point) -> Point | None:
        aim = self.action.aim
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

    def _marked(self, thing: T, kind: str, key: int | None) -> T:
        said = self._marks and self._marks.get(f"{kind}:{key}")
        return replace(thing, **said) if said else thing
