"""The picture that a map file carries. A path or an address in its place is never followed."""

import binascii
import re
from contextlib import suppress

from knockback._text.pictures import picture_type

_DATA_ADDRESS = re.compile(r"data:[^,]{0,100},")
_PATH_MARKS = re.compile(r"[.:\\]")


def embedded_picture(text: str | None, notes: list[str]) -> bytes | None:
    """The picture that `text` spells in base64, or None and a note that says why not."""
    text = text or ""
    if prefix := _DATA_ADDRESS.match(text):
        text = text[prefix.end() :]
    with suppress(ValueError):
        if picture_type(picture := binascii.a2b_base64(text)):
            return picture
    if not text:
        notes.append("The file holds no picture, so the map has walls on a plain grid.")
    elif _PATH_MARKS.search(text):
        notes.append("The file only names its picture, which was not fetched. Add it yourself.")
    else:
        notes.append("The picture is damaged, or not PNG, JPEG, WebP or GIF, and was skipped.")
    return None
