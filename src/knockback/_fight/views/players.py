"""A fight as the players may see it.

It is a list of what is allowed, read from the fight as they know it, in which no secret exists.
"""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from knockback._engine.course import Direction
from knockback._engine.people import Person, worded
from knockback._fight.actions.turn_change import unit_of
from knockback._fight.history.commits import History
from knockback._fight.log import Blow, Entry, LoggedFall, reroll_words
from knockback._fight.sides import camp_of, is_known
from knockback._fight.state import FightState, Picture
from knockback._fight.views.gm import RECENT_ENTRIES
from knockback._fight.views.known import UNSEEN, as_known
from knockback._fight.views.status import Status, status_of
from knockback._space.blasts import Blast
from knockback._space.line import Point
from knockback._space.props import Prop
from knockback._space.things import Wall
from knockback._text.units import Units

_DIE_NUMBER = re.compile(r"_\d+$")


class Token(Struct, frozen=True):
    id: int
    name: str | None
    at: Point | None
    size_ft: float
    altitude_ft: float
    group: str | None
    portrait: str | None


class SeenWall(Struct, frozen=True, rename={"start": "from", "end": "to"}):
    id: int | None
    start: Point
    end: Point
    kind: str
    open: bool
    top_ft: float | None


class SeenArea(Struct, frozen=True):
    """With no points, it is what lies outside the map."""

    id: int | None
    name: str | None
    kind: str
    height_ft: float
    ceiling_ft: float | None
    points: tuple[Point, ...]


class SeenMap(Struct, frozen=True):
    grid_ft: float
    snap: bool
    width_ft: float | None
    height_ft: float | None
    picture: Picture | None
    walls: list[SeenWall]
    areas: list[SeenArea]
    outside: SeenArea | None


class SeenImpact(Struct, frozen=True):
    at: Point | None
    broke: bool


class SeenBlow(Struct, frozen=True):
    target: int
    hit: bool
    start: Point | None
    end: Point | None
    crashes: list[SeenImpact]
    direction: Direction
    fall: LoggedFall | None
    splash: bool


class SeenEntry(Struct, frozen=True):
    """`dice` are the heroes' own, in words."""

    headline: str
    blows: list[SeenBlow]
    blast: Blast | None
    dice: list[str]


class SeenLogged(Struct, frozen=True):
    version: int
    kind: str
    entry: SeenEntry


class SeenTurns(Struct, frozen=True):
    round: int
    order: list[int]
    current: int | None
    up: list[int]
    delaying: list[int]


class PlayersView(Struct, frozen=True):
    name: str
    game: str
    id: str
    version: int
    revision: int
    units: Units
    combatants: list[Token]
    status: dict[int, Status]
    props: list[Prop]
    turns: SeenTurns
    map: SeenMap
    log: list[SeenLogged]


def players_view(history: History, entries: int | None = RECENT_ENTRIES) -> PlayersView:
    true, (fight_id, revision) = history.fight(), history.identity()
    seen = (fight := as_known(true)).combatants
    hidden = {*true.combatants, *true.memory.left_unseen} - seen.keys()
    heroes = {who: fight.name_of(who) for who, sheet in seen.items() if camp_of(sheet) == "hero"}
    board, walls = fight.board, list(_walls(tuple(fight.walls.values())))
    areas = [
        SeenArea(each.id, each.name, each.kind, each.height_ft, each.ceiling_ft, each.points)
        for each in fight.areas.values()
    ]
    beyond = board.outside
    outside = (
        SeenArea(None, beyond.name, beyond.kind, beyond.height_ft, None, ()) if beyond else None
    )
    return PlayersView(
        name=fight.name,
        game=fight.game,
        id=fight_id,
        version=history.version(),
        revision=revision,
        units=fight.settings.units,
        combatants=[
            Token(
                who,
                sheet.name,
                sheet.at,
                sheet.size_ft,
                sheet.altitude_ft,
                sheet.group,
                sheet.portrait,
            )
            for who, sheet in seen.items()
        ],
        status={who: _status(status_of(fight, who), is_known(seen[who])) for who in seen},
        props=list(fight.props.values()),
        turns=_turns(fight),
        map=SeenMap(
            board.grid_ft,
            board.snap,
            board.width_ft,
            board.height_ft,
            board.picture,
            walls,
            areas,
            outside,
        ),
        log=_story(history, hidden, heroes, entries),
    )


