"""Warnings of background answers by which someone could be recognised."""

from collections import Counter
from collections.abc import Iterator, Sequence

from files.reading import plain_name
from files.tables import Row
from lab.analysis.document import listed
from lab.counting import counted
from lab.records.exporting.asked import own_columns
from questionnaire.schema import Questionnaire

_STANDARD = ("age_band", "gender", "english", "gaming", "colour_check")
_VISIBLE = ("age_band", "gender")
"""What a classmate or a colleague would know at a glance."""
_MOST_QUOTED = 5


def singled_out(people: Sequence[Row], asked: Questionnaire) -> Iterator[str]:
    """`people` are the rows of the shared table. Nobody else knows a person's scores on a scale."""
    scales = {name for n, s in asked.scales.items() for name in (n, *(i.id for i in s.items))}
    scales |= {question.id for question in asked.attention_checks}
    own = [c.name for c in own_columns(asked)["participants"] if c.name not in scales]
    columns = [c for c in (*_STANDARD, *map(plain_name, own)) if any(row.get(c) for row in people)]
    for column in columns:
        if alone := [answer for (answer,) in _unique(people, [column])]:
            shown = listed([f"“{answer}”" for answer in alone[:_MOST_QUOTED]])
            more = f", and {len(alone) - _MOST_QUOTED} more" * (len(alone) > _MOST_QUOTED)
            each = " each" * (len(alone) > 1)
            yield f"In {column}, only one participant{each} has {shown}{more}."
    visible = [column for column in _VISIBLE if column in columns]
    for together in dict.fromkeys((tuple(visible), tuple(columns))):
        if len(together) > 1 and (alone_in := _unique(people, together)):
            yield (
                f"Taken together, {listed(together)} single out "
                f"{counted(len(alone_in), 'participant')} of {len(people):,}."
            )


def _unique(people: Sequence[Row], columns: Sequence[str]) -> list[tuple[str, ...]]:
    counts = Counter(tuple(row[column] for column in columns) for row in people)
    return sorted(answers for answers, count in counts.items() if count == 1 and any(answers))
