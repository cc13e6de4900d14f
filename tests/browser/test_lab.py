"""House rules, and what they do to a whole fight."""

import csv
import json
import re
import tomllib
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect

from tests.browser.hands import (
    PHONE,
    both_hosts,
    button,
    drop_files,
    last_entry,
    line_up,
    press,
    token,
)
from tests.conftest import ROOT

EXAMPLES = ROOT / "examples/house-rules"
SIMULATING_MS = 120_000  # its processes give way to all else on a busy machine
WATCH_FOR_EFFECTS = (
    "() => new MutationObserver(() => (document.title = 'Animated'))"
    ".observe(document.querySelector('.effects'), {childList: true})"
)
DUELLISTS = {
    "mm3": ("anvil-annie", "baron-blight"),
    "victorious": ("lady-piston", "doctor-miasma"),
}


@pytest.fixture
def duel(cli, visit):
    def open_duel(game="mm3", **settings):
        cli(f"fight new f --game {game}")
        for name, side, x in zip(DUELLISTS[game], ("heroes", "villains"), (2.5, 7.5), strict=True):
            cli(f"fight add f examples/{game}/{name}.toml --at {x},2.5")
            cli(f"fight edit f {name.split('-')[0]} side={side}")
        return visit("/#f", **settings)

    return open_duel


def ask(page, fights=40, seed=1):
    press(page, "How will this go?")
    page.get_by_label("Fights", exact=True).fill(str(fights))
    page.get_by_label("Seed").fill(str(seed))


def run(page):
    press(page, "Run", exact=True)
    expect(button(page, "CSV")).to_be_visible(timeout=SIMULATING_MS)


def run_to_the_end(page):
    run(page)
    expect(page.get_by_role("progressbar")).to_have_count(0, timeout=SIMULATING_MS)


def load(page, within, name):
    with page.expect_file_chooser() as chooser:
        press(within, "Load a file…")
    chooser.value.set_files(EXAMPLES / name)


def downloaded(page, control):
    with page.expect_download() as download:
        control.click()
    return download.value.path().read_text("utf-8-sig")


def figure(page, label):
    return page.get_by_role("row").filter(has=page.get_by_role("rowheader", name=label))


def spills(page):
    return page.get_by_role("dialog").evaluate("each => each.scrollWidth > each.clientWidth")


@pytest.mark.parametrize(("game", "screen"), [("mm3", {}), ("victorious", PHONE)])
def test_the_answer_is_the_command_lines(cli, duel, saved, game, screen):
    page = duel(game, **screen)
    before = saved()
    ask(page)
    expect(page.get_by_label("Trade: villains")).to_have_count(int(game == "mm3"))
    run_to_the_end(page)
    report = json.loads(cli("simulate f --fights 40 --seed 1 --json").stdout)
    expect(page.locator(".headline")).to_have_text(report["headline"])
    on = report["variants"][0]
    low, high = on["intervals"]["mean_rounds"]
    mean = f"{on['mean_rounds']:.1f} ({low:.1f}-{high:.1f})"
    expect(figure(page, "Rounds, mean").get_by_role("cell").first).to_have_text(mean)
    expect(page.locator(".small-print")).to_contain_text("Left out:")
    expect(page.locator(".caveats p")).to_have_text(report["caveats"])
    heights = page.locator(".lengths i.variant-0").evaluate_all(
        "all => all.map(i => i.offsetHeight)"
    )
    assert max(heights) > 20
    assert not spills(page)
    rows = csv.reader(downloaded(page, button(page, "CSV")).splitlines())
    assert ["With knockback", "40", "Rounds, mean", f"{on['mean_rounds']:.6g}"] in [
        row[:4] for row in rows
    ]
    assert "this fight takes" in downloaded(page, button(page, "Markdown"))
    assert "<svg" in downloaded(page, button(page, "SVG"))
    assert saved() == before


def test_tactics_are_set_for_each_side(duel):
    page = duel()
    ask(page, fights=5)
    page.get_by_label("Trade: heroes").select_option("The most")
    page.get_by_role("combobox", name="Trade", exact=True).select_option("2")
    page.get_by_label("Knockdown").select_option("Always")
    run_to_the_end(page)
    expect(page.locator(".small-print")).to_contain_text(
        "Trade: heroes, the most allowed; villains, 2 or the cap. Knockdown is always taken."
    )


def test_play_goes_on_while_it_runs(diner):
    page = diner()
    ask(page, fights=100_000)
    run(page)
    press(page, "Back to the fight")
    news = page.get_by_role("complementary", name="Simulation")
    expect(news).to_contain_text("this fight takes")
    expect(news).not_to_contain_text("has changed")
    line_up(page, "Anvil Annie", "Baron Blight")
    press(page, "Roll it!")
    expect(last_entry(page)).to_contain_text("Anvil Annie")
    expect(news).to_contain_text("The fight has changed")
    press(page, "Undo")
    expect(news).not_to_contain_text("has changed")
    press(news, "Stop")
    expect(news).to_contain_text("Stopped after", timeout=SIMULATING_MS)
    press(page, "How will this go?")
    expect(page.locator(".small-print")).to_contain_text("of 100,000 fights")
    page.keyboard.press("Escape")
    press(page, "Forget the simulation")
    expect(news).to_have_count(0)


