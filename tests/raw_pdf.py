"""PDFs from content written out by hand, for what the generator never paints."""

import io

import pikepdf
from pikepdf import Array, Dictionary, Name

from gauntlet_reference.reading.pdf import open_pdf


def font(base="Helvetica", **entries):
    return Dictionary(Type=Name.Font, Subtype=Name.Type1, BaseFont=Name("/" + base), **entries)


def text(string, x=50, y=700):
    return f"BT /F 10 Tf {x} {y} Td ({string}) Tj ET "


class RawPdf:
    """Each page has the font /F, Helvetica, and the image /I. Add to `resources` for more."""

    def __init__(self):
        self.pdf = pikepdf.new()
        image = self.stream(
            b"\x80", Subtype=Name.Image, Width=1, Height=1, BitsPerComponent=8, ColorSpace=Name.DeviceGray
        )
        fonts = Dictionary(F=font(Encoding=Name.WinAnsiEncoding))
        self.resources = self.pdf.make_indirect(Dictionary(Font=fonts, XObject=Dictionary(I=image)))

    def stream(self, data, **entries):
        return self.pdf.make_stream(data.encode("latin-1") if isinstance(data, str) else data, **entries)

    def form(self, name, content, **entries):
        form = self.stream(content, **{"Subtype": Name.Form, "BBox": Array([0, 0, 600, 800]), **entries})
        self.resources.XObject["/" + name] = form
        return form

    def to_unicode(self, characters, digits=2):
        pairs = " ".join(f"<{code:0{digits}x}> <{text.encode('utf-16-be').hex()}>" for code, text in characters.items())
        return self.stream(f"{len(characters)} beginbfchar {pairs} endbfchar")

    def page(self, content, **entries):
        contents = self.stream(content) if isinstance(content, str | bytes) else content
        usual = {"Type": Name.Page, "MediaBox": Array([0, 0, 600, 800]), "Resources": self.resources}
        self.pdf.pages.append(pikepdf.Page(Dictionary(**usual | entries, Contents=contents)))
        return self

    def data(self, **options):
        plain = {} if "encryption" in options else {"stream_decode_level": pikepdf.StreamDecodeLevel.none}
        self.pdf.save(saved := io.BytesIO(), **{"compress_streams": False, **plain, **options})
        return saved.getvalue()

    def read(self, number=1, **options):
        return open_pdf(self.data()).read_page(number, **options)


def pdf_of(*strings, **options):
    """A page for each string."""
    raw = RawPdf()
    for string in strings:
        raw.page(text(string))
    return raw.data(**options)


def read(content, **entries):
    return RawPdf().page(content, **entries).read()


def said(page):
    """The words by lines."""
    return " ".join(word.text for word in sorted(page.words, key=lambda word: (round(word.baseline), word.x0)))
