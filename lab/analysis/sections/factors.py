"""Whether the ten questions measure one thing or several."""

from collections.abc import Sequence

from lab.analysis import published
from lab.analysis.document import Column, Figure, Record, Section, Table, fill, listed
from lab.analysis.labels import ITEMS, LABELS
from lab.analysis.reading.dataset import Dataset, people
from lab.analysis.reading.games import Frame
from lab.analysis.rendering import charts
from lab.analysis.sections.comparisons import add_tests, paired_tests, shown, suits_paired_tests
from lab.analysis.stats import factors as fa
from lab.analysis.stats.basics import NoResult, varies
from lab.counting import counted

LEAST_PARTICIPANTS = 5
GAMES_PER_ITEM = 2
STEADY_FROM = 100
"""With fewer games than this, loadings are known to change much from sample to sample."""
HIGH_LOADING = 0.5
_RESULTS = ("kmo", "bartlett", "eigenvalues", "chance_eigenvalues", "count")
_SOLUTIONS = ("loadings", "paired", "two_factor_loadings")


def factor_section(data: Dataset) -> Section:
    found = dict.fromkeys((*_RESULTS, *_SOLUTIONS))
    section = Section("Reliability and factors", results={"alpha": None, "factors": found})
    items = data.having(ITEMS)
    games = data.games.dropna(subset=items)
    if not items:
        return section
    if len(items) < 2:
        return section.notice("This needs ratings on two questions or more.")
    if games["participant"].nunique() < LEAST_PARTICIPANTS:
        return section.notice(
            f"This needs fully rated games from {LEAST_PARTICIPANTS} participants or more."
        )
    try:
        _add_alpha(section, data, games, items)
    except NoResult as why:
        section.notice(f"There is no Cronbach's α. {why}")
    varied = [item for item in items if varies(games[item].to_numpy())]
    if constant := [item.upper() for item in items if item not in varied]:
        section.notice(f"Left out of the factor analysis, as constant: {listed(constant)}.")
    try:
        _add_factors(section, data, games, varied)
    except NoResult as why:
        section.notice(f"No factors were extracted. {why}")
    return section


def _add_alpha(section: Section, data: Dataset, games: Frame, items: Sequence[str]) -> None:
    answers = games[items].to_numpy()
    alpha = fa.cronbach(answers)
    low, high = fa.cronbach_interval(answers, people(games), data.options.seed) or (None, None)
    row = {"alpha": alpha, "ci_low": low, "ci_high": high, "items": len(items), "games": len(games)}
    section.results["alpha"] = row
    columns = (
        Column("Questions", "{items}"),
        Column("Games", "{games}"),
        Column("Cronbach's α", "{alpha:2}"),
        Column("95% CI", "[{ci_low:2}, {ci_high:2}]"),
    )
    method = (
        "Over the games with every question answered. The interval is a percentile bootstrap "
        f"that draws whole participants, {fa.DRAWS:,} times."
    )
    section.add(Table("reliability", "Reliability of the ratings' sum", columns, [row], method))
    if low is None:
        section.notice("Too few participants' ratings vary for an interval.")
    section.findings.append(
        fill("The {items} standard ratings had a Cronbach's α of {alpha:2}.", row)
    )


