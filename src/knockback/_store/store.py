"""Where one user's fights, roster and table are kept. A host chooses it, and passes it down."""

import os
from pathlib import Path

from msgspec import Struct


class Store(Struct, frozen=True):
    folder: Path

    @classmethod
    def usual(cls) -> "Store":
        """KNOCKBACK_HOME, or else the user's data folder."""
        if folder := os.environ.get("KNOCKBACK_HOME"):
            return cls(Path(folder).expanduser().absolute())
        import platformdirs

        return cls(platformdirs.user_data_path("knockback", appauthor=False))
