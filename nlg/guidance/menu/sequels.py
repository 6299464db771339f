"""The step that best comes next, from where a turn or an earlier step would leave the player."""

from collections.abc import Iterator
from functools import cached_property

from nlg.content import HALF, QUARTER, SLIGHT, Step
from nlg.guidance.menu.door_steps import door_steps, return_steps
from nlg.guidance.menu.goal_steps import goal_step
from nlg.guidance.menu.limits import Limits
from nlg.guidance.menu.metric_steps import PLAIN_TURNS, low_level, steps_ahead, turn_by
from nlg.guidance.menu.placed import PlacedStep
from nlg.guidance.menu.standpoint import Standpoint
from nlg.guidance.menu.steps_in_view import StepsInView
from nlg.guidance.menu.structure_steps import corridor_steps, room_steps
from nlg.guidance.reference.foreseen import WELL_IN_VIEW
from nlg.repertoire import move
from worlds.geometry import bearing_to
from worlds.navigation.course import Course

FEW_STEPS = 2
"""Every walk of up to so many steps is tried, in case a door has a name from where it ends."""
WORTH_A_TURN = 50.0
"""Degrees. If the way lies farther to one side, the player is first told to turn left or right.
At 45°, such a turn would leave it just as far to the other side."""
WORTH_TURNING_ROUND = 135.0
"""Degrees. If it lies farther round than this, they are told to turn around."""
WORTH_A_SLANT = (25.0, 62.0)
"""The bearings, in degrees, between which a slight turn brings the goal well into view."""

_TURNED = ("turn", "slant")


