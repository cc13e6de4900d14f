"""Simulating a fight."""

from typing import Annotated

from msgspec import Meta, Struct

from knockback._api.endpoint import FIGHT, Call, Routes
from knockback._errors import KnockbackError
from knockback._fight.views.gm import View
from knockback._lab.simulation.experiment import VARIANT_LIMIT, Design
from knockback._lab.simulation.report import Notable, Report
from knockback._render.simulation import FORMATS, FigureRow, rows_of, small_print
from knockback._schema.fields import Name, Record
from knockback._services import fights
from knockback._services.simulations import SimulationRun, save

ROUTES = Routes()
_SIMULATION = "/simulations/{id}"


class SimulationView(Struct, frozen=True):
    """There is no `report` until a fight has been played. `rows` are its figures in words."""

    id: int
    running: bool
    played: int
    asked: int
    problem: str | None
    report: Report | None
    rows: list[FigureRow]
    small_print: list[str]


class SaveSimulated(Record, frozen=True):
    name: Name
    which: Notable = "median"
    variant: Annotated[int, Meta(ge=0, lt=VARIANT_LIMIT)] = 0


def _run(call: Call) -> SimulationRun:
    return call.simulations.numbered(call.path["id"])


def _view(run: SimulationRun) -> SimulationView:
    running = run.is_running  # read first, so that one that has ended is never shown in part
    report = run.simulation.report()
    return SimulationView(
        run.number,
        running,
        report.variants[0].fights if report else 0,
        run.simulation.experiment.fights,
        run.problem,
        report,
        rows_of(report) if report else [],
        small_print(report) if report else [],
    )


def _written(call: Call, kind: str) -> str:
    if (report := _run(call).simulation.report()) is None:
        raise KnockbackError("No fight has been played yet. Wait for the first.")
    return FORMATS[kind](report)


@ROUTES.add("POST", f"{FIGHT}/simulations", reply=SimulationView)
def start_simulation(call: Call, body: Design) -> object:
    """Start simulating the fight as it stands. Any earlier simulation stops."""
    return _view(call.simulations.start(call.store, call.fight, body))


@ROUTES.add("GET", _SIMULATION, reply=SimulationView)
def get_simulation(call: Call) -> object:
    """What is known so far."""
    return _view(_run(call))


@ROUTES.add("DELETE", _SIMULATION, reply=SimulationView)
def stop_simulation(call: Call) -> object:
    """Stop it. What is known so far can still be read."""
    _run(call).is_running = False
    return _view(_run(call))


@ROUTES.add("GET", f"{_SIMULATION}/chart.svg", reply="image/svg+xml")
def get_simulation_chart(call: Call) -> object:
    """A chart of fight length."""
    return _written(call, "svg")


@ROUTES.add("GET", f"{_SIMULATION}/figures.csv", reply="text/csv")
def get_simulation_figures(call: Call) -> object:
    """The figures as a spreadsheet."""
    return _written(call, "csv").encode("utf-8-sig")


@ROUTES.add("GET", f"{_SIMULATION}/report.md", reply="text/markdown")
def get_simulation_markdown(call: Call) -> object:
    """The answer, for Discord or a forum."""
    return _written(call, "markdown")


@ROUTES.add("POST", f"{_SIMULATION}/fights", reply=View)
def save_simulated(call: Call, body: SaveSimulated) -> object:
    """Save the median, the longest or a draw as a new fight. Each redo plays one step of it."""
    return fights.view(
        call.store, save(call.store, _run(call).simulation, body.variant, body.which, body.name)
    )
