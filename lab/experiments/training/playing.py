"""Training by playing: rounds of simulated games in the engine, each followed by a new fit."""

import math
import zlib
from bisect import bisect_left
from collections.abc import Callable, Collection, Mapping
from dataclasses import asdict, replace
from functools import lru_cache
from typing import Any, NamedTuple

from joblib import Parallel, delayed

from files.fingerprint import fingerprint
from game.followers.crowd import Population
from game.followers.follower import SimulatedFollower
from game.loop import Game
from game.observer import play_follower
from game.settings import GameSettings
from lab.experiments.training.menus import menu_fingerprint
from nlg.learning.exploring import Explorer
from nlg.learning.linear import LinearPolicy
from nlg.learning.regression import TrainingGame, fit_weights
from nlg.learning.reward import Reward
from nlg.learning.settings import PAPER, Settings
from nlg.repertoire import EVERYTHING
from nlg.utterance import REACTIONS
from nlg.wording.spaces import Spaces
from worlds.format import TRAINING, load_world
from worlds.generate import DIFFICULTIES, generate_world, without_colours
from worlds.model import World

ROUNDS = 6
GAMES_A_WORLD = 4
"""A world's routes are planned once for so many games."""
UTTERANCES_A_GAME = 45
"""About so many are said while exploring. It only sizes a round's first batch of games."""
GENERATED_FROM = 1_000_000
"""The seeds of generated training worlds start here, far from any that a benchmark uses."""
GAME = GameSettings(time_limit=600)


class Lessons(NamedTuple):
    """What a policy is learnt from."""

    settings: Settings
    spaces: Spaces
    population: Population = Population()
    origin: Mapping[str, Any] = {}
    """Where these came from, to be saved with the policy."""


def train_by_playing(
    lessons: Lessons,
    shared: Collection[str],
    seed: int,
    jobs: int = -1,
    progress: Callable[[int], object] = lambda done: None,
) -> tuple[LinearPolicy, list[TrainingGame]]:
    """The policy, and the last round's games. The result does not depend on `jobs`."""
    settings, spaces = lessons.settings, lessons.spaces
    origin = {
        "shared": sorted(shared),
        "seed": seed,
        "settings": asdict(settings),
        "crowd": asdict(lessons.population),
        "spaces": {"source": spaces.source, "fingerprint": fingerprint(spaces.to_json())},
        "menu": menu_fingerprint(),
    }
    policy = LinearPolicy({}, origin | dict(lessons.origin), EVERYTHING)
    games: list[TrainingGame] = []
    rounds: list[int] = []
    said = worlds = 0
    with Parallel(jobs, return_as="generator") as parallel:
        for number in range(ROUNDS):
            while (left := settings.episodes * (number + 1) / ROUNDS - said) > 0:
                wanted = math.ceil(left / UTTERANCES_A_GAME)
                shares = range(wanted, 0, -GAMES_A_WORLD)
                batch = [(worlds + n, min(each, GAMES_A_WORLD)) for n, each in enumerate(shares)]
                worlds += len(batch)
                for played in parallel(delayed(_play)(policy, lessons, seed, *b) for b in batch):
                    games += played
                    rounds += [number] * len(played)
                    said += sum(len(game.attempts) for game in played)
                    progress(min(said, settings.episodes))
            ages = [rounds[-1] - each for each in rounds]
            policy = replace(policy, weights=fit_weights(games, ages, settings))
    return policy, games[rounds.index(rounds[-1]) :]


def _training_world(seed: int, number: int) -> World:
    """One in four is a shipped one. Of the generated ones, one in three has no coloured rooms."""
    if number % 4 == 0:
        return _shipped(TRAINING[number // 4 % len(TRAINING)])
    difficulty = list(DIFFICULTIES)[number // 4 % len(DIFFICULTIES)]
    world = generate_world(GENERATED_FROM * (1 + abs(seed)) + number, "medium", difficulty)
    return without_colours(world) if number % 4 == 1 else world


_shipped = lru_cache(len(TRAINING))(load_world)


def _play(
    policy: LinearPolicy, lessons: Lessons, seed: int, number: int, games: int
) -> list[TrainingGame]:
    world, settings = _training_world(seed, number), lessons.settings
    reward = Reward(settings, lessons.spaces, (1 / len(REACTIONS),) * len(REACTIONS))
    played = []
    for repeat in range(games):
        own_seed = zlib.crc32(f"{seed} {number} {repeat}".encode())
        explorer, (_, traits) = Explorer(policy, reward), lessons.population.member(own_seed)
        game = play_follower(
            Game(world, explorer, GAME, own_seed), SimulatedFollower(traits, own_seed)
        )
        if game.failure:
            raise game.failure
        played.append(
            TrainingGame(explorer.attempts, _costs(game, explorer, settings), game.outcome == "won")
        )
    return played


def _costs(game: Game, explorer: Explorer, settings: Settings) -> list[float]:
    """What a study would measure between each utterance and the next, as seconds."""
    attempts = explorer.attempts
    times = [attempt.t for attempt in attempts]
    costs = [
        end
        - attempt.t
        + settings.word_cost * attempt.words
        - settings.news_reward * attempt.news
        - settings.landmark_reward * attempt.by_landmark
        + settings.steering_cost * attempt.steers
        for attempt, end in zip(attempts, (*times[1:], game.t), strict=True)
    ]
    # A study's own PARADISE weights scale the prices, as against the paper's.
    success = settings.success_weight / PAPER.success_weight
    turns = settings.user_turns_weight / PAPER.user_turns_weight
    prices = dict.fromkeys(("hesitation", "help"), settings.user_turn_cost * turns)
    prices |= dict.fromkeys(
        ("false_press", "false_navigation"), settings.false_action_cost * success
    )
    for event in game.events:
        if event.kind in prices:
            costs[max(0, bisect_left(times, event.t) - 1)] += prices[event.kind]
    costs[-1] += settings.loss_cost * success * (game.outcome != "won")
    return costs
