"""Props: cars, crates and lamp posts."""

import click

from knockback._cli.fight.doing import Data, action_command
from knockback._cli.output import say, show
from knockback._cli.values import INTEGER, POINT, changes_argument, name_argument, read_changes
from knockback._errors import KnockbackError
from knockback._render.terminal import aligned, clipped
from knockback._services.fights import fight_named
from knockback._space.line import Point
from knockback._space.props import PALETTE, Prop
from knockback._store.store import Store
from knockback._text.names import listed


@click.command("props")
@name_argument
def props(name: str) -> None:
    """List the props, with their ids.

    \b
    Example:
      knockback fight props demo
    """
    rows = [
        [
            str(each.id),
            clipped(each.name, 20),
            f"{each.at[0]:g},{each.at[1]:g}",
            f"Mass {each.mass}, Toughness {each.toughness}",
            ", ".join([each.state, *["anchored"] * each.anchored, *["held"] * bool(each.held_by)]),
        ]
        for each in fight_named(Store.usual(), name).props.values()
    ]
    if rows:
        show(aligned([["Id", "What", "At", "Numbers", "State"], *rows], left=5))
    else:
        say(f"There are no props. `knockback fight prop` places a {listed(PALETTE, 'or')}.")


@action_command("prop")
@changes_argument
@click.option(
    "--add",
    "kind",
    type=click.Choice(list(PALETTE), False),
    metavar="KIND",
    help=f"Place a new one: {', '.join(PALETTE)}.",
)
@click.option("--id", "key", type=INTEGER, help="Change this one.")
@click.option("--at", type=POINT, help="Its centre, in feet.")
@click.option("--erase", is_flag=True, help="Remove it.")
def prop(
    changes: tuple[str, ...], kind: str | None, key: int | None, at: Point | None, erase: bool
) -> Data:
    """Place, change or remove a prop.

    \b
    Example:
      knockback fight prop demo --add car --at 20,20 name=taxi
    """
    fields = read_changes(Prop, changes)
    if kind and at and key is None and not erase:
        return {"do": "add_prop", "kind": kind, "at": at, "changes": fields}
    if kind or key is None or erase == bool(fields or at):
        raise KnockbackError(
            "Give --add and --at for a new prop; or --id, with changes or --erase."
        )
    if erase:
        return {"do": "remove_prop", "id": key}
    return {"do": "edit_prop", "id": key, "changes": fields | ({"at": at} if at else {})}
