"""Remembering answers where `lru_cache` cannot, because the key is not the arguments."""

from collections.abc import Hashable
from typing import TypeVar

V = TypeVar("V")

MOST_KEPT = 8192


class Memo(dict[Hashable, V]):
    """It forgets everything once it is full."""

    def keep(self, key: Hashable, value: V) -> V:
        if len(self) >= MOST_KEPT:
            self.clear()
        self[key] = value
        return value
