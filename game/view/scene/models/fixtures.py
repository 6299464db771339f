"""What hangs on walls: buttons, pictures, and the safe with its trophy.

Each model has its middle at the origin.
"""

import zlib
from collections.abc import Sequence
from typing import NamedTuple
from unicodedata import east_asian_width

from game.languages.catalogue import tr
from game.view.scene.models.shapes import Block, Face, Flat, disc, rectangle, square
from game.view.theme import BUTTON_COLOURS, Colour, shade
from game.wording import COLOUR_LETTERS
from worlds import dimensions as size
from worlds.geometry import Point

PLATE: Colour = (44, 46, 54)
CAP = 0.82
"""The share of a button's width that is coloured; the rest is its plate."""
PRESS_SECONDS = 0.4
"""For this long a pressed button is seen to be down."""
TOO_FAR_SECONDS = 1.0
"""For this long a rim marks what was clicked from too far away."""
IN_REACH: Colour = (255, 255, 255)
OUT_OF_REACH: Colour = (120, 124, 134)
TOO_FAR: Colour = (255, 140, 0)
GOLD: Colour = (255, 200, 40)
_RIM: Colour = (232, 228, 220)
_WHITE: Colour = (255, 255, 255)
_STEEL: Colour = (132, 142, 156)
_LANDSCAPES = (
    ((168, 214, 240), (104, 120, 156), (104, 164, 96), (255, 244, 190)),
    ((250, 206, 160), (132, 104, 140), (70, 110, 140), (255, 250, 226)),
    ((196, 224, 226), (86, 128, 124), (206, 186, 110), (255, 255, 240)),
)
"""Sky, mountains, land and sun."""
_CUP = ((-0.07, 0.125), (0.07, 0.125), (0.066, 0.06), (0.048, 0.015), (0.014, -0.015))
_STEM = ((0.012, -0.06), (0.045, -0.085), (-0.045, -0.085), (-0.012, -0.06), (-0.014, -0.015))
_TROPHY = (*_CUP, *_STEM, (-0.048, 0.015), (-0.066, 0.06))
_HANDLE = (
    *((0.066, 0.11), (0.112, 0.11), (0.114, 0.07), (0.092, 0.035), (0.048, 0.018)),
    *((0.054, 0.034), (0.083, 0.048), (0.098, 0.074), (0.097, 0.095), (0.066, 0.095)),
)


class Halo(NamedTuple):
    """A rim that says whether a click would reach, or that one did not."""

    in_reach: Sequence[Flat]
    out_of_reach: Sequence[Flat]
    too_far: Sequence[Flat]


class Symbol(NamedTuple):
    """A colour's initial, in the middle of a square."""

    letter: str
    ink: Colour
    half: float
    """Half the square's width."""
    type_size: float
    """As a share of the square's width."""


class ButtonLook(NamedTuple):
    """A button that is up, or one that is down."""

    near: Sequence[Flat]
    far: Sequence[Flat]
    out: float
    """How far its cap stands out from the wall."""


class ButtonModel(NamedTuple):
    """A button of one colour."""

    up: ButtonLook
    down: ButtonLook
    symbol: Symbol
    halo: Halo
    near_scale: float
    """Pixels to a tile, from which the near look is drawn."""


class PictureModel(NamedTuple):
    """A landscape in a frame."""

    frame: Block
    canvas: Sequence[Flat]


class SafeModel(NamedTuple):
    """A safe in a wall. Its door slides up, and its inside is seen only through the opening."""

    body: Sequence[Flat]
    opening_half: float
    inside: Sequence[Face]
    door: Sequence[Flat]
    halo: Halo


def picture_model(picture: str) -> PictureModel:
    """The landscape follows from the picture's id."""
    return PICTURES[zlib.crc32(picture.encode()) % len(PICTURES)]


def trophy_shapes() -> list[tuple[Sequence[Point], Colour]]:
    """The trophy as flat polygons, a quarter of a tile tall, with its middle at the origin."""
    return [
        (_HANDLE, shade(GOLD, 0.85)),
        ([(-u, h) for u, h in _HANDLE], shade(GOLD, 0.85)),
        (_TROPHY, GOLD),
        (((0.04, 0.125), *_CUP[1:], (0.03, 0.03)), shade(GOLD, 0.86)),
        (((-0.052, 0.11), (-0.036, 0.11), (-0.028, 0.03), (-0.046, 0.055)), shade(GOLD, 1.7)),
        (rectangle(-0.076, 0.076, 0.118, 0.13), shade(GOLD, 1.35)),
        (rectangle(-0.06, 0.06, -0.125, -0.085), (128, 80, 44)),
        (rectangle(-0.03, 0.03, -0.114, -0.096), GOLD),
    ]


def _rounded(half: float) -> tuple[Point, ...]:
    cut = half - min(half * 0.14, 0.014)
    right = ((cut, half), (half, cut), (half, -cut), (cut, -half))
    return (*right, *((-u, -h) for u, h in right))


