"""The sums that Foundry makes when it opens a sheet. An export's own totals are often stale."""

import re
from collections import defaultdict

from knockback._errors import KnockbackError
from knockback._games.mm3.importers.foundry.document import Actor, Item, Score, whole

ABSENT_RANK = -5

_ITEM_SUFFIX = re.compile(r"(?<=ranks)\.\w{1,40}$")
_ABILITY_OF = {
    "robustesse": "endurance",
    "parade": "combativite",
    "esquive": "agilite",
    "combatcontact": "combativite",
    "combatdistance": "dexterite",
}


class Totals:
    """An actor's totals, with the active effects of its items applied."""

    def __init__(self, actor: Actor) -> None:
        self._sheet = actor.system
        self._changes: defaultdict[str, list[tuple[object, Item]]] = defaultdict(list)
        for item in actor.items:
            for effect in item.effects:
                for change in () if effect.disabled else effect.changes:
                    key = _ITEM_SUFFIX.sub("", change.key.removeprefix("system."))
                    self._changes[key].append((change.value, item))

    def is_absent(self, ability: str) -> bool:
        return bool(_required(self._sheet.abilities, "caracteristique", ability).absent)

    def ability(self, key: str) -> int:
        if self.is_absent(key):
            return ABSENT_RANK
        return self._total(self._sheet.abilities[key], f"caracteristique.{key}", 0)

    def defense(self, key: str) -> int:
        score = _required(self._sheet.defenses, "defense", key)
        return self._total(score, f"defense.{key}", self._support(_ABILITY_OF[key]))

    def initiative(self) -> int:
        return self._total(self._sheet.initiative, "initiative", self._support("agilite"))

    def acrobatics(self) -> int | None:
        """None for the untrained, who have nothing in the skill but their Agility."""
        skill, path = self._sheet.skills.get("acrobaties", Score()), "competence.acrobaties"
        if not whole(skill.skill_ranks, path) and not self._total(Score(), path, 0):
            return None
        return self._total(skill, path, self._support("agilite"))

    def combat(self, kind: str, specialty: Score) -> int:
        """The attack bonus for one specialty of `combatcontact` or `combatdistance`."""
        return self._total(specialty, f"competence.{kind}", self._support(_ABILITY_OF[kind]))

    def _support(self, ability: str) -> int:
        return 0 if self.is_absent(ability) else self.ability(ability)

    def _total(self, score: Score, path: str, ability: int) -> int:
        overrides = [
            whole(score.override, path),
            *self._amounts(path, "surcharge", "surchargeranks"),
        ]
        if any(overrides):
            return max(filter(None, overrides))
        parts = (score.base, score.misc, score.skill_ranks, score.other, score.bonuses)
        typed = sum(whole(part, path) for part in parts)
        return ability + typed + sum(self._amounts(path, "bonuses", "ranks"))

    def _amounts(self, path: str, flat: str, per_rank: str) -> list[int]:
        return [
            *(whole(value, path) for value, _ in self._changes[f"{path}.{flat}"]),
            *(
                whole(value, path) * item.rank
                for value, item in self._changes[f"{path}.{per_rank}"]
            ),
        ]


def _required(scores: dict[str, Score], group: str, key: str) -> Score:
    if key not in scores:
        raise KnockbackError(f"This Foundry actor has no system.{group}.{key}. Export it again.")
    return scores[key]
