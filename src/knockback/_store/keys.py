"""The tokens that guard a server that others can reach. Kept, so that links outlive a restart."""

import secrets
from hashlib import sha256

import msgspec
from msgspec import Struct

from knockback._errors import StorageError
from knockback._store.drafts import drafting
from knockback._store.store import Store

_PLAIN = "abcdefghjkmnpqrstuvwxyz23456789"


class Keys(Struct, frozen=True):
    gm: str
    players: str

    @property
    def gm_code(self) -> str:
        return _code(self.gm, 10)

    @property
    def players_code(self) -> str:
        return _code(self.players, 6)


def _code(token: str, length: int) -> str:
    """Short enough to type, and with no letter that looks like another."""
    return "".join(_PLAIN[byte % len(_PLAIN)] for byte in sha256(token.encode()).digest()[:length])


def keys(store: Store, renew: bool = False) -> Keys:
    path = store.folder / "tokens.json"
    if not renew:
        try:
            return msgspec.json.decode(path.read_bytes(), type=Keys)
        except (OSError, msgspec.DecodeError):
            pass  # missing or damaged: new tokens cost only a new link
    fresh = Keys(secrets.token_urlsafe(24), secrets.token_urlsafe(16))
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with drafting(path, replace=True) as draft:
            draft.chmod(0o600)
            draft.write_bytes(msgspec.json.encode(fresh))
    except OSError as error:
        raise StorageError(f"Cannot write {path}: {error.strerror}.") from None
    return fresh
