"""The GM's answers to what an import asks, each written `[NAME:]FIELD=VALUE`."""

import re
from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from knockback._engine.accounts import Account, SheetQuestion
from knockback._engine.found import Found
from knockback._engine.request import Sheet
from knockback._errors import KnockbackError
from knockback._games.registry import GAMES
from knockback._importers.cast import with_totals
from knockback._schema.checking import checked
from knockback._schema.fields import fields_of
from knockback._schema.typed import plain_key, read_value
from knockback._text.names import folded, listed, quoted

_NAMED = 5
_ANSWER = re.compile(r"(?:(?P<name>.*):)?(?P<field>[^:=]+)=(?P<value>[^=]+)")
_PATH = re.compile(r"(?:attacks\[(\d{1,3})\]\.)?(.*)", re.DOTALL)


def check_answered(found: Found, way_out: str) -> None:
    """Refuse while any question is open. `way_out` says how this door takes answers."""
    if questions := found.questions:
        more = f" There are {len(questions) - _NAMED:,} more." if questions[_NAMED:] else ""
        raise KnockbackError(f"{' '.join(questions[:_NAMED])}{more} {way_out}", "answer")


def answered(found: Found, answers: Sequence[str], waive: bool = False) -> Found:
    """An answer with no name is for all who are still asked that. `waive` drops the rest."""
    cast = found.cast
    for answer in sorted(answers, key=lambda answer: ":" not in answer):
        parts = _ANSWER.fullmatch(answer[:1000])
        asked = [
            (at, question)
            for at, (sheet, account) in enumerate(cast)
            for question in account.questions
            if parts and question.field == plain_key(parts["field"])
            if not parts["name"] or folded(parts["name"]) == folded(sheet.name or "")
        ]
        if not (parts and asked):
            raise KnockbackError(
                f"{quoted(answer)} answers no open question. Write FIELD=VALUE, or "
                "NAME:FIELD=VALUE with the character's whole name.",
                "answer",
            )
        for at, question in asked:
            cast[at] = _settled(*cast[at], question, parts["value"])
    if waive:
        cast = [(sheet, replace(account, questions=())) for sheet, account in cast]
    return with_totals(found.with_cast(cast)) if answers else found.with_cast(cast)


def _settled(
    sheet: Sheet, account: Account, question: SheetQuestion, answer: str
) -> tuple[Sheet, Account]:
    """One character after one answer, which is a choice's name or a value."""
    values = msgspec.json.decode(msgspec.json.encode(sheet))
    for path, value in _changes(sheet, question, answer).items():
        attack, name = _steps(path)
        if attack is not None and attack >= len(values["attacks"]):
            raise KnockbackError(f"{quoted(sheet.name)} has no {quoted(path)}.", "answer")
        (values if attack is None else values["attacks"][attack])[name] = value
    others = tuple(each for each in account.questions if each is not question)
    return checked(values, type(sheet)), replace(account, questions=others)


def _changes(sheet: Sheet, question: SheetQuestion, answer: str) -> dict[str, Any]:
    choices = {choice.name: choice.changes for choice in question.choices}
    if folded(answer) in choices:
        return choices[folded(answer)]
    attack, name = _steps(question.field)
    if field := fields_of(type(sheet) if attack is None else GAMES[sheet.game].attack).get(name):
        return {question.field: read_value(field, answer)}
    raise KnockbackError(f"Answer with {listed(map(quoted, choices), 'or')}.", "answer")


def _steps(path: str) -> tuple[int | None, str]:
    attack, name = _PATH.findall(path)[0]
    return int(attack) if attack else None, name
