"""What a reader must be told before the findings: doubts about the design and about the data."""

from collections.abc import Iterator
from itertools import product

from game.languages.codes import without_region
from lab.analysis.labels import ITEMS
from lab.analysis.reading.dataset import Dataset
from lab.analysis.reading.games import factor_column
from lab.analysis.reading.scales import keyed_answers
from lab.analysis.suspect import against_scale, missing_codes
from lab.counting import counted
from lab.records.setup.factors import JOINT

_FEW = 0.2
"""A factor that varies within fewer than this share of the participants may be a slip."""
_MANY_GAMES = 5
"""Beside a level with this many, one with a single game may be misspelt."""
_WORD_COUNTS = ("o3_system_words", "o4_words_per_turn")
_UNSPACED = {"zh", "ja", "th", "lo", "km", "my", "bo"}
"""Languages that are written without spaces between words."""


def design_cautions(data: Dataset) -> Iterator[str]:
    if apart := int((data.everything["left_out"] == "other_source").sum()):
        yield (
            f"People's games and simulated ones are never pooled, so {counted(apart, 'game')} of "
            "the other kind stayed out. Choose with --source."
        )
    if pilots := int(data.games["pilot"].sum()):
        yield f"The results include {counted(pilots, 'pilot game')}."
    if data.manifest.get("damaged"):
        yield "The study was damaged when it was exported, so visits or games may be missing here."
    if data.amendments:
        yield "The study was amended after it began. Games before and after are pooled."
    meant = data.declared.sets_worlds or "world" in data.factors
    if data.decides_condition("world") and not meant:
        yield "Each world was played in only one condition, so a difference may be the worlds'."
    if data.decides_condition("game") and data.source != "simulated" and "game" not in data.factors:
        yield "Everyone met the conditions in the same order, so a difference may be practice."
    yield from _level_cautions(data)
    yield from _language_cautions(data)


def _language_cautions(data: Dataset) -> Iterator[str]:
    codes = data.games["game_language"].str.lower().str.replace("_", "-").map(without_region)
    languages = set(codes) - {""}
    addresses = set(data.games.loc[codes != "en", "game_address"]) - {""}
    if data.source == "simulated" and languages - {"en"}:
        yield (
            "Simulated followers read only English. In games in another language, a built-in giver "
            "gave them its English wording, so these do not show how well that language guides."
        )
    if data.having(_WORD_COUNTS) and max(len(languages), len(addresses)) > 1:
        yield (
            "The games differ in language or form of address, and so in the words that the same "
            "instruction takes. A difference in O3 or O4 may come from that alone."
        )
    if _UNSPACED & languages and data.having(_WORD_COUNTS):
        yield "O3 and O4 count what stands between spaces, which in some scripts is not a word."


def _level_cautions(data: Dataset) -> Iterator[str]:
    """A slip in a factor's column makes a level of its own, or moves someone between groups."""
    played = {tuple(cell.values()) for cell in data.cells.values()}
    if empty := [JOINT.join(c) for c in product(*data.factors.values()) if c not in played]:
        more = f", and {len(empty) - 3} more" * (len(empty) > 3)
        yield (
            f"No game counts in {', '.join(empty[:3])}{more}. The factors can be tested only when "
            "every combination of their levels has been played."
        )
    for factor in data.factors:
        counts = data.games[factor_column(factor)].value_counts()
        if not data.manifest and counts.min() == 1 and counts.max() >= _MANY_GAMES:
            yield f"Only one game has {factor} “{counts.idxmin()}”. Check its spelling."
        each = data.games.groupby("participant")[factor_column(factor)]
        mixed = each.nunique() > 1
        if 0 < mixed.sum() < _FEW * (each.size() > 1).sum():
            yield (
                f"Only {counted(int(mixed.sum()), 'participant')}, such as {mixed.idxmax()}, met "
                f"more than one level of {factor}. If each person should have one level, correct "
                "those rows."
            )


def data_cautions(data: Dataset) -> Iterator[str]:
    games = data.games
    yield from missing_codes(games, {name: data.labels[name] for name in data.measures})
    items = data.having(ITEMS)
    yield from against_scale(
        games[items].dropna().to_numpy(float),
        [item.upper() for item in items],
        "the ratings",
        "Check how the answers were coded, since their sum, satisfaction, is in doubt until then.",
    )
    for name, scale in data.declared.asked.scales.items():
        if scale.score != "none":
            answers = keyed_answers(games, scale)
            items = [item.id for item in scale.scored]
            mend = (
                "Check `reverse` in the scale's settings, since the score is in doubt until then."
            )
            yield from against_scale(answers.to_numpy(float), items, f"the scale {name}", mend)
