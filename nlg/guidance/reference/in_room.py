"""Descriptions that fit one button of a whole room, and so hold wherever the player stands."""

from functools import cached_property

from nlg.content import Description
from nlg.guidance.reference.descriptions import customary, describe
from nlg.guidance.reference.view import Mark, View, marks_of
from worlds.caching import per_world
from worlds.geometry import COMPASS, Pose
from worlds.model import TROPHY
from worlds.navigation.ground import ahead
from worlds.navigation.rooms import things_in
from worlds.rules import initial_state
from worlds.sight import Sight

STANDING_BACK = 1.5
"""Tiles from a button at which its left and right are judged."""
ON_A_WALL = ("left", "right", "middle", "top", "bottom")
"""The places that are the same from everywhere in front of a wall."""


class _WholeRoom(View):
    """As if the player faced a button's wall, and could see all that the room holds."""

    @cached_property
    def visible(self) -> frozenset[str]:
        return frozenset(things_in(self.world, self.room))

    @cached_property
    def plain(self) -> frozenset[str]:
        return self.visible

    def is_steady(self, mark: Mark) -> bool:
        return True

    def around(self, target: Mark, wary: bool = True) -> list[Mark]:
        return self.in_view


@per_world
def name_in_room(sight: Sight, thing: str) -> Description | None:
    """A name for a button or the trophy. None if it would take counting, or two qualifiers."""
    world, target = sight.world, marks_of(sight.world)[thing]
    if target.wall is None:
        return Description(TROPHY, TROPHY)
    heading = COMPASS[target.wall[0]]
    pose = Pose(*ahead(target.at, heading, -STANDING_BACK), heading)
    view = _WholeRoom(sight, initial_state(world), pose)
    [view.room] = target.rooms
    one_wall = all(mark.wall == target.wall for mark in like_buttons(view, target))

    def lasts(name: Description) -> bool:
        places = [place for place in (name.position, name.row) if place]
        return (
            name.colour is not None
            and len(name.relations) <= 1
            and all(one_wall and place.side in ON_A_WALL and place.rank == 1 for place in places)
            and (name.landmark is None or name.landmark.relation == "next")
        )

    names = [name for name in describe(view, target) if lasts(name)]
    return customary(world, names)[0] if names else None


def like_buttons(view: View, target: Mark) -> list[Mark]:
    """The buttons of its colour in its room, itself among them."""
    [room] = target.rooms
    marks = (view.marks.get(thing) for thing in things_in(view.world, room))
    return [
        mark for mark in marks if mark and (mark.kind, mark.colour) == ("button", target.colour)
    ]


def unmistakable(view: View, name: Description) -> bool:
    """Whether a name from `name_in_room` fits nothing else that is in view, in any room."""
    target = view.marks[name.id]
    if target.kind != "button":
        return True
    near = view.around(target, wary=False)
    like = [mark for mark in near if (mark.kind, mark.colour) == ("button", name.colour)]
    if any(mark.rooms != target.rooms for mark in like):
        return False
    if anchor := name.landmark or name.distractor:
        anchors = {m.id for m in near if (m.kind, m.colour) == (anchor.kind, anchor.colour)}
        return anchors <= {anchor.id}
    # With part of a row off the screen, another button would seem to have its place.
    whole = all(mark.id in view.plain for mark in like_buttons(view, target))
    return not name.spatial or len(like) <= 1 or whole
