"""How well givers guide simulated followers, with every utterance audited.

python benchmarks/guidance.py --jobs 2                  # the full run, on seeds from 50,000
python benchmarks/guidance.py --tune --generated 5      # low seeds, for use while tuning
python benchmarks/guidance.py --show joint medium eval-2 10003      # one game's transcript
python benchmarks/guidance.py --save now.json --against then.json   # paired with an earlier run

`benchmarks/released.py` makes such a file for the released guide.
"""

import argparse
import json
import sys
import time
from collections import defaultdict
from dataclasses import replace
from functools import cache
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from files.errors import InputError
from game.followers.crowd import Population
from game.followers.kinds import FALLIBLE, FOLLOWERS, make_follower
from game.followers.reading.parser import understands
from game.loop import Game
from game.observer import play_follower
from game.settings import GameSettings
from lab.experiments.intervals import mean_of, share_of
from lab.running import in_parallel
from nlg.catalogue import giver_maker
from questionnaire.measures import measure
from tests.auditor.games import audit
from tests.auditor.style import Style, style, total
from tests.followers.misleading import DISTORTIONS, Misled
from tests.public_data import DATA
from worlds.format import EVALUATION, TRAINING, load_world
from worlds.generate import DIFFICULTIES, generate_world

GIVE2 = DATA / "give2"
FIRST_TEST_SEED = 50_000
SHOWN = 25
POOLED = (*FALLIBLE, "crowd")
COMPARED = {"seconds": "o1_seconds", "utterances": "o2_system_turns", "words": "o3_system_words"}
PLAIN_EVERY = 4
"""One generated world in so many has no coloured rooms."""


class Trial(NamedTuple):
    giver: str
    follower: str
    world: str
    seed: int

    def __str__(self):
        return " ".join(map(str, self))


class Result(NamedTuple):
    trial: Trial
    reason: str
    measures: dict
    findings: list[str]
    unread: int
    cpu_seconds: float
    style: Style


@cache
def world_named(name):
    """Also `give2-N`, and `generated-SEED`: of medium size, and of each difficulty in turn.

    `plain-SEED` is the same with no coloured rooms, like the GIVE-2 worlds.
    """
    kind, _, number = name.rpartition("-")
    if kind == "plain":  # Spelt out, since `released.py` runs this file on the released code.
        world = world_named(f"generated-{number}")
        return replace(world, rooms={k: replace(r, colour=None) for k, r in world.rooms.items()})
    if kind == "generated":
        seed = int(number)
        return generate_world(seed, "medium", list(DIFFICULTIES)[seed % len(DIFFICULTIES)])
    return load_world(GIVE2 / f"world-{number}.yaml" if kind == "give2" else name)


maker_named = cache(giver_maker)


def play(trial, options):
    giver = maker_named(trial.giver)()
    game = Game(world_named(trial.world), giver, GameSettings(options.time_limit), trial.seed)
    follower = make_follower(trial.follower, trial.seed)
    return play_follower(game, Misled(follower, options.mislead) if options.mislead else follower)


def judge(trial, options):
    world_named(trial.world), maker_named(trial.giver)  # Loading is not play.
    started = time.process_time()
    game = play(trial, options)
    cpu_seconds = time.process_time() - started
    texts = [event.data["text"] for event in game.events if event.kind == "utterance"]
    return Result(
        trial,
        f"{game.reason} {game.failure!r}" if game.failure else game.reason,
        measure(game.events),
        [str(finding) for finding in audit(game.world, game.events)],
        sum(not understands(text) for text in texts),
        cpu_seconds,
        style(game.events),
    )


def plan(options):
    """Each world's games stand together, so that one process plans its routes once."""
    first = options.seed if options.tune else FIRST_TEST_SEED
    worlds = options.worlds
    if worlds is None:
        worlds = [*(TRAINING if options.tune else EVALUATION), "give2-1", "give2-2"]
        if not GIVE2.is_dir():
            print(f"The GIVE-2 worlds are left out: {GIVE2} is missing.", file=sys.stderr)
            del worlds[-2:]
    games = [(world, first + n) for world in worlds for n in range(options.games)]
    games += [
        (f"{'plain' if seed % PLAIN_EVERY == 0 else 'generated'}-{seed}", seed)
        for seed in range(first, first + options.generated)
    ]
    return [
        Trial(giver, follower, world, seed)
        for world, seed in games
        for giver in options.givers
        for follower in options.followers
    ]


