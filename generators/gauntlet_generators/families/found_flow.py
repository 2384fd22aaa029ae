"""Seams, furniture and paragraph starts that real documents showed to be hard, each beside its look-alike.

The pages are typewritten and broken by hand, 36 characters to the line, so that each line is as full as it says.
"""

from itertools import product

from msgspec.structs import replace

from gauntlet_generators.choices import Choices
from gauntlet_generators.families import family
from gauntlet_generators.scene import (
    Align,
    Block,
    Caption,
    Chart,
    ColumnBreak,
    Contents,
    Debris,
    Footnote,
    Frame,
    Heading,
    Items,
    Paragraph,
    Scene,
    Section,
    Space,
    Style,
)
from gauntlet_generators.sheet import Face, Font

BODY = Font(Face.MONO, 10)
BOLD, ITALIC, SANS = replace(BODY, bold=True), replace(BODY, italic=True), Font(Face.SANS, 10)
STYLE = Style(BODY)
MEASURE, GUTTER, MARGIN = 217, 24, 44
BREAK, CLEAR = ColumnBreak(), Space(1.5)
CHART = Chart(("0", "10", "20", "30"), ("May", "Jun", "Jul", "Aug"), (0.3, 0.6, 0.9, 0.7), height=70)

START = "The ferry leaves the north quay at\nseven and calls at every island in\nturn, unless a gale has closed the\n"
CUT = Paragraph(START + "harbour. Then the mail is taken to")
ENDED = Paragraph(START + "harbour, as it does most winters.")
LOWER = Paragraph(
    "the airstrip and flown over later\nin the day, with anybody who cannot\nwait for the wind to drop.", True
)
CAPITAL = Paragraph(
    "Norwick and flown over later in the\nday, along with anybody who cannot\nwait for the wind to drop.", True
)
OPEN = Paragraph(START + "harbour. The fares are as follows")
NEW = Paragraph(
    "A season ticket pays for itself in\nthree weeks. It is sold at the shop\nbehind the slipway, and on board,\n"
    "and it is good for a bicycle too."
)
NEW_LOWER = Paragraph(
    "de Vries, who has the shop near\nthe slipway, sells tickets for the\nwhole season at half the price."
)
NAMES = ", ".join(
    " ".join(name)
    for name in product(
        ("Anna", "Tomas", "Ruth", "Emil", "Ingrid"),
        ("Berg", "Reyes", "Holt", "Lindqvist", "Amara", "Oakes", "Dunn", "Sato"),
    )
)
"""Wherever this is cut, the next line starts with a capital."""


def _pages(*blocks: Block, columns: int = 2, style: Style = STYLE) -> Scene:
    frame = Frame(columns * (MEASURE + GUTTER) - GUTTER + 2 * MARGIN, 600, MARGIN, trim=True)
    return Scene((Section(blocks, (1.0,) * columns, GUTTER),), style, frame)


def _short_pages(*blocks: Block, lines: int, style: Style = STYLE) -> Scene:
    """The text breaks by itself, after so many lines."""
    scene = _pages(*blocks, columns=1, style=style)
    return replace(scene, frame=replace(scene.frame, height=2 * MARGIN + 12 * lines + 1, trim=False))


def _rest(text: str, font: Font | None = None) -> Paragraph:
    return Paragraph(text, continues=True, font=font)


def _register(name: str, about: str, scenes: dict[str, Scene]) -> None:
    @family(name, about=about, factors={"scene": tuple(scenes)}, cases=1)
    def build(_: Choices, scene: str) -> Scene:
        return scenes[scene]


def _emphasised(head: str, rest: str, font: Font) -> Scene:
    return _pages(NEW, Paragraph(head, font=font), BREAK, _rest(rest, font), ENDED)


_SIDEBAR = Caption(
    "Did you know? The first boat on this route was rowed by four sisters, who took two hours over it.", SANS
)
_NOTE = "Fares were last raised in the spring, after the new pier had been opened and the old one sold for scrap"
_SMALL = replace(BODY, size=8.5)

