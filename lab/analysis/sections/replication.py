"""Our figures beside the published ones, and whether the significant results hold again."""

from lab.analysis import published
from lab.analysis.document import Column, Record, Section, Table, listed
from lab.analysis.effects import significant
from lab.analysis.labels import LABELS
from lab.analysis.reading.dataset import Dataset
from lab.analysis.reading.games import name_key
from lab.analysis.sections.comparisons import (
    DIFFERENCE,
    MOST_ACROSS,
    P_VALUES,
    Tests,
    by_condition,
    describe,
)
from lab.analysis.stats.basics import NoResult, holm
from lab.counting import counted
from lab.records.exporting.asked import ALL_MEASURES

_VERDICTS = {
    "replicates": "The published difference was found again for {}.",
    "not shown": "There was no clear difference for {}.",
    "reversed": "The difference went the other way for {}.",
    "not testable": "There was no test for {}.",
}
_PUBLISHED = ("joint_mean", "joint_sd", "isolated_mean", "isolated_sd", "p")


def replication_section(data: Dataset, tests: Tests | None = None) -> Section:
    """The verdicts come from the models, so the paired `tests` are not needed."""
    section = Section("Beside the published studies", results={"replication": None})
    if not data.having(ALL_MEASURES):
        return section.notice("There are no figures to set beside the published ones.")
    section.add(
        f"{published.CREDIT} had 19 people play 57 games. That study and the GIVE challenges are "
        "separate from this one, with other people, worlds and software, so no test is made "
        "between them."
    )
    if pair := _pair(data):
        _add_verdicts(section, data, *pair)
    else:
        section.notice(
            "The three significant results of 2014 cannot be tested here: that needs a joint and "
            "an isolated condition."
        )
    ours = by_condition(data, describe(data, data.games, data.having(ALL_MEASURES)))
    if len(data.conditions) <= MOST_ACROSS:
        section.add(_tables_6_and_7(data, ours))
    section.add(_table_8(data, ours))
    return section


def _pair(data: Dataset) -> tuple[str, str, str] | None:
    """The factor and levels that stand for the paper's systems: by their givers, or else names."""
    for factor, levels in data.factors.items():
        by_giver = {_giver(data, factor, level): level for level in levels}
        for names in (by_giver, {name_key(level): level for level in levels}):
            for joint, isolated in published.PAIRS:
                if joint in names and isolated in names:
                    return factor, names[joint], names[isolated]
    return None


def _giver(data: Dataset, factor: str, level: str) -> str:
    """The giver of every cell at this level, or nothing if they have different ones."""
    givers = {data.givers[name] for name, cell in data.cells.items() if cell[factor] == level}
    return name_key(givers.pop()) if len(givers) == 1 else ""


def _joint_first(data: Dataset, measure: str, factor: str, joint: str, isolated: str) -> Record:
    row = {"measure": measure, "a": joint, "b": isolated}
    keys = ("difference", "ci_low", "ci_high", "p")
    try:
        found = data.model(measure).difference({factor: joint}, {factor: isolated})
    except NoResult:
        return row | dict.fromkeys(keys)
    return row | dict(
        zip(keys, (found.estimate, found.ci_low, found.ci_high, found.p), strict=True)
    )


