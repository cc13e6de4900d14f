"""One hit as a chain of stages: attack or Dodge, Damage, Affliction, flight, landing or fall."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from knockback._engine.course import altitude_after
from knockback._engine.events import Became, Emit, Event, Moved
from knockback._engine.procedures import Procedure, Stage
from knockback._engine.questions import Next
from knockback._games.mm3.combat.afflictions import affliction_stage
from knockback._games.mm3.combat.areas import dodge
from knockback._games.mm3.combat.attack import attack_stage
from knockback._games.mm3.combat.damage import attack_damage, moves_regardless, take_attack
from knockback._games.mm3.combat.falls import descent_after, descent_from, end_of, fall_stages
from knockback._games.mm3.combat.lingering import let_go
from knockback._games.mm3.combat.state import State, became, state_of
from knockback._games.mm3.combat.victims import Victim
from knockback._games.mm3.hit.declaring import Declared
from knockback._games.mm3.knockback.impacts import impact_stages
from knockback._games.mm3.knockback.landing import hover, land


class Unmoved(Event, frozen=True):
    """M49: the hit did not do what this table asks of knockback."""


class Chain:
    def __init__(self, hit: Declared) -> None:
        self._hit, request = hit, hit.request
        self._victim = Victim(hit.target, request.target, request.options.degree_bands)
        self._attack = attack_stage(request, hit.attacker, hit.target)
        self._flies = hit.plan.effect == "flight"
        self.damage = attack_damage(request, hit.plan.damage_rank, hit.attacker, hit.target)
        self.descents = {
            True: descent_after(hit.plan, hit.course, hit.route, request.options),
            False: descent_from(hit.course.start),
        }
        start = state_of(request.target)
        self._start = start if moves_regardless(request, start) else replace(start, moves=False)

    def procedure(self) -> Procedure[State]:
        return Procedure(self._start, list(self._stages()), self._conclude)

    def _stages(self) -> Iterator[Stage[State]]:
        hit, victim = self._hit, self._victim
        request, attack = hit.request, hit.request.attack
        yield self._swing
        if attack.area:
            yield partial(dodge, victim, hit.plan.damage_rank)
        if attack.deals_damage:
            yield partial(take_attack, victim, self.damage)
        if attack.affliction:
            yield affliction_stage(request, attack.affliction, hit.plan, victim)
        moved = Moved(hit.plan.distance_ft, hit.route.travelled_ft, hit.course, not self._flies)
        yield partial(_knock_back, moved)
        for collision in hit.route.collisions:
            yield from impact_stages(victim, collision)
        if any(self.descents.values()):
            yield self._come_down
            yield from fall_stages(victim, self.descents, request.catcher)
        elif self._flies:
            yield partial(land, victim, request.options)

    def _swing(self, state: State, emit: Emit) -> Next[State]:
        emit(self._hit)
        return self._attack(state, emit)

    def _is_upset(self, state: State) -> bool:
        """M44: thrown, or newly prone or stunned."""
        start = self._start
        return (
            (state.moves and self._flies)
            or state.prone > start.prone
            or state.stunned > start.stunned
        )

    def _come_down(self, state: State, emit: Emit) -> Next[State]:
        """M44."""
        descent, options = self.descents[state.moves], self._hit.request.options
        if descent and self._is_upset(state):
            return (
                hover(self._victim, options, state, emit)
                if descent.may_hover
                else replace(state, fell=True)
            )
        return land(self._victim, options, state, emit) if self._flies else state

    def _conclude(self, state: State) -> Iterator[Event]:
        hit = self._hit
        sheet, choices = hit.request.target, hit.request.choices
        dislodged = state.fell or (state.moves and self._flies)
        clinging = sheet.clinging and not dislodged  # M22
        spot = end_of(hit.course, hit.route) if state.moves else hit.course.start
        upset, airborne = state.fell or self._is_upset(state), state.airborne and not state.prone
        altitude_ft = altitude_after(sheet.altitude_ft, spot, upset, airborne, clinging)
        end = became(hit.target, replace(sheet, clinging=clinging, altitude_ft=altitude_ft), state)
        if sheet.lingering and (dislodged or (state.moves and hit.route.travelled_ft)):  # M57
            assert isinstance(end.sheet, type(sheet))
            end = replace(end, sheet=let_go(end.sheet))
        yield end
        if choices.all_out:  # M55
            yield Became(
                hit.attacker, replace(hit.request.attacker, defense_modifier=-choices.all_out)
            )


def _knock_back(moved: Moved, state: State, emit: Emit) -> State:
    emit(moved if state.moves else _UNMOVED)
    return state


_UNMOVED = Unmoved()
