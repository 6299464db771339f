"""Which kinds of step keep failing, so that no chooser can go round in a loop."""

import math
from collections import Counter
from dataclasses import dataclass, field

from nlg.content import Step, Way
from nlg.guidance.menu.situation import Menu
from worlds.planner import Plan

PATIENCE = 3
"""How often a kind of step may fail before another must be tried."""


@dataclass(frozen=True)
class Failures:
    """How often each kind of step has failed since the player last got a tile nearer to a goal."""

    counts: Counter[tuple[str, str | None]] = field(default_factory=Counter)
    presses_left: int = 0
    way_left: float = math.inf

    def after(self, plan: Plan, failed: Step | None, misled: bool = False) -> "Failures":
        """A step that has `misled` the player into a wrong room is given no second chance."""
        now = self
        if plan.presses_left != self.presses_left or plan.way_left < self.way_left - 1:
            now = Failures(Counter(), plan.presses_left, plan.way_left)
        added = Counter({_kind(failed): PATIENCE if misled else 1} if failed else {})
        return Failures(now.counts + added, now.presses_left, now.way_left)

    def untried(self, menu: Menu) -> Menu:
        """Without the ways that have failed too often, while any other is left."""

        def rounds(way: Way) -> int:
            return self.counts[_kind(way.steps[0])] // PATIENCE if way.steps else 0

        fewest = min(map(rounds, menu.ways), default=0)
        return menu._replace(ways={w: p for w, p in menu.ways.items() if rounds(w) == fewest})


def _kind(step: Step) -> tuple[str, str | None]:
    """All steps that say on which side to look are of one kind, whatever they call the door."""
    if step.thing and step.thing.cue:
        return "aside", None
    return step.move, step.thing.id if step.thing else None
