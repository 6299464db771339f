"""What can truthfully be said at one moment: the menu from which the agents choose.

A context holds no geometry to reason about, so training can run on contexts recorded in play.
`docs/instructions.md` gives the meaning of every value.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, fields
from typing import Literal, NamedTuple

from nlg.utterance import Checkpoint, Reaction

Level = Literal["low", "high", "mixed"]
RouteKind = Literal["short", "easy"]
StepType = Literal["destination", "direction", "orientation", "path", "straight", "reference"]
Move = Literal[
    "turn", "walk", "branch", "forward", "backward", "through", "along", "to", "into",
    "return", "leave", "way_back", "follow", "end", "past", "turn_at", "press",
]  # fmt: skip
Side = Literal["left", "right"]
Cue = Literal["left", "right", "behind"]
Notice = Literal["confirm", "alarm", "caution", "stray", "wrong_button", "wrong_room", "stray_room"]
Remark = Literal["greeting", "too_far", "unwinnable"]
"""What the giver says of its own accord, with no choice to make."""

SLIGHT, QUARTER, HALF = 30, 90, 180
"""The turns that have words of their own: "slightly left", "left" and "around"."""
SPAN_STEEPNESS = 5
"""A text a quarter longer than a player's span is kept whole about one time in four."""


class Place(NamedTuple):
    """Where a thing stands among its like: "the left one", "the second from the top"."""

    side: Literal[
        "left", "right", "top", "bottom", "middle",
        "nearest", "farthest", "ahead", "on_left", "on_right", "corner",
        "faced", "other", "opposite", "left_wall", "right_wall",
        "far_wall", "far_wall_left", "far_wall_right",
    ]  # fmt: skip
    """`faced` is "that one". Those after it are for doors: "the other door", "the door opposite",
    "the second door on your left", "the door in the far wall", and "the left-hand door" there."""
    rank: int = 1
    """Above 1 only with left, right, top, bottom and the two side walls. Along those walls, −1 is
    the last door and −2 the one before it."""


class Anchor(NamedTuple):
    """Another thing, by which the target is found: "next to the lamp"."""

    relation: Literal["next", "left", "right", "above", "below"]
    id: str
    kind: str
    """`faced` and `pressed` stand for a button that needs no name: "the one to its left"."""
    colour: str | None = None


class Description(NamedTuple):
    """A noun phrase that fits one thing only. Every part that is set must be said."""

    id: str
    kind: str
    """button, buttons (a group), trophy, door, room, corridor, a landmark's kind, or the end,
    junction or wall at which a walk stops."""
    colour: str | None = None
    position: Place | None = None
    row: Place | None = None
    """Top, middle or bottom; `position`, if set, then counts within that row."""
    distractor: Anchor | None = None
    """A neighbouring button."""
    landmark: Anchor | None = None
    open: bool = False
    """For a door: "the open door"."""
    cue: Cue | None = None
    """Where to look for a door or room that may be out of view: "on your left"."""
    contents: tuple[str, ...] = ()
    """For a room: the kinds of thing that it is known by, as in "the room with the plant"."""
    started: bool = False
    """For a room: "where you started"."""
    pressed: str | None = None
    """For a room: the colour in "where you pressed the yellow button"."""

    @property
    def spatial(self) -> bool:
        return self.position is not None or self.row is not None

    @property
    def relations(self) -> tuple[str, ...]:
        """As the `relations` column has them."""
        places = [f"{p.side.removeprefix('on_')}:player" for p in (self.position, self.row) if p]
        anchors = [f"{a.relation}:{a.id}" for a in (self.distractor, self.landmark) if a]
        return (*places, *anchors)


class Hazard(NamedTuple):
    """A danger that a step leads near. Whoever says the step must warn of it."""

    kind: Literal["caution", "threshold", "on_the_way", "losing_button", "other_buttons"]
    """The first three are armed tiles: in view, just behind the next door, or farther on. The last
    is any button close by, for a player who presses buttons unasked."""
    colour: str | None = None
    """Of a button that loses the game."""


class News(NamedTuple):
    """What a press did, or how far along the game is."""

    kind: Literal[
        "opened", "closed", "disarmed", "armed", "all_disarmed", "moved", "safe_opened",
        "goal", "presses_left",
    ]  # fmt: skip
    number: int = 1

    @property
    def topic(self) -> str:
        return "progress" if self.kind in ("goal", "presses_left") else "effect"


