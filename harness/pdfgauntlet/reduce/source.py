"""The reported file as a set of removable parts, and the PDF that is left without any of them."""

import io
import warnings
from collections.abc import Iterable, Iterator, Set
from contextlib import contextmanager, suppress
from enum import StrEnum
from functools import lru_cache
from pathlib import Path
from typing import Any

import pikepdf
from msgspec import Struct

from gauntlet_contract.document import Box
from gauntlet_contract.errors import InputError
from gauntlet_contract.files import read_file
from gauntlet_reference.reading.geometry import transformed
from pdfgauntlet.reduce.content import INLINE_IMAGE, Piece, Step, page_matrix, page_to_steps, pieces_of, resource
from pdfgauntlet.reduce.operators import without
from pdfgauntlet.reduce.survey import Line, Survey

_NEEDED_BY_FILE = ("/Root", "/Size", "/Encrypt", "/Prev", "/XRefStm", "/Type", "/W", "/Index", "/Length", "/Filter")
_NEEDED_BY_CATALOG = ("/Type", "/Pages", "/OCProperties")
_NEEDED_BY_PAGE = (
    *("/Type", "/Parent", "/Contents", "/Resources", "/Annots"),
    *("/MediaBox", "/CropBox", "/Rotate", "/UserUnit"),
)
_PRIVATE_NOTES = ("/Metadata", "/PieceInfo", "/LastModified", "/AF", "/OPI", "/Ref", "/Alternates")
_ORIGINS = "/PTEX."  # pdfTeX records the path and the metadata of each file that it includes


class Trait(StrEnum):
    """Something of the whole file that can be done without."""

    ENCRYPTION = "encryption"
    OBJECT_STREAMS = "object streams"
    LAYERS = "layers"
    NOTES = "metadata of fonts, images and forms"
    IDLE_OPERATORS = "operators that paint nothing"
    IDLE_RESOURCES = "unused fonts, images and forms"


class Entry(Struct, frozen=True):
    """A key of the trailer, of the catalog, or of every page."""

    holder: str
    key: str


class Annotation(Struct, frozen=True):
    page: int
    index: int
    box: Box


class Page(Struct, frozen=True):
    number: int


Part = Trait | Entry | Annotation | Page | Line | Piece
Dropped = frozenset[Part]


