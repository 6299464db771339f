"""Released names do what they did, and do not merely exist."""

from importlib import import_module
from unittest import mock

import pytest
from nlg.guidance.course import Course
from nlg.guidance.ground import ground_of
from nlg.guidance.scene import Scene
from nlg.guidance.waymarks import Memory, Waymarks
from nlg.guidance.ways import ways_on

from game.view.widgets.buttons import Options
from tests.nlg.guidance.players import make_world, new_game
from worlds.dimensions import Motion

TWO_ROOMS = """
start: {at: [1.5, 1.5], facing: east}
doors: {d: {at: [4, 1.5]}}
buttons: {b: {at: [6.5, 0], wall: north, colour: red}}
safe: {at: [5.5, 3], wall: south, code: [b]}
"""


@pytest.mark.parametrize("crossed", [False, True])
def test_a_door_between_rooms_that_were_crossed_leads_back(crossed):
    game = new_game(make_world("aaaabbbb " * 3, TWO_ROOMS))
    scene = Scene(game.sight, game.state, game.pose)
    course = Course(ground_of(game.sight, game.state), game.pose.at, ("d",), (6.5, 1.0))
    memory = Memory(crossings={frozenset("ab")} if crossed else set())
    given = scene, course, scene.marks["b"], memory, Motion()
    first_legs = [legs[0] for legs in ways_on(*given, "short").values()]
    for legs in (Waymarks(*given).legs(), first_legs):
        assert {leg.step.back for leg in legs if leg.step.move == "through"} == {crossed}


def test_each_digit_chooses_a_point_by_itself_and_zero_is_ten():
    scale = Options([str(point) for point in range(1, 11)])
    chosen = [(scale.choose_by_digit(digit), scale.chosen) for digit in "120"]
    assert chosen == [(True, 0), (True, 1), (True, 9)]


def test_a_constant_that_is_set_by_its_released_path_takes_effect(monkeypatch):
    home = import_module("lab.records.storage.writer")
    before = home.INTERVAL
    with mock.patch("lab.records.writer.INTERVAL", 9):
        with monkeypatch.context() as inner:
            inner.setattr("lab.records.writer.INTERVAL", 7)
            assert home.INTERVAL == 7
        assert home.INTERVAL == 9
    assert before == home.INTERVAL
