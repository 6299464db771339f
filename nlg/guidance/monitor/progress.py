"""How the player is getting on with the instruction on the screen."""

import math
from typing import Literal

from nlg.content import Step
from nlg.giver import Moment
from nlg.guidance.menu.placed import PlacedStep
from nlg.guidance.monitor.movement import Movement
from nlg.guidance.reference.view import Mark
from nlg.guidance.reference.viewpoints import CLICK_FROM, in_range
from nlg.utterance import steps_done
from worlds.dimensions import REACH
from worlds.geometry import Point, Pose, bearing_to, wrap
from worlds.navigation.ground import Ground
from worlds.navigation.rooms import rooms_of

Verdict = Literal[
    "done", "strayed", "turned_away", "stalled", "halfway", "outdated", "in_reach", "wrong_room"
]

STRAY_TILES = 1.0
"""Tiles. A player has strayed when this much farther from a step's end than at their best."""
STRAY_DEGREES = 60.0
"""Degrees. They have turned away once they face this much farther from it than at their best."""
PAST = 1.3
"""Tiles. A player who has walked this far from where they were nearest has walked past the end."""
MOMENTUM = 1.4
"""Seconds for which a player who was on the move is still carrying out the instruction before."""
STALL = 3.0
"""Seconds that a player may move without getting nearer."""
FREE_STRAY_TILES, FREE_STALL = 2.0, 7.0
"""`STRAY_TILES` and `STALL` for a player who finds their own way, and may need to look round."""
SETTLED = 0.75
"""Seconds. A player who has done most of a step and stands still this long thinks it done."""
PAUSED = 1.4
"""Seconds of standing still, part of the way through a text, before it is brought up to date."""
GAIN_TILES, GAIN_DEGREES = 0.1, 8.0
"""Coming nearer, or turning towards the way, by less than this is no progress."""
LOOKED_AWAY = 0.7
"""Seconds for which a player may face the wrong way before they are told."""
STEPPED_IN = 0.35
"""Seconds for which they may be in a wrong room before they are told."""
BETWEEN_STEPS = 0.8
"""Seconds that they are given to swing from one step of a text into the next."""
PUSHING = 4.3
"""Seconds. A player who stands this long with no hesitation counted must be holding a key down
against a wall."""
TURNED = 30.0
"""Degrees by which a player has plainly turned."""
SET_OFF = 0.5
"""Tiles after which a player has plainly begun to walk."""
LINING_UP = 2.0
"""Tiles from its end within which a walk bends, to line up with a door or an opening."""
ALONG_THE_ROUTE = 40.0
"""Degrees. A player who finds their own way and heads this near the route is taken to be on it."""


