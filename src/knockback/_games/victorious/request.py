"""What a Victorious request holds."""

from collections.abc import Collection
from typing import Annotated, Literal

from msgspec import Meta

from knockback._engine.request import ATTACK_LIST, CONDITION_LIST, BaseRequest, Sheet
from knockback._schema.fields import (
    POINTS_LIMIT,
    Count,
    FeetPerPoint,
    Name,
    Notation,
    Points,
    Rank,
    Record,
    Size,
    about,
)

Condition = Literal["airborne", "prone", "unconscious"]
Protection = Annotated[int, Meta(ge=0, le=POINTS_LIMIT)]


class Attack(Record, kw_only=True, frozen=True):
    """An attack that takes hit points."""

    name: Annotated[Name | None, about("Name", "What to call the attack.", role="sheet")] = None
    bonus: Annotated[Rank | None, about("Attack bonus", "Without one, the attack simply hits.")] = (
        None
    )
    damage: Annotated[Points | Notation, about("Damage", "A number, or dice such as 2d6+3.")] = 0
    ranged: Annotated[bool, about("Ranged", "It needs no closing in.", role="sheet", rare=True)] = (
        False
    )


class Character(Sheet, kw_only=True, frozen=True):
    """A character's sheet and present state."""

    game: Literal["victorious"] = "victorious"
    level: Annotated[
        Count, about("Level", "Adds to saves and checks.", role="target", short="lvl, lv")
    ] = 1
    hp: Annotated[
        Points | None, about("Hit points", "Leave out if not tracked.", role="target", counter=True)
    ] = None
    ac: Annotated[
        Rank, about("Armor class", "What an attack must meet.", role="target", short="armour class")
    ] = 10
    con_mod: Annotated[
        Rank, about("Constitution modifier", "For the save.", role="target", short="con")
    ] = 0
    con_prime: Annotated[
        bool, about("Constitution prime", "Saves against 12, not 18.", role="target")
    ] = False
    dex_mod: Annotated[
        Rank, about("Dexterity modifier", "For the landing.", role="target", short="dex")
    ] = 0
    dex_prime: Annotated[
        bool, about("Dexterity prime", "Lands against 12, not 18.", role="target")
    ] = False
    acrobat: Annotated[
        bool, about("Acrobat", "May roll to land upright.", role="target", short="acrobatics")
    ] = False
    can_fly: Annotated[
        bool, about("Can fly", "May roll to arc back.", role="target", short="fly, flies, flight")
    ] = False
    damage_reduction: Annotated[
        Protection, about("Damage reduction", "Comes off each hit.", role="target", short="dr")
    ] = 0
    knockback_invulnerability: Annotated[
        Protection,
        about(
            "Invulnerability to Knockback",
            "Comes off the knockback number.",
            role="target",
            short="invulnerability, invuln",
        ),
    ] = 0
    save_bonus: Annotated[
        Rank | None,
        about(
            "Save bonus",
            "The sheet's total, instead of modifier + level.",
            role="target",
            rare=True,
            short="save",
        ),
    ] = None
    landing_bonus: Annotated[
        Rank | None,
        about(
            "Landing bonus",
            "The sheet's total, instead of modifier + level.",
            role="target",
            rare=True,
        ),
    ] = None
    move_ft: Annotated[
        Size, about("Move (ft)", "How far it goes in one move.", role="sheet", rare=True)
    ] = 30
    max_hp: Annotated[
        Points | None,
        about("Full hit points", "What recovery restores.", role="sheet", rare=True),
    ] = None
    conditions: Annotated[
        tuple[Condition, ...],
        CONDITION_LIST,
        about("Conditions", "Those in force now.", role="target", rare=True),
    ] = ()
    attacks: Annotated[tuple[Attack, ...], ATTACK_LIST] = ()

    @staticmethod
    def conditions_from(names: Collection[Condition]) -> tuple[Condition, ...]:
        """V9: the unconscious are prone, and the prone are not airborne."""
        if "unconscious" in names:
            return "prone", "unconscious"
        if "prone" in names:
            return ("prone",)
        return ("airborne",) if "airborne" in names else ()


class Choices(Record, kw_only=True, frozen=True):
    """What the attacker declares."""

    knockback: Annotated[
        bool, about("Knockback", "Turn off for poison, a mental attack and the like.", rare=True)
    ] = True
    damage_taken: Annotated[
        Protection | None,
        about("Damage that got through", "If the table has worked out the hit for itself."),
    ] = None
    attack_modifier: Annotated[Rank, about("Attack modifier", "Cover and the like.", rare=True)] = 0


class Options(Record, kw_only=True, frozen=True):
    """The table's house rules."""

    knockback: Annotated[
        bool, about("Knockback rule", "The table plays with the optional knockback rule.")
    ] = True
    landing_cl: Annotated[
        Rank, about("Landing Challenge Level", "Raises the target number for landing upright.")
    ] = 0
    breakthrough: Annotated[
        bool, about("Breakthrough", "Ours: a long enough throw breaks a wall and goes on, shorter.")
    ] = False
    debris_hurts_thrown: Annotated[
        bool, about("Debris hurts the thrown", "Ours: debris damage comes off the thrown one too.")
    ] = False
    fall_damage: Annotated[
        Points | Notation | None,
        about("Falling damage", "Ours: the table's own, for each 10 ft, such as 1d6."),
    ] = None
    feet_per_point: Annotated[
        FeetPerPoint, about("Feet per point", "The throw for each point of knockback.", rare=True)
    ] = 5


class Request(BaseRequest, kw_only=True, frozen=True, tag="victorious"):
    """One hit in Victorious."""

    attacker: Character = Character()
    target: Character = Character()
    attack: Attack = Attack()
    choices: Choices = Choices()
    options: Options = Options()
