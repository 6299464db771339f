"""The dangers that a step leads near, and that the player has not just been told of."""

import math
from collections.abc import Iterator

from nlg.content import Hazard
from nlg.guidance.menu.placed import PlacedStep
from nlg.guidance.menu.standpoint import Standpoint
from nlg.guidance.reference.view import wall_neighbours
from worlds.caching import per_world
from worlds.dimensions import REACH
from worlds.geometry import Point, Pose, bearing_to, distance_to_segment, middle_of
from worlds.model import Button, World
from worlds.navigation.course import beyond
from worlds.navigation.ground import ahead

WARNING_LASTS = 45.0
"""Seconds for which a player need not be told again of the armed tiles of the room they are in."""
THRESHOLD_WARNING_LASTS = 15.0
"""Seconds for armed tiles behind a door. It is shorter, since the player cannot see them yet."""
SLOW_WALKER = 2.5
"""How many times a step's own seconds a beginner may take to reach such a door. The warning must
still be fresh by then."""
BUTTON_WARNING_LASTS = 18.0
"""Seconds for a warning against a button. It is short, since one button looks like another."""
NEAR_A_WALK = 1.6
"""Tiles. An armed tile is a danger this near a walk, and so is a button this near the goal."""
BEHIND_THE_DOOR = 2.2
"""Tiles from a door's middle within which an armed tile leaves a player no time to stop."""
OVERRUN = 2.0
"""Tiles for which a slow reader walks on after a step is done."""
INVITING = 2.6
"""Tiles. A button that is this near invites a press, if the player faces it."""
FACING_DEGREES = 40.0
"""Degrees from straight ahead within which the player counts as facing that button."""


def hazards_of(
    here: Standpoint, placed: PlacedStep, first_door: bool, now: float
) -> dict[str, Hazard]:
    """The dangers of one step, by the id of their room or button.

    `first_door` says that no earlier step of the text passes a door.
    """
    rooms = here.course.rooms
    entered = here.world.room_at(placed.end.at)
    rooms = rooms[: rooms.index(entered) + 1] if entered in rooms else rooms[:1]
    found = dict(_armed_tiles(here, placed, rooms, first_door, now))
    for button in _losing_buttons(here.world):
        told = here.history.warned_within(button.id, BUTTON_WARNING_LASTS, now)
        # The warning stays on the screen for as long as the player stands before the button.
        if told and not (here.after == "nothing" and stands_before(here.pose, button.at)):
            continue
        near = here.world.room_of(button.id) in rooms or _ends_before(here, placed, button.at)
        if near and _tempts(here, placed, button.id):
            found[button.id] = Hazard("losing_button", button.colour)
    if (
        here.history.presses_unasked
        and placed.step.move == "press"
        and not here.history.warned_within(here.goal.id, BUTTON_WARNING_LASTS, now)
        and _among_others(here)
    ):
        found[here.goal.id] = Hazard("other_buttons")
    return found


def _among_others(here: Standpoint) -> bool:
    """Whether a button that the player has not yet tried stands beside the goal."""
    goal, tried = here.goal, here.history.pressed
    return goal.kind == "button" and any(
        mark.id not in (goal.id, *tried) and math.dist(mark.at, goal.at) <= NEAR_A_WALK
        for mark in map(here.view.marks.__getitem__, wall_neighbours(here.world, goal.id))
    )


@per_world
def _losing_buttons(world: World) -> list[Button]:
    return [button for button in world.buttons.values() if button.alarm]


def armed_behind(here: Standpoint, door: str, room: str | None) -> bool:
    """Whether an armed tile of `room` lies just behind a door that leads into it."""
    at = here.world.doors[door].at
    return any(
        here.world.floor[tile] == room and math.dist(at, middle_of(tile)) <= BEHIND_THE_DOOR
        for tile in here.ground.armed
    )