class Step(NamedTuple):
    """One route instruction. Every part that is set must be said.

    | type        | move     | also set                | example                               |
    |-------------|----------|-------------------------|---------------------------------------|
    | orientation | turn     | degrees, side           | Turn left. Turn around (no side).     |
    | orientation | turn     | side, thing             | Turn left until you see a door.       |
    | direction   | walk     | degrees, side           | Go left. Go slightly right.           |
    | direction   | through  | side, thing             | Go left through the door.             |
    | direction   | branch   | side                    | Take the next right.                  |
    | straight    | forward  | perhaps count           | Go straight. Go two steps forward.    |
    | straight    | backward | count                   | Take one step back.                   |
    | path        | through  | thing, perhaps back     | Go back through the left door.        |
    | path        | along    | thing (the corridor)    | Go down the corridor.                 |
    | destination | to       | thing, perhaps back     | Go to the lamp.                       |
    | destination | into     | thing, perhaps back     | Go into the red room.                 |
    | destination | return   | thing (a room), back    | Go back to the room with the plant.   |
    | destination | end      | thing (end or wall)     | Go to the end of the corridor.        |
    | path        | leave    |                         | Leave this room.                      |
    | path        | way_back | back                    | Go back the way you came.             |
    | path        | follow   | thing (where it ends)   | Follow the corridor to the junction.  |
    | path        | follow   | thing (a corridor)      | Take the corridor on your left.       |
    | path        | past     | thing                   | Go past the couch.                    |
    | orientation | turn_at  | side, thing             | Turn left at the lamp.                |
    | reference   | press    | thing, perhaps back     | Press the blue button again.          |
    """

    type: StepType
    move: Move
    checkpoint: Checkpoint
    progress: float
    """Seconds of turning and walking along the route that it stands for."""
    side: Side | None = None
    degrees: int | None = None
    """A multiple of 15. Any but `SLIGHT`, `QUARTER` and `HALF` is said as a number."""
    count: int | None = None  # type: ignore[assignment]  # It hides tuple.count, never used.
    """Steps of one tile, from 1 to 5; or 2 for the second turning."""
    thing: Description | None = None
    back: bool = False
    around: int = 0
    """1 or 2 if the player must walk round one armed tile, or several, to do it."""
    hazards: tuple[Hazard, ...] = ()
    away: float = 0.0
    """For `return`: the minutes since the player left that room."""


class Way(NamedTuple):
    """The next one to four steps. Any number of them may be said, starting from the first.

    Until `Context.unfold` is asked, a way may hold only its opening, and a low one no step at all.
    """

    route: RouteKind
    level: Level
    steps: tuple[Step, ...]

    def placeless(self) -> "Way":
        """Without where each step ends. No chooser looks at that, and it is large to store."""
        steps = (step._replace(checkpoint=Checkpoint(step.checkpoint.kind)) for step in self.steps)
        return self._replace(steps=tuple(steps))


class Facts(NamedTuple):
    """What the agents' states and the user models may know of the world."""

    goal_visible: bool = False
    visible_and_near: bool = False
    """The goal is in view and in reach."""
    distractors: int = 0
    """Other buttons in view."""
    landmarks: int = 0
    doors: int = 0
    colour_discriminates: bool = False
    """No other button in view has the goal's colour."""
    distractor_colour_discriminates: bool = False
    """A neighbour of the goal is the only button of its colour in view."""
    known: bool = False
    """The goal has been pressed before ("again"), or the next room has been visited."""
    leaving_room: bool = False
    next_room: Literal["same", "previous", "corridor", "other"] = "same"
    in_corridor: bool = False
    alarms_near: bool = False
    way_left: int = 0
    """Tiles to the goal."""


class PlayerEstimate(NamedTuple):
    """How this player has done so far. The defaults stand for a player not yet seen."""

    lag: float = 2.5
    """Seconds from a text's appearing to their setting off."""
    span: float = 14.0
    """The length of text, in words, at whose end they still do a later step half the time."""
    places: float = 0.8
    """How often they find their way back to a place."""
    sides: float = 0.9
    """How often they take left and right the right way."""

    def keeps(self, words: int) -> float:
        """The chance that they do a later step which ends so many words into the text."""
        return float(1 / (1 + (words / self.span) ** SPAN_STEEPNESS))


@dataclass(frozen=True)
class Context:
    """It offers descriptions to press or take, or ways to go, and never both."""

    trigger: str
    """Why something is said now."""
    goal: str
    """The id of the next thing to click."""
    facts: Facts
    descriptions: tuple[Description, ...] = ()
    """The plainest first. No two use the same parts, unless only one rests on left and right."""
    ways: tuple[Way, ...] = ()
    """No two share route, level and first step's kind. `easy` only where it differs."""
    notice: Notice | None = None
    """Due now, and only now, before the instruction. Only `confirm` may be left unsaid."""
    reaction: Reaction | None = None
    """To the last instruction, if it had one."""
    repair: bool = False
    """The last instruction failed."""
    news: tuple[News, ...] = ()
    """At most one of each topic. One of them may be told."""
    hazards: tuple[Hazard, ...] = ()
    """Those of the descriptions. A way's are with its steps."""
    player: PlayerEstimate = field(default_factory=PlayerEstimate)

    def unfold(self, way: Way) -> tuple[Way, ...]:
        """The whole ways that one of `ways` stands for. In play they are worked out on demand."""
        return (way,)

    def with_low_unfolded(self, ways: Iterable[Way]) -> Iterator[Way]:
        """These ways, with the low ones worked out, so that each has a first step."""
        return (each for way in ways for each in ((way,) if way.steps else self.unfold(way)))

    def unfolded(self) -> "Context":
        """The same menu as plain data, with every way worked out."""
        plain = {each.name: getattr(self, each.name) for each in fields(Context)}
        plain["ways"] = tuple(whole for way in self.ways for whole in self.unfold(way))
        return Context(**plain)
