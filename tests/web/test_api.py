"""The HTTP API, as a bot would use it."""

from pathlib import Path
from urllib.parse import quote

import pytest

import knockback
from knockback._api.routes.fights import PICTURE_LIMIT_MB
from tests.fight.table import duel
from tests.web.following import following

MAP = Path(__file__).parent.parent / "importers/files/cellar.dd2vtt"
PNG = b"\x89PNG\r\n\x1a\n" + bytes(20)
SIZE = {"width_ft": 50, "height_ft": 40}
MM3 = {"game": "mm3", "attacker": {"strength": 7}, "choices": {"trade": 4}}
VICTORIOUS = {"game": "victorious", "attack": {"damage": "2d6"}, "target": {"hp": 9}}
PUNCH = {
    "do": "attack",
    "attacker": "anvil",
    "targets": [{"who": "baron"}],
    "choices": {"trade": 6},
}


def error_of(response, status):
    """The contract's error object, which came with this status."""
    assert response.status_code == status, response.text
    answer = response.json()
    assert answer["status"] == "error"
    assert {"field", "message"} <= set(answer["error"])
    return answer["error"]


@pytest.fixture
def act(client, diner):
    return lambda action, **terms: client.post(f"{diner}/actions", json={"action": action, **terms})


@pytest.mark.parametrize("door", ["resolve", "odds"])
@pytest.mark.parametrize("hit", [MM3, MM3 | {"seed": 1}, VICTORIOUS, VICTORIOUS | {"seed": 1}])
def test_it_answers_as_the_python_door_does(client, door, hit):
    assert client.post(f"/{door}", json=hit).json() == getattr(knockback, door)(hit).to_dict()


@pytest.mark.parametrize("door", ["resolve", "odds"])
@pytest.mark.parametrize("hit", [{}, MM3 | {"choices": {"trade": 5}}, MM3 | {"targte": {}}])
def test_it_refuses_as_the_python_door_does(client, door, hit):
    with pytest.raises(knockback.KnockbackError) as raised:
        getattr(knockback, door)(hit)
    assert error_of(client.post(f"/{door}", json=hit), 422) == raised.value.to_dict()["error"]


@pytest.mark.parametrize(
    "body",
    [b"", b"{", b"[]", b"\xff\xfe\x00", b"[" * 100_000, b'{"name": "\\ud800"}', b"9" * 5000],
    ids=["empty", "cut", "list", "binary", "deep", "surrogate", "long number"],
)
def test_a_body_that_is_no_request_gets_the_error_object(client, diner, body):
    for path in ("/resolve", "/fights", "/roster", "/import", f"{diner}/actions"):
        assert error_of(client.post(path, content=body), 422)["message"]


def test_what_is_not_there_gets_the_error_object(client, act):
    assert 'Did you mean "diner"' in error_of(client.get("/fights/dinner"), 404)["message"]
    error_of(act({"do": "remove", "who": "Nobody"}), 404)
    error_of(client.get("/fights/diner/log?version=9"), 404)
    error_of(client.get("/fights/diner/pictures/none"), 404)
    error_of(client.get("/nowhere"), 404)
    error_of(client.put("/resolve"), 405)


@pytest.mark.parametrize("name", ["<img src=x>", "50% off?", "a#b", "闘い"])
def test_a_fight_of_any_name_is_made_found_and_deleted(client, name):
    client.post("/fights", json={"name": name, "game": "mm3"})
    assert [each["name"] for each in client.get("/fights").json()] == [name]
    assert client.get(f"/fights/{quote(name)}").json()["name"] == name
    client.delete(f"/fights/{quote(name)}")
    assert client.get("/fights").json() == []


def test_a_bot_is_asked_for_one_die_at_a_time_and_nothing_is_stored_meanwhile(client, diner, act):
    rolls = {}
    action = PUNCH | {"targets": [{"who": "baron", "rolls": rolls}]}
    while (answer := act(action, version=0).json())["status"] == "needs":
        assert answer["needs"]["key"] not in rolls
        rolls[answer["needs"]["key"]] = 15
    assert list(rolls)[:3] == ["attack", "toughness", "impact"]
    assert answer["view"] == client.get(diner).json()
    assert answer["view"]["version"] == 1


def test_a_retry_applies_once(act):
    first, second = (act(PUNCH | {"seed": 1}, version=0, request_id="a").json() for _ in range(2))
    assert first == second
    assert second["view"]["version"] == 1


def test_a_stale_action_is_refused_and_explained(act):
    act({"do": "remove", "who": "Slipstream"})
    error = error_of(act(PUNCH | {"seed": 1}, version=0), 409)
    assert error["field"] == "version"
    assert "Slipstream leaves" in error["message"]


def test_a_refusal_says_when_it_can_be_overruled(act):
    brace = {"do": "manoeuvre", "who": "baron", "name": "brace_defenseless"}
    assert error_of(act(brace), 422)["can_force"]
    assert act(brace | {"force": True}).json()["status"] == "done"


def test_a_view_can_be_sent_to_the_contract_as_it_is(client, diner):
    view = client.get(diner).json()
    attacker, _, target, *_ = view["combatants"]
    scene = {"attacker_at": attacker["at"], "target_at": target["at"]}
    hit = {"game": "mm3", "attacker": attacker, "target": target, "options": view["options"]}
    hit |= {"scene": scene | {"walls": view["map"]["walls"]}, "choices": {"trade": 6}, "seed": 1}
    assert client.post("/resolve", json=hit).json()["impacts"][0]["name"] == "the diner window"


