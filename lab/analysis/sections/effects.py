"""The tests that decide: of the primary measures in full, and of the other measures in brief."""

from collections.abc import Sequence

from lab.analysis.document import Column, Figure, Record, Section, Table, fill, listed
from lab.analysis.effects import Tested, effect_tests, significant, tested
from lab.analysis.labels import COSTS
from lab.analysis.reading.dataset import Dataset
from lab.analysis.rendering import charts
from lab.analysis.sections.comparisons import (
    MOST_PLOTS,
    P_VALUES,
    explain_gaps,
    participant_means,
)
from lab.analysis.sections.findings import findings
from lab.counting import counted

_UNEQUAL = 2.5
"""The ratio of two cells' standard deviations beyond which the reader is told."""
_ENOUGH_FOR_AN_SD = 10
_EFFECT_COLUMNS = (
    Column("Measure", "{label}", "name"),
    Column("F (df)", "{f:2} ({df1}, {df2:df})"),
    *P_VALUES,
    Column("Partial η²", "{partial_eta2:2}"),
    Column("Model", "{model}", "name"),
)
_EFFECTS = (
    "Type III tests, each from the model of its measure. A linear model has Satterthwaite's "
    "degrees of freedom, with Hotelling's correction for a term of several correlated slopes. A "
    "logistic one has errors clustered by participant. Partial η² is F·df1 / (F·df1 + df2). Holm p "
    "decides, and is bold below 0.05."
)
_WON = (
    "Games lost early look efficient, so O1–O10 are also tested without them, as a family of their "
    "own. Winning is itself an outcome, so these tests describe the winners, and are not a "
    "randomised comparison."
)


def effect_sections(data: Dataset) -> list[Section]:
    main = Section("Main comparison")
    found = tested(data) if data.pairs else Tested([], [], [], [])
    main.results = {
        "design": {"factors": data.factors, "between": data.between},
        "effects": found.effects,
        "effects_won": _won_tests(data) if data.pairs else [],
        "estimated_means": found.means,
        "contrasts": found.contrasts,
        "equivalence": found.equivalence,
    }
    if not found.effects:
        main.findings.append(_why_nothing(data))
        return [main.notice(main.findings[0])]
    main.findings = findings(data, found)
    main.add(_families(data, found.effects))
    primary = data.having(data.primary)
    lead = primary or data.measures[:MOST_PLOTS]
    mine = [test for test in found.effects if test["measure"] in (primary or data.measures)]
    _add_effects(
        main, data, "effects", "Tests of the primary measures" if primary else "Tests", mine
    )
    _add_means(main, data, found.means, lead)
    main.add(_contrasts_table(data, found, lead))
    for name in lead:
        if unequal := _unequal_spread(data, name):
            main.notice(unequal)
    main.add(_equivalence_table(data, found))
    if len(data.conditions) <= 2 * MOST_PLOTS:
        drawn = charts.participants(
            participant_means(data, data.games, lead[:MOST_PLOTS]), data.source, data.labels
        )
        method = (
            "A point is one participant's observed mean, and a line joins one person's points. At "
            f"most {charts.MOST_PEOPLE} people are drawn."
        )
        main.add(Figure("participants", "Each participant in each condition", drawn, method))

    rest = Section("Other measures")
    others = [test for test in found.effects if test not in mine]
    _add_effects(rest, data, "other-effects", "Tests of the exploratory measures", others)
    _add_forests(rest, data, found.contrasts)
    if won := main.results["effects_won"]:
        if any(test["p"] is not None for test in won):
            _add_effects(rest, data, "won-effects", "Tests of the won games alone", won, _WON)
        else:
            rest.notice(f"The won games alone could not be compared. {won[0]['note']}")
    return [main, rest] if rest.blocks else [main]


def _why_nothing(data: Dataset) -> str:
    if data.pairs:
        return "No game has a value for any measure."
    if data.conditions:
        return "There is only one condition, so there is nothing to compare."
    return "No game counts yet, so nothing is compared."


