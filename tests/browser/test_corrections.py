"""Second thoughts about a hit: other dice, a reroll, or other choices."""

from playwright.sync_api import expect

from tests.browser.hands import die_box, last_entry, line_up, press, trade, type_dice


def faces(saved):
    *_, hit = (each["entry"] for each in saved()["log"] if each["entry"].get("dice"))
    return {die["key"]: (die["face"], die["reroll"]) for die in hit["dice"]}


def test_the_last_hit_can_be_corrected_marked_and_copied(cli, diner, stored):
    page = diner(permissions=["clipboard-read", "clipboard-write"])
    cli("fight attack f anvil baron --trade 6 --roll attack=1")
    expect(last_entry(page)).to_contain_text("misses")
    press(page, "Hero point", exact=True)
    page.get_by_label("The reroll shows").fill("4")
    press(page, "Reroll", exact=True)
    press(page, "Roll the rest for us")
    expect(last_entry(page)).to_contain_text("into the back wall")
    page.get_by_text("What was struck").click()
    page.get_by_label("The back wall gives way").click()
    expect(last_entry(page).locator("summary").first).not_to_contain_text("into the back wall")
    assert stored("Baron Blight")["at"][0] > 100
    press(page, "Change a die")
    page.get_by_label("really showed").fill("20")
    press(page, "Rule again")
    expect(last_entry(page)).to_contain_text("Critical hit!")
    press(page, "Copy as Markdown")
    expect(page.get_by_text("Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()").startswith("**Critical hit!")


def test_a_reroll_is_offered_for_the_heros_failed_check_and_only_once(cli, diner, saved):
    cli("fight attack f baron slipstream --attack cane --roll attack=19 --roll toughness=9")
    page = diner()
    press(page, "Hero point", exact=True)
    own = page.get_by_role("radio", name="Slipstream")
    expect(own).to_be_checked()
    page.get_by_label("The reroll shows").fill("20")
    press(page, "Reroll", exact=True)
    expect(last_entry(page)).to_contain_text("Hero point spent")
    assert faces(saved) == {"attack": (19, None), "toughness": (9, 20)}
    press(page, "Hero point", exact=True)
    expect(own).to_be_disabled()
    expect(page.get_by_role("radio", name="Baron Blight")).not_to_be_checked()


def test_a_reroll_by_us_leaves_the_later_dice_to_the_table(diner):
    page = diner()
    line_up(page, "Anvil Annie", "Baron Blight")
    type_dice(page, ("to hit", 1))
    press(page, "Hero point", exact=True)
    press(page, "Reroll", exact=True)
    expect(die_box(page, "Toughness against the hit")).to_be_visible()


def test_a_hit_is_edited_with_its_dice_kept_after_the_next_turn(cli, diner, saved, stored):
    cli("fight initiative f anvil=40 slipstream=39")
    cli("fight attack f anvil baron --trade 6 --roll attack=15 --roll toughness=18 --seed 1")
    cli("fight next f")
    page = diner()
    press(page, "Edit this hit")
    expect(page.get_by_role("radio", name="Trade 6,")).to_be_checked()
    expect(page.locator(".reach")).to_have_text("65.5 ft")
    trade(page, 2)
    press(page, "Rule again")
    expect(page.locator(".three")).to_be_visible()
    assert (faces(saved)["attack"], faces(saved)["toughness"]) == ((15, None), (18, None))
    assert stored("Baron Blight")["at"] == [47.5, 57.5]


def test_other_debris_dice_are_asked_for_afresh(glasshouse):
    page = glasshouse()
    line_up(page, "Lady Piston", "Doctor Miasma")
    page.get_by_label("Damage that got through").fill("3")
    page.get_by_label("Debris damage to the ferns").fill("1d4")
    type_dice(page, ("Constitution save", 2), ("the ferns", 3), ("to land", 20))
    page.get_by_text("What was struck").click()
    page.get_by_label("Debris damage to the ferns").fill("4d6")
    page.keyboard.press("Enter")
    expect(die_box(page, "4d6")).to_be_visible()


def test_refused_debris_does_not_stay_in_its_box(cli, glasshouse):
    cli("fight attack f lady miasma --damage-taken 3 --roll save=2 --seed 1")
    page = glasshouse(expected=["422"])
    page.get_by_text("What was struck").click()
    debris = page.get_by_label("Debris damage to the ferns")
    debris.fill("1d6 fire")
    page.keyboard.press("Tab")
    expect(page.locator(".toast")).to_contain_text("is not a number or dice")
    expect(debris).to_have_value("")


def test_a_manoeuvre_asks_for_its_die_and_takes_a_reroll(cli, diner, stored):
    cli("fight edit f slipstream --add prone")
    page = diner()
    page.locator(".nameplate", has_text="Slipstream").click()
    press(page, "Spring up")
    press(page, "1", exact=True)
    press(page, "Hero point", exact=True)
    page.get_by_label("The reroll shows").fill("20")
    assert stored("Slipstream")["conditions"] == ["prone"]
    press(page, "Reroll", exact=True)
    expect(last_entry(page)).to_contain_text("Hero point spent")
    assert stored("Slipstream")["conditions"] == []
