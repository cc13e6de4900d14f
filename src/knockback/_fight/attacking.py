"""An attack in a fight: each target ruled on in turn, and everything applied."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from knockback._engine.answers import Step
from knockback._engine.course import line_of_flight
from knockback._engine.events import (
    Chose,
    DieRolled,
    Event,
    Missed,
    Moved,
    SetDown,
    Spilled,
    Struck,
    every,
    first,
)
from knockback._engine.hits import Throw
from knockback._engine.people import Phrase, joined, worded
from knockback._engine.request import BaseRequest
from knockback._fight import turns
from knockback._fight.actions import Attack, Target
from knockback._fight.applying import applied, carried
from knockback._fight.log import Blow, LoggedChoice, LoggedImpact, Outcome, story_entry
from knockback._fight.rolling import OpenQuestion, Roller, Waiting
from knockback._fight.staging import Staging, mark_name
from knockback._fight.state import FightState
from knockback._games.rulings import declared
from knockback._space.line import Line
from knockback._space.sweep import body_radius


class _Landed(Struct, frozen=True):
    fight: FightState
    blow: Blow
    sentences: list[Phrase]


def attack(fight: FightState, action: Attack, roller: Roller) -> Outcome | Waiting:
    staging = Staging(fight, action)
    attacker = staging.attacker
    fight, warnings = turns.spend(turns.about_to_act(fight, attacker), attacker, "standard")
    fight, targets = (
        remembering(fight, attacker, action.attack, action.choices),
        staging.targets(fight),
    )
    landings = []
    for index, (who, target) in enumerate(targets):
        landed = _blow(fight, staging.request(fight, who, target), who, roller)
        if isinstance(landed, OpenQuestion):
            return Waiting([landed, *_also_open(fight, staging, targets[index:], roller)])
        fight, blow = landed.fight, landed.blow
        if blow.travelled_ft and blow.start and not (action.aim or fight.combatants[attacker].at):
            warnings += (f"The attacker has no position, so move {fight.name_of(who)} yourself.",)
        landings.append(landed)
    entry = story_entry(fight, *(sentence for each in landings for sentence in each.sentences))
    blows = tuple(each.blow for each in landings)
    return Outcome(fight, replace(entry, warnings=warnings, blows=blows))


def remembering(
    fight: FightState, who: int, attack: int | str | None, choices: dict[str, Any]
) -> FightState:
    """The attack that was used, and how it was declared, are offered first next time."""
    memory, index = fight.memory, attack if isinstance(attack, int) else 0
    kept = set(fight.rules.display.set_by_options) - {"aimed"}
    by_attack = memory.last_choices.get(who, {}) | {
        index: {name: value for name, value in choices.items() if name in kept}
    }
    used = {} if attack is None else {who: index}
    last_choices = memory.last_choices | {who: by_attack}
    return replace(
        fight,
        memory=replace(memory, last_attack=memory.last_attack | used, last_choices=last_choices),
    )


def _also_open(
    fight: FightState, staging: Staging, targets: list[tuple[int, Target]], roller: Roller
) -> list[OpenQuestion]:
    """The later targets' questions that are the same whether those before fly or stay."""
    questions, flown = [], fight
    for index, (who, target) in enumerate(targets):
        stayed, request = (staging.request(each, who, target) for each in (fight, flown))
        results = [_blow(fight, stayed, who, roller), _blow(flown, request, who, roller)]
        asked = [each for each in results if isinstance(each, OpenQuestion)]
        if index and len(asked) == 2 and asked[0].question == asked[1].question:
            questions.append(asked[0])
        if isinstance(results[0], _Landed) and isinstance(results[1], _Landed):
            fight, flown = results[0].fight, results[1].fight
        else:
            flown = as_if_thrown(flown, who, request, declared(request).throws()[-1])
    return questions


def as_if_thrown(fight: FightState, who: int, request: BaseRequest, throw: Throw) -> FightState:
    line = line_of_flight(request.scene) if request.scene else None
    return carried(fight, who, Moved(throw.distance_ft, throw.travelled_ft, line), throw.struck)


def _blow(
    fight: FightState, request: BaseRequest, who: int, roller: Roller
) -> _Landed | OpenQuestion:
    game, start = fight.rules, fight.combatants[who].at
    events = roller.play(fight, declared(request).procedure, who)
    if isinstance(events, OpenQuestion):
        return events
    fight, rulings = applied(fight, events), [events]
    if end := fight.combatants[who].at:
        events.append(SetDown(end))
    for spill in every(Spilled, events):
        if spill.onto.id is not None:
            sheet = fight.combatants[spill.onto.id]
            harm = game.turns.harm(sheet, spill.amount, spill.key, request.options)
            if isinstance(more := roller.play(fight, harm, who), OpenQuestion):
                return more
            fight = applied(fight, more)
            rulings.append(more)
    narrator = game.narrator(request.units)
    everything = [event for ruling in rulings for event in ruling]
    steps, sentences = narrator.explain(everything), list(map(narrator.headline, rulings))
    blow = logged_blow(fight, who, everything, worded(joined(sentences)), steps)
    return _Landed(fight, replace(blow, start=start), sentences)


def logged_blow(
    fight: FightState, who: int, events: list[Event], headline: str, steps: list[Step]
) -> Blow:
    sheet, moved = fight.combatants[who], first(Moved, events) or Moved(0, 0, None)
    dice = {each.question.key: each.rolled for each in every(DieRolled, events)}
    choices = [
        LoggedChoice(each.question.key, each.value, each.question.options)
        for each in every(Chose, events)
    ]
    return Blow(
        target=who,
        headline=headline,
        steps=tuple(steps),
        hit=first(Missed, events) is None,
        travelled_ft=moved.travelled_ft,
        start=sheet.at,
        end=sheet.at,
        crashes=tuple(
            logged_impact(each, moved.line, sheet.size_ft) for each in every(Struck, events)
        ),
        rolls={key: rolled.face for key, rolled in dice.items()},
        rerolls={key: rolled.reroll for key, rolled in dice.items() if rolled.reroll is not None},
        knockdown=choices[0].chosen == choices[0].options[0].value if choices else None,
        choices=tuple(choices),
    )


def logged_impact(struck: Struck, line: Line | None, size_ft: float) -> LoggedImpact:
    """Its `things` take in every piece of wall that goes with it, so that a mark marks them all."""
    obstacle, thing = struck.obstacle, struck.obstacle.thing
    return LoggedImpact(
        obstacle.at_ft,
        line.point(obstacle.at_ft + body_radius(size_ft)) if line else None,
        str(obstacle.label),
        struck.broke,
        tuple(map(mark_name, obstacle.sources(True, float("inf")))),
        thing.gives_way,
        thing.debris,
        struck.rank,
    )
