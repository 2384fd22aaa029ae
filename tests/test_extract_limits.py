"""Input past a limit is refused in one line, within a cap on memory and processor time."""

import subprocess
import sys
import zlib

import pytest
from pikepdf import Name

from raw_pdf import RawPdf, text

resource = pytest.importorskip("resource")

MEMORY_CAP = 600 * 2**20  # address space, libraries included
SECONDS_CAP = 20


def capped():
    resource.setrlimit(resource.RLIMIT_CPU, (SECONDS_CAP, SECONDS_CAP))
    if sys.platform == "linux":
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))


def extract_under_caps(path):
    command = [sys.executable, "-c", "from pdfgauntlet.cli import main; raise SystemExit(main())", "extract", path]
    return subprocess.run(command, capture_output=True, text=True, preexec_fn=capped)


def deflated(raw, data, *filters):
    return raw.stream(zlib.compress(data, 1), Filter=[Name.FlateDecode, *filters])


def flate_bomb(raw):
    packer = zlib.compressobj()
    first, block = (packer.compress(bytes(2**20)) + packer.flush(zlib.Z_FULL_FLUSH) for _ in range(2))
    return deflated(raw, first + block * 2000, Name.FlateDecode)


def lzw_bomb(raw):
    """Each code is the last string and one byte more; then the longest is repeated."""
    codes = [256, 32, *range(258, 4095)]
    bits = "".join(f"{code:0{max(9, (index + 257).bit_length())}b}" for index, code in enumerate(codes))
    bits += f"{4094:012b}" * 300_000
    bits += "0" * (-len(bits) % 8)
    return raw.stream(int(bits, 2).to_bytes(len(bits) // 8), Filter=Name.LZWDecode)


def forms(raw, depth, uses):
    for level in range(depth):
        raw.form(f"X{level}", f"/X{level + 1} Do " * uses)
    return "/X0 Do"


def large_form(raw):
    raw.form("X", " " * 2**18)
    return "/X Do " * 10_000


BOMBS = {
    "flate": (flate_bomb, "decompressed stream"),
    "lzw": (lzw_bomb, "decompressed stream"),
    "run-length": (lambda raw: deflated(raw, b"\x81 " * 4_000_000, Name.RunLengthDecode), "decompressed stream"),
    "ascii85": (lambda raw: deflated(raw, b"z" * 20_000_000, Name.ASCII85Decode), "ASCII85Decode"),
    "one-string": (lambda raw: deflated(raw, text("a" * 3_000_000).encode()), "glyphs"),
    "many-strings": (lambda raw: deflated(raw, text("glyph " * 8).encode() * 20_000), "glyphs"),
    "operands": (lambda raw: deflated(raw, b"1 " * 10_000_000 + b"cm"), "operand"),
    "operators": (lambda raw: deflated(raw, b"i " * 10_000_000), "operators"),
    "path": (lambda raw: deflated(raw, b"1 2 l " * 1_000_000), "shapes"),
    "nesting": (lambda raw: "[" * 1000 + " Do", "nested arrays"),
    "form-depth": (lambda raw: forms(raw, 500, 1), "nested forms"),
    "form-fan-out": (lambda raw: forms(raw, 30, 2), "forms drawn"),
    "form-size": (large_form, "content"),
}


@pytest.mark.parametrize("kind", BOMBS)
def test_a_page_past_a_limit_is_refused_and_the_next_is_kept(kind, tmp_path):
    make, cause = BOMBS[kind]
    raw = RawPdf()
    path = tmp_path / "bomb.pdf"
    path.write_bytes(raw.page(make(raw)).page(text("The next page.")).data())
    done = extract_under_caps(path)
    (line,) = done.stderr.splitlines()
    assert (done.returncode, done.stdout) == (2, "The next page.\n")
    assert all(part in line for part in ("bomb.pdf: page 1", cause, "limit"))


def many_pages():
    return b"1 0 obj <</Type/Catalog/Pages<</Kids[%b]>>>> endobj 2 0 obj <</Type/Page>> endobj" % (b"2 0 R " * 100_001)


def large_object_streams():
    pack = zlib.compress(b" " * 50 * 2**20)
    stream = b"%d 0 obj <</Type/ObjStm/First 0/Filter/FlateDecode>> stream\n%b\nendstream endobj\n"
    return b"1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj\n" + b"".join(stream % (n, pack) for n in range(3, 50))


@pytest.mark.parametrize(("objects", "cause"), [(many_pages, "pages"), (large_object_streams, "object streams")])
def test_a_file_past_a_limit_is_refused(objects, cause, tmp_path):
    path = tmp_path / "bomb.pdf"
    path.write_bytes(b"%PDF-1.5\n" + objects() + b"\n%%EOF")
    done = extract_under_caps(path)
    (line,) = done.stderr.splitlines()
    assert (done.returncode, done.stdout) == (2, "")
    assert all(part in line for part in ("bomb.pdf", cause, "limit"))


def test_a_file_of_such_pages_is_given_up():
    from gauntlet_reference.extraction import extract

    raw = RawPdf()
    for _ in range(5):
        raw.page("[" * 1000 + " Do")
    assert ["not tried" in page.problem_detail for page in extract(raw.data()).pages] == [False] * 3 + [True] * 2
