"""The summary's sentences about the conditions. Every figure in them is the deciding model's."""

from collections.abc import Sequence

from lab.analysis.document import Record, fill, listed
from lab.analysis.effects import Tested, significant
from lab.analysis.models import COVARIATES
from lab.analysis.reading.dataset import Dataset
from lab.counting import counted

MOST_TOLD = 9
"""The most tests that the summary spells out: three measures in a design of two factors."""
MOST_DETAILS = 4
_TEST = "F({df1}, {df2:df}) = {f:2}, Holm p {p_holm:p=}"
_SIZED_TEST = f"{_TEST}, partial η² = {{partial_eta2:2}}|{_TEST}"
_GAP = (
    "an odds ratio of {odds_ratio:2} (95% CI {odds_ratio_low:2} to {odds_ratio_high:2})"
    "|a difference of {estimate:n}{unit} (95% CI {ci_low:n} to {ci_high:n})"
)


def findings(data: Dataset, tested: Tested) -> list[str]:
    made = [test for test in tested.effects if test["p"] is not None]
    if not made:
        return [f"No comparison could be tested. {tested.effects[0]['note']}"]
    primary = [test for test in made if test["family"] == "primary"]
    others = [test for test in made if test["family"] != "primary"]
    lead, told = primary or others, []
    if len(lead) > MOST_TOLD:
        told.append(_count(lead, "primary test" if primary else "exploratory test"))
        lead = [test for test in lead if significant(test)][:MOST_TOLD]
    told += [_finding(data, tested, test) for test in lead]
    told += _untested(data, tested.effects)
    told += [_equivalence(data, test) for test in tested.equivalence[:MOST_TOLD]]
    if primary and others:
        claims = [_claim(data, tested, test) for test in others if significant(test)]
        few = claims if len(claims) <= MOST_DETAILS else []
        told.append(" ".join([_count(others, "exploratory test"), *few]))
    return [*told, _which_test(data, primary or others, bool(primary))]


def _count(tests: Sequence[Record], noun: str) -> str:
    clear = sum(map(significant, tests))
    found = f"{clear or 'none'} showed a clear effect"
    return f"Of {counted(len(tests), noun)}, {found} after Holm's correction."


def _of(rows: Sequence[Record], **wanted: object) -> list[Record]:
    return [row for row in rows if all(row[key] == value for key, value in wanted.items())]


def _claim(data: Dataset, tested: Tested, test: Record) -> str:
    """One sentence without figures."""
    label, factors, clear = data.labels[test["measure"]], test["term"].split(":"), significant(test)
    if len(factors) > 1:
        return f"{label} showed {'an' if clear else 'no clear'} interaction of {listed(factors)}."
    rest = [name for name in data.model(test["measure"]).factors if name not in factors]
    over = f", averaged over {listed(rest)}" if rest else ""
    pairs = _of(tested.contrasts, measure=test["measure"], factor=test["term"], at=None)
    if test["df1"] > 1 or not pairs:
        among = "the conditions" if factors == ["condition"] else f"the levels of {factors[0]}"
        return (
            f"{label} {'differed' if clear else 'showed no clear difference'} among {among}{over}."
        )
    a, b = (_level(data, pairs[0], end) for end in "ab")
    if not clear:
        return f"{label} showed no clear difference between {a} and {b}{over}."
    side = "higher" if pairs[0]["estimate"] > 0 else "lower"
    return f"{label} was {side} with {a} than with {b}{over}."


def _level(data: Dataset, pair: Record, end: str) -> str:
    """A level such as “high” or “2” means nothing without its factor."""
    level: str = pair[end]
    return level if list(data.factors) == ["condition"] else f"{pair['factor']} “{level}”"


def _finding(data: Dataset, tested: Tested, test: Record) -> str:
    tell = _interaction if ":" in test["term"] else _main_effect
    return " ".join([_claim(data, tested, test), *tell(data, tested, test)])


