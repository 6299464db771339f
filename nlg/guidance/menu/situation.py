"""From where the player stands to the menu of what can be said."""

import math
from collections.abc import Callable, Iterator, Mapping
from types import MappingProxyType
from typing import NamedTuple

from nlg.content import Description, Facts, Hazard, RouteKind, Step, Way
from nlg.giver import Briefing, Moment
from nlg.guidance.history import History
from nlg.guidance.menu.facts import facts_at
from nlg.guidance.menu.goal_steps import turn_to_group, walk_to_group
from nlg.guidance.menu.hazards import hazards_of
from nlg.guidance.menu.metric_steps import step_back, turn_towards
from nlg.guidance.menu.placed import PlacedStep
from nlg.guidance.menu.sequences import Sequences, Ways
from nlg.guidance.menu.standpoint import Standpoint
from nlg.guidance.menu.steps_in_view import StepsInView
from nlg.guidance.reference.descriptions import describe
from nlg.guidance.reference.in_room import name_in_room
from nlg.guidance.reference.narrowing import narrowings
from nlg.guidance.reference.view import View, marks_of, square_view
from nlg.guidance.reference.viewpoints import THERE, in_range, pressing_pose, viewpoint
from nlg.repertoire import RELEASED, Repertoire
from nlg.utterance import Checkpoint
from worlds.caching import per_world
from worlds.dimensions import REACH
from worlds.geometry import Point, Pose, bearing_to, tile_of
from worlds.navigation.course import Course, beyond
from worlds.navigation.ground import ground_of
from worlds.planner import Plan, Planner
from worlds.rules import State
from worlds.sight import Sight

FACING = 16.0
"""Degrees. The smallest turn in plain words would leave what is nearer ahead no better placed."""
SAME_SPOT = 0.3
"""Tiles. A player who has moved less than this is where they were."""
TOO_NEAR = 2.2
"""Tiles. A player is told to step back only if the place to see the goal from is this near."""
BEHIND = 120.0
"""Degrees. That place must also lie at least this far round behind them."""
IN_FRONT = 60.0
"""Degrees. The goal itself must lie this near straight ahead."""


class Menu(NamedTuple):
    """All that can truthfully be said at one moment, with the geometry of each way."""

    facts: Facts = Facts()
    descriptions: tuple[Description, ...] = ()
    ways: Mapping[Way, tuple[PlacedStep, ...]] = MappingProxyType({})
    """If there is an `unfold`, each way holds only its first steps."""
    unfold: Callable[[Way], Ways] | None = None
    """Gives the whole ways that one of `ways` stands for."""
    hazards: Mapping[str, Hazard] = MappingProxyType({})
    """The dangers of walking up to the goal and pressing it, by the id of their room or button."""


@per_world
def _rehearse(sight: Sight, planner: Planner) -> None:
    """Work out a faultless game's courses before it starts, so that no utterance waits for them."""
    for state, plan in planner.solution():
        ground, start = ground_of(sight, state), plan.route.points[0]
        end = viewpoint(sight, state, plan.goal, tile_of(plan.route.points[-1]), ())
        name_in_room(sight, plan.goal)
        for doors in {plan.route.doors, plan.easy_route.doors}:
            course = Course(ground, start, doors, end)
            while course.points and course.door:
                arrival = beyond(sight.world, course.door, course.rooms[0])
                course = course.onward(arrival.at)
                square_view(sight, state, arrival).plain  # noqa: B018 (worked out and kept)


