"""References that start from the button that the player faces or has just pressed."""

import math
from collections.abc import Iterator
from typing import Literal

from nlg.content import Anchor, Description, Place
from nlg.guidance.reference.descriptions import NEXT_TO_BUTTON
from nlg.guidance.reference.ordinals import OTHER_ROW, SAME_COLUMN, SAME_ROW, places
from nlg.guidance.reference.view import Mark, View
from worlds.geometry import COMPASS, direction

FACED_WITHIN = 2.8
"""Tiles. From farther away, nobody can tell which button they are facing."""
FACED_DEGREES = 12.0
"""Degrees. The button that the player faces lies this near straight ahead."""
CLEAR_DEGREES = 8.0
"""Degrees. Every other button lies at least this much farther to the side."""

_Relation = Literal["left", "right", "above", "below"]


def faced(view: View) -> Mark | None:
    """The one button that the player plainly faces, if there is one."""
    buttons = [mark for mark in view.in_view if mark.kind == "button"]
    buttons.sort(key=lambda mark: abs(view.bearing(mark)))
    if not buttons or view.distance(buttons[0]) > FACED_WITHIN:
        return None
    first, second, *_ = (*(abs(view.bearing(mark)) for mark in buttons), math.inf)
    return buttons[0] if first <= FACED_DEGREES and second - first >= CLEAR_DEGREES else None


def narrowings(
    view: View, target: Mark, pressed: str | None, found: bool = False
) -> Iterator[Description]:
    """ "That one", or "the one to its left". `pressed` is a wrong button, clicked just now.

    A player who has `found` the target with the pointer would take "not that one" to be about it.
    """
    if target.kind != "button" or target.id not in view.plain:
        return
    plain = Description(target.id, "button")
    start = view.marks[pressed] if pressed else faced(view)
    if start is target:
        yield plain._replace(position=Place("faced"))
    relation = _beside(view, target, start) if start and not found else None
    if start and relation and (pressed or relation in ("left", "right")):
        anchor = Anchor(relation, start.id, "pressed" if pressed else "faced")
        colour = None if start.colour == target.colour else target.colour
        yield plain._replace(colour=colour, distractor=anchor)


def outdated(view: View, name: Description) -> bool:
    """Whether a name that was true when it was given may now be read as another button's."""
    target = view.marks[name.id]
    if name.position == Place("faced"):
        return faced(view) is not target
    if name.distractor and name.distractor.kind == "faced":
        return faced(view) is not view.marks[name.distractor.id]
    like = [m for m in view.in_view if m.kind == "button" and name.colour in (None, m.colour)]
    if not name.spatial or all(mark is target for mark in like):
        return False
    return target not in like or (name.position, name.row) not in places(view, target, like)


def _beside(view: View, target: Mark, start: Mark) -> _Relation | None:
    """Where the target lies from another button, if it is the very next one that way."""
    if target.wall is None or math.dist(target.at, start.at) > NEXT_TO_BUTTON:
        return None
    dx, dy = direction(COMPASS[target.wall[0]] + 90)

    def offset(mark: Mark) -> tuple[_Relation | None, float]:
        across = (mark.at[0] - start.at[0]) * dx + (mark.at[1] - start.at[1]) * dy
        rise = mark.height - start.height
        if (mark.wall, mark.rooms) != (start.wall, start.rooms):
            return None, 0.0
        if abs(across) <= SAME_COLUMN and abs(rise) >= OTHER_ROW:
            return "above" if rise > 0 else "below", abs(rise)
        if abs(across) > SAME_COLUMN and abs(rise) <= SAME_ROW:
            return "right" if across > 0 else "left", abs(across)
        return None, 0.0

    relation, gap = offset(target)
    others = (offset(m) for m in view.around(target) if m.kind == "button" and m is not target)
    return None if any(r == relation and other <= gap for r, other in others) else relation
