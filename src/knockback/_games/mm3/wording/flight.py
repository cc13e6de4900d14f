"""The throw, its impacts, and the landing or the fall, in words."""

from knockback._engine.events import Moved
from knockback._engine.narration import added, words
from knockback._engine.people import sentence
from knockback._games.mm3.combat.checks import (
    acrobatics_terms,
)
from knockback._games.mm3.combat.damage import Unresisted
from knockback._games.mm3.combat.falls import Caught, Dropped, rank_of_height
from knockback._games.mm3.hit.stages import Unmoved
from knockback._games.mm3.knockback import distance
from knockback._games.mm3.knockback.flight import Collision
from knockback._games.mm3.knockback.impacts import Passed, Tumbled
from knockback._games.mm3.knockback.landing import Landed
from knockback._games.mm3.wording.damage import DamageWording

_CAUSES = {"down": "Already down", "lost": "A hard impact", "kept": "A perfect tumble"}
_NEEDED = {"damage": "does damage", "dazed": "at least dazes", "critical": "is critical"}


class FlightWording(DamageWording):
    @words(Unmoved)
    def say_what_knockback_needs(self, _: Unmoved) -> None:
        if self.hit.plan.effect != "none":
            needed = _NEEDED[self.hit.request.options.knockback_on]
            self.say("M49", f"At this table, only a hit that {needed} moves anyone.")

    @words(Moved)
    def _moved(self, event: Moved) -> None:
        """Everything between the Toughness check and the first obstacle."""
        request, planned = self.hit.request, self.hit.plan
        difference, length, options = (
            planned.difference,
            self.feet(event.distance_ft),
            request.options,
        )
        if difference is None:
            if planned.knockback_rank is not None:
                self.say(
                    "M22", f"{self.hit.target} is immune to knockback. Traded ranks stay lost."
                )
            return
        mass = distance.mass_terms(request.target)
        if mass["braced"]:
            self.say("M36", f"The brace adds {mass['braced']} to Mass, for half of Strength.")
        less = f"Knockback {planned.knockback_rank} less Mass {sum(mass.values())}"
        self.say("M21", f"Difference {difference}: {less}.")
        if planned.effect == "none" and difference >= -1:
            self.say("M53", "At the very origin of the area, there is no way to be thrown.", "R")
        elif planned.effect == "none":
            self.say("M23", "That is too little to move anyone.")
        elif planned.effect == "stumble":
            text = f"That is a stumble of {length}, with no other harm."
            self.say_by(options, "stumble_ft", "M23", text)
        elif distance.is_extreme(request):
            self.say("M24", f"Extreme Knockback: distance rank {difference} is {length}.")
        else:
            text = f"Flight: {difference} x {self.rate(options.feet_per_point)} = {length}."
            self.say_by(options, "feet_per_point", "M23", text)
        unharmed = isinstance(self.resisting, Unresisted) and self.resisting.why == "impervious"
        if planned.effect != "none" and unharmed:
            self.say("M21", "Knockback needs only a hit, even one that does no damage.", "R")
        self._say_where(event)

    def _say_where(self, event: Moved) -> None:
        if event.course.direction != "away":
            self.say("M43", f"Straight {event.course.direction}, with no travel across the ground.")
        if self.hit.route.at_the_edge:
            self.say("M42", f"It ends short of the drop, after {self.feet(event.travelled_ft)}.")
        if stop := self.hit.route.stumbled_into:
            self.say("M25", f"It ends harmlessly at {stop.label}, after {self.feet(stop.at_ft)}.")

    @words(Collision)
    def _struck(self, collision: Collision) -> None:
        obstacle, rank = collision.obstacle, collision.rank
        self.say(
            "M26" if rank else "M27",
            f"Strikes {obstacle.label} at {self.feet(obstacle.at_ft)}: "
            f"Damage {rank}, the lesser of difference "
            f"{collision.difference} and its Toughness {collision.toughness}.",
        )

    @words(Passed)
    def _passed(self, event: Passed) -> None:
        collision = event.collision
        if collision.bystander_rank:
            self.say("M31", f"Whoever is struck must resist Damage {collision.bystander_rank} too.")
        if not collision.broke:
            return
        what, onward = sentence(str(collision.obstacle.label)), ""
        if collision.end_ft > collision.obstacle.at_ft:
            onward = f" The flight goes on, to {self.feet(collision.end_ft)} at most."
        if collision.obstacle.thing.gives_way:
            self.say("M27", f"{what} gives way, and takes nothing off.{onward}")
        else:
            self.say(
                "M30",
                f"{what} breaks, as {collision.difference} is more than {collision.toughness}, "
                f"and takes {max(0, collision.toughness)} off the difference.{onward}",
            )

    @words(Tumbled)
    def _tumbled(self, event: Tumbled) -> None:
        if (check := event.check) and event.bonus:
            result = f"takes {check.rank - event.rank_left} off, leaving Damage {event.rank_left}"
            self._checked("M28", "Tumble", check.key, event.bonus, check.dc, result)

    @words(Landed)
    def _landed(self, event: Landed) -> None:
        request, after = self.hit.request, event.after
        posture = "prone" if after.prone else "hovering" if after.airborne else "upright"
        if event.cause in ("check", "hover"):
            bonus, options = acrobatics_terms(request.target, after.others), request.options
            if "Agility" in bonus:
                self.say("M34", "Untrained in Acrobatics, so the landing is rolled with Agility.")
            total = added({"rolled": self._die("landing")} | bonus)
            dc = options.hover_dc if request.target.can_fly else options.landing_dc
            self.say_landing(
                f"Landing: {total}, against DC {dc}: {'falls' if after.fell else posture}."
            )
            self._natural_20("landing")
            if after.knocked_down and after.airborne and after.dazed_afresh:
                self.say("M45", "Knocked down in the air, but hovering: dazed instead.", "R")
        elif event.cause == "untrained":
            self.say("M34", "Untrained in Acrobatics: prone, with no landing check.")
        else:
            cause = "Stunned" if after.others.stunned else _CAUSES[event.cause]
            self.say("M33", f"{cause}: {posture}, with no landing check.")

    def say_landing(self, text: str) -> None:
        request = self.hit.request
        option = "hover_dc" if request.target.can_fly else "landing_dc"
        self.say_by(request.options, option, "M32", text)

    @words(Dropped)
    def say_fall(self, event: Dropped, opening: str = "") -> None:
        descent, full = event.descent, rank_of_height(event.height_ft)
        reasons = [
            f"{full} for the height",
            f"at most {descent.cap} after a throw upward" * (descent.cap < full),
            f"{descent.modifier:+} for the {descent.onto.kind}" * bool(descent.modifier),
            "none with Safe Fall" * event.is_safe,
            f"at least {descent.least_rank} for being driven in" * bool(descent.least_rank),
        ]
        why = f" ({'; '.join(filter(None, reasons))})" * any(reasons[1:])
        self.say(
            "M46",
            f"{opening}{event.who} falls {self.feet(event.height_ft)}: Damage {event.rank}{why}.",
        )

    @words(Caught)
    def _caught(self, event: Caught) -> None:
        left = (
            f"leaves Damage {event.rank_left}, which both resist"
            if event.rank_left
            else "takes off all the Damage"
        )
        self.say("M47", f"The Strength of {event.catcher} {left}.")
