"""A world made ready for either painter: its cells, their decor, and what each cell holds."""

from collections import defaultdict
from typing import NamedTuple

from game.view.scene.cells import Cell, cut_into_cells
from game.view.scene.decor import decorate
from worlds.dimensions import BUTTON_SIZE, FURNITURE, PICTURE_SIZE
from worlds.geometry import STEPS, Box, Point, middle_of, tile_of
from worlds.model import Alarm, Button, Landmark, Safe, World, tile_before

DEEPEST = 200
"""The most cells that are drawn one behind another. Many more would exhaust Python's stack."""
TILE_RADIUS = 0.71
"""A circle of this radius holds a whole tile."""


class Item(NamedTuple):
    """A thing, and a circle on the floor plan that holds all of it."""

    thing: Button | Landmark | Safe | Alarm
    at: Point
    radius: float


class Layout:
    """A thing that reaches into several cells is listed in each of them."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.cells = cut_into_cells(world)
        self.decor = decorate(world)
        self.backing = {name: world.backing(world.landmarks[name]) for name in world.footprints}
        self.hanging: dict[Cell, list[Item]] = defaultdict(list)
        self.standing: dict[Cell, list[Item]] = defaultdict(list)
        self._hang(world.safe, world.safe.wall, PICTURE_SIZE[0] / 2)
        for button in world.buttons.values():
            self._hang(button, button.wall, BUTTON_SIZE)
        for mark in world.landmarks.values():
            if mark.wall is not None:
                self._hang(mark, mark.wall, PICTURE_SIZE[0] / 2)
            else:
                item = Item(mark, mark.at, FURNITURE[mark.kind].width * 0.75)
                for cell in self._cells_under(world.footprints[mark.id], world.room_at(mark.at)):
                    self.standing[cell].append(item)
        for alarm in world.alarms.values():
            item = Item(alarm, middle_of(alarm.tile), TILE_RADIUS)
            self.standing[self.cells[alarm.tile]].append(item)

    def _hang(self, thing: Button | Landmark | Safe, wall: str, half: float) -> None:
        (x, y), (dx, dy) = thing.at, STEPS[wall]
        x, y, across, down = x - dx / 2, y - dy / 2, half * abs(dy), half * abs(dx)
        room = self.world.floor.get(tile_before(thing.at, wall))
        for cell in self._cells_under(Box(x - across, y - down, x + across, y + down), room):
            self.hanging[cell].append(Item(thing, thing.at, half))

    def _cells_under(self, box: Box, room: str | None) -> list[Cell]:
        tiles = [tile_of((x, y)) for x in (box.west, box.east) for y in (box.north, box.south)]
        return list({self.cells[t]: None for t in tiles if self.world.floor.get(t, "") == room})
