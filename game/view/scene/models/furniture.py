"""Furniture as small solid models, each with its back to the wall (see `shapes`)."""

import math
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from game.view.scene.models.shapes import Face, Vertex, disc, rectangle
from game.view.theme import Colour, shade
from worlds.dimensions import FURNITURE
from worlds.geometry import Point, direction

_WOOD: Colour = (150, 96, 52)
_CLOTH: Colour = (58, 122, 134)
_IRON: Colour = (52, 50, 54)
_BRAID: Colour = (190, 130, 60)
_BULB: Colour = (255, 252, 226)
_LIGHT = (-0.42, 0.4, 0.81)


class Part(NamedTuple):
    """A convex piece. Layers are drawn in order, and the parts of a layer from far to near."""

    layer: int
    across: Point
    outward: Point
    faces: tuple[Face, ...]


class FurnitureModel(NamedTuple):
    """A piece of furniture, and the outline of its shadow on the floor."""

    parts: list[Part]
    shadow: Sequence[Point]


@cache
def furniture_model(kind: str) -> FurnitureModel:
    return FurnitureModel(_PARTS[kind](), _shadow(kind))


def shadow_colour(floor: Colour) -> Colour:
    return shade(floor, 0.66)


def _shadow(kind: str) -> Sequence[Point]:
    width, depth, *_ = FURNITURE[kind]
    if kind in ("lamp", "plant"):
        return disc(width * 0.46)
    return rectangle(-width / 2 - 0.01, width / 2 + 0.01, -depth / 2, depth / 2 + 0.01)


def _face(corners: Sequence[Vertex], colour: Colour, inside: Vertex, glow: float = 0.0) -> Face:
    p, q, r = corners[:3]
    a, b = [q[i] - p[i] for i in range(3)], [r[i] - p[i] for i in range(3)]
    normal = [a[i - 2] * b[i - 1] - a[i - 1] * b[i - 2] for i in range(3)]
    outwards = sum(n * (p[i] - inside[i]) for i, n in enumerate(normal))
    x, y, z = (n / math.copysign(math.hypot(*normal), outwards) for n in normal)
    light = 0.82 + 0.28 * (x * _LIGHT[0] + y * _LIGHT[1] + z * _LIGHT[2])
    plane = (x, y, z, -(x * p[0] + y * p[1] + z * p[2]))
    return Face(tuple(corners), shade(colour, light + (1 - light) * glow), plane)


def _solid(
    layer: int, rings: Sequence[tuple[Sequence[Point], float]], colour: Colour, glow: float = 0.0
) -> Part:
    """Level outlines, each with its height, joined from the lowest up and closed at both ends."""
    loops = [[(u, out, h) for u, out in outline] for outline, h in rings]
    us, outs, heights = zip(*(corner for loop in loops for corner in loop), strict=True)
    inside = (sum(us) / len(us), sum(outs) / len(us), sum(heights) / len(us))
    sides = [
        (low[i - 1], low[i], high[i], high[i - 1])
        for low, high in pairwise(loops)
        for i in range(len(low))
    ]
    faces = tuple(_face(corners, colour, inside, glow) for corners in (*sides, loops[0], loops[-1]))
    return Part(layer, (min(us), max(us)), (min(outs), max(outs)), faces)


def _box(
    layer: int, across: Point, outward: Point, up: Point, colour: Colour, soft: float = 0.0
) -> Part:
    """`soft` bevels the top, as of a cushion."""
    (u0, u1), (o0, o1) = sorted(across), sorted(outward)
    outline = rectangle(u0, u1, o0, o1)
    rings = [(outline, up[0]), (outline, up[1] - soft)]
    if soft:
        rings.append((rectangle(u0 + soft, u1 - soft, o0 + soft, o1 - soft), up[1]))
    return _solid(layer, rings, colour)


def _round(
    layer: int, profile: Sequence[Point], colour: Colour, sides: int = 10, glow: float = 0.0
) -> Part:
    """Turned on a lathe: the profile is radius and height."""
    return _solid(layer, [(disc(r, corners=sides), h) for r, h in profile], colour, glow)


