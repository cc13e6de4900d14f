"""One hit as a chain of stages, and what the contract reads from it."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from knockback._engine.answers import Step, impact_fields
from knockback._engine.events import Chose, Event, every
from knockback._engine.hits import Hit, Throw
from knockback._engine.odds import Ending
from knockback._engine.outlining import Reachable
from knockback._engine.procedures import Procedure, Stage
from knockback._engine.request import roll_key
from knockback._games.mm3 import answer
from knockback._games.mm3.attack import Attacked, attack
from knockback._games.mm3.card import card_of
from knockback._games.mm3.damage import (
    Unresisted,
    Wounded,
    attack_damage,
    rank_past_impervious,
    take_attack,
    victim_of,
)
from knockback._games.mm3.declaring import declare, movement_of, telling
from knockback._games.mm3.flight import Collision
from knockback._games.mm3.impacts import Tumbled, impact_stages
from knockback._games.mm3.landing import land, landing_check
from knockback._games.mm3.plan import knockback_terms, mass_terms, why_no_knockback
from knockback._games.mm3.request import Request
from knockback._games.mm3.state import State, bruises_after, conclude, conditions_after, state_of


class DeclaredHit(Hit[State]):
    def __init__(self, request: Request) -> None:
        self.request = request
        self.declared = hit = declare(request)
        self.damage = attack_damage(request, hit.plan.damage_rank, hit.attacker, hit.target)
        ending = partial(conclude, hit.target, request.target)
        self.procedure = Procedure(state_of(request.target), list(self._stages()), ending)

    def _stages(self) -> Iterator[Stage[State]]:
        request, hit = self.request, self.declared
        victim = victim_of(hit.target, request.target, request.options.degree_bands)
        yield partial(telling, hit)
        yield partial(attack, request, hit.attacker, hit.target)
        yield partial(take_attack, victim, self.damage)
        yield partial(telling, movement_of(hit))
        for collision in hit.route.collisions:
            yield from impact_stages(victim, collision)
        if hit.plan.effect == "flight":
            yield partial(land, request.target.can_fly, landing_check(request, hit.target))

    def ending(self, state: State) -> Ending:
        conditions, bruises = conditions_after(self.request.target, state), bruises_after(state)
        if state.over:
            return Ending(False, 0, conditions, bruises)
        route, thrown = self.declared.route, self.declared.plan.effect == "flight"
        return Ending(True, route.travelled_ft, conditions, bruises, thrown, bool(route.collisions))

    def throws(self) -> list[Throw]:
        plan, route = self.declared.plan, self.declared.route
        why = None if plan.effect == "flight" else self._why_no_flight()
        wasted = bool(why and self.request.choices.trade)
        return [
            Throw(plan.effect, plan.distance_ft, route.travelled_ft, route.collisions, why, wasted)
        ]

    def _why_no_flight(self) -> str:
        request, plan = self.request, self.declared.plan
        if plan.knockback_rank is None:
            return why_no_knockback(request)
        if plan.difference is None:
            return "Immune to knockback"
        result = "only a stumble" if plan.effect == "stumble" else "will not move"
        if knockback_terms(request)["Wall-Crawling"]:
            return f"Clinging: {result}"
        if mass_terms(request.target)["braced"]:
            return f"Braced: {result}"
        return (
            f"Too heavy for this trade: {result}" if request.choices.trade else result.capitalize()
        )

    def bargain(self) -> str:
        return f"Damage {self.declared.plan.damage_rank}, DC {self.declared.plan.damage_dc}"

    def warnings(self) -> list[str]:
        target = self.request.target
        if rank_past_impervious(target, self.damage) is None:
            return [f"Impervious {target.impervious} ignores Damage {self.damage.rank}."]
        return []

    def card(self, stages: list[Reachable]) -> tuple[str, list[Step]]:
        return card_of(self.declared, stages)

    def needs(self, **shared: Any) -> answer.Needs:
        return answer.Needs(**shared, plan=self.declared.plan)

    def resolved(self, events: list[Event], **shared: Any) -> answer.Resolved:
        degrees = {each.damage.key: each.degrees for each in every(Wounded, events)}
        unrolled = {each.damage.key: each.why for each in every(Unresisted, events)}
        ranks_left = {each.number: each.rank_left for each in every(Tumbled, events)}
        impacts = (
            answer.Impact(
                **impact_fields(each, shared["travelled_ft"]),
                rank=each.rank,
                rank_after_tumble=ranks_left.get(each.number, 0),
                degrees=degrees.get(roll_key("impact", each.number), 0),
                bystander_rank=each.bystander_rank,
            )
            for each in every(Collision, events)
        )
        return answer.Resolved(
            **shared,
            impacts=tuple(impacts),
            critical=any(each.swing == "critical" for each in every(Attacked, events)),
            degrees=degrees.get("toughness", 0),
            resistance=unrolled.get("toughness", "rolled") if shared["hit"] else "missed",
            knockdown=any(each.value == "always" for each in every(Chose, events)),
            plan=self.declared.plan,
        )
