"""Files that people will try and that we cannot read, each with the way to one that we can."""

import re
from typing import Any

from knockback._errors import KnockbackError
from knockback._text.pictures import picture_type

_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x19]")
_PASTE = "Copy the stat block's text out of it, and paste that or save it as plain text."
_SAVE_AS_CSV = "Save it as .xlsx or CSV, or copy its cells and paste them."
_PICTURE = (
    "This is a bare picture, with no walls or scale to import. To play on it, open a fight in the "
    "page and drop the picture there."
)
_OTHER_PICTURE = f"{_PICTURE} Save it as PNG, JPEG, WebP or GIF first."
_BY_SIGNATURE = {
    rb"\s*%PDF-": f"This is a PDF. {_PASTE}",
    rb"\{\\rtf": f"This is a rich text (RTF) document. {_PASTE}",
    rb"\xd0\xcf\x11\xe0": (
        f"This is an old Excel or Word file, or one locked by a password. {_SAVE_AS_CSV}"
    ),
    rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a|\xfd7zXZ": "This is an archive. Unpack it first.",
    rb"SQLite format 3.{53}KBFT": (
        "This is an exported fight, which is restored and not imported: from the page's list of "
        "fights, or with `knockback fight restore`."
    ),
    rb"SQLite format 3": "This is a database. Export the map or the characters from its program.",
    rb"BM.{4}\0\0\0\0|II\*\0|MM\0\*|.{4}ftyp(?:avif|hei[cx])": _OTHER_PICTURE,
    rb"\s*(?:<\?xml[^>]*>\s*)?(?:<![^>]*>\s*){0,9}<svg": _OTHER_PICTURE,
    rb"(?i)(?:\xef\xbb\xbf)?\s*<(?:!doctype html|html)": f"This is a web page. {_PASTE}",
}
# A zip keeps the names of its members as plain text, so it need not be opened to see them.
_BY_ZIP_MEMBER = {
    b"xl/workbook.bin": f"This is a binary Excel workbook (.xlsb). {_SAVE_AS_CSV}",
    b"Index/Document.iwa": f"This is a Numbers or Pages file. {_SAVE_AS_CSV}",
    b"word/document.xml": f"This is a Word document. {_PASTE}",
    b"opendocument.text": f"This is an OpenDocument text. {_PASTE}",
}


def refuse_foreign_file(data: bytes) -> None:
    """Raise if the file is a picture, a PDF, an office document or the like."""
    if picture_type(data):
        raise KnockbackError(_PICTURE)
    for signature, message in _BY_SIGNATURE.items():
        if re.match(signature, data[:1024], re.DOTALL):
            raise KnockbackError(message)
    if is_zip(data):
        for member, message in _BY_ZIP_MEMBER.items():
            if member in data:
                raise KnockbackError(message)


def refuse_foreign_json(document: dict[str, Any]) -> None:
    """Raise if the object is a map maker's own file, and not the export that we read."""
    if "pixelsPerTile" in document:
        raise KnockbackError(
            "This is Dungeon Alchemist's other JSON, which is not a Foundry scene. "
            "Export the map again for Universal VTT or for Foundry."
        )
    if "header" in document and "world" in document:
        raise KnockbackError(
            "This is Dungeondraft's own map file. Open it there, and export it as Universal VTT."
        )


def is_binary(head: str) -> bool:
    """Whether a file's start has more control characters than a few stray ones."""
    return len(_CONTROLS.findall(head)) > max(2, len(head) // 25)


def is_zip(data: bytes) -> bool:
    """Whether it begins as a zip does, and not just with a name like PK."""
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))
