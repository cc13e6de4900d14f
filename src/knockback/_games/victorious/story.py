"""The explanation of a Victorious hit. It words what the rules decided, and no more."""

from knockback._engine import headline
from knockback._engine.course import InTheWay
from knockback._engine.dice import D20
from knockback._engine.narration import Narrator, Terms, added
from knockback._engine.questions import Check
from knockback._engine.rolls import Rolls
from knockback._games.victorious import saves
from knockback._games.victorious.request import Request
from knockback._games.victorious.rulebook import RULEBOOK
from knockback._games.victorious.state import State, conditions_after, is_unconscious, sheet_after


class Story(Narrator):
    """Also keeps what the answer reports but no later stage needs."""

    rulebook = RULEBOOK

    def __init__(self, request: Request, rolls: Rolls) -> None:
        super().__init__(request.attacker.name, request.target.name, rolls, request.units)
        self.request = request
        self.save_dc: int | None = None
        self.impacts: list[tuple[InTheWay, int | None]] = []

    def attacked(self, check: Check | None, hit: bool) -> None:
        if check:
            attack, choices = self.request.attack, self.request.choices
            total = self._total(
                check, {"bonus": attack.bonus or 0, "modifier": choices.attack_modifier}
            )
            result = "a hit" if hit else "a miss"
            self.say("V1", f"Attack: {total}, against armor class {check.dc}: {result}.")

    def wounded(self, damage: int, state: State) -> None:
        sheet, taken = self.request.target, state.damage_taken
        reduced = f" ({damage} - {sheet.damage_reduction} reduction)" if damage > taken else ""
        left = (
            ""
            if sheet.hp is None
            else f", from {sheet.hp} to {sheet_after(sheet, state).hp} hit points"
        )
        self.say(
            "V2", f"{self.target} takes {taken} damage{reduced}{left}.", "R" if reduced else "K"
        )
        if is_unconscious(sheet, taken) and not is_unconscious(sheet, 0):
            self.say("V9", f"Out of hit points: {self.target} is unconscious.")

    def pushed(self, taken: int, number: int) -> None:
        invulnerability = self.request.target.knockback_invulnerability
        if not saves.knocks_back(self.request):
            excused = self.request.options.knockback
            text = (
                "This hit is excused from knockback." if excused else "The knockback rule is off."
            )
            self.say("V10", text, "R" if excused else "K")
        elif not taken:
            self.say("V2", "Nothing gets through, so there is no knockback.")
        elif not number:
            text = f"Invulnerability {invulnerability} holds against {taken}: no save is needed."
            self.say("V3", text, "R" if invulnerability == taken else "K")
        elif invulnerability:
            terms = {"taken": taken, "Invulnerability": -invulnerability}
            self.say("V3", f"Knockback number: {added(terms)}.", "R")

    def saved(self, check: Check, number: int, state: State) -> None:
        self.save_dc = check.dc
        total = self._total(check, saves.save_terms(self.request.target))
        dc = added({"base": check.dc - number, "knockback": number})
        result = "stands firm" if state.over else "fails"
        self.say("V4", f"Constitution save: {total}, against {dc}: {result}.")
        self.hopeless(check)
        if not state.over:
            distance = self.feet(state.distance_ft)
            self.say("V4", f"Thrown {number} x {self.rate(saves.FEET_PER_POINT)} = {distance}.")

    def hopeless(self, check: Check) -> None:
        if D20.high + check.bonus < check.dc:
            self.say("V5", f"No roll can succeed: d20{check.bonus:+} cannot even reach {check.dc}.")

    def struck(self, obstacle: InTheWay, debris: int | str | None) -> None:
        self.impacts.append((obstacle, debris if isinstance(debris, int) else None))
        outcome = "which gives way" if obstacle.thing.gives_way else "which stops the flight"
        harm = (
            "Any damage is the GM's call" if debris is None else f"It takes {debris} debris damage"
        )
        self.say(
            "V7", f"Strikes {obstacle.label} at {self.feet(obstacle.at_ft)}, {outcome}. {harm}."
        )

    def landed(self, check: Check | None, down: bool, state: State) -> None:
        if check:
            total = self._total(check, saves.landing_terms(self.request.target))
            upright = "arcs back through the air" if state.airborne else "upright"
            self.say(
                "V9",
                f"Landing: {total}, against {check.dc}: {'prone' if state.prone else upright}.",
            )
            self.hopeless(check)
        elif down:
            self.say("V9", "Already down: prone, with no landing roll.")
        else:
            self.say("V8", f"With neither Acrobatics nor Flight, {self.target} lands prone.")

    def headline(self, state: State, travelled_ft: float) -> str:
        if not state.hit:
            return headline.missed(self)
        conditions = conditions_after(self.request.target, state)
        results = ["hurt" if state.damage_taken else "unhurt"]
        if state.distance_ft:
            struck = [(each.label, each.thing.gives_way) for each, _ in self.impacts]
            action = headline.flown(self, travelled_ft, struck)
            upright = "arcing back through the air" if state.airborne else "still standing"
            results.append("prone" if state.prone else upright)
        else:
            action = f"{self.attacker} hits {self.target}"
            results += ["not budged"] if state.damage_taken else []
        return headline.line(action, ["unconscious"] if "unconscious" in conditions else results)

    def _total(self, check: Check, bonus: Terms) -> str:
        return added({"rolled": self.rolls.used[check.key].face} | bonus)
