"""A simulated player: it reads, takes its time, doubts, and then does what it understood."""

import math
import random
import re
from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from game.followers.acting.obeying import Obeying, demand
from game.followers.knowing.memory import Memory, Thing
from game.followers.knowing.picking import View
from game.followers.knowing.space import Place
from game.followers.lapses import Morale, Temptation, buttons_before, overrun, skimmed
from game.followers.reading.meaning import IT, Description, Reading, Step
from game.followers.reading.parser import parse
from game.followers.traits import Traits, vary
from game.observation import Action, GivingUp, Observation

_MOMENT = 0.01
"""Seconds. It is less than a tick, so two times that are this close are the same."""
_FACED = Description(history="faced")
_GLANCE = 0.5
"""Seconds between two looks at the screen, if it may be tempted, may have missed text, or is
holding a key too long."""
_CLOSE = 2.5
"""Tiles within which an unsure follower may try a button."""


class _Message(NamedTuple):
    reading: Reading
    view: View
    """What was on the screen when it appeared."""
    shown: float
    reaction: float
    words: int


def _if_done(step: Step | None) -> Step | None:
    """The step, unless it was "stop", which changes nothing of what the next one speaks of."""
    return None if step is None or step.verb == "stop" else step


def swap_sides(text: str) -> str:
    return re.sub(
        r"\b(?:(left)|right)(?=most\b|\b)", lambda m: "right" if m[1] else "left", text, flags=re.I
    )


