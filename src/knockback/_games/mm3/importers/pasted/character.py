"""One stat block as a character."""

import re

from knockback._engine.found import Found
from knockback._games.mm3.importers.attacks import assumed_unarmed, read_attacks
from knockback._games.mm3.importers.body import read_body
from knockback._games.mm3.importers.draft import Draft
from knockback._games.mm3.importers.pasted.layout import Layout
from knockback._games.mm3.importers.pasted.offense import listings_in
from knockback._games.mm3.importers.pasted.scores import Run, Score
from knockback._games.mm3.importers.pasted.traits import Traits
from knockback._games.mm3.importers.powers import Power, impervious_in, read_powers
from knockback._games.mm3.importers.wording import phrase
from knockback._schema.typed import read_integer
from knockback._text.names import listed, quoted

_ABILITIES = ("strength", "agility")
_DEFENSES = ("dodge", "parry", "toughness")

_WITHOUT_ROLL = phrase(r"(?:\(\+?(\d{1,3}) )?(?:without|w/o) def(?:ensive|\.)? roll")
_WITH_ROLL = phrase(r"(\d{1,3}) (?:with )?d(?:ef(?:ensive)?)?\.? ?roll")
_NUMBER = re.compile(r"(?<!DC )(?<!\d)\d{1,3}(?!\d| ?p)", re.I)

_INITIATIVE = phrase(r"(?<!improved )(?<!seize )\binit(?:iative)?[.:]? ?([+-]?\d{1,4})\b")
_MINION_TITLE = phrase(r"\bminion\b|\bmr ?\d")
_MINION_RANK = phrase(r"\bminion rank:? ?\d")
_WEIGHT = phrase(r"\b(?:weight|wt\.?)(?: ?: ?| (?=\d))(\d[\d,.]{0,20} ?[a-z]{0,10}|[^\n,;]{1,30})")
_SIZE = phrase(r"\bsize:? ([a-z]{4,10})\b")

_ACROBATICS = r"(?<!enhanced )\bacrobatics:? ?"
_ACROBATICS_FORMS = (
    phrase(
        rf"{_ACROBATICS}(?P<ranks>\d{{1,3}}|-)?(?: ranks?)? ?"
        r"\((?P<bonus>[+-] ?\d{1,3}|\d{1,3}(?=\)))"
    ),
    phrase(rf"{_ACROBATICS}(?P<ranks>\d{{1,3}}) ?[+-] ?\d{{1,3}} ?= ?(?P<bonus>[+-]?\d{{1,3}})"),
    phrase(rf"{_ACROBATICS}(?P<ranks>)(?:\+\d{{1,3}} ?\((?=[+-]))?(?P<bonus>[+-]\d{{1,3}})"),
    phrase(rf"{_ACROBATICS}(?P<ranks>\d{{1,3}})(?P<bonus>)"),
)


def read_block(layout: Layout) -> Found:
    """The block's character, or an error if its numbers cannot be told apart."""
    block, text, defenses, defenses_as_printed, sections = layout
    draft = Draft(block.name)
    if defenses is None:
        raise draft.refusal("the block has no Dodge, Parry or Toughness. Was it cut short?")
    _read_abilities(draft, block.abilities)
    _read_defenses(draft, defenses)
    _read_toughness_remarks(draft, defenses, defenses_as_printed)

    traits = Traits(sections.traits)
    powers = traits.powers()
    read_powers(draft, powers)
    _read_acrobatics(draft, sections.traits)
    read_body(draft, powers, _captured(_WEIGHT, text), _captured(_SIZE, block.before))
    if initiative := _captured(_INITIATIVE, text):
        draft.values["initiative"] = int(initiative)
    if _MINION_TITLE.search(block.title) or _MINION_RANK.search(text):
        draft.values["minion"] = True

    fighting = block.abilities.scores.get("fighting", Score(None)).rank
    listings = listings_in(sections.offense, traits)
    read_attacks(draft, listings or assumed_unarmed(draft, fighting), powers)
    return draft.finish()


def _read_abilities(draft: Draft, run: Run) -> None:
    for name, score in _read_scores(draft, run, _ABILITIES).items():
        # Some styles print the powered rank first and some last.
        if score.rank is not None and score.second is not None:
            rank = draft.values[name] = max(score.rank, score.second)
            draft.note(f"{name.title()} is {score.rank}/{score.second}, and is taken as {rank}.")


def _read_defenses(draft: Draft, run: Run) -> None:
    for name, score in _read_scores(draft, run, _DEFENSES).items():
        others = [score.second or 0, *map(int, _NUMBER.findall(score.aside))]
        if score.rank is None or max(others) <= max(0, score.rank):
            continue
        if with_roll := _WITH_ROLL.search(score.aside):
            draft.values[name] = max(score.rank, int(with_roll[1]))
        draft.note(f"{name.title()} has more than one value, and is taken as {draft.values[name]}.")


def _read_scores(draft: Draft, run: Run, names: tuple[str, ...]) -> dict[str, Score]:
    """Copy the wanted ranks, and give back their scores as printed."""
    if garbled := [name.title() for name in names if name in run.garbled]:
        raise draft.refusal(
            f"cannot tell which numbers are {listed(garbled)}: they have run together, or some "
            "are missing. Retype them with each number after its label, as in STR 2, STA 1."
        )
    if run.in_columns:
        labels = listed(name.title() for name in names)
        draft.note(f"{labels} came in broken columns, and were matched in order. Check them.")
    for name in names:
        if name not in run.scores:
            draft.mark_unread(name)
        elif run.scores[name].rank is None:
            draft.mark_absent(name)
        else:
            draft.values[name] = run.scores[name].rank
    return {name: run.scores[name] for name in names if name in run.scores}


def _read_toughness_remarks(draft: Draft, run: Run, printed: str) -> None:
    """What the defenses themselves, and their footnotes, say of Impervious and Defensive Roll."""
    toughness = run.scores.get("toughness")
    if toughness is None or toughness.rank is None:
        return
    if impervious := impervious_in(Power(printed), toughness.rank):
        draft.values["impervious"] = impervious
    if without := _WITHOUT_ROLL.search(printed):
        unrolled = int(without[1]) if without[1] else toughness.second
        if unrolled is not None:
            draft.values["defensive_roll"] = max(0, toughness.rank - unrolled)


def _read_acrobatics(draft: Draft, traits: str) -> None:
    skill = next(filter(None, (form.search(traits) for form in _ACROBATICS_FORMS)), None)
    if not skill or skill["ranks"] in ("0", "-"):
        return
    if skill["bonus"]:
        draft.values["acrobatics"] = read_integer(skill["bonus"])
        return
    bonus = draft.values["acrobatics"] = int(skill["ranks"]) + draft.values.get("agility", 0)
    draft.note(f"{quoted(skill[0])} is taken as ranks, which with Agility makes {bonus:+}.")


def _captured(pattern: re.Pattern[str], text: str) -> str:
    match = pattern.search(text)
    return match[1] if match else ""
