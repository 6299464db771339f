"""The English that followers know, and how a text becomes a row of plain tokens."""

import re
from typing import NamedTuple

from game.followers.reading.news import report_at

COLOURS = frozenset(
    {"red", "green", "blue", "yellow", "orange", "purple", "pink", "brown", "white", "black"}
    | {"grey", "violet", "teal", "cyan", "beige", "turquoise", "magenta"}
)
ORDINALS = {"first": 1, "second": 2, "third": 3, "fourth": 4, "fifth": 5, "sixth": 6}
ORDINALS |= {"seventh": 7, "eighth": 8, "ninth": 9, "tenth": 10}

# What each word or phrase comes to. Inflected forms are found from their stems.
_MEANINGS = {
    "go": "go, gone, walk, move, head, proceed, travel, drive, navigate, run, come, advance, pull,"
    " make your way, make it, bring yourself, roll",
    "continue": "continue, keep going, keep on going, keep walking, keep on walking, keep moving,"
    " keep on moving, continue moving,"
    " continue walking, continue going, continue to go, continue to move, carry on,"
    " keep on, keep, go on, walk on, move on, resume, start moving",
    "go slightly": "bear, veer",
    "go back": "return, retreat, backtrack, retrace your steps",
    "go backwards": "back up, reverse, back off, back away",
    "go to": "approach, reach, arrive at, stop at, stop by, stand at, stand by, stand next to,"
    " stand in front of, stop in front of, stop next to, stop near, stop before, stop in",
    "go into": "enter",
    "go across": "cross",
    "go along": "follow",
    "go past": "pass by",
    "pass": "pass",
    "leave": "leave, exit",
    "turn": "turn, rotate, pivot, spin, swing, swivel, keep turning, continue turning, rotation",
    "turn around": "u turn, about face, about turn, half turn, face the other way",
    "face": "face, look at, look for, look, find, locate, search for, line up with",
    "press": "press, click, click on, push, hit, choose, select, tap, touch, activate, try, grab,"
    " pick up, pick, collect, press on, push on",
    "take": "take, get, use, make, hang, do",
    "see": "see, there is, there are, notice, spot, meet, encounter, i mean, i meant",
    "stop": "stop, wait, halt, hold on, hold it, stand still, stay, freeze, cancel, whoa,"
    " do not move, never mind, nevermind, wait a minute, stop moving, stop turning, stop there",
    "avoid": "avoid, mind, beware of, beware, watch out for, watch out, look out for, look out,"
    " watch, careful of, careful, be careful, keep off, stay off, keep clear of, stay clear of,"
    " stay away from, keep away from, caution, warning",
    "not": "not, do not, never, without",
    "wrong": "wrong, wrong button, wrong one, oops, the wrong button, the wrong one,"
    " not the right one, not the right button",
    "wrong that_one": "not that one, not this one, not that button, not this button",
    "wrong astray": "wrong way, wrong door, wrong room, not that way, not this way, not there,"
    " the wrong way, the wrong door, the wrong room, in the wrong room, not this room,"
    " not that room, you are going the wrong way",
    "too_far": "too far, too far away, out of reach, not close enough",
    "remark": "hello, hi, hey, welcome, good, great, well done, nice, perfect, excellent, yes,"
    " yeah, yep, correct, exactly, that is right, that is it, good job, great job, nice job,"
    " thanks, thank you, sorry, no, nope, congratulations, you won, you win, you lost,"
    " almost there, good luck, the game can no longer be won, game over, fine, awesome",
    "left": "left, left hand, counterclockwise, counter clockwise, anticlockwise",
    "right": "right, right hand, clockwise",
    "left of it": "to its left, on its left",
    "right of it": "to its right, on its right",
    "leftmost": "leftmost, left most, far left, furthest left, farthest left",
    "rightmost": "rightmost, right most, far right, furthest right, farthest right",
    "ahead": "ahead, straight, forward, forwards, onward, onwards, straight on, straight ahead,"
    " ahead of you, in front of you, in front, right ahead, right in front of you, before you,"
    " straight ahead of you, straight in front of you, straight forward, further, farther,"
    " as far as you can, far as you can, as far as possible,"
    " as far as you can go, all the way",
    "behind_you": "behind you, right behind you, in back of you",
    "back": "back, and back",
    "backwards": "backwards, backward",
    "around": "around, round",
    "slightly": "slightly, slight, a bit, a little, a little bit, a touch, a tad, somewhat, half",
    "sharply": "sharply, sharp, hard",
    "to": "to, toward, towards, up to, over to, closer to, nearer to, as far as, to face, for",
    "through": "through, thru, via",
    "into": "into, in to, inside",
    "out": "out, out of, outside",
    "along": "along, down, up",
    "across": "across, over, onto",
    "past": "past, beyond",
    "until": "until, till, til, up until",
    "near": "near, next to, by, beside, close to, adjacent to, right next to, right by, near to,"
    " in front of, right in front of, behind, with, that has, which has, containing",
    "above": "above, on top of, right above",
    "below": "below, under, beneath, underneath, right below",
    "opposite": "opposite, across from, across the room, on the opposite side, on the other side,"
    " on the opposite wall, in the opposite wall, on the other side of the room",
    "far_wall": "in the far wall, on the far wall, in the back wall, on the back wall",
    "top": "top, upper, topmost, uppermost, highest, higher",
    "bottom": "bottom, lower, lowest, bottommost",
    "middle": "middle, centre, center, central",
    "nearest": "nearest, closest, nearer, closer, nearby",
    "nearest_to": "nearest to, closest to",
    "nearest_you": "nearest to you, closest to you, nearest you, near you, next to you,"
    " close to you",
    "farthest": "farthest, furthest, far, last, farthest from you, furthest from you",
    "other": "other, different",
    "same": "same, previous",
    "again": "again, once more, once again, one more time",
    "came": "you pressed, you just pressed, from before, you pressed before, you pressed earlier",
    "came_in": "you came from, you came through, you came in, you came in by, you just came from,"
    " you just came through, you entered, you came in through",
    "way_in": "the way you came, the way you came in, the way you just came, the same way you came,"
    " the way that you came, where you came from",
    "started": "where you start, where you began, you start in, you began in, in which you start,"
    " where you start out, where you start from, where we start, where the game start",
    "the room started": "the start, the start room, the first room you were in",
    "pressed": "where you press, where you pressed, where you just pressed, where you click,"
    " where you click on, where you push, where you hit, in which you pressed",
    "the": "the, a, an, that, this, your, any, those, these, some",
    "button": "button, switch",
    "buttons": "buttons, switches",
    "junction": "junction, intersection, fork, crossing, crossroads, t junction",
    "door": "door, doorway, opening, entrance, entryway, entry, entranceway, archway,"
    " gate, door way, the exit",
    "room": "room, space, area, chamber",
    "corridor": "corridor, hall, hallway, passage, passageway, tunnel, path, alley, alleyway",
    "couch": "couch, sofa, settee",
    "chair": "chair, armchair, seat",
    "lamp": "lamp, light, floor lamp",
    "plant": "plant, flower, pot plant, potted plant, tree",
    "picture": "picture, painting",
    "trophy": "trophy, prize, cup, treasure",
    "alarm": "alarm, alarm tile, alarmed tile, floor tile, trap",
    "tile": "tile, square",
    "steps": "step, pace",
    "degrees": "degree, degree angle",
    "one": "one",
    "closed": "closed, shut",
    "grey": "gray",
    "then": "then, after that, afterwards, afterward, finally, lastly, and then, from there",
    "after": "after, once, when, as soon as",
    "": "please, now, just, okay, ok, kay, alright, all right, so, well, uh, um, uhh, umm, oh, ah,"
    " hm, er, robot, can you, could you, would you, will you, you can, you should, you need to,"
    " you want to, you have to, you must, you will, i want you to, i need you to, let us,"
    " i would like you to, go ahead and, try to, you, is, are, was, have, that is, which is, it is,"
    " that was, this is, very, directly, immediately, about, approximately, roughly, another, more,"
    " slowly, quickly, also, maybe, instead, here, there, right there, right here, right now,"
    " side, way, i said, actually, start, begin, still, until i tell you to stop, until i say stop,"
    " on the way, on your way, along the way,"
    " on the wall, on the floor, in this room, simply, yourself, but, for me, direction, located,"
    " try this, i repeat, in other words, completely, like, correction, hmm, uhhh,"
    " carefully, to win, you need, you want",
}
_AS_THEY_ARE = "and at on in of from it wall end corner row column safe open armed disarmed"
_MORE = "between before next away"
_PHRASES = {
    tuple(phrase.split()): tuple(meaning.split())
    for meaning, phrases in _MEANINGS.items()
    for phrase in phrases.split(", ")
} | {(word,): (word,) for word in (*_AS_THEY_ARE.split(), *_MORE.split(), *COLOURS, *ORDINALS)}
_LONGEST = max(map(len, _PHRASES))
_WORDS = frozenset(word for phrase in _PHRASES for word in phrase)

