"""What the guide does for a player who slips, or has armed tiles about them."""

from dataclasses import replace

import pytest

from game.engine import Controls
from game.loop import Game
from nlg.guidance.guide import Guide
from nlg.guidance.history import History
from nlg.guidance.menu.door_steps import door_steps
from nlg.guidance.menu.goal_steps import goal_step
from nlg.guidance.menu.metric_steps import steps_ahead
from nlg.guidance.menu.standpoint import Standpoint
from nlg.guidance.reference.view import View
from nlg.guidance.rules import AllSteps
from nlg.repertoire import EVERYTHING, PLACES, move
from tests.auditor.games import audit
from tests.nlg.guidance.players import STILL, finish, hold, make_world, new_game, said, texts
from worlds.generate import DIFFICULTIES, generate_world
from worlds.geometry import Pose
from worlds.navigation.course import Course
from worlds.navigation.ground import ground_of


class Terse(AllSteps):
    kinds = EVERYTHING - {"news", "face_group"}


def terse(world, menus=None):
    return Game(world, Guide(lambda seed: Terse(), menus.append if menus is not None else None))


def pressed(game, button, pose):
    game.pose = Pose(*pose)
    hold(game, STILL, 1).step(Controls(click=button))
    return game


BLOCK = """
    start: {{at: [2.5, 2.5], facing: {facing}}}
    buttons:
      b0: {{at: [2.25, 0], wall: north, colour: red, height: 0.65}}
      b1: {{at: [2.75, 0], wall: north, colour: red, height: 0.65}}
      b2: {{at: [2.25, 0], wall: north, colour: red, height: 0.35}}
      b3: {{at: [2.75, 0], wall: north, colour: red, height: 0.35}}
      stray: {{at: [5, 2.5], wall: east, colour: blue}}
    safe: {{at: [2.5, 4], wall: south, code: [b0]}}
"""


def test_a_button_of_a_block_is_named_as_it_will_look_after_the_turn():
    game = terse(make_world("aaaaa " * 4, BLOCK.format(facing="east")))
    assert game.text == "Hello! Turn left and press the left red button in the top row."
    assert audit(finish(game).world, game.events) == []


def test_only_one_who_has_pressed_unasked_is_told_to_leave_the_others_alone():
    world = make_world("aaaaa " * 4, BLOCK.format(facing="east"))
    game = finish(pressed(terse(world), "stray", (4, 2.5, 90)))
    assert texts(game)[-2].endswith("in the top row. Don't touch the other buttons.")
    assert audit(world, game.events) == []
    mistaken = terse(make_world("aaaaa " * 4, BLOCK.format(facing="north")))
    assert "touch" not in " ".join(texts(finish(pressed(mistaken, "b1", (2.5, 1.2, 0)))))


LONG_ROW = """
    start: {at: [2.5, 2.0], facing: north}
    buttons:
      b1: {at: [1.6, 0], wall: north, colour: red}
      b2: {at: [2.2, 0], wall: north, colour: red}
      b3: {at: [2.8, 0], wall: north, colour: red}
      b4: {at: [3.4, 0], wall: north, colour: red}
    safe: {at: [2.5, 4], wall: south, code: [b2]}
"""


@pytest.mark.parametrize(("heading", "counted"), [(0, True), (16, False)])
def test_a_row_is_not_counted_from_an_end_that_is_at_the_edge_of_the_screen(heading, counted):
    menus = []
    terse(replace(make_world("aaaaa " * 4, LONG_ROW), start=Pose(2.5, 2, heading)), menus)
    places = [name.position for name in menus[-1].descriptions if name.position]
    assert any(place.side == "left" for place in places) == counted


def test_a_name_that_has_passed_to_a_neighbour_is_replaced_before_it_is_read():
    game = terse(make_world("aaaaa " * 4, LONG_ROW))
    assert game.text.endswith("the second red button from the left.")
    game.pose = Pose(2.5, 2, 27)
    hold(game, STILL, 2.45)
    assert len(texts(game)) == 2
    assert len(texts(hold(game, STILL, 3))) == 2
    assert audit(game.world, game.events) == []


def test_a_wrong_press_is_not_answered_with_the_same_words_while_a_better_view_is_to_be_had():
    rest = """
        start: {at: [0.6, 3.4], facing: north}
        buttons:
          far: {at: [0, 1.55], wall: west, colour: green}
          middle: {at: [0, 2.0], wall: west, colour: green}
          near: {at: [0, 2.45], wall: west, colour: green}
        safe: {at: [2.5, 4], wall: south, code: [far]}
    """
    game = terse(make_world("aaaaa " * 4, rest))
    game.pose = Pose(0.6, 3.4, 330)
    hold(game, STILL, 3.5)
    assert game.text.endswith("the rightmost green button.")
    game.step(Controls(click="near"))
    assert game.text == "Wrong button. Go to the green buttons."
    assert hold(game, Controls(turn=0.05), 3).text == "Wrong button. Go to the green buttons."


