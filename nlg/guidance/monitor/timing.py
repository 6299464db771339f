"""When to speak, and why. It is the same for every built-in giver."""

import math
from collections.abc import Callable, Collection
from typing import NamedTuple

from nlg.content import Notice
from nlg.giver import Moment
from nlg.guidance.menu.hazards import WARNING_LASTS
from nlg.guidance.menu.placed import PlacedStep
from nlg.guidance.monitor.movement import Movement
from nlg.guidance.monitor.progress import Progress
from nlg.guidance.monitor.resting import COMING_TO_REST, at_rest
from nlg.guidance.monitor.stopping import (
    REACTION,
    AlarmWatch,
    TurnWatch,
    before_losing_button,
    nears_armed_room,
)
from nlg.speaking import Instructions, speaking_time
from worlds.dimensions import Motion
from worlds.geometry import wrap
from worlds.model import TROPHY
from worlds.navigation.ground import Ground

SECONDS_A_WORD = 0.3
"""200 words a minute, which is slower than most adults read."""
SLOW_SECONDS_A_WORD, SLOW_REACTION = 0.4, 2.4
"""A slow reader's seconds for each word, and for reacting. A player who stands still may be such a
reader, so a hesitation is not answered before that time has passed."""
SECOND_WAIT = 4.0
"""Further seconds for a player who stands still after a hesitation or help has been answered."""
SHORTEST_SHOWING = 0.8
"""Seconds that even the shortest text takes to read."""
BLINK = 0.4
"""Seconds. Text that is replaced sooner than this is only a flicker."""
CUTS_IN = ("press", "wrong_click", "too_far", "help")
"""The triggers that are answered without waiting for the last text to be read."""
ON_COURSE = ("done", "halfway", "in_reach", "outdated", "danger")
"""The triggers at which the last instruction has not failed."""
_ASTRAY = ("strayed", "wrong_room")
_ABOUT_THIS_ROOM = ("wrong_room", "stray_room", "stray", "alarm")
LONG_STILL = 2.0
"""Seconds after which a player who has stopped is taken to be reading the text again."""
WARNING_FADES = 10.0
"""Seconds after which a player on their way back is told again of armed tiles ahead."""
WALKED_ON = 0.7
"""Tiles. A text may mislead once the player has walked this far, so it need not wait to be read."""
AFTER_SPEECH = 0.2
"""Seconds after speech has ended at which it counts as taken in."""
IN_PLACE_TILES, IN_PLACE_DEGREES = 0.3, 10.0
"""For a player who has moved no more than this, the same words still hold."""


class Due(NamedTuple):
    """A reason to speak, and the time since which it has held."""

    trigger: str
    since: float
    notice: Notice | None = None
    repair: bool = False
    alone: bool = False
    """Only the notice is said, and the instruction follows once the player is still."""


