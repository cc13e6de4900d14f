"""The fight changes under the page, or the network stalls."""

from playwright.sync_api import expect

from tests.browser.hands import TABLET, button, last_entry, press, token


def test_a_changed_die_never_lands_on_a_newer_hit(cli, diner, saved):
    cli("fight attack f anvil baron --roll attack=1")
    page = diner()
    press(page, "Change a die")
    page.get_by_label("It really shows").fill("20")
    cli("fight attack f slipstream baron --roll attack=1")
    expect(page.locator(".log > li")).to_have_count(2)
    press(page, "Rule again")
    expect(page.locator(".question")).to_contain_text("Baron Blight rolls Toughness")
    assert saved()["pending"]["title"].startswith("Anvil Annie")


def test_a_dialog_leaves_another_tabs_change_alone(diner, saved, stored):
    page, other = diner(), diner()
    for tab, option in ((page, "Breakthrough"), (other, "Bystander damage")):
        press(tab, "Rules")
        tab.get_by_label(option).first.uncheck()
    press(other, "Save")
    expect(page.locator(".log > li")).to_contain_text("Bystander damage is off")
    press(page, "Save")
    expect(page.locator(".log > li")).to_have_count(2)
    options = saved()["options"]
    assert (options["breakthrough"], options["bystander_damage"]) == (False, False)


def test_a_dialog_closes_with_its_subject_and_with_its_page(cli, diner):
    page = diner()
    press(page, "Edit: Baron Blight")
    cli("fight remove f baron")
    expect(page.locator(".toast")).to_contain_text("Baron Blight has left the fight")
    expect(page.get_by_role("dialog")).to_have_count(0)
    press(page, "Rules")
    page.evaluate("location.hash = ''")
    expect(page.locator(".home")).to_be_visible()
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_an_offer_to_overrule_takes_no_focus_and_goes_with_the_next_change(cli, diner):
    cli("fight edit f wrecking --add vulnerable")
    page = diner(expected=["422"])
    token(page, "Wrecking Belle").press("Enter")
    press(page, "Brace: Wrecking Belle")
    expect(button(page, "Do it anyway")).not_to_be_focused()
    cli("fight defend f baron")
    expect(last_entry(page)).to_contain_text("Defends")
    assert button(page, "Do it anyway").count() == 0


def test_a_fight_made_again_under_its_name_replaces_the_old_one(cli, diner, tv):
    screens = diner(), tv()
    for page in screens:
        expect(token(page, "Anvil Annie")).to_be_visible()
    cli("fight delete f --yes")
    cli("fight new f --example glasshouse")
    cli("fight present f")
    for page in screens:
        expect(token(page, "Lady Piston")).to_be_visible()
        expect(token(page, "Anvil Annie")).to_have_count(0)


def test_a_stall_shows_and_three_taps_pass_one_turn(cli, diner, saved):
    cli("fight initiative f anvil=40 baron=39")
    page = diner(**TABLET)
    stalled = []
    page.route("**/actions?*", lambda route: stalled.append(route))
    for _ in range(3):
        button(page, "Next turn").tap()
        page.keyboard.press("n")
    expect(button(page, "Next turn")).to_have_attribute("aria-busy", "true")
    expect(page.get_by_text("Waiting for the server")).to_be_visible()
    stalled[0].continue_()
    expect(page.get_by_text("Waiting for the server")).to_have_count(0)
    assert (len(stalled), saved()["version"]) == (1, 2)


def test_a_stall_times_out(diner, saved):
    page = diner()
    page.route("**/actions?*", lambda route: None)
    press(page, "Roll initiative")
    page.get_by_role("group", name="Hero points: Slipstream").get_by_label("More").click()
    expect(page.locator(".toast")).to_contain_text("may have been done", timeout=40_000)
    expect(page.get_by_text("Waiting for the server")).to_have_count(0)
    assert saved()["version"] == 0


def test_the_page_outlives_a_restart_and_a_reload(cli, diner, server):
    page = diner(expected=["net::ERR_"])
    press(page, "Roll initiative")
    expect(page.get_by_role("heading", name="Round 1")).to_be_visible()
    server.__exit__()
    expect(page.get_by_text("Reconnecting")).to_be_visible()
    cli("fight edit f baron --add dazed")
    server.__enter__()
    expect(token(page, "Baron Blight")).to_contain_text("dazed")
    page.reload()
    press(page, "Clear dazed: Baron Blight")
    expect(token(page, "Baron Blight")).not_to_contain_text("dazed")
