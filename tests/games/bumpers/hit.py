"""B1-B4: one bump."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from knockback._engine import answers
from knockback._engine.course import Course
from knockback._engine.dice import parse_dice
from knockback._engine.drivers.outline import Reachable
from knockback._engine.events import Became, Chose, Emit, Event, Missed, Moved, Struck, every
from knockback._engine.hits import Hit, Throw
from knockback._engine.narration import prompt_of
from knockback._engine.odds import Ending
from knockback._engine.people import worded
from knockback._engine.procedures import Procedure
from knockback._engine.questions import Ask, Check, Choice, Next, Pick, Total
from knockback._engine.request import people_of
from tests.games.bumpers.narrator import Began, BumpersNarrator
from tests.games.bumpers.request import Character, Condition, Request

_BUMP_DC = 8
_SHOVE = parse_dice("d6")
_FLOURISHES = tuple(
    Pick(each, each.title(), f"{each.title()} instead") for each in ("tip", "spin", "wave")
)
_LEAVES: dict[str, tuple[Condition, ...]] = {"tip": ("prone",), "spin": ("spinning",), "wave": ()}
_RULE_OF = {"bump": "B1", "shove": "B2", "flourish": "B4"}


class State(Struct, frozen=True):
    over: bool = False
    distance_ft: int = 0
    gained: tuple[Condition, ...] = ()


class Resolved(answers.Resolved, frozen=True, kw_only=True):
    """A finished bump."""

    target: Character


class Bump(Hit[State]):
    def __init__(self, request: Request) -> None:
        self._request, (self._driver, self._car) = request, people_of(request)
        self.course = Course(request, self._distance_ft(_SHOVE.high), lambda thing: 0)
        stages = [self._bump, self._shove, self._flourish]
        self.procedure = Procedure(State(), stages, self._conclude)

    def _bump(self, state: State, emit: Emit) -> Next[State]:
        def then(passed: bool) -> State:
            if not passed:
                emit(Missed())
            return State(over=not passed)

        emit(Began(self._driver, self._car))
        check = Check("bump", self._driver, ("to bump",), self._request.attacker.steering, _BUMP_DC)
        return state if self._request.choices.sure else Ask(check, then)

    def _shove(self, state: State, emit: Emit) -> Next[State]:
        def then(pips: int) -> State:
            slide = self._slide(self._distance_ft(pips))
            if slide.distance_ft:
                emit(Moved(slide.distance_ft, slide.travelled_ft, self.course))
            for struck in slide.struck:
                emit(struck)
            return State(distance_ft=self._distance_ft(pips))

        return Ask(Total("shove", self._driver, ("the shove",), _SHOVE), then)

    def _flourish(self, state: State, emit: Emit) -> Next[State]:
        def then(value: str) -> State:
            emit(Chose(choice, value))
            return replace(state, gained=_LEAVES[value])

        choice = Choice("flourish", self._driver, ("picks a flourish",), _FLOURISHES)
        if not state.distance_ft:
            return state
        preset = self._request.choices.flourish
        return Ask(choice, then) if preset == "ask" else then(preset)

    def _distance_ft(self, pips: int) -> int:
        request = self._request
        return request.options.feet_per_pip * max(
            0, pips + request.attack.power - request.target.mass
        )

    def _slide(self, distance_ft: int) -> Throw:
        for obstacle in self.course.obstacles[:1]:
            if distance_ft and obstacle.at_ft <= distance_ft:
                return Throw(
                    "slide", distance_ft, obstacle.at_ft, [Struck(1, obstacle, False, None)]
                )
        return Throw("slide", distance_ft, distance_ft)

    def _after(self, state: State) -> Character:
        sheet = self._request.target
        return replace(
            sheet,
            dents=sheet.dents + len(self._slide(state.distance_ft).struck),
            conditions=tuple(sorted({*sheet.conditions, *state.gained})),
        )

    def _conclude(self, state: State) -> list[Event]:
        return [Became(self._car, self._after(state))]

    def ending(self, state: State) -> Ending:
        slide, after = self._slide(state.distance_ft), self._after(state)
        figures = ("thrown",) * bool(slide.distance_ft) + ("struck",) * len(slide.struck)
        return Ending(not state.over, slide.travelled_ft, after.conditions, after.dents, figures)

    def throws(self) -> list[Throw]:
        return [self._slide(self._distance_ft(pips)) for pips in (_SHOVE.low, _SHOVE.high)]

    def card(self, stages: list[Reachable]) -> tuple[str, list[answers.Step]]:
        narrator = BumpersNarrator(self._request.units)
        for stage in stages:
            for key, (fork, *_) in stage.forks.items():
                narrator.say(_RULE_OF[key], f"{worded(prompt_of(fork.question))}.")
        return f"A slide of up to {narrator.feet(self.throws()[-1].travelled_ft)}.", narrator.steps

    def resolved(self, events: list[Event], **shared: Any) -> Resolved:
        impacts = (
            answers.BaseImpact(**answers.impact_fields(each, shared["travelled_ft"]))
            for each in every(Struck, events)
        )
        return Resolved(**shared, impacts=tuple(impacts), fall=None)
