"""`knockback import` and `knockback roster`."""

import json

import pytest

MAP = "tests/importers/files/cellar.dd2vtt"
CAST = "Name,Str,Tou\nMoth,+4,6\nBull,9,10\n"


@pytest.fixture
def roster(cli):
    def strengths():
        characters = json.loads(cli("roster list --json").stdout)["characters"]
        return {each["name"]: each["strength"] for each in characters}

    return strengths


def shown(cli):
    return json.loads(cli("fight show f --json").stdout)


@pytest.mark.parametrize("file", [MAP, "examples/roster.csv"])
def test_a_dry_run_prints_the_report_and_stores_nothing(cli, home, file):
    report = json.loads(cli("import --dry-run --json", file).stdout)
    assert {"characters", "map", "notes"} <= set(report)
    assert report["map"] or report["characters"]
    assert not home.exists()


def test_pasted_text_goes_to_the_roster_and_from_there_into_a_fight(cli, roster):
    assert "Note:" in cli("import -", input=CAST).stdout
    assert roster() == {"Bull": 9, "Moth": 4}
    cli("fight new f --game mm3")
    cli("fight add f moth")
    cli("roster remove moth")
    assert (roster(), shown(cli)["combatants"][0]["strength"]) == ({"Bull": 9}, 4)


def test_the_kind_is_told_by_content_not_by_name(cli, roster, tmp_path):
    (file := tmp_path / "map.dd2vtt").write_text(CAST)
    cli("import", file)
    assert list(roster()) == ["Bull", "Moth"]


def test_one_clash_keeps_out_the_whole_file_unless_forced(cli, roster):
    cli("import -", input=CAST)
    newer = "Name,Str,Tou\nWasp,1,1\nMoth,5,6\n"
    assert "--force" in cli("import -", input=newer, status=2).stderr
    assert roster() == {"Bull": 9, "Moth": 4}
    cli("import - --force", input=newer)
    assert roster() == {"Bull": 9, "Moth": 5, "Wasp": 1}


def test_a_map_needs_a_fight(cli):
    assert "--fight" in cli("import", MAP, status=2).stderr


def test_a_map_replaces_another_only_if_forced_and_one_undo_brings_it_back(cli):
    cli("fight new f --example diner")
    before = shown(cli)
    cli("import --fight f", MAP, status=2)
    assert shown(cli) == before
    cli("import --fight f --force", MAP)
    board = shown(cli)["map"]
    assert (board["width_ft"], board["picture"]["width_ft"]) == (30, 30)
    assert [wall["gives_way"] for wall in board["walls"] if wall["kind"] == "window"] == [True]
    cli("fight undo f")
    assert shown(cli)["map"] == before["map"]


def test_characters_of_the_other_game_are_refused(cli):
    cli("fight new f --game victorious")
    assert "Victorious" in cli("import examples/roster.csv --fight f", status=2).stderr
    assert shown(cli)["version"] == 0


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"%PDF-1.7\n", "PDF"),
        (b"\x89PNG\r\n\x1a\n" + bytes(20), "picture"),
        (b'{"resolution": {"map_size": ', "cut short"),
    ],
)
def test_a_bad_file_gets_the_error_object_and_changes_nothing(cli, home, data, cause):
    answer = json.loads(cli("import - --json", input=data, status=2).stdout)
    assert cause in answer["error"]["message"]
    assert not home.exists()


@pytest.mark.parametrize("name", ["cast.csv", "cast.tsv"])
def test_a_roster_of_both_games_exports_and_comes_back_the_same(cli, tmp_path, monkeypatch, name):
    cli("import examples/mm3/anvil-annie.toml")
    cli("import examples/victorious/lady-piston.toml")
    cli("import -", input="Name,Str,Tou\n=Zoë(),1,2\n")
    before = cli("roster list --json").stdout
    cli("roster export", file := tmp_path / name)
    assert "\n=" not in file.read_text(encoding="utf-8")
    monkeypatch.setenv("KNOCKBACK_HOME", str(tmp_path / "elsewhere"))
    cli("import", file)
    assert cli("roster list --json").stdout == before


def test_routine_notes_are_counted_after_the_others_until_asked_for(cli):
    cast = f"{CAST}Cat,1,lots\n"
    folded = cli("import - --dry-run", input=cast).stdout
    assert folded.index('"lots"') < folded.index("routine notes")
    assert "Mass was not given" not in folded
    assert "Mass was not given" in cli("import - --dry-run --all-notes", input=cast).stdout


def test_the_command_line_names_the_flag_that_settles_the_game(cli):
    refusal = cli("import - --json", input="Name,Can fly\nMoth,yes", status=2).stdout
    assert "--game mm3 or --game victorious" in json.loads(refusal)["error"]["message"]


