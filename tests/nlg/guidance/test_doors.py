"""Doors that look alike, and names for them that hold while the player walks."""

import pytest

from game.engine import Controls
from game.loop import Game
from nlg.guidance.guide import Guide
from nlg.guidance.rules import AllSteps
from nlg.repertoire import EVERYTHING, move
from tests.auditor.games import audit
from tests.nlg.guidance.players import STILL, finish, hold, make_world, said, texts
from worlds.geometry import Pose
from worlds.navigation.ground import ground_of


class Terse(AllSteps):
    kinds = EVERYTHING - {"news"}


class NoTurnFirst(Terse):
    kinds = Terse.kinds - {"leave"}

    def choose(self, slot, options, turn):
        wanted = slot == "level" and "high" in options
        return "high" if wanted else super().choose(slot, options, turn)


def guided(plan, rest, menus=None, chooser=Terse):
    on_menu = None if menus is None else menus.append
    return Game(make_world(plan, rest), Guide(lambda seed: chooser(), on_menu))


def won_truthfully(game):
    return (finish(game).outcome, audit(game.world, game.events)) == ("won", [])


def first_steps(menu):
    return [way.steps[0] for way in menu.ways]


HALL = "hhhhhhhhhhhh hhhhhhhhhhhh aabbccddeeff aabbccddeeff"
SIX_DOORS = """
    start: {{at: [0.5, 0.9], facing: east}}
    rooms: {rooms}
    doors:
      a: {{at: [0.5, 2]}}
      b: {{at: [2.5, 2]}}
      c: {{at: [4.5, 2]}}
      d: {{at: [6.5, 2]}}
      e: {{at: [8.5, 2]}}
      f: {{at: [10.5, 2]}}
    buttons: {{goal: {{at: [{x}, 4], wall: south, colour: blue}}}}
    safe: {{at: [0.5, 0], wall: north, code: [goal]}}
"""


@pytest.mark.parametrize(("x", "name"), [(10.5, "last"), (8.5, "second-last")])
def test_a_door_near_the_end_of_a_hall_is_counted_from_there(x, name):
    game = guided(HALL, SIX_DOORS.format(x=x, rooms="{}"))
    assert game.text.startswith(f"Hello! Go through the {name} door on your right")
    assert won_truthfully(game)


def test_a_room_of_which_only_a_speck_shows_is_not_named_by_its_colour():
    menus = []
    game = guided(HALL, SIX_DOORS.format(x=10.5, rooms="{f: {colour: green}}"), menus)
    assert "into" not in map(move, first_steps(menus[0]))
    game.pose = Pose(8.5, 0.9, 100)
    hold(game, STILL, 1).step(Controls(help=True))
    assert "green" in [step.thing.colour for step in first_steps(menus[-1]) if step.thing]


SIDE_BY_SIDE = """
    start: {{at: [1, 3.5], facing: north}}
    doors: {{left: {{at: [0.5, 1]}}, right: {{at: [1.5, 1], closed: {shut}}}}}
    buttons: {{goal: {{at: [0, 0.5], wall: west, colour: blue}}}}
    safe: {{at: [0.5, 5], wall: south, code: [goal]}}
"""


def test_one_of_two_doors_side_by_side_is_named_by_their_wall():
    game = guided("ab hh hh hh hh", SIDE_BY_SIDE.format(shut="false"))
    assert game.text.startswith("Hello! Go through the left-hand door in the far wall")
    assert won_truthfully(game)


def test_the_next_room_is_not_said_with_a_shut_door_in_view():
    menus = []
    guided("ab hh hh hh hh", SIDE_BY_SIDE.format(shut="true"), menus)
    assert "into" not in map(move, first_steps(menus[0]))
    assert all(step.thing.open for step in first_steps(menus[0]) if step.move == "through")


def test_nobody_is_walked_into_the_post_between_two_doorways():
    game = guided("ab hh hh hh hh", SIDE_BY_SIDE.format(shut="false"))
    assert ground_of(game.sight, game.state).room_to_walk((1.0, 1.7), 2) < 0.7


CROSSROADS = """
    start: {at: [4.5, 1.5], facing: north}
    doors: {west: {at: [3, 1.5]}, east: {at: [6, 1.5]}}
    buttons: {goal: {at: [9, 1.5], wall: east, colour: blue}}
    safe: {at: [7.5, 0], wall: north, code: [goal]}
"""


