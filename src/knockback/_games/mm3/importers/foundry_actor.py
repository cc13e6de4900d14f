"""An actor exported from Foundry VTT's Mutants & Masterminds system."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from knockback._engine.found import Found
from knockback._errors import KnockbackError
from knockback._games.mm3.importers.attacks import assumed_unarmed, read_attacks
from knockback._games.mm3.importers.body import read_body
from knockback._games.mm3.importers.draft import Draft, some_of
from knockback._games.mm3.importers.foundry.document import Node, actor_in
from knockback._games.mm3.importers.foundry.items import Item, items_of
from knockback._games.mm3.importers.foundry.languages import in_english
from knockback._games.mm3.importers.foundry.offense import Offense
from knockback._games.mm3.importers.foundry.totals import ABSENT_RANK, Totals
from knockback._games.mm3.importers.powers import Power, read_powers
from knockback._games.mm3.importers.reminders import read_reminders
from knockback._games.mm3.importers.wording import UNARMED, phrase
from knockback._games.mm3.request import Attack

_ABILITIES = {"strength": "force", "agility": "agilite", "dexterity": "dexterite"}
_DEFENSES = {
    "dodge": "esquive",
    "parry": "parade",
    "toughness": "robustesse",
    "fortitude": "vigueur",
    "will": "volonte",
}
_SKILLS = {"acrobatics": "acrobaties", "athletics": "athletisme"}
_SQUARE_FT = 5
_ON_FOOT_OR_FLYING = phrase(r"base$|flight|fly|speed")
_RAISES_A_TOTAL = phrase(r"\b(?:protection|force field|enhanced|defensive roll|growth)\b")


def read_actor(document: dict[str, Any]) -> Found:
    """The character in an actor's JSON."""
    actor = actor_in(document)
    draft = Draft(actor.at("name").text)
    for group in ("system.caracteristique", "system.defense"):
        if not actor.at(group).entries:
            raise draft.refusal(f"this Foundry actor has no {group}. Export it again.")
    items = items_of(draft, actor)
    totals = Totals(draft, actor, items)
    _read_totals(draft, actor, totals)
    powers = [item.power for item in items]
    read_powers(draft, powers)
    read_reminders(draft, powers)
    _read_speeds(draft, actor)
    read_body(draft, powers, str(actor.at("system.poids").value or ""))
    squares = actor.at("prototypeToken.width").value
    if isinstance(squares, int | float) and squares > 0 and squares != 1:
        draft.values["size_ft"] = squares * _SQUARE_FT
    _read_offense(draft, Offense(actor, items, totals), powers)
    _note_inert_powers(draft, items)
    return draft.finish()


def _read_totals(draft: Draft, actor: Node, totals: Totals) -> None:
    sums: dict[str, Callable[[], int | None]] = {
        **{field: partial(totals.ability, key) for field, key in _ABILITIES.items()},
        **{field: partial(totals.defense, key) for field, key in _DEFENSES.items()},
        **{field: partial(totals.skill, key) for field, key in _SKILLS.items()},
        "initiative": totals.initiative,
        "bruises": lambda: actor.at("system.blessure").number,
    }
    for field, total in sums.items():
        try:
            draft.values[field] = total()
        except KnockbackError:
            draft.mark_unread(field)
    for field, key in _ABILITIES.items():
        if totals.is_absent(key):
            draft.mark_absent(field, ABSENT_RANK)
    if draft.values.get("bruises"):
        draft.note("the injuries on the sheet are kept as bruises.")


def _read_speeds(draft: Draft, actor: Node) -> None:
    """The sheet's own list of speeds may know of one that no power gives."""
    for speed in actor.at("system.vitesse.list").entries:
        name, rank = speed.at("autotrade").text or speed.at("label").text, speed.at("rang").value
        if _ON_FOOT_OR_FLYING.match(in_english(name)) and isinstance(rank, int):
            draft.values["speed"] = max(draft.values["speed"], rank)


def _read_offense(draft: Draft, offense: Offense, powers: Sequence[Power]) -> None:
    read_attacks(draft, offense.listings(draft), powers)
    if not any(map(_is_a_punch, draft.attacks)):
        try:
            read_attacks(draft, assumed_unarmed(draft, offense.unarmed_bonus()), powers)
        except KnockbackError as error:
            draft.note(f"Unarmed could not be added: {error}")
    if unused := offense.unused_powers():
        draft.note(f"skipped {some_of(unused)}, which no attack on the sheet uses.")


def _is_a_punch(attack: Attack) -> bool:
    is_plain = attack.damage == 0 and not attack.ranged and attack.bonus is not None
    return attack.strength_based and (is_plain or bool(UNARMED.search(attack.name or "")))


def _note_inert_powers(draft: Draft, items: Sequence[Item]) -> None:
    inert = [
        item.name
        for item in items
        if not item.effects and _RAISES_A_TOTAL.search(item.power.effect)
    ]
    if inert:
        draft.note(
            f"Foundry adds nothing to the totals for {some_of(inert)}, and neither does this "
            "import. Check that the abilities and defenses include those ranks."
        )