def _add_verdicts(section: Section, data: Dataset, factor: str, joint: str, isolated: str) -> None:
    rows = [_joint_first(data, name, factor, joint, isolated) for name in published.SIGNIFICANT]
    for row, p in zip(rows, holm([row["p"] for row in rows]), strict=True):
        joint_then, _, isolated_then, _, p_then = published.TABLES_6_AND_7[row["measure"]]
        row |= {"p_holm": p, "published_p": p_then, "label": LABELS[row["measure"]]}
        row["published_difference"] = round(joint_then - isolated_then, 2)
        if not significant(row):
            row["verdict"] = "not testable" if p is None else "not shown"
        else:
            agrees = row["difference"] * published.SIGNIFICANT[row["measure"]] > 0
            row["verdict"] = "replicates" if agrees else "reversed"
    section.results["replication"] = rows
    columns = (
        Column("Measure", "{label}", "name"),
        Column("2014 difference", "{published_difference:g}"),
        Column("2014 p", "{published_p:g}"),
        *DIFFERENCE,
        *P_VALUES,
        Column("Verdict", "{verdict}", "name"),
    )
    method = (
        "A result replicates if the model's difference has the published sign and Holm p < 0.05, "
        "these three being the family. “Not shown” does not mean that there is no effect: see the "
        "interval. For O12 the paper's table gives p = 0.009, and its text 0.0009."
    )
    title = "The three significant results of 2014"
    section.add(Table("replication", title, columns, rows, method, "{a} − {b}"))
    if _giver(data, factor, joint) != published.PAIRS[0][0]:
        section.notice(
            "The givers joint-paper and isolated-paper are the ones trained with the paper's "
            "settings. This study does not name them, so it tests the idea, not the same systems."
        )
    if tested := sum(row["p"] is not None for row in rows):
        parts = [
            sentence.format(listed(names))
            for verdict, sentence in _VERDICTS.items()
            if (names := [row["label"] for row in rows if row["verdict"] == verdict])
        ]
        held = sum(row["verdict"] == "replicates" for row in rows) or "none"
        where = " in simulated play" if data.source == "simulated" else ""
        section.findings.append(
            f"Of {counted(tested, 'result')} from 2014 that could be tested, {held} "
            f"replicated{where}. {' '.join(parts)} The 2014 results are corrected as a family of "
            "their own."
        )


def _tables_6_and_7(data: Dataset, ours: dict[str, Record]) -> Table:
    rows, records = [], []
    for measure, row in ours.items():
        values = zip(_PUBLISHED, published.TABLES_6_AND_7[measure], strict=True)
        then = {f"published_{key}": value for key, value in values}
        rows.append(row | then)
        records += [
            {"measure": measure, "condition": name, "mean": row[f"mean{i}"], "sd": row[f"sd{i}"]}
            | then
            for i, name in enumerate(data.conditions)
        ]
    columns = [
        Column("Measure", "{label}", "name"),
        *(
            Column(f"Ours: {name}", f"{{mean{i}:n}} ± {{sd{i}:n}}|{{mean{i}:n}}")
            for i, name in enumerate(data.conditions)
        ),
        *(
            Column(f"2014: {name}", f"{{{key}_mean:,}} ± {{{key}_sd:,}}|{{{key}_mean:,}}")
            for name, key in (("joint", "published_joint"), ("isolated", "published_isolated"))
        ),
        Column("2014 p", "{published_p:g}"),
    ]
    method = (
        f"Mean ± standard deviation per game. The 2014 columns are from {published.CREDIT}, a "
        "separate study, of people."
    )
    title = "Beside the published Tables 6 and 7"
    return Table("published-tables-6-7", title, columns, rows, method, records=records)


def _table_8(data: Dataset, ours: dict[str, Record]) -> Table:
    measures = published.TABLE_8_MEASURES
    rows: list[Record] = [
        {"study": "This study", "system": name}
        | {measure: ours.get(measure, {}).get(f"mean{i}") for measure in measures}
        for i, name in enumerate(data.conditions)
    ]
    rows += [
        {"source": "published", "study": f"{study} (separate, of people)", "system": name}
        | dict(zip(measures, values, strict=True))
        for study, systems in published.TABLE_8.items()
        for name, values in systems.items()
    ]
    headers = ["Won", "Seconds", "Turns", "Words", *map(str.upper, measures[4:])]
    styles = [".0%", "0", "0", "0", *"2" * len(measures[4:])]
    columns = [
        Column("System", "{system}", "name"),
        *(Column(h, f"{{{m}:{s}}}") for h, m, s in zip(headers, measures, styles, strict=True)),
    ]
    method = (
        f"Means per game, as in Table 8 of {published.CREDIT}, whose turns and words differ a "
        "little from its Table 6. The GIVE ratings were rescaled to 1–5, and Q3, Q4 and Q7 were "
        "worded otherwise there. CL's Q8–Q10 came from a further study."
    )
    return Table(
        "published-table-8", "Beside the published Table 8", columns, rows, method, "{study}"
    )
