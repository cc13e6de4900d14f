"""The declaration and the attack check, in words."""

from knockback._engine.narration import added, spelled, words
from knockback._games.mm3.combat import attack
from knockback._games.mm3.combat.checks import NATURAL_20
from knockback._games.mm3.combat.ranks import damage_terms, declared_dc_terms
from knockback._games.mm3.combat.state import exposure
from knockback._games.mm3.hit.declaring import Declared
from knockback._games.mm3.knockback import distance
from knockback._games.mm3.wording.checks import CheckWording

_SWINGS = {"miss": "a miss", "hit": "a hit", "critical": "a critical hit"}


class AttackWording(CheckWording):
    @words(Declared)
    def _declared(self, hit: Declared) -> None:
        self.hit, request, planned = hit, hit.request, hit.plan
        extras = declared_dc_terms(request, planned.damage_rank)
        dc = added(extras) if extras["lethal"] or extras["modifier"] else planned.damage_dc
        parts = spelled(damage_terms(request))
        rule, effect = ("M4", "Damage") if request.attack.deals_damage else ("M52", "Affliction")
        if not request.choices.hurl:
            self.say(
                rule, f"{effect} {planned.damage_rank} (DC {dc}){f': {parts}' * (parts != '0')}."
            )
        if request.choices.extra_effort:
            self.say("M62", f"Extra effort: {hit.attacker} tires as their next turn starts.")
        if all_out := request.choices.all_out:
            self.say(
                "M55", f"{hit.attacker} has {-all_out:+} Dodge and Parry until their next turn."
            )
        if request.choices.hurl:
            self.say("M57", f"{hit.attacker} throws {hit.target}, and lets go.", "R")
            return
        if planned.knockback_rank is None:
            self.say(
                "M5" if request.options.knockback else "M49",
                f"{distance.why_no_knockback(request)}.",
            )
            return
        (trait, rank), terms = distance.trade_basis(request), distance.knockback_terms(request)
        text = f"Knockback {planned.knockback_rank}: {spelled(terms)}."
        if "free" in terms:
            text += f" {trait} {rank} can trade up to {planned.max_trade}."
            self.say_by(request.options, "free_ranks", distance.trade_rule(request), text)
        else:
            self.say("M49", f"{text} (House rule: the source has a free rank and a trade.)")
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
        request, swing = event.request, event.swing
        way = attack.to_hit(request)
        if way in ("hit", "critical"):
            if swing == "critical":
                self.say("M11", "The GM calls it a critical hit.")
            return
        number = attack.ROUTINE_DIE if way == "routine" else self._die("attack")
        if defended := attack.is_defended(request):
            faces = self._faces("defend")
            self.say("M13", f"{event.target} Defends: {faces} counts as {event.guard}.")
        die = {"routine" if way == "routine" else "rolled": number}
        total = added(die | attack.bonus_terms(request))
        dc = added({"Defend" if defended else "": event.guard} | attack.guard_terms(request))
        rule = "M12" if way == "routine" else "M9"
        self.say(rule, f"Attack: {total}, against DC {dc}: {_SWINGS[swing]}.")
        if way == "roll" and (natural := self._natural("attack")) in (1, NATURAL_20):
            self.say("M11", f"A natural {natural} always {'misses' if natural == 1 else 'hits'}.")
        elif swing == "critical" and exposure(request.target) == "defenseless":
            self.say("M11", "Any rolled hit on a defenseless target is critical.")
        if event.extra_dc:
            self.say("M54", f"Multiattack: that margin adds {event.extra_dc} to the resistance DC.")
