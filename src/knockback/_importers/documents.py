"""Texts, and JSON and TOML files as plain data, however they were saved."""

import codecs
import re
import tomllib
from typing import Any

from knockback._errors import KnockbackError
from knockback._schema.checking import parse_json
from knockback._text.encoding import decode_text, unicode_form

# Decoded values take far more memory than their text. A scene at the wall limit has a million.
JSON_VALUE_LIMIT = 4_000_000

_HEAD_BYTES = 4096
_TOML_HEAD = 100_000
_DOTS_IN_A_LINE = 200
_JSON_START = re.compile(
    r"""\s*(?://.*\s*)?(?:\{\s*(?:["'}/]|\w+\s*:|$)|\[\s*(?:[{\]]|\[\s*[\[{]|$))"""
)
_COMMENT_OR_TABLE = re.compile(r"""\s*(?:#|$|\[[\w\s.\["'-]+\]{1,2}\s*(?:#|$))""")
_ASSIGNMENT = re.compile(r"""\s*(?:[\w.-]+|"[^"]*"|'[^']*')\s*=""")
_FENCE = re.compile(rb"\s{0,100}```\w{0,20}\r?\n")
_NEXT_LINE_OBJECT = re.compile(rb"\}[ \t]*\r?\n\s*\{")


def unfenced(data: bytes) -> bytes:
    """A text without the Markdown fence that it has when it is copied out of a chat."""
    fence = _FENCE.match(data)
    return data[fence.end() :].rstrip().removesuffix(b"```") if fence else data


def head_of(data: bytes) -> str:
    """The start of a file as text, so that its kind can be told without decoding it all."""
    return data[:_HEAD_BYTES].decode(unicode_form(data[:4]), errors="replace")


def looks_like_json(data: bytes) -> bool:
    """Whether it opens as JSON does, and not just with the `[b]` of a forum post."""
    return bool(_JSON_START.match(head_of(data)))


def looks_like_toml(text: str) -> bool:
    """Whether the first line that is neither a comment nor a table's name sets a key."""
    lines = (line for line in text[:_TOML_HEAD].split("\n") if not _COMMENT_OR_TABLE.match(line))
    return bool(_ASSIGNMENT.match(next(lines, "")))


def read_document(data: bytes) -> Any:
    """One of our own files, which is JSON or else TOML."""
    data = unfenced(data)
    return read_json(data) if looks_like_json(data) else read_toml(decode_text(data))


def read_json(data: bytes) -> Any:
    """A JSON file. One that has an object on each line is read as a list of them."""
    data = _as_utf8(data)
    if data.count(b",") + data.count(b"[") + data.count(b"{") > JSON_VALUE_LIMIT:
        raise KnockbackError(
            f"This JSON holds more than the limit of {JSON_VALUE_LIMIT:,} values. "
            "Export one map or one cast at a time."
        )
    try:
        return parse_json(data)
    except KnockbackError as error:
        if "trailing characters" in error.message and _NEXT_LINE_OBJECT.search(data):
            return [parse_json(line) for line in data.splitlines() if line.strip()]
        if "truncated" in error.message:
            raise KnockbackError(
                "This JSON file is cut short: it ends in the middle. Export or download it again."
            ) from None
        raise


def read_toml(text: str) -> dict[str, Any]:
    """A TOML file, or an error that says where it breaks."""
    too_deep = KnockbackError("This TOML is nested too deeply to be a character.")
    # The parser's time grows with the square of a dotted key's length.
    if any(line.count(".") > _DOTS_IN_A_LINE for line in text.split("\n")):
        raise too_deep
    try:
        return tomllib.loads(text.replace("\N{NO-BREAK SPACE}", " "))
    except RecursionError:
        raise too_deep from None
    except ValueError as error:
        raise KnockbackError(
            f"This is not valid TOML: {str(error)[:200]}. Write each line as a key, = and a value, "
            'like name = "Boiler Man". Put text in straight quotes, and numbers in none.'
        ) from None


def _as_utf8(data: bytes) -> bytes:
    # A map is mostly its picture, in ASCII, and is too large to copy without need.
    data = data.removeprefix(codecs.BOM_UTF8)
    return data if data.isascii() and b"\0" not in data[:4] else decode_text(data).encode()
