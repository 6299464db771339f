"""Names for a door by its wall, for a player who faces along a line of the room's floor."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from nlg.content import Description, Place
from nlg.guidance.reference.view import Mark, View
from worlds.geometry import direction, heading_to
from worlds.navigation.course import sides
from worlds.navigation.ground import ahead
from worlds.navigation.rooms import doors_of

COUNTED_FROM = 0.6
"""Tiles. With a door less far ahead than this, it is unclear where the counting starts."""
MOST_COUNTED = 4
"""Nobody is asked to count more doors than this."""
MOST_FROM_THE_END = 2
"""Nor to count back farther than the second-last door."""
NEAR_THE_END = 4.0
"""Tiles. A door is counted from the end only if it is this near the wall that the player faces."""


class _Placed(NamedTuple):
    """A door of the room, as it lies for the player."""

    along: float
    """Tiles ahead."""
    across: float
    """Tiles to the right."""
    wall: int
    """The turn that would face its wall: 0, 90, 180 or 270 degrees to the right."""
    id: str


class WallNames:
    """The ways to name one open door of the room, for a player who faces along `axis`."""

    def __init__(self, view: View, door: Mark, axis: int) -> None:
        self._view, self._axis = view, axis
        self._shut = view.state._replace(open_doors=frozenset())
        doors = {each: self._placed(each) for each in doors_of(view.world, view.room)}
        self._door = doors[door.id]
        self._like = sorted(each for each in doors.values() if each.wall == self._door.wall)
        """The doors whose walls face as its own does, from near to far and from left to right."""
        self._length = view.sight.cast(view.pose.at, axis, self._shut)

    def in_far_wall(self) -> Iterator[Description]:
        """ "The door in the far wall", or "the left-hand door" if that wall has two open ones."""
        view, door = self._view, self._door
        opened = [each for each in self._like if each.id in view.state.open_doors]
        if door.wall or door.along < self._length - COUNTED_FROM / 2 or len(opened) > 2:
            return
        marks = [view.marks[each.id] for each in opened]
        in_one_wall = all(math.isclose(each.along, door.along) for each in opened)
        if in_one_wall and all(view.shows(mark) and not view.looms(mark) for mark in marks):
            place = Place("far_wall_left" if door == opened[0] else "far_wall_right")
            place = place if len(opened) == 2 else Place("far_wall")
            yield Description(door.id, "door", position=place, open=opened != self._like)

    def counted(self, alone_too: bool) -> Iterator[Description]:
        """ "The second door on your left" and "the last door on your left", the easier first.

        With `alone_too`, the only door on its side is "the first".
        """
        door = self._door
        side = [d for d in self._like if d.across * door.across > 0 and d.along > -COUNTED_FROM]
        if door.wall % 180 == 0 or door not in side or not self._lies_beside(door):
            return
        before, after = side[: side.index(door) + 1], side[side.index(door) :]
        ranks = []
        if (alone_too or len(side) > 1) and len(before) <= MOST_COUNTED and self._in_line(before):
            ranks.append(len(before))
        if (
            len(after) <= MOST_FROM_THE_END
            and any(each.along >= COUNTED_FROM and self._lies_beside(each) for each in before[:-1])
            and self._length - door.along <= NEAR_THE_END
            and self._in_line(after)
            and self._lies_beside(after[-1])
        ):
            ranks.append(-len(after))
        for rank in sorted(ranks, key=abs):
            place = Place("right_wall" if door.across > 0 else "left_wall", rank)
            yield Description(door.id, "door", position=place)

    def _in_line(self, doors: list[_Placed]) -> bool:
        """Whether all lie plainly ahead, and none in a recess where it could be overlooked."""
        across = self._door.across
        return all(d.along >= COUNTED_FROM and math.isclose(d.across, across) for d in doors)

    def _lies_beside(self, door: _Placed) -> bool:
        """Whether walking straight on leads past it, with nothing in between."""
        view = self._view
        abreast = ahead(view.pose.at, self._axis, door.along)
        at = view.marks[door.id].at
        return door.along < self._length and view.sight.clear(abreast, at, self._shut)

    def _placed(self, door: str) -> _Placed:
        view, world = self._view, self._view.world
        (dx, dy), (x, y) = direction(self._axis), view.marks[door].at
        x, y = x - view.pose.x, y - view.pose.y
        wall = round(heading_to(*sides(world, world.doors[door], view.room)) - self._axis) % 360
        return _Placed(round(x * dx + y * dy, 6), round(y * dx - x * dy, 6), wall, door)
