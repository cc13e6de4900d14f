"""Random play of the ready-made fights, with every kind of action that befalls a combatant."""

from collections import Counter
from contextlib import suppress
from random import Random

import msgspec
import pytest

from knockback import KnockbackError
from knockback._fight.action_types import Action, Attack, Initiative, NextTurn
from knockback._fight.examples import example_fight
from knockback._fight.history.commits import MemoryHistory
from knockback._fight.history.perform import perform
from knockback._fight.log import Logged
from knockback._fight.views.gm import gm_view
from knockback._fight.views.pending import pending_view
from knockback._fight.views.preview import preview_of
from knockback._schema.checking import checked
from tests.fight.table import duel

ACTIONS = 120
EXAMPLES = ["diner", "rooftop", "glasshouse", "riverbank"]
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


def any_change_of_turns(fight, random, who):
    sheet = msgspec.to_builtins(fight.combatants[who]) | {"id": None, "effects": [], "group": None}
    return [
        {"do": "initiative", "totals": [{"who": who, "total": random.randint(1, 30)}], "seed": 1},
        {"do": "add", "characters": [sheet | {"at": None}]},
        {"do": "remove", "who": who} if len(fight.combatants) > 4 else {"do": "grant", "who": who},
        {"do": "delay"},
        {"do": "step_in", "who": random.choice(fight.turns.delaying or [who]), "seed": 1},
    ]


def any_action(fight, random):
    who, other = random.sample([*fight.combatants], 2)
    dice = random.choice([{"seed": random.randrange(10**6)}] * 3 + [{"wait": True}])
    x, y = fight.combatants[other].at or (20, 20)
    until = random.choice([None, {"who": other, "at": random.choice(["start", "end", "next_end"])}])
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
            {"do": "check", "who": who, "trait": "strength", "target": other, "leaves": "prone"}
            | dice,
            {"do": "clear", "who": who, "text": random.choice(WORDS)},
            *any_change_of_turns(fight, random, who),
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
        causes = {name for each in sheet.effects for name in each.conditions}
        assert sheet.conditions == sheet.conditions_from(causes)
        for each in sheet.effects:
            assert each.until is None or each.until.who in fight.combatants
            assert each.cause != "grab" or not rules.is_out(fight.combatants[each.by])
    assert not rules.settled(fight.combatants, fight.combatants, lambda *_: None)


def assert_waits_truly(history):
    fight, waiting = history.fight(), history.pending()
    if waiting:
        here = {None, *fight.combatants, *fight.props}
        view = pending_view(history)
        assert waiting.turn in ((0, None), (fight.turns.round, fight.turns.current))
        assert {each.combatant for each in view.questions} <= here
        assert {each.who for each in getattr(waiting.action, "targets", ())} <= here
        assert getattr(waiting.action, "attacker", None) in here


@pytest.mark.parametrize("example", EXAMPLES)
def test_play_stays_sound_and_every_action_is_one_undo(example):
    random, history, kinds = (
        Random(0),
        MemoryHistory(example_fight("Night", None, example)[0]),
        set(),
    )
    perform(history, Initiative(seed=1))
    for _ in range(ACTIONS):
        before, waited = history.fight(), history.pending()
        action = checked(msgspec.to_builtins(any_action(before, random)), Action)
        try:
            if isinstance(action, Attack):
                preview_of(before, action)
            done = perform(history, action)
        except KnockbackError:
            done = None
        after = history.fight()
        assert_sound(after)
        assert_waits_truly(history)
        assert msgspec.json.encode(gm_view(history, 3))
        if not isinstance(done, Logged):
            assert after == before or isinstance(action, NextTurn)
        elif done.kind != "undo" and not (
            history.pending() or (isinstance(action, NextTurn) and waited)
        ):
            kinds.add(done.kind)
            for step, state in (("undo", before), ("redo", after)):
                perform(history, checked({"do": step}, Action))
                assert history.fight() == state
    assert kinds >= {"attack", "next", "damage", "remind"}


@pytest.mark.parametrize("example", EXAMPLES)
def test_everyone_able_has_one_turn_a_round(example):
    random, history = Random(1), MemoryHistory(example_fight("Night", None, example)[0])
    perform(history, Initiative(seed=1))
    had, excused = Counter(), set()
    while (before := history.fight()).turns.round < 5:
        who, number = random.choice([*before.combatants]), before.turns.round
        attack = any_attack(before, random, *random.sample([*before.combatants], 2))
        others = [attack | {"seed": random.randrange(99)}, *[{"do": "next", "seed": 1}] * 4]
        action = random.choice([*any_change_of_turns(before, random, who), *others])
        with suppress(KnockbackError):
            perform(history, checked(msgspec.to_builtins(action), Action))
        after = history.fight()
        if action["do"] == "next":
            had.update(before.turns.up)
        for fight in (before, after):
            excused |= {who for who, each in fight.combatants.items() if fight.rules.is_out(each)}
        excused |= {*after.turns.delaying}
        if action["do"] in ("delay", "step_in", "remove"):  # a turn may end without a "next"
            excused |= {*before.turns.up}
        assert max(had.values(), default=0) <= 1
        if after.turns.round > number:
            assert {*before.turns.order} & {*after.turns.order} <= {*had, *excused}
            had, excused = Counter(), set()


def test_hero_points_spent_and_awarded_add_up():
    random, table, in_hand, hit = Random(2), duel(), 0, None
    table.edit("Villain", hero_points=0, toughness=60)
    for _ in range(ACTIONS):
        step, spends = random.choice(["award", "hit", "reroll now", "reroll later"]), False
        if step == "award":
            table.do("adjust", who="Villain", field="hero_points", by=1)
            in_hand += 1
        elif step == "hit":
            hit = table.punch(trade=0, rolls={"toughness": 2}).version
        elif step == "reroll now":
            dice = {"rolls": {"toughness": 2}, "rerolls": {"toughness": 9}}
            table.do("attack", attacker="Hero", targets=[{"who": "Villain", **dice}], seed=1)
            spends, hit = True, None
        elif hit:
            table.do("amend", hit=hit, targets=[{"who": "Villain", "rerolls": {"toughness": 9}}])
            spends, hit = True, None
        in_hand = max(0, in_hand - spends)
        assert table["Villain"].hero_points == in_hand
