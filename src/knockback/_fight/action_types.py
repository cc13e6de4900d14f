"""Everything that can be done to a fight, as it is sent. `do` names the action."""

from typing import Annotated, Any, Literal

from msgspec import UNSET, Meta, UnsetType, field

from knockback._engine.events import Cost
from knockback._fight.state import CombatantRef
from knockback._schema.fields import (
    ALTITUDE_LIMIT_FT,
    Id,
    Name,
    Notation,
    Point,
    Points,
    Rank,
    Record,
)
from knockback._space.things import CREATURE_LIMIT, WALL_LIMIT, Obstacles, Stretches, Terrain

Objects = list[dict[str, Any]]
Faces = Annotated[dict[Name, int], Meta(max_length=10_000)]
Picks = Annotated[dict[Name, Name], Meta(max_length=1000)]
Keys = Annotated[tuple[Name, ...], Meta(max_length=1000)]
_ThingName = Annotated[
    str,
    Meta(
        pattern=r"^(wall|combatant|obstacle):\d{1,16}$",
        description='a kind and a number, such as "wall:3"',
    ),
]
WallIds = Annotated[tuple[Id, ...], Meta(min_length=1, max_length=WALL_LIMIT)]


class BaseAction(Record, frozen=True, kw_only=True, tag_field="do"):
    pass


class RollingAction(BaseAction, frozen=True, kw_only=True):
    """An action that may need dice.

    A `seed` rolls what is missing, except for the combatants in `own_dice`. With `wait`, an
    action that still lacks dice is stored until they are answered.
    """

    seed: int | None = None
    wait: bool = False
    own_dice: Annotated[tuple[Id, ...], Meta(max_length=CREATURE_LIMIT)] = ()


class SoloAction(RollingAction, frozen=True, kw_only=True):
    """One whose dice need not be told apart by target."""

    rolls: Faces = field(default_factory=dict)
    rerolls: Faces = field(default_factory=dict)


class Add(BaseAction, frozen=True, kw_only=True, tag="add"):
    """Bring characters in. With `at`, the first stands there and the rest around it.

    With `apart`, each camp comes in at its own side of the map. Those who are `fresh` begin an
    adventure, so a hero has what heroes start with even where its sheet says 0.
    """

    characters: Annotated[Objects, Meta(min_length=1, max_length=CREATURE_LIMIT)]
    copies: Annotated[int, Meta(ge=1, le=100)] = 1
    at: Point | None = None
    snap: bool = False
    apart: bool = False
    fresh: bool = False


class Edit(BaseAction, frozen=True, kw_only=True, tag="edit"):
    """Set any of a combatant's fields."""

    who: CombatantRef
    changes: dict[str, Any]


class Remove(BaseAction, frozen=True, kw_only=True, tag="remove"):
    who: CombatantRef


class Move(BaseAction, frozen=True, kw_only=True, tag="move"):
    """A move action; or, if `free`, the GM placing a figure. Null takes it off the map."""

    who: CombatantRef
    to: Point | None
    free: bool = False
    snap: bool = False


class Recall(BaseAction, frozen=True, kw_only=True, tag="recall"):
    """Put a combatant back on the map, in the nearest free square."""

    who: CombatantRef


class Recover(BaseAction, frozen=True, kw_only=True, tag="recover"):
    """End the scene: all but beaten foes shake it off, and initiative ends."""


class TurnMoment(Record, frozen=True):
    """The coming start or end of someone's turn. "next_end" passes over one that has begun."""

    who: CombatantRef
    at: Literal["start", "end", "next_end"]


class Remind(BaseAction, frozen=True, kw_only=True, tag="remind"):
    """Add a condition or, if `text` names none, a reminder.

    Players see only conditions, unless told.
    """

    who: CombatantRef
    text: Name
    shown: bool | None = None
    until: TurnMoment | None = None
    when_targeted: bool = False


class Clear(BaseAction, frozen=True, kw_only=True, tag="clear"):
    """End a condition or a reminder. A chip's `key` ends it for that one cause alone."""

    who: CombatantRef
    text: Name
    key: Id | None = None


class Describe(BaseAction, frozen=True, kw_only=True, tag="describe"):
    """Put something that no rule here covers into the story."""

    who: CombatantRef
    text: Annotated[str, Meta(min_length=1, max_length=300)]


class Adjust(BaseAction, frozen=True, kw_only=True, tag="adjust"):
    """Raise or lower a counter, such as hit points."""

    who: CombatantRef
    field: Name
    by: Points


class TakeDamage(SoloAction, frozen=True, kw_only=True, tag="damage"):
    """Harm with no attacker, in the game's own measure. It throws nobody.

    A `catcher` is for someone whom it knocks out of the air.
    """

    who: CombatantRef
    amount: Points | Notation
    catcher: CombatantRef | None = None


class Fall(SoloAction, frozen=True, kw_only=True, tag="fall"):
    """A slip or a drop.

    With no height, it is from its altitude or the edge that it just crossed.
    """

    who: CombatantRef
    height_ft: Annotated[float, Meta(gt=0, le=ALTITUDE_LIMIT_FT)] | None = None
    onto: Terrain | None = None
    catcher: CombatantRef | None = None


