"""How a game offers its own importers, and tells how its players write a roster."""

from collections.abc import Callable, Collection, Mapping
from typing import Any, NamedTuple

from msgspec import Struct

from knockback._engine.accounts import SheetQuestion
from knockback._engine.found import Found

# Columns that list a character's traits in words, in any game.
TRAIT_HEADINGS = (
    "powers",
    "advantages",
    "feats",
    "equipment",
    "gear",
    "devices",
    "special",
    "special abilities",
)


class Cell(NamedTuple):
    """A roster's cell that is not blank, with the unit that its heading names, if any."""

    text: str
    unit: str = ""


class Reading(NamedTuple):
    """What a cell says, by field. A value for another field yields to that field's own column.

    Each doubt is a clause for the GM's eye, with no full stop: the characters' names follow it.
    """

    values: Mapping[str, object]
    doubts: tuple[str, ...] = ()
    questions: tuple[SheetQuestion, ...] = ()


CellReader = Callable[[Cell], Reading | None]
"""None leaves the cell to be read as any other of its kind."""


class Custom(Struct, frozen=True, kw_only=True):
    """How people head and fill one field's column, beyond what the field's description says."""

    headings: tuple[str, ...] = ()
    units: Collection[str] = ()
    read: CellReader = lambda cell: None
    write: Callable[[Any], str | None] = lambda value: None  # Where `read` would mistake it.


class Indirect(Struct, frozen=True, kw_only=True):
    """A column that gives a trait in other terms, and yields to the trait's own.

    Where the trait is a list or a mapping, each such column adds to it.
    """

    trait: str
    headings: tuple[str, ...]
    read: Callable[[Cell], Reading]


RowReader = Callable[[dict[str, Any], list[set[str]], set[str]], Reading]
"""Mends a row's values by what only the whole row can tell, and gives its doubts and questions.

It is told the fields that each attack has a column for, and those that are already asked about.
"""


class RosterCustoms(Struct, frozen=True, kw_only=True):
    """A game's customs, by the name of a character's or an attack's field."""

    traits: Mapping[str, Custom] = {}
    attacks: Mapping[str, Custom] = {}
    indirect: tuple[Indirect, ...] = ()
    attack_number: str = ""  # The field that a number in place of an attack's name is meant for.
    whole_row: RowReader = lambda values, headed, asked: Reading({})


class Readers(Struct, frozen=True, kw_only=True):
    """A game's own importers, by the kind of file. None where it reads no such file."""

    reads: str = ""  # Those kinds, as they follow the game's title in a message.
    archive: Callable[[bytes], Found] | None = None
    xml: Callable[[bytes], Found] | None = None
    foundry_actor: Callable[[dict[str, Any]], Found] | None = None
    is_stat_block: Callable[[str], bool] = lambda text: False
    stat_blocks: Callable[[str], Found] | None = None
    roster: RosterCustoms = RosterCustoms()
    total_of: Callable[[Any, Any], str] = lambda sheet, attack: ""  # What an attack comes to.
