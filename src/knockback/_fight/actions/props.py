"""Placing, changing and removing props."""

from typing import Any

from msgspec.structs import replace

from knockback._engine.shared_manoeuvres import hands_free
from knockback._errors import KnockbackError
from knockback._fight import action_types
from knockback._fight.board.placing import less
from knockback._fight.board.props import with_prop
from knockback._fight.log import Entry, Outcome, story_entry
from knockback._fight.state import FightState
from knockback._schema.checking import changed
from knockback._schema.typed import plain_key
from knockback._space.props import PALETTE, PROP_LIMIT, Prop
from knockback._text.names import quoted, suggestion


def add_prop(fight: FightState, action: action_types.AddProp) -> Outcome:
    if len(fight.props) >= PROP_LIMIT:
        raise KnockbackError(f"A map holds at most {PROP_LIMIT:,} props. Remove some.", "kind")
    kind = plain_key(action.kind)
    if action.like is None and kind not in PALETTE:
        raise KnockbackError(
            f"No prop is a {quoted(action.kind)}. {suggestion(kind, PALETTE)}", "kind"
        )
    model = PALETTE[kind] if action.like is None else fight.prop(action.like)
    fight, (key,) = fight.with_new_ids(1)
    prop = _changed(replace(model, id=key, at=action.at, held_by=None), action.changes)
    return Outcome(with_prop(fight, prop), Entry(f"Placed {prop.called}.", backstage=True))


def edit_prop(fight: FightState, action: action_types.EditProp) -> Outcome:
    old = fight.prop(action.id)
    prop = _changed(old, action.changes)
    if old.held_by and (prop.at != old.at or prop.state == "destroyed"):
        fight = fight.with_sheet(old.held_by, hands_free(fight.combatants[old.held_by]))
    entry = Entry(f"Changed {prop.called}.", backstage=True)
    if prop.state != old.state and prop.state != "whole":
        prop = replace(prop, anchored=action.changes.get("anchored", False))  # M64
        entry = story_entry(fight, (f"{prop.called} is {prop.state}.",))
    return Outcome(with_prop(fight, prop), entry)


def remove_prop(fight: FightState, action: action_types.RemoveProp) -> Outcome:
    prop = fight.prop(action.id)
    entry = Entry(f"Removed {prop.called}.", backstage=True)
    return Outcome(replace(fight, props=less(fight.props, prop.id)), entry)


def _changed(prop: Prop, changes: dict[str, Any]) -> Prop:
    prop = changed(prop, changes | {"id": prop.id, "kind": prop.kind, "held_by": prop.held_by})
    if not prop.name.strip():
        raise KnockbackError("Give it a name, such as taxi.", "name")
    return prop
