"""The features by which a policy learnt from play values an action.

The actions of one decision are whole alternatives: ways, descriptions, or numbers of steps. An
agent's action that only narrows them down is worth as much as the best that it leaves open.
"""

from collections.abc import Collection
from itertools import pairwise

from nlg.content import Description, PlayerEstimate, Way
from nlg.hierarchy import labels
from nlg.hierarchy.agents import UTTERANCE_PLAN, may_read
from nlg.hierarchy.turn import Turn
from nlg.languages.draft import length
from nlg.messages import Message, Reference, messages, points
from nlg.repertoire import move, names_nothing

Features = dict[str, float]

TEN = 10.0
"""Seconds and words are counted in tens, so that every feature is of about the same size."""
FAINT = 0.3
"""The size of a feature that can matter only a little, so that noise does not give it a weight."""
_SCALES = PlayerEstimate(lag=1.0, span=4.0, places=0.25, sides=0.15)
"""How far players differ in each estimate."""


def _player_features(turn: Turn, shared: Collection[str]) -> Features:
    """What the root agent knows of the player, for the agents that may read it."""
    agent, found = turn.task.agent.name, {}
    if may_read(agent, "confusions", shared):
        found["confused"] = int(turn.known["confusions"]) / 2
    if may_read(agent, "player", shared):
        estimates = zip(turn.context.player, PlayerEstimate(), _SCALES, strict=True)
        found |= zip(PlayerEstimate._fields, ((a - b) / c for a, b, c in estimates), strict=True)
    return found


def state_features(turn: Turn) -> Features:
    """How well placed the player is, whatever is said. Only training uses these."""
    context, facts = turn.context, turn.context.facts
    found = _player_features(turn, ("confusions", "player"))
    kinds = {labels.grain(way) for way in context.ways} or {"press" if context.descriptions else ""}
    found |= {f"offers {kind}": 1.0 for kind in kinds}
    return found | {
        "always": 1.0,
        f"after {context.trigger}": 1.0,
        "alarms near": facts.alarms_near,
        "in a corridor": facts.in_corridor,
        "leaving the room": facts.leaving_room,
        "buttons in view": min(facts.distractors, 6) / 3,
    }


def way_features(way: Way, turn: Turn, shared: Collection[str]) -> Features:
    facts, player, grain = turn.context.facts, _player_features(turn, shared), labels.grain(way)
    found = {
        grain: 1.0,
        f"{grain} near alarms": facts.alarms_near,
        f"{grain} in a corridor": facts.in_corridor,
        f"{grain} to leave the room": facts.leaving_room,
        "easy route": way.route == "easy",
    }
    found |= _crossed(grain, 1.0, player, "confused")
    if turn.context.repair and may_read(turn.task.agent.name, "reaction", shared):
        found[f"{grain} after a failure"] = 1.0
        found["the level that failed"] = way.level == turn.dialogue.level
    if way.level == "low":
        return found | {"names nothing": 1.0} | {f"low {move(s)}": 1.0 for s in way.steps[:1]}
    # A plain turn or a counted walk is only the way to the step after it.
    opening = way.steps[: 1 + (move(way.steps[0]) in ("turn", "steps"))]
    seconds = sum(step.progress for step in opening) / TEN
    words = sum(map(_route_words, messages(opening))) / TEN
    sided = any(step.side or labels.named_by_side(step.thing) for step in opening)
    found[" then ".join(map(move, opening))] = 1.0
    found["by a landmark"] = any(map(labels.by_landmark, opening))
    found |= {"seconds": seconds, f"seconds by {grain}": seconds, "words": words}
    found |= {"left or right": sided, "round alarms": any(step.around for step in opening)}
    found |= _crossed("words", words, player, "lag", "span")
    found |= _crossed("left or right", sided, player, "sides")
    if grain == "place":
        found["minutes away"] = way.steps[0].away / 2
        found |= _crossed("place", 1.0, player, "places", "span", "lag")
        found |= _crossed("seconds by place", seconds, player, "places")
    return found


def _route_words(message: Message) -> int:
    """The words of a press must be said sooner or later, so they cost nothing more now."""
    return 0 if isinstance(message, Reference) else length(message)


