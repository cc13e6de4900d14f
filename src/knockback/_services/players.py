"""A fight as the players may see it.

It is built from a list of what is allowed, so that a field added to the GM's view stays secret.
"""

import re
from typing import ClassVar

from msgspec import Struct

from knockback._fight.log import Blow, Entry
from knockback._fight.state import Picture
from knockback._services.viewing import Status, View
from knockback._space.line import Point


class Token(Struct, frozen=True):
    id: int
    name: str | None
    at: Point | None
    size_ft: float


class Outline(Struct, frozen=True, rename={"start": "from", "end": "to"}):
    id: int | None
    start: Point
    end: Point
    kind: str
    open: bool


class Ground(Struct, frozen=True):
    grid_ft: float
    snap: bool
    width_ft: float | None
    height_ft: float | None
    picture: Picture | None
    walls: list[Outline]


class Spark(Struct, frozen=True):
    at: Point | None
    broke: bool


class Flight(Struct, frozen=True):
    target: int
    hit: bool
    start: Point | None
    end: Point | None
    crashes: list[Spark]


class Told(Struct, frozen=True):
    headline: str
    blows: list[Flight]


class Line(Struct, frozen=True):
    version: int
    kind: str
    entry: Told


class Order(Struct, frozen=True):
    _schema_name: ClassVar[str] = "PlayersOrder"
    round: int
    order: list[int]
    current: int | None


class PlayersView(Struct, frozen=True):
    name: str
    game: str
    version: int
    combatants: list[Token]
    status: dict[int, Status]
    turns: Order
    map: Ground
    log: list[Line]


def for_players(view: View) -> PlayersView:
    seen = {sheet.id: sheet for sheet in view.combatants if sheet.id and not sheet.hidden}
    hidden = {sheet.id for sheet in view.combatants if sheet.hidden}
    turns = view.turns
    board = view.map
    walls = [
        Outline(
            wall.id,
            wall.start,
            wall.end,
            "wall" if wall.secret and not wall.open else wall.kind,
            wall.open,
        )
        for wall in board.walls
    ]
    return PlayersView(
        name=view.name,
        game=view.game,
        version=view.version,
        combatants=[Token(who, sheet.name, sheet.at, sheet.size_ft) for who, sheet in seen.items()],
        status={who: _status(view.status[who]) for who in seen},
        turns=Order(
            turns.round,
            [who for who in turns.order if who in seen],
            turns.current if turns.current in seen else None,
        ),
        map=Ground(
            board.grid_ft, board.snap, board.width_ft, board.height_ft, board.picture, walls
        ),
        log=[
            Line(logged.version, logged.kind, told)
            for logged in view.log
            if (told := _told(logged.entry, hidden))
        ],
    )


def _status(status: Status) -> Status:
    health = status.health if status.camp == "hero" else None
    return Status(status.camp, health, status.tags, status.out, status.off_map)


def _told(entry: Entry, hidden_now: set[int | None]) -> Told | None:
    """Whoever was hidden then, or is now, is "something". What only they did is left out."""
    secret = {actor.id for actor in entry.cast if actor.hidden or actor.id in hidden_now}
    if not entry.public or (secret and len(secret) == len(entry.cast)):
        return None
    headline = entry.headline
    if secret:
        # Every name is matched, longest first, so that hiding "Thug" leaves "Thug 2" whole.
        cast = sorted(entry.cast, key=lambda actor: -len(actor.name))
        names = rf"(?<!\w)(?:{'|'.join(f'({re.escape(actor.name)})' for actor in cast)})(?!\w)"

        def masked(match: re.Match[str]) -> str:
            return "something" if cast[(match.lastindex or 1) - 1].id in secret else match[0]

        headline = re.sub(names, masked, headline, flags=re.IGNORECASE)
        headline = re.sub(r"(^|[.!] )something", r"\1Something", headline)
    return Told(headline, [_flight(blow) for blow in entry.blows if blow.target not in secret])


def _flight(blow: Blow) -> Flight:
    sparks = [Spark(crash.at, crash.broke) for crash in blow.crashes]
    return Flight(blow.target, blow.hit, blow.start, blow.end, sparks)
