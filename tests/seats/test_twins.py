"""Two fights that differ only in their secrets, played alike, send the players the same bytes.

Every field of a sheet is a secret unless it is listed here, so one that is added later is too.
When play shows a difference, as when one twin's blow lands and the other's does not, both undo.
"""

import json
import re
from random import Random

import pytest

from knockback._api.api import Api
from knockback._api.endpoint import Caller
from knockback._games.registry import GAMES
from knockback._schema.fields import fields_of
from knockback._services.seating import seat_with, table_now
from knockback._store.store import Store
from tests.seats.party import ANN, BO, VILLAIN, cast

WAITER, LURKER, DOOR = 4, 5, 6
STEPS = 45
GM, TV = Caller(is_gm=True), Caller(watches=True)
IN_PLAIN_SIGHT = {
    *("name", "side", "hidden", "revealed", "bystander", "size_ft", "altitude_ft", "conditions"),
    *("brace", "defending", "defense_modifier"),
}
SECRET_CONDITIONS = {
    "mm3": ["vulnerable", "impaired", "prone", "dazed", "hindered", "fatigued", "incapacitated"],
    "victorious": ["prone", "unconscious"],
}


def secret_sheet(game, secrets):
    word = f"secret{secrets.randrange(10**6)}"
    sheet = {"reminders": [{"text": word}], "other_traits": [word], "initiative": 1}
    for name, field in fields_of(GAMES[game].character).items():
        if name not in IN_PLAIN_SIGHT and secrets.random() < 0.3:
            if field.kind == "flag":
                sheet[name] = True
            elif field.kind in ("integer", "number"):
                sheet[name] = secrets.randint(1, min(3, int(field.high)))
    ray = {"rank": 14, "conditions": [["dazed"], ["dazed"]]}
    attack = {"name": word, "bonus": secrets.randint(6, 9), "damage": 3}
    sheet["attacks"] = [attack | ({"affliction": ray} if game == "mm3" else {})]
    return sheet


class Twin:
    def __init__(self, folder, game, seed):
        self.game, self.secrets = game, Random(seed)
        self.api = Api(store := Store(folder), lambda run: None)
        ann, bo, villain = cast(game, villain=secret_sheet(game, self.secrets))
        waiter = {"name": "Waiter", "at": [7.5, 7.5], "group": f"Shape {seed}"}
        lurker = {"name": f"Lurker {seed}", "at": [-2.5, 2.5], "hidden": True}
        others = [secret_sheet(game, self.secrets) | each for each in (waiter, lurker)]
        door = {"from": [20, -20], "to": [20, 20], "kind": "door", "secret": True}
        self.call(GM, "POST", "/fights", name="f", game=game, request_id="the same id")
        self.do("add", characters=[ann, bo, villain, *others])
        self.do("add_walls", walls=[door | {"name": f"Vault {seed}", "toughness": 20 + seed % 2}])
        self.do("add_prop", kind="car", at=[2.5, -40], changes={"toughness": 30 + seed % 2})
        self.do("settings", note=f"Plot {seed}")
        self.do("initiative", totals=[{"who": who, "total": 9 - who} for who in range(1, 6)])
        self.call(GM, "POST", "/hosting", shown="f", seats_offered=True)
        token = json.loads(self.call(TV, "POST", "/seats", who=ANN))["token"]
        self.ann = Caller(seat=seat_with(token, table_now(store)))
        self.feeds = [self.api.request(each, "GET", "/table/changes") for each in (TV, self.ann)]
        self.api.screens.feeds.update(self.feeds)

    def call(self, caller, method, url, /, **body):
        return self.api.request(caller, method, url, json.dumps(body).encode()).content

    def do(self, do, **fields):
        action = {"do": do, **fields}
        return json.loads(self.call(GM, "POST", "/fights/f/actions?brief=true", action=action))

    @property
    def view(self):
        return json.loads(self.call(GM, "GET", "/fights/f"))

    def mark_in_secret(self, who):
        text = self.secrets.choice(SECRET_CONDITIONS[self.game])
        return self.do("remind", who=who, text=text, shown=False)

    def at_the_table(self):
        """What anyone there would see happen, taken from the GM's own view."""
        view = self.view
        entry, asked = view["log"][-1]["entry"], (view["pending"] or {}).get("questions", [])
        open_effects = [
            [(each["cause"], each["conditions"]) for each in sheet["effects"] if not each["secret"]]
            for sheet in view["combatants"]
        ]
        return (
            (view["revision"], view["turns"], open_effects),
            [(each["at"], each["altitude_ft"], each.get("brace")) for each in view["combatants"]],
            [view["status"][str(who)]["counters"] for who in (ANN, BO)],
            [
                (each["hit"], each["travelled_ft"], len(each["crashes"]))
                for each in entry.get("blows", [])
            ],
            [(each["key"], each["face"], each["failed"]) for each in entry.get("dice", [])],
            re.findall(r"Critical|bruise|hurt|\d degree|stumbles|already", entry["headline"]),
            [
                (each["key"], each["combatant"], each["key"] == "attack" or each["dc"])
                for each in asked
            ],
        )

    def told(self):
        """Every view, prompt, preview, stream and Markdown text."""
        events = dict(self.api.screens.updates())
        yield from (events[feed].data for feed in self.feeds if feed in events)
        yield self.call(TV, "GET", "/fights/f/players")
        yield self.call(self.ann, "GET", "/table")
        yield self.call(GM, "GET", "/fights/f/log")
        yield self.call(GM, "GET", "/fights/f/status")
        for target in (VILLAIN, LURKER, DOOR):
            yield self.call(self.ann, "POST", "/seat/preview", do="attack", targets=[target])

    def ask(self, action):
        version = self.view["version"]
        return self.call(self.ann, "POST", "/seat/actions", action=action, version=version)

    def forget(self):
        """Start the streams afresh, after a difference that play has shown."""
        self.api.screens.updates()


