"""A hit before any die is rolled: the ruling card, and the throws for a preview."""

from msgspec.structs import replace

from knockback._engine.answers import Card, Throw
from knockback._engine.rolls import Rolls
from knockback._games.victorious import flight, saves
from knockback._games.victorious.damage import attack_check, damage_dice, gets_through
from knockback._games.victorious.request import Request
from knockback._games.victorious.ruling import declare, distance_for
from knockback._games.victorious.state import conditions_after, state_of
from knockback._games.victorious.story import Story


def card(request: Request) -> Card:
    ahead, dice, target = declare(request), damage_dice(request), request.target
    story = Story(request, Rolls({}, {}))
    if check := attack_check(request):
        story.say(
            "V1", f"{story.attacker} rolls d20{check.bonus:+} against armor class {check.dc}."
        )
    least, most = gets_through(request, dice.low), gets_through(request, dice.high)
    number = saves.knockback_number(request, most)
    if dice.sides:
        story.say("V2", f"{story.attacker} rolls {dice.text}: {least} to {most} gets through.")
    else:
        story.wounded(dice.low, replace(state_of(target), damage_taken=most))
    if not (dice.sides and number):
        story.pushed(most, number)
    if not number:
        return Card(f"Damage {dice.text}, no knockback.", story.steps)
    summary = _rolled_save(request, story) if dice.sides else _fixed_save(request, number, story)
    for obstacle in ahead:
        story.struck(obstacle, obstacle.thing.debris)
    down = "prone" in conditions_after(target, replace(state_of(target), damage_taken=least))
    if not down and (landing := saves.landing_check(request)):
        upright = "arcs back" if target.can_fly else "lands upright"
        story.say(
            "V9", f"Dexterity, d20{landing.bonus:+} against {landing.dc}: {upright}, or prone."
        )
    else:
        story.landed(None, down, state_of(target))
    return Card(f"Damage {dice.text}: {summary}.", story.steps)


def _fixed_save(request: Request, number: int, story: Story) -> str:
    check, distance = (
        saves.save_check(request.target, number),
        story.feet(saves.distance_of(number)),
    )
    dc = _target_numbers(request, number)
    story.say("V4", f"{story.target} rolls a Constitution save, d20{check.bonus:+}, against {dc}.")
    story.hopeless(saves.save_check(replace(request.target, con_prime=True), number))
    story.say("V4", f"On a failure: {number} x {story.rate(saves.FEET_PER_POINT)} = {distance}.")
    return f"save against {dc} or fly {distance}"


def _rolled_save(request: Request, story: Story) -> str:
    invulnerability = request.target.knockback_invulnerability
    less = f", less Invulnerability {invulnerability}" if invulnerability else ""
    story.say("V3", f"The knockback number is what gets through{less}.")
    bonus, dc = saves.save_check(request.target, 0).bonus, _target_numbers(request, 0)
    story.say(
        "V4", f"{story.target} rolls a Constitution save, d20{bonus:+}, against {dc} + that number."
    )
    shortest, *_, longest = (story.feet(throw.distance_ft) for throw in throws(request) * 2)
    per_point = story.rate(saves.FEET_PER_POINT)
    story.say("V4", f"On a failure: {per_point} a point, so {shortest} to {longest}.")
    return f"save or fly {shortest} to {longest}"


def _target_numbers(request: Request, number: int) -> str:
    """Both numbers unless Constitution is known to be prime, since nobody may have said."""
    prime, other = (saves.challenge_base(each) + number for each in (True, False))
    return str(prime) if request.target.con_prime else f"{other} ({prime} with Constitution prime)"


def throws(request: Request) -> list[Throw]:
    """The shortest, middle and longest throw; or the only one; or why there is none."""
    ahead, dice = declare(request), damage_dice(request)
    known = request.rolls.get("damage") if dice.sides else None
    totals = range(dice.low, dice.high + 1) if known is None else [known]
    distances = [feet for total in totals if (feet := distance_for(request, total))]
    if not distances:
        return [Throw("none", 0, 0, (), _why_no_throw(request, totals[-1]))]
    named = {
        distances[len(distances) // 2]: "middle",
        distances[0]: "shortest",
        distances[-1]: "longest",
    }
    found = []
    for distance_ft, label in sorted(named.items()):
        travelled_ft = flight.travelled_ft(ahead, distance_ft)
        obstructions = tuple(
            each.foreseen(each.thing.gives_way)
            for each in ahead
            if flight.reaches(each, distance_ft)
        )
        found.append(
            Throw(label if len(named) > 1 else "flight", distance_ft, travelled_ft, obstructions)
        )
    return found


def _why_no_throw(request: Request, damage: int) -> str:
    if not saves.knocks_back(request):
        return "Knockback is off"
    if gets_through(request, damage):
        return "Invulnerable to this much knockback"
    return "No damage can get through"
