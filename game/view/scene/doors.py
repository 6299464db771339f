"""Paints doorways, open, shut or on the way."""

from collections.abc import Sequence

from game.view.scene.cells import Stretch
from game.view.scene.decor import Decor
from game.view.scene.eye import Eye, Frame
from game.view.scene.light import DAYLIGHT, haze, lit
from game.view.scene.models.doors import DOOR
from game.view.scene.models.rooms import woodwork
from game.view.scene.models.shapes import Flat
from game.view.shot import Shot
from worlds.model import Door

_SLIM = 100
"""Below this many pixels to a tile, posts are smoothed, or their width would be seen to jump."""


def openness(door: str, shot: Shot) -> float:
    if door in shot.state.open_doors:
        return shot.slid("door_opened", door)
    return 1 - shot.slid("door_closed", door)


def draw_door(eye: Eye, door: Door, stretch: Stretch, decor: Decor, shot: Shot) -> None:
    frame = Frame(eye, door.at, stretch.side)
    if frame.eye_out < 0:
        return
    light = DAYLIGHT[stretch.side] * haze(frame.depth) * DOOR.wall_light
    frame.upright(DOOR.wall, lit(decor.wall, round(light, 2)), smooth=False)
    frame.upright(DOOR.cornice, woodwork(decor, stretch.side).cornice.colour)
    frame.level(DOOR.sill.outline, DOOR.sill.colour, smooth=frame.scale < _SLIM)
    leaves = DOOR.near_leaf if frame.scale > DOOR.near_scale else DOOR.far_leaf
    _draw_leaves(frame, leaves[stretch.side], openness(door.id, shot) * DOOR.leaf_width)
    frame.block(*DOOR.lintel)
    for post in DOOR.posts:
        frame.block(*post, frame.scale < _SLIM)


def _draw_leaves(frame: Frame, leaf: Sequence[Flat], gap: float) -> None:
    """What has slid into the wall is cut off."""
    width = DOOR.leaf_width
    if gap >= width:
        return
    for way in (-1, 1):
        for outline, colour, out, smooth in leaf:
            if min(outline)[0] + gap < width:
                slid = [(way * min(width, u + gap), h) for u, h in outline]
                frame.upright(slid, colour, out, smooth)
