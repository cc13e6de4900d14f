"""How a field is described on its Struct, and how that description is read back."""

from collections.abc import Callable
from functools import cache
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct, inspect

RANK_LIMIT = 100
POINTS_LIMIT = 10_000
COORDINATE_LIMIT_FT = 1_000_000
ALTITUDE_LIMIT_FT = 1e15
NAME_LIMIT = 200

Rank = Annotated[int, Meta(ge=-RANK_LIMIT, le=RANK_LIMIT)]
Count = Annotated[int, Meta(ge=0, le=RANK_LIMIT)]
Points = Annotated[int, Meta(ge=-POINTS_LIMIT, le=POINTS_LIMIT)]
FeetPerPoint = Annotated[int, Meta(ge=1, le=1000)]
Name = Annotated[str, Meta(max_length=NAME_LIMIT)]
Notation = Annotated[str, Meta(max_length=1000)]
Id = Annotated[int, Meta(ge=0, le=2**53)]
Size = Annotated[float, Meta(gt=0, le=COORDINATE_LIMIT_FT)]
Coordinate = Annotated[float, Meta(ge=-COORDINATE_LIMIT_FT, le=COORDINATE_LIMIT_FT)]
Altitude = Annotated[float, Meta(ge=0, le=ALTITUDE_LIMIT_FT)]
Point = tuple[Coordinate, Coordinate]

Role = Literal["attacker", "target", "both", "sheet"]
Kind = Literal[
    "integer",
    "number",
    "flag",
    "text",
    "dice",
    "choice",
    "choices",
    "choice_lists",
    "spelled",
    "other",
]


class Record(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The base of everything that users send or store: immutable, and strict about names."""


class Spelling(Struct, frozen=True):
    """Another way to type a field's value. `read` gives None for text that is not of that way.

    With `write`, it is how a value made of parts is typed as one short text: its kind is "spelled".
    """

    hint: str
    read: Callable[[str], object]
    write: Callable[[Any], str] | None = None


class Replaces(Struct, frozen=True):
    """A trait counts in place of another `field` `when` that flag of the attack is on."""

    field: str
    when: str


def about(
    label: str,
    help: str,
    *,
    role: Role = "both",
    rare: bool = False,
    short: str = "",
    spelling: Spelling | None = None,
    replaces: Replaces | None = None,
    counter: bool = False,
    denied: str = "",
    labels: dict[str, str] | None = None,
) -> Meta:
    """Describe a field.

    `role` says on which side of a hit a character's trait counts, `rare` folds it away in forms,
    and `short` lists its usual abbreviations, separated by commas. A `counter` goes up and down
    in play. `denied` words a flag that is off, where "not" before the label will not do.
    `labels` word its choices for a menu.
    """
    extra = {
        "role": role,
        "rare": rare,
        "short": short,
        "spelling": spelling,
        "replaces": replaces,
        "counter": counter,
        "denied": denied or f"not {label}",
        "labels": labels or {},
    }
    return Meta(title=label, description=help, extra=extra)


class Description(Struct, frozen=True):
    """A described field, flattened for whoever builds a flag, a column or a form from it."""

    name: str
    label: str
    help: str
    role: Role
    rare: bool
    short: tuple[str, ...]
    kind: Kind
    default: Any
    nullable: bool
    low: float | None
    high: float | None
    choices: tuple[str, ...]
    labels: dict[str, str]
    replaces: Replaces | None
    counter: bool
    parts: "tuple[Description, ...]"


class Field(Description, frozen=True):
    spelling: Spelling | None
    denied: str

    @property
    def description(self) -> Description:
        """Without the functions, so that it can be sent."""
        return Description(*(getattr(self, name) for name in Description.__struct_fields__))


@cache
def fields_of(struct: type[Struct]) -> dict[str, Field]:
    """The fields of a Struct that were described with `about`, by their JSON name."""
    return {
        field.encode_name: _flatten(field, info)
        for field in msgspec.structs.fields(struct)
        if isinstance(info := inspect.type_info(field.type), inspect.Metadata) and info.extra
    }


def _flatten(field: msgspec.structs.FieldInfo, info: inspect.Metadata) -> Field:
    words, extra = info.extra_json_schema or {}, info.extra or {}
    members = info.type.types if isinstance(info.type, inspect.UnionType) else (info.type,)
    kinds = [member for member in members if not isinstance(member, inspect.NoneType)]
    first = innermost = kinds[0]
    while isinstance(innermost, inspect.VarTupleType):
        innermost = innermost.item_type
    parts = fields_of(first.cls).values() if isinstance(first, inspect.StructType) else ()
    is_spelled = extra["spelling"] and extra["spelling"].write
    return Field(
        name=field.encode_name,
        label=words["title"],
        help=words["description"],
        role=extra["role"],
        rare=extra["rare"],
        short=tuple(filter(None, extra["short"].split(", "))),
        kind="spelled" if is_spelled else "dice" if len(kinds) > 1 else _kind(first),
        default=_default_of(field),
        nullable=len(kinds) < len(members),
        low=getattr(first, "ge", None),
        high=getattr(first, "le", None),
        choices=getattr(innermost, "values", ()),
        labels=extra["labels"],
        counter=extra["counter"],
        parts=tuple(each.description for each in parts),
        replaces=extra["replaces"],
        spelling=extra["spelling"],
        denied=extra["denied"],
    )


def _default_of(field: msgspec.structs.FieldInfo) -> Any:
    if field.default_factory is not msgspec.NODEFAULT:
        return field.default_factory()
    return None if field.default is msgspec.NODEFAULT else field.default


def _kind(info: inspect.Type) -> Kind:
    match info:
        case inspect.IntType():
            return "integer"
        case inspect.FloatType():
            return "number"
        case inspect.BoolType():
            return "flag"
        case inspect.StrType():
            return "text"
        case inspect.LiteralType():
            return "choice"
        case inspect.VarTupleType(item_type=inspect.LiteralType()):
            return "choices"
        case inspect.VarTupleType(item_type=inspect.VarTupleType()):
            return "choice_lists"
    return "other"