def _add_factors(section: Section, data: Dataset, games: Frame, items: Sequence[str]) -> None:
    if len(items) < 3:
        raise NoResult("That needs three questions whose ratings vary.")
    if len(games) < GAMES_PER_ITEM * len(items):
        raise NoResult(f"That needs {GAMES_PER_ITEM * len(items)} fully rated games or more.")
    found, answers = section.results["factors"], games[items].to_numpy()
    matrix = fa.correlations(answers)
    observed = fa.eigenvalues(matrix)
    chance = fa.chance_eigenvalues(answers, people(games), data.options.seed)
    above = int((observed > chance + 1e-9).cumprod().sum())
    count = min(above, fa.most_factors(len(items)))
    sphericity = dict(zip(("chi2", "df", "p"), fa.bartlett(matrix, len(games)), strict=True))
    values = (fa.kmo(matrix), sphericity, observed.tolist(), chance.tolist(), count)
    found |= dict(zip(_RESULTS, values, strict=True))
    row = {"games": len(games), "kmo": found["kmo"], **sphericity, "factors": count}
    section.add(
        _adequacy_table(row),
        Figure(
            "scree",
            "Parallel analysis",
            charts.scree(observed, chance, data.source),
            "Factors are kept while the eigenvalues of the correlations exceed the 95th percentile "
            f"of {fa.DRAWS:,} shuffles. Each question is shuffled by whole participants.",
        ),
    )
    if len(games) < STEADY_FROM or (found["kmo"] or 0) < 0.6:
        why = f"only {len(games)} games" if len(games) < STEADY_FROM else "a KMO below 0.6"
        section.notice(f"With {why}, the factors may well differ in another sample.")
    if count == 0:
        raise NoResult("The ratings share no more than shuffled ones do.")
    fit = fa.fit_factors(matrix, count)
    found["loadings"] = _add_loadings(section, "factor-loadings", "Factor loadings", fit, items)
    section.findings[-1:] = [
        f"{''.join(section.findings)} Parallel analysis kept {counted(count, 'factor')}.".strip()
    ]

    names = {f"factor_{n}": f"Factor {n}" for n in range(1, count + 1)}
    scored = games.assign(**dict(zip(names, fit.scores(answers).T, strict=True)))
    found["paired"] = paired_tests(data, scored, list(names))
    more = "The scores are Thomson's regression scores. These tests are exploratory."
    title = "The conditions compared on factor scores"
    if suits_paired_tests(data):
        add_tests(section, "factor-tests", title, shown(found["paired"], names), more)

    if count == 2:
        found["two_factor_loadings"] = found["loadings"]
    elif fa.most_factors(len(items)) >= 2:
        title = "Two factors, forced for comparison with the 2014 study"
        try:
            two = fa.fit_factors(matrix, 2)
            found["two_factor_loadings"] = _add_loadings(section, "two-factors", title, two, items)
        except NoResult:
            section.notice("A two-factor fit, to compare with the 2014 study, did not converge.")


def _adequacy_table(row: Record) -> Table:
    columns = (
        Column("Games", "{games}"),
        Column("KMO", "{kmo:2}"),
        Column("Bartlett's χ² (df)", "{chi2:1} ({df})"),
        Column("p", "{p:p}"),
        Column("Factors kept", "{factors}"),
    )
    method = (
        "KMO is Kaiser, Meyer and Olkin's measure; 0.6 is the usual least. Bartlett's test takes "
        "one person's games as independent, so its p is too small: read it as a description. The "
        "number of factors does not rest on it."
    )
    return Table("factor-adequacy", "Whether the ratings suit factoring", columns, [row], method)


def _add_loadings(
    section: Section, name: str, title: str, fit: fa.Factors, items: Sequence[str]
) -> list[Record]:
    keys = [f"factor_{n}" for n in range(1, fit.loadings.shape[1] + 1)]
    records = [
        {"item": item, **dict(zip(keys, loadings.tolist(), strict=True)), "uniqueness": float(own)}
        for item, loadings, own in zip(items, fit.loadings, fit.uniquenesses, strict=True)
    ]
    rows = [
        record
        | {
            "label": LABELS[record["item"]],
            "published": published.FACTOR_OF.get(record["item"], ""),
        }
        | {f"high_{key}": abs(record[key]) >= HIGH_LOADING for key in keys}
        for record in records
    ]
    columns = [
        Column("Question", "{label}", "name"),
        *(Column(f"Factor {k[7:]}", f"{{{k}:2}}", bold_if=f"high_{k}") for k in keys),
        Column("Uniqueness", "{uniqueness:2}"),
        Column("2014 (a separate study)", "{published}", "name"),
    ]
    shares = listed([f"{share:.0%}" for share in (fit.loadings**2).mean(axis=0)])
    rotation = ", rotated by varimax" if len(keys) > 1 else ", with one factor and so no rotation"
    method = (
        f"Maximum likelihood{rotation}. Share of the variance explained: {shares}. Loadings of "
        f"{HIGH_LOADING} or more are bold. The last column marks those above 0.80 on the two "
        f"factors of {published.CREDIT}, which explained {published.FACTORS_SHARE:.0%}."
    )
    section.add(Table(name, title, columns, rows, method, records=records))
    if edge := [r["item"].upper() for r in records if r["uniqueness"] < 1.01 * fa.LEAST_UNIQUENESS]:
        section.notice(
            f"The uniqueness of {listed(edge)} is at its lower bound (a Heywood case), which "
            "suggests too many factors or too few games."
        )
    return records
