"""Whose turn it is, and what an action costs. Turn order only ever warns: the GM decides."""

from msgspec.structs import replace

from knockback._engine.events import Cost, Did, Event, every
from knockback._engine.fight_rules import without
from knockback._engine.people import Phrase
from knockback._engine.request import Until
from knockback._errors import KnockbackError
from knockback._fight import action_types
from knockback._fight.actions.reminders import expired, kept_up
from knockback._fight.board.placing import less
from knockback._fight.log import Entry, Outcome, story_entry
from knockback._fight.rulings.action_dice import ActionDice, OpenQuestion, Waiting
from knockback._fight.rulings.applying import applied
from knockback._fight.state import FightState, Turns


def about_to_act(fight: FightState, who: int) -> FightState:
    """With no initiative to say when a turn starts, one's own next action ends a stance."""
    if fight.turns.round:
        return fight
    return fight.with_sheet(who, fight.rules.at_turn_start(fight.combatants[who]))


def spend(fight: FightState, who: int, cost: Cost) -> tuple[FightState, tuple[str, ...]]:
    """Count an action, and warn of anything irregular in it."""
    rules, turns, sheet = fight.rules, fight.turns, fight.combatants[who]
    warnings = ["is out of the fight, and could not normally act"] if rules.is_out(sheet) else []
    if turns.round and who != turns.current:
        warnings.append("is acting out of turn")
    elif turns.round:
        fight = replace(fight, turns=replace(turns, spent=(*turns.spent, cost)))
        warnings += filter(None, [rules.overspent(sheet, fight.turns.spent)])
    return fight, tuple(f"{fight.name_of(who)} {warning}." for warning in warnings)


class Passing:
    """The end of one turn and the start of the next, with all that they bring about."""

    def __init__(self, fight: FightState) -> None:
        self.fight = fight
        self.events: list[Event] = []
        self.deeds: list[Phrase] = []
        self.notes: list[str] = []

    def end_turn(self, dice: ActionDice) -> OpenQuestion | None:
        fight, who = self.fight, self.fight.turns.current
        assert who is not None
        sheet, rules = fight.combatants[who], fight.rules
        if fading := {*fight.turns.fading} - kept_up(sheet.reminders):
            fight = fight.with_sheet(
                who, sheet := rules.consistent(without(sheet, *fading), sheet, typed=False)
            )
        if procedure := rules.at_turn_end(sheet, fight.options):
            if isinstance(events := dice.play(fight, procedure), OpenQuestion):
                return events
            fight = applied(fight, events)
            self.events += events
            self.deeds += [each.deed for each in every(Did, events)]
        self.fight = fight
        self._reach(Until(who, "end"))
        return None

    def end_round(self) -> None:
        turns = self.fight.turns
        for who, sheet in self.fight.combatants.items():
            if change := self.fight.rules.at_round_end(sheet, turns.round):
                self.fight = self.fight.with_sheet(who, change[0])
                self.notes.append(f"{self.fight.name_of(who)} {change[1]}.")
        self.fight = replace(self.fight, turns=replace(turns, round=turns.round + 1))

    def begin_next(self) -> None:
        """Whoever is out of the fight is passed over."""
        turns = self.fight.turns
        if not self.begin_first_of(turns.order[turns.order.index(turns.current) + 1 :]):
            self.end_round()
            self.begin_round()

    def begin_round(self) -> None:
        if not self.begin_first_of(self.fight.turns.order):
            self._begin(self.fight.turns.order[0])

    def begin_first_of(self, order: tuple[int, ...]) -> bool:
        for who in order:
            if not self.fight.rules.is_out(self.fight.combatants[who]):
                self._begin(who)
                return True
            self._reach(Until(who, "start"))
            self._reach(Until(who, "end"))
        return False

    def _begin(self, who: int) -> None:
        self._reach(Until(who, "start"))
        fight = self.fight
        rules, sheet = fight.rules, fight.combatants[who]
        turns = replace(fight.turns, current=who, spent=(), fading=rules.fading(sheet))
        self.fight = replace(fight.with_sheet(who, rules.at_turn_start(sheet)), turns=turns)

    def _reach(self, moment: Until) -> None:
        self.fight, ended = expired(self.fight, moment)
        self.notes += ended

    def entry(self, says_who_is_up: bool = True) -> Entry:
        """Only deeds are part of the players' story: their screen shows whose turn it is."""
        fight, who = self.fight, self.fight.turns.current
        entry, lines = story_entry(fight, *self.deeds), list(self.notes)
        if says_who_is_up and who is not None:
            idle = ", but has no actions" * (not fight.rules.actions_in_turn(fight.combatants[who]))
            lines.append(f"Round {fight.turns.round}: {fight.name_of(who)} is up{idle}.")
        steps = fight.system.narrator(fight.settings.units).explain(self.events)
        return replace(
            entry, headline=" ".join(filter(None, [entry.headline, *lines])), steps=tuple(steps)
        )


def next_turn(
    fight: FightState, action: action_types.NextTurn, dice: ActionDice
) -> Outcome | Waiting:
    if not fight.turns.round:
        raise KnockbackError("Initiative has not been started. Roll or type it first.")
    passing = Passing(fight)
    if asked := passing.end_turn(dice):
        return Waiting([asked])
    passing.begin_next()
    return Outcome(passing.fight, passing.entry())


def joined(fight: FightState, ids: range) -> FightState:
    """Latecomers go last, until they are given a total."""
    if not fight.turns.round:
        return fight
    return replace(fight, turns=replace(fight.turns, order=(*fight.turns.order, *ids)))


def left(fight: FightState, who: int) -> FightState:
    """The turn order without a combatant who is about to be removed."""
    if fight.turns.order == (who,):
        return replace(fight, turns=Turns())
    passing = Passing(fight)
    if fight.turns.current == who:
        passing.begin_next()
    turns = passing.fight.turns
    order = tuple(each for each in turns.order if each != who)
    passing.fight = replace(
        passing.fight, turns=replace(turns, order=order, totals=less(turns.totals, who))
    )
    if turns.current == who:
        passing.begin_round()
    return passing.fight
