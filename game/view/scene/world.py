"""Draws a world: each cell after the cells that are seen through its openings."""

import math

import pygame

from game.view.scene import alarms, doors, fixtures, floors, walls
from game.view.scene.cells import Cell
from game.view.scene.eye import Eye
from game.view.scene.furniture import draw_furniture
from game.view.scene.layout import DEEPEST, Layout
from game.view.shot import Shot
from worlds.dimensions import Camera
from worlds.geometry import tile_of
from worlds.model import WALL, Alarm, Button, Landmark, World

_DOOR_RADIUS = 0.51
"""A circle of this radius holds a doorway with its posts."""


class Scene:
    """The window's painter. `lab/server/page/world/scene.js` is the browser's."""

    def __init__(self, world: World, camera: Camera, symbols: bool = False) -> None:
        self.world = world
        self.camera = camera
        self._symbols = symbols
        self._layout = Layout(world)

    def draw(self, surface: pygame.Surface, shot: Shot, smooth: bool = True) -> None:
        """Fill a surface of the camera's shape. Without `smooth` it is quicker, and jagged."""
        eye = Eye(surface, self.camera, shot.pose, smooth)
        cell = self._layout.cells[tile_of((eye.x, eye.y))]
        # Rounding leaves a pixel between two polygons here and there.
        decor, horizon = self._layout.decor[cell.room], int(eye.horizon)
        pygame.draw.rect(surface, decor.ceiling, (0, 0, eye.columns, horizon))
        pygame.draw.rect(surface, decor.floor, (0, horizon, eye.columns, eye.rows))
        self._draw_cell(eye, shot, cell, 0, eye.columns, 0)
        surface.set_clip(None)

    def _draw_cell(
        self, eye: Eye, shot: Shot, cell: Cell, left: int, right: int, nesting: int
    ) -> None:
        eye.look_through(left, right)
        spans = [(part, span) for part in cell.outline if (span := walls.span_of(eye, part))]
        for part, span in spans:
            shut = part.edge is not None and (
                part.edge == WALL or not doors.openness(part.edge, shot)
            )
            if not shut and nesting < DEEPEST:
                beyond = self._layout.cells[part.beyond]
                self._draw_cell(eye, shot, beyond, span.left, span.right, nesting + 1)
        eye.look_through(left, right)
        decor = self._layout.decor[cell.room]
        solid = [(part, span) for part, span in spans if part.edge == WALL]
        for part, span in solid:
            walls.draw_wall(eye, part, span, decor)
        floors.draw_floor(eye, cell, decor)
        floors.draw_fittings(eye, self.world, cell, decor)
        for part, span in solid:
            walls.draw_trim(eye, part, span, decor)
        self._draw_contents(eye, shot, cell)

    def _draw_contents(self, eye: Eye, shot: Shot, cell: Cell) -> None:
        decor = self._layout.decor[cell.room]
        standing = [
            item for item in self._layout.standing[cell] if eye.may_see(item.at, item.radius)
        ]
        for thing, _, _ in standing:
            if isinstance(thing, Alarm):
                alarms.draw_alarm(eye, thing, shot)
        for thing, at, radius in self._layout.hanging[cell]:
            if not eye.may_see(at, radius):
                continue
            if isinstance(thing, Button):
                fixtures.draw_button(eye, thing, shot, self._symbols)
            elif isinstance(thing, Landmark):
                fixtures.draw_picture(eye, thing, shot)
            else:
                fixtures.draw_safe(eye, self.world, shot)
        for part in cell.outline:
            if part.edge and eye.may_see((door := self.world.doors[part.edge]).at, _DOOR_RADIUS):
                doors.draw_door(eye, door, part, decor, shot)
        standing.sort(key=lambda item: -math.dist(item.at, (eye.x, eye.y)))
        for thing, _, _ in standing:
            if isinstance(thing, Alarm):
                alarms.draw_fence(eye, thing, shot)
            elif isinstance(thing, Landmark):
                draw_furniture(eye, thing, self._layout.backing[thing.id], decor.floor)
