"""The GM's side of a fight's memory: causes, one turn each, dice that wait, and the next scene."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.hands import (
    both_hosts,
    button,
    die_box,
    last_entry,
    line_up,
    on_screen,
    pick,
    press,
    type_dice,
)
from tests.browser.phones import offer_seats, own_hero, sit
from tests.browser.test_round import ORDER, act, answer, row

CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}


@pytest.fixture
def started(cli, diner):
    cli(f"fight initiative f {ORDER}")
    return diner


def send(page, **action):
    page.evaluate(
        """action => import("./static/js/server/api.js")
            .then(({ call }) => call("POST", "/fights/f/actions", { body: { action } }))""",
        action,
    )


def is_up(page, name):
    expect(page.locator(".cast .up")).to_contain_text(name)
    expect(last_entry(page)).to_contain_text(re.compile(f"{name}[^.]* (is|are) up"))


def chips(page, name):
    return row(page, name).locator(".chip")


def copied(page, name):
    page.evaluate("navigator.clipboard.writeText('')")
    press(page, name, exact=True)
    expect(page.locator(".toast")).to_contain_text("Copied")
    page.get_by_label("Dismiss").dispatch_event("click")
    return page.evaluate("navigator.clipboard.readText()")


def propose(phone, **action):
    phone.evaluate(
        """async action => {
            const { call } = await import("./static/js/server/api.js");
            const { version } = await call("GET", "/fights/f/players");
            await call("POST", "/seat/actions", { body: { action, version } });
        }""",
        action,
    )


def test_a_condition_has_a_chip_for_each_cause_and_outlives_one(cli, started, stored, tv):
    cli("fight attack f anvil baron --no-knockback --roll attack=15 --roll toughness=8")
    cli("fight attack f madame baron --roll attack=15 --roll affliction=9")
    page, players = started(), tv()
    dazed = chips(page, "Baron Blight").filter(has_text="dazed")
    expect(dazed).to_have_text([re.compile("from damage"), re.compile("Madame Migraine.*shaken")])
    expect(chips(players, "Baron Blight").filter(has_text="dazed")).to_have_count(1)
    dazed.first.click()
    expect(dazed).to_have_text([re.compile("Madame Migraine")])
    assert "dazed" in stored("Baron Blight")["conditions"]


def test_a_hold_says_who_holds_whom(started):
    page = started()
    line_up(page, "Half Nelson", "Wrecking Belle")
    press(page, "Grab: Half Nelson")
    answer(page, "to hit", 12)
    answer(page, "against the grab", 5)
    expect(chips(page, "Wrecking Belle").first).to_contain_text("held by Half Nelson")
    expect(chips(page, "Half Nelson").first).to_contain_text("holding Wrecking Belle")


def test_on_ones_own_turn_a_condition_can_last_through_this_turn_or_the_next(started):
    page = started()
    for condition, until in (("blind", "the next turn"), ("hindered", "this turn")):
        press(page, "Remember: Madame Migraine")
        press(page, condition, exact=True)
        page.get_by_label("Until").select_option(label=f"the end of {until}")
        act(page, "Add", exact=True)
    own = chips(page, "Madame Migraine")
    expect(own).to_have_count(2)
    for _ in range(8):
        act(page, "Next turn")
        expect(own).to_have_text([re.compile("^blind")])
    is_up(page, "Madame Migraine")
    act(page, "Next turn")
    expect(own).to_have_count(0)


def test_other_traits_show_once_their_owner_is_picked(cli, diner):
    cli("fight edit f baron 'other_traits=Darkvision | <b>Luck</b> 2'")
    page = diner()
    expect(row(page, "Baron Blight")).not_to_contain_text("Other traits")
    pick(page, "Baron Blight")
    page.get_by_text("Other traits", exact=True).click()
    expect(row(page, "Baron Blight").locator("li")).to_have_text(["Darkvision", "<b>Luck</b> 2"])


def test_delay_ready_and_step_in_are_on_the_rows_that_can_use_them(started, saved):
    page = started()
    for label, count in (("Delay:", 1), ("Ready:", 1), ("Step in", 0)):
        expect(page.get_by_role("button", name=label)).to_have_count(count)
    act(page, "Delay: Madame Migraine")
    is_up(page, "Baron Blight")
    expect(row(page, "Madame Migraine")).to_contain_text("waiting")
    press(page, "Ready: Baron Blight")
    page.get_by_label("For what").fill("trip whoever runs")
    act(page, "Ready", exact=True)
    expect(row(page, "Baron Blight")).to_contain_text("used standard")
    act(page, "Step in: Madame Migraine")
    is_up(page, "Madame Migraine")
    expect(row(page, "Baron Blight").locator(".acted")).to_be_visible()
    act(page, "Step in: Baron Blight")
    expect(row(page, "Baron Blight")).to_contain_text("1 extra granted")
    expect(page.get_by_role("button", name="Step in")).to_have_count(0)
    act(page, "Brace: Madame Migraine")
    is_up(page, "Half Nelson")
    assert saved()["turns"]["round"] == 1


def test_retyping_a_total_costs_nobody_a_turn(started):
    page = started()
    press(page, "Initiative", exact=True)
    page.get_by_role("dialog").get_by_label("Madame Migraine").fill("25")
    act(page, "Save", exact=True)
    for name in ("Baron Blight", "Half Nelson", "Penny Dynamite", "Anvil Annie"):
        act(page, "Next turn")
        is_up(page, name)


def test_a_group_takes_one_turn_and_a_bystander_none(cli, diner, tv):
    cli(f"fight initiative f {ORDER.replace('=1', '=99')}")
    page, players = diner(), tv()
    expect(page.locator(".cast .up")).to_contain_text("up now · \u00d7 3")
    expect(players.locator(".cast .up")).to_contain_text("Goon")
    expect(players.locator(".token.up")).to_have_count(3)
    press(page, "Edit: Madame Migraine")
    page.get_by_label("Bystander").check()
    act(page, "Save", exact=True)
    expect(page.locator(".cast > li").last).to_contain_text("Madame Migrainebystander")
    act(page, "Delay: Goon")
    is_up(page, "Baron Blight")
    act(page, "Step in: Goon")
    is_up(page, "Goon")
    act(page, "Next turn")
    is_up(page, "Baron Blight")
    pick(page, "Wrecking Belle")
    expect(row(page, "Wrecking Belle")).to_contain_text("Bruises 0")
    expect(row(page, "Wrecking Belle")).not_to_contain_text("Hero points")
    press(page, "Initiative", exact=True)
    expect(page.get_by_role("dialog").get_by_role("spinbutton")).to_have_count(7)


def test_undo_takes_back_the_last_die_and_then_the_hit(started, saved):
    page, version = started(), saved()["version"]
    line_up(page, "Anvil Annie", "Baron Blight")
    type_dice(page, ("to hit", 15))
    expect(die_box(page, "Toughness")).to_be_focused()
    expect(button(last_entry(page), "Undo")).to_have_count(0)
    page.keyboard.press("Control+z")
    expect(die_box(page, "to hit")).to_have_value("")
    press(page, "Undo")
    expect(page.locator(".toast")).to_contain_text("that was waiting")
    expect(page.locator(".question")).to_have_count(0)
    assert (saved()["version"], saved()["pending"]) == (version, None)


@pytest.mark.parametrize(
    ("choice", "kinds"), [("Roll the rest, and go on", ["attack", "next"]), ("Drop it", ["next"])]
)
def test_next_turn_asks_what_becomes_of_waiting_dice(started, saved, choice, kinds):
    page = started()
    line_up(page, "Anvil Annie", "Baron Blight")
    type_dice(page, ("to hit", 15))
    expect(button(page, "Delay:")).to_be_disabled()
    page.keyboard.press("n")
    press(page, "Keep waiting")
    assert saved()["pending"]
    press(page, "Next turn")
    act(page, choice)
    is_up(page, "Baron Blight")
    assert [each["kind"] for each in saved()["log"]] == ["initiative", *kinds]
    assert saved()["pending"] is None


def test_the_check_that_ends_a_turn_is_finished_and_skips_nobody(cli, started):
    cli("fight attack f madame baron --roll attack=15 --roll affliction=9")
    cli("fight next f")
    page = started()
    act(page, "Next turn")
    press(page, "Next turn")
    expect(page.get_by_role("dialog")).to_contain_text("The turn ends once")
    expect(button(page, "Drop it")).to_have_count(0)
    act(page, "Roll the rest, and go on")
    is_up(page, "Half Nelson")


@pytest.mark.parametrize(("face", "words"), [(4, "as 4, counts as 14"), (17, "as 17, made")])
def test_a_reroll_says_what_it_counts_as(cli, diner, face, words):
    cli("fight attack f anvil baron --roll attack=1")
    page = diner()
    press(page, "Hero point", exact=True)
    page.get_by_label("The reroll shows").fill(str(face))
    press(page, "Reroll", exact=True)
    act(page, "Roll the rest for us")
    expect(page.locator(".spent")).to_contain_text(re.compile(words))


def test_what_sets_the_scene_shows_only_while_it_is_the_last_action(started):
    page = started()
    send(page, do="add_walls", walls=[{"from": [0, 0], "to": [0, 10]}])
    expect(last_entry(page)).to_contain_text("Drew")
    act(page, "Next turn")
    expect(page.locator(".log > li")).to_have_text([re.compile("is up")] * 2)


def test_the_last_line_of_a_headline_has_the_arithmetic_of_every_prop(diner, saved):
    page = diner(reduced_motion="reduce")
    for name, at in (("Red crate", [27.5, 42.5]), ("Blue crate", [37.5, 42.5])):
        send(page, do="add_prop", kind="crate", at=at, changes={"name": name})
    expect(last_entry(page)).to_contain_text("Blue crate")
    pick(page, "Penny Dynamite")
    page.mouse.click(*on_screen(page, 32.5, 37.5))
    act(page, "Roll it!")
    entry = saved()["log"][-1]["entry"]
    lines = entry["headline"].split("\n")
    assert 1 < len(lines) < len(entry["blows"])
    shown = last_entry(page).locator("> details:not(.fold)")
    expect(shown.locator("> summary")).to_have_text(lines)
    steps = [step["text"] for blow in entry["blows"][len(lines) - 1 :] for step in blow["steps"]]
    expect(shown.last.locator("ol > li")).to_contain_text(steps)


@both_hosts
def test_markdown_is_the_players_unless_secrets_are_asked_for(cli, diner):
    cli("fight edit f baron hidden=true")
    cli("fight attack f baron anvil --attack cane --seed 1")
    page = diner(**CLIPBOARD)

    def downloaded(name):
        with page.expect_download() as download:
            press(page, name)
        return download.value.path().read_text(encoding="utf-8")

    entry = copied(page, "Copy as Markdown"), copied(page, "Copy with secrets")
    press(page, "Export", exact=True)
    status = copied(page, "Copy the status"), copied(page, "Status with secrets")
    for open_text, whole in (entry, status, map(downloaded, ["Log as Markdown", "Log with"])):
        assert "Anvil Annie" in open_text
        assert "Baron" not in open_text
        assert "Baron Blight" in whole


def test_the_gm_says_what_a_proposed_check_must_beat(diner, visit, saved):
    gm = offer_seats(diner())
    phone, proposals = sit(visit, "Anvil Annie"), gm.get_by_label("Proposals")
    propose(phone, do="describe", text="I tip the <i>jukebox</i> over")
    expect(proposals).to_contain_text("Anvil Annie proposes: “I tip the <i>jukebox</i> over”")
    press(proposals, "Approve")
    expect(last_entry(phone)).to_contain_text("jukebox")
    propose(phone, do="check", trait="athletics", choices={"extra_effort": "bonus"})
    expect(proposals).to_contain_text("a check of Athletics.Extra effort +2 on the check")
    proposals.get_by_label("DC").fill("23")
    press(proposals, "Approve")
    expect(gm.locator(".awaited")).to_contain_text("Anvil Annie")
    assert [each["dc"] for each in saved()["pending"]["questions"]] == [23]


@pytest.mark.parametrize(("how", "bruises"), [("as they are", 2), ("rested", 0)])
def test_the_next_scene_keeps_the_heroes_their_seats_and_the_rules(
    cli, diner, visit, saved, how, bruises
):
    cli("fight edit f anvil bruises=2")
    cli("fight new 'f 2' --game mm3")
    gm = offer_seats(diner(expected=["409", "422"]))
    phone = sit(visit, "Anvil Annie")
    press(gm, "Next scene")
    press(gm, f"Start {how}")
    expect(gm.get_by_role("dialog").get_by_role("alert")).to_contain_text("f 2")
    gm.get_by_role("dialog").get_by_label("Name").fill("Docks")
    press(gm, f"Start {how}")
    for screen in (gm, phone):
        expect(screen.locator("h1")).to_contain_text("Docks")
    expect(own_hero(phone)).to_contain_text("Anvil Annie")
    scene = saved("Docks")
    cast = {each["name"]: each["bruises"] for each in scene["combatants"]}
    assert cast == {"Anvil Annie": bruises, "Slipstream": 0, "Half Nelson": 0, "Madame Migraine": 0}
    assert scene["options"] == saved()["options"]


def test_a_second_thought_about_a_volley_is_about_that_attackers_blow(diner):
    page = diner()
    blows = {"Half Nelson": 20, "Anvil Annie": 8}
    targets = [
        {"who": "baron", "by": by, "rolls": {"attack": 15, "toughness": toughness}}
        for by, toughness in blows.items()
    ]
    send(page, do="attack", attacker="nelson", targets=targets, choices={"knockback": False})
    act(page, "Knock down instead")
    expect(chips(page, "Baron Blight")).to_have_text([re.compile("^prone")])
