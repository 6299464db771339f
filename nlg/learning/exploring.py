"""A giver that tries things in a game, and keeps what is needed to learn from how they went."""

import math
import random
from collections.abc import Hashable
from dataclasses import dataclass, field

from nlg.giver import Briefing, Moment
from nlg.guidance.guide import Guide
from nlg.hierarchy.labels import by_landmark
from nlg.hierarchy.turn import Task, Turn
from nlg.learning.action_features import Features, state_features
from nlg.learning.linear import LinearPolicy, alternatives
from nlg.learning.policy import Options
from nlg.learning.reward import Reward
from nlg.repertoire import names_nothing
from nlg.utterance import Utterance
from worlds.geometry import bearing_to

TEMPERATURE = 1.1
"""An alternative that is worth this many seconds less is tried e times less often."""
AT_RANDOM = 0.08
"""The share of decisions at which every alternative has the same chance."""
SECONDS_A_PRESS = 2.0
"""What a press takes a faultless player, beside the walk to it."""
_UNDERFOOT = 0.3
"""Tiles. A corner of the route that is nearer than this says nothing of which way to face."""


@dataclass
class Attempt:
    """One utterance of a training game."""

    t: float
    to_go: float
    """The seconds that a faultless player would still need from here."""
    state: Features
    """How well placed the player was, whatever was said."""
    tried: Features = field(default_factory=dict)
    """By how much each feature of what was said exceeded its expectation, as `head:feature`."""
    wordings: list[tuple[Features, float]] = field(default_factory=list)
    """The same for each clause's words, with what its realiser earned."""
    words: int = 0
    news: bool = False
    by_landmark: bool = False
    steers: bool = False
    """It gave route steps, and none of them named anything."""


class Explorer:
    """A `Guide` that draws each choice by its value, and is its own chooser."""

    def __init__(self, policy: LinearPolicy, reward: Reward) -> None:
        self.attempts: list[Attempt] = []
        self.kinds = policy.kinds
        self._policy, self._reward = policy, reward
        self._shared = frozenset(policy.origin["shared"])
        self._guide = Guide(lambda seed: self)
        self._turn: Turn | None = None
        self._drawn: dict[str, Hashable] = {}
        self._tried: dict[Task | None, Features] = {}

    def start(self, briefing: Briefing) -> None:
        self._random, self._motion = random.Random(briefing.seed), briefing.motion
        self._walks = [leg.plan.way_left for leg in reversed(briefing.planner.solution())]
        self._guide.start(briefing)

    def respond(self, moment: Moment) -> Utterance | None:
        self._turn, self._drawn, self._tried = None, {}, {}
        utterance = self._guide.respond(moment)
        if utterance is not None and moment.plan is not None:
            self.attempts.append(self._attempt(moment, utterance))
        return utterance

    def end(self, outcome: str) -> None:
        self._guide.end(outcome)

    def choose(self, slot: str, options: Options, turn: Turn) -> str:
        """A whole alternative is drawn at the first slot that narrows towards it."""
        self._turn = turn
        head, found, left_by = alternatives(slot, options, turn, self._shared)
        task = turn.task if turn.task.agent.realiser else None
        if task or self._drawn.get(head) not in found:
            tried = self._tried.setdefault(task, {})
            self._drawn[head] = self._draw(head, dict(found), tried)
        return next(option for option in options if self._drawn[head] in left_by[option])

    def _draw(self, head: str, found: dict[Hashable, Features], tried: Features) -> Hashable:
        """Draws one alternative, and adds to `tried` how it differs from the expected one."""
        values = [self._policy.value(head, each) for each in found.values()]
        odds = [math.exp((value - max(values)) / TEMPERATURE) for value in values]
        chances = [(1 - AT_RANDOM) * each / sum(odds) + AT_RANDOM / len(odds) for each in odds]
        [drawn] = self._random.choices(list(found), chances)
        for (alternative, features), chance in zip(found.items(), chances, strict=True):
            for name, amount in features.items():
                key, surprise = f"{head}:{name}", (alternative == drawn) - chance
                tried[key] = tried.get(key, 0.0) + surprise * amount
        return drawn

    def _attempt(self, moment: Moment, utterance: Utterance) -> Attempt:
        turn = self._turn
        attempt = Attempt(moment.t, self._to_go(moment), {"always": 1.0, "a lone notice": 1.0})
        attempt.words = len(utterance.text.split())
        if turn is not None:
            attempt.state, attempt.tried = state_features(turn), self._tried.get(None, {})
            attempt.news = turn.known.get("news", "none") != "none"
            attempt.by_landmark = any(map(by_landmark, turn.steps))
            attempt.steers = bool(turn.steps) and all(map(names_nothing, turn.steps))
            self._reward.pay_realisers(turn)
            tasks = (clause.task for clause in turn.clauses if clause.task in self._tried)
            attempt.wordings = [(self._tried[task], task.credit or 0.0) for task in tasks]
        return attempt

    def _to_go(self, moment: Moment) -> float:
        """The seconds that a faultless player would still need to win."""
        plan = moment.plan
        assert plan is not None
        tiles = plan.way_left + sum(self._walks[: plan.presses_left])
        corners = (p for p in plan.route.points[1:] if math.dist(p, moment.pose.at) > _UNDERFOOT)
        facing = next(corners, None)
        degrees = abs(bearing_to(moment.pose, facing)) if facing else 0.0
        moving = tiles / self._motion.walk_speed + degrees / self._motion.turn_speed
        return moving + SECONDS_A_PRESS * plan.presses_left
