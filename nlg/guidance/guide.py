"""The built-in giver. Learnt, hand-written and baseline givers differ only in their chooser.

Each moment flows one way: watch the player, decide whether to speak, build the menu, let the
agents choose from it and word their choice, and remember what was said.
"""

from collections.abc import Callable

from nlg.content import Context, Description, News, Notice, Step
from nlg.giver import Briefing, Moment
from nlg.guidance.menu.facts import news_of
from nlg.guidance.menu.offer import Offer
from nlg.guidance.menu.placed import PlacedStep
from nlg.guidance.menu.situation import Menu, Situation
from nlg.guidance.monitor.estimate import Estimator
from nlg.guidance.monitor.failures import Failures
from nlg.guidance.monitor.movement import ON_THE_SILL
from nlg.guidance.monitor.progress import Progress
from nlg.guidance.monitor.stopping import REACTION
from nlg.guidance.monitor.timing import Due, Timing
from nlg.guidance.reference.mentions import Mentions
from nlg.guidance.reference.view import View, marks_of
from nlg.hierarchy.generate import generate
from nlg.hierarchy.repair import STUCK, has_untold
from nlg.hierarchy.turn import Chooser, Dialogue, Turn
from nlg.languages.speaker import Speaker, Worded
from nlg.messages import TextPlan
from nlg.repertoire import known_to
from nlg.utterance import Act, Checkpoint, Reaction, Utterance
from worlds.navigation.ground import Ground, ground_of
from worlds.planner import Plan

REMINDER = 20.0
"""Seconds after which a player who stands still is told again, though there is nothing new."""
_ON_THE_MOVE = (
    "done", "sighted", "outdated", "danger",
    "strayed", "turned_away", "stalled", "wrong_room", "alarm",
)  # fmt: skip
"""The triggers that can fall while the player is still moving."""


