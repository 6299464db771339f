"""What a player sees from one pose, real or imagined."""

import math
from functools import cached_property, partial
from typing import NamedTuple

from worlds.caching import per_world
from worlds.geometry import STEPS, Point, Pose, bearing_to, direction, heading_to, wrap
from worlds.model import TROPHY, WALL, World, tile_before
from worlds.navigation.rooms import rooms_of
from worlds.rules import State
from worlds.sight import Sight

RIVAL_RANGE = 2.5
"""Tiles. A button this near the target on its wall may be taken for it, even if out of view."""
SWAY, SWAY_DEGREES = 0.02, 2
"""The tiles and degrees by which a player may shift and turn without noticing. Whatever that would
hide is not plainly seen."""
LOOMING = 1.2
"""Tiles. A door that is nearer has its frame off the screen."""
GLIMPSE = 3.0
"""Degrees. A doorway that looks narrower than this shows only a speck of the room behind it."""
SMALL_TURN = 8.0
"""Degrees by which a player who has just been turning may go on while they read."""
FACED = 3.0
"""Degrees. Turning by less than this to face a thing changes nothing."""


class Mark(NamedTuple):
    """Something that can be named."""

    id: str
    kind: str
    at: Point
    rooms: frozenset[str | None]
    """A door is in two."""
    colour: str | None = None
    height: float = 0.0
    wall: tuple[str, float] | None = None
    """For a button: the compass side of its wall, and the line on which that wall stands."""
    corner: float = math.inf
    """For a button: how far along its wall the nearest corner is."""


@per_world
def marks_of(world: World) -> dict[str, Mark]:
    rooms = partial(rooms_of, world)
    marks = [Mark(TROPHY, TROPHY, world.safe.at, rooms(TROPHY))]
    marks += [Mark(m.id, m.kind, m.at, rooms(m.id)) for m in world.landmarks.values()]
    marks += [Mark(door.id, "door", door.at, rooms(door.id)) for door in world.doors.values()]
    for b in world.buttons.values():
        wall = (b.wall, b.at[abs(STEPS[b.wall][1])])
        corner = _to_corner(world, b.at, b.wall)
        marks.append(Mark(b.id, "button", b.at, rooms(b.id), b.colour, b.height, wall, corner))
    return {mark.id: mark for mark in marks}


def _to_corner(world: World, at: Point, wall: str) -> float:
    x, y = tile_before(at, wall)
    dy, dx = STEPS[wall]
    gaps = [
        0.5 + (x + 0.5 - at[0]) * sx + (y + 0.5 - at[1]) * sy
        for sx, sy in ((dx, dy), (-dx, -dy))
        if world.edge((x, y), (x + sx, y + sy)) == WALL
    ]
    return min(gaps, default=math.inf)


