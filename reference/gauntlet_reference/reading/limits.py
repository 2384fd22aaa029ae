"""How much one file may ask of the reader. Each limit is far above real use, and docs/extract.md lists them."""

MOST_STREAM_BYTES = 64 * 2**20  # one stream, decompressed; a dense map's content is about 10 MB
MOST_CONTENT_BYTES = 64 * 2**20  # one page's content, a form counted each time that it is drawn
MOST_GLYPHS = 500_000  # on one page; a page of a telephone book has 30,000
MOST_FORM_DEPTH = 32  # forms within forms; imposing and stamping add one each
MOST_FORM_USES = 200_000  # on one page; a scatter plot draws one form for each point
MOST_NESTING = 100  # arrays and dictionaries within each other


class LimitExceeded(Exception):
    """The message says which limit, in words for the user."""
