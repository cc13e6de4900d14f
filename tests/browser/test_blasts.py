"""Area attacks on the map."""

import pytest
from playwright.sync_api import expect

from tests.browser.hands import button, drag, last_entry, on_screen, press, token

HELIPAD = (57.5, 67.5)


@pytest.fixture
def page(cli, visit):
    """With the flyer picked, whose first attack is a burst."""
    cli("fight new f --example rooftop")
    page = visit("/#f")
    token(page, "Cloudburst").locator(".emblem").click()
    return page


def test_a_burst_on_eight_takes_three_clicks_and_throws_them_outward(page, tv, saved):
    players = tv()
    expect(token(players, "Cloudburst")).to_be_visible()
    page.mouse.click(*on_screen(page, *HELIPAD))
    expect(page.locator(".arrow")).to_have_count(8)
    expect(page.locator(".token.target")).to_have_count(8)
    expect(page.locator(".arrow .drop")).to_have_count(5)
    press(page, "Roll it!")
    expect(last_entry(page)).to_contain_text("Trooper")
    expect(players.locator(".trail line")).to_have_count(8)
    expect(players.locator(".scorch")).to_have_count(1)
    blows = saved()["log"][-1]["entry"]["blows"]
    for axis, centre in enumerate(HELIPAD):
        assert all((b["end"][axis] - centre) / (b["start"][axis] - centre) > 1 for b in blows)


def test_a_figure_centres_it_and_then_is_spared_or_added(page, saved):
    for name in ("Trooper 1", "Trooper 2", "Baron Blight"):
        token(page, name).locator(".emblem").click()
        expect(page.locator(".blast")).to_have_attribute("transform", "translate(62.5 57.5)")
        expect(token(page, name)).to_contain_class("spared" if name == "Trooper 2" else "target")
    drag(page, (62.5, 47.5), (57.5, 57.5))
    expect(page.locator(".blast")).to_have_attribute("transform", "translate(57.5 67.5)")
    press(page, "Roll it!")
    expect(last_entry(page)).to_contain_text("Baron Blight")
    view = saved()
    struck = {blow["target"] for blow in view["log"][-1]["entry"]["blows"]}
    left = [each["name"] for each in view["combatants"] if each["id"] not in struck]
    assert left == ["Anvil Annie", "Cloudburst", "Trooper 2"]


def test_a_cone_starts_at_the_attacker_and_points_at_the_click(page, cli):
    cli("fight edit f cloudburst altitude_ft=0")
    page.get_by_label("Attack", exact=True).select_option(label="Gale")
    page.mouse.click(*on_screen(page, *HELIPAD))
    expect(page.locator(".blast")).to_have_attribute("transform", "translate(22.5 67.5)")
    expect(page.locator(".blast .rim")).to_have_attribute("points", "0,0 60,-30 60,30")


def test_editing_a_burst_keeps_who_caught_whom(cli, visit, saved):
    def catchers():
        targets = saved()["amendable"][-1]["action"]["targets"]
        return {each["who"]: each["catcher"] for each in targets if each["catcher"]}

    cli("fight new f --example rooftop")
    cli("fight attack f cloudburst --at 57.5,67.5 --trade 5 --seed 1")
    page = visit("/#f")
    press(page, "Catch!")
    press(page, "Rule again")
    expect(button(page, "Another catcher")).to_be_visible()
    caught = catchers()
    press(page, "Edit this hit")
    expect(page.locator(".token.target")).to_have_count(8)
    token(page, "Baron Blight").locator(".emblem").click()
    press(page, "Rule again")
    expect(last_entry(page)).to_contain_text("Baron Blight")
    assert len(caught) == 1
    assert catchers() == caught
