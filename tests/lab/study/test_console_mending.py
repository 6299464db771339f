import pytest

from files.errors import InputError
from lab.records.erasing import erasure
from tests.lab.study.test_console import enrol, work


def test_a_damaged_study_is_restored(robot, study):
    enrol(study, "P01", "complete")
    sound = study.database.read_bytes()
    study.database.write_bytes(sound.replace(b'"status":"complete"', b'"status":"komplete"'))
    robot.see("in the visit of P01").click("Restore").see("Taken from the backup").click("OK")
    work(robot.see("1 of "), study)
    assert study.visit("P01").status == "complete"


def test_a_withdrawal_that_was_cut_short_is_finished(robot, study, monkeypatch):
    def full(path):
        raise InputError(path, "The disk is full", "Free some space")

    enrol(study, "P01", "complete")
    with monkeypatch.context() as patch, pytest.raises(InputError, match="not finished"):
        patch.setattr(erasure, "scrub", full)
        erasure.withdraw(study, "P01")
    work(robot.click("Finish").see("P01 has been withdrawn").click("OK"), study)
    assert study.warnings() == []


def test_an_older_database_is_restored_without_the_one_who_withdrew(robot, study):
    enrol(study, "P01", "complete")
    older = study.database.read_bytes()
    erasure.withdraw(study, "P01")
    study.database.write_bytes(older)
    robot.see("It is an older copy").click("Restore").see("Erased earlier").click("OK")
    work(robot.see("0 of "), study)
    assert study.visits() == []
