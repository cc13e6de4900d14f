"""A Mutants & Masterminds hit in one line, with none of the characters' numbers."""

from knockback._engine import headline
from knockback._games.mm3.flight import Path
from knockback._games.mm3.plan import Plan
from knockback._games.mm3.state import HURT_NAMES, INCAPACITATED, State
from knockback._games.mm3.story import Story


def headline_of(story: Story, plan: Plan, path: Path, before: State, after: State) -> str:
    if after.over:
        return headline.missed(story)
    results = harm(before, after)
    if plan.effect == "flight":
        struck = [(each.obstacle.label, each.broke) for each in path.collisions]
        action = headline.flown(story, path.travelled_ft, struck)
        upright = "hovering" if after.airborne else "still standing"
    else:
        action, upright = f"{story.attacker} hits {story.target}", ""
        if stop := path.stumbled_into:
            action += f", who stumbles into {stop.label}"
        elif path.travelled_ft:
            action += f", who stumbles back {story.feet(path.travelled_ft)}"
    posture = "prone" if after.prone else upright
    if posture and after.hurt != INCAPACITATED:
        results.append(posture)
    return ("Critical hit! " if story.critical else "") + headline.line(action, results)


def harm(before: State, after: State) -> list[str]:
    if after.hurt == INCAPACITATED:
        return ["incapacitated"]
    bruised = ["bruised"] if after.bruises > before.bruises else []
    worse = [HURT_NAMES[after.hurt]] if after.hurt > before.hurt else []
    return [*bruised, *worse] or ["no worse" if before.hurt or before.bruises else "unhurt"]
