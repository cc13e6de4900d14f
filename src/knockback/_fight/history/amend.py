"""Ruling on an action again, with a corrected die, a reroll or the GM's second thoughts."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, TypeVar, cast

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from knockback._engine.dice import D20
from knockback._engine.drivers.play import seeded_total
from knockback._errors import KnockbackError
from knockback._fight import action_types
from knockback._fight.action_types import (
    Amend,
    Attack,
    Correction,
    Fall,
    RollingAction,
    SoloAction,
    TakeDamage,
    Target,
)
from knockback._fight.actions.dispatch import carry_out, pinned
from knockback._fight.actions.turn_change import in_order
from knockback._fight.history.changes import part_of, reversed_changes, with_changes
from knockback._fight.history.commits import Commit, History, Played
from knockback._fight.log import Entry, Outcome
from knockback._fight.state import CombatantRef, FightState
from knockback._schema.checking import checked
from knockback._text.names import listed, quoted

REACH = 20
"""How many later actions an amendment can play again."""

# These mean the same, however the hit came out.
_MEANT_ANYWAY = (
    action_types.NextTurn,
    action_types.Delay,
    action_types.Initiative,
    action_types.Adjust,
)

_Holder = TypeVar("_Holder", Target, SoloAction)


class Rewound(Struct, frozen=True):
    """The fight before an action, that action, and those that came after it."""

    version: int
    fight: FightState
    played: Played
    entry: Entry
    later: list[Commit]


def rewound(history: History, version: int | None) -> Rewound:
    version = history.last("done") if version is None else version
    commit = history.commit(version) if version and version <= history.version() else None
    if commit and commit.logged.status != "done":
        raise KnockbackError("That hit has been undone or corrected since. Look again.", "hit")
    played = commit and commit.played
    if not (version and commit and played and is_amendable(played, commit.logged.entry)):
        raise KnockbackError("The last action is not a hit. Undo back to the hit that you mean.")
    origin, fight = _origin(history, commit), history.fight()
    since = [history.commit(each) for each in history.in_effect(origin)[: 4 * REACH + 1]]
    later = [
        each for each in since if each.logged.status == "done" and each.logged.version != version
    ]
    later.sort(key=lambda each: _origin(history, each))
    if (
        len(later) > REACH
        or len(since) > 4 * REACH
        or (later and _origin(history, later[0]) < origin)
    ):
        raise KnockbackError("Too much has happened since that hit. Undo back to it first.", "hit")
    for each in reversed(since):
        fight = with_changes(fight, reversed_changes(each.changes))
    return Rewound(version, fight, played, commit.logged.entry, later)


def is_amendable(played: Played, entry: Entry) -> bool:
    return isinstance(played.action, Attack) or bool(entry.dice or entry.blows)


def _origin(history: History, commit: Commit) -> int:
    while commit.amends:
        commit = history.commit(commit.amends)
    return commit.logged.version


def room_for(rewound: Rewound, now: FightState) -> FightState:
    """The fight before the hit. Its holes take new ids if later arrivals hold the next ones."""
    if all(each.played for each in rewound.later):
        return rewound.fight
    return _with_next_id(rewound.fight, now.settings.next_id)


def _with_next_id(fight: FightState, next_id: int) -> FightState:
    return replace(fight, settings=replace(fight.settings, next_id=next_id))


def caught_up(fight: FightState, later: list[Commit]) -> FightState:
    """Play the later actions again. One that comes out otherwise depended on the hit."""
    for commit in later:
        again = None
        with suppress(KnockbackError):
            again = _played_again(fight, commit) if commit.played else _laid_again(fight, commit)
        if again is None:
            raise KnockbackError(
                f"What came after depends on that hit ({commit.logged.entry.headline}) "
                "Undo back to it first.",
                "hit",
            )
        fight = again
    return fight


def _played_again(fight: FightState, commit: Commit) -> FightState | None:
    assert commit.played
    action, then = commit.played.action, commit.logged.entry
    if not isinstance(again := carry_out(fight, action, commit.played.rolled_with), Outcome):
        return None
    now = again.entry
    # The stored entry may go on to say who is up, or what a reroll cost.
    is_same = (now.blows, now.dice) == (then.blows, then.dice) and (
        then.headline.startswith(now.headline) and {*now.warnings} <= {*then.warnings}
    )
    return again.fight if is_same or isinstance(action, _MEANT_ANYWAY) else None


def _laid_again(fight: FightState, commit: Commit) -> FightState | None:
    """Arrivals and maps are not played again: their changes stand, if the hit left those alone."""
    changes = [each for each in commit.changes if each.part not in ("settings", "turns")]
    if any(part_of(fight, each) != msgspec.json.decode(each.before) for each in changes):
        return None
    return in_order(with_changes(fight, changes))


def with_rerolls_paid(
    now: FightState, after: FightState, entry: Entry, earlier: Entry | None
) -> Outcome:
    """M39: each new reroll is paid for now, whenever its die was first rolled."""
    due = Counter(die.combatant for die in entry.dice if die.reroll is not None)
    due.subtract(
        die.combatant for die in (earlier.dice if earlier else ()) if die.reroll is not None
    )
    rules, warnings = after.rules, entry.warnings
    for who, sheet in after.combatants.items() if due or earlier else ():
        has = rules.rerolls_left(now.combatants.get(who, sheet) if earlier else sheet)
        if max(0, has - due[who]) != rules.rerolls_left(sheet):
            after = after.with_sheet(who, rules.with_rerolls(sheet, max(0, has - due[who])))
        if due[who] > has:
            what = (after.system.display.reroll or "reroll").lower()
            warnings += (f"{after.name_of(who)} had no {what} to spend on that.",)
    return Outcome(after, replace(entry, warnings=warnings))


def amended(fight: FightState, played: Played, amend: Amend) -> Played:
    """The action with the amendment laid over it."""
    action = played.action
    if amend.choices is not None:
        if not isinstance(action, Attack | action_types.MakeManoeuvre | action_types.MakeCheck):
            raise KnockbackError("That had no choices. Only its dice can be changed.", "choices")
        action = replace(action, choices=amend.choices)
    if amend.attack or amend.marks:
        if not isinstance(action, Attack):
            raise KnockbackError("That was no attack. Only its dice can be changed.", "attack")
        action = _declared_anew(action, pinned(fight, amend.attack)) if amend.attack else action
        action = replace(action, marks=action.marks + amend.marks)
    seed = played.reroll_seed if amend.seed is None else amend.seed
    again = corrected(fight, replace(played, action=action), amend.targets, seed)
    if again.action == played.action:
        raise KnockbackError("That would change nothing. Give another die, or a mark.")
    assert isinstance(again.action, RollingAction)
    seed_now = again.action.seed if amend.seed is None else amend.seed
    action = replace(again.action, seed=seed_now, own_dice=amend.own_dice or again.action.own_dice)
    # What is stored must be within the limits of what is read.
    return replace(again, action=checked(msgspec.to_builtins(action), type(action)))


def _declared_anew(old: Attack, new: Attack) -> Attack:
    kept = {target.share: target for target in old.targets}
    targets = tuple(
        replace(
            # Whom an area finds afresh is not named, so what was said for them is carried over.
            replace(each, catcher=was.catcher, choices=was.choices) if each.in_area else each,
            rolls=was.rolls | each.rolls,
            rerolls=was.rerolls | each.rerolls,
        )
        for each in new.targets
        for was in [kept.get(each.share, each)]
    )
    return replace(
        new, targets=targets, seed=old.seed if new.seed is None else new.seed, wait=False
    )


def corrected(
    fight: FightState, played: Played, corrections: Iterable[Correction], seed: int
) -> Played:
    """`seed` makes the rerolls that are left to us."""
    action, rolled_with = played.action, dict(played.rolled_with)
    targets = {each.share: each for each in action.targets} if isinstance(action, Attack) else {}
    for correction in corrections:
        who = 0
        if isinstance(action, Attack):
            if (who := fight.find_target(correction.by or correction.who)) not in targets:
                raise KnockbackError(f"{fight.name_of(who)} was no target of that hit.", "targets")
            old = targets[who]
            targets[who] = replace(
                _with_dice(old, correction, who, seed),
                choices=old.choices | correction.choices,
                obstacles=correction.obstacles or old.obstacles,
                ground=correction.ground or old.ground,
                catcher=_catcher(fight, correction, old.catcher),
            )
        elif isinstance(action, SoloAction):
            action = cast(Any, _with_dice(action, correction, who, seed))
        if isinstance(action, Fall | TakeDamage):
            action = replace(action, catcher=_catcher(fight, correction, action.catcher))
        kept = rolled_with.get(who, {})
        rolled_with[who] = {key: dice for key, dice in kept.items() if key not in correction.rolls}
    if isinstance(action, Attack):
        action = replace(action, targets=tuple(targets.values()))
    return Played(action, played.reroll_seed, rolled_with)


def _catcher(
    fight: FightState, correction: Correction, old: CombatantRef | None
) -> CombatantRef | None:
    return old if correction.catcher is None else fight.find(correction.catcher)


def _with_dice(old: _Holder, correction: Correction, who: int, seed: int) -> _Holder:
    rolls, rerolls = old.rolls | correction.rolls, dict(old.rerolls)
    for key in (*correction.roll_again, *correction.rerolls):
        if key not in rolls:
            dice = listed(rolls) or "no dice"
            raise KnockbackError(f"The hit has no {quoted(key)} die. It had {dice}.", "targets")
        if key in rerolls:
            raise KnockbackError(f"The {key} die was already rerolled, and once is all.", "rerolls")
        ours = seeded_total(seed, f"reroll_{who}_{key}", D20)
        rerolls[key] = correction.rerolls.get(key, ours)
    return replace(old, rolls=rolls, rerolls=rerolls)


def with_dice_rolled(fight: FightState, played: Played, entry: Entry) -> Played:
    """With each die that was used written in, and what it was rolled with."""
    is_attack = isinstance(played.action, Attack)
    rolled_with = {who: dict(dice) for who, dice in played.rolled_with.items()}
    faces: dict[int, dict[str, int]] = {}
    for die in entry.dice:
        who = (die.target or 0) if is_attack else 0
        faces.setdefault(who, {})[die.key] = die.face
        rolled_with.setdefault(who, {})[die.key] = die.dice
    rolled = (Correction(who=who, rolls=rolls) for who, rolls in faces.items())
    return replace(corrected(fight, played, rolled, 0), rolled_with=rolled_with)
