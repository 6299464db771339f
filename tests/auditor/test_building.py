"""Walks by corridors, walls and furniture, and round alarm tiles."""

import pytest

from tests.auditor.scenes import (
    at,
    button,
    click,
    enter,
    face,
    faults,
    halls,
    house,
    piece,
    reach,
    said,
)
from tests.nlg.guidance.players import make_world

EASTWARDS, WESTWARDS = (1.5, 1.5, 90), (2.5, 1.5, 270)
COUCH = {"couch": piece("couch", 3, 3.6)}


@pytest.mark.parametrize(
    ("text", "pose", "goal", "meant", "alarm", "other_goal"),
    [
        ("Follow the corridor into the next room.", WESTWARDS, "in_c", enter("c"), (0, 2), "end"),
        (
            "Follow the hallway into the next room.",
            (0.5, 1.5, 270),
            "in_c",
            enter("c"),
            (0, 4),
            "end",
        ),
        (
            "Follow the corridor to the junction.",
            (0.5, 3.5, 20),
            "end",
            reach(3.5, 1.5),
            (1, 1),
            "in_c",
        ),
        (
            "Follow the corridor to the end.",
            (6.5, 1.5, 180),
            "second",
            reach(6.5, 4.5),
            (6, 3),
            "end",
        ),
        ("Go to the end of the corridor.", (1.5, 1.5, 125), "end", reach(9.5, 1.5), (8, 1), "in_c"),
        ("Take the second right.", EASTWARDS, "second", reach(6.5, 1.5), (5, 1), "in_c"),
        ("Take the first door on your left.", EASTWARDS, "in_a", enter("a"), (2, 1), "end"),
        ("Go through the second door on your left.", EASTWARDS, "in_b", enter("b"), (7, 0), "in_a"),
        ("Take the last door on your left.", (2.5, 1.5, 90), "in_b", enter("b"), (7, 0), "in_a"),
        ("Take the second-last door on your left.", EASTWARDS, "in_a", enter("a"), (2, 1), "end"),
    ],
)
def test_corridor_walks(text, pose, goal, meant, alarm, other_goal):
    assert faults(halls(goal), said(text, pose, meant)) == ""
    assert faults(halls(goal), said(text, pose, reach(1.5, 1.5))) == "false"
    armed = halls(goal, alarms={"x": at(alarm[0] + 0.5, alarm[1] + 0.5)})
    assert faults(armed, said(text, pose)) == "unsafe"
    assert faults(halls(other_goal), said(text, pose)) == "astray"
    assert faults(house(), said(text, (2.5, 2.5, 90))) == "false"


@pytest.mark.parametrize(
    ("text", "pose", "kind"),
    [
        ("Follow the corridor into the next room.", EASTWARDS, "false"),
        ("Follow the corridor to the end.", EASTWARDS, "false"),
        ("Follow the corridor to the junction.", WESTWARDS, "false"),
        ("Follow the corridor to the junction.", (3.5, 1.5, 0), "ambiguous"),
        ("Follow the corridor to the end.", (9.5, 1.5, 90), "false"),
        ("Go to the end of the corridor.", (9.5, 1.5, 90), "false"),
        ("Go to the end of the corridor.", (1.5, 1.5, 133), "false"),
        ("Go to the far wall.", EASTWARDS, "false"),
        ("Take the second right.", (4.5, 1.5, 90), "false"),
        ("Take the second left.", EASTWARDS, "ambiguous"),
        ("Take the third door on your left.", EASTWARDS, "false"),
        ("Take the first door on your right.", EASTWARDS, "false"),
        ("Take the first door on your left.", (4.3, 1.5, 90), "ambiguous"),
        ("Take the first door on your left.", (1.5, 1.5, 133), "false"),
        ("Take the last door on your right.", EASTWARDS, "false"),
        ("Take the last door on your left.", (6.5, 1.5, 90), "false"),
        ("Take the door in the far wall.", EASTWARDS, "false"),
    ],
)
def test_corridor_walks_that_do_not_fit(text, pose, kind):
    assert faults(halls("end"), said(text, pose)) == kind


def test_a_shut_door_is_counted_but_is_no_way_off():
    world = halls("in_b", doors={"ka": at(4.5, 1, closed=True)}, safe=at(8.5, 0))
    assert faults(world, said("Take the second door on your left.", EASTWARDS, enter("b"))) == ""
    assert faults(world, said("Take the first door on your left.", EASTWARDS)) == "false"
    junction = said("Follow the corridor to the junction.", (3.5, 1.5, 90), reach(6.5, 1.5))
    assert faults(world, junction) == ""
    assert faults(halls("in_b"), junction) == "false"


