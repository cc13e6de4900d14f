"""The tables of a fight's file, version by version. Never edit a released one."""

import json
import re
import sqlite3
from collections.abc import Iterator
from typing import Any

from knockback._store.database import Format


def _tell_by_id(db: sqlite3.Connection) -> None:
    """Format 1 kept a public headline as text alone. Its names become ids, for each viewer."""
    rows = db.execute("SELECT version, entry FROM records WHERE kind NOT IN ('next', 'initiative')")
    for version, stored in rows.fetchall():
        try:
            entry = json.loads(stored)
            if not entry.get("public"):
                continue
            entry["told"] = [list(_split(entry["headline"], entry.get("cast", [])))]
        except (ValueError, TypeError, KeyError, AttributeError):
            raise sqlite3.DatabaseError from None
        query = "UPDATE records SET entry = ?, story = 1 WHERE version = ?"
        db.execute(query, (json.dumps(entry).encode(), version))


def _split(headline: str, cast: list[dict[str, Any]]) -> Iterator[str | int]:
    # Longest first, so that "Thug" leaves "Thug 2" whole.
    cast = sorted(cast, key=lambda actor: -len(actor["name"]))
    names = "|".join(f"({re.escape(actor['name'])})" for actor in cast)
    done = 0
    for found in re.finditer(rf"(?<!\w)(?:{names})(?!\w)", headline, re.IGNORECASE) if cast else ():
        yield headline[done : found.start()]
        yield cast[(found.lastindex or 1) - 1]["id"]
        done = found.end()
    yield headline[done:]


FIGHT_FORMAT = Format(
    "fight",
    0x4B42_4654,
    [
        [
            "CREATE TABLE fight (name TEXT NOT NULL, game TEXT NOT NULL)",
            """CREATE TABLE parts (
                part TEXT NOT NULL, id INTEGER NOT NULL, body BLOB NOT NULL, PRIMARY KEY (part, id)
            ) WITHOUT ROWID""",
            """CREATE TABLE records (
                version INTEGER PRIMARY KEY, kind TEXT NOT NULL, status TEXT NOT NULL,
                amends INTEGER, request_id TEXT UNIQUE, entry BLOB NOT NULL, played BLOB NOT NULL,
                changes BLOB NOT NULL
            )""",
            "CREATE INDEX records_by_status ON records (status, version)",
            "CREATE TABLE pictures (id TEXT PRIMARY KEY, data BLOB NOT NULL)",
        ],
        [
            "ALTER TABLE records ADD COLUMN fingerprint TEXT",
            "ALTER TABLE records ADD COLUMN story INTEGER NOT NULL DEFAULT 0",
            "CREATE INDEX records_in_story ON records (story, status, version)",
            "CREATE TABLE present (id TEXT NOT NULL, revision INTEGER NOT NULL, pending BLOB)",
            """INSERT INTO present
                SELECT lower(hex(randomblob(8))), coalesce(max(version), 0), NULL FROM records""",
            _tell_by_id,
        ],
    ],
)
