"""The throw, its impacts, and the landing or the fall, in words."""

from knockback._engine.events import Moved
from knockback._engine.narration import added, words
from knockback._engine.people import sentence
from knockback._games.mm3.combat.damage import Unresisted
from knockback._games.mm3.combat.falls import Caught, Dropped, rank_of_height
from knockback._games.mm3.combat.tumbling import Tumbled
from knockback._games.mm3.conditions import INCAPACITATED
from knockback._games.mm3.hit.stages import Unmoved
from knockback._games.mm3.knockback.flight import Collision, KnockedBack
from knockback._games.mm3.knockback.impacts import Passed
from knockback._games.mm3.knockback.landing import Landed, LandingCheck
from knockback._games.mm3.wording.damage import DamageWording

_CAUSES = {"down": "Already down", "lost": "A hard impact", "kept": "A perfect tumble"}
NEEDED = {"damage": "does damage", "dazed": "at least dazes", "critical": "is critical"}


class FlightWording(DamageWording):
    @words(Unmoved)
    def say_what_knockback_needs(self, _: Unmoved) -> None:
        if self.hit.plan.effect != "none":
            needed = NEEDED[self.hit.request.options.knockback_on]
            self.say("M49", f"At this table, only a hit that {needed} moves anyone.")

    @words(KnockedBack)
    def _moved(self, event: KnockedBack) -> None:
        """Everything between the Toughness check and the first obstacle."""
        planned, mass = self.hit.plan, event.mass
        if planned.difference is None:
            if planned.knockback_rank is not None:
                self.say(
                    "M22", f"{self.hit.target} is immune to knockback. Traded ranks stay lost."
                )
            return
        if mass["braced"]:
            self.say("M36", f"The brace adds {mass['braced']} to Mass, for half of Strength.")
        rule, rank = ("M57", "Strength") if event.scale == "hurl" else ("M21", "Knockback")
        less = f"{rank} {planned.knockback_rank} less Mass {sum(mass.values())}"
        self.say(rule, f"Difference {planned.difference}: {less}.")
        self._say_how_far(event, planned.difference)
        unharmed = isinstance(self.resisting, Unresisted) and self.resisting.why == "impervious"
        if planned.effect != "none" and unharmed:
            self.say("M21", "Knockback needs only a hit, even one that does no damage.", "R")
        self._say_where(event)

    def _say_how_far(self, event: KnockedBack, difference: int) -> None:
        length, options = self.feet(event.distance_ft), self.hit.request.options
        match event.scale:
            case "at the origin":
                self.say(
                    "M53", "At the very origin of the area, there is no way to be thrown.", "R"
                )
            case "none":
                self.say("M23", "That is too little to move anyone.")
            case "stumble":
                text = f"That is a stumble of {length}, with no other harm."
                self.say_by(options, "stumble_ft", "M23", text)
            case "extreme":
                self.say("M24", f"Extreme Knockback: distance rank {difference} is {length}.")
            case "hurl":
                self.say("M57", f"Thrown {length}, within distance rank {difference}.")
            case "per point":
                text = f"Flight: {difference} x {self.rate(options.feet_per_point)} = {length}."
                self.say_by(options, "feet_per_point", "M23", text)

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
            rule = "M65" if self.hit.request.target.as_prop else "M31"
            self.say(rule, f"Whoever is struck must resist Damage {collision.bystander_rank} too.")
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
        after = event.after
        posture = "prone" if after.prone else "hovering" if after.airborne else "upright"
        if rolled := event.rolled:
            if "Agility" in rolled.bonus:
                self.say("M34", "Untrained in Acrobatics, so the landing is rolled with Agility.")
            total = added({"rolled": self._die(rolled.check.key)} | rolled.bonus)
            result = "falls" if after.fell else posture
            self.say_landing(rolled, f"Landing: {total}, against DC {rolled.check.dc}: {result}.")
            self._natural_20(rolled.check.key)
            if after.knocked_down and after.airborne:
                self.say("M45", "Knocked down in the air, but hovering: dazed instead.", "R")
        elif event.cause == "untrained":
            self.say("M34", "Untrained in Acrobatics: prone, with no landing check.")
        else:
            cause = (
                "Stunned" if after.stunned and after.hurt != INCAPACITATED else _CAUSES[event.cause]
            )
            self.say("M33", f"{cause}: {posture}, with no landing check.")

    def say_landing(self, rolled: LandingCheck, text: str) -> None:
        self.say_by(self.hit.request.options, rolled.option, "M32", text)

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