class Guide:
    """A `Giver` that says only what is true and safe, and leaves all choices to its chooser."""

    def __init__(
        self,
        make_chooser: Callable[[int], Chooser],
        on_context: Callable[[Context], None] | None = None,
    ) -> None:
        """`make_chooser` is given the game's seed; `on_context` hears every menu chosen from."""
        self._make_chooser = make_chooser
        self._on_context = on_context

    def start(self, briefing: Briefing) -> None:
        self._briefing = briefing
        self._chooser = self._make_chooser(briefing.seed)
        self._kinds = known_to(self._chooser)
        self._dialogue = Dialogue()
        self._situation = Situation(briefing, self._kinds)
        self._history = self._situation.history
        self._speaker = Speaker(briefing, self._chooser)
        self._timing = Timing(
            briefing.motion,
            self._history.warned,
            self._speaker.reading_length,
            briefing.instructions,
        )
        self._mentions = Mentions("narrowing" in self._kinds, self._history)
        self._estimator = Estimator()
        self._state = briefing.state
        self._news: tuple[News, ...] = (News("goal"),)
        self._clicked: str | None = None
        self._reaction: Reaction | None = None
        self._repaired = False
        self._leading_closer = False
        """The goal had a name that did not help, so the player is being moved before the next."""
        self._asked: Step | None = None
        self._failures = Failures()

    def respond(self, moment: Moment) -> Utterance | None:
        plan = moment.plan
        if plan is None:
            said = self._speaker.say(TextPlan("unwinnable"))
            return Utterance(said.text, trigger="unwinnable", english=said.english)
        self._observe(moment, plan)
        ground = ground_of(self._briefing.sight, moment.state)
        due = self._timing.due(
            moment,
            ground,
            lambda: not self._leading_closer and bool(self._situation.descriptions(moment, plan)),
            lambda: self._mentions.outdated(self._view(moment)),
        )
        self._estimator.observe(moment, self._timing.player)
        return due and self._speak(moment, plan, ground, due)

    def end(self, outcome: str) -> None:
        """Nothing is held that needs letting go."""

    def _observe(self, moment: Moment, plan: Plan) -> None:
        self._reaction = moment.reaction or self._reaction
        self._situation.observe(moment, plan)
        if moment.kind in ("press", "too_far"):
            self._clicked, wanted = moment.object, bool(moment.wanted)
            self._news = news_of(self._briefing.world, self._state, moment.state, plan, wanted)
            self._state = moment.state
            asked = self._timing.progress and self._timing.progress.asks_for_press
            self._history.presses_unasked |= moment.kind == "press" and not (wanted or asked)

    def _view(self, moment: Moment) -> View:
        return View(self._briefing.sight, moment.state, moment.pose)

    def _speak(self, moment: Moment, plan: Plan, ground: Ground, due: Due) -> Utterance | None:
        """Builds the menu and words a choice from it. Returns None if it is better to wait."""
        menu, failures = Menu(), self._failures
        if not due.alone:
            failed = self._step_in_hand() if due.repair else None
            self._note_if_lost(due, failed)
            failures = failures.after(plan, failed, misled=due.trigger == "wrong_room")
            due = self._with_notice(plan, due)
            if due.notice in ("wrong_room", "stray_room"):
                self._situation.turn_back(plan)
            menu = failures.untried(self._situation.menu(moment, plan, due.repair))
            fitted = self._fit_to_movement(moment, ground, menu, due)
            if fitted is None:
                return None
            menu, due = fitted
        offer = self._offer(moment, plan, menu, due)
        stuck, closer = due.trigger in STUCK or due.notice == "wrong_button", False
        if stuck and not has_untold(offer, self._dialogue):
            nearer = self._situation.closer(moment, plan) if menu.descriptions else Menu()
            other = self._offer(moment, plan, nearer, due)
            if closer := has_untold(other, self._dialogue):
                menu, offer = nearer, other
            elif due.trigger == "hesitation" and self._is_on_screen(moment):
                self._timing.let_pass()
                return None
        self._failures = failures  # Failures are counted only when something is said.
        if self._on_context:
            self._on_context(offer.unfolded())
        turn = generate(offer, self._dialogue, self._chooser)
        too_far = due.trigger == "too_far" and turn.description is not None
        if too_far or due.trigger == "start":
            turn.plan = turn.plan._replace(remark="too_far" if too_far else "greeting")
        said = self._speaker.say(turn.plan, turn.wordings, turn.known["strategy"])
        text = said.text
        progress = None
        if not due.alone:
            placed = offer.placed[turn.ways[0]][: len(turn.steps)] if turn.steps else ()
            self._remember(moment, turn, menu, placed)
            read_by = moment.t + self._timing.reading_time(text)
            goal = marks_of(ground.world)[plan.goal]
            progress = Progress(moment, self._timing.player, placed, goal, read_by, too_far)
            self._reaction, self._repaired, self._leading_closer = None, due.repair, closer
        ends = turn.lengths[: len(turn.steps)]
        self._estimator.note_text(moment, due.trigger, self._timing.progress, ends)
        self._timing.said(moment, ground, due, text, progress)
        return _utterance(turn, said)

    def _is_on_screen(self, moment: Moment) -> bool:
        """Whether the last instruction can still be read, and needs no reminder yet."""
        return self._timing.stays_on_screen and self._timing.shown_for(moment) < REMINDER

    def _offer(self, moment: Moment, plan: Plan, menu: Menu, due: Due) -> Offer:
        tells = "news" in self._kinds and due.trigger in ("start", "press")
        news = self._news if tells else ()
        wrong = self._clicked if due.notice == "wrong_button" else None
        return Offer(
            due.trigger,
            plan.goal,
            menu.facts,
            self._mentions.fitting(self._view(moment), menu.descriptions, wrong, bool(news)),
            tuple(menu.ways),
            due.notice,
            self._reaction,
            due.repair,
            news,
            tuple(sorted(set(menu.hazards.values()), key=str)),
            self._estimator.estimate,
            menu.unfold,
            {} if menu.unfold else dict(menu.ways),
        )

    def _step_in_hand(self) -> Step | None:
        progress = self._timing.progress
        return progress.leg.step if progress and progress.leg else self._asked

    def _note_if_lost(self, due: Due, failed: Step | None) -> None:
        """A player is lost from failing to find a room until they have carried out a step."""
        progress, history = self._timing.progress, self._history
        if not due.repair:
            history.lost &= due.trigger not in ("done", "halfway", "press")
            return
        # A stray press before they have read the text says nothing of whether they know the way.
        slip = due.trigger == "press" and progress and due.since < progress.read_by + REACTION
        if progress and failed and failed.move == "return" and not slip:
            history.forget(failed.checkpoint.thing)

    def _with_notice(self, plan: Plan, due: Due) -> Due:
        """Adds "Wrong room", or praise for a repair that worked, where one is called for."""
        if due.notice:
            return due
        if due.trigger == "wrong_room" and plan.route.doors[:1] == (self._history.way_in,):
            progress, walking = self._timing.progress, self._timing.player.walking
            if progress and not progress.leads_through(self._history.room):
                # "Wrong room" is said only once, even if the player walks on while reading it.
                blame: Notice = "stray_room" if walking else "wrong_room"
                again = self._dialogue.notice in ("wrong_room", "stray_room")
                return due._replace(notice=("stray" if walking else None) if again else blame)
        if self._repaired and self._reaction == "desired" and due.trigger in ("done", "sighted"):
            return due._replace(notice="confirm")
        return due

    def _fit_to_movement(
        self, moment: Moment, ground: Ground, menu: Menu, due: Due
    ) -> tuple[Menu, Due] | None:
        """Leaves out angles and counted steps if the player will have moved on before reading.

        If nothing else is on the menu, the player is stopped first. One who is only ending a walk
        that they were asked for is given time to stop by themselves, and then this returns None.
        So it does for one who is crossing a doorway, where every name is about to change. One who
        has strayed, and may well be through a doorway before they react, is only stopped.
        """
        player = self._timing.player
        near_alarm = ground.clearance(moment.pose.at) < REACTION * player.speed
        if due.trigger not in _ON_THE_MOVE:
            return menu, due
        to_doorway = player.to_doorway(ground, moment.pose.at)
        if due.trigger == "strayed" and to_doorway < REACTION * player.speed:
            return Menu(), due._replace(notice="stray", alone=True)
        if to_doorway <= ON_THE_SILL:
            return (Menu(), due._replace(alone=True)) if due.trigger == "alarm" else None
        if player.spinning or near_alarm or due.trigger == "alarm":
            named = {way: steps for way, steps in menu.ways.items() if steps and steps[0].anchored}
            if named or menu.descriptions:
                return menu._replace(ways=named), due
            if due.trigger == "done" and moment.t - due.since < REACTION:
                return None
            notice = due.notice if due.trigger == "alarm" else "stray"
            return Menu(), due._replace(notice=notice, alone=True)
        if player.walking and due.trigger == "strayed":
            return menu, due._replace(notice="stray")
        return menu, due

    def _remember(
        self, moment: Moment, turn: Turn, menu: Menu, placed: tuple[PlacedStep, ...]
    ) -> None:
        self._asked = turn.steps[0] if turn.steps else None
        name = turn.steps[-1].thing if turn.steps else turn.description
        self._mentions.note(name)
        if name and name.kind in ("button", "buttons"):
            self._history.mentioned.add(name.id)
        warned = set[str | None](menu.hazards).union(*(each.warns_of for each in placed))
        world = self._briefing.world
        warned.update(world.room_at(each.start.at) for each in placed if each.step.around)
        self._history.warned |= dict.fromkeys(warned, moment.t)
        if turn.steps:
            self._situation.choose(turn.ways[0].route)


def _utterance(turn: Turn, said: Worded) -> Utterance:
    """What is shown and logged.

    A notice decides the logged act, unless a press is asked for: the export needs that to stay a
    reference.
    """
    thing: Description | None = turn.description
    named = next((step.thing.id for step in turn.steps if step.thing), None)
    act: Act = "reference" if thing else turn.act
    if turn.notice == "wrong_button" or (turn.notice == "confirm" and not thing):
        act = turn.notice
    elif turn.notice and not thing:
        act = "stop"
    steps = tuple(step.checkpoint for step in turn.steps)
    return Utterance(
        said.text,
        act,
        thing.id if thing else named or turn.context.goal,
        turn.level,
        steps or ((Checkpoint("click", thing.id),) if thing else ()),
        colour=thing.colour is not None if thing else None,
        relations=thing.relations if thing else (),
        features=turn.features,
        decisions=turn.decisions,
        trigger=turn.context.trigger,
        english=said.english,
    )
