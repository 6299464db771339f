"""Carrying out one step of an instruction."""

import math
import random

from game.followers.acting.corridors import Corridors
from game.followers.acting.doors import BY_THE_WAY_IN, Doors
from game.followers.acting.finding import Finding, Looking
from game.followers.acting.journeys import Journeys
from game.followers.acting.pressing import Pressing
from game.followers.acting.steering import Doing, Steering, never
from game.followers.knowing.memory import Memory, Thing
from game.followers.knowing.picking import View
from game.followers.knowing.places import Places
from game.followers.knowing.space import heading_to, squared, wrap
from game.followers.reading.meaning import IT, SIGNS, Description, Step
from game.followers.traits import Traits

_SPOTS = ("wall", "end", "middle", "corner", "junction")
_DOOR = Description("door", state="open")
_STAND_OFF = 1.0
"""Tiles before a thing at which a walk to it ends."""
_PAST = 0.7
"""Tiles beyond a thing at which it has gone past it."""
_LONGEST_SEARCH = 300
"""Degrees that it turns for "until you see", before it gives up."""
_OTHER_SIDE = 10
"""Degrees. A thing that lay this far to the other side is not what a turn is meant to find."""
_IN_LINE = 15
"""Degrees. Told to go straight, it follows the line of a corridor that it faces this nearly."""


def demand(words: int, step: Step, view: View) -> float:
    """How much a step asks of its reader: 1 for ten words, a rival that fits, or a thing unseen."""
    load = words / 10
    if (thing := step.thing) and thing != IT and thing.kind not in _SPOTS:
        fits = len(view.fitting(thing))
        load += 1.0 if not fits else 0.0 if thing.several else min(fits - 1, 3)
        load += 0.3 * (len(thing.relations) + sum(rank.number for rank in thing.ranks))
    return load


