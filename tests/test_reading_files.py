"""Odd, damaged and encrypted files."""

import base64
import re
import zlib

import pikepdf
import pytest
from pikepdf import Name

from gauntlet_contract.document import Problem
from gauntlet_contract.errors import InputError
from gauntlet_reference.reading.pdf import open_pdf
from raw_pdf import RawPdf, pdf_of, said, text

PLAIN = pdf_of("first page", "second page")
PACKED = pdf_of(
    "first page", "second page", object_stream_mode=pikepdf.ObjectStreamMode.generate, compress_streams=True
)
DAMAGE = {
    "none": lambda data: data,
    "junk before": lambda data: b"HTTP/1.1 200 OK\r\n" * 200 + data,
    "junk after": lambda data: data + b"\0<html>" * 500,
    "wrong startxref": lambda data: re.sub(rb"startxref\s+\d+", b"startxref\n17", data),
    "no startxref": lambda data: data[: data.rindex(b"startxref")],
    "all offsets wrong": lambda data: data.replace(b"\n", b"\n% padding\n", 1),
    "zeroed table": lambda data: re.sub(rb"\d{10} 00000 n", b"0000000000 00000 n", data),
    "no trailer": lambda data: data.partition(b"\nxref")[0],
    "wrong lengths": lambda data: re.sub(rb"/Length \d(\d)", rb"/Length 1\1", data),
    "a table that precedes itself": lambda data: data.replace(
        b"trailer <<", b"trailer << /Prev %d" % data.find(b"xref")
    ),
}


def pages(data, password=""):
    pdf = open_pdf(data, password)
    return [said(pdf.read_page(number)) for number in pdf.page_numbers()]


@pytest.mark.parametrize("data", [PLAIN, PACKED], ids=["plain", "packed"])
@pytest.mark.parametrize("damage", DAMAGE)
def test_damage_that_loses_nothing(data, damage):
    assert pages(DAMAGE[damage](data)) == ["first page", "second page"]


def test_a_rebuilt_table_takes_the_later_of_two_objects():
    number = re.search(rb"/Contents (\d+)", PLAIN)[1]
    update = b"%b 0 obj <<>> stream\n%b\nendstream endobj" % (number, text("revised").encode())
    assert pages(DAMAGE["no startxref"](PLAIN) + update) == ["revised", "second page"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"", "empty"), (b"<html>", "not a PDF"), (PLAIN[:60], "cut short"), (b"%PDF-1.4\n%%EOF", "no pages")],
)
def test_files_that_cannot_be_opened(data, cause):
    with pytest.raises(InputError, match=cause):
        open_pdf(data)


def test_a_page_lost_from_the_end_is_reported():
    pdf = open_pdf(PLAIN[: PLAIN.rindex(b"endobj", 0, PLAIN.index(b"second"))] + b"endobj")
    assert (said(pdf.read_page(1)), pdf.read_page(2).problem) == ("first page", Problem.FAILED)


@pytest.mark.parametrize("data", [PLAIN, PACKED], ids=["plain", "packed"])
def test_a_file_cut_anywhere_is_refused_or_reported_or_whole(data):
    for length in range(9, len(data), 7):
        try:
            pdf = open_pdf(data[:length])
        except InputError:
            continue
        for number, words in enumerate(["first page", "second page"], 1):
            page = pdf.read_page(number)
            assert page.problem is Problem.FAILED or said(page) == words


ODD_SYNTAX = {
    "no endobj": lambda data: data.replace(b"endobj", b"      ", 3),
    "no endstream": lambda data: data.replace(b"endstream", b"enxstream"),
    "a stray number in a dictionary": lambda data: data.replace(b"<< /Pages", b"<< 7 /Pages"),
}


@pytest.mark.parametrize("oddity", ODD_SYNTAX)
def test_odd_syntax_in_a_file_whose_table_is_lost(oddity):
    assert pages(DAMAGE["wrong startxref"](ODD_SYNTAX[oddity](PLAIN))) == ["first page", "second page"]


