"""Playing the API's simulations in other processes, while the table plays on."""

import threading
from contextlib import closing

from knockback import _cores
from knockback._errors import KnockbackError
from knockback._services.simulations import SimulationRun


def play_aside(run: SimulationRun) -> None:
    threading.Thread(target=_follow, args=[run], daemon=True).start()


def _follow(run: SimulationRun) -> None:
    try:
        with closing(_cores.run(run.simulation, _cores.usable_cores(), aside=True)) as batches:
            for _ in batches:
                if not run.is_running:
                    break
    except KnockbackError as error:
        run.problem = error.message
    except Exception:
        run.problem = "The simulation failed, through a fault in Knockback. Its terminal says more."
        raise
    finally:
        run.is_running = False