_register(
    "seams/past",
    "Something stands between the halves of a paragraph, in type that is no smaller or hardly so.",
    {
        "sidebar-below": _pages(CUT, CLEAR, _SIDEBAR, BREAK, LOWER),
        "sidebar-above": _pages(CUT, BREAK, _SIDEBAR, CLEAR, LOWER, columns=1),
        "long-sidebar": _pages(
            CUT, BREAK, Caption("Local history", BOLD), _SIDEBAR, Caption("They had no sail.", SANS), CLEAR, LOWER
        ),
        "pull-quote": _pages(CUT, BREAK, Caption("“Never a day late”", replace(BOLD, size=16)), CLEAR, LOWER),
        "quotation": _pages(CUT, BREAK, Caption(_SIDEBAR.text, replace(BODY, size=13)), CLEAR, LOWER),
        "stray-line": _pages(CUT, CLEAR, Caption("Printed on the island", BODY), BREAK, LOWER, columns=1),
        "caption": _pages(CUT, BREAK, CHART, Caption("Figure 1. Crossings in a month", BODY), CAPITAL, columns=1),
        "float": _pages(CUT, CHART, Caption("Figure 1. Crossings in a month", BODY), CAPITAL, columns=1),
        "small-print": _pages(CUT, Caption(_NOTE, _SMALL), BREAK, CAPITAL),
        "large-note": _pages(
            replace(CUT, font=_SMALL),
            Footnote("*", "Weather allowing."),
            BREAK,
            replace(CAPITAL, font=_SMALL),
        ),
        "cut-note": _pages(
            CUT,
            Footnote("1", "Fares were last raised in the spring, when the new pier was opened and the old one was"),
            BREAK,
            LOWER,
            Footnote(
                "", "sold for scrap to a yard on the mainland, which has yet to come and take it away.", continues=True
            ),
        ),
        "outweighed": _pages(
            NEW,
            Paragraph("When a gale has closed the harbour\nthe mail is put in a van and sent to"),
            Footnote("1", f"{_NOTE}. With thanks to {NAMES[:260]}."),
            BREAK,
            CAPITAL,
        ),
    },
)

_register(
    "seams/odd-half",
    "Half of a paragraph could pass for a heading, an item, a label or a row of figures.",
    {
        "initial": _pages(CUT, BREAK, _rest("J. Reyes, who flies it over later\nin the day if the wind has dropped.")),
        "name": _pages(CUT, BREAK, _rest("Norwick."), NEW),
        "no-stop": _pages(CUT, BREAK, _rest("these places"), Items((("•", "Norwick"), ("•", "Sandend")))),
        "long-line": _pages(
            CUT, BREAK, _rest("Norwick or to one of these farms"), Items((("•", "Hill"), ("•", "Ness")))
        ),
        "broken-name": _pages(Paragraph(START + "harbour, as it often does in mid-"), BREAK, _rest("October"), NEW),
        "after-etc": _pages(
            Paragraph(START + "harbour. Then mail, milk, eggs etc."),
            BREAK,
            _rest("go by air later in the day, with\nanybody who cannot wait."),
        ),
        "figures": _pages(
            NEW,
            Paragraph("Fares were 1,204,000 in 2021 or so"),
            BREAK,
            _rest("and 1,987,500 in 2022, or 64% up\non 1,210,400 in 2019."),
        ),
        "bold-comma": _emphasised(
            "No dog may go ashore on the outer\nislands in the lambing season, and,",
            "whatever its owner says, it stays\non the lead.",
            BOLD,
        ),
        "bold-semicolon": _emphasised(
            "No dog may go ashore on the outer\nislands during the lambing season;", "cats are banned all year.", BOLD
        ),
        "bold-broken": _emphasised(
            "No dog may go ashore on the outer\nislands without the written permis\u00ad", "sion of the warden.", BOLD
        ),
        "bold-long": _emphasised(
            "No dog may go ashore on the outer\nislands in the lambing season, not\n"
            "even on a lead, unless its owner\nhas a letter from the office at",
            "Norwick that is signed and dated\nby the warden.",
            BOLD,
        ),
        "first-line": _short_pages(
            NEW, Paragraph(f"{NAMES[:130]} went."), lines=5, style=replace(STYLE, indent=2, spacing=0)
        ),
        "item": _short_pages(Items((("•", f"{NAMES[:190]} went."), ("•", "So did the dog."))), NEW, lines=5),
        "item-first-line": _short_pages(
            NEW, Items((("1.", f"{NAMES[:80]} went."), ("2.", "So did the dog.")), hang=2.4), lines=6
        ),
        "item-alone": _short_pages(Items((("•", f"{NAMES[:190]} went."),), hang=2.4), lines=4),
        "item-inset": _short_pages(
            NEW,
            Items(
                (("•", "tea, sugar, flour, oats, lamp oil, candles, soap, rope, tar and nails"), ("•", "coal")),
                inset=1.5,
            ),
            lines=7,
        ),
        "short-broken": _pages(
            Paragraph(START + "harbour to all inter\u00ad"), BREAK, _rest("island boats, as it often does."), NEW
        ),
        "line-alone": _pages(CHART, Paragraph("In a gale the mail is all taken to"), BREAK, LOWER, columns=1),
    },
)

