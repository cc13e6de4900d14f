"""A whole round at the table: reminders, counters, groups, areas, holds and heights."""

import pytest
from playwright.sync_api import expect

from tests.browser.hands import (
    PHONE,
    button,
    die_box,
    last_entry,
    line_up,
    on_screen,
    pick,
    press,
    type_dice,
)

ORDER = "madame=60 baron=50 nelson=40 penny=30 anvil=20 wrecking=3 slipstream=2 'goon 1'=1"
BETWEEN_THE_GOONS = (32.5, 37.5)


def row(page, name):
    return page.locator(".cast > li", has=page.locator(".nameplate", has_text=name)).first


def choose_attack(page, label):
    page.get_by_label("Attack", exact=True).select_option(label=label)


def step(page, label, key, times=1):
    page.get_by_role("group", name=label).get_by_label(key).click(click_count=times)


def answer(page, words, face):
    die_box(page, words).fill(str(face))
    page.keyboard.press("Enter")
    expect(die_box(page, words)).to_have_count(0)


def act(page, name, exact=False):
    """Press a button, and wait for the fight to have changed."""
    with page.expect_response("**/actions?*"):
        press(page, name, exact)
    expect(page.locator("[aria-busy=true]")).to_have_count(0)


def pass_turns(page, until):
    for _ in range(12):
        act(page, "Next turn")
        if until in page.locator(".cast .up").inner_text():
            return
    pytest.fail(f"{until} never came up")


def played(saved):
    return saved()["amendable"][0]["action"]


def struck(saved):
    """The combatants of the last hit. It may have caught props too."""
    view = saved()
    targets = {blow["target"] for blow in view["log"][-1]["entry"]["blows"]}
    return targets & {each["id"] for each in view["combatants"]}


@pytest.fixture
def no_map(cli, diner):
    for who in ("anvil", "baron", "penny", "slipstream"):
        cli(f"fight edit f {who} at=none")
    return diner


def test_three_rounds_with_no_edit_by_hand(cli, diner, saved, stored):
    cli(f"fight initiative f {ORDER}")
    page = diner(reduced_motion="reduce")

    line_up(page, "Madame Migraine", "Baron Blight")
    type_dice(page, ("to hit", 12), ("Will", 4))
    expect(row(page, "Baron Blight")).to_contain_text("stunned")
    pass_turns(page, until="Baron Blight")
    press(page, "Next turn")
    answer(page, "Will", 2)
    expect(row(page, "Baron Blight")).to_contain_text("stunned")
    line_up(page, "Half Nelson", "Wrecking Belle")
    press(page, "Grab: Half Nelson")
    answer(page, "to hit", 12)
    answer(page, "against the grab", 5)
    expect(row(page, "Wrecking Belle")).to_contain_text("restrained")
    pass_turns(page, until="Anvil Annie")
    line_up(page, "Anvil Annie", "Baron Blight")
    page.get_by_text("Modifiers").click()
    step(page, "All-out Attack", "More", times=3)
    type_dice(page, ("d20+15", 1))
    expect(last_entry(page)).to_contain_text("misses")
    assert stored("Anvil Annie")["defense_modifier"] == -3

    pass_turns(page, until="Baron Blight")
    press(page, "Next turn")
    answer(page, "Will", 18)
    expect(row(page, "Baron Blight")).not_to_contain_text("stunned")
    pick(page, "Half Nelson")
    choose_attack(page, "Throw Wrecking Belle")
    act(page, "Roll it!")
    assert stored("Wrecking Belle")["at"] != [32.5, 77.5]
    assert "restrained" not in stored("Wrecking Belle")["conditions"]
    assert stored("Anvil Annie")["defense_modifier"] == -3
    pass_turns(page, until="Anvil Annie")
    assert stored("Anvil Annie")["defense_modifier"] == 0

    pass_turns(page, until="Penny Dynamite")
    pick(page, "Penny Dynamite")
    page.mouse.click(*on_screen(page, *BETWEEN_THE_GOONS))
    expect(page.locator(".odds-lines")).to_contain_text("Goon 2")
    act(page, "Roll it!")
    for name in ("Goon 1", "Goon 2"):
        expect(last_entry(page)).to_contain_text(name)
    assert saved()["turns"]["round"] == 3
    assert {each["kind"] for each in saved()["log"]} == {
        "initiative",
        "next",
        "attack",
        "manoeuvre",
    }


