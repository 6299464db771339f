"""Getting to a button, and clicking it."""

import math
import random
from statistics import fmean

from game.followers.acting.finding import Finding, Looking
from game.followers.acting.journeys import Journeys
from game.followers.acting.steering import Doing, Steering
from game.followers.knowing.memory import Memory, Thing
from game.followers.knowing.picking import is_named
from game.followers.knowing.space import (
    HALF_VIEW,
    REACH,
    WAYS,
    Point,
    ahead,
    beside,
    heading_to,
    middle_of,
)
from game.followers.reading.meaning import Description, Step
from game.followers.traits import Traits
from game.observation import Action

_BARE_WALL = -1
"""No thing has this handle."""
_SLIP = 0.7
"""Tiles. A misclick hits a button this near the target, or else the wall."""
_BEFORE_A_GROUP = 1.35
"""Tiles from the wall at which it stands to take in a group of buttons."""
_GROUP = 2.6
"""Tiles within which buttons on one wall make a group."""
_CORNERS = 2
"""How many hidden parts of a room it will look into."""


class Pressing:
    """A click is made from within reach, with the button in view."""

    def __init__(
        self,
        memory: Memory,
        steering: Steering,
        finding: Finding,
        journeys: Journeys,
        traits: Traits,
        rng: random.Random,
    ) -> None:
        self._memory = memory
        self._steering = steering
        self._finding = finding
        self._journeys = journeys
        self._traits = traits
        self._rng = rng

    def hunt(self, wanted: Description, after: Step) -> Looking:
        """Look into the parts of the room that it could not see from where it stood."""
        memory, plan = self._memory, self._memory.plan
        stood = []
        for _ in range(_CORNERS):
            stood.append(memory.place.at)
            hidden = [
                tile
                for tile in sorted(memory.room() - memory.armed)
                if all(memory.doors_before(spot, middle_of(tile)) is None for spot in stood)
                or any(plan.is_unknown(beside(tile, way)[0]) for way in WAYS)
            ]
            if not hidden:
                break
            since = memory.t
            farthest = max(hidden, key=lambda tile: math.dist(stood[-1], middle_of(tile)))
            yield from self._journeys.travel({farthest})
            if thing := (yield from self._finding.find(wanted, self._finding.view(), since, after)):
                return thing
        return None

    def stand_before(self, one: Thing, wanted: Description) -> Doing:
        """Face the middle of the group that this button is in. Going there may show more of it."""
        yield from self._steering.face(one.at, HALF_VIEW / 2)
        for _ in range(2):
            middle = self._middle_of_group(one, wanted)
            before = ahead(middle, one.wall or 0.0, -_BEFORE_A_GROUP)
            arrived = yield from self._steering.walk_to(before, 0.15)
            yield from self._steering.face(middle)
        return arrived

    def face_group(self, one: Thing, wanted: Description) -> Doing:
        """Turn to the middle of the group that this button is in, as more of it comes into view."""
        for _ in range(2):
            yield from self._steering.face(self._middle_of_group(one, wanted))
        return True

    def _middle_of_group(self, one: Thing, wanted: Description) -> Point:
        group = [
            thing.at
            for thing in self._finding.recalled().things
            if is_named(thing, wanted)
            and thing.wall == one.wall
            and math.dist(thing.at, one.at) < _GROUP
        ] or [one.at]
        return fmean(x for x, _ in group), fmean(y for _, y in group)

    def press(self, thing: Thing) -> Doing:
        memory, steering = self._memory, self._steering
        wall = heading_to(memory.place.at, thing.at) if thing.wall is None else thing.wall
        # If it cannot be seen from the nearest spot, try squarely before it, far and then near.
        spots = [(thing.at, REACH - 0.15), *((ahead(thing.at, wall, -d), 0.15) for d in (1.3, 0.7))]
        for spot, within in spots:
            yield from steering.walk_to(spot, within)
            yield from steering.face(thing.at, HALF_VIEW - 10 if thing in memory.in_view else 5)
            if thing in memory.in_view and math.dist(memory.place.at, thing.at) < REACH - 0.03:
                hit = self._slip(thing) if self._rng.random() < self._traits.misclick else thing
                if hit is None:
                    yield Action(click=_BARE_WALL, seconds=self._traits.reaction)
                    hit = thing
                self._finding.pressed = memory.topic = hit
                hit.used_at = memory.t
                yield Action(click=hit.handle)
                return True
        return False

    def _slip(self, thing: Thing) -> Thing | None:
        beside = [
            other
            for other in self._memory.in_view
            if other.kind == "button"
            and other is not thing
            and math.dist(other.at, thing.at) < _SLIP
        ]
        return self._rng.choice(beside) if beside else None
