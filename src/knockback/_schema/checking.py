"""Plain data to Structs. msgspec finds what is wrong and where; this finds words for it."""

import re
from collections.abc import Mapping
from contextlib import suppress
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

import msgspec
from msgspec import Struct, inspect

from knockback._errors import KnockbackError
from knockback._text.names import listed, printable, quoted, suggestion

T = TypeVar("T")
S = TypeVar("S", bound=Struct)

_REFUSALS = msgspec.ValidationError, UnicodeError, OverflowError, RecursionError
_TOO_LARGE_TO_SAY = 1e12
_PLACE = re.compile(r" - at `\$([\w.\[\]]*)`$")
_STEP = re.compile(r"\.(\w+)|\[(\d+|\.\.\.)\]")


def checked(data: object, kind: type[T], path: str = "") -> T:
    """`data` as a `kind`, or an error that names the first wrong field under `path`."""
    with suppress(*_REFUSALS):
        return msgspec.convert(data, kind)
    with suppress(RecursionError):
        data = _with_whole_numbers(data)
    try:
        return msgspec.convert(data, kind)
    except _REFUSALS as error:
        if isinstance(error, msgspec.ValidationError) and " - at `key` in " not in str(error):
            # An unknown name can be made to look like a path, which then leads nowhere.
            with suppress(LookupError, TypeError, AttributeError):
                raise _explained(str(error), data, kind, path) from None
        reason = printable(str(error)[:200])
        raise KnockbackError(
            f"{path or 'The input'} is not valid: {reason}.", path or None
        ) from None


def changed(struct: S, changes: Mapping[str, Any], path: str = "") -> S:
    """A copy of `struct` with changes that are checked like any other input."""
    return checked(msgspec.to_builtins(struct) | dict(changes), type(struct), path)


def parse_json(text: str | bytes) -> Any:
    """JSON as plain data, or an error that says where it breaks."""
    try:
        return msgspec.json.decode(text)
    except RecursionError:
        raise KnockbackError("This JSON is nested too deeply to be anything we read.") from None
    except (msgspec.DecodeError, UnicodeError) as error:
        reason = str(error).removeprefix("JSON is malformed: ")
        raise KnockbackError(
            f"This is not valid JSON: {reason}. Check its commas, quotes and brackets."
        ) from None