def test_a_condition_ends_on_time_and_a_reminder_is_kept_from_players(cli, diner, tv):
    cli(f"fight initiative f {ORDER}")
    page, players = diner(), tv()
    press(page, "Remember: Anvil Annie")
    press(page, "blind", exact=True)
    page.get_by_label("Until").select_option("start")
    page.get_by_label("Whose turn").select_option(label="Baron Blight")
    press(page, "Add", exact=True)
    expect(button(page, "Clear blind")).to_contain_text("until the start of Baron Blight's turn")
    press(page, "Remember: Anvil Annie")
    page.get_by_label("any words").fill("Owes a favour")
    page.keyboard.press("Enter")
    expect(page.locator(".chip.secret")).to_contain_text("Owes a favour")
    expect(row(players, "Anvil Annie").locator(".chip")).to_have_text(["blind"])
    press(page, "Next turn")
    expect(row(page, "Anvil Annie").locator(".chip")).to_have_text(["Owes a favour \u00d7"])


def test_counters_step_on_the_row_and_show_at_0_only_when_picked(diner, stored):
    page = diner()
    step(page, "Hero points: Slipstream", "Less")
    expect(row(page, "Slipstream")).not_to_contain_text("Hero points")
    pick(page, "Slipstream")
    step(page, "Bruises: Slipstream", "More")
    expect(row(page, "Slipstream")).to_contain_text("Bruises 1")
    assert (stored("Slipstream")["hero_points"], stored("Slipstream")["bruises"]) == (0, 1)


def test_damage_with_no_attacker_is_in_the_games_own_measure(glasshouse, stored):
    page, before = glasshouse(), stored("Doctor Miasma")["hp"]
    pick(page, "Doctor Miasma")
    press(page, "Take damage")
    page.get_by_role("dialog").get_by_label("Damage").fill("2d6")
    press(page, "Take it")
    answer(page, "2d6", 7)
    assert stored("Doctor Miasma")["hp"] == before - 7


def test_the_scene_ends_only_when_asked_twice(cli, diner, stored):
    cli("fight edit f baron --add dazed")
    page = diner()
    press(page, "End the scene")
    press(page, "Play on")
    assert stored("Baron Blight")["conditions"] == ["dazed"]
    press(page, "End the scene")
    act(page, "End it")
    assert stored("Baron Blight")["conditions"] == []


def test_an_area_an_affliction_and_a_reminder_are_made_in_the_form(diner, stored):
    page = diner()
    press(page, "Edit: Wrecking Belle")
    for summary in ("More traits", "More about this attack"):
        page.get_by_text(summary).click()
    page.get_by_label("Conditions", exact=True).select_option("hindered")
    press(page, "+ Reminder")
    page.get_by_label("Reminder", exact=True).fill("Fireproof")
    for part in ("Area", "Affliction"):
        page.get_by_label(part, exact=True).check()
    page.get_by_label("Shape").select_option("cone")
    page.get_by_label("Rank", exact=True).fill("6")
    for degree, condition in ((1, "dazed"), (1, "blind"), (2, "stunned"), (3, "asleep")):
        page.get_by_label(f"Conditions {degree}").select_option(condition)
    press(page, "Remove asleep")
    act(page, "Save", exact=True)
    sheet = stored("Wrecking Belle")
    (attack,) = sheet["attacks"]
    assert (sheet["conditions"], attack["area"]["shape"]) == (["hindered"], "cone")
    assert attack["affliction"]["conditions"] == [["dazed", "blind"], ["stunned"]]
    line_up(page, "Anvil Annie", "Wrecking Belle")
    expect(page.locator(".forecast .reminder")).to_have_text("Fireproof")


def test_a_burst_on_eight_is_three_clicks(cli, diner, saved):
    cli("fight add f examples/mm3/goon.toml --copies 8 --at 75,105")
    page = diner()
    pick(page, "Penny Dynamite")
    page.mouse.click(*on_screen(page, 77.5, 107.5))
    expect(page.locator(".odds-lines article")).to_have_count(8)
    act(page, "Roll it!")
    assert len(struck(saved)) == 8