class Source:
    """Page numbers are those of the original throughout."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.original = read_file(path)
        try:
            self._pdf = _open(self.original)
            self.page_count = len(self._pdf.pages)
            plain = _saved(self._pdf, {Trait.ENCRYPTION, Trait.OBJECT_STREAMS})
        except pikepdf.PasswordError as error:
            raise InputError(f"{path}: needs a password, which an extractor is not given; decrypt it first") from error
        except (pikepdf.PdfError, RuntimeError) as error:
            cause = "too damaged to be rewritten" if b"%PDF-" in self.original else "not a PDF"
            raise InputError(f"{path}: {cause}") from error
        if not self.page_count:
            raise InputError(f"{path}: has no pages")
        self.survey = Survey(plain)
        self._steps: dict[int, list[Step] | None] = {}
        self._shell = lru_cache(maxsize=2)(self._shell_without)

    def pages(self, dropped: Dropped) -> list[int]:
        gone = {part.number for part in dropped if isinstance(part, Page)}
        return [number for number in range(1, self.page_count + 1) if number not in gone]

    def extras(self, pages: Iterable[int]) -> list[Part]:
        """All that is not on a page."""
        holders = [
            ("trailer", self._pdf.trailer, _NEEDED_BY_FILE),
            ("catalog", self._pdf.Root, _NEEDED_BY_CATALOG),
            *(("page", self._pdf.pages[number - 1].obj, _NEEDED_BY_PAGE) for number in pages),
        ]
        entries = (
            Entry(name, key) for name, holder, needed in holders for key in sorted(set(holder.keys()) - {*needed})
        )
        return [*Trait, *dict.fromkeys(entries)]

    def annotations(self, number: int) -> list[Annotation]:
        page, found = self._pdf.pages[number - 1], []
        for index, annotation in enumerate(_annotations(page)):
            box: Box = (0, 0, 0, 0)
            with suppress(AttributeError, KeyError, TypeError, ValueError):
                if annotation.Subtype in ("/Widget", "/FreeText"):  # no other kind is a reader's text
                    matrix = page_matrix(page, self.survey.content(number).turn)
                    box = transformed([float(edge) for edge in annotation.Rect], matrix)
            found.append(Annotation(number, index, box))
        return found

    def pieces(self, number: int) -> list[Piece]:
        return list(dict.fromkeys(pieces_of(self.steps(number) or [])))

    def steps(self, number: int) -> list[Step] | None:
        """None if the page's content cannot be parsed; it is then kept or removed whole."""
        if number not in self._steps:
            turn, lines = self.survey.content(number).turn, self.survey.lines(number)
            self._steps[number] = None
            with _quietly(), suppress(pikepdf.PdfError, TypeError):
                self._steps[number] = page_to_steps(self._pdf.pages[number - 1], number, turn, lines)
        return self._steps[number]

    def write(self, dropped: Dropped) -> bytes:
        shell = self._shell(frozenset(part for part in dropped if not isinstance(part, Line | Piece)))
        is_tidy = not dropped.isdisjoint([Trait.IDLE_OPERATORS, Trait.IDLE_RESOURCES])
        edited = {part.page for part in dropped if isinstance(part, Line | Piece)}
        if not edited and not is_tidy:
            return shell
        with _open(shell) as pdf:
            for number, page in zip(self.pages(dropped), pdf.pages, strict=True):
                if (is_tidy or number in edited) and (steps := self.steps(number)) is not None:
                    kept = without(steps, dropped, tidy=Trait.IDLE_OPERATORS in dropped)
                    content, page.obj.Resources = _written(pdf, kept, page.obj.get("/Resources"), dropped)
                    page.obj.Contents = pdf.make_stream(content)
            return _saved(pdf, dropped)

    def _shell_without(self, dropped: Dropped) -> bytes:
        """Without pages and extras, but with all content. Of a long file, this is the slow half of the work."""
        with _open(self.original) as pdf:
            kept = set(self.pages(dropped))
            unwanted = {(part.page, part.index) for part in dropped if isinstance(part, Annotation)}
            for number, page in reversed(list(enumerate(pdf.pages, 1))):
                if number in kept:
                    _keep_annotations(
                        page, [(number, index) not in unwanted for index in range(len(_annotations(page)))]
                    )
                else:
                    del pdf.pages[number - 1]
                    _delete(page.obj, page.obj.keys())  # an outline or a link may still lead to it
            holders = {"trailer": [pdf.trailer], "catalog": [pdf.Root], "page": [page.obj for page in pdf.pages]}
            for entry in (part for part in dropped if isinstance(part, Entry)):
                for holder in holders[entry.holder]:
                    _delete(holder, [entry.key])
            if Trait.LAYERS in dropped and not resource(pdf.Root.get("/OCProperties"), "/D", "/OFF"):
                _delete(pdf.Root, ["/OCProperties"])  # with a layer that is off, this would change the picture
            return _saved(pdf, dropped)


def _open(data: bytes) -> pikepdf.Pdf:
    return pikepdf.open(io.BytesIO(data))


