"""The webhook's address: only Discord's own, and a secret. Reading one sends nothing."""

import logging
import os
import shutil
from io import BytesIO
from zipfile import ZipFile

import pytest

from knockback._server.discord.address import read_webhook
from knockback._store.channel import Webhook
from knockback._store.channel_file import CHANNEL_FORMAT
from tests.discord.stand_in import ADDRESS, TOKEN
from tests.discord.test_story import note
from tests.saved.test_saved import HERE, as_it_was
from tests.seats.party import ANN, ok, refused

PATH = f"/api/webhooks/1234/{TOKEN}"


@pytest.mark.parametrize(
    "address",
    [
        f" {ADDRESS}\n",
        f"https://discordapp.com{PATH}/",
        f"https://canary.discord.com{PATH}?wait=true",
        f"https://discord.com/api/v10/webhooks/1234/{TOKEN}",
    ],
)
def test_discords_own_addresses_are_read(address):
    assert read_webhook(address) == Webhook("1234", TOKEN)


@pytest.mark.parametrize(
    "address",
    [
        "",
        f"http://discord.com{PATH}",
        f"https://discord.com.example.org{PATH}",
        f"https://discord.com@example.org{PATH}",
        f"https://notdiscord.example{PATH}",
        f"https://discord.com:8443{PATH}",
        f"https://example.org/{ADDRESS}",
        f"{ADDRESS}/../../users",
        f"{ADDRESS}?thread_id=x",
        "https://discord.com/channels/1/2",
    ],
)
def test_any_other_is_refused_and_never_quoted(party, address):
    message = refused(party.gm.post("/discord", url=address), 422)
    assert "Copy Webhook URL" in message
    assert TOKEN not in message
    assert not ok(party.gm.get("/discord"))["connected"]


def test_a_thread_is_named_in_every_request(party, discord):
    note(party, "Soon undone")
    discord.connect(party, f"{ADDRESS}?thread_id=77")
    party.do("undo")
    discord.settle(party)
    assert [(method, query["thread_id"]) for method, query, _ in discord.requests] == [
        ("POST", "77"),
        ("PATCH", "77"),
    ]


def test_it_is_in_one_private_file_and_nowhere_else(party, discord, home, caplog):
    def holders():
        files = (each for each in home.rglob("*") if each.is_file())
        return [each for each in files if TOKEN.encode() in each.read_bytes()]

    caplog.set_level(logging.DEBUG)
    discord.mishaps.extend(["cut", (500, b"")])
    discord.connect(party)
    ann = party.sit(ANN)
    paths = ("", "/export", "/log", "/sharing")
    replies = [party.gm.get(f"/fights/test{path}") for path in paths]
    replies += [party.gm.get("/discord"), party.gm.get("/hosting"), ann.get("/table")]
    with ZipFile(BytesIO(party.gm.get("/backup").content)) as backup:
        assert {TOKEN.encode() in backup.read(name) for name in backup.namelist()} == {False}
    assert not any(TOKEN.encode() in each.raise_for_status().content for each in replies)
    assert TOKEN not in caplog.text
    assert holders() == [home / "discord.sqlite"]
    assert os.name == "nt" or holders()[0].stat().st_mode & 0o077 == 0
    ok(party.gm.delete("/discord"))
    assert holders() == []


def test_a_damaged_file_is_told_to_the_gm_who_can_start_afresh(party, discord, home):
    (home / "discord.sqlite").write_bytes(b"half a file")
    discord.step(party)
    with party.gm.following("/fights/test/changes") as gm:
        assert "damaged" in gm.next("whole")["notice"]
    ok(party.gm.delete("/discord"))
    assert discord.connect(party)


@pytest.mark.parametrize("version", range(1, CHANNEL_FORMAT.version + 1))
def test_a_saved_channel_carries_on_where_it_stopped(party, discord, home, version):
    """Each was saved with a line still to send. Never edit one."""
    then = as_it_was(path := HERE / f"format-{version}-discord.sqlite")
    shutil.copy(path, home / "discord.sqlite")
    party.host(shown=None)
    discord.messages.update(then["messages"])
    assert discord.settle(party) == then["lines"]
    party.host(shown="test")
    line = note(party, "Onward")
    assert discord.settle(party)[-1] == line
