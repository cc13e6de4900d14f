"""The simulator and house rules, at the command line and over HTTP."""

import csv
import json
import multiprocessing
import time
from xml.etree import ElementTree

import msgspec
import pytest

from knockback import Fight
from knockback._errors import NotFoundError
from knockback._games.registry import GAMES
from knockback._importers.house_rules import read_house_rules
from knockback._lab.simulation import running
from knockback._lab.simulation.experiment import Design
from knockback._library.fight import state_of
from knockback._server import simulating
from knockback._services.simulations import Runs
from knockback._store.fights_folder import path_of
from knockback._store.store import Store
from tests.conftest import ROOT
from tests.web.conftest import client

__all__ = ["client"]

DUEL = "duel examples/mm3/anvil-annie.toml examples/mm3/baron-blight.toml --seed 1 --trade 3"
RULES = "--house-rules examples/house-rules"


def test_a_duel_opens_with_one_sentence_and_fits_a_terminal(cli):
    text = cli(f"{DUEL} --fights 40").stdout
    on, off = json.loads(cli(f"{DUEL} --fights 40 --json").stdout)["variants"]
    assert " ".join(text.split("\n\n")[0].split()) == (
        f"With knockback this fight takes {on['mean_rounds']:.1f} rounds instead of "
        f"{off['mean_rounds']:.1f}, and Anvil Annie wins {on['wins']['Anvil Annie']:.0%} "
        f"instead of {off['wins']['Anvil Annie']:.0%}. Left out for Anvil Annie: Withstand Damage."
    )
    assert (on["mean_throws"] > 0, off["mean_throws"], on["fights"]) == (True, 0, 40)
    assert max(map(len, text.splitlines())) <= 80


def test_only_the_variants_given_are_played_in_their_order(cli):
    files = (f"{RULES}/mm3-{name}.toml" for name in ("ten-feet", "criticals-only", "no-knockback"))
    answer = json.loads(cli(f"{DUEL} --fights 5 --json {' '.join(files)}").stdout)
    names = [each["name"] for each in answer["variants"]]
    assert names == ["Ten feet a point", "Criticals only", "No knockback"]


def test_namesakes_from_the_roster_are_numbered(cli):
    cli("import examples/mm3/goon.toml")
    answer = json.loads(cli("duel goon goon --fights 5 --json").stdout)
    assert list(answer["variants"][0]["wins"]) == ["Goon 1", "Goon 2"]


def test_a_name_stays_text_in_every_format(cli, tmp_path):
    (rules := tmp_path / "r.toml").write_text('game = "mm3"\nname = "=1+<b>@everyone"\n')
    line = f"{DUEL} --fights 5 --house-rules {rules}"
    for suffix in ("csv", "svg", "md"):
        cli(f"{line} -o {tmp_path}/out.{suffix}")
    assert list(csv.reader((tmp_path / "out.csv").open()))[1][0] == "'=1+<b>@everyone"
    assert "=1+<b>@everyone" in ElementTree.parse(tmp_path / "out.svg").getroot().itertext()
    assert "@everyone" not in (tmp_path / "out.md").read_text(encoding="utf-8")
    assert "<b>" not in cli(f"rules --house-rules {rules} --format html").stdout


def test_ctrl_c_prints_what_is_known(cli, monkeypatch):
    real = running.BatchPlayer.play

    def interrupted(arena, numbers):
        if numbers.start > 10:
            raise KeyboardInterrupt
        return real(arena, numbers)

    monkeypatch.setattr(running.BatchPlayer, "play", interrupted)
    text = cli(f"{DUEL} --cores 1", status=130).stdout
    assert text.startswith("A rough first answer. With knockback")
    assert "from the first 11 of 2,000 fights" in text


