"""Where `arena` puts its result: on the terminal, and in the files of `--report`."""

from pathlib import Path
from tempfile import TemporaryFile

import click

from hackenbush.arena.archive import Archive
from hackenbush.arena.report import ContestReport, csv_report, json_report
from hackenbush.cli import output
from hackenbush.cli.output_file import explain_write_error, is_source
from hackenbush.files import write_atomically
from hackenbush.messages import sanitize
from hackenbush.quoting import shell_command


def print_report(report: ContestReport, archive: Archive | None, as_json: bool) -> None:
    if as_json:
        output.echo_json(json_report(report))
        return

    from hackenbush.arena.tables import print_standings  # Rich is slow to import.

    print_standings(report)
    if archive and archive.earliest:
        output.echo(f"\n{archive.saved:,} games are in {archive.folder}. To replay one:")
        output.echo(f"    {shell_command('--load', str(archive.earliest))}")
        if report.interrupted:
            output.echo("To go on with the contest, give the same command with --resume.")


def check_report_file(file: Path, source: str | None) -> None:
    """Refuse now a file that could not be written after hours of games, or is the `source`."""
    if file.suffix.lower() not in (".html", ".htm", ".csv") or file.is_dir():
        raise click.UsageError(f"--report takes a .html or .csv file, not {sanitize(str(file))}.")
    with explain_write_error(file):
        if is_source(file, source):
            name = sanitize(str(file))
            raise click.UsageError(f"{name} is the file to read. Choose another --report.")
        file.parent.mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=file.parent).close()


def write_report(report: ContestReport, file: Path) -> None:
    from hackenbush.arena.page import html_report

    text = csv_report(report) if file.suffix.lower() == ".csv" else html_report(report)
    with explain_write_error(file):
        write_atomically(file, text)
    output.note(f"The report is in {file}.")
