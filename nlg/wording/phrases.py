"""The words for one thing: "the second blue button from the left in the top row"."""

from nlg.content import Anchor, Description, Place
from nlg.text import spaced
from nlg.wording.grammar import ENDS, varied_anchor

ORDINALS = (
    "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth",
)  # fmt: skip
AFTER_NOUN = {
    "ahead": "in front of you",
    "on_left": "on your left",
    "on_right": "on your right",
    "corner": "in the corner",
    "opposite": "opposite",
    "far_wall": "in the far wall",
}
FROM_THE_END = {-1: "last", -2: "second-last"}
CUES = {"left": "on your left", "right": "on your right", "behind": "behind you"}
BESIDE_IT = {
    "left": "to its left",
    "right": "to its right",
    "above": "above it",
    "below": "below it",
}
CONTENTS = {"alarm": "alarm tiles"}
"""What a room is known by, where that is not the name of its kind."""
RELATIONS = {"next": "next to", "left": "left of", "right": "right of"}


def noun_phrase(
    thing: Description,
    noun: str | None = None,
    determiner: str = "the",
    position: str = "",
    relation: str = "",
) -> str:
    """`position` and `relation` are a reference's slots; left empty, the plainest words stand."""
    if thing.kind == "it":
        return "it"
    if thing.position == Place("faced"):
        return spaced("that", thing.colour, "one")
    noun = noun or thing.kind
    before, after = _place(thing.position)
    if thing.position in ENDS:
        plainest = ENDS[thing.position][-1 if thing.open else 0]
        before = (position or plainest).replace("<side>", before)
    head = spaced(before, "open" if thing.open else "", thing.colour, noun)
    if determiner == "a" and head[0] in "aeiou":
        determiner = "an"
    if thing.kind in ("door", "corridor") and thing.landmark and thing.landmark.relation == "next":
        relation = relation or "by"
    anchors = anchor_phrase(thing, noun, relation) or _known_by(thing)
    comma = "," if anchors and (after or thing.row) else ""
    name = spaced(spaced(determiner, head, after, row_phrase(thing)) + comma, anchors)
    if thing.cue:
        return spaced(name + ("," if anchors or after else ""), CUES[thing.cue])
    return name


def _known_by(room: Description) -> str:
    if room.started:
        return "where you started"
    if room.pressed:
        return f"where you pressed the {room.pressed} button"
    things = " and ".join(f"the {CONTENTS.get(kind, kind)}" for kind in room.contents)
    return things and f"with {things}"


def row_phrase(thing: Description) -> str:
    if thing.row is None:
        return ""
    before, after = _place(thing.row)
    return spaced("in the", before, "row", after)


def anchor_phrase(thing: Description, noun: str = "", relation: str = "") -> str:
    """Two anchors are joined by "and", so that the second cannot be read as the first's."""
    return " and ".join(
        _anchor(anchor, noun, relation if anchor == varied_anchor(thing) else "")
        for anchor in (thing.distractor, thing.landmark)
        if anchor
    )


def _anchor(anchor: Anchor, noun: str, relation: str) -> str:
    if anchor.kind in ("faced", "pressed"):
        return BESIDE_IT[anchor.relation]
    words = relation.replace("<side>", anchor.relation)
    name = "one" if anchor.colour and anchor.kind == noun else anchor.kind
    return spaced(
        words or RELATIONS.get(anchor.relation, anchor.relation), "the", anchor.colour, name
    )


def _place(place: Place | None) -> tuple[str, str]:
    """What stands before the noun, and what after it."""
    if place is None:
        return "", ""
    if place.side in AFTER_NOUN:
        return "", AFTER_NOUN[place.side]
    if place.side in ("far_wall_left", "far_wall_right"):
        return f"{place.side.removeprefix('far_wall_')}-hand", AFTER_NOUN["far_wall"]
    if place.side in ("left_wall", "right_wall"):
        return _ordinal(place.rank), CUES[place.side.removesuffix("_wall")]
    if place.rank > 1:
        return _ordinal(place.rank), f"from the {place.side}"
    return place.side, ""


def _ordinal(rank: int) -> str:
    if rank < 0:
        return FROM_THE_END[rank]
    if rank <= len(ORDINALS):
        return ORDINALS[rank - 1]
    last = 0 if rank % 100 in (11, 12, 13) else rank % 10
    return f"{rank}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(last, 'th') }"
