"""Random prose must never give a table, and must come out the same under any encoding.

    python benchmarks/random_prose.py [--examples 10000] [--out DIR]

An example has 1 to 3 columns of 3 to 40 lines. A third are in Courier, half are justified, and half have columns of
11 to 20 font sizes. Each is read twice by the reference: as plain line spans, and with every factor of the encoding
drawn at random. Examples are the same on every run; `--out` saves those that fail.
"""

import argparse
import sys
from collections import Counter
from pathlib import Path

from msgspec.structs import replace

import pdfgauntlet
from gauntlet_contract.document import Document, Kind
from gauntlet_generators.case import make_case, save_case
from gauntlet_generators.choices import Choices, Seeded
from gauntlet_generators.encoding import FACTORS, Encoding
from gauntlet_generators.families.looks import draw_gutter, draw_style, in_columns
from gauntlet_generators.language import Writer
from gauntlet_generators.scene import Frame, Paragraph, Scene
from gauntlet_generators.typesetting import is_readable
from gauntlet_generators.typesetting.wrapping import wrap

MARGIN = 54
ONE_HYPHEN = str.maketrans("\u2010\u2011", "--")  # the font says which it is, so either spelling is right


def random_prose(choices: Choices) -> Scene:
    count, depth = choices.number(1, 3), choices.number(3, choices.pick((8, 40)))
    face = choices.pick(("serif", "sans", "mono", "mono", "embedded-serif", "embedded-sans"))
    style = replace(draw_style(choices, face), hyphenate=choices.one_in(3))
    measure = style.font.size * choices.number(*choices.pick(((11, 20), (21, 48 // count + 8))))
    writer = Writer(choices, *choices.pick((("plain",), ("plain", "punctuated", "figures"))))
    texts, lines = [], 0
    while lines < count * depth:
        texts.append(writer.sentences(1, min(choices.pick((3, 12)), 1 + (count * depth - lines) // 2)))
        lines += len(wrap(texts[-1], style.font, measure))
    section = in_columns([Paragraph(text) for text in texts], count, draw_gutter(choices, style))
    width = 2 * MARGIN + count * measure + (count - 1) * section.gutter
    return Scene((section,), style, Frame(width, 2 * MARGIN + 40 * style.font.size * style.leading, MARGIN))


def has_table(document: Document) -> bool:
    return any(block.kind is Kind.TABLE for block in document.blocks())


def output(document: Document) -> str:
    return document.to_markdown().translate(ONE_HYPHEN)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--examples", type=int, default=10_000)
    parser.add_argument("--out", type=Path)
    args = parser.parse_args()
    faults = Counter[str]()
    for number in range(args.examples):
        choices = Seeded(str(number))
        while not is_readable(scene := random_prose(choices)):
            pass
        encoding = Encoding(**{factor: choices.pick(values) for factor, values in FACTORS.items()})
        plain, odd = (make_case(f"random-prose/{number}", scene, one) for one in (Encoding(), encoding))
        first, second = pdfgauntlet.extract(plain.pdf), pdfgauntlet.extract(odd.pdf)
        found = {"table": has_table(first) or has_table(second), "changed": output(first) != output(second)}
        for fault in filter(found.get, found):
            faults[fault] += 1
            print(f"{number}: {fault}, {encoding.name}", flush=True)
            if args.out:
                save_case(odd, args.out / str(number))
    print(f"{args.examples:,} examples: {faults['table']} gave a table, {faults['changed']} changed with the encoding")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
