"""A study's state and assignment as plain text."""

from collections.abc import Iterator, Sequence

from rich.cells import cell_len, set_cell_size

from lab.counting import counted
from lab.records.model import Source, VisitRecord
from lab.records.setup.settings import StudySettings
from lab.records.setup.trust import shown
from lab.records.study import Study
from lab.study.assignment.progress import progress
from lab.study.assignment.schemes import block_size
from lab.study.assignment.slots import Slots

ASSIGNMENT_COLUMNS = ("slot", "participant", "game", "world", "condition")


def describe(study: Study) -> str:
    slots = Slots.of(study)
    settings = slots.settings
    how = f"as in {settings.sheet}" if settings.sheet else f"{settings.assignment}"
    if settings.assignment == "balanced":
        how += f" in blocks of {block_size(settings)}"
    plan = slots.plan(1)
    repeats = settings.factors and len({game.world for game in plan}) < len(plan)
    return (
        f"{len(slots.planned)} participants play {counted(len(plan), 'game')} each. "
        f"{_compared(settings)}. Worlds: {', '.join(settings.world_names)}"
        f"{', so a participant meets a world more than once' if repeats else ''}. "
        f"Assignment: {how}."
    )


def _compared(settings: StudySettings) -> str:
    if not settings.factors:
        return f"Conditions: {', '.join(settings.conditions)}"
    factors = (
        f"{name} ({'between' if factor.between else 'within'}: {', '.join(factor.levels)})"
        for name, factor in settings.factors.items()
    )
    return f"Factors: {' by '.join(factors)}, in {len(settings.conditions)} cells"


def status_text(study: Study) -> str:
    changes, visits, erased = study.changes(), study.visits(), study.erased()
    parts = ["\n".join([study.settings.title, describe(study), *_standing(study, changes)])]
    sources: list[Source] = ["human"]
    if any(visit.source == "simulated" for visit in visits):
        sources.append("simulated")
    for source in sources:
        parts += _progress(study, source)
    if erased["withdrawn"] or erased["declined"]:
        parts.append(f"Erased: {erased['withdrawn']} withdrawn, {erased['declined']} declined.")
    if visits:
        header = ("participant", "status", "slot", "started", "games", "")
        parts.append(aligned([header, *(_visit_row(study, visit) for visit in visits)]))
    return "\n\n".join(parts)


def _standing(study: Study, changes: list[str]) -> Iterator[str]:
    if station := study.station:
        yield f"This is station {station.name}."
    if study.split_into:
        yield f"Its slots have gone to stations {', '.join(study.split_into)}."
    if study.frozen is None:
        yield "Not frozen: study.yaml may be edited until the first human participant."
    for entry in study.amendments():
        what = f"Amended: {entry.changes} ({entry.reason})" if entry.changes else entry.reason
        yield f"{entry.time[:10]}  {what}"
    if changes:
        yield "Changed since it was frozen. Change it back, or record it with `study amend`:"
        yield from (f"  {change}" for change in changes)
    if waiting := study.unagreed():
        yield f"Needs `study agree` before it runs: {'; '.join(map(shown, waiting))}"


def _progress(study: Study, source: Source) -> Iterator[str]:
    done = progress(study, source)
    yield (
        f"{'People' if source == 'human' else 'Simulated'}: {done.complete} of {done.planned} "
        f"complete, {done.unfinished} unfinished, {done.stopped} stopped, {done.excluded} "
        f"excluded. Pilots: {done.pilots}. Free slots: {done.free}."
    )
    if study.settings.factors:
        people, complete = done.balance.people, done.balance.complete
        cells = ([name, people[name], complete[name]] for name in people)
        yield aligned([["cell", "people", "complete"], *cells])
    if done.complete or done.unfinished:
        by_position, by_world = done.balance.by_position, done.balance.by_world
        first = next(iter(by_position))
        positions = (f"game {n + 1}" for n in range(len(by_position[first])))
        rows = ([name, *by_position[name], *by_world[name].values()] for name in by_position)
        yield aligned([["games assigned", *positions, *by_world[first]], *rows])


def _visit_row(study: Study, visit: VisitRecord) -> list[object]:
    marks = {
        "pilot": visit.pilot,
        "simulated": visit.source == "simulated",
        "excluded": visit.exclusion() is not None,
        "resumed": bool(visit.interruptions),
    }
    return [
        visit.participant,
        "running" if visit.status == "unfinished" and study.is_running(visit) else visit.status,
        visit.slot or "",
        (visit.started or "")[:16].replace("T", " "),
        " ".join(visit.outcomes.get(n + 1, "-") for n in range(len(visit.plan))),
        ", ".join(mark for mark, applies in marks.items() if applies),
    ]


def assignment_rows(study: Study) -> list[tuple[object, ...]]:
    """Every planned slot's games, with the person who holds it or is listed for it."""
    slots = Slots.of(study)
    held = {v.slot: v for v in study.visits() if v.source == "human" and v.holds_slot and v.slot}
    names = dict(enumerate(slots.sheet or (), 1)) | {n: v.participant for n, v in held.items()}
    return [
        (slot, names.get(slot, ""), number, *game)
        for slot in sorted({*slots.planned, *held})
        for number, game in enumerate(held[slot].plan if slot in held else slots.plan(slot), 1)
    ]


def aligned(rows: Sequence[Sequence[object]]) -> str:
    """Columns that line up, with characters of double width too."""
    cells = [[shown(str(cell)) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    return "\n".join("  ".join(map(set_cell_size, row, widths)).rstrip() for row in cells)
