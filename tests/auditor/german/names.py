"""German noun phrases, checked for agreement and glossed."""

import re

from tests.auditor.meaning import Fault

NOUNS = {
    "der": {
        "Knopf": "button", "Pokal": "trophy", "Tresor": "safe", "Raum": "room", "Stuhl": "chair",
        "Gang": "corridor", "Flur": "corridor",
    },
    "die": {"Tür": "door", "Lampe": "lamp", "Pflanze": "plant", "Reihe": "row"},
    "das": {"Sofa": "couch", "Bild": "picture"},
    "plural": {"Knöpfe": "buttons", "Alarmfelder": "alarm tiles"},
}  # fmt: skip
PARADIGMS = {
    "accusative": {
        "der": ("den -en", "einen -en"),
        "die": ("die -e", "eine -e"),
        "das": ("das -e", "ein -es"),
        "plural": ("die -en",),
    },
    "dative": {
        "der": ("dem -en",),
        "die": ("der -en",),
        "das": ("dem -en",),
        "plural": ("den -en",),
    },
}
"""An article, and the ending of the adjectives that follow it."""
FORMS = {
    case: {
        word + "n" * ((case, gender) == ("dative", "plural")): (gender, english)
        for gender, nouns in NOUNS.items()
        for word, english in nouns.items()
    }
    for case in PARADIGMS
}
COLOURS = {
    "rot": "red", "grün": "green", "blau": "blue", "gelb": "yellow", "weiß": "white",
    "grau": "grey", "braun": "brown", "violett": "purple", "rosafarben": "pink",
    "orangefarben": "orange",
}  # fmt: skip
ORDINALS = {
    "erst": "first", "zweit": "second", "dritt": "third", "viert": "fourth", "fünft": "fifth",
    "sechst": "sixth", "siebt": "seventh", "acht": "eighth", "neunt": "ninth", "zehnt": "tenth",
    "elft": "11th", "zwölft": "12th",
}  # fmt: skip
ADJECTIVES = {
    **COLOURS, **ORDINALS, "link": "leftmost", "recht": "rightmost", "ober": "top",
    "unter": "bottom", "mittler": "middle", "nächstgelegen": "nearest", "nächst": "next",
    "am weitesten entfernt": "farthest", "ander": "other", "offen": "open", "letzt": "last",
    "vorletzt": "second-last",
}  # fmt: skip
ENDS = {"links": "left", "rechts": "right", "oben": "top", "unten": "bottom"}
AFTER = {
    **{f"von {german}": f"from the {english}" for german, english in ENDS.items()},
    "auf der linken Seite": "on your left",
    "auf der rechten Seite": "on your right",
    "links von DIR": "on your left",
    "rechts von DIR": "on your right",
    "vor DIR": "in front of you",
    "hinter DIR": "behind you",
    "in der Ecke": "in the corner",
    "gegenüber": "opposite",
    "in der hinteren Wand": "in the far wall",
    "links daneben": "to its left",
    "rechts daneben": "to its right",
    "darüber": "above it",
    "darunter": "below it",
    "in dem DU gestartet BIST": "where you started",
}
BEFORE_A_DATIVE = {
    **{
        f"{side} {word}": f"{ENDS[side]} of"
        for side in ("links", "rechts")
        for word in ("neben", "von")
    },
    "neben": "next to",
    "bei": "by",
    "über": "above",
    "unter": "below",
    "mit": "with",
    "in": "in",
}
ADJECTIVE = rf"({'|'.join(ADJECTIVES)}|\d+s?t)(e[mnrs]?)\b"
HEAD = re.compile(
    rf"(?P<article>d(?:e[mnrs]|ie|as)|ein(?:e[mnr]?)?)\b(?P<adjectives>(?: {ADJECTIVE})*)"
    r"(?: (?P<noun>[A-Z][a-zäöüß]+))?"
)
"""The noun may be left out: "neben dem roten"."""
PLACE = re.compile(rf"({'|'.join(BEFORE_A_DATIVE)}) (?=de[mnrs] |die |das )")


def gloss_name(words, case):
    """A whole noun phrase, in the case that its verb or preposition governs."""
    english, rest = _head(words, case)
    if end := re.match(rf" ganz ({'|'.join(ENDS)})$", rest):
        side = ENDS[end[1]]
        return english.replace("the ", f"the {side}{'most' * (side in ('left', 'right'))} ", 1)
    while rest:
        joint = re.match(r"(,| und|) (.+)", rest)
        if not joint:
            raise Fault("unreadable", f"'{rest}' does not belong to a name")
        relative = joint[2].startswith("in dem DU ")
        if relative and (joint[1] != "," or "room" not in english):
            raise Fault("ungrammatical", f"'{joint[2]}' needs a comma, and a room before it")
        if joint[1] == " und" and " with " in english:
            part, rest = _head(joint[2], "dative")
        else:
            part, rest = gloss_attribute(joint[2])
        english += {",": "" if relative else ",", " und": " and", "": ""}[joint[1]] + f" {part}"
    return english


def gloss_attribute(words):
    """The phrase that these words open with, such as "neben der Lampe", and what follows it."""
    if fixed := re.match(rf"({'|'.join(AFTER)})\b", words):
        return AFTER[fixed[1]], words[fixed.end() :]
    if pressed := re.match("in dem DU (.+?) gedrückt HAST", words):
        button = gloss_name(pressed[1], "accusative")
        return f"where you pressed {button}", words[pressed.end() :]
    if place := PLACE.match(words):
        english, rest = _head(words[place.end() :], "dative")
        if counted := re.match(" von (oben|unten)", rest):
            english, rest = f"{english} from the {ENDS[counted[1]]}", rest[counted.end() :]
        return f"{BEFORE_A_DATIVE[place[1]]} {english}", rest
    raise Fault("unreadable", f"'{words}' says nothing of which")


def _head(words, case):
    """The article, adjectives and noun that these words open with, and what follows them."""
    found = HEAD.match(words)
    if not found or not (found["noun"] or found["adjectives"]):
        raise Fault("unreadable", f"'{words}' names nothing")
    noun, adjectives = found["noun"] or "Knopf", re.findall(ADJECTIVE, found["adjectives"])
    if not any(noun in forms for forms in FORMS.values()):
        raise Fault("unreadable", f"'{noun}' is no known noun")
    gender, english = FORMS[case].get(noun, (None, None))
    declined = dict(each.split(" -") for each in PARADIGMS[case].get(gender, ()))
    ending = declined.get(found["article"])
    if not ending or any(own != ending for _, own in adjectives):
        raise Fault("ungrammatical", f"'{found[0]}' is not a right {case}")
    said = [ADJECTIVES.get(stem) or f"{stem.rstrip('st')}th" for stem, _ in adjectives]
    name = " ".join([*said, english])
    article = "the" if found["article"][0] == "d" else "an" if name[0] in "aeiou" else "a"
    return f"{article} {name}", words[found.end() :]
