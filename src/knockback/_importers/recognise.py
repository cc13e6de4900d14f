"""Telling a file's kind from its content, and handing it to the importer for that kind."""

import gc
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from knockback._engine.found import Found, read_each
from knockback._engine.readers import Readers
from knockback._errors import KnockbackError
from knockback._games.registry import GAMES, Game
from knockback._importers import documents, foreign
from knockback._importers.cast import check_cast_size, only_of, with_distinct_names, with_totals
from knockback._importers.character_file import characters_in
from knockback._importers.game_readers import read_by_a_game, what_is_read
from knockback._importers.maps.foundry_scene import is_scene, read_scene
from knockback._importers.maps.uvtt import is_uvtt, read_uvtt
from knockback._importers.roster.reading import read_roster
from knockback._importers.roster.rows import Table, find_table, refuse_sideways
from knockback._importers.roster.workbook import is_workbook, read_workbook
from knockback._importers.which_game import game_called
from knockback._schema.fields import fields_of
from knockback._schema.typed import plain_key
from knockback._text.encoding import MEGABYTE, check_text_size, decode_text

FILE_LIMIT_MB = 256

_COLOUR_CODE = re.compile(r"\x1b\[[\d;:]{0,40}[mK]")  # in text that was saved from a terminal


def read_any(
    data: bytes, game: str | None = None, grid_ft: float | None = None, floor: str | None = None
) -> Found:
    """All that a file holds, whatever it is called.

    `game` settles which game a roster is for, and leaves out the characters of another.
    `grid_ft` overrides the width of a map's squares.
    `floor` picks one of a map's floors, by its name or its number. The ground floor is 0.
    """
    if len(data) > FILE_LIMIT_MB * MEGABYTE:
        raise KnockbackError(
            f"This file is larger than the limit of {FILE_LIMIT_MB} MB. "
            "Export the map with fewer pixels to a square."
        )
    foreign.refuse_foreign_file(data)
    data = documents.unfenced(data)
    wanted = game_called(game) if game else None
    with _collector_paused():
        found = _by_kind(data, wanted, grid_ft, floor)
    check_cast_size(len(found.characters))
    return with_totals(with_distinct_names(only_of(wanted, found) if wanted else found))


def _by_kind(data: bytes, wanted: Game | None, grid_ft: float | None, floor: str | None) -> Found:
    if foreign.is_zip(data) and is_workbook(data):
        return read_workbook(data, wanted)
    if foreign.is_zip(data):
        return read_by_a_game(data, lambda readers: readers.archive, wanted)
    if documents.looks_like_json(data):
        return _from_json(documents.read_json(data), wanted, grid_ft, floor)
    if documents.head_of(data).lstrip().startswith(("<?xml", "<!", "<document")):
        return read_by_a_game(data, lambda readers: readers.xml, wanted)
    return _from_text(data, wanted)


@contextmanager
def _collector_paused() -> Iterator[None]:
    """What is read has no cycles, and searching it for some again and again outgrows reading it."""
    was_running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_running:
            gc.enable()


def _from_json(
    document: Any, wanted: Game | None, grid_ft: float | None, floor: str | None
) -> Found:
    entries = document if isinstance(document, list) else [document]
    objects = [entry for entry in entries if isinstance(entry, dict)]
    if objects:
        foreign.refuse_foreign_json(objects[0])
    if maps := [each for each in objects if is_uvtt(each) or is_scene(each)]:
        return _first_map(maps, grid_ft, floor)
    if actors := [each for each in objects if _is_foundry_document(each)]:
        return _all_actors(actors, wanted)
    if objects and not _has_our_names(objects[0]):
        raise KnockbackError(f"This JSON is no map or character that we know. {what_is_read()}")
    found = Found(characters=characters_in(document, wanted))
    report = document if isinstance(document, dict) else {}
    if report.get("map"):
        found = found.noting("The map in this report was skipped. Import the map's own file.")
    return found.still_asked(report.get("questions", []))


def _first_map(maps: list[dict[str, Any]], grid_ft: float | None, floor: str | None) -> Found:
    found = (read_uvtt if is_uvtt(maps[0]) else read_scene)(maps[0], grid_ft, floor)
    if len(maps) == 1:
        return found
    note = f"Only the first of the file's {len(maps):,} maps was read. Export another on its own."
    return found.noting(note)


def _is_foundry_document(document: dict[str, Any]) -> bool:
    return "type" in document and ("system" in document or "data" in document)


def _all_actors(actors: list[dict[str, Any]], wanted: Game | None) -> Found:
    """A compendium may hold what is no character, such as a vehicle, which is then only noted."""
    check_cast_size(len(actors))
    read = partial(read_by_a_game, reader_of=lambda readers: readers.foundry_actor, wanted=wanted)
    return read_each(actors, read, "Skipped an actor.")


def _has_our_names(document: dict[str, Any]) -> bool:
    ours = {"characters", "game", "attacks"}.union(
        *(fields_of(g.character) for g in GAMES.values())
    )
    return not ours.isdisjoint(map(plain_key, document))


def _from_text(data: bytes, wanted: Game | None) -> Found:
    if foreign.is_binary(documents.head_of(data)):
        raise KnockbackError(
            f"This is a binary file of a kind that we do not know. {what_is_read()}"
        )
    check_text_size(len(data))
    text = _COLOUR_CODE.sub("", decode_text(data).replace("\0", ""))
    if not text.strip():
        raise KnockbackError("This is empty. Choose another file, or export it again.")
    table = find_table(text)
    if table and table.is_surely_a_roster and not _lists_a_blocks_attacks(table):
        return read_roster(table, wanted)
    if documents.looks_like_toml(text):
        return Found(characters=characters_in(documents.read_toml(text), wanted))
    refuse_sideways(text)
    if games := _with_a_block_in(text):
        return read_by_a_game(
            text, lambda each: each.stat_blocks if each in games else None, wanted
        )
    if table:
        return read_roster(table, wanted)
    raise KnockbackError(
        "This text is neither a stat block nor a roster, which needs a header row with Name and "
        f"the traits. {what_is_read()}"
    )


def _with_a_block_in(text: str) -> list[Readers]:
    return [game.readers() for game in GAMES.values() if game.readers().is_stat_block(text)]


def _lists_a_blocks_attacks(table: Table) -> bool:
    """A stat block's attacks may be headed Name too. A roster has traits, and no block above it."""
    return bool(_with_a_block_in(table.text_above if table.has_traits else table.text))
