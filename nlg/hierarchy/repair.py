"""Whether and how to repair an instruction that failed."""

from collections.abc import Hashable

from nlg.content import Context, Description, Step, Way
from nlg.hierarchy import agents, labels
from nlg.hierarchy.turn import Clause, Dialogue, LeftBy, Turn
from nlg.languages.draft import reads_alike
from nlg.messages import Message, Reference, points

STUCK = ("help", "hesitation", "stalled", "wait")
"""The triggers at which the player has shown that what they were told was not enough."""


def gist(said: Step | Description) -> Hashable:
    """What a step or a description tells the player, whatever the words.

    All steps back to a place have one gist: a player who is stuck on one is not helped by another.
    So have all that leave them to pick their own way round armed tiles.
    """
    if isinstance(said, Description):
        return said
    if said.around:
        return "find your own way round the alarms"
    if said.move == "press" or said.thing is None:
        return said.thing or (said.move, said.side, said.degrees, said.count)
    bare = said.thing == Description(said.thing.id, said.thing.kind) and not said.side
    if bare and said.checkpoint.kind == "enter":
        return "the one door in view"
    return said.move, said.side, None if said.move == "return" else said.thing


def _adds(thing: Description, dialogue: Dialogue) -> bool:
    """Whether a description says something that none of those just given has said."""
    given = (each for each in dialogue.told if isinstance(each, Description))
    return not any(
        each.id == thing.id and {*thing.relations} <= {*each.relations} for each in given
    )


def has_untold(context: Context, dialogue: Dialogue) -> bool:
    """Whether the menu holds anything that a player who is stuck has not been told."""
    if any(_adds(each, dialogue) for each in context.descriptions):
        return True
    ways = context.with_low_unfolded(context.ways)
    return any(gist(way.steps[0]) not in dialogue.told for way in ways)


def adds_later(way: Way, turn: Turn) -> bool:
    """Whether it answers a call for help only by its second step, so that both must be said."""
    told = (gist(step) in turn.dialogue.told for step in way.steps[:2])
    return turn.context.trigger == "help" and list(told) == [True, False]


def consider_repair(turn: Turn) -> None:
    """The caller's `repair` slot, and then the repair agent, whose strategy narrows the menu.

    An instruction can be repaired only by one of its own kind. A player who is stuck, or has
    pressed a wrong button, is always told something new if there is anything.
    """
    context, last = turn.context, turn.dialogue.last
    stuck = context.trigger in STUCK
    if context.repair and last:
        turn.unfold_low()
    if stuck:
        _keep_untold(turn)
    if not context.repair or last is None:
        turn.known["repair"] = "no_repair"
    elif isinstance(last.message, Reference) and turn.descriptions:
        _repair_reference(turn, last, last.message, stuck)
    elif isinstance(last.message, Step) and turn.ways:
        _repair_navigation(turn, last, last.message, stuck)
    else:
        turn.known["repair"] = "no_repair"


def _keep_untold(turn: Turn) -> None:
    """Narrows the menu to what the player has not been told.

    If nothing new is left, a reminder must make sense by itself, which "that one" does not.
    """
    told, things = turn.dialogue.told, turn.descriptions
    new = tuple(way for way in turn.ways if not way.steps or gist(way.steps[0]) not in told)
    turn.ways = new or tuple(way for way in turn.ways if adds_later(way, turn)) or turn.ways
    whole = tuple(thing for thing in things if not points(thing))
    whole = tuple(thing for thing in whole if thing in told) or whole
    turn.descriptions = (
        tuple(thing for thing in things if _adds(thing, turn.dialogue)) or whole or things
    )


def _repair_reference(turn: Turn, last: Clause, failed: Reference, stuck: bool) -> None:
    things, wrong_press = turn.descriptions, turn.notice == "wrong_button"
    others = tuple(each for each in things if labels.parts(each) != labels.parts(failed.thing))
    same = tuple(each for each in things if _reads_as(Reference(each, failed.again), last))
    menus = {"paraphrase": others or things, "repeat": () if wrong_press else same}
    if stuck and same == things:
        del menus["paraphrase"]
    if strategy := _strategy(turn, menus, wrong_press or stuck):
        turn.descriptions = menus[strategy]


def _repair_navigation(turn: Turn, last: Clause, failed: Step, stuck: bool) -> None:
    level = [way for way in turn.ways if way.level == turn.dialogue.level]
    menus = {
        "paraphrase": [way for way in level if gist(way.steps[0]) != gist(failed)],
        "switch": [way for way in turn.ways if way.level != turn.dialogue.level],
        "repeat": [way for way in level if _reads_as(way.steps[0], last)],
    }
    if not any(menus.values()):
        menus["paraphrase"] = level
    if strategy := _strategy(turn, menus, stuck):
        turn.ways = tuple(menus[strategy])


def _strategy(turn: Turn, menus: LeftBy, due: bool) -> str | None:
    if turn.choose("repair", agents.REPAIR_OR_NOT[due:]) == "no_repair":
        return None
    left_by = {name: menu for name, menu in menus.items() if menu}
    turn.call(agents.REPAIR, chosen=True)
    strategy = turn.choose("strategy", tuple(left_by), left_by)
    turn.finish()
    return strategy


def _reads_as(message: Message, last: Clause) -> bool:
    return reads_alike(message, last.message, last.wording)