class Sequels:
    """Finds the next step within one menu's limits. `here` is where the player really stands."""

    def __init__(self, here: Standpoint, limits: Limits) -> None:
        self._here, self._limits = here, limits

    @cached_property
    def low_steps(self) -> list[PlacedStep]:
        """The first steps that name nothing."""
        here = self._here
        steps = low_level(here.course, here.pose, here.motion, here.history.turns)
        strays = self._limits.strays(steps[0])
        shorter = steps_ahead(here.course, here.pose, here.motion) if strays else None
        return [shorter] if shorter else steps

    def following(self, here: Standpoint, low: bool) -> list[PlacedStep]:
        """One step, or a turn and a step. After a `low` opening, they too name nothing."""
        if not low:
            turn = self._plain_turn(here) if self._limits.beyond_view else None
            if (named := self._named(here)) and not (turn and _wants_a_turn(named.step)):
                return [named]
            if self._limits.beyond_view and (turned := self.after_a_turn(here)):
                return turned
            if self._limits.beyond_view:
                # A bare turn is not worth keeping in mind all the way back to a place.
                last = named or (turn if here.after != "return" else None)
                return [last] if last else []
        if (not here.course.doors and here.goal_in_range) or not here.course.points:
            return []
        course = here.course
        if here.after not in _TURNED and (route := self._limits.route_from(course.start)):
            # After a walk, the planner may pass an obstacle on the other side.
            course = Course(here.ground, course.start, course.doors, course.end, route.points[1:])
        return low_level(course, here.pose, here.motion, unseen=True)[:1]

    def in_view(self, here: Standpoint, searching: bool = False) -> list[PlacedStep]:
        return self._steps_in_view(here).legs(searching)

    def _steps_in_view(self, here: Standpoint) -> StepsInView:
        return StepsInView(here.view, here.course, here.goal, here.history, here.motion)

    def _named(self, here: Standpoint) -> PlacedStep | None:
        """The step that best carries on from an earlier one, with no turn first."""
        return next(filter(self._limits.allows, self._sequels(here)), None)

    def _sequels(self, here: Standpoint) -> Iterator[PlacedStep]:
        """The longest and the easiest to recognise come first."""
        if self._limits.beyond_view:
            yield from filter(None, [goal_step(here)])
            yield from return_steps(here, fewest_doors=2) if here.after == "arrival" else ()
            if here.view.in_corridor:
                steps = [*corridor_steps(here), *self.in_view(here)]
                walks = (each for each in steps if each.length and not each.open_ended)
                yield from sorted(walks, key=lambda each: -each.step.progress)[:1]
            yield from door_steps(here)
        if here.course.doors or not here.goal_in_range:
            steps = self.in_view(here, searching=not self._limits.beyond_view)
            yield from sorted(steps, key=lambda each: each.step.type != "direction")
            yield from room_steps(here) if self._limits.beyond_view else ()

    def after_a_turn(self, here: Standpoint) -> list[PlacedStep]:
        """A turn and the step that it makes possible. A slight turn is only ever to the goal."""
        turn = self._plain_turn(here)
        if turn and (towards := self._turn_to_goal(here, turn)):
            return towards
        if turn and (second := self._named(here.moved(turn))):
            return [turn, second]
        bearing = here.view.bearing(here.goal)
        slants = self._limits.beyond_view and not here.course.doors and here.after not in _TURNED
        if slants and WORTH_A_SLANT[0] < abs(bearing) <= WORTH_A_SLANT[1]:
            turn = turn_by(here.pose, SLIGHT if bearing > 0 else -SLIGHT, here.motion)
            press = goal_step(here.moved(turn)) if here.goal_in_range else None
            if press and self._limits.allows(press):
                return [turn, press]
        return []

    def _turn_to_goal(self, here: Standpoint, plain: PlacedStep) -> list[PlacedStep]:
        """ "Turn left towards the button and press it", where a plain turn would barely show it."""
        askew = abs(bearing_to(plain.end, here.goal.at)) > WELL_IN_VIEW
        if here.course.doors or not (self._limits.beyond_view and askew and here.goal_in_range):
            return []
        turn = self._steps_in_view(here).turn_to(here.goal)
        press = turn and goal_step(here.moved(turn))
        return [turn, press] if turn and press and self._limits.allows(press) else []

    def after_a_move(self, here: Standpoint) -> list[PlacedStep]:
        """Where nothing has a name from here: a small move, and what can be named after it."""
        for moving in self._small_moves(here) if here.course.points else ():
            if self._limits.goes_on(there := here.moved(moving), moving):
                named = self._named(there)
                if sequel := [named] if named else self.after_a_turn(there):
                    return [moving, *sequel]
        return []

    def _small_moves(self, here: Standpoint) -> Iterator[PlacedStep]:
        """The next low step, or a shorter or longer walk in its place. The shortest come first."""
        course, pose, first = here.course, here.pose, self.low_steps[0]
        if first.step.degrees in PLAIN_TURNS:
            yield first
        elif first.step.move == "forward":
            walks = (steps_ahead(course, pose, here.motion, n) for n in range(1, FEW_STEPS + 1))
            yield from filter(None, walks)
            if (first.step.count or 0) > FEW_STEPS:
                yield first

    def _plain_turn(self, here: Standpoint) -> PlacedStep | None:
        """Left, right or round, towards the next door or the goal.

        If a wall or an armed tile close by lies that way, it is along the course instead.
        """
        course, at = here.course, here.pose.at
        point = course.door.at if course.door else here.goal.at
        pressable = not course.door and here.goal_in_range
        barred = here.hemmed_in and not (pressable or here.ground.keeps_clear(at, point))
        if barred or not here.view.sight.clear(at, point, here.view.state):
            if not course.points:
                return None
            point = course.aim
        bearing = bearing_to(here.pose, point)
        if abs(bearing) <= WORTH_A_TURN or here.after in _TURNED:
            return None
        size = QUARTER if abs(bearing) <= WORTH_TURNING_ROUND else HALF
        return turn_by(here.pose, size if bearing > 0 else -size, here.motion)


def _wants_a_turn(step: Step) -> bool:
    """Whether its door is quicker to find for being told which way to turn first."""
    return step.move in ("leave", "way_back") or move(step) == "other_door"
