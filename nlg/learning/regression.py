"""From games that have been played to the weights of a `LinearPolicy`.

This is fitted policy iteration. An utterance's return is what the game cost from there on, less
what the route that it covered usually costs that player. Returns are regressed on how the choices
differed from their expectation. They were drawn by lot, so nothing else can explain that part.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from nlg.learning.action_features import TEN, Features
from nlg.learning.exploring import Attempt
from nlg.learning.settings import Settings

RIDGE = 60.0
"""The ridge penalty: a weight is held to its starting value as firmly as by so many utterances."""
FINE_RIDGE = 200.0
"""The same for a feature that only refines others, such as `place × confused`. There are many of
these and most matter little, so chance alone would otherwise give some of them large weights."""
_REFINES = re.compile(" × |then | in a corridor| after a failure| to leave | in reach")
PACE_PRIOR = 20.0
"""A player's pace is drawn towards the usual pace, as if they had also walked so many seconds of
route at that pace."""
SWEEPS = 4
"""Returns rest on the values of later states, so the two are fitted in turn so many times."""

Vector = NDArray[np.float64]


class TrainingGame(NamedTuple):
    """One training game."""

    attempts: Sequence[Attempt]
    costs: Sequence[float]
    """From each utterance to the next, in seconds or their worth."""
    won: bool


def fit_weights(
    games: Sequence[TrainingGame], ages: Sequence[int], settings: Settings
) -> dict[str, dict[str, float]]:
    """`ages` says how many rounds ago each game was played. Older play counts for less."""
    attempts = [attempt for game in games for attempt in game.attempts]
    weight = np.repeat(settings.fading ** np.array(ages), [len(game.attempts) for game in games])
    cost = np.array([each for game in games for each in game.costs])
    last = np.cumsum([len(game.attempts) for game in games]) - 1
    to_go = np.array([attempt.to_go for attempt in attempts])
    gain = to_go - np.append(to_go[1:], 0.0)
    gain[last] = to_go[last] * [game.won for game in games]
    reward = gain * _paces(games, gain, cost, last, settings) - cost

    states, _ = _matrix([attempt.state for attempt in attempts])
    tried, names = _matrix([attempt.tried for attempt in attempts])
    design, value = sparse.hstack([states, tried]).tocsr(), np.zeros(len(attempts))
    prior = np.array([_price(name.partition(":")[2], settings) for name in names])
    ridge = [RIDGE] * states.shape[1] + [FINE_RIDGE if _REFINES.search(n) else RIDGE for n in names]
    for _ in range(SWEEPS):
        returns = _returns(reward, value, set(last), settings.trace)
        fitted = _ridge(design, returns - tried @ prior, weight, ridge)
        value = states @ fitted[: states.shape[1]]
    found = dict(zip(names, fitted[states.shape[1] :] + prior, strict=True))

    wordings, names = _matrix([tried for attempt in attempts for tried, _ in attempt.wordings])
    earned = np.array([each for attempt in attempts for _, each in attempt.wordings])
    weight = np.repeat(weight, [len(attempt.wordings) for attempt in attempts])
    if len(earned):
        found |= zip(names, _ridge(wordings, earned - earned.mean(), weight), strict=True)
    weights: dict[str, dict[str, float]] = {}
    for key in sorted(found):
        head, _, name = key.partition(":")
        # Rounded, so that the last bits of a platform's arithmetic do not reach a policy.
        if rounded := round(float(found[key]), 3):
            weights.setdefault(head, {})[name] = rounded
    return weights


def _paces(
    games: Sequence[TrainingGame],
    gain: Vector,
    cost: Vector,
    last: NDArray[np.intp],
    settings: Settings,
) -> Vector:
    """For each attempt, what a faultless second of the route costs the player of its game.

    Against one pace for all, whatever covers much ground would look bad for a slow player.
    """
    first = np.append(0, last[:-1] + 1)
    lost = np.array([not game.won for game in games])
    spent = np.add.reduceat(cost, first) - lost * settings.loss_cost
    covered = np.maximum(np.add.reduceat(gain, first), 0.0)
    usual = spent.sum() / max(covered.sum(), 1.0)
    own = (spent + usual * PACE_PRIOR) / (covered + PACE_PRIOR)
    return np.repeat(np.where(lost, usual, own), last - first + 1)


def _price(feature: str, settings: Settings) -> float:
    """What a feature earns at once, by the reward's own terms. Its weight starts from this."""
    prices = {"words": -TEN * settings.word_cost, "news": settings.news_reward}
    prices |= {"by a landmark": settings.landmark_reward, "names nothing": -settings.steering_cost}
    return prices.get(feature, 0.0)


def _returns(reward: Vector, value: Vector, last: set[int], trace: float) -> Vector:
    """λ-returns: what really followed, blended with the next state's value."""
    returns = reward.copy()
    for index in reversed(range(len(reward))):
        if index not in last:
            returns[index] += trace * returns[index + 1] + (1 - trace) * value[index + 1]
    return returns


def _matrix(rows: Sequence[Features]) -> tuple[sparse.csr_matrix, list[str]]:
    from sklearn.feature_extraction import DictVectorizer

    vectorizer = DictVectorizer()
    return vectorizer.fit_transform([*rows, {}])[:-1], vectorizer.feature_names_


def _ridge(
    design: sparse.csr_matrix, target: Vector, weight: Vector, ridge: Sequence[float] = (RIDGE,)
) -> Vector:
    weighted = design.multiply(weight[:, None]).T.tocsr()
    gram = (weighted @ design).toarray() + np.eye(design.shape[1]) * ridge
    return np.linalg.solve(gram, weighted @ target)
