"""The server posts only when a test steps it, by a clock that moves only as far as it waits."""

import pytest

from knockback._server.discord import webhook
from tests.discord.stand_in import ADDRESS, StandIn
from tests.seats.conftest import gather, party
from tests.seats.party import ok

__all__ = ["gather", "party"]


class Stepped(StandIn):
    def __init__(self):
        super().__init__(lambda: self.seconds)
        self.seconds = 0

    def connect(self, party, address=ADDRESS):
        ok(party.gm.post("/discord", url=address))
        return self.settle(party)

    def step(self, party):
        poster = party.client.app.state.poster
        poster.look()
        self.seconds += poster.post() + 0.001

    def settle(self, party):
        """The channel's lines, once the server has nothing more to send."""
        for _ in range(300):
            asked = len(self.requests)
            self.step(party)
            if len(self.requests) == asked:
                return self.lines
        raise AssertionError("It never stops sending.")


@pytest.fixture(autouse=True)
def discord(monkeypatch):
    with Stepped() as stand_in:
        monkeypatch.setattr(webhook, "API", stand_in.api)
        monkeypatch.setenv("no_proxy", "*")
        monkeypatch.setenv("STAND_IN_API", stand_in.api)
        yield stand_in
    assert stand_in.offences == []