class Target(Record, frozen=True, kw_only=True):
    """One target of an attack, with its own dice and whatever the GM says is behind it.

    `who` may be a prop, or the id of a wall, which is struck `at` a point. In a volley it is
    named once for each attacker that it is hit `by`.
    """

    who: CombatantRef
    by: CombatantRef | None = None
    at: Point | None = None
    rolls: Faces = field(default_factory=dict)
    rerolls: Faces = field(default_factory=dict)
    choices: Picks = field(default_factory=dict)
    obstacles: Obstacles = ()
    ground: Stretches = ()
    catcher: CombatantRef | None = None
    in_area: bool = False  # it was not named, but found inside the area

    @property
    def share(self) -> int:
        """The id under which its dice are kept, once it is pinned."""
        return int(self.by or self.who)


class Aim(Record, frozen=True, kw_only=True):
    """One of a point, a wall and a combatant. A prop goes by either of the last two."""

    point: Point | None = None
    wall: Id | None = None
    combatant: CombatantRef | None = None


class Mark(Record, frozen=True, kw_only=True):
    """The GM's word, for this hit alone, on "wall:ID", "combatant:ID" or "obstacle:INDEX"."""

    things: Annotated[tuple[_ThingName, ...], Meta(max_length=WALL_LIMIT)]
    gives_way: bool | UnsetType = UNSET
    debris: Points | Notation | UnsetType | None = UNSET


Marks = Annotated[tuple[Mark, ...], Meta(max_length=10_000)]


class Attack(RollingAction, frozen=True, kw_only=True, tag="attack"):
    """An attack, by its name or index. `tweaks` override its fields for this once.

    `one_off` is an attack that is on no sheet. `area_at` is the centre of a burst, or what a cone
    or a line points at: all in that area are then targets too, but for those to `spare`.
    With `ask`, each choice that can wait for the dice, and is not made here, is asked for then.
    Those `along_with` the attacker make the same attack on its one target. `throw` or `swing`
    names a prop that it holds. We always roll for props, from `prop_seed` if there is no `seed`.
    """

    attacker: CombatantRef
    targets: Annotated[tuple[Target, ...], Meta(max_length=CREATURE_LIMIT)] = ()
    attack: Id | Name | None = None
    one_off: dict[str, Any] | None = None
    area_at: Point | None = None
    spare: Annotated[tuple[CombatantRef, ...], Meta(max_length=CREATURE_LIMIT)] = ()
    tweaks: dict[str, Any] = field(default_factory=dict)
    choices: dict[str, Any] = field(default_factory=dict)
    aim: Aim | None = None
    marks: Marks = ()
    ask: bool = False
    along_with: Annotated[tuple[CombatantRef, ...], Meta(max_length=100)] = ()
    throw: CombatantRef | None = None
    swing: CombatantRef | None = None
    prop_seed: int | None = None


class Correction(Target, frozen=True, kw_only=True):
    """`roll_again` names dice whose reroll we are to make."""

    roll_again: Keys = ()


class Amend(RollingAction, frozen=True, kw_only=True, tag="amend"):
    """Rule on a hit again with other dice or marks, keeping all that is not named.

    `hit` is its version in the log; else it is the last action. `attack` declares it anew, and
    `choices` does so for a grab or the like.
    """

    hit: Id | None = None
    targets: Annotated[tuple[Correction, ...], Meta(max_length=CREATURE_LIMIT)] = ()
    marks: Marks = ()
    attack: Attack | None = None
    choices: dict[str, Any] | None = None


class Answer(BaseAction, frozen=True, kw_only=True, tag="answer"):
    """Answer questions of the action that waits, by their keys. We roll those in `roll`.

    `to` is the id of that action, so that a late answer cannot go to another. Dice that are
    `provisional` are only shown, until `roll` or a reroll names them.
    """

    to: Id | None = None
    rolls: Faces = field(default_factory=dict)
    rerolls: Faces = field(default_factory=dict)
    choices: Picks = field(default_factory=dict)
    roll: Keys = ()
    roll_again: Keys = ()
    roll_rest: bool = False
    provisional: bool = False
    seed: int | None = None
    cancel: bool = False


class MakeManoeuvre(SoloAction, frozen=True, kw_only=True, tag="manoeuvre"):
    """Stand up, or another of the game's actions. `force` overrules a refusal, and is logged.

    `choices` are an attack's, for one that has a check. Aid is given `against` one foe.
    """

    who: CombatantRef
    name: Name
    target: CombatantRef | None = None
    against: CombatantRef | None = None
    choices: dict[str, Any] = field(default_factory=dict)
    force: bool = False


