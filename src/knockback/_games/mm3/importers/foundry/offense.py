"""An actor's attack rows, followed through their links to skills, powers and abilities."""

import re
from collections.abc import Sequence

from knockback._engine.ledger import tidy_names
from knockback._errors import KnockbackError
from knockback._games.mm3.importers import wording
from knockback._games.mm3.importers.draft import Draft
from knockback._games.mm3.importers.foundry.document import Node
from knockback._games.mm3.importers.foundry.items import Item
from knockback._games.mm3.importers.foundry.languages import in_english
from knockback._games.mm3.importers.foundry.totals import DEFENSES, Totals
from knockback._games.mm3.importers.listing import ATTACK_LIMIT, Listing
from knockback._games.mm3.importers.wording import phrase
from knockback._text.names import folded

_CLOSE, _RANGED = "combatcontact", "combatdistance"
_OTHER_DEFENSES = {key: name for name, key in DEFENSES.items() if name != "toughness"}
# The system's names for the conditions, where they are not the game's.
# fmt: off
_CONDITIONS = {
    "chanceling": "staggered", "decreased": "impaired", "enthralled": "entranced",
    "influenced": "compelled", "insensitive": "unaware", "neutralized": "incapacitated",
    "paralysis": "paralyzed", "sleep": "asleep", "slow": "hindered", "stuck": "immobile",
    "stun": "stunned", "tied": "bound", "tired": "fatigued", "vulnerability": "vulnerable",
}
# fmt: on
_RANK_OR_EFFECT = re.compile(r"(?: \d{1,3}| ?[:(].*)$")
_ONLY_LIFTS = phrase(r"\b(?:power[- ]|limited to )lifting\b")
_MORE_STRENGTH = phrase(r"\benhanced str|\bstrength enhanced\b")
_STRENGTH_ALONE = phrase(r"\bstrength effect\b")


class Offense:
    """The rows of a sheet's attack list, and the powers that they use."""

    def __init__(self, actor: Node, items: Sequence[Item], totals: Totals) -> None:
        self._sheet = actor.at("system")
        self._totals = totals
        self._powers = [item for item in items if item.is_power]
        self._by_id = {item.id: item for item in self._powers if item.id}
        self._by_name = _attacks_by_name(self._powers, self._by_id)
        self._skills = [
            (kind, skill)
            for kind in (_CLOSE, _RANGED)
            for skill in self._sheet.at(f"competence.{kind}.list").entries[:ATTACK_LIMIT]
        ]

    def listings(self, draft: Draft) -> list[Listing]:
        """A row that cannot be read costs only itself."""
        listings = []
        for row in self._sheet.at("attaque").entries[: ATTACK_LIMIT + 1]:
            try:
                listings += [self._listing(row, *use) for use in self._uses(row)]
            except KnockbackError as error:
                draft.note(f"skipped {tidy_names([row.at('label').text or 'an attack'])}: {error}")
        draft.source += [f"Attack: {each.name}" for each in listings]
        return listings

    def unarmed_bonus(self) -> int:
        unarmed = (
            skill
            for kind, skill in self._skills
            if kind == _CLOSE and wording.UNARMED.search(in_english(skill.at("label").text))
        )
        return self._totals.specialty(_CLOSE, next(unarmed, Node(None)))

    def _uses(self, row: Node) -> list[tuple[str, Item | None]]:
        """The row's name and power. One row, such as `Ray/Beam`, may stand for several."""
        label = row.at("label").text
        if power := self._by_id.get(_link(row, "pwr")) or self._by_name.get(_key(label)):
            return [(label or power.name, power)]
        parts = [(part, self._by_name.get(_key(part))) for part in label.split("/", 3)]
        return parts if all(power for _, power in parts) else [(label, None)]

    def _listing(self, row: Node, name: str, power: Item | None) -> Listing:
        words = power.power.effect if power else ""
        origins = (power.power,) if power else ()
        is_unarmed = bool(wording.UNARMED.search(in_english(name)))
        ability = _link(row, "ability") or ("force" if is_unarmed and not power else "")
        if _ONLY_LIFTS.search(words):
            return Listing(name, origins=origins)
        does_damage = _does_damage(row, words, is_unarmed)
        if _MORE_STRENGTH.search(words):
            words = ""
        elif power and does_damage and not wording.RANKED_DAMAGE.search(words):
            words = f"{words}, Damage {_rank(power)}"
        return Listing(
            name=name,
            bonus=self._bonus(row),
            rank=self._damage_rank(row, power, ability) if does_damage else None,
            critical_from=_critical_from(row),
            ranged=_is_ranged(row, power),
            strength_based=ability == "force" if ability else None,
            remarks=_remarks(row, power, does_damage),
            power=words,
            affliction=_affliction(row, power) if row.at("isAffliction").is_set else "",
            origins=origins,
        )

    def _bonus(self, row: Node) -> int | None:
        if row.at("settings.noatk").is_set or row.at("noatk").is_set:
            return None
        linked = _link(row, "skill")
        for kind, skill in self._skills:
            if linked and skill.at("_id").text == linked:
                return self._totals.specialty(kind, skill) + row.at("mod.atk").number
        return row.at("attaque").number

    def _damage_rank(self, row: Node, power: Item | None, ability: str) -> int | None:
        """As the sheet rolls it, or as the power has it where the row says less."""
        # The system's own Hero Lab importer fills in only the second of these.
        typed = row.at("save.dmg.effet").number or row.at("effet").number
        if typed and row.at("isAffliction").is_set:
            return typed
        linked = [_rank(power)] if power and power.id and power.id == _link(row, "pwr") else []
        if _link(row, "ability"):
            linked.append(self._totals.ability(ability))
        rank = sum(each + row.at("mod.eff").number for each in linked) if linked else typed
        strength = self._totals.ability("force")
        if not power:
            return rank or (strength if ability == "force" else rank if linked else None)
        if _STRENGTH_ALONE.search(power.power.effect):
            return strength
        if wording.STRENGTH_BASED.search(power.power.effect):
            return max(rank, strength + _rank(power))
        return rank or _rank(power)


