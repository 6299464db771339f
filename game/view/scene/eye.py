"""Projection onto the picture, and drawing in the frame of a wall or a piece of furniture."""

from collections.abc import Sequence

import pygame
from pygame.draw import aalines, polygon

from game.view.scene.models.shapes import Flat, Vertex, rectangle
from game.view.theme import Colour
from worlds.dimensions import Camera
from worlds.geometry import STEPS, Point, Pose, direction

CLOSE = 0.5
"""A polygon with a corner nearer than this is cut to the view before it is projected."""


def off_the_grid(value: float) -> float:
    """Nudges a coordinate off a tile's edge, from where a doorway would show neither room."""
    return value + 1e-4 if abs(value - round(value)) < 1e-5 else value


class Eye:
    """One pose's view of one surface. Camera space is (side, depth, height), right positive."""

    def __init__(self, surface: pygame.Surface, camera: Camera, pose: Pose, smooth: bool) -> None:
        self.surface = surface
        self.smooth = smooth
        """Whether edges are anti-aliased."""
        self.x, self.y = off_the_grid(pose.x), off_the_grid(pose.y)
        self.level = camera.eye_height
        self.fx, self.fy = direction(pose.heading)
        self.columns, self.rows = surface.get_size()
        self.focal = self.columns / 2 / camera.half_width
        self.middle = self.columns / 2
        self.horizon = self.rows * camera.horizon
        self.floor_from = camera.eye_height / camera.down
        """The depth at which the floor comes into view."""
        wide, up, down = camera.half_width * 1.02, camera.up * 1.02, camera.down * 1.02
        # Four planes just outside the view. Inside, (side, depth, h, 1) times each is positive.
        self._bounds = (
            (1.0, wide, 0.0, 0.0),
            (-1.0, wide, 0.0, 0.0),
            (0.0, up, -1.0, self.level),
            (0.0, down, 1.0, -self.level),
        )
        self.look_through(0, self.columns)

    def look_through(self, left: int, right: int) -> None:
        """Keep to these columns of the picture."""
        self.left, self.right = (
            (left - self.middle) / self.focal,
            (right - self.middle) / self.focal,
        )
        self._edges = (left, right)
        self.surface.set_clip((left, 0, right - left, self.rows))

    def place(self, point: Point) -> Point:
        dx, dy = point[0] - self.x, point[1] - self.y
        return (dy * self.fx - dx * self.fy, dx * self.fx + dy * self.fy)

    def may_see(self, point: Point, radius: float) -> bool:
        side, depth = self.place(point)
        return (
            depth > -radius
            and side - self.left * depth > -radius * (1 + abs(self.left))
            and side - self.right * depth < radius * (1 + abs(self.right))
        )

    def fill(self, corners: Sequence[Vertex], colour: Colour, smooth: bool = True) -> None:
        """A flat polygon, given in camera space."""
        for corner in corners:
            if corner[1] < CLOSE:
                corners = self._cut(corners)
                if len(corners) < 3:
                    return
                break
        focal, middle, horizon, level = self.focal, self.middle, self.horizon, self.level
        points = [
            (middle + side * focal / depth, horizon + (level - h) * focal / depth)
            for side, depth, h in corners
        ]
        left, right = self._edges
        if max(points)[0] < left or min(points)[0] > right:
            return
        polygon(self.surface, colour, points)
        if smooth and self.smooth:
            aalines(self.surface, colour, True, [(x - 0.5, y - 0.5) for x, y in points])

    def _cut(self, corners: Sequence[Vertex]) -> list[Vertex]:
        """The part inside the view's four planes (Sutherland and Hodgman)."""
        for a, b, c, d in self._bounds:
            inside = [a * side + b * depth + c * h + d for side, depth, h in corners]
            if min(inside) >= 0:
                continue
            if max(inside) <= 0:
                return []
            kept = []
            p, before = corners[-1], inside[-1]
            for q, now in zip(corners, inside, strict=True):
                if (before < 0) != (now < 0):
                    t = before / (before - now)
                    kept.append(
                        (
                            p[0] + (q[0] - p[0]) * t,
                            p[1] + (q[1] - p[1]) * t,
                            p[2] + (q[2] - p[2]) * t,
                        )
                    )
                if now >= 0:
                    kept.append(q)
                p, before = q, now
            corners = kept
        return [corner for corner in corners if corner[1] > 1e-6]


class Frame:
    """Coordinates (u, out, h) for one who faces a wall: to the right, towards them, and up."""

    def __init__(self, eye: Eye, at: Point, wall: str) -> None:
        self.eye = eye
        wx, wy = STEPS[wall]
        self.side, self.depth = eye.place(at)
        self.along = (wx * eye.fx + wy * eye.fy, wx * eye.fy - wy * eye.fx)
        """One step of u in camera space. A step of `out` is this turned by a right angle."""
        dx, dy = eye.x - at[0], eye.y - at[1]
        self.eye_u, self.eye_out = dy * wx - dx * wy, -dx * wx - dy * wy
        self.scale = eye.focal / max(self.depth, 0.1)
        """Pixels to a tile here. Painters leave out details that would be small and flicker."""

    def placed(self, corners: Sequence[Vertex]) -> list[Vertex]:
        side, depth, (a, b) = self.side, self.depth, self.along
        return [(side + u * a + out * b, depth + u * b - out * a, h) for u, out, h in corners]

    def fill(self, corners: Sequence[Vertex], colour: Colour, smooth: bool = True) -> None:
        self.eye.fill(self.placed(corners), colour, smooth)

    def upright(
        self, corners: Sequence[Point], colour: Colour, out: float = 0.0, smooth: bool = True
    ) -> None:
        """A polygon of (u, h) parallel to the wall."""
        a, b = self.along
        side, depth = self.side + out * b, self.depth - out * a
        self.eye.fill([(side + u * a, depth + u * b, h) for u, h in corners], colour, smooth)

    def hang(self, model: Sequence[Flat], h: float) -> None:
        """Polygons parallel to the wall, with their origin at this height."""
        a, b = self.along
        for outline, colour, out, smooth in model:
            side, depth = self.side + out * b, self.depth - out * a
            placed = [(side + u * a, depth + u * b, h + v) for u, v in outline]
            self.eye.fill(placed, colour, smooth)

    def level(
        self, corners: Sequence[Point], colour: Colour, h: float = 0.0, smooth: bool = True
    ) -> None:
        """A polygon of (u, out) parallel to the floor."""
        side, depth, (a, b) = self.side, self.depth, self.along
        placed = [(side + u * a + out * b, depth + u * b - out * a, h) for u, out in corners]
        self.eye.fill(placed, colour, smooth)

    def block(
        self,
        across: Point,
        outward: Point,
        up: Point,
        colours: tuple[Colour, Colour, Colour],
        smooth: bool = True,
    ) -> None:
        """The faces of a box that are turned to the eye. `colours`: front, sides, top or bottom."""
        (u0, u1), (o0, o1), (h0, h1) = across, outward, up
        front, sides, lid = colours
        if not h0 <= self.eye.level <= h1:
            outline = rectangle(u0, u1, o0, o1)
            self.level(outline, lid, h0 if self.eye.level < h0 else h1, smooth)
        if not u0 <= self.eye_u <= u1:
            u = u0 if self.eye_u < u0 else u1
            self.fill(((u, o0, h0), (u, o1, h0), (u, o1, h1), (u, o0, h1)), sides, smooth)
        if not o0 <= self.eye_out <= o1:
            self.upright(rectangle(u0, u1, h0, h1), front, o0 if self.eye_out < o0 else o1, smooth)
