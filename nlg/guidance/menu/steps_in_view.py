"""Route steps that name something: a door, a room, the corridor, a landmark or the goal."""

import math
from collections.abc import Iterator

from nlg.content import Description, Step
from nlg.guidance.history import History
from nlg.guidance.menu.metric_steps import FREE_RUN, SPREAD, turn_towards
from nlg.guidance.menu.placed import PlacedStep, reach, seconds, side_of
from nlg.guidance.menu.turnings import ALONG_A_CORRIDOR, turning_ahead
from nlg.guidance.reference.descriptions import describe
from nlg.guidance.reference.ordinals import NEARER_BY
from nlg.guidance.reference.view import Mark, View
from nlg.guidance.reference.viewpoints import PRESS_RANGE
from nlg.utterance import Checkpoint
from worlds.dimensions import BODY_RADIUS, Motion
from worlds.geometry import Point, Pose, bearing_to, heading_to, middle_of, tile_of, wrap
from worlds.navigation.course import NEARLY_THERE, Course, beyond, sides
from worlds.navigation.ground import ahead
from worlds.navigation.rooms import doors_of

SIDEWAYS = 125.0
"""Degrees. A player is told to turn to what lies farther round, and not to "go left" to it."""
STOP_SHORT = 1.0
"""Tiles before a thing at which a walk to it ends."""
ARRIVED = 0.6
"""Tiles from its end at which a walk to something named is done."""
SHORTEST_WALK = 1.2
"""Tiles. A shorter walk is not worth asking for."""
FAR_GOAL = PRESS_RANGE + 1.5
"""Tiles. A goal that is nearer than this is pressed, not first walked to."""
DIRECT = 0.85
"""The least share of a walk to a thing that must bring the goal nearer."""
HEAD_START = 40.0
"""What a turn is to end on comes into view this many degrees before anything else of its name."""
WORTH_A_SEARCH = 35.0
"""Degrees. "Turn left until you see a door" is said only of a thing this far to one side."""
WORTH_FACING = 25.0
"""Degrees. A door that cannot be named so gets a plain turn, if it lies this far to one side."""
DOOR_EDGE = 0.35
"""Tiles from a door's middle to the part of it that comes into view first."""
SILL = 0.25
"""Tiles before a door's middle to which a straight walk at it must be free."""
JUST_AFTER = 3
"""Degrees after a thing has come into view at which the view is checked for rivals."""
LOOK_EVERY = 60
"""Degrees between the other checks during a turn. The views overlap, so nothing is missed."""
FACING_ALONG = 25.0
"""Degrees from a corridor's line within which a player may be told to go down it."""
HALF_A_TILE = 0.5


