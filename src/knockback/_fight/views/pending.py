"""The action that waits, as a screen shows it."""

from msgspec import Struct

from knockback._engine.answers import Step
from knockback._engine.people import Phrase, series, worded
from knockback._engine.questions import Pick
from knockback._errors import KnockbackError, StorageError
from knockback._fight.action_types import Attack, BaseAction
from knockback._fight.history.attempt import attempt_at
from knockback._fight.history.commits import History, Pending
from knockback._fight.history.pending import key_of, shown_for
from knockback._fight.rulings.action_dice import OpenQuestion
from knockback._fight.state import FightState

_NAMED_AT_MOST = 3


class PendingQuestion(Struct, frozen=True):
    """`combatant` answers it; null is the GM. `low` and `high` count the `modifier`."""

    key: str
    prompt: str
    combatant: int | None
    target: int | None
    dice: str | None
    bonus: int | None
    dc: int | None
    low: int | None
    high: int | None
    modifier: int
    options: tuple[Pick, ...]
    shown: int | None  # a player's die that is not yet final


class PendingView(Struct, frozen=True):
    """With no questions, an empty answer finishes it. With a `problem`, it cannot go on.

    `kind` is the action's `do`.
    """

    id: int
    kind: str
    title: str
    questions: list[PendingQuestion]
    steps: list[Step]
    problem: str | None = None


def pending_view(history: History) -> PendingView | None:
    if (pending := history.pending()) is None:
        return None
    kind = str(pending.action.__struct_config__.tag)
    try:
        attempt = attempt_at(history, pending)
    except StorageError:
        raise
    except KnockbackError as error:
        return PendingView(pending.id, kind, "A hit cannot go on", [], [], error.message)
    action = attempt.played.action
    asked = attempt.questions
    title = worded(title_of(attempt.before, action))
    questions = [question_view(each, action, pending) for each in asked]
    return PendingView(pending.id, kind, title, questions, asked[0].steps if asked else [])


def title_of(fight: FightState, action: BaseAction) -> Phrase:
    if not isinstance(action, Attack):
        return (fight.person(fight.find(getattr(action, "who", fight.turns.current or 0))),)
    ids = dict.fromkeys(int(target.who) for target in action.targets)
    named = series([*map(fight.person, ids)]) if len(ids) <= _NAMED_AT_MOST else ("several",)
    is_volley = len({target.by for target in action.targets}) > 1
    verb = " and others attack " if is_volley else " attacks "
    return fight.person(fight.find(action.attacker)), verb, *named


def question_view(asked: OpenQuestion, action: BaseAction, pending: Pending) -> PendingQuestion:
    need = asked.need
    return PendingQuestion(
        key_of(asked, action),
        need.prompt,
        asked.question.by.id,
        asked.target,
        need.dice,
        need.bonus,
        need.dc,
        need.low,
        need.high,
        need.modifier,
        need.options,
        shown_for(pending, asked),
    )
