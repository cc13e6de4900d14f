"""One `character` element of a Hero Lab export."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from knockback._engine.found import Found
from knockback._errors import KnockbackError
from knockback._games.mm3.importers.attacks import read_attacks
from knockback._games.mm3.importers.body import read_body
from knockback._games.mm3.importers.draft import Draft
from knockback._games.mm3.importers.listing import Listing
from knockback._games.mm3.importers.powers import Power, read_powers
from knockback._games.mm3.importers.reminders import read_reminders
from knockback._games.mm3.importers.wording import split_label
from knockback._schema.typed import read_integer

_UNTOUCHED_WEIGHT_LB = "175"
_NOT_CHARACTERS = ("vehicle", "headquarters", "hq")
_NUMBER = re.compile(r"\d{1,4}")


def read_character(character: Element) -> Found:
    """Paths never use `//`, which would also find the values of a nested minion or vehicle."""
    draft = Draft(character.get("name", ""))
    kinds = {character.get(key, "").lower() for key in ("nature", "type", "role")}
    if not kinds.isdisjoint(_NOT_CHARACTERS):
        raise draft.refusal("this is a vehicle or a headquarters.")
    if _named(character, "attributes/attribute", "Constitution") is not None:
        raise draft.refusal("this sheet is for the second edition, and only the third is read.")
    draft.values["minion"] = "minion" in kinds
    _read_totals(draft, character)

    named_powers = [(power.get("name", ""), _power(power)) for power in _powers(character)]
    powers = [*(power for _, power in named_powers), *_advantages(character)]
    read_powers(draft, powers)
    read_reminders(draft, powers)
    read_body(draft, powers, _weight(draft, character), _value(character, "size", "name"))
    effects = {name: power.effect for name, power in named_powers}
    listings = (_listing(attack, effects) for attack in character.iterfind("attacks/attack"))
    read_attacks(draft, listings, powers)
    return draft.finish()


def _read_totals(draft: Draft, character: Element) -> None:
    for path, names in (
        ("attributes/attribute", ("Strength", "Agility", "Dexterity")),
        ("defenses/defense", ("Dodge", "Parry", "Toughness", "Fortitude", "Will")),
    ):
        for name in names:
            score = _named(character, path, name)
            if score is None:
                draft.mark_unread(name.lower())
            elif _is_dash(score.get("text", "")):
                draft.mark_absent(name.lower())
            else:
                _copy(draft, name.lower(), score.get("modified", ""))
    if impervious := _value(character, "defenses/defense[@name='Toughness']", "impervious"):
        _copy(draft, "impervious", impervious)
    if initiative := _value(character, "initiative", "total"):
        _copy(draft, "initiative", initiative)
    acrobatics = _value(character, "skills/skill[@name='Acrobatics']", "value")
    if acrobatics and not _is_dash(acrobatics):
        _copy(draft, "acrobatics", acrobatics)
    athletics = _value(character, "skills/skill[@name='Athletics']", "value")
    if _full_value(athletics) not in (None, draft.strength):
        _copy(draft, "athletics", athletics)


def _copy(draft: Draft, field: str, text: str) -> None:
    number = _full_value(text)
    if number is None:
        draft.mark_unread(field)
    else:
        draft.values[field] = number


def _weight(draft: Draft, character: Element) -> str:
    pounds = _value(character, "personal/charweight", "value")
    if pounds == _UNTOUCHED_WEIGHT_LB:
        draft.routine_note(f"{pounds} lb is the weight that Hero Lab fills in for everyone.")
        return ""
    return pounds and f"{pounds} lb"


def _powers(character: Element) -> Iterator[Element]:
    waiting = [*character.findall("powers/power"), *character.findall("gear/item/powers/power")][
        ::-1
    ]
    while waiting:
        power = waiting.pop()
        yield power
        waiting += reversed(
            power.findall("otherpowers/power") + power.findall("alternatepowers/power")
        )


def _power(power: Element) -> Power:
    """The label is dropped because it misleads: `Vector Flight: Speed 10` is not Flight."""
    effect = power.get("name", "").rpartition(":")[2].strip()
    parts = [*power.findall("options/option"), *power.findall("extras/extra")]
    parts += power.findall("chainedadvantages/chainedadvantage")
    details = ", ".join([power.get("summary", ""), *map(_ranked_name, parts)])
    return Power(f"{effect} ({details.strip(', ')})", active=power.get("active") == "yes")


def _ranked_name(part: Element) -> str:
    name = f"{part.get('name', '')} {part.get('ranks', '')}".strip()
    info = part.get("info", "")
    return name if info in name else f"{name}: {info}"


def _advantages(character: Element) -> list[Power]:
    return [
        Power(advantage.get("name", ""), _full_value(advantage.get("ranks", "")))
        for advantage in character.iterfind("advantages/advantage")
    ]


def _listing(attack: Element, effects: dict[str, str]) -> Listing:
    name, dc = attack.get("name", ""), attack.get("dc", "")
    label, effect = split_label(name)
    return Listing(
        name=label,
        bonus=_full_value(attack.get("attack", "")),
        dc=_first_number(dc),
        critical_from=_first_number(attack.get("crit", "")),
        remarks=f"DC {dc}, {attack.get('special', '')}",
        power=effects.get(name, effect),
    )


def _named(character: Element, path: str, name: str) -> Element | None:
    return character.find(f"{path}[@name='{name}']")


def _value(character: Element, path: str, attribute: str) -> str:
    element = character.find(path)
    return "" if element is None else element.get(attribute, "").strip()


def _is_dash(text: str) -> bool:
    return text.strip().lower() in ("immune", "-", "\N{EN DASH}", "\N{EM DASH}")


def _full_value(text: str) -> int | None:
    """In `+12/+4` the value with every power counted comes first."""
    try:
        return read_integer(text.partition("/")[0])
    except KnockbackError:
        return None


def _first_number(text: str) -> int | None:
    match = _NUMBER.search(text)
    return int(match[0]) if match else None
