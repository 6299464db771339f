"""Every description that is true of a thing and of nothing else that the player sees."""

import math
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from nlg.content import Anchor, Description, Place
from nlg.guidance.reference.ordinals import (
    OTHER_ROW,
    SAME_COLUMN,
    SAME_ROW,
    Spatial,
    places,
    row_of,
)
from nlg.guidance.reference.view import Mark, View, marks_of
from nlg.hierarchy.labels import parts
from worlds.dimensions import FURNITURE
from worlds.model import TROPHY, World
from worlds.navigation.rooms import things_in

NEXT_TO_BUTTON = 0.75
"""Tiles. A thing may be called "next to" a button from this near."""
NEXT_TO_LANDMARK = 1.45
"""Tiles. A thing may be called "next to" a landmark from this near."""
DOUBT = 0.3
"""Tiles. A rival that is this much too far from an anchor may still be taken to be next to it."""

BY_A_LANDMARK = 1.55
"""Tiles. Whatever is this near a landmark may be taken to be next to it."""
ONE_GROUP = 0.55
"""Tiles. Buttons of any colour that are this near each other are seen as one block."""
PLAINLY_BESIDE = {"button": 2.0, "landmark": 8.0}
"""Degrees by which a thing must be seen to one side of an anchor, to be left or right of it."""
EFFORTS = {"distractor": 1.6, "landmark": 1.5, "open": 0.5, "colour": -0.9}
"""What each part adds to a description's effort, beside 1 for each place counted."""


class Narrowing(NamedTuple):
    """An anchor, and all that anyone might think fits it."""

    anchor: Anchor
    fitting: list[Mark]


def describe(scene: View, target: Mark, wary: bool = True) -> tuple[Description, ...]:
    """The descriptions of the target, the plainest first, one for each combination of parts.

    A `wary` description also rules out what will come into view as the player turns and nears.
    """
    if not scene.shows(target):
        return ()
    near = scene.around(target, wary)
    like = [mark for mark in near if mark.kind == target.kind]
    if target.kind not in ("button", "door"):
        return (Description(target.id, target.kind),) if len(like) == 1 else ()
    if scene.looms(target) and len(like) > 1:
        return ()
    neighbours = list(_neighbours(scene, target, like))
    landmarks = list(_landmarks(scene, target, near, like))
    # A place in a row would pass to a neighbour as soon as one of the row left the screen.
    edge = [m for m in like if wary and m.kind == "button" and not scene.is_steady(m)]
    unsure = [mark for mark in like if mark in edge or _doubtful(scene, mark)]
    found: dict[tuple[bool, ...], Description] = {}
    for plain, pool in _by_looks(scene, target, like):
        for by_button, by_landmark in product(_best(neighbours, pool), _best(landmarks, pool)):
            used = [narrowing for narrowing in (by_button, by_landmark) if narrowing]
            possible = [m for m in pool if all(m in each.fitting for each in used)]
            sure = [m for m in pool if m is target or not (used or m in unsure)]
            base = plain._replace(
                distractor=by_button.anchor if by_button else None,
                landmark=by_landmark.anchor if by_landmark else None,
            )
            unplaced: list[Spatial] = [(None, None)] * (len(possible) == 1)
            placed = () if target in edge else _places(scene, target, sure, possible, like)
            for position, row in (*unplaced, *placed):
                description = base._replace(position=position, row=row)
                found.setdefault((description.open, *parts(description)), description)
    return tuple(sorted(found.values(), key=_effort))


def customary(world: World, descriptions: Sequence[Description]) -> tuple[Description, ...]:
    """The descriptions that people give when they first speak of a button.

    They name its colour and, unless it has the room to itself, any furniture that stands close by.
    Beside those they say as little as will do, and name a neighbour sooner than a position.
    """
    coloured = [d for d in descriptions if d.colour] or descriptions
    [room, *_] = marks_of(world)[coloured[0].id].rooms
    company = sum(thing in world.buttons for thing in things_in(world, room)) > 1

    def surplus(name: Description) -> tuple[int, bool, bool]:
        furnished = company and name.landmark is not None and name.landmark.kind in FURNITURE
        return len(name.relations) - furnished, not furnished, name.spatial

    least = min(map(surplus, coloured))
    return tuple(name for name in coloured if surplus(name) == least)


def _doubtful(scene: View, mark: Mark) -> bool:
    return mark.id not in scene.plain or scene.looms(mark)


def _effort(description: Description) -> float:
    """How hard it is to follow. A button's colour is seen at a glance, so it is a help."""
    ranks = [place.rank for place in (description.position, description.row) if place]
    return sum(ranks) + sum(cost for part, cost in EFFORTS.items() if getattr(description, part))


