"""How well a study's own scales held together, and who failed its attention checks."""

from contextlib import suppress

import numpy as np
import pandas as pd

from lab.analysis.document import Column, Record, Section, Table, fill, listed
from lab.analysis.reading.dataset import Dataset
from lab.analysis.reading.games import flag
from lab.analysis.reading.scales import answered, keyed_answers
from lab.analysis.sections.comparisons import summary
from lab.analysis.stats import factors as fa
from lab.analysis.stats.basics import NoResult, varies
from lab.counting import counted
from questionnaire.scales import Scale

LEAST_PARTICIPANTS = 5
_MEAN = Column("Mean ± SD", "{mean:n} ± {sd:n}|{mean:n}")
_SCALE_COLUMNS = (
    Column("Scale", "{scale}", "name"),
    Column("Items", "{items}"),
    Column("Scores", "{n}"),
    Column("Missing", "{missing}"),
    _MEAN,
    Column("Cronbach's α", "{alpha:2}"),
    Column("95% CI", "[{alpha_low:2}, {alpha_high:2}]"),
)
_ITEM_COLUMNS = (
    Column("Item", "{item}", "name"),
    Column("Wording", "{text}", "prose"),
    Column("Reversed", "{reversed}", "name"),
    Column("n", "{n}"),
    _MEAN,
    Column("r with the rest", "{r_rest:2}"),
)


def scale_sections(data: Dataset) -> list[Section]:
    """One section, which is empty if the study has no scales and no attention checks."""
    scales = {n: s for n, s in data.declared.asked.scales.items() if n in data.games}
    scores = [_score(data, name, scale) for name, scale in scales.items()]
    items = [row for name, scale in scales.items() for row in _items(data, name, scale)]
    section = Section("The study's own scales", results={"scales": scores, "scale_items": items})
    method = (
        "α is over the answers with no item missing, after reversing, and needs "
        f"{LEAST_PARTICIPANTS} participants. Its interval is a percentile bootstrap that draws "
        f"whole participants, {fa.DRAWS:,} times."
    )
    section.add(Table("scales", "Scores and their reliability", _SCALE_COLUMNS, scores, method))
    method = (
        "Means are of the answers as they were given. The correlation with the sum of the other "
        "items is taken after reversing, so it should be above 0."
    )
    rows = [row | {"reversed": "yes" if row["reverse"] else "no"} for row in items]
    section.add(Table("scale-items", "Items", _ITEM_COLUMNS, rows, method, "{scale}", items))
    if alphas := [fill("{alpha:2} for {scale}", row) for row in scores if row["alpha"] is not None]:
        section.findings.append(f"Cronbach's α was {listed(alphas)}.")
    _add_attention(section, data)
    return [section]


def reliability(data: Dataset, scale: Scale) -> Record:
    answers, found = (
        keyed_answers(data.games, scale),
        dict.fromkeys(("alpha", "alpha_low", "alpha_high")),
    )
    if len(scale.scored) > 1 and answers.index.nunique() >= LEAST_PARTICIPANTS:
        with suppress(NoResult):
            values, people = answers.to_numpy(float), pd.factorize(answers.index)[0]
            found["alpha"] = fa.cronbach(values)
            ends = fa.cronbach_interval(values, people, data.options.seed)
            found["alpha_low"], found["alpha_high"] = ends or (None, None)
    return found


def _score(data: Dataset, name: str, scale: Scale) -> Record:
    scores = answered(data.games, scale)[name]
    row = {"scale": name, "form": scale.form, "items": len(scale.scored), **summary(scores)}
    return row | {"missing": int(scores.isna().sum())} | reliability(data, scale)


def _items(data: Dataset, name: str, scale: Scale) -> list[Record]:
    keyed, rows = keyed_answers(data.games, scale), []
    given = answered(data.games, scale).reindex(columns=keyed.columns)
    total = keyed.sum(axis=1).to_numpy(float)
    for item in scale.scored:
        own = keyed[item.id].to_numpy(float)
        known = len(own) > 2 and varies(own) and varies(total - own)
        rows.append(
            {"scale": name, "item": item.id, "text": item.text, "reverse": item.reverse}
            | summary(given[item.id])
            | {"r_rest": float(np.corrcoef(own, total - own)[0, 1]) if known else None}
        )
    return rows


def attention(data: Dataset) -> list[Record]:
    """Each analysed participant who met an attention check."""
    analysed = set(data.games["participant"])
    return [
        {"participant": row["participant"], "checks": row.integer("attention_checks")}
        | {"checks_failed": row.integer("attention_checks_failed")}
        | {"failed": flag(row, "attention_failed")}
        for row in data.table("participants", ["participant"])
        if row["participant"] in analysed and row.get("attention_failed")
    ]


def _add_attention(section: Section, data: Dataset) -> None:
    checked = attention(data)
    failed = [row for row in checked if row["failed"]]
    section.results["attention"] = {"checked": len(checked), "failed": failed} if checked else None
    if not checked:
        return
    among = counted(len(checked), "participant")
    sentence = f"Of {among}, {len(failed) or 'none'} failed an attention check."
    if failed:
        sentence += " Their games are counted, since a failed check excludes no one by itself."
    section.findings.append(sentence)
    columns = (
        Column("Participant", "{participant}", "name"),
        Column("Checks failed", "{checks_failed} of {checks}"),
    )
    method = "To leave someone out, exclude them with givelab study exclude, and analyse again."
    section.add(sentence, Table("attention", "Failed attention checks", columns, failed, method))
