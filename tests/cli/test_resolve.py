import json
import subprocess
import sys

import pytest

import knockback
from tests.strategies import ruling

PUNCH = {"game": "mm3", "target": {"name": "Zoë"}, "seed": 1}
SHOVE = {"game": "victorious", "attack": {"damage": 4}}
LINES = [json.dumps(request, ensure_ascii=False) for request in (PUNCH, SHOVE)]


def answers(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_a_line_for_each_request_however_the_file_was_saved(cli, tmp_path, encoding):
    path = tmp_path / "hits.jsonl"
    path.write_bytes("\r\n\r\n".join(LINES).encode(encoding))
    assert answers(cli("resolve", path)) == [ruling(PUNCH), ruling(SHOVE)]


def test_odds(cli):
    expected = [knockback.odds(request).to_dict() for request in (PUNCH, SHOVE)]
    assert answers(cli("resolve --odds", input="\n".join(LINES))) == expected


SPREAD = LINES[0].replace(", ", ",\n")
LAYOUTS = {
    "pretty-printed": "\n".join(json.dumps(each, indent=2) for each in (PUNCH, SHOVE)),
    "unindented": "\n".join(json.dumps(each, indent=0) for each in (PUNCH, SHOVE)),
    "spread, then a line": f"{SPREAD}\n{LINES[1]}",
    "a line, then spread": f"{LINES[0]}\n{LINES[1].replace(': ', ':' + chr(10))}",
    "commas first": "\n".join(LINES).replace(", ", "\n, "),
    "an array": json.dumps([PUNCH, SHOVE]),
    "a pretty array": json.dumps([PUNCH, SHOVE], indent=2),
    "an array of lines": f"[\n{LINES[0]},\n{LINES[1]}\n]",
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_requests_may_span_lines_or_stand_in_an_array(cli, layout):
    assert answers(cli("resolve", input=LAYOUTS[layout])) == [ruling(PUNCH), ruling(SHOVE)]


def test_brackets_in_a_name_end_no_request(cli):
    request = PUNCH | {"target": {"name": '}}"]\\'}}
    assert answers(cli("resolve", input=json.dumps(request, indent=1))) == [ruling(request)]


def test_no_request_is_lost_between_reads(cli):
    assert answers(cli("resolve", input=f"{LINES[1]:<999}\n" * 200)) == [ruling(SHOVE)] * 200


@pytest.mark.parametrize(
    ("line", "words"),
    [
        pytest.param('{"game": "mm3",', "not valid JSON", id="broken"),
        pytest.param('{"game":', "one whole request a line", id="broken at a colon"),
        pytest.param('{\n"game": "mm3"\n"seed": 1\n}', "not valid JSON", id="broken over lines"),
        pytest.param('{"game": "mm', "not valid JSON", id="broken in a text"),
        pytest.param('{"game": "mm3", "seed": NaN}', "not valid JSON", id="NaN"),
        pytest.param("[" * 100_000, "nested too deeply", id="deep"),
        pytest.param("[]", "must be an object", id="a list"),
        pytest.param('{"game": "mm3", "choices": {"trade": 2}}', "at most 1", id="illegal"),
        pytest.param("x" * (16 * 2**20 + 1), "16 MB", id="huge"),
    ],
)
def test_a_bad_request_gets_its_line_and_the_rest_go_on(cli, line, words):
    first, error, last = answers(cli("resolve", input=f"\n{line}\n".join(LINES), status=2))
    assert words in error["error"]["message"]
    assert [first, last] == [ruling(PUNCH), ruling(SHOVE)]


def test_a_missing_file_is_named(cli):
    assert "missing.jsonl" in cli("resolve missing.jsonl", status=2).stderr


def test_each_answer_comes_before_the_next_request_is_sent():
    command = [sys.executable, "-m", "knockback", "resolve"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        for request in (PUNCH, SHOVE):
            process.stdin.write(json.dumps(request).encode() + b"\n")
            process.stdin.flush()
            assert json.loads(process.stdout.readline()) == ruling(request)
        process.stdin.write(b'{"game": "mm3",\n')
        process.stdin.flush()
        assert json.loads(process.stdout.readline())["status"] == "error"
    assert process.returncode == 2
