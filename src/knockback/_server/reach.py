"""Changing who can reach the server, while it runs."""

from collections.abc import Callable
from threading import Lock

from msgspec.structs import replace

from knockback._server.fronts import PublicUrl
from knockback._server.settings import ServerSettings, network_addresses
from knockback._services.seating import link_keys
from knockback._store.keys import Keys
from knockback._store.store import Store


class Reach:
    """`relisten` opens the port to the network, or to this machine alone."""

    def __init__(
        self, store: Store, settings: ServerSettings, relisten: Callable[[bool], None]
    ) -> None:
        self.settings = settings
        self._store, self._relisten, self._changing = store, relisten, Lock()

    def keys(self) -> Keys:
        """They are made when first wanted."""
        with self._changing:
            keys = self.settings.keys or link_keys(self._store)
            self.settings = replace(self.settings, keys=keys)
            return keys

    def let_phones_in(self, lan: bool) -> None:
        self.keys()
        with self._changing:
            if lan != self.settings.lan:
                self._relisten(lan)
                addresses = self.settings.addresses or network_addresses()
                self.settings = replace(self.settings, lan=lan, addresses=addresses)

    def publish(self, public: PublicUrl | None) -> None:
        """It stays guarded once the address is taken away, for the front may still be running."""
        self.keys()
        with self._changing:
            guarded = self.settings.guarded or public is not None
            self.settings = replace(self.settings, public=public, guarded=guarded)
