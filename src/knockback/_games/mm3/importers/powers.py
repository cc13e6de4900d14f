"""The powers and advantages that a fight depends on, recognised by their names."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple, get_args

from knockback._games.mm3.importers import wording
from knockback._games.mm3.importers.draft import Draft
from knockback._games.mm3.importers.wording import CRITICAL_HITS, KNOCKBACK, phrase
from knockback._games.mm3.request import CombatOption
from knockback._text.names import folded


class Power(NamedTuple):
    """A power or an advantage in the game's own terms, such as `Flight 5, Wings`.

    `rank` is for sheets that keep the rank apart from those words. `label` is the character's own
    name for it, and `printed` is all of it as the sheet has it, where `effect` is not.
    """

    effect: str
    rank: int | None = None
    active: bool = True
    label: str = ""
    printed: str = ""


_HIGHEST_RANK = 50
_UNIT = r"(?:points?|pp|pts|miles?|mph|feet|ft|km|per)"
_RANK = rf"(?:[ :(]{{1,3}}(?:ranks? )?(?P<rank>\d{{1,4}})\b(?![,.]\d| ?{_UNIT}\b))"
_PHRASE_ENDS = r"(?!\x20?[a-z:])"
_NOT_AIMED_AT_OTHERS = r"(?<!weaken )(?<!nullify )"

_FLIGHT, _SPEED, _LEAPING, GROWTH, SHRINKING, _REGENERATION = (
    phrase(rf"{_NOT_AIMED_AT_OTHERS}\b{name}(?:{_RANK}|{_PHRASE_ENDS})")
    for name in ("flight", "speed", "leaping", "growth", "shrinking", "regeneration")
)
_CRAWLING = r"wall[- ]{0,2}crawl(?:ing)?"
_WALL_CRAWLING = phrase(rf"\b{_CRAWLING}{_RANK}?")
_ONLY_WALL_CRAWLING = phrase(rf"\bmovement (\d) ?\({_CRAWLING}\)")
_DEFENSIVE_ROLL = phrase(rf"(?<!without )\bdefensive roll{_RANK}?")
_WITHSTAND_DAMAGE = phrase(r"\bwithstand damage\b")
_INSTANT_UP = phrase(r"\binstant[- ]up\b")

_EVASION = phrase(rf"\bevasion(?:{_RANK}|{_PHRASE_ENDS})")
_TAKEDOWN = phrase(rf"\btake-?down(?: attack)?(?:{_RANK}|{_PHRASE_ENDS})")
_COMBAT_OPTIONS = {
    option: phrase(rf"\b{option.replace('_', '[- ]{1,2}')}\b") for option in get_args(CombatOption)
}
_SAFE_FALL = phrase(r"\bsafe[- ]fall\b")
_PRONE_FIGHTING = phrase(r"\bprone fighting\b")
_IMPROVED_DEFENSE = phrase(r"\bimproved defen[sc]e\b")

_SUFFERED = rf"(?<!causes )(?<!extreme ){KNOCKBACK}"
_LISTED = r"(?:[^()]|\([^()]{0,60}\))"
_IMMUNITY = phrase(
    rf"\bimmun(?:ity|e)\b[^()]{{0,60}}?(?:\({_LISTED}{{0,600}}?)?{_SUFFERED}|{KNOCKBACK} immunity"
)
_CRITICAL_IMMUNITY = phrase(
    rf"\bimmun(?:ity|e)\b[^()]{{0,60}}?(?:\({_LISTED}{{0,600}}?)?\b{CRITICAL_HITS}\b"
)
_HALF = phrase(r"\bhalf[- ]effect\b")

_SUBJECT = r"(?: ?\((?P<within>[^()]{1,80})\)|: ?(?P<after>[^,;:.\n]{1,80}))"
_EXTREME = phrase(rf"\bextreme {KNOCKBACK}(?: \d\b)?{_SUBJECT}?")
_IMPROVED_CRITICAL = phrase(rf"\bimproved critical{_RANK}?{_SUBJECT}(?: (?P<last>\d)\b)?")
_ALL_OF_STRENGTH = ("", "str", "strength", "strength-based")

_IMPERVIOUS = phrase(
    r"(?:\+(?P<before>\d{1,4})(?:\x20|\n(?=impervious\))))?"
    r"\bimpervious(?![ (]{1,2}(?:will|fort|dodge|parry))"
    r"(?: toughness| defense|(?: \w{1,12})? protection| force field)?"
    rf"(?:{_RANK}(?P<extra> extra)?|{_PHRASE_ENDS})"
)
_PROTECTION = phrase(rf"\b(?:protection|force field){_RANK}?")
# One search that spares most entries all the others.
_WORTH_READING = phrase(
    r"flight|speed|regen|crawl|roll|withstand|instant|evasion|fall|prone|improved|immun|knock|imperv"
    r"|leap|down|attack"
)


def read_powers(draft: Draft, powers: Sequence[Power]) -> None:
    """Fill in what the powers grant. Toughness, and any Impervious the sheet totals, come first."""
    powers = [power for power in powers if _WORTH_READING.search(power.effect)]
    for field, name, pattern, reader in _READERS:
        on, off = _best(powers, pattern, reader)
        so_far, counts_if_off = draft.values.get(field, on), field in _EVEN_IF_OFF
        draft.values[field] = max(on, off, so_far) if counts_if_off else on or so_far
        if off > on and counts_if_off:
            draft.routine_note(f"{name} is switched off on the sheet, but was counted.")
        elif off > on:
            draft.note(f"{name} is switched off on the sheet, and was left out.")
    draft.values["combat_options"] = [
        option for option, name in _COMBAT_OPTIONS.items() if _best(powers, name, _has)[0]
    ]
    _read_impervious(draft, powers)
    if any(_IMMUNITY.search(power.effect) and _HALF.search(power.effect) for power in powers):
        draft.note("Immunity to Knockback may be limited to half effect. Check whether it counts.")


def without_what_is_read(power: Power, words: str) -> str:
    """`words` of the power, less those that have filled in a field of the sheet."""
    if not _WORTH_READING.search(words):
        return words
    names = [
        pattern
        for field, _, pattern, reader in _READERS
        if (power.active or field in _EVEN_IF_OFF) and reader(pattern, power)
    ]
    if power.active:
        names += [*_COMBAT_OPTIONS.values(), _IMPERVIOUS]
    for name in names:
        words = name.sub(" ", words)
    return words


def is_read(power: Power) -> bool:
    return without_what_is_read(power, power.effect) != power.effect


def impervious_in(power: Power, toughness: int) -> int:
    """Unranked Impervious covers the Protection beside it, or else all of `toughness`."""
    match = wording.best_ranked(_IMPERVIOUS, power.effect)
    if not match:
        return 0
    stated = int(match["rank"] or match["before"] or 0)
    if stated and not match["extra"]:
        return stated
    return stated + (rank_of(_PROTECTION, power) or power.rank or toughness)


def extreme_attacks(powers: Sequence[Power]) -> set[str]:
    """The folded names of the attacks that Extreme Knockback was bought for, one by one."""
    return {
        _subject(match)
        for power in powers
        if power.active
        for match in _EXTREME.finditer(power.effect)
    }


def improved_criticals(powers: Sequence[Power]) -> dict[str, int]:
    """Ranks of Improved Critical, by the folded name of the attack. A list shares its ranks."""
    return {
        name.strip(): max(1, int(match["rank"] or match["last"] or power.rank or 1) // len(names))
        for power in powers
        if power.active
        for match in _IMPROVED_CRITICAL.finditer(power.effect)
        for names in [_subject(match).split(",")]
        for name in names
    }


def _subject(match: re.Match[str]) -> str:
    return folded(match["within"] or match["after"] or "")


def rank_of(name: re.Pattern[str], power: Power) -> int:
    """A name with no rank is only a mention, as in `Limited to Flight`.

    So is one with a number that no rank reaches, which is a distance or a page.
    """
    ranks = (int(match["rank"] or 0) for match in name.finditer(power.effect))
    return max((rank for rank in ranks if rank <= _HIGHEST_RANK), default=0)


def _best(powers: Sequence[Power], name: re.Pattern[str], reader: "_Reader") -> tuple[int, int]:
    """The most that any power grants, among those switched on and among those switched off."""
    nothing = reader(name, Power(""))
    on = max((reader(name, power) for power in powers if power.active), default=nothing)
    off = max((reader(name, power) for power in powers if not power.active), default=nothing)
    return on, off


def _read_impervious(draft: Draft, powers: Sequence[Power]) -> None:
    toughness = max(0, draft.values.get("toughness", 0) - draft.values["defensive_roll"])
    granted = [(power, rank) for power in powers if (rank := impervious_in(power, toughness))]
    if not all(power.active for power, _ in granted):
        draft.note("some Impervious is switched off on the sheet, and was left out.")
    counted = [(power, rank) for power, rank in granted if power.active]
    total = sum(rank for _, rank in counted)
    if (stated := draft.values.get("impervious")) is not None:
        if total not in (0, stated):
            draft.note(f"Impervious is taken as the defenses' {stated}, not the powers' {total}.")
        return
    draft.values["impervious"] = total
    if len(counted) > 1:
        draft.note(f"Impervious {total} is the sum of {len(counted)} powers. Do they stack?")
    elif counted and not impervious_in(counted[0][0], toughness=0):
        draft.note(f"Impervious has no rank, so it is taken to cover all {total} of Toughness.")


def _wall_crawling_in(name: re.Pattern[str], power: Power) -> int:
    """A Movement power's rank is shared among its modes, so it counts only for a sole mode."""
    ranks = [int(match["rank"] or 1) for match in name.finditer(power.effect)]
    if sole_mode := _ONLY_WALL_CRAWLING.search(power.effect):
        ranks.append(int(sole_mode[1]))
    return min(2, max(ranks, default=0))


