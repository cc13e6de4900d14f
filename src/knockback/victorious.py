"""The typed request and answer for Victorious."""

from knockback._games.victorious.answer import Resolved
from knockback._games.victorious.request import Attack, Character, Choices, Options, Request

__all__ = ["Attack", "Character", "Choices", "Options", "Request", "Resolved"]
