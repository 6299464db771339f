"""Reading a noun phrase: "the second blue button from the left in the top row"."""

from game.followers.reading.meaning import IT, Description, Rank
from game.followers.reading.vocabulary import COLOURS, NUMBER, ORDINALS, Cursor

SIDES = ("left", "right")
_NOUNS = frozenset(
    {"button", "door", "room", "corridor", "couch", "chair", "lamp", "plant", "picture"}
    | {"trophy", "safe", "alarm", "tile", "wall", "end", "corner", "one", "buttons", "junction"}
)
_STATES = ("open", "closed", "armed", "disarmed")
_ENDS = {"leftmost": "left", "rightmost": "right", "nearest": "near", "farthest": "far"}
_ENDS |= {end: end for end in ("left", "right", "top", "bottom", "middle")}
_RELATIONS = {"nearest_to": "nearest", "nearest": "nearest"}
_RELATIONS |= {word: word for word in ("near", "above", "below", "opposite", "between")}
_PLACING = ("on", "to", "at", "in")
_HISTORY = {"other": "other", "same": "known", "opposite": "opposite"}
_CONTENTS = ("couch", "chair", "lamp", "plant", "picture", "safe", "alarm")


def noun_phrase(cursor: Cursor) -> Description | None:
    """The description that starts here, if one does. Otherwise the cursor stays where it was."""
    if cursor.take("it"):
        return IT
    if cursor.take("way_in"):
        return Description("door", history="way_in")
    found = _head(cursor) or _happening(cursor, Description("room"))
    while found is not None:
        start = cursor.index
        # After a comma, "to the left" is the next step of a route, but still more about a button.
        parted = cursor.take(",") and found.kind not in ("button", None)
        parted = parted and cursor.peek() not in ("on", "behind_you")
        more = _relation(cursor, found) if parted else _modifier(cursor, found)
        if more is None and found.kind == "button":
            more = _apposition(cursor, found)
        if more is None and cursor.take("and"):
            if found.relations:
                more = _relation(cursor, found) or _more_contents(cursor, found)
            elif found.sides == ("ahead",):
                more = _position(cursor, found._replace(sides=()))
        if more is None:
            cursor.index = start
            break
        found = more
    return found


def opening_place(cursor: Cursor) -> Description | None:
    """What "In the top row, press …" says before its verb."""
    start = cursor.index
    found = _modifier(cursor, Description())
    if found is not None and cursor.take(",") and cursor.peek() == "press":
        return found
    cursor.index = start
    return None


def branch(cursor: Cursor) -> tuple[int, str] | None:
    """Which turning is named, and its side: "the next right", "the second turn on your left"."""
    start = cursor.index
    cursor.take("the")
    if which := cursor.take("next", *ORDINALS):
        if cursor.take("turn") and cursor.take(*_PLACING):
            cursor.take("the")
        side = cursor.take(*SIDES)
        if side and cursor.peek() not in _NOUNS | COLOURS:
            cursor.take("turn")
            return ORDINALS.get(which, 1), side
    cursor.index = start
    return None


def _head(cursor: Cursor) -> Description | None:
    start = cursor.index
    pointed = cursor.peek() == "the" and cursor.tokens[start].text in ("this", "that")
    definite = cursor.take("the")
    found = Description()
    while (more := _adjective(cursor, found)) is not None:
        found = more
    if cursor.peek() in _NOUNS:
        noun = cursor.next().word
        if noun == "one":
            return found._replace(history=found.history or "faced") if pointed else found
        if noun == "buttons":
            return found._replace(kind="button", several=True)
        if noun == "tile":
            noun = "alarm"
        return found._replace(kind=noun)
    # With no noun, "the left" is a side, unless it is all that there is to press.
    pressing = start > 0 and cursor.tokens[start - 1].word == "press"
    placed = any(rank.end not in SIDES for rank in found.ranks)
    if found.colour or (definite and (placed or (pressing and found != Description()))):
        return found
    cursor.index = start
    return None


def _adjective(cursor: Cursor, found: Description) -> Description | None:
    word = cursor.peek()
    if word in COLOURS:
        found = found._replace(colour=word)
    elif word in _STATES:
        found = found._replace(state=word)
    elif word in _HISTORY and (word != "opposite" or cursor.peek(1) == "door"):
        found = found._replace(history=_HISTORY[word])
    elif word in ORDINALS:
        found = found._replace(ranks=(*found.ranks, Rank("near", ORDINALS[word])))
    elif word in _ENDS:
        found = _ranked(
            found, _ENDS[word], counted=bool(found.ranks) and found.ranks[-1].number > 1
        )
    elif word == "corner" and cursor.peek(1) in _NOUNS:
        found = found._replace(corner=True)
    elif word != "next":
        return None
    cursor.next()
    return found


def _ranked(found: Description, end: str, counted: bool) -> Description:
    """Add a rank. If `counted`, this is the end from which an ordinal before it counts."""
    ranks = list(found.ranks)
    for index, rank in enumerate(ranks):
        if counted and rank.end == "near":
            ranks[index] = Rank(end, rank.number)
            break
    else:
        ranks.append(Rank(end))
    return found._replace(ranks=tuple(ranks))


def _modifier(cursor: Cursor, found: Description) -> Description | None:
    start = cursor.index
    for read in (_happening, _relation, _group, _position, _whole):
        if (more := read(cursor, found)) is not None:
            return more
        cursor.index = start
    return None