class MakeCheck(SoloAction, frozen=True, kw_only=True, tag="check"):
    """A check of any trait: against a `dc`, against a `target`, or just for the total.

    It `leaves` a condition or a reminder on a target that it beats; or, with no target, on
    whoever fails. `prime` is for a game whose attributes can be.
    """

    who: CombatantRef
    trait: Name
    modifier: Rank = 0
    dc: Rank | None = None
    target: CombatantRef | None = None
    their_trait: Name | None = None
    prime: bool | None = None
    choices: dict[str, Any] = field(default_factory=dict)
    leaves: Name | None = None
    until: TurnMoment | None = None
    cost: Cost = "free"


class TypedTotal(Record, frozen=True):
    who: CombatantRef
    total: Points


class Initiative(BaseAction, frozen=True, kw_only=True, tag="initiative"):
    """Take the typed totals, and roll for whoever has none. `afresh` drops the old totals."""

    totals: Annotated[tuple[TypedTotal, ...], Meta(max_length=CREATURE_LIMIT)] = ()
    afresh: bool = False
    seed: int | None = None


class NextTurn(SoloAction, frozen=True, kw_only=True, tag="next"):
    pass


class Delay(BaseAction, frozen=True, kw_only=True, tag="delay"):
    """Whoever is up waits, and the next is up."""

    force: bool = False


class Ready(BaseAction, frozen=True, kw_only=True, tag="ready"):
    """Spend a standard action now, to step in for one action later. `text` says for what."""

    who: CombatantRef | None = None
    text: Annotated[str, Meta(max_length=150)] = ""


class StepIn(SoloAction, frozen=True, kw_only=True, tag="step_in"):
    """One who delayed is up now; or one who readied has that action."""

    who: CombatantRef


class Grant(BaseAction, frozen=True, kw_only=True, tag="grant"):
    """One more action in this turn, whoever's it is."""

    who: CombatantRef


class EndInitiative(BaseAction, frozen=True, kw_only=True, tag="end_initiative"):
    pass


class AddWalls(BaseAction, frozen=True, kw_only=True, tag="add_walls"):
    walls: Annotated[Objects, Meta(min_length=1, max_length=WALL_LIMIT)]


class EditWalls(BaseAction, frozen=True, kw_only=True, tag="edit_walls"):
    """Set fields of several walls, and shift them `by` so many feet."""

    ids: WallIds
    changes: dict[str, Any] = field(default_factory=dict)
    by: Point = (0, 0)


class RemoveWalls(BaseAction, frozen=True, kw_only=True, tag="remove_walls"):
    ids: WallIds


class AddArea(BaseAction, frozen=True, kw_only=True, tag="add_area"):
    """Ground or water inside a polygon. It lies over the areas that are there."""

    area: dict[str, Any]


class EditArea(BaseAction, frozen=True, kw_only=True, tag="edit_area"):
    id: Id
    changes: dict[str, Any]


class RemoveArea(BaseAction, frozen=True, kw_only=True, tag="remove_area"):
    id: Id


class AddProp(BaseAction, frozen=True, kw_only=True, tag="add_prop"):
    """One of the catalogue's `props`, or with `like` a copy of one that is there."""

    kind: Name = ""
    like: CombatantRef | None = None
    at: Point
    changes: dict[str, Any] = field(default_factory=dict)


class EditProp(BaseAction, frozen=True, kw_only=True, tag="edit_prop"):
    id: CombatantRef
    changes: dict[str, Any]


class RemoveProp(BaseAction, frozen=True, kw_only=True, tag="remove_prop"):
    id: CombatantRef


class EditMap(BaseAction, frozen=True, kw_only=True, tag="map"):
    """Set the grid, the size or the picture's place. `walls`, if given, lay out a new map.

    `scale` first multiplies every place on the map: the picture's, the walls' and the figures'.
    """

    scale: Annotated[float, Meta(ge=0.001, le=1000)] = 1
    changes: dict[str, Any] = field(default_factory=dict)
    walls: Annotated[Objects, Meta(max_length=WALL_LIMIT)] | None = None


class EditSettings(BaseAction, frozen=True, kw_only=True, tag="settings"):
    """Options that are not named stay. Changing one drops the `rules_name`, unless it is given."""

    options: dict[str, Any] = field(default_factory=dict)
    rules_name: Name | None = None
    units: Literal["ft", "m"] | None = None
    note: Annotated[str, Meta(max_length=2000)] | None = None


class Undo(BaseAction, frozen=True, kw_only=True, tag="undo"):
    pass


class Redo(BaseAction, frozen=True, kw_only=True, tag="redo"):
    pass


Action = (
    Add
    | Edit
    | Remove
    | Move
    | Recall
    | Recover
    | Remind
    | Clear
    | Describe
    | Adjust
    | TakeDamage
    | Fall
    | Attack
    | Answer
    | Amend
    | MakeManoeuvre
    | MakeCheck
    | Initiative
    | NextTurn
    | Delay
    | Ready
    | StepIn
    | Grant
    | EndInitiative
    | AddWalls
    | EditWalls
    | RemoveWalls
    | AddArea
    | EditArea
    | RemoveArea
    | AddProp
    | EditProp
    | RemoveProp
    | EditMap
    | EditSettings
    | Undo
    | Redo
)
