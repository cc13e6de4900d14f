"""What an attack and its corrections both say about targets: their dice, and marks."""

import re
from functools import partial

from knockback._cli.fight.doing import Data, answer_into
from knockback._cli.flags import Flag, in_the_way_flag
from knockback._cli.values import TEXT, read_assignment
from knockback._errors import KnockbackError
from knockback._fight.state import FightState
from knockback._fight.views.replies import NeedsReply


def mark_flags() -> list[Flag]:
    flag = partial(in_the_way_flag, type=TEXT)
    return [
        flag(["--gives-way"], metavar="THING", help="A combatant, or wall:ID."),
        flag(["--debris"], metavar="THING=DICE", help="Its damage, where a game has that."),
    ]


def prop_ref(text: str) -> int | str:
    """`prop:12` and `wall:7` are ids, and all else is a name."""
    found = re.fullmatch(r"(?:prop|wall)[: ]?(\d{1,15})", text.lower())
    return int(found[1]) if found else text


def target_named(fight: FightState, text: str) -> int:
    return fight.find_target(prop_ref(text))


def marks(fight: FightState, params: Data) -> list[Data]:
    def thing(text: str) -> list[str]:
        if match := re.fullmatch(r"(wall|obstacle)[: ]?(\d{1,15})", text.lower()):
            return [
                f"wall:{fight.wall(int(match[2])).id}"
                if match[1] == "wall"
                else f"obstacle:{match[2]}"
            ]
        return [f"combatant:{fight.find(text)}"]

    return [{"things": thing(text), "gives_way": True} for text in params["gives_way"]] + [
        {"things": thing(text), "debris": dice}
        for text, dice in map(read_assignment, params["debris"])
    ]


def dice_by_target(fight: FightState, ids: list[int], params: Data) -> list[Data]:
    """`toughness=9` is for every target, and `thug:toughness=9` for one, which it outranks."""
    targets: dict[int, Data] = {who: {"who": who, "rolls": {}, "rerolls": {}} for who in ids}
    for part in ("rolls", "rerolls"):
        for text, face in sorted(params[part], key=lambda roll: ":" in roll[0]):
            whose, _, key = text.rpartition(":")
            for who in [target_named(fight, whose)] if whose else ids:
                if who not in targets:
                    raise KnockbackError(f"{fight.name_of(who)} is not a target of this hit.", part)
                targets[who][part][key] = face
    return [targets[who] for who in ids]


def answer_target(action: Data, waiting: NeedsReply) -> None:
    targets = action["targets"]
    target = next(
        (each for each in targets if each.get("by", each["who"]) == waiting.target), targets[0]
    )
    answer_into(target, waiting, "TARGET:" * (len(targets) > 1))