def test_one_who_clicks_the_right_button_from_too_far_is_never_told_not_that_one():
    menus = []
    game = terse(make_world("aaaaa " * 4, LONG_ROW), menus)
    game.pose = Pose(2.8, 1.7, 0)
    hold(game, STILL, 1).step(Controls(click="b2"))
    assert menus[-1].trigger == "too_far"
    assert [name.distractor for name in menus[-1].descriptions] == [None]


ROW_OF_ROOMS = """
    start: {{at: [1.5, 1.5], facing: east}}
    rooms: {{a: {{colour: green}}, b: {{colour: pink}}}}
    doors: {{ab: {{at: [3, 1.5]}}, bc: {{at: [8, 1.5]}}, cd: {{at: [11, 1.5]}}}}
    buttons:
      far: {{at: [14, 1.5], wall: east, colour: blue, arms: {arms}}}
      stray: {{at: [14, 2.2], wall: east, colour: red}}
    safe: {{at: [0, 1.5], wall: west, code: [far]}}
    {more}
"""


def at_the_far_end(menus=None, arms="[]", more=""):
    game = terse(
        make_world("aaabbbbbcccddd " * 3, ROW_OF_ROOMS.format(arms=arms, more=more)), menus
    )
    hold(game, lambda game: Controls(move=game.pose.x < 12.8), 10).step(Controls(click="far"))
    return game


def places_in(menu):
    return {way.steps[0].thing.id for way in menu.ways if move(way.steps[0]) in PLACES}


def test_after_one_place_is_missed_no_other_is_named_until_a_step_is_done():
    menus = []
    game = at_the_far_end(menus)
    assert places_in(menus[-1]) == {"a"}
    hold(game, STILL, 4).step(Controls(help=True))
    assert places_in(menus[-1]) == set()
    game.pose = Pose(10.5, 1.5, 270)
    hold(game, STILL, 8)
    assert [places_in(menu) for menu in menus if menu.trigger == "halfway"] == [{"b"}]


def test_an_alarm_warning_keeps_the_directions_of_one_who_finds_their_own_way():
    game = at_the_far_end(arms="[x]", more="alarms: {x: {at: [4.5, 1.5], armed: false}}")
    hold(game, STILL, 1)
    hold(game, lambda game: Controls(turn=game.pose.heading < 269), 3)
    hold(game, lambda game: Controls(move="Stop" not in game.text), 6)
    [warning] = [text for text in texts(game) if "Stop" in text]
    assert warning.startswith("Stop! Alarm ahead. Walk around the alarm tile and go back")
    assert audit(game.world, game.events) == []


def test_one_who_is_long_on_their_way_back_is_warned_again_before_the_room_with_alarms():
    game = at_the_far_end(arms="[x]", more="alarms: {x: {at: [4.5, 0.5], armed: false}}")
    hold(game, STILL, 1)
    hold(game, lambda game: Controls(turn=game.pose.heading < 269), 3)
    hold(game, lambda game: Controls(move=0.2), 16)
    first, again = said(game)[-2:]
    assert again.data["trigger"] == "danger"
    assert again.data["x"] > 8
    assert "Mind the alarm tiles." in again.data["text"]
    assert first.data["trigger"] == "press"


def test_one_who_cannot_see_the_safe_lane_is_turned_along_it_first():
    rest = """
        start: {at: [0.5, 1.5], facing: east}
        doors: {ab: {at: [4, 1.5]}}
        alarms: {x: {at: [1.5, 1.5]}, y: {at: [1.5, 2.5]}}
        buttons: {b: {at: [6, 1.5], wall: east, colour: blue}}
        safe: {at: [5.5, 0], wall: north, code: [b]}
    """
    game = new_game(make_world("aaaabb " * 3, rest))
    assert "Turn left" in game.text
    assert "around" not in game.text
    assert audit(finish(game).world, game.events) == []


def test_a_lone_armed_tile_is_passed_on_the_side_of_the_route():
    rest = """
        start: {at: [3.8, 1.8], facing: south}
        alarms: {x: {at: [2.5, 1.5]}}
        buttons: {b: {at: [0, 1.5], wall: west, colour: blue}}
        safe: {at: [4.5, 0], wall: north, code: [b]}
    """
    game = new_game(make_world("aaaaaa " * 3, rest))
    for _ in range(4):
        hold(game, STILL, 3).step(Controls(help=True))
    assert len(texts(game)) > 3
    assert audit(game.world, game.events) == []


LANE = """
    start: {at: [0.5, 1.5], facing: east}
    doors: {ab: {at: [5, 0.5]}}
    alarms: {x: {at: [3.5, 1.5]}, y: {at: [0.5, 0.5]}, z: {at: [1.5, 0.5]}}
    buttons: {b: {at: [7, 0.5], wall: east, colour: blue}}
    safe: {at: [6.5, 0], wall: north, code: [b]}
"""


