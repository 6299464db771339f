"""The screens that edit a study's factors and their levels."""

from functools import partial
from typing import Any

from game.view.widgets.buttons import Button, Item
from game.view.widgets.layout import Card, Column, Row, Text, Widget, heading, hint
from game.view.window import Window
from lab.counting import counted
from lab.records.setup.cautions import settings_cautions
from lab.records.setup.factors import JOINT, Level, cells_each, every_level
from lab.records.setup.settings import StudySettings
from lab.records.study import Study
from lab.study.console.editors.editing import written_settings
from lab.study.console.editors.givers import add_giver, add_guided_by, add_guiding, add_options
from lab.study.console.editors.inputs import (
    SWITCH,
    Inputs,
    Values,
    add_language,
    add_speech,
    add_view,
    choose,
    edit_values,
    renamed,
    updated,
    without,
)
from lab.study.console.editors.worlds import world_choices
from lab.study.console.parts import offer
from nlg.catalogue import is_outside

_WHO = {"Everyone meets every level (within)": False, "Each person meets one (between)": True}
_USUAL = "As the study"


def edit_factors(window: Window, study: Study) -> None:
    while True:
        editor = _Editor(window, study)
        add = Button("Add a factor", editor.factor, "main")
        if not choose(window, "Factors", editor.listing(), [add]):
            return


class _Editor:
    """It shows plain conditions as a factor, `guide`, which they become with the first change."""

    def __init__(self, window: Window, study: Study) -> None:
        self._window, self._study = window, study
        self._settings = settings = written_settings(study)
        self._factors: Values = settings.model_dump(mode="json", exclude_unset=True).get(
            "factors"
        ) or {
            "guide": {
                "between": settings.games == 1,
                "levels": {
                    name.replace(JOINT, "-"): {"giver": giver}
                    for name, giver in settings.conditions.items()
                },
            }
        }

    def listing(self) -> list[Widget]:
        body: list[Widget] = [hint(_summary(self._settings))]
        for name, factor in self._factors.items():
            who = "between participants" if factor.get("between") else "within participants"
            top = [
                Column([heading(name), hint(who)], 0),
                Button("Add a level", partial(self.level, name)),
                Button("Edit", partial(self.factor, name)),
            ]
            body.append(Card(Row(top), (18, 6), plain=True))
            for label, level in factor["levels"].items():
                line = Row([Text(label, 18, bold=True), hint(_described(level))], (1, 4))
                body.append(Item(line, partial(self.level, name, label)))
        doubts = [c for c in settings_cautions(self._study.folder) if "(factors" in c.place]
        return [*body, *(offer("Take care", c.told(), warning=True) for c in doubts)]

    def factor(self, name: str | None = None) -> None:
        factor = self._factors[name] if name else {}
        inputs = Inputs({"name": name or "", "between": factor.get("between", False)})
        inputs.text("name", "Name", "Its column in the tables, such as pace")
        inputs.choice("between", "Who meets what", _WHO)
        if name is None:
            inputs.lines("levels", "Levels", "Their names, one a line. Say what each sets next")

        def changes() -> Values:
            if not (values := inputs.changed()):
                return {}
            new_name = values.pop("name", name)
            if name is None:
                values["levels"] = {label: {} for label in values.get("levels") or ()}
            return self._with(renamed(self._factors, name, new_name, factor | values))

        removable = name and self._settings.factors
        removed = self._with(without(self._factors, name)) if name and removable else None
        title = f"The factor {name}" if name else "A new factor"
        edit_values(self._window, self._study, title, inputs.rows, changes, removed)

    def level(self, name: str, label: str | None = None) -> None:
        settings, levels = self._settings, self._factors[name]["levels"]
        level = levels[label] if label else {}
        inputs, view = Inputs({"name": label or "", **level}), Inputs(level.get("view", {}))
        inputs.text("name", "Name", "Participants never see it")
        # Only one factor may choose the giver.
        choosers = {keys[1] for keys, each in every_level(settings.factors) if each.giver}
        if chooses := choosers <= {name}:
            add_giver(inputs, "Who gives the instructions", unset=_USUAL)
        if chooses or any(map(is_outside, settings.conditions.values())):
            add_options(inputs)
        inputs.number("time_limit", "Time limit", "Seconds", f"{_USUAL}: {settings.time_limit:g}")
        inputs.choice("countdown", "Countdown", {_USUAL: None, **SWITCH}, "Show the time left")
        usual = f"{_USUAL}: {settings.hesitation_seconds:g}"
        inputs.number("hesitation_seconds", "Hesitation", "Seconds of doing nothing", usual)
        worlds = world_choices(self._study, settings)
        inputs.several("worlds", "Worlds", worlds, "With none ticked, the study's")
        add_language(inputs, of_level=True)
        add_speech(inputs, of_level=True)
        add_view(view, settings.view)
        add_guided_by(inputs, _USUAL)
        guiding = Inputs(level.get("human_giver", {}))
        if settings.has_human_giver:
            add_guiding(guiding, of_level=True)

        def with_levels(new: Values) -> Values:
            return self._with(self._factors | {name: self._factors[name] | {"levels": new}})

        def changes() -> Values:
            values = inputs.changed()
            for key, part in (("view", view), ("human_giver", guiding)):
                if part.changed():
                    values[key] = updated(part.values, part.changed())
            if not values:
                return {}
            new_label = values.pop("name", label)
            return with_levels(renamed(levels, label, new_label, updated(level, values)))

        removed = with_levels(without(levels, label)) if label else None
        title = f"The level {label} of {name}" if label else f"A new level of {name}"
        rows = inputs.rows + guiding.rows + view.rows
        edit_values(self._window, self._study, title, rows, changes, removed)

    def _with(self, factors: Values) -> Values:
        """The keys to set. A number of games that was chosen for plain conditions is let go."""
        if self._settings.factors:
            return {"factors": factors or None}
        return {"factors": factors, "conditions": None, "games": None}


def _summary(settings: StudySettings) -> str:
    if not settings.factors:
        return (
            "The study's conditions are shown as one factor. After a change here, each participant "
            "plays one game in each of their cells, unless you set another number under Design."
        )
    groups, own = len(settings.groups), cells_each(settings.factors)
    people = f"{groups} groups of participants. Each person" if groups > 1 else "Each participant"
    games = counted(settings.games, "game")
    return f"{groups * own} cells. {people} has {own} of the cells, and plays {games}."


def _described(level: Values) -> str:
    def words(value: Any) -> str:
        if isinstance(value, dict):
            return ", ".join(
                f"{key.replace('_', ' ')} {words(part)}" for key, part in value.items()
            )
        if isinstance(value, bool):
            return "on" if value else "off"
        return (
            ", ".join(map(words, value))
            if isinstance(value, list)
            else str(value).removesuffix(".0")
        )

    parts = (
        f"{key.replace('_', ' ')}: {words(level[key])}"
        for key in Level.model_fields
        if key in level
    )
    return " · ".join(parts) or "The study's own settings"
