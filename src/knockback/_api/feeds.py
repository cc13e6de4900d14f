"""What each screen is sent: whole views, or one whole screen and then its patches."""

from collections.abc import Callable
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from knockback._api.snapshots import Document, FightViews, Snapshot, snapshot_of
from knockback._errors import KnockbackError
from knockback._fight.seats.arrow import Arrow
from knockback._services.screens import Lobby, SeatedPlayers, hosting
from knockback._services.seating import NOT_ON_THE_TABLE, is_shown
from knockback._store.store import Store
from knockback._text.names import folded

Screen = dict[str, Document]

_NOTHING = Document(None)


class FeedEvent(Struct, frozen=True):
    """`data` is JSON."""

    kind: Literal["whole", "patch", "view", "gone"]
    data: str


class Feed:
    """One screen, and what it has been sent. With no `fight`, it follows the table."""

    def __init__(
        self,
        showing: "Callable[[Screens], Screen | KnockbackError]",
        fight: str | None = None,
        seat: int | None = None,
        patches: bool = True,
    ) -> None:
        self.fight, self.seat = fight, seat
        self._showing, self._patches = showing, patches
        self._of = fight, seat, patches
        self._sent: Screen | None = None
        self._trouble: str | None = None

    def carry_on_from(self, earlier: "Feed") -> bool:
        """Count what an earlier feed was sent as sent, if that was of the same screen."""
        if self._of != earlier._of:
            return False
        self._sent, self._trouble = earlier._sent, earlier._trouble
        return True

    def catch_up(self, screens: "Screens") -> FeedEvent | None:
        """All that it has missed, as one event."""
        screen, sent, trouble = self._showing(screens), self._sent, self._trouble
        if isinstance(screen, KnockbackError):
            self._sent, self._trouble = None, screen.message
            return None if screen.message == trouble else _event("gone", screen.to_dict())
        self._sent, self._trouble = screen, None
        if not self._patches:
            return None if sent == screen else FeedEvent("view", screen["view"].text)
        if sent is None or sent.keys() != screen.keys():
            parts = ",".join(f'"{name}":{part.text}' for name, part in screen.items())
            return FeedEvent("whole", f"{{{parts}}}")
        steps = [step for key, part in screen.items() for step in part.since(sent[key], f"/{key}")]
        return _event("patch", steps) if steps else None


class Screens:
    """The `feeds` that are open, which their host adds and removes, and what they are shown.

    A `notice` is the host's word to the GM, for as long as it stands.
    """

    def __init__(self, store: Store) -> None:
        self.feeds: set[Feed] = set()
        self.notice: str | None = None
        self._noticed: str | None = None
        self.snapshot, self._store = Snapshot(), store
        self._sketch: tuple[object, Arrow | None] = None, None

    def refresh(self) -> bool:
        """Read the store again, whichever program changed it. Returns whether any did."""
        last, names = self.snapshot, [feed.fight for feed in [*self.feeds] if feed.fight]
        noticed, self._noticed = self._noticed, self.notice
        self.snapshot = snapshot_of(self._store, names, last)
        return self.snapshot != last or self._noticed != noticed

    def updates(self) -> list[tuple[Feed, FeedEvent]]:
        """Bring every screen up to date."""
        self.refresh()
        return [(feed, event) for feed in self.feeds if (event := feed.catch_up(self))]

    @property
    def connected(self) -> set[int]:
        return {feed.seat for feed in [*self.feeds] if feed.seat}

    def sketch(self, arrow: Arrow | None, identity: object) -> None:
        """Show a hit that is being set up, for as long as the fight stays as it is."""
        self._sketch = identity, arrow

    def wipe(self, attacker: int | None) -> None:
        """Stop showing the hit that this combatant is setting up."""
        if (arrow := self._sketch[1]) and arrow.attacker == attacker:
            self.sketch(None, None)

    def lobby(self, seated: SeatedPlayers, identity: object) -> Lobby:
        drawn_for, arrow = self._sketch
        lobby = seated.lobby
        return replace(lobby, arrow=arrow) if arrow and drawn_for == identity else lobby


def whole_views(name: str, for_players: bool) -> Feed:
    def showing(screens: Screens) -> Screen | KnockbackError:
        if isinstance(views := screens.snapshot.fights[folded(name)], FightViews):
            return {"view": views.players if for_players else views.gm}
        return KnockbackError(NOT_ON_THE_TABLE) if for_players else views

    return Feed(showing, name, patches=False)


def whole_views_while_shown(name: str) -> Feed:
    """It follows the table, so that no player can have another fight read."""

    def showing(screens: Screens) -> Screen | KnockbackError:
        now = screens.snapshot
        if now.shown and is_shown(name, now.table):
            return {"view": now.shown.players}
        return KnockbackError(NOT_ON_THE_TABLE)

    return Feed(showing, patches=False)


def gm_changes(name: str) -> Feed:
    def showing(screens: Screens) -> Screen | KnockbackError:
        now = screens.snapshot
        if not isinstance(views := now.fights[folded(name)], FightViews):
            return views
        return {
            "view": views.gm,
            "hosting": Document(hosting(now.table, now.seated, screens.connected)),
        } | ({"notice": Document(screens.notice)} if screens.notice else {})

    return Feed(showing, name)


def table_changes(seat: int | None) -> Feed:
    def showing(screens: Screens) -> Screen:
        now = screens.snapshot
        return {
            "view": now.shown.players if now.shown else _NOTHING,
            "lobby": Document(screens.lobby(now.seated, now.shown and now.shown.identity)),
            "seat": Document(now.seated.seats.get(seat or 0)),
        }

    return Feed(showing, seat=seat)


def _event(kind: Literal["patch", "gone"], data: object) -> FeedEvent:
    return FeedEvent(kind, msgspec.json.encode(data).decode())