class SimulatedFollower:
    """A `Follower` for one game. Its `traits` say how it errs, and its seed decides when."""

    def __init__(self, traits: Traits, seed: int) -> None:
        self.traits = traits
        self._rng = rng = random.Random(f"follower {seed}")
        self._memory = Memory(notices=self._notices_alarm)
        self._obeying = Obeying(self._memory, traits, rng)
        self._waiting: deque[_Message] = deque()
        """The texts that it has seen but not yet acted on."""
        self._doing = self._idle()
        self._last_steps: tuple[Step, ...] = ()
        self._told_at = self._memory.place
        self._last = Action()
        self._temptation = Temptation(self._memory, traits, rng)
        self._morale = Morale(self._memory, traits, rng)
        self._warnings: list[tuple[float, Step, View]] = []
        """The warnings against buttons on the screen, with when each will have been read."""
        self._wary_until = -math.inf
        self._warned = False
        """Whether the instruction that it is carrying out spoke of alarms."""
        self._pressed_at: Place | None = None
        self._unseen = False
        """Whether the text on the screen has escaped it so far."""
        self._pressing = False
        """Whether it is busy with a press."""
        self._put_off: deque[Action] = deque()
        """The rest of a key's overrun, and then what it does once it has let go."""

    def act(self, observation: Observation) -> Action:
        self._memory.update(observation, self._last)
        if self._morale.is_spent():
            return GivingUp()
        self._watch(observation)
        while observation.fresh and len(self._put_off) > 1:
            self._put_off.popleft()  # New text ends a key's overrun.
        while self._waiting and self._due(self._waiting[0]) <= observation.t + _MOMENT:
            self._take_up(self._waiting.popleft())
        if button := self._tempting():
            self._begin(self._stray(button, then=self._doing))
        action = self._next_action()
        if action.click:
            self._waiting.clear()
            self._morale.note_press()
            self._pressed_at = self._memory.place
        elif self._waiting:
            left = self._due(self._waiting[0]) - observation.t
            action = action._replace(seconds=min(action.seconds, left))
        self._last = action
        return action

    @property
    def _wary(self) -> bool:
        return self._memory.t < self._wary_until

    def _notices_alarm(self) -> bool:
        return self._rng.random() >= self.traits.overlook or self._wary or self._warned

    def _watch(self, observation: Observation) -> None:
        """Notice new text, unless its eyes are on the way, and heed the warnings read by now."""
        moving, miss = bool(self._last.move or self._last.turn), self.traits.miss
        if observation.fresh:
            self._unseen = bool(moving and miss) and self._rng.random() < miss
        while self._warnings and self._warnings[0][0] <= observation.t:
            _, warning, view = self._warnings.pop(0)
            self._obeying.finding.shun(warning.thing or IT, view)
        if (observation.fresh and not self._unseen) or (self._unseen and not moving):
            self._unseen = False
            self._look_at(observation.text)

    def _tempting(self) -> Thing | None:
        button = self._temptation.felt(standing=not self._last.move)
        asked = self._pressing or any(
            step.verb == "press" for message in self._waiting for step in message.reading.steps[:1]
        )
        return None if button is None or asked or self._obeying.finding.shuns(button) else button

    def _begin(self, doing: Iterator[Action]) -> None:
        self._doing, self._put_off, self._pressing = doing, deque(), False

    def _next_action(self) -> Action:
        if not self._put_off:
            action = next(self._doing)
            if held := overrun(self._last, action, self.traits, self._wary, self._rng):
                # After one long push against a wall, it could not tell which tile it was on.
                looks = math.ceil(held.seconds / _GLANCE)
                self._put_off += [held._replace(seconds=held.seconds / looks)] * looks
            self._put_off.append(action)
        action = self._put_off.popleft()
        if (self.traits.impulse or self._unseen) and not (action.move or action.turn):
            return action._replace(seconds=min(action.seconds, _GLANCE))
        return action

    def _look_at(self, text: str) -> None:
        """Begins to read a new text. Of the text before, it keeps the steps that it had read."""
        now, traits = self._memory.t, self.traits
        if self._waiting:
            last = self._waiting.pop()
            steps = tuple(s for s in last.reading.steps if last.shown + self._read(s.words) <= now)
            if steps or last.shown + self._read(last.words) <= now:
                self._waiting.append(last._replace(reading=last.reading._replace(steps=steps)))
        if self._rng.random() < traits.mirror:
            text = swap_sides(text)
        if traits.hard_word and traits.hard_word in text and self._rng.random() < 0.5:
            text = re.sub(r"\w", "x", text)
        reading, words, view = parse(text), len(text.split()), self._obeying.view()
        steps = reading.steps
        if traits.skim and self._rng.random() > math.exp(-traits.skim * words / 10):
            steps = tuple(map(skimmed, steps))
        self._warnings = [(now + self._read(s.words), s, view) for s in steps if s.verb == "avoid"]
        steps = tuple(step for step in steps if step.verb != "avoid")
        span = self._vary(traits.span)
        first = next((step.words for step in steps if step.verb != "stop"), 0)
        kept = tuple(step for step in steps if step.words <= max(span, first))
        reading = reading._replace(steps=kept)
        reaction = self._vary(traits.reaction)
        self._waiting.append(_Message(reading, view, now, reaction, words))

    def _read(self, words: int) -> float:
        return 60 * words / self.traits.words_a_minute

    def _due(self, message: _Message, step: Step | None = None) -> float:
        """When it can start on a step; by default, the message's first."""
        step = step or next(iter(message.reading.steps), None)
        return message.shown + self._read(step.words if step else message.words) + message.reaction

    def _vary(self, median: float) -> float:
        return vary(median, self._rng)

    def _take_up(self, message: _Message) -> None:
        """Starts on a text that it has read. After a mere remark it goes on as before."""
        steps, notices, unread = message.reading
        self._heed(notices, message.view)
        if not steps and notices & {"again", "too_far"}:
            steps = self._last_steps
        if steps and not self._is_under_way(steps, message.view.place):
            self._last_steps, self._told_at = steps, message.view.place
            self._begin(self._obey(steps, message))
            self._warned = "alarm" in notices
        elif not steps and (unread or "wrong" in notices):
            self._begin(self._idle())

    def _heed(self, notices: frozenset[str], view: View) -> None:
        memory, finding = self._memory, self._obeying.finding
        if "all_clear" in notices:
            memory.forget_alarms()
        if "alarm" in notices:
            memory.heed_alarms()
            self._wary_until = memory.t + self.traits.heed
        if "wrong" not in notices:
            return
        if "astray" in notices:
            self._morale.note_failure()
        elif "that_one" in notices and view.place != self._pressed_at:
            finding.refused = memory.topic = next(iter(view.fitting(_FACED)), None)
        else:
            self._obeying.regret()
            self._morale.note_blame()
            memory.topic = finding.pressed or memory.topic

    def _is_under_way(self, steps: tuple[Step, ...], told_at: Place) -> bool:
        """Whether this only repeats what it had not yet begun, and has begun since."""
        same = [s._replace(words=0) for s in steps] == [
            s._replace(words=0) for s in self._last_steps
        ]
        return same and self._told_at == told_at != self._memory.place

    def _obey(self, steps: tuple[Step, ...], message: _Message) -> Iterator[Action]:
        view, since, words = message.view, message.shown, message.words
        for after, step in zip((None, *steps), steps, strict=False):
            yield from self._stand(self._due(message, step) - self._memory.t)
            if step.verb == "stop":
                continue
            if self.traits.doubt:
                sure = math.exp(-self.traits.doubt * demand(words, step, view))
                if self._rng.random() > sure:
                    yield from self._cope()
            self._pressing = step.verb == "press"
            done = yield from self._obeying.do(step, view, since, _if_done(after))
            self._pressing = False
            if not done:
                self._morale.note_failure()
                yield from self._stand(0.5)
                yield from self._cope()
                break
            view, since, words = self._obeying.view(), self._memory.t, 0
        yield from self._idle()

    def _stray(self, button: Thing, then: Iterator[Action]) -> Iterator[Action]:
        yield from self._obeying.pressing.press(button)
        yield from then

    def _idle(self) -> Iterator[Action]:
        while True:
            yield from self._stand(self._vary(self.traits.patience))
            yield from self._cope()

    def _cope(self) -> Iterator[Action]:
        """Try a button, wait, ask or wander. With new text before its eyes it only reads on."""
        if self.traits.guess and not self._waiting:
            shuns = self._obeying.finding.shuns
            close = [button for button in buttons_before(self._memory, _CLOSE) if not shuns(button)]
            if close and self._rng.random() < self.traits.guess:
                yield from self._obeying.pressing.press(self._rng.choice(close))
                return
        way = self._rng.choices(("wait", "ask", "wander"), self.traits.coping)[0]
        if way == "wait" or self._waiting:
            yield from self._stand(self._vary(self.traits.patience))
        elif way == "ask":
            yield Action(help=True)
            yield from self._stand(self.traits.patience)
        else:
            yield from self._obeying.wander()

    def _stand(self, seconds: float) -> Iterator[Action]:
        end = self._memory.t + seconds
        while end - self._memory.t > _MOMENT:
            yield Action(seconds=end - self._memory.t)
