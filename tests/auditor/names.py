"""From a noun phrase to the `Name` that it gives."""

import re

from tests.auditor.meaning import FURNITURE, Fault, Name

ORDINALS = ["second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"]
SYNONYMS = {"doorway": "door", "hallway": "corridor", "one": "button"}
PLACES_AFTER = {
    "in front of you": "ahead",
    "on your left": "on_left",
    "on your right": "on_right",
    "behind you": "behind",
    "in the corner": "corner",
}

COLOUR = "red|green|blue|yellow|orange|purple|pink|brown|white|grey|black"
NOUN = "button|one|doorway|door|corridor|hallway|room|trophy|chair|couch|lamp|plant|picture"
ORDINAL = "|".join(ORDINALS) + r"|\d+(?:st|nd|rd|th)"
RELATION = "next to|by|near|above|below|(?:to the )?(?:left|right) of"
ANCHOR = rf"({RELATION}) the (?:({COLOUR}) )?({NOUN})"
ROW = rf"in the (?:(top|middle|bottom) row|({ORDINAL}) row from the (top|bottom))"
NAME = re.compile(
    rf"(?P<article>the|that|an?) "
    rf"(?:(?P<place>leftmost|rightmost|left|right|top|bottom|middle|nearest|farthest) "
    rf"|(?P<rank>{ORDINAL}) |(?P<sequel>next|other) )?"
    rf"(?P<open>open )?(?:(?P<colour>{COLOUR}) )?(?P<noun>{NOUN})"
    rf"(?(rank) from the (?P<end>left|right|top|bottom))"
    rf"(?: (?P<after>{'|'.join(PLACES_AFTER)}))?(?: (?P<row>{ROW}))?"
    rf"(?P<anchors>(?(after),|(?(row),|(?(rank),))) {ANCHOR}(?: and {ANCHOR})?)?"
)
LOOK = "on your left|on your right|behind you"
HELD = f"the ({'|'.join(FURNITURE)}|alarm tiles|safe)"
ROOM = re.compile(
    rf"the (?:(?P<colour>{COLOUR}) )?room (?:with (?P<holds>{HELD}(?: and {HELD})?)"
    rf"|where you (?:(?P<started>started)|pressed the (?P<pressed>{COLOUR}) button))"
)
DOOR = "door(?:way)?"
DOOR_ROLES = {
    "the way you came": "way_in",
    f"the other {DOOR}": "other",
    f"the {DOOR} opposite|the opposite {DOOR}": "opposite",
}
FROM_THE_END = {"last": -1, "second-last": -2}
COUNTED = re.compile(
    rf"the (first|second|third|fourth|{'|'.join(FROM_THE_END)}) {DOOR} on your (left|right)"
)
IN_THE_FAR_WALL = re.compile(f"the (?:(left|right)(?:-hand|most) )?(open )?{DOOR} in the far wall")
GROUP = re.compile(rf"the (?:({COLOUR}) )?buttons")
FACED = re.compile(rf"that (?:({COLOUR}) )?(?:one|button)")
BESIDE = re.compile(rf"the (?:({COLOUR}) )?(?:one|button) (?:to its (left|right)|(above|below) it)")


def read_name(words):
    if words == "it":
        return Name("it")
    if found := COUNTED.fullmatch(words):
        rank = FROM_THE_END.get(found[1]) or rank_of(found[1])
        return Name("door", place=(found[2], rank), role="counted")
    if found := IN_THE_FAR_WALL.fullmatch(words):
        return Name("door", open=bool(found[2]), place=found[1] and (found[1], 1), role="far")
    if found := BESIDE.fullmatch(words):
        return Name("button", found[1], place=(found[2] or found[3], 1), role="beside")
    rest, comma, side = re.fullmatch(f"(.+?)(?:(,?) ({LOOK}))?", words).groups()
    look = PLACES_AFTER.get(side)
    if name := _door_by_role(rest) or _room(rest) or _group(rest):
        return name._replace(look=look)
    if side and (comma or re.search(f" (?:{ANCHOR}|{ROW})$", rest)):
        name = _described(rest)
        if name.side or name.place == ("ahead", 1):
            raise Fault("doubled", f"'{words}' says twice where to look")
        if name.place or name.row or name.anchors:
            if not comma:
                raise Fault("ambiguous", f"with no comma, '{side}' may be said of the landmark")
            return name._replace(look=look)
        return name._replace(place=(look, 1))
    return _described(words)


def read_faced(words):
    """The name in "Yes, that blue one"."""
    if found := FACED.fullmatch(words):
        return Name("button", found[1], role="faced")
    raise Fault("unreadable", f"'{words}' is not the button that the player faces")


def read_exit(words):
    """The name in "Leave this room"."""
    if found := re.fullmatch(f"(?:this|the) room(?:,? ({LOOK}))?", words):
        return Name("door", role="exit", look=PLACES_AFTER.get(found[1]))
    raise Fault("unreadable", f"'{words}' cannot be left")


def rank_of(ordinal):
    if ordinal in ("next", "first"):
        return 1
    return ORDINALS.index(ordinal) + 2 if ordinal in ORDINALS else int(ordinal[:-2])


def _door_by_role(words):
    roles = (role for pattern, role in DOOR_ROLES.items() if re.fullmatch(pattern, words))
    return next((Name("door", role=role) for role in roles), None)


def _room(words):
    if not (found := ROOM.fullmatch(words)):
        return None
    holds = tuple(sorted(re.findall(HELD, found["holds"] or "")))
    if len(set(holds)) < len(holds):
        raise Fault("doubled", f"'{words}' names one thing twice")
    return Name("room", found["colour"], holds=holds, past=found["started"] or found["pressed"])


def _group(words):
    found = GROUP.fullmatch(words)
    return found and Name("buttons", found[1])


def _described(words):
    found = NAME.fullmatch(words)
    if not found:
        raise Fault("unreadable", f"'{words}' names nothing")
    if found["after"] and (found["place"] or found["rank"]):
        raise Fault("doubled", f"'{words}' gives two positions")
    if found["noun"] == "one" and words == f"{found['article']} one":
        raise Fault("ungrammatical", f"'{words}' says nothing of which")
    place = None
    if found["rank"]:
        place = (found["end"], rank_of(found["rank"]))
    elif found["place"] or found["after"]:
        place = (PLACES_AFTER.get(found["after"]) or found["place"].removesuffix("most"), 1)
    row = None
    if found["row"]:
        end, rank, counted_from = re.fullmatch(ROW, found["row"]).groups()
        row = (end, 1) if end else (counted_from, rank_of(rank))
    anchors = tuple(
        (_relation(relation), Name(SYNONYMS.get(noun, noun), colour or None))
        for relation, colour, noun in re.findall(ANCHOR, found["anchors"] or "")
    )
    kind = SYNONYMS.get(found["noun"], found["noun"])
    visited = found["sequel"] == "other"
    return Name(kind, found["colour"], bool(found["open"]), place, row, anchors, visited)


def _relation(words):
    return "next" if words in ("next to", "by", "near") else words.removesuffix(" of").split()[-1]
