"""A tap does one thing, once, and says so."""

import pytest
from playwright.sync_api import expect

from tests.browser.hands import (
    PHONE,
    button,
    last_entry,
    line_up,
    on_screen,
    press,
    token,
    type_dice,
)
from tests.browser.phones import answer, offer_seats, question, show_die, sit, tap, task

LOSSY = {"expected": ["net::ERR_"]}
SHORT_PHONE = PHONE | {"viewport": {"width": 390, "height": 720}}


def lose_one_reply(page, address):
    """The request arrives and is carried out."""

    def lose(route):
        if route.request.method != "POST" or lost:
            return route.continue_()
        lost.append(route.fetch().status)
        return route.abort()

    lost = []
    page.route(address, lose)
    return lost


@pytest.fixture
def piston(glasshouse, visit):
    """The GM, and a phone that is asked for its attack's first die."""
    gm = offer_seats(glasshouse(), trust=True)
    phone = sit(visit, "Lady Piston", **SHORT_PHONE)
    tap(phone, "Target Doctor Miasma")
    tap(phone, "Attack!")
    expect(question(phone)).to_be_visible()
    return gm, phone


def test_a_double_tap_presses_one_key(visit):
    phone = visit("/quick", **PHONE)
    # As a phone that does not count its taps sends them, the second on whatever has come there.
    presses = phone.evaluate(
        """async () => {
          const { button } = await import("./static/js/ui/controls.js");
          const { create } = await import("./static/js/ui/dom.js");
          const pressed = [];
          for (const [label, clientX] of [["first", 50], ["second", 55], ["elsewhere", 200]]) {
            const key = document.body.appendChild(create(button(label, () => pressed.push(label))));
            key.dispatchEvent(new PointerEvent("pointerdown", {pointerType: "touch"}));
            key.dispatchEvent(new MouseEvent("click", {detail: 1, clientX}));
            key.dispatchEvent(new PointerEvent("pointerup", {bubbles: true}));
            key.remove();
          }
          return pressed;
        }"""
    )
    assert presses == ["first", "elsewhere"]


def test_nothing_lies_over_a_real_dies_keys_on_a_short_phone(piston):
    _, phone = piston
    expect(button(phone, "Roll ")).to_be_in_viewport(ratio=1)
    question(phone).locator("summary").tap()
    keys = phone.locator(".faces button")
    expect(keys.last).to_be_in_viewport(ratio=0.9)
    on_top = """keys => keys.map((key) => {
      const { x, y, width, height } = key.getBoundingClientRect();
      return document.elementFromPoint(x + width / 2, y + height / 2).textContent })"""
    assert keys.evaluate_all(on_top) == [str(face) for face in range(1, 21)]


@pytest.mark.parametrize("how", ["Undo", "Cancel"])
def test_a_phone_drops_a_die_that_no_longer_counts(piston, how):
    gm, phone = piston
    show_die(phone, 19)
    if how == "Undo":
        press(gm, "Roll the rest for everyone")
        expect(last_entry(phone)).to_contain_text("Doctor Miasma")
    expect(phone.locator(".rolled .die")).to_have_text("19")
    press(gm, how, exact=True)
    expect(phone.locator(".rolled")).to_have_count(0)


def test_the_gm_rolls_for_one_phone_and_leaves_the_others_their_dice(cli, diner, visit):
    for extra in ("anvil", "migraine", "belle", "baron", "'goon 1'", "'goon 2'", "'goon 3'"):
        cli(f"fight remove f {extra}")
    cli("fight edit f slipstream at=22.5,67.5")
    cli("fight edit f nelson at=27.5,72.5")
    gm = offer_seats(diner())
    asleep, awake = sit(visit, "Slipstream"), sit(visit, "Half Nelson")
    token(gm, "Penny Dynamite").locator(".emblem").click()
    gm.mouse.click(*on_screen(gm, 27.5, 65))
    expect(gm.locator(".token.target")).to_have_count(2)
    press(gm, "Roll it!")
    expect(question(asleep)).to_contain_text("Dodge")
    press(gm, "Roll this die for Slipstream")
    expect(question(asleep)).to_contain_text("Toughness")
    press(gm, "Roll all for Slipstream")
    expect(question(asleep)).to_have_count(0)
    expect(gm.locator(".awaited")).to_have_count(1)
    expect(question(awake)).to_contain_text("Dodge")
    answer(awake, "Roll ", exact=False)


