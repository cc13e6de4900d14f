"""The quick ruling, on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.hands import PHONE, both_hosts, button, press, trade, type_dice

SPILLING = "all => all.filter((each) => each.scrollWidth > each.clientWidth).length"


@both_hosts
def test_a_card_and_a_ruling_with_real_dice(visit):
    page = visit("/quick", **PHONE)
    verdict = page.get_by_role("status")
    trade(page, 4)
    expect(verdict).to_contain_text("Damage 6 (DC 21), Knockback 5, 45 ft, Acrobatics DC 15")
    page.get_by_label("Feet behind").fill("20")
    trade(page, 3)
    expect(verdict).to_contain_text("Knockback 4, 20 ft into the stone wall")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert page.locator(".trades label, .chart button").evaluate_all(SPILLING) == 0
    type_dice(page, ("against the hit", 19), ("the stone wall", 19))
    expect(page.get_by_role("dialog")).to_contain_text("into the stone wall: unhurt and prone")
    page.keyboard.press("Escape")
    press(page, "Victorious")
    expect(verdict).to_contain_text("save or fly 10 ft to 60 ft")


def test_the_form_outlives_a_tab_and_a_reload(visit):
    page = visit("/quick", **PHONE)
    page.get_by_label("Toughness", exact=True).fill("13")
    for game in ("Mutants", "Victorious", "Mutants"):
        button(page, game).tap()
    page.reload()
    expect(page.get_by_label("Toughness", exact=True)).to_have_value("13")
    press(page, "Start over")
    expect(page.get_by_label("Toughness", exact=True)).to_have_value("8")


def test_a_ranged_attack_brings_its_defense_to_the_front(visit):
    page = visit("/quick", **PHONE)
    expect(page.get_by_label("Parry")).to_be_visible()
    page.get_by_text("More about the attack", exact=True).tap()
    page.get_by_label("Ranged").check()
    expect(page.get_by_role("spinbutton", name="Dodge")).to_be_visible()
    expect(page.get_by_label("Parry")).to_be_hidden()


@pytest.mark.parametrize("behind", ["", "0"])
def test_a_ledge_right_behind_the_target_is_fallen_from(visit, behind):
    page = visit("/quick", **PHONE)
    page.get_by_text("A ledge, water or altitude").tap()
    page.get_by_label("Feet to a ledge").fill(behind)
    page.get_by_label("Its drop").fill("40")
    trade(page, 4)
    expect(page.locator(".side-view figcaption")).to_contain_text("Falls 40 ft")


def test_no_old_ruling_is_shown_through_a_network_cut_and_the_new_one_comes_by_itself(visit):
    page = visit("/quick", expected=["net::ERR_"], **PHONE)
    verdict = page.locator(".verdict > [role=status]")
    trade(page, 4)
    expect(verdict).to_contain_text("45 ft")
    page.context.set_offline(True)
    page.get_by_label("Feet behind").fill("20")
    expect(verdict).to_be_hidden()
    expect(page.locator(".problem")).to_contain_text("does not answer")
    page.context.set_offline(False)
    expect(verdict).to_contain_text("stone wall")
    press(page, "Roll it!")
    expect(page.get_by_role("dialog")).to_be_visible()


def test_it_asks_and_rules_in_metres_and_has_no_link_to_the_gms_page(visit):
    page = visit("/quick", **PHONE)
    page.get_by_text("House rules").tap()
    page.get_by_label("Metres", exact=True).check()
    page.get_by_label("Metres behind").fill("3")
    trade(page, 3)
    expect(page.get_by_role("status")).to_contain_text("3 m into the stone wall")
    expect(page.get_by_role("link")).to_have_count(0)


@both_hosts
def test_a_set_up_is_sent_as_a_link_and_its_result_is_copied(visit):
    page = visit("/quick", **PHONE, permissions=["clipboard-read", "clipboard-write"])
    page.get_by_label("Feet behind").fill("20")
    page.get_by_text("More about the target", exact=True).tap()
    page.get_by_label("Conditions").last.select_option("prone")
    trade(page, 3)
    expect(page.get_by_role("status")).to_contain_text("Knockback 4, 20 ft into the stone wall")
    line, link = page.get_by_role("status").inner_text(), page.url
    for label, copied in (("Copy", line), ("Link to this", link)):
        press(page, label, exact=True)
        expect(page.locator(".toast")).to_contain_text("Copied")
        assert page.evaluate("navigator.clipboard.readText()") == copied
        press(page, "Dismiss")

    press(page, "Start over")
    page.get_by_label("Toughness", exact=True).fill("13")
    page.goto(link)
    expect(page.get_by_role("status")).to_have_text(line)
    expect(page.get_by_label("Toughness", exact=True)).to_have_value("8")
    page.get_by_label("Feet behind").fill("10")
    page.evaluate("location.hash = ''")
    expect(page.get_by_label("Toughness", exact=True)).to_have_value("13")


def test_a_link_that_is_not_understood_is_refused_whole(visit):
    page = visit("/quick#attacker.strength=7&wall.at_ft=2", **PHONE)
    expect(page.locator(".problem")).to_contain_text("cut short")
    for part in ("wall.at_ft=far", "target.name=@everyone", "target.conditions=5", "option=-1"):
        page.evaluate("link => (location.hash = link)", f"{part}&game=mm3")
        expect(page.locator(".problem")).to_contain_text(f"not understood: {part}")
    expect(page.get_by_role("status")).to_have_count(0)
    press(page, "Go on without it")
    expect(page.get_by_role("status")).to_contain_text("Knockback 5")
