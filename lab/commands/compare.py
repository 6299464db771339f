"""`givelab compare`."""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from game.settings import GameSettings
from lab.commands.options import GIVER_HELP, Cluster, Jobs, Seed, TimeLimit
from lab.counting import counted

if TYPE_CHECKING:
    from lab.experiments.compare import Row


def register(app: typer.Typer) -> None:
    app.command()(compare)


def compare(
    givers: Annotated[list[str], typer.Argument(metavar="GIVER...", help=GIVER_HELP)],
    world: Annotated[
        list[str] | None, typer.Option(help="May repeat.", show_default="the evaluation worlds")
    ] = None,
    follower: Annotated[
        list[str] | None, typer.Option(help="May repeat.", show_default="the three fallible ones")
    ] = None,
    games: Annotated[int, typer.Option(min=1, help="For each world and follower.")] = 3,
    time_limit: TimeLimit = GameSettings.time_limit,
    seed: Seed = 0,
    jobs: Jobs = -1,
    cluster: Cluster = None,
) -> None:
    """Play givers against simulated followers, on the same worlds and seeds."""
    from game.followers.kinds import FALLIBLE
    from lab.experiments import compare as comparing
    from lab.experiments.cluster import on_cluster
    from lab.experiments.trials import plan_trials
    from worlds.format import EVALUATION

    trials = plan_trials(world or EVALUATION, givers, follower or FALLIBLE, games, seed)
    with on_cluster(cluster):
        result = comparing.compare(trials, GameSettings(time_limit=time_limit), jobs)
    played = counted(result.games, "game")
    _show(f"Simulated: means [95% intervals] of {played}", result.givers, result.rows)
    if result.differences:
        title = f"Simulated: minus {result.givers[0]}, paired by world, follower and seed"
        _show(title, result.givers[1:], result.differences)
    for giver, failures in result.failures.items():
        if failures:
            typer.echo(
                f"{giver} failed in {counted(len(failures), 'game')}, counted as not won: "
                f"{failures[0]}"
            )
    for line in comparing.manipulation_checks(result.givers):
        typer.echo(line)
    typer.echo(comparing.CAVEAT)


def _show(title: str, givers: list[str], rows: list["Row"]) -> None:
    from rich.console import Console
    from rich.table import Column, Table

    table = Table("", *(Column(giver, overflow="fold") for giver in givers), title=title)
    for row in rows:
        table.add_row(row.label, *(estimate.text(row.style) for estimate in row.estimates))
    Console(markup=False, emoji=False, width=None if sys.stdout.isatty() else 200).print(table)
