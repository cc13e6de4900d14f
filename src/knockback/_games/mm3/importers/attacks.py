"""Which of a sheet's attacks do Damage, and how much of that is Strength."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any, NamedTuple

from knockback._errors import KnockbackError
from knockback._games.mm3.importers.draft import Draft, some_of, tidy_name
from knockback._games.mm3.importers.powers import Power, extreme_attacks, improved_criticals
from knockback._games.mm3.importers.wording import (
    AREA,
    DAMAGE,
    KNOCKBACK,
    OTHER_EFFECT,
    RANKED_DAMAGE,
    STRENGTH_BASED,
    UNARMED,
    phrase,
)
from knockback._games.mm3.request import Attack
from knockback._schema.checking import checked
from knockback._text.names import folded

ATTACK_LIMIT = 100
_DAMAGE_DC = 15
_MOST_IMPROVED_CRITICAL = 4


class Listing(NamedTuple):
    """An attack as a sheet lists it. What the sheet does not say is None."""

    name: str
    bonus: int | None = None
    rank: int | None = None  # of Damage, with any Strength included
    dc: int | None = None
    critical_from: int | None = None
    ranged: bool | None = None
    strength_based: bool | None = None
    remarks: str = ""  # the rest of the attack's line
    power: str = ""  # the effect of the power or equipment of the same name

    @property
    def words(self) -> str:
        return f"{self.remarks}, {self.power}"


_DOES_DAMAGE = phrase(rf"\b{DAMAGE} \d|\bdamaging\b|\bstrength effect\b")
_OTHER_EFFECT = phrase(rf"\b{OTHER_EFFECT}\b|\bdc (?:spec|fort|will|dog|dodge)")
_POWER_RANK = phrase(r"^[^,;(]{1,80}? (\d{1,4})\b")
_THROW = phrase(r"throw(?:n|ing)?(?: objects?)?$")
# Hero Lab lists the book's equipment by name alone.
_HARMLESS_GEAR = phrase(
    r"\b(?:taser|stun gun|pepper spray|bol[ao]s?|net|flash[- ]?bang|(?:tear|sleep) gas|smoke)\b"
)
_RANGED_GEAR = phrase(
    r"(?:gun|pistol|revolver|rifle|bow|blaster|launcher|grenade|shuriken|boomerang|javelin"
    r"|flamethrower|bomb|missile|rocket|cannon)s?\b"
)
_RANGED = phrase(r"\b(?:ranged|increased range)\b|\bblast \d")
_PERCEPTION_RANGE = phrase(
    rf"\bperception(?:[- ]range|(?: \w{{1,12}}){{0,2}} (?:{DAMAGE}|{OTHER_EFFECT}))"
    r"|\brange(?: \d)?[ :(]{1,3}perception|(?:^|[,;(] ?)perception ?[,;)]"
)
_AURA = phrase(r"\b(?:aura|reaction)\b")
_CAUSES_KNOCKBACK = phrase(rf"\bcauses? {KNOCKBACK}")
_EXTREME_KNOCKBACK = phrase(rf"\bextreme {KNOCKBACK}")
_LETHAL = phrase(r"(?<!non[- ])\blethal\b")
_PENETRATING = phrase(r"\bpenetrating(?:[ (]{1,2}(\d{1,4})\b(?! extra))?")
_IMPROVED_CRITICAL = phrase(r"\bimproved critical(?: (\d)\b)?")
_RESISTED_BY = phrase(
    r"\b(?:alternate resistance|resisted by|dc|vs)\b[^,;]{0,20}?"
    r"\b(fort(?:itude)?|will|dodge|parry)\b"
)


def read_attacks(draft: Draft, listings: Iterable[Listing], powers: Sequence[Power]) -> None:
    """Add the attacks that do Damage, and name the rest. Strength must be read first."""
    extreme, criticals = extreme_attacks(powers), improved_criticals(powers)
    remaining = iter(listings)
    skipped = []
    for raw in islice(remaining, ATTACK_LIMIT):
        listing = raw._replace(name=tidy_name(raw.name) or "Attack")
        rank = _damage_rank(draft, listing)
        if rank is None:
            skipped.append(listing.name)
            continue
        key = "unarmed" if UNARMED.search(listing.name) else folded(listing.name)
        fields = _fields(draft, listing, rank)
        fields["extreme_knockback"] |= key in extreme
        fields["improved_critical"] = _improved_critical(listing, criticals.get(key, 0))
        try:
            draft.attacks.append(checked(fields, Attack))
        except KnockbackError as error:
            draft.note(f"skipped {listing.name}, whose {error}")
    if skipped:
        note = draft.routine_note if skipped == ["Grab"] else draft.note
        note(f"skipped {some_of(skipped)}, for which the sheet shows no Damage.")
    if next(remaining, None):
        draft.note(f"skipped the attacks past the limit of {ATTACK_LIMIT}.")


def assumed_unarmed(draft: Draft, bonus: int | None) -> list[Listing]:
    """What is added to a sheet that leaves out the punch which anyone with a Strength has."""
    if not draft.has_strength:
        return []
    draft.routine_note("Unarmed was added, with Damage equal to Strength.")
    return [Listing("Unarmed", bonus, rank=draft.strength)]


def _damage_rank(draft: Draft, listing: Listing) -> int | None:
    """Damage is resisted at 15 + rank and other effects at 10 + rank, so a DC alone says little."""
    if listing.rank is not None or listing.dc is None:
        return listing.rank
    rank = listing.dc - _DAMAGE_DC
    if _DOES_DAMAGE.search(listing.power):
        return rank
    if power_rank := _POWER_RANK.match(listing.power):
        return rank if rank == int(power_rank[1]) else None
    if UNARMED.search(listing.name) or _THROW.match(listing.name):
        return rank
    words = f"{listing.name}, {listing.words}"
    if rank < 0 or _OTHER_EFFECT.search(words) or _HARMLESS_GEAR.search(listing.name):
        return None
    draft.note(f"{listing.name} shows only DC {listing.dc}, which is taken as Damage {rank}.")
    return rank


def _fields(draft: Draft, listing: Listing, rank: int) -> dict[str, Any]:
    words = listing.words
    ranged = _is_ranged(listing)
    strength_based = _is_strength_based(draft, listing, rank, ranged)
    damage = rank - draft.strength if strength_based else rank
    if damage < 0:
        draft.note(f"{listing.name} is listed at Damage {rank}, but will do {rank - damage}.")
    if resistance := _RESISTED_BY.search(words):
        defense = resistance[1].title()
        draft.note(f"{listing.name} is resisted by {defense}, but rulings will use Toughness.")
    penetrating = _PENETRATING.search(words)
    return {
        "name": listing.name,
        "bonus": listing.bonus if _makes_a_check(listing) else None,
        "damage": max(0, damage),
        "strength_based": strength_based,
        "ranged": ranged,
        "causes_knockback": bool(_CAUSES_KNOCKBACK.search(words)),
        "extreme_knockback": bool(_EXTREME_KNOCKBACK.search(words)),
        "lethal": bool(_LETHAL.search(words)),
        "penetrating": int(penetrating[1] or max(0, rank)) if penetrating else 0,
    }


def _makes_a_check(listing: Listing) -> bool:
    """Sheets print a bonus even for Area and Perception effects, which cannot miss."""
    return not (AREA.search(listing.words) or _PERCEPTION_RANGE.search(listing.words))


def _is_ranged(listing: Listing) -> bool:
    if _PERCEPTION_RANGE.search(listing.words):
        return True
    if listing.ranged is not None:
        return listing.ranged
    if _THROW.match(listing.name) or _RANGED.search(listing.power):
        return True
    return not listing.power and bool(_RANGED_GEAR.search(listing.name))


def _is_strength_based(draft: Draft, listing: Listing, rank: int, ranged: bool) -> bool:
    if listing.strength_based is not None:
        return listing.strength_based
    if STRENGTH_BASED.search(listing.words):
        return True
    strength = draft.strength
    if own_rank := RANKED_DAMAGE.search(listing.power):
        # Equipment lists often leave the words out, but then the sum gives them away.
        return strength != 0 and int(own_rank[1]) + strength == rank
    if UNARMED.search(listing.name) or _THROW.match(listing.name):
        return True
    if ranged or rank < strength or not draft.has_strength or _POWER_RANK.match(listing.power):
        return False
    if not _makes_a_check(listing) or _AURA.search(f"{listing.name}, {listing.remarks}"):
        return False
    draft.note(f"{listing.name} is taken to be Strength-based, so it can knock back.")
    return True


def _improved_critical(listing: Listing, advantage_ranks: int) -> int:
    if listing.critical_from is not None:
        ranks = 20 - listing.critical_from
    else:
        built_in = _IMPROVED_CRITICAL.search(listing.words)
        ranks = max(advantage_ranks, int(built_in[1] or 1) if built_in else 0)
    return max(0, min(ranks, _MOST_IMPROVED_CRITICAL))
