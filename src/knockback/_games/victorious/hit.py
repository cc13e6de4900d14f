"""One hit as a chain of stages, and what the contract reads from it."""

from functools import partial
from typing import Any

from msgspec.structs import replace

from knockback._engine.answers import Step, impact_fields
from knockback._engine.course import Spot, altitude_after
from knockback._engine.drivers.outline import Reachable
from knockback._engine.events import Emit, Event, every, first
from knockback._engine.hits import Drop, Hit, Throw
from knockback._engine.odds import Ending
from knockback._engine.procedures import Procedure, Stage
from knockback._engine.questions import Next
from knockback._engine.request import people_of
from knockback._errors import KnockbackError
from knockback._games.victorious import answer, saves
from knockback._games.victorious.card import card_of
from knockback._games.victorious.damage import (
    Declared,
    Wounded,
    attack,
    damage_dice,
    gets_through,
    wound,
)
from knockback._games.victorious.falls import Dropped, fall, fall_dice, is_upset
from knockback._games.victorious.flight import Debris, Routes, fly, strike
from knockback._games.victorious.request import Request
from knockback._games.victorious.state import State, conclude, conditions_after, state_of


class DeclaredHit(Hit[State]):
    def __init__(self, request: Request) -> None:
        if request.rerolls:
            raise KnockbackError("Victorious has no hero points. Leave out rerolls.", "rerolls")
        if request.scene and request.scene.toward:
            raise KnockbackError("Victorious has no aiming (V4). Leave out toward.", "scene.toward")
        self.request, sheet = request, request.target
        self.declared = hit = Declared(request, *people_of(request))
        longest_ft = self._distance_for(damage_dice(request).high)
        self.routes = routes = Routes(request, longest_ft)
        stages: list[Stage[State]] = [
            partial(attack, hit),
            partial(wound, hit),
            partial(saves.save, hit),
            partial(fly, routes),
            *(
                partial(strike, hit, routes, index)
                for index in range(len(routes[longest_ft].struck))
            ),
            partial(saves.land, sheet, saves.landing_check(hit)),
        ]
        self.course = routes.course
        if self.course.first_drop_ft() <= longest_ft:
            stages.append(self._come_down)
        fall_dice(request.options, 0)  # bad dice are refused whether or not anyone falls
        self.procedure = Procedure(state_of(sheet), stages, self._conclude)

    def _spot(self, state: State) -> Spot:
        return self.course.spot(self.routes[state.distance_ft].travelled_ft)

    def _come_down(self, state: State, emit: Emit) -> Next[State]:
        """V12: only a flyer who has just made its roll stays up."""
        sheet, spot = self.request.target, self._spot(state)
        if not (spot.over_a_drop and is_upset(sheet, state)) or (
            state.distance_ft and state.airborne
        ):
            return state
        return fall(self.declared.target, sheet, self.request.options, spot, "fall", state, emit)

    def _conclude(self, state: State) -> list[Event]:
        sheet = self.request.target
        airborne = "airborne" in conditions_after(sheet, state)
        altitude_ft = altitude_after(
            sheet.altitude_ft, self._spot(state), is_upset(sheet, state), airborne
        )
        return conclude(self.declared.target, replace(sheet, altitude_ft=altitude_ft), state)

    def _distance_for(self, damage: int) -> int:
        """How far this much damage throws a target that fails its save."""
        request = self.request
        return saves.distance_of(
            request, saves.knockback_number(request, gets_through(request, damage))
        )

    def ending(self, state: State) -> Ending:
        route, conditions = (
            self.routes[state.distance_ft],
            conditions_after(self.request.target, state),
        )
        figures = (
            ("thrown",) * (state.distance_ft > 0)
            + ("struck",) * bool(route.struck)
            + ("fell",) * state.fell
        )
        return Ending(state.hit, route.travelled_ft, conditions, state.damage_taken, figures)

    def throws(self) -> list[Throw]:
        """The shortest, middle and longest throw; or the only one; or why there is none."""
        dice = damage_dice(self.request)
        known = self.request.rolls.get("damage") if dice.sides else None
        totals = range(dice.low, dice.high + 1) if known is None else [known]
        distances = [feet for total in totals if (feet := self._distance_for(total))]
        if not distances:
            return [Throw("none", 0, 0, (), self._why_no_throw(totals[-1]))]
        named = {
            distances[len(distances) // 2]: "middle",
            distances[0]: "shortest",
            distances[-1]: "longest",
        }
        return [
            self._throw(label if len(named) > 1 else "flight", feet)
            for feet, label in sorted(named.items())
        ]

    def _throw(self, label: str, distance_ft: int) -> Throw:
        route, drop = self.routes[distance_ft], None
        if (spot := self.course.spot(route.travelled_ft)).over_a_drop:
            dice = fall_dice(self.request.options, spot.altitude_ft)
            drop = Drop(
                spot.altitude_ft, f"{dice.text} damage" if dice else "any damage is the GM's call"
            )
        return Throw(label, distance_ft, route.travelled_ft, route.struck, fall=drop)

    def _why_no_throw(self, damage: int) -> str:
        if not saves.knocks_back(self.request):
            return "Knockback is off"
        if gets_through(self.request, damage):
            return "Invulnerable to this much knockback"
        return "No damage can get through"

    def card(self, stages: list[Reachable]) -> tuple[str, list[Step]]:
        return card_of(self.declared, stages)

    def resolved(self, events: list[Event], **shared: Any) -> answer.Resolved:
        pushed = first(saves.Pushed, events) or saves.Pushed(0, 0)
        saved = first(saves.Saved, events)
        impacts = (
            answer.Impact(**impact_fields(each.struck, shared["travelled_ft"]), debris=each.amount)
            for each in every(Debris, events)
        )
        fell = first(Dropped, events)
        taken = sum(each.taken for each in every(Wounded, events) if each.rule == "V12")
        return answer.Resolved(
            **shared,
            impacts=tuple(impacts),
            fall=answer.Fall(fell.height_ft, taken) if fell else None,
            damage_taken=pushed.taken,
            knockback_number=pushed.number,
            save_dc=saved.check.dc if saved else None,
            arcs_back=any(each.after.airborne for each in every(saves.Landed, events)),
        )
