"""What is to be simulated: a fight, the rules to compare, and how the sides play."""

from collections.abc import Mapping, Sequence
from math import ceil
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct, field
from msgspec.structs import replace

from knockback._engine.drivers.play import fresh_seed
from knockback._engine.narration import difference_in_words
from knockback._engine.request import Sheet
from knockback._errors import KnockbackError
from knockback._fight import action_types
from knockback._fight.actions.dispatch import carry_out_all
from knockback._fight.examples import empty_fight
from knockback._fight.sides import side_of as side_key
from knockback._fight.state import FightState
from knockback._games.registry import asked_choices, read_options
from knockback._schema.fields import Count, Name, Record, fields_of
from knockback._space.grid import snapped
from knockback._text.names import find, folded, listed, printable, quoted

FIGHT_LIMIT = 100_000
VARIANT_LIMIT = 8
COMBATANT_LIMIT = 100
ROUND_LIMIT = 100
USUAL_FIGHTS = 2000

NO_SIDE = "no side"
LOOKING_ON = -1  # in place of a side
WITH, WITHOUT = "With knockback", "Without knockback"

Trade = Count | Literal["best", "max"]


class Variant(Record, frozen=True):
    """House rules, laid over the fight's own."""

    name: Name
    options: dict[str, Any] = field(default_factory=dict)


class Design(Record, frozen=True, kw_only=True):
    """`trades` has the sides that do not `trade` as the rest do. No variants means on and off."""

    fights: Annotated[int, Meta(ge=1, le=FIGHT_LIMIT)] = USUAL_FIGHTS
    seed: int | None = None
    trade: Trade = "best"
    trades: Annotated[dict[Name, Trade], Meta(max_length=COMBATANT_LIMIT)] = field(
        default_factory=dict
    )
    knockdown: Literal["never", "always"] = "never"
    variants: Annotated[tuple[Variant, ...], Meta(max_length=VARIANT_LIMIT)] = ()


class Experiment(Struct, frozen=True):
    """A design that has been checked against its fight. Sides go by their place in `sides`."""

    starts: dict[str, FightState]  # by the name of each variant
    sides: tuple[str, ...]
    side_of: dict[int, int]
    trades: tuple[Trade, ...]
    choices: dict[str, str]
    fights: int
    seed: int
    notes: tuple[str, ...]

    @property
    def fight(self) -> FightState:
        return next(iter(self.starts.values()))


def experiment_of(fight: FightState, design: Design) -> Experiment:
    if len(fight.combatants) > COMBATANT_LIMIT:
        raise KnockbackError(
            f"At most {COMBATANT_LIMIT} combatants can be simulated, and this fight has "
            f"{len(fight.combatants):,}. Try a copy with fewer."
        )
    sides, side_of = _sides(fight)
    _check_contested(fight, sides, side_of)
    fight, notes = _on_the_map(fight, side_of)
    own = {_side_called(name, fight, side_of): trade for name, trade in design.trades.items()}
    return Experiment(
        _starts(fight, design.variants or _on_and_off(fight)),
        sides,
        side_of,
        tuple(own.get(side, design.trade) for side in range(len(sides))),
        _choices(fight, design),
        design.fights,
        fresh_seed() if design.seed is None else design.seed,
        (*notes, *_about_onlookers(fight, side_of), *_kept_options(fight, design.variants)),
    )


def duel_between(one: Sheet, other: Sheet) -> FightState:
    """In adjacent squares on open ground, each its own side under its own name."""
    if one.game != other.game:
        raise KnockbackError(
            f"One character is for {one.game} and the other for {other.game}. "
            "A duel needs two of one game."
        )
    names = [(sheet.name or "").strip() or "Combatant" for sheet in (one, other)]
    if len({side_key(replace(one, side=name, bystander=False)) for name in names}) == 1:
        names = [f"{name[:100]} {number}" for number, name in enumerate(names, 1)]
    pair = [
        msgspec.to_builtins(
            replace(sheet, name=name, side=name, at=None, group=None, bystander=False)
        )
        for sheet, name in zip((one, other), names, strict=True)
    ]
    fight = carry_out_all(empty_fight("Duel", one.game), action_types.Add(characters=pair)).fight
    return _lined_up(fight, _sides(fight)[1])


def _sides(fight: FightState) -> tuple[tuple[str, ...], dict[int, int]]:
    """Bystanders only look on. So does any side that lists no attack, where two others do."""
    cast = fight.combatants
    keys = {who: side_key(sheet) for who, sheet in cast.items()}
    armed = {keys[who] for who, sheet in cast.items() if sheet.attacks} - {None}
    spelled: dict[str | None, str] = {}
    for who, key in keys.items():
        if key is not None and (len(armed) < 2 or key in armed):
            spelled.setdefault(key, _side_name(cast[who]))
    places = {key: place for place, key in enumerate(spelled)}
    return tuple(spelled.values()), {who: places.get(key, LOOKING_ON) for who, key in keys.items()}


