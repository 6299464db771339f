import json
from dataclasses import replace

import pytest

from nlg.content import Anchor, Context, Description, Facts, Hazard, News, Place, Step, Way
from nlg.hierarchy.agents import AGENTS, OWNERS
from nlg.hierarchy.choosers import AnyValid
from nlg.hierarchy.decisions import read_decisions
from nlg.hierarchy.features import FEATURES
from nlg.hierarchy.generate import generate
from nlg.hierarchy.turn import Dialogue
from nlg.learning.experience import load_experience
from nlg.policies import chooser_maker
from nlg.utterance import Checkpoint

SEEN = Checkpoint("see", "d1")
DOOR = Description("d1", "door")
TURN = Step("orientation", "turn", SEEN, 1.0, "left", 90)
WALK = Step("straight", "forward", SEEN, 1.5, count=2)
THROUGH = Step("path", "through", SEEN, 3.0, thing=DOOR)
INTO = Step("destination", "into", SEEN, 3.0, thing=Description("g", "room", "green"))
WAYS = (Way("short", "low", (TURN, WALK, TURN)), Way("short", "high", (THROUGH, TURN)))
LEFT = Description("b1", "button", "red", Place("left"))
BY_LAMP = Description("b1", "button", "red", landmark=Anchor("next", "l1", "lamp"))
GO = Context("done", "b1", Facts(), ways=WAYS)
PRESS = Context("sighted", "b1", Facts(), descriptions=(LEFT, BY_LAMP))


class Wants:
    """Takes the named actions, and otherwise the first."""

    def __init__(self, **wanted):
        self.wanted = wanted

    def choose(self, slot, options, turn):
        assert len(options) > 1
        return self.wanted[slot] if self.wanted.get(slot) in options else options[0]


def failed(context, **changes):
    return replace(context, repair=True, **{"reaction": "wait", **changes})


def after(first, second, **wanted):
    dialogue = Dialogue()
    generate(first, dialogue, Wants())
    return generate(second, dialogue, Wants(**wanted))


@pytest.fixture(scope="module")
def contexts():
    return load_experience().contexts[::8]


@pytest.mark.parametrize(
    ("wanted", "text"),
    [
        ({}, "Go through the door."),
        ({"level": "low"}, "Turn left."),
        ({"markers": "yes"}, "Now go through the door."),
        ({"presentation": "composite"}, "Go through the door. Then turn left."),
        (
            {"level": "low", "presentation": "composite", "aggregation": "joined"},
            "Turn left and go two steps forward.",
        ),
    ],
)
def test_choices_become_text(wanted, text):
    assert generate(GO, Dialogue(), Wants(**wanted)).text == text


def test_a_description_is_chosen_part_by_part():
    turn = generate(PRESS, Dialogue(), Wants(relation="in"))
    assert (turn.text, turn.description) == ("Press the left red button.", LEFT)
    assert generate(PRESS, Dialogue(), Wants(relation="out")).description == BY_LAMP


def test_left_and_right_can_be_avoided_where_the_menu_allows():
    nearest = LEFT._replace(position=Place("nearest"))
    both = replace(PRESS, descriptions=(LEFT, nearest))
    chosen = [generate(both, Dialogue(), Wants(sides=each)) for each in ("in", "out")]
    assert [(turn.description, turn.features["sides"]) for turn in chosen] == [
        (LEFT, "thing"),
        (nearest, "none"),
    ]


@pytest.mark.parametrize(
    ("strategy", "text"),
    [
        ("repeat", "I repeat: go through the door."),
        ("paraphrase", "Try this: go into the green room."),
        ("switch", "Try this: turn left."),
    ],
)
def test_each_repair_does_what_it_says(strategy, text):
    wider = failed(replace(GO, ways=(*WAYS, Way("short", "high", (INTO,)))), trigger="strayed")
    assert after(GO, wider, repair="repair", strategy=strategy).text == text


@pytest.mark.parametrize("trigger", ["help", "hesitation"])
def test_one_who_is_stuck_hears_something_new_whatever_the_agents_want(trigger):
    more = "Try this: turn left. Then go two steps forward."
    dialogue, stuck = Dialogue(), failed(GO, trigger=trigger)
    wants = Wants(repair="no_repair", strategy="repeat")
    assert [generate(context, dialogue, wants).text for context in (GO, stuck, stuck)] == [
        "Go through the door.",
        "Try this: turn left.",
        more if trigger == "help" else "I repeat: turn left.",
    ]


def test_news_is_the_root_agents_choice_and_a_warning_is_not():
    news = (News("opened"), News("presses_left", 2))
    guarded = THROUGH._replace(hazards=(Hazard("threshold"), Hazard("losing_button", "red")))
    pressed = Context("press", "b1", Facts(), (), (Way("short", "high", (guarded,)),), "confirm")
    rest = "Careful: alarm tiles behind the door. Don't press the red button. Go through the door."
    assert [
        generate(replace(pressed, news=news), Dialogue(), Wants(news=topic)).text
        for topic in ("none", "effect", "progress")
    ] == [f"Good. {rest}", f"That opened a door. {rest}", f"Good. Two more buttons. {rest}"]


