"""Reading the store once for every screen."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any
from weakref import WeakKeyDictionary

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from knockback._api.patches import Step, patch
from knockback._errors import KnockbackError
from knockback._fight.history.commits import History
from knockback._fight.views.gm import gm_view
from knockback._fight.views.players import players_view
from knockback._services import fights
from knockback._services.screens import SeatedPlayers, seated_players
from knockback._services.seating import is_shown, table_now
from knockback._store.store import Store
from knockback._store.table import Table
from knockback._text.names import folded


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

    table: Table = Table()
    seated: SeatedPlayers = SeatedPlayers()
    fights: dict[str, FightViews | KnockbackError] = {}

    @property
    def shown(self) -> FightViews | None:
        views = self.fights.get(folded(self.table.shown or ""))
        return views if isinstance(views, FightViews) else None


def snapshot_of(store: Store, names: Iterable[str], last: Snapshot) -> Snapshot:
    """Whatever has not changed since the `last` is the same object, and costs nothing."""
    try:
        at = table_now(store)
    except KnockbackError:  # a table that cannot be read shows nothing
        at = Table()
    found, seated = dict[str, FightViews | KnockbackError](), SeatedPlayers()
    for key, name in {folded(each): each for each in filter(None, [*names, at.shown])}.items():
        before = last.fights.get(key)
        try:
            with fights.opened(store, name) as history:
                found[key] = _views(history, before)
                if is_shown(name, at):
                    is_same = (found[key], at) == (before, last.table)
                    seated = last.seated if is_same else seated_players(at, history)
        except KnockbackError as error:
            is_known = isinstance(before, KnockbackError) and before.message == error.message
            found[key] = before if before and is_known else error
    return Snapshot(at, seated, found)


def _views(history: History, before: FightViews | KnockbackError | None) -> FightViews:
    last = before if isinstance(before, FightViews) else None
    if last and last.identity == history.identity():
        return last
    return FightViews(
        history.identity(),
        Document(gm_view(history), last.gm if last else None),
        Document(players_view(history), last.players if last else None),
    )
