"""A giver's link, and what is left of a giver in exports, packages and copies."""

import shutil
import time

import pytest

from files.errors import InputError
from files.tables import read_table
from lab.records.erasing import erasure
from lab.records.erasing.shared import data_file
from lab.records.exporting.export import export_study
from lab.records.human_givers.givers import known_givers, withdraw_giver
from lab.records.human_givers.roster import IdTaken, Roster
from lab.records.merging import merge_studies
from lab.records.storage.restoring import restore_study
from lab.records.study import Study
from lab.sharing.package import share_study
from tests.lab.givers.people import HUMAN_ONLY, guided_visit
from tests.lab.records.test_commands import givelab
from tests.lab.records.test_erasure import holders

THEIRS, OTHERS = ("Wilhelmina", "mind the parrot"), ("Bo", "=teh red one")


@pytest.fixture
def study(make_study):
    study = make_study(**HUMAN_ONLY)
    guided_visit(study, "P1", THEIRS, OTHERS)
    guided_visit(study, "Wilhelm", OTHERS, THEIRS)
    return study


def cells(path, *columns):
    return [tuple(row[column] for column in columns) for row in read_table(path)]


def test_a_link_is_one_givers_until_it_is_replaced_and_is_not_stored(make_study, monkeypatch):
    study = make_study(**HUMAN_ONLY)
    roster = Roster(study)
    first, second = (roster.invite("https://lab.example/").partition("#")[2] for _ in range(2))
    roster.name(key := roster.holder(first.upper().replace("-", " ")).key, " G1 ")
    with pytest.raises(IdTaken):
        roster.name(roster.holder(second).key, "g1")
    page, _, replacing = Roster(Study(study.folder)).invite(giver_id="g1").partition("#")
    assert page == "https://lab.example/giver"
    assert (roster.holder(first), roster.holder("")) == (None, None)
    assert holders(study.folder, replacing) == set()
    in_eight_days = time.time() + 8 * 24 * 3600
    monkeypatch.setattr(time, "time", lambda: in_eight_days)
    assert (roster.holder(second), roster.holder(replacing).key) == (None, key)


def test_withdrawal_leaves_no_byte_of_the_giver_and_all_of_the_players(study, tmp_path):
    folder = study.folder
    export_study(study, folder / "export")
    share_study(study, folder / "shared", keep=["text"])
    shutil.copytree(shutil.copytree(folder, tmp_path / "copy"), folder / "backup")
    said = cells(folder / "export/utterances.csv", "giver_id", "text", "typing_seconds")
    assert said[:2] == [(*THEIRS, "1.5"), (*OTHERS, "1.5")]
    assert "description-utterances_data.csv" in holders(folder, "parrot")

    told = withdraw_giver(study, "wilhelmina ").sentences()

    assert holders(folder, "Wilhelmina") == holders(folder, "parrot") == set()
    assert told[1].startswith("Games that they guided: 2.")
    columns = ("outcome", "giver_id", "o3_system_words", "exclusion_reason")
    gone, kept = ("won", "", "", "Its giver withdrew"), ("won", "Bo", "3", "")
    assert cells(folder / "export/games.csv", *columns) == [gone, kept, kept, gone]
    assert len(read_table(folder / "export/ratings.csv").rows) == 40
    assert cells(folder / "shared" / data_file("utterances"), "text") == [("=teh red one",)] * 2
    assert len(cells(folder / "shared" / data_file("participants"), "participant")) == 2
    assert [giver.id for giver in known_givers(study)] == ["Bo"]
    assert study.check_backup() == study.warnings() == []
    study.require_sound(thorough=True)
    with pytest.raises(InputError, match="If you withdrew them earlier, that was finished"):
        withdraw_giver(study, "Wilhelmina")


def test_a_package_numbers_the_givers_and_holds_back_their_words(study, tmp_path):
    share_study(study, out := tmp_path / "shared")
    assert holders(out, "Wilhelmina") == holders(out, "parrot") == set()
    for table in ("games", "utterances"):
        givers = [giver for (giver,) in cells(out / data_file(table), "giver_id")]
        assert givers == ["giver-1", "giver-2", "giver-2", "giver-1"]


@pytest.mark.parametrize("into_new", [False, True])
def test_a_merge_does_not_bring_a_giver_back(study, tmp_path, into_new):
    copy = shutil.copytree(study.folder, tmp_path / "copy")
    withdraw_giver(study, "Wilhelmina")
    out = tmp_path / "merged" if into_new else study.folder
    merged = merge_studies([copy, study.folder], out)
    assert holders(out, "Wilhelmina") == holders(out, "parrot") == set()
    assert any("still holds the giver Wilhelmina" in clash for clash in merged.clashes)


def test_a_withdrawal_that_was_cut_short_is_finished(study, monkeypatch):
    export_study(study, study.folder / "export")

    def full_disk(*_):
        raise InputError("export", "The disk is full")

    with monkeypatch.context() as patch:
        patch.setattr(erasure, "export_study", full_disk)
        with pytest.raises(InputError, match="withdrawal of giver Wilhelmina is not finished"):
            withdraw_giver(study, "Wilhelmina")
    assert withdraw_giver(study, "Wilhelmina").exports == [study.folder / "export"]
    assert holders(study.folder, "Wilhelmina") == set()


def test_a_giver_is_not_withdrawn_under_a_running_visit(study):
    with study.holding(study.visit("P1")), pytest.raises(InputError, match="is running"):
        withdraw_giver(study, "Wilhelmina")
    assert len(known_givers(study)) == 2


def test_the_report_leaves_their_games_out_and_says_what_participants_were_told(study, tmp_path):
    withdraw_giver(study, "Wilhelmina")
    givelab("analyse", study.folder, "--out", tmp_path / "report")
    report = (tmp_path / "report/report.html").read_text(encoding="utf-8")
    assert "Its giver withdrew" in report
    assert "participants were told that a person would guide them" in report


def test_merging_an_older_copy_after_a_withdrawal_changes_nothing(study, tmp_path):
    copy = shutil.copytree(study.folder, tmp_path / "copy")
    withdraw_giver(study, "Wilhelmina")
    merged = merge_studies([copy], study.folder)
    assert (merged.updated, merged.notices) == (0, [])


def test_a_restore_does_not_bring_back_a_giver_whom_the_backup_knows_to_be_erased(study):
    older = study.database.read_bytes()
    withdraw_giver(study, "Wilhelmina")
    study.database.write_bytes(older)

    restore_study(study.folder)

    assert [(giver.id, len(giver.games)) for giver in known_givers(study)] == [("Bo", 2)]
    assert holders(study.folder, "Wilhelmina") == holders(study.folder, "parrot") == set()
    assert study.erased() == {"withdrawn giver": 1}
