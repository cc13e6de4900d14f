"""The review of imported characters: the source beside the result, and its questions."""

import json

from playwright.sync_api import expect

from tests.browser.hands import paste, press, token

BLOCK = """Slag Hen PL 8
STR 6, STA 4, AGL 2, DEX 3, FGT 5, INT 0, AWE 1, PRE 2
Advantages: Evasion, Luck 2, <img src=x> Bluff
Offense: Init +2, Unarmed +5 (Damage 6)
Defense: Dodge 5, Parry 6, Will 3
"""


def kept(cli):
    return json.loads(cli("roster list --json").stdout)["characters"]


def test_a_question_is_answered_beside_its_line(cli, visit, stored):
    cli("fight new f --game mm3")
    page = visit("/#f")
    page.locator(".table").wait_for()
    paste(page, BLOCK)
    source = page.get_by_role("region", name="The source")
    expect(source.locator("p mark")).to_have_text(["Luck 2", "img src=x> Bluff"])
    expect(source.locator("p:has-text('Dodge 5') + .asked")).to_contain_text("Toughness")
    expect(page.locator(".summary")).to_contain_text("Unarmed +5: Damage 6, DC 21")
    press(page, "Add, and keep in roster")
    expect(page.locator(".problem")).to_contain_text("Answer that first")
    assert kept(cli) == []
    source.get_by_label("Answer").fill("9")
    page.get_by_role("dialog").get_by_label("Side").select_option("heroes")
    page.get_by_label("Strength", exact=True).fill("8")
    expect(page.locator(".summary")).to_contain_text("Damage 8, DC 23")
    press(page, "Add, and keep in roster")
    expect(token(page, "Slag Hen")).to_be_visible()
    assert stored("Slag Hen")["toughness"] == kept(cli)[0]["toughness"] == 9
    assert stored("Slag Hen")["other_traits"][0] == "Luck 2"
    assert stored("Slag Hen")["hero_points"] == 1


def test_one_choice_can_answer_a_whole_column(cli, visit):
    page = visit()
    page.locator(".home").wait_for()
    paste(page, "Name,Tou,Weight\nAnt,#N/A,350\nBee,2,350\nCow,3,700\nDoe,#REF!,90 lb")
    press(page, "lb: Mass 3")
    press(page, "kg: Mass 4")
    press(page, "The same for 2 more")
    page.get_by_role("group", name="#N/A").get_by_role("button", name="Leave it as read").click()
    page.get_by_role("checkbox", name="Doe").uncheck()
    press(page, "Keep in the roster")
    expect(page.locator(".toast")).to_contain_text("Kept 3")
    assert [(each["name"], each["mass"]) for each in kept(cli)] == [
        ("Ant", 4),
        ("Bee", 4),
        ("Cow", 5),
    ]
