"""One episode: control passes down from the root agent and back, and leaves an utterance.

Each function is one agent's run. The options that it offers are that agent's mask; which of them
is taken is the chooser's affair.
"""

from typing import TypeVar

from nlg.content import Context, Hazard, Step
from nlg.hierarchy import agents, labels
from nlg.hierarchy.features import navigation_features, reference_features
from nlg.hierarchy.realise import realise
from nlg.hierarchy.repair import STUCK, adds_later, consider_repair, gist
from nlg.hierarchy.turn import Chooser, Dialogue, Turn
from nlg.languages.draft import draft, length, preface_length
from nlg.messages import Joining, Message, Reference, TextPlan, can_mark, messages, points, warnings
from nlg.repertoire import move

T = TypeVar("T")
_PLAN = agents.UTTERANCE_PLAN.slots


def generate(context: Context, dialogue: Dialogue, chooser: Chooser, logged: bool = True) -> Turn:
    """What to say in this context. `dialogue` is brought up to date."""
    instructs = bool(context.ways or context.descriptions)
    if context.repair and instructs:
        dialogue.confusions += 1
    elif context.reaction == "desired":
        dialogue.confusions = 0
    turn = Turn(context, dialogue, chooser, logged)
    _root(turn)
    dialogue.shown, dialogue.notice = turn.text, turn.notice
    if instructs:
        known = turn.known
        dialogue.last, dialogue.level = turn.clauses[0], known["level"]
        dialogue.presentation, dialogue.aggregation = known["presentation"], known["aggregation"]
        if context.trigger not in STUCK:
            dialogue.told.clear()
        dialogue.told.update(map(gist, turn.steps or turn.descriptions[:1]))
    return turn


def _root(turn: Turn) -> None:
    context, dialogue = turn.context, turn.dialogue
    instruction = "reference" if context.descriptions else "navigation"
    may_confirm = context.notice == "confirm" and context.trigger != "press"
    if may_confirm:
        if turn.choose("act", (instruction, "confirm")) == "confirm":
            turn.notice = "confirm"
    elif context.notice:
        turn.notice = context.notice
        turn.choose("act", (turn.notice if turn.notice in agents.ROOT.slots["act"] else "stop",))
    elif context.descriptions or context.ways:
        turn.choose("act", (instruction,))
    topics = {item.topic: item for item in context.news}
    told = topics.get(turn.choose("news", ("none", *topics))) if topics else None
    # What a right press did confirms it as well as praise would.
    if turn.notice and not (told and told.topic == "effect" and turn.notice == "confirm"):
        turn.plan = TextPlan(notice=turn.notice, praised=dialogue.confirmations)
        dialogue.confirmations += turn.notice == "confirm"
    turn.plan = turn.plan._replace(news=told)

    if context.descriptions:
        turn.call(agents.REFERENCE, chosen=not turn.notice)
        _reference(turn)
    elif context.ways:
        turn.call(agents.NAVIGATION, chosen=not turn.notice)
        _navigation(turn)
    else:
        turn.text = draft(turn.plan)
        if turn.notice == "wrong_button":
            turn.act = "wrong_button"


def _reference(turn: Turn) -> None:
    turn.act = "reference"
    turn.known["openings"] = turn.known["grains"] = "reference"
    consider_repair(turn)
    button = turn.descriptions[0].kind == "button"
    if turn.choose("referent", ("button" if button else "landmark",)) == "button":
        turn.call(agents.BUTTON_REFERENCE, chosen=True)
        _button_reference(turn)
    thing = turn.description = turn.descriptions[0]
    message = Reference(thing, again=button and turn.context.facts.known)
    if button:
        realise(turn, message)
        turn.finish()
    else:
        realise(turn, message, chosen=True)
    turn.known["moves"] = "press"
    _plan(turn, (message,))
    _compose(turn)
    turn.features = reference_features(turn, thing)
    turn.finish()


def _button_reference(turn: Turn) -> None:
    turn.known["parts"] = labels.parts_on_offer(turn.descriptions)
    for index, slot in enumerate(agents.BUTTON_REFERENCE.slots):
        uses = [agents.IN_OR_OUT[labels.parts(thing)[index]] for thing in turn.descriptions]
        left_by = _grouped(uses, turn.descriptions)
        options = tuple(each for each in agents.IN_OR_OUT if each in left_by)
        turn.descriptions = left_by[turn.choose(slot, options, left_by)]


def _navigation(turn: Turn) -> None:
    turn.act = "navigation"
    turn.known["openings"] = labels.openings(turn.ways)
    turn.known["grains"] = labels.grains(turn.ways)
    consider_repair(turn)
    _narrow(turn, "route", [way.route for way in turn.ways])
    _narrow(turn, "level", [way.level for way in turn.ways])
    turn.level = turn.ways[0].level
    agent = agents.HIGH_LEVEL if turn.level == "high" else agents.LOW_LEVEL

    turn.call(agent, chosen=True)
    turn.unfold_low()
    if len(turn.ways) > 1:
        turn.known["openings"] = labels.openings(turn.ways)
    _narrow(turn, "opening", [way.steps[0].type for way in turn.ways])
    _narrow(turn, "waymark", [move(way.steps[0]) for way in turn.ways])
    [way] = turn.ways = turn.context.unfold(turn.ways[0])
    offered = messages(way.steps)
    realise(turn, offered[0], chosen=True)
    turn.finish()

    turn.known["moves"] = labels.outline(way)
    turn.lengths = _lengths(turn, offered)
    said = _plan(turn, offered, at_least_two=adds_later(way, turn))
    turn.steps = way.steps[: len(said)]
    if isinstance(said[-1], Reference):
        turn.description = turn.steps[-1].thing
    if len(said) > 1:
        turn.call(agent)
        for message in said[1:]:
            realise(turn, message)
        turn.finish()
    _compose(turn)
    turn.features = navigation_features(turn)
    turn.finish()


