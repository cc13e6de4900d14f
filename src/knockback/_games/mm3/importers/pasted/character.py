"""One stat block as a character."""

import re

from knockback._engine.found import Found
from knockback._games.mm3.importers.attacks import assumed_unarmed, read_attacks
from knockback._games.mm3.importers.body import read_body
from knockback._games.mm3.importers.draft import SELDOM_USED, Draft
from knockback._games.mm3.importers.pasted.blocks import BLOCK_LENGTH_LIMIT
from knockback._games.mm3.importers.pasted.brackets import masked
from knockback._games.mm3.importers.pasted.layout import Layout
from knockback._games.mm3.importers.pasted.offense import listing_of
from knockback._games.mm3.importers.pasted.scores import Run, Score
from knockback._games.mm3.importers.pasted.traits import Traits
from knockback._games.mm3.importers.powers import Power, impervious_in, read_powers
from knockback._games.mm3.importers.reminders import read_reminders
from knockback._games.mm3.importers.wording import phrase
from knockback._schema.typed import read_integer
from knockback._text.names import listed, quoted

_ABILITIES = ("strength", "agility", "dexterity")
_DEFENSES = ("dodge", "parry", "toughness", "fortitude", "will")
_SKILLS = {"acrobatics": "agility", "athletics": "strength"}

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
_WEIGHT = phrase(r"\b(?:weight|wt\.?)(?: ?: ?| (?=\d))(\d[\d,.]{0,20} ?[a-z]{0,10}|[^\n,;]{1,30})")
_SIZE = phrase(r"\bsize:? ([a-z]{4,10})\b")

_SKILL_FORMS = {
    skill: [
        phrase(rf"(?<!enhanced )\b{skill}:? ?{form}")
        for form in (
            r"(?P<ranks>\d{1,3}|-)?(?: ranks?)? ?\((?P<bonus>[+-] ?\d{1,3}|\d{1,3}(?=\)))",
            r"(?P<ranks>\d{1,3}) ?[+-] ?\d{1,3} ?= ?(?P<bonus>[+-]?\d{1,3})",
            r"(?P<ranks>)(?:\+\d{1,3} ?\((?=[+-]))?(?P<bonus>[+-]\d{1,3})",
            r"(?P<ranks>\d{1,3})(?P<bonus>)",
        )
    ]
    for skill in _SKILLS
}


def read_block(layout: Layout) -> Found:
    """The block's character, or an error if its numbers cannot be told apart."""
    block, text, defenses, defenses_as_printed, sections, attacks = layout
    draft = Draft(block.name)
    if defenses is None:
        raise draft.refusal("the block has no Dodge, Parry or Toughness. Was it cut short?")
    if len(block.after) >= BLOCK_LENGTH_LIMIT:
        draft.note(f"only the first {BLOCK_LENGTH_LIMIT:,} characters of the block were read.")
    _read_scores(draft, block.abilities, _ABILITIES)
    _read_scores(draft, defenses, _DEFENSES)
    _read_toughness_remarks(draft, defenses, defenses_as_printed)

    traits = Traits(sections.traits)
    powers = traits.powers()
    read_powers(draft, powers)
    read_reminders(draft, powers)
    for skill, ability in _SKILLS.items():
        _read_skill(draft, skill, ability, sections.traits)
    read_body(draft, powers, _captured(_WEIGHT, text), _captured(_SIZE, block.before))
    draft.values["initiative"] = _initiative(sections.offense, text)
    if _MINION_TITLE.search(block.title) or _MINION_RANK.search(text):
        draft.values["minion"] = True

    fighting = block.abilities.scores.get("fighting", Score(None)).rank
    listings = [listing_of(line, traits) for line in attacks]
    read_attacks(draft, listings or assumed_unarmed(draft, fighting), powers)
    return draft.finish()


def _read_scores(draft: Draft, run: Run, names: tuple[str, ...]) -> None:
    needed = [name for name in names if name not in SELDOM_USED]
    if garbled := [name.title() for name in needed if name in run.garbled]:
        raise draft.refusal(
            f"cannot tell which numbers are {listed(garbled)}: they have run together, or some "
            "are missing. Retype them with each number after its label, as in STR 2, STA 1."
        )
    if run.in_columns:
        labels = listed(name.title() for name in names)
        draft.note(f"{labels} came in broken columns, and were matched in order. Check them.")
    if run.page_number:
        labels = listed(name.title() for name in names)
        draft.note(f"a lone {run.page_number} was taken for a page number. Check {labels}.")
    for name in names:
        if name not in run.scores or name in run.garbled:
            draft.mark_unread(name)
        elif (rank := run.scores[name].rank) is None:
            draft.mark_absent(name)
        else:
            _read_score(draft, name, rank, run.scores[name])


def _read_score(draft: Draft, name: str, first: int, score: Score) -> None:
    """With every power on, so that Strength and Toughness agree. Styles put that first or last."""
    remarks = [
        each for each in _REMARK_END.split(score.aside) if not _NOT_ANOTHER_VALUE.search(each)
    ]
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


def _read_skill(draft: Draft, name: str, ability: str, traits: str) -> None:
    skill = next(filter(None, (form.search(traits) for form in _SKILL_FORMS[name])), None)
    if not skill or skill["ranks"] in ("0", "-"):
        return
    if skill["bonus"]:
        draft.values[name] = read_integer(skill["bonus"])
        return
    bonus = draft.values[name] = int(skill["ranks"]) + draft.values.get(ability, 0)
    draft.note(f"{quoted(skill[0])} is taken as ranks, and with {ability.title()} as {bonus:+}.")


def _captured(pattern: re.Pattern[str], text: str) -> str:
    match = pattern.search(text)
    return match[1] if match else ""
