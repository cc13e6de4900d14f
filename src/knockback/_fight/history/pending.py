"""The action that waits: its questions by key, and taking their answers."""

from functools import partial

from msgspec.structs import replace

from knockback._engine.drivers.play import check_possible, seeded_total
from knockback._engine.questions import Choice, D20Roll, Question, Total
from knockback._errors import KnockbackError
from knockback._fight.action_types import Answer, Attack, BaseAction, Correction
from knockback._fight.actions.dispatch import pinned
from knockback._fight.history.commits import Pending
from knockback._fight.rulings.action_dice import OpenQuestion
from knockback._fight.rulings.pinning import with_those_caught
from knockback._fight.state import FightState
from knockback._text.names import listed, quoted, suggestion

_ANSWER_LIMIT = 20_000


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
    place = partial(_place, fight, action, asked)
    seed = pending.secret if answer.seed is None else answer.seed
    faces = {place(text): face for text, face in answer.rolls.items()}
    rerolls = {place(text): face for text, face in answer.rerolls.items()}
    again, ours = list(map(place, answer.roll_again)), {*map(place, answer.roll)}
    for die, question in open_now.items():
        if isinstance(question, Choice) and die in faces:
            raise KnockbackError(f"{quoted(question.key)} is a choice, and no die.", "rolls")
        if isinstance(question, D20Roll | Total):
            shown = pending.shown.get(_name(*die))
            if die in ours or (
                shown is not None and (answer.roll_rest or (die in again or die in rerolls))
            ):
                faces.setdefault(
                    die, seeded_total(seed, _name(*die), question.dice) if shown is None else shown
                )
            if die in faces:
                check_possible(faces[die], question, "rolls")
    if answer.provisional:
        return replace(
            pending, shown=pending.shown | {_name(*die): face for die, face in faces.items()}
        )
    new = [
        *(Correction(who=who, rolls={key: face}) for (who, key), face in faces.items()),
        *(Correction(who=who, rerolls={key: face}) for (who, key), face in rerolls.items()),
        *(Correction(who=who, roll_again=(key,)) for who, key in again),
        *(_choice(place(text), value, open_now) for text, value in answer.choices.items()),
    ]
    if len(pending.answers) + len(new) > _ANSWER_LIMIT:
        raise KnockbackError(
            f"A hit takes at most {_ANSWER_LIMIT:,} answers. Cancel it, and start again."
        )
    return replace(
        pending, answers=(*pending.answers, *new), seed=seed if answer.roll_rest else pending.seed
    )


def less_its_last_die(pending: Pending) -> Pending | None:
    """What Undo leaves of it. With no die to take back, that is nothing."""
    answered_already = {_name(int(each.who), key) for each in pending.answers for key in each.rolls}
    shown = {name: face for name, face in pending.shown.items() if name not in answered_already}
    if shown:
        shown.popitem()
        return replace(pending, shown=shown)
    if pending.seed is not None:
        return replace(pending, seed=None, shown={})
    return replace(pending, answers=pending.answers[:-1], shown={}) if pending.answers else None


def turn_of(fight: FightState) -> tuple[int, int | None]:
    return fight.turns.round, fight.turns.current


def refreshed(fight: FightState, pending: Pending) -> Pending | None:
    """Without the targets who have gone, or left its area. None if its turn or its point has."""
    if pending.turn[0] and pending.turn != turn_of(fight):
        return None
    pending, action = replace(pending, turn=turn_of(fight)), pending.action
    if not isinstance(action, Attack):
        return pending
    here = fight.combatants.keys() | fight.props.keys() | fight.walls.keys()
    targets = (
        each if each.catcher in here else replace(each, catcher=None)
        for each in action.targets
        if each.who in here and each.share in here
    )
    action = replace(action, targets=(*targets,), spare=(*here.intersection(action.spare),))
    action = with_those_caught(fight, action) if action.area_at else action
    shares = {each.share for each in action.targets}
    answers = tuple(each for each in pending.answers if each.who in shares)
    return replace(pending, action=pinned(fight, action), answers=answers) if shares else None


def shown_for(pending: Pending, asked: OpenQuestion) -> int | None:
    return pending.shown.get(_name(asked.target or 0, asked.question.key))


def _name(target: int, key: str) -> str:
    return f"{target}:{key}"


def _choice(
    place: tuple[int, str], value: str, open_now: dict[tuple[int, str], Question]
) -> Correction:
    if not isinstance(choice := open_now.get(place), Choice):
        raise KnockbackError(f"No choice called {quoted(place[1])} is open.", "choices")
    if value not in (values := [option.value for option in choice.options]):
        raise KnockbackError(
            f"{quoted(value)} is no option. {suggestion(value, values)}", "choices"
        )
    return Correction(who=place[0], choices={place[1]: value})


def _place(
    fight: FightState, action: BaseAction, asked: list[OpenQuestion], text: str
) -> tuple[int, str]:
    """The target and the key that a text such as `toughness` or `thug:toughness` means."""
    whose, _, key = text.rpartition(":")
    if whose and isinstance(action, Attack):
        return fight.find_target(int(whose) if whose.isdecimal() else whose), key
    matches = [each for each in asked if each.question.key == key]
    if not isinstance(action, Attack):
        if not matches:
            keys = [each.question.key for each in asked]
            raise KnockbackError(
                f"Nothing called {quoted(text)} is asked. {suggestion(text, keys)}"
            )
        return 0, key
    if len(action.targets) == 1:
        return action.targets[0].share, key
    if len(matches) != 1:
        keys = [key_of(each, action) for each in matches or asked]
        raise KnockbackError(f"The hit has several targets. Say whose: {listed(keys[:8], 'or')}.")
    return matches[0].target or 0, key
