"""M60, V16: the end of one turn and the start of the next. Each has one turn a round."""

from collections.abc import Hashable, Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from knockback._engine.events import Did, Event, every
from knockback._engine.people import Phrase
from knockback._engine.request import Sheet
from knockback._fight.actions.reminders import Moment, expired, timers
from knockback._fight.log import Entry, story_entry
from knockback._fight.rulings.action_dice import ActionDice, OpenQuestion
from knockback._fight.rulings.applying import applied
from knockback._fight.state import FightState, Turns
from knockback._schema.checking import changed
from knockback._text.names import listed


def unit_of(fight: FightState, who: int) -> Hashable:
    """A group has one total, and one turn."""
    return fight.combatants[who].group or who


class TurnChange:
    """It gathers all that is brought about on the way."""

    def __init__(self, fight: FightState) -> None:
        self.fight, self._rules = fight, fight.rules
        self.events: list[Event] = []
        self.notes: list[str] = []
        self._timers: set[int] = set()
        self._timed_in: object = None  # the cast that those are of

    def set(self, **changes: Any) -> None:
        self.fight = replace(self.fight, turns=replace(self.fight.turns, **changes))

    def end_turn(self, dice: ActionDice) -> OpenQuestion | None:
        number = 1
        for who in self.fight.turns.up:
            fight = self.fight
            if procedure := self._rules.at_turn_end(fight.combatants[who], fight.options, number):
                if isinstance(events := dice.play(fight, procedure), OpenQuestion):
                    return events
                self.fight, number = applied(fight, events), number + len(procedure.stages)
                self.events += events
        self.reach("end", self.fight.turns.up)
        return None

    def end_round(self) -> None:
        number = self.fight.turns.round
        self.pass_over([who for who, sheet in self.fight.combatants.items() if sheet.bystander])
        for who, sheet in self.fight.combatants.items():
            if change := self._rules.at_round_end(sheet, number):
                self.fight = self.fight.with_sheet(who, change[0])
                self.notes.append(f"{self.fight.name_of(who)} {change[1]}.")
        self.set(round=number + 1, acted=())

    def begin_next(self) -> None:
        """The first in the order who has not had a turn. Whoever is out is passed over."""
        if not self._begin_first_able():
            self.end_round()
            if not self._begin_first_able():
                first = self.fight.turns.order[:1]
                self.set(current=first[0], up=first, acted=first)

    def _begin_first_able(self) -> bool:
        fight, acted = self.fight, set(self.fight.turns.acted)
        cast, order = fight.combatants, fight.turns.order
        for who in order:
            if who not in acted:
                group, members = cast[who].group, [who]
                if group:
                    members = [
                        key for key in order if cast[key].group == group and key not in acted
                    ]
                if self.begin(members):
                    return True
                acted.update(members)
        return False

    def begin(self, members: Sequence[int]) -> bool:
        """Whether any of them is able to take the turn."""
        before, turns, is_out = self.fight, self.fight.turns, self._rules.is_out
        self._start(members)
        if out := [who for who in members if is_out(self.fight.combatants[who])]:
            self.reach("end", out)
        up, memory = _less(members, out) if out else tuple(members), before.memory
        if turns.delaying or memory.turn_start or memory.follow_up:
            lapsed = _differences(before, self.fight) if turns.delaying else {}
            memory = replace(memory, follow_up=None, turn_start=lapsed)
        turns = replace(
            turns,
            current=up[0] if up else turns.current,
            up=up or turns.up,
            acted=(*_less(turns.acted, members), *members),
            delaying=turns.delaying and _less(turns.delaying, members),
            readied=turns.readied and _less(turns.readied, members),
            spent={},
            granted={},
        )
        self.fight = replace(self.fight, turns=turns, memory=memory)
        return bool(up)

    def put_off(self) -> None:
        """Take back the start of a turn in which nothing has been done."""
        fight, turns = self.fight, self.fight.turns
        for who, traits in fight.memory.turn_start.items():
            now = _plain(fight.combatants.get(who))
            if now and all(now[name] == after for name, (_, after) in traits.items()):
                earlier = {name: before for name, (before, _) in traits.items()}
                self.fight = self.fight.with_sheet(who, changed(fight.combatants[who], earlier))
        self.set(acted=_less(turns.acted, turns.up))

    def pass_over(self, members: Sequence[int]) -> None:
        if members:
            self._start(members)
            self.reach("end", members)

    def _start(self, members: Sequence[int]) -> None:
        self.reach("start", members)
        for who in members:
            sheet = self.fight.combatants[who]
            if (after := self._rules.at_turn_start(sheet)) is not sheet:
                self.fight = self.fight.with_sheet(who, after)
                if gained := [name for name in after.conditions if name not in sheet.conditions]:
                    self.notes.append(f"{self.fight.name_of(who)} is now {listed(gained)}.")

    def reach(self, at: Moment, members: Sequence[int], delaying: bool = False) -> None:
        if self._timed_in is not self.fight.combatants:
            self._timed_in, self._timers = self.fight.combatants, timers(self.fight)
        if not self._timers.isdisjoint(members):
            self.fight, ended = expired(self.fight, at, members, delaying)
            self.notes += ended

    def entry(self, before: FightState, *deeds: Phrase) -> Entry:
        """Only deeds are part of the players' story: their screen shows whose turn it is."""
        entry = story_entry(before, *deeds, *(each.deed for each in every(Did, self.events)))
        steps = before.system.narrator(before.settings.units).explain(self.events)
        headline = " ".join(filter(None, [entry.headline, *self.notes]))
        return replace(entry, headline=headline, steps=tuple(steps))


def _less(some: Sequence[int], others: Sequence[int]) -> tuple[int, ...]:
    return tuple([who for who in some if who not in others])


def _plain(sheet: Sheet | None) -> Any:
    return msgspec.json.decode(msgspec.json.encode(sheet))


def _differences(before: FightState, after: FightState) -> dict[int, dict[str, tuple[Any, Any]]]:
    pairs = (
        (who, _plain(before.combatants[who]), _plain(sheet))
        for who, sheet in after.combatants.items()
        if sheet != before.combatants[who]
    )
    return {
        who: {name: (old[name], new[name]) for name in new if old[name] != new[name]}
        for who, old, new in pairs
    }


def who_is_up(fight: FightState) -> str:
    names, turns = [*map(fight.name_of, fight.turns.up)], fight.turns
    if len(names) > 3:
        names[1:] = [f"{len(names) - 1} others"]
    is_idle = not any(fight.rules.actions_in_turn(fight.combatants[who]) for who in turns.up)
    verbs = ("is", "has") if len(names) == 1 else ("are", "have")
    idle = f", but {verbs[1]} no actions" * is_idle
    return f"Round {turns.round}: {listed(names)} {verbs[0]} up{idle}."


def in_order(fight: FightState) -> FightState:
    """With the turns fitted to who is in the fight. Latecomers go last, until given a total."""
    turns = fight.turns
    takers = {who: None for who, sheet in fight.combatants.items() if not sheet.bystander}
    if not turns.round or takers.keys() == {*turns.order}:
        return fight
    if not takers:
        return replace(fight, turns=Turns())
    lists = ("order", "up", "acted", "delaying", "readied")
    kept = {name: tuple(who for who in getattr(turns, name) if who in takers) for name in lists}
    kept["order"] = tuple(dict.fromkeys([*kept["order"], *takers]))
    change = TurnChange(fight)
    change.set(
        **kept,
        totals={who: total for who, total in turns.totals.items() if who in takers},
        current=next(iter(kept["up"]), None),
    )
    if not kept["up"]:
        change.begin_next()
    return change.fight
