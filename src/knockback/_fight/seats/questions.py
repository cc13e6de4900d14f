"""What a seat is asked, while an action waits for its dice."""

from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from knockback._engine.narration import prompt_of
from knockback._engine.questions import Check, D20Roll, Pick, Rolled
from knockback._errors import KnockbackError
from knockback._fight.action_types import Action, Attack
from knockback._fight.history.attempt import Attempt, attempt_at
from knockback._fight.history.commits import History
from knockback._fight.history.pending import key_of, shown_for
from knockback._fight.rulings.action_dice import OpenQuestion, Waiting
from knockback._fight.sides import camp_of, is_known
from knockback._fight.state import FightState
from knockback._fight.views.known import for_players, is_seen, without_secret_effects
from knockback._fight.views.pending import title_of


class SeatQuestion(Struct, frozen=True):
    """`shown` is a die that is not yet final. `dc` and `fails` are null where they are a secret."""

    to: int
    title: str
    key: str
    prompt: str
    dice: str | None
    bonus: int | None
    dc: int | None
    low: int | None
    high: int | None
    modifier: int
    options: tuple[Pick, ...]
    shown: int | None
    fails: bool | None
    can_reroll: bool


def waiting_attempt(history: History) -> Attempt | None:
    with suppress(KnockbackError):  # why it cannot go on is for the GM
        if pending := history.pending():
            return attempt_at(history, pending)
    return None


def awaited(attempt: Attempt | None) -> list[int]:
    """The heroes whose answers the table is waiting for."""
    if attempt is None:
        return []
    sheets = (attempt.before.combatants.get(each.question.by.id or 0) for each in attempt.questions)
    return list(
        {
            sheet.id or 0: None
            for sheet in sheets
            if sheet and camp_of(sheet) == "hero" and not sheet.hidden
        }
    )


def waiting_id_for(history: History, who: int) -> int | None:
    """The action that waits, if it has or wants a die or a choice of this hero's."""
    attempt = waiting_attempt(history)
    if not (attempt and isinstance(attempt.result, Waiting)):
        return None
    asked = {each.question.by.id for each in attempt.questions}
    return attempt.pending.id if who in attempt.result.rolled_by | asked else None


def questions_for(history: History, who: int) -> list[SeatQuestion]:
    """Each has the numbers that the player would expect, with no secret condition counted."""
    attempt = waiting_attempt(history)
    mine = [each for each in attempt.questions if each.question.by.id == who] if attempt else []
    if not (attempt and mine):
        return []
    believed: dict[tuple[int | None, str], OpenQuestion] = {}
    if any(each.secret for sheet in attempt.before.combatants.values() for each in sheet.effects):
        with suppress(KnockbackError):
            others = Attempt(history, attempt.pending, without_secret_effects).questions
            believed = {(each.target, each.question.key): each for each in others}
    return [
        _question(attempt, believed.get((each.target, each.question.key), each), who)
        for each in mine
    ]


def _question(attempt: Attempt, asked: OpenQuestion, who: int) -> SeatQuestion:
    fight, action, question, need = attempt.now, attempt.played.action, asked.question, asked.need
    # An attack's DC is its target's defense.
    shares = {each.share: each.who for each in action.targets} if isinstance(action, Attack) else {}
    key = shares.get(asked.target or 0) or getattr(action, "target", None) or 0
    foe = fight.combatants.get(int(key))
    is_secret = question.by.part == "attacker" and foe is not None and not is_known(foe)
    if is_secret and isinstance(question, D20Roll):
        question = D20Roll(question.key, question.by, question.purpose, question.bonus)
    shown = shown_for(attempt.pending, asked)
    spent = attempt.result.rerolled_by.count(who) if isinstance(attempt.result, Waiting) else 0
    return SeatQuestion(
        to=attempt.pending.id,
        title=for_players(fight, title_of(fight, _in_sight(fight, action, who)), who),
        key=_key(asked, action),
        prompt=for_players(fight, prompt_of(question, asked.about), who),
        dice=need.dice,
        bonus=need.bonus,
        dc=None if is_secret else need.dc,
        low=need.low,
        high=need.high,
        modifier=need.modifier,
        options=need.options,
        shown=shown,
        fails=question.fails(Rolled(shown))
        if shown is not None and isinstance(question, Check)
        else None,
        can_reroll=isinstance(question, D20Roll)
        and fight.rules.rerolls_left(fight.combatants[who]) > spent,
    )


def _in_sight(fight: FightState, action: Action, own: int) -> Action:
    """Without its hidden targets, unless it has no others."""
    if not isinstance(action, Attack):
        return action
    seen = (
        each
        for each in action.targets
        if each.who not in fight.combatants or is_seen(fight, int(each.who), own)
    )
    return replace(action, targets=tuple(seen) or action.targets)


def _key(asked: OpenQuestion, action: Action) -> str:
    """In an area it always says whose it is, so as not to tell whether anyone else is there."""
    if isinstance(action, Attack) and action.area_at:
        return f"{asked.target}:{asked.question.key}"
    return key_of(asked, action)
