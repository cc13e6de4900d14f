"""Falls in a fight: off an edge, out of the air, and into someone's arms."""

from tests.fight.table import duel

KNOCKED_OUT = {"toughness": 1, "catch": 20, "fall": 20, "catcher": 20}


def flyer_at(altitude_ft):
    table = duel()
    table.edit("Villain", can_fly=True, altitude_ft=altitude_ft)
    return table


def test_a_flyer_whom_a_trap_knocks_out_can_be_caught():
    table = flyer_at(60)
    logged = table.do("damage", who="Villain", amount=20, catcher="Hero", rolls=KNOCKED_OUT)
    assert [die.key for die in logged.entry.dice] == ["toughness", "catch"]
    assert table["Villain"].altitude_ft == 0


def test_the_catcher_can_be_named_afterwards():
    table = flyer_at(60)
    table.do("damage", who="Villain", amount=20, rolls={"toughness": 1})
    logged = table.do(
        "amend", targets=[{"who": "Villain", "catcher": "Hero", "rolls": {"catch": 20}}]
    )
    assert "Hero" in logged.entry.headline
