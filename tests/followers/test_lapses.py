"""Each of the novice's weaknesses, alone, in a small world."""

import math
from dataclasses import replace

import pytest

from game.followers.follower import SimulatedFollower
from game.followers.knowing.memory import Memory
from game.followers.traits import Traits
from game.loop import Game
from game.observation import Action
from game.observer import play_follower
from game.settings import GameSettings
from tests.followers.house import HOUSE
from tests.followers.test_obeying import Script, happened, play
from worlds.geometry import Pose

BEFORE_REAR = Pose(2.5, 5.9, 180)
ALONG_THE_WALL = Pose(0.5, 5.5, 90)


def test_late_keys_carry_a_turn_and_a_walk_too_far():
    late = Traits(overrun=0.3)
    headings = [play("Turn right.", late, seed, seconds=4).pose.heading for seed in range(20)]
    assert min(headings) >= 88
    assert 105 < sum(headings) / 20 < 125
    ends = [play("Go two steps.", late, seed, ALONG_THE_WALL, 5).pose.x for seed in range(20)]
    assert 2.7 < sum(ends) / 20 < 3.1


class Reckoning(SimulatedFollower):
    """Keeps a second map from the same looks and key presses, for the test to read."""

    def __init__(self, traits, seed):
        super().__init__(traits, seed)
        self.map, self.last = Memory(lambda: True), Action()

    def act(self, observation):
        self.map.update(observation, self.last)
        self.last = super().act(observation)
        return self.last


@pytest.mark.parametrize("seed", range(6))
def test_a_long_push_against_a_bare_wall_does_not_make_it_lose_its_place(seed):
    world, follower = replace(HOUSE, start=Pose(5.5, 1.5, 0)), Reckoning(Traits(overrun=2), seed)
    game = Game(world, Script({0: "Go straight."}), GameSettings(15), seed)
    walked = math.dist(play_follower(game, follower).pose.at, world.start.at)
    assert math.dist(follower.map.place.at, (0.5, 0.5)) == pytest.approx(walked, abs=0.05)


def test_text_missed_on_the_move_is_read_on_coming_to_rest():
    texts = {0: "Go four steps.", 1: "Turn around."}
    game = play(texts, Traits(miss=1), start=ALONG_THE_WALL, seconds=8)
    assert game.pose.x == pytest.approx(4.5, abs=0.2)
    assert game.pose.heading == pytest.approx(270, abs=3)


def test_a_longer_text_is_skimmed_more_often_and_loses_its_qualifiers():
    def wrong(text):
        games = (play(text, Traits(skim=0.5), seed, seconds=7) for seed in range(40))
        pressed = [happened(game, "press")[0] for game in games]
        assert set(pressed) <= {"top1", "top2", "top3", "low1", "low3"}
        return sum(button != "top1" for button in pressed)

    long = "Well done, that is it. Now please go ahead and press the left blue one in the top row."
    assert wrong(long) > 1.5 * wrong("Top left blue button.") > 0


@pytest.mark.parametrize("traits", [Traits(impulse=1), Traits(guess=1)])
@pytest.mark.parametrize(
    ("text", "pressed"),
    [
        ("Wait.", ["rear"]),
        ("Don't press the yellow button.", []),
        ("Don't press any buttons.", []),
        ("Don't press the red button.", ["rear"]),
    ],
)
def test_presses_a_button_before_it_unless_warned_of_that_one(traits, text, pressed):
    assert happened(play(text, traits, start=BEFORE_REAR, seconds=8), "press") == pressed


def test_a_warning_fades():
    game = play("Don't press the yellow button.", Traits(guess=1, recall=10), start=BEFORE_REAR)
    assert [event.t > 10 for event in game.events if event.kind == "press"] == [True]


def test_a_warning_replaced_before_it_is_read_is_not_heeded():
    texts = {0: "Don't press the yellow button.", 0.4: "Wait."}
    game = play(texts, Traits(words_a_minute=200, guess=1), start=BEFORE_REAR)
    assert happened(game, "press") == ["rear"]


def test_a_button_that_was_asked_for_is_pressed_once():
    game = play("Press the yellow button.", Traits(impulse=1, guess=1), start=BEFORE_REAR)
    assert happened(game, "press") == ["rear"]


@pytest.mark.parametrize(("told", "reason"), [(2, "time_limit"), (12, "alarm_tile")])
def test_a_warning_of_alarms_is_heeded_for_a_while(told, reason):
    texts = {0: "Mind the alarm.", told: "Turn around and go straight."}
    game = play(texts, Traits(overlook=1, heed=10), start=Pose(3.5, 6.5, 180))
    assert game.reason == reason


def test_giving_up_cancels_the_game():
    game = play("Wait.", Traits(endurance=10), seconds=60)
    assert game.events[-1].data == {"outcome": "cancelled", "reason": "cancelled"}
    assert 4 < game.t < 25


def test_progress_puts_off_giving_up_and_blame_hastens_it():
    def lasts(texts):
        return play(texts, Traits(endurance=40), start=BEFORE_REAR, seconds=200).t

    idle, press = lasts("Wait."), {20: "Press the yellow button."}
    assert lasts(press | {22: "Good."}) == pytest.approx(idle + 20, abs=3)
    assert lasts(press | {22: "Wrong button."}) < idle
