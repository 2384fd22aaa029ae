"""The reported file as a set of removable parts, and the PDF that is left without any of them."""

import io
import logging
import warnings
from collections.abc import Iterable, Iterator, Set
from contextlib import contextmanager, suppress
from enum import StrEnum
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Any

import pikepdf
from msgspec import Struct

from gauntlet_contract.document import Box
from gauntlet_contract.errors import InputError
from gauntlet_contract.files import read_file
from gauntlet_generators.encoding import Crop, Encoding, Rotation
from gauntlet_reference.reading.geometry import transformed
from gauntlet_reference.reading.objects import as_number, as_numbers
from pdfgauntlet.pictures import page_png
from pdfgauntlet.reduce.content import (
    INLINE_IMAGE,
    Piece,
    Step,
    as_plain,
    page_matrix,
    page_to_steps,
    parts_of,
    resource,
)
from pdfgauntlet.reduce.cutouts import add_cutouts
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

logging.getLogger("pikepdf").addHandler(logging.NullHandler())  # or what it repairs goes to the terminal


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


class Scan(Struct, frozen=True):
    """What a page's images show outside the lines that stay. It goes with those images, and cut-outs replace them."""

    page: int


Content = Line | Piece | Scan
Part = Trait | Entry | Annotation | Page | Content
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
            self.survey = Survey(plain)
        except pikepdf.PasswordError as error:
            raise InputError(f"{path}: needs a password, which an extractor is not given; decrypt it first") from error
        except (pikepdf.PdfError, RuntimeError, InputError) as error:
            cause = "has no page, or is too damaged to be rewritten" if b"%PDF-" in self.original else "not a PDF"
            raise InputError(f"{path}: {cause}") from error
        self._steps: dict[int, list[Step] | None] = {}
        self._picture = cache(partial(page_png, plain))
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

    def frame(self, number: int) -> Encoding:
        """How the page is turned, cropped and wrapped, as far as a generated page can be."""
        page = self._pdf.pages[number - 1]
        media, crop, degrees = (as_plain(page.obj.get(key)) for key in ("/MediaBox", "/CropBox", "/Rotate"))
        quarters = 0 if self.survey.content(number).turn else round(as_number(degrees) / 90) % 4
        return Encoding(
            rotation=list(Rotation)[quarters],
            moved_origin=any(as_numbers(media)[:2]),
            crop=Crop.NONE if crop in (None, media) else Crop.INSET,
            in_form=any(step.form for step in self.steps(number) or []),
        )

    def pieces(self, number: int) -> list[Piece]:
        return [part for part in dict.fromkeys(parts_of(self.steps(number) or [])) if isinstance(part, Piece)]

    def steps(self, number: int) -> list[Step] | None:
        """None if the page's content cannot be parsed; it is then kept or removed whole."""
        if number not in self._steps:
            turn, lines = self.survey.content(number).turn, self.survey.lines(number)
            self._steps[number] = None
            with _quietly(), suppress(pikepdf.PdfError, TypeError):
                self._steps[number] = page_to_steps(self._pdf.pages[number - 1], number, turn, lines)
        return self._steps[number]

    def write(self, dropped: Dropped) -> bytes:
        shell = self._shell(frozenset(part for part in dropped if not isinstance(part, Content)))
        is_tidy = not dropped.isdisjoint([Trait.IDLE_OPERATORS, Trait.IDLE_RESOURCES])
        edited = {part.page for part in dropped if isinstance(part, Content)}
        if not edited and not is_tidy:
            return shell
        with _open(shell) as pdf:
            for number, page in zip(self.pages(dropped), pdf.pages, strict=True):
                if (is_tidy or number in edited) and (steps := self.steps(number)) is not None:
                    kept = without(steps, dropped, tidy=Trait.IDLE_OPERATORS in dropped)
                    content, page.obj.Resources = _written(pdf, kept, page.obj.get("/Resources"), dropped)
                    if number in edited or Trait.IDLE_OPERATORS in dropped:
                        page.obj.Contents = pdf.make_stream(content)
                if Scan(number) in dropped:
                    lines = [line for line in self.survey.lines(number) if line not in dropped]
                    add_cutouts(pdf, page, self._picture(number), self.survey.displayed_size(number), lines)
            return _saved(pdf, dropped)

    def _shell_without(self, dropped: Dropped) -> bytes:
        """Without pages and extras, but with all content. Of a long file, this is the slow half of the work."""
        with _open(self.original) as pdf:
            kept = set(self.pages(dropped))
            unwanted = {(part.page, part.index) for part in dropped if isinstance(part, Annotation)}
            for number, page in reversed(list(enumerate(pdf.pages, 1))):
                if number in kept:
                    _drop_annotations(page, {index for on_page, index in unwanted if on_page == number})
                else:
                    del pdf.pages[number - 1]
                    _delete(page.obj, page.obj.keys())  # an outline or a link may still lead to it
            holders: dict[str, list[Any]] = {
                "trailer": [pdf.trailer],
                "catalog": [pdf.Root],
                "page": [page.obj for page in pdf.pages],
            }
            for entry in (part for part in dropped if isinstance(part, Entry)):
                for holder in holders[entry.holder]:
                    _delete(holder, [entry.key])
            if Trait.LAYERS in dropped and not resource(pdf.Root, "/OCProperties", "/D", "/OFF", 0):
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
            if isinstance(stream, pikepdf.Stream) or resource(stream, "/Type") in (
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


def _drop_annotations(page: pikepdf.Page, unwanted: set[int]) -> None:
    """A removed one is emptied, since a form's list of fields or a note's reply may still lead to it."""
    kept = []
    for index, annotation in enumerate(_annotations(page)):
        if index not in unwanted:
            kept.append(annotation)
        elif isinstance(annotation, pikepdf.Dictionary):
            _delete(annotation, annotation.keys())
    if not kept:
        _delete(page.obj, ["/Annots"])
    elif unwanted:
        page.obj.Annots = pikepdf.Array(kept)


def _written(pdf: pikepdf.Pdf, steps: list[Step], resources: Any, dropped: Dropped) -> tuple[bytes, pikepdf.Dictionary]:
    """The content, and resources of its own. Each use of a form gets a copy, as each may have lost other parts."""
    instructions: list[Any] = []
    forms: dict[str, pikepdf.Stream] = {}
    for step in steps:
        if step.form is None:
            instructions += step.instructions
            continue
        name = step.instructions[0].operands[-1]
        form = resource(resources, "/XObject", name)
        content, own = _written(pdf, step.form, form.get("/Resources", resources), dropped)
        content = form.read_bytes() if step.is_intact else content
        entries = {key: value for key, value in form.items() if key not in ("/Filter", "/DecodeParms", "/Length")}
        unique = f"{name}.{len(forms)}" if str(name) in forms else str(name)
        forms[unique] = pdf.make_stream(content, pikepdf.Dictionary(entries | {"/Resources": own}))
        instructions.append(([pikepdf.Name(unique)], pikepdf.Operator("Do")))
    used = _resources_of(steps, resources, every=Trait.IDLE_RESOURCES not in dropped)
    if forms:
        used["/XObject"] = used.get("/XObject", {}) | forms
    categories = {name: _like(pdf, resource(resources, name), named) for name, named in used.items() if named}
    return pikepdf.unparse_content_stream(instructions), _like(pdf, resources, categories)


def _like(pdf: pikepdf.Pdf, old: Any, entries: dict[str, Any]) -> Any:
    """A dictionary that is an object of its own if the old one was: not every extractor follows each reference."""
    new = pikepdf.Dictionary(entries)
    return pdf.make_indirect(new) if isinstance(old, pikepdf.Dictionary) and old.is_indirect else new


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
