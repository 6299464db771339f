"""Steps that leave a room: by a door that need not be in view, or back to a remembered place."""

import math
from collections.abc import Iterable, Iterator

from nlg.content import Description, Move, Step
from nlg.guidance.menu.placed import PlacedStep, seconds
from nlg.guidance.menu.standpoint import Standpoint
from nlg.guidance.menu.structure_steps import follow_corridor
from nlg.guidance.reference.doors import AFTER_A_TURN, DoorNames
from nlg.guidance.reference.rooms import remembered_names
from nlg.guidance.reference.walls import WallNames
from nlg.repertoire import move
from nlg.utterance import Checkpoint
from worlds.geometry import middle_of
from worlds.navigation.course import beyond, sides
from worlds.navigation.ground import ahead
from worlds.navigation.rooms import only_way
from worlds.planner import planner_for

ALONG_THE_ROOM = 29.0
"""Degrees. A door is named by its wall only for a player who faces this squarely along the room."""
AFTER_A_SLANT = 20.0
"""The same after a slight turn, which people judge badly."""
ALARM_IN_FRONT = 3.0
"""Tiles. A player who faces an armed tile this near is told to walk around it, not to mind it."""


def door_steps(here: Standpoint) -> Iterator[PlacedStep]:
    """Through the next door, by each of its names. Those that give most to go by come first."""
    door, view, world = here.course.door, here.view, here.world
    if door is None:
        return
    mark = view.marks[door.id]
    if here.after == "turn" and abs(view.bearing(mark)) > AFTER_A_TURN:
        return  # The turn was along a safe lane or round a corner, and points to no door.
    names = DoorNames(view, mark, here.way_in, here.after == "turn")
    around = here.detour(middle_of(sides(world, door, view.room)[0]), door.at)
    if around is None:
        return
    end = beyond(world, door, view.room)
    room = world.room_at(end.at)
    direct = names.in_line and not around
    tiles = view.distance(mark) + 0.5 if direct else here.course.length
    progress = seconds(here.motion, tiles, view.bearing(mark))

    def placed(how: Move, name: Description | None = None, back: bool = False) -> PlacedStep:
        step = Step("path", how, Checkpoint("enter", room), progress, None, thing=name)
        step = step._replace(back=back, around=around or 0)
        searched_for = name is None or name.position is not None
        step = step._replace(type="destination") if how == "into" else step
        return PlacedStep(step, here.pose, end, free=searched_for or not direct)

    if not view.in_corridor and (onward := _corridor_beyond(here, placed("through"))):
        mouth = DoorNames(view, mark, here.way_in, here.after == "turn", "corridor")
        for name in _shortest_first(mouth, mouth.by_sight(), seen=False):
            step = placed("follow", name).step
            total = round(step.progress + onward.step.progress, 1)
            step = step._replace(checkpoint=onward.step.checkpoint, progress=total)
            yield PlacedStep(step, here.pose, onward.end, free=True)
    # A player who has just failed to find a room by its name is not sent to one out of sight.
    for name in names.by_room() if view.shows(mark) or not here.history.lost else ():
        # With a door that is new to them, "back" would send them round by the way that they came.
        yield placed("into", name, back=door.id in here.history.doors and not name.contents)
    for name in _shortest_first(names, (), here.history.noticed(door.id)):
        yield placed("through", name)
    if names.exits == [door.id] and not view.in_corridor:
        yield placed("leave")
    if door.id == here.way_in:
        yield placed("way_back", back=True)
    axis = view.axis(AFTER_A_SLANT if here.after == "slant" else ALONG_THE_ROOM)
    if axis is None or around:  # On the way round armed tiles, the player faces other walls.
        return
    walls = WallNames(view, mark, axis)
    yield from (placed("through", name) for name in walls.in_far_wall())
    # Doors are counted on the move, which no player should be asked to do among alarms.
    if not here.ground.armed_in(view.room):
        alone_too = not (view.in_corridor or any(names.by_side()))
        yield from (placed("through", name) for name in walls.counted(alone_too))


def _shortest_first(
    names: DoorNames, plain: Iterable[Description], seen: bool
) -> Iterator[Description]:
    """A landmark is the surest thing to go by, but with a side as well it makes a long name."""
    by_landmark = list(names.by_landmark())
    yield from (name for name in by_landmark if not name.cue)
    yield from plain
    yield from names.by_side()
    yield from names.by_way_in(seen)
    yield from (name for name in by_landmark if name.cue)


def _corridor_beyond(here: Standpoint, through: PlacedStep) -> PlacedStep | None:
    """The walk from the next door on, if it leads into a corridor and that to just one room."""
    there = here.moved(through)
    onward = follow_corridor(there) if there.view.in_corridor else None
    return onward if onward and onward.step.checkpoint.kind == "enter" else None


def return_steps(here: Standpoint, fewest_doors: int = 1) -> list[PlacedStep]:
    """For each kind of name, back to the farthest room of the course that has such a name."""
    course, world, history = here.course, here.world, here.history
    known = history.doors & here.view.state.open_doors
    most = next((n for n, door in enumerate(course.doors) if door not in known), len(course.doors))
    found: dict[str, PlacedStep] = {}
    if not most or history.lost or (around := _round_what_is_ahead(here)) is None:
        return []
    for count in range(most, fewest_doors - 1, -1):
        doors, room = course.doors[:count], course.rooms[count] or ""
        if (
            world.rooms[room].kind != "room"
            or room in history.forgotten
            or only_way(world, known, here.view.room, room) != doors
        ):
            continue
        end = beyond(world, world.doors[doors[-1]], course.rooms[count - 1])
        step = Step("destination", "return", Checkpoint("enter", room), 0.0, back=True)
        step = step._replace(around=around, away=history.minutes_away(room))
        for name in remembered_names(world, history, room):
            if move(named := step._replace(thing=name)) not in found:
                named = named._replace(progress=seconds(here.motion, _gain(here, end.at)))
                found[move(named)] = PlacedStep(named, here.pose, end, free=True)
    return list(found.values())


def _round_what_is_ahead(here: Standpoint) -> int | None:
    """`Step.around` for a walk out of this room. None if the player must first be turned."""
    ground, pose = here.ground, here.pose
    distance = ground.to_alarm(pose.at, pose.heading)
    if distance > ALARM_IN_FRONT:
        return 0
    own = here.world.room_at(ahead(pose.at, pose.heading, distance + 0.01)) == here.view.room
    return here.way_round() if own else 0


def _gain(here: Standpoint, end: tuple[float, float]) -> float:
    """How many tiles of the route lie before `end`."""
    planner, state = planner_for(here.world), here.view.state
    before, after = planner.plan(state, here.pose.at), planner.plan(state, end)
    return before.way_left - after.way_left if before and after else math.dist(here.pose.at, end)