def _narrow(turn: Turn, slot: str, values: list[str]) -> None:
    """Choose among the values that the ways still open have, and keep the ways that fit."""
    left_by = _grouped(values, turn.ways)
    turn.ways = left_by[turn.choose(slot, tuple(sorted(left_by)), left_by)]


def _grouped(values: list[str], offered: tuple[T, ...]) -> dict[str, tuple[T, ...]]:
    groups: dict[str, tuple[T, ...]] = {}
    for value, each in zip(values, offered, strict=True):
        groups[value] = (*groups.get(value, ()), each)
    return groups


def _plan(
    turn: Turn, offered: tuple[Message, ...], at_least_two: bool = False
) -> tuple[Message, ...]:
    """The run of the utterance-plan agent. Returns the messages to say now."""
    turn.call(agents.UTTERANCE_PLAN)
    presentations = _PLAN["presentation"][at_least_two : len(offered)]
    composite = turn.choose("presentation", presentations) == "composite"
    count = turn.choose("count", _PLAN["count"][1 : len(offered)] if composite else ("one",))
    said = offered[: _PLAN["count"].index(count) + 1]
    joined = turn.choose("aggregation", _PLAN["aggregation"][: len(said)]) == "joined"
    # With neither "and" nor "then", a second step reads as contradicting the first. A step that
    # goes round an armed tile has an "and" of its own.
    plain_and = joined and not any(message.around for message in said[-2:])
    markers = _PLAN["markers"] if plain_and else ("yes",) if composite else _markers_for_one(turn)
    turn.choose("markers", markers)
    turn.choose("theme", _PLAN["theme"][: 1 + can_mark(said)])
    turn.finish()
    return said


def _lengths(turn: Turn, offered: tuple[Message, ...]) -> list[int]:
    """About how many words the text would have, if it ended on each of these messages."""
    greeting = turn.context.trigger == "start"
    steps, words, lengths = turn.ways[0].steps, int(greeting), []
    for count, message in enumerate(offered, 1):
        words += length(message) + (count > 1)
        hazards = _hazards(turn, steps[:count])
        lengths.append(words + preface_length(turn.plan._replace(warnings=warnings(hazards, None))))
    return lengths


def _hazards(turn: Turn, steps: tuple[Step, ...]) -> list[Hazard]:
    """The dangers of these steps, without a warning that the text already gives in other words."""
    told = {"caution"} if turn.notice == "alarm" else set()
    if any(step.around for step in steps):
        told |= {"caution", "on_the_way"}
    return [hazard for step in steps for hazard in step.hazards if hazard.kind not in told]


def _markers_for_one(turn: Turn) -> tuple[str, ...]:
    """Whether a single instruction may open with "now".

    It may not after a repair's opening, or when it points. Nor may it read just as the text on the
    screen does.
    """
    clause, last = turn.clauses[0], turn.dialogue.last
    if turn.known["strategy"] != "none" or (turn.description and points(turn.description)):
        return ("no",)
    if turn.plan.notice or turn.plan.news or last is None or last.wording != clause.wording:
        return _PLAN["markers"]
    return tuple(m for m in _PLAN["markers"] if not _on_screen(turn, Joining(markers=m == "yes")))


def _on_screen(turn: Turn, joining: Joining) -> bool:
    """Whether the clauses, joined so, read just as the last utterance did."""
    alone = TextPlan(messages=tuple(clause.message for clause in turn.clauses), joining=joining)
    return draft(alone, turn.wordings) == turn.dialogue.shown


def _compose(turn: Turn) -> None:
    known, thing = turn.known, turn.description
    hazards = _hazards(turn, turn.steps) if turn.steps else turn.context.hazards
    pointing = thing is not None and points(thing)
    # A notice or a correction already says that this is another try.
    announced = known["strategy"] != "none" and not (turn.notice or pointing)
    joining = Joining(
        aggregate=known["aggregation"] == "joined",
        markers=known["markers"] == "yes",
        marked=known["theme"] == "marked",
        repair=known["strategy"] if announced else None,
    )
    # Several steps that read just as those on the screen would not be seen to be new.
    now = len(turn.clauses) > 1 and not announced and _on_screen(turn, joining)
    turn.plan = turn.plan._replace(
        warnings=warnings(hazards, thing if thing and thing.kind == "button" else None),
        corrects=bool(thing and thing.distractor and thing.distractor.kind == "faced"),
        messages=tuple(clause.message for clause in turn.clauses),
        joining=joining._replace(now=now),
    )
    turn.text = draft(turn.plan, turn.wordings)
