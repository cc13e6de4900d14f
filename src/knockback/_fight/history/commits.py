"""Where a fight's history is kept. SQLite is one such place, and memory is another."""

from itertools import islice
from secrets import token_hex
from typing import Protocol

from msgspec import Struct, field
from msgspec.structs import replace

from knockback._fight.action_types import Action, Correction
from knockback._fight.history.changes import Change, with_changes
from knockback._fight.log import Fate, Logged
from knockback._fight.state import FightState


class Played(Struct, frozen=True):
    """A pinned action with every die filled in, so that it can be played again. It is stored.

    `reroll_seed` makes the rerolls that we are asked for, so that asking twice gives one die.
    """

    action: Action = field(name="strike")
    reroll_seed: int = field(name="luck")
    rolled_with: dict[int, dict[str, str]] = {}


class Receipt(Struct, frozen=True):
    """A caller's id for a request, a digest of what it asked for, and the entry that it made."""

    request_id: str
    fingerprint: str | None
    version: int | None = None


class Commit(Struct, frozen=True):
    """All that is kept of one action."""

    logged: Logged
    changes: list[Change]
    played: Played | None = None
    amends: int | None = None


class Pending(Struct, frozen=True):
    """An action that waits, and the answers so far. It is stored, and resumed by replay.

    `secret` seeds the dice that we roll for it, and `seed` all the rest, once it is given.
    """

    id: int
    action: Action
    secret: int
    receipt: Receipt | None = None
    answers: tuple[Correction, ...] = ()
    seed: int | None = None
    shown: dict[str, int] = {}  # provisional dice, by "target:key"
    turn: tuple[int, int | None] = (0, None)  # the round, and who was up, when it began


class History(Protocol):
    def identity(self) -> tuple[str, int]:
        """An id of its own, which a copy keeps, and a count that grows with every change."""

    def fight(self) -> FightState: ...

    def version(self) -> int: ...

    def commit(self, version: int) -> Commit: ...

    def receipt(self, request_id: str) -> Receipt | None: ...

    def keep_receipt(self, receipt: Receipt) -> None: ...

    def kind(self, version: int) -> str: ...

    def first(self, fate: Fate) -> int | None: ...

    def last(self, fate: Fate) -> int | None: ...

    def in_effect(self, since: int) -> list[int]:
        """The versions, from that one on, whose changes the fight now holds."""

    def log(self, last: int | None = None, story: bool = False) -> list[Logged]:
        """The actions that stand, oldest first; with `story`, only those told to the players."""

    def played(self, version: int) -> Played | None: ...

    def append(self, commit: Commit) -> None: ...

    def set_fate(self, version: int | None, fate: Fate) -> None: ...

    def drop_undone(self) -> None: ...

    def pending(self) -> Pending | None: ...

    def set_pending(self, pending: Pending | None) -> None: ...


class MemoryHistory(History):
    def __init__(self, fight: FightState) -> None:
        self._fight, self._id, self._revision = fight, token_hex(8), 0
        self._commits: list[Commit] = []
        self._receipts: dict[str, Receipt] = {}
        self._pending: Pending | None = None

    def identity(self) -> tuple[str, int]:
        return self._id, self._revision

    def fight(self) -> FightState:
        return self._fight

    def version(self) -> int:
        return len(self._commits)

    def commit(self, version: int) -> Commit:
        return self._commits[version - 1]

    def receipt(self, request_id: str) -> Receipt | None:
        return self._receipts.get(request_id)

    def keep_receipt(self, receipt: Receipt) -> None:
        self._receipts[receipt.request_id] = receipt

    def kind(self, version: int) -> str:
        return self.commit(version).logged.kind

    def first(self, fate: Fate) -> int | None:
        return next(
            (each.logged.version for each in self._commits if each.logged.status == fate), None
        )

    def last(self, fate: Fate) -> int | None:
        newest = (each.logged for each in reversed(self._commits))
        return next((each.version for each in newest if each.status == fate), None)

    def in_effect(self, since: int) -> list[int]:
        later = (each.logged for each in self._commits[since - 1 :])
        return [each.version for each in later if each.status in ("done", "amended")]

    def log(self, last: int | None = None, story: bool = False) -> list[Logged]:
        newest = (each.logged for each in reversed(self._commits))
        standing = (
            each for each in newest if each.status == "done" and (each.entry.told or not story)
        )
        return list(islice(standing, last))[::-1]

    def played(self, version: int) -> Played | None:
        return self.commit(version).played

    def append(self, commit: Commit) -> None:
        self._fight = with_changes(self._fight, commit.changes)
        self._commits.append(commit)
        self._revision += 1

    def set_fate(self, version: int | None, fate: Fate) -> None:
        if version:
            commit = self.commit(version)
            self._commits[version - 1] = replace(commit, logged=replace(commit.logged, status=fate))

    def drop_undone(self) -> None:
        for commit in reversed(self._commits):
            if commit.logged.status == "undone":
                self.set_fate(commit.logged.version, "dropped")

    def pending(self) -> Pending | None:
        return self._pending

    def set_pending(self, pending: Pending | None) -> None:
        self._pending = pending
        self._revision += 1
