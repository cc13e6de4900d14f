"""An actor's powers, advantages and equipment. Their descriptions are rules text, and not read."""

import html
import re
from typing import NamedTuple

from knockback._engine.ledger import tidy_names
from knockback._errors import KnockbackError
from knockback._games.mm3.importers.draft import Draft
from knockback._games.mm3.importers.foundry.document import Node
from knockback._games.mm3.importers.foundry.languages import in_english
from knockback._games.mm3.importers.powers import Power
from knockback._games.mm3.importers.wording import EFFECT, RANKED_EFFECT, is_someone_elses, phrase
from knockback._text.names import folded

ITEM_LIMIT = 1_000

_RANGES = {"distance": "Ranged", "perception": "Perception Range"}
_PARAGRAPH_END = re.compile(r"<(?:br|/p|/h\d|/li|/div)\b[^<>]{0,200}>|\n", re.I)
_MARKUP = re.compile(r"<[^<>]{0,200}>|\b(?:undefined|null)\b")
_CLAUSE_END = re.compile(r"[.!](?= [A-Z]|$)|;")
_PROSE = phrase(r"\b(?:your?|vous|voce|puedes|puoi)\b|(?:\b[a-z']{1,20} ){8}")
_AN_EFFECT = phrase(rf"\b(?:{EFFECT}|enhanced)\b")
_QUALIFIER = r"(?:strength|ranged|impervious|penetrating|(?:\w+ )?area)"
_RANKED_EFFECT = phrase(rf"\b{EFFECT} \d")
_UNRANKED_EFFECT = phrase(
    rf"(?<!withstand )(?<!to )(?!(?<=.)wall)\b{EFFECT}\b(?! ?(?!{_QUALIFIER})\w|[ :(]{{1,2}}\d)"
)


class Item(NamedTuple):
    """`allotted` is the rank in use: less than `rank` for a share of a dynamic array."""

    id: str
    name: str
    is_power: bool
    rank: int
    allotted: int
    range: str
    parent: str
    power: Power
    effects: list[Node]


def items_of(draft: Draft, actor: Node) -> list[Item]:
    """The character's own items. One that cannot be read costs only itself."""
    nodes = actor.at("items").entries
    if len(nodes) > ITEM_LIMIT:
        raise draft.refusal(f"this actor has more than the limit of {ITEM_LIMIT:,} items.")
    items = []
    for node in nodes:
        try:
            items.append(_item(node, actor.at("system.pwr")))
        except KnockbackError as error:
            draft.note(f"skipped {tidy_names([node.at('name').text or 'an item'])}: {error}")
            draft.keep(node.at("name").text or "An item with no name")
    draft.source += [item.power.printed for item in items]
    owners = {item.id for item in items if item.id and is_someone_elses(item.power.effect)}
    others = [e for e in items if e.parent in owners or is_someone_elses(e.power.effect)]
    for item in others:
        draft.keep(item.power.printed)
    return [item for item in items if item not in others]


def _item(node: Node, shares: Node) -> Item:
    sheet, key = node.at("system"), node.at("_id").text
    is_power = folded(node.at("type").text).startswith("pouvoir")
    rank = allotted = sheet.at("cout.rang" if is_power else "rang").number
    active = sheet.at("activate").value is not False or not is_power
    if sheet.at("special").text == "dynamique":
        allotted = shares.at(f"{key}.cout.rang").number or sheet.at("cout.rangDyn").number
        active &= allotted > 0
    effect = _effect(node, rank, allotted or rank)
    name = " ".join(_MARKUP.sub(" ", node.at("name").text).split())
    is_only_a_label = effect.startswith(f"{_plain(name)}, ")
    printed = effect if effect.startswith(name) else f"{name}: {effect}"
    printed += f" {rank}" if rank > 1 and str(rank) not in printed else ""
    label = _plain(name) if is_only_a_label else ""
    if sheet.at("portee").text in _RANGES and RANKED_EFFECT.search(effect):
        effect += f", {_RANGES[sheet.at('portee').text]}"
    return Item(
        id=key,
        name=node.at("name").text,
        is_power=is_power,
        rank=rank,
        allotted=allotted,
        range=sheet.at("portee").text,
        parent=sheet.at("link").text,
        power=Power(effect, max(1, allotted or rank), active, label, " ".join(printed.split())),
        effects=node.at("effects").entries,
    )


def _effect(node: Node, bought: int, rank: int) -> str:
    """The item in a stat block's form: `Movement 2 (Wall-crawling)`."""
    sheet = node.at("system")
    name, main = _plain(node.at("name").text), _plain(sheet.at("effetsprincipaux").text)
    notes = _without_prose(sheet.at("notes").text)
    modifiers = [*sheet.at("extras").entries, *sheet.at("defauts").entries]
    details = [_plain(each.at("name").text or each.text) for each in modifiers]
    # A name such as "Vector Flight" is only a label when the effect is given as well.
    is_bare_effect = _AN_EFFECT.fullmatch(name.rstrip(" 0123456789"))
    if _AN_EFFECT.search(main) and (not is_bare_effect or _RANKED_EFFECT.search(main)):
        label = "" if is_bare_effect and main.startswith(is_bare_effect[0]) else f"{name}, "
        head = label + _ranked(main, bought, rank)
    else:
        head = _ranked(name, bought, rank)
        details.insert(0, main)
        if not _AN_EFFECT.search(name) and _AN_EFFECT.match(notes):
            notes = _ranked(notes, bought, rank)
    return f"{head} ({', '.join(filter(None, [*details, notes]))})".removesuffix(" ()")


def _ranked(words: str, bought: int, rank: int) -> str:
    """`words` with the rank in use after their first effect. Later ones are only mentions."""
    words = re.sub(rf"(?<=[a-z] ){bought}\b", str(rank), words) if rank != bought else words
    effect = _UNRANKED_EFFECT.search(words)
    if not effect or _RANKED_EFFECT.search(words, 0, effect.start()):
        return words
    return f"{words[: effect.end()]} {max(1, rank)}{words[effect.end() :]}"


def _plain(text: str) -> str:
    return in_english(html.unescape(_MARKUP.sub(" ", _PARAGRAPH_END.sub(", ", text)))).strip(" ,")


def _without_prose(notes: str) -> str:
    """Notes list a power's options and extras, but rules text is pasted among them too."""
    paragraphs = map(_plain, _PARAGRAPH_END.split(notes))
    clauses = (clause.strip() for each in paragraphs for clause in _CLAUSE_END.split(each))
    return "; ".join(clause for clause in clauses if clause and not _PROSE.search(clause))