def test_a_side_that_led_into_a_wrong_room_is_not_tried_again():
    menus = []
    game = guided("aaabbbccc " * 3, CROSSROADS, menus, NoTurnFirst)
    assert "the door on your right" in game.text
    for pose in (Pose(2.5, 1.5, 270), Pose(3.5, 1.5, 0)):
        game.pose = pose
        hold(game, STILL, 3.5)
    assert "Wrong room." in texts(game)[1]
    assert len(menus) == 3
    assert not any(step.thing and step.thing.cue for step in first_steps(menus[-1]))


def test_nothing_is_named_at_the_moment_when_a_doorway_is_crossed():
    for offset in range(12):
        game = guided("aaabbbccc " * 3, CROSSROADS)
        game.pose = Pose(5.9, 1.5, 270)
        hold(game, STILL, offset / 60)
        game.pose = game.pose._replace(x=5.2 + offset / 40)
        hold(game, Controls(move=1), 3)
        places = [event.data["x"] for event in said(game) if event.data["steps"]]
        assert not any(2.99 <= x <= 3.15 for x in places)


def test_help_with_a_turn_and_a_door_goes_on_to_say_something_else():
    rest = """
        start: {at: [1.5, 0.6], facing: north}
        doors: {one: {at: [0.5, 4]}, two: {at: [2.5, 4]}}
        buttons: {goal: {at: [0, 4.5], wall: west, colour: blue}}
        safe: {at: [0, 1.5], wall: west, code: [goal]}
    """
    game = guided("hhh hhh hhh hhh a.b", rest)
    hold(game, STILL, 3).step(Controls(help=True))
    first, answer = texts(game)
    assert first.startswith("Hello! Turn around, go through the right-hand door in the far wall")
    assert answer == "Try this: turn round and go two steps forward."


def test_a_door_that_has_come_to_lie_on_the_other_side_is_named_again():
    rest = """
        start: {at: [0.5, 0.5], facing: east}
        doors: {out: {at: [3.5, 5]}}
        alarms: {x: {at: [1.5, 2.5]}, y: {at: [2.5, 2.5]}, z: {at: [2.5, 3.5]}}
        buttons: {goal: {at: [3.5, 6], wall: south, colour: blue}}
        safe: {at: [0.5, 0], wall: north, code: [goal]}
    """
    game = guided("aaaaa " * 5 + "...b.", rest, chooser=NoTurnFirst)
    assert "around the alarm tiles and go through the door on your right" in game.text
    hold(game, STILL, 4)
    game.pose = Pose(0.5, 3.0, 180)
    hold(game, Controls(move=0.2), 1)
    assert "on your right" not in game.text


def test_wrong_room_does_not_stay_up_once_the_player_is_back_on_their_way():
    game = guided("aaabbbccc " * 3, CROSSROADS)
    game.pose = Pose(2.5, 1.5, 270)
    assert "Wrong room." in hold(game, STILL, 2).text
    game.pose = Pose(2.5, 1.5, 90)
    assert "Wrong room." not in hold(game, Controls(move=1), 1.5).text
    assert game.pose.x < 5


def test_a_press_is_not_joined_on_while_a_button_like_it_is_in_view():
    rest = """
        start: {{at: [1.5, 2.5], facing: north}}
        doors: {{east: {{at: [3, 2.5]}}}}
        buttons:
          goal: {{at: [6, 2.5], wall: east, colour: green}}
          decoy: {{at: [1.5, 0], wall: north, colour: {colour}}}
        safe: {{at: [4.5, 0], wall: north, code: [goal]}}
    """
    first = {
        colour: guided("aaabbb " * 4, rest.format(colour=colour)).text
        for colour in ("red", "green")
    }
    assert first["red"].endswith("press the green button.")
    assert "button" not in first["green"]


def test_help_among_armed_tiles_gives_a_step_and_not_another_name_for_the_door():
    rest = """
        start: {at: [0.5, 1.5], facing: east}
        rooms: {b: {colour: green}}
        doors: {out: {at: [5, 1.5]}}
        alarms: {x: {at: [2.5, 1.5]}}
        buttons: {goal: {at: [6, 0.5], wall: east, colour: blue}}
        safe: {at: [0.5, 0], wall: north, code: [goal]}
    """
    game = guided("aaaaab " * 3, rest)
    hold(game, STILL, 3).step(Controls(help=True))
    first, answer = texts(game)
    assert "around the alarm tile" in first
    assert "around" not in answer
