"""The rest of a turn: checks, manoeuvres, extra effort, Takedown, volleys and leaps."""

import pytest
from playwright.sync_api import expect

from tests.browser.hands import (
    button,
    die_box,
    last_entry,
    line_up,
    on_screen,
    pick,
    press,
    trade,
    type_dice,
)
from tests.browser.phones import (
    answer,
    finish_hit,
    offer_seats,
    own_hero,
    question,
    show_die,
    sit,
    tap,
    task,
)
from tests.browser.test_round import step

PISTON = 1
SMALL = {"viewport": {"width": 390, "height": 720}}
LAPTOP = {"viewport": {"width": 1280, "height": 800}}
REFUSED = {"expected": ["422"]}


def dialog(page):
    return page.get_by_role("dialog")


def more(gm, name):
    press(gm.get_by_role("form", name="The hit"), "More:")
    press(dialog(gm), name)


def tap_more(phone, name):
    tap(phone, "More…")
    tap(dialog(phone), name)


def give(gm, *rolls):
    for words, face in rolls:
        die_box(gm, words).fill(str(face))
        gm.keyboard.press("Enter")
        expect(die_box(gm, words)).to_have_count(0)


def chosen_trade(page):
    return page.locator(".trades .chosen b")


@pytest.fixture
def goons_in_reach(cli, diner):
    """Two goons stand by Annie, and none can stay up when she hits."""
    cli("fight edit f anvil takedown=1")
    for name, at in (("goon 1", "27.5,52.5"), ("goon 2", "22.5,52.5")):
        cli(f"fight edit f '{name}' at={at} toughness=-5 parry=0")


def test_a_plain_punch_starts_on_off_and_then_on_its_last_trade(cli, diner, visit):
    cli("fight edit f belle mass=2 toughness=10")
    gm = offer_seats(diner(**LAPTOP))
    phone = sit(visit, "Half Nelson", **SMALL)
    tap(phone, "Target Wrecking Belle")
    expect(chosen_trade(phone)).to_have_text("Off")
    line_up(gm, "Half Nelson", "Wrecking Belle")
    expect(chosen_trade(gm)).to_have_text("Off")
    expect(button(gm, "Feint")).to_have_count(0)
    trade(gm, 2)
    press(gm, "Roll it!")
    show_die(phone, 1)
    answer(phone, "Keep it")
    expect(last_entry(gm)).to_contain_text("misses")
    expect(chosen_trade(phone)).to_have_text("2")
    line_up(gm, "Half Nelson", "Wrecking Belle")
    expect(chosen_trade(gm)).to_have_text("2")


def test_a_cap_stops_a_phone_and_warns_the_gm(diner, visit):
    gm = offer_seats(diner(**LAPTOP))
    phone = sit(visit, "Anvil Annie", **SMALL)
    tap(phone, "Target Baron Blight")
    line_up(gm, "Anvil Annie", "Baron Blight")
    for page in (gm, phone):
        page.get_by_text("Modifiers").click()
        step(page, "Power Attack", "More", times=3)
    words = "Going past 2 takes the Power Attack advantage"
    expect(phone.get_by_role("alert")).to_have_text(f"{words}.")
    expect(phone.get_by_role("alert")).to_be_in_viewport(ratio=1)
    expect(button(phone, "Send to the GM")).to_be_disabled()
    expect(gm.get_by_role("alert")).to_contain_text(words)
    expect(button(gm, "Roll it!")).to_be_enabled()
    step(phone, "Power Attack", "Less")
    expect(button(phone, "Send to the GM")).to_be_enabled()


def test_a_grab_takes_the_panels_modifiers_and_can_be_edited(diner, stored):
    gm = diner()
    line_up(gm, "Half Nelson", "Wrecking Belle")
    gm.get_by_text("Modifiers").click()
    gm.get_by_label("Attack modifier").fill("-5")
    press(gm, "Grab: Half Nelson")
    give(gm, ("d20+5", 8))
    expect(button(gm, "Edit this grab")).to_be_visible()
    assert stored("Wrecking Belle")["conditions"] == []
    press(gm, "Edit this grab")
    expect(dialog(gm).get_by_label("Attack modifier")).to_have_value("-5")
    dialog(gm).get_by_label("Attack modifier").fill("0")
    press(gm, "Rule again")
    give(gm, ("against the grab", 5))
    expect(last_entry(gm)).to_contain_text("restrained")


