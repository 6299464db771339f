"""Restoring a damaged study, and finishing a withdrawal that was cut short."""

from functools import partial
from pathlib import Path

from game.view.widgets.dialogs import confirm, tell, wait_for
from game.view.window import Window
from lab.records.erasing.erasure import withdraw
from lab.records.storage.database import Damaged
from lab.records.storage.outdated import Outdated
from lab.records.storage.restoring import restore_study
from lab.records.study import Study


def restore(window: Window, folder: Path, damage: Damaged) -> bool:
    """False if the experimenter would rather leave the study as it is."""
    title = "The study's database is damaged"
    effect = "keeps all that can still be read, and takes the rest from the automatic backup"
    effect += ". The old file is kept"
    if isinstance(damage, Outdated):
        title = "The study's database is out of date"
        effect = "adds what is newer in the automatic backup, and erases those who have withdrawn"
    text = f"{damage.problem}. No one can take part until it is restored.\n\nRestoring {effect}."
    if not confirm(window, title, text, "Restore"):
        return False
    told = wait_for(window, "Restoring", partial(restore_study, folder))
    tell(window, "The study is restored", "\n\n".join(told))
    return True


def finish_withdrawal(window: Window, study: Study, participant: str) -> None:
    erasure = wait_for(window, "Erasing", partial(withdraw, study, participant))
    tell(window, f"{participant} has been withdrawn", "\n\n".join(erasure.sentences()))
