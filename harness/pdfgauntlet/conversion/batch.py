"""PDFs to text in one format, in several processes if asked."""

from collections import defaultdict
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path

from gauntlet_contract.document import Document, Problem
from gauntlet_contract.errors import InputError
from gauntlet_reference.extraction import extract, lay_out_pages
from gauntlet_reference.layout.fragments import PageLayout
from gauntlet_reference.pipeline import layouts_to_document
from gauntlet_reference.reading.pdf import open_pdf
from gauntlet_reference.rules import rule_set
from gauntlet_reference.trace import Trace

PAGES_A_TASK = 10  # few enough that the processes finish together, and enough to pay for a message
LARGE_SHARE = 0.5  # a file that is more than this much of one process's share of the bytes is cut into tasks


@dataclass(frozen=True)
class Settings:
    format: str
    rules: str
    pages: list[int] | None
    password: str


@dataclass(frozen=True)
class Conversion:
    text: str | None  # None if nothing could be read
    messages: list[str]  # each names the file
    failed: bool


@dataclass(frozen=True)
class _Task:
    index: int
    path: Path
    pages: list[int] | None = None  # some pages to lay out; None to convert the whole file


_Answer = Conversion | list[PageLayout]


def convert(paths: Sequence[Path], settings: Settings, jobs: int) -> Generator[Conversion, None, None]:
    """One conversion for each path, in order. A bad file is a failed conversion, and does not stop the others."""
    if jobs == 1:
        yield from (_convert_file(path, settings) for path in paths)
        return
    from pdfgauntlet.workers import answers

    plan = _plan(paths, settings, jobs)
    received: defaultdict[int, list[_Answer]] = defaultdict(list)
    with answers(partial(_worker, settings), [task for tasks in plan for task in tasks], jobs) as arriving:
        for index, tasks in enumerate(plan):
            while len(received[index]) < len(tasks):
                sender, answer = next(arriving)
                received[sender].append(answer)
            yield _assembled(paths[index], received.pop(index), settings)


def _plan(paths: Sequence[Path], settings: Settings, jobs: int) -> list[list[_Task]]:
    plan = [[_Task(index, path)] for index, path in enumerate(paths)]
    sizes = [_size(path) for path in paths]
    large = LARGE_SHARE * sum(sizes) / jobs
    for index, path in enumerate(paths):
        if sizes[index] > large:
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
def _worker(settings: Settings) -> Iterator[Callable[[_Task], tuple[int, _Answer]]]:
    opened = lru_cache(maxsize=1)(open_pdf)

    def work(task: _Task) -> tuple[int, _Answer]:
        if task.pages is None:
            return task.index, _convert_file(task.path, settings)
        return task.index, lay_out_pages(opened(task.path, settings.password), task.pages, rule_set(settings.rules))

    yield work


def _assembled(path: Path, parts: list[_Answer], settings: Settings) -> Conversion:
    layouts: list[PageLayout] = []
    for part in parts:
        if isinstance(part, Conversion):
            return part
        layouts += part
    layouts.sort(key=lambda layout: layout.number)
    return _conversion(path, layouts_to_document(layouts, rule_set(settings.rules), Trace()), settings)


def _convert_file(path: Path, settings: Settings) -> Conversion:
    try:
        document = extract(path, rules=settings.rules, pages=settings.pages, password=settings.password)
    except InputError as error:
        return Conversion(None, [str(error)], failed=True)
    return _conversion(path, document, settings)


def _conversion(path: Path, document: Document, settings: Settings) -> Conversion:
    failures = [page.problem is Problem.FAILED for page in document.pages]
    text = None if all(failures) and not any(document.blocks()) else getattr(document, f"to_{settings.format}")()
    return Conversion(text, [f"{path}: {problem}" for problem in _problems(document)], any(failures))


def _problems(document: Document) -> list[str]:
    """One line for each cause, however many pages have it."""
    pages: defaultdict[str, list[int]] = defaultdict(list)
    for page in document.pages:
        if page.problem:
            pages[f"{page.problem.replace('-', ' ')}: {page.problem_detail}"].append(page.number)
    if not pages and not any(document.blocks()):
        return ["no text: the pages are blank"]
    return [f"page{'s' * (len(numbers) > 1)} {_ranges(numbers)}: {cause}" for cause, numbers in pages.items()]


def _ranges(numbers: list[int]) -> str:
    """As `--pages` takes them."""
    present = set(numbers)
    firsts = (number for number in numbers if number - 1 not in present)
    lasts = (number for number in numbers if number + 1 not in present)
    return ",".join(str(a) if a == b else f"{a}-{b}" for a, b in zip(firsts, lasts, strict=True))
