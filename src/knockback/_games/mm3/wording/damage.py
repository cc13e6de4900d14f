"""Damage and Afflictions, in words."""

from knockback._engine.events import Chose
from knockback._engine.narration import added, words
from knockback._engine.people import worded
from knockback._engine.request import AsProp
from knockback._games.mm3.combat.afflictions import Afflicted, Woke
from knockback._games.mm3.combat.damage import Resisting, Unresisted, Wounded
from knockback._games.mm3.combat.state import State, bruises_after, prop_after
from knockback._games.mm3.conditions import HURT_NAMES
from knockback._games.mm3.knockback.knockdown import is_offered
from knockback._games.mm3.wording.checks import CheckWording
from knockback._text.names import listed
from knockback._text.units import counted


class DamageWording(CheckWording):
    resisting: Resisting | Unresisted | None = None

    @words(Unresisted)
    def _unresisted(self, event: Unresisted) -> None:
        self.resisting, victim = event, event.victim
        if event.why == "incapacitated" and victim.sheet.as_prop:
            return
        if event.why == "incapacitated":
            self.say_once(
                "M18",
                f"Being incapacitated, {victim.who} makes no Toughness check. "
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
            bonus = resisting.victim.terms(damage.defense, resisting.state) | {
                "bruised": -event.before.bruises
            }
            dc = damage.dc_terms(resisting.rank)
            what = worded((f"{damage.defense.capitalize()} against ", *damage.against))
            result = f"{counted(rolled, 'degree')} of failure" if rolled else "resisted"
            self._checked(damage.rule, what, damage.key, bonus, added(dc), result)
            self._banded(damage.key, sum(bonus.values()) - sum(dc.values()), resisting.victim.bands)
            if event.degrees != rolled:
                self.say("M16", "Any failure drops a minion.")
        if event.degrees and (prop := resisting.victim.sheet.as_prop):
            self.say("M64", f"{resisting.victim.who} is {wear(prop, event.after)}.")
        elif event.degrees:
            may_change = (
                self.offers_knockdown(event) and self.hit.request.choices.knockdown != "never"
            )
            unless = ", unless knocked down" * (may_change and event.after.hurt > event.before.hurt)
            self.say("M15", f"{resisting.victim.who} {_harm(event.before, event.after)}{unless}.")

    def offers_knockdown(self, event: Wounded) -> bool:
        return bool(event.damage.sequel) and is_offered(self.hit.request.target, event.degrees)

    @words(Woke)
    def _woke(self, event: Woke) -> None:
        self.say("M50", f"The hit wakes {self.hit.target}.")

    @words(Chose)
    def _chose(self, event: Chose) -> None:
        if event.value == "always":
            self.say("M19", "Knockdown: prone instead of dazed. The bruise stays.")
        else:
            self.say("M19", "A knockdown, prone instead of dazed, was open and is not taken.")

    @words(Afflicted)
    def _afflicted(self, event: Afflicted) -> None:
        who = event.victim.who
        if check := event.check:
            result = f"fails, at degree {event.degrees}" if event.degrees else "resisted"
            self._checked(
                "M52", worded(check.purpose), check.key, event.bonus, added(event.dc), result
            )
        else:
            self.say("M16", "A critical hit afflicts a minion in full, with no check.")
        if event.gained:
            added_up = f", at {counted(event.degree, 'degree')} in all" * (
                event.degree > event.degrees
            )
            self.say("M52", f"{who} is {listed(event.gained)}{added_up}.")
        elif event.degrees and not event.degree:
            self.say(
                "M52", f"That is no worse than what this attack has already done to {who}.", "R"
            )


def wear(before: AsProp, state: State) -> str:
    """What has newly become of a prop."""
    after = prop_after(before, state)
    if state.wound:
        return after.state + " loose" * (
            before.anchored > after.anchored and after.state == "broken"
        )
    return "dented" if after.dents > before.dents else "not even dented"


def _harm(before: State, after: State) -> str:
    bruise = (
        f"takes a bruise ({bruises_after(after)} in all)" if after.bruises > before.bruises else ""
    )
    condition = f"is {HURT_NAMES[after.hurt]}" if after.hurt > before.hurt else ""
    return " and ".join(filter(None, (bruise, condition)))