def _side_name(sheet: Sheet) -> str:
    return printable((sheet.side or "").strip() or NO_SIDE)


def _side_called(name: str, fight: FightState, side_of: Mapping[int, int]) -> int:
    """By any of its members' words for it."""
    places = {
        folded(_side_name(fight.combatants[who])): side
        for who, side in side_of.items()
        if side != LOOKING_ON
    }
    return [*places.values()][find(name, [*places], "side", by_word=True)]


def _about_onlookers(fight: FightState, side_of: Mapping[int, int]) -> list[str]:
    names = [
        fight.name_of(who)
        for who, side in side_of.items()
        if side == LOOKING_ON and not fight.combatants[who].bystander
    ]
    return [f"Only looking on, as their side lists no attack: {listed(names)}."] if names else []


def able_in(fight: FightState, side_of: Mapping[int, int]) -> frozenset[int]:
    """Those who are on a side, and not beaten."""
    cast, is_beaten = fight.combatants, fight.rules.is_beaten
    return frozenset(who for who in cast if side_of[who] != LOOKING_ON and not is_beaten(cast[who]))


def standing_sides(fight: FightState, side_of: Mapping[int, int]) -> set[int]:
    return {side_of[who] for who in able_in(fight, side_of)}


def _check_contested(fight: FightState, sides: Sequence[str], side_of: Mapping[int, int]) -> None:
    if len(sides) < 2:
        found = f"only one side, {quoted(sides[0])}" if sides else "nobody in it"
        found = "only one side" if sides == (NO_SIDE,) else found
        raise KnockbackError(
            f"This fight has {found}. Give its combatants two sides, such as heroes and villains."
        )
    if len(standing_sides(fight, side_of)) < 2:
        raise KnockbackError(
            "This fight is over: no more than one side has anyone who is not out. "
            "End the scene to have everyone recover, or add a foe."
        )


def is_open_ground(fight: FightState) -> bool:
    return not (fight.walls or fight.areas or fight.props or fight.board.box)


def _on_the_map(
    fight: FightState, side_of: Mapping[int, int]
) -> tuple[FightState, tuple[str, ...]]:
    """Knockback costs distance, so everyone needs a place."""
    missing = [who for who, sheet in fight.combatants.items() if sheet.at is None]
    if len(missing) == len(side_of) and is_open_ground(fight):
        return _lined_up(fight, side_of), (
            "With no map, the sides start face to face in the open.",
        )
    note = "Whoever is not on the map starts in a free square beside the rest."
    return carry_out_all(fight, *(action_types.Recall(who=who) for who in missing)).fight, (
        note,
    ) * bool(missing)


def _lined_up(fight: FightState, side_of: Mapping[int, int]) -> FightState:
    grid_ft, left_ft, moves = fight.board.grid_ft, 0.0, []
    for side in sorted({*side_of.values()}):
        sizes = {
            who: sheet.size_ft for who, sheet in fight.combatants.items() if side_of[who] == side
        }
        width_ft = ceil(max(sizes.values()) / grid_ft) * grid_ft
        for row, (who, size_ft) in enumerate(sizes.items()):
            centre = left_ft + width_ft / 2, (row + 0.5) * width_ft
            moves.append(
                action_types.Move(who=who, to=snapped(centre, size_ft, grid_ft), free=True)
            )
        left_ft += width_ft
    return carry_out_all(fight, *moves).fight


def _on_and_off(fight: FightState) -> tuple[Variant, ...]:
    if "knockback" not in fight.settings.options:
        return (Variant("As it stands"),)
    return Variant(WITH, {"knockback": True}), Variant(WITHOUT, {"knockback": False})


def _starts(fight: FightState, variants: Sequence[Variant]) -> dict[str, FightState]:
    starts: dict[str, FightState] = {}
    for index, variant in enumerate(variants):
        given = fight.settings.options | variant.options
        options = read_options(fight.system, given, f"variants[{index}].options")
        name = printable(variant.name)
        while name in starts:
            name += f" {index + 1}"
        settings = replace(fight.settings, options=msgspec.to_builtins(options))
        is_own = settings == fight.settings
        starts[name] = replace(
            fight, settings=settings if is_own else replace(settings, rules_name=name)
        )
    return starts


def _kept_options(fight: FightState, variants: Sequence[Variant]) -> list[str]:
    kept = [
        difference_in_words(each, value)
        for name, each in fields_of(fight.system.options).items()
        if (value := getattr(fight.options, name)) != each.default
        and not all(name in variant.options for variant in variants)
    ]
    return [f"The fight's own rules hold where a variant is silent: {'; '.join(kept)}."] * bool(
        kept
    )


def _choices(fight: FightState, design: Design) -> dict[str, str]:
    choices = {
        each.name: design.knockdown
        for each in asked_choices(fight.system)
        if design.knockdown in each.choices
    }
    if design.knockdown == "always" and not choices:
        raise KnockbackError(f"{fight.system.title} has no knockdown. Leave it out.", "knockdown")
    return dict(choices)