def test_a_total_is_mended_as_it_is_listed(glasshouse, saved):
    page = glasshouse()
    line_up(page, "Lady Piston", "Doctor Miasma")
    type_dice(page, ("to hit", 19), ("damage", 7))
    press(page, "Roll the rest for us")
    press(page, "Change a die")
    page.get_by_role("radio", name="damage: 13").check()
    page.get_by_label("The total of 2d6+6").fill("12")
    press(page, "Rule again")
    expect(page.locator("dialog")).to_have_count(0)
    pending, dice = saved()["pending"], saved()["log"][-1]["entry"]["dice"]
    assert (pending, {die["key"]: die["face"] for die in dice}["damage"]) == (None, 12)


def test_a_new_fight_whose_reply_is_lost_opens(visit):
    page = visit(**LOSSY)
    lost = lose_one_reply(page, "**/fights")
    press(page, "New fight")
    page.get_by_label("Name").fill("Docks")
    press(page, "Start")
    expect(page.locator(".table h1")).to_contain_text("Docks")
    assert lost == [200]


@pytest.mark.parametrize("dice", ["Roll it!", "Real dice"])
def test_a_hit_whose_reply_is_lost_is_played_once(diner, saved, dice):
    page = diner(**LOSSY)
    lost = lose_one_reply(page, "**/actions?*")
    line_up(page, "Anvil Annie", "Baron Blight")
    with page.expect_response("**/actions?*") as again:
        press(page, dice)
    assert (lost, again.value.status, saved()["version"]) == ([200], 200, int(dice == "Roll it!"))
    expect(page.locator(".toast")).to_have_count(0)


def test_a_move_and_an_approval_whose_replies_are_lost_are_done(cli, diner, visit):
    cli("fight initiative f anvil=90 --seed 1")
    gm = offer_seats(diner(expected=["net::ERR_", "404"]))
    phone = sit(visit, "Anvil Annie", **LOSSY)
    expect(button(phone, "Brace")).to_contain_text("ends your turn")
    lost = lose_one_reply(phone, "**/seat/actions")
    tap(phone, "Move", exact=True)
    phone.touchscreen.tap(*on_screen(phone, 17.5, 47.5))
    with phone.expect_response("**/seat/actions") as again:
        tap(phone, "Move here")
    assert (lost, again.value.status) == ([200], 200)
    expect(task(phone)).to_contain_text("Your turn")
    tap(phone, "Target Baron Blight")
    tap(phone, "Send to the GM")
    lose_one_reply(gm, "**/proposals/*")
    with gm.expect_response("**/proposals/*"):
        press(gm, "Approve")
    expect(question(phone)).to_be_visible()
    expect(gm.locator(".awaited")).to_be_visible()
    assert gm.locator(".toast").count() == phone.locator(".toast").count() == 0


@pytest.mark.parametrize("is_watched", [True, False], ids=["in sight", "hidden"])
def test_a_second_tab_follows_a_fight_that_is_deleted_and_restored(
    cli, diner, tmp_path, is_watched
):
    backup = tmp_path / "f.knockback"
    page = diner()
    backup.write_bytes(page.request.get(page.url.split("#")[0] + "api/v1/fights/f/export").body())
    cli("fight remove f baron")
    expect(token(page, "Anvil Annie")).to_be_visible()
    expect(token(page, "Baron Blight")).to_have_count(0)
    hide = """hidden => {
      Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
      document.dispatchEvent(new Event("visibilitychange")) }"""
    page.evaluate(hide, not is_watched)
    cli("fight delete f --yes")
    cli("fight restore", backup)
    page.evaluate(hide, False)
    expect(token(page, "Baron Blight")).to_be_visible()


def test_a_phone_tries_as_often_after_a_long_silence_as_after_a_short_one(cli, tv):
    cli("fight new f --example diner")
    phone = tv(**PHONE | LOSSY)
    phone.clock.install()
    phone.route("**/table/changes*", lambda route: None)
    phone.reload()
    phone.clock.run_for(120_000)
    expect(phone.get_by_text("Reconnecting")).to_be_visible()
    phone.clock.pause_at(phone.evaluate("Date.now()") / 1000 + 1)
    phone.unroute("**/table/changes*")
    phone.clock.run_for(5000)
    expect(token(phone, "Anvil Annie")).to_be_visible()
