"""From format 1 of a fight to format 2."""

import json
import re
import sqlite3
from collections.abc import Iterator
from typing import Any


def tell_by_id(db: sqlite3.Connection) -> None:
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
