"""Players play from their phones."""

import pytest
from playwright.sync_api import expect

from tests.browser.hands import PHONE, button, last_entry, line_up, on_screen, press, token, trade
from tests.browser.phones import (
    answer,
    finish_hit,
    offer_seats,
    own_hero,
    question,
    show_die,
    sit,
    slide,
    tap,
    task,
)

ANVIL, SLIPSTREAM, NELSON = 1, 2, 9
PISTON = 1
OUTAGE = {"expected": ["net::ERR_"]}


def test_three_phones_play_a_round_through_a_restart(cli, diner, visit, server, saved, stored):
    for extra in ("migraine", "belle", "'goon 1'", "'goon 2'", "'goon 3'"):
        cli(f"fight remove f {extra}")
    cli("fight edit f slipstream at=22.5,67.5 toughness=12")
    cli("fight edit f nelson at=27.5,72.5 toughness=12")
    cli("fight initiative f anvil=50 penny=40 slipstream=30 nelson=20 baron=10")
    gm, tv = offer_seats(diner(**OUTAGE)), visit("/players", **OUTAGE)
    sent = []
    gm.on("request", lambda request: sent.append(request.post_data or ""))
    heroes = {ANVIL: "Anvil Annie", SLIPSTREAM: "Slipstream", NELSON: "Half Nelson"}
    phones = {who: sit(visit, name, **OUTAGE) for who, name in heroes.items()}
    anvil, slipstream, nelson = phones.values()
    expect(gm.locator(".cast .connected")).to_have_count(3)
    expect(task(nelson)).to_have_count(0)

    tap(anvil, "Target Baron Blight")
    trade(anvil, 4)
    expect(task(anvil)).to_contain_text("ordinary target")
    expect(tv.get_by_text("Anvil Annie lines up Baron Blight: 45 ft")).to_be_visible()
    expect(tv.locator(".arrow")).to_have_count(1)
    tap(anvil, "Send to the GM")
    expect(gm.get_by_role("radio", name="Trade 4,")).to_be_checked()
    press(gm, "Approve")
    expect(question(anvil)).to_contain_text("rolls to hit")
    expect(question(anvil)).not_to_contain_text("DC")
    show_die(anvil, 15)
    finish_hit(gm, phones)
    expect(last_entry(tv)).to_contain_text("Anvil Annie knocks Baron Blight 45 ft")
    expect(task(anvil)).to_contain_text("Anything else?")
    expect(button(anvil, "Target")).to_have_count(0)
    tap(anvil, "End my turn")

    expect(gm.locator(".cast .up")).to_contain_text("Penny Dynamite")
    token(gm, "Penny Dynamite").locator(".emblem").click()
    gm.mouse.click(*on_screen(gm, 27.5, 65))
    expect(gm.locator(".token.target")).to_have_count(3)
    expect(tv.get_by_text("Penny Dynamite takes aim.")).to_be_visible()
    press(gm, "Roll it!")
    for phone in phones.values():
        expect(question(phone)).to_contain_text("Dodge")
    expect(gm.locator(".awaited")).to_have_count(3)
    show_die(nelson, 1)
    expect(question(nelson)).to_contain_text("That fails")

    server.__exit__()
    for screen in (gm, tv, anvil):
        expect(screen.get_by_text("Reconnecting")).to_be_visible()
    server.__enter__()
    slipstream.reload()
    show_die(nelson, 20)
    expect(question(nelson).locator(".prompt")).to_be_in_viewport(ratio=1)
    finish_hit(gm, phones, face=20)
    dice = saved()["log"][-1]["entry"]["dice"]
    assert {die["combatant"] for die in dice} - {prop["id"] for prop in saved()["props"]} == set(
        heroes
    )
    assert [(die["face"], die["reroll"]) for die in dice if die["reroll"]] == [(1, 20)]
    assert stored("Half Nelson")["hero_points"] == 0
    expect(own_hero(nelson)).to_contain_text("Hero points 0")
    expect(nelson.locator(".splash")).to_contain_text("Half Nelson")
    press(gm, "Next turn")

    tap(slipstream, "Move", exact=True)
    slipstream.touchscreen.tap(*on_screen(slipstream, 17.5, 47.5))
    tap(slipstream, "Move here")
    expect(token(tv, "Slipstream")).to_have_attribute("transform", "translate(17.5 47.5)")
    tap(slipstream, "End my turn")
    tap(nelson, "Defend")
    expect(last_entry(gm)).to_contain_text("Half Nelson Defends")
    tap(nelson, "End my turn")
    expect(task(nelson)).to_have_count(0)
    expect(gm.locator(".cast .up")).not_to_contain_text("Half Nelson")
    if "Baron Blight" in gm.locator(".cast .up").inner_text():  # unless the punch put him out
        press(gm, "Next turn")
    expect(tv.get_by_role("heading", name="Round 2")).to_be_visible()
    expect(task(anvil)).to_contain_text("Your turn")
    assert any('"attack"' in body for body in sent)
    assert not any('"answer"' in body for body in sent)


def test_a_trusted_player_of_victorious_attacks_and_sees_each_die(glasshouse, visit, saved):
    gm = offer_seats(glasshouse(), trust=True)
    phone = sit(visit, "Lady Piston")
    token(phone, "Doctor Miasma").locator(".emblem").tap()
    expect(phone.locator(".arrow")).to_have_count(1)
    tap(phone, "Attack!")
    show_die(phone, 19)
    expect(phone.locator(".rolled .die")).to_have_text("19")
    answer(phone, "Roll ", exact=False)
    expect(phone.locator(".rolled")).to_contain_text("damage")
    shown = int(phone.locator(".rolled .die").inner_text())
    finish_hit(gm, {PISTON: phone})
    dice = {die["key"]: die for die in saved()["log"][-1]["entry"]["dice"]}
    assert dice["damage"]["face"] == shown + dice["damage"]["modifier"]
    expect(last_entry(gm)).to_contain_text("Doctor Miasma")