def _chair() -> list[Part]:
    half, top = FURNITURE["chair"].width / 2 - 0.02, FURNITURE["chair"].height
    post, back = half - 0.032, (-half, 0.028 - half)
    parts = [_box(1, (-half, half), (-half, half), (0.195, 0.23), _WOOD)]
    for way in (-1, 1):
        across = (way * post, way * half)
        parts += [_box(0, across, (end * post, end * half), (0, 0.195), _WOOD) for end in (-1, 1)]
        parts.append(_box(2, across, back, (0.23, top - 0.06), _WOOD))
        parts.append(_box(2, (way * 0.025, way * 0.06), back, (0.23, top - 0.06), _WOOD))
    parts.append(_box(3, (-half, half), back, (top - 0.06, top), _WOOD))
    return parts


def _couch() -> list[Part]:
    width, depth, top, _ = FURNITURE["couch"]
    w, d, arm = width / 2, depth / 2, width / 2 - 0.1
    parts = [_box(1, (-w, w), (-d, d), (0.04, 0.13), shade(_CLOTH, 0.88))]
    for way in (-1, 1):
        foot = (way * (w - 0.07), way * (w - 0.03))
        parts += [
            _box(0, foot, (end * (d - 0.06), end * (d - 0.02)), (0, 0.04), _IRON) for end in (-1, 1)
        ]
        parts += [
            _box(2, (way * arm, way * w), (-d, d), (0.13, 0.285), _CLOTH, 0.025),
            _box(
                2,
                (0, way * arm),
                (-d, 0.12 - d),
                (0.13, top),
                shade(_CLOTH, 1.02 + way * 0.02),
                0.03,
            ),
            _box(
                2,
                (0, way * arm),
                (0.12 - d, d),
                (0.13, 0.205),
                shade(_CLOTH, 1.14 + way * 0.02),
                0.02,
            ),
        ]
    return parts


def _lamp() -> list[Part]:
    radius, top = FURNITURE["lamp"].width / 2, FURNITURE["lamp"].height
    return [
        _round(0, ((0.095, 0), (0.09, 0.018), (0.015, 0.04)), _IRON, 8),
        # The shade is above the eye, so it is drawn from the top down.
        _round(1, ((0.072, top - 0.012), (0.069, top)), _BRAID),
        _round(2, ((radius - 0.003, top - 0.205), (0.072, top - 0.012)), (255, 232, 150), glow=0.5),
        _round(3, ((radius, top - 0.22), (radius - 0.003, top - 0.205)), _BRAID),
        _round(4, ((radius - 0.02, top - 0.221), (radius - 0.01, top - 0.22)), _BULB, glow=1),
        _round(5, ((0.011, 0.036), (0.011, top - 0.22)), _IRON, 4),
    ]


def _leaf(heading: float, reach: float, top: float, green: Colour) -> Part:
    """A blade folded along its rib, seen from both sides."""
    dx, dy = direction(heading)

    def at(along: float, aside: float, h: float) -> Vertex:
        return (dx * along - dy * aside, dy * along + dx * aside, h)

    waist = 0.17 + (top - 0.17) * 0.62
    root, rib, tip = at(0.01, 0, 0.17), at(reach * 0.42, 0, waist), at(reach, 0, top)
    faces = tuple(
        Face((root, at(reach * 0.6, way * 0.045, waist), tip, rib), shade(green, light))
        for way, light in ((-1, 1.0), (1, 0.8))
    )
    return Part(3, (rib[0], rib[0]), (rib[1], rib[1]), faces)


def _plant() -> list[Part]:
    reach, top = FURNITURE["plant"].width / 2, FURNITURE["plant"].height
    clay = (196, 112, 72)
    return [
        _round(0, ((0.065, 0), (0.092, 0.145)), clay, 8),
        _round(1, ((0.104, 0.145), (0.104, 0.18)), clay, 8),
        _round(2, ((0.086, 0.18), (0.08, 0.182)), (66, 46, 34), 8),
        *(_leaf(60 * i, reach * 1.25, top * 0.62, (58, 142, 66)) for i in range(6)),
        *(_leaf(72 * i + 25, reach, top * 0.85, (76, 166, 74)) for i in range(5)),
        *(_leaf(120 * i + 50, reach * 0.4, top, (104, 188, 84)) for i in range(3)),
    ]


_PARTS = {"chair": _chair, "couch": _couch, "lamp": _lamp, "plant": _plant}
