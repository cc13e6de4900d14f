"""A stored fight, driven with the plain data that the command line and the API send."""

import msgspec

from knockback._fight.action_types import Action
from knockback._fight.history.perform import Guard
from knockback._schema.checking import checked
from knockback._services import fights
from knockback._services.fights import act, fight_named, view
from knockback._store.store import Store

# Every check is passed, so that a test names only the dice that it is about.
STURDY = {"toughness": 20, "landing": 20} | {
    f"{roll}{number}": 20 for roll in ("impact", "bystander") for number in ("", "_2", "_3")
}


def wall_at(x, top=-47.5, bottom=52.5, **traits):
    """A wall across the row in which `duel` puts its two figures."""
    return {"from": [x, top], "to": [x, bottom], **traits}


def faces(entry, target=None):
    """The dice of a log entry by their keys: all, or those for one target."""
    return {die.key: die.face for die in entry.dice if target in (None, die.target)}


class Table:
    def __init__(self, game="mm3", name="test", example=None, **options):
        self.name = fights.new_fight(Store.usual(), name, None if example else game, example)
        if options:
            self.do("settings", options=options)

    def __getitem__(self, who):
        fight = self.fight
        return fight.combatants[fight.find(who)]

    @property
    def fight(self):
        return fight_named(Store.usual(), self.name)

    @property
    def view(self):
        return view(Store.usual(), self.name)

    @property
    def walls(self):
        return sorted((wall.start, wall.end) for wall in self.fight.walls.values())

    @property
    def up(self):
        """The round, and whose turn it is."""
        turns = self.fight.turns
        return turns.round, self[turns.current].name

    def status(self, who):
        return self.view.status[self.fight.find(who)]

    def do(self, kind, /, version=None, request_id=None, **fields):
        action = checked(msgspec.to_builtins({"do": kind, **fields}), Action)
        reply = act(Store.usual(), self.name, action, Guard(version, request_id))
        return reply.logged if reply.status == "done" else reply

    def add(self, name, at=None, **traits):
        return self.do("add", characters=[{"name": name, "at": at, **traits}])

    def edit(self, who, **changes):
        return self.do("edit", who=who, changes=changes)

    def build(self, *walls):
        return self.do("add_walls", walls=walls)

    def punch(self, *targets, by="Hero", trade=4, rolls=None, behind=(), choices=None, **more):
        """In `duel`, a trade of 4 is Toughness DC 23 and a flight of 45 ft."""
        dice = {"rolls": STURDY | (rolls or {}), "obstacles": behind}
        return self.do(
            "attack",
            attacker=by,
            targets=[{"who": who, **dice} for who in targets or ["Villain"]],
            choices={"trade": trade} | (choices or {}),
            **more,
        )


def duel(*walls, **options):
    """Hero and Villain in neighbouring squares, so that Villain flies toward larger x."""
    table = Table(**options)
    hero = {"name": "Hero", "at": [2.5, 2.5], "strength": 12, "toughness": 10, "side": "heroes"}
    villain = {"name": "Villain", "at": [7.5, 2.5], "strength": 6, "toughness": 10}
    table.do("add", characters=[hero, villain])
    if walls:
        table.build(*walls)
    return table
