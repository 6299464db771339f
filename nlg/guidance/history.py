"""What this player has seen, done and been told. Names and warnings rest on it."""

import math
from collections import Counter
from dataclasses import dataclass, field

from nlg.giver import Moment
from worlds.model import World
from worlds.navigation.rooms import doors_of, rooms_of

MET_WITHIN = 1.8
"""Tiles. A player may be sent "back" to a landmark that they have seen from this near."""
NOTICED = 4
"""A thing has been noticed once it was in view, from its own room, in this many moments."""


@dataclass
class History:
    """The record of one game. A resumed game begins a new one, without the earlier part."""

    rooms: set[str | None] = field(default_factory=set)
    """Those that the player has been in."""
    previous_room: str | None = None
    crossings: set[frozenset[str | None]] = field(default_factory=set)
    """The pairs of rooms that they have passed between. It is kept only for released callers."""
    things: set[str] = field(default_factory=set)
    """The landmarks that they have been near."""
    turns: int = 0
    """How often they have been spoken to on this spot and then turned."""
    room: str | None = None
    way_in: str | None = None
    """The door by which they entered `room`."""
    doors: set[str] = field(default_factory=set)
    """Those that they have passed through."""
    pressed: list[str] = field(default_factory=list)
    glimpses: Counter[str] = field(default_factory=Counter)
    """In how many moments each thing was in view from its own room."""
    glimpsed_rooms: set[str | None] = field(default_factory=set)
    """Those that they have been in or may have seen into."""
    left_at: dict[str | None, float] = field(default_factory=dict)
    """When they last left each room."""
    t: float = 0.0
    """The time of the last moment."""
    lost: bool = False
    """They have failed to find a place, and have not carried out an instruction since."""
    forgotten: set[str | None] = field(default_factory=set)
    """The rooms that they could not find their way back to, and have not been in since."""
    warned: dict[str | None, float] = field(default_factory=dict)
    """When they were last warned of each danger, by the id of the button or the tiles' room."""
    mentioned: set[str] = field(default_factory=set)
    """The buttons that they have been sent to, alone or as one of a group."""
    cautioned: set[str | None] = field(default_factory=set)
    """The rooms whose armed tiles they were told of on an earlier visit."""
    aimed_at: str | None = None
    """What they last clicked from too far away, if they have pressed nothing since."""
    presses_unasked: bool = False
    """They have pressed a wrong button when no press was asked for."""
    resumed: bool = False
    _in_view: frozenset[str] = frozenset()

    def observe(self, world: World, moment: Moment) -> None:
        at, self.t = moment.pose.at, moment.t
        if (room := world.room_at(at)) != self.room:
            self._enter(world, moment, room)
        for thing in moment.visible - self._in_view:
            self.glimpsed_rooms |= rooms_of(world, thing)
        self._in_view = moment.visible
        for thing in moment.visible:
            if room in rooms_of(world, thing):
                self.glimpses[thing] += 1
                if thing in world.landmarks and math.dist(world.position(thing), at) < MET_WITHIN:
                    self.things.add(thing)
        if moment.kind in ("press", "too_far"):
            self.aimed_at = moment.object if moment.kind == "too_far" else None
        if moment.kind == "press" and moment.object:
            self.pressed.append(moment.object)

    def noticed(self, thing: str) -> bool:
        return self.glimpses[thing] >= NOTICED

    def forget(self, room: str | None) -> None:
        self.forgotten.add(room)
        self.lost = True

    def minutes_away(self, room: str) -> float:
        return round((self.t - self.left_at.get(room, self.t)) / 60, 1)

    def warned_within(self, danger: str | None, seconds: float, now: float) -> bool:
        return now - self.warned.get(danger, -math.inf) <= seconds

    def _enter(self, world: World, moment: Moment, room: str | None) -> None:
        if self.room is None and moment.t > 0:
            self.resumed = True
            self.glimpsed_rooms |= set(world.rooms)
        joining = [door for door in doors_of(world, room) if self.room in rooms_of(world, door)]
        self.way_in = min(
            joining, key=lambda door: math.dist(world.position(door), moment.pose.at), default=None
        )
        if self.way_in:
            self.doors.add(self.way_in)
        self.rooms.add(room)
        self.glimpsed_rooms.add(room)
        self.forgotten -= {room}
        if self.warned.pop(self.room, None) is not None:
            self.cautioned.add(self.room)
        self.left_at[self.room] = moment.t
        self.crossings.add(frozenset({self.room, room}))
        self.previous_room, self.room = self.room, room
