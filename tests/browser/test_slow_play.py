"""A player who comes and goes."""

import re

from playwright.sync_api import expect

from tests.browser.phones import offer_seats, sit, tap, task

# Playwright's pages are always in sight.
HIDE = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def missed(phone):
    return phone.get_by_role("region", name="While you were away")


def test_a_player_who_returns_is_told_what_happened_and_what_is_wanted(cli, diner, visit):
    offer_seats(diner())
    cli("fight initiative f baron=50 anvil=40")
    cli("fight remind f baron 'Seen before' --shown")
    phone = sit(visit, "Anvil Annie")
    expect(phone).to_have_title("f: Knockback")
    expect(missed(phone)).to_have_count(0)

    link = phone.url
    phone.goto("about:blank")
    for words in ("First missed", "Then missed"):
        cli(f"fight remind f baron '{words}' --shown")
    cli("fight next f")
    phone.goto(link)
    expect(missed(phone)).to_contain_text(re.compile("First missed.*Then missed"))
    expect(missed(phone)).not_to_contain_text("Seen before")
    expect(task(phone)).to_be_in_viewport()
    expect(phone).to_have_title("● Your turn! f: Knockback")
    tap(phone, "Caught up")
    phone.reload()
    expect(task(phone)).to_be_visible()
    expect(missed(phone)).to_have_count(0)


def test_a_tab_that_is_out_of_sight_calls_its_player_back(cli, diner, visit):
    gm = offer_seats(diner())
    cli("fight initiative f baron=50 anvil=40")
    phone = sit(visit, "Anvil Annie")
    phone.evaluate(HIDE, True)
    cli("fight remind f baron Meanwhile --shown")
    attack = {"do": "attack", "attacker": "anvil", "targets": [{"who": "baron"}], "wait": True}
    assert gm.request.post(
        gm.url.replace("#f", "api/v1/fights/f/actions"), data={"action": attack}
    ).ok
    expect(phone).to_have_title("● Your die! f: Knockback")
    phone.evaluate("() => { const later = Date.now() + 86400e3; Date.now = () => later }")
    phone.evaluate(HIDE, False)
    expect(missed(phone)).to_contain_text("Meanwhile")
