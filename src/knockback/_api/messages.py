"""The bodies and query strings of the API."""

from typing import Annotated

from msgspec import UNSET, Meta, Struct, UnsetType

from knockback._fight.action_types import Attack, Objects
from knockback._fight.seats.permissions import Proposable
from knockback._fight.seats.requests import SeatAction
from knockback._fight.views.replies import RequestId, Version
from knockback._schema.fields import Id, Name, Rank, Record, Size, about
from knockback._services.seat_play import Progress
from knockback._space.things import WallKind

_Grid = Annotated[Size | None, about("Square", "Feet a square, if a map's own are wrong.")]
_Floor = Annotated[Name | None, about("Floor", "Of a scene with several; else the ground floor.")]
_Game = Annotated[Name | None, about("Game", "Its name, as the catalogue has it.")]


class NewFight(Record, frozen=True):
    name: Name
    game: Name | None = None
    example: Name | None = None
    party: Annotated[Name | None, about("Party", "A fight whose heroes and rules go on.")] = None
    rested: bool = False
    backdrop: Annotated[Name | None, about("Backdrop", "A map with its walls and props.")] = None
    walls_break: Annotated[bool | None, about("Walls break", "If none, as the rules say.")] = None
    request_id: RequestId = None


class NewName(Record, frozen=True):
    name: Name


class Duplicate(NewName, frozen=True):
    request_id: RequestId = None


class Keep(Record, frozen=True):
    characters: Objects
    force: bool = False
    replaces: Annotated[Name | None, about("Replaces", "The entry that is being edited.")] = None


class Query(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A query string. Its values arrive as text, and are read as typed values are."""


class StatusQuery(Query, frozen=True, kw_only=True):
    gm: Annotated[bool, about("GM", "With all that the players may not know.")] = False


class LogQuery(StatusQuery, frozen=True, kw_only=True):
    version: Annotated[Id | None, about("Version", "Only this entry.")] = None


class PreviewQuery(Query, frozen=True, kw_only=True):
    hit: Annotated[Id | None, about("Hit", "As the fight stood before this log entry.")] = None


class NameQuery(Query, frozen=True, kw_only=True):
    name: Annotated[Name | None, about("Name", "Instead of its own.")] = None


class KeptQuery(Query, frozen=True, kw_only=True):
    name: Annotated[Name, about("Name", "The character's.")]
    game: _Game = None


_Answers = Annotated[
    str,
    Meta(max_length=10_000),
    about("Answer", "To the import's questions: [NAME:]FIELD=VALUE, parted by |."),
]


class ReadQuery(Query, frozen=True, kw_only=True):
    game: _Game = None
    grid_ft: _Grid = None
    floor: _Floor = None
    answer: _Answers = ""


class ImportQuery(Query, frozen=True, kw_only=True):
    grid_ft: _Grid = None
    floor: _Floor = None
    answer: _Answers = ""
    waive: Annotated[bool, about("Waive", "Keep what was read where no answer is given.")] = False
    force: Annotated[bool, about("Force", "Replace the map that is there.")] = False
    version: Version = None
    request_id: RequestId = None


class PictureQuery(Query, frozen=True, kw_only=True):
    width_ft: Annotated[Size, about("Width", "Of the picture on the map.")]
    height_ft: Annotated[Size, about("Height", "Of the picture on the map.")]
    version: Version = None
    request_id: RequestId = None


class PortraitQuery(Query, frozen=True, kw_only=True):
    who: Annotated[Id, about("Who", "The combatant's id.")]
    version: Version = None
    request_id: RequestId = None


class ToughnessQuery(Query, frozen=True, kw_only=True):
    kind: Annotated[WallKind, about("Kind", "Of wall.")] = "wall"
    material: Annotated[Name | None, about("Material", "Such as stone.")] = None
    thickness_in: Annotated[Size, about("Thickness", "Of the material, in inches.")] = 1
    toughness: Annotated[Rank | None, about("Toughness", "Instead of a material.")] = None


class SharingQuery(Query, frozen=True, kw_only=True):
    address: Annotated[Name | None, about("Address", "Another of this machine's.")] = None


class ActionQuery(Query, frozen=True, kw_only=True):
    brief: Annotated[bool, about("Brief", "Leave the view out of the reply.")] = False


class SetTable(Record, frozen=True):
    """What is left out stays as it is. A null `shown` clears the table."""

    shown: Name | UnsetType | None = UNSET
    seats_offered: bool | UnsetType = UNSET
    trust: bool | UnsetType = UNSET


class Join(Record, frozen=True):
    who: Id


class Seated(Struct, frozen=True):
    token: str


class Progressed(Struct, frozen=True):
    """`rolled` is the die that a seat has just answered with, and then its reroll."""

    status: Progress
    rolled: tuple[int, ...] = ()


class SeatMessage(Record, frozen=True):
    """All but an answer need the `version` that the player was looking at."""

    action: SeatAction
    version: Version = None
    request_id: RequestId = None


class Approval(Record, frozen=True):
    """`attack` is the proposal as the GM has changed it, or `action` if it is of another kind."""

    real_dice: bool = False
    attack: Attack | None = None
    action: Proposable | None = None


class Sketch(Record, frozen=True):
    """The hit that the GM is setting up, or null for none."""

    attack: Attack | None
