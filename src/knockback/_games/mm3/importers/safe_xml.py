"""XML from a stranger: no entities, nothing fetched, and only so much of it."""

import re
from xml.etree.ElementTree import Element, ParseError
from xml.parsers.expat import errors

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from knockback._errors import KnockbackError
from knockback._text.encoding import MEGABYTE, decode_text

XML_LIMIT_MB = 64
TAG_LIMIT = 1_000_000

# Editors change a file's encoding and leave its declaration, so the usual ones are not believed.
_UNUSUAL_ENCODING = re.compile(
    rb"<\?xml[^>]{0,50}encoding=.(?!utf|iso-8859-1\b|us-ascii|windows-1252)", re.IGNORECASE
)
_CUT_SHORT = frozenset(
    errors.codes[message]
    for message in (
        errors.XML_ERROR_NO_ELEMENTS,
        errors.XML_ERROR_UNCLOSED_TOKEN,
        errors.XML_ERROR_PARTIAL_CHAR,
        errors.XML_ERROR_UNCLOSED_CDATA_SECTION,
    )
)


def check_size(data: bytes) -> None:
    if len(data) > XML_LIMIT_MB * MEGABYTE or data.count(b"<") > TAG_LIMIT:
        raise KnockbackError(
            f"This XML is past the limit of {XML_LIMIT_MB} MB and {TAG_LIMIT:,} tags. "
            "Export fewer characters at a time."
        )


def parse_xml(data: bytes) -> Element:
    """The root element, or an error that names what is wrong."""
    check_size(data)
    try:
        return fromstring(data if _UNUSUAL_ENCODING.match(data) else decode_text(data).lstrip())
    except DefusedXmlException:
        raise KnockbackError(
            "This XML declares entities, which can expand without end or name other files. "
            "Hero Lab writes none, so export the character again."
        ) from None
    except ParseError as error:
        fault = "cut short" if error.code in _CUT_SHORT else "damaged"
        raise KnockbackError(f"This XML is {fault} ({error}). Export it again.") from None
    except (ValueError, LookupError):
        raise KnockbackError("This XML's encoding cannot be read. Save it as UTF-8.") from None
