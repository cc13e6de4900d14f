"""Attack powers that a sheet's list of attacks leaves out, or lists in two halves."""

import re
from collections.abc import Sequence
from itertools import pairwise

from knockback._engine.ledger import tidy_name
from knockback._games.mm3.importers import wording
from knockback._games.mm3.importers.afflictions import affliction_rank
from knockback._games.mm3.importers.areas import is_area, makes_a_check
from knockback._games.mm3.importers.attacks import assumed_unarmed, is_ranged
from knockback._games.mm3.importers.draft import Draft
from knockback._games.mm3.importers.listing import ATTACK_LIMIT, Listing
from knockback._games.mm3.importers.powers import Power
from knockback._games.mm3.importers.reminders import is_a_reaction
from knockback._games.mm3.importers.wording import DAMAGE, EFFECT, phrase
from knockback._text.names import folded

_LONGEST_NAME = 4  # in spaces: more words than that are a remark
_NO_ATTACK = phrase(r"\b(?:immun|deflect|healing|enhanced|summon|variable)")
_ANOTHER_EFFECT = phrase(rf"\b{EFFECT} \d")
_BARE_NAME = re.compile(r"[^,;(]{1,60}")
_ONLY_AN_EFFECT = phrase(rf"{DAMAGE}\b")
_LINKED = phrase(r"\blinked(?: to\b| ?[,;)]|$)")
_ACCURATE = phrase(r"\b(in)?accurate\b(?! attack)(?: (\d)\b)?")
_ADVANTAGE = phrase(r"(?:^|(?=\w{5,6} attack \d))(close|ranged) attack\b(?:[ :(]{1,2}(\d{1,2}))?")


def completed(draft: Draft, listed: list[Listing], powers: Sequence[Power]) -> list[Listing]:
    """Each with a bonus, or Unarmed if there is none, and then the powers that were left out."""
    listed = [_with_bonus(draft, each, powers) for each in listed]
    listed = listed or assumed_unarmed(draft, _bonus_of(draft, Listing("Unarmed"), powers))
    return with_unlisted(draft, listed, powers)


def with_unlisted(draft: Draft, listed: list[Listing], powers: Sequence[Power]) -> list[Listing]:
    """A power with no name of its own is the listed attack of its rank, if there is one."""
    listings = [*listed]
    taken = {power for listing in listed for power in listing.origins}
    for power in powers:
        if power in taken or len(listings) > ATTACK_LIMIT or not (own := _listing(draft, power)):
            continue
        if power.label and any(folded(each.name) == folded(own.name) for each in listings):
            continue
        twins = (at for at, each in enumerate(listings) if not power.label and _is_twin(each, own))
        if (at := next(twins, None)) is None:
            listings.append(_with_bonus(draft, own, powers))
        else:
            listings[at] = listings[at]._replace(power=own.power, origins=own.origins)
    return listings


def _with_bonus(draft: Draft, listing: Listing, powers: Sequence[Power]) -> Listing:
    """An attack with no bonus would never miss, so its bonus is worked out as the game does."""
    if listing.bonus is not None or not makes_a_check(listing):
        return listing
    bonus = _bonus_of(draft, listing, powers)
    draft.note(f"{tidy_name(listing.name)} has no attack bonus listed, and is given {bonus:+}.")
    return listing._replace(bonus=bonus)


def _bonus_of(draft: Draft, listing: Listing, powers: Sequence[Power]) -> int:
    """The combat skill of the attack's name or else the ability, with advantages and Accurate."""
    kind, ability = ("ranged", "dexterity") if is_ranged(listing) else ("close", "fighting")
    name = folded(listing.name).removesuffix("s")
    fields = ((skill.partition(" combat: "), total) for skill, total in draft.skills.items())
    trained = ((field, total) for (its, _, field), total in fields if its == kind and field)
    skills = [total for field, total in trained if name in field or field.removesuffix("s") in name]
    named = ((_ADVANTAGE.search(each.effect), each.rank) for each in powers)
    advantages = [int(it[2] or rank or 1) for it, rank in named if it and it[1].lower() == kind]
    accurate = _ACCURATE.search(listing.power)
    aim = int(accurate[2] or 1) * (-2 if accurate[1] else 2) if accurate else 0
    return max(skills, default=draft.abilities.get(ability, 0)) + max(advantages, default=0) + aim


def with_links_joined(listings: list[Listing], powers: Sequence[Power]) -> list[Listing]:
    """Hero Lab lists a Damage and the Affliction that is linked to it as two attacks."""
    by_power = {each.origins[0]: each for each in listings if each.origins}
    for at, pair in enumerate(pairwise(powers)):
        if not (_LINKED.search(pair[1].effect) and all(power in by_power for power in pair)):
            continue
        harm, rider = sorted(map(by_power.__getitem__, pair), key=_afflicts)
        if wording.RANKED_DAMAGE.search(harm.power) and _afflicts(rider) and not _afflicts(harm):
            holder = powers[at - 1].effect.partition("(")[0] if at else ""
            joined = harm._replace(
                name=holder if holder and _ONLY_AN_EFFECT.fullmatch(harm.name) else harm.name,
                power=f"{harm.power}, Linked {rider.power}, {rider.remarks}",
                origins=pair,
            )
            listings = [joined if each is harm else each for each in listings if each is not rider]
            del by_power[pair[1]]
    return listings


def _afflicts(listing: Listing) -> bool:
    return affliction_rank(listing) is not None


def _listing(draft: Draft, power: Power) -> Listing | None:
    words = power.effect.removeprefix(power.label).strip(' :,"-')
    outside, damage = words.partition("(")[0], wording.RANKED_DAMAGE.search(words)
    is_a_mention = _ANOTHER_EFFECT.search(outside) and not wording.RANKED_EFFECT.search(outside)
    is_a_remark = (
        wording.SENTENCE.search(wording.RANKED_EFFECT.split(outside)[0])
        or power.label.count(" ") > _LONGEST_NAME
    )
    if is_a_mention or is_a_remark or _NO_ATTACK.search(outside) or is_a_reaction(power):
        return None
    name = power.label.strip(' "') or "".join(_BARE_NAME.findall(words)[:1])
    rank = damage and int(damage[1]) + draft.strength * bool(wording.STRENGTH_BASED.search(words))
    listing = Listing(name, rank=rank, power=words, origins=(power,))
    return listing if damage or _afflicts(listing) else None


def _is_twin(listed: Listing, own: Listing) -> bool:
    if listed.origins or wording.UNARMED.search(listed.name) or wording.THROW.match(listed.name):
        return False
    same_rank = listed.rank == own.rank and affliction_rank(listed) in (None, affliction_rank(own))
    is_known = listed.rank is not None or _afflicts(listed)
    return same_rank and is_known and is_area(own) >= is_area(listed)
