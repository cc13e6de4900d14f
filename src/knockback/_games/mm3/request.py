"""What a Mutants & Masterminds request holds."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta, field

from knockback._engine import request
from knockback._engine.course import Direction
from knockback._engine.request import ATTACK_LIST, CONDITION_LIST, EFFECT_LIST, BaseRequest, Sheet
from knockback._games.mm3.attack_parts import (
    AFFLICTION_SPELLING,
    AREA_SPELLING,
    Affliction,
    AreaEffect,
    Escape,
)
from knockback._games.mm3.conditions import Condition, conditions_from
from knockback._games.mm3.measures import mass_if_weight
from knockback._games.mm3.skills import SKILLS_SPELLING, Skills
from knockback._schema.fields import (
    Count,
    FeetPerPoint,
    Id,
    Name,
    Rank,
    Record,
    Replaces,
    Size,
    Spelling,
    about,
)

Shift = Annotated[int, Meta(ge=-5, le=5)]
CombatOption = Literal["accurate_attack", "all_out_attack", "defensive_attack", "power_attack"]
Brace = Literal["plain", "vulnerable", "defenseless"]
Bands = Literal["table", "prose"]
ToHit = Literal["roll", "routine", "hit", "critical"]


class Attack(Record, kw_only=True, frozen=True):
    """An attack that does Damage, afflicts, or both."""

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
    resisted_by: Annotated[
        Literal["toughness", "fortitude", "will", "dodge"],
        about("Resisted by", "The defense against its Damage.", rare=True),
    ] = "toughness"
    multiattack: Annotated[
        bool, about("Multiattack", "A better hit is harder to resist.", rare=True)
    ] = False
    range_ft: Annotated[
        Size | None,
        about("Range (ft)", "A fixed one, with no penalty.", rare=True, role="sheet"),
    ] = None
    selective: Annotated[
        bool, about("Selective", "Its area spares friends and bystanders.", rare=True, role="sheet")
    ] = False
    area: Annotated[
        AreaEffect | None,
        about("Area", "It makes no attack check.", rare=True, spelling=AREA_SPELLING),
    ] = None
    affliction: Annotated[
        Affliction | None,
        about(
            "Affliction", "Alone, or linked to the Damage.", rare=True, spelling=AFFLICTION_SPELLING
        ),
    ] = None
    deals_damage: Annotated[
        bool, about("Deals Damage", "Off for an Affliction alone.", rare=True, denied="no Damage")
    ] = True


class Effect(request.Effect, kw_only=True, frozen=True):
    """An Affliction has a `degree`, and one that is progressive has all its `degrees` too.

    `rank` is an Affliction's, or the bonus that aid gives `against` one foe.
    """

    conditions: Annotated[tuple[Condition, ...], CONDITION_LIST] = ()
    degree: Count = 0
    degrees: Annotated[tuple[tuple[Condition, ...], ...], Meta(max_length=3)] = ()
    rank: int = 0
    overcome_by: Escape = "fortitude"
    against: Id | None = None

    @property
    def is_indivisible(self) -> bool:
        return self.cause in ("held", "holding")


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
    fortitude: Annotated[
        Rank,
        about("Fortitude", "Against poison and the like.", role="target", rare=True, short="fort"),
    ] = 0
    will: Annotated[Rank, about("Will", "Against mental attacks.", role="target", rare=True)] = 0
    dexterity: Annotated[
        Rank, about("Dexterity", "For catching someone who falls.", role="sheet", rare=True)
    ] = 0
    athletics: Annotated[
        Rank | None,
        about("Athletics", "For escaping a grab; if none, Strength.", role="sheet", rare=True),
    ] = None
    speed: Annotated[
        Rank, about("Speed", "A distance rank: 0 is 30 ft a move.", role="sheet", rare=True)
    ] = 0
    leaping: Annotated[
        Count,
        about("Leaping", "A move may be a leap of this rank less 2.", role="sheet", rare=True),
    ] = 0
    takedown: Annotated[
        int,
        Meta(ge=0, le=2),
        about(
            "Takedown", "Dropping a minion gives an attack on the next.", role="sheet", rare=True
        ),
    ] = 0
    skills: Annotated[
        Skills,
        about("Skills", "Totals, for checks.", role="sheet", rare=True, spelling=SKILLS_SPELLING),
    ] = field(default_factory=dict)
    combat_options: Annotated[
        tuple[CombatOption, ...],
        Meta(max_length=4),
        about(
            "Combat options",
            "The advantages that let a shift go past 2 points.",
            role="sheet",
            rare=True,
        ),
    ] = ()
    reach_ft: Annotated[
        Size, about("Reach (ft)", "Of its close attacks.", role="sheet", rare=True, short="reach")
    ] = 5
    evasion: Annotated[
        int,
        Meta(ge=0, le=2),
        about("Evasion", "+2 or +5 to dodge an area.", role="target", rare=True),
    ] = 0
    regeneration: Annotated[
        Count,
        about(
            "Regeneration", "Steps healed in ten rounds.", role="sheet", rare=True, short="regen"
        ),
    ] = 0
    safe_fall: Annotated[
        bool, about("Safe Fall", "A fall does no harm, unless stunned.", role="target", rare=True)
    ] = False
    prone_fighting: Annotated[
        bool, about("Prone Fighting", "Being prone costs nothing up close.", rare=True)
    ] = False
    improved_defense: Annotated[
        bool, about("Improved Defense", "+2 when Defending.", role="target", rare=True)
    ] = False
    critical_immunity: Annotated[
        bool,
        about("Immunity to criticals", "No roll against it is critical.", role="target", rare=True),
    ] = False
    hero_points: Annotated[
        Count, about("Hero points", "Left to spend.", role="sheet", rare=True, counter=True)
    ] = 0
    bruises: Annotated[
        Count,
        about("Bruises", "-1 each on Toughness checks.", role="target", rare=True, counter=True),
    ] = 0
    defense_modifier: Annotated[
        Rank,
        about(
            "Defense modifier", "On Dodge and Parry, until its next turn.", role="target", rare=True
        ),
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
    effects: Annotated[tuple[Effect, ...], EFFECT_LIST] = ()
    has_recovered: bool = False
    attacks: Annotated[tuple[Attack, ...], ATTACK_LIST] = ()

    effect_type: ClassVar[type[Effect]] = Effect
    conditions_from = staticmethod(conditions_from)

    def __hash__(self) -> int:
        """`skills` is a dict, so only what changes in play is hashed."""
        return hash((self.id, self.at, self.conditions, self.bruises))


class Choices(Record, kw_only=True, frozen=True):
    """What the attacker declares."""

    trade: Annotated[Rank, about("Trade", "Damage ranks given up for Knockback ranks.")] = 0
    knockback: Annotated[
        bool | None, about("Knockback", "On if the attack can, unless declined.")
    ] = None
    aimed: Annotated[bool, about("Aimed", "Choose the direction, at a penalty to hit.")] = False
    direction: Annotated[
        Direction, about("Direction", "Up and down count as aimed.", rare=True)
    ] = "away"
    power_attack: Annotated[
        Shift, about("Power Attack", "Less to hit, and that much more Damage.", rare=True)
    ] = 0
    all_out: Annotated[
        Shift,
        about("All-out Attack", "More to hit, and that much less Dodge and Parry.", rare=True),
    ] = 0
    charge: Annotated[bool, about("Charge", "A move and a close attack, at -2.", rare=True)] = False
    hurl: Annotated[
        bool, about("Hurl", "Throw a held foe, by Strength against Mass.", rare=True)
    ] = False
    knockdown: Annotated[
        Literal["never", "always", "ask"],
        about("Knockdown", "Prone instead of dazed, at two degrees."),
    ] = "never"
    to_hit: Annotated[
        ToHit | None, about("To hit", "Rolled if the attack has a bonus, or as you say.", rare=True)
    ] = None
    extra_effort: Annotated[
        Literal["strength", "power", "bonus"] | None,
        about(
            "Extra effort",
            "+1 Strength, +1 rank or +2 on the check; then fatigue.",
            rare=True,
            labels={"strength": "+1 Strength", "power": "+1 rank", "bonus": "+2 on the check"},
        ),
    ] = None
    range: Annotated[
        Literal["short", "medium", "long"] | None,
        about("Range", "-2 or -5 to hit. A fight measures it, unless told.", rare=True),
    ] = None
    attack_modifier: Annotated[Rank, about("Attack modifier", "Cover and the like.", rare=True)] = 0
    damage_modifier: Annotated[
        Rank, about("Damage modifier", "Added to the Damage rank.", rare=True)
    ] = 0
    dc_modifier: Annotated[Rank, about("DC modifier", "Added to the resistance DC.", rare=True)] = 0

    @property
    def is_aimed(self) -> bool:
        """M8, M43. M57: a held foe goes any way for nothing."""
        return (self.aimed or self.direction != "away") and not self.hurl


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
    full_uppercut_falls: Annotated[
        bool,
        about(
            "Full uppercut falls", "The fall after a throw upward does all its Damage.", rare=True
        ),
    ] = False
    knockback: Annotated[
        bool, about("Knockback rule", "Off, no attack knocks back. Knockdown stays.", rare=True)
    ] = True
    knockback_on: Annotated[
        Literal["hit", "damage", "dazed", "critical"],
        about("Knockback on", "What a hit must do to move anyone.", rare=True),
    ] = "hit"
    rank_from: Annotated[
        Literal["trade", "damage"],
        about("Rank from", "Damage: the Knockback rank is the Damage, with no trade.", rare=True),
    ] = "trade"
    extreme_for_all: Annotated[
        bool, about("Extreme for all", "Every attack throws by distance rank.", rare=True)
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
    catcher: Character | None = None
