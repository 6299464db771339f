"""The words for one thing: "den zweiten blauen Knopf von links in der oberen Reihe"."""

from nlg.content import Anchor, Description, Place
from nlg.languages.german import lexicon
from nlg.languages.german.lexicon import COLOURS, DIRECTIONS, NOUNS, Case, Noun
from nlg.languages.german.wordings import Words
from nlg.text import spaced


def name(
    thing: Description, case: Case, words: Words, adjective: str = "", any_one: bool = False
) -> str:
    """`adjective` is one that the sentence adds, and `any_one` asks for the indefinite article."""
    noun = NOUNS[thing.kind]
    if thing.kind == "corridor":
        noun = noun._replace(word=words.corridor)
    before, after = _place(thing.position, words.end)
    stems = (adjective, before, "offen" * thing.open, _colour(thing.colour))
    head = spaced(_declined(noun, case, *stems, any_one=any_one), after, row_phrase(thing))
    anchors = anchor_phrase(thing, words)
    # A comma keeps "links von dir, neben der Lampe" from reading as one place.
    whole = spaced(head + "," * bool(anchors and (after or thing.row)), anchors) + _known_by(thing)
    if thing.cue:
        return f"{whole}{',' * (whole != head or bool(after))} {lexicon.CUES[thing.cue]}"
    return whole


def row_phrase(thing: Description) -> str:
    if thing.row is None:
        return ""
    before, after = _place(thing.row)
    return spaced("in", _declined(Noun("Reihe", "feminine"), "dative", before), after)


def anchor_phrase(thing: Description, words: Words) -> str:
    """Two anchors are joined by "und", so that the second cannot be read as the first's."""
    varied = thing.landmark or thing.distractor
    return " und ".join(
        _anchor(anchor, thing, words.relation if anchor == varied else "neben")
        for anchor in (thing.distractor, thing.landmark)
        if anchor
    )


def _anchor(anchor: Anchor, thing: Description, preposition: str) -> str:
    if anchor.kind in ("faced", "pressed"):
        return lexicon.BESIDE_IT[anchor.relation]
    noun = NOUNS[anchor.kind]
    if anchor.kind == thing.kind and anchor.colour and thing.colour:
        noun = noun._replace(word="")  # "Den blauen Knopf neben dem roten."
    relation = lexicon.RELATIONS[anchor.relation].format(preposition)
    return f"{relation} {_declined(noun, 'dative', _colour(anchor.colour))}"


def _known_by(room: Description) -> str:
    if room.started:
        return ", in dem [du gestartet bist|Sie gestartet sind]"
    if room.pressed:
        button = _declined(NOUNS["button"], "accusative", _colour(room.pressed))
        return f", in dem [du|Sie] {button} gedrückt [hast|haben]"
    things = " und ".join(_declined(NOUNS[kind], "dative") for kind in room.contents)
    return things and f" mit {things}"


def _declined(noun: Noun, case: Case, *stems: str, any_one: bool = False) -> str:
    """An article, adjectives and a noun. `any_one` is for the accusative singular."""
    word, gender = noun
    article = lexicon.INDEFINITE[gender] if any_one else lexicon.DEFINITE[case][gender]
    ending = "en"
    if case == "accusative" and gender in ("feminine", "neuter"):
        ending = "es" if article == "ein" else "e"
    if (case, gender) == ("dative", "plural"):
        word += "n"
    return spaced(article, *(stem + ending for stem in stems if stem), word)


def _colour(colour: str | None) -> str:
    return COLOURS[colour] if colour else ""


def _place(place: Place | None, end: str = "") -> tuple[str, str]:
    """The stem of an adjective before the noun, and what stands after it."""
    if place is None:
        return "", ""
    if place.side in lexicon.PLACE_PHRASES:
        return "", lexicon.PLACE_PHRASES[place.side]
    if place.side in ("far_wall_left", "far_wall_right"):
        side = place.side.removeprefix("far_wall_")
        return lexicon.PLACE_ADJECTIVES[side], lexicon.PLACE_PHRASES["far_wall"]
    if place.side in lexicon.WALLS:
        return _ordinal(place.rank), lexicon.WALLS[place.side]
    if place.rank > 1:
        return _ordinal(place.rank), f"von {DIRECTIONS[place.side]}"
    if end == "ganz":
        return "", f"ganz {DIRECTIONS[place.side]}"
    return lexicon.PLACE_ADJECTIVES[place.side], ""


def _ordinal(rank: int) -> str:
    """Past the twelfth, as in "den 13ten", since a full stop would seem to end the sentence."""
    if rank < 0:
        return lexicon.FROM_THE_END[rank]
    if rank <= len(lexicon.ORDINALS):
        return lexicon.ORDINALS[rank - 1]
    return f"{rank}{'st' if rank % 100 >= 20 or rank % 100 == 0 else 't'}"