class StepsInView:
    """The steps that rest on what the player sees from one pose."""

    def __init__(
        self, scene: View, course: Course, goal: Mark, memory: History, motion: Motion
    ) -> None:
        self._view, self._course, self._goal = scene, course, goal
        self._history, self._motion = memory, motion
        self._ground, self._pose = course.ground, scene.pose
        self._way_in = memory.way_in if scene.room == memory.room else None

    def legs(self, searching: bool = True) -> list[PlacedStep]:
        """The next step, in each type that can say it.

        Without `searching`, no turn is offered towards a door that is out of view.
        """
        door = self._course.door
        if door is not None and self._door_passable():
            mark = self._view.marks[door.id]
            if not self._view.shows(mark):
                return list(self._round_to(mark)) if searching else []
            if legs := list(self._through(mark)):
                return legs
        if branch := self._branch():
            return [branch]
        return [leg for leg in (self._along(), self._to_something()) if leg]

    def turn_to(self, mark: Mark) -> PlacedStep | None:
        """ "Turn left until you see a door", if the first that will be seen is the one meant."""
        view, bearing = self._view, self._view.bearing(mark)
        facing = view.facing(mark)
        if (
            mark.id in view.visible
            or mark.id not in facing.visible
            or abs(bearing) < WORTH_A_SEARCH
            or (mark.kind == "door" and view.distance(mark) < HALF_A_TILE)
        ):
            return None
        # The part of it that shows first: a door's near side, or else its middle.
        door = view.world.doors.get(mark.id)
        across = heading_to(*door.tiles) + 90 if door else 0.0
        parts = [ahead(mark.at, across, by) for by in ((DOOR_EDGE, -DOOR_EDGE) if door else (0,))]
        first = min(abs(bearing + wrap(bearing_to(view.pose, p) - bearing)) for p in parts)
        shows = max(0.0, first - view.sight.camera.field_of_view / 2) + 1
        if mark.id not in view.turned(math.copysign(shows, bearing)).visible:
            shows = abs(bearing) - view.sight.camera.field_of_view / 2
        # What is seen through a door soon after the door itself is not taken for it.
        looks = [(0.0, False), (shows + JUST_AFTER, False), (shows + HEAD_START, True)]
        looks += [(angle, False) for angle in range(LOOK_EVERY, int(shows), LOOK_EVERY)]
        rivals = {
            other.id
            for angle, late in looks
            for other in self._seen_after(math.copysign(angle, bearing), mark)
            if (other.kind, other.colour) == (mark.kind, mark.colour)
            and other is not mark
            and (not late or view.room in other.rooms)
        }
        if rivals and (door is None or rivals & view.state.open_doors):
            return None
        step = Step(
            "orientation",
            "turn",
            Checkpoint("see", mark.id),
            seconds(self._motion, 0, bearing),
            side_of(bearing),
            thing=Description(mark.id, mark.kind, mark.colour, open=bool(rivals)),
        )
        return PlacedStep(step, self._pose, facing.pose)

    def _seen_after(self, turn: float, mark: Mark) -> list[Mark]:
        return self._view.turned(turn).in_view if turn else self._view.around(mark, wary=False)

    def _door_passable(self) -> bool:
        """Whether the door can be walked at, or to its doorstep, in a straight line."""
        assert self._course.door is not None
        door, at = self._course.door, self._pose.at
        near, far = sides(self._view.world, door, self._view.room)
        sill = ahead(door.at, heading_to(far, near), SILL)
        return (
            self._ground.approachable(at, sill, BODY_RADIUS / 2)
            and self._ground.approachable(at, middle_of(near), NEARLY_THERE)
            and self._ground.to_alarm(at, heading_to(at, door.at))
            > math.dist(at, door.at) + HALF_A_TILE
        )

    def _door_leg(self, step: Step, mark: Mark) -> PlacedStep:
        world = self._view.world
        end = beyond(world, world.doors[mark.id], self._view.room)
        progress = seconds(
            self._motion, self._view.distance(mark) + HALF_A_TILE, self._view.bearing(mark)
        )
        done = Checkpoint("enter", world.room_at(end.at))
        return PlacedStep(step._replace(checkpoint=done, progress=progress), self._pose, end)

    def _through(self, mark: Mark) -> Iterator[PlacedStep]:
        view = self._view
        [room] = (view.world.rooms[room or ""] for room in mark.rooms - {view.room})
        doors = [m for m in view.around(mark) if m.kind == "door" and m is not mark]
        others = [m for m in doors if m.id in view.state.open_doors]
        beyond_others = {r or "" for other in others for r in other.rooms - {view.room}}
        colours = {view.world.rooms[other].colour for other in beyond_others}
        coloured = room.colour not in (None, *colours) and view.shows_beyond(mark)
        visited = room.id in self._history.rooms
        door = next(filter(self._lasts, describe(view, mark)), None)
        # A room's colour is plainer than one door of several, and shows that a way back is meant.
        if door and not (coloured and (visited or door.relations)):
            step = Step("path", "through", Checkpoint("enter"), 0.0, thing=door)
            yield self._door_leg(step._replace(back=mark.id == self._way_in), mark)
        # "The next room" could be taken for the one behind a shut door.
        if coloured or not (others or any(view.room in each.rooms for each in doors)):
            colour = room.colour if coloured else None
            name = Description(room.id, "room" if coloured else room.kind, colour)
            back = visited if coloured else mark.id == self._way_in
            step = Step("destination", "into", Checkpoint("enter"), 0.0, thing=name, back=back)
            yield self._door_leg(step, mark)

    def _lasts(self, door: Description) -> bool:
        """Whether a door's name means the same until the player is through it.

        "The left door" changes as they turn, and "the nearest" as they walk, unless no door of this
        room that may come into view is nearer.
        """
        if door.position is None or door.position.side in ("ahead", "on_left", "on_right"):
            return True
        view = self._view
        own = (view.marks[each] for each in doors_of(view.world, view.room) if each != door.id)
        ahead = (view.distance(mark) for mark in own if abs(view.bearing(mark)) <= SIDEWAYS)
        nearest = view.distance(view.marks[door.id]) + NEARER_BY < min(ahead, default=math.inf)
        return door.position.side == "nearest" and nearest

    def _round_to(self, mark: Mark) -> Iterator[PlacedStep]:
        if turn := self.turn_to(mark):
            yield turn
            if turn.angle < SIDEWAYS:
                yield self._door_leg(turn.step._replace(type="direction", move="through"), mark)
        elif abs(bearing := self._view.bearing(mark)) > WORTH_FACING:
            yield turn_towards(self._pose, bearing, self._motion)

    def _axis(self, within: float) -> int | None:
        """The compass heading along which the player faces, if they are in a corridor."""
        return self._view.axis(within) if self._view.in_corridor else None

    def _branch(self) -> PlacedStep | None:
        """ "Take the next right", if the course runs straight on to that opening and into it."""
        if (axis := self._axis(ALONG_A_CORRIDOR)) is None:
            return None
        tiles = [tile_of(point) for point in self._course.points]
        turning = turning_ahead(self._ground, self._pose, self._motion, tiles, axis)
        if turning and turning.is_next and tiles[0] == tile_of(self._pose.at):
            return turning.placed
        return None

    def _along(self) -> PlacedStep | None:
        view, at = self._view, self._pose.at
        if (axis := self._axis(FACING_ALONG)) is None:
            return None
        room = view.world.rooms[view.room or ""]
        length = min(
            self._ground.to_wall(at, axis) - HALF_A_TILE, self._ground.room_to_walk(at, axis)
        )
        end = ahead(at, axis, length)
        if length < SHORTEST_WALK or view.world.room_at(end) != room.id:
            return None
        gain = self._course.gain(end)
        if gain < length - ARRIVED or self._ground.safe_run(at, axis, SPREAD) < length + FREE_RUN:
            return None
        name = Description(room.id, "corridor")
        step = Step(
            "path", "along", reach(end, HALF_A_TILE), seconds(self._motion, gain), thing=name
        )
        return PlacedStep(step, self._pose, Pose(*end, axis))

    def _to_something(self) -> PlacedStep | None:
        """To the thing in view that leads farthest. No button or door but the right one."""
        view, wanted = self._view, (self._goal.id, *self._course.doors[:1])
        stops = [
            (self._course.gain(end), mark, end)
            for mark in view.in_view
            if view.room in mark.rooms
            and (mark.id in wanted or mark.id in view.world.landmarks)
            and (mark is not self._goal or view.distance(mark) > FAR_GOAL)
            and (end := self._short_of(mark))
        ]
        for gain, mark, end in sorted(stops, key=lambda stop: -stop[0]):
            if gain >= DIRECT * math.dist(self._pose.at, end) and (step := self.up_to(mark)):
                return step
        return None

    def up_to(self, mark: Mark) -> PlacedStep | None:
        """ "Go to the lamp", if it is in view and the walk is clear."""
        view, end = self._view, self._short_of(mark)
        names = describe(view, mark) if end else ()
        short = (name for name in names if len(name.relations) <= 1)
        name = next((name for name in short if mark.kind != "door" or self._lasts(name)), None)
        if end is None or name is None:
            return None
        progress = seconds(self._motion, math.dist(self._pose.at, end), view.bearing(mark))
        step = Step("destination", "to", reach(end, ARRIVED), progress, thing=name)
        step = step._replace(back=mark.id in self._history.things)
        return PlacedStep(step, self._pose, Pose(*end, heading_to(self._pose.at, mark.at)))

    def _short_of(self, mark: Mark) -> Point | None:
        """Where a walk to it ends, if that walk is clear, and safe even if the player overruns."""
        at = self._pose.at
        heading, distance = heading_to(at, mark.at), self._view.distance(mark)
        if distance <= STOP_SHORT + SHORTEST_WALK:
            return None
        clear = self._ground.passable(at, mark.at, STOP_SHORT - BODY_RADIUS)
        safe = clear and self._ground.to_alarm(at, heading) > distance
        return ahead(at, heading, distance - STOP_SHORT) if safe else None