@pytest.mark.parametrize(
    ("name", "second_door", "pose", "kind"),
    [
        ("the door", {}, (1.5, 2.5, 90), ""),
        ("the door", {}, (1.5, 2.5, 130), "false"),
        ("the door", {}, (4.5, 0.5, 90), "false"),
        ("the left-hand door", {}, (1.5, 2.5, 90), "false"),
        ("the door", {"ab2": at(5, 3.5)}, (1.5, 2.5, 90), "ambiguous"),
        ("the left-hand door", {"ab2": at(5, 3.5)}, (1.5, 2.5, 90), ""),
        ("the right-hand door", {"ab2": at(5, 1.5)}, (1.5, 2.5, 90), ""),
        ("the right-hand door", {"ab2": at(5, 3.5, closed=True)}, (1.5, 2.5, 90), "false"),
        ("the door", {"ab2": at(5, 3.5, closed=True)}, (1.5, 2.5, 90), "ambiguous"),
        ("the open door", {"ab2": at(5, 3.5, closed=True)}, (1.5, 2.5, 90), ""),
    ],
)
def test_doors_in_the_far_wall(name, second_door, pose, kind):
    text = f"Go through {name} in the far wall."
    assert faults(house(doors=second_door), said(text, pose, enter("b"))) == kind


def test_steps_after_a_corridor():
    text = "Go to the end of the corridor and turn left."
    assert faults(halls("in_c"), said(text, WESTWARDS, reach(0.5, 1.5), face(180))) == ""
    assert faults(halls("in_c"), said(text.replace("left", "right"), WESTWARDS)) == "astray"
    world = halls("aside", buttons={"aside": button(9.5, 2, "south", "red")})
    text, pose = "Follow the corridor to the end and press the red button.", (7.5, 1.5, 90)
    assert faults(world, said(text, pose, reach(9.5, 1.5), click("aside"))) == ""
    assert faults(world, said(text.replace("red", "green"), pose)) == "false"


@pytest.mark.parametrize(
    ("text", "goal", "end"),
    [
        ("Go to the far wall.", "far", (4.5, 2.5)),
        ("Walk past the couch.", "far", (3.7, 2.5)),
        ("Turn left at the couch.", "yellow", (3, 2.5)),
    ],
)
def test_walks_across_a_room(text, goal, end):
    world, pose = house(goal, landmarks=COUCH), (0.5, 2.5, 100)
    assert faults(world, said(text, pose, reach(*end))) == ""
    assert faults(world, said(text, (0.5, 2.5, 133))) == "false"
    behind = house("far", landmarks={"couch": piece("couch", 1.5, 3.6)})
    assert faults(behind, said(text, (4.5, 2.5, 270))) == "astray"
    armed = house(goal, landmarks=COUCH, alarms={"x": at(1.5, 2.5)})
    assert faults(armed, said(text, pose)) == "unsafe"


def test_furniture_must_be_in_view_and_by_the_way():
    world, past = house(landmarks=COUCH), "Go past the couch."
    assert faults(world, said(past, (0.5, 1.5, 90))) == "false"
    assert faults(world, said(past, (2.7, 2.2, 80))) == "false"
    assert faults(world, said("Go past the lamp.", (0.5, 2.5, 0))) == "false"
    assert faults(world, said("Go past the door.", (0.5, 2.5, 90))) == "ungrammatical"
    two = house(landmarks=COUCH | {"other": piece("couch", 3, 1.3)})
    assert faults(two, said(past, (0.5, 2.5, 90))) == "ambiguous"
    assert faults(world, said("Turn left at the couch.", (0.5, 3.5, 90), reach(2, 3.5))) == ""
    assert faults(world, said("Turn right at the couch.", (0.5, 2.5, 90))) == "astray"