def _by_looks(
    scene: View, target: Mark, like: list[Mark]
) -> Iterator[tuple[Description, list[Mark]]]:
    plain = Description(target.id, target.kind)
    yield plain, like
    if target.colour:
        yield plain._replace(colour=target.colour), [m for m in like if m.colour == target.colour]
    elif target.id in scene.state.open_doors:
        opened = [mark for mark in like if mark.id in scene.state.open_doors]
        if len(opened) < len(like):
            yield plain._replace(open=True), opened


def _best(narrowings: list[Narrowing], pool: list[Mark]) -> list[Narrowing | None]:
    """No anchor, the one that leaves the fewest, and the best that needs no left or right."""
    ranked = sorted(narrowings, key=lambda n: sum(m in n.fitting for m in pool))
    sideless = [n for n in ranked if n.anchor.relation not in ("left", "right")][:1]
    return [None, *ranked[:1], *(n for n in sideless if n is not ranked[0])]


def _places(
    scene: View, target: Mark, sure: list[Mark], possible: list[Mark], like: list[Mark]
) -> Iterator[Spatial]:
    """The target's places that are the same whichever of the doubtful rivals are counted."""
    wider = None if len(sure) == len(possible) else set(places(scene, target, possible))
    if wider and any(mark not in sure and _level(mark, target) for mark in possible):
        # The middle of three and of five is not in the middle for a player who sees four.
        wider = {each for each in wider if each[0] != Place("middle")}
    group = [
        mark
        for mark in like
        if mark.wall == target.wall and any(math.dist(mark.at, m.at) <= ONE_GROUP for m in sure)
    ]
    for spatial in places(scene, target, sure):
        # "The red one in the top row" must not depend on whether other colours make rows.
        if (wider is None or spatial in wider) and spatial[1] in (None, row_of(target, group)):
            yield spatial


def _level(mark: Mark, other: Mark) -> bool:
    return abs(mark.height - other.height) < OTHER_ROW


def _neighbours(scene: View, target: Mark, buttons: list[Mark]) -> Iterator[Narrowing]:
    for other in buttons:
        if (
            other is target
            or target.wall is None
            or other.wall != target.wall
            or other.id not in scene.plain
            or math.dist(other.at, target.at) > NEXT_TO_BUTTON
            or sum(mark.colour == other.colour for mark in buttons) > 1
        ):
            continue
        anchor = Anchor("next", other.id, "button", other.colour)
        gaps = {m: math.dist(m.at, other.at) for m in buttons if m is not other}
        near = [mark for mark, gap in gaps.items() if gap <= NEXT_TO_BUTTON + DOUBT]
        rise = target.height - other.height
        if abs(rise) <= SAME_ROW:
            yield Narrowing(anchor, near)
            level = [mark for mark in near if abs(mark.height - other.height) < OTHER_ROW]
            yield from _sideways(scene, anchor, target, level)
        elif gaps[target] <= SAME_COLUMN and abs(rise) >= OTHER_ROW:
            beyond = [m for m in near if gaps[m] < DOUBT and (m.height - other.height) * rise > 0]
            if all(abs(mark.height - other.height) >= abs(rise) for mark in beyond):
                relation = anchor._replace(relation="above" if rise > 0 else "below")
                yield Narrowing(relation, beyond)


def _landmarks(
    scene: View, target: Mark, near: list[Mark], like: list[Mark]
) -> Iterator[Narrowing]:
    """The landmarks beside the target: furniture before pictures and doors, the nearest first."""
    close = [
        mark
        for mark in scene.in_view
        if mark.kind not in ("button", TROPHY, target.kind)
        and not _doubtful(scene, mark)
        and scene.room in mark.rooms & target.rooms
        and math.dist(mark.at, target.at) <= NEXT_TO_LANDMARK
        and sum(other.kind == mark.kind for other in near) == 1
    ]
    for mark in sorted(close, key=lambda m: (m.kind not in FURNITURE, math.dist(m.at, target.at))):
        limit = max(BY_A_LANDMARK, math.dist(mark.at, target.at) + DOUBT)
        beside = [other for other in like if math.dist(other.at, mark.at) <= limit]
        anchor = Anchor("next", mark.id, mark.kind)
        yield Narrowing(anchor, beside)
        yield from _sideways(scene, anchor, target, beside)


def _sideways(scene: View, anchor: Anchor, target: Mark, beside: list[Mark]) -> Iterator[Narrowing]:
    mark = scene.marks[anchor.id]
    angle = scene.right_of(target, mark)
    if abs(angle) >= PLAINLY_BESIDE["button" if anchor.kind == "button" else "landmark"]:
        slack = -PLAINLY_BESIDE["button"]
        same_side = [m for m in beside if scene.right_of(m, mark) * math.copysign(1, angle) > slack]
        relation = anchor._replace(relation="right" if angle > 0 else "left")
        yield Narrowing(relation, same_side)
