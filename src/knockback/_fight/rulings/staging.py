"""From an attack in a fight to the contract's request for each of its targets."""

from collections.abc import Iterable
from copy import copy
from math import dist
from typing import Any, TypeVar

from msgspec import UNSET
from msgspec.structs import replace

from knockback._engine.course import Source, line_of_flight
from knockback._engine.dice import parse_dice
from knockback._engine.request import BaseRequest, Sheet
from knockback._errors import KnockbackError
from knockback._fight.action_types import Attack, Target
from knockback._fight.board.blasts import blast_of
from knockback._fight.board.distances import separation
from knockback._fight.rulings.fixtures import Fixtures
from knockback._fight.state import CombatantRef, FightState
from knockback._games.registry import has_catching
from knockback._schema.checking import changed, checked
from knockback._schema.fields import fields_of
from knockback._space.line import Line, Point, between, nearest_point
from knockback._space.things import Creature, Scene, Thing

T = TypeVar("T", bound=Thing)

_MARKED_AS = {"obstacles": "obstacle", "scene.walls": "wall", "scene.creatures": "combatant"}


def mark_names(sources: Iterable[Source]) -> tuple[str, ...]:
    """The ground cannot be marked, and so has none."""
    return tuple(
        f"{_MARKED_AS[each.place]}:{each.index if each.id is None else each.id}"
        for each in sources
        if each.place in _MARKED_AS
    )


def catcher_for(fight: FightState, who: int, catcher: CombatantRef | None) -> Sheet | None:
    if catcher is None:
        return None
    if not has_catching(fight.system):
        raise KnockbackError(
            f"{fight.system.title} has no rule for catching. Leave it out.", "catcher"
        )
    if fight.find(catcher) == who:
        raise KnockbackError("Someone else must do the catching.", "catcher")
    return fight.combatants[fight.find(catcher)]


