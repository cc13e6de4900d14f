import os

import pytest

from scripts.firefox import firefox, firefox_path

ENTER = "\ue007"


@pytest.mark.skipif(not (firefox_path() or os.environ.get("CI")), reason="Install Firefox.")
def test_a_hit_with_a_typed_die_and_its_undo(server, saved, tmp_path):
    with firefox(tmp_path) as page:
        page.visit(server.url)
        page.click(".cover:has([src*=diner])")
        for name in ("Anvil Annie", "Baron Blight"):
            page.click(f'.token[aria-label^="{name}"] .emblem')
        assert page.text(".reach") == "65.5 ft"
        page.click(".hit footer button:last-child")
        page.type(".question input", f"1{ENTER}")
        assert "misses Baron Blight" in page.text(".log .blow")
        page.click(".log .row button")
        assert page.text(".log .hint") == "All is quiet. Too quiet."
    assert saved("Dust-Up at the Diner")["can_redo"]
