"""Telling a picture by its first bytes."""

from knockback._errors import KnockbackError

# SVG is left out on purpose: it can hold scripts.
_SHOWN = frozenset({"image/png", "image/jpeg", "image/gif", "image/webp"})


def picture_type(data: bytes) -> str | None:
    """The media type of a picture that browsers can show, or None for anything else."""
    import puremagic

    try:
        kind = puremagic.from_string(data[:64], mime=True)
    except (puremagic.PureError, ValueError):
        return None
    return kind if kind in _SHOWN else None


def check_picture(data: bytes) -> None:
    if picture_type(data) is None:
        raise KnockbackError("This is not a picture that we take. Use PNG, JPEG, WebP or GIF.")