_SMALL = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NUMBERS = {word: n for n, word in enumerate(_SMALL.split(), 1)}
_NUMBERS |= {"sixteen": 16, "seventeen": 17, "eighteen": 18, "nineteen": 19, "hundred": 100}
_NUMBERS |= {word: 10 * n for n, word in enumerate(_TENS.split(), 2)}
_SHORT_FORMS = [
    (re.compile(pattern), whole)
    for pattern, whole in {
        r"\blet['’]?s\b": "let us",
        r"\bdon['’]?t\b": "do not",
        r"['’]s\b": " is",
        r"['’]re\b": " are",
        r"['’]ve\b": " have",
        r"['’]ll\b": " will",
        r"['’]d\b": " would",
        "°": " degrees",
        r"\ba (?=hundred)": "one ",
        r"\ba (?:small |little |single )?(?=(?:step|pace|tile)\b)": "one ",
        r"\ba couple(?: of)?\b": "two",
        r"\ba few\b": "three",
        r"(?<=hundred) and\b": "",
        r"\b1st\b": "first",
        r"\b2nd\b": "second",
        r"\b3rd\b": "third",
        r"\b4th\b": "fourth",
    }.items()
]
_WORD = re.compile(r"[0-9]{1,4}(?:\.[0-9]+)?|[^\W_]+|[.!?;,:—–]")
_QUESTION = re.compile(
    r"\W*(?:(?:and|okay|so|robot|uh|um)\W+)*(?:is|are|was|do you|did|have you)\b"
)
UNKNOWN, NUMBER = "?", "#"