def test_a_trip_takes_the_panels_modifiers(diner, stored):
    gm = diner(**LAPTOP)
    line_up(gm, "Half Nelson", "Wrecking Belle")
    gm.get_by_text("Modifiers").click()
    gm.get_by_label("Attack modifier").fill("3")
    more(gm, "Trip")
    press(dialog(gm), "Real dice")
    give(gm, ("d20+11", 10), ("against Wrecking Belle", 10), ("against Half Nelson", 2))
    expect(button(gm, "Edit this trip")).to_be_visible()
    assert stored("Wrecking Belle")["conditions"] == ["prone"]


def test_a_selective_area_passes_over_friends_and_the_fallen_until_they_are_added(cli, diner):
    cli("fight edit f penny --attack cherry selective=yes")
    cli("fight remind f nelson incapacitated")
    cli("fight edit f anvil at=27.5,72.5")
    gm = diner()
    pick(gm, "Penny Dynamite")
    gm.mouse.click(*on_screen(gm, 37.5, 72.5))
    listed = gm.locator(".odds-lines summary b")
    expect(listed.filter(has_text="Anvil Annie")).to_have_count(1)
    for name in ("Wrecking Belle", "Half Nelson"):
        expect(listed.filter(has_text=name)).to_have_count(0)
        pick(gm, name)
        expect(listed.filter(has_text=name)).to_have_count(1)
    press(gm, "Roll it!")
    expect(last_entry(gm)).to_contain_text("Wrecking Belle")


def test_the_gms_check_leaves_a_condition_with_an_end(cli, diner, stored):
    cli("fight initiative f baron=50 anvil=40")
    gm = diner(**LAPTOP | REFUSED)
    pick(gm, "Baron Blight")
    press(gm, "More:")
    press(dialog(gm), "A check")
    dialog(gm).get_by_label("Trait").select_option("will")
    gm.get_by_text("It leaves").click()
    dialog(gm).get_by_label("Condition").select_option("dazed")
    dialog(gm).get_by_label("Until").select_option("end")
    press(dialog(gm), "Roll it!")
    expect(dialog(gm).get_by_role("alert")).to_contain_text("Give a DC or an opponent")
    dialog(gm).get_by_role("spinbutton", name="DC").fill("20")
    press(dialog(gm), "Real dice")
    give(gm, ("d20+9", 10))
    expect(last_entry(gm)).to_contain_text("1 degree of failure")
    assert stored("Baron Blight")["conditions"] == ["dazed"]
    press(gm, "Next turn")
    expect(last_entry(gm)).to_contain_text("Anvil Annie")
    assert stored("Baron Blight")["conditions"] == []


def test_an_opposed_check_is_rolled_on_the_phone_with_a_hero_point(diner, visit, stored):
    gm = offer_seats(diner())
    phone = sit(visit, "Anvil Annie")
    line_up(gm, "Baron Blight", "Anvil Annie")
    more(gm, "A check")
    dialog(gm).get_by_role("combobox", name="Trait", exact=True).select_option("strength")
    dialog(gm).get_by_label("Their trait").select_option("will")
    press(dialog(gm), "Real dice")
    give(gm, ("Strength", 12))
    expect(question(phone)).to_contain_text("Will")
    show_die(phone, 2)
    show_die(phone, 15)
    expect(last_entry(gm)).to_contain_text("checks Strength against Anvil Annie: 1 degree of fail")
    assert stored("Anvil Annie")["hero_points"] == 0


