"""Damage is noticed, costs no sound visit, and is mended from the backup."""

import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import PurePosixPath, PureWindowsPath

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

from files.errors import InputError
from lab.records.erasing.erasure import withdraw
from lab.records.exporting.export import export_readable, export_study, read_manifest
from lab.records.logs import read_game
from lab.records.merging import merge_studies
from lab.records.storage import database
from lab.records.storage.database import Damaged
from lab.records.storage.restoring import restore_study, salvaged
from lab.records.study import Study
from lab.server.participant import arrivals, recruiting
from lab.study.assignment.enrolment import begin_visit, resume_visit
from main import app
from tests.lab.records.test_erasure import holders

PAGE_BYTES = 4096


@pytest.fixture
def study(lab):
    study = lab.study()
    for name in ("Ada", "Ben", "Cy"):
        lab.attend(study, name, 1, status=None)
        with resume_visit(study, name) as visit:
            visit.answer("final", "comments", f"Said by {name}")
    study.note("Ben", "Wore glasses")
    return study


def backup_of(study):
    return study.folder / "study.sqlite.backup"


def change(path, old, new):
    assert old in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(old, new))


def zero_first_page(study, table):
    with study.reading() as db:
        (page,) = db.execute(
            "SELECT rootpage FROM sqlite_master WHERE name = ?", [table]
        ).fetchone()
    with study.database.open("r+b") as file:
        file.seek((page - 1) * PAGE_BYTES)
        file.write(bytes(PAGE_BYTES))


def everything(study):
    with study.reading() as db:
        tables = ("facts", "designs", "amendments", "visits", "entries", "events", "remarks")
        return {t: sorted(map(tuple, db.execute(f"SELECT * FROM {t}")), key=repr) for t in tables}


def refusal(*words):
    return str(CliRunner().invoke(app, list(map(str, words))).exception)


def test_a_changed_answer_stops_all_that_would_use_or_hide_it(lab, study):
    change(study.database, b"Said by Ben", b"Said by Bem")
    told = "study.sqlite: It is damaged, in the visit of Ben. Mend it from its automatic backup"
    assert told in refusal("study", "status", study.folder)
    assert told in refusal("run", study.folder, "--participant", "Di", "--follower", "medium")
    for action in (
        lambda: resume_visit(study, "Ben"),
        lambda: study.note("Ben", "Again"),
        lambda: study.drop_out("Ben", "Ill"),
        lambda: withdraw(study, "Ada"),
        lambda: merge_studies([study.folder], lab.home / "merged"),
        lambda: export_study(study, lab.home / "out"),
        lambda: read_game(study.folder, "Ben", 1),
    ):
        with pytest.raises(Damaged, match="in the visit of Ben"):
            action()
    assert read_game(study.folder, "Ada", 1).events[-1].data["outcome"] == "won"


def test_export_writes_the_visits_that_can_be_read_and_names_the_others(lab, study):
    backup_of(study).unlink()
    change(study.database, b"Said by Ben", b"Said by Bem")
    told = refusal("export", study.folder, "--out", lab.home / "out")
    assert "Exported 2 participants and 2 games" in told
    assert "Left out, as no sound copy was found: the visit of Ben." in told
    assert [row["participant"] for row in lab.tables(lab.home / "out")["games"]] == ["Ada", "Cy"]
    assert read_manifest(lab.home / "out")["damaged"] == {"visits_left_out": 1}


def test_a_partial_export_never_replaces_a_whole_one(lab, study):
    whole = lab.export(study)
    backup_of(study).unlink()
    change(study.database, b"Said by Ben", b"Said by Bem")
    assert "was left alone" in str(export_readable(study, lab.home / "out"))
    assert lab.tables(lab.home / "out") == whole
    assert len(lab.tables(lab.home / "out-partial")["games"]) == 2