def values(results, name):
    return [result.measures[name] or 0 for result in results]


def wins(results):
    share = share_of([bool(won) for won in values(results, "o11_success")])
    return f"{share.text('.1%')} of {len(results)}"


def mean(results, name, style):
    return mean_of(values(results, name)).text(style)


def column(results):
    """One giver's figures. Those with no follower named are of the fallible ones together."""
    fallible = [r for r in results if r.trial.follower in POOLED] or results
    won = [r for r in fallible if r.reason == "trophy"]
    turns = max(1, sum(values(results, "o2_system_turns")))
    figures = {
        "Auditor's findings": f"{sum(len(r.findings) for r in results)} in {turns:,} utterances",
        "Utterances not understood": str(sum(r.unread for r in results)),
    }
    for follower in dict.fromkeys(r.trial.follower for r in results):
        figures[f"Wins, {follower}"] = wins([r for r in results if r.trial.follower == follower])
    evaluation = [r for r in fallible if r.trial.world in EVALUATION]
    speed = sum(values(results, "o1_seconds")) / sum(r.cpu_seconds for r in results)
    said = total(r.style for r in fallible)
    routes = max(1, said.routes)
    return figures | {
        "Wins, the fallible together": wins(fallible),
        "Seconds a won game": mean(won, "o1_seconds", ".0f"),
        "Utterances a game": mean(fallible, "o2_system_turns", ".1f"),
        "Routes with a count, degrees or 'slightly'": f"{said.measured / routes:.1%} of {routes:,}",
        "Routes by a room, furniture or part of a corridor": f"{said.by_place / routes:.1%}",
        "Help answered with new information": f"{said.helps_with_news} of {said.helps}",
        "Words a game": mean(fallible, "o3_system_words", ".0f"),
        "Words a game, evaluation worlds": mean(evaluation, "o3_system_words", ".0f"),
        "Words a turn": mean(fallible, "o4_words_per_turn", ".2f"),
        "User turns a game": mean(fallible, "o5_user_turns", ".1f"),
        "False navigation a game": mean(fallible, "o9_false_navigation", ".2f"),
        "False presses a game": mean(fallible, "o10_false_presses", ".2f"),
        "Times real time, per core": f"{speed:.0f}",
    }


def differences(ours, theirs):
    """Paired by follower, world and seed. A world's games count as one, as they are not apart."""
    paired = {result.trial[1:]: result for result in theirs}
    pairs = [(a, paired[a.trial[1:]]) for a in ours if a.trial.follower in POOLED]
    wins = defaultdict(list)
    for a, b in pairs:
        wins[a.trial.world].append((a.reason == "trophy") - (b.reason == "trophy"))
    lines = [f"wins {mean_of([fmean(world) for world in wins.values()]).text('+.1%')}"]
    won = [(a, b) for a, b in pairs if a.reason == b.reason == "trophy"]
    for label, name in COMPARED.items() if won else ():
        gaps, base = defaultdict(list), fmean(b.measures[name] for _, b in won)
        for a, b in won:
            gaps[a.trial.world].append((a.measures[name] - b.measures[name]) / base)
        lines.append(f"{label} {mean_of([fmean(each) for each in gaps.values()]).text('+.1%')}")
    return "; ".join(lines) + f" (but for wins, in the {len(won)} pairs that both won)"


