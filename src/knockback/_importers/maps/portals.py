"""One door for each doorway, however many lines a map maker drew in it. Lengths are in squares."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from math import dist

from msgspec.structs import replace

from knockback._importers.maps.plan import SAME_POINT
from knockback._space.things import Wall

_DOORWAY_DEPTH = 0.25
_LIKE_IN_LENGTH = 0.6
_PATCH = 2
_COMPARED_IN_A_PATCH = (
    16  # More than any real map has, and few enough to keep a heap of them quick.
)


def single_portals(portals: Iterable[Wall]) -> list[Wall]:
    """In their first order."""
    return _without_twins([*_without_outlines(portals)])


def _without_outlines(portals: Iterable[Wall]) -> Iterator[Wall]:
    chains: list[list[Wall]] = []
    for portal in portals:
        if not chains or dist(chains[-1][-1].end, portal.start) > SAME_POINT:
            chains.append([])
        chains[-1].append(portal)
    for chain in chains:
        yield from [max(chain, key=_length)] if _outlines_a_door(chain) else chain


def _outlines_a_door(chain: Sequence[Wall]) -> bool:
    """Arkenforge traces a door's thin shape. A row or a ring of windows is not thin and closed."""
    lengths = [*map(_length, chain)]
    is_closed = dist(chain[0].start, chain[-1].end) < max(lengths) / 2
    return len(chain) > 2 and is_closed and max(lengths) > 0.35 * sum(lengths)


def _without_twins(portals: list[Wall]) -> list[Wall]:
    """A door and its frame lie on each other. The longer is kept, and is shut if either is."""
    kept: dict[int, Wall] = {}
    by_patch: defaultdict[tuple[int, ...], list[int]] = defaultdict(list)
    for index in sorted(range(len(portals)), key=lambda at: -_length(portals[at])):
        portal = portals[index]
        x, y = (int((a + b) / 2 // _PATCH) for a, b in zip(portal.start, portal.end, strict=True))
        patches = product((x - 1, x, x + 1), (y - 1, y, y + 1))
        near = (at for patch in patches for at in by_patch.get(patch, ())[-_COMPARED_IN_A_PATCH:])
        twin = next((at for at in near if _lies_in(portal, kept[at])), None)
        if twin is None:
            kept[index] = portal
            by_patch[x, y].append(index)
        elif portal.kind == "door":
            kept[twin] = replace(kept[twin], kind="door")
    return [kept[index] for index in sorted(kept)]


def _lies_in(leaf: Wall, frame: Wall) -> bool:
    length = _length(frame)
    if not length:
        return leaf.start == frame.start
    is_short = _length(leaf) < _LIKE_IN_LENGTH * length
    if is_short and (leaf.kind, frame.kind) == ("door", "window"):
        return False  # A door in a glass front, or one of two leaves: the rest may be open.
    (x, y), (far_x, far_y) = frame.start, frame.end
    dx, dy = (far_x - x) / length, (far_y - y) / length
    along = [(px - x) * dx + (py - y) * dy for px, py in (leaf.start, leaf.end)]
    across = [abs((py - y) * dx - (px - x) * dy) for px, py in (leaf.start, leaf.end)]
    overlap = min(max(along), length) - max(min(along), 0)
    return max(across) <= _DOORWAY_DEPTH and overlap > 0.75 * _length(leaf)


def _length(segment: Wall) -> float:
    return dist(segment.start, segment.end)
