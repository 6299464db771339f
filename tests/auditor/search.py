"""Finds what a name means: in view first, and out of sight where the text says where to look."""

import math

from tests.auditor.building import check_in, counted_door, far_door
from tests.auditor.floor import ahead, doors_of, offsets
from tests.auditor.meaning import Fault, Name, the_one
from tests.auditor.places import held
from tests.auditor.view import ROUNDING, View, WholeRoom, lies
from worlds.geometry import COMPASS, Pose, bearing_to, distance_to_segment, heading_to

TURNED_TO = 60
"""A thing that a turn points out lies within this many degrees of the new facing."""
GROUP_WIDTH, BEFORE_GROUP = 2.5, 1.35
THROUGH_DOORWAY = 0.75
"""A line of sight to any part of a piece of furniture passes this near a door's middle."""


class Search:
    """One look for one name, by a player part of the way through a text.

    `cue` is what the step before did: `turn` (a plain one), `slant` (any other turn by an angle),
    `arrival` (it entered a room or ended a corridor), or None.
    """

    def __init__(self, walk, cue):
        self.walk, self.cue = walk, cue
        self.sight, self.world, self.state, self.pose = (
            walk.sight,
            walk.world,
            walk.state,
            walk.pose,
        )
        self.room = self.world.room_at(self.pose.at)
        self.ways = doors_of(self.world, self.room)
        self.open = sorted(self.ways.keys() & self.state.open_doors)
        self.by_sight = False
        """Whether the name was matched against the screen."""

    def find(self, name):
        if name.role in ("faced", "beside"):
            return self._pointed_out(name)
        if name.role == "counted":
            return counted_door(self.sight, self.state, self.pose, *name.place)
        if name.role == "far":
            return far_door(self.sight, self.state, self.pose, name)
        if name.role:
            door = getattr(self, "_" + name.role)()
            self.check_direction(name.look, self.world.position(door))
            return door
        if name.holds:
            return self._furnished_room(name)
        view = self._view()
        if found := view.fitting_there(name):
            self.by_sight = True
            return the_one(found, name.kind)
        self._check_told(name)
        thing = the_one(self._whole_room().fitting(name), f"{name.kind} in view or in the room")
        self._check_found(name, self.world.position(thing))
        return thing

    def in_view(self, name):
        return the_one(self._view().fitting_there(name), f"{name.kind} in view")

    def before_group(self, name):
        """Where "go to the blue buttons" leaves the player, and the middle of those buttons."""
        each, room = Name("button", name.colour), self._whole_room()
        group, shown = room.fitting(each), self._view().fitting(each)
        points = sorted(self.world.position(button) for button in group)
        if len(group) < 2:
            raise Fault("false", "the room has no such group of buttons")
        if not room.on_one_wall(group) or math.dist(points[0], points[-1]) > GROUP_WIDTH + ROUNDING:
            raise Fault("ambiguous", "those buttons are not all together on one wall")
        middle = tuple((a + b) / 2 for a, b in zip(points[0], points[-1], strict=True))
        if set(shown) & set(group):
            if name.look:
                self.check_direction(name.look, middle)
        elif len(shown) > 1 and not name.look:
            raise Fault("ambiguous", "such buttons are in view in another room")
        else:
            self._check_told(name)
            self._check_found(name, middle)
        wall = COMPASS[self.world.buttons[group[0]].wall]
        stop = ahead(Pose(*middle, wall), -BEFORE_GROUP)
        if self.world.room_at(stop) != self.room or not self.sight.clear(stop, middle, self.state):
            raise Fault("false", "there is no room to stand before those buttons")
        return Pose(*stop, wall), middle

    def check_direction(self, look, point):
        """A side, or else a turn just before, must point the way."""
        bearing = bearing_to(self.pose, point)
        if look and not lies(look, bearing):
            raise Fault("false", f"it lies {bearing:.0f}° round, which is not {look}")
        if not look and self.cue in ("turn", "slant") and abs(bearing) > TURNED_TO:
            raise Fault("false", f"it lies {bearing:.0f}° round after the turn")

    def _view(self):
        return View(self.sight, self.state, self.pose)

    def _whole_room(self):
        return WholeRoom(self.sight, self.state, self.pose)

    def _clear(self, thing):
        return self.sight.clear(self.pose.at, self.world.position(thing), self.state)

    def _arrived_for(self, name):
        return self.cue == "arrival" and name.kind in ("button", "buttons", "trophy")

    def _check_told(self, name):
        if not (name.side or self.cue == "turn" or self._arrived_for(name)):
            raise Fault("false", f"no such {name.kind} is in view, and nothing says where to look")

    def _check_found(self, name, point):
        self.check_direction(name.side, point)
        anywhere = self._arrived_for(name) and self.world.rooms[self.room].kind == "room"
        if not (anywhere or self.sight.clear(self.pose.at, point, self.state)):
            raise Fault("false", f"a wall stands between the player and the {name.kind}")

    def _exit(self):
        check_in(self.world, self.pose, "room")
        return the_one(self.open, "open door")

    def _way_in(self):
        if self.walk.way_in not in self.ways:
            raise Fault("false", "the player came into this room by no door")
        return self.walk.way_in

    def _other(self):
        if self._way_in() not in self.open:
            raise Fault("false", "the way in is shut, so no open door is the other one")
        door = the_one([each for each in self.open if each != self.walk.way_in], "other door")
        if not (self._clear(door) or self.walk.history.has_seen({door})):
            raise Fault("false", f"{door} is behind a wall, and has never been seen")
        return door

    def _opposite(self):
        way_in = self._way_in()
        inwards = Pose(*self.world.position(way_in), (self.ways[way_in].heading + 180) % 360)
        facing = [each for each in self.open if self.ways[each].heading == inwards.heading]
        facing = [each for each in facing if offsets(inwards, self.world.position(each))[0] > 0]
        door = the_one(facing, "door opposite")
        if not self._clear(door):
            raise Fault("false", f"a wall stands between the player and {door}")
        return door

    def _furnished_room(self, name):
        """The door of "the room with the plant"."""
        doors = set()
        for noun in name.holds:
            if held(self.world, self.room, noun):
                raise Fault("ambiguous", f"a {noun} stands in this room too")
            if shown := self._view().fitting(Name(noun)):
                doors.add(self._seen_through(the_one(shown, noun)))
                if name.look:
                    self.check_direction(name.look, self.world.position(min(doors)))
            else:
                self._check_told(name)
                found = [door for door in self.open if self._known_beyond(door, noun)]
                doors.add(the_one(found, f"room with a {noun} to be seen"))
                self._check_found(name, self.world.position(found[0]))
        door = the_one(sorted(doors), "room")
        if name.colour not in (None, self.world.rooms[self.ways[door].beyond].colour):
            raise Fault("false", f"the room beyond {door} is not {name.colour}")
        return door

    def _seen_through(self, piece):
        line = (self.pose.at, self.world.position(piece))
        off = {
            door: distance_to_segment(self.world.position(door), *line)
            for door in self.open
            if self.ways[door].beyond == self.world.room_of(piece)
        }
        if min(off.values(), default=math.inf) > THROUGH_DOORWAY:
            raise Fault("false", f"{piece} is not in a room next to this one")
        return min(off, key=off.get)

    def _known_beyond(self, door, noun):
        """Whether such a thing beyond a door shows on facing the door, or has been seen."""
        pieces = held(self.world, self.ways[door].beyond, noun)
        facing = self.pose._replace(heading=heading_to(self.pose.at, self.world.position(door)))
        return bool(pieces) and bool(
            pieces & self.sight.visible(facing, self.state) or self.walk.history.has_seen(pieces)
        )

    def _pointed_out(self, name):
        """The button that the player faces, or the one beside a button that a notice rules out."""
        if name.role == "faced":
            button = self._view().faced()
        else:
            if "not_that" in self.walk.notices:
                other = self._view().faced()
            elif "wrong_button" in self.walk.notices:
                other = self.walk.history.clicked
            else:
                raise Fault("ambiguous", "no button has been spoken of for 'it' to mean")
            wall = COMPASS[self.world.buttons[other].wall]
            before = Pose(*ahead(Pose(*self.world.position(other), wall), -0.5), wall)
            beside = WholeRoom(self.sight, self.state, before).beside(other, name.place[0])
            button = the_one(beside, f"neighbour of {other}")
            if not self._clear(button):
                raise Fault("false", f"a wall stands between the player and {button}")
        if name.colour not in (None, self.world.buttons[button].colour):
            raise Fault("false", f"{button} is not {name.colour}")
        return button
