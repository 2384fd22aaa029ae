"""The audit as files: every entry in JSON, and the largest beside their pages in a web page."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import msgspec

from gauntlet_contract.document import Box
from gauntlet_contract.errors import InputError
from gauntlet_contract.files import read_file, write_file
from pdfgauntlet.audit.aside import Aside
from pdfgauntlet.audit.ledger import Ledger
from pdfgauntlet.audit.listing import groups, kinds_found, verdict, whereabouts
from pdfgauntlet.audit.model import Entry, Place
from pdfgauntlet.extractors.model import Failure
from pdfgauntlet.pictures import Picture, page_picture
from pdfgauntlet.progress import track
from pdfgauntlet.reports.folder import SIGNATURE, guard_folder
from pdfgauntlet.reports.templating import render

REPORT_FILES = PAGE, DATA = "index.html", "audit.json"
FORMAT_VERSION = 1
MOST_SHOWN = 150  # entries in the web page, shared among the groups: each may bring 100 kB of picture
DRAWING_SECONDS = 30.0
SURROUNDINGS = 45  # points of the page shown above and below the marks


def write_report(folder: Path, ledger: Ledger, names: Sequence[str], top: int | None) -> None:
    guard_folder(folder, REPORT_FILES)
    write_file(folder / DATA, _json(ledger, names))
    write_file(folder / PAGE, _html(ledger, names, top))


def _json(ledger: Ledger, names: Sequence[str]) -> Iterator[bytes]:
    """One entry a line. The standard encoder is used because it can spell a file name that is not UTF-8."""
    head = {
        "about": SIGNATURE,
        "version": FORMAT_VERSION,
        **dict(zip(("extractor", "against"), names, strict=False)),
        "files": ledger.files,
        "pages": ledger.pages,
        "problems": sorted(ledger.problems),
        "counts": {kind: ledger.counts[kind] for kind in kinds_found(ledger)},
    }
    yield json.dumps(head, indent=2).removesuffix("\n}").encode() + b',\n  "entries": ['
    entries = (entry for group in groups(ledger) for entry in ledger.ranked(group.kinds))
    for index, entry in enumerate(entries):
        yield f"{',' if index else ''}\n    {json.dumps(msgspec.to_builtins(entry))}".encode()
    yield b"\n  ]\n}\n"


def _html(ledger: Ledger, names: Sequence[str], top: int | None) -> str:
    most = top or MOST_SHOWN // max(len(groups(ledger)), 1)
    shown = [(group, list(ledger.ranked(group.kinds, most))) for group in groups(ledger)]
    return render(
        "audit.html",
        names=names,
        verdict=verdict(ledger, names),
        tallies=[(kind, ledger.counts[kind], ledger.files_with[kind]) for kind in kinds_found(ledger)],
        problems=sorted(ledger.problems),
        shown=shown,
        pictures=_pictures([entry for _, entries in shown for entry in entries]),
        whereabouts=whereabouts,
        view_of=_view_of,
        data=DATA,
    )


def _pictures(entries: list[Entry]) -> dict[tuple[str, int], tuple[str, Picture]]:
    """Each page once, with an id. One that cannot be drawn is left out."""
    pages = sorted({(entry.file, place.page) for entry in entries for place in entry.places})
    pictures: dict[tuple[str, int], tuple[str, Picture]] = {}
    with Aside(__name__, draw.__name__) as painter:
        for file, page in track(pages, len(pages), "Drawing"):
            with suppress(Failure, InputError):
                picture = painter.call((read_file(Path(file)), page), Picture, DRAWING_SECONDS)
                pictures[file, page] = f"page-{len(pictures)}", picture
    return pictures


def draw(request: Path) -> bytes:
    pdf, page = msgspec.msgpack.decode(request.read_bytes(), type=tuple[bytes, int])
    return msgspec.json.encode(page_picture(pdf, page))


def _view_of(place: Place, picture: Picture) -> Box:
    """The page's full width, from a little above the marks to a little below."""
    left, top, right, bottom = picture.box
    highest, lowest = min(box[1] for box in place.boxes), max(box[3] for box in place.boxes)
    upper, lower = max(highest - SURROUNDINGS, top), min(lowest + SURROUNDINGS, bottom)
    return (left, upper, right, lower) if upper < lower else picture.box
