"""The ruling card: the outline of a hit, in words. It lists only what the dice can come to."""

from itertools import groupby

from msgspec.structs import replace

from knockback._engine.answers import Step
from knockback._engine.drivers.outline import Fork, Reachable
from knockback._engine.events import Event, Moved, every, first
from knockback._engine.people import worded
from knockback._engine.questions import Check, Rolled
from knockback._games.mm3.combat import attack
from knockback._games.mm3.combat.afflictions import Afflicted, Woke
from knockback._games.mm3.combat.checks import PassCheck, ResistanceCheck, TumbleCheck
from knockback._games.mm3.combat.damage import Resisting, Unresisted, Wounded
from knockback._games.mm3.combat.falls import Dropped
from knockback._games.mm3.combat.ranks import CRITICAL_DC
from knockback._games.mm3.hit.declaring import Declared
from knockback._games.mm3.hit.stages import Unmoved
from knockback._games.mm3.knockback.flight import Collision
from knockback._games.mm3.knockback.impacts import Passed
from knockback._games.mm3.knockback.landing import Landed
from knockback._games.mm3.wording.damage import wear
from knockback._games.mm3.wording.flight import NEEDED
from knockback._games.mm3.wording.headline import harm
from knockback._games.mm3.wording.narrator import Mm3Narrator
from knockback._text.names import listed

_HELPS = {"dodge": ("M53", "halves the ranks"), "catch": ("M47", "takes Strength off the Damage")}
_PLAIN_DIE = Rolled(10)  # any face but 20, so that only the total counts
_CERTAIN: tuple[type[Event], ...] = (Declared, Unmoved, Moved, Collision, Passed, Woke)


def card_of(hit: Declared, stages: list[Reachable]) -> tuple[str, list[Step]]:
    card = _Card(hit.request.units)
    for stage in stages:
        card.outline(stage)
    plan, route = hit.plan, hit.route
    effect = "Damage" if hit.request.attack.deals_damage else "Affliction"
    parts = [f"{effect} {plan.damage_rank} (DC {plan.damage_dc})"]
    parts += ["no knockback" if plan.knockback_rank is None else f"Knockback {plan.knockback_rank}"]
    if hit.request.choices.hurl:
        parts = ["Thrown"]
    reach = card.feet(route.travelled_ft)
    if card.needs:
        parts[-1] += f" only on a hit that {card.needs}"
    if plan.effect == "flight":
        reach += f" {hit.course.direction}" * (hit.course.direction != "away")
        for last in route.collisions[-1:]:
            reach += f" {'through' if last.broke else 'into'} {last.obstacle.label}"
        parts += [reach, card.ending]
    elif plan.knockback_rank is not None:
        parts.append(f"a stumble of {reach}" if plan.effect == "stumble" else "no movement")
    return ", ".join(filter(None, [*parts, card.fall])) + ".", card.steps


