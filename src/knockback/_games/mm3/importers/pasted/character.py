"""One stat block as a character."""

import re
from itertools import filterfalse

from knockback._engine.found import Found
from knockback._games.mm3.importers.attacks import read_attacks
from knockback._games.mm3.importers.body import read_body
from knockback._games.mm3.importers.draft import Draft
from knockback._games.mm3.importers.leftovers import keep, keep_unused
from knockback._games.mm3.importers.pasted.blocks import BLOCK_LENGTH_LIMIT
from knockback._games.mm3.importers.pasted.brackets import masked
from knockback._games.mm3.importers.pasted.layout import Layout
from knockback._games.mm3.importers.pasted.offense import listing_of
from knockback._games.mm3.importers.pasted.scores import Run, Score
from knockback._games.mm3.importers.pasted.skills import without_skills
from knockback._games.mm3.importers.pasted.titles import POWER_LEVEL
from knockback._games.mm3.importers.pasted.traits import powers_in
from knockback._games.mm3.importers.powers import Power, impervious_in, is_read, read_powers
from knockback._games.mm3.importers.unlisted import completed, with_links_joined
from knockback._games.mm3.importers.wording import EFFECT, phrase
from knockback._schema.fields import RANK_LIMIT
from knockback._text.names import listed, quoted

_ABILITIES = ("strength", "agility", "dexterity")
_DEFENSES = ("dodge", "parry", "toughness", "fortitude", "will")
_HIGHEST_LEVEL = 20
_LEEWAY = 5  # past twice the power level, which no defense may exceed

_WITHOUT_ROLL = phrase(r"(?:\(\+?(\d{1,3}) )?(?:without|w/o) def(?:ensive|\.)? roll")
_REMARK_END = re.compile(r"[,;/()]")
_REMARKED_RANK = re.compile(r"(?<![\w.])\+?\d{1,3}\b")
_NOT_ANOTHER_VALUE = phrase(
    r"\b(?:dc|pp|pts?|points?|cost|ranks?|impervious|imp|lift\w*|tons?|lbs?|kg|vs|versus|against"
    r"|only|without|w/o|base)\b|\dp|^ ?\d+ ?$"
)

_INITIATIVE = phrase(
    r"(?<!improved )(?<!seize )(?<!enhanced )(?<!to )\binit(?:iative)?(?: bonus)?[.:]? ?"
    r"(?:\d{1,3} ?\+ ?\d{1,3} ?= ?)?([+-]?\d{1,4})\b"
)
_MINION_TITLE = phrase(r"\bminion\b|\bmr ?\d")
_MINION_RANK = phrase(r"\bminion rank:? ?\d|\bpl ?\d{1,2}\W{1,4}mr ?\d")
_WEIGHT = phrase(
    r"(?:\bweight|\bwt\.?|(?<=\n)mass)(?: ?: ?| (?=\d))"
    r"(\d[\d,.]{0,20}(?:\x20?[a-z]{1,10}\b(?!:))?|[^\n,;]{1,30})"
)
_MASS_RANK = phrase(r"\bmass(?: rank:?|:? rank) (-?\d{1,2})\b")
_HERO_POINTS = phrase(r"\bhero points?:? (\d{1,2})\b")
_SIZE = phrase(r"\bsize:? ([a-z]{4,10})\b")
_BULLET = "\N{BULLET}"
# These are read wherever they are, and are no traits where they stand apart from any power.
_FIELDS = "|".join(each.pattern for each in (_INITIATIVE, _WEIGHT, _MASS_RANK, _HERO_POINTS))
_READ_ANYWHERE = re.compile(rf"(?:^|(?<=[.{_BULLET}])) ?(?:{_FIELDS})", re.I | re.M)
_LIKE_A_TRAIT = phrase(rf"[a-z)] \(?\+?\d{{1,3}}\b(?![/:.]\d)|\b{EFFECT}\b.{{0,30}}\d")
_STORY = re.compile(r"(?=.*[A-Z])\D{0,200}?(?:\b[a-z']{1,20},? ){3}")
_LIKE_A_LIST = re.compile(rf"^[A-Z][a-z]|(?i:{_LIKE_A_TRAIT.pattern})")
_NO_TRAIT = phrase(
    r"[\W\d]*+(?:(?:totals?|age|height|chapter|role|real|group|unspent|name|hero|player)\b"
    r"|(?:abilities|powers|advantages|defen[sc]es|skills)(?!:? [a-z]))"
)