def _attacks_by_name(powers: Sequence[Item], by_id: dict[str, Item]) -> dict[str, Item]:
    """The power that a name means. An array's name means the first attack inside it."""
    attacks = [item for item in powers if _is_attack(item)]
    inside = [(by_id[item.parent], item) for item in attacks if item.parent in by_id]
    ranked = [item for item in powers if item.rank > 1]
    named: dict[str, Item] = {}
    for holder, item in [
        *((each, each) for each in attacks),
        *inside,
        *zip(ranked, ranked, strict=True),
    ]:
        named.setdefault(_key(holder.name), item)
    named.pop("", None)
    return named


def _is_attack(item: Item) -> bool:
    effect = item.power.effect
    return bool(wording.RANKED_EFFECT.search(effect) or wording.STRENGTH_BASED.search(effect))


def _key(name: str) -> str:
    return _RANK_OR_EFFECT.sub("", folded(name))


def _rank(power: Item) -> int:
    """A dynamic slot with no points in it would be given them all before it was used."""
    stated = wording.RANKED_DAMAGE.search(power.power.effect)
    if stated and power.rank <= 1:
        return int(stated[1])
    return power.allotted or power.rank


def _link(row: Node, kind: str) -> str:
    """Before version 2 of the sheet, the links sat on the row itself."""
    links = row.at("links")
    link = (links if isinstance(links.value, dict) else row).at(kind).text
    return "" if link == "0" else link


def _does_damage(row: Node, words: str, is_unarmed: bool) -> bool:
    """Rows made by an importer may have neither box ticked, and then the power decides."""
    if row.at("isDmg").is_set or row.at("isAffliction").is_set:
        return row.at("isDmg").is_set
    if words:
        return bool(wording.RANKED_DAMAGE.search(words) or wording.STRENGTH_BASED.search(words))
    is_a_grab = "grab" in row.at("label").text.lower()
    return is_unarmed or (_link(row, "ability") == "force" and not is_a_grab)


def _critical_from(row: Node) -> int | None:
    """20 is only the default, which leaves room for an Improved Critical advantage."""
    lowest = row.at("critique").number
    return lowest if 0 < lowest < 20 else None


def _is_ranged(row: Node, power: Item | None) -> bool | None:
    """A new row is close until someone changes it, so a power's own range comes first."""
    if power and power.range in ("distance", "perception"):
        return True
    kind = row.at("type").text
    return True if kind == _RANGED else False if kind == _CLOSE and not power else None


def _affliction(row: Node, power: Item | None) -> str:
    """In a stat block's words. A row with no conditions has only the default resistance."""
    beside_damage = row.at("save.affliction.effet").number
    if row.at("isDmg").is_set and beside_damage:
        rank = beside_damage
    elif power and power.id and power.id == _link(row, "pwr"):
        rank = _rank(power) + row.at("mod.eff").number
    else:
        rank = row.at("effet").number or (_rank(power) if power else beside_damage)
    degrees = [
        [_CONDITIONS.get(status.text, status.text) for status in degree.at("status").entries]
        for degree in row.at("repeat.affliction").entries[:3]
    ]
    if not any(degrees):
        return f"Affliction {rank}"
    defense = _OTHER_DEFENSES.get(row.at("save.affliction.type").text, "")
    numbered = zip(("1st", "2nd", "3rd"), map(" and ".join, degrees), strict=False)
    return f"Affliction {rank}, {defense}, {', '.join(map(': '.join, numbered))}"


def _remarks(row: Node, power: Item | None, does_damage: bool) -> str:
    defense = row.at("save.dmg.type").text or row.at("save").text
    is_area = row.at("type").text == "area" or row.at("area.has").is_set or row.at("area").is_set
    remarks = [
        "Area" if is_area else "",
        "Perception Range" if power and power.range == "perception" else "",
        f"Resisted by {_OTHER_DEFENSES[defense]}"
        if does_damage and defense in _OTHER_DEFENSES
        else "",
    ]
    return ", ".join(filter(None, remarks))