@pytest.mark.parametrize("aim", [None, {"combatant": "Goon 3"}])
def test_the_preview_of_each_trade_agrees_with_the_hit(client, diner, act, aim):
    punch = PUNCH | {"choices": {"to_hit": "hit"}, "aim": aim, "seed": 2}
    options = client.post(f"{diner}/preview", json=punch).json()["options"]
    assert client.get(diner).json()["version"] == 0
    traded = [option for option in options if option["choices"]["knockback"]]
    assert [option["choices"]["trade"] for option in traded] == list(range(7))
    for option in traded:
        (path,) = option["prospects"][0]["paths"]
        done = act(punch | {"choices": punch["choices"] | option["choices"]}).json()
        (blow,) = done["logged"]["entry"]["blows"]
        for key in ("travelled_ft", "start", "end"):
            assert path[key] == blow[key]
        assert [each for each in path["crashes"] if each["rank"] is not None] == blow["crashes"]
        act({"do": "undo"})


def test_a_victorious_preview_shows_three_throws(client):
    client.post("/fights", json={"name": "palace", "example": "glasshouse"})
    punch = {"do": "attack", "attacker": "Lady", "targets": [{"who": "Doctor"}]}
    option = client.post("/fights/palace/preview", json=punch).json()["options"][-1]
    assert len(option["prospects"][0]["paths"]) == 3


def test_a_picture_comes_back_with_its_true_type(client, diner):
    done = client.post(f"{diner}/pictures", params=SIZE, content=PNG).json()
    picture = client.get(f"{diner}/pictures/{done['view']['map']['picture']['id']}")
    assert (picture.content, picture.headers["content-type"]) == (PNG, "image/png")


@pytest.mark.parametrize("data", [b"", b"<svg><script/></svg>", b"%PDF-1.7"])
def test_an_upload_is_judged_by_its_bytes(client, diner, data):
    claim = {"content-type": "image/png"}
    response = client.post(f"{diner}/pictures", params=SIZE, content=data, headers=claim)
    assert "PNG, JPEG" in error_of(response, 422)["message"]


def test_an_upload_past_the_limit_is_told_the_limit(client, diner):
    declared = {"content-length": str(10**9)}
    response = client.post(f"{diner}/pictures", params=SIZE, content=PNG, headers=declared)
    assert f"{PICTURE_LIMIT_MB} MB" in error_of(response, 413)["message"]


def test_a_body_of_no_declared_length_has_the_limit_too(client):
    response = client.post("/resolve", content=(b" " * 2**20 for _ in range(17)))
    assert "16 MB" in error_of(response, 413)["message"]


def test_an_import_is_reported_first_and_replaces_a_map_only_if_forced(client, diner):
    data = MAP.read_bytes()
    walls = client.post("/import", content=data).json()["map"]["walls"]
    assert error_of(client.post(f"{diner}/import", content=data), 422)["can_force"]
    view = client.post(f"{diner}/import?force=true", content=data).json()["view"]
    assert (len(view["map"]["walls"]), view["version"]) == (len(walls), 1)


def test_a_character_joins_only_once_its_questions_are_answered_or_waived(client, diner):
    cast = b"Name,Tou,Weight\nBull,#N/A,350"
    report = client.post("/import?answer=mass=kg", content=cast).json()
    assert [(each["character"], each["field"]) for each in report["questions"]] == [
        (0, "toughness")
    ]
    assert error_of(client.post(f"{diner}/import", content=cast), 422)["field"] == "answer"
    for query, values in (("answer=toughness=7|mass=kg", (7, 4)), ("waive=true", (0, 3))):
        bull = client.post(f"{diner}/import?{query}", content=cast).json()["view"]["combatants"][-1]
        assert (bull["toughness"], bull["mass"]) == values


def test_an_export_is_restored_under_another_name(client, diner, act):
    act(PUNCH | {"seed": 1})
    restored = client.post("/restore?name=again", content=client.get(f"{diner}/export").content)
    assert restored.json() == client.get(diner).json() | {"name": "again"}


def test_a_file_that_is_no_export_is_a_bad_request_not_a_conflict(client):
    assert "no Knockback fight" in error_of(client.post("/restore", content=PNG), 422)["message"]


def test_the_roster_replaces_only_if_forced(client):
    keep = {"characters": [{"game": "mm3", "name": "Moth"}]}
    client.post("/roster", json=keep)
    assert error_of(client.post("/roster", json=keep), 422)["can_force"]
    assert len(client.post("/roster", json=keep | {"force": True}).json()["characters"]) == 1
    assert "Moth" in client.get("/roster.csv").text
    assert client.delete("/roster?name=moth").json() == {"characters": []}


def test_the_event_streams_follow_a_change_made_elsewhere(client):
    table = duel()

    def names(stream):
        return [each["name"] for each in stream.next("view")["combatants"]]

    with (
        following(client, "/fights/test/events") as gm,
        following(client, "/fights/test/players/events") as players,
    ):
        assert names(gm) == names(players) == ["Hero", "Villain"]
        table.edit("Villain", hidden=True)
        assert (names(gm), names(players)) == (["Hero", "Villain"], ["Hero"])


def test_the_players_screen_is_empty_until_a_fight_is_put_on_the_table(client):
    duel()
    with following(client, "/table/changes") as tv:
        assert tv.next("whole")["view"] is None
        client.post("/hosting", json={"shown": "test"})
        assert tv.until(lambda screen: screen["view"])["view"]["name"] == "test"
