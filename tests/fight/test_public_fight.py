"""`knockback.Fight`, as a program uses it."""

import json

import pytest

from knockback import Fight, KnockbackError

CAST = [
    {"name": "Hero", "strength": 12, "at": [2.5, 2.5]},
    {"name": "Villain", "toughness": 10, "at": [7.5, 2.5]},
]
PUNCH = {"do": "attack", "attacker": "Hero", "targets": [{"who": "Vil"}], "choices": {"trade": 4}}
NIGHT = [
    {"do": "add", "characters": CAST},
    {"do": "initiative", "seed": 1},
    PUNCH,
    PUNCH | {"wait": True},
    {"do": "answer", "rolls": {"toughness": 9, "landing": 2}},
    {"do": "amend", "targets": [{"who": "Vil", "rolls": {"landing": 20}}]},
    {"do": "undo"},
    {"do": "undo"},
    {"do": "redo"},
    PUNCH | {"wait": True},
    {"do": "answer", "cancel": True},
]


def played(fight):
    return [fight.do(action).status for action in NIGHT]


def test_a_fight_in_memory_writes_nothing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    fight = Fight("mm3")
    assert played(fight) == [
        "done",
        "done",
        "needs",
        "waiting",
        *["done"] * 5,
        "waiting",
        "cancelled",
    ]
    villain = fight.view().to_dict()["combatants"][1]
    assert (villain["at"], villain["conditions"]) == ([52.5, 2.5], ["prone"])
    assert not [*tmp_path.iterdir()]


def test_a_saved_fight_plays_as_one_in_memory_and_as_the_command_shows(cli):
    cli("fight new Fight --game mm3")
    saved, in_memory = Fight.open("Fight"), Fight("mm3")
    assert played(saved) == played(in_memory)
    view = saved.view().to_dict()
    assert view == json.loads(cli("fight show Fight --json").stdout)
    assert view | {"id": ""} == in_memory.view().to_dict() | {"id": ""}


def test_a_saved_fight_sees_what_others_do(cli):
    cli("fight new f --example diner")
    fight = Fight.open("f")
    cli("fight remove f Baron")
    assert fight.do({"do": "undo"}).to_dict()["logged"]["entry"]["headline"].startswith("Undone")


def test_two_fights_share_nothing_and_a_views_dict_is_a_copy():
    fight, other = Fight("mm3"), Fight("mm3")
    fight.do(NIGHT[0])
    fight.do(NIGHT[1])
    before = fight.view().to_dict()
    fight.view().to_dict()["turns"]["totals"].clear()
    assert (fight.view().to_dict(), other.view().combatants) == (before, [])


def test_an_action_may_come_wrapped_with_its_guards():
    fight = Fight("mm3")
    message = {"action": NIGHT[0], "version": 0, "request_id": "first"}
    assert fight.do(message).to_dict() == fight.do(message).to_dict()
    with pytest.raises(KnockbackError, match="changed since"):
        fight.do(message | {"request_id": "second"})
    with pytest.raises(KnockbackError, match="used for another action"):
        fight.do({"action": {"do": "undo"}, "request_id": "first"})


@pytest.mark.parametrize(
    ("action", "words"),
    [
        ({"do": "atack"}, '"attack"'),
        ({}, "do"),
        ("undo", "object"),
        (PUNCH | {"choices": {"trade": 7}}, "at most 6"),
        (PUNCH | {"targets": [{"who": "Nobody"}]}, "Nobody"),
        ({"do": "edit", "who": "Hero", "changes": {"name": {1, 2}}}, "name"),
        ({"do": "edit", "who": "Hero", "changes": {"name": object()}}, "JSON"),
        ({"do": "edit", "who": "Hero", "changes": {"conditions": ["dazed"] * 101}}, "100"),
        (PUNCH | {"marks": [{"things": []}] * 10_001}, "10,000"),
        ({"do": "redo"}, "nothing to redo"),
    ],
    ids=range(10),
)
def test_a_refusal_changes_nothing(action, words):
    fight = Fight("mm3")
    before = fight.do(NIGHT[0]).view
    with pytest.raises(KnockbackError, match=words):
        fight.do(action)
    assert fight.view() == before


def test_an_unknown_game_or_name_is_refused():
    with pytest.raises(KnockbackError, match="victorious"):
        Fight("victorius")
    with pytest.raises(KnockbackError, match="No fight"):
        Fight.open("nowhere")
