"""The ways on from where the player stands: each kind of first step, and what could follow it.

Only the first steps are listed at once. The rest of a way is worked out when it is chosen.
"""

from collections.abc import Iterator, Sequence

from nlg.content import Description, Level, RouteKind, Step, Way
from nlg.guidance.menu.door_steps import door_steps, return_steps
from nlg.guidance.menu.goal_steps import goal_step
from nlg.guidance.menu.hazards import hazards_of
from nlg.guidance.menu.limits import Limits
from nlg.guidance.menu.placed import PlacedStep
from nlg.guidance.menu.sequels import Sequels
from nlg.guidance.menu.standpoint import Standpoint
from nlg.guidance.menu.structure_steps import corridor_steps, room_steps
from nlg.repertoire import Repertoire, move, names_nothing

MOST_AT_ONCE = 3
"""Steps in one utterance, or one more for a chooser that knows `four_steps`."""

Ways = dict[Way, tuple[PlacedStep, ...]]


def most_steps(kinds: Repertoire) -> int:
    """How many steps one utterance may hold, for a chooser that knows these kinds."""
    return MOST_AT_ONCE + ("four_steps" in kinds)


def level_of(steps: Sequence[Step]) -> Level:
    """Low if it tells only how to move, high if it opens with only where to go, else mixed."""
    if all(map(names_nothing, steps)):
        return "low"
    return "high" if steps[0].type in ("path", "destination", "reference") else "mixed"


def as_way(route: RouteKind, legs: tuple[PlacedStep, ...]) -> tuple[Way, tuple[PlacedStep, ...]]:
    steps = tuple(leg.step for leg in legs)
    return Way(route, level_of(steps), steps), legs


class Sequences:
    """The ways along one route."""

    def __init__(
        self, here: Standpoint, route: RouteKind, kinds: Repertoire, now: float, share: float = 1.0
    ) -> None:
        """`share` is how much of a walk along this route brings the goal nearer."""
        self._here, self._route, self._kinds = here, route, kinds
        self._now, self._share = now, share
        self._limits = Limits(here, route, kinds)
        self._sequels = Sequels(here, self._limits)

    def openings(self, given: Sequence[PlacedStep] = (), searching: bool = True) -> Ways:
        """One for each kind of first step. The low way has no step until it is unfolded.

        `given` stand in place of the low way and of the steps that rest on the present view.
        "Turn left until you see a door" is slow to check, so without `searching` it is left out
        where the door has a name of its own.
        """
        here, sequels, allows = self._here, self._sequels, self._limits.allows
        found: list[tuple[PlacedStep, ...]] = [
            (first,) for first in self._out_of_sight(here) if allows(first)
        ]
        if turned := sequels.after_a_turn(here):
            found.append(tuple(turned))
        searching = searching or not (found and self._limits.beyond_view)
        found += [(first,) for first in given or sequels.in_view(here, searching) if allows(first)]
        unnamed = self._limits.beyond_view and not (found or given)
        if unnamed and (moved := sequels.after_a_move(here)):
            found.append(tuple(moved))
        by_kind = {
            (level_of([p.step for p in each]), move(each[0].step)): each for each in found[::-1]
        }
        ways = dict(self._way(placed) for placed in reversed(by_kind.values()))
        return ways if given else ways | {Way(self._route, "low", ()): ()}

    def unfold(self, opening: tuple[PlacedStep, ...]) -> Ways:
        """The whole ways that begin so. With no opening, the low ones."""
        if opening:
            return dict([self._way(self._extended(opening, self._route == "short"))])
        return dict(self._way(self._extended((first,), False)) for first in self._sequels.low_steps)

    def _way(self, placed: tuple[PlacedStep, ...]) -> tuple[Way, tuple[PlacedStep, ...]]:
        way, _ = as_way(self._route, placed)
        steps = tuple(s._replace(progress=round(s.progress * self._share, 1)) for s in way.steps)
        return way._replace(steps=steps), placed

    def _out_of_sight(self, here: Standpoint) -> Iterator[PlacedStep]:
        if self._limits.beyond_view:
            yield from filter(None, [goal_step(here)])
            yield from return_steps(here)
            yield from door_steps(here)
            yield from corridor_steps(here)
            yield from room_steps(here)

    def _extended(self, opening: tuple[PlacedStep, ...], far: bool) -> tuple[PlacedStep, ...]:
        """With the steps that could follow, and the warnings that each needs."""
        low = level_of([each.step for each in opening]) == "low"
        most = most_steps(self._kinds) if far and not low else 2
        here, waiting, found = self._here, list(opening), list[PlacedStep]()
        while waiting and len(found) < most:
            placed = waiting.pop(0)
            in_first_room = here.view.room == self._here.view.room
            dangers = hazards_of(here, placed, in_first_room, self._now)
            step = placed.step._replace(hazards=tuple(sorted(set(dangers.values()), key=str)))
            found.append(placed._replace(step=step, warns_of=frozenset(dangers)))
            if placed.open_ended or placed.step.move == "press" or len(found) == most:
                break
            here = here.moved(placed)
            if not waiting and self._limits.goes_on(here, placed):
                waiting = self._sequels.following(here, low)
                if waiting and _doubles(waiting[0].step, placed.step):
                    break
        return tuple(found)


def _doubles(step: Step, last: Step) -> bool:
    """Whether it would read as the last step said again. A plain second door is "the next door"."""
    if move(last) == "face_group" and move(step) == "to_group":
        return True
    if step.move != last.move or step.move in ("turn", "forward"):
        return step.move == last.move
    plain_door = step.thing and step.thing._replace(id="") == Description("", "door")
    return _reads(step) == _reads(last) and not (plain_door and not step.side)


def _reads(step: Step) -> tuple[object, ...]:
    if step.thing is None:
        return (step.side,)
    name = step.thing
    side = name.cue or (name.position and name.position.side.removeprefix("on_"))
    landmark = name.landmark and name.landmark._replace(id="")
    return step.side, side, name._replace(id="", cue=None, position=None, landmark=landmark)
