"""Where routes are listed as they are defined."""

from collections.abc import Callable
from typing import Any, Literal

from knockback._api.endpoint import Call, Endpoint

FIGHT = "/fights/{name}"

_Handler = Callable[[Call], object]


class Routes(list[Endpoint]):
    def add(
        self, method: Literal["GET", "POST", "DELETE"], path: str, **details: Any
    ) -> Callable[[_Handler], _Handler]:
        def register(handle: _Handler) -> _Handler:
            self.append(Endpoint(method, path, handle, **details))
            return handle

        return register
