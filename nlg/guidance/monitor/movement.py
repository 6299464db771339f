"""How the player is moving, as far as can be told from one status to the next."""

import math

from nlg.giver import Moment
from worlds.geometry import Point, Pose, heading_to, wrap
from worlds.navigation.ground import Ground, ahead

WALKING = 0.1
"""Tiles a second from which a player counts as walking."""
TURNING = 15.0
"""Degrees a second from which a player counts as turning."""
SPINNING = 40.0
"""Degrees a second from which a turn is more than a correction of their course."""
ON_THE_SILL = 0.15
"""Tiles before a doorway within which a walking player is as good as through it."""
LOOK_AHEAD = (-0.01, ON_THE_SILL, 0.5, 1.0, 1.5)
"""The tiles along their course at which another room is looked for. The first is just behind."""


class Movement:
    def __init__(self) -> None:
        self.speed = 0.0
        """Tiles a second."""
        self.course = 0.0
        """The heading on which they travel, whichever way they face."""
        self.turn_rate = 0.0
        """Degrees a second, right positive."""
        self.still_for = 0.0
        self.hesitated_at = -math.inf
        """When the referee last counted a hesitation."""
        self._last: tuple[float, Pose] | None = None

    def observe(self, moment: Moment) -> None:
        if moment.kind == "hesitation":
            self.hesitated_at = moment.t
        if moment.kind != "status":
            return
        (then, was), now = self._last or (moment.t, moment.pose), moment.pose
        self._last = (moment.t, now)
        if seconds := moment.t - then:
            self.speed = math.dist(was.at, now.at) / seconds
            self.course = heading_to(was.at, now.at)
            self.turn_rate = wrap(now.heading - was.heading) / seconds
            self.still_for = 0.0 if self.moving else self.still_for + seconds

    def to_doorway(self, ground: Ground, at: Point) -> float:
        """How far they will walk on this course before they are in another room, if it is near."""
        if not self.walking:
            return math.inf
        room, free = ground.world.room_at(at), ground.to_wall(at, self.course)
        passed = (d for d in LOOK_AHEAD if ground.world.room_at(ahead(at, self.course, d)) != room)
        distance = next(passed, math.inf)
        return distance if distance < free else math.inf

    @property
    def walking(self) -> bool:
        return self.speed > WALKING

    @property
    def turning(self) -> bool:
        return abs(self.turn_rate) > TURNING

    @property
    def spinning(self) -> bool:
        """Turning in earnest, not just keeping a course."""
        return abs(self.turn_rate) > SPINNING

    @property
    def moving(self) -> bool:
        return self.walking or self.turning
