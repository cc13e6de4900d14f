"""From format 2 of a fight to format 3, and from format 1 of the table to format 2."""

import json
import sqlite3
from collections.abc import Callable
from typing import Any

Data = dict[str, Any]

_ANY_TOTAL = 10_000


def upgrade_fight(db: sqlite3.Connection) -> None:
    _rewrite(db, "records", "entry", _entry)
    _rewrite(db, "records", "played", _without_knockdowns)
    _rewrite(db, "present", "pending", _without_knockdowns)
    for (pending,) in db.execute("SELECT pending FROM present WHERE pending NOT NULL").fetchall():
        if receipt := json.loads(pending).get("receipt"):
            db.execute("REPLACE INTO receipts VALUES (:request_id, :fingerprint, NULL)", receipt)


def upgrade_table(db: sqlite3.Connection) -> None:
    _rewrite(db, "present", "body", _without_knockdowns)


def _rewrite(db: sqlite3.Connection, table: str, column: str, change: Callable[[Any], Any]) -> None:
    for (row,) in db.execute(f"SELECT rowid FROM {table} WHERE {column} NOT NULL").fetchall():
        (stored,) = db.execute(f"SELECT {column} FROM {table} WHERE rowid = ?", (row,)).fetchone()
        try:
            changed = json.dumps(change(json.loads(stored)), separators=(",", ":")).encode()
        except (ValueError, TypeError, LookupError, AttributeError):
            raise sqlite3.DatabaseError from None
        db.execute(f"UPDATE {table} SET {column} = ? WHERE rowid = ?", (changed, row))


def _without_knockdowns(data: Any) -> Any:
    """A target's `knockdown` is one of its `choices`, wherever an action holds a target."""
    if isinstance(data, list):
        return list(map(_without_knockdowns, data))
    if not isinstance(data, dict):
        return data
    if {"who", "rolls"} <= data.keys() and (chosen := data.pop("knockdown", None)):
        data["choices"] = {"knockdown": chosen} | data.get("choices", {})
    return {key: _without_knockdowns(value) for key, value in data.items()}


def _entry(entry: Data) -> Data:
    """A blow had its own copy of its headline and its dice. In format 1, the only copy."""
    blows = entry.get("blows", [])
    if blows:
        entry["headline"] = "\n".join(blow.pop("headline") for blow in blows)
        entry.setdefault("dice", [_die(blow, key) for blow in blows for key in blow["rolls"]])
    for blow in blows:
        del blow["rolls"], blow["rerolls"]
        if (knocked_down := blow.pop("knockdown")) is not None:
            chosen = "always" if knocked_down else "never"
            blow.setdefault("choices", [{"key": "knockdown", "chosen": chosen, "options": []}])
    entry.pop("public", None)
    return entry


def _die(blow: Data, key: str) -> Data:
    """Format 1 did not keep who rolled a die, or what kind it was."""
    face, is_total = blow["rolls"][key], key.startswith(("damage", "debris"))
    return {
        "key": key,
        "target": blow["target"],
        "combatant": None,
        "label": f"{key}: {face}",
        "face": face,
        "reroll": blow["rerolls"].get(key),
        "dice": "" if is_total else "d20",
        "low": -_ANY_TOTAL if is_total else 1,
        "high": _ANY_TOTAL if is_total else 20,
        "modifier": 0,
        "failed": False,
    }
