"""One hit as a chain of stages: attack or Dodge, Damage, Affliction, flight, landing or fall."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from knockback._engine.course import altitude_after
from knockback._engine.events import Became, Emit, Event
from knockback._engine.procedures import Procedure, Stage
from knockback._engine.questions import Next
from knockback._games.mm3.combat.afflictions import affliction_stage, wake
from knockback._games.mm3.combat.areas import dodge
from knockback._games.mm3.combat.attack import attack_stage, attacker_after, back_on_guard
from knockback._games.mm3.combat.causes import let_go
from knockback._games.mm3.combat.damage import attack_damage, take_attack
from knockback._games.mm3.combat.defenses import Victim
from knockback._games.mm3.combat.falls import descent_from, fall_stages
from knockback._games.mm3.combat.state import SLEEP, State, prop_after, sheet_after, state_of
from knockback._games.mm3.hit.declaring import Declared
from knockback._games.mm3.knockback.bracing import braced_toughness
from knockback._games.mm3.knockback.drops import descent_after, end_of
from knockback._games.mm3.knockback.impacts import impact_stages
from knockback._games.mm3.knockback.knockdown import after_the_check, moves_regardless
from knockback._games.mm3.knockback.landing import hover, land
from knockback._games.mm3.request import Request


class Unmoved(Event, frozen=True):
    """M49: the hit did not do what this table asks of knockback."""


class Chain:
    def __init__(self, hit: Declared) -> None:
        self._hit, request = hit, hit.request
        self._victim = Victim(
            hit.target,
            request.target,
            request.options.degree_bands,
            braced_toughness(request.target),
        )
        self._attack = attack_stage(request, hit.attacker, hit.target)
        self._flies = hit.plan.effect == "flight"
        sequel = partial(after_the_check, request, hit.attacker, hit.target)
        self.damage = attack_damage(request, hit.plan.damage_rank, sequel)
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
        if does_damage(request):
            yield partial(take_attack, victim, self.damage)
        if attack.affliction and not (request.choices.hurl or request.target.as_prop):
            yield affliction_stage(request, attack.affliction, hit.plan.damage_rank, victim)
        yield self._knock_back
        for collision in hit.route.collisions:
            yield from impact_stages(victim, collision)
        if any(self.descents.values()):
            yield self._come_down
            yield from fall_stages(victim, self.descents, request.catcher)
        elif self._flies:
            yield partial(land, victim, request.options)
        if any(name in SLEEP for name in self._start.others):
            yield wake

    def _swing(self, state: State, emit: Emit) -> Next[State]:
        emit(self._hit)
        return self._attack(state, emit)

    def _is_upset(self, state: State) -> bool:
        """M44: thrown, or newly prone or stunned."""
        start, is_thrown = self._start, state.moves and self._flies
        newly_prone = state.prone and not start.prone
        return is_thrown or newly_prone or (state.stunned and not start.stunned)

    def _knock_back(self, state: State, emit: Emit) -> State:
        """M65: a prop goes only if it is loose, and not destroyed."""
        if prop := self._hit.request.target.as_prop:
            after = prop_after(prop, state)
            if after.anchored or after.state == "destroyed":
                return replace(state, moves=False)
        emit(self._hit.moved if state.moves else Unmoved())
        return state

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
        sheet = hit.request.target
        dislodged = state.fell or (state.moves and self._flies)
        clinging = sheet.clinging and not dislodged  # M22
        spot = end_of(hit.course, hit.route) if state.moves else hit.course.start
        upset, airborne = state.fell or self._is_upset(state), state.airborne and not state.prone
        altitude_ft = altitude_after(sheet.altitude_ft, spot, upset, airborne, clinging)
        sheet = replace(sheet, clinging=clinging, altitude_ft=altitude_ft)
        sheet = back_on_guard(sheet_after(sheet, state, dislodged))
        if dislodged or (state.moves and hit.route.travelled_ft):  # M57
            sheet = let_go(sheet)
        yield Became(hit.target, sheet)
        if (attacker := attacker_after(hit.request)) is not hit.request.attacker:
            yield Became(hit.attacker, attacker)


def does_damage(request: Request) -> bool:
    """M57: a throw does none of its own. M64: a prop has only Toughness to be hurt in."""
    attack = request.attack
    is_immune = request.target.as_prop and attack.resisted_by != "toughness"
    return attack.deals_damage and not (request.choices.hurl or is_immune)
