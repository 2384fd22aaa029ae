"""Many PDFs, or a long one, shared among processes.

The reference is imported only where it is needed: a parent that loaded it first would keep its workers waiting.
"""

from collections import defaultdict
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct

from gauntlet_contract.errors import InputError
from pdfgauntlet.conversion.model import Conversion, Settings

if TYPE_CHECKING:
    from pdfgauntlet.conversion.converter import Converter, Part

PAGES_A_TASK = 10  # few enough that the processes finish together, and enough to pay for a message
LARGE_SHARE = 0.4  # a file that is more than this much of one process's share of the bytes is cut into tasks


class _Task(Struct, frozen=True):
    index: int
    path: Path
    pages: list[int] | None = None  # some pages to lay out; None to convert the whole file


def convert(paths: Sequence[Path], settings: Settings, jobs: int) -> Generator[Conversion, None, None]:
    """One conversion for each path, in order. A bad file is a failed conversion, and does not stop the others."""
    if jobs == 1:
        yield from map(_converter(settings).whole, paths)
        return
    from pdfgauntlet.workers import answers

    plan = _plan(paths, settings, jobs)
    received: defaultdict[int, list[Part]] = defaultdict(list)
    with answers(partial(_worker, settings), [task for tasks in plan for task in tasks], jobs) as arriving:
        for index, tasks in enumerate(plan):
            while len(received[index]) < len(tasks):
                sender, answer = next(arriving)
                received[sender].append(answer)
            parts = received.pop(index)
            whole = parts[0]
            yield whole if isinstance(whole, Conversion) else _converter(settings).assembled(paths[index], parts)


def _plan(paths: Sequence[Path], settings: Settings, jobs: int) -> list[list[_Task]]:
    plan = [[_Task(index, path)] for index, path in enumerate(paths)]
    sizes = [_size(path) for path in paths]
    large = LARGE_SHARE * sum(sizes) / jobs
    for index, path in enumerate(paths):
        if sizes[index] > large:
            from gauntlet_reference.reading.pdf import open_pdf

            with suppress(InputError):  # converting it whole will report that
                pages = open_pdf(path, settings.password).page_numbers(settings.pages)
                starts = range(0, len(pages), PAGES_A_TASK)
                plan[index] = [_Task(index, path, pages[start : start + PAGES_A_TASK]) for start in starts]
    return plan


def _size(path: Path) -> int:
    try:
        return path.stat().st_size
    except OSError:
        return 0


@contextmanager
def _worker(settings: Settings) -> Iterator[Callable[[_Task], tuple[int, "Part"]]]:
    converter = _converter(settings)

    def work(task: _Task) -> tuple[int, "Part"]:
        return task.index, converter.whole(task.path) if task.pages is None else converter.part(task.path, task.pages)

    yield work


def _converter(settings: Settings) -> "Converter":
    from pdfgauntlet.conversion.converter import Converter

    return Converter(settings)
