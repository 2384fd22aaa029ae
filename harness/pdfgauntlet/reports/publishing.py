"""The end of `run` and of `merge`: print the report, and write its files."""

import os
import sys
from pathlib import Path

from gauntlet_contract.errors import InputError
from gauntlet_contract.files import to_json
from pdfgauntlet.checks.model import Status
from pdfgauntlet.reports.folder import write_folder
from pdfgauntlet.reports.summary import Summary
from pdfgauntlet.reports.terminal import terminal_report
from pdfgauntlet.results import Report

REPORT_JSON = "report.json"
REPORT_FILES = (REPORT_JSON, "index.html", "junit.xml", "summary.md")


def require_judgement(report: Report) -> None:
    """A run that judged nothing is no pass. One shard may; then `merge` decides."""
    if report.request.shard:
        return
    if report.request.profile and not report.cases:
        raise InputError(f"none of the selected cases and checks is in the profile {report.request.profile}")
    judged = {result.extractor for result in report.results if result.status is not Status.UNSUPPORTED or result.change}
    for tool in report.extractors:
        if tool.name not in judged:
            raise InputError(f"{tool.name}: no check that it supports applies to the selected cases")


def publish(report: Report, folder: Path | None, jobs: int = 1) -> bool:
    """Whether the run passed."""
    summary = Summary(report)
    if folder:
        _write_files(summary, folder, jobs)
    try:
        print(terminal_report(summary), flush=True)
    except BrokenPipeError:  # as under `| head`: the reader has seen enough, and the verdict stands
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return not summary.objections


def _write_files(summary: Summary, folder: Path, jobs: int) -> None:
    from pdfgauntlet.reports.html import html_report
    from pdfgauntlet.reports.junit import junit_report
    from pdfgauntlet.reports.markdown import markdown_report

    texts = to_json(summary.report), html_report(summary, jobs), junit_report(summary), markdown_report(summary)
    write_folder(folder, dict(zip(REPORT_FILES, texts, strict=True)))