class Situation:
    """Builds one game's menus, and keeps to the route and the viewpoint that it has settled on."""

    def __init__(self, briefing: Briefing, kinds: Repertoire = RELEASED) -> None:
        self.history = History()
        self._world, self._sight, self._motion = briefing.world, briefing.sight, briefing.motion
        self._kinds = kinds
        _rehearse(briefing.sight, briefing.planner)
        self._marks = marks_of(self._world)
        self._spoken_at = self._world.start
        self._task: tuple[State, str] | None = None
        self._offered: dict[RouteKind, tuple[str, ...]] = {}
        self._chosen: tuple[RouteKind, tuple[str, ...]] | None = None
        """The route that the player was set on, and the doors that are left of it."""
        self._viewpoint: Point | None = None
        self._blind: list[Point] = []
        """Where the player has faced the goal and nothing singled it out."""

    def observe(self, moment: Moment, plan: Plan) -> None:
        if self._task != (moment.state, plan.goal):
            self._task = (moment.state, plan.goal)
            self._chosen, self._viewpoint, self._blind = None, None, []
        was_in = self.history.room
        self.history.observe(self._world, moment)
        if self._chosen and self.history.room != was_in:
            kind, doors = self._chosen
            on_course = doors and self.history.room in self._marks[doors[0]].rooms
            self._chosen = (kind, doors[1:]) if on_course else None

    def choose(self, route: RouteKind) -> None:
        """Keep to a route once it has been chosen, or the player could be sent to and fro."""
        if len(self._offered) > 1:
            self._chosen = (route, self._offered[route])

    def turn_back(self, plan: Plan) -> None:
        """A player who is told that the room is wrong must not then be led on through it."""
        self._chosen = ("short", plan.route.doors)

    def descriptions(self, moment: Moment, plan: Plan) -> tuple[Description, ...]:
        """The descriptions of the goal, if the player can now be told to press it."""
        goal = self._marks[plan.goal]
        if goal.id not in moment.visible or not self._near_goal(moment, plan):
            return ()
        view = View(self._sight, moment.state, moment.pose)
        if names := describe(view, goal):
            return names
        # From too near to count along a row, the button that they face is still a guide.
        if (
            "narrowing" in self._kinds
            and goal.id in self.history.mentioned
            and moment.kind == "status"
        ):
            names = tuple(narrowings(view, goal, None, self.history.aimed_at == goal.id))
        return names or (describe(view, goal, False) if self._led(view) else ())

    def menu(self, moment: Moment, plan: Plan, failed: bool = False) -> Menu:
        """What can be said now. If the last instruction `failed`, slower ways are listed too."""
        self._count_turns(moment.pose)
        view = View(self._sight, moment.state, moment.pose)
        here, self._offered = self._standpoint(view, plan, (), plan.route.points[-1]), {}
        if descriptions := self.descriptions(moment, plan):
            hazards = hazards_of(here, self._press(here), True, moment.t)
            return Menu(facts_at(here, plan, True), descriptions, hazards=hazards)
        if self._near_goal(moment, plan) and (turns := list(self._face(here))):
            sequences = Sequences(here, "short", self._kinds, moment.t)
            return self._of_ways(here, plan, {sequences: sequences.openings(turns)})
        self._offered = self._routes(plan)
        end, openings = self._end(view, plan), {}
        for kind, doors in reversed(self._offered.items()):
            route = plan.easy_route if kind == "easy" else plan.route
            share = min(1.0, plan.route.length / max(route.length, 1e-6))
            here = self._standpoint(view, plan, doors, end, route.points[1:])
            sequences = Sequences(here, kind, self._kinds, moment.t, share)
            openings[sequences] = sequences.openings(self._step_back(here), failed)
        return self._of_ways(here, plan, dict(reversed(openings.items())))

    def closer(self, moment: Moment, plan: Plan) -> Menu:
        """For a player who cannot find the goal by any description: a turn or a walk to it."""
        view = View(self._sight, moment.state, moment.pose)
        here = self._standpoint(view, plan, (), plan.route.points[-1])
        bearing = view.bearing(here.goal)
        named = StepsInView(view, here.course, here.goal, self.history, self._motion)
        kinds = RELEASED | (self._kinds & {"to_group"})
        step = walk_to_group(here) if "to_group" in kinds else None
        if (step is None or step.step.around) and abs(bearing) > FACING:
            step = turn_towards(view.pose, bearing, self._motion)
        if step := step or named.up_to(here.goal):
            sequences = Sequences(here, "short", kinds, moment.t)
            return self._of_ways(here, plan, {sequences: sequences.openings([step])})
        return Menu()

    def _of_ways(self, here: Standpoint, plan: Plan, openings: Mapping[Sequences, Ways]) -> Menu:
        owners = {way: each for each, ways in openings.items() for way in ways}

        def unfold(way: Way) -> Ways:
            return owners[way].unfold(openings[owners[way]][way])

        facts = facts_at(here, plan, False)
        if self._kinds <= RELEASED:  # Policies of format 1 need every way worked out.
            return Menu(facts, ways={w: p for way in owners for w, p in unfold(way).items()})
        return Menu(facts, (), {way: openings[each][way] for way, each in owners.items()}, unfold)

    def _standpoint(
        self,
        view: View,
        plan: Plan,
        doors: tuple[str, ...],
        end: Point,
        fallback: tuple[Point, ...] = (),
    ) -> Standpoint:
        course = Course(ground_of(self._sight, view.state), view.pose.at, doors, end, fallback)
        goal, history = self._marks[plan.goal], self.history
        return Standpoint(view, course, goal, history, self._motion, history.way_in)

    def _count_turns(self, pose: Pose) -> None:
        last, self._spoken_at = self._spoken_at, pose
        if math.dist(last.at, pose.at) > SAME_SPOT:
            self.history.turns = 0
        elif last.heading != pose.heading:
            self.history.turns += 1

    def _near_goal(self, moment: Moment, plan: Plan) -> bool:
        goal, at = self._marks[plan.goal], moment.pose.at
        return (
            (self.history.room in goal.rooms or math.dist(at, goal.at) < REACH)
            and self._sight.clear(at, goal.at, moment.state)
            and in_range(ground_of(self._sight, moment.state), at, goal)
        )

    def _led(self, view: View) -> bool:
        """Whether the player stands where they were led to see the goal."""
        return self._viewpoint is not None and math.dist(view.pose.at, self._viewpoint) <= THERE

    def _failed_at(self, point: Point) -> bool:
        return any(math.dist(point, blind) < SAME_SPOT for blind in self._blind)

    def _press(self, here: Standpoint) -> PlacedStep:
        """The walk that a reference stands for."""
        step = Step("reference", "press", Checkpoint("click", here.goal.id), 0.0)
        return PlacedStep(step, here.pose, pressing_pose(here.pose.at, here.goal.at))

    def _face(self, here: Standpoint) -> Iterator[PlacedStep]:
        """The turn to the goal, if it could be named after that."""
        view, goal, bearing = here.view, here.goal, here.view.bearing(here.goal)
        if self._failed_at(view.pose.at):
            return
        if abs(bearing) < FACING or not describe(view.facing(goal), goal, not self._led(view)):
            self._blind.append(view.pose.at)
            return
        if (
            step := StepsInView(view, here.course, goal, self.history, self._motion).turn_to(goal)
        ) or ("face_group" in self._kinds and (step := turn_to_group(here))):
            yield step
        yield turn_towards(view.pose, bearing, self._motion)

    def _step_back(self, here: Standpoint) -> list[PlacedStep]:
        """A step back, if the player faces the goal from too near to see it whole."""
        course, pose = here.course, here.pose
        if course.doors or abs(here.view.bearing(here.goal)) >= IN_FRONT:
            return []
        if math.dist(pose.at, course.aim) < TOO_NEAR and abs(bearing_to(pose, course.aim)) > BEHIND:
            return [step for step in (step_back(course, pose, self._motion),) if step]
        return []

    def _routes(self, plan: Plan) -> dict[RouteKind, tuple[str, ...]]:
        short, easy = plan.route.doors, plan.easy_route.doors
        if self._chosen and self._chosen[1][:1] == short[:1]:
            return {"short": short}
        if self._chosen and self._chosen[1][:1] == easy[:1]:
            return {"easy": easy}
        return (
            {"short": short, "easy": easy} if short and easy[:1] != short[:1] else {"short": short}
        )

    def _end(self, view: View, plan: Plan) -> Point:
        """Where the goal can be named; failing that, where it can be pressed."""
        last = plan.route.points[-1]
        if self._viewpoint is None or (self._led(view) and self._failed_at(view.pose.at)):
            blind = (*self._blind, self._viewpoint) if self._viewpoint else ()
            self._viewpoint = viewpoint(self._sight, view.state, plan.goal, tile_of(last), blind)
            if self._viewpoint is None:
                self._viewpoint, self._blind = last, []
        return self._viewpoint
