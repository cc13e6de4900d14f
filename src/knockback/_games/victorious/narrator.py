"""The explanation of a Victorious ruling. It words events, and decides nothing."""

from msgspec.structs import replace

from knockback._engine import headline
from knockback._engine.answers import Authority
from knockback._engine.dice import D20
from knockback._engine.events import Became, Event, Fell, Missed, Moved, Struck, every, first
from knockback._engine.narration import Narrator, Terms, added, words
from knockback._engine.people import Phrase
from knockback._engine.questions import Check
from knockback._games.victorious import saves
from knockback._games.victorious.checks import Tested
from knockback._games.victorious.damage import Attacked, Declared, Wounded
from knockback._games.victorious.falls import Dropped
from knockback._games.victorious.flight import Debris, Smash
from knockback._games.victorious.rulebook import RULEBOOK
from knockback._games.victorious.state import is_unconscious, sheet_after, state_of
from knockback._text.units import counted


class VictoriousNarrator(Narrator):
    rulebook = RULEBOOK
    hit: Declared

    def headline(self, events: list[Event]) -> Phrase:
        (end, *_), hit = every(Became, events), first(Declared, events)
        conditions = self.as_seen(end.sheet).conditions
        taken = sum(each.taken for each in every(Wounded, events))
        lost = f" ({counted(taken, 'hit point')})" if taken and not self.for_players else ""
        results = [f"hurt{lost}" if taken else "unhurt"]
        is_out, wound = "unconscious" in conditions, first(Wounded, events)
        was_out = is_out and (wound is None or is_unconscious(self.as_seen(wound.sheet), 0))
        if is_out:
            results = ["already unconscious" if was_out else f"unconscious{lost}"]
        fell = first(Fell, events)
        if hit is None and fell:
            results += ["prone"] * ("prone" in conditions and not is_out)
            return headline.with_results(
                (end.who, f" {headline.falling(fell, self.units)}"), () if was_out else results
            )
        if hit is None:
            return end.who, f" is {results[0]}."
        if first(Missed, events):
            return headline.missed(hit.attacker, hit.target)
        if first(Moved, events):
            action = headline.flown(hit.attacker, hit.target, events, self.units)
            upright = (
                "arcing back through the air" if "airborne" in conditions else "still standing"
            )
            results.append("prone" if "prone" in conditions else upright)
        else:
            falls = (f", who {headline.falling(fell, self.units)}",) if fell else ()
            action = hit.attacker, " hits ", hit.target, *falls
            results += ["not budged"] * bool(taken and not fell)
        return headline.with_results(action, results[:1] if is_out else results)

    @words(Declared)
    def _declared(self, hit: Declared) -> None:
        self.hit = hit

    @words(Attacked)
    def _attacked(self, event: Attacked) -> None:
        attack, choices = self.hit.request.attack, self.hit.request.choices
        bonus = {"bonus": attack.bonus or 0, "modifier": choices.attack_modifier}
        total, result = self._total(event.check, bonus), "a hit" if event.hit else "a miss"
        self.say("V1", f"Attack: {total}, against armor class {event.check.dc}: {result}.")

    @words(Tested)
    def _tested(self, event: Tested) -> None:
        total, result = self._total(event.check, event.bonus), "made" if event.passed else "failed"
        self.say("V5", f"{event.check.purpose[0]}: {total}, against {added(event.dc)}: {result}.")
        self.say_if_hopeless(event.check)

    @words(Wounded)
    def _wounded(self, event: Wounded) -> None:
        sheet, taken, earlier = event.sheet, event.taken, event.earlier
        reduced = f" ({event.damage} - {sheet.damage_reduction} reduction)" * (event.damage > taken)
        before, after = (
            sheet_after(sheet, replace(state_of(sheet), damage_taken=total)).hp
            for total in (earlier, earlier + taken)
        )
        left = f", from {before} to {after} hit points" * (sheet.hp is not None)
        mark: Authority = "X" if event.rule != "V2" else "R" if reduced else "K"
        self.say(event.rule, f"{event.who} takes {taken} damage{reduced}{left}.", mark)
        if is_unconscious(sheet, earlier + taken) and not is_unconscious(sheet, earlier):
            self.say("V9", f"Out of hit points: {event.who} is unconscious.")

    @words(saves.Pushed)
    def _pushed(self, event: saves.Pushed) -> None:
        request, taken = self.hit.request, event.taken
        invulnerability = request.target.knockback_invulnerability
        if not request.options.knockback:
            self.say("V10", "The knockback rule is off.")
        elif not request.choices.knockback:
            self.say("V10", "This hit is excused from knockback.", "R")
        elif not taken:
            self.say("V2", "Nothing gets through, so there is no knockback.")
        elif not event.number:
            text = f"Invulnerability {invulnerability} holds against {taken}: no save is needed."
            self.say("V3", text, "R" if invulnerability == taken else "K")
        elif invulnerability:
            terms = {"taken": taken, "Invulnerability": -invulnerability}
            self.say("V3", f"Knockback number: {added(terms)}.", "R")

    @words(saves.Saved)
    def _saved(self, event: saves.Saved) -> None:
        check, number = event.check, event.number
        total = self._total(check, saves.save_terms(self.hit.request.target))
        dc = added({"base": check.dc - number, "knockback": number})
        result = "fails" if event.distance_ft else "stands firm"
        self.say("V4", f"Constitution save: {total}, against {dc}: {result}.")
        self.say_if_hopeless(check)
        if event.distance_ft:
            self.say_throw(f"Thrown {number} x {{}} = {self.feet(event.distance_ft)}.")

    def say_throw(self, template: str) -> None:
        options = self.hit.request.options
        self.say_by(
            options, "feet_per_point", "V4", template.format(self.rate(options.feet_per_point))
        )

    def say_if_hopeless(self, check: Check) -> None:
        if D20.high + check.bonus < check.dc:
            self.say("V5", f"No roll can succeed: d20{check.bonus:+} cannot even reach {check.dc}.")

    @words(Debris)
    def _debris(self, event: Debris) -> None:
        self.say_struck(event.struck, event.amount)

    def say_struck(self, struck: Struck, debris: int | str | None) -> None:
        obstacle = struck.obstacle
        breaks = struck.broke and not obstacle.thing.gives_way
        fate = (
            f"which {'breaks' if breaks else 'gives way' if struck.broke else 'stops the flight'}"
        )
        harm = (
            "Any damage is the GM's call" if debris is None else f"It takes {debris} debris damage"
        )
        self.say("V7", f"Strikes {obstacle.label} at {self.feet(obstacle.at_ft)}, {fate}. {harm}.")
        if breaks and isinstance(struck, Smash):
            self.say(
                "V13", f"Breaking through takes {self.feet(max(0, struck.cost_ft))} off the flight."
            )

    @words(Dropped)
    def say_fall(self, event: Dropped, opening: str = "") -> None:
        harm = (
            f"This table's damage for that is {event.dice.text}"
            if event.dice
            else "Any damage is the GM's call"
        )
        self.say("V12", f"{opening}{event.who} falls {self.feet(event.height_ft)}. {harm}.")

    @words(saves.Landed)
    def _landed(self, event: saves.Landed) -> None:
        if check := event.check:
            total = self._total(check, saves.landing_terms(self.hit.request.target))
            upright = "arcs back through the air" if event.after.airborne else "upright"
            result = "prone" if event.after.prone else upright
            self.say("V9", f"Landing: {total}, against {check.dc}: {result}.")
            self.say_if_hopeless(check)
        elif event.was_down:
            self.say("V9", "Already down: prone, with no landing roll.")
        else:
            self.say("V8", f"With neither Acrobatics nor Flight, {self.hit.target} lands prone.")

    def _total(self, check: Check, bonus: Terms) -> str:
        return added({"rolled": self.dice[check.key].face} | bonus)
