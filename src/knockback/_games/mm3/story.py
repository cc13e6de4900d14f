"""The explanation of a Mutants & Masterminds hit. It words what the rules decided, and no more."""

from knockback._engine.narration import Narrator, Terms, added, sentence, spelled
from knockback._engine.questions import Rolled
from knockback._engine.rolls import Rolls
from knockback._games.mm3 import attack, plan
from knockback._games.mm3.checks import (
    NATURAL_20,
    WORST_FAILURE,
    GradedCheck,
    TumbleCheck,
    degrees_of,
    standing,
)
from knockback._games.mm3.damage import KNOCKDOWN_DEGREES, Blow, Resistance, toughness_terms
from knockback._games.mm3.flight import Collision, Path
from knockback._games.mm3.landing import Ending, acrobatics_of, landing_check
from knockback._games.mm3.request import Request
from knockback._games.mm3.rulebook import RULEBOOK
from knockback._games.mm3.state import HURT_NAMES, State, bruises_after, exposure
from knockback._text.units import counted

_SWINGS = {"miss": "a miss", "hit": "a hit", "critical": "a critical hit"}


class Story(Narrator):
    """Also keeps what the answer reports but no later stage needs, by the key of its roll."""

    rulebook = RULEBOOK

    def __init__(self, request: Request, rolls: Rolls) -> None:
        super().__init__(request.attacker.name, request.target.name, rolls, request.units)
        self.request = request
        self.critical = False
        self.knockdown = False
        self.degrees: dict[str, int] = {}
        self.unrolled: dict[str, Resistance] = {}
        self.ranks_left: dict[int, int] = {}
        self._pending: tuple[GradedCheck, Terms, Terms]

    def declared(self, planned: plan.Plan) -> None:
        request = self.request
        attack_used, modifier = request.attack, request.choices.dc_modifier
        extras = plan.dc_terms(planned.damage_rank, attack_used.lethal, modifier)
        dc = added(extras) if attack_used.lethal or modifier else planned.damage_dc
        parts = spelled(plan.damage_terms(request))
        self.say("M4", f"Damage {planned.damage_rank} (DC {dc}){f': {parts}' * (parts != '0')}.")
        if planned.knockback_rank is None:
            self.say("M5", f"{plan.bar_to_knockback(request.attack) or 'Knockback is declined'}.")
            return
        trait, rank = plan.trade_basis(request)
        terms = plan.knockback_terms(request)
        self.say(
            plan.trade_rule(request),
            f"Knockback {planned.knockback_rank}: {spelled(terms)}. "
            f"{trait} {rank} can trade up to {planned.max_trade}.",
        )
        if terms["Wall-Crawling"]:
            self.say("M22", f"{self.target} is clinging: {terms['Wall-Crawling']} Knockback.")
        if request.choices.aimed and attack.to_hit(request) in ("hit", "critical"):
            self.say("M8", f"Aimed: remember the {attack.AIMING_PENALTY} on the attack check.")

    def attacked(self, swing: attack.Swing, guard: int) -> None:
        request = self.request
        self.critical = swing == "critical"
        way = attack.to_hit(request)
        if way in ("hit", "critical"):
            if self.critical:
                self.say("M11", "The GM calls it a critical hit.")
            return
        number = attack.ROUTINE_DIE if way == "routine" else self._die("attack")
        defended = attack.is_defended(request)
        if defended:
            self.say("M13", f"{self.target} Defends: {self._faces('defend')} counts as {guard}.")
        total = added(
            {"routine" if way == "routine" else "rolled": number} | attack.bonus_terms(request)
        )
        dc = added({"Defend" if defended else "": guard} | attack.defense_terms(request))
        self.say(
            "M12" if way == "routine" else "M9",
            f"Attack: {total}, against DC {dc}: {_SWINGS[swing]}.",
        )
        if way == "roll" and (natural := self._natural("attack")) in (1, NATURAL_20):
            self.say("M11", f"A natural {natural} always {'misses' if natural == 1 else 'hits'}.")
        elif self.critical and exposure(request.target) == "defenseless":
            self.say("M11", "Any rolled hit on a defenseless target is critical.")

    def unresisted(self, blow: Blow, why: Resistance) -> None:
        self.unrolled[blow.key] = why
        if why == "incapacitated":
            self.say(
                "M18",
                f"{self.target} is incapacitated, so makes no Toughness check. "
                "Whether more damage means dying is the GM's call.",
            )
        elif why == "impervious":
            rank = self.request.target.impervious
            self.say("M17", f"Impervious {rank} ignores Damage {blow.rank}: no Toughness check.")
        else:
            self.say("M16", "A critical hit drops a minion with no Toughness check.")

    def resisting(self, blow: Blow, rank: int, check: GradedCheck, state: State) -> None:
        if rank != blow.rank:
            self.say("M17", f"Only Penetrating gets past Impervious: Damage {rank}.", "R")
        if blow.lethal:
            self.say("M14", "Lethal adds to the DC. Its harsher results are the GM's call.", "R")
        bonus = toughness_terms(self.request.target) | {"bruised": -state.bruises}
        self._pending = check, bonus, blow.dc_terms(rank)

    def suffered(self, blow: Blow, rolled: int, degrees: int, before: State, after: State) -> None:
        self.degrees[blow.key] = degrees
        if blow.key not in self.unrolled:
            check, bonus, dc = self._pending
            total = added({"rolled": self._die(check.key)} | bonus)
            result = f"{counted(rolled, 'degree')} of failure" if rolled else "resisted"
            rule = {"toughness": "M14", "bystander": "M31"}.get(blow.key.partition("_")[0], "M29")
            self.say(rule, f"{check.purpose}: {total}, against DC {added(dc)}: {result}.")
            self._banded(check)
            self._lucky(check.key)
        if degrees != rolled:
            self.say("M16", "Any failure drops a minion.")
        if degrees:
            open_choice = degrees == KNOCKDOWN_DEGREES and blow.knockdown != "never"
            unless = ", unless knocked down" if open_choice and after.hurt > before.hurt else ""
            self.say("M15", f"{self.target} {_harm(before, after)}{unless}.")
        if degrees == KNOCKDOWN_DEGREES and blow.key == "toughness" and blow.knockdown == "never":
            self.say("M19", "A knockdown, prone instead of dazed, was open and is not taken.")

    def knocked_down(self) -> None:
        self.knockdown = True
        self.say("M19", "Knockdown: prone instead of dazed. The bruise stays.")

    def thrown(self, planned: plan.Plan, path: Path) -> None:
        """Everything between the Toughness check and the first obstacle."""
        difference, distance = planned.difference, self.feet(planned.distance_ft)
        if difference is None:
            if planned.knockback_rank is not None:
                self.say("M22", f"{self.target} is immune to knockback. Traded ranks stay lost.")
            return
        mass = plan.mass_terms(self.request.target)
        if mass["braced"]:
            self.say("M36", f"The brace adds {mass['braced']} to Mass, for half of Strength.")
        self.say(
            "M21",
            f"Difference {difference}: Knockback {planned.knockback_rank} "
            f"less Mass {sum(mass.values())}.",
        )
        if planned.effect == "none":
            self.say("M23", "That is too little to move anyone.")
        elif planned.effect == "stumble":
            self.say("M23", f"That is a stumble of {distance}, with no other harm.")
        elif plan.is_extreme(self.request):
            self.say("M24", f"Extreme Knockback: distance rank {difference} is {distance}.")
        else:
            self.say(
                "M23", f"Flight: {difference} x {self.rate(plan.FEET_PER_POINT)} = {distance}."
            )
        if planned.effect != "none" and self.unrolled.get("toughness") == "impervious":
            self.say("M21", "Knockback needs only a hit, even one that does no damage.", "R")
        if stop := path.stumbled_into:
            self.say("M25", f"It ends harmlessly at {stop.label}, after {self.feet(stop.at_ft)}.")

    def struck(self, collision: Collision) -> None:
        obstacle, rank = collision.obstacle, collision.rank
        self.say(
            "M26" if rank else "M27",
            f"Strikes {obstacle.label} at {self.feet(obstacle.at_ft)}: "
            f"Damage {rank}, the lesser of difference "
            f"{collision.difference} and its Toughness {collision.toughness}.",
        )

    def passed(self, collision: Collision) -> None:
        """What becomes of the obstacle, once the impact is over."""
        if collision.bystander_rank:
            self.say("M31", f"Whoever is struck must resist Damage {collision.bystander_rank} too.")
        if not collision.broke:
            return
        what, onward = sentence(collision.obstacle.label), ""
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

    def tumbled(self, collision: Collision, check: TumbleCheck | None, rank_left: int) -> None:
        self.ranks_left[collision.number] = rank_left
        if check and check.key in self.rolls.used:
            total = added({"rolled": self._die(check.key), "Acrobatics": check.bonus})
            self.say(
                "M28",
                f"Tumble: {total}, against DC {check.dc}: takes {collision.rank - rank_left} off, "
                f"leaving Damage {rank_left}.",
            )
            self._lucky(check.key)

    def landed(self, ending: Ending, state: State) -> None:
        posture = "prone" if state.prone else "hovering" if state.airborne else "upright"
        if ending == "check" and (check := landing_check(self.request)):
            skill, _ = acrobatics_of(self.request.target)
            if skill != "Acrobatics":
                self.say("M34", "Untrained in Acrobatics, so the landing is rolled with Agility.")
            total = added({"rolled": self._die(check.key), skill: check.bonus})
            self.say("M32", f"Landing: {total}, against DC {check.dc}: {posture}.")
            self._lucky(check.key)
        elif ending == "untrained":
            self.say("M34", "Untrained in Acrobatics: prone, with no landing check.")
        else:
            cause = {"down": "Already down", "lost": "A hard impact", "kept": "A perfect tumble"}
            self.say("M33", f"{cause[ending]}: {posture}, with no landing check.")

    def _die(self, key: str) -> int:
        """The number that a roll counts as, explaining a hero point if one was spent."""
        rolled = self.rolls.used[key]
        number, _ = standing(rolled)
        if rolled.reroll is not None:
            self.say("M39", f"Hero point: {self._faces(key)} counts as {number}.")
        return number

    def _faces(self, key: str) -> str:
        rolled: Rolled = self.rolls.used[key]
        again = "" if rolled.reroll is None else f", rerolled as {rolled.reroll},"
        return f"a die of {rolled.face}{again}"

    def _natural(self, key: str) -> int | None:
        number, natural = standing(self.rolls.used[key])
        return number if natural else None

    def _banded(self, check: GradedCheck) -> None:
        """Say so where the book's table and its prose would grade this failure differently."""
        margin = standing(self.rolls.used[check.key])[0] + check.bonus - check.dc
        if degrees_of(margin, "prose") != degrees_of(margin, "table") > -WORST_FAILURE:
            self.say(
                "M2", f"Failing by exactly {-margin} is graded by the book's {check.bands}.", "R"
            )

    def _lucky(self, key: str) -> None:
        if self._natural(key) == NATURAL_20:
            self.say("M3", "The natural 20 made that one degree better.")


def _harm(before: State, after: State) -> str:
    bruise = (
        f"takes a bruise ({bruises_after(after)} in all)" if after.bruises > before.bruises else ""
    )
    condition = f"is {HURT_NAMES[after.hurt]}" if after.hurt > before.hurt else ""
    return " and ".join(filter(None, (bruise, condition)))