def test_a_fight_with_one_side_is_named_as_such(cli, duel):
    page = duel(expected=["422"])
    cli("fight edit f baron side=heroes")
    press(page, "How will this go?")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("only one side")


def test_two_rule_sets_are_compared_and_one_adopted(cli, duel, saved):
    page = duel(**PHONE)
    cli("fight options f breakthrough=yes")
    expect(last_entry(page)).to_contain_text("Changed the rules")
    ask(page, fights=10)
    page.get_by_label("Compare two rule sets").check()
    first, second = (page.get_by_role("group", name=f"{n} rule set") for n in ("First", "Second"))
    expect(first.get_by_label("Breakthrough")).to_be_in_viewport()
    first.get_by_label("Knockback rule").uncheck()
    load(page, second, "mm3-ten-feet.toml")
    expect(second.get_by_label("Feet per point")).to_have_value("10")
    run_to_the_end(page)
    expect(page.locator(".headline")).to_contain_text("“New rules” rather than “Ten feet a point”")
    expect(figure(page, "Throws").locator("b").first).to_have_text("0.0")
    assert not spills(page)
    cli("fight options f free_ranks=2")
    expect(page.locator(".answer")).to_contain_text("The fight has changed")
    press(page, "Adopt: Ten feet a point")
    asked = page.get_by_role("dialog", name="Adopt")
    lines = ["Feet per point: from 15 ft to 10 ft", "Free ranks: 2"]
    expect(asked.get_by_role("listitem")).to_have_text([re.compile(f"^{each}") for each in lines])
    press(asked, "Adopt", exact=True)
    expect(figure(page, "For this fight").get_by_role("cell").last).to_contain_text("In use")
    options = saved()["options"]
    assert [options[name] for name in ("feet_per_point", "breakthrough", "free_ranks")] == [
        10,
        True,
        2,
    ]
    assert saved()["rules_name"] == "Ten feet a point"


def test_changed_rules_are_tried_before_they_are_kept(duel, saved):
    page = duel("victorious", expected=["422"])
    press(page, "Rules")
    page.get_by_label("Falling damage").fill("lots")
    press(page, "Try them out")
    expect(page.locator(".blame")).to_be_visible()
    page.get_by_label("Falling damage").fill("1d6")
    press(page, "Try them out")
    expect(page.get_by_role("columnheader")).to_have_text(
        ["New rules", "Old rules"], timeout=SIMULATING_MS
    )
    expect(page.get_by_role("dialog")).to_have_count(1)
    expect(page.get_by_label("Falling damage").first).to_have_value("1d6")
    assert saved()["options"]["fall_damage"] is None


def open_simulated(page, which):
    ask(page, fights=10)
    run_to_the_end(page)
    press(page, which)
    page.get_by_role("dialog").last.get_by_label("Name").fill("g")
    press(page, "Save and open")
    panel = page.get_by_role("region", name="Simulated fight")
    expect(panel).to_contain_text("Step 0 of")
    return panel


def test_a_simulated_fight_is_stepped_through(cli, duel, saved, visit):
    page = duel()
    panel = open_simulated(page, "Longest: With knockback")
    cli("fight present g")
    tv = visit("/players")
    expect(token(tv, "Anvil Annie")).to_be_visible()
    press(page, "Next step")
    expect(panel).to_contain_text("Step 1 of")
    press(page, "Back", exact=True)
    expect(panel).to_contain_text("Step 0 of")
    page.evaluate(WATCH_FOR_EFFECTS)
    press(page, "Next hit")
    expect(page).to_have_title("Animated")
    expect(page.locator(".log > .blow")).to_have_count(1)
    headline = saved("g")["log"][-1]["entry"]["headline"]
    for screen in (page, tv):
        expect(screen.locator(".splash")).to_have_text(headline)
        expect(screen.locator(".trail")).to_have_count(1)
    press(page, "Play", exact=True)
    expect(page.locator(".log > .blow").nth(1)).to_be_visible()
    press(page, "Pause")
    while (replay := saved("g")["replay"])["step"] < replay["steps"]:
        cli("fight redo g")
    expect(panel).to_contain_text("The end")
    expect(button(page, "Next step")).to_be_disabled()
    page.go_back()
    expect(page.get_by_role("complementary", name="Simulation")).to_contain_text("this fight takes")
    expect(panel).to_have_count(0)


def test_a_stray_press_does_not_drop_the_steps_to_come(duel, saved):
    page = duel("victorious", **PHONE)
    panel = open_simulated(page, "Median: Without knockback")
    assert saved("g")["options"]["knockback"] is False
    press(page, "Next step")
    press(page, "Next turn")
    expect(page.locator(".toast")).to_contain_text("would drop the rest")
    assert saved("g")["replay"]["step"] == 1
    press(page, "Rules")
    page.get_by_label("Feet per point").fill("2")
    press(page, "Save", exact=True)
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("drops the steps")
    page.keyboard.press("Escape")
    assert saved("g")["replay"]["step"] == 1
    press(panel, "Take over")
    expect(panel).to_have_count(0)
    press(page, "Next turn")
    press(page, "Undo")
    expect(button(page, "Redo")).to_be_enabled()
    assert saved("g")["replay"] is None


