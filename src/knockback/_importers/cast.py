"""What holds for the characters of any file: how many, of which game, and under what names."""

from collections import Counter

from msgspec.structs import replace

from knockback._engine.found import Found
from knockback._errors import KnockbackError
from knockback._games.registry import GAMES, Game
from knockback._importers.which_game import other_game
from knockback._schema.fields import NAME_LIMIT
from knockback._text.names import folded, some_of

CHARACTER_LIMIT = 20_000


def check_cast_size(count: int) -> None:
    """Refuse a file of more characters than any campaign has."""
    if count > CHARACTER_LIMIT:
        raise KnockbackError(
            f"This file holds more than the limit of {CHARACTER_LIMIT:,} characters. Split it."
        )


def only_of(game: Game, found: Found) -> Found:
    """One game's characters, with a note on the rest. A file with none of them is refused."""
    kept = [member for member in found.cast if member[0].game == game.name]
    others = [each for each in found.characters if each.game != game.name]
    if not others:
        return found
    if not kept:
        raise other_game(GAMES[others[0].game], game)
    note = f"Left out for not being for {game.title}: {some_of([e.name or '' for e in others])}."
    return found.with_cast(kept).noting(note)


def with_distinct_names(found: Found) -> Found:
    """A name that comes again is numbered, since the roster keeps characters by name."""
    taken = {(each.game, folded(each.name or "")) for each in found.characters}
    last_number: Counter[tuple[str, str]] = Counter()
    characters, renamed = [], []
    for character in found.characters:
        key = character.game, folded(character.name or "")
        last_number[key] += 1
        if character.name and last_number[key] > 1:
            stem = character.name[: NAME_LIMIT - 6]
            while (free := (key[0], folded(name := f"{stem} {last_number[key]}"))) in taken:
                last_number[key] += 1
            taken.add(free)
            renamed.append(name)
            character = replace(character, name=name)
        characters.append(character)
    if not renamed:
        return found
    note = f"A name that came more than once was numbered: {some_of(renamed)}."
    return replace(found, characters=tuple(characters), notes=(*found.notes, note))


def with_totals(found: Found) -> Found:
    """Each account with what its character's attacks come to."""
    total_of = {name: GAMES[name].readers().total_of for name in {e.game for e in found.characters}}
    return found.with_cast(
        (sheet, replace(its, totals=tuple(total_of[sheet.game](sheet, e) for e in sheet.attacks)))
        for sheet, its in found.cast
    )
