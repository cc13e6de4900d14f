"""A limit on how fast anyone but the GM may ask."""

from time import monotonic

from knockback._errors import TooFastError

_MOST_CALLERS = 1000


class Pace:
    """Each caller may make a `burst` of requests at once, and then so many a second."""

    def __init__(self, burst: int, per_second: float) -> None:
        self._burst, self._per_second = burst, per_second
        self._allowances: dict[object, tuple[float, float]] = {}

    def spend(self, caller: object, cost: int = 1) -> None:
        """A cost of 0 only checks."""
        now = monotonic()
        left, then = self._allowances.pop(caller, (self._burst, now))
        left = min(self._burst, left + (now - then) * self._per_second)
        self._allowances[caller] = left - cost * (left >= 1), now
        if len(self._allowances) > _MOST_CALLERS:
            del self._allowances[next(iter(self._allowances))]
        if left < 1:
            raise TooFastError("That is too many requests at once. Wait a moment, and try again.")
