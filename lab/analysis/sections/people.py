"""Who took part, who dropped out, and what was left out and why."""

from collections import Counter
from typing import get_args

import pandas as pd

from files.tables import Row
from game.events import Outcome
from lab.analysis.document import Column, Record, Section, Table, fill, listed
from lab.analysis.reading.dataset import Dataset
from lab.analysis.reading.games import flag
from lab.analysis.sections.comparisons import summary
from lab.counting import counted

RULE = (
    "Won, lost, cancelled and timed-out games all count, the last three as failures with the time "
    "and errors they had reached. An unfinished game (still running, broken off, or ended by a "
    "fault in the software) does not count. A dropout's ended games do."
)
_LEFT_OUT = {
    "pilot": "Pilot",
    "other_source": "Of the other source",
    "excluded": "Excluded",
    "unfinished": "Unfinished",
}
_NOUNS = {"simulated": "simulated participant"}
_BACKGROUND = {"age": "Age", "english": "English (1–5)", "gaming": "Video games (1–5)"}
_WHO = Column("Participant", "{participant}", "name")
_GAME = Column("Game", "{game}")


def people_section(data: Dataset) -> Section:
    section, games = Section("Participants and games"), data.games
    visits = data.table("participants", ["participant"])
    analysed = set(games["participant"])
    left_out = _left_out(data)
    section.findings.append(_size(data))
    pilots = "Pilots count too, as asked." if data.options.pilots else "Pilots are left out."
    section.add(section.findings[0], f"{RULE} {pilots}")
    if len(games) and (games["outcome"] == "").any():
        section.notice("Where the file gives no outcome, a game is taken to have ended.")
    flow, outcomes = _flow(data, visits), _outcomes(data)
    background = _background([row for row in visits if row["participant"] in analysed])
    section.results = {
        "games": len(games),
        "participants": len(analysed),
        "visits": flow,
        "background": background,
        "outcomes": outcomes,
        "left_out": left_out,
    }
    counts = (Column("Visits", "{visits}", "name"), Column("n", "{n}"))
    described = (
        Column("Background", "{question}", "name"),
        Column("n", "{n}"),
        Column("Values", "{mean:1} ± {sd:1}, from {min:g} to {max:g}|{mean:g}|{counts}", "prose"),
    )
    ends = [Column(name.capitalize(), f"{{{name}}}") for name in get_args(Outcome)[:-1]]
    spread = (
        Column("Condition", "{condition}", "name"),
        *(Column(name.capitalize(), f"{{{name}}}") for name in ("participants", "games")),
        *(ends if (games["outcome"] != "").any() else ()),
    )
    why = (
        _WHO,
        _GAME,
        Column("Condition", "{condition}", "name"),
        Column("Why", "{text}", "prose"),
    )
    method = "Mean ± standard deviation, or how many gave each answer."
    section.add(
        Table("visits", "Who took part", counts, flow),
        Table("background", "Those analysed", described, background, method),
        Table("outcomes", "Games that count", spread, outcomes),
        Table(
            "left-out", "Games left out", why, [r for r in left_out if r["source"] == data.source]
        ),
        *_records(data, visits),
    )
    return section


def _size(data: Dataset) -> str:
    games, begun = data.games, len(data.everything)
    if games.empty:
        return f"No game counts, of {begun:,} begun." if begun else "Nothing has been played yet."
    who = counted(games["participant"].nunique(), _NOUNS.get(data.source, "participant"))
    sentences = [f"The analysis covers {counted(len(games), 'game')} by {who}."]
    if games["won"].notna().all():
        sentences.append(f"They won {games['won'].sum():,.0f} ({games['won'].mean():.0%}).")
    if begun > len(games):
        sentences.append(f"It leaves out {counted(begun - len(games), 'game')}.")
    return " ".join(sentences)


def _left_out(data: Dataset) -> list[Record]:
    rows = []
    for game in data.everything[data.everything["left_out"] != ""].itertuples():
        details = {"excluded": game.exclusion_reason, "unfinished": game.reason.replace("_", " ")}
        detail = details.get(game.left_out)
        rows.append(
            {
                "source": game.source,
                "participant": game.participant,
                "game": None if pd.isna(game.game) else int(game.game),
                "condition": game.condition,
                "why": game.left_out,
                "text": _LEFT_OUT[game.left_out] + (f": {detail}" if detail else ""),
            }
        )
    return rows


def _flow(data: Dataset, visits: list[Row]) -> list[Record]:
    def kind(row: Row) -> str:
        if flag(row, "pilot") and not data.options.pilots:
            return "Pilots"
        if row.get("source", data.source).casefold() != data.source:
            return f"Kept apart, as {row['source']}"
        if flag(row, "excluded"):
            return "Excluded by the experimenter"
        names = {"complete": "Completed", "stopped": "Dropped out", "unfinished": "Not finished"}
        return names.get(row.get("status", ""), "Took part")

    counts = Counter(map(kind, visits))
    if visits:
        counts["Dropped out"] += 0
    for key, name in (("withdrawn", "Withdrew, and were erased"), ("declined", "Declined consent")):
        if isinstance(data.manifest.get(key), int) and data.source != "simulated":
            counts[name] = data.manifest[key]
    return [{"visits": name, "n": n} for name, n in counts.most_common()]


def _background(visits: list[Row]) -> list[Record]:
    rows = []
    for column, question in _BACKGROUND.items():
        values = pd.Series([row.number(column) for row in visits], dtype=float).dropna()
        if len(values):
            ends = {"min": float(values.min()), "max": float(values.max())}
            rows.append({"question": question, **summary(values), **ends})
    for column in ("gender", "colour_check", "follower"):
        if counts := Counter(row[column] for row in visits if row.get(column)):
            text = listed([f"{name} ({n})" for name, n in counts.most_common()])
            question = column.replace("_", " ").capitalize()
            rows.append({"question": question, "n": counts.total(), "counts": text})
    return rows


def _outcomes(data: Dataset) -> list[Record]:
    rows = []
    for name in data.conditions:
        games = data.games[data.games["condition"] == name]
        ends = {end: int((games["outcome"] == end).sum()) for end in get_args(Outcome)[:-1]}
        size = {"participants": games["participant"].nunique(), "games": len(games)}
        rows.append({"condition": name, **size, **ends})
    return rows


def _records(data: Dataset, visits: list[Row]) -> list[Table]:
    """What the experimenter and the software wrote down along the way."""
    said = (
        (visits, "status", "stopped", "Dropped out: {stop_reason}|Dropped out"),
        (visits, "excluded", "1", "Excluded: {exclusion_reason}|Excluded"),
        (visits, "colour_check", "failed", "Failed the colour check"),
        (data.table("notes", ["participant"]), "kind", "note", "Note: {text}"),
        (data.table("interruptions", ["participant"]), "", None, "Interrupted, and resumed"),
    )
    remarks = [
        {key: row[key] or None for key in ("source", "participant", "game") if key in row}
        | {"text": fill(form, {key: cell for key, cell in row.items() if cell})}
        for rows, column, value, form in said
        for row in rows
        if row.get(column) == value and row.get("source", data.source) == data.source
    ]
    columns = (_WHO, _GAME, Column("What happened", "{text}", "prose"))
    changes = [Column(name.capitalize(), f"{{{name}}}", "prose") for name in ("changes", "reason")]
    return [
        Table("remarks", "Dropouts, exclusions, notes and interruptions", columns, remarks),
        Table(
            "amendments",
            "Amendments",
            [Column("When", "{time:.10}", "name"), *changes],
            data.amendments,
        ),
    ]
