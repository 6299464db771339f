"""What each button has been called in this game, and so what it may be called now."""

from nlg.content import Description
from nlg.guidance.history import History
from nlg.guidance.reference.descriptions import customary
from nlg.guidance.reference.narrowing import narrowings, outdated
from nlg.guidance.reference.view import View
from nlg.messages import points


class Mentions:
    """Keeps the names that were given to buttons, and picks those that suit the next text."""

    def __init__(self, narrowing: bool, history: History) -> None:
        """With `narrowing`, a button that has been spoken of may become "that one"."""
        self._narrowing, self._history = narrowing, history
        self._given: dict[str, list[Description]] = {}
        self._shown: Description | None = None

    def note(self, name: Description | None) -> None:
        """`name` is what the new text ends on."""
        self._shown = name if name and name.kind == "button" else None
        if name and name.kind in ("button", "buttons"):
            self._given.setdefault(name.id, []).append(name)

    def outdated(self, view: View) -> bool:
        """Whether the button's name on the screen has come to read as another's."""
        return self._shown is not None and outdated(view, self._shown)

    def fitting(
        self, view: View, true: tuple[Description, ...], wrong: str | None, interrupted: bool
    ) -> tuple[Description, ...]:
        """Those of the `true` descriptions that suit what has been said so far.

        A first mention is put as people would put it. After a wrong press it is put another way.

        `wrong` is the button that was just clicked in error. If the text is `interrupted` by news
        of what that did, "its left" would no longer point to it.
        """
        if not true or points(true[0]):
            return true
        given = self._given.get(true[0].id, [])
        # The colour stays in: a player who is unsure or has gone wrong needs it all the more.
        names = tuple(name for name in true if name.colour) or true
        if not any(name.kind == "button" for name in given):
            names = customary(view.world, names)
        elif wrong:
            untried = tuple(d for d in names if all(d.relations != g.relations for g in given))
            names = untried or tuple(name for name in names if name != given[-1]) or names
        if not (self._narrowing and given) or (wrong and (interrupted or wrong not in view.marks)):
            return names
        target = view.marks[true[0].id]
        return (*names, *narrowings(view, target, wrong, self._history.aimed_at == target.id))