@both_hosts
def test_rules_load_and_download_and_say_where_they_differ(diner, saved):
    page = diner(expected=["422"])
    press(page, "Rules")
    expect(page.locator(".option")).to_have_count(len(saved()["options"]))
    expect(page.locator(".tally")).to_contain_text("2 options differ")
    load(page, page, "victorious-short-throws.toml")
    expect(page.locator(".toast")).to_contain_text("This is for Victorious")
    load(page, page, "mm3-ten-feet.toml")
    expect(page.locator(".changed")).to_have_count(3)
    expect(page.locator(".changed").last).to_have_text(re.compile("Feet per point.*source: 15"))
    page.get_by_label("Free ranks").fill("2")
    assert tomllib.loads(downloaded(page, button(page, "Download as a file"))) == saved()[
        "options"
    ] | {
        "game": "mm3",
        "name": "Ten feet a point",
        "feet_per_point": 10,
        "free_ranks": 2,
    }
    assert saved()["options"]["feet_per_point"] == 15
    press(page, "Save", exact=True)
    expect(last_entry(page)).to_contain_text("Changed the rules")
    options = saved()["options"]
    assert [options[name] for name in ("feet_per_point", "breakthrough")] == [10, True]


def test_the_tips_use_the_fights_own_numbers(cli, diner):
    page = diner()
    cli("fight attack f annie baron --trade 3 --roll attack=15 --auto")
    tip = last_entry(page).locator("abbr", has_text="M23").first
    expect(tip).to_have_attribute("title", re.compile("flies 15 ft per point"))
    cli("fight options f feet_per_point=10")
    tip = page.locator("abbr", has_text="M23").first
    expect(tip).to_have_attribute("title", re.compile("flies 10 ft per point.*15 in the source"))
    press(page, "Rules")
    page.get_by_label("Feet per point").fill("7")
    page.get_by_text("Read the rules, in these numbers").click()
    expect(page.get_by_role("dialog").get_by_text("flies 7 ft per point")).to_be_visible()


def test_the_quick_rulings_tips_use_its_house_rules(visit):
    page = visit("/quick")
    page.get_by_text("House rules", exact=True).click()
    page.get_by_label("Feet per point").fill("10")
    tip = page.locator("abbr", has_text="M23").first
    expect(tip).to_have_attribute("title", re.compile("flies 10 ft per point"))


def test_dropped_rules_are_loaded(glasshouse, saved):
    def drop(*names):
        files = [EXAMPLES / f"victorious-{name}.toml" for name in names]
        drop_files(page, {file.name: file.read_bytes() for file in files})

    page = glasshouse()
    for name, feet in (("short-throws", 2), ("as-written", 5)):
        drop(name)
        expect(page.locator(".loaded")).to_be_visible()
        press(page, "Save", exact=True)
        expect(page.get_by_role("dialog")).to_have_count(0)
        assert saved()["options"]["feet_per_point"] == feet
    drop("short-throws", "penny-dreadful")
    expect(page.get_by_label("Name").last).to_have_value("Penny dreadful")
    page.evaluate("location.hash = ''")
    expect(page.locator(".home")).to_be_visible()
    drop("short-throws")
    expect(page.locator(".toast")).to_contain_text("These are house rules. Open a fight")


def test_a_character_file_is_not_taken_for_rules(diner):
    page = diner()
    drop_files(page, {"m.toml": b'game = "mm3"\nname = "Mesmer"\n[[attacks]]\nname = "Gaze"\n'})
    expect(page.get_by_role("dialog")).to_contain_text("Mesmer")
    expect(page.locator(".house-rules")).to_have_count(0)


def changed(field):
    if field["kind"] == "choice":
        return next(each for each in field["choices"] if each != field["default"])
    return {"flag": not field["default"], "dice": "1d6"}.get(field["kind"], 3)


@pytest.mark.parametrize("game", DUELLISTS)
def test_the_handout_is_one_page_however_much_is_changed(duel, server, game):
    page = duel(game)
    with urlopen(f"{server.url}/api/v1/catalogue") as reply:
        fields = json.load(reply)["games"][game]["options"]
    page.evaluate("() => { window.print = () => (document.title = 'Printed') }")
    for count in sorted({0, 6, len(fields)}):  # past six, the type is smaller
        rules = {"game": game, "name": f"{count} " + "Very long name " * 5}
        rules |= {field["name"]: changed(field) for field in fields[:count]}
        drop_files(page, {"rules.json": json.dumps(rules).encode()})
        expect(page.locator(".handout h1")).to_contain_text(f"Knockback: {count} Very")
        expect(page.locator(".handout li")).to_have_count(count)
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 1, count
    press(page, "Print a handout")
    expect(page).to_have_title("Printed")
    page.emulate_media(media="print")
    expect(page.locator("body > :visible")).to_have_class(["handout"])
    page.keyboard.press("Escape")
    expect(page.locator(".handout")).to_have_count(0)
