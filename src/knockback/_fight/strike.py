"""An attack in a fight: each target ruled on in turn, and everything applied."""

from msgspec.structs import replace

from knockback._engine.answers import Need, Needs
from knockback._engine.rolls import Rolls
from knockback._fight import turns
from knockback._fight.actions import Strike
from knockback._fight.aftermath import carried
from knockback._fight.log import Blow, Entry, Outcome, Waiting, cast_of
from knockback._fight.staging import Staged, attack_index, stage, targets_in_order
from knockback._fight.state import Fight


def strike(fight: Fight, action: Strike) -> Outcome | Waiting:
    attacker = fight.find(action.attacker)
    fight, warnings = turns.spend(turns.about_to_act(fight, attacker), attacker, "standard")
    if (index := attack_index(fight, action)) is not None:
        used = fight.memory.last_attack | {attacker: index}
        fight = replace(fight, memory=replace(fight.memory, last_attack=used))
    blows = []
    for who, target in targets_in_order(fight, action):
        staged = stage(fight, action, who, target)
        landed = _blow(fight, staged)
        if isinstance(landed, Waiting):
            return landed
        fight, blow = landed
        if blow.travelled_ft and blow.start and not staged.request.scene:
            warnings += (f"The attacker has no position, so move {fight.name_of(who)} yourself.",)
        blows.append(blow)
    headline = " ".join(blow.headline for blow in blows)
    # Whoever may be named is in the cast, so that the players' log can mask the hidden.
    named = (who for who in fight.combatants if fight.name_of(who).lower() in headline.lower())
    return Outcome(fight, Entry(headline, True, cast_of(fight, named), (), warnings, tuple(blows)))


def _blow(fight: Fight, staged: Staged) -> tuple[Fight, Blow] | Waiting:
    game, who, request = fight.rules, staged.who, staged.request
    answer = game.resolve(request)
    if isinstance(answer, Needs):
        return Waiting(answer.needs, who, answer.steps)
    start = fight.combatants[who].at
    fight = turns.renew(fight.with_sheet(who, answer.target), who, game.turns.renewed(answer))
    headline, steps = answer.headline, list(answer.steps)
    rolls = Rolls(request.rolls, request.rerolls, request.seed)
    for number, impact in enumerate(answer.impacts, 1):
        kind, other = staged.thing(impact.sources[0])
        if kind != "combatant":
            continue
        against_them = replace(request, target=fight.combatants[other])
        struck = game.turns.hurt_bystander(against_them, impact, number, rolls)
        if isinstance(struck, Need):
            return Waiting(struck, who, steps)
        if struck:
            fight = turns.renew(fight.with_sheet(other, struck.sheet), other, struck.renewed)
            headline += f" {fight.name_of(other)} is {struck.harm}."
            steps += struck.steps
    broken = (source for impact in answer.impacts if impact.broke for source in impact.sources)
    fight = carried(fight, staged, answer.travelled_ft, broken)
    used = answer.rolls | rolls.faces()
    struck_things = (
        game.throws(replace(request, rolls=used, rerolls={}))[-1].obstructions
        if answer.impacts
        else ()
    )
    blow = Blow(
        target=who,
        headline=headline,
        steps=tuple(steps),
        hit=answer.hit,
        travelled_ft=answer.travelled_ft,
        start=start,
        end=fight.combatants[who].at,
        crashes=tuple(map(staged.crash, struck_things)),
        rolls=used,
        rerolls={key: face for key, face in request.rerolls.items() if key in used},
        knockdown=game.turns.knockdown(answer),
    )
    return fight, blow
