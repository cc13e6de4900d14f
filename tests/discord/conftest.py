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
        self._step(party.client.app.state.poster)

    def settle(self, party):
        """The channel's lines, once the server has nothing more to send."""
        self.sent_by(party.client.app.state.poster)
        return self.lines

    def sent_by(self, poster):
        before = len(self.requests)
        for _ in range(300):
            asked = len(self.requests)
            self._step(poster)
            if len(self.requests) == asked:
                return self.requests[before:]
        raise AssertionError("It never stops sending.")

    def _step(self, poster):
        poster.look()
        self.seconds += poster.post() + 0.001


@pytest.fixture(autouse=True)
def discord(monkeypatch):
    with Stepped() as stand_in:
        monkeypatch.setattr(webhook, "API", stand_in.api)
        monkeypatch.setenv("no_proxy", "*")
        monkeypatch.setenv("STAND_IN_API", stand_in.api)
        yield stand_in
    assert stand_in.offences == []
