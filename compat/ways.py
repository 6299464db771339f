"""The ways on from one pose, all worked out at once, as released."""

from compat.waymarks import with_way_in
from nlg.content import RouteKind
from nlg.guidance.history import History
from nlg.guidance.menu.sequences import Sequences, Ways
from nlg.guidance.menu.standpoint import Standpoint
from nlg.guidance.reference.view import Mark, View
from nlg.repertoire import RELEASED
from worlds.dimensions import Motion
from worlds.navigation.course import Course


def ways_on(
    scene: View, course: Course, goal: Mark, memory: History, motion: Motion, route: RouteKind
) -> Ways:
    memory = with_way_in(memory, scene, course)
    here = Standpoint(scene, course, goal, memory, motion, memory.way_in)
    sequences = Sequences(here, route, RELEASED, 0.0)
    whole = map(sequences.unfold, sequences.openings().values())
    return {way: placed for ways in whole for way, placed in ways.items()}
