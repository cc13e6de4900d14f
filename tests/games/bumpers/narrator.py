"""The rules of Bumpers, and its events in words."""

from knockback._engine import headline
from knockback._engine.events import Became, Chose, Event, Missed, Moved, Struck, every, first
from knockback._engine.narration import Narrator, Rule, words
from knockback._engine.people import Person, Phrase

_RULEBOOK = {
    "B1": Rule("The bump", ("B",), "A d20 plus Steering must reach 8."),
    "B2": Rule("The slide", ("K",), "A d6 plus Power less Mass, at {feet_per_pip} ft a pip."),
    "B3": Rule("Dents", ("K",), "The first obstacle stops a car and dents it."),
    "B4": Rule("The flourish", ("X",), "After a slide, tip the car over, spin it, or just wave."),
}


class Began(Event, frozen=True):
    driver: Person
    car: Person


class BumpersNarrator(Narrator):
    rulebook = _RULEBOOK

    @words(Began)
    def _began(self, event: Began) -> None:
        self.say("B1", f"{event.driver} steers at {event.car}.")

    @words(Moved)
    def _moved(self, event: Moved) -> None:
        self.say("B2", f"A slide of {self.feet(event.distance_ft)}.")

    @words(Struck)
    def _struck(self, event: Struck) -> None:
        self.say("B3", f"A dent from {event.obstacle.label}.")

    @words(Chose)
    def _chose(self, event: Chose) -> None:
        self.say("B4", f"The flourish is a {event.value}.")

    def headline(self, events: list[Event]) -> Phrase:
        if (began := first(Began, events)) is None:
            return every(Became, events)[0].who, " is dented."
        if first(Missed, events):
            return headline.missed(began.driver, began.car)
        if first(Moved, events):
            return *headline.flown(began.driver, began.car, events, self.units), "."
        return began.driver, " nudges ", began.car, "."
