"""The ruling card: the outline of a hit, in words. It lists only what the dice can come to."""

from msgspec.structs import replace

from knockback._engine.answers import Step
from knockback._engine.drivers.outline import Fork, Reachable
from knockback._engine.events import Struck, every
from knockback._engine.questions import Check, Total
from knockback._games.victorious import saves
from knockback._games.victorious.damage import Declared, Wounded, damage_dice
from knockback._games.victorious.falls import Dropped
from knockback._games.victorious.narrator import VictoriousNarrator


def card_of(hit: Declared, stages: list[Reachable]) -> tuple[str, list[Step]]:
    card = _Card(hit.request.units)
    card.tell(hit)
    for stage in stages:
        card.outline(stage)
    return f"Damage {damage_dice(hit.request).text}{card.throw}.", card.steps


class _Card(VictoriousNarrator):
    throw = ", no knockback"

    def outline(self, stage: Reachable) -> None:
        wounds, pushes = every(Wounded, stage.events), every(saves.Pushed, stage.events)
        if struck := every(Struck, stage.events):
            hardest = max(struck, key=lambda each: each.broke)
            obstacle = hardest.obstacle
            self.say_struck(hardest, obstacle.thing.debris)
            if hardest.broke and not obstacle.thing.gives_way:
                self.throw += f", less what breaking {obstacle.label} takes off"
            elif not hardest.broke:
                self.throw += f", into {obstacle.label} at {self.feet(obstacle.at_ft)}"
        elif falls := every(Dropped, stage.events):
            worst, is_sure = max(falls, key=lambda each: each.height_ft), len(falls) == stage.states
            self.say_fall(worst, "" if is_sure else "If it comes to a fall: ")
            self.throw += (
                f", and {'fall' if is_sure else 'perhaps fall'} {self.feet(worst.height_ft)}"
            )
        elif wounds and not stage.forks:
            self.tell(wounds[0])
        if len(pushes) == 1 or (pushes and not stage.forks):
            self.tell(pushes[-1])
        for key, forks in stage.forks.items():
            self._fork(key, forks, is_rolled=len(pushes) > 1)
        if (landings := every(saves.Landed, stage.events)) and not stage.forks:
            self.tell(min(landings, key=lambda each: each.was_down))

    def _fork(self, key: str, forks: list[Fork], is_rolled: bool) -> None:
        match key, question := forks[0].question:
            case "attack", Check(bonus=bonus, dc=dc):
                self.say("V1", f"{question.by} rolls d20{bonus:+} against armor class {dc}.")
            case "damage", Total(dice=dice):
                least, most = (
                    every(Wounded, forks[0].at(end))[0].taken for end in (dice.low, dice.high)
                )
                self.say("V2", f"{question.by} rolls {dice.text}: {least} to {most} gets through.")
            case "save", _:
                failures = [every(saves.Saved, each.at(False))[0] for each in forks]
                failures.sort(key=lambda each: each.number)
                (self._rolled_save if is_rolled else self._fixed_save)(failures[0], failures[-1])
            case "landing", Check(bonus=bonus, dc=dc):
                upright = "arcs back" if self.hit.request.target.can_fly else "lands upright"
                self.say("V9", f"Dexterity, d20{bonus:+} against {dc}: {upright}, or prone.")

    def _fixed_save(self, failure: saves.Saved, _: saves.Saved) -> None:
        check, number, distance = failure.check, failure.number, self.feet(failure.distance_ft)
        dc = self._target_numbers(number)
        self.say("V4", f"{check.by} rolls a Constitution save, d20{check.bonus:+}, against {dc}.")
        self.say_if_hopeless(replace(check, dc=saves.challenge_base(True) + number))
        self.say_throw(f"On a failure: {number} x {{}} = {distance}.")
        self.throw = f": save against {dc} or fly {distance}"

    def _rolled_save(self, least: saves.Saved, most: saves.Saved) -> None:
        check, invulnerability = least.check, self.hit.request.target.knockback_invulnerability
        less = f", less Invulnerability {invulnerability}" * bool(invulnerability)
        self.say("V3", f"The knockback number is what gets through{less}.")
        against = f"against {self._target_numbers(0)} + that number"
        self.say("V4", f"{check.by} rolls a Constitution save, d20{check.bonus:+}, {against}.")
        span = f"{self.feet(least.distance_ft)} to {self.feet(most.distance_ft)}"
        self.say_throw(f"On a failure: {{}} a point, so {span}.")
        self.throw = f": save or fly {span}"

    def _target_numbers(self, number: int) -> str:
        """Both numbers unless Constitution is known to be prime, since nobody may have said."""
        prime, other = (saves.challenge_base(each) + number for each in (True, False))
        is_prime = self.hit.request.target.con_prime
        return str(prime) if is_prime else f"{other} ({prime} with Constitution prime)"
