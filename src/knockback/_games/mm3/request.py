"""What a Mutants & Masterminds request holds."""

from typing import Annotated, Literal

from msgspec import Meta

from knockback._engine.request import ATTACK_LIST, CONDITION_LIST, BaseRequest, Sheet
from knockback._games.mm3.tables import mass_if_weight
from knockback._schema.fields import (
    Count,
    FeetPerPoint,
    Name,
    Rank,
    Record,
    Replaces,
    Spelling,
    about,
)

Condition = Literal[
    "airborne", "dazed", "defenseless", "incapacitated", "prone", "staggered", "vulnerable"
]
Brace = Literal["plain", "vulnerable", "defenseless"]
Bands = Literal["table", "prose"]
ToHit = Literal["roll", "routine", "hit", "critical"]


class Attack(Record, kw_only=True, frozen=True):
    """An attack that does Damage."""

    name: Annotated[Name | None, about("Name", "What to call the attack.", role="sheet")] = None
    bonus: Annotated[Rank | None, about("Attack bonus", "Without one, the attack simply hits.")] = (
        None
    )
    damage: Annotated[Count, about("Damage", "The attack's own rank, without Strength.")] = 0
    strength_based: Annotated[
        bool, about("Strength-based", "Adds Strength, and can knock back.")
    ] = True
    ranged: Annotated[bool, about("Ranged", "Against Dodge instead of Parry.")] = False
    causes_knockback: Annotated[
        bool, about("Causes Knockback", "Lets an attack that is not Strength-based knock back.")
    ] = False
    extreme_knockback: Annotated[
        bool, about("Extreme Knockback", "This attack throws by distance rank.", rare=True)
    ] = False
    lethal: Annotated[bool, about("Lethal", "+2 DC, and never knocks back.", rare=True)] = False
    improved_critical: Annotated[
        int,
        Meta(ge=0, le=4),
        about("Improved Critical", "Each rank widens the critical range by 1.", rare=True),
    ] = 0
    penetrating: Annotated[
        Count, about("Penetrating", "Ranks that get past Impervious.", rare=True)
    ] = 0


class Character(Sheet, kw_only=True, frozen=True):
    """A character's sheet and present state."""

    game: Literal["mm3"] = "mm3"
    strength: Annotated[
        Rank, about("Strength", "Adds to Damage, caps the trade and backs a brace.", short="str")
    ] = 0
    toughness: Annotated[
        Rank,
        about("Toughness", "With Defensive Roll included.", role="target", short="tou, tough"),
    ] = 0
    parry: Annotated[Rank, about("Parry", "Against close attacks.", role="target", short="par")] = 0
    dodge: Annotated[
        Rank,
        about(
            "Dodge",
            "Against ranged attacks.",
            role="target",
            short="dod, dge",
            replaces=Replaces("parry", "ranged"),
        ),
    ] = 0
    mass: Annotated[
        Rank,
        about(
            "Mass",
            "A rank: most people are 2.",
            role="target",
            short="mass rank",
            spelling=Spelling("Or a weight: 350lb, 90kg.", mass_if_weight),
        ),
    ] = 2
    acrobatics: Annotated[
        Rank | None,
        about("Acrobatics", "The total bonus; none if untrained.", role="target", short="acro"),
    ] = None
    agility: Annotated[
        Rank, about("Agility", "For landing when untrained.", role="target", short="agl, agi")
    ] = 0
    can_fly: Annotated[
        bool,
        about(
            "Can fly", "Lands more easily, in a hover.", role="target", short="fly, flies, flight"
        ),
    ] = False
    minion: Annotated[bool, about("Minion", "Drops at any failed Toughness check.")] = False
    defensive_roll: Annotated[
        Count,
        about(
            "Defensive Roll",
            "Toughness that is lost while vulnerable.",
            role="target",
            rare=True,
            short="def roll",
        ),
    ] = 0
    impervious: Annotated[
        Count,
        about(
            "Impervious", "Ignores Damage up to half of it.", role="target", rare=True, short="imp"
        ),
    ] = 0
    wall_crawling: Annotated[
        int,
        Meta(ge=0, le=2),
        about("Wall-Crawling", "-2 Knockback a rank while clinging.", role="target", rare=True),
    ] = 0
    clinging: Annotated[
        bool, about("Clinging", "Wall-Crawling is in use.", role="target", rare=True)
    ] = False
    knockback_immunity: Annotated[
        bool,
        about("Immunity to Knockback", "Is never moved.", role="target", rare=True, short="immune"),
    ] = False
    withstand_damage: Annotated[
        bool, about("Withstand Damage", "May brace defenseless.", role="target", rare=True)
    ] = False
    extreme_knockback: Annotated[
        bool,
        about(
            "Extreme Knockback",
            "All Strength-based attacks throw by distance rank.",
            role="attacker",
            rare=True,
            short="extreme",
        ),
    ] = False
    instant_up: Annotated[
        bool, about("Instant Up", "Stands up as a free action.", role="sheet", rare=True)
    ] = False
    bruises: Annotated[
        Count, about("Bruises", "-1 each on Toughness checks.", role="target", rare=True)
    ] = 0
    conditions: Annotated[
        tuple[Condition, ...], CONDITION_LIST, about("Conditions", "Those in force now.", rare=True)
    ] = ()
    brace: Annotated[
        Brace | None, about("Brace", "How the character is braced.", role="target", rare=True)
    ] = None
    defending: Annotated[
        bool, about("Defending", "Took the Defend action.", role="target", rare=True)
    ] = False
    attacks: Annotated[tuple[Attack, ...], ATTACK_LIST] = ()