def most_overloaded(results):
    """The games of the quarter of the crowd's members who have the highest load."""
    crowd = [result for result in results if result.trial.follower == "crowd"]
    return sorted(crowd, key=lambda r: -Population().member(r.trial.seed)[0])[: len(crowd) // 4]


def load(path):
    """An earlier run's results, with the file's name before each giver's."""
    return [
        Result(Trial(f"{path.stem} {giver}", *trial), *rest, Style(*counts))
        for (giver, *trial), *rest, counts in json.loads(path.read_text(encoding="utf-8"))
    ]


def report(results, earlier):
    by_giver = defaultdict(list)
    played = {result.trial[1:] for result in results}
    for result in (*results, *(each for each in earlier if each.trial[1:] in played)):
        by_giver[result.trial.giver].append(result)
    columns = [column(games) for games in by_giver.values()]
    print("Simulated play, with 95% intervals. It says nothing certain about people.\n")
    print("| |", " | ".join(by_giver), "|\n|" + "---|" * (len(columns) + 1))
    for row in columns[0]:
        print(f"| {row} |", " | ".join(figures[row] for figures in columns), "|")
    first, *others = by_giver
    for other in others:
        print(
            f"\n{first} − {other}, mean over worlds:", differences(by_giver[first], by_giver[other])
        )
        if quarter := most_overloaded(by_giver[first]):
            print("  The most overloaded quarter:", differences(quarter, by_giver[other]))
    lost = [r for r in results if r.reason != "trophy"]
    won = [r for r in results if r.reason == "trophy"]
    slowest = sorted(won, key=lambda r: -r.measures["o1_seconds"])[:5]
    for title, games in (("Not won", lost), ("Slowest won", slowest)):
        print(f"\n{title} (to read one: --show GIVER FOLLOWER WORLD SEED)")
        for r in games:
            print(f"  {r.trial}: {r.reason} at {r.measures['o1_seconds']:.0f} s")
    findings = [f"  {r.trial}: {finding}" for r in results for finding in r.findings]
    if findings:
        print(f"\nThe auditor's findings (up to {SHOWN})", *findings[:SHOWN], sep="\n")


def show(trial, options):
    game = play(trial, options)
    pose = ""
    for event in game.events:
        if "heading" in event.data:
            pose = "{x:5.2f} {y:5.2f} {heading:3.0f}°".format_map(event.data)
        if event.kind == "utterance":
            about = f"{event.data['trigger']}, {event.data['target']}"
            print(f"{event.t:6.1f} {pose}  {event.data['text']}  [{about}]")
        elif event.kind not in ("pose", "input", "start", "reaction"):
            print(f"{event.t:6.1f} {pose}    * {event.kind} {event.object or event.data or ''}")
    for finding in audit(game.world, game.events):
        print(finding)
    if game.failure:
        raise game.failure


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    add = parser.add_argument
    add("--givers", nargs="+", default=["joint", "isolated", "rules"])
    add("--followers", nargs="+", default=["careful", *FALLIBLE], choices=FOLLOWERS)
    add("--worlds", nargs="*", help="names or paths; also give2-1, give2-2, generated-SEED")
    add("--games", type=int, default=10, help="for each named world, giver and follower")
    add("--generated", type=int, default=100, help="generated worlds, with one game in each")
    add("--tune", action="store_true", help="low seeds, and the training worlds by default")
    add("--seed", type=int, default=0, help="the first seed, with --tune")
    add("--time-limit", type=float, default=GameSettings().time_limit)
    add("--mislead", choices=DISTORTIONS, help="spoil the text; see docs/followers.md")
    add("--save", type=Path, help="write the results to this file")
    add("--against", type=Path, help="compare with the same games of a saved run")
    add("--jobs", type=int, default=1)
    add("--show", nargs=4, metavar=("GIVER", "FOLLOWER", "WORLD", "SEED"))
    options = parser.parse_args()
    if options.show:
        show(Trial(*options.show[:3], int(options.show[3])), options)
    elif trials := plan(options):
        calls = [(trial, options) for trial in trials]
        results = list(in_parallel(judge, calls, options.jobs, "Simulated games"))
        if options.save:
            options.save.write_text(json.dumps(results), encoding="utf-8")
        report(results, load(options.against) if options.against else [])
    else:
        parser.error("there is no game to play")


if __name__ == "__main__":
    import guidance  # By name, so that worker processes can find its functions and keep caches.

    try:
        guidance.main()
    except InputError as error:
        sys.exit(str(error))
