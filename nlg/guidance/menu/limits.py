"""Which true steps are still left off the menu, and after which of them a text must end."""

from functools import cached_property

from nlg.content import RouteKind
from nlg.guidance.menu.hazards import armed_behind
from nlg.guidance.menu.placed import PlacedStep
from nlg.guidance.menu.standpoint import Standpoint
from nlg.guidance.reference.view import wall_neighbours
from nlg.repertoire import Repertoire, allows, move
from worlds.geometry import Point
from worlds.navigation.course import Course
from worlds.planner import Route, planner_for

ONE_AT_A_TIME = 1.2
"""Tiles. This near an armed tile, a step is seen to be done before the next is given."""
MOST_DETOUR = 1.8
"""Tiles by which one walk may lengthen the shortest way. From 2, the referee would object."""


class Limits:
    """The limits of one menu along one route. `here` is where the player really stands."""

    def __init__(self, here: Standpoint, route: RouteKind, kinds: Repertoire) -> None:
        self._here, self._route, self._kinds = here, route, kinds
        self.beyond_view = "out_of_sight" in kinds
        """Whether the chooser knows the steps that name things which are out of sight."""

    def allows(self, placed: PlacedStep) -> bool:
        """Whether the chooser knows this step, and this route can have it.

        A step on which the player finds their own way is judged along the short route only.
        """
        if not allows(self._kinds, placed.step) or (self._route != "short" and placed.free):
            return False
        if placed.step.move == "press" and placed.start != self._here.pose:
            return not self._has_decoy_in_view
        if placed.step.move == "turn_at":
            return self._is_still_best(self._here.course.onward(placed.end.at))
        return not self.strays(placed)

    @cached_property
    def _has_decoy_in_view(self) -> bool:
        """Whether a press that ends a longer text could be taken for a button that shows now."""
        view, goal = self._here.view, self._here.goal
        known = {*wall_neighbours(view.world, goal.id), *self._here.history.pressed[-1:]}
        return any(
            mark.kind == "button" and mark.colour == goal.colour and mark.id not in known
            for mark in view.in_view
        )

    def strays(self, placed: PlacedStep) -> bool:
        """Whether a walk to a viewpoint, or on the easy route, would look like going astray."""
        here = self._here
        direct = self._route == "short" and here.course.doors
        if direct or placed.length < MOST_DETOUR or placed.step.checkpoint.kind != "reach":
            return False
        planner, state = planner_for(here.world), here.view.state
        before, after = (planner.plan(state, pose.at) for pose in (placed.start, placed.end))
        return bool(before and after and after.way_left > before.way_left + MOST_DETOUR)

    def goes_on(self, here: Standpoint, last: PlacedStep) -> bool:
        """Whether it is safe, and true, to say more from where a step ends."""
        step, course = last.step, here.course
        if step.move == "forward" and last.length < (step.count or 0) - 0.01:
            return False  # A wall cuts it short, so the player may end up anywhere along that.
        if move(step) == "to_group":
            return False
        if here.ground.clearance(last.end.at) < ONE_AT_A_TIME and (
            last.length or not self.beyond_view
        ):
            return False
        arrived = here.after in ("arrival", "return", "crossing")
        if arrived and here.way_in and armed_behind(here, here.way_in, here.view.room):
            return False
        return not last.length or self._is_still_best(course)

    def _is_still_best(self, course: Course) -> bool:
        """Where two ways are nearly as long, a few steps can make the planner change its mind."""
        if not course.doors:
            return True
        route = self.route_from(course.start)
        return route is not None and route.doors[:1] == course.doors[:1]

    def route_from(self, point: Point) -> Route | None:
        plan = planner_for(self._here.world).plan(self._here.view.state, point)
        if plan is None:
            return None
        return plan.easy_route if self._route == "easy" else plan.route