class _Card(Mm3Narrator):
    ending = fall = needs = ""

    def outline(self, stage: Reachable) -> None:
        for kind in _CERTAIN:
            if event := first(kind, stage.events):
                self.tell(event)
        if first(Unmoved, stage.events) and self.hit.plan.effect != "none":
            self.needs = NEEDED[self.hit.request.options.knockback_on]
        for forks in stage.forks.values():
            self._fork(forks, stage)
        if falls := every(Dropped, stage.events):
            worst, is_sure = max(falls, key=lambda each: each.rank), len(falls) == stage.states
            self.say_fall(worst, "" if is_sure else "If it comes to a fall: ")
            verb = "falls" if is_sure else "may fall"
            self.fall = f"{verb} {self.feet(worst.height_ft)} (Damage {worst.rank})"
        if landings := every(Landed, stage.events):
            self._unrolled_landings(landings, bool(stage.forks))
        elif not stage.forks:
            self._unrolled(stage)

    def _fork(self, forks: list[Fork], stage: Reachable) -> None:
        match check := forks[0].question:
            case attack.AttackCheck():
                self._to_hit(check, f"DC {check.dc}")
            case attack.OpenDie():
                self._to_hit(check.check, "the target's Defend die")
            case attack.DefendDie():
                self.say("M13", f"{check.by} rolls a Defend die{_bonus(check.bonus)} as the DC.")
            case TumbleCheck():
                self.say(
                    "M28",
                    f"Tumble: Acrobatics{_bonus(check.bonus)} against DC {check.dc}. "
                    "Each degree of success takes 1 off that Damage.",
                )
            case ResistanceCheck(key="affliction"):
                self._affliction(forks)
            case ResistanceCheck():
                self._resistance(forks, every(Resisting, stage.events))
            case PassCheck(key="dodge" | "catch"):
                rule, gain = _HELPS[check.key]
                self.say(rule, f"{_rolls(check)}: a success {gain}.")
            case PassCheck():
                success = "hovering" if self.hit.request.target.can_fly else "upright"
                failed = every(Landed, forks[0].at(False))[0]
                failure = "a fall" if failed.after.fell else "prone"
                assert failed.rolled
                self.say_landing(
                    failed.rolled,
                    f"{check.by} rolls Acrobatics{_bonus(check.bonus)} against DC {check.dc}: "
                    f"{success} on a success, else {failure}.",
                )
                self.ending = f"Acrobatics DC {check.dc}"

    def _to_hit(self, check: attack.AttackCheck, against: str) -> None:
        critical = ""
        if check.threat:
            when = f"A hit with a natural {check.threat}+".replace("20+", "20")
            when = "Any hit" if check.any_hit_is_critical else when
            critical = f" {when} is critical: +{CRITICAL_DC} to the resistance DC."
        self.say("M9", f"{check.by} rolls d20{check.bonus:+} to hit, against {against}.{critical}")
        if check.multiattack:
            self.say("M54", "Multiattack: the more it hits by, the higher the resistance DC.")

    def _affliction(self, forks: list[Fork]) -> None:
        check, fork = self._plainest(forks)
        results = (every(Afflicted, fork.at(degrees))[0] for degrees in (1, 2, 3))
        degrees = {each.degrees: listed(each.gained) or "no worse" for each in results}
        self.say("M52", f"{_rolls(check)}. By degree of failure: {'; '.join(degrees.values())}.")

    def _plainest(self, forks: list[Fork]) -> tuple[Check, Fork]:
        """With no critical and no Dodge, each of which the card tells of apart."""
        checks = [(each.question, each) for each in forks if isinstance(each.question, Check)]
        return (max if self.hit.request.attack.area else min)(checks, key=lambda pair: pair[0].dc)

    def _resistance(self, forks: list[Fork], resisting: list[Resisting]) -> None:
        damage = resisting[0].damage
        if damage.key != "toughness":
            dc = max(each.question.dc for each in forks if isinstance(each.question, Check))
            less = ", less the tumble" * (self.hit.request.target.acrobatics is not None)
            self.say(damage.rule, f"Toughness against DC {dc}{less}.")
            return
        self.tell(resisting[0])
        check, fork = self._plainest(forks)
        self.say(damage.rule, f"{_rolls(check)}.")
        self.say(
            "M64" if self.hit.request.target.as_prop else "M15",
            f"By total: {'; '.join(self._bands(check, fork))}.",
        )

    def _bands(self, check: Check, fork: Fork) -> list[str]:
        """What each total comes to, whatever the bonus: a card is often made without it."""

        def result_at(total: int) -> str:
            outcome = replace(check, bonus=total - _PLAIN_DIE.face).grade(_PLAIN_DIE)
            wound = first(Wounded, fork.at(outcome))
            assert wound
            if prop := self.hit.request.target.as_prop:
                return wear(prop, wound.after)
            instead = " (or knocked down)" * self.offers_knockdown(wound)
            return listed(harm(wound.before, wound.after)) + instead

        totals, bands = range(check.dc, check.dc - 20, -1), []
        for result, group in groupby(totals, result_at):
            high, *_, low = [*group] * 2
            span = f"{high} or less" if low == totals[-1] else f"{low} to {high}"
            bands.append(f"{f'{low}+' if high == check.dc else span} {result}")
        return bands

    def _unrolled(self, stage: Reachable) -> None:
        """With no die at this stage, say why. Being incapacitated counts only if it is sure."""
        reasons = every(Unresisted, stage.events)
        sure = [
            each for each in reasons if each.why != "incapacitated" or len(reasons) == stage.states
        ]
        sure.sort(key=lambda each: each.why == "incapacitated")
        for event in [*every(attack.Attacked, stage.events), *sure][:1]:
            self.tell(event)

    def _unrolled_landings(self, landings: list[Landed], may_roll: bool) -> None:
        by_cause = {each.cause: each for each in landings}
        if "kept" in by_cause and "lost" in by_cause:
            self.say("M33", "Prone if any Damage is left after tumbling; otherwise upright.")
            self.ending = "prone unless tumbling absorbs it"
        elif may_roll and "lost" in by_cause:
            self.say("M33", "With any Damage left after tumbling: prone, with no landing check.")
        elif not may_roll:
            landed = min(landings, key=lambda each: each.cause == "down")
            self.tell(landed)
            self.ending = "prone" if landed.after.prone else "upright"


def _rolls(check: Check) -> str:
    trait = worded(check.purpose).split()[0]
    return f"{check.by} rolls {trait}{_bonus(check.bonus)} against DC {check.dc}"


def _bonus(bonus: int) -> str:
    # A card is often asked for without the target's numbers, and "+0" would then mislead.
    return f" {bonus:+}" if bonus else ""
