"""The explanation of a Mutants & Masterminds ruling. It words events, and decides nothing."""

from knockback._engine.events import Chose, Event, Moved
from knockback._engine.narration import Narrator, Terms, added, spelled, words
from knockback._engine.people import Phrase, sentence, worded
from knockback._games.mm3 import attack, plan
from knockback._games.mm3.checks import (
    NATURAL_20,
    WORST_FAILURE,
    Tried,
    degrees_of,
    standing,
)
from knockback._games.mm3.damage import Resisting, Unresisted, Wounded, toughness_terms
from knockback._games.mm3.declaring import Declared
from knockback._games.mm3.flight import Collision
from knockback._games.mm3.headline import headline_of
from knockback._games.mm3.impacts import Passed, Tumbled
from knockback._games.mm3.landing import Landed, acrobatics_of, landing_check
from knockback._games.mm3.rulebook import RULEBOOK
from knockback._games.mm3.state import HURT_NAMES, State, bruises_after, exposure
from knockback._text.units import counted

_SWINGS = {"miss": "a miss", "hit": "a hit", "critical": "a critical hit"}
_CAUSES = {"down": "Already down", "lost": "A hard impact", "kept": "A perfect tumble"}


class Mm3Narrator(Narrator):
    rulebook = RULEBOOK
    hit: Declared
    resisting: Resisting | Unresisted | None = None

    def headline(self, events: list[Event]) -> Phrase:
        return headline_of(events, self.units)

    @words(Declared)
    def _declared(self, hit: Declared) -> None:
        self.hit, request, planned = hit, hit.request, hit.plan
        lethal, modifier = request.attack.lethal, request.choices.dc_modifier
        extras = plan.dc_terms(planned.damage_rank, lethal, modifier)
        dc = added(extras) if lethal or modifier else planned.damage_dc
        parts = spelled(plan.damage_terms(request))
        self.say("M4", f"Damage {planned.damage_rank} (DC {dc}){f': {parts}' * (parts != '0')}.")
        if planned.knockback_rank is None:
            self.say("M5", f"{plan.why_no_knockback(request)}.")
            return
        (trait, rank), terms = plan.trade_basis(request), plan.knockback_terms(request)
        self.say_by(
            request.options,
            "free_ranks",
            plan.trade_rule(request),
            f"Knockback {planned.knockback_rank}: {spelled(terms)}. "
            f"{trait} {rank} can trade up to {planned.max_trade}.",
        )
        if terms["Wall-Crawling"]:
            self.say("M22", f"{hit.target} is clinging: {terms['Wall-Crawling']} Knockback.")
        if penalty := attack.bonus_terms(request)["aimed"]:
            if attack.to_hit(request) in ("hit", "critical"):
                text = f"Aimed: remember the {penalty} on the attack check."
            else:
                text = f"Aimed: {penalty} on the attack check."
            self.say_by(request.options, "aim_penalty", "M8", text)

    @words(attack.Attacked)
    def _attacked(self, event: attack.Attacked) -> None:
        request, swing = self.hit.request, event.swing
        way = attack.to_hit(request)
        if way in ("hit", "critical"):
            if swing == "critical":
                self.say("M11", "The GM calls it a critical hit.")
            return
        number = attack.ROUTINE_DIE if way == "routine" else self._die("attack")
        if defended := attack.is_defended(request):
            faces = self._faces("defend")
            self.say("M13", f"{self.hit.target} Defends: {faces} counts as {event.guard}.")
        die = {"routine" if way == "routine" else "rolled": number}
        total = added(die | attack.bonus_terms(request))
        dc = added({"Defend" if defended else "": event.guard} | attack.defense_terms(request))
        rule = "M12" if way == "routine" else "M9"
        self.say(rule, f"Attack: {total}, against DC {dc}: {_SWINGS[swing]}.")
        if way == "roll" and (natural := self._natural("attack")) in (1, NATURAL_20):
            self.say("M11", f"A natural {natural} always {'misses' if natural == 1 else 'hits'}.")
        elif swing == "critical" and exposure(request.target) == "defenseless":
            self.say("M11", "Any rolled hit on a defenseless target is critical.")

    @words(Unresisted)
    def _unresisted(self, event: Unresisted) -> None:
        self.resisting, victim = event, event.victim
        if event.why == "incapacitated":
            self.say(
                "M18",
                f"{victim.who} is incapacitated, so makes no Toughness check. "
                "Whether more damage means dying is the GM's call.",
            )
        elif event.why == "impervious":
            ignored = f"Impervious {victim.sheet.impervious} ignores Damage {event.damage.rank}"
            self.say("M17", f"{ignored}: no Toughness check.")
        else:
            self.say("M16", "A critical hit drops a minion with no Toughness check.")

    @words(Resisting)
    def _resisting(self, event: Resisting) -> None:
        self.resisting = event
        if event.rank != event.damage.rank:
            self.say("M17", f"Only Penetrating gets past Impervious: Damage {event.rank}.", "R")
        if event.damage.lethal:
            self.say("M14", "Lethal adds to the DC. Its harsher results are the GM's call.", "R")

    @words(Wounded)
    def _wounded(self, event: Wounded) -> None:
        damage, rolled, resisting = event.damage, event.rolled, self.resisting
        assert resisting
        if rolled is not None and isinstance(resisting, Resisting):
            bonus = toughness_terms(resisting.victim.sheet) | {"bruised": -resisting.bruises}
            dc = damage.dc_terms(resisting.rank)
            what = worded(("Toughness against ", *damage.against))
            result = f"{counted(rolled, 'degree')} of failure" if rolled else "resisted"
            self._checked(damage.rule, what, damage.key, bonus, added(dc), result)
            self._banded(damage.key, sum(bonus.values()) - sum(dc.values()), resisting.victim.bands)
            if event.degrees != rolled:
                self.say("M16", "Any failure drops a minion.")
        if event.degrees:
            may_change = event.may_knock_down and damage.preset != "never"
            unless = ", unless knocked down" * (may_change and event.after.hurt > event.before.hurt)
            self.say("M15", f"{resisting.victim.who} {_harm(event.before, event.after)}{unless}.")

    @words(Chose)
    def _chose(self, event: Chose) -> None:
        if event.value == "always":
            self.say("M19", "Knockdown: prone instead of dazed. The bruise stays.")
        else:
            self.say("M19", "A knockdown, prone instead of dazed, was open and is not taken.")

    @words(Moved)
    def _moved(self, event: Moved) -> None:
        """Everything between the Toughness check and the first obstacle."""
        request, planned = self.hit.request, self.hit.plan
        difference, distance, options = (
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
        mass = plan.mass_terms(request.target)
        if mass["braced"]:
            self.say("M36", f"The brace adds {mass['braced']} to Mass, for half of Strength.")
        less = f"Knockback {planned.knockback_rank} less Mass {sum(mass.values())}"
        self.say("M21", f"Difference {difference}: {less}.")
        if planned.effect == "none":
            self.say("M23", "That is too little to move anyone.")
        elif planned.effect == "stumble":
            text = f"That is a stumble of {distance}, with no other harm."
            self.say_by(options, "stumble_ft", "M23", text)
        elif plan.is_extreme(request):
            self.say("M24", f"Extreme Knockback: distance rank {difference} is {distance}.")
        else:
            text = f"Flight: {difference} x {self.rate(options.feet_per_point)} = {distance}."
            self.say_by(options, "feet_per_point", "M23", text)
        unharmed = isinstance(self.resisting, Unresisted) and self.resisting.why == "impervious"
        if planned.effect != "none" and unharmed:
            self.say("M21", "Knockback needs only a hit, even one that does no damage.", "R")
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
        if check := event.check:
            result = f"takes {check.rank - event.rank_left} off, leaving Damage {event.rank_left}"
            self._checked("M28", "Tumble", check.key, {"Acrobatics": check.bonus}, check.dc, result)

    @words(Landed)
    def _landed(self, event: Landed) -> None:
        request, after = self.hit.request, event.after
        posture = "prone" if after.prone else "hovering" if after.airborne else "upright"
        if event.cause == "check" and (check := landing_check(request, self.hit.target)):
            skill, _ = acrobatics_of(request.target)
            if skill != "Acrobatics":
                self.say("M34", "Untrained in Acrobatics, so the landing is rolled with Agility.")
            total = added({"rolled": self._die(check.key), skill: check.bonus})
            self.say_landing(f"Landing: {total}, against DC {check.dc}: {posture}.")
            self._natural_20(check.key)
        elif event.cause == "untrained":
            self.say("M34", "Untrained in Acrobatics: prone, with no landing check.")
        else:
            self.say("M33", f"{_CAUSES[event.cause]}: {posture}, with no landing check.")

    def say_landing(self, text: str) -> None:
        request = self.hit.request
        option = "hover_dc" if request.target.can_fly else "landing_dc"
        self.say_by(request.options, option, "M32", text)

    @words(Tried)
    def _tried(self, event: Tried) -> None:
        check = event.check
        self._checked(event.rule, event.what, check.key, event.bonus, check.dc, event.result)

    def _checked(
        self, rule: str, what: str, key: str, bonus: Terms, dc: object, result: str
    ) -> None:
        total = added({"rolled": self._die(key)} | bonus)
        self.say(rule, f"{what}: {total}, against DC {dc}: {result}.")
        self._natural_20(key)

    def _die(self, key: str) -> int:
        """The number that a roll counts as, explaining a hero point if one was spent."""
        number, _ = standing(self.dice[key])
        if self.dice[key].reroll is not None:
            self.say("M39", f"Hero point: {self._faces(key)} counts as {number}.")
        return number

    def _faces(self, key: str) -> str:
        rolled = self.dice[key]
        again = "" if rolled.reroll is None else f", rerolled as {rolled.reroll},"
        return f"a die of {rolled.face}{again}"

    def _natural(self, key: str) -> int | None:
        number, natural = standing(self.dice[key])
        return number if natural else None

    def _natural_20(self, key: str) -> None:
        if self._natural(key) == NATURAL_20:
            self.say("M3", "The natural 20 made that one degree better.")

    def _banded(self, key: str, margin_less_die: int, bands: str) -> None:
        """Say so where the book's table and its prose would grade this failure differently."""
        margin = standing(self.dice[key])[0] + margin_less_die
        if degrees_of(margin, "prose") != degrees_of(margin, "table") > -WORST_FAILURE:
            self.say("M2", f"Failing by exactly {-margin} is graded by the book's {bands}.", "R")


def _harm(before: State, after: State) -> str:
    bruise = (
        f"takes a bruise ({bruises_after(after)} in all)" if after.bruises > before.bruises else ""
    )
    condition = f"is {HURT_NAMES[after.hurt]}" if after.hurt > before.hurt else ""
    return " and ".join(filter(None, (bruise, condition)))
