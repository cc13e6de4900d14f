"""An actor exported from Foundry VTT's Mutants & Masterminds system."""

from typing import Any

from knockback._engine.found import Found
from knockback._games.mm3.importers.attacks import assumed_unarmed, read_attacks
from knockback._games.mm3.importers.body import read_body
from knockback._games.mm3.importers.draft import Draft, tidy_name
from knockback._games.mm3.importers.foundry.document import Actor, parse_actor, whole
from knockback._games.mm3.importers.foundry.items import as_power
from knockback._games.mm3.importers.foundry.offense import listings_of, unarmed_bonus, unused_damage
from knockback._games.mm3.importers.foundry.totals import ABSENT_RANK, Totals
from knockback._games.mm3.importers.powers import read_powers
from knockback._games.mm3.importers.wording import phrase
from knockback._text.names import listed

_ABILITIES = {"strength": "force", "agility": "agilite"}
_DEFENSES = {"dodge": "esquive", "parry": "parade", "toughness": "robustesse"}
_SQUARE_FT = 5
_RAISES_A_TOTAL = phrase(r"\b(?:protection|force field|enhanced|defensive roll|growth)\b")


def read_actor(document: dict[str, Any]) -> Found:
    """The character in an actor's JSON."""
    actor = parse_actor(document)
    draft = Draft(actor.name)
    totals = Totals(actor)
    _read_totals(draft, actor, totals)
    powers = [as_power(item) for item in actor.items]
    read_powers(draft, powers)
    read_body(draft, powers, str(actor.system.weight or ""))
    if (squares := actor.token.width) and squares != 1:
        draft.values["size_ft"] = squares * _SQUARE_FT

    if actor.system.attacks:
        read_attacks(draft, listings_of(actor, totals), powers)
    else:
        read_attacks(draft, assumed_unarmed(draft, unarmed_bonus(actor, totals)), powers)
    if unused := unused_damage(actor):
        draft.note(f"skipped {listed(map(tidy_name, unused))}, which no attack on the sheet uses.")
    inert = [
        tidy_name(item.name)
        for item, power in zip(actor.items, powers, strict=True)
        if not item.effects and _RAISES_A_TOTAL.search(power.effect)
    ]
    if inert:
        draft.note(
            f"Foundry adds nothing to the totals for {listed(inert)}, and neither does this "
            "import. Check that the abilities and defenses include those ranks."
        )
    return draft.finish()


def _read_totals(draft: Draft, actor: Actor, totals: Totals) -> None:
    for field, key in _ABILITIES.items():
        if totals.is_absent(key):
            draft.mark_absent(field, ABSENT_RANK)
        else:
            draft.values[field] = totals.ability(key)
    for field, key in _DEFENSES.items():
        draft.values[field] = totals.defense(key)
    draft.values["acrobatics"] = totals.acrobatics()
    draft.values["initiative"] = totals.initiative()
    if injuries := whole(actor.system.injuries, "blessure"):
        draft.values["bruises"] = injuries
        draft.note("the injuries on the sheet are kept as bruises.")
