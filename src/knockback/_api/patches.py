"""The difference between two JSON documents, as a JSON Patch (RFC 6902).

Lists are compared by the ids of their entries, so that one broken wall among thousands is one step.
"""

from collections.abc import Iterator
from typing import Any

Step = dict[str, Any]

_KEYS = ("id", "version")


def patch(old: Any, new: Any, path: str = "") -> Iterator[Step]:
    if old is new or old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict) and old.keys() == new.keys():
        for key, value in new.items():
            yield from patch(old[key], value, f"{path}/{key.replace('~', '~0').replace('/', '~1')}")
    elif key := _shared_key(old, new):
        yield from _list_patch(old, new, key, path)
    else:
        yield {"op": "replace", "path": path, "value": new}


def _shared_key(old: Any, new: Any) -> str | None:
    """What tells the entries apart, if those that stay keep their order."""
    for key in _KEYS:
        if (before := _ids(old, key)) and (after := _ids(new, key)):
            stayed = [each for each in before if each in after]
            return key if stayed == [each for each in after if each in before] else None
    return None


def _ids(entries: Any, key: str) -> dict[int | str, None]:
    """In order. Empty unless this is a list whose entries each have an id of their own."""
    if not isinstance(entries, list):
        return {}
    found = (entry.get(key) for entry in entries if isinstance(entry, dict))
    ids = {each: None for each in found if isinstance(each, int | str)}
    return ids if len(ids) == len(entries) else {}


def _list_patch(old: list[Any], new: list[Any], key: str, path: str) -> Iterator[Step]:
    before, after = {entry[key]: entry for entry in old}, {entry[key] for entry in new}
    for index in reversed(range(len(old))):
        if old[index][key] not in after:
            yield {"op": "remove", "path": f"{path}/{index}"}
    for index, entry in enumerate(new):
        if entry[key] not in before:
            yield {"op": "add", "path": f"{path}/{index}", "value": entry}
        elif entry != before[entry[key]]:
            yield from patch(before[entry[key]], entry, f"{path}/{index}")
