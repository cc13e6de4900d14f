"""What is under Share: phones, Discord and a picture."""

import base64
import socket

import pytest
from playwright.sync_api import expect

from knockback._server.settings import network_addresses
from scripts.live import Server
from tests.browser.hands import PHONE, both_hosts, button, press, token
from tests.discord.stand_in import ADDRESS, TOKEN, StandIn

# How many pixels of a PNG are of each of these colours.
COUNT = """async ([data, colours]) => {
  const bytes = Uint8Array.from(atob(data), (each) => each.charCodeAt(0));
  const image = await createImageBitmap(new Blob([bytes]));
  const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
  pen.drawImage(image, 0, 0);
  const pixels = new Uint32Array(pen.getImageData(0, 0, image.width, image.height).data.buffer);
  return colours.map((css) => {
    pen.fillStyle = getComputedStyle(document.body).getPropertyValue(css);
    pen.fillRect(0, 0, 1, 1);
    const [wanted] = new Uint32Array(pen.getImageData(0, 0, 1, 1).data.buffer);
    return pixels.filter((pixel) => pixel === wanted).length;
  });
}"""


@pytest.fixture
def discord(monkeypatch):
    with StandIn() as stand_in:
        monkeypatch.setenv("STAND_IN_API", stand_in.api)
        monkeypatch.setenv("no_proxy", "*")
        yield stand_in
    assert stand_in.offences == []


@pytest.fixture
def server(home, discord):
    with Server(home, module="tests.discord.serve") as running:
        yield running


def test_phones_are_let_in_and_shut_out_with_no_restart(diner, visit, server):
    if not (addresses := network_addresses()):
        pytest.skip("This machine is on no network.")
    gm = diner()
    press(gm, "Put on the table")
    press(gm, "Share")
    press(gm, "Let phones in")
    link = gm.locator(".link-card a").first.get_attribute("href")
    assert link.startswith(f"http://{addresses[0]}:{server.port}/players?token=")
    phone = visit(link, **PHONE, expected=["net::ERR_", "403"])
    expect(token(phone, "Anvil Annie")).to_be_visible()
    assert phone.evaluate("fetch('api/v1/fights').then(({status}) => status)") == 403

    press(gm, "Let phones in")
    expect(button(gm, "Let phones in")).to_have_attribute("aria-pressed", "false")
    expect(phone.locator(".trouble, .waiting")).to_be_visible()
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection((addresses[0], server.port))
    press(gm, "Let phones in")
    press(gm, "Close", exact=True)
    press(gm, "Roll initiative")
    expect(phone.get_by_role("heading", name="Round 1")).to_be_visible()


def test_the_gm_pastes_a_webhook_and_is_told_when_it_is_gone(cli, diner, discord):
    gm = diner(expected=["422"])
    press(gm, "Put on the table")
    press(gm, "Share")
    gm.get_by_text("The story in Discord").click()
    box = gm.get_by_label("Webhook address")
    box.fill("https://discord.com/channels/1/2")
    press(gm, "Post there")
    expect(gm.get_by_role("dialog").get_by_role("alert")).to_contain_text("no Discord webhook")
    box.fill(ADDRESS)
    press(gm, "Post there")
    expect(gm.get_by_text("on the table is posted")).to_be_visible()
    assert TOKEN not in gm.content()
    press(gm, "Close", exact=True)

    discord.tokens = {"another"}
    cli("fight initiative f anvil=50")
    press(gm, "Discord has stopped")
    expect(gm.get_by_role("dialog").get_by_role("alert")).to_contain_text("webhook is gone")
    box.fill(ADDRESS.replace(TOKEN, "another"))
    press(gm, "Post there")
    expect(button(gm, "Discord has stopped")).to_have_count(0)


@both_hosts
def test_a_picture_shows_the_map_as_the_players_see_it(cli, visit):
    for name in ("secret", "plain"):
        cli(f"fight new {name} --example diner")
    cli("fight edit secret baron hidden=true")
    cli("fight remove plain baron")
    cli("fight new whole --example diner")
    pictures = {}
    for name in ("secret", "plain", "whole"):
        gm = visit(f"/#{name}")
        expect(gm.locator(".stage image[href]")).to_have_count(1)
        press(gm, "Export")
        with gm.expect_download() as download:
            press(gm, "Save a picture")
        assert download.value.suggested_filename == f"{name}.png"
        pictures[name] = download.value.path().read_bytes()
    assert pictures["secret"] == pictures["plain"]
    assert pictures["whole"].startswith(b"\x89PNG")
    (heroes, foes), (same_heroes, more_foes) = (
        gm.evaluate(COUNT, [base64.b64encode(pictures[name]).decode(), ["--blue", "--red"]])
        for name in ("secret", "whole")
    )
    assert min(heroes, same_heroes) > 1000
    assert more_foes > foes + 300
