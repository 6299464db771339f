"""Steps that end at the goal: a press that is joined to a walk, or a walk to its group."""

import math

from nlg.content import Description, Step
from nlg.guidance.menu.placed import PlacedStep, reach, seconds, side_of
from nlg.guidance.menu.standpoint import Standpoint
from nlg.guidance.menu.steps_in_view import LOOK_EVERY
from nlg.guidance.reference.doors import AFTER_A_TURN
from nlg.guidance.reference.foreseen import foreseen_name
from nlg.guidance.reference.in_room import like_buttons, name_in_room, unmistakable
from nlg.guidance.reference.viewpoints import PRESS_FROM, can_press, pressing_pose
from nlg.utterance import Checkpoint
from worlds.geometry import COMPASS, Point, Pose, bearing_to, tile_of
from worlds.navigation.clearance import clearance_of
from worlds.navigation.ground import ahead

GROUP_WIDTH = 2.4
"""Tiles. Like buttons that are spread wider than this do not look like one group."""
BEFORE_A_GROUP = 1.35
"""Tiles from the wall at which a walk to a group ends."""
NEAR_A_GROUP = 0.9
"""Tiles. That walk is done this near its end, and is not asked for from any nearer."""


def goal_step(here: Standpoint) -> PlacedStep | None:
    """The press, if the goal has a short name from here, or else the walk to its group."""
    if here.course.doors or here.view.room not in here.goal.rooms:
        return None
    return _press(here) or walk_to_group(here)


def _name(here: Standpoint) -> Description | None:
    """A name that holds in the whole room, or else where the earlier steps leave the player."""
    view, goal = here.view, here.goal
    name = name_in_room(view.sight, goal.id)
    if (
        name
        and _findable(here, goal.at, view.shows(goal))
        and goal.id in view.facing(goal).visible  # From beside its wall, it is too thin to see.
        and unmistakable(view, name)
    ):
        anchor = name.landmark or name.distractor
        rests_on = (
            {anchor.id} if anchor else {m.id for m in like_buttons(view, goal) if name.spatial}
        )
        # With a part of its group off the screen, another button would be taken for it.
        whole = not name.spatial or view.plain >= rests_on
        if whole and _findable(here, goal.at, view.plain >= rests_on):
            return name
    if here.after == "nothing" or not here.goal_in_range:
        return None
    return foreseen_name(view, goal)


def _press(here: Standpoint) -> PlacedStep | None:
    view, goal, at = here.view, here.goal, here.pose.at
    if (name := _name(here)) is None:
        return None
    end = pressing_pose(at, goal.at)
    around = 0 if can_press(here.ground, at, goal.at) else here.detour(end.at)
    if around is None:
        return None
    tiles = here.course.length if around else math.dist(at, end.at)
    progress = seconds(here.motion, tiles + PRESS_FROM, view.bearing(goal))
    step = Step("reference", "press", Checkpoint("click", goal.id), progress, thing=name)
    step = step._replace(back=goal.id in here.history.pressed, around=around)
    return PlacedStep(step, here.pose, end, free=True)


def turn_to_group(here: Standpoint) -> PlacedStep | None:
    """ "Turn left towards the blue buttons", if no other blue button would show before them."""
    view, goal, middle = here.view, here.goal, _middle(here)
    if here.course.doors or middle is None or not _findable(here, middle, in_view=True):
        return None
    group, bearing = like_buttons(view, goal), bearing_to(here.pose, middle)
    name, faced = Description(goal.id, "buttons", goal.colour), view.turned(bearing)
    if any(mark in view.around(goal, wary=False) for mark in group) or not faced.shows(goal):
        return None
    turns = range(0, int(abs(bearing)), LOOK_EVERY)
    seen = (m for turn in turns for m in view.turned(math.copysign(turn, bearing)).in_view)
    if not unmistakable(faced, name) or any(
        m.colour == goal.colour for m in seen if m not in group
    ):
        return None
    step = Step("orientation", "turn", Checkpoint("see", goal.id), seconds(here.motion, 0, bearing))
    return PlacedStep(step._replace(side=side_of(bearing), thing=name), here.pose, faced.pose)


def _middle(here: Standpoint) -> Point | None:
    """The middle of the buttons of the goal's colour, if they make a group with room before it."""
    goal, group = here.goal, like_buttons(here.view, here.goal)
    if goal.wall is None or len(group) < 2 or any(mark.wall != goal.wall for mark in group):
        return None
    first, last = min(mark.at for mark in group), max(mark.at for mark in group)
    middle = ((first[0] + last[0]) / 2, (first[1] + last[1]) / 2)
    before = ahead(middle, COMPASS[goal.wall[0]], -BEFORE_A_GROUP)
    fits = math.dist(first, last) <= GROUP_WIDTH and here.world.room_at(before) == here.view.room
    return middle if fits else None


def walk_to_group(here: Standpoint) -> PlacedStep | None:
    """ "Go to the blue buttons", which ends squarely in front of them."""
    view, goal, middle = here.view, here.goal, _middle(here)
    if middle is None or goal.wall is None:
        return None
    group, heading = like_buttons(view, goal), COMPASS[goal.wall[0]]
    end = ahead(middle, heading, -BEFORE_A_GROUP)
    name = Description(goal.id, "buttons", goal.colour)
    if (
        math.dist(here.pose.at, end) < NEAR_A_GROUP
        or math.dist(here.pose.at, middle) < BEFORE_A_GROUP
        or tile_of(end) in here.ground.armed
        or not clearance_of(here.world).standing_room(end)
        or not _findable(here, middle, any(mark.id in view.plain for mark in group))
        or not unmistakable(view, name)
        or (around := here.detour(end)) is None
    ):
        return None
    progress = seconds(here.motion, math.dist(here.pose.at, end), bearing_to(here.pose, middle))
    step = Step("destination", "to", reach(end, NEAR_A_GROUP), progress, thing=name, around=around)
    return PlacedStep(step, here.pose, Pose(*end, heading), free=True)


def _findable(here: Standpoint, point: Point, in_view: bool) -> bool:
    """Whether it is in view, or the steps before have told the player where to look."""
    if not here.view.sight.clear(here.pose.at, point, here.view.state):
        return False
    faced = abs(bearing_to(here.pose, point)) <= AFTER_A_TURN
    return in_view or (faced and here.after in ("turn", "arrival", "return"))
