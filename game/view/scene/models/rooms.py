"""The surfaces of a room in its decor: wallpaper, woodwork, floor, carpet and lamps."""

from functools import lru_cache
from typing import NamedTuple

from game.view.scene.cells import Cell
from game.view.scene.decor import Decor
from game.view.scene.light import DAYLIGHT, haze, lit
from game.view.scene.models.shapes import Flat, square
from game.view.theme import Colour
from worlds.dimensions import WALL_HEIGHT
from worlds.geometry import STEPS, Point, Tile
from worlds.model import WALL, World

CORNICE = 0.02
CORNER_SHADOW = 0.17
"""How much darker a wall is where it meets another. The shadow is gone a tile away."""
TILED_TO = 11
"""The chequer fades out by this depth, beyond which it would flicker."""
SHADES_PER_TILE = 4
"""The chequer's colours change this often with depth."""
CEILING_LAMP = Flat(square(0.17), (255, 253, 240))
_SKIRTING = 0.055
_RUNNER = 0.27


class Wallpaper(NamedTuple):
    """Upright stripes."""

    repeats: int
    """Stripes to a tile."""
    share: float
    """How much of the wall they cover. The window rounds a stripe's width to 32nds of a tile."""
    darker: float


WALLPAPERS = {
    "plain": Wallpaper(1, 0.0, 0.0),
    "stripes": Wallpaper(4, 0.5, 0.04),
    "pinstripes": Wallpaper(8, 0.25, 0.035),
    "boards": Wallpaper(4, 0.125, 0.08),
    "panels": Wallpaper(1, 0.03125, 0.12),
    "ribs": Wallpaper(1, 0.125, 0.13),
}


class Band(NamedTuple):
    """A strip along a wall, between two heights."""

    low: float
    high: float
    colour: Colour


class Woodwork(NamedTuple):
    """What covers a wall, besides its paper."""

    dado: Band
    rail: Band
    skirting: Band
    cornice: Band


@lru_cache(maxsize=256)
def woodwork(decor: Decor, side: str) -> Woodwork:
    light, rail = DAYLIGHT[side], decor.dado_height
    trim = lit(decor.trim, light * 0.96)
    return Woodwork(
        dado=Band(-0.03, rail, lit(decor.dado, light * 0.94)),
        rail=Band(rail - 0.008, rail + 0.016, trim),
        skirting=Band(0.0, _SKIRTING, trim),
        cornice=Band(WALL_HEIGHT - CORNICE, WALL_HEIGHT, trim),
    )


def has_lamp(tile: Tile, cell: Cell, decor: Decor) -> bool:
    x, y = tile
    return (x + y) % 2 == 0 if decor.runner else (x - cell.west) % 2 == (y - cell.north) % 2 == 1


@lru_cache(maxsize=32)
def chequer(floor: Colour) -> list[tuple[Colour, Colour]]:
    """The chequer's two colours, for each step of depth."""
    shades = []
    for step in range(SHADES_PER_TILE * (TILED_TO + 1)):
        depth = step / SHADES_PER_TILE
        contrast = 0.055 * min(1.0, max(0.0, 2 - 2 * depth / TILED_TO))
        light = 0.945 * haze(depth)
        shades.append((lit(floor, light + contrast), lit(floor, light - contrast)))
    return shades


@lru_cache(maxsize=1024)
def carpet(world: World, tile: Tile) -> tuple[Point, ...]:
    """A square with an arm towards each way on. In a wide corridor the arms join up."""
    x, y = tile
    outline: list[Point] = []
    for dx, dy in STEPS.values():
        rx, ry = -dy, dx
        ahead, beside = (x + dx, y + dy), (x + rx, y + ry)
        if world.edge(tile, ahead) != WALL:
            outline += [(dx / 2 + rx * way, dy / 2 + ry * way) for way in (-_RUNNER, _RUNNER)]
        block = (ahead, beside, (x + dx + rx, y + dy + ry))
        reach = (
            0.5 if all(world.floor.get(other) == world.floor[tile] for other in block) else _RUNNER
        )
        outline.append(((dx + rx) * reach, (dy + ry) * reach))
    return tuple(outline)
