"""An actor exported from Foundry VTT's Mutants & Masterminds system."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from knockback._engine.found import Found
from knockback._engine.ledger import tidy_names
from knockback._errors import KnockbackError
from knockback._games.mm3.importers.attacks import assumed_unarmed, read_attacks
from knockback._games.mm3.importers.body import read_body
from knockback._games.mm3.importers.draft import Draft
from knockback._games.mm3.importers.foundry.document import Node, actor_in
from knockback._games.mm3.importers.foundry.items import Item, items_of
from knockback._games.mm3.importers.foundry.languages import in_english
from knockback._games.mm3.importers.foundry.offense import Offense
from knockback._games.mm3.importers.foundry.totals import ABSENT_RANK, DEFENSES, KEYS, Totals
from knockback._games.mm3.importers.leftovers import keep_unused
from knockback._games.mm3.importers.powers import Power, read_powers
from knockback._games.mm3.importers.unlisted import with_unlisted
from knockback._games.mm3.importers.wording import SKILLS, UNARMED, phrase
from knockback._games.mm3.request import Attack

_ABILITIES = {name: KEYS[name] for name in ("strength", "agility", "dexterity")}
_SQUARE_FT = 5
_FIELD = phrase(r"^(?:expertise|close combat|ranged combat) ?[(:] ?|\)$")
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
    _read_skills(draft, actor, totals)
    powers = [item.power for item in items]
    read_powers(draft, powers)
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
        **{field: partial(totals.defense, key) for field, key in DEFENSES.items()},
        "initiative": totals.initiative,
        "bruises": lambda: actor.at("system.blessure").number,
        "hero_points": lambda: actor.at("system.heroisme").number,
    }
    for field, total in sums.items():
        try:
            draft.values[field] = total()
            draft.source.append(f"{field.replace('_', ' ').capitalize()} {draft.values[field]}")
        except KnockbackError:
            draft.mark_unread(field)
    for field, key in _ABILITIES.items():
        if totals.is_absent(key):
            draft.mark_absent(field, ABSENT_RANK)
    if draft.values.get("bruises"):
        draft.note("the injuries on the sheet are kept as bruises.")


def _read_skills(draft: Draft, actor: Node, totals: Totals) -> None:
    """Stamina is left out, since Foundry's Toughness may lack what its powers should add to it."""
    for name, ability in SKILLS.items():
        key = KEYS.get(name, name)
        with suppress(KnockbackError):
            if not totals.is_absent(KEYS[ability]):
                draft.abilities[ability] = totals.ability(KEYS[ability])
        try:
            skills = {name: totals.skill(key)} | {
                f"{name}: {_FIELD.sub('', each.at('label').text)}": totals.specialty(key, each)
                for each in actor.at(f"system.competence.{key}.list").entries
                if each.at("rang").number
            }
        except KnockbackError as error:
            draft.note(f"{name.title()} could not be read: {error}")
            continue
        for skill, total in skills.items():
            if total is not None:
                draft.source.append(f"{skill.capitalize()} {total:+}")
                draft.add_skill(skill, total)


def _read_speeds(draft: Draft, actor: Node) -> None:
    """The sheet's own list of speeds may know of one that no power gives."""
    for speed in actor.at("system.vitesse.list").entries:
        name, rank = speed.at("autotrade").text or speed.at("label").text, speed.at("rang").value
        if _ON_FOOT_OR_FLYING.match(in_english(name)) and isinstance(rank, int):
            draft.values["speed"] = max(draft.values["speed"], rank)


def _read_offense(draft: Draft, offense: Offense, powers: Sequence[Power]) -> None:
    listings = offense.listings(draft)
    read_attacks(draft, listings, powers)
    if not any(map(_is_a_punch, draft.attacks)):
        try:
            read_attacks(draft, assumed_unarmed(draft, offense.unarmed_bonus()), powers)
        except KnockbackError as error:
            draft.note(f"Unarmed could not be added: {error}")
    read_attacks(draft, with_unlisted(draft, listings, powers)[len(listings) :], powers)
    keep_unused(draft, powers)


def _is_a_punch(attack: Attack) -> bool:
    is_plain = attack.damage == 0 and not attack.ranged and attack.bonus is not None
    return attack.strength_based and (is_plain or bool(UNARMED.search(attack.name or "")))


def _note_inert_powers(draft: Draft, items: Sequence[Item]) -> None:
    inert = [e.name for e in items if not e.effects and _RAISES_A_TOTAL.search(e.power.effect)]
    toughness, impervious = draft.values.get("toughness", 0), draft.values["impervious"]
    if inert and impervious > toughness:
        text = f"Toughness {toughness} is less than Impervious {impervious}. What is Toughness?"
        draft.ask("toughness", text, "Toughness")
    if inert:
        draft.note(
            f"Foundry adds nothing to the totals for {tidy_names(inert)}, and neither does this "
            "import. Check that the abilities and defenses include those ranks."
        )
