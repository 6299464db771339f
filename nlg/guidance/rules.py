"""The hand-written baseline: what an experienced guide would choose from the same menu."""

from nlg.content import Way
from nlg.hierarchy import agents, labels
from nlg.hierarchy.turn import Turn
from nlg.repertoire import EVERYTHING, PLACES, move

ALWAYS = {
    "repair": "no_repair",
    "strategy": "paraphrase",
    "route": "short",
    "aggregation": "joined",
    "markers": "no",
    "theme": "unmarked",
}
OPENINGS = ("reference", "direction", "path", "destination", "straight", "orientation")
"""Among ways that are as good otherwise, those that take the fewest words come first."""
BEST_FIRST = (
    "press", "to_group", "face_group", *PLACES, "take_corridor", "follow", "into",
    "into_by_contents", "through_by", "through", "opposite_door", "end", "branch", "second_branch",
    "turn", "into_aside", "door_aside", "side_through", "other_door", "leave", "way_back",
    "far_door", "counted_door", "last_door", "turn_at", "past",
)  # fmt: skip
"""The goal, then a remembered place, then a door in view, then a turn to one that is not."""
_COUNTS = agents.UTTERANCE_PLAN.slots["count"]


class Rules:
    """Names the farthest thing that it can, and says less at once after a failure."""

    kinds = EVERYTHING
    style = "plainest"
    most_words = (16, 12, 0)
    """Later steps are given while the text stays within this, by the number of failures in a row.
    Of the first limits 9, 12 and 16, this was the fastest with `crowd` in development worlds."""

    def choose(self, slot: str, options: tuple[str, ...], turn: Turn) -> str:
        wanted = None if turn.task.agent.realiser else self._wanted(slot, options, turn)
        return wanted if wanted in options else options[0]  # The plainest word comes first.

    def _wanted(self, slot: str, options: tuple[str, ...], turn: Turn) -> str | None:
        confusions = int(turn.known["confusions"])
        if slot in agents.BUTTON_REFERENCE.slots:
            index = list(agents.BUTTON_REFERENCE.slots).index(slot)
            pointing = [each for each in turn.descriptions if labels.parts(each)[-1]]
            return agents.IN_OR_OUT[labels.parts([*pointing, *turn.descriptions][0])[index]]
        if slot == "news":
            return options[1]
        if slot in ("presentation", "count"):
            steps = self._steps_to_say(turn, confusions)
            return _COUNTS[steps - 1] if slot == "count" else options[steps > 1]
        if confusions > 1 and slot in ("repair", "strategy"):
            # One failure is mostly a slip, and the way as seen from here is the shortest answer.
            return "repair" if slot == "repair" else "switch"
        if slot in ("level", "opening", "waymark"):
            way = min(turn.ways, key=_rank)
            if slot == "level":
                return way.level
            return way.steps[0].type if slot == "opening" else move(way.steps[0])
        return ALWAYS.get(slot)

    def _steps_to_say(self, turn: Turn, confusions: int) -> int:
        return max(1, sum(words <= self.most_words[confusions] for words in turn.lengths))


class AllSteps(Rules):
    """Opens as `Rules` does, and then always says the most that can be said."""

    def _steps_to_say(self, turn: Turn, confusions: int) -> int:
        return len(turn.ways[0].steps)


def _rank(way: Way) -> tuple[bool, float, float, int]:
    if way.level == "low":
        return True, 0, 0, OPENINGS.index(way.steps[0].type) if way.steps else 0
    first, kind = way.steps[0], move(way.steps[0])
    order = BEST_FIRST.index(PLACES[0] if kind in PLACES else kind) if kind in BEST_FIRST else 99
    return False, order, -first.progress, OPENINGS.index(first.type)
