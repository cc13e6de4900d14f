"""What a player does with a phone."""

from playwright.sync_api import expect

from tests.browser.hands import PHONE, button, press, token

DOUBLE_TAP_MS = 450
_WAITING = """import("./static/js/server/api.js")
    .then(({ call }) => call("GET", "/fights/f")).then(({ pending }) => pending)"""


def tap(phone, name, exact=False):
    """Not so soon after the last that it is half of a double tap, which the page counts once."""
    getattr(phone, "page", phone).wait_for_timeout(DOUBLE_TAP_MS)
    button(phone, name, exact).tap()


def offer_seats(gm, trust=False):
    press(gm, "Put on the table")
    press(gm, "Share")
    for label in ["Offer seats", *["Trust all"] * trust]:
        with gm.expect_response("**/hosting"):
            gm.get_by_label(label).check()
    gm.keyboard.press("Escape")
    return gm


def sit(visit, hero, link="/players", **settings):
    phone = visit(link, **PHONE | settings)
    tap(phone, f"Play {hero}")
    expect(own_hero(phone)).to_contain_text(hero)
    return phone


def own_hero(phone):
    return phone.get_by_role("region", name="Your hero")


def task(phone):
    return phone.get_by_role("form", name="Your move")


def question(phone):
    return phone.locator(".question")


def answer(phone, name, exact=True):
    """Press a button of the open question, and wait for that to be taken."""
    asked = question(phone).element_handle()
    tap(task(phone), name, exact)
    asked.wait_for_element_state("hidden")


def show_die(phone, face):
    """Give a real die: the first, or a reroll."""
    fold = question(phone).locator("details")
    if not fold.evaluate("fold => fold.open"):
        fold.locator("summary").tap()
    if fold.locator(".faces").count():
        answer(phone, str(face))
    else:
        fold.get_by_role("spinbutton").fill(str(face))
        answer(phone, "OK")


def finish_hit(gm, phones, face=None):
    """Each phone answers until nothing waits: with `face`, or else by tapping to roll."""
    while pending := gm.evaluate(_WAITING):
        asked = pending["questions"][0]
        phone = phones[asked["combatant"]]
        if asked["options"]:
            answer(phone, asked["options"][0]["label"])
        elif asked["shown"] is not None:
            answer(phone, "Keep it")
        elif face:
            show_die(phone, face)
        else:
            answer(phone, "Roll ", exact=False)


def slide(page, name, pixels):
    """A finger that lands on a figure and slides to the right before it lifts."""
    box = token(page, name).locator(".emblem").bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    screen = page.context.new_cdp_session(page)
    for kind, across in (("Start", 0), ("Move", pixels / 2), ("Move", pixels), ("End", None)):
        points = [] if across is None else [{"x": x + across, "y": y}]
        screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
