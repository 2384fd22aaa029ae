"""A page with one of everything, its right Markdown, and an audit of any other Markdown for it."""

from functools import cache

from gauntlet_generators.case import make_case
from gauntlet_generators.encoding import Encoding
from gauntlet_generators.scene import (
    ColumnBreak,
    Debris,
    Frame,
    Heading,
    Items,
    Paragraph,
    Scene,
    Section,
    Style,
    Table,
)
from gauntlet_generators.sheet import Face, Font
from pdfgauntlet.audit.examining import audit_job
from pdfgauntlet.audit.model import Job, Side
from pdfgauntlet.extractors.model import Extraction, Format
from pdfgauntlet.extractors.output import read_output

FIRST = (
    "The pump room lies below the level of the yard, and\nin a wet month the floor is seldom dry. The ventila\u00ad\n"
    "tion is well-known to be poor, and it is just as well-\nknown that the keeper's $5 lamp will not stay alight."
)
SECOND = (
    "Visitors sign the book at the gate and are given a\nhelmet, which they hand back when they leave. The",
    "tour takes about an hour and ends in the old boiler\nhouse, where tea is served from a copper urn.",
)
ROWS = ("Part", "Metal", "Stock"), ("Bolt", "steel", "240"), ("Washer", "brass", "-15"), ("Elbow", "copper", "36")
TABLE = "| Part | Metal | Stock |\n|---|---|---|\n" + "".join(f"| {' | '.join(row)} |\n" for row in ROWS[1:])
PARAGRAPHS = (
    FIRST.replace("\u00ad\n", "").replace("-\n", "-").replace("\n", " "),
    " ".join(SECOND).replace("\n", " "),
)
LIST = "1. Unlock the outer door.\n2. Switch on the light."
RIGHT = f"# Site notes\n\n{PARAGRAPHS[0]}\n\n{PARAGRAPHS[1]}\n\n{TABLE}\n{LIST}\n\n19 11 10 % 13 20 12\n"


@cache
def notes_pdf():
    steps = Items((("1.", "Unlock the outer door."), ("2.", "Switch on the light.")))
    left = Heading("Site notes"), Paragraph(FIRST), Paragraph(SECOND[0])
    right = Paragraph(SECOND[1], continues=True), Table(ROWS), steps, Debris(("19 11 10 % 13 20 12",))
    section = Section((*left, ColumnBreak(), *right), columns=(1.0, 1.0))
    scene = Scene((section,), Style(Font(Face.SANS, 10), spacing=1.2), Frame(margin=56, page_numbers="centre"))
    return make_case("notes", scene, Encoding()).pdf


def edited(old, new):
    assert old in RIGHT
    return RIGHT.replace(old, new, 1)


def side(output, capabilities=None):
    document, implied = read_output(output.encode(), Format.AUTO)
    return Side(Extraction(document, capabilities=capabilities or implied))


def entries(*sides, pdf=None):
    """Of Markdown texts or ready sides: the suspects of one, or the changes between two."""
    return audit_job(Job(pdf or notes_pdf(), [side(each) if isinstance(each, str) else each for each in sides])).entries
