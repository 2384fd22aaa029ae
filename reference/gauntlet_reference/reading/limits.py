"""How much one file may ask of the reader. Each limit is far above real use, and docs/extract.md lists them."""

MOST_STREAM_BYTES = 64 * 2**20  # one stream, decompressed; a dense map's content is about 10 MB
MOST_SLOW_BYTES = 8 * 2**20  # what goes into any filter but Flate, or into a predictor: these run in Python
MOST_FILTERS = 8  # on one stream; two is usual
MOST_OBJECT_BYTES = 4 * 2**20  # one object without its stream, one CMap, or one operator's operands
MOST_PACKED_BYTES = 256 * 2**20  # all the object streams that are read, which stay in memory
MOST_CONTENT_BYTES = 64 * 2**20  # one page's content, a form counted each time that it is drawn
MOST_OPERATORS = 2_000_000  # on one page, counted in the same way
MOST_SHAPES = 500_000  # on one page, and segments in one path
MOST_GLYPHS = 500_000  # on one page; a page of a telephone book has 30,000
MOST_FORM_DEPTH = 32  # forms within forms; imposing and stamping add one each
MOST_FORM_USES = 200_000  # on one page; a scatter plot draws one form for each point
MOST_NESTING = 100  # arrays and dictionaries within each other
MOST_PAGES = 100_000  # in one file
MOST_REFUSED_PAGES = 3  # refusing takes time too, so after this many the rest of a file is not tried


class LimitExceeded(Exception):
    """The message says which limit, in words for the user."""


def check_count(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise LimitExceeded(f"more than the limit of {limit:,} {what}")


def check_glyphs(count: int) -> None:
    check_count(count, MOST_GLYPHS, "glyphs on a page")


def check_size(size: int, limit: int, what: str) -> None:
    if size > limit:
        raise LimitExceeded(f"{what} is larger than the limit of {limit >> 20} MB")
