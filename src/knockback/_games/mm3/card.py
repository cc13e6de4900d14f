"""A hit before any die is rolled: the ruling card, and the throw for a preview."""

from itertools import groupby

from msgspec.structs import replace

from knockback._engine.answers import Card, Throw
from knockback._engine.questions import Ask, Rolled
from knockback._engine.rolls import Rolls
from knockback._games.mm3 import attack, damage
from knockback._games.mm3.checks import PassCheck, ResistanceCheck
from knockback._games.mm3.flight import Collision, Path
from knockback._games.mm3.headline import harm
from knockback._games.mm3.impacts import Impact
from knockback._games.mm3.landing import footing_after, land
from knockback._games.mm3.plan import Plan, bar_to_knockback, dc_terms, knockback_terms, mass_terms
from knockback._games.mm3.request import Request
from knockback._games.mm3.ruling import declare
from knockback._games.mm3.state import state_of
from knockback._games.mm3.story import Story
from knockback._text.names import listed

_PLAIN_DIE = Rolled(10)  # any face but 20, so that only the total counts


def card(request: Request) -> Card:
    plan, path = declare(request)
    story = Story(request, Rolls({}, {}))
    victim = damage.victim_of(request.target, request.options.degree_bands, story)
    story.declared(plan)
    _attack(request, story)
    _toughness(request, plan, victim)
    story.thrown(plan, path)
    for collision in path.collisions:
        story.struck(collision)
        if collision.rank:
            _impact(victim, collision)
        story.passed(collision)
    parts = [f"Damage {plan.damage_rank} (DC {plan.damage_dc})"]
    parts.append(
        "no knockback" if plan.knockback_rank is None else f"Knockback {plan.knockback_rank}"
    )
    if plan.effect == "flight":
        parts += _flight(request, path, victim)
    elif plan.knockback_rank is not None:
        parts.append(
            f"a stumble of {story.feet(path.travelled_ft)}" if plan.distance_ft else "no movement"
        )
    return Card(", ".join(parts) + ".", story.steps)


def _attack(request: Request, story: Story) -> None:
    way = attack.to_hit(request)
    if way in ("hit", "critical"):
        story.attacked("critical" if way == "critical" else "hit", 0)
        return
    check = attack.attack_check(request)
    total = f"rolls d20{check.bonus:+}"
    if way == "routine":
        total = f"takes a routine {attack.ROUTINE_DIE + check.bonus}"
    defense = sum(attack.defense_terms(request).values())
    against = (
        f"the target's Defend die{_bonus(defense)}"
        if attack.is_defended(request)
        else f"DC {check.dc}"
    )
    critical = ""
    if check.threat:
        when = "Any hit" if check.any_hit_is_critical else f"A hit with a natural {check.threat}+"
        extra = dc_terms(0, critical=True)["critical"]
        critical = f" {when.replace('20+', '20')} is critical: +{extra} to the Toughness DC."
    story.say("M9", f"{story.attacker} {total} to hit, against {against}.{critical}")


def _toughness(request: Request, plan: Plan, victim: damage.Victim) -> None:
    before = state_of(request.target)
    blow = damage.attack_blow(request, plan.damage_rank, attack.to_hit(request) == "critical")
    step = damage.resist(victim, blow, before)
    if not (isinstance(step, Ask) and isinstance(check := step.question, ResistanceCheck)):
        return

    def result_at(total: int) -> str:
        failure = replace(check, bonus=total - _PLAIN_DIE.face).grade(_PLAIN_DIE)
        degrees = damage.counted_degrees(request.target, failure)
        option = " (or knocked down)" if degrees == damage.KNOCKDOWN_DEGREES else ""
        return listed(harm(before, damage.wounded(before, degrees))) + option

    totals, bands = range(check.dc, check.dc - 20, -1), []
    for result, group in groupby(totals, result_at):
        high, *_, low = [*group] * 2
        span = f"{high} or less" if low == totals[-1] else f"{low} to {high}"
        bands.append(f"{f'{low}+' if high == check.dc else span} {result}")
    story = victim.story
    story.say("M14", f"{story.target} rolls Toughness{_bonus(check.bonus)} against DC {check.dc}.")
    story.say("M15", f"By total: {'; '.join(bands)}.")


def _impact(victim: damage.Victim, collision: Collision) -> None:
    story = victim.story
    if tumble := Impact(victim, collision).check:
        story.say(
            "M28",
            f"Tumble: Acrobatics{_bonus(tumble.bonus)} against DC {tumble.dc}. "
            "Each degree of success takes 1 off that Damage.",
        )
    blow = damage.Blow("impact", "", collision.rank)
    if damage.rank_past_impervious(victim.sheet, blow) is None:
        story.unresisted(blow, "impervious")
    else:
        dc = sum(blow.dc_terms(collision.rank).values())
        story.say("M29", f"Toughness against DC {dc}{', less the tumble' if tumble else ''}.")


def _flight(request: Request, path: Path, victim: damage.Victim) -> list[str]:
    """Say how the flight ends, and return its part of the headline."""
    target, story = request.target, victim.story
    reach = story.feet(path.travelled_ft)
    if path.collisions:
        last = path.collisions[-1]
        reach += f" {'through' if last.broke else 'into'} {last.obstacle.label}"
    # The landing rule is asked about the best tumbles and the worst, and decides for itself.
    best = worst = state_of(target)
    for collision in path.collisions:
        least = 0 if Impact(victim, collision).check else collision.rank
        best = replace(best, footing=footing_after(best, collision, least))
        worst = replace(worst, footing=footing_after(worst, collision, collision.rank))
    if best != worst:
        stopped = best.footing == "kept"
        otherwise = "otherwise upright" if stopped else "otherwise the landing check decides"
        story.say("M33", f"Prone if any Damage is left after tumbling; {otherwise}.")
        if stopped:
            return [reach, "prone unless tumbling absorbs it"]
    step = land(request, story, best)
    if not (isinstance(step, Ask) and isinstance(check := step.question, PassCheck)):
        return [reach, "prone"]
    story.say(
        "M32",
        f"{story.target} rolls Acrobatics{_bonus(check.bonus)} against DC {check.dc}: "
        f"{'hovering' if target.can_fly else 'upright'} on a success, else prone.",
    )
    return [reach, f"Acrobatics DC {check.dc}"]


def _bonus(bonus: int) -> str:
    # A card is often asked for without the target's numbers, and "+0" would then mislead.
    return f" {bonus:+}" if bonus else ""


def throws(request: Request) -> list[Throw]:
    plan, path = declare(request)
    obstructions = tuple(each.obstacle.foreseen(each.broke, each.rank) for each in path.collisions)
    why = None if plan.effect == "flight" else _why_no_flight(request, plan)
    return [Throw(plan.effect, plan.distance_ft, path.travelled_ft, obstructions, why)]


def _why_no_flight(request: Request, plan: Plan) -> str:
    if plan.knockback_rank is None:
        return bar_to_knockback(request.attack) or "Knockback is declined"
    if plan.difference is None:
        return "Immune to knockback"
    if knockback_terms(request)["Wall-Crawling"]:
        cause = "Clinging"
    else:
        cause = "Braced" if mass_terms(request.target)["braced"] else "Too heavy for this trade"
    return f"{cause}: {'only a stumble' if plan.distance_ft else 'will not move'}"
