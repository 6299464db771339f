"""The kinds of instruction. A chooser is offered only the kinds that it knows."""

from nlg.content import Step

Repertoire = frozenset[str]

_FIRST_MOVES = (
    "turn", "turn_until", "veer", "side_through", "branch",
    "straight", "steps", "step_back", "through", "along", "to", "into", "through_by",
)  # fmt: skip
PLACES = ("return_by_colour", "return_by_contents", "return_by_event")
DOORS = (
    "leave", "way_back", "other_door", "opposite_door", "counted_door", "last_door", "far_door",
    "door_aside", "into_aside", "into_by_contents", "take_corridor",
)  # fmt: skip
STRUCTURE = ("follow", "end", "second_branch", "past", "turn_at")
GOALS = ("press", "to_group", "face_group")
MOVES = (*_FIRST_MOVES, *PLACES, *DOORS, *STRUCTURE, *GOALS)
"""The kinds of step. `docs/instructions.md` has an example of each."""

RELEASED: Repertoire = frozenset(_FIRST_MOVES)
"""What a policy of format 1 knows, and so does any chooser that does not say what it knows."""
EVERYTHING: Repertoire = frozenset(
    (*MOVES, "around", "out_of_sight", "four_steps", "narrowing", "news")
)
"""Every kind of step, and five further abilities.

`around` is a step that goes round armed tiles, and `out_of_sight` one that names what is not in
view. `four_steps` allows a fourth step in an utterance. `narrowing` is "that one" and "the one to
its left". `news` tells what a press did, or how many are left.
"""

_DOOR_PLACES = {
    "other": "other_door",
    "opposite": "opposite_door",
    "left_wall": "counted_door",
    "right_wall": "counted_door",
    "far_wall": "far_door",
    "far_wall_left": "far_door",
    "far_wall_right": "far_door",
}


def known_to(chooser: object) -> Repertoire:
    """A chooser states its repertoire in an attribute `kinds`."""
    return frozenset(getattr(chooser, "kinds", RELEASED))


def move(step: Step) -> str:
    """Which of `MOVES` a step is. These kinds are finer than `Step.move`."""
    thing = step.thing
    if step.move == "turn":
        return "turn" if not thing else "face_group" if thing.kind == "buttons" else "turn_until"
    if step.type == "direction":
        if step.move == "branch":
            return "second_branch" if step.count else "branch"
        return "side_through" if thing else "veer"
    if step.type == "straight":
        return "step_back" if step.move == "backward" else "steps" if step.count else "straight"
    if thing is None:
        return step.move
    if step.move == "return":
        return PLACES[2 if thing.started or thing.pressed else bool(thing.contents)]
    if step.move == "follow" and thing.kind == "corridor":
        return "take_corridor"
    if step.move == "into":
        return "into_by_contents" if thing.contents else "into_aside" if thing.cue else "into"
    if step.move == "through":
        if thing.position and thing.position.side in _DOOR_PLACES:
            return "last_door" if thing.position.rank < 0 else _DOOR_PLACES[thing.position.side]
        return "door_aside" if thing.cue else "through_by" if thing.landmark else "through"
    return "to_group" if thing.kind == "buttons" else step.move


def names_nothing(step: Step) -> bool:
    """Whether it only turns or walks the player, as one would steer a robot."""
    return step.thing is None and step.type != "path" and step.move != "branch"


def allows(kinds: Repertoire, step: Step) -> bool:
    return move(step) in kinds and (not step.around or "around" in kinds)
