"""Where to lead a player so that a description singles the target out."""

import math
from collections.abc import Iterator
from itertools import product

from nlg.guidance.reference.descriptions import describe
from nlg.guidance.reference.view import Mark, View, marks_of
from worlds.caching import per_world
from worlds.dimensions import BODY_RADIUS, REACH, Camera
from worlds.geometry import COMPASS, STEPS, Point, Pose, Tile, heading_to, middle_of, tile_of
from worlds.model import TROPHY, World
from worlds.navigation.clearance import clearance_of
from worlds.navigation.course import path_across
from worlds.navigation.ground import BERTH, Ground, ahead, ground_of
from worlds.rules import State
from worlds.sight import Sight

PRESS_FROM = 1.0
"""Tiles. A player who walks up to a button may come this near before pressing it."""
CLICK_FROM = REACH - 0.2
"""Tiles from a button by which a player stops to click, if an armed tile lies before it."""
SURELY_IN_REACH = REACH - 0.03
"""Tiles from a button within which no walk is needed."""
WALKS_TO = REACH - 0.1
"""Tiles from a button up to which a walk to it must be clear."""
THERE = 0.65
"""Tiles. Steps are a tile long, so this is as near to a point as a player can be led."""
PRESS_RANGE = 5.5
"""Tiles. From farther away, a player is first led nearer and only then told to press."""
GLANCING = 0.25
"""A button that looks narrower than this share of its width is too hard to make out."""
OUT_FROM_WALL = (1.35, 1.8, 2.5, 0.9, 0.5, 3.5)
"""Tiles from the button's wall at which a viewpoint is tried, the best first."""
ALONG_WALL = (0.0, 0.4, -0.4, 0.8, -0.8, 1.2, -1.2)
"""Tiles to the side of the button at which a viewpoint is tried, the best first."""


class _SquareOn(View):
    """The view of a player who has been led to a spot, and has no more turning to do."""

    def is_steady(self, mark: Mark) -> bool:
        return True


def can_press(ground: Ground, point: Point, target: Point) -> bool:
    """Whether the target is in reach, or a straight walk brings it within reach."""
    if math.dist(point, target) <= SURELY_IN_REACH:
        return True
    heading = heading_to(point, target)
    return ground.approachable(point, target, WALKS_TO) and (
        ground.to_alarm(point, heading) > math.dist(point, target) - CLICK_FROM
    )


def pressing_pose(start: Point, target: Point) -> Pose:
    """Where a player ends who walks straight up to a button to press it."""
    heading = heading_to(start, target)
    return Pose(*ahead(start, heading, max(0.0, math.dist(start, target) - PRESS_FROM)), heading)


def in_range(ground: Ground, point: Point, target: Mark) -> bool:
    """Whether "press it" is all the guidance that a player needs from here."""
    distance = math.dist(point, target.at)
    square_on = 1.0
    if target.wall is not None:
        side, line = target.wall
        square_on = abs(point[abs(STEPS[side][1])] - line) / max(distance, 1e-6)
    return distance <= PRESS_RANGE and square_on >= GLANCING and can_press(ground, point, target.at)


def viewpoints(sight: Sight, state: State, goal: str, best_first: bool = True) -> Iterator[Point]:
    """The places from which `goal` can be named and then pressed.

    The best have a name that holds as the player turns. In a crowd they are slow to find.
    """
    world, target = sight.world, marks_of(sight.world)[goal]
    ground = ground_of(sight, state)
    outwards = COMPASS[(world.safe if goal == TROPHY else world.buttons[goal]).wall] + 180
    spots = [
        ahead(ahead(target.at, outwards, out), outwards + 90, along)
        for along, out in product(ALONG_WALL, OUT_FROM_WALL)
    ]
    usable = [
        spot
        for spot in spots
        if world.room_at(spot) in target.rooms and tile_of(spot) not in ground.armed
    ]
    for wary in (True, False) if best_first else (False, True):
        for spot in sorted(usable, key=lambda spot: ground.clearance(spot) < BERTH):
            if (
                clearance_of(world).standing_room(spot)
                and all(ground.to_wall(spot, side) >= BODY_RADIUS for side in COMPASS.values())
                and in_range(ground, spot, target)
            ):
                scene = _SquareOn(sight, state, Pose(*spot, heading_to(spot, target.at)))
                if describe(scene, target, wary):
                    yield spot


@per_world
def viewpoint(
    sight: Sight, state: State, goal: str, tile: Tile, blind: tuple[Point, ...]
) -> Point | None:
    """The best viewpoint that can be reached from `tile`, away from those that proved `blind`."""
    armed = ground_of(sight, state).armed
    for spot in viewpoints(sight, state, goal):
        untried = all(math.dist(spot, point) > THERE for point in blind)
        if untried and path_across(sight.world, armed, middle_of(tile), spot):
            return spot
    return None


def undescribable(world: World) -> list[str]:
    """The buttons that no description singles out from anywhere, even with every alarm off."""
    sight = Sight(world, Camera())
    state = State(frozenset(world.doors), frozenset(), frozenset(), 0)
    return [b for b in world.buttons if not any(viewpoints(sight, state, b, False))]