def _won_tests(data: Dataset) -> list[Record]:
    won = data.games[data.games["won"] == 1]
    if len(won) in (0, len(data.games)):
        return []
    return effect_tests(data, [data.model_of(won, name) for name in data.having(COSTS)], ())


def _families(data: Dataset, effects: Sequence[Record]) -> str:
    def tests(family: str) -> str:
        made = [test for test in effects if test["family"] == family and test["p"] is not None]
        return counted(len(made), "test")

    if not (names := [data.labels[name] for name in data.having(data.primary)]):
        return (
            "No primary measure has values, so Holm's correction takes one family of "
            f"{tests('other')}. Name the measures that the study was about with --primary."
        )
    if data.options.primary:
        whose = "as named for this analysis"
    elif data.declared.primary is not None:
        whose = "as the study declared"
    else:
        whose = "by GIVE Lab's default, since the data declares none"
    return (
        f"The primary {'measures are' if names[1:] else 'measure is'} {listed(names)}, {whose}. "
        f"Holm's correction takes that as one family of {tests('primary')}. Any other measures are "
        f"exploratory, and are corrected as a second family of {tests('other')}."
    )


def _labelled(data: Dataset, rows: Sequence[Record]) -> list[Record]:
    return [row | {"label": data.labels[row["measure"]]} for row in rows]


def _sized(rows: Sequence[Record], means: Sequence[Record]) -> list[Record]:
    """Gives all rows of one measure the decimal places that suit its largest mean."""
    sizes: dict[str, float] = {}
    for mean in means:
        sizes[mean["measure"]] = max(sizes.get(mean["measure"], 0), abs(mean["estimate"]))
    return [row | {"mean_largest": sizes.get(row["measure"])} for row in rows]


def _unequal_spread(data: Dataset, measure: str) -> str | None:
    """A model pools the spread of its cells. That hardly moves the test of a whole term."""
    model = data.model(measure)
    if model.note or model.once or model.fit.logistic:
        return None
    values = {name: model.observed(levels) for name, levels in data.cells.items()}
    sds = {name: float(v.std(ddof=1)) for name, v in values.items() if len(v) >= _ENOUGH_FOR_AN_SD}
    if len(sds) < 2 or (len(data.cells) == 2 and not data.between):
        return None  # Two levels within people are compared by their differences alone.
    least, most = min(sds, key=sds.__getitem__), max(sds, key=sds.__getitem__)
    if sds[most] <= _UNEQUAL * sds[least]:
        return None
    return fill(
        "{label} varies far more in some conditions than in others: its standard deviation is "
        "{sd_most:n} in {most} and {sd_least:n} in {least}. The model pools them, so the interval "
        "of a single mean or contrast is too narrow where the spread is large, and too wide where "
        "it is small.",
        {"label": data.labels[measure], "most": most, "least": least}
        | {"sd_most": sds[most], "sd_least": sds[least]},
    )


def _add_effects(
    section: Section, data: Dataset, name: str, title: str, tests: Sequence[Record], more: str = ""
) -> None:
    rows = [
        row | {"significant": significant(row), "effect": row["term"].replace(":", " × ")}
        for row in _labelled(data, tests)
    ]
    if any(row["p"] is not None for row in rows):
        heading = "{effect}" if len(data.factors) > 1 else ""
        method = f"{more} {_EFFECTS}".strip()
        section.add(Table(name, title, _EFFECT_COLUMNS, rows, method, heading, tests))
    explain_gaps(section, rows)


