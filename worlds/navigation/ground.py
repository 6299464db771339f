"""How far one can walk in a straight line, and how safely."""

import math
from collections import defaultdict

from worlds.caching import per_world
from worlds.dimensions import BODY_RADIUS
from worlds.geometry import Box, Point, direction, heading_to, tile_of
from worlds.rays import crossing
from worlds.rules import State
from worlds.sight import Sight

HORIZON = 12.0
"""Tiles. No instruction looks farther than this."""
SHOULDER = 0.12
"""Tiles. A wall's end or a piece of furniture stops a walker if it is this near their line. If it
is farther off, they slide past it."""
BERTH = 0.35
"""Tiles. A walk to a thing keeps this far from armed tiles."""
BRUSHING = 0.08
"""Tiles. A body stops this far before the margin of `SHOULDER` round a piece of furniture."""
SLACK = 0.05
"""Tiles. A walk that is stopped this near its end still counts as free."""
SIDESTEPS = (0.6, -0.6, 0.9, -0.9)
"""Tiles to the right or left at which a walk round a piece of furniture is tried."""
INTO_THE_PIECE = 0.4
"""Tiles beyond the point where furniture blocks a walk, at which the sidestep is widest."""
CLEAR_TO_SIDESTEP = 1.5
"""Tiles. Nobody is left to step round furniture that is nearer than this to an armed tile."""
SLIDES_FROM = 0.35
"""A walker slides along a wall if at least this share of their step runs along it."""
CLOSING_IN = 0.8
"""A walker who is already close to a box hits it on coming within this share of their gap to it."""


def ahead(point: Point, heading: float, distance: float) -> Point:
    dx, dy = direction(heading)
    return (point[0] + dx * distance, point[1] + dy * distance)


def grown(box: Box, by: float) -> Box:
    return Box(box.west - by, box.north - by, box.east + by, box.south + by)


def _gap(point: Point, box: Box) -> float:
    """By how much the box can grow before it holds the point."""
    x, y = point
    return max(box.west - x, x - box.east, box.north - y, y - box.south)


def _first_hit(start: Point, heading: float, boxes: list[Box], berth: float = 0.0) -> float:
    """The distance to the first box. From within `berth` of one, only going nearer hits it."""
    dx, dy = direction(heading)
    nearest = math.inf
    for box in boxes:
        gap = _gap(start, box)
        if 0 <= gap - 1e-9 < nearest + berth:
            span = crossing(
                start, dx, dy, grown(box, min(berth, CLOSING_IN * gap)) if berth else box
            )
            if span and span[0] < nearest:
                nearest = span[0]
    return nearest


