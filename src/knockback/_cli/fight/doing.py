"""What every command that changes a fight shares: its first argument, and its report."""

import sys
from collections.abc import Callable, Iterable
from contextlib import redirect_stdout
from functools import wraps
from typing import Any

import click

from knockback._cli.dice import ask_into, dice_flags, how_to_give, seed_given
from knockback._cli.flags import Flag, SectionedCommand, dice_flag, output_flag
from knockback._cli.output import can_prompt, say, show, show_json, show_ruling
from knockback._cli.request import format_flags, roll_flags
from knockback._cli.values import INTEGER, TEXT
from knockback._errors import KnockbackError
from knockback._fight.action_types import Action
from knockback._fight.history.perform import Guard
from knockback._fight.log import Logged
from knockback._fight.state import FightState
from knockback._fight.views.pending import PendingView
from knockback._fight.views.replies import DoneReply, HeldReply, NeedsReply
from knockback._render.fight import rulings
from knockback._schema.checking import checked
from knockback._services.fights import act, fight_named
from knockback._services.posting import entry_text
from knockback._store.store import Store
from knockback._text.names import quoted

Data = dict[str, Any]
Answering = Callable[[Data, NeedsReply], None]

_ACTION: Any = Action
GM_HELP = "With --markdown: also what the players may not know."


def this_fight() -> FightState:
    """The one that the command names."""
    return fight_named(Store.usual(), click.get_current_context().params["name"])


def is_asking() -> bool:
    return can_prompt() or click.get_current_context().params["ask"]


def answer_into(holder: Data, waiting: NeedsReply, prefix: str = "") -> None:
    """Prompt on a terminal; elsewhere, name what is missing."""
    need = waiting.needs
    if not is_asking():
        raise KnockbackError(f"{how_to_give(need, prefix)} Nothing was stored.", need.key)
    ask_into(holder, need)


def action_command(
    name: str, *flags: click.Parameter, answering: Answering = answer_into
) -> Callable[[Callable[..., Data]], click.Command]:
    """Make a command of a function that returns an action as plain data.

    If the action stops for a die, `answering` adds the answer to it.
    """

    def decorate(build: Callable[..., Data]) -> click.Command:
        @wraps(build)
        def run(
            name: str, json: bool, markdown: bool, gm: bool, if_version: int | None, **params: Any
        ) -> None:
            store, action, guard = Store.usual(), build(**params), Guard(if_version)
            while isinstance(done := act(store, name, checked(action, _ACTION), guard), NeedsReply):
                answering(action, done)
                # The dice were rolled for the fight as it stood, so it must still stand so.
                guard = Guard(done.version)
            if isinstance(done, DoneReply):
                if markdown and not json:
                    click.echo(entry_text(store, name, done.logged.version, gm))
                else:
                    report(done.logged, json)
                if not (json or markdown):
                    _say_unused(params.get("rolls", ()), done.logged)
            else:
                # What waits is worded for the GM, so it stays out of what will be posted.
                is_for_players = markdown and not (gm or json)
                with redirect_stdout(sys.stderr if is_for_players else sys.stdout):
                    _report_held(done, json)

        made = click.command(
            name, cls=SectionedCommand, params=[click.Argument(["name"], type=TEXT)]
        )(run)
        guard = "Refuse unless the fight is still at this version."
        made.params += [
            *flags,
            *format_flags(),
            output_flag(["--gm"], is_flag=True, help=GM_HELP),
            output_flag(["--if-version"], type=INTEGER, help=guard),
        ]
        return made

    return decorate


def report(done: Logged, json: bool = False) -> None:
    if json:
        show_json(done)
    else:
        for index, ruling in enumerate(rulings(done.entry)):
            show([""] if index else [])
            show_ruling(*ruling)
        for warning in done.entry.warnings:
            say(warning, "Note: ", fg="yellow")


def _say_unused(rolls: Iterable[tuple[str, int]], done: Logged) -> None:
    """A die under a wrong name would else be replaced by one of ours, with no word."""
    used = {die.key for die in done.entry.dice}
    for key in dict.fromkeys(text.rpartition(":")[2] for text, _ in rolls):
        if key not in used:
            say(f"No die called {quoted(key)} was needed.", "Note: ", fg="yellow")


def _report_held(reply: HeldReply, json: bool) -> None:
    pending = reply.view.pending
    if json:
        show_json({"status": reply.status, "pending": pending})
    elif pending:
        show_pending(pending)
    else:
        say("Cancelled. Nothing of it applies.")


def show_pending(pending: PendingView) -> None:
    say(f"Waiting: {pending.title}.", bold=True)
    for asked in pending.questions:
        options = "|".join(option.value for option in asked.options)
        flag = f"--choose {asked.key}={options}" if options else f"--roll {asked.key}=N"
        say(f"{asked.prompt}.", f"  {flag}  ")
    say(pending.problem or "`knockback fight answer` takes the answers, or --cancel.", dim=True)


def rolling_flags() -> list[Flag]:
    wait = "Store it if dice are missing, for `fight answer`."
    return [*dice_flags(), *roll_flags(), dice_flag(["--wait"], is_flag=True, help=wait)]


def solo_dice(params: Data) -> Data:
    """The dice of an action that has no targets."""
    dice = {part: dict(params[part]) for part in ("rolls", "rerolls")}
    return dice | {"seed": seed_given(params), "wait": params["wait"]}