def test_comments_in_an_object_stream():
    assert pages(pdf_of("words", qdf=True, object_stream_mode=pikepdf.ObjectStreamMode.generate)) == ["words"]


def test_an_empty_owner_password_opens_nothing():
    with pytest.raises(InputError, match="needs a password"):
        open_pdf(pdf_of("secret", encryption=pikepdf.Encryption(user="key", owner="")))


def test_a_file_whose_attachments_alone_are_encrypted():
    settings = b"/Encrypt << /Filter /Standard /V 5 /R 6 /CF << /StdCF << /CFM /AESV3 >> >> /EFF /StdCF >>"
    assert pages(PLAIN.replace(b"trailer <<", b"trailer << " + settings)) == ["first page", "second page"]


def test_a_page_tree_with_a_ring():
    tree = re.search(rb"/Pages (\d+ 0 R)", PLAIN)[1]
    assert pages(PLAIN.replace(b"/Kids [", b"/Kids [" + tree)) == ["first page", "second page"]


@pytest.mark.parametrize("revision", [2, 3, 4, 6])
@pytest.mark.parametrize("packing", [pikepdf.ObjectStreamMode.disable, pikepdf.ObjectStreamMode.generate])
def test_passwords(revision, packing):
    def locked(user):
        modern = revision >= 4
        encryption = pikepdf.Encryption(owner="owner", user=user, R=revision, aes=modern, metadata=modern)
        return pdf_of("secret", encryption=encryption, object_stream_mode=packing)

    assert pages(locked("")) == pages(locked(""), "for another file") == ["secret"]
    data = locked("sésame")
    assert pages(data, "sésame") == pages(data, "owner") == ["secret"]
    assert pages(DAMAGE["wrong startxref"](data), "sésame") == ["secret"]
    with pytest.raises(InputError, match="needs a password"):
        open_pdf(data)
    for wrong in "wrong", "пароль", "\x07":
        with pytest.raises(InputError, match="wrong password"):
            open_pdf(data, wrong)


@pytest.mark.parametrize(
    ("filters", "encode"),
    [
        (["ASCII85Decode", "FlateDecode"], lambda data: base64.a85encode(zlib.compress(data)) + b"~>"),
        (["ASCIIHexDecode"], lambda data: data.hex().encode() + b">"),
        (["RunLengthDecode"], lambda data: bytes([len(data) - 1]) + data + b"\xf0 \x80"),
        (["FlateDecode"], lambda data: zlib.compress(data)[:-4]),
        (["FlateDecode"], lambda data: (packer := zlib.compressobj()).compress(data) + packer.flush(zlib.Z_SYNC_FLUSH)),
    ],
)
def test_filters(filters, encode):
    raw = RawPdf()
    raw.page(raw.stream(encode(text("decoded").encode()), Filter=[Name("/" + name) for name in filters]))
    assert said(raw.read()) == "decoded"


@pytest.mark.parametrize("data", [b"not compressed at all", zlib.compress(text("cut off" * 9).encode())[:20]])
def test_damaged_content_fails_its_page(data):
    raw = RawPdf()
    assert raw.page(raw.stream(data, Filter=Name.FlateDecode)).read().problem is Problem.FAILED


WHOLE = zlib.compress((text("kept") + text("lost", y=600)).encode(), 0)


@pytest.mark.parametrize("in_form", [False, True])
@pytest.mark.parametrize("data", [WHOLE[:-20], WHOLE.replace(b"(lost)", b"(    )")], ids=["cut", "changed"])
def test_what_precedes_damage_is_kept_and_the_page_is_reported(data, in_form):
    raw = RawPdf()
    form = raw.form("X", data, Filter=Name.FlateDecode)
    page = raw.page("/X Do" if in_form else form).read()
    assert (said(page), page.problem) == ("kept", Problem.FAILED)


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        ("this is no content", Problem.FAILED),
        (text("fine") + "BT (never closed Tj ET", Problem.FAILED),
        (text("fine") + "1 2 newer % (a comment", None),
        ("q BT ET Q", None),
    ],
)
def test_content_that_is_not_content(content, problem):
    assert RawPdf().page(content).read().problem is problem
