"""One hit as a chain of stages, and what the contract reads from it."""

from functools import partial
from typing import Any

from knockback._engine.answers import Step, impact_fields
from knockback._engine.events import Event, every, first
from knockback._engine.hits import Hit, Throw
from knockback._engine.odds import Ending
from knockback._engine.outlining import Reachable
from knockback._engine.procedures import Procedure, Stage
from knockback._engine.request import people_of
from knockback._errors import KnockbackError
from knockback._games.victorious import answer, saves
from knockback._games.victorious.card import card_of
from knockback._games.victorious.damage import Declared, attack, damage_dice, gets_through, wound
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
            *(partial(strike, routes, index) for index in range(len(routes[longest_ft].struck))),
            partial(saves.land, sheet, saves.landing_check(hit)),
        ]
        self.procedure = Procedure(state_of(sheet), stages, partial(conclude, hit.target, sheet))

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
        thrown, struck = state.distance_ft > 0, bool(route.struck)
        return Ending(state.hit, route.travelled_ft, conditions, state.damage_taken, thrown, struck)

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
            Throw(label if len(named) > 1 else "flight", feet, route.travelled_ft, route.struck)
            for feet, label in sorted(named.items())
            for route in [self.routes[feet]]
        ]

    def _why_no_throw(self, damage: int) -> str:
        if not saves.knocks_back(self.request):
            return "Knockback is off"
        if gets_through(self.request, damage):
            return "Invulnerable to this much knockback"
        return "No damage can get through"

    def bargain(self) -> str:
        return f"Damage {damage_dice(self.request).text}"

    def card(self, stages: list[Reachable]) -> tuple[str, list[Step]]:
        return card_of(self.declared, stages)

    def resolved(self, events: list[Event], **shared: Any) -> answer.Resolved:
        pushed = first(saves.Pushed, events) or saves.Pushed(0, 0)
        saved = first(saves.Saved, events)
        impacts = (
            answer.Impact(**impact_fields(each.struck, shared["travelled_ft"]), debris=each.amount)
            for each in every(Debris, events)
        )
        return answer.Resolved(
            **shared,
            impacts=tuple(impacts),
            damage_taken=pushed.taken,
            knockback_number=pushed.number,
            save_dc=saved.check.dc if saved else None,
            arcs_back=any(each.after.airborne for each in every(saves.Landed, events)),
        )
