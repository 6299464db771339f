import csv
import json
import os
import shutil
import subprocess
import sys
from dataclasses import replace
from itertools import pairwise

import pytest
from typer.testing import CliRunner

import main
from files.errors import InputError
from game.settings import GameSettings
from lab.experiments.training import rebuild
from nlg.learning.policy_file import load_policy
from nlg.learning.study_data import read_reactions
from nlg.policies import LEARNT


def givelab(*words):
    result = CliRunner().invoke(main.app, list(map(str, words)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def train(out, *options):
    return givelab("train", "--settings", "tabular", "--episodes", 500, "--out", out, *options)


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def save(path, rows, **dialect):
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, rows[0], **dialect)
        writer.writeheader()
        writer.writerows(rows)
    return path


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    out = tmp_path_factory.mktemp("played")
    options = ["--world", "train-1", "--follower", "mirrored", "--games", 4, "--time-limit", 120]
    givelab("simulate", *options, "--giver", "joint", "--jobs", 1, "--out", out)
    return out


@pytest.mark.parametrize(("settings", "episodes"), [("tabular", 500), ("play", 60)])
def test_the_same_seed_gives_the_same_bytes_in_any_process(tmp_path, settings, episodes):
    here, there, other = (tmp_path / name for name in ("here.json", "there.json", "other.json"))
    options = ["--settings", settings, "--episodes", str(episodes)]
    train(here, *options, "--jobs", 1)
    train(other, *options, "--jobs", 1, "--seed", 1)
    command = [sys.executable, main.__file__, "train", *options, "--jobs", "2", "--out", there]
    subprocess.run(command, check=True, env=os.environ | {"PYTHONHASHSEED": "7"})
    assert here.read_bytes() == there.read_bytes()
    assert replace(load_policy(here), origin={}) != replace(load_policy(other), origin={})


def test_the_options_reach_the_policy_and_it_can_be_played(tmp_path):
    path = tmp_path / "policy.json"
    train(path, "--policy", "isolated", "--settings", "paper", "--space", "hmm")
    origin = load_policy(path).origin
    assert origin["shared"] == []
    assert (origin["settings"]["name"], origin["settings"]["space"]) == ("paper", "hmm")
    options = ["--world", "tutorial", "--follower", "careful", "--jobs", 1, "--out", tmp_path / "o"]
    assert "1 of them won" in givelab("simulate", "--giver", path, *options)


def test_train_overwrites_nothing_but_a_policy(played):
    before = (played / "games.csv").read_bytes()
    with pytest.raises(InputError, match="policy"):
        train(played / "games.csv")
    assert (played / "games.csv").read_bytes() == before


def test_rebuild_makes_four_policies_from_its_own_play(tmp_path, monkeypatch):
    brief = {name: replace(each, episodes=300) for name, each in rebuild.SETTINGS.items()}
    monkeypatch.setattr(rebuild, "SETTINGS", brief)
    monkeypatch.setattr(rebuild, "PLAY", replace(rebuild.PLAY, episodes=10))
    monkeypatch.setattr(rebuild, "EXPLORING", GameSettings(time_limit=30))
    monkeypatch.setattr(rebuild.calibration, "GAME", GameSettings(time_limit=15))
    monkeypatch.setattr(rebuild.recording, "GAME", GameSettings(time_limit=15))
    with pytest.raises(InputError, match="--in-place"):
        givelab("rebuild")
    givelab("rebuild", "--out", tmp_path, "--games", 1, "--jobs", 1)
    origins = [load_policy(tmp_path / f"{name}.json").origin for name in LEARNT]
    assert [(bool(o["shared"]), o["settings"]["name"]) for o in origins] == [
        (True, "play"),
        (False, "play"),
        (True, "paper"),
        (False, "paper"),
    ]
    assert [o["experience"]["games"] for o in origins[2:]] == [9, 9]
    assert len(rebuild.moments.load_recording(tmp_path / "moments.json.gz").games) == 2
    assert json.loads((tmp_path / "calibration.json").read_bytes())["origin"]["games"] == 11


def test_a_study_changes_the_policy(played, tmp_path):
    weights = tmp_path / "results.json"
    weights.write_text(json.dumps({"paradise": {"weights": {"success": 0.6, "user_turns": -0.2}}}))
    train(tmp_path / "shipped.json")
    said = train(tmp_path / "own.json", "--reactions", played / "reactions.csv")
    assert "Held-out log loss" in said
    assert "simulated followers'" in said
    own = load_policy(tmp_path / "own.json")
    assert own.origin["reactions"]["rows"] == sum(
        len(rows_of(played / name)) for name in ("reactions.csv", "corrections.csv")
    )
    assert own.tables != load_policy(tmp_path / "shipped.json").tables
    train(tmp_path / "weighted.json", "--paradise", weights)
    settings = load_policy(tmp_path / "weighted.json").origin["settings"]
    assert (settings["success_weight"], settings["user_turns_weight"]) == (0.6, -0.2)


def test_people_who_go_wrong_at_every_side_make_the_crowd_swap_sides(played, tmp_path):
    rows = [
        row | {"reaction": "desired" if row["sides"] == "none" else "undesired"}
        for row in rows_of(played / "reactions.csv")
    ]
    options = ["--episodes", 1, "--jobs", 1, "--out", tmp_path / "own.json"]
    said = givelab("train", "--reactions", save(tmp_path / "reactions.csv", rows), *options)
    assert "Refitting the crowd" in said
    assert "Held-out log loss" in said
    origin = load_policy(tmp_path / "own.json").origin
    assert (origin["settings"]["name"], origin["reactions"]["simulated"]) == ("play", True)
    assert origin["crowd"]["swapping"] > 0.2
    assert f"(overloaded): {origin['crowd']['mean_load']:.2f};" in said


@pytest.mark.parametrize(
    ("paradise", "problem"),
    [
        (None, "no PARADISE weights"),
        ({"weights": {"success": None, "user_turns": -1}}, "no PARADISE weights"),
        ({"weights": {"success": 0.1, "user_turns": 0.8}}, "as much for failing"),
    ],
)
def test_unusable_weights_are_refused(tmp_path, paradise, problem):
    path = tmp_path / "results.json"
    path.write_text(json.dumps({"paradise": paradise}))
    with pytest.raises(InputError, match=problem):
        train(tmp_path / "policy.json", "--paradise", path)
    assert not (tmp_path / "policy.json").exists()


def test_reactions_read_the_same_after_a_spreadsheet(played, tmp_path):
    rows = rows_of(played / "reactions.csv")
    resaved = [
        {name.title(): value.upper() for name, value in row.items()}
        | {
            "Participant": row["participant"],
            "Alarms_Near": row["alarms_near"].replace("0", "FALSE"),
        }
        for row in reversed(rows)
    ]
    path = save(tmp_path / "resaved.csv", resaved, delimiter=";")
    shutil.copy(played / "corrections.csv", tmp_path)
    assert read_reactions(path, "extended") == read_reactions(played, "extended")


def test_a_wrong_turn_that_the_giver_caught_counts_as_undesired(played, tmp_path):
    said = rows_of(played / "utterances.csv")
    caught = [
        (row["participant"], row["t"])
        for row, following in pairwise(said)
        if not row["reaction"] and (row["level"] or row["colour"])
        if following["trigger"] in ("strayed", "turned_away", "wrong_room")
    ]
    assert [(row["participant"], row["t"]) for row in rows_of(played / "corrections.csv")] == caught
    shutil.copy(played / "reactions.csv", tmp_path)
    beside, alone = (
        sum(row.reaction == "undesired" for row in read_reactions(folder, "extended").rows)
        for folder in (played, tmp_path)
    )
    assert beside - alone == len(caught) > 0


def test_pilots_exclusions_and_simulated_rows_stay_out(played, tmp_path):
    row = rows_of(played / "reactions.csv")[0] | {"source": "human"}
    changes = [{}, {"pilot": "1"}, {"excluded": "1"}, {"source": "simulated"}, {"instruction": ""}]
    read = read_reactions(save(tmp_path / "r.csv", [row | each for each in changes]), "extended")
    assert (len(read.rows), list(read.dropped.values()), read.simulated) == (1, [1] * 4, False)
    with pytest.raises(InputError, match=r"row 2, column reaction.*Did you mean 'desired'"):
        read_reactions(save(tmp_path / "r.csv", [row | {"reaction": "desird"}]), "extended")


def test_explain_shows_the_path_to_a_logged_utterance(played):
    second = rows_of(played / "utterances.csv")[1]
    game = ["explain", played, "--participant", second["participant"], "--game", second["game"]]
    assert second["text"] in givelab(*game)
    said = givelab(*game, "--utterance", 2)
    assert said == givelab(*game, "--at", float(second["t"]) + 0.01)
    rows = rows_of(played / "utterances.csv")
    late = next(row for row in rows if float(row["t"]) > round(float(row["t"]), 1))
    where = ["--participant", late["participant"], "--game", late["game"]]
    found = givelab("explain", played, *where, "--at", f"{float(late['t']):.1f}")
    assert f"Utterance {late['utterance']} at" in found
    for part in (second["text"], "root (M⁰₀)", "realiser", "because", "values"):
        assert part in said
    with pytest.raises(InputError, match="not one of them"):
        givelab(*game, "--utterance", 9999)
