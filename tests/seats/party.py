"""A GM and players round a server that asks for tokens. It runs in this process, on no port."""

from contextlib import ExitStack
from http.cookiejar import DefaultCookiePolicy

from starlette.testclient import TestClient

from knockback._server.app import create_app
from knockback._server.settings import ServerSettings
from knockback._store.keys import Keys
from knockback._store.store import Store
from tests.web.following import following

KEYS = Keys(gm="the-gms", players="the-players")
ROOT = "http://127.0.0.1:8123"
SHARED = ServerSettings(8123, KEYS, lan=True, guarded=True)
ANN, BO, VILLAIN = 1, 2, 3

_HERO = {
    "mm3": {
        "strength": 12,
        "toughness": 10,
        "parry": 5,
        "hero_points": 0,
        "attacks": [
            {"name": "Punch", "bonus": 8},
            {"name": "Clap", "area": {"shape": "burst", "size_ft": 10}},
        ],
    },
    "victorious": {"hp": 40, "ac": 12, "attacks": [{"name": "Punch", "bonus": 8, "damage": "2d6"}]},
}


def cast(game="mm3", ann=None, bo=None, villain=None):
    """Three with one sheet. The villain stands east of Ann, and Bo south of her."""
    sheet = _HERO[game]
    return [
        sheet | {"name": "Ann", "side": "heroes", "at": [2.5, 2.5]} | (ann or {}),
        sheet | {"name": "Bo", "side": "heroes", "at": [2.5, 7.5]} | (bo or {}),
        sheet | {"name": "Villain", "at": [7.5, 2.5]} | (villain or {}),
    ]


def ok(response):
    assert response.status_code == 200, response.text
    return response.json()


def refused(response, status):
    """The refusal's message."""
    assert response.status_code == status, response.text
    return response.json()["error"]["message"]


class Caller:
    def __init__(self, party, token):
        self.party, self.token = party, token

    @property
    def headers(self):
        return {"authorization": f"Bearer {self.token}"}

    def get(self, path):
        return self.party.client.get(path, headers=self.headers)

    def post(self, path, **body):
        return self.party.client.post(path, json=body, headers=self.headers)

    def delete(self, path):
        return self.party.client.delete(path, headers=self.headers)

    def following(self, path="/table/changes"):
        return following(self.party.client, path, headers=self.headers)

    @property
    def screen(self):
        return ok(self.get("/table"))


class Phone(Caller):
    @property
    def questions(self):
        return self.screen["seat"]["hero"]["questions"]

    @property
    def question(self):
        (only,) = self.questions
        return only

    def send(self, do, /, **fields):
        version = self.screen["view"]["version"]
        return self.post("/seat/actions", action={"do": do, **fields}, version=version)

    def do(self, do, /, **fields):
        return ok(self.send(do, **fields))["status"]

    def answer(self, question=None, **fields):
        question = question or self.question
        answer = {"do": "answer", "to": question["to"], "key": question["key"], **fields}
        return self.post("/seat/actions", action=answer)

    def preview(self, **fields):
        return self.post("/seat/preview", do="attack", **fields)


class Party(ExitStack):
    """The fight "test" is on the table, and seats are offered."""

    def __init__(self, game="mm3", characters=None, site=SHARED, **hosting):
        super().__init__()
        self.site, self.gm, self.tv = site, Caller(self, KEYS.gm), Caller(self, KEYS.players)
        self.restart()
        ok(self.gm.post("/fights", name="test", game=game))
        self.do("add", characters=characters or cast(game))
        self.host(**{"shown": "test", "seats_offered": True} | hosting)

    def restart(self):
        self.close()
        client = TestClient(create_app(Store.usual(), self.site), base_url=f"{ROOT}/api/v1")
        self.client = self.enter_context(client)
        client.cookies.jar.set_policy(DefaultCookiePolicy(allowed_domains=[]))  # many share it

    def host(self, **changes):
        return ok(self.gm.post("/hosting", **changes))

    def do(self, do, /, **fields):
        return ok(self.gm.post("/fights/test/actions", action={"do": do, **fields}))

    def sit(self, who):
        return Phone(self, ok(self.tv.post("/seats", who=who))["token"])

    def order(self, *ids):
        totals = [{"who": who, "total": 50 - place} for place, who in enumerate(ids)]
        self.do("initiative", totals=totals)

    def sketch(self, **attack):
        """The arrow that the TV then shows."""
        ok(self.gm.post("/fights/test/sketch", attack={"do": "attack", **attack}))
        return self.tv.screen["lobby"]["arrow"]

    def approve(self, **terms):
        (proposal,) = (each["proposal"] for each in self.seats if each["proposal"])
        return ok(self.gm.post(f"/proposals/{proposal['id']}", **terms))["status"]

    def sheet(self, who):
        return next(each for each in self.view["combatants"] if each["id"] == who)

    @property
    def seats(self):
        return ok(self.gm.get("/hosting"))["seats"]

    @property
    def view(self):
        return ok(self.gm.get("/fights/test"))

    @property
    def dice(self):
        """Those of the last action, by who rolled them and their key."""
        dice = self.view["log"][-1]["entry"]["dice"]
        return {(each["combatant"], each["key"]): each for each in dice}
