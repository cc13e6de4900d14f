"""What a seat is told, beyond what every player sees."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from knockback._engine.events import Cost
from knockback._engine.fight_rules import SpecialAttack
from knockback._engine.narration import prompt_of
from knockback._engine.questions import Check, D20Roll, Pick, Rolled
from knockback._errors import KnockbackError
from knockback._fight.action_types import Action, Attack
from knockback._fight.history.commits import History
from knockback._fight.history.pending import key_of, shown_for
from knockback._fight.history.perform import Attempt
from knockback._fight.rulings.action_dice import OpenQuestion, Waiting
from knockback._fight.state import FightState
from knockback._fight.views.known import as_known, for_players, is_known, is_seen
from knockback._fight.views.pending import title_of
from knockback._fight.views.preview import Preview, Prospect, preview_of
from knockback._fight.views.status import Counter, camp_of, status_of
from knockback._text.units import Units

ORDINARY = "Shown for an ordinary target: the GM has not revealed this one."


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


class SeatView(Struct, frozen=True):
    """`may_act` is true on this combatant's turn, or while there are no turns.

    `may_attack` and `may_move` say what is left of that turn.
    `waits` is true when it is their turn, and something is waiting for dice.
    """

    who: int
    may_act: bool
    may_attack: bool
    may_move: bool
    waits: bool
    units: Units
    attacks: tuple[Any, ...]
    last_attack: int | None
    special_attacks: tuple[SpecialAttack, ...]
    manoeuvres: tuple[str, ...]
    targeted: tuple[str, ...]
    counters: tuple[Counter, ...]
    move_ft: float
    questions: list[SeatQuestion]


def seat_views(
    fight: FightState, heroes: Iterable[int], attempt: Attempt | None
) -> dict[int, SeatView]:
    fight = replace(fight, walls={})
    by_all = as_known(fight)
    return {
        who: _seat_view(
            fight, by_all if is_seen(fight, who) else as_known(fight, who), who, attempt
        )
        for who in heroes
    }


def _seat_view(fight: FightState, known: FightState, who: int, attempt: Attempt | None) -> SeatView:
    status = status_of(known, who)
    may_act = not fight.turns.round or fight.turns.current == who
    return SeatView(
        who=who,
        may_act=may_act,
        may_attack=may_act and has_action_left(fight, who, "standard"),
        may_move=may_act and has_action_left(fight, who, "move"),
        waits=fight.turns.current == who and attempt is not None,
        units=fight.settings.units,
        attacks=known.combatants[who].attacks,
        last_attack=fight.memory.last_attack.get(who),
        special_attacks=status.special_attacks,
        manoeuvres=tuple(
            name for name in status.manoeuvres if not may_act or _affords(fight, who, name)
        ),
        targeted=status.targeted,
        counters=status.counters,
        move_ft=status.move_ft,
        questions=questions_for(attempt, who),
    )


def has_action_left(fight: FightState, who: int, cost: Cost) -> bool:
    turns, sheet = fight.turns, fight.combatants[who]
    if cost == "free" or not turns.round:
        return True
    return not fight.rules.overspent(sheet, (*turns.spent, cost))


def _affords(fight: FightState, who: int, name: str) -> bool:
    cost = fight.rules.manoeuvres[name].cost(fight.combatants[who])
    return has_action_left(fight, who, cost)


def waiting_attempt(history: History) -> Attempt | None:
    with suppress(KnockbackError):  # why it cannot go on is for the GM
        if pending := history.pending():
            return Attempt(history, pending)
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


def questions_for(attempt: Attempt | None, who: int) -> list[SeatQuestion]:
    if attempt is None:
        return []
    return [
        _question(attempt, each, who) for each in attempt.questions if each.question.by.id == who
    ]


def _question(attempt: Attempt, asked: OpenQuestion, who: int) -> SeatQuestion:
    fight, action, question, need = (
        attempt.before,
        attempt.played.action,
        asked.question,
        asked.need,
    )
    # An attack's DC is its target's defense.
    foe = fight.combatants.get(asked.target or getattr(action, "target", None) or 0)
    is_secret = question.by.part == "attacker" and not (foe and is_known(foe))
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
    seen = (each for each in action.targets if is_seen(fight, fight.find(each.who), own))
    return replace(action, targets=tuple(seen) or action.targets)


def _key(asked: OpenQuestion, action: Action) -> str:
    """In an area it always says whose it is, so as not to tell whether anyone else is there."""
    if isinstance(action, Attack) and action.area_at:
        return f"{asked.target}:{asked.question.key}"
    return key_of(asked, action)


def seat_preview(known: FightState, action: Attack) -> Preview:
    """Odds are given only against those who are known."""
    preview = preview_of(known, action)

    def told(prospect: Prospect) -> Prospect:
        if is_known(known.combatants[prospect.target or 0]):
            return prospect
        return replace(prospect, chances=[], warnings=[ORDINARY])

    ways = [replace(way, prospects=list(map(told, way.prospects))) for way in preview.options]
    return replace(preview, options=ways)
