"""The sums that Foundry makes when it opens a sheet. An export's own totals are often stale."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from knockback._errors import KnockbackError
from knockback._games.mm3.importers.draft import Draft
from knockback._games.mm3.importers.foundry.document import Node
from knockback._games.mm3.importers.foundry.items import Item
from knockback._games.mm3.importers.wording import SKILLS

ABSENT_RANK = -5

_CHANGED = re.compile(
    r"system\.(?P<path>(?:caracteristique|defense|competence)\.\w+|initiative)\."
    r"(?:(?P<flat>bonuses|divers|base|surcharge)|(?P<per_rank>ranks|surchargeranks)(?:\.\w+)?)"
)
_PARTS = ("base", "divers", "rang", "autre", "bonuses")
# The system's keys for the abilities and the skills, where they are not the game's names.
# fmt: off
KEYS = {
    "strength": "force", "agility": "agilite", "dexterity": "dexterite", "fighting": "combativite",
    "intellect": "intelligence", "awareness": "sensibilite", "presence": "presence",
    "acrobatics": "acrobaties", "athletics": "athletisme", "deception": "duperie",
    "insight": "perspicacite", "sleight of hand": "habilete", "stealth": "discretion",
    "technology": "technologie", "treatment": "soins", "vehicles": "vehicules",
    "close combat": "combatcontact", "ranged combat": "combatdistance",
}
DEFENSES = {
    "dodge": "esquive", "parry": "parade", "toughness": "robustesse", "fortitude": "vigueur",
    "will": "volonte",
}
_ABILITY_OF = {
    "robustesse": "endurance", "vigueur": "endurance", "volonte": "sensibilite",
    "parade": "combativite", "esquive": "agilite",
    **{KEYS.get(name, name): KEYS[ability] for name, ability in SKILLS.items()},
}
# fmt: on
_SHORT_ABILITIES = {"cbt": "combativite", "sns": "sensibilite", "prs": "presence"}
_SHORT_ABILITIES |= {key[:3]: key for key in _ABILITY_OF.values()}


class Totals:
    """An actor's totals, with its active effects applied."""

    def __init__(self, draft: Draft, actor: Node, items: Sequence[Item]) -> None:
        self._sheet = actor.at("system")
        self._bonuses: defaultdict[str, int] = defaultdict(int)
        self._overrides: defaultdict[str, list[int]] = defaultdict(list)
        for change, rank in _changes(actor, items):
            try:
                self._apply(change, rank)
            except KnockbackError as error:
                draft.note(f"left an active effect out of the totals: {error}")

    def is_absent(self, ability: str) -> bool:
        return self._sheet.at(f"caracteristique.{ability}.absente").is_set

    def ability(self, key: str) -> int:
        if self.is_absent(key):
            return ABSENT_RANK
        return self._total(self._required(f"caracteristique.{key}"))

    def defense(self, key: str) -> int:
        return self._total(self._required(f"defense.{key}"), _ABILITY_OF[key])

    def initiative(self) -> int:
        return self._total("initiative", "agilite")

    def skill(self, key: str) -> int | None:
        """None for the untrained, who have nothing in the skill but their ability."""
        path = f"competence.{key}"
        is_trained = self._sheet.at(f"{path}.rang").number or self._bonuses[path]
        return self._total(path, _ABILITY_OF[key]) if is_trained or self._overrides[path] else None

    def specialty(self, key: str, specialty: Node) -> int:
        """The total for one of a skill's fields. An Expertise may name an ability of its own."""
        own = _SHORT_ABILITIES.get(specialty.at("car").text) if key == "expertise" else None
        return self._total(f"competence.{key}", own or _ABILITY_OF[key], specialty)

    def _required(self, path: str) -> str:
        if not isinstance(self._sheet.at(path).value, dict):
            raise KnockbackError(f"system.{path} is missing.")
        return path

    def _apply(self, change: Node, rank: int) -> None:
        if not (key := _CHANGED.fullmatch(change.at("key").text)):
            return
        amount = change.at("value").number * (rank if key["per_rank"] else 1)
        if not (key["flat"] or key["per_rank"]).startswith("surcharge"):
            self._bonuses[key["path"]] += amount
        elif amount:
            self._overrides[key["path"]].append(amount)

    def _total(self, path: str, ability: str = "", score: Node | None = None) -> int:
        score = score or self._sheet.at(path)
        if overrides := [*filter(None, [score.at("surcharge").number, *self._overrides[path]])]:
            return max(overrides)
        support = self.ability(ability) if ability and not self.is_absent(ability) else 0
        return support + sum(score.at(part).number for part in _PARTS) + self._bonuses[path]


def _changes(actor: Node, items: Sequence[Item]) -> Iterator[tuple[Node, int]]:
    """Each change in force, with the rank of the item that makes it."""
    effects = [(effect, item.allotted) for item in items for effect in item.effects]
    # Older versions copy each item's effects onto the actor.
    effects += [
        (effect, 0)
        for effect in actor.at("effects").entries
        if "Item." not in effect.at("origin").text
    ]
    for effect, rank in effects:
        if not effect.at("disabled").is_set:
            changes = effect.at("system.changes").entries or effect.at("changes").entries
            yield from ((change, rank) for change in changes)
