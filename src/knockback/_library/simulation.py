"""Simulated fights, for programs."""

from collections import deque
from collections.abc import Mapping
from typing import Any, Literal, TypedDict, Unpack, get_args

import msgspec

from knockback import _cores
from knockback._engine.drivers.play import check_seed
from knockback._engine.request import Sheet
from knockback._errors import KnockbackError
from knockback._fight.history.commits import MemoryHistory
from knockback._fight.state import FightState
from knockback._games.registry import game_named, read_sheet
from knockback._lab.simulation.experiment import Design, Trade, duel_between
from knockback._lab.simulation.replay import play_out
from knockback._lab.simulation.report import Notable
from knockback._lab.simulation.running import Simulation
from knockback._library.fight import Fight, fight_over, state_of
from knockback._schema.checking import checked


class _Settings(TypedDict, total=False):
    fights: int
    seed: int | None
    trade: Trade | Mapping[str, Trade]
    knockdown: Literal["never", "always"]
    variants: Mapping[str, Mapping[str, Any]]
    cores: int


class Simulated:
    """What `duel` and `simulate` found. `variants` has the figures, named as in the JSON."""

    def __init__(self, simulation: Simulation) -> None:
        report = simulation.report()
        assert report
        self._simulation, self._report = simulation, report
        self.headline, self.caveats = report.headline, report.caveats
        self.variants = report.variants

    def __repr__(self) -> str:
        return f"<Simulated: {self.headline}>"

    def to_dict(self) -> dict[str, Any]:
        """The answer as `--json` prints it."""
        data: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(self._report))
        return data

    def replay(self, which: Notable = "median", variant: int = 0) -> Fight:
        """One of the fights, played again to its end as a real one in memory."""
        if which not in get_args(Notable):
            raise KnockbackError('which must be "median", "longest" or "draw".', "which")
        start, script = self._simulation.script(variant, which)
        play_out(history := MemoryHistory(start), script)
        return fight_over(history)


def duel(
    a: Sheet | Mapping[str, Any], b: Sheet | Mapping[str, Any], **settings: Unpack[_Settings]
) -> Simulated:
    """Play two characters against each other, from adjacent squares on open ground.

    Each is a game's `Character`, or its fields with a "game". `settings` are as for `simulate`.
    """
    return _played(duel_between(_sheet(a, "a"), _sheet(b, "b")), settings)


def simulate(fight: Fight, **settings: Unpack[_Settings]) -> Simulated:
    """Play a fight from where it stands to its end, many times. It stays as it is.

    `trade` is "best", "max" or a number, or one of those for each side. `variants` maps names
    to house rules; with none, the rule is played on and off. More than one of `cores` starts
    processes, so the calling script needs an `if __name__ == "__main__":`.
    """
    if not isinstance(fight, Fight):
        raise KnockbackError("simulate takes a Fight, such as Fight.open(name).", "fight")
    return _played(state_of(fight), settings)


def _sheet(character: object, path: str) -> Sheet:
    data = msgspec.to_builtins(character) if isinstance(character, Sheet) else character
    if not isinstance(data, Mapping) or "game" not in data:
        raise KnockbackError(f'{path} must be a Character, or its fields with a "game".', path)
    return read_sheet(game_named(str(data["game"])), data, path)


def _played(fight: FightState, settings: _Settings) -> Simulated:
    given: dict[str, Any] = dict(settings)
    cores = checked(given.pop("cores", 1), int, "cores")
    if isinstance(given.get("trade"), Mapping):
        given["trades"] = given.pop("trade")
    if isinstance(variants := given.get("variants"), Mapping):
        given["variants"] = [{"name": name, "options": each} for name, each in variants.items()]
    check_seed(given.get("seed"))
    simulation = Simulation(fight, checked(given, Design))
    deque(_cores.run(simulation, cores), maxlen=0)
    return Simulated(simulation)
