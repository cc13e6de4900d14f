"""Which fight the players see, and who sits where. It outlives a restart."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from knockback._fight.action_types import Attack, MakeManoeuvre
from knockback._store import database, drafts
from knockback._store.upgrades.fight_2 import upgrade_table

TABLE_FORMAT = database.Format(
    "table", 0x4B42_5442, [["CREATE TABLE present (body BLOB NOT NULL)"], [upgrade_table]]
)


class Proposal(Struct, frozen=True):
    """What a player would do, for the GM to approve in this turn of the fight with this id."""

    id: int
    fight: str
    round: int
    turn_of: int | None
    action: Attack | MakeManoeuvre


class Seat(Struct, frozen=True):
    """Combatant `who` of the fight with this id; in any other fight, the hero of this `name`.

    Only a digest of its token is kept.
    """

    id: int
    digest: str
    fight: str
    who: int
    name: str
    proposal: Proposal | None = None


class Table(Struct, frozen=True):
    shown: str | None = None
    seats_offered: bool = False
    trust: bool = False
    seats: tuple[Seat, ...] = ()
    next_id: int = 1


@contextmanager
def _opened(write: bool) -> Iterator[sqlite3.Connection]:
    if not (path := _path()).exists():
        with suppress(drafts.TakenError), database.drafting(path, TABLE_FORMAT) as draft:
            database.initialise(draft, TABLE_FORMAT)
    with database.opened(path, TABLE_FORMAT) as db, database.transaction(db, write):
        yield db


def _path() -> Path:
    return database.home() / "table.sqlite"


def table() -> Table:
    if not _path().exists():
        return Table()
    with _opened(write=False) as db:
        return _read(db)


def change_table(change: Callable[[Table], Table]) -> Table:
    with _opened(write=True) as db:
        new = change(_read(db))
        db.execute("REPLACE INTO present (rowid, body) VALUES (1, ?)", (msgspec.json.encode(new),))
        return new


def _read(db: sqlite3.Connection) -> Table:
    row = db.execute("SELECT body FROM present").fetchone()
    return msgspec.json.decode(row[0], type=Table) if row else Table()