@pytest.mark.parametrize(("stops_at", "warnings"), [(2.5, 0), (2.95, 1)])
def test_one_who_keeps_to_the_safe_lane_is_stopped_only_past_its_bend(stops_at, warnings):
    game = hold(new_game(make_world("aaaaabb aaaaabb", LANE)), STILL, 3)
    assert "around the alarm tiles" in game.text
    hold(game, lambda game: Controls(move=game.pose.x < stops_at), 3)
    assert sum("Stop" in text for text in texts(game)) == warnings


def test_a_door_among_many_is_named_from_a_step_farther_on():
    rest = """
        start: {at: [0.5, 0.9], facing: east}
        doors:
          d1: {at: [0.5, 2]}
          d2: {at: [2.5, 2]}
          d3: {at: [4.5, 2]}
          d4: {at: [6.5, 2]}
          d5: {at: [8.5, 2]}
        buttons: {b: {at: [4.5, 4], wall: south, colour: blue}}
        safe: {at: [5.5, 4], wall: south, code: [b]}
    """
    game = terse(make_world("aaaaaaaaaa aaaaaaaaaa bbccddeeff bbccddeeff", rest))
    assert "one step forward, go through the second door on your right" in game.text
    assert audit(finish(game).world, game.events) == []


def test_the_plea_to_leave_the_others_alone_is_not_repeated_at_once():
    world = make_world("aaaaa " * 4, BLOCK.format(facing="east"))
    game = pressed(terse(world), "stray", (4, 2.5, 90))
    game.pose = Pose(2.5, 2, 0)
    hold(game, STILL, 5)
    assert "Don't touch the other buttons." in " ".join(texts(game))
    pressed(game, "b3", (2.5, 1.2, 0))
    assert game.text.startswith("Wrong button.")
    assert "touch" not in game.text


@pytest.mark.parametrize(("waited", "places"), [(0, {"a"}), (6, set())])
def test_a_stray_press_long_after_a_place_was_named_shows_that_the_player_is_lost(waited, places):
    menus = []
    game = at_the_far_end(menus)
    hold(game, lambda game: Controls(turn=0.01), waited)
    pressed(game, "stray", (12.8, 1.5, 90))
    hold(game, STILL, 1)
    assert menus[-1].trigger == "press"
    assert places_in(menus[-1]) == places


def test_a_counted_walk_through_a_door_does_not_say_where_to_look_beyond_it():
    rest = """
        start: {at: [7.5, 2.5], facing: west}
        doors: {ab: {at: [5, 2.5]}}
        buttons: {b: {at: [0, 1.5], wall: west, colour: red}}
        safe: {at: [6.5, 0], wall: north, code: [b]}
    """
    game = terse(make_world("aaaaabbbb " * 3, rest))
    view = View(game.sight, game.state, Pose(5.22, 2.14, 237))
    course = Course(ground_of(game.sight, game.state), view.pose.at, ("ab",), (1, 1.5))
    here = Standpoint(view, course, view.marks["b"], History(), game.settings.motion, None)
    walked = here.moved(steps_ahead(course, view.pose, here.motion))
    assert (walked.view.room, walked.way_in) == ("a", "ab")
    assert goal_step(walked) is None
    assert goal_step(here.moved(next(door_steps(here)))).step.move == "press"


def test_no_turn_follows_a_door_beyond_which_the_guide_would_choose_another_way():
    """Beyond this corridor, two ways to the safe differ by less than a step."""
    world, menus = generate_world(30056, "medium", list(DIFFICULTIES)[30056 % 3]), []
    game = terse(world, menus)
    game.state, game.pose = game.planner.solution()[-1][0], Pose(6.56, 9.53, 104)
    hold(game, STILL, 1).step(Controls(help=True))
    hold(game, STILL, 1)
    ways = [[step.move for step in way.steps] for way in menus[-1].ways]
    assert [moves for moves in ways if moves[0] == "follow"] == [["follow"]]


@pytest.mark.parametrize(("off", "turn"), [(46, 30), (70, 90)])
def test_a_quarter_turn_is_asked_for_only_where_it_plainly_helps(off, turn):
    rest = """
        start: {at: [0.5, 1.5], facing: north}
        buttons: {b: {at: [3, 1.5], wall: east, colour: yellow}}
        safe: {at: [1.5, 3], wall: south, code: [b]}
    """
    menus = []
    game = terse(make_world("aaa " * 3, rest), menus)
    game.pose = Pose(0.5, 1.5, 90 - off)
    hold(game, STILL, 1).step(Controls(help=True))
    hold(game, STILL, 1)
    joined = [
        way.steps[0] for way in menus[-1].ways if [s.move for s in way.steps] == ["turn", "press"]
    ]
    assert {step.degrees for step in joined if not step.thing} == {turn}