def _add_means(section: Section, data: Dataset, means: list[Record], lead: Sequence[str]) -> None:
    rows = _labelled(data, [row for name in lead for row in means if row["measure"] == name])
    columns = (
        Column("Level", "{term}: {level}" if len(data.factors) > 1 else "{level}", "name"),
        Column("Estimated mean", "{estimate:n}"),
        Column("95% CI", "[{ci_low:n}, {ci_high:n}]"),
        Column("Observed mean", "{mean_observed:n}"),
        Column("Values", "{n}"),
    )
    method = (
        "The estimated means are the ones that are tested, and that the summary gives. They are "
        "the model's, with equal weight for each world, position and level of the other factors. "
        "The observed mean is the plain average of the games, which differs where a level happened "
        "to get easier worlds or abler players. For a yes or no, a mean is a chance."
    )
    shown = [row | {"term": row["term"].replace(":", " × ")} for row in _sized(rows, means)]
    section.add(
        Table("estimated-means", "Estimated means", columns, shown, method, "{label}", rows)
    )
    cells = {}
    for name in lead[:MOST_PLOTS]:
        factors = data.model(name).factors
        if own := [r for r in rows if (r["measure"], r["term"]) == (name, ":".join(factors))]:
            cells[data.labels[name]] = own
    if cells:
        method = (
            "Estimated means with their 95% intervals. Intervals may overlap although a difference "
            "is clear, since they include the differences between people."
        )
        drawn = charts.cell_means(cells, data.source)
        section.add(Figure("means", "The estimated mean of each condition", drawn, method))


def _contrasts_table(data: Dataset, found: Tested, lead: Sequence[str]) -> Table:
    rows = _labelled(data, [r for name in lead for r in found.contrasts if r["measure"] == name])
    columns = (
        Column("Contrast", "{a} − {b}, with {at}|{a} − {b}", "name"),
        Column("Difference", "OR {odds_ratio:2}|{estimate:n}"),
        Column("95% CI", "[{odds_ratio_low:2}, {odds_ratio_high:2}]|[{ci_low:n}, {ci_high:n}]"),
        Column("t (df)", "{t:2} ({df:df})"),
        Column("p", "{p:p}"),
        Column("Holm p", "{p_holm:p}", bold_if="clear"),
        Column("d", "{d:2}"),
    )
    method = (
        "Differences between the estimated means; OR marks an odds ratio. A factor's average "
        "differences are one family for Holm's correction, and its differences within the other "
        "factors' levels are another. The one average difference of a factor with two levels is "
        "the test above, and has its Holm p. A contrast is bold only if the effect that it follows "
        "up is clear too. The intervals are not corrected. d is the difference over the model's "
        "standard deviation of single games, or the log odds ratio over 1.81."
    )
    shown = _sized(rows, found.means)
    return Table("contrasts", "Follow-up contrasts", columns, shown, method, "{label}", rows)


def _equivalence_table(data: Dataset, found: Tested) -> Table:
    rows = [row | {"significant": significant(row)} for row in _labelled(data, found.equivalence)]
    columns = (
        Column("Contrast", "{a} − {b}", "name"),
        Column("Smallest effect", "±{bound:g}"),
        Column("Difference", "{estimate:n}"),
        Column("90% CI", "[{ci90_low:n}, {ci90_high:n}]"),
        *P_VALUES,
    )
    method = (
        "Two one-sided tests (TOST) of the linear model's difference, of which p is the larger. "
        "These tests are a family of their own. Holm p below 0.05 shows that the true difference "
        "is smaller, in either direction, than the smallest effect of interest."
    )
    return Table("equivalence", "Equivalence tests", columns, rows, method, "{label}")


def _add_forests(section: Section, data: Dataset, contrasts: Sequence[Record]) -> None:
    pairs: dict[tuple[str, str, str], list[Record]] = {}
    for row in _labelled(data, contrasts):
        if row["at"] is None:
            marked = row | {"primary": row["measure"] in data.primary}
            pairs.setdefault((row["factor"], row["a"], row["b"]), []).append(marked)
    method = (
        "d with its uncorrected 95% interval. A filled point is a clear difference after Holm's "
        "correction. Primary measures are bold. Lower is better for O1–O10, and higher for O11, "
        "O12 and Q1–Q10."
    )
    for index, ((_, a, b), rows) in enumerate(list(pairs.items())[:MOST_PLOTS], 1):
        if len(rows) > 1:
            drawn = charts.forest(rows, data.source)
            section.add(Figure(f"effects-{index}", f"Every measure, {a} − {b}", drawn, method))
    if len(pairs) > MOST_PLOTS:
        section.add(f"The first {MOST_PLOTS} pairs are drawn. All of them are in results.json.")
