"""The channel holds what the players' story says."""

import random
import re

from knockback._render.markdown import escaped
from knockback._services.channel import story
from knockback._services.channel.hookup import channel_now
from knockback._store.store import Store
from tests.seats.party import ANN, BO, VILLAIN, cast, ok

HEADING = "**test**"


def told(party):
    return [
        HEADING,
        *(escaped(each["entry"]["headline"]) for each in party.tv.screen["view"]["log"]),
    ]


def punch(party, toughness, attacker=ANN, target=VILLAIN):
    targets = [{"who": target, "rolls": {"attack": 15, "toughness": toughness}}]
    return party.do("attack", attacker=attacker, targets=targets, seed=1)


def note(party, text):
    """An entry of the story, whose line is returned."""
    party.do("remind", who=ANN, text=text, shown=True)
    return told(party)[-1]


def test_the_story_is_posted_and_whoever_is_awaited_comes_last(party, discord):
    assert discord.connect(party) == told(party)
    party.order(ANN, BO, VILLAIN)
    assert discord.settle(party) == [*told(party), "*Round 1: Ann is up.*"]
    ann = party.sit(ANN)
    ann.do("attack", targets=[VILLAIN])
    party.approve()
    assert discord.settle(party) == [*told(party), "*Waiting for Ann to roll or choose.*"]
    party.do("answer", roll_rest=True, seed=1)
    party.do("next")
    assert discord.settle(party) == [*told(party), "*Round 1: Bo is up.*"]


def test_all_who_share_a_turn_are_named_as_far_as_one_message_goes(party, discord):
    party.do("add", characters=[{"name": "Goon"}], copies=2)
    party.do("initiative", totals=[{"who": 4, "total": 99}], seed=1)
    assert discord.connect(party)[-1] == "*Round 1: Goon 1 and Goon 2 are up.*"
    party.do("add", characters=[{"name": "Extra " * 20}], copies=30)
    party.do("end_initiative")
    party.do("initiative", totals=[{"who": 6, "total": 100}], seed=1)
    assert discord.settle(party)[-1].startswith("*Round 1: Extra")


def test_an_undo_deletes_its_message_and_a_correction_edits_it_in_place(party, discord):
    before = discord.connect(party)
    punch(party, toughness=20)
    discord.settle(party)
    party.do("undo")
    assert discord.settle(party) == before
    hit = party.do("redo")["view"]["log"][-1]["version"]
    weak = discord.settle(party)[-1]
    later = note(party, "Later")
    discord.settle(party)
    messages = [*discord.messages]
    party.do("amend", hit=hit, targets=[{"who": VILLAIN, "rolls": {"toughness": 1}}], seed=1)
    assert discord.settle(party) == [*before, told(party)[-1], later]
    party.do("undo")
    assert discord.settle(party) == [*before, weak, later]
    assert [*discord.messages] == messages


def test_someone_who_is_hidden_later_is_taken_out_of_what_was_posted(party, discord):
    punch(party, toughness=20)
    assert "Villain" in str(discord.connect(party))
    party.do("edit", who=VILLAIN, changes={"hidden": True})
    assert "Villain" not in str(discord.settle(party))


def test_no_name_mentions_anyone_or_is_markup(gather, discord):
    name = "@everyone <@&1> <@2> ||x|| [a](https://example.org)"
    party = gather(characters=cast(ann={"name": name}))
    party.order(ANN, BO, VILLAIN)
    punch(party, toughness=20)
    posted = "\n".join(discord.connect(party))
    assert posted.count("everyone") >= 2
    assert not re.search(r"@everyone|(?<!\\)[<|\[]|://", posted)


def test_a_long_entry_is_parted_between_messages(gather, discord):
    crowd = [{"name": f"{number} {'🦹*' * 60}", "at": [7.5, 2.5]} for number in range(30)]
    party = gather(characters=[*cast(), *crowd])
    discord.connect(party)
    before = len(discord.messages)
    party.do("attack", attacker=ANN, attack="Clap", area_at=[7.5, 2.5], seed=1)
    assert " ".join(discord.settle(party)) == " ".join(told(party))
    assert len(discord.messages) > before + 2
    party.do("undo")
    discord.settle(party)
    assert len(discord.messages) == before


def test_only_what_is_on_the_table_is_posted(party, discord):
    party.order(ANN, BO, VILLAIN)
    *first, _ = discord.connect(party)
    ok(party.gm.post("/fights", name="next", example="diner"))
    party.host(shown=None)
    party.do("remind", who=ANN, text="Meanwhile", shown=True)
    assert discord.settle(party) == first
    party.host(shown="next")
    assert "**next**" in discord.settle(party)[len(first) :]
    assert "Meanwhile" not in str(discord.lines)
    party.host(shown="test")
    assert discord.settle(party)[-3:-1] == [HEADING, told(party)[-1]]


def test_more_than_a_screenful_is_caught_up_after_the_server_was_off(party, discord):
    before = discord.connect(party)
    notes = [note(party, f"Note {number} {'x' * 80}") for number in range(60)]
    party.restart()
    assert discord.settle(party) == before + notes


def test_old_messages_are_left_alone_so_that_the_file_stays_small(party, discord, monkeypatch):
    monkeypatch.setattr(story, "EDITABLE_PASSAGES", 3)
    lines = discord.connect(party)
    for number in range(12):
        lines.append(note(party, f"Note {number}"))
        assert discord.settle(party) == lines
    assert len(channel_now(Store.usual()).passages) <= 5
    party.do("undo")
    assert discord.settle(party) == lines[:-1]


def test_after_any_play_and_any_mishaps_the_channel_is_the_story(party, discord):
    dice = random.Random(1)
    deeds = [
        lambda: note(party, "Note " + "~" * dice.randrange(190)),
        lambda: punch(party, dice.randint(15, 20)),
        lambda: party.gm.post("/fights/test/actions", action={"do": "undo"}),
        lambda: party.gm.post("/fights/test/actions", action={"do": "redo"}),
        lambda: discord.mishaps.append(dice.choice([(503, b"<html>"), (429, {"retry_after": 9})])),
        lambda: discord.step(party),
        party.restart,
    ]
    discord.connect(party)
    for _ in range(4):
        for deed in dice.choices(deeds, [5, 1, 2, 1, 1, 3, 0.3], k=20):
            deed()
        assert discord.settle(party) == told(party)
