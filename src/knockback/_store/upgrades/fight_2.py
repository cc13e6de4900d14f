"""From format 2 of a fight to format 3, and from format 1 of the roster and the table to 2."""

import json
import sqlite3
from collections.abc import Callable
from typing import Any

Data = dict[str, Any]

_ANY_TOTAL = 10_000
_THIRD_DEGREE, _THIRD_DEGREE_ROUNDS = 3, 10


def upgrade_fight(db: sqlite3.Connection) -> None:
    _rewrite(db, "records", "entry", _entry)
    _rewrite(db, "records", "changes", lambda changes: list(map(_change, changes)))
    _upgrade_parts(db)
    _rewrite(db, "records", "played", _action)
    _rewrite(db, "present", "pending", _action)
    for (pending,) in db.execute("SELECT pending FROM present WHERE pending NOT NULL").fetchall():
        if receipt := json.loads(pending).get("receipt"):
            db.execute("REPLACE INTO receipts VALUES (:request_id, :fingerprint, NULL)", receipt)


def _upgrade_parts(db: sqlite3.Connection) -> None:
    try:
        rows = db.execute("SELECT part, id, body FROM parts WHERE part IN ('turns', 'combatants')")
        parts = {(part, key): json.loads(body) for part, key, body in rows.fetchall()}
        turns = dict(parts.get(("turns", 0), {}))
        for (part, key), body in parts.items():
            # A daze that came in one's own turn was the only one not to fade at its end.
            is_fresh = key == turns.get("current") and "dazed" not in turns.get("fading", ())
            body = _turns(body) if part == "turns" else _sheet(body, is_fresh)
            query = "UPDATE parts SET body = ? WHERE part = ? AND id = ?"
            db.execute(query, (json.dumps(body).encode(), part, key))
    except (ValueError, TypeError, LookupError, AttributeError):
        raise sqlite3.DatabaseError from None
    turn = [turns.get("round", 0), turns.get("current")]
    _rewrite(db, "present", "pending", lambda pending: pending | {"turn": turn})


def upgrade_roster(db: sqlite3.Connection) -> None:
    _rewrite(db, "characters", "body", _sheet)


def upgrade_table(db: sqlite3.Connection) -> None:
    _rewrite(db, "present", "body", _action)


def _rewrite(db: sqlite3.Connection, table: str, column: str, change: Callable[[Any], Any]) -> None:
    for (row,) in db.execute(f"SELECT rowid FROM {table} WHERE {column} NOT NULL").fetchall():
        (stored,) = db.execute(f"SELECT {column} FROM {table} WHERE rowid = ?", (row,)).fetchone()
        try:
            changed = json.dumps(change(json.loads(stored)), separators=(",", ":")).encode()
        except (ValueError, TypeError, LookupError, AttributeError):
            raise sqlite3.DatabaseError from None
        db.execute(f"UPDATE {table} SET {column} = ? WHERE rowid = ?", (changed, row))


def _change(change: list[Any]) -> list[Any]:
    part, key, *sides = change
    upgrade: Any = {"turns": _turns, "combatants": _sheet}.get(part)
    return [part, key, *(side and upgrade(side) for side in sides)] if upgrade else change


def _turns(turns: Data) -> Data:
    """All before whoever was up have had their turn."""
    current, order, spent = turns.get("current"), turns.get("order", []), turns.pop("spent", [])
    turns.pop("fading", None)
    if current is None:
        return turns
    acted = order[: order.index(current) + 1]
    return turns | {"up": [current], "acted": acted, "spent": {current: spent} if spent else {}}


def _sheet(sheet: Data, is_freshly_dazed: bool = False) -> Data:
    """Each condition gets its causes: an Affliction, a hold, the GM's word, or else damage."""
    names, reminders = sheet.get("conditions", []), sheet.get("reminders", [])
    effects = list(map(_lingering, sheet.pop("lingering", [])))
    for each in reminders[:]:
        if each.pop("imposes", False):
            reminders.remove(each)
            word = {"cause": "word", "conditions": [each["text"]], "until": each.get("until")}
            effects.append(word | {"secret": not each.get("shown")})
    caused = {name for each in effects for name in each["conditions"]}
    for name in (name for name in names if name not in caused):
        effect: Data = {"conditions": [name]}
        if name in ("dazed", "staggered", "incapacitated"):
            effect["cause"] = "damage"
        if name == "dazed" and sheet.get("id"):
            effect["until"] = {"who": sheet["id"], "at": "end", "turns": int(is_freshly_dazed)}
        if name == "unconscious" and sheet.get("hp") is not None and sheet["hp"] <= 0:
            effect["cause"] = "hit_points"
        effects.append(effect)
    for each in effects:
        if (
            each.get("cause") == "affliction"
            and each["degree"] == _THIRD_DEGREE
            and sheet.get("id")
        ):
            each["until"] = {"who": sheet["id"], "at": "end", "turns": _THIRD_DEGREE_ROUNDS}
    # A holder had one for each whom it held.
    return sheet | {
        "effects": [each for at, each in enumerate(effects) if each not in effects[:at]]
    }


def _lingering(cause: Data) -> Data:
    kind, other = cause.pop("kind"), cause.pop("other")
    if kind == "holding":
        return {"cause": kind, "conditions": ["hindered", "vulnerable"]}
    if kind == "held":
        cause["degree"] = 1 + ("bound" in cause["conditions"])
    return {"degree": 0} | cause | {"cause": kind, "by": other}


def _action(data: Any) -> Any:
    """Wherever an action holds a target, a reminder or a whole sheet."""
    if isinstance(data, list):
        return list(map(_action, data))
    if not isinstance(data, dict):
        return data
    if {"who", "rolls"} <= data.keys() and (chosen := data.pop("knockdown", None)):
        data["choices"] = {"knockdown": chosen} | data.get("choices", {})
    gone = ("imposes", "lingering")
    return {key: _action(value) for key, value in data.items() if key not in gone}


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