def _happening(cursor: Cursor, found: Description) -> Description | None:
    """As in "where you started" and "where you pressed the yellow button"."""
    start = cursor.index
    if found.kind in ("room", "corridor") and (what := cursor.take("started", "pressed")):
        other = Description() if what == "started" else _head(cursor)
        if other is not None:
            return found._replace(relations=(*found.relations, (what, other)))
    cursor.index = start
    return None


def _more_contents(cursor: Cursor, found: Description) -> Description | None:
    """The end of "the room with the plant and the chair"."""
    other = _head(cursor) if found.kind in ("room", "corridor") else None
    if other is None or other.kind not in _CONTENTS:
        return None
    return found._replace(relations=(*found.relations, ("near", other)))


def _apposition(cursor: Cursor, found: Description) -> Description | None:
    """As in "the blue button, the left one": one thing, named twice."""
    start = cursor.index
    again = _head(cursor)
    if again is None or again.kind is not None:
        cursor.index = start
        return None
    return found._replace(colour=again.colour or found.colour, ranks=found.ranks + again.ranks)


def _relation(cursor: Cursor, found: Description) -> Description | None:
    """As in "next to the lamp" and "to the left of the red one"."""
    if cursor.peek() in _RELATIONS:
        relation = _RELATIONS[cursor.next().word]
    else:
        cursor.take(*_PLACING)
        cursor.take("the")
        side = cursor.take(*SIDES)
        if side is None or not cursor.take("of", "from"):
            return None
        relation = side
    others = [IT if cursor.take("it") else _head(cursor)]
    if relation == "between" and cursor.take("and"):
        others.append(_head(cursor))
    if None in others:
        return None
    if relation in SIDES and others[0] and others[0].kind in ("room", "corridor"):
        return found._replace(sides=(*found.sides, relation))
    added = tuple((relation, other) for other in others if other)
    return found._replace(relations=found.relations + added)


def _group(cursor: Cursor, found: Description) -> Description | None:
    """As in "in the top row" and "in the second column from the left"."""
    cursor.take(*_PLACING, "of")
    cursor.take("the")
    number = ORDINALS[cursor.next().word] if cursor.peek() in ORDINALS else 1
    end = _ENDS[cursor.next().word] if cursor.peek() in _ENDS else None
    group = cursor.take("row", "column")
    if group is None:
        return None
    if cursor.peek() == "from" and cursor.peek(1) == "the" and cursor.peek(2) in _ENDS:
        cursor.index += 2
        end = _ENDS[cursor.next().word]
    if end is None and number == 1 and cursor.tokens[cursor.index - 2].word != "first":
        return found
    if end == "middle":
        end = f"middle_{group}"
    elif end in (None, "far"):
        end = {"row": ("top", "bottom"), "column": SIDES}[group][end == "far"]
    return found._replace(ranks=(Rank(str(end), number), *found.ranks))


def _position(cursor: Cursor, found: Description) -> Description | None:
    """As in "on your left", "second from the top" and "in the corner"."""
    if word := cursor.take("ahead", "behind_you", "far_wall"):
        return found._replace(sides=(*found.sides, word.removesuffix("_you")))
    if cursor.take("nearest_you"):
        return _ranked(found, "near", counted=False)
    if cursor.peek() == "see" and cursor.peek(1) in (*_PLACING, "ahead", "."):
        cursor.next()  # "The door you see on the left."
        return found
    if cursor.take("came", "again"):
        return found._replace(history="known")
    if cursor.take("came_in"):
        return found._replace(kind="door", history="way_in") if found.kind else None
    if found.kind in ("door", "corridor") and cursor.take("opposite"):
        return found._replace(history="opposite")
    if cursor.peek() in ORDINALS and cursor.peek(1) == "from":
        return _adjective(cursor, found)
    if cursor.take("from"):
        cursor.take("the")
        return _ranked(found, _ENDS[cursor.next().word], True) if cursor.peek() in _ENDS else None
    cursor.take("slightly")
    if not cursor.take(*_PLACING) and cursor.peek() not in ("leftmost", "rightmost", "farthest"):
        return None
    yours = cursor.peek() == "the" and cursor.next().text == "your"
    ends = []
    while cursor.peek() in _ENDS:
        ends.append(cursor.next().word)
    if cursor.take("corner") and not {"top", "bottom"} & set(ends):
        found = found._replace(corner=True)
    elif not ends or cursor.peek() in _NOUNS - {"wall"}:
        return None
    on_wall = cursor.take("wall")
    counted = any(rank.end == "near" for rank in found.ranks)
    for end in ends:
        if end in SIDES and len(ends) == 1:
            found = found._replace(sides=(*found.sides, end))
            if yours or on_wall or counted:
                continue
        found = _ranked(found, _ENDS[end], counted=False)
    return found


def _whole(cursor: Cursor, found: Description) -> Description | None:
    """What adds nothing to a search: "of the corridor", "at the end of the hall", "of three"."""
    if not cursor.take("of", "in", "at"):
        return None
    if cursor.peek(cursor.peek() == "the") == NUMBER:
        cursor.take("the")
        cursor.next()
        _head(cursor)
        return found
    whole = _head(cursor)
    if whole is None or whole.kind not in ("room", "corridor", "wall", "end"):
        return None
    if found.kind is None and [rank.end for rank in found.ranks] == ["middle"]:
        return found if whole.kind == "wall" else Description("middle")
    return found