def deeds(game, chance):
    who, other = chance.sample([ANN, BO, VILLAIN, WAITER, LURKER], 2)
    dice = {"seed": chance.randrange(1000), "wait": True, "own_dice": chance.choice([[], [ANN]])}
    trade = {"choices": {"trade": 3}} if game == "mm3" and who in (ANN, BO) else {}
    names = ["stand", "recover", "grab", "feint", "rally", "escape"] if game == "mm3" else ["stand"]
    yield from [{"do": "attack", "attacker": who, "targets": [{"who": other}], **trade, **dice}] * 4
    yield from [{"do": "next", **dice}] * 3
    yield {"do": "manoeuvre", "who": who, "name": chance.choice(names), "target": other, **dice}
    yield {
        "do": "remind",
        "who": who,
        "text": "on fire",
        "shown": True,
        "until": {"who": other, "at": "next_end"},
    }
    yield {"do": "edit", "who": who, "changes": {"conditions": []}}


def wishes(game, chance):
    for name in ("stand", "brace", "recover", "rally", "defend"):
        yield {"do": "manoeuvre", "name": name}
    yield {"do": "attack", "targets": [chance.choice([VILLAIN, LURKER])]}
    yield {"do": "move", "to": [2.5, -2.5]}
    yield {"do": "delay"}


def played_alike(twins, seed):
    """Yields after each step that has shown no difference, with the replies to the seat."""
    chance, game = Random(seed), twins[0].game
    for _ in range(STEPS):
        before, replies = twins[0].view, []
        if before["pending"]:
            for twin in twins:
                twin.do("answer", cancel=True)
        elif (luck := chance.random()) < 0.15:
            who = chance.choice([ANN, VILLAIN, WAITER])
            for twin in twins:
                twin.mark_in_secret(who)
        elif luck < 0.35:
            wish = chance.choice([*wishes(game, chance)])
            replies = [twin.ask(wish) for twin in twins]
        else:
            deed = chance.choice([*deeds(game, chance)])
            for twin in twins:
                twin.do(**deed)
        one, other = (twin.at_the_table() for twin in twins)
        if one == other:
            yield replies
        elif not _taken_back(twins, before):
            return


def _taken_back(twins, before):
    """False where only one twin acted, so that their counts of actions can never agree again."""
    for twin in twins:
        if twin.view["revision"] != before["revision"]:
            twin.do("undo")
        twin.forget()
    return len({(twin.view["version"], twin.view["revision"]) for twin in twins}) == 1


@pytest.mark.parametrize("game", ["mm3", "victorious"])
def test_no_secret_changes_a_byte_that_a_player_is_sent(game, tmp_path):
    compared = 0
    for seed in range(4):
        twins = [Twin(tmp_path / f"{seed}-{each}", game, 2 * seed + each) for each in (0, 1)]
        for replies in played_alike(twins, seed):
            assert len({*replies}) <= 1
            for one, other in zip(*(twin.told() for twin in twins), strict=True):
                assert one == other
            compared += 1
    assert compared > STEPS
