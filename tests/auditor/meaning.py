"""What a text is read as, and what can be wrong with it."""

from typing import NamedTuple

FURNITURE = ("plant", "chair", "couch", "lamp", "picture")
SIDES = ("on_left", "on_right", "behind")
SIGNS = {"left": -1, "right": 1, None: 0}


class Fault(Exception):
    """`kind` is empty, ungrammatical, doubled, unreadable, false, ambiguous, unsafe or astray.

    A warning that is owed is `unwarned`, and a name whose meaning has changed is `stale`.
    """

    def __init__(self, kind, why):
        super().__init__(kind, why)
        self.kind, self.why = kind, why


class Name(NamedTuple):
    kind: str
    """A noun; `buttons` is a whole group."""
    colour: str | None = None
    open: bool = False
    place: tuple | None = None
    """A word such as `left` or `corner`, and a rank."""
    row: tuple | None = None
    anchors: tuple = ()
    """Each a relation and a `Name`."""
    visited: bool = False
    look: str | None = None
    """on_left, on_right or behind, where that only says where to look and picks nothing out."""
    role: str | None = None
    """Of a door: exit, way_in, other, opposite, counted or far. Of a button: faced or
    beside."""
    holds: tuple = ()
    """What a room is said to hold: furniture, `alarm tiles` or `safe`."""
    past: str | None = None
    """What the player did in a room: `started`, or the colour of the button that they pressed."""
    own: bool = False
    """Of a door: only those of the room that the player is in are meant."""

    @property
    def side(self):
        """Where the name says to look, if it does."""
        return self.look or (self.place[0] if self.place and self.place[0] in SIDES else None)


class Order(NamedTuple):
    do: str
    """The first word of an entry in `reading.CLAUSES`."""
    angle: int = 0
    """To turn first, right positive."""
    seek: int = 0
    """To turn that way, 1 for right: until the thing shows, at it, or where the corridor opens."""
    thing: Name | None = None
    steps: int = 0
    met_before: bool = False
    rank: int = 1
    """Which turning to take."""
    until: str | None = None
    """Where a walk along a corridor or across a room ends: room, junction, end or wall."""
    around: str | None = None
    """`tile` or `tiles`, if the player is to pick their own way round the alarms."""

    @property
    def clicks(self):
        return self.do in ("press", "take")


class Reading(NamedTuple):
    notices: tuple
    """Each a word, which a number or a colour may follow."""
    orders: tuple


def the_one(found, noun):
    """The only thing that fits a name."""
    if not found:
        raise Fault("false", f"there is no such {noun}")
    if len(found) > 1:
        raise Fault("ambiguous", f"it fits {', '.join(found)}")
    return found[0]
