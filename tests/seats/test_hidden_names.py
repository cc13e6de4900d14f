"""Whatever the hidden do or suffer in a long fight, no player reads their names."""

import random

import pytest

from tests.seats.party import cast, ok

ACTIONS = 50


def deeds(view, chance):
    """Anything that anyone might do to anyone. Many will be refused."""
    one, other, third = chance.sample(view["combatants"], 3)
    who, mark, status = one["id"], other["id"], view["status"][str(one["id"])]
    dice = {"seed": chance.randrange(1000), "wait": True, "own_dice": chance.choice([[], [1, 2]])}
    hit = {"do": "attack", "attacker": who, "attack": chance.randrange(len(one["attacks"]))} | dice
    trade = {"choices": {"trade": chance.randrange(5)}} if view["game"] == "mm3" else {}
    yield hit | trade | {"targets": [{"who": mark}]}
    yield hit | trade | {"targets": [{"who": mark}], "aim": {"combatant": third["id"]}}
    yield hit | {"area_at": other["at"]}
    for special in status["special_attacks"]:
        yield hit | {"targets": [{"who": special["target"]}], "one_off": special["one_off"]}
    for name in status["targeted"]:
        yield {"do": "manoeuvre", "who": who, "name": name, "target": mark} | dice
    yield {
        "do": "manoeuvre",
        "who": who,
        "name": chance.choice([*status["manoeuvres"], "x"]),
    } | dice
    yield {"do": "fall", "who": who, "height_ft": 30, "catcher": mark} | dice
    yield {"do": "damage", "who": who, "amount": 8} | dice
    until = {"who": mark, "at": "end"}
    yield {"do": "remind", "who": who, "text": "prone", "until": until, "shown": True}
    yield {"do": "move", "who": who, "to": [chance.randrange(5) * 5 + 2.5, 2.5], "free": True}
    yield {"do": "next"} | dice
    yield {"do": "undo"}


def all_told(party, phones):
    """The screens, and every reply to the players as they roll what is theirs."""
    yield party.tv.get("/table").text
    for phone in phones:
        yield (screen := phone.get("/table")).text
        for question in screen.json()["seat"]["hero"]["questions"][:1]:
            choice = {"choice": question["options"][0]["value"]} if question["options"] else {}
            yield phone.answer(question, **choice or {"face": question["low"]}).text
        yield phone.preview(targets=[3]).text


@pytest.mark.parametrize("game", ["mm3", "victorious"])
def test_no_screen_prompt_or_reply_names_the_hidden(gather, game, monkeypatch):
    monkeypatch.setattr("knockback._server.pace.Pace.spend", lambda *_, **__: None)
    seen, chance = cast(game), random.Random(1)
    hidden = [
        seen[2] | {"name": f"Lurker {number}", "hidden": True, "at": at}
        for number, at in enumerate([[12.5, 2.5], [7.5, 7.5]])
    ]
    if game == "mm3":
        daze = {"name": "Daze", "bonus": 9, "affliction": {"rank": 12, "conditions": [["dazed"]]}}
        hidden[0] |= {"attacks": [*hidden[0]["attacks"], daze]}
    party = gather(game, [*seen, *hidden])
    phones, told = [party.sit(1), party.sit(2)], ""
    party.do("initiative", seed=1)
    for number in range(ACTIONS):
        view = party.view
        action = chance.choice(list(deeds(view, chance)))
        if view["pending"]:
            action = {"do": "answer", "roll_rest": True, "seed": number}
        if party.gm.post("/fights/test/actions", action=action).is_error and view["pending"]:
            party.do("answer", cancel=True)
        told += "".join(all_told(party, phones))
        assert "Lurker" not in told, action
    assert "omething" in told
    assert "Lurker" in str(ok(party.gm.get("/fights/test"))["log"])
