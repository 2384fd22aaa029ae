"""Finding the cause of a crash in what the extractor raised or printed."""

import re
import traceback

_CAUSE = re.compile(r"^\S*(?:Error|Exception)\b|^Exception in thread|^(?:error|fatal|panic)\b", re.IGNORECASE)
# What Python, Node, Java, Ruby, Perl, PHP, shells and the dynamic loader say about code that they cannot load.
_MISSING_CODE = re.compile(
    r"ModuleNotFoundError|ImportError|No module named|(?:Syntax|Indentation)Error: |can.?t open (?:file|perl script)"
    r"|Cannot find (?:module|package)|Unable to access jarfile|Could not find or load main class|LoadError"
    r"|Could not open input file|(?:cannot|can't) open .*No such file|: (?:command )?not found$"
    r"|error while loading shared libraries"
    # What argparse, click, getopt, clap, cobra and commander say about a mistyped command line.
    r"|unrecognized (?:arguments|option)|no such (?:option|command)|unexpected argument"
    r"|unknown (?:flag|option|command)",
    re.IGNORECASE | re.MULTILINE,
)
_SHELL_CANNOT_RUN = (126, 127)


def cause(log: str) -> str:
    """The last line that names an error, or else the last line."""
    lines = [line.strip() for line in reversed(log.splitlines()) if line.strip()]
    return next(filter(_CAUSE.match, lines), lines[0] if lines else "")


def is_missing_code(log: str, exit_code: int | None = None) -> bool:
    """Whether it seems to have stopped before it came to the PDF."""
    return exit_code in _SHELL_CANNOT_RUN or _MISSING_CODE.search(log) is not None


def describe(error: BaseException) -> str:
    """The exception, and the line that raised it."""
    frames = traceback.extract_tb(error.__traceback__)
    place = f" ({frames[-1].filename}:{frames[-1].lineno})" if frames and not isinstance(error, ImportError) else ""
    return f"{type(error).__name__}: {error}".removesuffix(": ") + place
