"""A world from above, with the paths walked in it and the places of trouble."""

from collections.abc import Mapping
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from lab.analysis.reading.games import Frame
from lab.analysis.rendering.drawing import (
    BLUE,
    GREEN,
    GREY,
    INK,
    ORANGE,
    PINK,
    RED,
    WIDTH,
    short,
    svg,
)
from lab.analysis.stats.basics import Array
from lab.counting import counted
from worlds.geometry import STEPS, Point, middle_of
from worlds.model import WALL, World

MOST_PATHS = 60
TROUBLES: dict[str, dict[str, Any]] = {
    "hesitation": {"label": "Hesitated", "marker": "o", "color": ORANGE, "markersize": 4.5},
    "help": {"label": "Asked for help", "marker": "^", "color": GREEN, "markersize": 5.5},
    "false_navigation": {"label": "Strayed", "marker": "D", "color": PINK, "markersize": 4.2},
    "false_press": {"label": "Pressed wrongly", "marker": "s", "color": RED, "markersize": 5},
    "not_won": {"label": "Did not win", "marker": "X", "color": "black", "markersize": 9},
}
_POINT: dict[str, Any] = {"linestyle": "", "markeredgecolor": "white", "markeredgewidth": 0.4}
_HOLLOW: dict[str, Any] = {"linestyle": "", "color": INK, "markerfacecolor": "white", "zorder": 4}
_START: dict[str, Any] = {"label": "Start", "marker": "o", "markersize": 7, **_HOLLOW}
_SAFE: dict[str, Any] = {"label": "Safe", "marker": "*", "markersize": 11, **_HOLLOW}
_BUTTON: dict[str, Any] = {"label": "Button", "marker": "s", "markersize": 2.4, **_HOLLOW}
_ALARM: dict[str, Any] = {"facecolor": "#f6dcd2", "edgecolor": "#dba48f", "linewidth": 0.5}
_DOOR: dict[str, Any] = {"color": GREY, "linewidth": 0.9, "linestyle": ":"}


class Panel(NamedTuple):
    games: int
    trajectory: Frame
    troubles: Frame


def walked(world: World, panels: Mapping[str, Panel], source: str) -> str:
    """One panel for each condition."""
    across = min(2, len(panels))
    down = -(-len(panels) // across)

    def draw(figure: Figure) -> None:
        for index, (condition, panel) in enumerate(panels.items(), 1):
            axes = figure.add_subplot(down, across, index)
            axes.set_title(f"{short(condition, 36)}: {counted(panel.games, 'game')}")
            _draw_world(axes, world)
            games = islice(panel.trajectory.groupby(["participant", "game"]), MOST_PATHS)
            paths = [
                _walked_points(path["x"].to_numpy(), path["y"].to_numpy()) for _, path in games
            ]
            alpha = max(0.12, 0.9 / max(1, len(paths)) ** 0.5)
            for path in paths:
                axes.add_artist(Line2D(*path, color=BLUE, alpha=alpha, lw=0.8, in_layout=False))
            for kind, look in TROUBLES.items():
                places = panel.troubles[panel.troubles["kind"] == kind]
                axes.plot(places["x"], places["y"], **look, **_POINT, alpha=0.9, zorder=5)
        keys = [
            Line2D([], [], color=BLUE, linewidth=0.8, label="Path"),
            *(Line2D([], [], **look, **_POINT) for look in TROUBLES.values()),
            *(Line2D([], [], **look) for look in (_START, _SAFE, _BUTTON)),
            Line2D([], [], label="Door", **_DOOR),
            Patch(label="Alarm tile", **_ALARM),
        ]
        figure.legend(handles=keys, loc="outside lower center", ncols=6, columnspacing=1.4)

    panel_height = min(5.0, max(1.2, WIDTH / across * world.height / world.width))
    return svg(draw, down * (panel_height + 0.25) + 0.5, source)


def _walked_points(xs: Array, ys: Array) -> tuple[Array, Array]:
    """A path without the points at which the player only stood."""
    moved = np.append(True, (np.diff(xs) != 0) | (np.diff(ys) != 0))
    return xs[moved], ys[moved]


def _square(west: float, north: float, east: float, south: float) -> list[Point]:
    return [(west, north), (east, north), (east, south), (west, south)]


def _draw_world(axes: Axes, world: World) -> None:
    walls: list[list[Point]] = []
    doors: list[list[Point]] = []
    for tile in world.floor:
        x, y = middle_of(tile)
        for dx, dy in STEPS.values():
            edge = world.edge(tile, (tile[0] + dx, tile[1] + dy))
            ends = [(x + (dx + s * dy) / 2, y + (dy + s * dx) / 2) for s in (-1, 1)]
            if edge == WALL:
                walls.append(ends)
            elif edge is not None and dx + dy > 0:
                doors.append(ends)
    solid = (
        _square(x, y, x + 1, y + 1)
        for y in range(world.height)
        for x in range(world.width)
        if (x, y) not in world.floor
    )
    alarms = [_square(x + 0.08, y + 0.08, x + 0.92, y + 0.92) for x, y in world.alarm_on]
    furniture = [_square(*box) for box in world.footprints.values()]
    axes.add_collection(PolyCollection(list(solid), color="#eef0f2", linewidth=0.4))
    axes.add_collection(PolyCollection(alarms, **_ALARM))
    axes.add_collection(PolyCollection(furniture, color="#c9ced4", linewidth=0))
    axes.add_collection(LineCollection(doors, **_DOOR))
    axes.add_collection(LineCollection(walls, color=INK, linewidth=1, capstyle="projecting"))
    buttons = [
        (button.at[0] - STEPS[button.wall][0] / 9, button.at[1] - STEPS[button.wall][1] / 9)
        for button in world.buttons.values()
    ]
    axes.plot([x for x, _ in buttons], [y for _, y in buttons], **_BUTTON, markeredgewidth=0.5)
    axes.plot(*world.start.at, **_START)
    axes.plot(*world.safe.at, **_SAFE, clip_on=False)
    axes.set(xlim=(-0.2, world.width + 0.2), ylim=(world.height + 0.2, -0.2), aspect="equal")
    axes.set_axis_off()