@pytest.mark.parametrize("table", ["facts", "designs", "visits", "events", "endings", "checksums"])
def test_a_zeroed_page_is_noticed_and_restored(study, table):
    before = everything(study)
    zero_first_page(study, table)
    with pytest.raises(Damaged):
        begin_visit(Study(study.folder), "Di")
    assert restore_study(study.folder)[0] == "Restored. Visits in the study: 3."
    assert everything(study) == before
    assert restore_study(study.folder) == ["The database is sound, so there is nothing to restore."]


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.randoms(use_true_random=False), st.integers(0, 7))
def test_a_changed_bit_either_changes_nothing_or_is_mended(study, rng, bit):
    before, sound = everything(study), study.database.read_bytes()
    harmed = bytearray(sound)
    used = [place for place in range(100, len(sound)) if sound[place]]
    harmed[rng.choice(used)] ^= 1 << bit
    study.database.write_bytes(harmed)
    try:
        study.require_sound()
        assert everything(study) == before
    except Damaged:
        with salvaged(study) as (saved, _):
            assert everything(saved) == before
    finally:
        study.database.write_bytes(sound)


@pytest.mark.parametrize("harm", ["deleted", "emptied"])
def test_a_lost_database_comes_back_without_those_who_withdrew(lab, study, harm):
    lab.attend(study, "Di", 0)
    withdraw(study, "Ada")
    study.database.write_bytes(b"")
    if harm == "deleted":
        study.database.unlink()
    assert "givelab study restore" in refusal("study", "status", study.folder)
    restore_study(study.folder)
    assert sorted(visit.participant for visit in study.visits()) == ["Ben", "Cy", "Di"]


def test_restoring_keeps_what_is_newer_than_the_backup(lab, study):
    earlier = shutil.copy(backup_of(study), lab.home)
    lab.attend(study, "Di", 1)
    shutil.copy(earlier, backup_of(study))
    change(study.database, b"Said by Ben", b"Said by Bem")
    assert "Taken from the backup: the visit of Ben." in restore_study(study.folder)
    assert [visit.participant for visit in study.visits()] == ["Ada", "Ben", "Cy", "Di"]
    assert study.visit("Ben").answer("final", "comments") == "Said by Ben"


def test_damage_during_a_visit_does_not_reach_the_backup(study):
    with begin_visit(study, "Di") as visit:
        with closing(database.connect(study.database)) as db:
            db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        change(study.database, b"Said by Ben", b"Said by Bem")
        visit.answer("final", "comments", "Said by Di")
        with pytest.raises(InputError, match="A visit is running"):
            restore_study(study.folder)
    assert b"Said by Di" in backup_of(study).read_bytes()
    assert b"Said by Bem" not in backup_of(study).read_bytes()


def test_a_crowded_study_is_checked_whole_less_often_but_stays_refused(study):
    study.crowded = True
    study.require_sound()
    change(study.database, b"Said by Ben", b"Said by Bem")
    study.require_sound(study.visit("Ada"))
    for thorough in (True, False):
        with pytest.raises(Damaged, match="in the visit of Ben"):
            study.require_sound(thorough=thorough)


def test_no_arrival_at_a_crowded_study_waits_for_the_check_of_other_visits(study):
    study.crowded = True
    change(study.database, b"Said by Ben", b"Said by Bem")
    begin_visit(study, "Di").close()
    with pytest.raises(Damaged, match="in the visit of Ben"):
        study.require_sound(thorough=True)
    with pytest.raises(Damaged, match="in the visit of Ben"):
        begin_visit(study, "Ed")
    restore_study(study.folder)
    study.require_sound(thorough=True)
    begin_visit(study, "Ed").close()
    assert [visit.participant for visit in study.visits()] == ["Ada", "Ben", "Cy", "Di", "Ed"]