def test_going_to_a_group_of_buttons():
    text, west, north = "Go to the blue buttons.", (3.5, 2.5, 270), (3.5, 2.5, 0)
    assert faults(house("blue"), said(text, west, reach(1.35, 2.1))) == ""
    assert faults(house("blue"), said(text, north)) == "false"
    assert faults(house("blue"), said("Go to the blue buttons on your left.", north)) == ""
    assert faults(house("blue"), said("Go to the blue buttons on your right.", north)) == "false"
    assert faults(house("blue"), said("Go to the green buttons.", west)) == "false"
    assert faults(house("blue"), said("Go up to the buttons.", west)) == "ambiguous"
    wide = house("blue", buttons={"third": button(0, 4.5, "west", "blue")})
    assert faults(wide, said(text, west)) == "ambiguous"
    assert faults(house("blue", alarms={"x": at(2.5, 2.5)}), said(text, west)) == "unsafe"
    assert faults(house(), said(text, (4.5, 2.5, 270))) == "astray"
    joined = "Go to the blue buttons and press the left blue one."
    assert faults(house("blue"), said(joined, west, reach(1.35, 2.1), click("blue"))) == ""


@pytest.mark.parametrize(
    ("step", "pose", "goal", "meant"),
    [
        ("go through the door", (0.5, 2.5, 90), "far", enter("b")),
        ("leave this room", (0.5, 2.5, 0), "far", enter("b")),
        ("go into the next room", (0.5, 2.5, 90), "far", enter("b")),
        ("go to the blue buttons", (4.5, 2.5, 270), "blue", reach(1.35, 2.1)),
        ("press the green button", (4.5, 2.5, 270), "green", click("green")),
    ],
)
def test_walking_round_alarms(step, pose, goal, meant):
    none, one, two, wall = (
        house(goal, doors={"bc": at(9, 0.5)}, alarms={f"x{y}": at(2.5, y + 0.5) for y in rows})
        for rows in ([], [2], [2, 3], range(5))
    )
    tile, tiles = (
        said(f"Walk around the alarm {n} and {step}.", pose, meant) for n in ("tile", "tiles")
    )
    assert faults(one, tile) == faults(two, tiles) == ""
    assert faults(one, said(f"{step.capitalize()}.", pose)) == "unsafe"
    assert faults(two, tile) == faults(none, tiles) == "false"
    assert faults(wall, tiles) == "unsafe"


def test_the_way_round_has_no_diagonals_and_may_follow_a_turn():
    text, pose = "Turn right, walk around the alarm tiles and leave this room.", (0.5, 2.5, 0)
    tiles = {f"x{y}": at(2.5 + y % 2, y + 0.5) for y in range(5)}
    assert faults(house(alarms=tiles), said(text.replace("Turn right, w", "W"), pose)) == "unsafe"
    del tiles["x0"]
    assert faults(house(alarms=tiles), said(text, pose, face(90), enter("b"))) == ""
    assert faults(house("blue", alarms=tiles), said(text, pose)) == "astray"
    for text in ("Walk around the alarm tiles.", "Walk around the alarm tiles and turn left."):
        assert faults(house(alarms=tiles), said(text, pose)) == "unreadable"


def test_taking_a_corridor_leads_on_to_the_room_at_its_end():
    rest = """
        rooms: {k: {kind: corridor}}
        start: {at: [1.5, 1.5], facing: north}
        doors: {in: {at: [3, 1.5]}, out: {at: [5, 1.5]}, side: {at: [1.5, 3]}}
        buttons: {b: {at: [8, 1.5], wall: east, colour: red}}
        safe: {at: [6.5, 0], wall: north, code: [b]}
    """
    world = make_world("aaa..bbb aaakkbbb aaa..bbb ccc.....", rest)
    text = "Take the corridor on your right."
    assert faults(world, said(text, (1.5, 1.5, 0), enter("b"))) == ""
    assert faults(world, said(text, (1.5, 1.5, 0), enter("k"))) == "false"
    assert faults(world, said(text, (1.5, 1.5, 180), enter("b"))) == "false"
    assert faults(world, said("Take the corridor.", (1.5, 1.5, 0), enter("b"))) == "false"
    assert faults(world, said("Take the corridor.", (1.5, 1.5, 180))) in ("false", "astray")


@pytest.mark.parametrize(("side", "fault"), [("right", ""), ("left", "false")])
def test_a_turn_towards_a_group_must_be_the_short_way(side, fault):
    rest = """
        start: {at: [1.5, 1.5], facing: north}
        buttons:
          b1: {at: [3, 1.3], wall: east, colour: red}
          b2: {at: [3, 1.7], wall: east, colour: red}
        safe: {at: [1.5, 3], wall: south, code: [b1]}
    """
    text = f"Turn {side} towards the red buttons."
    assert faults(make_world("aaa aaa aaa", rest), said(text, (1.5, 1.5, 0))) == fault
