"""Hold the content tokenizer equal to pdfminer's on every page of the PDFs under a folder, and time both.

python benchmarks/compare_tokenizer.py CORPUS
"""

import argparse
import re
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from pdfminer.pdfinterp import PDFContentParser
from pdfminer.pdfpage import PDFPage
from pdfminer.pdftypes import PDFStream, stream_value
from pdfminer.psexceptions import PSEOF
from pdfminer.psparser import PSKeyword

from gauntlet_reference.reading.syntax import operations, shown_strings, stepped_strings, string_value, values

Operation = tuple[str, list[object]]
ESCAPE = re.compile(rb"\\(.)", re.DOTALL)
INLINE_IMAGE: Operation = ("BI", [])


def our_operations(content: bytes) -> list[Operation]:
    """Strings to show go the way that the interpreter sends them, which is not that of other operands."""
    found = []
    for batch in operations(content.decode("latin-1")):
        for operands, operator in batch:
            if operator.startswith("BI"):
                found.append(INLINE_IMAGE)
            elif operator == "TJ":
                found.append((operator, [_shown(operands)]))
            elif operator.split()[:1] == ["Tj"]:
                found.append(("Tj", _shown(operands)))
                for step, string in stepped_strings(operator):
                    found += ("Td", [float(step), 0]), ("Tj", _shown(string))
            elif operator:
                found.append((operator, values(operands)))
    return found


def _shown(operands: str) -> list[object]:
    items: list[object] = []
    for kern, token in shown_strings(operands):
        if kern:
            items.append(float(kern))
        if token:
            items.append(string_value(token).encode("latin-1"))
    return items


def pdfminer_operations(content: bytes) -> list[Operation]:
    """A needless backslash is taken out first: by the standard `(\\[)` is `[`, and pdfminer drops both characters."""
    content = ESCAPE.sub(lambda found: found[0] if found[1] in b"nrtbf()\\01234567\r\n" else found[1], content)
    parser = PDFContentParser([PDFStream({}, content + b"\n")])
    found: list[Operation] = []
    operands: list[object] = []
    with suppress(PSEOF):
        while True:
            _, item = parser.nextobject()
            if isinstance(item, PDFStream):
                found.append(INLINE_IMAGE)
            elif not isinstance(item, PSKeyword):
                operands.append(item)
            elif item.name != b"EI":
                found.append((item.name.decode("latin-1"), operands))
                operands = []
    return found


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpus", type=Path)
    paths = sorted(parser.parse_args().corpus.rglob("*.pdf"))
    if not paths:
        parser.error("no PDFs in that folder")
    seconds = dict.fromkeys((our_operations, pdfminer_operations), 0.0)

    def timed(tokenize: Callable[[bytes], list[Operation]], content: bytes) -> list[Operation]:
        start = time.process_time()
        found = tokenize(content)
        seconds[tokenize] += time.process_time() - start
        return found

    pages = count = differing = 0
    for path in paths:
        with path.open("rb") as file:
            for number, page in enumerate(PDFPage.get_pages(file), 1):
                content = b"\n".join(stream_value(part).get_data() for part in page.contents)
                ours, theirs = timed(our_operations, content), timed(pdfminer_operations, content)
                pages, count = pages + 1, count + len(theirs)
                if ours != theirs:
                    differing += 1
                    first = next((pair for pair in zip(ours, theirs, strict=False) if pair[0] != pair[1]), "the length")
                    print(f"{path} page {number} differs: {first}")
    ratio = seconds[pdfminer_operations] / seconds[our_operations]
    print(f"{pages} pages, {count} operations, {differing} pages differ; {ratio:.1f}x quicker with all operands parsed")
    return 1 if differing else 0


if __name__ == "__main__":
    sys.exit(main())
