"""M53: dodging an area, for half."""

from msgspec.structs import replace

from knockback._engine.events import Emit
from knockback._engine.questions import Next
from knockback._games.mm3.combat.checks import PassCheck, attempt
from knockback._games.mm3.combat.defenses import Victim, defense_terms
from knockback._games.mm3.combat.ranks import EFFECT_DC
from knockback._games.mm3.combat.state import State, exposure

_EVASION = (0, 2, 5)


def dodge(victim: Victim, rank: int, state: State, emit: Emit) -> Next[State]:
    sheet = victim.sheet
    if (exposed := exposure(sheet)) == "defenseless":
        return state
    bonus = defense_terms(sheet, "dodge", exposed) | {"Evasion": _EVASION[sheet.evasion]}
    purpose = ("Dodge against the area",)
    check = PassCheck(
        "dodge", victim.who, purpose, sum(bonus.values()), EFFECT_DC + rank, victim.bands
    )
    results = "half effect", "the full effect"
    return attempt(
        "M53", "Dodge", check, bonus, results, emit, lambda passed: replace(state, dodged=passed)
    )


def halved(rank: int) -> int:
    return min(rank, max(1, rank // 2))
