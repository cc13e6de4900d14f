"""Discord refuses, stalls, limits and goes away."""

import socket

import pytest

from knockback._errors import StorageError
from knockback._server.discord import webhook
from knockback._services.channel import hookup
from scripts.live import Server
from tests.discord.stand_in import ADDRESS, TOKEN
from tests.discord.test_story import note, told
from tests.seats.party import ok


@pytest.fixture(autouse=True)
def connected(party, discord):
    discord.connect(party)


def state(party):
    return ok(party.gm.get("/discord"))


def test_a_busy_table_keeps_to_the_pace_that_discord_gives(party, discord):
    for number in range(12):
        note(party, f"Note {number}")
        discord.step(party)
    assert discord.lines == told(party)
    assert discord.seconds > 4


@pytest.mark.parametrize(
    "mishap",
    [(429, {"retry_after": 64.57, "global": True}), (503, b"<html>Down</html>")],
    ids=["too fast", "down"],
)
def test_what_discord_puts_off_comes_later_once_and_in_order(party, discord, mishap):
    discord.mishaps.extend([mishap] * 3)
    for number in range(3):
        note(party, f"Note {number}")
        discord.step(party)
        party.restart()
    assert state(party)["lines_waiting"] == 3
    assert discord.settle(party) == told(party)


def test_while_discord_cannot_be_reached_it_is_asked_less_and_less(party, discord, monkeypatch):
    note(party, "Offline")
    with socket.socket() as deaf, monkeypatch.context() as meanwhile:
        deaf.bind(("127.0.0.1", 0))
        meanwhile.setattr(webhook, "API", f"http://127.0.0.1:{deaf.getsockname()[1]}")
        discord.step(party)
        pauses = [party.client.app.state.poster.post() for _ in range(6)]
    assert pauses == [3, 7, 15, 31, 60, 60]
    assert (state(party)["remark"], state(party)["problem"]) == ("Discord cannot be reached.", None)
    expected = told(party)
    party.host(shown=None)
    assert discord.settle(party) == expected
    assert state(party)["remark"] is None


@pytest.mark.parametrize(("mishap", "times"), [("stall", 2), ("cut", 1), ((502, b""), 1)])
def test_a_line_that_got_no_answer_is_sent_again_and_says_so(
    party, discord, monkeypatch, mishap, times
):
    discord.mishaps.append(mishap)
    line = note(party, "Unsure")
    with monkeypatch.context() as meanwhile:
        meanwhile.setattr(webhook, "_PATIENCE_SECONDS", 1 if mishap == "stall" else 30)
        discord.step(party)
    assert mishap != "stall" or discord.stalling.wait(30)
    party.restart()
    assert discord.settle(party).count(line) == times
    assert "Sent again" in discord.lines[-1]
    later = note(party, "Sure")
    assert discord.settle(party)[-1] == later


def test_a_full_disk_repeats_nothing(party, discord, monkeypatch):
    change = hookup.change_channel

    def until_posted(*terms):
        if "Full" in str(discord.lines):
            raise StorageError("The disk is full.")
        return change(*terms)

    note(party, "Full")
    with monkeypatch.context() as meanwhile:
        meanwhile.setattr(hookup, "change_channel", until_posted)
        for _ in range(3):
            discord.step(party)
        assert state(party)["remark"] == "The disk is full."
    assert discord.settle(party) == told(party)


def test_a_webhook_that_is_gone_stops_it_with_a_word_and_another_carries_on(party, discord, caplog):
    with party.gm.following("/fights/test/changes") as gm:
        discord.tokens = {"another"}
        note(party, "Unsent")
        discord.settle(party)
        assert "webhook is gone" in gm.until(lambda screen: "notice" in screen)["notice"]
        note(party, "Meanwhile")
        ok(party.gm.post("/discord"))
        discord.settle(party)
        assert not state(party)["connected"]
        assert discord.connect(party, ADDRESS.replace(TOKEN, "another")) == told(party)
        gm.until(lambda screen: "notice" not in screen)
    assert "webhook is gone" in caplog.text


def test_a_refusal_stops_it_until_the_gm_tries_again(party, discord):
    discord.mishaps.append((403, {"code": 50013}))
    line = note(party, "Refused")
    assert line not in discord.settle(party)
    assert "50013" in state(party)["problem"]
    ok(party.gm.post("/discord"))
    assert discord.settle(party) == told(party)


def test_a_message_that_moderation_blocks_or_deletes_holds_nothing_up(party, discord):
    before = discord.lines
    discord.mishaps.append((400, {"code": 200000}))
    note(party, "Rude")
    discord.settle(party)
    assert "moderation" in state(party)["remark"]
    note(party, "Deleted")
    discord.settle(party)
    discord.messages.popitem()
    party.do("undo")
    line = note(party, "Polite")
    assert discord.settle(party) == [*before, line]


@pytest.mark.slow
def test_a_running_server_posts_by_itself_and_plays_on_while_discord_stalls(party, discord, home):
    import httpx2

    discord.mishaps.append("stall")
    line = note(party, "Stalled")
    with Server(home, module="tests.discord.serve") as server:
        assert discord.stalling.wait(60)
        action = {"action": {"do": "initiative", "seed": 1}}
        ok(httpx2.post(f"{server.url}/api/v1/fights/test/actions", json=action, timeout=20))
        assert discord.lines[-1] == line
        server.process.kill()
    party.restart()
    assert any("Sent again" in each for each in discord.settle(party))
