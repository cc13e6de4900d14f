"""What the contract, the odds and a preview read from one hit."""

from typing import Any

from msgspec import Struct

from knockback._engine.answers import Step, impact_fields
from knockback._engine.drivers.outline import Reachable
from knockback._engine.events import Chose, Event, every, first
from knockback._engine.hits import Drop, Hit, Throw
from knockback._engine.odds import Ending
from knockback._engine.request import AsProp, roll_key
from knockback._games.mm3.combat.afflictions import Afflicted
from knockback._games.mm3.combat.attack import Attacked
from knockback._games.mm3.combat.checks import Tried
from knockback._games.mm3.combat.damage import Resistance, Unresisted, Wounded, rank_past_impervious
from knockback._games.mm3.combat.falls import Caught, Dropped
from knockback._games.mm3.combat.state import State, bruises_after, conditions_after, prop_after
from knockback._games.mm3.combat.tumbling import Tumbled
from knockback._games.mm3.hit import answer
from knockback._games.mm3.hit.declaring import declare
from knockback._games.mm3.hit.stages import Chain, does_damage
from knockback._games.mm3.knockback.distance import knockback_terms, mass_terms, why_no_knockback
from knockback._games.mm3.knockback.flight import Collision
from knockback._games.mm3.request import Request
from knockback._games.mm3.wording.card import card_of


class _Endings(Struct, frozen=True, cache_hash=True):
    """How a hit ends in each state. The feet and the figures are for a target that it moves."""

    travelled_ft: float
    thrown: bool
    struck: bool
    prop: AsProp | None

    def __call__(self, state: State) -> Ending:
        figures = {
            "thrown": state.moves and self.thrown,
            "struck": state.moves and self.struck,
            "fell": state.fell,
            "afflicted": state.affliction,
        }
        conditions: tuple[str, ...] = conditions_after(state)
        if self.prop:
            wear = prop_after(self.prop, state).state
            conditions = () if wear == "whole" else (wear,)
        feet, holding = self.travelled_ft if state.moves else 0, filter(figures.get, figures)
        return Ending(not state.over, feet, conditions, bruises_after(state), tuple(holding))


class DeclaredHit(Hit[State]):
    def __init__(self, request: Request) -> None:
        self.request, self.declared = request, declare(request)
        self.course, self._chain = self.declared.course, Chain(self.declared)
        self.procedure = self._chain.procedure()
        route, flies = self.declared.route, self.declared.plan.effect == "flight"
        self.ending = _Endings(
            route.travelled_ft, flies, bool(route.collisions), request.target.as_prop
        )

    def throws(self) -> list[Throw]:
        plan, route, descent = self.declared.plan, self.declared.route, self._chain.descents[True]
        if (prop := self.request.target.as_prop) and prop.is_wall:
            return [Throw("none", 0, 0)]
        why = None if plan.effect == "flight" else self._why_no_flight()
        wasted = bool(why and self.request.choices.trade)
        is_safe = self.request.target.safe_fall
        fall = Drop(descent.height_ft, f"Damage {descent.rank(is_safe)}") if descent else None
        return [
            Throw(
                plan.effect,
                plan.distance_ft,
                route.travelled_ft,
                route.collisions,
                why,
                wasted,
                fall,
            )
        ]

    def _why_no_flight(self) -> str:
        request, plan = self.request, self.declared.plan
        if plan.knockback_rank is None:
            return why_no_knockback(request)
        if plan.difference is None:
            return "Immune to knockback"
        result = "only a stumble" if plan.effect == "stumble" else "will not move"
        if knockback_terms(request).get("Wall-Crawling"):
            return f"Clinging: {result}"
        if mass_terms(request)["braced"]:
            return f"Braced: {result}"
        return (
            f"Too heavy for this trade: {result}" if request.choices.trade else result.capitalize()
        )

    def warnings(self) -> list[str]:
        target, damage = self.request.target, self._chain.damage
        if target.as_prop and target.as_prop.anchored and not target.as_prop.is_wall:
            return ["Anchored: it moves only if the hit breaks it."]
        if does_damage(self.request) and rank_past_impervious(target, damage) is None:
            return [f"Impervious {target.impervious} ignores Damage {damage.rank}."]
        return []

    def card(self, stages: list[Reachable]) -> tuple[str, list[Step]]:
        return card_of(self.declared, stages)

    def needs(self, **shared: Any) -> answer.Needs:
        return answer.Needs(**shared, plan=self.declared.plan)

    def resolved(self, events: list[Event], **shared: Any) -> answer.Resolved:
        degrees = {each.damage.key: each.degrees for each in every(Wounded, events)}
        unrolled = {each.damage.key: each.why for each in every(Unresisted, events)}
        ranks_left = {each.key: each.rank_left for each in every(Tumbled, events)}
        impacts = (
            answer.Impact(
                **impact_fields(each, shared["travelled_ft"]),
                rank=each.rank,
                rank_after_tumble=ranks_left.get(roll_key("tumble", each.number), 0),
                degrees=degrees.get(roll_key("impact", each.number), 0),
                bystander_rank=each.bystander_rank,
            )
            for each in every(Collision, events)
        )
        fall, caught, afflicted = None, first(Caught, events), first(Afflicted, events)
        if fell := first(Dropped, events):
            left, catcher_rank = (
                ranks_left.get("fall_tumble", 0),
                caught.rank_left if caught else None,
            )
            fall = answer.Fall(
                fell.height_ft, fell.rank, left, bool(caught), degrees.get("fall", 0), catcher_rank
            )
        usual: Resistance = "rolled" if does_damage(self.request) else "none"
        return answer.Resolved(
            **shared,
            impacts=tuple(impacts),
            fall=fall,
            dodged=any(each.passed for each in every(Tried, events) if each.check.key == "dodge"),
            affliction_degrees=afflicted.degrees if afflicted else 0,
            critical=any(each.swing == "critical" for each in every(Attacked, events)),
            degrees=degrees.get("toughness", 0),
            resistance=unrolled.get("toughness", usual) if shared["hit"] else "missed",
            knockdown=any(each.value == "always" for each in every(Chose, events)),
            plan=self.declared.plan,
        )
