"""When a moving player must be told to stop: before an armed tile, or at the end of a turn."""

import math
from collections.abc import Collection, Mapping

from nlg.content import Notice
from nlg.giver import Moment
from nlg.guidance.menu.hazards import BUTTON_WARNING_LASTS, stands_before
from nlg.guidance.menu.placed import PlacedStep
from nlg.guidance.monitor.movement import Movement
from nlg.guidance.monitor.progress import ALONG_THE_ROUTE, Progress
from worlds.dimensions import Motion
from worlds.geometry import bearing_to, wrap
from worlds.model import World
from worlds.navigation.ground import Ground, ahead
from worlds.navigation.rooms import rooms_of

REACTION = 1.6
"""Seconds from a message to the act, at the median (Degen et al. 2020)."""
WARNING_LEAD = REACTION + 0.45
"""Seconds of walking before an armed tile at which a player is stopped. A status may come 0.2 s
late, and the rest is margin."""
SLOW_READERS_LEAD = 2.8
"""The same for a tile that the player has not been told of, and may not be looking out for."""
PICKING_LEAD = 1.0
"""Tiles. A player who picks their way between armed tiles faces one most of the time, so they are
stopped only when they walk straight on at one that is this near. It is twice as far for one who
is not heading along the safe lane at all."""
INTO_A_BEND = 0.7
"""Seconds after a safe lane bends during which such a player is only coming to a stop there."""
PAST_A_BEND = 0.3
"""Tiles. They are stopped all the same once the armed tile beyond the bend is this near."""
AHEAD_TILES = 3.9
"""Tiles. An armed tile that is farther off is not yet "ahead"."""
AHEAD_DEGREES = 60.0
"""Degrees. Nor is it "ahead" for a player who travels farther than this from the way they face."""
STEERING_DEGREES = 15.0
"""Degrees. A player who travels this near the way they face is steering, not stepping aside."""
END_SLACK = 0.15
"""Tiles past the end of a walk within which a player is still coming to a stop."""
OVERRAN = 0.7
"""Tiles past the end of a walk at which they have plainly overrun it."""
TOUCHING = 0.05
"""Tiles. A walk that ends nearer than this to an armed tile does not end short of it."""
COACHED_TURNS = 6
"""A player who overshoots two turns in a row is told early when to stop, for this many turns."""
OVERTURNED = (45.0, 135.0)
"""The degrees past the end of a turn between which a player is told to stop."""
SLOWEST_STOP = 1.0
"""Seconds. No player is assumed to take longer than this to let go of a key."""
READING_STOP = 0.3
"""Seconds that it takes to notice the word "Stop"."""
STATUS_DELAY = 0.1
"""Seconds by which a status comes too late on average: half the time between two."""


def degrees_left(moment: Moment, turn: PlacedStep, player: Movement) -> float:
    """What is left of a turn, the way the player is turning: negative once past its end."""
    return wrap(turn.end.heading - moment.pose.heading) * math.copysign(1, player.turn_rate)