def read_block(layout: Layout) -> Found:
    """The block's character, or an error if its abilities cannot be told apart."""
    block, text, defenses, defenses_as_printed, sections, attacks, vehicle = layout
    draft = Draft(block.title.name)
    draft.source, draft.defenses = block.source, defenses_as_printed
    if block.title.rival:
        draft.note(f"check the name, which may be {quoted(block.title.rival)}.")
    if len(block.after) >= BLOCK_LENGTH_LIMIT:
        draft.note(f"only the first {BLOCK_LENGTH_LIMIT:,} characters of the block were read.")
    _read_abilities(draft, block.abilities)
    _read_scores(draft, defenses, _DEFENSES)
    _check_defenses(draft, int(_captured(POWER_LEVEL, block.heading) or _HIGHEST_LEVEL))
    _read_toughness_remarks(draft, defenses, defenses_as_printed)

    powers, of_others = powers_in(
        _READ_ANYWHERE.sub(_BULLET, without_skills(draft, sections.traits))
    )
    read_powers(draft, powers)
    weight = int(rank) if (rank := _captured(_MASS_RANK, text)) else _captured(_WEIGHT, text)
    read_body(draft, powers, weight, _captured(_SIZE, block.before))
    draft.values["initiative"] = _initiative(sections.offense, text)
    draft.values["hero_points"] = int(_captured(_HERO_POINTS, text) or 0)
    if _MINION_TITLE.search(block.heading) or _MINION_RANK.search(block.text):
        draft.values["minion"] = True

    listings = with_links_joined([listing_of(line, powers) for line in attacks], powers)
    read_attacks(draft, completed(draft, listings, powers), powers)
    keep_unused(draft, powers)
    for text in filter(None, [*of_others, vehicle]):
        draft.keep(text)
    _account_for_prose(draft, block.preface, _LIKE_A_TRAIT)
    _account_for_prose(draft, sections.prose, _LIKE_A_LIST)
    for power in powers:
        if _STORY.match(power.effect) and is_read(power):
            draft.note(f"{quoted(power.effect)} is like a sentence, but was read as a power.")
    return draft.finish()


def _account_for_prose(draft: Draft, prose: str, like_a_trait: re.Pattern[str]) -> None:
    """A story's words are never powers. But a line among them that is like one is kept."""
    for line in _READ_ANYWHERE.sub(_BULLET, prose).splitlines():
        line = line.strip(" \N{BULLET}.")
        if not line or line in draft.name or POWER_LEVEL.search(line):
            continue
        is_story = _NO_TRAIT.match(line) or _STORY.match(line)
        if (is_read(Power(line)) or like_a_trait.search(line)) and not is_story:
            keep(draft, line, line)
        else:
            draft.unread.append(line)


def _read_abilities(draft: Draft, run: Run) -> None:
    """No answer could mend Strength later, since each attack's Damage is split by it."""
    if garbled := [name.title() for name in ("strength", "agility") if name in run.garbled]:
        raise draft.refusal(
            f"cannot tell which numbers are {listed(garbled)}: they have run together, or some "
            "are missing. Retype them with each number after its label, as in STR 2, STA 1."
        )
    _read_scores(draft, run, _ABILITIES)
    for name, score in run.scores.items():
        if score.rank is not None and name not in run.garbled:
            both = score.rank, score.rank if score.second is None else score.second
            draft.abilities[name] = min(both) if name == "stamina" else max(both)


def _check_defenses(draft: Draft, level: int) -> None:
    for name in _DEFENSES:
        if (rank := draft.values.get(name, 0)) > 2 * level + _LEEWAY:
            text = f"{name.title()} {rank} is far past its power level. What is {name.title()}?"
            draft.ask(name, text, str(rank))
            draft.values[name] = min(rank, RANK_LIMIT)


def _read_scores(draft: Draft, run: Run, names: tuple[str, ...]) -> None:
    if unclear := run.garbled | (run.orphans - run.scores.keys()):
        draft.note(f"no sure value was found for {listed(sorted(map(str.title, unclear)))}.")
    if run.in_columns:
        labels = listed(name.title() for name in names)
        draft.note(f"{labels} came in broken columns, and were matched in order. Check them.")
    for name in names:
        if name not in run.scores or name in run.garbled:
            draft.mark_unread(name)
        elif (rank := run.scores[name].rank) is None:
            draft.mark_absent(name)
        else:
            _read_score(draft, name, rank, run.scores[name])


def _read_score(draft: Draft, name: str, first: int, score: Score) -> None:
    """With every power on, so that Strength and Toughness agree. Styles put that first or last."""
    remarks = filterfalse(_NOT_ANOTHER_VALUE.search, _REMARK_END.split(score.aside))
    others = [int(rank) for remark in remarks for rank in _REMARKED_RANK.findall(remark)]
    others += [] if score.second is None else [score.second]
    rank = draft.values[name] = max([first, *others])
    if rank > first or (name in _ABILITIES and score.second is not None):
        draft.note(f"{name.title()} has more than one value, and is taken as the highest, {rank}.")


def _initiative(offense: str, text: str) -> int | None:
    """The one among the attacks, or else the best stated: a power's words may name it too."""
    if stated := _INITIATIVE.search(masked(offense)):
        return int(stated[1])
    mentions = [*_INITIATIVE.finditer(masked(text))]
    opening = [each for each in mentions if text[each.start() - 1] == "\n"]
    return next((int(each[1]) for each in opening or mentions[::-1]), None)


def _read_toughness_remarks(draft: Draft, run: Run, printed: str) -> None:
    """What the defenses themselves, and their footnotes, say of Impervious and Defensive Roll."""
    toughness = run.scores.get("toughness")
    if toughness is None or toughness.rank is None:
        return
    if impervious := impervious_in(Power(printed), draft.values["toughness"]):
        draft.values["impervious"] = impervious
    if without := _WITHOUT_ROLL.search(printed):
        unrolled = int(without[1]) if without[1] else toughness.second
        if unrolled is not None:
            draft.values["defensive_roll"] = max(0, toughness.rank - unrolled)


def _captured(pattern: re.Pattern[str], text: str) -> str:
    match = pattern.search(text)
    return match[1] if match else ""