def test_the_saved_fight_is_untouched_and_a_simulated_one_is_redone_to_its_end(cli):
    cli("fight new bank --example riverbank")
    before = path_of(Store.usual(), "bank").read_bytes()
    answer = json.loads(cli("simulate bank --fights 3 --seed 1 --json --save-longest long").stdout)
    assert path_of(Store.usual(), "bank").read_bytes() == before
    saved = Fight.open("long")
    assert state_of(saved).combatants == state_of(Fight.open("bank")).combatants
    while saved.view().can_redo:
        saved.do({"do": "redo"})
    end = state_of(saved)
    assert end.turns.round == len(answer["variants"][0]["lengths"])
    assert len({each.side for each in end.combatants.values() if each.attacks and each.hp > 0}) == 1


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (f"{DUEL} --fights 0", "--fights must be a whole number from 1 to 100,000"),
        (f"{DUEL} --trade lots", "Write best, max or a number"),
        (f"{DUEL} {RULES}/victorious-short-throws.toml", "This is for Victorious"),
        ("duel examples/mm3/goon.toml examples/victorious/lady-piston.toml", "Victorious"),
        ("duel nobody examples/mm3/goon.toml", "nobody of that name in the roster"),
        ("simulate nothing", "No fight is called"),
        ("rules --handout", "A handout is for one game"),
    ],
)
def test_refusals_say_what_to_mend(cli, line, message):
    assert message in " ".join(cli(line, status=2).stderr.split())


@pytest.mark.parametrize(
    "file", sorted((ROOT / "examples/house-rules").iterdir()), ids=lambda f: f.stem
)
def test_each_example_makes_a_handout_of_one_page_that_names_its_changes(cli, file):
    text = cli("rules --handout --house-rules", file).stdout
    assert text.count(" in the source.") == file.read_text().count("\n# ") * (
        "as-written" not in file.stem
    )
    assert len(text.splitlines()) <= 60


def test_a_rule_is_told_in_the_tables_numbers(cli):
    text = " ".join(cli(f"rules M23 {RULES}/mm3-ten-feet.toml").stdout.split())
    assert "flies 10 ft per point" in text
    assert "Feet per point is 10, and 15 in the source" in text
    assert "“critical”" in cli(f"rules M21 {RULES}/mm3-criticals-only.toml").stdout


def finished(client, started):
    while (view := client.get(f"/simulations/{started.json()['id']}").json())["running"]:
        time.sleep(0.05)
    return view


def test_the_server_simulates_aside_and_saves_a_fight(cli, client):
    cli("fight new bank --example riverbank")
    started = client.post("/fights/bank/simulations", json={"fights": 4, "seed": 1})
    assert client.post(
        "/fights/bank/actions", json={"action": {"do": "initiative", "seed": 1}}
    ).is_success
    cli("fight undo bank")
    view = finished(client, started)
    assert view["report"] == json.loads(cli("simulate bank --fights 4 --seed 1 --json").stdout)
    run = f"/simulations/{view['id']}"
    assert client.get(f"{run}/chart.svg").text.startswith("<svg")
    assert client.post(f"{run}/fights", json={"name": "Median"}).json()["can_redo"]
    assert client.post(f"{run}/fights", json={"name": "x", "variant": 2}).status_code == 422
    assert client.get(f"{run}0").status_code == 404


def test_a_run_from_before_a_restart_names_no_later_one(cli):
    cli("fight new bank --example riverbank")
    before, after = (Runs(lambda run: None) for _ in range(2))
    old, _ = (each.start(Store.usual(), "bank", Design()) for each in (before, after))
    with pytest.raises(NotFoundError, match="no longer kept"):
        after.numbered(str(old.number))


def until(is_so):
    while not is_so():
        time.sleep(0.05)


def test_a_simulation_stops_when_told_or_when_another_starts_even_in_mid_batch(
    cli, client, monkeypatch
):
    monkeypatch.setattr(running.Simulation, "batches", lambda _: [range(100_000)])
    cli("fight new bank --example riverbank")
    first, second = (
        client.post("/fights/bank/simulations", json={"fights": 100_000}) for _ in range(2)
    )
    until(multiprocessing.active_children)
    client.delete(f"/simulations/{second.json()['id']}")
    views = [finished(client, each) for each in (first, second)]
    assert [(view["played"], view["problem"]) for view in views] == [(0, None)] * 2
    until(lambda: not multiprocessing.active_children())


def test_a_run_whose_worker_dies_says_so(cli, client):
    cli("fight new bank --example riverbank")
    started = client.post("/fights/bank/simulations", json={"fights": 100_000})
    until(multiprocessing.active_children)
    multiprocessing.active_children()[0].kill()
    assert "cut short" in finished(client, started)["problem"]


