"""The command line. Each command is a module here with `configure(parser)` and `execute(args) -> exit code`."""

import argparse
import errno
import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from gauntlet_contract.errors import InputError

COMMANDS = {
    "run": "run the suite, or case folders, on extractors; pass or fail",
    "merge": "join the reports of several shards",
    "fuzz": "search for new failures and shrink them",
    "generate": "export the suite as case folders",
    "extract": "convert PDFs with the reference extractor",
    "explain": "show why the reference made each table and link",
    "audit": "list suspect output on real PDFs, or compare two extractors",
    "reduce": "shrink a real PDF to a small regression case",
}
JUDGING = ("run", "merge", "fuzz", "audit", "reduce")  # cut short by a closed pipe, these must not pass
OK, FAILURES, COULD_NOT_RUN, OUR_BUG, INTERRUPTED = 0, 1, 2, 3, 130


def main(argv: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if argv is None else argv)
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    gc.set_threshold(50_000)  # pages make many objects and few rings; at the usual 700, collecting takes 5% of a run
    try:
        args = _parser(arguments[0] if arguments else "").parse_args(arguments)
        code: int = args.execute(args)
        sys.stdout.flush()
    except InputError as error:
        complain(str(error))
        return COULD_NOT_RUN
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        _drop_output()
        return COULD_NOT_RUN if arguments[0] in JUDGING else OK
    except Exception as error:
        if isinstance(error, OSError) and error.errno == errno.ENOSPC:
            _drop_output()
            complain(f"cannot write: {error.strerror}")
            return COULD_NOT_RUN
        import traceback

        traceback.print_exc()
        complain("this is a bug in pdfgauntlet; please report it with the traceback above")
        return OUR_BUG
    return code


def _drop_output() -> None:
    """Or the flush at exit raises again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def complain(message: str) -> None:
    """One line on standard error."""
    from gauntlet_contract.escaping import printable

    print(f"pdfgauntlet: {printable(message)}", file=sys.stderr)


def _parser(chosen: str) -> argparse.ArgumentParser:
    """Only the chosen command's module is imported, which keeps start-up short."""
    parser = argparse.ArgumentParser(prog="pdfgauntlet", description="Test PDF extractors on PDFs with known truth.")
    parser.add_argument("--version", action=_Version, nargs=0, help="print the version and exit")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        if name == chosen:
            module = import_module(f"pdfgauntlet.cli.{name}")
            module.configure(command)
            command.set_defaults(execute=module.execute)
    return parser


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version

        print(f"pdfgauntlet {version('pdfgauntlet')}")
        parser.exit()
