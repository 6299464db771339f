"""Paints floors and ceilings. One floor tile is one step."""

import math

from pygame.draw import polygon

from game.view.scene.cells import Cell
from game.view.scene.decor import Decor
from game.view.scene.eye import Eye, Frame
from game.view.scene.layout import TILE_RADIUS
from game.view.scene.models.rooms import (
    CEILING_LAMP,
    SHADES_PER_TILE,
    TILED_TO,
    carpet,
    chequer,
    has_lamp,
)
from game.view.scene.models.shapes import rectangle
from game.view.theme import Colour, mix
from worlds.dimensions import WALL_HEIGHT
from worlds.geometry import Point, Tile, middle_of
from worlds.model import World

_NEAREST_LAMP = 1.6
"""A ceiling lamp is drawn only beyond this depth, in tiles."""


def draw_floor(eye: Eye, cell: Cell, decor: Decor) -> None:
    corners = [eye.place(at) for at in rectangle(cell.west, cell.east, cell.north, cell.south)]
    _sheet(eye, corners, WALL_HEIGHT, decor.ceiling)
    shades = chequer(decor.floor)
    if max(depth for _, depth in corners) > TILED_TO:
        _sheet(eye, corners, 0.0, shades[-1][0])
    # The side and depth of one step to the east, and of one to the south.
    (es, ez), (ss, sz) = (-eye.fy, eye.fx), (eye.fx, eye.fy)
    for (x, y), side, depth in tiles_in_view(eye, cell):
        side, near = side - (es + ss) / 2, depth - (ez + sz) / 2
        quad = [
            (side, near),
            (side + es, near + ez),
            (side + es + ss, near + ez + sz),
            (side + ss, near + sz),
        ]
        _sheet(eye, quad, 0.0, shades[int(depth * SHADES_PER_TILE)][(x + y) % 2])


def draw_fittings(eye: Eye, world: World, cell: Cell, decor: Decor) -> None:
    """Ceiling lamps, and a corridor's carpet."""
    for tile, _, depth in tiles_in_view(eye, cell):
        x, y = tile
        if has_lamp(tile, cell, decor) and depth > _NEAREST_LAMP:
            colour = mix(CEILING_LAMP.colour, decor.ceiling, max(0.0, 2 * depth / TILED_TO - 1))
            Frame(eye, middle_of(tile), "north").level(CEILING_LAMP.outline, colour, WALL_HEIGHT)
        if decor.runner:
            colour = chequer(decor.runner)[int(depth * SHADES_PER_TILE)][(x + y) % 2]
            Frame(eye, middle_of(tile), "north").level(carpet(world, tile), colour, smooth=False)


def tiles_in_view(eye: Eye, cell: Cell) -> list[tuple[Tile, float, float]]:
    """Those near enough to be drawn one by one, with the side and depth of their middles."""
    left, right, fx, fy = eye.left, eye.right, eye.fx, eye.fy
    left_room, right_room = TILE_RADIUS * math.hypot(1, left), TILE_RADIUS * math.hypot(1, right)
    nearest, reach = eye.floor_from - TILE_RADIUS, 2 * TILED_TO
    found = []
    for y in range(max(cell.north, int(eye.y) - reach), min(cell.south, int(eye.y) + reach)):
        dy = y + 0.5 - eye.y
        for x in range(max(cell.west, int(eye.x) - reach), min(cell.east, int(eye.x) + reach)):
            dx = x + 0.5 - eye.x
            depth, side = dx * fx + dy * fy, dy * fx - dx * fy
            in_range = nearest < depth < TILED_TO + 0.7
            if in_range and left * depth - left_room < side < right * depth + right_room:
                found.append(((x, y), side, max(0.0, depth)))
    return found


def _sheet(eye: Eye, corners: list[Point], h: float, colour: Colour) -> None:
    """A level polygon, cut off where it leaves the picture's top or bottom."""
    rise = (eye.level - h) * eye.focal
    near = 0.99 * rise / (eye.rows - eye.horizon if rise > 0 else -eye.horizon)
    # Pygame rounds corners upwards, which would open a crack between ceiling and cornice.
    focal, middle, horizon = eye.focal, eye.middle, eye.horizon + (0 if rise > 0 else 1.5)
    points = []
    s0, z0 = corners[-1]
    for s1, z1 in corners:
        if (z0 < near) != (z1 < near):
            side = s0 + (s1 - s0) * (near - z0) / (z1 - z0)
            points.append((middle + side * focal / near, horizon + rise / near))
        if z1 >= near:
            points.append((middle + s1 * focal / z1, horizon + rise / z1))
        s0, z0 = s1, z1
    if len(points) > 2:
        polygon(eye.surface, colour, points)
