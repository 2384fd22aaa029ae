"""Pages, their frames, and the file around them."""

from collections.abc import Sequence
from hashlib import sha256
from zlib import crc32

from reportlab.pdfbase.pdfdoc import PDFCatalog, PDFDictionary, PDFDocument, PDFPages

from gauntlet_generators.encoding import Crop, Encoding, Order, Rotation
from gauntlet_generators.fonts import Typeface, typeface
from gauntlet_generators.painting.drawings import draw, white_boxes
from gauntlet_generators.painting.hyphens import respell
from gauntlet_generators.painting.subsets import Subset, runs_to_subsets
from gauntlet_generators.painting.syntax import Indirect, array, numbers, stream
from gauntlet_generators.painting.text import TextObject
from gauntlet_generators.sheet import Run, Sheet

MOVED_ORIGIN = (137, -200)
FORM_ORIGIN = (90, 140)
_MARGINS = {  # of the MediaBox around the CropBox: left, bottom, right, top
    Crop.NONE: (0, 0, 0, 0),
    Crop.INSET: (18, 61, 43, 7),
    Crop.LARGE_SHEET: (640, 420, 130, 790),
}
_DEGREES = {Rotation.NONE: 0, Rotation.QUARTER: 90, Rotation.HALF: 180, Rotation.THREE_QUARTERS: 270}


class _File(PDFDocument):
    """A PDF with no date in it, whose ID follows from its content alone."""

    Catalog: PDFCatalog
    Pages: PDFPages

    def __init__(self, content: str) -> None:
        super().__init__(compression=0, invariant=1, pdfVersion=(1, 4))
        self.info = PDFDictionary({"Producer": "(pdfgauntlet)"})  # type: ignore[assignment]
        self.Catalog.Outlines = None  # type: ignore[attr-defined]
        self._digest = sha256(content.encode()).hexdigest()[:32]

    def ID(self) -> bytes:
        return f"[<{self._digest}> <{self._digest}>]".encode()


def paint(sheets: Sequence[Sheet], encoding: Encoding) -> bytes:
    """The same sheets and encoding give the same bytes on every machine."""
    runs = [[respell(run, encoding) for run in _in_order(sheet.runs, encoding.order)] for sheet in sheets]
    subsets = runs_to_subsets(run for page in runs for run in page)
    contents = [_content(sheet, page, subsets, encoding) for sheet, page in zip(sheets, runs, strict=True)]
    fonts = PDFDictionary({subset.resource: subset.dictionary() for subset in subsets.values()})
    file = _File("".join(contents))
    for sheet, content in zip(sheets, contents, strict=True):
        file.addPage(Indirect({"Type": "/Page", "Parent": file.Pages, **_page(sheet, content, fonts, encoding)}))
    pdf: bytes = file.format()
    return pdf


def _in_order(runs: Sequence[Run], order: Order) -> list[Run]:
    runs = [run for run in runs if run.words]
    if order is Order.ROWS:
        runs.sort(key=lambda run: (round(run.baseline), run.starts[0]))
    elif order is Order.RIGHT_FIRST:
        runs.sort(key=lambda run: -run.column)
    elif order is Order.SHUFFLED:
        runs.sort(key=lambda run: crc32(" ".join(run.words).encode()))
    return runs


def _content(sheet: Sheet, runs: Sequence[Run], subsets: dict[Typeface, Subset], encoding: Encoding) -> str:
    """Operators for an upright page whose bottom left corner is at 0, 0."""
    backdrop = white_boxes(_in_order(sheet.runs, Order.READING)) if encoding.white_boxes else ()
    text = TextObject(encoding, sheet.height)
    for run in runs:
        text.add(run, subsets[typeface(run.font)])
    drawings = (draw(drawing, sheet.height) for drawing in (*backdrop, *sheet.drawings))
    return "\n".join([*drawings, *text.operators(), ""])


def _page(sheet: Sheet, content: str, fonts: PDFDictionary, encoding: Encoding) -> dict[str, object]:
    degrees = _DEGREES[encoding.rotation]
    width, height = (sheet.height, sheet.width) if degrees % 180 else (sheet.width, sheet.height)
    x, y = MOVED_ORIGIN if encoding.moved_origin else (0, 0)
    before, below, after, above = _MARGINS[encoding.crop]
    crop = left, bottom, right, top = x + before, y + below, x + before + width, y + below + height
    entries: dict[str, object] = {"MediaBox": array((x, y, right + after, top + above))}
    if encoding.crop is not Crop.NONE:
        entries["CropBox"] = array(crop)
    if degrees:
        entries["Rotate"] = degrees
    resources = PDFDictionary({"Font": fonts})
    if encoding.in_form:
        resources = PDFDictionary({"XObject": PDFDictionary({"Fm1": _form(sheet, content, resources)})})
        content = "/Fm1 Do\n"
    upright = {
        0: (1, 0, 0, 1, left, bottom),
        90: (0, 1, -1, 0, right, bottom),
        180: (-1, 0, 0, -1, right, top),
        270: (0, -1, 1, 0, left, top),
    }[degrees]
    if upright != (1, 0, 0, 1, 0, 0):
        content = f"q {numbers(upright)} cm\n{content}Q\n"
    return entries | {"Resources": resources, "Contents": stream(content)}


def _form(sheet: Sheet, content: str, resources: PDFDictionary) -> object:
    """The content stands away from the form's origin, and the form's matrix brings it back."""
    x, y = FORM_ORIGIN
    return stream(
        f"1 0 0 1 {x} {y} cm\n{content}",
        Type="/XObject",
        Subtype="/Form",
        BBox=array((x, y, x + sheet.width, y + sheet.height)),
        Matrix=array((1, 0, 0, 1, -x, -y)),
        Resources=resources,
    )
