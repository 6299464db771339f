"""Paints walls: wallpaper lit column by column, under flat bands of panelling and trim."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame.draw import aaline, polygon

from game.view.scene.cells import Stretch
from game.view.scene.decor import Decor
from game.view.scene.eye import Eye
from game.view.scene.light import DAYLIGHT, haze, lit
from game.view.scene.models.rooms import CORNER_SHADOW, WALLPAPERS, woodwork
from game.view.theme import Colour
from worlds.dimensions import WALL_HEIGHT

_SAMPLES = 64
"""The light along a wall is worked out at this many places in each tile."""
_LEVELS = 255
"""The steps of light from black to a wall's full colour."""


class Span(NamedTuple):
    """The part of a stretch that is in view."""

    left: int
    right: int
    """Columns of the picture."""
    scales: tuple[float, float]
    """Pixels to a tile at each end."""
    shares: tuple[float, float]
    """How far along the stretch each end is."""


def span_of(eye: Eye, stretch: Stretch) -> Span | None:
    (s0, z0), (s1, z1) = eye.place(stretch.left), eye.place(stretch.right)
    if s1 * z0 <= s0 * z1:
        return None
    start, end = 0.0, 1.0
    for a, b in (
        (s0 - eye.left * z0, s1 - eye.left * z1),
        (eye.right * z0 - s0, eye.right * z1 - s1),
    ):
        if a < 0 and b < 0:
            return None
        if a < 0:
            start = max(start, a / (a - b))
        elif b < 0:
            end = min(end, a / (a - b))
    if start >= end:
        return None
    k0 = eye.focal / max(z0 + (z1 - z0) * start, 1e-9)
    k1 = eye.focal / max(z0 + (z1 - z0) * end, 1e-9)
    left = round(eye.middle + (s0 + (s1 - s0) * start) * k0)
    right = round(eye.middle + (s0 + (s1 - s0) * end) * k1)
    return Span(left, right, (k0, k1), (start, end)) if left < right else None


def draw_wall(eye: Eye, stretch: Stretch, span: Span, decor: Decor) -> None:
    """It spills above and below the wall, where floor and ceiling are drawn next."""
    top = max(0, int(eye.horizon - (WALL_HEIGHT - eye.level) * max(span.scales)) - 1)
    bottom = int(eye.horizon + (eye.level - decor.dado_height) * max(span.scales)) + 2
    light = _light(eye, stretch, span, decor.pattern)
    columns = _ramp(decor.wall, eye.surface.get_shifts()).take(light, mode="clip")
    pygame.surfarray.pixels2d(eye.surface).T[top:bottom, span.left : span.right] = columns
    _band(eye, span, *woodwork(decor, stretch.side).dado, smooth=False)


def draw_trim(eye: Eye, stretch: Stretch, span: Span, decor: Decor) -> None:
    """Rail, skirting and cornice, which also cover the seams with floor and ceiling."""
    _, *trim = woodwork(decor, stretch.side)
    for band in trim:
        _band(eye, span, *band)


def _band(
    eye: Eye, span: Span, low: float, high: float, colour: Colour, smooth: bool = True
) -> None:
    """Its edges lie between pixels, so that a thin band far off keeps a steady weight."""
    smooth = smooth and eye.smooth
    (k0, k1), x0, x1 = span.scales, span.left, span.right - 1
    horizon, below, above = eye.horizon - 0.5, eye.level - low, eye.level - high
    top0, top1 = horizon + above * k0, horizon + above * k1
    low0, low1 = horizon + below * k0, horizon + below * k1
    if min(top0, top1) > eye.rows or max(low0, low1) < 0:
        return
    if min(low0, low1) > eye.rows:
        low0 = low1 = max(eye.rows, top0, top1)
    if not smooth or (high - low) * max(k0, k1) > 1.2:
        corners = ((x0, top0 + 0.5), (x1, top1 + 0.5), (x1, low1 + 0.5), (x0, low0 + 0.5))
        polygon(eye.surface, colour, corners)
    if smooth:
        aaline(eye.surface, colour, (x0, top0), (x1, top1))
        aaline(eye.surface, colour, (x0, low0), (x1, low1))


def _light(eye: Eye, stretch: Stretch, span: Span, pattern: str) -> NDArray[np.intp]:
    """Each column takes the mean over all the wall that it shows, so far stripes cannot shimmer."""
    (k0, k1), (start, end) = span.scales, span.shares
    width = span.right - span.left
    steps = np.arange(width + 1.0)
    depth = 1 / (k0 / eye.focal + steps * ((k1 - k0) / width / eye.focal))
    share = start + steps * depth * ((end - start) * k1 / width / eye.focal)
    summed = np.interp(share, *_summed_light(stretch.length, stretch.corners, pattern))
    light = (summed[1:] - summed[:-1]) / (share[1:] - share[:-1] + 1e-15) * haze(depth[1:])
    return (light * (_LEVELS * DAYLIGHT[stretch.side])).astype(np.intp)


@lru_cache(maxsize=64)
def _ramp(colour: Colour, shifts: tuple[int, ...]) -> NDArray[np.uint32]:
    """The colour at each level of light, as a surface stores it."""
    colours = np.array([lit(colour, level / _LEVELS) for level in range(_LEVELS + 1)])
    packed: NDArray[np.uint32] = (colours << shifts[:3]).sum(axis=1).astype(np.uint32)
    return packed | ~np.uint32(sum(255 << shift for shift in shifts[:3]))


@lru_cache(maxsize=512)
def _summed_light(
    length: int, corners: tuple[bool, bool], pattern: str
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """The running total of light along a wall, against the share of its length."""
    count = length * _SAMPLES
    u = (np.arange(count) + 0.5) / _SAMPLES
    repeats, share, darker = WALLPAPERS[pattern]
    light = 1 - darker * ((u * repeats + share / 2) % 1 < share)
    for shaded, away in zip(corners, (u, length - u), strict=True):
        if shaded:
            light *= 1 - CORNER_SHADOW * np.clip(1 - away, 0, 1) ** 3
    return np.linspace(0, 1, count + 1), np.concatenate(([0.0], np.cumsum(light) / count))