def test_the_gm_sends_a_hit_back_changes_it_and_answers_for_its_player(cli, diner, visit, saved):
    cli("fight edit f baron toughness=30")  # never dazed, which would offer a knockdown
    gm = offer_seats(diner())
    phone = sit(visit, "Anvil Annie")
    tap(phone, "Target Baron Blight")
    trade(phone, 2)
    tap(phone, "Send to the GM")
    press(gm, "Send back")
    expect(phone.get_by_text("The GM has sent that back")).to_be_visible()
    expect(phone.get_by_role("radio", name="Trade 2,")).to_be_checked()
    tap(phone, "Send to the GM")
    tap(phone, "Take it back")
    expect(button(gm, "Approve")).to_have_count(0)
    tap(phone, "Send to the GM")
    trade(gm, 3)
    press(gm, "Approve")
    expect(question(phone)).to_be_visible()
    press(gm, "Answer for Anvil Annie")
    press(gm.locator(".faces"), "15", exact=True)
    expect(last_entry(phone)).to_contain_text("Baron Blight 30 ft")
    expect(question(phone)).to_have_count(0)
    assert saved()["log"][-1]["entry"]["dice"][0]["face"] == 15


def test_a_player_lays_a_burst_and_drags_their_own_figure(cli, visit, stored):
    cli("fight new f --example rooftop")
    gm = offer_seats(visit("/#f"))
    phone = sit(visit, "Cloudburst")
    before = stored("Cloudburst")["at"]
    slide(phone, "Cloudburst", 30)
    tap(phone, "Move here")
    expect(last_entry(gm)).to_contain_text("Cloudburst")
    assert stored("Cloudburst")["at"][0] > before[0]
    expect(task(phone)).to_contain_text("where the burst is centred")
    phone.touchscreen.tap(*on_screen(phone, 57.5, 67.5))
    expect(phone.locator(".caught dt")).to_have_count(8)
    tap(phone, "Send to the GM")
    expect(gm.locator(".token.target")).to_have_count(8)
    with gm.expect_response("**/proposals/*"):
        press(gm, "Approve")
    finish_hit(gm, {stored("Cloudburst")["id"]: phone})
    expect(phone.locator(".trail line")).to_have_count(8)


def test_seats_are_offered_taken_and_freed(diner, tv, visit):
    gm, watcher = diner(), tv(**PHONE)
    expect(token(watcher, "Anvil Annie")).to_be_visible()
    expect(button(watcher, "Play Anvil Annie")).to_have_count(0)
    press(gm, "Share")
    gm.get_by_label("Offer seats").check()
    phone = sit(visit, "Anvil Annie")
    expect(button(watcher, "Play Anvil Annie")).to_be_disabled()
    seats = gm.get_by_role("list", name="Seats")
    expect(seats).to_contain_text("connected")
    players = phone.url
    phone.goto("about:blank")
    expect(seats).to_contain_text("away")
    phone.goto(players)
    expect(own_hero(phone)).to_contain_text("Anvil Annie")
    press(gm, "Free the seat of Anvil Annie")
    expect(own_hero(phone)).to_have_count(0)
    tap(phone, "Play Slipstream")
    expect(seats).to_contain_text("Slipstream")
    tap(phone, "Leave your seat")
    tap(phone.get_by_role("dialog"), "Leave")
    expect(seats).to_have_count(0)


@pytest.mark.parametrize("secret", ["anvil", "baron"])
def test_the_tv_shows_the_gms_arrow_unless_someone_in_it_is_hidden(cli, diner, tv, secret):
    gm, screen = diner(), tv()
    line_up(gm, "Anvil Annie", "Baron Blight")
    expect(screen.locator(".arrow")).to_have_count(1)
    cli(f"fight edit f {secret} hidden=yes")
    expect(screen.locator(".token")).to_have_count(9)
    expect(screen.locator(".arrow")).to_have_count(0)
    expect(gm.locator(".arrow")).to_have_count(1)


def test_odds_reach_a_phone_once_the_gm_reveals_the_villain(diner, visit):
    gm = offer_seats(diner())
    phone = sit(visit, "Anvil Annie")
    tap(phone, "Target Baron Blight")
    expect(task(phone)).to_contain_text("ordinary target")
    expect(task(phone)).not_to_contain_text("%")
    press(gm, "Edit: Baron Blight")
    gm.get_by_label("Revealed").check()
    press(gm, "Save", exact=True)
    expect(task(phone)).to_contain_text("95%")
    expect(task(phone)).not_to_contain_text("ordinary target")


def test_the_knockdown_is_the_attacking_players_choice(diner, visit, stored):
    gm = offer_seats(diner())
    phone = sit(visit, "Anvil Annie")
    tap(phone, "Target Baron Blight")
    trade(phone, 0)
    tap(phone, "Send to the GM")
    expect(button(gm, "Approve")).to_be_visible()
    press(gm, "Real dice")
    show_die(phone, 15)
    answer(phone, "Keep it")
    press(gm.locator(".faces"), "10", exact=True)
    expect(gm.locator(".awaited")).to_contain_text("Anvil Annie")
    answer(phone, "Knock down")
    expect(last_entry(phone)).to_contain_text("prone")
    assert stored("Baron Blight")["conditions"] == ["prone"]