class AlarmWatch:
    """Sees a player walk at an armed tile."""

    def __init__(self, motion: Motion, player: Movement) -> None:
        self._speed, self._player = motion.walk_speed, player
        self._overruns = False
        """They were still walking well after the end of their last counted walk."""
        self._picking_in: str | None = None
        """The room whose armed tiles they were last told to walk around."""
        self._on_route_at = -math.inf

    def note_text(self, ground: Ground, progress: Progress) -> None:
        """Takes in a new instruction. A lone warning is none, and so changes nothing here."""
        rounds = (each for each in progress.legs if each.step.around)
        self._picking_in = next((ground.world.room_at(each.start.at) for each in rounds), None)

    def note_done(self, moment: Moment, placed: PlacedStep) -> None:
        if placed.step.type == "straight" and placed.step.count:
            beyond = math.dist(moment.pose.at, placed.end.at) > OVERRAN
            self._overruns = self._player.walking and beyond

    def warning(
        self, moment: Moment, ground: Ground, progress: Progress | None, warned: Collection[object]
    ) -> Notice | None:
        """The notice that must stop the player now, if any.

        `warned` holds the rooms whose armed tiles they have been told of.
        """
        player, at = self._player, moment.pose.at
        if not (ground.armed and player.walking):
            return None
        distance = ground.to_alarm(at, player.course)
        if distance > AHEAD_TILES:
            return None
        forewarned = ground.world.room_at(ahead(at, player.course, distance + 0.01)) in warned
        lead = (WARNING_LEAD if forewarned else SLOW_READERS_LEAD) * self._speed
        # A player who is turning sweeps past tiles that they will never walk to.
        if distance > (lead / 2 if player.spinning else lead):
            return None
        if ground.world.room_at(at) == self._picking_in and self._picks_well(moment, distance):
            return None
        asked = progress.still_to_walk(at, player.course) if progress else None
        margin = TOUCHING if forewarned and not self._overruns else REACTION * self._speed
        if asked is not None and -END_SLACK < asked < distance - margin:
            return None
        drift = abs(wrap(player.course - moment.pose.heading))
        in_front = drift < AHEAD_DEGREES and ground.to_alarm(at, moment.pose.heading) < AHEAD_TILES
        if drift < STEERING_DEGREES and player.turning and not in_front:
            return None  # They have already turned clear of it.
        return "alarm" if in_front else "stray"

    def _picks_well(self, moment: Moment, distance: float) -> bool:
        """Whether a player who walks round armed tiles may go on, with one at this distance."""
        travel = moment.pose._replace(heading=self._player.course)
        corners = moment.plan.route.points[1:] if moment.plan else ()
        corner = next((point for point in corners if math.dist(travel.at, point) > TOUCHING), None)
        if corner and abs(bearing_to(travel, corner)) <= ALONG_THE_ROUTE:
            self._on_route_at = moment.t
        at_a_bend = moment.t - self._on_route_at <= INTO_A_BEND and distance > PAST_A_BEND
        lead = PICKING_LEAD * (1 if moment.t - self._on_route_at <= INTO_A_BEND else 2)
        return at_a_bend or self._player.turning or distance > lead


def before_losing_button(moment: Moment, world: World, warned: Mapping[str | None, float]) -> bool:
    """Whether the player has come up against a losing button that they were not told of lately."""
    room = world.room_at(moment.pose.at)
    return any(
        (button := world.buttons.get(thing)) is not None
        and button.alarm
        and moment.t - warned.get(thing, -math.inf) > BUTTON_WARNING_LASTS
        and room in rooms_of(world, thing)
        and stands_before(moment.pose, button.at)
        for thing in moment.visible
    )


def nears_armed_room(moment: Moment, ground: Ground) -> bool:
    """Whether the route's next door is close, and leads into a room with an armed tile."""
    world, at = ground.world, moment.pose.at
    if not (ground.armed and moment.plan and moment.plan.route.doors):
        return False
    door = moment.plan.route.doors[0]
    beyond = rooms_of(world, door) - {world.room_at(at)}
    return math.dist(at, world.position(door)) < AHEAD_TILES and any(map(ground.armed_in, beyond))


class TurnWatch:
    """Stops a player who turns too far. If that becomes their habit, it stops them earlier."""

    def __init__(self, player: Movement) -> None:
        self._player = player
        self._ran_away = False
        """The player went on with their last turn until told to stop."""
        self._coached = 0
        """For how many more turns they are told in good time when to stop."""
        self._lag = SLOWEST_STOP / 2
        """Seconds that they take to stop."""

    def trigger(self, moment: Moment, turn: PlacedStep, done: bool) -> str | None:
        left = degrees_left(moment, turn, self._player)
        in_time = abs(self._player.turn_rate) * (self._lag + STATUS_DELAY)
        if self._coached and -OVERTURNED[0] < left <= in_time:
            return "turned"
        return "overturned" if done and OVERTURNED[0] < -left < OVERTURNED[1] else None

    def note_end(self, trigger: str) -> None:
        """How a turn came to its end: `done` by the player, or stopped by a trigger of ours."""
        if trigger == "overturned":
            self._coached = COACHED_TURNS if self._ran_away else 0
            self._ran_away = True
        elif trigger == "turned":
            self._coached -= 1
        elif trigger == "done":
            self._ran_away, self._coached = False, 0

    def note_stop(self, seconds: float) -> None:
        """The player came to rest this long after being told to."""
        self._lag = min(SLOWEST_STOP, max(0.0, seconds - READING_STOP))
