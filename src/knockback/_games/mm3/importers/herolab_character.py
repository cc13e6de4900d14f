"""One `character` element of a Hero Lab export."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from knockback._engine.found import Found
from knockback._errors import KnockbackError
from knockback._games.mm3.importers.attacks import read_attacks
from knockback._games.mm3.importers.body import read_body
from knockback._games.mm3.importers.draft import Draft
from knockback._games.mm3.importers.leftovers import keep_unused
from knockback._games.mm3.importers.listing import Listing
from knockback._games.mm3.importers.powers import Power, read_powers
from knockback._games.mm3.importers.unlisted import with_links_joined
from knockback._games.mm3.importers.wording import SKILLS, number_in, phrase, split_label
from knockback._schema.typed import read_integer

_UNTOUCHED_WEIGHT_LB = "175"
_NOT_CHARACTERS = ("vehicle", "headquarters", "hq")
_BUILT_IN_GEAR = ("Grab", "Throw", "Unarmed", "Dropped to Ground")
_LINKED = phrase(r"\blinked\b")
_NUMBER = re.compile(r"(\d{1,4})")


def read_character(character: Element) -> Found:
    """Paths never use `//`, which would also find the values of a nested minion or vehicle."""
    draft = Draft(character.get("name", ""))
    kinds = {character.get(key, "").lower() for key in ("nature", "type", "role")}
    if not kinds.isdisjoint(_NOT_CHARACTERS):
        raise draft.refusal("this is a vehicle or a headquarters.")
    if character.find("attributes/attribute[@name='Constitution']") is not None:
        raise draft.refusal("this sheet is for the second edition, and only the third is read.")
    draft.values["minion"] = "minion" in kinds
    _read_totals(draft, character)
    _read_skills(draft, character)

    named = [(power.get("name", ""), _power(power, holder)) for power, holder in _powers(character)]
    powers = [*(power for _, power in named), *_advantages(character)]
    draft.source += [power.printed or power.effect for power in powers]
    read_powers(draft, powers)
    read_body(draft, powers, _weight(draft, character), _value(character, "size", "name"))
    attacks = character.findall("attacks/attack")
    draft.source += [f"{a.get('name')} {a.get('attack')}, DC {a.get('dc')}" for a in attacks]
    by_name = dict(named)
    listings = with_links_joined([_listing(attack, by_name) for attack in attacks], powers)
    read_attacks(draft, listings, powers)
    keep_unused(draft, powers)
    weapons = {each.get("name") for each in attacks}
    for name in (item.get("name", "") for item in character.iterfind("gear/item")):
        if name and name not in weapons and not name.startswith(_BUILT_IN_GEAR):
            draft.source.append(name)
            draft.keep(name)
    return draft.finish()


def _read_totals(draft: Draft, character: Element) -> None:
    for each in character.findall("attributes/attribute") + character.findall("defenses/defense"):
        name, rank = each.get("name", "").lower(), _full_value(each.get("modified", ""))
        draft.source.append(f"{name.title()} {each.get('text', '')}")
        if name in SKILLS.values() and rank is not None:
            draft.abilities[name] = rank
    for path, names in (
        ("attributes/attribute", ("Strength", "Agility", "Dexterity")),
        ("defenses/defense", ("Dodge", "Parry", "Toughness", "Fortitude", "Will")),
    ):
        for name in names:
            score = character.find(f"{path}[@name='{name}']")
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


def _read_skills(draft: Draft, character: Element) -> None:
    """Hero Lab lists the untrained too, at their ability's rank."""
    for skill in character.iterfind("skills/skill"):
        name, total = skill.get("name", "").strip(), _full_value(skill.get("value", ""))
        ability = draft.abilities.get(SKILLS.get(name.lower().partition(":")[0], ""))
        if (
            name
            and total is not None
            and not (total == ability and _is_dash(skill.get("base", "")))
        ):
            draft.source.append(f"{name} {total:+}")
            draft.add_skill(name, total)


def _copy(draft: Draft, field: str, text: str) -> None:
    if (number := _full_value(text)) is None:
        draft.mark_unread(field)
    else:
        draft.values[field] = number


def _weight(draft: Draft, character: Element) -> str:
    pounds = _value(character, "personal/charweight", "value")
    if pounds == _UNTOUCHED_WEIGHT_LB:
        draft.routine_note(f"{pounds} lb is the weight that Hero Lab fills in for everyone.")
        return ""
    return pounds and f"{pounds} lb"


def _powers(character: Element) -> Iterator[tuple[Element, str]]:
    """Each power in order, with the name and summary of the one that holds it."""
    tops = [*character.findall("powers/power"), *character.findall("gear/item/powers/power")]
    waiting = [(power, "") for power in reversed(tops)]
    while waiting:
        power, holder = waiting.pop()
        yield power, holder
        words = f"{power.get('name')} {power.get('summary')}"
        waiting += [(each, "") for each in reversed(power.findall("alternatepowers/power"))]
        waiting += [(each, words) for each in reversed(power.findall("otherpowers/power"))]


def _power(power: Element, holder: str) -> Power:
    """The label is dropped because it misleads: `Vector Flight: Speed 10` is not Flight."""
    name, summary = power.get("name", ""), power.get("summary", "")
    parts = [*power.findall("options/option"), *power.findall("extras/extra")]
    parts += power.findall("chainedadvantages/chainedadvantage")
    details = [summary, *map(_ranked_name, parts), "Linked" if _LINKED.search(holder) else ""]
    effect = f"{name.rpartition(':')[2].strip()} ({', '.join(filter(None, details))})"
    printed = f"{name} ({summary or ', '.join(map(_ranked_name, parts))})".removesuffix(" ()")
    return Power(effect, active=power.get("active") == "yes", printed=printed)


def _ranked_name(part: Element) -> str:
    name = f"{part.get('name', '')} {part.get('ranks', '')}".strip()
    info = part.get("info", "")
    return name if info in name else f"{name}: {info}"


def _advantages(character: Element) -> list[Power]:
    return [
        Power(advantage.get("name", ""), _full_value(advantage.get("ranks", "")))
        for advantage in character.iterfind("advantages/advantage")
    ]


def _listing(attack: Element, powers: dict[str, Power]) -> Listing:
    name, dc = attack.get("name", ""), attack.get("dc", "")
    label, effect = split_label(name)
    return Listing(
        name=label,
        bonus=_full_value(attack.get("attack", "")),
        dc=number_in(_NUMBER, dc),
        critical_from=number_in(_NUMBER, attack.get("crit", "")),
        remarks=f"DC {dc}, {attack.get('special', '')}",
        power=powers[name].effect if name in powers else effect,
        origins=(powers[name],) if name in powers else (),
    )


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