_STARS, _ROW = "* " * 17 + "*", "Consolidated 120 145 160 1185 1240"

_register(
    "seams/look-alike",
    "A column ends on a full line or the next starts in lower case, and yet no paragraph goes on.",
    {
        "capitals": _pages(OPEN, BREAK, Heading("ON THE FARES AND THE TICKETS", BODY), NEW),
        "italic-heading": _pages(OPEN, BREAK, Heading("2.1 Fares and the season ticket", ITALIC), NEW),
        "large-heading": _pages(OPEN, BREAK, Heading("Fares and season tickets", replace(BODY, size=13)), NEW_LOWER),
        "heading-below": _pages(OPEN, Heading("Fares", replace(BOLD, size=9)), BREAK, NEW),
        "other-face": _pages(OPEN, BREAK, replace(NEW, font=SANS)),
        "small-print": _pages(OPEN, BREAK, replace(NEW_LOWER, font=replace(BODY, size=8))),
        "address": _pages(OPEN, BREAK, Caption("www.ferry.example", SANS), CLEAR, NEW),
        "further-back": _pages(
            OPEN,
            BREAK,
            Paragraph("Children go free on a weekday,\nand so do dogs.", indent=2),
            BREAK,
            replace(NEW_LOWER, indent=2),
            columns=3,
        ),
        "stars-before": _pages(ENDED, Debris((_STARS,)), BREAK, NEW),
        "stars-after": _pages(OPEN, BREAK, Debris((_STARS,)), NEW),
        "row-before": _pages(ENDED, Debris((_ROW,)), BREAK, NEW),
        "row-after": _pages(OPEN, BREAK, Debris((_ROW,)), NEW),
        "contents": _pages(
            Contents((("", "Routes and fares", "3"), ("", "Sailings in the winter", "9")), True, 1.3), BREAK, NEW
        ),
        "labels": _pages(Heading("Tides\nWinds\nFares", BODY), BREAK, NEW),
        "lone-label": _pages(Heading("Notice to mariners", BODY), BREAK, NEW),
        "gap": _pages(ENDED, NEW_LOWER, Space(3), Paragraph("van Dam sells them by post."), columns=1),
        "gap-after-open-line": _pages(OPEN, Space(3), NEW, columns=1),
        "indent": _pages(ENDED, BREAK, replace(NEW, indent=1.0), style=replace(STYLE, justify=True)),
        "indented-line": _pages(
            ENDED, BREAK, Paragraph("Dogs go free.", indent=1.0), NEW, style=replace(STYLE, justify=True)
        ),
        "nearly-full": _pages(
            Paragraph(START + "harbour, as it does in winters."), BREAK, NEW, style=replace(STYLE, justify=True)
        ),
        "nearly-full-indented": _pages(
            replace(NEW_LOWER, indent=0.0),
            Paragraph("Children go free on weekdays, and\nso do dogs."),
            Paragraph(START.replace("The ferry", "A boat") + "harbour, as in any winter."),
            BREAK,
            replace(NEW, indent=0.0),
            style=replace(STYLE, indent=1.2, spacing=0),
        ),
    },
)