def test_an_area_spares_and_adds_and_is_found_afresh_when_edited(diner, saved):
    page = diner(reduced_motion="reduce")
    ids = {each["name"]: each["id"] for each in saved()["combatants"]}
    pick(page, "Penny Dynamite", "Slipstream")
    page.get_by_label("Slipstream is a target").uncheck()
    pick(page, "Madame Migraine")
    expect(page.locator(".odds-lines summary b")).to_have_text(
        ["Goon 1", "Goon 2", "Madame Migraine"]
    )
    act(page, "Roll it!")
    assert struck(saved) == {ids["Goon 1"], ids["Goon 2"], ids["Madame Migraine"]}
    press(page, "Edit this hit")
    page.get_by_label("Slipstream is a target").check()
    page.get_by_label("Goon 2 is a target").uncheck()
    act(page, "Rule again")
    assert struck(saved) == {ids["Goon 1"], ids["Slipstream"], ids["Madame Migraine"]}


def test_with_no_map_an_areas_targets_are_picked(no_map, saved):
    page = no_map()
    pick(page, "Penny Dynamite", "Anvil Annie", "Slipstream")
    expect(page.locator(".odds-lines article")).to_have_count(2)
    act(page, "Roll it!")
    assert (len(played(saved)["targets"]), played(saved)["area_at"]) == (2, None)


def test_a_one_off_attack_with_a_charge_and_a_power_attack(diner, saved, stored):
    page = diner()
    line_up(page, "Anvil Annie", "Wrecking Belle")
    expect(page.locator(".distance")).to_contain_text("Out of reach: 20.6 ft away")
    choose_attack(page, "A one-off attack\u2026")
    page.get_by_label("Name", exact=True).fill("Lamp post")
    page.get_by_label("Attack bonus").fill("9")
    page.get_by_label("Damage", exact=True).fill("3")
    page.get_by_text("Modifiers").click()
    page.get_by_label("Charge").check()
    step(page, "Power Attack", "More", times=2)
    expect(page.locator(".bargain")).to_contain_text("Damage 17")
    expect(page.locator(".distance")).to_have_count(0)
    expect(page.get_by_text("Power Attack 2, Charge")).to_be_visible()
    act(page, "Roll it!")
    assert played(saved)["one_off"] == {"name": "Lamp post", "bonus": 9, "damage": 3}
    assert len(stored("Anvil Annie")["attacks"]) == 2


def test_the_range_penalty_is_applied_and_one_tap_waives_it(cli, diner):
    cli("fight edit f baron at=27.5,337.5")
    page = diner()
    pick(page, "Baron Blight", "Anvil Annie")
    hit = page.locator(".chances dd").first
    expect(page.locator(".distance")).to_contain_text("Medium range: 280 ft away, -2 to hit")
    expect(hit).to_have_text("55%")
    press(page, "Waive")
    expect(hit).to_have_text("65%")
    expect(page.locator(".distance")).to_contain_text("counted as short")


def test_a_thrown_figure_says_how_far_it_has_to_come(cli, diner):
    cli("fight attack f anvil baron --trade 6 --roll attack=15 --seed 1 --roll toughness=20")
    expect(row(diner(), "Baron Blight")).to_contain_text("from the fight")


def test_a_group_is_one_row_and_one_initiative(diner, saved):
    page = diner()
    members = page.locator(".cast .member")
    expect(page.locator(".cast .group")).to_have_count(1)
    expect(members).to_have_count(0)
    pick(page, "Goon")
    expect(members).to_have_count(3)
    pick(page, "Goon")
    press(page, "Initiative", exact=True)
    page.get_by_label("Each Goon").fill("99")
    act(page, "Start")
    expect(page.locator(".cast .up")).to_contain_text("up now · \u00d7 3")
    expect(members).to_have_count(0)
    assert list(saved()["turns"]["totals"].values()).count(99) == 3


