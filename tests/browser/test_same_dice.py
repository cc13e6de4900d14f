"""No test passes or fails by chance."""

from playwright.sync_api import expect

from tests.browser.hands import both_hosts, button, last_entry, line_up, press

INITIATIVES = {"server": [5, 20, 4, 8], "site": [17, 12, 19, 17]}


@both_hosts
def test_a_command_the_host_and_the_page_roll_the_same_in_every_run(cli, diner, saved, host):
    rolled = cli("fight attack f slipstream madame --auto").stdout
    assert "17 rolled" in rolled
    assert "20 rolled" in rolled
    page = diner()
    press(page, "Roll initiative")
    expect(button(page, "Next turn")).to_be_visible()
    assert [*saved()["turns"]["totals"].values()][:4] == INITIATIVES[host]
    line_up(page, "Anvil Annie", "Baron Blight")
    press(page, "Roll it!")
    expect(last_entry(page)).to_contain_class("blow")
    assert [die["face"] for die in saved()["log"][-1]["entry"]["dice"][:2]] == [14, 14]
