"""An actor's attacks, followed through their links to skills, powers and abilities."""

from collections.abc import Iterator

from knockback._games.mm3.importers.attacks import Listing
from knockback._games.mm3.importers.foundry.document import Actor, Attack, Item, Saves, Score, whole
from knockback._games.mm3.importers.foundry.items import as_power, in_english
from knockback._games.mm3.importers.foundry.totals import Totals
from knockback._games.mm3.importers.wording import phrase

_CLOSE, _RANGED = "combatcontact", "combatdistance"
_OTHER_DEFENSES = {"vigueur": "Fortitude", "volonte": "Will", "esquive": "Dodge", "parade": "Parry"}
_DAMAGE = phrase(r"(?<!withstand )\b(?:damage|blast)\b")
_IMMUNITY = phrase(r"\bimmunity\b")


def listings_of(actor: Actor, totals: Totals) -> Iterator[Listing]:
    items = {item.id: item for item in actor.items if item.id}
    for attack in actor.system.attacks.values():
        name = attack.label or ""
        if not attack.is_damage:
            yield Listing(name)
            continue
        links = attack.links or attack
        power = items.get(links.power or "")
        saves = attack.save
        defense = saves.damage.defense if isinstance(saves, Saves) else saves
        yield Listing(
            name=name,
            bonus=_bonus(actor, totals, attack),
            rank=_rank(totals, attack, power),
            critical_from=whole(attack.critical_from, "critique") or None,
            ranged=_is_ranged(attack, power),
            strength_based=links.ability == "force" if links.ability else None,
            remarks=f"Resisted by {_OTHER_DEFENSES[defense]}" if defense in _OTHER_DEFENSES else "",
            power=as_power(power).effect if power else "",
        )


def unarmed_bonus(actor: Actor, totals: Totals) -> int:
    unarmed = (
        skill
        for skill in _specialties(actor, _CLOSE)
        if "unarmed" in in_english(skill.label or "").lower()
    )
    return totals.combat(_CLOSE, next(unarmed, Score()))


def unused_damage(actor: Actor) -> list[str]:
    """The names of Damage powers that no attack links to, and that so have no attack bonus."""
    linked = {(attack.links or attack).power for attack in actor.system.attacks.values()}
    effects = ((item, as_power(item).effect) for item in actor.items if item.type == "pouvoir")
    return [
        item.name
        for item, effect in effects
        if item.id not in linked and _DAMAGE.search(effect) and not _IMMUNITY.search(effect)
    ]


def _specialties(actor: Actor, kind: str) -> list[Score]:
    return list(actor.system.skills.get(kind, Score()).specialties.values())


def _bonus(actor: Actor, totals: Totals, attack: Attack) -> int | None:
    if attack.settings.no_check:
        return None
    linked = (attack.links or attack).skill
    for kind in (_CLOSE, _RANGED):
        for skill in _specialties(actor, kind):
            if linked and skill.id == linked:
                return totals.combat(kind, skill) + whole(attack.modifiers.attack, "mod.atk")
    return whole(attack.bonus, "attaque")


def _rank(totals: Totals, attack: Attack, power: Item | None) -> int:
    linked_ranks = [power.rank] if power else []
    if ability := (attack.links or attack).ability:
        linked_ranks.append(totals.ability(ability))
    if linked_ranks:
        return sum(rank + whole(attack.modifiers.effect, "mod.eff") for rank in linked_ranks)
    # The system's own Hero Lab importer fills in only the second of these.
    rolled = attack.save.damage.rank if isinstance(attack.save, Saves) else 0
    return whole(rolled, "save.dmg.effet") or whole(attack.rank, "effet")


def _is_ranged(attack: Attack, power: Item | None) -> bool | None:
    if attack.type in (_CLOSE, _RANGED):
        return attack.type == _RANGED
    return power.system.range in ("distance", "perception") if power else None
