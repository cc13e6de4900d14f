"""What a GM does with a mouse or a finger."""

import pytest
from playwright.sync_api import expect

PATIENCE_MS = 20_000
expect.set_options(timeout=PATIENCE_MS)

both_hosts = pytest.mark.parametrize("host", ["server", "site"], indirect=True)
"""On the site, `cli` counts only before the first page is opened."""

TABLET = {"viewport": {"width": 820, "height": 1180}, "has_touch": True, "is_mobile": True}
PHONE = TABLET | {"viewport": {"width": 390, "height": 844}}


def token(page, name):
    return page.get_by_role("group", name="Map").get_by_label(name)


def button(page, name, exact=False):
    return page.get_by_role("button", name=name, exact=exact).first


def press(page, name, exact=False):
    button(page, name, exact).click()


def line_up(page, attacker, target):
    for name in (attacker, target):
        token(page, name).locator(".emblem").click()
    expect(page.locator(".reach")).to_be_visible()


def trade(page, ranks):
    page.get_by_role("radio", name=f"Trade {ranks},").check()


def die_box(page, words):
    return page.locator(".question", has_text=words).get_by_role("spinbutton")


def type_dice(page, *rolls):
    """Each roll is some words of the prompt, and what the dice show."""
    press(page, "Real dice")
    for words, face in rolls:
        die_box(page, words).fill(str(face))
        page.keyboard.press("Enter")
        expect(die_box(page, words)).to_have_count(0)


def last_entry(page):
    return page.locator(".log > li").first


def expect_actions(page, count):
    """For those that only set the scene, of which the log shows just the last."""
    expect(last_entry(page)).to_have_attribute("data-version", str(count))


def on_screen(page, x_ft, y_ft):
    return page.locator(".stage > svg").evaluate(
        "(map, [x, y]) => { const p = new DOMPoint(x, y).matrixTransform(map.getScreenCTM());"
        " return [p.x, p.y] }",
        [x_ft, y_ft],
    )


def drag(page, start, end):
    page.mouse.move(*on_screen(page, *start))
    page.mouse.down()
    page.mouse.move(*on_screen(page, *end), steps=4)
    page.mouse.up()


def drop_files(page, files, kind="", onto=None):
    """`files` gives each one's bytes, by its name."""
    page.locator(".table, .home").wait_for()
    transfer = page.evaluate_handle(
        "([files, type]) => { const data = new DataTransfer(); for (const [name, bytes] of files)"
        " data.items.add(new File([new Uint8Array(bytes)], name, {type})); return data }",
        [[[name, list(data)] for name, data in files.items()], kind],
    )
    (onto or page.locator("body")).dispatch_event("drop", {"dataTransfer": transfer})


def paste(page, text):
    page.evaluate(
        "text => { const data = new DataTransfer(); data.setData('text/plain', text);"
        " document.body.dispatchEvent("
        "new ClipboardEvent('paste', {clipboardData: data, bubbles: true})) }",
        text,
    )


def pick(page, *names):
    """In the list of combatants."""
    for name in names:
        page.locator(".nameplate", has_text=name).first.click()
