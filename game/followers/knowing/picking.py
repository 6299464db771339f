"""Which of the things before a follower fit a description."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from game.followers.knowing.memory import Memory, Thing
from game.followers.knowing.space import (
    WALL_HEIGHT,
    Place,
    ahead,
    along,
    edge_at,
    squared,
    tile_of,
    wrap,
)
from game.followers.reading.meaning import Description, Rank

_SAME_ROW = 0.095
"""Buttons look level if their heights differ by less than this share of the wall's."""
_SAME_COLUMN = 0.15
"""Tiles. Buttons that are nearer than this along the wall look to be one above the other."""
_IN_LINE = 12.0
"""Degrees from a doorway's middle within which a thing farther off is taken to be behind it."""
_FACED = (25.0, 3.5)
"""The degrees from straight ahead, and the tiles, within which a button can be "that one"."""
_IN_A_CORNER, _NEAR_A_CORNER = 0.62, 1.5
"""Tiles from a corner within which a thing is plainly "in the corner", and may be at a pinch."""
_BESIDE_A_BUTTON, _BESIDE_A_LANDMARK = 0.82, 1.52
"""Tiles within which a thing is plainly "next to" a button, and next to anything else."""
_LOOSELY_BESIDE = 3.0
"""Tiles. With nothing plainly next to an anchor, the nearest thing within this is taken."""
_AS_NEAR = 1.25
"""If only the anchor tells things apart, they fit up to this many times the nearest one's gap."""
_OUT_OF_LINE = 1.0
"""Tiles by which a button seems farther from its anchor, in another row or on another wall."""
_KINDS = {"room": "door", "corridor": "door", None: "button"}


