"""Directions as a person gives them, each tried in a small house."""

import math

import pytest

from game.followers.traits import Traits
from tests.followers.house import play, room
from tests.followers.test_obeying import happened
from worlds.geometry import wrap

INTO_GREEN = "Go into the green room."
BEFORE_THE_BLUES = (1.3, 1.5, 270)


@pytest.mark.parametrize(
    ("start", "texts", "ends_in"),
    [
        ((2.5, 5.0, 90), ["Turn left and go through the door."], "g"),
        ((3.5, 5.3, 180), ["Turn around and go into the green room."], "g"),
        ((3.0, 6.0, 270), ["Go through the door on your left."], "h"),
        ((1.5, 6.0, 90), ["Go into the green room on your left."], "g"),
        ((1.5, 6.5, 0), ["Go through the door behind you."], "h"),
        ((1.5, 6.5, 0), ["Go into the room with the plant."], "g"),
        ((1.5, 6.0, 90), ["Enter the room with the plant, on your left."], "g"),
        ((1.5, 6.5, 0), ["Go through the door by the plant, behind you."], "s"),
        ((4.5, 7.5, 0), ["Leave this room."], "h"),
        ((1.5, 6.5, 0), [INTO_GREEN, "Go back the way you came."], "s"),
        ((1.5, 6.5, 0), [INTO_GREEN, "Turn around.", "Take the other door."], "k"),
        ((1.5, 3.0, 180), ["Go through the door, then through the door opposite."], "h"),
        ((2.5, 8.5, 90), ["Take the first door on your left."], "a"),
        ((2.5, 9.0, 110), ["Take the third door on your left."], "c"),
        ((10.5, 8.5, 270), ["Go through the first doorway on your left."], "d"),
        ((10.5, 9.5, 270), ["Go through the fourth door on your right."], "s"),
        ((0.5, 8.5, 90), ["Take the last door on your left."], "c"),
        ((10.5, 9.5, 270), ["Take the last door on your right."], "s"),
        ((10.5, 9.5, 270), ["Take the second-last door on your right."], "a"),
        ((6.5, 9.3, 80), ["Go through the door in the far wall."], "l"),
        ((7.9, 9.2, 10), ["Go through the right-hand open door in the far wall."], "c"),
        ((5.5, 1.5, 0), ["Follow the corridor into the next room."], "w"),
        ((9.5, 2.5, 180), ["Walk around the alarm tiles and go through the door ahead."], "l"),
    ],
)
def test_ends_in_the_room_meant(start, texts, ends_in):
    game = play(*texts, start=start)
    assert (room(game), game.outcome) == (ends_in, "timeout")


@pytest.mark.parametrize(
    ("start", "text", "pose"),
    [
        ((8.5, 1.5, 0), "Follow the corridor to the junction.", (5.5, 2.5, 180)),
        ((8.5, 0.5, 0), "Turn left and follow the hallway to the junction.", (5.5, 2.5, 180)),
        ((5.5, 4.5, 90), "Follow the corridor to the end.", (7.5, 4.5, 90)),
        ((5.5, 0.5, 90), "Follow the corridor to the end.", (8.5, 2.5, 180)),
        ((5.5, 4.5, 20), "Go to the end of the corridor and turn right.", (5.5, 0.5, 90)),
        ((5.5, 0.5, 180), "Take the second right.", (5.5, 4.5, 270)),
        ((0.5, 8.5, 100), "Go to the far wall.", (10.5, 8.5, 90)),
        ((4.5, 8.6, 100), "Go past the couch.", (8.2, 8.6, 90)),
        ((0.5, 8.6, 100), "Turn left at the lamp.", (3.5, 8.6, 0)),
        ((0.5, 9.5, 90), "Turn left at the lamp.", (2.5, 9.5, 0)),
        ((3.0, 3.0, 270), "Go to the blue buttons.", (1.35, 1.5, 270)),
        ((2.5, 3.5, 20), "Go up to the blue buttons on your left.", (1.35, 1.5, 270)),
    ],
)
def test_ends_on_the_spot_meant(start, text, pose):
    game = play(text, start=start)
    assert math.dist(game.pose.at, pose[:2]) < 0.3
    assert abs(wrap(game.pose.heading - pose[2])) < 12
    assert not happened(game, "press")


@pytest.mark.parametrize(
    ("start", "texts", "pressed"),
    [
        ((2.5, 5.0, 300), ["Turn around and press the red button by the lamp."], ["lit"]),
        ((2.5, 5.5, 272), ["Press the red button on your left."], ["lit"]),
        ((2.0, 1.5, 20), ["Press the left blue button, on your left."], ["blue1"]),
        ((2.0, 1.5, 160), ["Press the right blue button, on your right."], ["blue3"]),
        ((1.0, 1.5, 90), ["Press the left blue button, behind you."], ["blue1"]),
        ((1.5, 6.5, 0), ["Go through the door and press the middle blue button."], ["blue2"]),
        ((5.5, 4.5, 90), ["Follow the corridor to the end and press the yellow button."], ["end"]),
        ((9.5, 8.5, 90), ["Go through the door ahead and press the blue button."], ["hidden"]),
        ((9.5, 2.5, 90), ["Walk around the alarm tiles and press the green button."], ["far"]),
        (BEFORE_THE_BLUES, ["Yes, that one."], ["blue2"]),
        ((1.3, 1.5, 290), ["Yes, that blue one."], ["blue3"]),
        (BEFORE_THE_BLUES, ["Not that one. Press the one to its left."], ["blue1"]),
        (BEFORE_THE_BLUES, ["Not that one. Click the blue one to its right."], ["blue3"]),
        (
            BEFORE_THE_BLUES,
            ["Press the left one.", "Wrong button. Press the one to its right."],
            ["blue1", "blue2"],
        ),
    ],
)
def test_presses_the_button_meant(start, texts, pressed):
    game = play(*texts, start=start, each=25)
    assert (happened(game, "press"), game.outcome) == (pressed, "timeout")


def test_takes_the_trophy_behind_it():
    texts = (
        "Press the yellow button.",
        "Go into the blue room behind you, then through the door opposite.",
        "Turn left and take the first door on your right.",
        "Turn around.",
        "The safe is open! Take the trophy behind you.",
    )
    assert play(*texts, start=(2.0, 2.0, 0)).outcome == "won"


def test_news_does_not_interrupt_a_walk():
    texts = ("Follow the corridor to the junction.", "That opened a door. Two more buttons.")
    game = play(*texts, start=(8.5, 1.5, 0), each=5)
    assert math.dist(game.pose.at, (5.5, 2.5)) < 0.3


def test_being_told_of_the_wrong_room_ends_a_walk():
    game = play("Go to the far wall.", "Wrong room.", start=(0.5, 8.5, 90), each=3)
    assert game.pose.x == pytest.approx(4.4, abs=0.2)


@pytest.mark.parametrize(
    ("warning", "reason"),
    [("", "alarm_tile"), ("Careful: alarm tiles behind the door.", "time_limit")],
)
def test_a_warning_holds_for_tiles_not_yet_seen(warning, reason):
    text = f"{warning} Follow the corridor into the next room, then go straight."
    assert play(text, start=(5.5, 1.5, 0), traits=Traits(overlook=1)).reason == reason
