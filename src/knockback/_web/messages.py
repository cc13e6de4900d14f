"""The bodies and query strings of the API."""

from typing import Annotated, ClassVar, Literal

from msgspec import Struct

from knockback._engine.answers import Need, Step
from knockback._fight.actions import Action, Objects
from knockback._schema.fields import Id, Name, Record, Size, about
from knockback._services.viewing import View
from knockback._store.fight_file import Logged

_Version = Annotated[Id | None, about("Version", "Refuse unless the fight is at this version.")]
_RequestId = Annotated[Name | None, about("Request id", "Makes a retry apply only once.")]
_Grid = Annotated[Size | None, about("Square", "Feet a square, if a map's own are wrong.")]
_Game = Annotated[Name | None, about("Game", "mm3 or victorious.")]


class NewFight(Record, frozen=True):
    name: Name
    game: Name | None = None
    example: Name | None = None


class Order(Record, frozen=True):
    _schema_name: ClassVar[str] = "MessagesOrder"
    action: Action
    version: _Version = None
    request_id: _RequestId = None


class Done(Struct, frozen=True):
    status: Literal["done"]
    logged: Logged
    view: View


class Wanting(Struct, frozen=True):
    """Nothing was stored. Add what it needs to that target, and send the action again."""

    status: Literal["needs"]
    needs: Need
    target: int | None
    steps: list[Step]
    version: int


class Keep(Record, frozen=True):
    characters: Objects
    force: bool = False
    replaces: Annotated[Name | None, about("Replaces", "The entry that is being edited.")] = None


class Query(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A query string. Its values arrive as text, and are read as typed values are."""


class LogQuery(Query, frozen=True, kw_only=True):
    version: Annotated[Id | None, about("Version", "Only this entry.")] = None


class NameQuery(Query, frozen=True, kw_only=True):
    name: Annotated[Name | None, about("Name", "Instead of its own.")] = None


class ForgetQuery(Query, frozen=True, kw_only=True):
    name: Annotated[Name, about("Name", "The character's.")]
    game: _Game = None


class ReadQuery(Query, frozen=True, kw_only=True):
    game: _Game = None
    grid_ft: _Grid = None


class ImportQuery(Query, frozen=True, kw_only=True):
    grid_ft: _Grid = None
    force: Annotated[bool, about("Force", "Replace the map that is there.")] = False
    version: _Version = None
    request_id: _RequestId = None


class PictureQuery(Query, frozen=True, kw_only=True):
    width_ft: Annotated[Size, about("Width", "Of the picture on the map.")]
    height_ft: Annotated[Size, about("Height", "Of the picture on the map.")]
    version: _Version = None
    request_id: _RequestId = None
