"""The observed means and paired tests: the 2014 paper's Tables 6 and 7. They decide nothing."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from lab.analysis.document import Column, Figure, Record, Section, Table, listed
from lab.analysis.effects import corrected, significant
from lab.analysis.labels import COSTS, LABELS, OBJECTIVE, SUBJECTIVE
from lab.analysis.models import ROUNDED_THIRD
from lab.analysis.reading.dataset import Dataset
from lab.analysis.reading.games import Frame
from lab.analysis.rendering import charts
from lab.analysis.stats.paired import paired
from lab.counting import counted

MOST_PLOTS = 6
MOST_ACROSS = 6
"""Conditions that a table sets side by side. More stand one below another."""
_SLACK = {"o12_graded_success": ROUNDED_THIRD}

MEASURE = Column("Measure", "{label}", "name", bold_if="primary")
DIFFERENCE = (
    Column("Difference", "{difference:n}"),
    Column("95% CI", "[{ci_low:n}, {ci_high:n}]"),
)
P_VALUES = (Column("p", "{p:p}"), Column("Holm p", "{p_holm:p}", bold_if="significant"))
_TEST_COLUMNS = (
    MEASURE,
    Column("n", "{n}"),
    *DIFFERENCE,
    Column("t (df)", "{t:2} ({df})"),
    P_VALUES[0],
    Column("d_z [95% CI]", "{dz:2} [{dz_low:2}, {dz_high:2}]"),
    Column("Wilcoxon p", "{p_wilcoxon:p}"),
)
_METHOD = (
    "Two-sided paired t-tests on each participant's mean per condition, paired by ID; n is the "
    "number with a value in both. d_z is the mean difference over the SD of the differences, "
    "with its interval from the noncentral t distribution. Wilcoxon's signed-rank test drops "
    "zeros, and is exact up to 50 differences even if some are tied. R's wilcox.test turns to a "
    "normal approximation under ties or zeros, so its p can differ. No p here is corrected."
)


class Tests(NamedTuple):
    every: list[Record]
    won: list[Record]


def compare(data: Dataset) -> Tests:
    return Tests(
        paired_tests(data, data.games, data.measures),
        paired_tests(data, _won(data), data.having(COSTS)),
    )


def _won(data: Dataset) -> Frame:
    return data.games[data.games["won"] == 1]


def participant_means(data: Dataset, games: Frame, measures: Sequence[str]) -> dict[str, Frame]:
    """For each measure, participants by conditions."""
    means = games.groupby(["participant", "condition"])[list(measures)].mean()
    return {name: means[name].unstack().reindex(columns=data.conditions) for name in measures}


def paired_tests(data: Dataset, games: Frame, measures: Sequence[str]) -> list[Record]:
    tests, means = [], participant_means(data, games, measures)
    for a, b in data.pairs:
        for measure in measures:
            both = means[measure][[a, b]].dropna().to_numpy(float)
            test = paired(both[:, 0], both[:, 1], _SLACK.get(measure, 0))
            tests.append({"measure": measure, "a": a, "b": b, **test._asdict()})
    return corrected(tests, data.primary)


def shown(tests: Sequence[Record], labels: Mapping[str, str] = LABELS) -> list[Record]:
    """The tests as rows of a table."""
    return [
        test
        | {"label": labels[test["measure"]], "significant": significant(test)}
        | {"primary": test["family"] == "primary"}
        for test in tests
    ]


def explain_gaps(section: Section, rows: Sequence[Record]) -> None:
    """A sentence for each reason why a row has no test."""

    def tested(row: Record) -> str:
        return str(row["effect"]) if "effect" in row else f"{row['a']} − {row['b']}"

    gaps: dict[str, list[str]] = {}
    several = len(set(map(tested, rows))) > 1
    for row in rows:
        if row["note"]:
            gaps.setdefault(row["note"], []).append(row["label"] + f" ({tested(row)})" * several)
    for note, names in gaps.items():
        which = listed(names) if len(names) <= 8 else f"{len(names)} of these comparisons"
        section.notice(f"No test for {which}. {note}")


def add_tests(section: Section, name: str, title: str, rows: list[Record], more: str = "") -> None:
    if any(row["n"] for row in rows):
        section.add(Table(name, title, _TEST_COLUMNS, rows, f"{_METHOD} {more}", "{a} − {b}"))
    explain_gaps(section, rows)


def describe(data: Dataset, games: Frame, measures: Sequence[str]) -> list[Record]:
    played = {name: games[games["condition"] == name] for name in data.conditions}
    once = data.declared.numbers("participants")

    def values(theirs: Frame, measure: str) -> Frame:
        return (theirs.drop_duplicates("participant") if measure in once else theirs)[measure]

    return [
        {"measure": measure, "condition": condition} | summary(values(theirs, measure))
        for measure in measures
        for condition, theirs in played.items()
    ]


def summary(values: Frame) -> Record:
    """n, mean and sd of a column, without its missing values."""
    n = int(values.count())
    mean = float(values.mean()) if n else None
    return {"n": n, "mean": mean, "sd": float(values.std()) if n > 1 else None}


def by_condition(data: Dataset, described: Sequence[Record]) -> dict[str, Record]:
    """A row for each measure, with `mean0`, `sd0` and `n0` for the first condition, and so on."""
    rows: dict[str, Record] = {}
    for record in described:
        name, index = record["measure"], data.conditions.index(record["condition"])
        row = rows.setdefault(name, {"label": data.labels[name], "primary": name in data.primary})
        row |= {f"{key}{index}": record[key] for key in ("n", "mean", "sd")}
    return rows


def _means_table(data: Dataset, name: str, title: str, described: list[Record]) -> Table:
    method = (
        "Mean ± standard deviation over the n games with a value, adjusted for nothing. The tests "
        "compare the estimated means, which may differ from these. For what was asked once, n "
        "counts people."
    )
    if len(data.conditions) > MOST_ACROSS:
        mean = Column("Observed", "{mean:n} ± {sd:n}|{mean:n}")
        below = (Column("Condition", "{condition}", "name"), mean, Column("n", "{n}"))
        rows = [row | {"label": data.labels[row["measure"]]} for row in described]
        return Table(name, title, below, rows, method, "{label}", described)
    columns = [MEASURE]
    for i, condition in enumerate(data.conditions):
        columns.append(Column(condition, f"{{mean{i}:n}} ± {{sd{i}:n}}|{{mean{i}:n}}"))
        columns.append(Column("n", f"{{n{i}}}"))
    rows = list(by_condition(data, described).values())
    return Table(name, title, columns, rows, method, records=described)


def comparison_sections(data: Dataset, tests: Tests) -> list[Section]:
    """The observed means and, for one factor within participants, the paired tests."""
    observed, checks = Section("Observed means"), Section("Paired tests, as a check")
    observed.results = {"paired": tests.every, "paired_won": tests.won}
    observed.results |= {"descriptives": [], "descriptives_won": []}
    checks.add(_WHY_PAIRED)
    primary = [row for row in shown(tests.every, data.labels) if row["primary"]]
    add_tests(checks, "primary-tests", "The primary measures: paired tests", primary)
    parts = (
        ("objective", "Objective measures", data.games, OBJECTIVE, tests.every),
        ("won", "Won games alone", _won(data), COSTS, tests.won),
        ("ratings", "Ratings", data.games, SUBJECTIVE, tests.every),
        ("own", "The study's own measures", data.games, data.own, tests.every),
    )
    for name, title, games, measures, made in parts:
        described = describe(data, games, data.having(measures))
        observed.results["descriptives_won" if name == "won" else "descriptives"] += described
        if described and games.empty:
            told = data.games["won"].notna().any()
            observed.notice("No game was won." if told else "The file does not say who won.")
        elif described and not (name == "won" and len(games) == len(data.games)):
            observed.add(_means_table(data, f"{name}-means", f"{title}: observed means", described))
            rows = shown([test for test in made if test["measure"] in measures], data.labels)
            add_tests(checks, f"{name}-tests", f"{title}: paired tests", rows)
    if not data.measures:
        observed.notice("No game that counts has a value for any measure.")
    _add_distributions(observed, data)
    return [observed, checks] if suits_paired_tests(data) else [observed]


def suits_paired_tests(data: Dataset) -> bool:
    return bool(data.pairs) and len(data.factors) == 1 and not data.between


_WHY_PAIRED = (
    "The 2014 study used paired tests, so they are given here for comparison. They decide nothing. "
    "They count the differences between worlds and positions as noise, which makes them too "
    "cautious in a balanced study, and they leave out anyone who met only one condition."
)


def _add_distributions(section: Section, data: Dataset) -> None:
    counts: list[Record] = []
    for item in data.having(SUBJECTIVE[:-1]):
        for condition in data.conditions:
            given = data.games.loc[data.games["condition"] == condition, item].dropna().round()
            if len(given):
                each = {f"rated_{r}": int((given == r).sum()) for r in range(1, 6)}
                counts.append({"item": item, "condition": condition, "n": len(given), **each})
    section.results["rating_counts"] = counts
    if counts:
        method = "Each bar is all the answers to one question in one condition; digits are ratings."
        drawn = charts.ratings(counts, data.source)
        section.add(Figure("ratings", "Distributions of the ratings", drawn, method))
        if missing := int(data.games[data.having(SUBJECTIVE[:-1])].isna().any(axis=1).sum()):
            section.notice(
                f"Answers are missing for {counted(missing, 'game')}. Each question uses the "
                "answers that it has; the sum needs all ten. Nothing is imputed."
            )