class Choices(Record, kw_only=True, frozen=True):
    """What the attacker declares."""

    trade: Annotated[Rank, about("Trade", "Damage ranks given up for Knockback ranks.")] = 0
    knockback: Annotated[
        bool | None, about("Knockback", "On if the attack can, unless declined.")
    ] = None
    aimed: Annotated[bool, about("Aimed", "Choose the direction, at a penalty to hit.")] = False
    knockdown: Annotated[
        Literal["never", "always", "ask"],
        about("Knockdown", "Prone instead of dazed, at two degrees."),
    ] = "never"
    to_hit: Annotated[
        ToHit | None, about("To hit", "Rolled if the attack has a bonus, or as you say.", rare=True)
    ] = None
    attack_modifier: Annotated[
        Rank, about("Attack modifier", "Cover, Power Attack's penalty and the like.", rare=True)
    ] = 0
    damage_modifier: Annotated[
        Rank, about("Damage modifier", "Power Attack and the like.", rare=True)
    ] = 0
    dc_modifier: Annotated[Rank, about("DC modifier", "Multiattack and the like.", rare=True)] = 0


class Options(Record, kw_only=True, frozen=True):
    """The table's house rules."""

    degree_bands: Annotated[
        Bands,
        about("Degree bands", "Failing by 5 is one degree in the book's table, two in its prose."),
    ] = "table"
    untrained_landing: Annotated[
        bool, about("Untrained landing", "The untrained may roll Agility to land on their feet.")
    ] = True
    breakthrough: Annotated[
        bool, about("Breakthrough", "A hard enough throw breaks a wall and goes on, slowed.")
    ] = False
    bystander_damage: Annotated[
        bool, about("Bystander damage", "A creature that is struck resists the impact too.")
    ] = False
    free_ranks: Annotated[
        Count, about("Free ranks", "The Knockback rank before any trade.", rare=True)
    ] = 1
    feet_per_point: Annotated[
        FeetPerPoint, about("Feet per point", "The flight for each point of difference.", rare=True)
    ] = 15
    stumble_ft: Annotated[
        Count, about("Stumble (ft)", "The length of a stumble; 0 only narrates it.", rare=True)
    ] = 6
    aim_penalty: Annotated[
        Count, about("Aiming penalty", "Comes off an aimed attack's check.", rare=True)
    ] = 2
    landing_dc: Annotated[
        Rank, about("Landing DC", "To end a flight on one's feet.", rare=True)
    ] = 15
    hover_dc: Annotated[
        Rank, about("Hover DC", "For a flyer to end a flight in a hover.", rare=True)
    ] = 10


class Request(BaseRequest, kw_only=True, frozen=True, tag="mm3"):
    """One hit in Mutants & Masterminds."""

    attacker: Character = Character()
    target: Character = Character()
    attack: Attack = Attack()
    choices: Choices = Choices()
    options: Options = Options()