class Token(NamedTuple):
    word: str
    """A plain word, `.` or `,`, or else `NUMBER` or `UNKNOWN`."""
    text: str
    words: int
    """How many words of the text have been read with this one."""
    value: float = 0.0


def tokens_of(text: str) -> list[Token]:
    text = text.lower()
    for pattern, whole in _SHORT_FORMS:
        text = pattern.sub(whole, text)
    written = _WORD.findall(text)
    words = [_stem(word) for word in written]
    tokens: list[Token] = []
    if _QUESTION.match(text):
        tokens.append(Token(UNKNOWN, "?", 0))
    index = read = 0
    while index < len(words):
        word, value = words[index], 0.0
        meaning: tuple[str, ...]
        if not word[0].isalnum():
            meaning, length = ("." if word in ".!?;" else ",",), 1
            read -= 1
        elif report := report_at(written, index):
            meaning, length = report
        elif number := _number(words, index):
            meaning, (value, length) = (NUMBER,), number
        else:
            meaning, length = _phrase(words, index)
        read += length
        source = " ".join(words[index : index + length])
        tokens += [Token(plain, source, read, value) for plain in meaning]
        index += length
    return tokens


def _stem(word: str) -> str:
    if word in _WORDS or word in _NUMBERS:
        return word
    for ending in ("s", "es", "ing", "ed"):
        if word.endswith(ending) and len(stem := word.removesuffix(ending)) > 2:
            for form in (stem, stem + "e", stem[:-1] if stem[-1] == stem[-2] else stem):
                if (form,) in _PHRASES:
                    return form
    return word


def _phrase(words: list[str], index: int) -> tuple[tuple[str, ...], int]:
    for length in range(min(_LONGEST, len(words) - index), 0, -1):
        phrase = tuple(words[index : index + length])
        if phrase in _PHRASES:
            return _PHRASES[phrase], length
    if words[index].endswith("ing"):
        return _PHRASES.get((words[index][:-3],), (UNKNOWN,)), 1
    return _PHRASES.get((words[index].removesuffix("s"),), (UNKNOWN,)), 1


def _number(words: list[str], index: int) -> tuple[float, int] | None:
    """The number that starts here, and how many words it takes. "One eighty" is 180."""
    if words[index][0] in "0123456789":
        return float(words[index]), 1
    value = length = 0
    for word in words[index : index + 4]:
        part = _NUMBERS.get(word)
        if part is None:
            break
        if part == 100:
            value = max(value, 1) * 100
        elif 0 < value < 4 and part >= 10:
            value = value * 100 + part
        elif value % (10 if part < 10 else 100) == 0:
            value += part
        else:
            break
        length += 1
    unit = {"step", "steps", "pace", "tile", "square", "degree", "more"}
    if not length or (value == 1 and unit.isdisjoint(words[index + 1 : index + 2])):
        return None
    return value, length


class Cursor:
    """A place in a row of tokens."""

    def __init__(self, tokens: list[Token]) -> None:
        self.tokens = tokens
        self.index = 0

    def peek(self, offset: int = 0) -> str:
        index = self.index + offset
        return self.tokens[index].word if index < len(self.tokens) else "."

    def next(self) -> Token:
        self.index += 1
        return self.tokens[self.index - 1]

    def take(self, *words: str) -> str | None:
        """Step over the next token if it is one of these."""
        return self.next().word if self.peek() in words else None