def test_a_victorious_save_and_a_turn_that_runs_out(cli, glasshouse, visit):
    cli("fight initiative f piston=50")
    gm = offer_seats(glasshouse(**LAPTOP), trust=True)
    phone = sit(visit, "Lady Piston", **SMALL)
    pick(gm, "Lady Piston")
    more(gm, "A check")
    dialog(gm).get_by_label("Trait").select_option("wisdom")
    dialog(gm).get_by_role("spinbutton", name="Challenge Level").fill("3")
    dialog(gm).get_by_label("Prime").select_option(label="Prime")
    press(dialog(gm), "Roll it!")
    expect(question(phone)).to_contain_text("15")
    show_die(phone, 19)
    expect(last_entry(gm)).to_contain_text("checks Wisdom: success")

    tap(phone, "Target Doctor Miasma")
    tap(phone, "Attack!")
    show_die(phone, 1)
    finish_hit(gm, {PISTON: phone})
    expect(task(phone)).to_contain_text("Anything else?")
    tap(phone, "Move", exact=True)
    phone.touchscreen.tap(*on_screen(phone, 30, 30))
    tap(phone, "Move here")
    expect(task(phone).get_by_role("button")).to_have_text(["More…", "End my turn"])


def test_aid_names_the_ally_and_the_foe_and_its_chip_says_why(cli, diner, visit):
    cli("fight initiative f nelson=50 anvil=40")
    cli("fight edit f anvil other_traits=Immunity")
    gm = offer_seats(diner(), trust=True)
    anvil, nelson = (sit(visit, name, **SMALL) for name in ("Anvil Annie", "Half Nelson"))
    expect(button(nelson, "Brace")).to_contain_text("ends your turn")
    tap(nelson, "More…")
    tap(dialog(nelson), "Aid an attack")
    dialog(nelson).get_by_label("Ally").select_option(label="Anvil Annie")
    dialog(nelson).get_by_label("Against").select_option(label="Baron Blight")
    tap(nelson, "Do it!")
    show_die(nelson, 2)
    expect(own_hero(anvil)).to_contain_text("+2 attack aided by Half Nelson, until the end of")
    anvil.get_by_text("Other traits").tap()
    expect(own_hero(anvil).get_by_text("Immunity")).to_be_visible()
    press(gm, "Next turn")
    tap(anvil, "Target Baron Blight")
    tap(anvil, "Attack!")
    expect(question(anvil)).to_contain_text("d20+14")


def test_extra_effort_for_strength_is_one_tap_and_raises_the_trades_cap(diner, visit):
    offer_seats(diner())
    phone = sit(visit, "Anvil Annie", **SMALL)
    tap(phone, "Target Baron Blight")
    tap(phone, "More…")
    before = phone.get_by_role("radio").count()
    tap(dialog(phone), "+1 Strength")
    expect(task(phone).locator("summary")).to_contain_text("Extra effort +1 Strength")
    expect(phone.get_by_role("radio")).to_have_count(before + 1)


def test_a_phone_readies_steps_in_and_is_granted_an_action(cli, diner, visit):
    cli("fight initiative f anvil=50 baron=40")
    gm = offer_seats(diner())
    phone = sit(visit, "Anvil Annie", **SMALL)
    tap_more(phone, "Ready")
    dialog(phone).get_by_role("textbox").fill("when he runs")
    tap(dialog(phone), "Ready", exact=True)
    expect(last_entry(gm)).to_contain_text("readies an action: when he runs")
    tap(phone, "End my turn")
    tap(phone, "Step in")
    expect(task(phone)).to_contain_text("One action!")
    expect(button(phone, "End my turn")).to_have_count(0)
    tap(phone, "Defend")
    expect(button(phone, "Target")).to_have_count(0)
    pick(gm, "Anvil Annie")
    more(gm, "Grant another action")
    expect(button(phone, "Target Baron Blight")).to_be_visible()


def test_something_else_and_a_check_are_proposed_even_out_of_turn(cli, diner, visit):
    cli("fight initiative f baron=50")
    gm = offer_seats(diner(), trust=True)
    phone = sit(visit, "Anvil Annie", **SMALL)
    tap_more(phone, "Something else")
    dialog(phone).get_by_role("textbox").fill("I pull the <b>alarm")
    tap(phone, "Send to the GM")
    expect(task(phone)).to_contain_text("Sent to the GM")
    press(gm, "Approve")
    expect(last_entry(phone)).to_contain_text("Anvil Annie: I pull the <b>alarm")
    tap_more(phone, "A check")
    dialog(phone).get_by_label("Trait").select_option(label="Strength +12")
    dialog(phone).get_by_label("Extra effort").check()
    tap(phone, "Send to the GM")
    press(gm, "More about this check")
    dialog(gm).get_by_role("spinbutton", name="DC").fill("20")
    gm.get_by_text("It leaves").click()
    dialog(gm).get_by_label("Condition").select_option("prone")
    press(dialog(gm), "Approve")
    expect(question(phone)).to_contain_text("d20+14")
    show_die(phone, 2)
    answer(phone, "Keep it")
    expect(own_hero(phone)).to_contain_text("prone")


