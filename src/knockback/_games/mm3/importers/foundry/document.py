"""The parts of an actor's JSON that are read, under English names."""

from typing import Any

import msgspec
from msgspec import Struct, field

from knockback._errors import KnockbackError
from knockback._schema.typed import read_integer
from knockback._text.names import printable, quoted

_SYSTEM_ID = "mutants-and-masterminds-3e"

# The sheet stores whatever its form last held: a number, its text, or nothing.
Number = int | float | str | None


class Score(Struct):
    """An ability, a defense, a skill or initiative. Its stored `total` is stale, and not read."""

    base: Number = 0
    misc: Number = field(default=0, name="divers")
    skill_ranks: Number = field(default=0, name="rang")
    other: Number = field(default=0, name="autre")
    bonuses: Number = 0
    override: Number = field(default=0, name="surcharge")
    absent: bool | None = field(default=False, name="absente")
    id: str | None = field(default=None, name="_id")
    label: str | None = None
    specialties: dict[str, "Score"] = field(default_factory=dict, name="list")


class Links(Struct):
    skill: str | None = None
    power: str | None = field(default=None, name="pwr")
    ability: str | None = None


class Modifiers(Struct):
    attack: Number = field(default=0, name="atk")
    effect: Number = field(default=0, name="eff")


class DamageSave(Struct):
    defense: str | None = field(default=None, name="type")
    rank: Number = field(default=0, name="effet")


class Saves(Struct):
    damage: DamageSave = field(default_factory=DamageSave, name="dmg")


class Settings(Struct):
    no_check: bool | None = field(default=False, name="noatk")


class Attack(Links):
    """Before version 2 of the sheet, the links sat on the attack and `save` named a defense."""

    label: str | None = None
    type: str | None = None
    is_damage: bool | None = field(default=False, name="isDmg")
    bonus: Number = field(default=0, name="attaque")
    rank: Number = field(default=0, name="effet")
    critical_from: Number = field(default=None, name="critique")
    links: Links | None = None
    modifiers: Modifiers = field(default_factory=Modifiers, name="mod")
    save: Saves | str | None = None
    settings: Settings = field(default_factory=Settings)


class Change(Struct):
    key: str = ""
    value: Any = 0


class Effect(Struct):
    disabled: bool | None = False
    changes: list[Change] = []


class Cost(Struct):
    rank: Number = field(default=0, name="rang")


class Extra(Struct):
    name: str | None = None


class ItemSheet(Struct):
    advantage_rank: Number = field(default=0, name="rang")
    cost: Cost = field(default_factory=Cost, name="cout")
    main_effects: str | None = field(default=None, name="effetsprincipaux")
    extras: dict[str, Extra] | list[Extra] = []
    active: bool | None = field(default=True, name="activate")
    range: str | None = field(default=None, name="portee")


class Item(Struct):
    """A power (`pouvoir`), an advantage (`talent`) or a piece of equipment."""

    id: str | None = field(default=None, name="_id")
    name: str = ""
    type: str = ""
    system: ItemSheet = field(default_factory=ItemSheet)
    effects: list[Effect] = []

    @property
    def rank(self) -> int:
        stored = self.system.cost.rank if self.type == "pouvoir" else self.system.advantage_rank
        return whole(stored, f"rank of {quoted(self.name)}")


class ActorSheet(Struct):
    abilities: dict[str, Score] = field(name="caracteristique")
    defenses: dict[str, Score] = field(name="defense")
    skills: dict[str, Score] = field(default_factory=dict, name="competence")
    initiative: Score = field(default_factory=Score)
    attacks: dict[str, Attack] = field(default_factory=dict, name="attaque")
    injuries: Number = field(default=0, name="blessure")
    weight: Number = field(default=None, name="poids")


class Token(Struct):
    width: float | None = None


class Actor(Struct):
    system: ActorSheet
    name: str = ""
    items: list[Item] = []
    token: Token = field(default_factory=Token, name="prototypeToken")


def parse_actor(document: dict[str, Any]) -> Actor:
    """The document as an `Actor`, or an error that says what else it is."""
    match document:
        case {"_stats": {"systemId": str(system)}} if system != _SYSTEM_ID:
            raise KnockbackError(
                f"This Foundry actor is for the {quoted(system)} system. Only {_SYSTEM_ID} is read."
            )
        case {"type": "vehicule" | "qg"}:
            raise KnockbackError(
                "This Foundry actor is a vehicle or a headquarters, not a character."
            )
        case {"type": "personnage"} | {"system": {"caracteristique": _}}:
            try:
                return msgspec.convert(document, Actor, strict=False)
            except (msgspec.ValidationError, RecursionError, OverflowError, UnicodeError) as error:
                reason = printable(str(error))
                raise KnockbackError(f"This Foundry actor is damaged: {reason}.") from None
    raise KnockbackError(f"This is not a character from Foundry's {_SYSTEM_ID} system.")


def whole(value: object, what: str) -> int:
    """A stored number. The sheet itself counts an empty one as 0."""
    if value is None or value == "":
        return 0
    try:
        return read_integer(str(value))
    except ValueError:
        raise KnockbackError(
            f"This Foundry actor's {what} is {quoted(value)}, which is not a whole number."
        ) from None
