import os

import pytest

from scripts.firefox import firefox, firefox_path
from tests.browser.hands import both_hosts

ENTER = "\ue007"


@pytest.mark.skipif(not (firefox_path() or os.environ.get("CI")), reason="Install Firefox.")
@both_hosts
def test_a_hit_with_a_typed_die_and_its_undo(host, request, tmp_path):
    url = request.getfixturevalue("files" if host == "site" else "server").url
    with firefox(tmp_path) as page:
        page.visit(url)
        page.click(".cover:has([href*=diner])")
        for name in ("Anvil Annie", "Baron Blight"):
            page.click(f'.token[aria-label^="{name}"] .emblem')
        assert page.text(".reach") == "65.5 ft"
        page.click(".hit footer .primary + button")
        page.type(".question input", f"1{ENTER}")
        assert "misses Baron Blight" in page.text(".log .blow")
        page.click(".log .row button")
        assert page.text(".log .hint") == "All is quiet. Too quiet."
        page.visit(f"{url}?afresh")
        page.click(".listing a")
        page.click(".bar [title='Ctrl+Shift+Z']:enabled")
        assert "misses Baron Blight" in page.text(".log .blow")
