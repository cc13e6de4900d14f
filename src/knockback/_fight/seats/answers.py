"""From a seat's answer to one of the fight's own, or a refusal."""

from typing import Any

from msgspec.structs import replace

from knockback._errors import ForbiddenError, KnockbackError
from knockback._fight import action_types
from knockback._fight.history.amend import corrected
from knockback._fight.history.attempt import Attempt
from knockback._fight.history.commits import History
from knockback._fight.history.pending import answered
from knockback._fight.seats.questions import SeatQuestion, questions_for
from knockback._fight.seats.requests import SeatAnswer
from knockback._text.names import listed, quoted


def answer_of(history: History, who: int, asked: SeatAnswer) -> action_types.Answer:
    mine, key = questions_for(history, who), asked.key
    question = next((each for each in mine if (each.to, each.key) == (asked.to, key)), None)
    if question is None:
        raise ForbiddenError("That is not yours to answer, or it has been answered.", "key")
    if values := [option.value for option in question.options]:
        if asked.choice is None or asked.choice not in values:
            raise KnockbackError(f"Choose {listed(map(quoted, values), 'or')}.", "choice")
        return action_types.Answer(to=asked.to, choices={key: asked.choice})
    if asked.face is not None and not (question.low or 0) <= asked.face <= (question.high or 0):
        raise KnockbackError(
            f"{question.dice} shows {question.low} to {question.high}. Type one of those.", "face"
        )
    if question.shown is None and not (asked.keep or asked.reroll):
        die = action_types.Answer(to=asked.to, provisional=question.can_reroll)
        return (
            replace(die, roll=(key,))
            if asked.face is None
            else replace(die, rolls={key: asked.face})
        )
    return _second_answer(question, asked)


def _second_answer(question: SeatQuestion, asked: SeatAnswer) -> action_types.Answer:
    key = asked.key
    if question.shown is None:
        raise KnockbackError("Roll the die first.", "key")
    if asked.reroll:
        if not question.can_reroll:
            raise ForbiddenError("You have no reroll left. Keep the die.", "reroll")
        again = action_types.Answer(to=asked.to)
        return (
            replace(again, roll_again=(key,))
            if asked.face is None
            else replace(again, rerolls={key: asked.face})
        )
    if not asked.keep:
        raise ForbiddenError(f"That die has been rolled: it shows {question.shown}.", "key")
    return action_types.Answer(to=asked.to, roll=(key,))


def totals_of(attempt: Attempt, answer: action_types.Answer) -> tuple[int, ...]:
    """What the die of a seat's answer comes to, and then its reroll. A choice has none."""
    played, final = attempt.played, replace(answer, provisional=False)
    pending = answered(attempt.before, attempt.pending, played.action, attempt.questions, final)
    new = pending.answers[len(attempt.pending.answers) :]
    dice: Any = corrected(attempt.before, played, new, played.reroll_seed).action
    if isinstance(dice, action_types.Attack):
        dice = next(each for each in dice.targets if each.share == new[0].who)
    rolls = (dice.rolls, dice.rerolls)
    return tuple(each[key] for key in new[0].rolls for each in rolls if key in each)