class Timing:
    """Keeps at most one reason to speak, and lets it out once the last text may be replaced."""

    def __init__(
        self,
        motion: Motion,
        warned: dict[str | None, float] | None = None,
        reading_length: Callable[[str], float] = lambda text: len(text.split()),
        instructions: Instructions = "text",
    ) -> None:
        """`warned` says when the player was last told of each room's armed tiles, and
        `reading_length` how many English words take as long to read as a text."""
        self._words = reading_length
        self._instructions = instructions
        self._repeated = False
        """Whether the last instruction has been said again word for word."""
        self.player = Movement()
        self.progress: Progress | None = None
        """The player's progress on the instruction that is on the screen."""
        self._alarms, self._turns = AlarmWatch(motion, self.player), TurnWatch(self.player)
        self._warned = {} if warned is None else warned
        self._pending: Due | None = Due("start", 0.0)
        self._last: Due | None = None
        self._shown: Moment | None = None
        self._read_by = self._slowly_read_by = 0.0

    def due(
        self,
        moment: Moment,
        ground: Ground,
        sighted: Callable[[], bool],
        outdated: Callable[[], bool] = bool,
    ) -> Due | None:
        """`sighted` says whether the goal could be referred to now, and `outdated` whether the
        reference on the screen has come to read as another button's."""
        self.player.observe(moment)
        if moment.speaking:
            self._read_by = max(self._read_by, moment.t + AFTER_SPEECH)
            self._slowly_read_by = max(self._slowly_read_by, moment.t + SLOW_REACTION)
        if moment.kind != "status":
            self._hear(moment)
        elif stop := self._warning(moment, ground) or self._end_of_turn(moment):
            return stop
        elif self.progress:
            self._review(moment, ground, self.progress, sighted, outdated)
        return self._pending if self._pending and self._ripe(moment, self._pending) else None

    def reading_time(self, text: str) -> float:
        if self._instructions == "speech":
            return max(SHORTEST_SHOWING, speaking_time(text))
        return max(SHORTEST_SHOWING, SECONDS_A_WORD * self._words(text))

    @property
    def stays_on_screen(self) -> bool:
        return self._instructions != "speech"

    def shown_for(self, moment: Moment) -> float:
        return moment.t - self._shown.t if self._shown else math.inf

    def let_pass(self) -> None:
        """What is due is not worth saying."""
        self._pending = None

    def said(
        self, moment: Moment, ground: Ground, due: Due, text: str, errand: Progress | None
    ) -> None:
        """Takes in what was said. `errand` follows its instruction; a lone notice has none."""
        if due.notice == "caution":  # Only released callers give this: see `needs_caution`.
            self._warned |= dict.fromkeys(_alarmed_rooms(moment, ground), moment.t)
        if due.trigger == "done" and self.progress and self.progress.leg:
            self._alarms.note_done(moment, self.progress.leg)
        if errand:
            self._alarms.note_text(ground, errand)
        if self._turn_in_hand():
            self._turns.note_end(due.trigger)
        elif self._last and self._last.trigger in ("overturned", "turned"):
            self._turns.note_stop(moment.t - self._last.since)
        failed = due.repair or bool(self._pending and self._pending.repair)
        self._pending = None if errand else Due("stopped", moment.t, repair=failed)
        self._last, self._shown, self.progress = due, moment, errand
        self._repeated = False
        self._read_by = moment.t + self.reading_time(text)
        self._slowly_read_by = moment.t + SLOW_SECONDS_A_WORD * self._words(text) + SLOW_REACTION

    def needs_caution(self, moment: Moment, ground: Ground) -> bool:
        """Whether an armed tile is in view that has not been pointed out lately.

        It is kept for released callers. The guide takes its warnings from the menu.
        """
        last = (self._warned.get(room, -math.inf) for room in _alarmed_rooms(moment, ground))
        return any(moment.t - t > WARNING_LASTS for t in last)

    def _hear(self, moment: Moment) -> None:
        """Takes in a press, a click, a call for help or a hesitation."""
        t, goal = moment.t, moment.plan and moment.plan.goal
        if moment.kind == "press":
            notice: Notice = "confirm" if moment.wanted else "wrong_button"
            self._pending = Due("press", t, notice, repair=not moment.wanted)
        elif self._pending and self._pending.trigger == "press":
            return
        elif moment.kind == "too_far" and moment.object not in (goal, TROPHY):
            self._pending = Due("wrong_click", t, "wrong_button", repair=True)
        elif moment.kind == "help" and self._was_missed(moment):
            # The game repeats what a giver leaves unanswered.
            self._pending, self._repeated = None, True
        elif moment.kind != "hesitation" or not self._pending:
            self._pending = Due(moment.kind, t, repair=moment.kind != "too_far")

    def _was_missed(self, moment: Moment) -> bool:
        """Whether a call for help may only mean that the last instruction was not caught."""
        if self.stays_on_screen or self._repeated or not self.progress:
            return False
        idle = self._pending is None or self._pending.trigger == "hesitation"
        return idle and self._is_in_place(moment)

    def _is_in_place(self, moment: Moment) -> bool:
        """Whether the player stands as they did when the text appeared."""
        shown = self._shown
        return (
            shown is not None
            and math.dist(moment.pose.at, shown.pose.at) <= IN_PLACE_TILES
            and abs(wrap(moment.pose.heading - shown.pose.heading)) <= IN_PLACE_DEGREES
        )

    def _review(
        self,
        moment: Moment,
        ground: Ground,
        progress: Progress,
        sighted: Callable[[], bool],
        outdated: Callable[[], bool],
    ) -> None:
        """Takes in a status, which may raise a reason to speak or drop the one that waits."""
        verdict: str | None = progress.review(moment, self.player, ground)
        pending, player = self._pending, self.player
        fresh = (
            self._last is not None and self._last.trigger in _ASTRAY and moment.t < self._read_by
        )
        if pending and pending.trigger in ("hesitation", "halfway", "outdated") and player.moving:
            pending = None  # They were still reading.
        if pending and pending.trigger == "hesitation" and verdict == "halfway":
            pending = None  # They have done a part of it, so it has not failed.
        if verdict == "wrong_room" and not (pending and pending.trigger in (*CUTS_IN, verdict)):
            pending = None
        elif moment.reaction == "undesired" and not (pending and pending.notice) and not fresh:
            verdict, pending = "strayed", None
        moved = self._shown is not None and moment.pose != self._shown.pose
        halted = progress.asks_for_press and moved and player.still_for >= COMING_TO_REST
        urgent = pending is not None and pending.trigger in (*CUTS_IN, *_ASTRAY)
        if halted and player.still_for >= LONG_STILL and not urgent and outdated():
            verdict, pending = "outdated", None
        if not (pending or verdict):
            verdict = self._lapse(moment, ground, progress)
        if not (pending or verdict) and moment.t >= self._read_by:
            if not progress.ends_in_press:
                # One who has not stirred is about to do as told, which would spoil a new name.
                stirred = not (player.spinning or self._is_in_place(moment))
                verdict = "sighted" if stirred and sighted() else None
            elif halted and outdated() and sighted():
                verdict = "outdated"  # If it had no better name here, they might as well go on.
        if pending is None and verdict:
            pending = Due(verdict, moment.t, repair=verdict not in (*ON_COURSE, "sighted"))
        self._pending = pending

    def _lapse(self, moment: Moment, ground: Ground, progress: Progress) -> str | None:
        """Why the text no longer serves a player who is doing as it says, if it does not."""
        # A player who only walks or turns past a losing button is not warned of it.
        waits = not self.player.moving and moment.t >= self._read_by
        if waits and before_losing_button(moment, ground.world, self._warned):
            return "danger"
        faded = self.player.walking and self.shown_for(moment) > WARNING_FADES
        if faded and progress.is_on_way_back and nears_armed_room(moment, ground):
            return "danger"
        return "outdated" if self._has_left_notice_behind(moment, ground, progress) else None

    def _has_left_notice_behind(self, moment: Moment, ground: Ground, progress: Progress) -> bool:
        """Whether "Stop!" or "Wrong room" is still up for one who has rightly left that room."""
        if not (self._last and self._shown and self._last.notice in _ABOUT_THIS_ROOM):
            return False
        then, now = (ground.world.room_at(each.pose.at) for each in (self._shown, moment))
        return now != then and progress.leads_through(now)

    def _ripe(self, moment: Moment, due: Due) -> bool:
        """Whether what is on the screen may give way."""
        shown, last, player, t = self._shown, self._last, self.player, moment.t + 1e-6
        if shown is None or last is None:
            return True
        if moment.speaking and due.notice != "wrong_button" and due.trigger not in _ASTRAY:
            return False  # It would wait its turn, and be out of date when it came.
        read = t >= self._read_by
        if due.trigger in CUTS_IN:
            # The same again must wait, or hammering a key would flood the screen.
            again = (due.trigger, due.notice) == (last.trigger, last.notice)
            if again and moment.state == shown.state:
                return read
            return t - shown.t >= (SHORTEST_SHOWING if last.trigger in CUTS_IN else BLINK)
        if due.trigger == "stopped":
            return read and (not player.moving or t - due.since > REACTION + BLINK)
        if due.trigger == "hesitation":  # New text does not restart the referee's count.
            answered = last.trigger in ("hesitation", "help") and moment.pose == shown.pose
            return t >= self._slowly_read_by + SECOND_WAIT * answered
        moved = math.dist(moment.pose.at, shown.pose.at) > WALKED_ON
        # A correction is left to be read, though the player is still going wrong meanwhile.
        strayed = due.trigger in _ASTRAY and last.trigger not in _ASTRAY
        misleads = strayed or due.trigger == "outdated" or (due.trigger in ON_COURSE and moved)
        if not (read or (misleads and t - shown.t >= SHORTEST_SHOWING)):
            return False
        placed = self.progress.leg if self.progress else None
        return due.trigger != "done" or not placed or at_rest(moment, player, placed, due.since)

    def _warning(self, moment: Moment, ground: Ground) -> Due | None:
        if self._last and self._last.trigger == "alarm" and moment.t - self._last.since < REACTION:
            return None
        if self._last and self._last.trigger == "press" and self.shown_for(moment) < BLINK:
            return None  # They are letting go of the key that took them to the button.
        notice = self._alarms.warning(moment, ground, self.progress, self._warned)
        # A player who is finding their own way still needs to read where to go.
        own_way = self.progress and self.progress.leg and self.progress.leg.free
        return notice and Due("alarm", moment.t, notice, alone=not (own_way and notice == "alarm"))

    def _turn_in_hand(self) -> PlacedStep | None:
        placed = self.progress.leg if self.progress and self.progress.on_last_step else None
        return placed if placed and placed.step.move == "turn" and placed.step.degrees else None

    def _end_of_turn(self, moment: Moment) -> Due | None:
        turn = self._turn_in_hand() if self.player.turning else None
        if turn is None or self.shown_for(moment) < SHORTEST_SHOWING - 1e-6:
            return None
        done = self._pending is not None and self._pending.trigger == "done"
        trigger = self._turns.trigger(moment, turn, done)
        return Due(trigger, moment.t, "stray", alone=True) if trigger else None


def _alarmed_rooms(moment: Moment, ground: Ground) -> Collection[str | None]:
    return {ground.world.room_of(alarm) for alarm in moment.state.armed & moment.visible}
