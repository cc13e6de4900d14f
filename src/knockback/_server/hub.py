"""Noticing each change, whichever process made it, and reading it once for every screen."""

import asyncio
import logging
from collections import Counter
from collections.abc import AsyncGenerator
from contextlib import suppress
from functools import cached_property
from typing import Any
from weakref import WeakKeyDictionary

import msgspec
from msgspec import Struct
from msgspec.structs import replace
from starlette.concurrency import run_in_threadpool

from knockback._api.patches import Step, patch
from knockback._errors import KnockbackError
from knockback._fight.history.commits import History
from knockback._fight.seats.arrow import Arrow
from knockback._fight.views.gm import gm_view
from knockback._fight.views.players import players_view
from knockback._services.screens import Lobby, SeatedPlayers, seated_players
from knockback._services.seating import is_shown
from knockback._store.fights_folder import open_fight
from knockback._store.table import Table, table
from knockback._text.names import folded

_POLL_SECONDS = 0.2
_AFTER_A_FAULT_SECONDS = 3


class Document:
    """A view as plain data. Its text, and its patch from an earlier one, are made once for all."""

    def __init__(self, view: Any, earlier: "Document | None" = None) -> None:
        """A map that is the same as in the `earlier` view is shared: it is most of the work."""
        self._map: object = getattr(view, "map", None)
        if earlier and self._map == earlier._map:
            rest = msgspec.to_builtins(replace(view, map=None), str_keys=True)
            self.data: Any = rest | {"map": earlier.data["map"]}
        else:
            self.data = msgspec.to_builtins(view, str_keys=True)
        self._patches: WeakKeyDictionary[Document, list[Step]] = WeakKeyDictionary()

    @cached_property
    def text(self) -> str:
        return msgspec.json.encode(self.data).decode()

    def since(self, earlier: "Document", path: str) -> list[Step]:
        if earlier not in self._patches:
            self._patches[earlier] = list(patch(earlier.data, self.data, path))
        return self._patches[earlier]


class FightViews(Struct, frozen=True):
    """One fight at one revision."""

    identity: tuple[str, int]
    gm: Document
    players: Document


class Snapshot(Struct, frozen=True):
    """The table, and each fight that someone follows, by its folded name."""

    table: Table
    seated_players: SeatedPlayers
    fights: dict[str, FightViews | KnockbackError]

    @property
    def shown(self) -> FightViews | None:
        sight = self.fights.get(folded(self.table.shown or ""))
        return sight if isinstance(sight, FightViews) else None


class Hub:
    def __init__(self) -> None:
        self.connected: Counter[int] = Counter()
        self._followed: Counter[str | None] = Counter()
        self._moment = Snapshot(Table(), SeatedPlayers(), {})
        self._sketch: tuple[object, Arrow | None] = None, None
        self._watcher: asyncio.Task[None] | None = None

    async def follow(
        self, name: str | None, seat: int | None = None
    ) -> AsyncGenerator[Snapshot, None]:
        """The present moment, and then each later one. No name follows the table alone."""
        if self._watcher is None:
            self._changed, self._nudged = asyncio.Event(), asyncio.Event()
            self._looking = asyncio.Lock()
            self._watcher = asyncio.create_task(self._watch())
        self._followed[name] += 1
        self.connected.update([seat] if seat else [])
        try:
            await self._look_again()
            while True:
                changed = self._changed
                yield self._moment
                await changed.wait()
        finally:
            self._followed -= Counter([name])
            self.connected -= Counter([seat] if seat else [])
            self._wake()
            if self._watcher and not self._followed:
                self._watcher.cancel()
                self._watcher = None

    def nudge(self) -> None:
        """Look now instead of at the next poll. Safe from any thread."""
        if watcher := self._watcher:
            watcher.get_loop().call_soon_threadsafe(self._nudged.set)

    def sketch(self, arrow: Arrow | None, identity: object) -> None:
        """Show a hit that is being set up, for as long as the fight stays as it is."""
        self._sketch = identity, arrow
        if watcher := self._watcher:
            watcher.get_loop().call_soon_threadsafe(self._wake)

    def wipe(self, attacker: int | None) -> None:
        """Stop showing the hit that this combatant is setting up."""
        if (arrow := self._sketch[1]) and arrow.attacker == attacker:
            self.sketch(None, None)

    def lobby(self, sat: SeatedPlayers, identity: object) -> Lobby:
        drawn_for, arrow = self._sketch
        return replace(sat.lobby, arrow=arrow) if arrow and drawn_for == identity else sat.lobby

    async def _watch(self) -> None:
        # The command line writes straight to the files, so there is no signal to wait for.
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(_POLL_SECONDS):
                    await self._nudged.wait()
            self._nudged.clear()
            try:
                await self._look_again(tell=False)
            except Exception:  # or every screen would stand still for good, while pings came
                logging.getLogger(__name__).exception("The screens cannot be brought up to date.")
                await asyncio.sleep(_AFTER_A_FAULT_SECONDS)

    async def _look_again(self, tell: bool = True) -> None:
        async with self._looking:
            names = [name for name in self._followed if name is not None]
            moment = await run_in_threadpool(_look, self._moment, names)
            if tell or moment != self._moment:
                self._moment = moment
                self._wake()

    def _wake(self) -> None:
        changed, self._changed = self._changed, asyncio.Event()
        changed.set()


def _look(last: Snapshot, names: list[str]) -> Snapshot:
    try:
        at = table()
    except KnockbackError:  # a table that cannot be read shows nothing
        at = Table()
    fights, sat = dict[str, FightViews | KnockbackError](), SeatedPlayers()
    for key, name in {folded(each): each for each in filter(None, [*names, at.shown])}.items():
        before = last.fights.get(key)
        try:
            with open_fight(name) as file:
                fights[key] = _sight(file, before)
                if is_shown(name, at):
                    sat = (
                        last.seated_players
                        if (fights[key], at) == (before, last.table)
                        else seated_players(at, file)
                    )
        except KnockbackError as error:
            is_known = isinstance(before, KnockbackError) and before.message == error.message
            fights[key] = before if before and is_known else error
    return Snapshot(at, sat, fights)


def _sight(history: History, before: FightViews | KnockbackError | None) -> FightViews:
    last = before if isinstance(before, FightViews) else None
    if last and last.identity == history.identity():
        return last
    return FightViews(
        history.identity(),
        Document(gm_view(history), last.gm if last else None),
        Document(players_view(history), last.players if last else None),
    )
