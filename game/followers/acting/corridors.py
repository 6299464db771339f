"""Walks along the lines of the floor: following a corridor, and counting turnings and doors."""

from collections.abc import Callable, Generator

from game.followers.acting.steering import Doing, Steering, never
from game.followers.knowing.memory import Memory, Thing
from game.followers.knowing.space import (
    WAYS,
    Place,
    Tile,
    ahead,
    along,
    beside,
    edge_at,
    middle_of,
    squared,
    tile_of,
    wrap,
)
from game.followers.reading.meaning import Rank
from game.observation import Action

_MOST_TILES = 200
"""No corridor is this long. It only ends a walk that has gone wrong."""
_PASSING = 0.3
"""Tiles from a tile's middle at which it may go on to the next."""
_ASKEW = 20.0
"""Degrees by which it must face towards one of two ways for that to be the way it faces."""
_ABREAST = 0.3
"""Tiles ahead that a door must lie to be counted."""
_GLANCE = 45.0
"""Degrees that it turns towards one side, to count the doors there."""
_END_SHOWS = 5.0
"""Tiles from the wall ahead within which it can tell which door beside it is the last."""
_IN_THE_WAY = 0.6
"""Tiles from its line within which a thing cannot be passed straight."""
_OFF_THE_WAY = 2.2
"""Tiles from its line beyond which a thing is not on its way at all."""
_WALL_GAP = 0.4
"""Tiles before a wall at which a straight walk stops."""


class Corridors:
    """Each walk starts along the line of the floor that the follower most nearly faces."""

    def __init__(self, memory: Memory, steering: Steering) -> None:
        self._memory = memory
        self._steering = steering

    def course(self) -> float:
        """The way that the corridor runs: most nearly ahead, and not into a wall."""
        x, y, heading = self._memory.place
        ways = sorted(WAYS, key=lambda way: abs(wrap(way - heading)))
        return next((way for way in ways[:3] if self._memory.free_run((x, y), way)[0] > 1), ways[0])

    def to_turning(self, heading: float, sign: int, count: float) -> Doing:
        """Walks on to the gap with this number, on the left (`sign` −1) or the right (1)."""
        memory, steering = self._memory, self._steering
        middle = middle_of(tile_of(memory.place.at))
        yield from steering.face(ahead(middle, heading, 2), within=20)
        while count and memory.free_run(middle, heading)[0] > 1:
            middle = ahead(middle, heading, 1)
            count -= edge_at(ahead(middle, heading + 90 * sign, 0.5)) not in memory.walls
            if not (yield from steering.walk_to(middle, _PASSING if count else 0.0)):
                return False
        return not count

    def trace(self, goal: str | None, until: Callable[[], bool] = never) -> Doing:
        """Go round the bends to the `end`, the `junction` or the next `room`, or else `until`."""
        memory, steering = self._memory, self._steering
        tile = tile_of(memory.place.at)
        heading = yield from self._first_way(tile)
        for _ in range(_MOST_TILES):
            edge, tile = beside(tile, heading)
            if door := memory.doors.get(edge):
                return goal == "room" and (yield from steering.pass_through(door))
            if tile in memory.armed or edge in memory.walls:
                return False
            yield from steering.walk_to(middle_of(tile), _PASSING, until)
            if until():
                return True
            ways = yield from self._ways_off(tile, (heading, heading - 90, heading + 90))
            onward = [way for way in ways if beside(tile, way)[0] not in memory.doors]
            if (goal == "junction" and len(ways) > 1) or (goal == "end" and not onward):
                yield from steering.walk_to(middle_of(tile), 0.0)
                return (yield from steering.square_up(heading))
            if goal == "room":
                ways = [way for way in ways if way not in onward] or onward
            else:
                ways = onward
            if heading not in ways:
                if len(ways) != 1:
                    return False
                heading = ways[0]
        return False

    def nth_door(
        self, start: Place, sign: int, rank: Rank
    ) -> Generator[Action, None, Thing | None]:
        """Count the doors on one side from `start`, walking on until it has seen enough.

        To count from the far end, it must first be near enough to see where the doors stop.
        """
        memory, steering = self._memory, self._steering
        heading = squared(start.heading)
        yield from steering.turn_by(wrap(heading + sign * _GLANCE - memory.place.heading))

        def enough() -> bool:
            sure = rank.end == "near" or memory.free_run(memory.place.at, heading)[0] < _END_SHOWS
            return sure and len(self._doors_beside(start, sign)) >= rank.number

        for _ in range(_MOST_TILES):
            run = memory.free_run(memory.place.at, heading)[0]
            if enough() or run < 1:
                break
            goal = ahead(memory.place.at, heading, min(2.0, run - _WALL_GAP))
            if not (yield from steering.walk_to(goal, _PASSING, enough)):
                break
        index = rank.number - 1 if rank.end == "near" else -rank.number
        return self._doors_beside(start, sign)[index] if enough() else None

    def is_on_the_way(self, thing: Thing, heading: float) -> bool:
        here = self._memory.place.at
        aside = abs(along(here, thing.at, heading + 90))
        return aside < _OFF_THE_WAY and along(here, thing.at, heading) > -1

    def draw_level(self, thing: Thing, heading: float, beyond: float) -> Doing:
        """Walk straight on until abreast of a thing, or `beyond` that, and face on."""
        here = self._memory.place.at
        tiles = along(here, thing.at, heading) + beyond
        if not beyond and abs(along(here, thing.at, heading + 90)) < _IN_THE_WAY:
            tiles -= 1
        tiles = min(tiles, self._memory.free_run(here, heading)[0] - _WALL_GAP)
        arrived = yield from self._steering.walk_to(ahead(here, heading, max(0.0, tiles)), 0.0)
        yield from self._steering.square_up(heading)
        return arrived

    def _doors_beside(self, start: Place, sign: int) -> list[Thing]:
        memory, heading = self._memory, squared(start.heading)
        run, edge = memory.free_run(start.at, heading)
        doors = []
        for door in memory.doors.values():
            onward = along(start.at, door.at, heading)
            if (
                _ABREAST <= onward <= (run if edge else onward)
                and (edge_at(door.at)[0] % 2 == 0) == (heading % 180 == 0)
                and along(start.at, door.at, heading + 90 * sign) > 0
                and memory.doors_before(ahead(start.at, heading, onward), door.at) == []
            ):
                doors.append(door)
        return sorted(doors, key=lambda door: along(start.at, door.at, heading))

    def _first_way(self, tile: Tile) -> Generator[Action, None, float]:
        """The heading to set off on: straight on, else the side it faces, else the less trodden."""
        memory, facing = self._memory, self._memory.place.heading
        heading = squared(facing)
        if (yield from self._ways_off(tile, (heading,))):
            return heading

        def staleness(way: float) -> tuple[bool, float]:
            stay = memory.plan.stays.get(beside(tile, way)[1])
            return abs(wrap(way - facing)) > 90 - _ASKEW, stay.t if stay else -1.0

        sides = yield from self._ways_off(tile, (heading - 90, heading + 90))
        return min(sides, key=staleness, default=heading + 180)

    def _ways_off(
        self, tile: Tile, headings: tuple[float, ...]
    ) -> Generator[Action, None, list[float]]:
        """The headings in which the floor goes on or a door is open. If unsure, it looks."""
        memory, ways = self._memory, []
        for heading in headings:
            edge, _ = beside(tile, heading)
            if memory.plan.is_unknown(edge):
                yield from self._steering.square_up(heading)
            door = memory.doors.get(edge)
            if door.state == "open" if door else memory.plan.is_open(edge):
                ways.append(heading)
        return ways
