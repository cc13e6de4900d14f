"""What each of a sheet's attacks does, and how much of its Damage is Strength."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any

from knockback._engine.accounts import Choice
from knockback._engine.ledger import tidy_name, tidy_names
from knockback._errors import KnockbackError
from knockback._games.mm3.importers import wording
from knockback._games.mm3.importers.afflictions import affliction_of, affliction_rank
from knockback._games.mm3.importers.areas import area_of, has_perception_range, makes_a_check
from knockback._games.mm3.importers.draft import Draft
from knockback._games.mm3.importers.leftovers import keep_line
from knockback._games.mm3.importers.listing import ATTACK_LIMIT, Listing
from knockback._games.mm3.importers.powers import Power, extreme_attacks, improved_criticals
from knockback._games.mm3.importers.wording import DAMAGE, DEFENSE, OTHER_EFFECT, phrase
from knockback._games.mm3.request import Attack
from knockback._schema.checking import checked
from knockback._text.names import folded

_DAMAGE_DC = 15
_MOST_IMPROVED_CRITICAL = 4
_NO_DAMAGE = {"deals_damage": False, "strength_based": False}

_DOES_DAMAGE = phrase(rf"\b{DAMAGE} \d|\bdamaging\b|\bstrength effect\b")
_OTHER_EFFECT = phrase(rf"\b{OTHER_EFFECT}\b|\bdc (?:spec|fort|will|dog|dodge)")
_POWER_RANK = phrase(r"^[^,;(]{1,80}? (\d{1,4})\b")
# Hero Lab lists the book's equipment by name alone.
_HARMLESS_GEAR = phrase(
    r"\b(?:taser|stun gun|pepper spray|bol[ao]s?|net|flash[- ]?bang|(?:tear|sleep) gas|smoke)\b"
)
_RANGED_GEAR = phrase(
    r"(?:gun|pistol|revolver|rifle|bow|blaster|launcher|grenade|shuriken|boomerang|javelin"
    r"|flamethrower|bomb|missile|rocket|cannon)s?\b"
)
_RANGED = phrase(
    r"\b(?:ranged|increased range)\b|\b(?:blast|snare|dazzle|sleep|suffocation)(?: visuals?)? \d"
)
_CLOSE_AFTER_ALL = phrase(r"\b(?:touch|reduced) range\b")
_AURA = phrase(r"\b(?:aura|reaction)\b")
_CAUSES_KNOCKBACK = phrase(rf"\bcauses? {wording.KNOCKBACK}")
_EXTREME_KNOCKBACK = phrase(rf"\bextreme {wording.KNOCKBACK}")
_LETHAL = phrase(r"(?<!non[- ])\blethal\b")
_PENETRATING = phrase(r"\bpenetrating(?:[ (]{1,2}(?P<rank>\d{1,4})\b(?! extra))?")
_IMPROVED_CRITICAL = phrase(r"\bimproved critical(?: (\d)\b)?")
_MULTIATTACK = phrase(r"\bmulti-?attack\b")
_SELECTIVE = phrase(r"\bselective\b")
_DAMAGE = phrase(rf"{DAMAGE}\b")
_RESISTED_BY = phrase(
    rf"\b(?:alternate resistance|resisted by)\b[^,;]{{0,20}}?\b({DEFENSE})"
    # A bare Dodge or Parry is what the attack check is made against, or what halves an area.
    r"|\b(?:dc|vs)\b[^,;]{0,20}?\b(fort(?:itude)?|will)\b"
)


def read_attacks(draft: Draft, listings: Iterable[Listing], powers: Sequence[Power]) -> None:
    """Add the attacks that do Damage or afflict, and keep the rest as text. Read Strength first."""
    extreme, criticals = extreme_attacks(powers), improved_criticals(powers)
    remaining = iter(listings)
    skipped = []
    for raw in islice(remaining, ATTACK_LIMIT - len(draft.attacks)):
        listing = raw._replace(name=tidy_name(raw.name) or "Attack")
        rank = _damage_rank(draft, listing)
        affliction = affliction_of(draft, listing, beside_damage=rank is not None)
        if rank is None and not affliction:
            skipped += [listing.name] if affliction_rank(listing) is None else []
            keep_line(draft, listing, None)
            continue
        key = "unarmed" if wording.UNARMED.search(listing.name) else folded(listing.name)
        fields = {
            "name": listing.name,
            "bonus": listing.bonus if makes_a_check(listing) else None,
            "ranged": is_ranged(listing),
            "improved_critical": _improved_critical(listing, criticals.get(key, 0)),
            "multiattack": bool(_MULTIATTACK.search(listing.words)),
            "selective": bool(_SELECTIVE.search(listing.words)),
            "area": area_of(draft, listing),
            "affliction": affliction,
            **(_NO_DAMAGE if rank is None else _damage(draft, listing, rank, key in extreme)),
        }
        try:
            attack = checked(fields, Attack)
        except KnockbackError as error:
            draft.note(f"skipped {listing.name}, whose {error}")
            keep_line(draft, listing, None)
            continue
        _check_dc(draft, listing, attack)
        keep_line(draft, listing, attack)
        if any(each.name == attack.name for each in draft.attacks):
            draft.note(f"more than one attack is called {attack.name}.")
        draft.attacks.append(attack)
        draft.made_of |= dict.fromkeys(listing.origins, attack)
    if skipped:
        note = draft.routine_note if skipped == ["Grab"] else draft.note
        note(f"skipped {tidy_names(skipped)}, for which the sheet shows no Damage or Affliction.")
    if next(remaining, None):
        draft.note(f"skipped the attacks past the limit of {ATTACK_LIMIT}.")


def _check_dc(draft: Draft, listing: Listing, attack: Attack) -> None:
    """A lone Damage has one DC, but an area's line may give the one that halves it instead."""
    rank, dc = listing.rank, listing.dc
    if rank is None or dc is None or attack.area or _OTHER_EFFECT.search(listing.remarks):
        return
    if gap := dc - _DAMAGE_DC - rank - 2 * (attack.lethal and dc != _DAMAGE_DC + rank):
        path = f"attacks[{len(draft.attacks)}].damage"
        choices = (
            Choice(name, f"Damage {rank + more}", {path: max(0, attack.damage + more)})
            for name, more in (("rank", 0), ("dc", gap))
        )
        text = f"{listing.name} has Damage {rank} but DC {dc}. Which is right?"
        draft.ask(path, text, listing.remarks, choices)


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
    if wording.UNARMED.search(listing.name) or wording.THROW.match(listing.name):
        return rank
    words = f"{listing.name}, {listing.words}"
    if rank < 0 or _OTHER_EFFECT.search(words) or _HARMLESS_GEAR.search(listing.name):
        return None
    draft.note(f"{listing.name} shows only DC {listing.dc}, which is taken as Damage {rank}.")
    return rank