def _headed_once() -> Scene:
    """Only the second page has a header, which starts in lower case."""
    scene = _pages(CUT, BREAK, LOWER, columns=1)
    return replace(scene, frame=replace(scene.frame, header="|\tde Vries and Holt", furniture_font=BODY))


def _furnished(header: str = "", footer: str = "", font: Font = BODY) -> Scene:
    scene = _short_pages(Paragraph(f"{NAMES} and the dog went."), lines=6)
    return replace(scene, frame=replace(scene.frame, header=header, footer=footer, first_page=7, furniture_font=font))


_register(
    "seams/furniture",
    "A header or footer in the body's own type stands at a page break, in the middle of a sentence.",
    {
        "same": _furnished("Island ferries", "Summer timetable"),
        "roman": _furnished(footer="iv|v|vi"),
        "roman-late": _furnished(footer="ix|x|xi"),
        "lettered": _furnished(footer="A-9|B-1|C-1"),
        "one-page-numbered": _furnished(footer="Page 1 of 3||"),
        "numbered-within": _furnished("Ferries, page {page}, summer"),
        "numbered-bold": _furnished(footer="Island ferries {page}", font=BOLD),
        "numbered-plain": _furnished(footer="Ferries {page}"),
        "changing-left": _furnished("{page}\tRoutes|{page}\tFares|{page}\tFreight"),
        "changing-right": _furnished("Routes\t{page}|Fares\t{page}|Freight\t{page}"),
        "once": _headed_once(),
        "alternating": _furnished("Island ferries|Ed. by R. Holt et al.", "Summer|Winter"),
    },
)


def _headed(font: Font, *headings: str) -> Scene:
    pages = zip(headings, (ENDED, NEW, NEW_LOWER), strict=False)
    return _pages(*[block for text, body in pages for block in (BREAK, Heading(text, font), body)][1:], columns=1)


_register(
    "prose/like-furniture",
    "Each page starts or ends with something that looks like a header, a footer or a page number, and is text.",
    {
        "exercises": _headed(BOLD, "Exercise 1", "Exercise 2"),
        "lessons": _headed(replace(BODY, size=16), "Lesson number 1", "Lesson number 2"),
        "sections": _headed(BODY, "1 Routes", "2 Fares"),
        "counted": _headed(BODY, "Route 1", "Pier 2"),
        "captions": _pages(
            ENDED, CHART, Caption("Figure 1. Crossings"), BREAK, NEW, CHART, Caption("Figure 2. Crossings"), columns=1
        ),
        "notes": _pages(ENDED, Footnote("1", "Ibid."), BREAK, NEW, Footnote("2", "Ibid."), columns=1),
        "side-by-side": _pages(Heading("Note", BODY), ENDED, BREAK, Heading("Note", BODY), NEW),
        "other-height": _pages(ENDED, Paragraph("See the map"), BREAK, NEW_LOWER, Paragraph("See the map"), columns=1),
        "mid-page": _short_pages(ENDED, Debris(("120",), align=Align.RIGHT), lines=9),
        "totals": _pages(ENDED, Debris(("120",), align=Align.CENTRE), BREAK, NEW, Debris(("145",), align=Align.CENTRE)),
    },
)

_register(
    "prose/starts",
    "Paragraphs follow one another without space, and the line before an indent or a label is full.",
    {
        "indent-after-list": _pages(
            Items((("•", "Bicycles must be wheeled on board and lashed to the rail at the bow"),), hang=1.8),
            Paragraph(
                "A season ticket pays for itself\nin three weeks. It is sold on board\nand at the shop.", indent=1.8
            ),
            columns=1,
            style=replace(STYLE, spacing=0),
        ),
        "one-line": _pages(
            Paragraph("Nobody may stand on the car deck."),
            Paragraph(
                "The saloon is open to everybody.\nTea is served there until the boat\nhas passed the outer light."
            ),
            columns=1,
            style=replace(STYLE, indent=1.2, spacing=0),
        ),
    },
)
