"""The ruling card: the outline of a hit, in words. It lists only what the dice can come to."""

from itertools import groupby

from msgspec.structs import replace

from knockback._engine.answers import Step
from knockback._engine.events import Event, Moved, every, first
from knockback._engine.outlining import Fork, Reachable
from knockback._engine.questions import Check, Rolled
from knockback._games.mm3 import attack
from knockback._games.mm3.checks import PassCheck, ResistanceCheck, TumbleCheck
from knockback._games.mm3.damage import Resisting, Unresisted, Wounded
from knockback._games.mm3.declaring import Declared
from knockback._games.mm3.flight import Collision
from knockback._games.mm3.headline import harm
from knockback._games.mm3.impacts import Passed
from knockback._games.mm3.landing import Landed
from knockback._games.mm3.narrator import Mm3Narrator
from knockback._games.mm3.plan import dc_terms
from knockback._text.names import listed

_PLAIN_DIE = Rolled(10)  # any face but 20, so that only the total counts
_CERTAIN: tuple[type[Event], ...] = (Declared, Moved, Collision, Passed)


def card_of(hit: Declared, stages: list[Reachable]) -> tuple[str, list[Step]]:
    card = _Card(hit.request.units)
    for stage in stages:
        card.outline(stage)
    plan, route = hit.plan, hit.route
    parts = [f"Damage {plan.damage_rank} (DC {plan.damage_dc})"]
    parts += ["no knockback" if plan.knockback_rank is None else f"Knockback {plan.knockback_rank}"]
    reach = card.feet(route.travelled_ft)
    if card.ending:
        for last in route.collisions[-1:]:
            reach += f" {'through' if last.broke else 'into'} {last.obstacle.label}"
        parts += [reach, card.ending]
    elif plan.knockback_rank is not None:
        parts.append(f"a stumble of {reach}" if plan.effect == "stumble" else "no movement")
    return ", ".join(parts) + ".", card.steps


class _Card(Mm3Narrator):
    ending = ""

    def outline(self, stage: Reachable) -> None:
        for kind in _CERTAIN:
            if event := first(kind, stage.events):
                self.tell(event)
        for forks in stage.forks.values():
            self._fork(forks, stage)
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
            case ResistanceCheck():
                self._resistance(forks, every(Resisting, stage.events))
            case PassCheck():
                success = "hovering" if self.hit.request.target.can_fly else "upright"
                self.say_landing(
                    f"{check.by} rolls Acrobatics{_bonus(check.bonus)} against DC {check.dc}: "
                    f"{success} on a success, else prone."
                )
                self.ending = f"Acrobatics DC {check.dc}"

    def _to_hit(self, check: attack.AttackCheck, against: str) -> None:
        critical = ""
        if check.threat:
            when = f"A hit with a natural {check.threat}+".replace("20+", "20")
            extra = dc_terms(0, critical=True)["critical"]
            when = "Any hit" if check.any_hit_is_critical else when
            critical = f" {when} is critical: +{extra} to the Toughness DC."
        self.say("M9", f"{check.by} rolls d20{check.bonus:+} to hit, against {against}.{critical}")

    def _resistance(self, forks: list[Fork], resisting: list[Resisting]) -> None:
        checks = [(each.question, each) for each in forks if isinstance(each.question, Check)]
        rule, dcs = resisting[0].damage.rule, {check.dc for check, _ in checks}
        if rule != "M14":
            less = ", less the tumble" * (self.hit.request.target.acrobatics is not None)
            self.say(rule, f"Toughness against DC {max(dcs)}{less}.")
            return
        self.tell(resisting[0])
        check, fork = min(checks, key=lambda pair: pair[0].dc)
        self.say(rule, f"{check.by} rolls Toughness{_bonus(check.bonus)} against DC {check.dc}.")
        self.say("M15", f"By total: {'; '.join(_bands(check, fork))}.")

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


def _bands(check: Check, fork: Fork) -> list[str]:
    """What each total comes to, whatever the bonus: a card is often made without it."""

    def result_at(total: int) -> str:
        outcome = replace(check, bonus=total - _PLAIN_DIE.face).grade(_PLAIN_DIE)
        wound = first(Wounded, fork.at(outcome))
        assert wound
        return listed(harm(wound.before, wound.after)) + " (or knocked down)" * wound.may_knock_down

    totals, bands = range(check.dc, check.dc - 20, -1), []
    for result, group in groupby(totals, result_at):
        high, *_, low = [*group] * 2
        span = f"{high} or less" if low == totals[-1] else f"{low} to {high}"
        bands.append(f"{f'{low}+' if high == check.dc else span} {result}")
    return bands


def _bonus(bonus: int) -> str:
    # A card is often asked for without the target's numbers, and "+0" would then mislead.
    return f" {bonus:+}" if bonus else ""
