"""Two fights that differ only in their secrets, played alike, send Discord the same requests."""

import pytest

from knockback._server.discord.address import read_webhook
from knockback._server.discord.poster import Poster
from knockback._services.channel.hookup import connect
from tests.discord.stand_in import ADDRESS
from tests.seats.test_twins import Twin, played_alike


@pytest.mark.parametrize("game", ["mm3", "victorious"])
def test_no_secret_changes_a_byte_that_is_posted(game, tmp_path, discord):
    posted = []
    for seed in range(2):
        twins = [Twin(tmp_path / f"{seed}-{each}", game, 2 * seed + each) for each in (0, 1)]
        posters = [Poster(twin.api.store, twin.api.screens) for twin in twins]
        for twin in twins:
            connect(twin.api.store, read_webhook(ADDRESS))
        for _ in played_alike(twins, seed):
            one, other = map(discord.sent_by, posters)
            assert one == other
            posted += [body["content"] for method, _, body in one if method != "DELETE"]
    for words in (" hits ", " is up.", "Waiting for Ann"):
        assert any(words in text for text in posted), words
