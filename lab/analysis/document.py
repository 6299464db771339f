"""The parts of a report, apart from how they are written out."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from string import Formatter
from typing import Any, NamedTuple

Record = dict[str, Any]
MISSING = "–"
_IN_UNITS = ("mean", "sd", "difference", "estimate", "ci_", "ci90_")
MARKS = {
    "simulated": "Simulated data: it says nothing certain about people.",
    "unknown": "Source not stated: people or simulated players.",
}
"""What every table and figure carries, unless its data is known to be of people."""


def fixed(value: float, decimals: int) -> str:
    """3.375 and 3.37499999999 are one number, and must be rounded alike."""
    return f"{float(f'{value:.12g}'):z,.{decimals}f}".replace("-", "−")


def p_value(p: float) -> str:
    if p < 0.001:
        return "< 0.001"
    return "< 0.050" if 0.0495 <= p < 0.05 else f"{p:.3f}"


def listed(names: Sequence[str], word: str = "and") -> str:
    return f"{', '.join(names[:-1])} {word} {names[-1]}" if len(names) > 1 else "".join(names)


class _Cells(Formatter):
    def __init__(self, record: Mapping[str, Any]) -> None:
        sizes = [abs(v) for key, v in record.items() if key.startswith(_IN_UNITS) and v is not None]
        size = max(sizes, default=0)
        small = min(8, 1 - math.floor(math.log10(size))) if 1e-7 < size < 0.1 else 2
        self._decimals = 1 if size >= 100 else small

    def format_field(self, value: Any, format_spec: str) -> str:
        if value is None:
            raise KeyError
        if format_spec == "p=":
            return p_value(value) if p_value(value)[0] == "<" else f"= {p_value(value)}"
        if format_spec == "df":
            return f"{value:.1f}".removesuffix(".0")
        if format_spec == "n" or format_spec.isdigit():
            return fixed(value, self._decimals if format_spec == "n" else int(format_spec))
        text = p_value(value) if format_spec == "p" else format(value, format_spec)
        return text.replace("-", "−") if isinstance(value, float) else text


def fill(template: str, record: Mapping[str, Any]) -> str:
    """The first of the template's forms, parted by |, for which no value is missing.

    `{x:2}` has two decimals, `{x:n}` as many as suit the record's means and intervals, and `{x:p}`
    is a p-value (`p=` with its sign). `{x:df}` has one decimal, unless it is whole.
    """
    for form in template.split("|"):
        try:
            return _Cells(record).vformat(form, (), record)
        except KeyError:
            continue
    return MISSING


class Column(NamedTuple):
    header: str
    template: str
    kind: str = "number"
    """number, name, or prose, which may run over several lines."""
    bold_if: str = ""
    """A key of the row."""


@dataclass
class Table:
    """The page and LaTeX show `columns`. The CSV file holds the rows' own values, unrounded."""

    name: str
    title: str
    columns: Sequence[Column]
    rows: Sequence[Record]
    method: str = ""
    heading: str = ""
    """A template. Rows that fill it alike stand under one heading."""
    records: Sequence[Record] | None = None
    """For the CSV file, where the rows are only a layout of these."""
    ours: bool = True
    """False if nothing in it comes from the data."""

    def groups(self) -> dict[str, list[list[tuple[Column, str, bool]]]]:
        """By heading, each row's cells: the column, the text, and whether it is bold."""
        groups: dict[str, list[list[tuple[Column, str, bool]]]] = {}
        for row in self.rows:
            cells = [(c, fill(c.template, row), bool(row.get(c.bold_if))) for c in self.columns]
            groups.setdefault(fill(self.heading, row), []).append(cells)
        return groups


class Figure(NamedTuple):
    name: str
    title: str
    svg: str
    method: str
    ours: bool = True


class Notice(NamedTuple):
    """Why something could not be computed, or should be read with care."""

    text: str


class Heading(NamedTuple):
    """The title of a part within a section."""

    text: str


Block = str | Heading | Notice | Table | Figure


@dataclass
class Section:
    title: str
    blocks: list[Block] = field(default_factory=list)
    results: Record = field(default_factory=dict)
    """Its keys of results.json."""
    findings: list[str] = field(default_factory=list)
    """Its sentences for the summary."""

    @property
    def anchor(self) -> str:
        return slug(self.title)

    def add(self, *blocks: Block) -> None:
        self.blocks += [block for block in blocks if not isinstance(block, Table) or block.rows]

    def notice(self, text: str) -> "Section":
        self.blocks.append(Notice(text))
        return self


class Page(NamedTuple):
    """What stands around a report's sections."""

    title: str
    kicker: str
    """The small line above the title."""
    source: str
    """human, simulated or unknown. It decides the mark on each table and figure."""
    byline: str = ""
    banner: str = ""
    """A warning about the whole report. Its first sentence is bold."""
    cautions: Sequence[str] = ()
    footer: str = ""


def slug(text: str) -> str:
    return "-".join(re.findall("[a-z0-9]+", text.lower()))[:40]


def printable(text: str) -> str:
    """Without the control characters that XML and TeX refuse."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]", " ", text)