def _armed_tiles(
    here: Standpoint,
    placed: PlacedStep,
    rooms: tuple[str | None, ...],
    first_door: bool,
    now: float,
) -> Iterator[tuple[str, Hazard]]:
    ground, step, told = here.ground, placed.step, here.history.warned_within
    if step.move == "return":
        crossed = () if step.around else rooms[:-1]
        yield from ((room or "", Hazard("on_the_way")) for room in crossed if ground.armed_in(room))
    elif not step.around and not told(rooms[0], WARNING_LASTS, now) and _passes_one(here, placed):
        world = here.world
        shown = (
            a for a in here.view.visible & here.view.state.armed if world.room_of(a) == rooms[0]
        )
        seen = here.after == "nothing" and any(shown)
        yield rooms[0] or "", Hazard("caution" if seen else "on_the_way")
    arrival = now + SLOW_WALKER * step.progress
    if len(rooms) > 1 and not told(rooms[-1], THRESHOLD_WARNING_LASTS, arrival):
        door = here.course.doors[len(rooms) - 2]
        end = beyond(here.world, here.world.doors[door], rooms[-2])
        if armed_behind(here, door, rooms[-1]) or ground.to_alarm(end.at, end.heading) <= OVERRUN:
            at_hand = first_door and step.move not in ("return", "follow")
            if ground.armed_in(rooms[-1]):
                yield rooms[-1] or "", Hazard("threshold" if at_hand else "on_the_way")


def _walk(here: Standpoint, placed: PlacedStep) -> tuple[Point, Point]:
    """The part of a step that lies in this room, as a straight line."""
    leaves = here.course.door and here.world.room_at(placed.end.at) != here.view.room
    return placed.start.at, here.course.door.at if here.course.door and leaves else placed.end.at


def _passes_one(here: Standpoint, placed: PlacedStep) -> bool:
    """Whether a step calls for a warning of the armed tiles in the room where it starts."""
    ground, (start, end) = here.ground, _walk(here, placed)
    if not ground.armed_in(here.view.room):
        return False
    if placed.length and here.view.room not in (*here.history.cautioned, *here.history.warned):
        return True  # The first walk in a room warns of all, since the player may go wrong.
    if end == placed.end.at and placed.step.move != "press" and placed.length:
        end = ahead(end, placed.end.heading, OVERRUN)
    return any(
        here.world.floor[tile] == here.view.room
        and distance_to_segment(middle_of(tile), start, end) < NEAR_A_WALK
        for tile in ground.armed
    )


def stands_before(pose: Pose, button: Point) -> bool:
    """Whether a button is so near and so plainly ahead that it invites a press."""
    return (
        math.dist(pose.at, button) <= INVITING and abs(bearing_to(pose, button)) <= FACING_DEGREES
    )


def _ends_before(here: Standpoint, placed: PlacedStep, button: Point) -> bool:
    """Whether a walk ends just before a button, which may be on the other side of a door."""
    end = placed.end
    walks = placed.length > 0 and placed.step.move != "press" and not placed.open_ended
    near = math.dist(end.at, button) <= NEAR_A_WALK and stands_before(end, button)
    return walks and near and here.view.sight.clear(end.at, button, here.view.state)


def _tempts(here: Standpoint, placed: PlacedStep, button: str) -> bool:
    """Whether the player will come up against a losing button, or could take it for the goal."""
    mark, goal = here.view.marks[button], here.goal
    if placed.step.move == "press":
        like = mark.colour == goal.colour or math.dist(mark.at, goal.at) <= NEAR_A_WALK
        if like and mark.rooms == goal.rooms:
            return True
    if (
        here.after == "nothing"
        and here.view.room in mark.rooms
        and here.view.distance(mark) < REACH
    ):
        return True
    poses = (placed.end, placed.start) if here.after == "nothing" else (placed.end,)
    return any(
        stands_before(pose, mark.at) and here.view.sight.clear(pose.at, mark.at, here.view.state)
        for pose in poses
    )
