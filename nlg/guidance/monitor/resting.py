"""How long a player who has done a step is given to come to rest, before the next is shown."""

from nlg.giver import Moment
from nlg.guidance.menu.placed import PlacedStep
from nlg.guidance.monitor.movement import Movement
from nlg.guidance.monitor.stopping import degrees_left
from nlg.repertoire import move

COMING_TO_REST = 0.55
"""Seconds that a player who has done a step is given to stop, before the next is shown."""
TURNS_AT_ITS_END = {"branch": 2.2, "second_branch": 2.2, "turn_at": 2.2, "to_group": 4.0}
"""The same for the steps that count as done before the player has made their closing turn."""
FACES_IT = 30.0
"""Degrees from the thing that a turn was to end on, at which the next text need not wait."""


def at_rest(moment: Moment, player: Movement, done: PlacedStep, since: float) -> bool:
    """Whether a player who finished a step at the time `since` has stopped, or had time to."""
    step = done.step
    if done.open_ended and step.move != "along":
        return True
    patience = TURNS_AT_ITS_END.get(move(step), COMING_TO_REST * (1 + player.spinning))
    if step.move == "through" and (step.side or (step.thing and step.thing.cue)):
        patience = COMING_TO_REST / 4  # That side is now something else.
    elif step.checkpoint.kind == "enter" and not player.turning:
        patience = COMING_TO_REST / 2  # They are a step inside, and can read as they stop.
    faces_it = step.checkpoint.kind == "see" and degrees_left(moment, done, player) < FACES_IT
    return not player.moving or moment.t - since + 1e-6 > patience or faces_it
