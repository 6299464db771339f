"""The way on from one point: to the next door and through it, or to a place in this room."""

import math
from collections.abc import Sequence
from functools import cached_property

from worlds.caching import per_world
from worlds.geometry import Point, Pose, Tile, heading_to, middle_of
from worlds.model import Door, World
from worlds.navigation.ground import Ground, ahead
from worlds.navigation.routes import Distances
from worlds.navigation.waypoints import Spot
from worlds.planner import planner_for

LEEWAY = 0.4
"""Tiles to either side of a point that must be clear for a walk to head straight for it."""
ON_THE_SPOT = 0.6
"""Tiles. A player who stands this near a waypoint need not be led to it."""
NEARLY_THERE = 0.3
"""Tiles. A walk that is free until this far from a waypoint gets near enough to it."""
SAME_SIDE_SLACK = 1.5
"""Tiles by which a course may grow, so as to pass an obstacle on the route's side of it."""


def _length(points: Sequence[Point]) -> float:
    return sum(map(math.dist, points, points[1:]))


def sides(world: World, door: Door, room: str | None) -> tuple[Tile, Tile]:
    """The tile before a door and the tile beyond it, for a player who is in `room`."""
    first, second = door.tiles
    return (first, second) if world.floor[first] == room else (second, first)


def beyond(world: World, door: Door, room: str | None) -> Pose:
    """Where going through a door leaves the player."""
    near, far = sides(world, door, room)
    return Pose(*middle_of(far), heading_to(near, far))


def path_across(world: World, armed: frozenset[Tile], start: Point, end: Point) -> list[Point]:
    """The planner's waypoints across one room, from the one underfoot. Empty if there is no way.

    A route shaves its corners. A player who is talked across a room needs every waypoint.
    """
    waypoints = planner_for(world).waypoints
    distances = _distances(world, armed, end)
    entries = waypoints.entries(start, _alarms(world, armed))
    here = next((e for e in entries if distances and distances[e] < math.inf), None)
    if distances is None or here is None:
        return []
    points = []
    while here in distances.onward:
        points.append(waypoints.points[here])
        here = distances.onward[here][0]
    return [*points, end]


@per_world
def _alarms(world: World, armed: frozenset[Tile]) -> frozenset[str]:
    return frozenset(world.alarm_on[tile] for tile in armed)


@per_world
def _distances(world: World, armed: frozenset[Tile], end: Point) -> Distances | None:
    """With every door taken as shut, so that the search stays in one room."""
    waypoints, alarms = planner_for(world).waypoints, _alarms(world, armed)
    last = next(waypoints.entries(end, alarms), None)
    if last is None:
        return None
    disarmed = waypoints.alarms & ~waypoints.mask(alarms)
    return Distances(waypoints, disarmed, Spot(0.0, end, last, 0, 0))


class Course:
    """What is left of a route, as seen from `start`: its `doors` in order, and then its `end`."""

    def __init__(
        self,
        ground: Ground,
        start: Point,
        doors: tuple[str, ...],
        end: Point | None,
        fallback: Sequence[Point] = (),
    ) -> None:
        """`fallback` is the planner's route from here. The course passes an obstacle on the same
        side, and takes its points if the next door or the end cannot be reached."""
        self.ground, self.start, self.doors, self.end = ground, start, doors, end
        self.door = ground.world.doors[doors[0]] if doors else None
        self._fallback = fallback

    @cached_property
    def points(self) -> list[Point]:
        """The waypoints across this room, and one more in the next room."""
        world = self.ground.world
        points = []
        if self.door is not None:
            waypoints = planner_for(world).waypoints
            near, far = map(waypoints.stand_on, sides(world, self.door, world.room_at(self.start)))
            if near and far and (path := self._path_to(near)):
                points = [*path, far]
        elif self.end is not None:
            points = self._path_to(self.end)
        return points or list(self._fallback)

    def _path_to(self, end: Point) -> list[Point]:
        world, armed = self.ground.world, self.ground.armed
        path, room = path_across(world, armed, self.start, end), world.room_at(self.start)
        if not (path and self._fallback):
            return path
        corner = self._fallback[0]
        if world.room_at(corner) != room or min(math.dist(corner, p) for p in path) < ON_THE_SPOT:
            return path
        legs = path_across(world, armed, self.start, corner), path_across(world, armed, corner, end)
        other = list(dict.fromkeys((*legs[0][:-1], *legs[1])))
        as_short = all(legs) and _length(other) <= _length(path) + SAME_SIDE_SLACK
        return other if as_short else path

    @cached_property
    def length(self) -> float:
        """The length in tiles of the walk along `points`."""
        return sum(map(math.dist, (self.start, *self.points[1:]), self.points[1:] or self.points))

    @cached_property
    def rooms(self) -> tuple[str | None, ...]:
        """This room, and then the one beyond each door."""
        world = self.ground.world
        rooms = [world.room_at(self.start)]
        for door in self.doors:
            rooms.append(world.floor[sides(world, world.doors[door], rooms[-1])[1]])
        return tuple(rooms)

    def onward(self, point: Point) -> "Course":
        """The same course, from a place farther on."""
        room = self.ground.world.room_at(point)
        passed = self.rooms.index(room) if room in self.rooms else 1
        return Course(self.ground, point, self.doors[passed:], self.end)

    @cached_property
    def _farthest(self) -> int:
        """The index of the last point that a walk can head straight for, with room to spare."""
        ground, start = self.ground, self.start
        for index in range(len(self.points) - 1, 1, -1):
            point = self.points[index]
            across = heading_to(start, point) + 90
            edges = (ahead(point, across, side) for side in (0, LEEWAY, -LEEWAY))
            if all(ground.open_to(start, edge) for edge in edges) and ground.passable(start, point):
                return index
        if len(self.points) < 2:
            return 0
        blocked = not ground.passable(start, self.points[1], NEARLY_THERE, berth=0)
        return 0 if blocked and math.dist(start, self.points[0]) > ON_THE_SPOT else 1

    @property
    def aim(self) -> Point:
        """The point that the player should walk towards now."""
        return self.points[self._farthest]

    @property
    def aims(self) -> list[Point]:
        """The aim and the point after it, for a player who is too near the first to walk to it."""
        return self.points[self._farthest : self._farthest + 2]

    def gain(self, point: Point, aim: Point | None = None) -> float:
        """By how much a straight walk to `point` shortens the way."""
        aim = aim or self.aim
        if not self.ground.open_to(point, aim):
            return -math.inf
        return math.dist(self.start, aim) - math.dist(point, aim)
