"""The steps in view, for a caller who says where the player has been with `Memory.crossings`."""

from dataclasses import replace

from nlg.guidance.history import History
from nlg.guidance.menu.steps_in_view import StepsInView
from nlg.guidance.reference.view import Mark, View
from worlds.dimensions import Motion
from worlds.navigation.course import Course


class Waymarks(StepsInView):
    def __init__(
        self, scene: View, course: Course, goal: Mark, memory: History, motion: Motion
    ) -> None:
        super().__init__(scene, course, goal, with_way_in(memory, scene, course), motion)


def with_way_in(memory: History, scene: View, course: Course) -> History:
    """Today only the way in is called "back". As released, so was any door between known rooms."""
    if course.door and scene.marks[course.door.id].rooms in memory.crossings:
        return replace(memory, room=scene.room, way_in=course.door.id)
    return memory
