"""Cautions about values that can be analysed, but are probably not what they seem."""

import re
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from lab.analysis.document import fill, listed
from lab.analysis.reading.games import Frame
from lab.analysis.stats.basics import Array, NoResult, varies
from lab.analysis.stats.factors import contrary_items, cronbach
from lab.counting import counted

_MISSING_CODE = re.compile(r"-9+|99+|(9{2,}[78])|7{3,}|8{3,}|-(77|88|98)")
"""What people type for “no answer”, by the customs of SPSS and of survey research."""
_FAR_SDS = 5
"""A code this many standard deviations from the other values is unlikely to be a real value."""


def missing_codes(games: Frame, labels: Mapping[str, str]) -> Iterator[str]:
    for measure, label in labels.items():
        values = games[measure].dropna().to_numpy(float)
        codes = [v for v in np.unique(values) if _MISSING_CODE.fullmatch(f"{v:.15g}")]
        rest = values[~np.isin(values, codes)]
        if len(rest) < 3:
            continue
        if codes := [code for code in codes if _stands_apart(code, rest)]:
            suspect = np.isin(values, codes)
            yield fill(
                "{label} is {codes} in {games}, which looks like a code for a missing value. It "
                "was analysed as a real one: the mean of all games is {mean:n} with it and "
                "{mean_rest:n} without it. If it means “missing”, empty those cells and analyse "
                "again.",
                {"label": label, "codes": " or ".join(f"{code:.0f}" for code in codes)}
                | {"games": counted(int(suspect.sum()), "game"), "mean": float(values.mean())}
                | {"mean_rest": float(values[~suspect].mean())},
            )


def _stands_apart(code: float, rest: Array) -> bool:
    outside = code < rest.min() or code > rest.max()
    return bool(
        code < 0 <= rest.min() or (outside and abs(code - rest.mean()) > _FAR_SDS * rest.std())
    )


def against_scale(answers: Array, items: Sequence[str], scale: str, mend: str) -> Iterator[str]:
    """`answers` has a column for each item, as it counts towards the score, and no gaps."""
    varied = [index for index, column in enumerate(answers.T) if varies(column)]
    contrary = [varied[index] for index in contrary_items(answers[:, varied])]
    if not contrary:
        return
    names, one = listed([items[index] for index in contrary]), len(contrary) == 1
    turned = answers * np.where(np.isin(range(len(items)), contrary), -1, 1)
    try:
        alphas = {"now": cronbach(answers), "then": cronbach(turned)}
    except NoResult:
        alphas = {}
    change = fill(
        " Cronbach's α is {now:2}, and would be {then:2} with the direction turned.|", alphas
    )
    yield (
        f"{names} {'runs' if one else 'run'} against the rest of {scale}: higher answers there go "
        f"with lower answers to the others.{change} {mend}"
    )
