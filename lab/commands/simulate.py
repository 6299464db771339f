"""`givelab simulate`."""

from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from files.errors import InputError
from game.languages.codes import without_region
from game.settings import GameSettings
from lab.commands.options import (
    GIVER_HELP,
    AddressForm,
    Cluster,
    Jobs,
    LanguageCode,
    Seed,
    TimeLimit,
    showing_what_givers_print,
    with_language,
)
from lab.counting import counted

ONLY_ENGLISH = (
    "Simulated followers read only English, so a built-in giver gave them its English wording of "
    "the same content. These games do not show how well the other language is understood."
)


def register(app: typer.Typer) -> None:
    app.command()(simulate)


def simulate(
    world: Annotated[
        list[str] | None, typer.Option(help="May repeat.", show_default="the evaluation worlds")
    ] = None,
    giver: Annotated[
        list[str] | None, typer.Option(help=f"{GIVER_HELP} May repeat.", show_default="joint")
    ] = None,
    follower: Annotated[
        list[str] | None, typer.Option(help="May repeat.", show_default="medium")
    ] = None,
    games: Annotated[int, typer.Option(min=1, help="For each combination.")] = 1,
    out: Annotated[Path, typer.Option(help="A folder for the tables.")] = Path("logs/simulated"),
    time_limit: TimeLimit = GameSettings.time_limit,
    seed: Seed = 0,
    jobs: Jobs = -1,
    cluster: Cluster = None,
    language: LanguageCode = "en",
    address: AddressForm = "formal",
) -> None:
    """Let simulated followers play, and write the same tables as a study's export.

    Of a single game, it also prints all that was said.
    """
    from lab.experiments.cluster import on_cluster
    from lab.experiments.simulate import simulate
    from lab.experiments.trials import plan_trials
    from worlds.format import EVALUATION

    givers = giver or ["joint"]
    settings = with_language(GameSettings(time_limit), language, address, givers)
    trials = plan_trials(world or EVALUATION, givers, follower or ["medium"], games, seed)
    with on_cluster(cluster), showing_what_givers_print() if len(trials) == 1 else nullcontext():
        tally = simulate(trials, settings, out, seed, jobs)
    for seconds, text in tally.transcript:
        typer.echo(f"{seconds:5.1f} s  {text}")
    games_played = counted(len(trials), "game")
    typer.echo(f"Simulated {games_played}, {tally.won} of them won. The tables are in {out}")
    if without_region(language) != "en":
        typer.echo(ONLY_ENGLISH)
    if tally.failures:
        giver_name, detail = tally.failures[0]
        problem = f"It failed, leaving {counted(len(tally.failures), 'game')} unfinished. {detail}"
        raise InputError(giver_name, problem, "Try `givelab giver check` on it")
