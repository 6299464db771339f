"""How the draft of the Method section words numbers, givers and the objective measures."""

from collections.abc import Sequence

from lab.analysis.document import listed

_SMALL = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_AGENTS = "a hierarchy of reinforcement-learning agents"
_GIVERS = {
    "joint": f"{_AGENTS} that share what they know, trained with simulated players",
    "isolated": f"{_AGENTS} that do not share what they know, trained with simulated players",
    "joint-paper": f"{_AGENTS} that share what they know, trained with the published settings",
    "isolated-paper": (
        f"{_AGENTS} that do not share what they know, trained with the published settings"
    ),
    "rules": "a program that follows fixed rules",
    "human": "a person",
}
DEFINITIONS = {
    "o1_seconds": "Time (O1) was the seconds of play until the game ended, without pauses.",
    "o2_system_turns": "System turns (O2) were the instructions given.",
    "o3_system_words": "System words (O3) were all the words in those instructions.",
    "o4_words_per_turn": "Words per turn (O4) were the mean length of an instruction.",
    "o5_user_turns": "User turns (O5) were the sum of help requests and hesitations.",
    "o6_help_requests": "Help requests (O6) were presses of the help key.",
    "o7_hesitations": (
        "Hesitations (O7) were stretches of {hesitation} with no move, turn, click or help request."
    ),
    "o8_false_actions": "False actions (O8) were the sum of false navigation and false presses.",
    "o9_false_navigation": (
        "False navigation (O9) counted excursions from the route to the next goal."
    ),
    "o10_false_presses": "False presses (O10) were presses that brought the win no nearer.",
    "o11_success": "Success (O11) was whether the trophy was taken.",
    "o12_graded_success": (
        "Graded success (O12) was 1 for a win with at most 5 user turns, 2/3 for a win with 6 to "
        "10, 1/3 for a win with more, and 0 for any other game."
    ),
}


def some(count: int, noun: str) -> str:
    """Numbers below ten are words, as journals want them."""
    number = _SMALL[count] if count < len(_SMALL) else f"{count:,}"
    return f"{number} {noun}{'' if count == 1 else 's'}"


def were(count: int) -> str:
    return "was" if count == 1 else "were"


def either(names: Sequence[str]) -> str:
    return listed(names, "or")


def quoted(names: Sequence[str]) -> str:
    return listed([f"“{name}”" for name in names])


def duration(seconds: float) -> str:
    minutes, rest = divmod(seconds, 60)
    return f"{seconds:g} seconds" if rest or minutes < 2 else f"{minutes:g} minutes"


def giver(name: str) -> str:
    """A command or a path says nothing to a reader, and may be private."""
    if name in _GIVERS:
        return _GIVERS[name]
    return f"GIVE Lab's “{name}” giver" if name.isalpha() else "[describe your own giver]"