def _main_effect(data: Dataset, tested: Tested, test: Record) -> list[str]:
    measure = test["measure"]
    unit: Record = {"unit": data.unit(measure)}
    logistic = test["model"] == "logistic"
    each = "{estimate:.0%} with {level}" if logistic else "{estimate:n}{unit} with {level}"
    means = _of(tested.means, measure=measure, term=test["term"])
    size = {"mean": max(abs(row["estimate"]) for row in means)}  # So all have the same decimals.
    values = listed([fill(each, row | unit | size) for row in means])
    said = f"The estimated {'chance' if logistic else 'mean'} was {values}"
    pairs = [
        row | unit | size
        for row in _of(tested.contrasts, measure=measure, factor=test["term"], at=None)
    ]
    if len(pairs) == 1:
        form = _TEST if logistic else f"{_TEST}, d = {{d:2}}"
        return [f"{said}, {fill(_GAP, pairs[0])}.", f"The test gave {fill(form, pairs[0] | test)}."]
    details = [
        f"It was {'higher' if row['estimate'] > 0 else 'lower'} with {row['a']} than with "
        f"{row['b']}, {fill(_GAP, row)}."
        for row in pairs
        if row["clear"]
    ]
    if len(details) > MOST_DETAILS:
        details = [f"Of {len(pairs)} pairs, {len(details)} differed clearly."]
    return [f"{said}.", f"The test gave {fill(_SIZED_TEST, test)}.", *details]


def _interaction(data: Dataset, tested: Tested, test: Record) -> list[str]:
    first, *rest = test["term"].split(":")
    figures, on = fill(_SIZED_TEST, test), " and ".join(rest)
    on = on if len(rest) == 1 else f"the combination of {on}"
    if not significant(test):
        return [f"The data do not show that the effect of {first} depends on {on}: {figures}."]
    simple = _of(tested.contrasts, measure=test["measure"], factor=first)
    details = [
        f"With {row['at']}, {row['a']} against {row['b']} gave "
        f"{fill(_GAP, row | {'unit': data.unit(test['measure'])})}."
        for row in simple
        if row["at"]
    ]
    few = details if len(details) <= MOST_DETAILS else []
    return [f"The effect of {first} depended on {on}: {figures}.", *few]


def _untested(data: Dataset, effects: Sequence[Record]) -> list[str]:
    """Primary measures with no test at all."""
    told = []
    for measure in data.having(data.primary):
        tests = _of(effects, measure=measure)
        if all(test["p"] is None for test in tests):
            told.append(f"{data.labels[measure]} could not be tested. {tests[0]['note']}")
    return told


def _equivalence(data: Dataset, test: Record) -> str:
    label, unit = data.labels[test["measure"]], data.unit(test["measure"])
    a, b = (_level(data, test, end) for end in "ab")
    if test["note"]:
        return f"{label} could not be tested for equivalence between {a} and {b}. {test['note']}"
    bound = f"{test['bound']:g}{unit}, the smallest effect of interest"
    figures = fill("(90% CI {ci90_low:n} to {ci90_high:n}, Holm p {p_holm:p=})", test)
    if significant(test):
        return (
            f"{label} was equivalent with {a} and with {b}. The difference is smaller than "
            f"{bound} {figures}."
        )
    if max(test["ci90_low"], -test["ci90_high"]) > test["bound"]:
        return (
            f"{label} was not equivalent with {a} and with {b}. The difference is larger than "
            f"{bound} {figures}."
        )
    return (
        f"{label} was not shown to be equivalent with {a} and with {b}. The data do not rule out "
        f"a difference as large as {bound} {figures}."
    )


def _which_test(data: Dataset, tests: Sequence[Record], primary: bool) -> str:
    models = [data.model(name) for name in dict.fromkeys(test["measure"] for test in tests)]
    allowed = [
        "the order of the games" if column == "game" else "the world"
        for column in COVARIATES
        if all(column in model.fit.covariates for model in models if not model.once)
        and not all(model.once for model in models)
    ]
    sentences = ["One model for each measure decides these results."]
    if allowed:
        sentences.append(f"It adjusts for {listed(allowed)}.")
    if any(model.fit.slopes for model in models):
        sentences.append("It allows for a condition helping some people more than others.")
    if shares := [data.labels[m.measure] for m in models if m.yes_or_no and not m.fit.logistic]:
        sentences.append(
            f"For {listed(shares)} the odds could not be estimated, so the model is of the share "
            "of games, and its intervals may pass 0 or 1."
        )
    if lost := {COVARIATES[column] for model in models for column in model.fit.layout.confounded}:
        sentences.append(f"It cannot tell the conditions from the {' or '.join(sorted(lost))}.")
    if not primary:
        sentences.append("No primary measure could be tested, so all of this is exploratory.")
    if not all(map(significant, tests)):
        sentences.append("Finding no clear effect does not show that there is none.")
    return " ".join(sentences)
