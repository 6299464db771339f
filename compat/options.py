"""Choosing an option with one digit, from before an answer could be spelt with several keys."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from game.view.widgets.buttons import Options


def choose_by_digit(self: "Options", digit: str) -> bool:
    """A scale's point by its number, with 0 for 10, and anything else by its place."""
    places = [str(place) for place in range(1, len(self.labels) + 1)]
    numbered = all(label.lstrip("−").isdigit() for label in self.labels)
    names = list(self.labels) if numbered else places
    name = "10" if digit == "0" and "0" not in names else digit
    if name in names:
        self._cursor = names.index(name)
        self._choose(self._cursor)
    return name in names
