"""Low-level steps, which name nothing: turns by an angle, and walks of so many steps."""

import math
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from nlg.content import HALF, QUARTER, SLIGHT, Step
from nlg.guidance.menu.placed import PlacedStep, reach, seconds, side_of
from nlg.utterance import Checkpoint
from worlds.dimensions import BODY_RADIUS, Motion
from worlds.geometry import Point, Pose, bearing_to, wrap
from worlds.navigation.course import Course
from worlds.navigation.ground import HORIZON, ahead

MOST_STEPS = 5
"""People lose count beyond this."""
FREE_RUN = 4.2
"""Tiles. A walk with no set end needs this much safe floor beyond where the next text comes."""
SPREAD = 7.0
"""Degrees by which a walk may be askew and must still be safe. It doubles from an imagined pose."""
OVERSHOOT = 0.35
"""Tiles by which a walk may go too far and must still be safe."""
LESS_CARE = (1, 0.5, 0.1)
"""The shares of those two margins that are tried in turn, until some walk is safe."""
ROOM_BEHIND = 2.0
"""Tiles that must be free of armed ones behind a player who is to step back."""

PLAIN_TURNS = (SLIGHT, QUARTER, HALF)
TURN_COSTS = {15: 2.4, SLIGHT: 0.7, 45: 1.5, 60: 1.5, QUARTER: 0.5, 120: 1.6, 150: 1.8, HALF: 0.5}
"""What each turn costs, in tiles. People judge degrees badly, so plain words are cheap."""
TURNS = (0, HALF, *(sign * size for size in TURN_COSTS if size != HALF for sign in (1, -1)))
IN_PLAIN_WORDS = tuple(turn for turn in TURNS if abs(turn) in (0, *PLAIN_TURNS))
LEAST_ASKEW, MOST_ASKEW = 8.0, 35.0
"""Degrees. A turn may leave half the angle to the aim, but that allowance stays in these limits."""
STRAIGHT_ON = 50.0
"""Degrees. A walk with no turn before it is considered if the aim is this near straight ahead."""
TURNED_AGAIN = 0.7
"""Tiles that a further turn costs, for each that the player has just made on this spot."""
ROUGH_TURNS = 3
"""After so many turns on one spot, a heading need be less exact and odd angles are given up."""
FUTILE_TURNS = 4
"""After so many on one spot, the player cannot turn finely enough, and is moved to another."""

DIRECT = 0.75
"""The share of a walk that must bring the aim nearer, if it starts from an imagined pose."""
BARELY_DIRECT = 0.55
"""The share that must do so in any walk."""
LEAST_GAIN = 0.2
"""Tiles. A walk must bring the aim at least this much nearer."""
BEYOND_THE_AIM = 0.7
"""Tiles by which a walk may overshoot its aim, since steps are whole."""
SHORT_STEP, SHORT_STEP_AT_WALL = 0.1, 0.45
"""Tiles by which a last step may be cut short and still count, by furniture and by a wall."""
AT_WALL = 0.15
"""Tiles. A wall is what ends a walk if the body stops this near it."""

ALARM_MARGIN = 0.45
"""Tiles. A walk that ends nearer than this to an armed tile has the shortfall as its risk."""
TIGHT_END_RISK = 0.15
"""The further risk of a walk that ends within half a step of an armed tile ahead."""
RISK_COST = 3.0
"""Tiles of gain that each unit of risk costs."""
SQUARE_DEGREES = 8.0
"""Degrees. A walk this near a line of the floor runs along it."""
SQUARE_BONUS = 0.3
"""Tiles that a walk earns for running along a line of the floor."""
TURN_SHARE = 0.3
"""The share of its gain that a walk loses if it needs a turn first."""

DONE_WITHIN, DONE_A_STEP = 0.35, 0.1
"""Tiles from its end at which a walk is done, and what each of its steps adds to that."""
DONE_AT_MOST, DONE_SHARE = 0.75, 0.6
"""The most that this comes to: in tiles, and as a share of the walk's length."""
READ_AHEAD = 1.2
"""Tiles before its end at which a long, uncounted walk is done."""
UNDER_WAY = 1.5
"""Tiles along the new heading at which "Go left" is done."""
UNDER_WAY_WITHIN = 0.6
"""Tiles by which the player may miss that point."""
TURN_SLACK, MOST_TURN_SLACK = 4.0, 25.0
"""Degrees. A turn is done within `TURN_SLACK` plus a third of its size, up to `MOST_TURN_SLACK`."""


class Pace(NamedTuple):
    """A turn, which may be 0, and then a straight walk."""

    worth: float
    """Its gain in tiles, less the costs of turning and of risk. The highest is chosen."""
    turn: int
    tiles: int
    walked: float
    """Less than `tiles` if a wall comes first."""
    gain: float
    open_ended: bool = False


class Care(NamedTuple):
    """What a walk must allow for and still be safe."""

    spread: float
    overshoot: float


