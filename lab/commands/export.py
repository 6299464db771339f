"""`givelab export`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from files.errors import InputError
from lab.counting import counted

if TYPE_CHECKING:
    from lab.records.study import Study


def export(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The study's folder.")],
    out: Annotated[
        Path | None, typer.Option(help="Where to write. By default, DIR/export or DIR/share.")
    ] = None,
    share: Annotated[
        bool, typer.Option("--share", help="Write a package to publish, with new random IDs.")
    ] = False,
    keep: Annotated[
        list[str] | None,
        typer.Option(metavar="pilots|notes|text", help="What --share is to keep. It may repeat."),
    ] = None,
) -> None:
    """Write a study's tables as CSV files and a workbook, with a codebook."""
    from lab.records.exporting.export import export_readable, export_study, extent
    from lab.records.storage.database import Damaged
    from lab.records.study import Study
    from lab.running import tracked

    if keep and not share:
        raise InputError(
            "--keep", "A plain export keeps everything", "Add --share, or leave it out"
        )
    study = Study(folder)
    if share:
        _share(study, out or study.folder / "share", keep or [])
        return
    out = out or study.folder / "export"
    try:
        rows = export_study(
            study, out, progress=lambda visits: tracked(visits, "Exporting", len(visits))
        )
    except Damaged:
        raise export_readable(study, out) from None
    print(f"Exported {extent(rows)} to {out}")


def _share(study: "Study", out: Path, keep: list[str]) -> None:
    from lab.records.erasing.shared import KEY_FILE
    from lab.sharing.package import share_study

    package = share_study(study, out, keep)
    who = "simulated participant" if package.source == "simulated" else "participant"
    print(f"Wrote a package of {counted(package.participants, who)} to {out}")
    for sentence in package.removed:
        print(f"- {sentence}")
    print(f"The key to the new IDs is {study.folder / KEY_FILE}. Do not publish it.")
    if package.warnings:
        print("Before you publish, consider whether any of this lets someone be recognised:")
    for warning in package.warnings:
        print(f"- Warning: {warning}")


def register(app: typer.Typer) -> None:
    app.command()(export)
