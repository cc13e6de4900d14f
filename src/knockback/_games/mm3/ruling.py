"""What the contract, the odds and a preview read from one hit."""

from functools import lru_cache
from typing import Any

from knockback._engine.answers import Step, impact_fields
from knockback._engine.drivers.outline import Reachable
from knockback._engine.events import Chose, Event, every, first
from knockback._engine.hits import Drop, Hit, Throw
from knockback._engine.odds import Ending
from knockback._engine.request import roll_key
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

_conditions_in = lru_cache(maxsize=4096)(conditions_after)  # odds meet the same few states


class DeclaredHit(Hit[State]):
    def __init__(self, request: Request) -> None:
        self.request, self.declared = request, declare(request)
        self.course, self._chain = self.declared.course, Chain(self.declared)
        self.procedure = self._chain.procedure()
        flies, strikes = self.declared.plan.effect == "flight", bool(self.declared.route.collisions)
        self._figures = ("thrown",) * flies + ("struck",) * strikes

    def ending(self, state: State) -> Ending:
        feet, figures = (
            (self.declared.route.travelled_ft, self._figures) if state.moves else (0, ())
        )
        if state.fell:
            figures = (*figures, "fell")
        if state.affliction:
            figures = (*figures, "afflicted")
        if prop := self.request.target.as_prop:
            wear = prop_after(prop, state).state
            conditions: tuple[str, ...] = () if wear == "whole" else (wear,)
        else:
            conditions = _conditions_in(state)
        return Ending(not state.over, feet, conditions, bruises_after(state), figures)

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