def test_a_player_is_told_that_the_gm_changed_a_proposal(diner, visit):
    gm = offer_seats(diner())
    phone = sit(visit, "Anvil Annie", **SMALL)
    tap(phone, "Target Baron Blight")
    trade(phone, 2)
    tap(phone, "Send to the GM")
    trade(gm, 3)
    press(gm, "Approve")
    expect(phone.get_by_text("The GM changed what you sent")).to_be_in_viewport()


def test_a_die_is_forgotten_when_what_waits_on_another_is_cancelled(cli, diner, visit):
    cli("fight initiative f penny=50")
    gm = offer_seats(diner())
    phone = sit(visit, "Half Nelson")
    line_up(gm, "Half Nelson", "Wrecking Belle")
    more(gm, "Feint")
    press(dialog(gm), "Real dice")
    show_die(phone, 20)
    answer(phone, "Keep it")
    expect(question(phone)).to_have_count(0)
    expect(phone.locator(".rolled .die")).to_have_text("20")
    press(gm, "Cancel", exact=True)
    expect(phone.locator(".rolled")).to_have_count(0)


def test_takedown_lines_up_the_next_minion_for_the_gm(cli, diner, goons_in_reach):
    cli("fight initiative f anvil=50")
    gm = diner(**LAPTOP)
    line_up(gm, "Anvil Annie", "Goon 1")
    type_dice(gm, ("to hit", 10), ("Toughness", 10))
    panel = gm.get_by_role("form", name="The hit")
    expect(panel.get_by_role("heading")).to_contain_text("Goon 2")
    expect(panel.get_by_label("Attack", exact=True)).to_have_value("Takedown: Goon 2")
    press(gm, "Roll it!")
    expect(last_entry(gm)).to_contain_text("Goon 2")
    expect(gm.locator(".warning")).to_have_count(0)
    expect(gm.locator(".three")).to_be_visible()


def test_a_volley_is_one_entry_and_can_be_edited(cli, diner, goons_in_reach, saved):
    gm = diner(**LAPTOP)
    line_up(gm, "Goon 1", "Anvil Annie")
    gm.get_by_label("With the rest of the group").check()
    press(gm.get_by_role("group", name="Volley"), "Goon 3")
    type_dice(gm, ("Goon 1", 2), ("Goon 2", 3))
    expect(last_entry(gm).locator("summary")).to_have_count(2)
    press(gm, "Edit this hit")
    expect(gm.get_by_role("heading", name="Goon 1 and 1 more")).to_be_visible()
    gm.get_by_text("Modifiers").click()
    gm.get_by_label("Attack modifier").fill("1")
    press(gm, "Rule again")
    expect(gm.locator(".three")).to_be_visible()
    logged = saved()["log"][-1]
    assert (logged["kind"], [die["face"] for die in logged["entry"]["dice"]]) == ("attack", [2, 3])


def test_a_leap_is_a_move_on_a_drag_and_on_a_phone(cli, diner, visit):
    cli("fight edit f anvil leaping=3")
    gm = offer_seats(diner())
    gm.mouse.move(*on_screen(gm, 27.5, 57.5))
    gm.mouse.down()
    gm.mouse.move(*on_screen(gm, 27.5, 7.5), steps=4)
    expect(gm.locator(".ruler")).to_have_text("50 ft: within a leap")
    gm.mouse.up()
    expect(last_entry(gm)).to_contain_text("50 ft")
    phone = sit(visit, "Anvil Annie", **SMALL)
    tap(phone, "Move", exact=True)
    expect(task(phone)).to_contain_text("a leap of up to 60 ft")
    phone.touchscreen.tap(*on_screen(phone, 27.5, 57.5))
    tap(phone, "Move here")
    expect(last_entry(gm)).to_contain_text("Anvil Annie leaps")
    expect(gm.locator(".warning")).to_have_count(0)
