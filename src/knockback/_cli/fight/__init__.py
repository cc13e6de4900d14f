"""`knockback fight`: a fight that lasts, with a map, turns and undo."""

import click

from knockback._cli.lazy import SectionedGroup


def _in(module: str, names: str) -> dict[str, str]:
    return dict.fromkeys(names.split(), f"fight.{module}")


_SECTIONS = {
    "Fights": _in("files", "new list present rename duplicate export restore delete")
    | _in("show", "show log"),
    "Combatants": _in("combatants", "add edit move remove"),
    "Play": _in("attack", "attack")
    | _in("corrections", "answer amend undo redo")
    | _in("turns", "initiative next delay ready step-in grant do brace defend stand end-scene")
    | _in("mishaps", "check remind adjust damage fall"),
    "Map and rules": _in("board", "walls wall areas area map options") | _in("props", "props prop"),
}


@click.group("fight", cls=SectionedGroup, sections=_SECTIONS)
def command() -> None:
    """Run a fight: a map, turns, lasting state and undo.

    Combatants are found by any clear beginning of their name, or of a word in it.

    \b
    Examples:
      knockback fight new first --example diner
      knockback fight attack first Anvil Baron --trade 6 --auto
      knockback fight show first
    """