def low_level(
    course: Course, pose: Pose, motion: Motion, turned: int = 0, unseen: bool = False
) -> list[PlacedStep]:
    """The next step, in each type that can say it.

    `turned`: how often the player has just turned on this spot. Each time makes a rough heading
    more acceptable, or they could be turned to and fro for ever. `unseen`: the pose is imagined.
    """

    def best(aim: Point, care: Care, among: Sequence[int] = TURNS) -> Pace | None:
        bearing = bearing_to(pose, aim)
        # A turn must at least halve the angle to the aim.
        within = min(MOST_ASKEW, max(LEAST_ASKEW, abs(bearing) / 2))
        turns = (t for t in among if abs(wrap(t - bearing)) <= (within if t else STRAIGHT_ON))
        paces = (pace for turn in turns for pace in _paces(course, pose, aim, turn, care))
        return max(
            paces, key=lambda p: p.worth - TURNED_AGAIN * turned * bool(p.turn), default=None
        )

    care = Care(SPREAD * (1 + unseen) / (1 + turned // ROUGH_TURNS), OVERSHOOT)
    # People judge degrees badly, so only armed tiles call for them while plain words will do.
    room = course.ground.world.rooms[course.ground.world.room_at(pose.at) or ""]
    pace = _to_the_corner(course, pose) if room.kind == "corridor" else None
    if not course.ground.armed_in(room.id):
        pace = pace or best(course.aim, care, IN_PLAIN_WORDS)
    pace = pace or best(course.aim, care)
    if unseen and (pace is None or pace.gain < DIRECT * pace.walked):
        return []
    for share, aim in product(LESS_CARE, course.aims):
        pace = pace or best(aim, Care(SPREAD * share, OVERSHOOT * share))
    futile = turned >= FUTILE_TURNS and (pace is None or pace.turn)
    if futile and (step := steps_ahead(course, pose, motion)):
        return [step]
    if pace is None:
        return [_shuffle(course, pose, motion)]
    # A player who keeps overshooting switches to short key taps.
    if turned >= ROUGH_TURNS and SLIGHT < abs(pace.turn) < QUARTER:
        return [turn_by(pose, SLIGHT if pace.turn > 0 else -SLIGHT, motion)]
    walk = _walk(pose._replace(heading=(pose.heading + pace.turn) % 360), pace, motion)
    if not pace.turn:
        return [walk]
    legs = [turn_by(pose, pace.turn, motion)]
    if pace.open_ended and abs(pace.turn) <= QUARTER:
        # It is done once they are under way: left on the screen, it would read as another turn.
        turn, end = legs[0].step, ahead(pose.at, walk.end.heading, UNDER_WAY)
        progress = seconds(motion, UNDER_WAY, pace.turn)
        onward = Step(
            "direction", "walk", reach(end, UNDER_WAY_WITHIN), progress, turn.side, turn.degrees
        )
        legs.append(PlacedStep(onward, pose, Pose(*end, walk.end.heading)))
    return legs


def turn_by(pose: Pose, degrees: int, motion: Motion) -> PlacedStep:
    end = pose._replace(heading=(pose.heading + degrees) % 360)
    size = abs(degrees)
    done = Checkpoint(
        "face", heading=round(end.heading, 1), within=min(MOST_TURN_SLACK, TURN_SLACK + size / 3)
    )
    side = None if size == HALF else side_of(degrees)
    return PlacedStep(
        Step("orientation", "turn", done, seconds(motion, 0, size), side, size), pose, end
    )


def turn_towards(pose: Pose, bearing: float, motion: Motion) -> PlacedStep:
    """A turn in plain words that brings something into view."""
    size = min(PLAIN_TURNS, key=lambda size: abs(size - abs(bearing)))
    return turn_by(pose, size if bearing > 0 else -size, motion)


def step_back(course: Course, pose: Pose, motion: Motion) -> PlacedStep | None:
    """One step back, for a player who faces the goal from too near to see it whole."""
    ground, behind = course.ground, pose.heading + 180
    end = ahead(pose.at, behind, min(1.0, ground.room_to_walk(pose.at, behind)))
    if ground.safe_run(pose.at, behind, 2 * SPREAD) < ROOM_BEHIND or course.gain(end) < LEAST_GAIN:
        return None
    step = Step(
        "straight", "backward", reach(end, DONE_WITHIN), seconds(motion, course.gain(end)), count=1
    )
    return PlacedStep(step, pose, Pose(*end, pose.heading))


def _to_the_corner(course: Course, pose: Pose) -> Pace | None:
    """One step, for a player who is just short of a corridor's bend and must not cut it."""
    if len(course.points) < 3 or course.ground.clearance(pose.at) < ROOM_BEHIND:
        return None
    corner, onward = course.points[1:3]
    gap, (room, most) = math.dist(pose.at, corner), _room(course, pose.at, pose.heading)
    bends = abs(bearing_to(pose._replace(x=corner[0], y=corner[1]), onward)) > QUARTER / 2
    if most and bends and DONE_SHARE < gap <= 1 and abs(bearing_to(pose, corner)) < SLIGHT / 2:
        return Pace(gap, 0, 1, min(1.0, room), gap)
    return None


def _room(course: Course, start: Point, heading: float) -> tuple[float, int]:
    """How far one can walk, and how many steps that makes. A wall may cut the last one short."""
    room = min(HORIZON, course.ground.room_to_walk(start, heading))
    at_wall = course.ground.to_wall(start, heading) - room < BODY_RADIUS + AT_WALL
    return room, int(room + (SHORT_STEP_AT_WALL if at_wall else SHORT_STEP))


def steps_ahead(course: Course, pose: Pose, motion: Motion, tiles: int = 1) -> PlacedStep | None:
    """Straight ahead, if that is free and safe and no step of it leads away from the aim."""
    room, most = _room(course, pose.at, pose.heading)
    safe = course.ground.safe_run(pose.at, pose.heading, SPREAD) >= tiles + OVERSHOOT / 2
    last = Pose(*ahead(pose.at, pose.heading, tiles - 1), pose.heading)
    walked = min(tiles, room)
    end = ahead(pose.at, pose.heading, walked)
    if most < tiles or not safe or course.ground.world.room_at(end) not in course.rooms[:2]:
        return None
    onward = course.onward(last.at) if tiles > 1 else course
    if not onward.points or abs(bearing_to(last, onward.aim)) >= QUARTER:
        return None
    gain = max(0.0, course.gain(end))
    return _walk(pose, Pace(0, 0, tiles, walked, gain), motion)


def _shuffle(course: Course, pose: Pose, motion: Motion) -> PlacedStep:
    """No whole step brings the aim nearer from here, so take any safe one and look again."""
    ground = course.ground

    def miss(turn: int) -> float:
        heading = pose.heading + turn
        room, most = _room(course, pose.at, heading)
        if not most or ground.safe_run(pose.at, heading, SPREAD) < 1 + OVERSHOOT / 2:
            return math.inf
        left = math.dist(ahead(pose.at, heading, min(1, room)), course.aim)
        return left + TURN_COSTS[QUARTER] * bool(turn)

    turn = min(TURNS, key=miss)
    if miss(turn) == math.inf:
        return turn_towards(pose, bearing_to(pose, course.aim), motion)
    walked = min(1.0, ground.room_to_walk(pose.at, pose.heading))
    return turn_by(pose, turn, motion) if turn else _walk(pose, Pace(0, 0, 1, walked, 0), motion)


def _paces(course: Course, pose: Pose, aim: Point, turn: int, care: Care) -> Iterator[Pace]:
    """The safe walks after one turn that bring the aim nearer, the longest first."""
    ground, heading = course.ground, pose.heading + turn
    room, most = _room(course, pose.at, heading)
    safe = ground.safe_run(pose.at, heading, care.spread) if most else 0.0
    safely = max(safe - care.overshoot, min(1, safe - care.overshoot / 2))
    longest = int(min(most, safely, math.dist(pose.at, aim) + BEYOND_THE_AIM))
    square = abs((heading + 45) % 90 - 45) <= SQUARE_DEGREES
    best = -math.inf
    for tiles in range(longest, 0, -1):
        if tiles < best:
            break
        walked = min(tiles, room)
        end = ahead(pose.at, heading, walked)
        gain = course.gain(end, aim)
        if gain < max(LEAST_GAIN, BARELY_DIRECT * walked):
            continue
        risk = max(0.0, ALARM_MARGIN - ground.clearance(end)) + TIGHT_END_RISK * (
            safe - tiles < 0.5
        )
        worth = gain - (walked - gain) - RISK_COST * risk + SQUARE_BONUS * square
        best = max(best, worth)
        if turn:
            worth -= TURN_SHARE * gain + TURN_COSTS[abs(turn)]
        # A wall met squarely ends a walk; failing that, the next instruction must.
        runs_out = tiles > MOST_STEPS + 1 or (
            tiles > 2 and square and room - tiles < 2 * BODY_RADIUS
        )
        roomy = safe > tiles + FREE_RUN and min(map(ground.clearance, (pose.at, end))) > 1
        yield Pace(worth, turn, tiles, walked, gain, runs_out and roomy)


def _walk(pose: Pose, pace: Pace, motion: Motion) -> PlacedStep:
    count = None if pace.open_ended else min(pace.tiles, MOST_STEPS)
    tiles = count or pace.tiles
    length = min(tiles, pace.walked)
    end = ahead(pose.at, pose.heading, length)
    # The next instruction must be read before a long walk has gone too far.
    done = reach(end, min(DONE_AT_MOST, DONE_WITHIN + DONE_A_STEP * tiles, DONE_SHARE * length))
    if count is None and tiles > MOST_STEPS + 1:
        done = reach(ahead(end, pose.heading, -READ_AHEAD), 1.0)
    progress = seconds(motion, pace.gain * tiles / pace.tiles)
    return PlacedStep(
        Step("straight", "forward", done, progress, count=count), pose, Pose(*end, pose.heading)
    )