class Staging:
    """A pinned attack, read and checked once for all its targets."""

    def __init__(self, fight: FightState, action: Attack, fixtures: Fixtures | None = None) -> None:
        game = self._game = fight.system
        self.action, self.attacker = action, fight.find(action.attacker)
        sheet = fight.combatants[self.attacker]
        attack = sheet.attacks[action.attack] if isinstance(action.attack, int) else game.attack()
        attack = (
            attack if action.one_off is None else checked(action.one_off, game.attack, "attack")
        )
        self.attack = changed(attack, action.tweaks, "attack") if action.tweaks else attack
        if action.aim and "aimed" not in fields_of(game.choices):
            raise KnockbackError(f"{game.title} has no aiming. Leave it out.", "aim")
        self.blast = (
            blast_of(fight, self.attacker, self.attack, action.area_at) if action.area_at else None
        )
        self.choices = checked(
            action.choices | ({"aimed": True} if action.aim else {}), game.choices, "choices"
        )
        self._fixtures = fixtures or Fixtures(fight)
        self._options = fight.options
        self._marks: dict[str, dict[str, Any]] = {}
        for index, mark in enumerate(action.marks):
            if isinstance(mark.debris, str):
                parse_dice(mark.debris, f"marks[{index}].debris")
            said = {"gives_way": mark.gives_way, "debris": mark.debris}
            for name in mark.things:
                self._marks.setdefault(name, {}).update(
                    {key: value for key, value in said.items() if value is not UNSET}
                )

    def declaring(self, choices: dict[str, Any]) -> "Staging":
        """The same attack with other choices, sharing what has been worked out."""
        other = copy(self)
        other.choices = changed(self.choices, choices, "choices")
        aim = self.action.aim if choices.get("aimed", True) else None
        other.action = replace(self.action, aim=aim, choices=self.action.choices | choices)
        return other

    def shares(self, fight: FightState) -> list[tuple["Staging", Target]]:
        """Each target, with the attack as it is made on that one.

        The farthest go first, so that the nearer ones do not fly into those yet to be moved.
        """
        origin, targets = self.origin(fight), self.action.targets

        def distance(target: Target) -> float:
            figure = fight.combatants.get(int(target.who)) or fight.props.get(int(target.who))
            return dist(origin, figure.at) if origin and figure and figure.at else 0

        return [
            (self._as_made(fight, each), each)
            for each in sorted(targets, key=distance, reverse=True)
        ]

    def _as_made(self, fight: FightState, target: Target) -> "Staging":
        """In a volley, each uses its own attack of that name, or else its first."""
        if target.by is None:
            return self
        names = [each.name for each in fight.combatants[int(target.by)].attacks]
        name = getattr(self.attack, "name", None)
        index = names.index(name) if name in names else 0 if names else None
        return Staging(
            fight, replace(self.action, attacker=target.by, attack=index, targets=(target,))
        )

    def request(self, fight: FightState, target: Target, on_map: bool = True) -> BaseRequest:
        """Without a seed: a fight brings its own dice."""
        who, attacker, choices = int(target.who), fight.combatants[self.attacker], self.choices
        if on_map and not self.blast and (apart := separation(fight, self.attacker, who)):
            choices = fight.rules.at_distance(attacker, self.attack, choices, apart)
        chosen, catcher = target.choices, catcher_for(fight, who, target.catcher)
        own: dict[str, Any] = {"catcher": catcher} if catcher else {}
        request: BaseRequest = self._game.request(
            attacker=attacker,
            target=fight.combatants[who],
            attack=self.attack,
            choices=changed(choices, chosen, "choices") if chosen else choices,
            options=self._options,
            obstacles=tuple(
                self._marked(each, "obstacle", index) for index, each in enumerate(target.obstacles)
            ),
            ground=target.ground,
            scene=self.scene(fight, who) if on_map else None,
            target_count=len(self.action.targets) or 1,
            rolls=target.rolls,
            rerolls=target.rerolls,
            units=fight.settings.units,
            **own,
        )
        return request

    def against_anyone(self, fight: FightState) -> BaseRequest:
        """An area may have caught nobody yet, and the ways to declare it do not depend on whom."""
        request: BaseRequest = self._game.request(
            attacker=fight.combatants[self.attacker],
            target=self._game.character(),
            attack=self.attack,
            choices=self.choices,
            options=self._options,
            units=fight.settings.units,
        )
        return request

    def origin(self, fight: FightState) -> Point | None:
        return self.blast.origin if self.blast else fight.combatants[self.attacker].at

    def line(self, fight: FightState, who: int) -> Line | None:
        """Of its flight across the map, if it has one."""
        origin, at = self.origin(fight), fight.combatants[who].at
        if at and (toward := self._aim_point(fight, at)):
            return Line.along(at, at, toward)
        return Line.along(at, origin, at) if origin and at else None

    def scene(self, fight: FightState, who: int) -> Scene | None:
        """None where the positions give no line of flight, and the GM says what is in the way."""
        origin, sheet = self.origin(fight), fight.combatants[who]
        if sheet.at is None:
            return None
        toward, is_level = (
            self._aim_point(fight, sheet.at),
            getattr(self.choices, "direction", "away") == "away",
        )
        if toward is None and is_level:
            if origin is None:
                return None
            if getattr(self.choices, "aimed", False):
                raise KnockbackError(
                    "On a map, say what to aim at: a point, a wall or a combatant.", "aim"
                )
        scene = Scene(
            attacker_at=origin or sheet.at,
            target_at=sheet.at,
            target_size_ft=sheet.size_ft,
            toward=toward,
            areas=fight.ground(),
        )
        if (line := line_of_flight(scene)) is not None:
            walls = self._fixtures.near(fight, line, sheet)
            if self._marks:
                walls = tuple(self._marked(each, "wall", each.id) for each in walls)
            return replace(scene, walls=walls, creatures=self._others(fight, line, who))
        if is_level and not self.blast:
            problem = "is aimed at its own spot" if toward else "stands where the attacker does"
            raise KnockbackError(
                f"{fight.name_of(who)} {problem}, so has nowhere to fly. Move one."
            )
        return scene

    def _others(self, fight: FightState, line: Line, who: int) -> tuple[Creature, ...]:
        (x, y), dx, dy, size_ft = line.origin, line.dx, line.dy, fight.combatants[who].size_ft
        toughness, found = self._game.fight_rules.toughness_as_obstacle, []
        for key, each in fight.combatants.items():
            if (
                (at := each.at)
                and (at[0] - x) * dx + (at[1] - y) * dy > 0  # whoever is behind is left behind
                and 2 * abs((at[1] - y) * dx - (at[0] - x) * dy) < size_ft + each.size_ft
                and key not in (who, self.attacker)
            ):
                creature = Creature(
                    id=key,
                    name=each.name,
                    at=at,
                    size_ft=each.size_ft,
                    altitude_ft=each.altitude_ft,
                    toughness=toughness(each),
                )
                found.append(self._marked(creature, "combatant", key))
        return tuple(found)

    def _aim_point(self, fight: FightState, start: Point) -> Point | None:
        aim = self.action.aim
        if aim is None:
            return None
        if aim.point:
            return aim.point
        if prop := fight.props.get(int(aim.combatant or aim.wall or 0)):
            return prop.at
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
