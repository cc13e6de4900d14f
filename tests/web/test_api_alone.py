"""The API needs no web framework, no thread and no environment variable."""

import json
import subprocess
import sys
from pathlib import Path

from tests.web.following import patched


def test_a_seat_plays_and_follows_patches_where_no_server_can_run(tmp_path, home):
    script, store = Path(__file__).with_name("without_a_server.py"), tmp_path / "passed in"
    seen = json.loads(subprocess.check_output([sys.executable, script, store]))
    kinds, (screen, *patches) = zip(*seen["events"], strict=True)
    assert kinds == ("whole", "patch", "patch")
    for steps in patches:
        screen = patched(screen, steps)
    assert screen == seen["screen"]
    assert "Anvil Annie knocks Baron Blight" in screen["view"]["log"][-1]["entry"]["headline"]
    assert seen["simulation"]["played"] == 2
    assert store.exists() and not home.exists()
