"""The typed request and answer for Mutants & Masterminds 3e."""

from knockback._games.mm3.answer import Needs, Resolved
from knockback._games.mm3.request import Attack, Character, Choices, Options, Request

__all__ = ["Attack", "Character", "Choices", "Needs", "Options", "Request", "Resolved"]