def description_features(thing: Description, turn: Turn, shared: Collection[str]) -> Features:
    player, facts = _player_features(turn, shared), turn.context.facts
    kind = labels.singles_out(thing)
    if points(thing):
        kind = "the one beside" if thing.distractor else "that one"
    words, sided = length(Reference(thing)) / TEN, labels.named_by_side(thing)
    found = {kind: 1.0, f"{kind} in reach": facts.visible_and_near, "words": words}
    found |= {"left or right": sided, "colour": thing.colour is not None}
    found |= _crossed(kind, 1.0, player, "confused")
    return found | _crossed("left or right", sided, player, "sides")


def count_features(turn: Turn, shared: Collection[str]) -> dict[str, Features]:
    """Of saying each number of the chosen way's steps. Each later step adds its own."""
    player, steps, ends = _player_features(turn, shared), turn.ways[0].steps, turn.lengths
    knows_kinds = may_read(turn.task.agent.name, "moves", shared)
    reader = turn.context.player if "span" in player else PlayerEstimate()
    found: list[Features] = [{"names nothing": names_nothing(steps[0])}]
    for index, (before, step) in enumerate(pairwise(steps), 1):
        kept = reader.keeps(ends[index])
        own = {"a step": 1.0, "a step kept": kept}
        # A step that is kept need not be said again, so only the others waste their words.
        own["words"] = (1 - kept) * (ends[index] - ends[index - 1]) / TEN
        own |= _crossed("a step", 1.0, player, "lag", "confused")
        own["seconds kept"] = kept * min(step.progress, TEN) / TEN
        named = [labels.by_landmark(each) for each in steps[: index + 1]]
        own["by a landmark"] = named[-1] and not any(named[:-1])
        own["names nothing"] = -found[-1]["names nothing"] * (not names_nothing(step))
        own["a step near alarms"] = turn.context.facts.alarms_near
        if knows_kinds:
            own |= {f"then {move(step)}": kept, "a step after a turn": before.move == "turn"}
        found.append(found[-1] | {name: found[-1].get(name, 0.0) + own[name] for name in own})
    return dict(zip(UTTERANCE_PLAN.slots["count"], found, strict=False))


def joining_features(slot: str, action: str, turn: Turn) -> Features:
    """Of how the steps are joined, which comes down to the words that it adds."""
    steps = UTTERANCE_PLAN.slots["count"].index(turn.known["count"]) + 1
    marking = steps - 1 + (steps != 2)  # "Now", or "first" and "then".
    words = {"separate": marking, "yes": marking, "marked": 2 * (steps > 1)}.get(action)
    unmarked = slot != "theme" and steps > 1
    return {f"{slot} {action}": FAINT, "words": (unmarked if words is None else words) / TEN}


def news_features(topic: str, turn: Turn, shared: Collection[str]) -> Features:
    """News comes first, so it is dearest where the instruction needs all the room that there is."""
    if topic == "none":
        return {}
    context = turn.context
    openings = [way.steps[:2] for way in context.ways if way.level != "low"]
    shortest = min((sum(map(length, messages(steps))) for steps in openings), default=0)
    found = {"news": 1.0, f"{topic} after {context.trigger}": FAINT}
    found["news before a press"] = bool(context.ways) and not context.facts.leaving_room
    found["news × words to come"] = shortest / TEN
    return found | _crossed("news", 1.0, _player_features(turn, shared), "span", "lag")


def word_features(word: str, turn: Turn) -> Features:
    """Of a realiser's word: what it is, what it follows, and how much has been repeated."""
    known, shown = turn.known, word or "nothing"
    found = {shown: 1.0, f"{shown} after {known['word_before']}": 1.0}
    if word and word == known["last_word"]:
        found[f"repeated, after {known['repeats']} and a {known['last_share']} share"] = 1.0
    return found


def label_features(action: str, turn: Turn, shared: Collection[str]) -> Features:
    """Of an action that stands only for itself, such as a word of praise."""
    return {action: 1.0} | _crossed(action, FAINT, _player_features(turn, shared), "confused")


def _crossed(name: str, value: float, player: Features, *traits: str) -> Features:
    return {f"{name} × {trait}": value * player[trait] for trait in traits if trait in player}
