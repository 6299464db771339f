"""What a follower takes a text to mean."""

from typing import Literal, NamedTuple

Verb = Literal[
    "turn",
    "face",
    "walk",
    "follow",
    "trace",
    "branch",
    "approach",
    "abreast",
    "enter",
    "leave",
    "pass",
    "return",
    "press",
    "stop",
    "avoid",
]
"""To `trace` is to follow a corridor round its bends; `abreast` is to draw level with a thing."""

SIGNS = {"left": -1, "right": 1}


class Rank(NamedTuple):
    """A place in an order: the second from the left is `Rank("left", 2)`."""

    end: str
    """left, right, top, bottom, near, far, middle, middle_row or middle_column."""
    number: int = 1


class Description(NamedTuple):
    kind: str | None = None
    """None for "one", "it", and a colour alone."""
    colour: str | None = None
    state: str | None = None
    sides: tuple[str, ...] = ()
    """The player's own: left, right, ahead, behind, or far_wall for the wall that they face."""
    relations: tuple[tuple[str, "Description"], ...] = ()
    """Each is near, nearest, left, right, above, below, between or opposite, and of what.

    A room is `near` what it holds, and may be where one `started` or `pressed` something.
    """
    ranks: tuple[Rank, ...] = ()
    """In the order in which they narrow."""
    corner: bool = False
    history: str | None = None
    """`it` is the last thing spoken of, `known` one met before, `other` not the last.

    `faced` is the button that the player faces. A door may be the `way_in`, or `opposite` that.
    """
    several: bool = False
    """Whether a group is meant: "the blue buttons"."""

    def sign(self, otherwise: int = 0) -> int:
        """−1 if the thing is said to be on the player's left, and 1 if on their right."""
        return next((SIGNS[side] for side in self.sides if side in SIGNS), otherwise)


IT = Description(history="it")


class Step(NamedTuple):
    verb: Verb
    thing: Description | None = None
    """What it is done to. A turn or a walk goes on until this is seen."""
    side: str | None = None
    amount: float | None = None
    """Degrees of a turn, tiles of a walk (negative backwards), or which branch to take."""
    words: int = 0
    """How much of the text must be read to know of it."""


class Reading(NamedTuple):
    steps: tuple[Step, ...]
    notices: frozenset[str]
    """Among alarm, all_clear, wrong, too_far, again (do the last thing again) and remark.

    With wrong may come astray (it is the way that is wrong) or that_one (the button faced is).
    """
    unread: tuple[str, ...]
    """The words it could make nothing of."""