@dataclass(frozen=True)
class View:
    """Some things, and the place from which they are told apart."""

    place: Place
    things: Sequence[Thing]
    memory: Memory
    judge: Callable[[float], float]
    """What the follower takes an angle or a distance to be."""
    way_in: Thing | None = None
    """The door by which it had last come."""

    def fitting(self, wanted: Description) -> list[Thing]:
        if wanted.history == "it":
            return [self.memory.topic] if self.memory.topic else []
        found = [thing for thing in self.things if is_named(thing, wanted)]
        for relation, other in wanted.relations:
            alone = len(wanted.relations) == 1 and not (
                wanted.ranks or wanted.sides or wanted.corner
            )
            if wanted.kind in ("room", "corridor"):
                found = self._showing(found, other) if relation == "near" else []
            else:
                found = self._related(found, relation, other, alone)
        for side in wanted.sides:
            found = self._on_side(found, side, lenient=bool(wanted.ranks))
        for rank in wanted.ranks:
            found = self._ranked(found, rank) if found else found
        if wanted.corner:
            found = _best(found, self._from_corner, _IN_A_CORNER, _NEAR_A_CORNER)
        if wanted.history == "faced" and not (wanted.relations or wanted.ranks or wanted.sides):
            return self._faced(found)
        return found

    def _faced(self, buttons: list[Thing]) -> list[Thing]:
        """The button faced. With none, "that one" is the last spoken of, or any that fits."""
        degrees, tiles = _FACED
        near = [thing for thing in buttons if math.dist(self.place.at, thing.at) < tiles]
        faced = _best(near, lambda thing: abs(self.place.bearing(thing.at)), 0.0, degrees)
        return faced or [thing for thing in buttons if thing is self.memory.topic] or buttons

    def _showing(self, doors: list[Thing], other: Description) -> list[Thing]:
        """The doors through which such a thing is seen."""
        place, shown = self.place, []
        for thing in self.fitting(other):
            before = self.memory.doors_before(place.at, thing.at)
            if before is None:  # Only a part of it shows.
                before = [
                    door
                    for door in doors
                    if abs(wrap(place.bearing(door.at) - place.bearing(thing.at))) < _IN_LINE
                    and math.dist(place.at, door.at) < math.dist(place.at, thing.at)
                ]
            shown += before[-1:]
        return [door for door in doors if door in shown]

    def _related(
        self, things: list[Thing], relation: str, other: Description, alone: bool
    ) -> list[Thing]:
        anchors = self.fitting(other)

        def gap(thing: Thing) -> float:
            return min(
                (self._gap(thing, relation, a) for a in anchors if a is not thing), default=math.inf
            )

        if relation in ("nearest", "opposite"):
            return _best(things, gap, 0.0, 20.0)
        snug = _BESIDE_A_BUTTON if other.kind in ("button", None) else _BESIDE_A_LANDMARK
        if (alone or relation in ("above", "below")) and things:
            snug = min(snug, _AS_NEAR * min(map(gap, things)))
        return _best(things, gap, snug, _LOOSELY_BESIDE)

    def _gap(self, thing: Thing, relation: str, anchor: Thing) -> float:
        """How far a thing is from its anchor; endless if it does not lie that way from it."""
        apart = math.dist(thing.at, anchor.at)
        rise = thing.height - anchor.height
        buttons = thing.kind == anchor.kind == "button"
        if relation in ("above", "below"):
            lies = (rise if relation == "above" else -rise) > _SAME_ROW
            lies = lies and apart < (2 * _SAME_COLUMN if buttons else 1.0)
            return math.hypot(apart, rise * WALL_HEIGHT) if lies else math.inf
        if relation in ("left", "right"):
            shift = wrap(self.place.bearing(thing.at) - self.place.bearing(anchor.at))
            if (shift if relation == "right" else -shift) <= 0 or apart < _SAME_COLUMN:
                return math.inf
            if buttons and abs(rise) > _SAME_ROW:
                apart += _OUT_OF_LINE
        if relation == "opposite" and thing.wall == anchor.wall:
            return math.inf
        if buttons and thing.wall != anchor.wall:
            apart += _OUT_OF_LINE
        return self.judge(max(apart, abs(rise) * WALL_HEIGHT) if buttons else apart)

    def _on_side(self, things: list[Thing], side: str, lenient: bool) -> list[Thing]:
        if side == "far_wall":
            return [thing for thing in things if self._is_in_far_wall(thing)]
        middle = {"ahead": 0, "right": 90, "behind": 180, "left": -90}[side]
        snug, loose = {"ahead": (20, 50), "behind": (60, 90)}.get(
            side, (80, 135 if lenient else 92)
        )

        def off(thing: Thing) -> float:
            bearing = self.place.bearing(thing.at)
            return abs(wrap((bearing if side == "behind" else self.judge(bearing)) - middle))

        return _best(things, off, snug, loose)

    def _is_in_far_wall(self, thing: Thing) -> bool:
        heading, at = squared(self.place.heading), self.place.at
        across = thing.wall is not None and thing.wall % 180 == heading % 180
        return (
            across
            and along(at, thing.at, heading) > 0
            and not self.memory.doors_before(at, thing.at)
        )

    def _ranked(self, things: list[Thing], rank: Rank) -> list[Thing]:
        end = rank.end
        if end == "middle":
            end = "middle_row" if len(self._columns(things)) == 1 else "middle_column"
        if end in ("near", "far"):
            things = sorted(things, key=lambda t: self.judge(math.dist(t.at, self.place.at)))
            groups = [[thing] for thing in things]
        elif end in ("top", "bottom", "middle_row"):
            things = sorted(things, key=lambda thing: -thing.height)
            groups = _grouped(things, lambda a, b: a.height - b.height < _SAME_ROW)
        else:
            groups = self._columns(things)
        if end.startswith("middle"):
            middles = groups[(len(groups) - 1) // 2 : len(groups) // 2 + 1]
            return [thing for group in middles for thing in group]
        if end in ("right", "bottom", "far"):
            groups.reverse()
        return groups[rank.number - 1] if rank.number <= len(groups) else []

    def _columns(self, things: list[Thing]) -> list[list[Thing]]:
        bearings = {thing: self.place.bearing(thing.at) for thing in things}
        first = next(iter(bearings.values()), 0.0)  # A row may run across straight behind.
        things = sorted(things, key=lambda thing: wrap(bearings[thing] - first))
        return _grouped(things, lambda a, b: math.dist(a.at, b.at) < _SAME_COLUMN)

    def _from_corner(self, thing: Thing) -> float:
        """How far it is along the thing's wall to where another wall meets it."""
        wall, walls = thing.wall or 0.0, self.memory.walls
        x, y = tile_of(ahead(thing.at, wall, -0.1))
        middle = (x + 0.5, y + 0.5)
        gaps = [math.inf]
        for heading in (wall - 90, wall + 90):
            side = ahead(middle, heading, 0.5)
            gap = along(thing.at, side, heading)
            if edge_at(side) in walls:
                gaps.append(gap)
            elif edge_at(ahead(ahead(middle, heading, 1), wall, 0.5)) not in walls:
                gaps.append(gap + 0.7)  # The wall seems to end there, though no other is made out.
        return self.judge(min(gaps))


def is_named(thing: Thing, wanted: Description) -> bool:
    kind = _KINDS.get(wanted.kind, wanted.kind)
    if thing.kind != kind and (kind, thing.kind) != ("safe", "trophy"):
        return False
    state = "open" if wanted.kind in ("room", "corridor") else wanted.state
    if kind == "alarm" and wanted.colour:
        return True
    return wanted.colour in (None, thing.colour) and state in (None, thing.state)


def _best(
    things: list[Thing], off: Callable[[Thing], float], snug: float, loose: float
) -> list[Thing]:
    """Those that fit snugly; failing that, the one that fits best, if it does so loosely."""
    offs = [(off(thing), thing) for thing in things]
    least = min((value for value, _ in offs), default=math.inf)
    bound = max(snug, least) if least <= loose else -1.0
    return [thing for value, thing in offs if value <= bound]


def _grouped(things: list[Thing], alike: Callable[[Thing, Thing], bool]) -> list[list[Thing]]:
    groups: list[list[Thing]] = []
    for thing in things:
        if groups and alike(groups[-1][0], thing):
            groups[-1].append(thing)
        else:
            groups.append([thing])
    return groups