@contextmanager
def _quietly() -> Iterator[None]:
    """pikepdf warns of content that ends oddly, and of form fields that have lost their form."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        yield


def _saved(pdf: pikepdf.Pdf, dropped: Set[object]) -> bytes:
    if Trait.NOTES in dropped:
        for stream in pdf.objects:
            if isinstance(stream, pikepdf.Stream) or resource({"": stream}, "", "/Type") in (
                "/Font",
                "/FontDescriptor",
            ):
                _delete(stream, [key for key in stream.keys() if key in _PRIVATE_NOTES or key.startswith(_ORIGINS)])  # noqa: SIM118
    is_encrypted = pdf.is_encrypted and Trait.ENCRYPTION not in dropped
    packing = pikepdf.ObjectStreamMode.disable if Trait.OBJECT_STREAMS in dropped else pikepdf.ObjectStreamMode.preserve
    file = io.BytesIO()
    with _quietly():
        pdf.save(
            file,
            encryption=is_encrypted,
            deterministic_id=not pdf.is_encrypted,
            object_stream_mode=packing,
            fix_metadata_version=False,
        )
    return file.getvalue()


def _delete(holder: Any, keys: Iterable[str]) -> None:
    for key in list(keys):
        if key in holder:
            del holder[key]


def _annotations(page: pikepdf.Page) -> list[Any]:
    annotations = page.obj.get("/Annots")
    return list(annotations.as_list()) if isinstance(annotations, pikepdf.Array) else []


def _keep_annotations(page: pikepdf.Page, wanted: list[bool]) -> None:
    """A removed one is emptied, since a form's list of fields or a note's reply may still lead to it."""
    annotations = _annotations(page)
    for annotation, is_wanted in zip(annotations, wanted, strict=True):
        if not is_wanted and isinstance(annotation, pikepdf.Dictionary):
            _delete(annotation, annotation.keys())
    if not any(wanted):
        _delete(page.obj, ["/Annots"])
    elif not all(wanted):
        page.obj.Annots = pikepdf.Array(each for each, is_wanted in zip(annotations, wanted, strict=True) if is_wanted)


def _written(pdf: pikepdf.Pdf, steps: list[Step], resources: Any, dropped: Dropped) -> tuple[bytes, pikepdf.Dictionary]:
    """The content, and resources of its own. Each use of a form gets its own copy, as each may have lost other parts."""
    instructions: list[Any] = []
    forms: dict[str, pikepdf.Stream] = {}
    for step in steps:
        if step.form is None:
            instructions += step.instructions
            continue
        name = step.instructions[0].operands[-1]
        form = resource(resources, "/XObject", name)
        content, own = _written(pdf, step.form, form.get("/Resources", resources), dropped)
        entries = {key: value for key, value in form.items() if key not in ("/Filter", "/DecodeParms", "/Length")}
        unique = f"{name}.{len(forms)}" if str(name) in forms else str(name)
        forms[unique] = pdf.make_stream(content, pikepdf.Dictionary(entries | {"/Resources": own}))
        instructions.append(([pikepdf.Name(unique)], pikepdf.Operator("Do")))
    used = _resources_of(steps, resources, every=Trait.IDLE_RESOURCES not in dropped)
    if forms:
        used["/XObject"] = used.get("/XObject", {}) | forms
    dictionary = pikepdf.Dictionary({category: pikepdf.Dictionary(named) for category, named in used.items() if named})
    return pikepdf.unparse_content_stream(instructions), dictionary


def _resources_of(steps: list[Step], resources: Any, *, every: bool) -> dict[str, dict[str, Any]]:
    """Those that the steps name, by category."""
    if not isinstance(resources, pikepdf.Dictionary):
        return {}
    operands = (operand for step in steps if not step.shown for operand in step.instructions[-1].operands)
    names = {bytes(operand) for operand in operands if isinstance(operand, pikepdf.Name)}
    has_inline_image = any(step.operator == INLINE_IMAGE for step in steps)
    return {
        category: {
            name: value
            for name, value in named.items()
            if value is not None
            and (
                every
                or name.encode(errors="surrogateescape") in names
                or (has_inline_image and category == "/ColorSpace")
            )
        }
        for category, named in resources.items()
        if isinstance(named, pikepdf.Dictionary)
    }