def _damage(draft: Draft, listing: Listing, rank: int, is_extreme: bool) -> dict[str, Any]:
    words = listing.words
    strength_based = _is_strength_based(draft, listing, rank)
    damage = rank - draft.strength if strength_based else rank
    if damage < 0:
        draft.note(f"{listing.name} is listed at Damage {rank}, but will do {rank - damage}.")
    penetrating = wording.best_ranked(_PENETRATING, words)
    return {
        "damage": max(0, damage),
        "strength_based": strength_based,
        "resisted_by": _resistance(draft, listing),
        "causes_knockback": bool(_CAUSES_KNOCKBACK.search(words)),
        "extreme_knockback": is_extreme or bool(_EXTREME_KNOCKBACK.search(words)),
        "lethal": bool(_LETHAL.search(words)),
        "penetrating": int(penetrating[1] or max(0, rank)) if penetrating else 0,
    }


def _resistance(draft: Draft, listing: Listing) -> str:
    stated = _RESISTED_BY.search(listing.words_about(_DAMAGE))
    defense = wording.defense_called(stated[1] or stated[2]) if stated else "toughness"
    if defense != "parry":
        return defense
    draft.note(f"{listing.name} is resisted by Parry, but rulings will use Toughness.")
    return "toughness"


def is_ranged(listing: Listing) -> bool:
    if has_perception_range(listing):
        return True
    if listing.ranged is not None:
        return listing.ranged
    if _CLOSE_AFTER_ALL.search(listing.power):
        return False
    if wording.THROW.match(listing.name) or _RANGED.search(listing.power):
        return True
    return not listing.power and bool(_RANGED_GEAR.search(listing.name))


def _is_strength_based(draft: Draft, listing: Listing, rank: int) -> bool:
    if listing.strength_based is not None:
        return listing.strength_based
    if wording.STRENGTH_BASED.search(listing.words):
        return True
    strength = draft.strength
    if own_rank := wording.RANKED_DAMAGE.search(listing.power):
        # Equipment lists often leave the words out, but then the sum gives them away.
        return strength != 0 and int(own_rank[1]) + strength == rank
    if wording.UNARMED.search(listing.name) or wording.THROW.match(listing.name):
        return True
    if is_ranged(listing) or rank < strength or not draft.has_strength:
        return False
    is_an_aura = _AURA.search(f"{listing.name}, {listing.remarks}")
    if is_an_aura or _POWER_RANK.match(listing.power) or not makes_a_check(listing):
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
