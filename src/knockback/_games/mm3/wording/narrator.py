"""The whole explanation of a Mutants & Masterminds ruling."""

from knockback._engine.events import Event
from knockback._engine.people import Phrase
from knockback._games.mm3.wording.attack import AttackWording
from knockback._games.mm3.wording.flight import FlightWording
from knockback._games.mm3.wording.headline import headline_of


class Mm3Narrator(AttackWording, FlightWording):
    def headline(self, events: list[Event]) -> Phrase:
        return headline_of(events, self.units, self.as_seen)