def _with_whole_numbers(data: object) -> object:
    """JSON has one kind of number, and some languages write 7 as 7.0."""
    if isinstance(data, Mapping):
        return {key: _with_whole_numbers(value) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return list(map(_with_whole_numbers, data))
    return (
        int(data) if isinstance(data, float) and abs(data) < 2**53 and data.is_integer() else data
    )


def _explained(complaint: str, value: Any, kind: Any, path: str) -> KnockbackError:
    """Follow msgspec's path, such as `$.target.conditions[0]`, through the data and its type."""
    place = _PLACE.search(complaint)
    for name, index in _STEP.findall(place[1] if place else ""):
        if name:
            value, kind, path = value[name], _fields(value, kind)[name], _inside(path, name)
        elif index == "...":  # msgspec does not say which entry of a mapping it was
            for key, entry in value.items():
                checked(entry, _contents(kind, (dict, Mapping))[1], _inside(path, key))
        else:
            kinds = _contents(kind, (tuple, list, set, frozenset))
            kind = kinds[int(index) % len(kinds)]
            value, path = value[int(index)], f"{path}[{index}]"
    if complaint.startswith("Object contains unknown"):
        return _unknown(value, _fields(value, kind), path)
    if missing := re.match(r"Object missing required field `(\w+)`", complaint):
        wanted = _expectations(_fields(value, kind)[missing[1]])[0]
        path = _inside(path, missing[1])
        return KnockbackError(f"{path} is missing. Give {wanted}.", path)
    wanted, subject = listed(_expectations(kind), "or"), path or "The input"
    if value is None and path:
        return KnockbackError(f"{path} is empty. Give {wanted}.", path)
    message = f"{subject} must be {wanted}, not {_found(value)}.{_hint(value, kind)}"
    return KnockbackError(message, path or None)


def _unknown(value: Mapping[str, Any], fields: dict[str, Any], path: str) -> KnockbackError:
    strangers = [key for key in value if key not in fields]
    where = f" in {path}" if path else ""
    return KnockbackError(
        f"Unknown name {quoted(strangers[0])}{where}. {suggestion(strangers[0], fields)}",
        _inside(path, strangers[0]),
    )


def _alternatives(kind: Any) -> list[Any]:
    """The members of a union, each with its own limits."""
    bare = _bare(kind)
    if get_origin(bare) not in (Union, UnionType):
        return [kind]
    return [each for member in get_args(bare) for each in _alternatives(member)]


def _bare(kind: Any) -> Any:
    return get_args(kind)[0] if get_origin(kind) is Annotated else kind


def _contents(kind: Any, containers: tuple[type, ...]) -> list[Any]:
    found = [bare for bare in map(_bare, _alternatives(kind)) if get_origin(bare) in containers]
    return [part for part in get_args(found[0]) if part is not ...]


def _fields(value: Mapping[str, Any], kind: Any) -> dict[str, Any]:
    """The type of each field, in the Struct that `value` has chosen by its tag."""
    structs = [
        bare for bare in map(_bare, _alternatives(kind)) if hasattr(bare, "__struct_config__")
    ]
    tag_field = structs[0].__struct_config__.tag_field
    tagged = {struct.__struct_config__.tag: struct for struct in structs}
    chosen = tagged.get(str(value.get(tag_field)), structs[0])
    fields = {field.encode_name: field.type for field in msgspec.structs.fields(chosen)}
    return fields | ({tag_field: Literal[tuple(tagged)]} if tag_field else {})


def _expectations(kind: Any) -> list[str]:
    kinds = [each for each in _alternatives(kind) if each is not NoneType]
    return list(dict.fromkeys(map(_wording, kinds)))


def _wording(kind: Any) -> str:
    """Text that has to match a pattern is described by its own words, never by the pattern."""
    info = inspect.type_info(kind)
    if isinstance(info, inspect.Metadata) and getattr(info.type, "pattern", None):
        return str((info.extra_json_schema or {})["description"])
    return _expectation(_info(kind))


def _info(kind: Any) -> inspect.Type:
    info = inspect.type_info(kind)
    return info.type if isinstance(info, inspect.Metadata) else info


def _expectation(info: inspect.Type) -> str:
    match info:
        case inspect.IntType():
            return "a whole number" + _bounds(info)
        case inspect.FloatType():
            return "a number" + _bounds(info)
        case inspect.StrType(max_length=most):
            return f"text of at most {most:,} characters" if most else "text"
        case inspect.LiteralType():
            return listed(map(quoted, info.values), "or")
        case inspect.TupleType():
            return "a pair of numbers, [x, y]"
        case inspect.CollectionType(min_length=least, max_length=most):
            span = f"{least} to" if least else "at most"
            return f"a list of {span} {most:,} entries" if most else "a list"
        case inspect.DictType(max_length=int(most)):
            return f"an object of at most {most:,} entries"
        case inspect.BoolType():
            return "true or false"
    return "an object"


def _bounds(info: inspect.IntType | inspect.FloatType) -> str:
    if info.le is None:
        return ""
    if info.le >= _TOO_LARGE_TO_SAY:
        return f" above {info.gt:,.0f}" if info.ge is None else f" from {info.ge:,.10g} up"
    if info.ge is None:
        return f" above {info.gt:,.0f} and at most {info.le:,.0f}"
    return f" from {info.ge:,.10g} to {info.le:,.0f}"


def _found(value: object) -> str:
    if isinstance(value, list | tuple):
        return f"a list of {len(value):,}" if value else "an empty list"
    return "an object" if isinstance(value, Mapping) else quoted(value)


def _hint(value: object, kind: Any) -> str:
    info = _info(_alternatives(kind)[0])
    if isinstance(info, inspect.LiteralType) and isinstance(value, str):
        hint = suggestion(value, map(str, info.values))
        return f" {hint}" if hint.endswith("?") else ""
    if (
        isinstance(value, int | float)
        and value > (getattr(info, "le", 0) or 0) >= _TOO_LARGE_TO_SAY
    ):
        return " That has too many digits."
    return ""


def _inside(path: str, key: object) -> str:
    name = printable(str(key)[:100])
    return f"{path}.{name}" if path else name