def test_fifteen_combatants_on_rows_of_their_own_fit_a_laptop(cli, diner):
    cli("fight add f examples/mm3/goon.toml --copies 5")
    for number in range(1, 9):
        cli(f"fight edit f 'goon {number}' group=alone{number}")
    cli(f"fight initiative f {ORDER} --seed 1")
    page = diner(viewport={"width": 1280, "height": 800})
    expect(page.locator(".cast > li")).to_have_count(15)
    expect(page.get_by_role("button", name="Defend")).to_have_count(1)
    assert page.locator(".cast").evaluate("list => list.scrollHeight - list.clientHeight") == 0


def test_a_reroll_says_how_many_are_left(cli, diner):
    cli("fight attack f anvil baron --roll attack=1")
    page = diner()
    press(page, "Hero point", exact=True)
    expect(page.locator(".dice-list small")).to_have_text("1 left")


def test_an_uppercut_takes_the_place_of_an_aim_and_its_fall_is_caught(diner, saved, stored):
    page = diner()
    line_up(page, "Anvil Annie", "Baron Blight")
    page.get_by_text("Modifiers").click()
    page.get_by_label("Aim at").select_option(label="Goon 1")
    press(page, "Up", exact=True)
    expect(page.get_by_label("Aim at")).to_have_value("")
    expect(page.locator(".forecast .side-view")).to_be_visible()
    type_dice(page, ("to hit", 15), ("Toughness against the hit", 19))
    act(page, "Roll the rest for us")
    assert (played(saved)["choices"]["direction"], played(saved)["aim"]) == ("up", None)
    press(page, "Catch!")
    page.get_by_label("Who catches?").select_option(label="Slipstream")
    act(page, "Rule again")
    expect(last_entry(page)).to_contain_text("Slipstream")
    expect(button(page, "Another catcher")).to_be_visible()
    assert played(saved)["targets"][0]["catcher"] == stored("Slipstream")["id"]
    assert played(saved)["targets"][0]["rolls"]["toughness"] == 19


def test_with_no_map_a_ledge_water_and_an_altitude_are_typed(no_map, saved, stored):
    page = no_map()
    pick(page, "Anvil Annie", "Baron Blight")
    page.get_by_text("A ledge, water or altitude").click()
    typed = {"Feet to a ledge": 20, "Its drop": 120, "Feet to water": 30, "Altitude": 10}
    for label, feet in typed.items():
        page.get_by_label(label).fill(str(feet))
    page.keyboard.press("Tab")
    expect(page.locator(".forecast .side-view")).to_be_visible()
    expect(last_entry(page)).to_contain_text("Altitude")
    assert stored("Baron Blight")["altitude_ft"] == 10
    act(page, "Roll it!")
    ground = played(saved)["targets"][0]["ground"]
    assert [(each["from_ft"], each["height_ft"], each["kind"]) for each in ground] == [
        (20, -120, "ground"),
        (30, -120, "water"),
    ]


def test_a_fall_is_one_click_from_the_air_and_asks_its_height_on_the_ground(cli, diner, saved):
    def fall():
        return saved()["log"][-1]["entry"]["blows"][0]["fall"]

    cli("fight edit f slipstream altitude_ft=30")
    page = diner()
    press(page, "Fall: Slipstream")
    act(page, "Roll the rest for us")
    assert fall() == {"height_ft": 30, "water": False}
    expect(button(page, "Catch!")).to_be_visible()
    pick(page, "Baron Blight")
    press(page, "Fall\u2026: Baron Blight")
    page.get_by_label("Height").fill("200")
    page.get_by_label("Into water").check()
    press(page, "Fall", exact=True)
    act(page, "Roll the rest for us")
    assert fall() == {"height_ft": 200, "water": True}


def test_the_quick_ruling_takes_a_ledge_and_a_direction(visit):
    page = visit("/quick", **PHONE)
    page.get_by_text("A ledge, water or altitude").tap()
    page.get_by_label("Feet to a ledge").fill("20")
    page.get_by_label("Its drop").fill("120")
    expect(page.get_by_role("status")).to_contain_text("120 ft")
    expect(page.locator(".side-view")).to_be_visible()
    page.get_by_label("Direction").select_option("up")
    expect(page.get_by_role("status")).to_contain_text("up")
    expect(page.get_by_role("status")).not_to_contain_text("120 ft")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
