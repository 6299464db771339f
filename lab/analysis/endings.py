"""Cautions about games that stopped short of the trophy, whose time is not a time to finish."""

from collections.abc import Iterator

from lab.analysis.document import listed
from lab.analysis.labels import COSTS
from lab.analysis.reading.dataset import Dataset
from lab.analysis.reading.games import Frame, factor_column
from lab.counting import counted

_SECONDS = "o1_seconds"
_MANY_CAPPED = 0.1
"""Where all have one time limit, it is worth a caution once it stops this share of a level."""
_UNEVEN = 0.2
"""Two levels differ in how often games end early if their shares lie this far apart."""
_FEW_GAMES = 5
"""Fewer early endings than this are not told of, however they fall."""


def ending_cautions(data: Dataset) -> Iterator[str]:
    if data.factors and data.having([_SECONDS]):
        yield from _capped(data)
    if costs := [data.labels[name] for name in data.having(data.primary) if name in COSTS]:
        yield from _ended_early(data, costs)


def _capped(data: Dataset) -> Iterator[str]:
    capped = data.games["outcome"] == "timeout"
    if not capped.any():
        return
    limiting = [name for name in data.factors if name in data.declared.set_time_limits]
    for factor in limiting:
        yield (
            f"The levels of {factor} have different time limits, and the limit stopped "
            f"{_by_level(data, factor, capped)}. O1 seconds is then the limit, and O2–O10 stop "
            f"counting, so the limit itself can make an effect of {factor} on them, or an "
            "interaction. O11 success tells who finished in time."
        )
    factor = max(data.factors, key=lambda name: _shares(data, name, capped).max())
    if not limiting and _shares(data, factor, capped).max() >= _MANY_CAPPED:
        yield (
            f"The time limit stopped {_by_level(data, factor, capped)}. O1 seconds is then the "
            "limit, and O2–O10 stop counting, so their means are too low and a difference may be "
            "hidden. O11 success tells who finished in time."
        )


def _ended_early(data: Dataset, costs: list[str]) -> Iterator[str]:
    early = data.games["outcome"].isin(("lost", "cancelled"))
    for factor in data.factors if early.sum() >= _FEW_GAMES else ():
        shares = _shares(data, factor, early)
        if shares.max() - shares.min() >= _UNEVEN:
            yield (
                f"An alarm or giving up ended {_by_level(data, factor, early)}. A game that ends "
                f"early looks efficient, so read {listed(costs)} together with O11 success, and "
                "with the tests of the won games alone."
            )


def _shares(data: Dataset, factor: str, marked: Frame) -> Frame:
    return marked.groupby(data.games[factor_column(factor)]).mean()


def _by_level(data: Dataset, factor: str, marked: Frame) -> str:
    levels = data.games[factor_column(factor)]
    each = {level: marked[levels == level] for level in data.factors[factor]}
    return listed(
        [
            f"{int(theirs.sum())} of {counted(len(theirs), 'game')} with {level}"
            for level, theirs in each.items()
        ]
    )
