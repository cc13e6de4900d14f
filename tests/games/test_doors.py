"""A game that is put in the table appears at every door, with no other edit."""

import json
import subprocess
import sys

import httpx2

from scripts.live import Server
from tests.conftest import ROOT

WITH_BUMPERS = "tests.games.bumpers"


def knockback(line, input=None):
    command = [sys.executable, "-m", WITH_BUMPERS, *line.split()]
    done = subprocess.run(command, input=input, capture_output=True, text=True, cwd=ROOT)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_single_rulings_on_the_command_line():
    hit = "hit bumpers --power 2 --mass 1 --wall 25:stone"
    assert "rolls to bump: d20+0 against DC 8" in knockback(hit)
    assert "25 ft into the stone wall" in knockback(f"{hit} --roll bump=8 --roll shove=2")
    assert "65%" in knockback("odds bumpers")
    assert "10 ft a pip" in knockback("rules B2")
    request = json.dumps({"game": "bumpers", "choices": {"sure": True}})
    assert json.loads(knockback("resolve --odds", request))["summary"]["mean_travelled_ft"] == "35"


def test_a_fight_on_the_command_line_with_a_choice_of_its_own():
    knockback("fight new f --example fairground")
    waiting = knockback("fight attack f red blue --wait --roll bump=12 --roll shove=3")
    assert "--choose flourish=tip|spin|wave" in waiting
    assert "into the rail" in knockback("fight answer f --choose flourish=spin")
    assert "1 dent, spinning" in knockback("fight show f")


def test_its_mass_is_its_own_in_a_roster():
    found = knockback("import - --game bumpers --dry-run --json", "Name,Mass\nGreen Car,90\n")
    assert json.loads(found)["characters"][0]["mass"] == 90
    assert not any("Mass" in note for note in json.loads(found)["notes"])


def test_over_http(home, monkeypatch):
    monkeypatch.chdir(ROOT)
    with (
        Server(home, module=WITH_BUMPERS) as server,
        httpx2.Client(base_url=f"{server.url}/api/v1", trust_env=False) as api,
    ):
        catalogue = api.get("/catalogue").json()
        answer = api.post("/resolve", json={"game": "bumpers"}).json()
    assert catalogue["games"]["bumpers"]["asked"] == ["flourish"]
    assert "fairground" in [example["name"] for example in catalogue["examples"]]
    assert answer["needs"]["key"] == "bump"