class View:
    """The things on the screen at one pose, and those that might be."""

    def __init__(self, sight: Sight, state: State, pose: Pose) -> None:
        self.sight = sight
        self.world = sight.world
        self.state = state
        self.pose = pose
        self.marks = marks_of(self.world)
        self.room = self.world.room_at(pose.at)
        self._others: dict[Pose, View] = {}

    @cached_property
    def visible(self) -> frozenset[str]:
        return self.sight.visible(self.pose, self.state)

    @cached_property
    def in_view(self) -> list[Mark]:
        return [self.marks[thing] for thing in sorted(self.visible) if thing in self.marks]

    @cached_property
    def _glances(self) -> tuple[frozenset[str], frozenset[str]]:
        """What is in view from a hair's breadth to the left and to the right."""
        x, y, heading = self.pose
        dx, dy = direction(heading + 90)
        left, right = (
            Pose(x + dx * SWAY * s, y + dy * SWAY * s, heading + SWAY_DEGREES * s) for s in (-1, 1)
        )
        return self.sight.visible(left, self.state), self.sight.visible(right, self.state)

    @cached_property
    def plain(self) -> frozenset[str]:
        """What nobody could miss: no sliver at the edge of the screen or of a doorway."""
        return self.visible.intersection(*self._glances)

    @cached_property
    def _maybe_in_view(self) -> list[Mark]:
        things = sorted(self.visible.union(*self._glances))
        return [self.marks[thing] for thing in things if thing in self.marks]

    @property
    def in_corridor(self) -> bool:
        return self.world.rooms[self.room or ""].kind == "corridor"

    def axis(self, within: float) -> int | None:
        """The line of the floor that the player faces along, to within so many degrees."""
        axis = round(self.pose.heading / 90) * 90 % 360
        return axis if abs(wrap(self.pose.heading - axis)) <= within else None

    def looms(self, mark: Mark) -> bool:
        """Whether it is a door so near that its frame is off the screen, and it looks like none."""
        return mark.kind == "door" and self.distance(mark) < LOOMING

    def shows(self, mark: Mark) -> bool:
        """Whether it can be spoken of as seen. A door is big enough for its edge to do."""
        if mark.id in self.plain or mark.kind != "door" or mark.id not in self.visible:
            return mark.id in self.plain
        away = self.turned(-math.copysign(SWAY_DEGREES / 4, self.bearing(mark)))
        return mark.id in away.visible and mark.id in self.facing(mark).plain

    def shows_beyond(self, door: Mark) -> bool:
        """Whether enough of the room behind an open door shows for its colour to be made out."""
        through = heading_to(*self.world.doors[door.id].tiles)
        slant = math.radians(heading_to(self.pose.at, door.at) - through)
        width = math.degrees(abs(math.cos(slant)) / max(self.distance(door), LOOMING))
        return (
            width >= GLIMPSE
            and abs(self.bearing(door)) < self.sight.camera.field_of_view / 2
            and self.shows(door)
            and self.sight.clear(self.pose.at, door.at, self.state)
        )

    def is_steady(self, mark: Mark) -> bool:
        """Whether it is so far from the screen's edge that a small turn would not hide it."""
        return abs(self.bearing(mark)) <= self.sight.camera.field_of_view / 2 - SMALL_TURN

    def moved(self, pose: Pose) -> "View":
        """The same world from another pose. Each is worked out once for a whole menu."""
        if pose.x % 1 == pose.y % 1 == 0.5 and pose.heading % 90 == 0:
            return square_view(self.sight, self.state, pose)
        if pose not in self._others:
            other = self._others[pose] = View(self.sight, self.state, pose)
            other._others = self._others
        return self._others[pose]

    def turned(self, degrees: float) -> "View":
        return self.moved(self.pose._replace(heading=(self.pose.heading + degrees) % 360))

    def facing(self, mark: Mark) -> "View":
        if abs(self.bearing(mark)) < FACED:
            return self
        return self.moved(self.pose._replace(heading=heading_to(self.pose.at, mark.at)))

    def bearing(self, mark: Mark) -> float:
        return bearing_to(self.pose, mark.at)

    def distance(self, mark: Mark) -> float:
        return math.dist(self.pose.at, mark.at)

    def right_of(self, mark: Mark, other: Mark) -> float:
        """By how many degrees `mark` is seen to the right of `other`."""
        return wrap(heading_to(self.pose.at, mark.at) - heading_to(self.pose.at, other.at))

    def around(self, target: Mark, wary: bool = True) -> list[Mark]:
        """What may be in view now; if `wary`, also once the player has turned to the target."""
        if not wary:
            return self._maybe_in_view
        things = self.visible.union(*self._glances, self.facing(target).visible)
        if target.kind == "button":
            things |= wall_neighbours(self.world, target.id)
        return [self.marks[thing] for thing in sorted(things) if thing in self.marks]


@per_world
def square_view(sight: Sight, state: State, pose: Pose) -> View:
    """The view from a tile's middle along a line of the floor. Many steps end so, so it is kept."""
    return View(sight, state, pose)


@per_world
def wall_neighbours(world: World, button: str) -> frozenset[str]:
    """The buttons near it on its wall, itself among them."""
    target = marks_of(world)[button]
    return frozenset(
        mark.id
        for mark in marks_of(world).values()
        if mark.wall == target.wall
        and mark.rooms == target.rooms
        and math.dist(mark.at, target.at) <= RIVAL_RANGE
    )