def _advantage_rank(name: re.Pattern[str], power: Power) -> int:
    """A rank that is kept apart is the advantage's only if the advantage is the whole item."""
    ranks = (
        int(match["rank"] or (power.rank if match.start() == 0 else 0) or 1)
        for match in name.finditer(power.effect)
    )
    return max(ranks, default=0)


def _has_extreme_strength(name: re.Pattern[str], power: Power) -> bool:
    """Unqualified, the advantage covers Strength, unless it is part of one attack's power."""
    subjects = {_subject(match) for match in name.finditer(power.effect)}
    if wording.RANKED_DAMAGE.search(power.effect):
        subjects.discard("")
    return not subjects.isdisjoint(_ALL_OF_STRENGTH)


def _up_to_two(name: re.Pattern[str], power: Power) -> int:
    return min(2, _advantage_rank(name, power))


def _has(name: re.Pattern[str], power: Power) -> bool:
    return bool(name.search(power.effect))


_Reader = Callable[[re.Pattern[str], Power], int]
_READERS: tuple[tuple[str, str, re.Pattern[str], _Reader], ...] = (
    ("defensive_roll", "Defensive Roll", _DEFENSIVE_ROLL, _advantage_rank),
    ("knockback_immunity", "Immunity to Knockback", _IMMUNITY, _has),
    ("withstand_damage", "Withstand Damage", _WITHSTAND_DAMAGE, _has),
    ("extreme_knockback", "Extreme Knockback", _EXTREME, _has_extreme_strength),
    ("instant_up", "Instant Up", _INSTANT_UP, _has),
    ("evasion", "Evasion", _EVASION, _up_to_two),
    ("takedown", "Takedown", _TAKEDOWN, _up_to_two),
    ("regeneration", "Regeneration", _REGENERATION, rank_of),
    ("prone_fighting", "Prone Fighting", _PRONE_FIGHTING, _has),
    ("improved_defense", "Improved Defense", _IMPROVED_DEFENSE, _has),
    ("critical_immunity", "Immunity to Critical Hits", _CRITICAL_IMMUNITY, _has),
    ("can_fly", "Flight", _FLIGHT, lambda name, power: rank_of(name, power) > 0),
    ("speed", "Flight", _FLIGHT, rank_of),
    ("speed", "Speed", _SPEED, rank_of),
    ("leaping", "Leaping", _LEAPING, rank_of),
    ("wall_crawling", "Wall-Crawling", _WALL_CRAWLING, _wall_crawling_in),
    ("safe_fall", "Safe Fall", _SAFE_FALL, _has),
)
# These change no total on the sheet, and whoever has them can switch them on at will.
_EVEN_IF_OFF = ("can_fly", "speed", "leaping", "wall_crawling", "safe_fall")