def pictures_seen(fight: FightState) -> set[str | None]:
    """The ids of the only pictures that a player may fetch."""
    portraits = {sheet.portrait for sheet in fight.combatants.values() if not sheet.hidden}
    return portraits | {fight.board.picture.id if fight.board.picture else None}


def _story(
    history: History, hidden: set[int], heroes: Mapping[int, str], entries: int | None
) -> list[SeenLogged]:
    """The latest entries that can be told, however much the hidden have done since."""
    wanted = entries
    while True:
        log = history.log(wanted, story=True)
        told = [
            SeenLogged(logged.version, logged.kind, entry)
            for logged in log
            if (entry := _entry(logged.entry, hidden, heroes))
        ]
        if wanted is None or entries is None:
            return told
        if len(told) >= entries or len(log) < wanted:
            return told[max(0, len(told) - entries) :]
        wanted *= 2


@lru_cache(maxsize=2)
def _walls(walls: tuple[Wall, ...]) -> tuple[SeenWall, ...]:
    return tuple(
        SeenWall(wall.id, wall.start, wall.end, wall.kind, wall.open, wall.top_ft) for wall in walls
    )


def _turns(known: FightState) -> SeenTurns:
    """During a hidden combatant's turn, the marker stays on the last who were seen to have one."""
    turns, number, up = known.turns, known.turns.round, list(known.turns.up)
    if turns.order and not up:
        # Whoever is out of the fight was passed over.
        able = [who for who in turns.order if not known.rules.is_out(known.combatants[who])]
        earlier = [who for who in turns.acted if who in able]
        if not earlier and number > 1:
            number, earlier = number - 1, able or list(turns.order)
        up = [who for who in earlier if unit_of(known, who) == unit_of(known, earlier[-1])]
    waiting = [*turns.delaying, *turns.readied]
    return SeenTurns(number, list(turns.order), next(iter(up), None), up, waiting)


def _status(status: Status, is_open: bool) -> Status:
    return Status(
        status.camp,
        status.health if is_open else None,
        status.tags,
        status.out,
        status.off_map,
        badge=status.badge if is_open else None,
        chips=tuple(replace(chip, clear=None) for chip in status.chips),
    )


def _entry(entry: Entry, hidden_now: set[int], heroes: Mapping[int, str]) -> SeenEntry | None:
    """Whoever was hidden then, or is now, is "something". What only they did is left out."""
    secret = {actor.id for actor in entry.cast if actor.hidden or actor.id in hidden_now}
    headline = " ".join(_sentences(entry, secret))
    blows = [_blow(blow) for blow in entry.blows if blow.target not in secret]
    dice = [
        f"{heroes[die.combatant or 0]}, {_DIE_NUMBER.sub('', die.key).replace('_', ' ')} {die.face}"
        + reroll_words(die.reroll, die.counts_as)
        for die in entry.dice
        if die.combatant in heroes and not secret & {die.combatant, die.target}
    ]
    return SeenEntry(headline, blows, None if secret else entry.blast, dice) if headline else None


def _sentences(entry: Entry, secret: set[int]) -> Iterator[str]:
    people = {
        actor.id: Person("target", UNSEEN if actor.id in secret else actor.name)
        for actor in entry.cast
    }
    for sentence in entry.told:
        named = {part for part in sentence if isinstance(part, int)}
        if not named or named - secret:
            yield worded(
                tuple(people[part] if isinstance(part, int) else part for part in sentence)
            )


def _blow(blow: Blow) -> SeenBlow:
    impacts = [SeenImpact(each.at, each.broke) for each in blow.crashes]
    return SeenBlow(
        blow.target, blow.hit, blow.start, blow.end, impacts, blow.direction, blow.fall, blow.splash
    )
