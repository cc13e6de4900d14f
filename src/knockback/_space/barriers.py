"""Walls that count as one obstacle: scene rules 3 and 4.

No die is needed for this. A wall that holds ends the flight, so every later contact may assume
that the walls before it broke.
"""

from collections.abc import Callable, Iterator
from typing import Any

from msgspec import Struct

from knockback._space.line import EPSILON_FT
from knockback._space.sweep import Contact


class Barrier(Struct):
    """Walls struck together. `leader` is the hardest; `followers` only go if it does."""

    at_ft: float
    leader: int
    struck: list[Contact]
    followers: list[Contact]
    leave_ft: float


def barriers(
    contacts: list[Contact], hardness: Callable[[int], Any], tie_break: Callable[[int], Any]
) -> list[Barrier]:
    """Group contacts, which come nearest first. Both keys take a wall's index."""
    found: list[Barrier] = []
    overlapped: list[Barrier] = []
    for group in _simultaneous(contacts):
        at_ft = group[0].enter_ft
        leave_ft = max(contact.leave_ft for contact in group)
        leader = max(sorted((contact.index for contact in group), key=tie_break), key=hardness)
        overlapped = [each for each in overlapped if at_ft < each.leave_ft - EPSILON_FT]
        for barrier in overlapped:
            if hardness(leader) <= hardness(barrier.leader):
                barrier.followers += group
                barrier.leave_ft = max(barrier.leave_ft, leave_ft)
                break
        else:
            found.append(Barrier(at_ft, leader, group, [], leave_ft))
            overlapped.append(found[-1])
    return found


def _simultaneous(contacts: list[Contact]) -> Iterator[list[Contact]]:
    group: list[Contact] = []
    for contact in contacts:
        if group and contact.enter_ft - group[0].enter_ft > EPSILON_FT:
            yield group
            group = []
        group.append(contact)
    if group:
        yield group