class Obeying:
    """Turns a step into key presses, with the parts of a follower that find, recall and steer."""

    def __init__(self, memory: Memory, traits: Traits, rng: random.Random) -> None:
        self._memory = memory
        self._rng = rng
        self._steering = steering = Steering(memory, traits.veer, rng)
        self.finding = Finding(memory, steering, traits, rng)
        self._judge = self.finding.judge
        self._places = Places(memory, traits, rng)
        self._journeys = Journeys(memory, steering)
        self._corridors = Corridors(memory, steering)
        self._doors = Doors(memory, steering, self.finding, self._places)
        self.pressing = Pressing(memory, steering, self.finding, self._journeys, traits, rng)

    def view(self) -> View:
        return self.finding.view()

    def do(self, step: Step, view: View, since: float, after: Step | None = None) -> Doing:
        """`view` is what the step speaks of, as it was at the time `since`.

        `after` is the step of the same text that it has just done.
        """
        wanted = step.thing
        if step.verb == "stop":
            return True
        if step.verb == "turn":
            return (yield from self._turn(step, view))
        if step.verb in ("walk", "follow"):
            return (yield from self._walk(step, view))
        if step.verb == "branch":
            return (yield from self._branch(SIGNS[step.side or ""], step.amount or 1))
        if step.verb == "return":
            yield from self._steering.turn_by(180 * self.finding.leaning)
            return (yield from self._steering.walk_on(self._memory.place.heading, math.inf))
        if wanted and (step.verb == "trace" or wanted.kind == "junction"):
            return (yield from self._trace(wanted, view, since))
        if wanted and wanted.kind in _SPOTS:
            return (yield from self._to_spot(step.verb, wanted))
        if step.verb in ("enter", "leave") and wanted != IT:
            wanted = (wanted or _DOOR)._replace(state="open")
            if wanted.kind in ("room", "corridor") and (wanted.colour or wanted.relations):
                return (yield from self._to_place(wanted, view, since, after))
        thing = yield from self._find(step.verb, wanted or IT, view, since, after)
        return thing is not None and (yield from self._act_on(thing, step, view, since))

    def regret(self) -> None:
        """Told that its last press was wrong, it will guess otherwise next time."""
        self.finding.refused = self.finding.pressed

    def _find(
        self, verb: str, wanted: Description, view: View, since: float, after: Step | None
    ) -> Looking:
        if wanted.kind == "door":
            if verb == "leave" or wanted.history in BY_THE_WAY_IN:
                return (yield from self._doors.find(wanted, view))
            sign = wanted.sign()
            if sign and [rank.end for rank in wanted.ranks] in (["near"], ["far"]):
                [rank] = wanted.ranks
                if door := (yield from self._corridors.nth_door(view.place, sign, rank)):
                    return door
        thing = yield from self.finding.find(wanted, view, since, after)
        if (
            thing is None
            and verb == "press"
            and after
            and after.verb in ("enter", "leave", "trace")
        ):
            return (yield from self.pressing.hunt(wanted, after))
        return thing

    def _act_on(self, thing: Thing, step: Step, view: View, since: float) -> Doing:
        self._memory.topic = thing
        if thing.used_at > since:
            return True  # It did this while it was still reading.
        if step.verb == "face":
            return (yield from self._steering.face(thing.at))
        heading = squared(view.place.heading)
        if step.verb in ("abreast", "pass") and self._corridors.is_on_the_way(thing, heading):
            beyond = _PAST if step.verb == "pass" else 0.0
            return (yield from self._corridors.draw_level(thing, heading, beyond))
        if not (yield from self._journeys.reach(thing)):
            return False
        if step.verb == "press":
            return (yield from self.pressing.press(thing))
        if thing.kind == "door" and step.verb in ("enter", "leave"):
            if thing.state != "open" and thing not in self._memory.in_view:
                yield from self._steering.face(thing.at)
            return (yield from self._steering.pass_through(thing))
        if step.thing and step.thing.several and thing.kind == "button":
            return (yield from self.pressing.stand_before(thing, step.thing))
        return (yield from self._approach(thing, beyond=step.verb == "pass"))

    def _to_place(self, wanted: Description, view: View, since: float, after: Step | None) -> Doing:
        """Goes to a named room.

        Sent "back", it searches its memory before the screen. Otherwise it looks first.
        """
        step = Step("enter", wanted)
        happened = any(relation != "near" for relation, _ in wanted.relations)
        back = wanted.history == "known" and (wanted.relations or not view.fitting(wanted))
        rooms = self._places.fitting(wanted) if happened or back else []
        if not rooms and not happened:
            if door := (yield from self.finding.find(wanted, view, since, after)):
                return (yield from self._act_on(door, step, view, since))
            rooms = self._places.fitting(wanted)
        room = self._places.recall(rooms[0], wanted) if rooms else None
        return room is not None and (yield from self._journeys.travel(room))

    def _trace(self, goal: Description, view: View, since: float) -> Doing:
        memory = self._memory
        if memory.room_kind == "corridor":
            return (yield from self._corridors.trace(goal.kind))
        if goal.kind == "room":
            if memory.came_by and memory.came_by.used_at > since:
                return True  # It got there while it was still reading.
            return (yield from self.do(Step("enter", goal), view, since))
        return (yield from self._to_spot("approach", goal))

    def wander(self) -> Doing:
        yield from self._steering.turn_by(self._rng.uniform(-150, 150))
        heading = self._memory.place.heading
        return (yield from self._steering.walk_on(heading, self._rng.uniform(1, 3)))

    def _turn(self, step: Step, view: View) -> Doing:
        sign = self.finding.leaning = SIGNS.get(step.side or "", self.finding.leaning)
        wanted = step.thing
        if wanted is None or wanted.kind in _SPOTS:
            yield from self._steering.turn_by(
                sign * self._judge(90 if wanted else step.amount or 0)
            )
            return True
        # What was on the other side all along is not what it is turning to.
        passed = [
            thing for thing in view.things if sign * view.place.bearing(thing.at) < -_OTHER_SIDE
        ]
        spotted = self.finding.spotter(wanted._replace(sides=()), view, passed)
        found = yield from self._steering.turn_by(sign * _LONGEST_SEARCH, spotted)
        if not found or not (thing := self._memory.topic):
            return False
        yield from self._steering.face(thing.at)
        return not wanted.several or (yield from self.pressing.face_group(thing, wanted))

    def _walk(self, step: Step, view: View) -> Doing:
        memory, heading = self._memory, self._memory.place.heading
        if step.amount is not None and step.amount < 0:
            return (yield from self._steering.back_up(self._judge(-step.amount)))
        if step.verb == "follow":
            heading = self._corridors.course()
        elif step.amount is None and memory.room_kind == "corridor":
            heading = (
                squared(heading) if abs(wrap(heading - squared(heading))) < _IN_LINE else heading
            )
        wanted = step.thing
        until = (
            self.finding.spotter(wanted, view, [])
            if wanted and wanted.kind not in _SPOTS
            else never
        )
        if step.verb == "follow" and until is not never and memory.room_kind == "corridor":
            return until() or (yield from self._corridors.trace(None, until))
        tiles = math.inf if step.amount is None else self._judge(step.amount)
        return (yield from self._steering.walk_on(heading, tiles, until))

    def _branch(self, sign: int, count: float) -> Doing:
        heading = self._corridors.course()
        if not (yield from self._corridors.to_turning(heading, sign, count)):
            return False
        self.finding.leaning = sign
        turn = wrap(heading + 90 * sign - self._memory.place.heading)
        yield from self._steering.turn_by(self._judge(turn))
        return True

    def _approach(self, thing: Thing, beyond: bool) -> Doing:
        on_floor = thing.kind == "alarm"
        arrived = yield from self._steering.walk_to(thing.at, 0.0 if on_floor else _STAND_OFF)
        if beyond:
            heading = squared(heading_to(self._memory.place.at, thing.at))
            return (yield from self._steering.walk_on(heading, 2 * _STAND_OFF))
        if not on_floor:
            yield from self._steering.face(thing.at)
        return arrived

    def _to_spot(self, verb: str, wanted: Description) -> Doing:
        """A wall, or the end or middle of the room: all are taken to lie squarely some way."""
        place = self._memory.place
        heading = squared(place.heading + (180 if "behind" in wanted.sides else 90 * wanted.sign()))
        yield from self._steering.turn_by(wrap(heading - place.heading))
        if verb == "face":
            return True
        run, _ = self._memory.free_run(place.at, heading)
        tiles = run / 2 if wanted.kind == "middle" else run - 0.5
        return (yield from self._steering.walk_on(heading, tiles))
