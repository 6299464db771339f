"""Everything that shapes a training run. `paper`, `tabular` and `play` are values of one class."""

from dataclasses import dataclass, replace
from typing import Literal

from nlg.wording.spaces import Kind

FeatureSet = Literal["published", "extended"]


@dataclass(frozen=True)
class Settings:
    """The fields' defaults are the 2014 paper's."""

    name: str = "paper"
    episodes: int = 150_000

    discount: float = 0.99
    step_decay: float = 1.0
    """The step size is (1 + earlier visits) to the power of minus this."""
    first_exploration: float = 0.01
    last_exploration: float = 0.01
    """The chance of a random action falls evenly from the first to the last."""
    trace: float = 0.0
    """λ: how much of what really followed a decision is passed back with the next state's value."""

    success_weight: float = 0.38
    user_turns_weight: float = -0.87
    """With `success_weight`: PARADISE's weights on z-scores."""
    wrong_action_turns: int = 0
    action_cost: float = 1.0
    word_cost: float = 0.0
    realiser_word_cost: float = 0.0
    """Realisers are not paid for performance, so their cost of a word stands for its risk too."""
    progress_reward: float = 0.0
    """For each second of the route that a carried-out instruction stands for."""
    space: Kind = "network"
    scaled: bool = False
    """Naturalness is a share of the best possible, and a realiser keeps its rewards to itself.
    Otherwise it is a raw probability, and they are passed up to its callers."""
    reward_of: Literal[2011, 2014] = 2014
    """Which paper's reward. The 2011 one is for navigation only."""

    features: FeatureSet = "published"
    independent_facts: bool = True
    """Each fact of a context is drawn on its own, instead of all as they were met in play."""
    expected_reward: bool = False
    """Learn from the mean reward over the user model's reactions, instead of the sampled one's."""
    news_reward: float = 0.0
    """For telling what a press did, or how far along the game is. People want to know, but no
    simulated follower plays better for it, so only this makes it worth its words."""
    landmark_reward: float = 0.0
    """For picking out the way by a room, furniture or a part of a corridor, as people do. The
    followers find a door by its side just as well, so this too is a stated preference."""
    steering_cost: float = 0.0
    """Of an instruction that only turns or walks the player and names nothing. The followers do
    not mind being steered like a robot, so this too is a stated preference."""

    by_playing: bool = False
    """Learn weights from games in the engine, and not tables from the user model. Rewards are
    then in seconds: each second of a game costs one, and the rest are worth so many."""
    user_turn_cost: float = 0.0
    """Of a hesitation or a help request."""
    false_action_cost: float = 0.0
    loss_cost: float = 0.0
    """Of a game that is not won."""
    fading: float = 1.0
    """Each round of play weighs the earlier rounds down by this."""

    def exploration(self, episode: int) -> float:
        done = episode / max(1, self.episodes - 1)
        return self.first_exploration + done * (self.last_exploration - self.first_exploration)


PAPER = Settings()
DEFAULT = replace(
    PAPER,
    name="default",
    step_decay=0.7,
    first_exploration=0.3,
    trace=1.0,
    wrong_action_turns=2,
    action_cost=0.0,
    word_cost=0.15,
    realiser_word_cost=0.4,
    progress_reward=1.2,
    space="hmm",
    scaled=True,
    features="extended",
    independent_facts=False,
    expected_reward=True,
    news_reward=0.9,
)
"""The tabular settings. They were the default at first, and policies and reports keep that name."""
PLAY = replace(
    PAPER,
    name="play",
    episodes=30_000,
    trace=0.5,
    action_cost=0.0,
    word_cost=0.2,
    realiser_word_cost=0.4,
    space="hmm",
    scaled=True,
    news_reward=4.5,
    landmark_reward=4.0,
    steering_cost=3.0,
    by_playing=True,
    user_turn_cost=2.0,
    false_action_cost=5.0,
    loss_cost=90.0,
    fading=0.9,
)
SETTINGS = {"play": PLAY, "tabular": DEFAULT, "default": DEFAULT, "paper": PAPER}
