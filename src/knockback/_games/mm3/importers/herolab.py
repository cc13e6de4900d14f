"""Hero Lab Classic: XML exports, and portfolios old and new."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from knockback._engine.found import Found, read_each
from knockback._errors import KnockbackError
from knockback._games.mm3.importers.herolab_character import read_character
from knockback._games.mm3.importers.portfolio import unpack
from knockback._games.mm3.importers.safe_xml import check_size, parse_xml
from knockback._games.mm3.importers.statblock import looks_like_stat_block, read_stat_blocks
from knockback._text.encoding import check_text_size, decode_text
from knockback._text.names import quoted
from knockback._text.units import counted

_GAME = re.compile(r"Mutants\s{1,5}(?:&|and)\s{1,5}Masterminds", re.IGNORECASE)
_EXPORT_AS_XML = "In Hero Lab, use File > Save Custom Output to export the character as XML."


def read_herolab_xml(data: bytes) -> Found:
    """The characters of an XML export, or of a portfolio from before they were zips."""
    root = parse_xml(data)
    if root.get("signature") == "Hero Lab Portfolio":
        blocks = [block.text or "" for block in root.iter("statblock")]
        return _read_text_blocks(blocks, root)
    return read_each(_characters(root), read_character)


def read_portfolio(data: bytes) -> Found:
    """The characters of a `.por` file, from its XML stat blocks or else its text ones."""
    portfolio = unpack(data)
    check_size(b"".join(portfolio.xml_blocks))
    if portfolio.xml_blocks:
        return read_each(portfolio.xml_blocks, read_herolab_xml)
    blocks = [decode_text(block) for block in portfolio.text_blocks]
    return _read_text_blocks(blocks, parse_xml(portfolio.index_xml))


def _read_text_blocks(blocks: list[str], index: Element) -> Found:
    check_text_size(sum(map(len, blocks)))
    if readable := [*filter(looks_like_stat_block, blocks)]:
        found = read_stat_blocks(*readable)
        if unread := len(blocks) - len(readable):
            note = f"Skipped {counted(unread, 'stat block')} in which no abilities were found."
            return found.noting(note)
        return found
    game = next((each.get("name") for each in index.iter("game")), None)
    if game and not _GAME.search(game):
        raise KnockbackError(f"This portfolio is for {quoted(game)}, not Mutants & Masterminds.")
    raise KnockbackError(
        f"This portfolio holds no Mutants & Masterminds third edition stat block. {_EXPORT_AS_XML}"
    )


def _characters(root: Element) -> Iterator[Element]:
    """Each character, followed by its minions and sidekicks."""
    if root.find("public") is None:
        raise KnockbackError(f"This XML is not a Hero Lab export. {_EXPORT_AS_XML}")
    credits = root.findtext("public/program/programinfo", "")
    if not _GAME.search(credits) and root.find("public/character/powerlevel") is None:
        raise KnockbackError("This Hero Lab file is for another game, not Mutants & Masterminds.")
    waiting = root.findall("public/character")[::-1]
    while waiting:
        character = waiting.pop()
        yield character
        waiting += reversed(character.findall("minions/character"))
