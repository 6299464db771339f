"""Coarse names for what a context offers, so that what is learnt in one world holds in others."""

from collections.abc import Iterable
from functools import lru_cache

from nlg.content import Anchor, Description, Facts, Place, Step, Way
from nlg.messages import CACHED, points
from nlg.repertoire import DOORS, GOALS, PLACES, move

COUNTS = ("0", "1", "2", "3", "more")
FLAGS = ("0", "1")
SHORT_WAY = 4
"""Tiles. The way that is left counts as short up to this length."""
_LANDMARKS = ("chair", "couch", "lamp", "plant", "picture")
_SIDES = (
    "left", "right", "on_left", "on_right",
    "left_wall", "right_wall", "far_wall_left", "far_wall_right",
)  # fmt: skip


def counted(number: int) -> str:
    return COUNTS[min(number, len(COUNTS) - 1)]


@lru_cache(CACHED)
def fact_labels(facts: Facts) -> dict[str, str]:
    return {
        "goal_visible": FLAGS[facts.goal_visible],
        "visible_and_near": FLAGS[facts.visible_and_near],
        "way_left": "short" if facts.way_left <= SHORT_WAY else "long",
        "alarms_near": FLAGS[facts.alarms_near],
        "distractors": counted(facts.distractors),
        "landmarks": counted(facts.landmarks),
        "colour_discriminates": FLAGS[facts.colour_discriminates],
        "distractor_colour_discriminates": FLAGS[facts.distractor_colour_discriminates],
        "in_history": FLAGS[facts.known],
    }


def _sided(part: Place | Anchor | None) -> bool:
    return part is not None and part[0] in _SIDES


def named_by_side(thing: Description | None) -> bool:
    """Whether it takes left and right to tell which thing is meant."""
    if thing is None:
        return False
    return thing.cue in _SIDES or any(
        map(_sided, (thing.position, thing.distractor, thing.landmark))
    )


@lru_cache(CACHED)
def parts(thing: Description) -> tuple[bool, ...]:
    """Whether it uses colour, a spatial relation, a distractor, a landmark, left or right, and
    the button that the player faces or has just pressed."""
    used = (thing.colour, thing.spatial, thing.distractor, thing.landmark, named_by_side(thing))
    return (*map(bool, used), points(thing))


def singles_out(thing: Description) -> str:
    """What picks it out, besides its colour."""
    names = zip(("relation", "distractor", "landmark"), parts(thing)[1:4], strict=True)
    used = [name for name, present in names if present]
    return "several" if len(used) > 1 else used[0] if used else "nothing"


@lru_cache(CACHED)
def parts_on_offer(descriptions: tuple[Description, ...]) -> str:
    names = {singles_out(each) + "_by_side" * named_by_side(each) for each in descriptions}
    return "+".join(sorted(names))


def by_landmark(step: Step) -> bool:
    """Whether it picks out the way by a room, a piece of furniture or a part of a corridor."""
    thing = step.thing
    if thing is None or step.move == "press":
        return step.move == "branch"
    if thing.kind == "room":
        return thing != Description(thing.id, "room")
    anchor = thing.landmark.kind if thing.landmark else None
    return thing.kind in ("end", "junction", *_LANDMARKS) or anchor in _LANDMARKS


def step_label(step: Step) -> str:
    return move(step) + "_by_side" * named_by_side(step.thing)


def openings(ways: Iterable[Way]) -> str:
    return "+".join(sorted({step_label(way.steps[0]) if way.steps else "low" for way in ways}))


def grain(way: Way) -> str:
    """What a way opens with, coarsely: a place, a door, the goal, the building, or a movement."""
    if way.level == "low":
        return "movement"
    first = way.steps[0]
    kind = move(first)
    if kind in PLACES or kind in GOALS:
        return "place" if kind in PLACES else "goal"
    if kind in DOORS or first.checkpoint.kind == "enter":
        return "door"
    return "turn" if first.move == "turn" else "building"


def grains(ways: Iterable[Way]) -> str:
    return "+".join(sorted(set(map(grain, ways))))


def outline(way: Way) -> str:
    return ">".join(map(step_label, way.steps))
