"""Random play of the ready-made fights, with every kind of action that befalls a combatant."""

from random import Random

import msgspec
import pytest

from knockback import KnockbackError
from knockback._fight.action_types import Action, Attack, Initiative
from knockback._fight.examples import example_fight
from knockback._fight.history.commits import MemoryHistory
from knockback._fight.history.perform import perform
from knockback._fight.log import Logged
from knockback._fight.views.gm import gm_view
from knockback._fight.views.preview import preview_of
from knockback._schema.checking import checked

ACTIONS = 120
WORDS = ("stunned", "prone", "incapacitated", "unconscious", "airborne", "dazed", "on fire")


def any_attack(fight, random, who, other):
    sheet, choices = fight.combatants[who], {}
    attack = {"attacker": who, "targets": [{"who": other}]}
    index = attack["attack"] = random.randrange(len(sheet.attacks)) if sheet.attacks else None
    if index is not None and getattr(sheet.attacks[index], "area", None):
        attack |= {"targets": [], "area_at": fight.combatants[other].at}
        choices["trade"] = random.randint(0, 4)
    elif fight.game == "mm3":
        rare = [{"direction": "up"}, {"direction": "down"}, {"all_out": 3}, {"charge": True}, {}]
        choices = random.choice([{}, {"trade": random.randint(0, 5), **random.choice(rare)}])
        choices["knockdown"] = random.choice(["always", "never", "ask"])
        attack["targets"][0]["catcher"] = random.choice([None, random.choice([*fight.combatants])])
    return {"do": "attack", **attack, "choices": choices}


def any_action(fight, random):
    who, other = random.sample([*fight.combatants], 2)
    dice = random.choice([{"seed": random.randrange(10**6)}] * 3 + [{"wait": True}])
    x, y = fight.combatants[other].at
    until = random.choice([None, {"who": other, "at": random.choice(["start", "end"])}])
    manoeuvre = random.choice([*fight.rules.manoeuvres])
    second_thoughts = {"who": who, "catcher": other} if fight.game == "mm3" else {"who": who}
    return random.choice(
        [
            *[any_attack(fight, random, who, other) | dice] * 6,
            *[{"do": "next"} | dice] * 3,
            *[{"do": "manoeuvre", "who": who, "name": manoeuvre, "target": other} | dice] * 3,
            *[{"do": "answer", "roll_rest": True, "seed": 1}] * 2,
            {"do": "answer", "cancel": True},
            {"do": "move", "who": who, "to": [x + 5, y], "snap": True},
            {"do": "recall", "who": who},
            {"do": "damage", "who": who, "amount": random.randint(0, 12)} | dice,
            {"do": "fall", "who": who, "height_ft": random.choice([None, 40])} | dice,
            {"do": "remind", "who": who, "text": random.choice(WORDS), "until": until},
            {"do": "edit", "who": who, "changes": {"conditions": []}},
            {"do": "edit", "who": who, "changes": {"altitude_ft": 30, "can_fly": True}},
            {"do": "initiative", "seed": 1, "afresh": random.choice([True, False])},
            {"do": "amend", "targets": [second_thoughts], "seed": 1},
            {"do": "recover"} if random.random() < 0.3 else {"do": "undo"},
        ]
    )


def assert_sound(fight):
    rules = fight.rules
    for sheet in fight.combatants.values():
        assert checked(msgspec.to_builtins(sheet), type(sheet)) == sheet
        assert not {"prone", "airborne"} <= {*sheet.conditions}
        assert "prone" in sheet.conditions or not rules.is_out(sheet)
    assert not rules.settled(fight.combatants, fight.combatants, lambda *_: None)


@pytest.mark.parametrize("example", ["diner", "rooftop", "glasshouse", "riverbank"])
def test_play_stays_sound_and_every_action_is_one_undo(example):
    random, history, kinds = (
        Random(0),
        MemoryHistory(example_fight("Night", None, example)[0]),
        set(),
    )
    perform(history, Initiative(seed=1))
    for _ in range(ACTIONS):
        before = history.fight()
        action = checked(msgspec.to_builtins(any_action(before, random)), Action)
        try:
            if isinstance(action, Attack):
                preview_of(before, action)
            done = perform(history, action)
        except KnockbackError:
            done = None
        after = history.fight()
        assert_sound(after)
        assert msgspec.json.encode(gm_view(history, 3))
        if not isinstance(done, Logged):
            assert after == before
        elif done.kind != "undo":
            kinds.add(done.kind)
            for step, state in (("undo", before), ("redo", after)):
                perform(history, checked({"do": step}, Action))
                assert history.fight() == state
    assert kinds >= {"attack", "next", "damage", "remind"}
