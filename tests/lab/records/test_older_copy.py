"""An older database that is copied back undoes nothing, least of all a withdrawal."""

import shutil

import pytest

from lab.records.erasing.erasure import withdraw
from lab.records.logs import read_game
from lab.records.storage.database import BACKUP_FILE
from lab.records.storage.outdated import Outdated
from lab.records.storage.restoring import restore_study
from lab.records.study import Study
from lab.study.assignment.enrolment import begin_visit, resume_visit
from tests.lab.records.test_damage import change, everything, refusal
from tests.lab.records.test_erasure import holders


@pytest.fixture
def study(lab):
    study = lab.study()
    for name in ("Wilhelmina", "Ben"):
        lab.attend(study, name, 1, status=None)
    return study


def play_on(lab, study):
    with resume_visit(study, "Ben") as visit:
        lab.play(visit, 2)


def amend(lab, study):
    lab.edit(study, "participants: 6", "participants: 12")
    study.amend("More power")


@pytest.mark.parametrize(
    ("since", "newer"),
    [
        (lambda lab, study: withdraw(study, "Wilhelmina"), "the count of those who withdrew"),
        (lambda lab, study: lab.attend(study, "Cy", 0), "the visit of Cy"),
        (lambda lab, study: study.exclude("Ben", "Ill"), "the visit of Ben"),
        (play_on, "the visit of Ben"),
        (amend, "the list of amendments"),
    ],
)
def test_it_is_refused_and_restored_to_what_the_study_was(lab, study, since, newer):
    older = study.database.read_bytes()
    since(lab, study)
    before = everything(study), study.erased()
    study.database.write_bytes(older)
    study.back_up()
    with pytest.raises(Outdated, match=f"its automatic backup is newer in {newer}"):
        begin_visit(study, "Di")
    restore_study(study.folder)
    assert (everything(study), study.erased()) == before
    begin_visit(study, "Di").close()
    assert study.check_backup() == []


def test_someone_who_withdrew_is_neither_shown_nor_exported_nor_kept(lab, study):
    older = study.database.read_bytes()
    withdraw(study, "Wilhelmina")
    study.database.write_bytes(older)
    with pytest.raises(Outdated):
        read_game(study.folder, "Wilhelmina", 1)
    assert "older copy" in refusal("analyse", study.folder, "--out", lab.home / "report")
    assert "older copy" in refusal("export", study.folder, "--out", lab.home / "out")
    assert [row["participant"] for row in lab.tables(lab.home / "out")["games"]] == ["Ben"]
    assert "left out: the visit of Wilhelmina." in " ".join(restore_study(study.folder))
    assert holders(lab.home, "Wilhelmina") == set()


def test_a_copy_that_was_used_elsewhere_keeps_what_each_has(lab, study):
    other = Study(shutil.copytree(study.folder, lab.home / "other"))
    for each, name in ((study, "Cy"), (other, "Di")):
        lab.attend(each, name, 0)
        each.note("Ben", f"Came with {name}")
    withdraw(study, "Wilhelmina")
    withdraw(other, "Di")
    shutil.copy(other.database, study.database)
    restore_study(study.folder)
    assert [visit.participant for visit in study.visits()] == ["Ben", "Cy"]
    assert {note.text for note in study.visit("Ben").remarks} == {"Came with Cy", "Came with Di"}
    assert study.erased() == {"withdrawn": 2}
    assert study.check_backup() == []


def test_one_id_in_both_files_loses_neither_visit(lab, study):
    other = Study(shutil.copytree(study.folder, lab.home / "other"))
    for each in (study, other):
        with begin_visit(each, "Cy") as visit:
            visit.answer("final", "comments", f"Said in {each.folder.name}")
    shutil.copy(other.database, study.database)
    renamed = f"{other.visit('Cy').key[:4]}-Cy"
    assert f"did not have is now {renamed}." in " ".join(restore_study(study.folder))
    said = [study.visit(name).answer("final", "comments") for name in ("Cy", renamed)]
    assert said == ["Said in study", "Said in other"]
    assert study.check_backup() == []


def test_a_backup_that_cannot_be_taken_over_is_set_aside(lab, study):
    older = study.database.read_bytes()
    amend(lab, study)
    lab.attend(study, "Cy", 0)
    change(study.folder / BACKUP_FILE, b'"participants":12', b'"participants":1}')
    study.database.write_bytes(older)
    assert "no sound copy was found: the visit of Cy" in " ".join(restore_study(study.folder))
    study.require_sound()
    assert len(list(study.folder.glob("study.sqlite.damaged-*.backup"))) == 1


def test_a_copy_from_before_the_first_participant_is_frozen_again(lab):
    study = lab.study()
    older = study.database.read_bytes()
    lab.attend(study, "Ben", 0)
    frozen = study.frozen
    study.database.write_bytes(older)
    restore_study(study.folder)
    assert (study.frozen, len(study.amendments())) == (frozen, 1)


def test_a_damaged_backup_is_not_taken_for_a_newer_one(study):
    study.note("Ben", "Wore glasses")
    with study.reading() as db:
        (key,) = db.execute("SELECT key FROM remarks").fetchone()
    change(study.folder / BACKUP_FILE, key.encode(), b"z" * len(key))
    with resume_visit(study, "Ben") as visit:
        visit.answer("final", "comments", "None")
        study.require_sound(thorough=True)