def test_a_repeated_name_costs_no_row(cli, roster):
    cli("import -", input=f"{CAST}Moth,5,6\n")
    assert roster() == {"Bull": 9, "Moth": 4, "Moth 2": 5}


def test_an_exported_fight_is_pointed_to_restore(cli, tmp_path):
    cli("fight new f --game mm3")
    cli("fight export f", file := tmp_path / "f.knockback")
    assert (
        "fight restore"
        in json.loads(cli("import --json", file, status=2).stdout)["error"]["message"]
    )


def test_a_floor_is_picked(cli):
    walls = [{"c": [0, 0, 9, 9], "flags": {"wall-height": {"bottom": 10}}}]
    scene = json.dumps({"width": 100, "height": 100, "walls": walls})
    layout = json.loads(cli("import - --dry-run --json --floor 1", input=scene).stdout)["map"]
    assert (layout["floor"], len(layout["walls"])) == ("10 ft up", 1)


def test_what_was_read_is_told_in_words(cli):
    printed = cli("import --dry-run tests/importers/mm3/fixtures/text_book_afflictions.txt").stdout
    words = " ".join(printed.split())
    assert "(8 dodge overcome by strength cumulative: hindered, vulnerable / defenseless" in words
    assert "no Damage. In all: Affliction 8, DC 18 - Fen Breath" in words
    assert "Area (cone 60)" in words
    assert "When targeted: Insubstantial 2" in words
    assert "In all: Damage 5, DC 20; Affliction 6, DC 16" in words
    assert "As text: Mist Form" in words
    assert "=" not in words


DOUBTFUL = "Name,Str,Tou,Weight\nMoth,4,6,90 lb\nBull,9,#N/A,350\nToad,1,2,350\n"


def kept(cli):
    characters = json.loads(cli("roster list --json").stdout)["characters"]
    return {each["name"]: (each["toughness"], each["mass"]) for each in characters}


def test_a_character_is_not_kept_until_its_questions_are_answered(cli):
    printed = " ".join(cli("import -", input=DOUBTFUL).stdout.split())
    assert 'Question: Bull: Column "Tou" shows the error "#N/A"' in printed
    assert 'Not kept: "Bull" and "Toad"' in printed
    assert kept(cli) == {"Moth": (6, 1)}
    refusal = cli("import - --only-asked --force --answer bull:mass=kg", input=DOUBTFUL, status=2)
    assert "--waive" in refusal.stderr
    answers = "--answer mass=kg --answer Toad:mass=2 --answer toughness=+7"
    cli(f"import - --only-asked {answers}", input=DOUBTFUL)
    assert kept(cli) == {"Bull": (7, 4), "Moth": (6, 1), "Toad": (2, 2)}


def test_waived_questions_keep_what_was_read(cli):
    cli("import - --waive", input=DOUBTFUL)
    assert kept(cli)["Bull"] == (0, 3)


@pytest.mark.parametrize(
    "answer", ["dodge=3", "Cat:mass=kg", "mass", "toughness=lots", "toughness=900"]
)
def test_a_wrong_answer_keeps_nobody(cli, answer):
    cli("import - --answer", answer, input=DOUBTFUL, status=2)
    assert kept(cli) == {}


def test_a_terminal_is_asked(cli, monkeypatch, tmp_path):
    monkeypatch.setattr("knockback._cli.importing.can_prompt", lambda: True)
    (file := tmp_path / "cast.csv").write_text(DOUBTFUL)
    cli("import", file, input="lots\n7\nkg\n\n")
    assert kept(cli) == {"Bull": (7, 4), "Moth": (6, 1)}


def test_a_report_that_is_imported_keeps_its_questions(cli):
    report = cli("import - --dry-run --json", input=DOUBTFUL).stdout
    cli("import - --answer mass=lb", input=report)
    assert kept(cli) == {"Moth": (6, 1), "Toad": (2, 3)}


@pytest.mark.parametrize("settled", ["toughness=7 mass=4", "--answer toughness=7 --waive"])
def test_fight_add_waits_for_answers_too(cli, settled):
    cli("fight new f --game mm3")
    assert "Toughness" in cli("fight add f -", input=DOUBTFUL, status=2).stderr
    assert shown(cli)["combatants"] == []
    cli(f"fight add f - {settled}", input=DOUBTFUL)
    assert shown(cli)["combatants"][1]["toughness"] == 7


def test_a_new_map_strands_nobody(cli):
    cli("fight new f --example diner")
    cli("import tests/importers/files/cellar.dd2vtt --fight f --force")
    view = json.loads(cli("fight show f --json").stdout)
    assert {status["off_map"] for status in view["status"].values()} == {None}
