"""A game that the importers have never heard of is read through the table of games alone."""

from types import SimpleNamespace
from typing import Annotated

import pytest

from knockback._engine.found import Found
from knockback._engine.readers import Custom, Readers, Reading, RosterCustoms
from knockback._engine.request import Sheet
from knockback._errors import KnockbackError
from knockback._games.registry import GAMES
from knockback._importers.recognise import read_any
from knockback._importers.roster.writing import write_roster
from knockback._schema.fields import Rank, Record, about


class Wrestler(Sheet, kw_only=True, frozen=True):
    game: str = "sumo"
    mass: Annotated[Rank, about("Mass", "In sacks of rice.")] = 1
    poise: Annotated[Rank, about("Poise", "Against a shove.")] = 0


class Shove(Record, kw_only=True, frozen=True):
    name: Annotated[str | None, about("Name", "What to call it.")] = None


def stars(cell):
    return Reading({"poise": cell.text.count("+")}) if set(cell.text) == {"+"} else None


@pytest.fixture(autouse=True)
def third_game(monkeypatch):
    readers = Readers(
        reads="scrolls",
        xml=lambda data: Found(characters=(Wrestler(name="Scroll"),)),
        is_stat_block=lambda text: text.startswith("Behold "),
        stat_blocks=lambda text: Found(characters=(Wrestler(name=text.split()[1]),)),
        roster=RosterCustoms(traits={"poise": Custom(headings=("balance",), read=stars)}),
    )
    game = SimpleNamespace(
        name="sumo", title="Sumo", character=Wrestler, attack=Shove, readers=lambda: readers
    )
    monkeypatch.setitem(GAMES, "sumo", game)


def test_its_roster_follows_its_own_customs_and_no_others():
    (wrestler,) = read_any(b"Name,Mass,Balance\nOak,90,+++").characters
    assert wrestler == Wrestler(name="Oak", mass=90, poise=3)
    assert read_any(write_roster([wrestler]).encode()).characters == (wrestler,)


@pytest.mark.parametrize(("data", "name"), [(b"Behold Oak", "Oak"), (b"<?xml?><a/>", "Scroll")])
def test_its_own_readers_are_asked(data, name):
    assert read_any(data).characters == (Wrestler(name=name),)


def test_it_is_named_among_what_is_read():
    with pytest.raises(KnockbackError, match="Sumo scrolls"):
        read_any(b"Dear diary")