def _halo(half: float) -> Halo:
    def rim(edge: Colour, colour: Colour) -> list[Flat]:
        return [Flat(_rounded(half + 0.036), edge), Flat(_rounded(half + 0.028), colour)]

    return Halo(rim(PLATE, IN_REACH), rim(OUT_OF_REACH, OUT_OF_REACH), rim(TOO_FAR, TOO_FAR))


def _button_look(colour: Colour, pressed: bool) -> ButtonLook:
    half = size.BUTTON_SIZE / 2
    cap, out = half * CAP, 0.002 if pressed else 0.016
    glow = [Flat(_rounded(half + 0.05), PLATE), Flat(_rounded(half + 0.04), colour)]
    plate = [
        *(glow if pressed else []),
        Flat(_rounded(half + 0.01), _RIM),  # Sets it off from a wall of its own colour.
        Flat(_rounded(half), _WHITE if pressed else PLATE),
    ]
    gleam = rectangle(-cap * 0.68, cap * 0.68, cap * 0.66, cap * 0.76)
    near = [
        *plate,
        Flat(_rounded(cap), shade(colour, 0.68)),
        Flat(_rounded(cap * (0.8 if pressed else 0.9)), colour, out),
        *([] if pressed else [Flat(gleam, shade(colour, 1.4), out)]),
    ]
    return ButtonLook(near, [*plate, Flat(square(cap), colour, out / 2)], out)


def colour_symbol(colour: str) -> Symbol:
    """In the current language."""
    ink = (0, 0, 0) if colour in ("yellow", "green") else _WHITE
    letters = tr(COLOUR_LETTERS[colour])
    # Two letters, or one Chinese character, must be smaller to fit.
    ems = sum(1.15 if east_asian_width(letter) == "W" else 0.75 for letter in letters)
    return Symbol(letters, ink, size.BUTTON_SIZE / 2 * CAP * 0.9, min(0.875, 1 / ems))


def _button(name: str) -> ButtonModel:
    up, down = (_button_look(BUTTON_COLOURS[name], pressed) for pressed in (False, True))
    return ButtonModel(up, down, colour_symbol(name), _halo(size.BUTTON_SIZE / 2), near_scale=110)


def _picture(sky: Colour, rock: Colour, land: Colour, sun: Colour) -> PictureModel:
    w, tall, out = size.PICTURE_SIZE[0] / 2, size.PICTURE_SIZE[1] / 2, 0.014
    wood, edge = (150, 106, 50), (90, 64, 30)
    frame = Block((-w, w), (0, out), (-tall, tall), (wood, edge, edge))
    mount = Flat(rectangle(0.025 - w, w - 0.025, 0.025 - tall, tall - 0.025), _WHITE, out)
    w, tall = w - 0.045, tall - 0.045
    shapes: list[tuple[Sequence[Point], Colour]] = [
        (square(1), sky),
        ([(u * tall / w + 0.58, v) for u, v in disc(0.24, 0, 0.52)], sun),
        (((-0.1, -0.5), (0.45, 0.15), (1, -0.35), (1, -0.5)), shade(rock, 1.25)),
        (((-1, -0.5), (-1, -0.15), (-0.35, 0.7), (0.45, -0.5)), rock),
        (((-0.35, 0.7), (-0.14, 0.38), (-0.32, 0.44), (-0.42, 0.32), (-0.56, 0.42)), _WHITE),
        (((-1, -1), (-1, -0.42), (-0.3, -0.32), (0.4, -0.48), (1, -0.4), (1, -1)), land),
    ]
    view = [Flat([(u * w, v * tall) for u, v in shape], colour, out) for shape, colour in shapes]
    return PictureModel(frame, [mount, *view])


def _safe() -> SafeModel:
    def recessed(outline: Sequence[Point], colour: Colour, depth: float, drop: float = 0) -> Face:
        return Face(tuple((u, -depth, h - drop) for u, h in outline), colour)

    outer = size.SAFE_SIZE / 2
    half, deep = outer - 0.03, 0.3
    shelf = ((-half, 0, -half), (half, 0, -half), (half, -deep, -half), (-half, -deep, -half))
    inside = [
        recessed(square(half), (46, 48, 68), 0),
        Face(shelf, (104, 110, 128)),
        recessed(square(half), (18, 20, 34), deep),
        *(recessed(shape, colour, 0.05, drop=0.03) for shape, colour in trophy_shapes()),
    ]
    door = [
        Flat(square(half), _STEEL),
        Flat(square(half - 0.018), shade(_STEEL, 1.2)),
        Flat(disc(0.075, -0.02), PLATE),
        Flat(disc(0.058, -0.02), (226, 230, 236)),
        Flat(rectangle(-0.024, -0.016, 0.0, 0.056), PLATE),
        Flat(disc(0.026, -0.02), PLATE),
        Flat(rectangle(0.092, 0.112, -0.06, 0.06), PLATE),
    ]
    return SafeModel([Flat(square(outer), (58, 64, 76))], half, inside, door, _halo(outer))


BUTTONS = {name: _button(name) for name in BUTTON_COLOURS}
SAFE = _safe()
PICTURES = [_picture(*colours) for colours in _LANDSCAPES]