class Progress:
    """Follows one instruction: its route steps or, if it has none, the walk to click the goal."""

    def __init__(
        self,
        moment: Moment,
        player: Movement,
        legs: tuple[PlacedStep, ...],
        goal: Mark,
        read_by: float,
        too_far: bool,
    ) -> None:
        self._steps, self._goal = legs, goal
        self._checkpoints = tuple(each.step.checkpoint for each in legs)
        self._done = 0
        self._too_far = too_far
        self._told = self._now = moment
        self._nearest, self._squarest = math.inf, 180.0
        """The player's best distance and angle so far, on the step in hand."""
        self._coasting_until = moment.t + MOMENTUM * player.moving
        self.read_by = self._progressed = read_by
        self._angle = 0.0
        """Degrees by which they faced away from their way at the last status."""
        self._wasted = 0.0
        """Seconds that they have been on the move since they last got nearer."""
        self._faced = self._at_home = moment.t
        """When they last faced the right way, and were last in a room that they should be in."""
        self._room: str | None = None
        self._visited: set[str | None] = set()
        self._begin(moment)

    @property
    def leg(self) -> PlacedStep | None:
        """The step in hand, or the last once all are done."""
        return self._steps[min(self._done, len(self._steps) - 1)] if self._steps else None

    @property
    def legs(self) -> tuple[PlacedStep, ...]:
        return self._steps

    @property
    def on_last_step(self) -> bool:
        return self._done >= len(self._steps) - 1

    @property
    def steps_done(self) -> int:
        return self._done

    @property
    def steps_begun(self) -> list[Step]:
        return [each.step for each in self._steps[: self._done + 1]]

    @property
    def is_on_way_back(self) -> bool:
        return self.leg is not None and self.leg.step.move == "return"

    @property
    def ends_in_press(self) -> bool:
        return not self._steps or self._steps[-1].step.move == "press"

    @property
    def asks_for_press(self) -> bool:
        """Whether nothing but a press is left to do."""
        return self.ends_in_press and self.on_last_step

    def leads_through(self, room: str | None) -> bool:
        """Whether the player was in that room when the text was given, or it sent them there."""
        return room in self._visited or any(room == c.thing for c in self._checkpoints)

    def still_to_walk(self, at: Point, course: float) -> float | None:
        """How much farther along `course` the player was asked to go. None if not to any end."""
        placed, travel = self.leg, Pose(*at, course)
        if placed is not None and (placed.open_ended or placed.step.move == "turn"):
            return None
        pressing = placed is None or placed.step.move == "press"
        end, short = (self._goal.at, CLICK_FROM) if pressing or not placed else (placed.end.at, 0.0)
        if placed and placed.free and self._now.plan and math.dist(at, end) > LINING_UP:
            corners = self._now.plan.route.points[1:]
            end = next((p for p in corners if math.dist(at, p) > GAIN_TILES), corners[-1])
            if abs(bearing_to(travel, end)) > ALONG_THE_ROUTE:
                return None
        return math.dist(at, end) * math.cos(math.radians(bearing_to(travel, end))) - short

    def review(self, moment: Moment, player: Movement, ground: Ground) -> Verdict | None:
        """Takes in a status, and says why something must be said now, if anything must."""
        elapsed, self._now = moment.t - self._now.t, moment
        if self._steps and self._advance(moment, player, ground):
            return "done"
        if self._in_wrong_room(moment, ground):
            return "wrong_room"
        if self._halfway(moment, player):
            return "halfway"
        if self._too_far and math.dist(moment.pose.at, self._goal.at) < REACH - GAIN_TILES:
            return "in_reach"
        distance, angle = self._errors(moment)
        if distance < self._nearest - GAIN_TILES or angle < self._squarest - GAIN_DEGREES:
            self._progressed, self._wasted = max(self._progressed, moment.t), 0.0
            self._nearest, self._squarest = min(self._nearest, distance), min(self._squarest, angle)
            self._best = moment.pose
        elif player.moving and moment.t > self._progressed:
            self._wasted += elapsed
        if coasting := moment.t < self._coasting_until:
            self._nearest, self._squarest, self._best = distance, angle, moment.pose
        if self._strayed(moment, distance) or self._cut_off(moment, ground):
            return "strayed"
        in_sight = self._steps or self._goal.id in moment.visible
        turning_back, self._angle = angle < self._angle - 1, angle
        if (in_sight and angle <= self._squarest + STRAY_DEGREES) or coasting or turning_back:
            self._faced = moment.t
        # A player who steps round furniture loses sight of a button for a moment, so has longer.
        if moment.t - self._faced > LOOKED_AWAY * (1 if self._steps else 2):
            return "turned_away"
        if self._changed_sides(moment, ground):
            return "outdated"
        uncounted = min(player.still_for, moment.t - player.hesitated_at)
        pushing = uncounted > PUSHING and moment.t - self._progressed > STALL
        return (
            "stalled" if pushing or self._wasted > (FREE_STALL if self._free else STALL) else None
        )

    @property
    def _free(self) -> bool:
        return self.leg is not None and self.leg.free

    def _strayed(self, moment: Moment, distance: float) -> bool:
        if self._free:
            return distance > self._nearest + FREE_STRAY_TILES
        worse = distance - self._nearest
        past = math.dist(moment.pose.at, self._best.at) > PAST and worse > 3 * GAIN_TILES
        return past or worse > STRAY_TILES

    def _in_wrong_room(self, moment: Moment, ground: Ground) -> bool:
        """Whether the text speaks of a room that the player has left by a door not meant."""
        world, placed = ground.world, self.leg
        room = world.room_at(moment.pose.at)
        meant = [placed.start.at, placed.end.at] if placed else [self._told.pose.at]
        onward = moment.plan.route.doors[:1] if moment.plan and room != self._room else ()
        own_way = self._free and not any(self._room in rooms_of(world, door) for door in onward)
        if (
            own_way
            or room in map(world.room_at, meant)
            or (not placed and room in self._goal.rooms)
        ):
            self._at_home, self._room = moment.t, room
            self._visited.add(room)
        return moment.t - self._at_home > STEPPED_IN

    def _halfway(self, moment: Moment, player: Movement) -> bool:
        """Whether the player has stopped part of the way, where the text now reads otherwise."""
        placed, told = self.leg, self._told.pose
        if placed is None or player.still_for < PAUSED or self._progressed > moment.t:
            return False
        step = placed.step
        turned = abs(wrap(moment.pose.heading - told.heading)) > TURNED
        walked = math.dist(moment.pose.at, told.at) > 2 * SET_OFF
        name = step.thing
        sided = bool(step.side or (name and (name.cue or (name.position and name.kind == "door"))))
        shifted = (turned and step.move != "turn") or (walked and step.move != "walk")
        lasting = name is not None and name.position is not None and name.position.side == "other"
        return self._done > 0 or (sided and shifted and not lasting)

    def _changed_sides(self, moment: Moment, ground: Ground) -> bool:
        """Whether going round armed tiles has put the door "on your left" on the player's right."""
        placed, pose = self.leg, moment.pose
        cue = placed.step.thing.cue if placed and placed.step.around and placed.step.thing else None
        if not (placed and cue in ("left", "right") and moment.plan and moment.plan.route.doors):
            return False
        world = ground.world
        bearing = bearing_to(pose, world.position(moment.plan.route.doors[0]))
        under_way = math.dist(pose.at, self._origin.at) > LINING_UP
        at_home = world.room_at(pose.at) == world.room_at(placed.start.at)
        return under_way and at_home and (bearing if cue == "left" else -bearing) > TURNED

    def _begin(self, moment: Moment) -> None:
        self._origin = self._best = moment.pose
        self._squarest = 180.0
        self._nearest, self._squarest = self._errors(moment)

    def _advance(self, moment: Moment, player: Movement, ground: Ground) -> bool:
        before = self._done
        self._done = steps_done(
            self._checkpoints, before, ground.world, moment.pose, moment.visible
        )
        if self._done == before < len(self._steps) and self._near_enough(moment, player):
            self._done += 1
        if before < self._done < len(self._steps):
            self._coasting_until = moment.t + BETWEEN_STEPS
            self._progressed, self._wasted = max(self._progressed, moment.t), 0.0
            self._begin(moment)
        return self._done == len(self._steps)

    def _near_enough(self, moment: Moment, player: Movement) -> bool:
        """Whether the step in hand counts as done, though its checkpoint was missed.

        People turn and count roughly, and the next step is given from wherever they end up.
        """
        placed, pose = self._steps[self._done], moment.pose
        walked = math.dist(pose.at, self._origin.at)
        if placed.step.move == "turn":
            turned = abs(wrap(pose.heading - self._origin.heading))
            error = self._errors(moment)[1]
            if player.still_for >= SETTLED:
                return turned >= GAIN_DEGREES and error < placed.angle
            if not self.on_last_step and walked > SET_OFF and error < placed.angle - TURNED:
                return True
            most = turned > placed.angle / 2 and error < max(1.5 * TURNED, placed.angle / 2)
            return most and player.walking and not player.turning
        if placed.step.checkpoint.kind in ("enter", "click") or walked < placed.length / 2:
            return False
        if placed.free and math.dist(pose.at, placed.end.at) > PAST:
            return False
        passed = abs(bearing_to(pose._replace(heading=placed.end.heading), placed.end.at)) > 90
        return player.still_for >= SETTLED or (passed and placed.step.move != "backward")

    def _errors(self, moment: Moment) -> tuple[float, float]:
        """How far the player is from where they should end, and from the way they should face."""
        placed, pose = self.leg, moment.pose
        if placed and placed.free and moment.plan:
            return moment.plan.way_left, self._squarest
        if placed and placed.step.move == "turn":
            return math.dist(pose.at, self._origin.at), abs(wrap(pose.heading - placed.end.heading))
        end = placed.end.at if placed else self._goal.at
        distance = math.dist(pose.at, end)
        if placed and (distance < LINING_UP or placed.step.move == "backward"):
            return distance, self._squarest
        return distance, abs(bearing_to(pose, end))

    def _cut_off(self, moment: Moment, ground: Ground) -> bool:
        """Whether doing as told, from where the player has got to, would now set off an alarm."""
        placed, at = self.leg, moment.pose.at
        if not ground.armed or self._free or math.dist(at, self._origin.at) < SET_OFF:
            return False
        if placed is None:
            return ground.clearance(at) < LINING_UP and not in_range(ground, at, self._goal)
        if placed.step.thing is None or placed.step.move not in ("through", "into", "to"):
            return False
        heading = moment.pose.heading + bearing_to(moment.pose, placed.end.at)
        return ground.to_alarm(at, heading) < math.dist(at, placed.end.at)
