"""Names for a door that keep their meaning while the player walks, and need it not be in view."""

import math
from collections.abc import Iterator
from functools import cached_property

from nlg.content import Anchor, Cue, Description, Place
from nlg.guidance.reference.descriptions import DOUBT, NEXT_TO_LANDMARK
from nlg.guidance.reference.ordinals import AHEAD, CLEAR_OF_AHEAD
from nlg.guidance.reference.rooms import MEMORABLE, contents
from nlg.guidance.reference.view import Mark, View
from worlds.geometry import heading_to, middle_of
from worlds.model import Room
from worlds.navigation.course import sides
from worlds.navigation.ground import ahead
from worlds.navigation.rooms import doors_of, things_in

AFTER_A_TURN = 55.0
"""Degrees. What a plain turn leaves this near straight ahead is found with no further cue."""
ASIDE = (20.0, 140.0)
"""The bearings, in degrees, between which a thing is plainly on one side. Beyond, it is behind."""
CLEAR_OF_SIDE = 165.0
"""Degrees. Up to this bearing, another door might be taken for the one "on your left"."""
CLEAR_OF_BEHIND = 100.0
"""Degrees. From this bearing on, another door might be taken for the one "behind you"."""


class DoorNames:
    """The ways to name one open door of the room that the player is in."""

    def __init__(
        self, view: View, door: Mark, way_in: str | None, turned: bool, kind: str = "door"
    ) -> None:
        """`turned` says that the text has just told the player to turn towards it.

        A door that leads to a corridor may be named as that `kind`.
        """
        self._view, self._door, self._way_in, self._turned = view, door, way_in, turned
        self._own = [view.marks[each] for each in doors_of(view.world, view.room)]
        self._plain = Description(door.id, kind)
        self.exits = [mark.id for mark in self._own if mark.id in view.state.open_doors]
        near, far = sides(view.world, view.world.doors[door.id], view.room)
        self.in_line = view.sight.clear(
            view.pose.at, ahead(door.at, heading_to(far, near), 0.01), view.state
        ) and view.sight.clear(view.pose.at, door.at, view.state)
        """No wall stands between the player and the door."""

    def by_room(self) -> Iterator[Description]:
        """ "The room with the plant", and "the green room", for the room beyond it."""
        view, room = self._view, self._beyond(self._door)
        if room.kind != "room":
            return
        others = (m for m in self._rivals if m.id in view.state.open_doors) if room.colour else ()
        if room.colour and all(self._beyond(mark).colour != room.colour for mark in others):
            yield from self._cued(
                Description(room.id, "room", room.colour), view.shows_beyond(self._door)
            )
        if view.shows(self._door):
            near = view.around(self._door, wary=False)
            shown = {m.kind for m in near if m.id in view.plain and m.rooms == {room.id}}
            for kind in MEMORABLE:
                alone = sum(mark.kind == kind for mark in near) == 1
                if (
                    kind in shown - contents(view.world, view.room)
                    and alone
                    and self._through(kind)
                ):
                    yield Description(room.id, "room", contents=(kind,))
                    break

    def by_sight(self) -> Iterator[Description]:
        """ "The corridor", or "the corridor in front of you", for one that is in view."""
        view = self._view
        if view.shows(self._door):
            near = view.around(self._door)
            rivals = [abs(view.bearing(mark)) for mark in self._rivals if mark in near]
            if not rivals:
                yield self._plain
            elif abs(view.bearing(self._door)) <= AHEAD and min(rivals) > CLEAR_OF_AHEAD:
                yield self._plain._replace(position=Place("ahead"))

    def by_landmark(self) -> Iterator[Description]:
        """ "The door by the lamp"."""
        view = self._view
        things = [
            view.marks[t] for t in things_in(view.world, view.room) if t in view.world.landmarks
        ]
        for mark in things:
            if view.distance(mark) and math.dist(mark.at, self._door.at) <= NEXT_TO_LANDMARK:
                like = {*things, *view.around(self._door, wary=False)}
                doors = (math.dist(mark.at, other.at) for other in self._rivals)
                alone = sum(other.kind == mark.kind for other in like) == 1
                if alone and min(doors, default=math.inf) > NEXT_TO_LANDMARK + DOUBT:
                    name = self._plain._replace(landmark=Anchor("next", mark.id, mark.kind))
                    yield from self._cued(name, view.shows(self._door) and mark.id in view.plain)
                    return

    def by_way_in(self, seen: bool) -> Iterator[Description]:
        """ "The door opposite" and "the other door". `seen`: the player has noticed it."""
        if self._way_in in (None, self._door.id):
            return
        world, room = self._view.world, self._view.room

        def outwards(door: str) -> float:
            return heading_to(*sides(world, world.doors[door], room))

        onward = (outwards(self._way_in or "") + 180) % 360
        one_other = len(self.exits) == 2 and self._way_in in self.exits
        if one_other and self._plain.kind == "door" and (self.in_line or seen):
            yield self._plain._replace(position=Place("other"))
        if self.in_line and [d for d in self.exits if outwards(d) == onward] == [self._door.id]:
            yield self._plain._replace(position=Place("opposite"))

    def by_side(self) -> Iterator[Description]:
        """ "The door on your left", or "behind you"; after a turn, just "the door"."""
        view, cue = self._view, self._cue()
        if not self.in_line or (cue is None and not self._turned):
            return
        rivals = self._rivals
        if self._turned:
            if self._door.id in view.visible or abs(view.bearing(self._door)) > AFTER_A_TURN:
                return
            cue = None
        elif cue == "behind":
            rivals = [mark for mark in rivals if abs(view.bearing(mark)) > CLEAR_OF_BEHIND]
        else:
            sign = 1 if cue == "right" else -1
            rivals = [mark for mark in rivals if 0 < sign * view.bearing(mark) < CLEAR_OF_SIDE]
        if not any(mark.id in view.state.open_doors for mark in rivals):
            yield self._plain._replace(cue=cue, open=bool(rivals))

    @cached_property
    def _rivals(self) -> list[Mark]:
        """The room's other doors, and any that may be in view beyond them.

        No door is taken for a corridor if it is shut, or in another room.
        """
        if self._plain.kind == "corridor":
            return [m for m in self._own if m is not self._door and m.id in self.exits]
        seen = (mark for mark in self._view.around(self._door, wary=False) if mark.kind == "door")
        return [mark for mark in dict.fromkeys((*self._own, *seen)) if mark is not self._door]

    def _beyond(self, door: Mark) -> Room:
        view = self._view
        tiles = view.world.doors[door.id].tiles
        if view.room in door.rooms:
            far = sides(view.world, view.world.doors[door.id], view.room)[1]
        else:
            far = max(tiles, key=lambda tile: math.dist(view.pose.at, middle_of(tile)))
        return view.world.rooms[view.world.floor[far]]

    def _through(self, kind: str) -> bool:
        """Whether the one thing of this kind in view is seen through this door, and no other."""
        view = self._view
        [mark] = (mark for mark in view.around(self._door, wary=False) if mark.kind == kind)
        only_this = view.state._replace(open_doors=frozenset({self._door.id}))
        return view.sight.clear(view.pose.at, mark.at, only_this)

    def _cue(self) -> Cue | None:
        bearing = self._view.bearing(self._door)
        if abs(bearing) > ASIDE[1]:
            return "behind"
        return None if abs(bearing) < ASIDE[0] else "right" if bearing > 0 else "left"

    def _cued(self, name: Description, shown: bool) -> Iterator[Description]:
        """The name, with where to look unless all that it rests on is `shown` on the screen."""
        view = self._view
        if shown:
            yield name
        elif self.in_line and self._turned:
            if abs(view.bearing(self._door)) <= AFTER_A_TURN:
                yield name
        elif self.in_line and (cue := self._cue()):
            yield name._replace(cue=cue)
