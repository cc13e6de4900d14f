"""The action that waits: its questions by key, and taking their answers."""

from msgspec.structs import replace

from knockback._engine.playing import seeded_total
from knockback._engine.questions import Choice, D20Roll, Total
from knockback._errors import KnockbackError
from knockback._fight.actions import Answer, Attack, BaseAction, Correction
from knockback._fight.journal import Pending
from knockback._fight.rolling import OpenQuestion
from knockback._fight.state import FightState
from knockback._text.names import listed, quoted, suggestion


def key_of(asked: OpenQuestion, action: BaseAction) -> str:
    """`toughness`; or `12:toughness`, where there are several targets."""
    several = isinstance(action, Attack) and len(action.targets) > 1
    return f"{asked.target}:{asked.question.key}" if several else asked.question.key


def answered(
    fight: FightState,
    pending: Pending,
    action: BaseAction,
    asked: list[OpenQuestion],
    answer: Answer,
) -> Pending:
    """A die may be given before it is asked for. One that we are to roll must be open."""
    open_now = {(each.target or 0, each.question.key): each.question for each in asked}
    new: list[Correction] = []

    def place(text: str) -> tuple[int, str]:
        return _place(fight, action, asked, text)

    seed = pending.secret if answer.seed is None else answer.seed
    for who, key in map(place, answer.roll):
        if isinstance(roll := open_now.get((who, key)), D20Roll | Total):
            new.append(
                Correction(who=who, rolls={key: seeded_total(seed, f"{who}:{key}", roll.dice)})
            )
    for text, face in answer.rolls.items():
        who, key = place(text)
        if isinstance(open_now.get((who, key)), Choice):
            raise KnockbackError(f"{quoted(text)} is a choice, and no die.", "rolls")
        new.append(Correction(who=who, rolls={key: face}))
    for text, face in answer.rerolls.items():
        who, key = place(text)
        new.append(Correction(who=who, rerolls={key: face}))
    new += [Correction(who=who, roll_again=(key,)) for who, key in map(place, answer.roll_again)]
    for text, value in answer.choices.items():
        who, key = place(text)
        if not isinstance(choice := open_now.get((who, key)), Choice):
            raise KnockbackError(f"No choice called {quoted(text)} is open.", "choices")
        if value not in (values := [option.value for option in choice.options]):
            raise KnockbackError(
                f"{quoted(value)} is no option. {suggestion(value, values)}", "choices"
            )
        new.append(Correction(who=who, choices={key: value}))
    rest = seed if answer.roll_rest else pending.seed
    return replace(pending, answers=(*pending.answers, *new), seed=rest)


def _place(
    fight: FightState, action: BaseAction, asked: list[OpenQuestion], text: str
) -> tuple[int, str]:
    """The target and the key that a text such as `toughness` or `thug:toughness` means."""
    whose, _, key = text.rpartition(":")
    matches = [each for each in asked if each.question.key == key]
    if not isinstance(action, Attack):
        if not matches:
            keys = [each.question.key for each in asked]
            raise KnockbackError(
                f"Nothing called {quoted(text)} is asked. {suggestion(text, keys)}"
            )
        return 0, key
    if whose:
        return fight.find(int(whose) if whose.isdecimal() else whose), key
    if len(action.targets) == 1:
        return fight.find(action.targets[0].who), key
    if len(matches) != 1:
        keys = [key_of(each, action) for each in matches or asked]
        raise KnockbackError(f"The hit has several targets. Say whose: {listed(keys[:8], 'or')}.")
    return matches[0].target or 0, key
