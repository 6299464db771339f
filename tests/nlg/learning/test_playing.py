"""Learning weights from games, and the estimate of the player that they are crossed with."""

import random
from dataclasses import replace

import pytest

from game.followers.crowd import FLUENT, OVERLOADED, Population
from game.followers.follower import SimulatedFollower
from game.loop import Game
from game.observer import play_follower
from nlg.content import Context, Description, Facts, PlayerEstimate, Step, Way
from nlg.guidance.guide import Guide
from nlg.guidance.rules import AllSteps
from nlg.hierarchy.decisions import read_decisions
from nlg.hierarchy.generate import generate
from nlg.hierarchy.turn import Dialogue
from nlg.learning.exploring import Attempt
from nlg.learning.linear import LinearPolicy
from nlg.learning.regression import TrainingGame, fit_weights
from nlg.learning.settings import PLAY
from nlg.learning.training import SHARED
from nlg.repertoire import EVERYTHING
from nlg.utterance import Checkpoint
from worlds.format import load_world

IN = Checkpoint("enter", "g")
BACK = Step("destination", "return", IN, 9.0, thing=Description("g", "room", "green"), back=True)
DOOR = Step("path", "through", IN, 3.0, thing=Description("d", "door"))
MENU = Context("done", "b", Facts(), ways=tuple(Way("short", "high", (s,)) for s in (BACK, DOOR)))
WEIGHTS = {"way": {"place": 1.0, "place × places": 2.0}}


def test_the_fit_finds_what_a_choice_costs_and_is_not_misled_by_where_it_was_made():
    """Long words cost 2 s. They are chosen mostly where the game is 10 s quicker anyway."""
    rng, games = random.Random(0), []
    for _ in range(150):
        attempts, costs = [], []
        for step in range(20):
            easy = rng.random() < 0.5
            chance = 0.8 if easy else 0.2
            chosen = rng.random() < chance
            attempts.append(
                Attempt(0.0, 20.0 - step, {"always": 1.0}, {"way:long": chosen - chance})
            )
            costs.append(12 - 10 * easy + 2 * chosen + rng.gauss(0, 1))
        games.append(TrainingGame(attempts, costs, won=True))
    weights = fit_weights(games, [0] * len(games), PLAY)
    assert weights["way"]["long"] == pytest.approx(-2, abs=0.7)


@pytest.mark.parametrize(
    ("sharing", "places", "text"),
    [
        ("joint", 0.8, "Go back to the green room."),
        ("joint", 0.4, "Go through the door."),
        ("isolated", 0.4, "Go back to the green room."),
    ],
)
def test_only_joint_agents_spare_places_to_a_player_who_loses_them(sharing, places, text):
    policy = LinearPolicy({}, {"shared": sorted(SHARED[sharing])}, EVERYTHING, WEIGHTS)
    menu = replace(MENU, player=PlayerEstimate(places=places))
    assert generate(menu, Dialogue(), policy).text == text


def test_a_choice_is_logged_with_the_features_that_made_it():
    policy = LinearPolicy({}, {"shared": sorted(SHARED["joint"])}, EVERYTHING, WEIGHTS)
    turn = generate(replace(MENU, player=PlayerEstimate(places=0.4)), Dialogue(), policy)
    [opening] = (each for each in read_decisions(turn.decisions) if each.slot == "opening")
    assert opening.grounds.values == [-2.2, 0.0]
    assert opening.grounds.state == {"place × places": "+3.20", "place": "-1.00"}


def test_the_estimate_tells_a_fluent_player_from_an_overloaded_one():
    def estimate(traits):
        menus = []
        game = Game(load_world("train-1"), Guide(lambda seed: AllSteps(), menus.append))
        play_follower(game, SimulatedFollower(traits, 0))
        return menus[-1].player

    fluent, overloaded = estimate(FLUENT), estimate(replace(OVERLOADED, endurance=900))
    assert fluent.lag < overloaded.lag - 0.5
    assert fluent.span > overloaded.span + 5


def test_the_crowd_is_drawn_anew_for_each_game_and_spans_its_range():
    loads, traits = zip(*map(Population().member, range(200)), strict=True)
    assert Population().member(3) == (loads[3], traits[3])
    assert len({each.span for each in traits}) > 150
    assert min(loads) < 0.1 < 0.9 < max(loads)
    assert all(OVERLOADED.span <= each.span <= FLUENT.span for each in traits)
