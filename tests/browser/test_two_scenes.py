"""Two phones play two scenes, and the GM mends nothing by hand."""

import json

from playwright.sync_api import expect

from tests.browser.hands import button, last_entry, line_up, press, type_dice
from tests.browser.phones import offer_seats, own_hero, show_die, sit, tap, task
from tests.browser.test_actions import SMALL, dialog, give, tap_more

GUARD = {"name": "Guard", "side": "villains", "minion": True, "toughness": -5}
PLAYED = {"attack", "manoeuvre", "delay", "step_in", "next"}


def is_up(gm, name):
    expect(gm.locator(".who-is-up")).to_contain_text(name)


def approve(gm, phone, face, part=task):
    """With real dice all round. A die whose DC is secret is shown before it is kept."""
    tap(part(phone), "Send to the GM")
    expect(button(gm, "Approve")).to_be_visible()
    press(gm, "Real dice")
    show_die(phone, face)
    tap(phone, "Keep it")


def since_initiative(fight):
    kinds = [each["kind"] for each in fight["log"]]
    log = fight["log"][kinds.index("initiative") + 1 :]
    assert [each["entry"]["warnings"] for each in log if each["entry"].get("warnings")] == []
    assert {each["kind"] for each in log} <= PLAYED
    return [each["kind"] for each in log]


def test_two_phones_play_two_scenes(cli, diner, visit, saved, tmp_path):
    for extra in ("migraine", "belle", "slipstream", "penny"):
        cli(f"fight remove f {extra}")
    cli("fight edit f anvil takedown=1")
    cli("fight edit f nelson at=32.5,62.5")
    for number, at in enumerate(("27.5,62.5", "27.5,67.5", "32.5,67.5"), 1):
        cli(f"fight edit f 'goon {number}' at={at}")
    cli("fight initiative f anvil=50 nelson=40 'goon 1'=30 baron=20")
    gm = offer_seats(diner())
    anvil, nelson = (sit(visit, name, **SMALL) for name in ("Anvil Annie", "Half Nelson"))

    tap_more(anvil, "Delay")
    expect(task(nelson)).to_contain_text("Your turn")
    tap(nelson, "Target Baron Blight")
    tap_more(nelson, "Feint")
    approve(gm, nelson, 18, dialog)
    give(gm, ("against Half Nelson", 3))
    expect(last_entry(anvil)).to_contain_text("Half Nelson feints Baron Blight")
    tap(nelson, "End my turn")
    is_up(gm, "Goon")
    tap(anvil, "Step in")
    tap(anvil, "Defend")
    tap(anvil, "End my turn")
    is_up(gm, "Goon")
    line_up(gm, "Goon 1", "Half Nelson")
    gm.get_by_label("With the rest of the group").check()
    type_dice(gm, ("Goon 1", 2), ("Goon 2", 3), ("Goon 3", 4))
    expect(last_entry(gm).locator("summary")).to_have_count(3)
    press(gm, "Next turn")
    is_up(gm, "Baron Blight")
    press(gm, "Defend: Baron Blight")
    expect(last_entry(gm)).to_contain_text("Defends")
    press(gm, "Next turn")
    expect(task(nelson)).to_contain_text("Your turn")
    assert since_initiative(saved()).count("next") == 4

    press(gm, "Next scene")
    press(gm, "Start as they are")
    expect(anvil.get_by_role("heading", name="f 2")).to_be_visible()
    (guards := tmp_path / "guard.json").write_text(json.dumps(GUARD))
    cli("fight add 'f 2' --copies 4", guards)
    cli("fight initiative 'f 2' anvil=50 nelson=40 'guard 1'=30")

    tap(anvil, "Target Guard 1")
    approve(gm, anvil, 15)
    give(gm, ("Toughness", 10))
    expect(button(anvil, "Takedown: Guard 2")).to_have_attribute("aria-pressed", "true")
    approve(gm, anvil, 1)
    expect(task(anvil)).to_contain_text("Anything else?")
    tap_more(anvil, "Extra effort: one more action")
    tap(anvil, "Target Guard 2")
    approve(gm, anvil, 15)
    give(gm, ("Toughness", 10))
    expect(button(anvil, "Takedown: Guard 3")).to_have_attribute("aria-pressed", "true")
    tap(anvil, "Back")
    tap(anvil, "End my turn")
    tap(nelson, "End my turn")
    is_up(gm, "Guard")
    expect(own_hero(anvil)).to_contain_text("fatigue as the next turn starts")
    press(gm, "Next turn")
    expect(task(anvil)).to_contain_text("Your turn")
    expect(own_hero(anvil)).to_contain_text("fatigued")
    second = saved("f 2")
    assert since_initiative(second) == ["attack", "attack", "manoeuvre", "attack", *["next"] * 3]
    assert sum(status["out"] for status in second["status"].values()) == 2