def test_approving_a_damaged_visit_does_not_spoil_its_backup(study):
    study.crowded = True
    study.require_sound()
    change(study.database, b"Said by Ben", b"Said by Bem")
    with pytest.raises(Damaged, match="in the visit of Ben"):
        arrivals.store_step(study, study.visit("Ben"), "approved")
    restore_study(study.folder)
    assert study.visit("Ben").answer("final", "comments") == "Said by Ben"


def test_the_servers_own_records_hide_no_damage(study):
    who = arrivals.Arrival("Di", "", False, "", True)
    recruiting.count_decline(study, who)
    change(study.database, b"declined", b"declinet")
    for write in (
        lambda: recruiting.count_decline(study, who._replace(participant="Ed")),
        lambda: recruiting.set_paused(study, True),
        lambda: arrivals.pilot_key(study),
    ):
        with pytest.raises(Damaged, match="those who withdrew or declined"):
            write()


def test_a_damaged_backup_is_made_again(study):
    change(backup_of(study), b"Said by Ben", b"Said by Bem")
    assert study.check_backup() == []
    assert b"Said by Ben" in backup_of(study).read_bytes()


def test_withdrawal_reaches_the_backup_and_the_file_that_a_restore_kept(study):
    change(study.database, b"Said by Ben", b"Said by Bem")
    restore_study(study.folder)
    assert len(holders(study.folder, "Said by Ada")) == 3
    (deleted,) = withdraw(study, "Ada").copies
    assert deleted.name.startswith("study.sqlite.damaged-")
    assert holders(study.folder, "Said by Ada") == set()
    assert holders(study.folder, "Said by Cy") == {"study.sqlite", "study.sqlite.backup"}


@pytest.mark.parametrize(
    ("old", "new"),
    [(b'"Said by Ben"', b'"Said by Ben!'), (b"Said by Ben", b"Said by B\xffn"), (b"Ben", b"Bem")],
)
def test_a_visit_with_no_checksum_must_still_make_sense(study, old, new):
    with closing(sqlite3.connect(study.database)) as db, db:
        db.execute("DELETE FROM checksums")
    backup_of(study).unlink()
    change(study.database, old, new)
    assert "It is damaged, in the visit of Be" in refusal("study", "status", study.folder)


def test_the_loss_of_the_remarks_costs_no_visit(study):
    backup_of(study).unlink()
    zero_first_page(study, "remarks")
    assert restore_study(study.folder)[:2] == [
        "Restored. Visits in the study: 3.",
        "Left out, as no sound copy was found: the notes and exclusions.",
    ]


def test_a_changed_letter_in_the_stored_settings_costs_no_visit(study):
    backup_of(study).unlink()
    change(study.database, b"You are invited", b"You are invitad")
    assert restore_study(study.folder)[:2] == [
        "Restored. Visits in the study: 3.",
        "A value may have changed in the stored settings and worlds.",
    ]


def test_commits_outlast_a_power_cut_on_macos(study):
    with study.reading() as db:
        assert db.execute("PRAGMA fullfsync").fetchone()[0] == 1


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"\\lab\share\a b\s.sqlite"), "file:////lab/share/a%20b/s.sqlite"),
        (PureWindowsPath(r"C:\50%\s.sqlite"), "file:///C:/50%25/s.sqlite"),
        (PurePosixPath("/why?#/s.sqlite"), "file:///why%3F%23/s.sqlite"),
    ],
)
def test_a_read_only_study_is_opened_by_a_uri_with_no_host(path, uri):
    assert database._uri(path) == uri


@pytest.mark.skipif(sys.platform == "win32", reason="only elsewhere is //a/b the local /a/b")
def test_sqlite_accepts_the_uri_of_a_share(study):
    share = PureWindowsPath(f"/{study.database}")
    with pytest.raises(sqlite3.OperationalError, match="invalid uri authority"):
        sqlite3.connect(f"file:{share.as_posix()}", uri=True)
    with closing(sqlite3.connect(f"{database._uri(share)}?immutable=1", uri=True)) as db:
        assert db.execute("SELECT count(*) FROM visits").fetchone() == (3,)
