"""Type styles and page frames that families share."""

from msgspec.structs import replace

from gauntlet_generators.choices import Choices
from gauntlet_generators.fonts import space_width
from gauntlet_generators.language import Writer
from gauntlet_generators.scene import Block, Frame, Paragraph, Scene, Section, Style
from gauntlet_generators.sheet import Face, Font

FACES = ("serif", "sans", "mono")
SETTINGS = ("ragged", "justified")
HEADERS = ("Annual review", "Notes from the valley", "Works handbook\tSecond edition", "Annual review|\tPart one")
SIZES = {"10pt": 10, "6pt": 6, "14pt": 14, "24pt": 24}

A6 = Frame(298, 420, 40)
A5 = Frame(420, 595, 50)
LETTER = Frame(612, 792, 72)
A4 = Frame(595, 842, 54)
A4_LANDSCAPE = Frame(842, 595, 54)
A3 = Frame(842, 1191, 54)
A3_LANDSCAPE = Frame(1191, 842, 54)


def draw_style(choices: Choices, face: str = "", setting: str = "", size: float = 0, starts: str = "") -> Style:
    """Whatever is not given is drawn. `starts` says how paragraphs start: "spaced", "indented" or "both"."""
    face = face or choices.pick(("serif", "sans", "serif", "sans", "mono", "embedded-serif", "embedded-sans"))
    starts = starts or choices.pick(("spaced", "indented", "spaced", "indented", "both"))
    return Style(
        Font(Face(face), size or choices.pick((10, 9, 11) if face != "mono" else (9, 8))),
        leading=choices.pick((1.2, 1.2, 1.15, 1.3, 1.4)),
        justify=(setting or choices.pick(SETTINGS)) == "justified",
        indent=0.0 if starts == "spaced" else choices.pick((1.5, 1.0, 2.0)),
        spacing=0.0 if starts == "indented" else choices.pick((0.8, 1.2, 0.6)),
    )


def language_style(choices: Choices, language: str, setting: str = "", size: float = 0, starts: str = "") -> Style:
    """A style whose face has the language's letters."""
    standard = () if language in ("polish", "russian", "greek") else FACES
    return draw_style(choices, choices.pick((*standard, "embedded-serif", "embedded-sans")), setting, size, starts)


def scaled(frame: Frame, style: Style) -> Frame:
    """The page grows or shrinks with an unusual type size, so that its lines keep a usual length."""
    size = style.font.size
    scale = 1.0 if 8 <= size <= 12 else max(size / 10, 0.8)
    return Frame(round(frame.width * scale), round(frame.height * scale), max(round(frame.margin * scale), 40))


def hyphenating(style: Style) -> Style:
    return replace(style, hyphenate=True)


def draw_gutter(choices: Choices, style: Style, points: float = 0) -> float:
    """The given or a drawn gutter, widened if the face needs it."""
    points = points or choices.pick((20, 14, 24, 30)) * max(1, style.font.size // 10)
    return max(points, 0.8 * style.font.size, 2 * space_width(style.font))


def furnished(choices: Choices, frame: Frame) -> Frame:
    return replace(
        frame,
        header=choices.pick(HEADERS),
        footer=choices.pick(("", "Spring issue")),
        page_numbers="right" if choices.one_in(2) else "centre",
        ruled=choices.one_in(3),
    )


def paragraphs(writer: Writer, count: int, least: int = 2, most: int = 4) -> list[Block]:
    """Each of `least` to `most` sentences."""
    return [Paragraph(writer.sentences(least, most)) for _ in range(count)]


def one_column(blocks: list[Block], style: Style, frame: Frame = A5) -> Scene:
    return Scene((Section(tuple(blocks)),), style, frame)


def in_columns(blocks: list[Block], count: int, gutter: float) -> Section:
    return Section(tuple(blocks), (1.0,) * count, gutter)