def test_a_run_that_meets_a_fault_says_so(cli, monkeypatch):
    monkeypatch.setattr(running.Simulation, "batches", lambda _: [slice(0, 1)])
    cli("fight new bank --example riverbank")
    run = Runs(lambda run: None).start(Store.usual(), "bank", Design(fights=1))
    with pytest.raises(RuntimeError, match="TypeError"):
        simulating._follow(run)
    assert (run.is_running, "failed" in run.problem) == (False, True)


def test_house_rules_go_out_as_a_file_and_come_back(cli, client):
    cli("fight new demo --example diner")
    cli("fight options demo feet_per_point=10")
    file = client.get("/fights/demo/house-rules.toml", params={"name": "Tuesday"}).content
    options = {"breakthrough": True, "bystander_damage": True, "feet_per_point": 10}
    read = client.post("/fights/demo/house-rules/read", content=file).json()
    source = msgspec.to_builtins(GAMES["mm3"].options())
    assert read == {"game": "mm3", "name": "Tuesday", "options": source | options}
    told = client.get("/fights/demo/rules").json()
    assert "flies 10 ft" in told["rules"]["M23"]["text"]
    assert {"M23", "M30", "M31"} <= told["handout"]["rules"].keys()


def settings_of(name):
    return state_of(Fight.open(name)).settings


def test_a_file_changes_what_it_names_in_a_fight_as_in_a_simulation(cli):
    cli("fight new demo --example diner")
    before = settings_of("demo").options
    cli(f"simulate demo --fights 1 --seed 1 {RULES}/mm3-ten-feet.toml --save-median tried")
    cli(f"fight options demo {RULES}/mm3-ten-feet.toml")
    for name in ("demo", "tried"):
        assert settings_of(name).options == before | {"feet_per_point": 10}
        assert settings_of(name).rules_name == "Ten feet a point"


def test_a_rule_sets_name_lasts_until_a_rule_is_changed(cli):
    cli("fight new demo --example diner")
    cli(f"fight options demo {RULES}/mm3-as-written.toml")
    cli("fight options demo units=m")
    assert "Knockback: As written" in cli("rules --handout --fight demo").stdout
    cli("fight options demo free_ranks=2")
    assert "Knockback: demo" in cli("rules --handout --fight demo").stdout


@pytest.mark.parametrize("game", ["mm3", "victorious"])
def test_the_rules_as_written_name_every_option(game):
    file = ROOT / f"examples/house-rules/{game}-as-written.toml"
    options = read_house_rules(file.read_bytes(), None, "").options
    assert options == msgspec.to_builtins(GAMES[game].options())


def test_a_rule_of_another_shape_is_played_beside_the_rule_as_written(cli):
    files = f"{RULES}/mm3-as-written.toml {RULES}/mm3-damage-against-mass.toml"
    answer = json.loads(cli(f"{DUEL} --fights 20 --json {files}").stdout)
    assert [each["draw_reasons"].get("too_far", 0) > 0.5 for each in answer["variants"]] == [
        False,
        True,
    ]
    hit = f"hit mm3 --strength 6 --roll toughness=20 --roll landing=20 --json {RULES}/mm3-"
    feet = [
        json.loads(cli(f"{hit}{name}.toml").stdout)["distance_ft"]
        for name in ("as-written", "extreme-for-all", "no-trade", "damage-against-mass")
    ]
    assert feet == [6, 15, 20, 500]


def test_a_fight_that_nobody_wins_is_written_in_every_format_and_a_draw_is_saved(cli, tmp_path):
    cli("fight new cell --game mm3")
    for name, x in (("anvil-annie", 2.5), ("baron-blight", 22.5)):
        cli(f"fight add cell examples/mm3/{name}.toml --at {x},2.5")
    corners = [[0, 0], [5, 0], [5, 5], [0, 5]]
    walls = [{"from": corners[at - 1], "to": corners[at]} for at in range(4)]
    Fight.open("cell").do({"do": "add_walls", "walls": walls})
    line = "simulate cell --fights 3"
    assert cli(f"{line} --save-draw stuck").stdout.startswith("Nobody wins this fight.")
    assert Fight.open("stuck").view().can_redo
    for suffix in ("csv", "svg", "md"):
        cli(f"{line} -o {tmp_path}/out.{suffix}")
    assert ["With knockback", "3", "Rounds, mean", "", "", ""] in csv.reader(
        (tmp_path / "out.csv").open()
    )
    assert "No fight was won" in cli(f"{line} --save-longest long", status=2).stderr