class Ground:
    """Straight walks in one state of a world: what stops them, and what they set off."""

    def __init__(self, sight: Sight, state: State) -> None:
        self._sight, self._state = sight, state
        world = self.world = sight.world
        self.armed = frozenset(world.alarms[alarm].tile for alarm in state.armed)
        self._alarms: dict[str | None, list[Box]] = defaultdict(list)
        self._furniture: dict[str | None, list[Box]] = defaultdict(list)
        for x, y in sorted(self.armed):
            self._alarms[world.floor[x, y]].append(Box(x, y, x + 1, y + 1))
        for piece, box in world.footprints.items():
            self._furniture[world.room_of(piece)].append(box)

    def to_wall(self, start: Point, heading: float) -> float:
        return self._sight.cast(start, heading, self._state)

    def room_to_walk(self, start: Point, heading: float) -> float:
        """How far the body gets before a wall, a shut door or furniture stops it."""
        # The post between two doorways is so thin that both shoulders can pass it.
        lines = (start, *(ahead(start, heading + 90, side) for side in (SHOULDER, -SHOULDER)))
        wall = min(self.to_wall(point, heading) for point in lines)
        rooms = {self.world.room_at(ahead(start, heading, share * wall)) for share in (0, 0.99)}
        furniture = [box for room in rooms for box in self._furniture[room]]
        return min(wall - BODY_RADIUS, _first_hit(start, heading, furniture, SHOULDER) - BRUSHING)

    def to_alarm(self, start: Point, heading: float) -> float:
        """How far it is to an armed tile, other than one underfoot; infinite if a wall is first."""
        if not self.armed:
            return math.inf
        wall = min(self.to_wall(start, heading) - 1e-6, HORIZON)
        (x, y), (dx, dy) = tile_of(start), direction(heading)
        while True:
            across = (x + (dx > 0) - start[0]) / dx if abs(dx) > 1e-12 else math.inf
            down = (y + (dy > 0) - start[1]) / dy if abs(dy) > 1e-12 else math.inf
            if min(across, down) > wall:
                return math.inf
            if across < down:
                x += 1 if dx > 0 else -1
            else:
                y += 1 if dy > 0 else -1
            if (x, y) in self.armed:
                return min(across, down)

    def safe_run(self, start: Point, heading: float, spread: float) -> float:
        """How far it is to an armed tile, for a player who slides along any wall that they meet.

        Their heading may be wrong by `spread` degrees either way.
        """
        if not self.armed:
            return math.inf
        return min(self._sliding(start, heading + by) for by in {0, spread, -spread})

    def open_to(self, start: Point, end: Point) -> bool:
        """Whether the bare line between two points meets no wall and no armed tile."""
        return self._sight.clear(start, end, self._state) and (
            self.to_alarm(start, heading_to(start, end)) >= math.dist(start, end)
        )

    def passable(self, start: Point, end: Point, short: float = 0.0, berth: float = BERTH) -> bool:
        """Whether one can walk straight from `start` until `short` before `end`, in comfort."""
        heading, length = heading_to(start, end), math.dist(start, end) - short
        alarms = self._alarms[self.world.room_at(start)]
        return length <= 0 or (
            _first_hit(start, heading, alarms, berth) > length
            and self.room_to_walk(start, heading) >= length - SLACK
            and self.to_alarm(start, heading) > length
        )

    def approachable(self, start: Point, end: Point, short: float) -> bool:
        """Like `passable`, but for a walk to something named, where people step round furniture."""
        if self.passable(start, end, short):
            return True
        heading, length = heading_to(start, end), math.dist(start, end) - short
        free = self.room_to_walk(start, heading)
        piece = ahead(start, heading, min(free + INTO_THE_PIECE, length))
        if (
            free >= length
            or not self.open_to(start, end)
            or self.clearance(piece) < CLEAR_TO_SIDESTEP
        ):
            return False
        return any(
            self.passable(start, beside) and self.passable(beside, end, short)
            for beside in (ahead(piece, heading + 90, side) for side in SIDESTEPS)
        )

    def armed_in(self, room: str | None) -> int:
        """How many armed tiles a room has."""
        return len(self._alarms[room])

    def keeps_clear(self, start: Point, end: Point) -> bool:
        """Whether a straight walk meets no wall, and gives each armed tile of the room a berth."""
        alarms = self._alarms[self.world.room_at(start)]
        hit = _first_hit(start, heading_to(start, end), alarms, BERTH)
        return hit > math.dist(start, end) and self.open_to(start, end)

    def clearance(self, point: Point) -> float:
        """The distance to the nearest armed tile of this room, as a king moves."""
        alarms = self._alarms[self.world.room_at(point)]
        return min((_gap(point, box) for box in alarms), default=math.inf)

    def _sliding(self, start: Point, heading: float) -> float:
        """How far it is to an armed tile, straight on or else along the first wall met."""
        direct = self.to_alarm(start, heading)
        wall = self.to_wall(start, heading)
        if direct < math.inf or wall > HORIZON:
            return direct
        dx, dy = direction(heading)
        x, _ = ahead(start, heading, wall)
        upright = abs(x - round(x)) < 1e-6
        into, along = (abs(dx), abs(dy)) if upright else (abs(dy), abs(dx))
        if along < SLIDES_FROM:
            return math.inf
        met = max(0.0, wall - BODY_RADIUS / max(into, 1e-6))
        onward = heading_to((0, 0), (0, dy) if upright else (dx, 0))
        return met + self.to_alarm(ahead(start, heading, met), onward)


@per_world
def ground_of(sight: Sight, state: State) -> Ground:
    return Ground(sight, state)