def test_after_a_wrong_press_the_button_is_described_another_way():
    wrong = failed(PRESS, notice="wrong_button", reaction="undesired")
    turn = after(PRESS, wrong, repair="no_repair", strategy="repeat")
    assert turn.text == "Wrong button. Press the left red button."


def test_the_text_on_screen_is_not_said_again_unchanged():
    assert after(GO, GO, markers="no").text == "Now go through the door."


def test_a_press_is_always_confirmed_and_a_step_may_be():
    due = replace(GO, notice="confirm")
    assert generate(due, Dialogue(), Wants()).notice is None
    assert generate(due, Dialogue(), Wants(act="confirm")).notice == "confirm"
    assert generate(replace(due, trigger="press"), Dialogue(), Wants()).notice == "confirm"


def test_confusions_count_failures_until_a_success():
    warning = Context("alarm", "b1", Facts(), notice="alarm", repair=True)
    dialogue, counts = Dialogue(), []
    for context in (GO, failed(GO), warning, failed(GO), GO, replace(GO, reaction="desired")):
        generate(context, dialogue, Wants())
        counts.append(dialogue.confusions)
    assert counts == [0, 1, 1, 2, 2, 0]


def test_alignment_is_the_share_repeated_over_the_last_two():
    dialogue = Dialogue()
    shares = [
        generate(GO, dialogue, Wants(verb=verb)).clauses[0].alignment
        for verb in ("go", "go", "walk")
    ]
    assert shares[1:] == pytest.approx([(0 + 1) / 2, (1 + 2 / 3) / 2])


class Scripted:
    """Replays a list of choices, and then takes the first action."""

    def __init__(self, script):
        self.script, self.met = iter(script), []

    def choose(self, slot, options, turn):
        choice = next(self.script, options[0])
        self.met.append((options, choice))
        return choice


def test_every_decision_shows_in_the_text(contexts):
    for context in contexts[::3]:
        taken = Scripted([])
        text = generate(context, Dialogue(), taken).text
        for index, (options, _) in enumerate(taken.met):
            before = [choice for _, choice in taken.met[:index]]
            for other in options[1:]:
                changed = generate(context, Dialogue(), Scripted([*before, other])).text
                # Two routes, or two levels, can begin alike and then differ only later.
                assert changed != text or {"easy", "mixed"} & set(options), (text, options)


def test_all_fourteen_agents_take_part_and_features_keep_to_their_values(contexts):
    dialogue, chooser, met = Dialogue(), AnyValid(0), set()
    for context in contexts:
        for each in (context, failed(context)):
            turn = generate(each, dialogue, chooser)
            assert all(value in FEATURES[name].values for name, value in turn.features.items())
            for decision in read_decisions(json.loads(json.dumps(turn.decisions))):
                assert set(decision.options) <= set(AGENTS[decision.agent].slots[decision.slot])
                met.add(decision.agent)
    assert met == set(AGENTS)
    assert len(AGENTS) == 14


OTHER_VALUES = {
    "confusions": ("0", "1", "2"),
    "reaction": ("none", "desired", "undesired", "wait", "help"),
    "level": ("low", "high", "mixed"),
    "presentation": ("incremental", "composite"),
    "aggregation": ("separate", "joined"),
    "strategy": ("none", "repeat", "paraphrase", "switch"),
}


class Meddler:
    """Asks a policy again with each value of each variable that the agent does not own."""

    def __init__(self, policy):
        self.policy, self.swayed, self.asked = policy, 0, 0

    def choose(self, slot, options, turn):
        choice, true = self.policy.choose(slot, options, turn), turn.known
        for variable, owner in OWNERS.items():
            for value in OTHER_VALUES[variable] if owner != turn.task.agent.name else ():
                turn.known, turn.notes = true | {variable: value}, {}
                self.swayed += self.policy.choose(slot, options, turn) != choice
                self.asked += 1
        turn.known, turn.notes = true, {}
        return choice


@pytest.mark.parametrize("name", ["isolated", "isolated-paper", "joint", "joint-paper"])
def test_only_joint_agents_are_swayed_by_what_they_do_not_own(name, contexts):
    meddler, dialogue = Meddler(chooser_maker(name)(0)), Dialogue()
    for context in contexts[::12]:
        generate(context, dialogue, meddler)
        generate(failed(context), dialogue, meddler)
    assert meddler.asked > 1000
    assert (meddler.swayed > 0) == name.startswith("joint")


def test_greedy_never_varies_and_valid_does():
    def verbs(name):
        chooser, dialogue = chooser_maker(name)(0), Dialogue()
        only = replace(PRESS, descriptions=(LEFT,))
        return {generate(only, dialogue, chooser).clauses[0].wording[0] for _ in range(60)}

    assert len(verbs("greedy")) == 1
    assert verbs("valid") == {"press", "click", "push", "hit", "click on"}
