"""The tokenizer: equal to pdfminer's, except where pdfminer departs from the standard."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from compare_tokenizer import INLINE_IMAGE, our_operations, pdfminer_operations

spaces = st.sampled_from([b" ", b"\n", b"\r\n", b"\t ", b" % a (comment Tj\n"])
numbers = st.from_regex(rb"[-+]?([0-9]{1,5}|[0-9]{1,3}\.[0-9]{0,4}|\.[0-9]{1,4})", fullmatch=True)
names = st.from_regex(rb"/([A-Za-z0-9_.+*'-]|#[2-7][0-9A-F]){1,6}", fullmatch=True)
characters = st.one_of(
    st.binary(max_size=6).map(lambda data: data.translate(None, b"()\\")),
    st.sampled_from(
        [rb"\(", rb"\)", rb"\\", rb"\n", rb"\b", b"\\\n", b"\\\r\n", rb"\053", rb"\377", rb"\7x", b" Tj %"]
    ),
)
insides = st.recursive(characters, lambda inner: st.lists(inner, max_size=4).map(lambda p: b"(%b)" % b"".join(p)))
strings = st.one_of(
    st.lists(insides, max_size=4).map(lambda parts: b"(%b)" % b"".join(parts)),
    st.binary(max_size=5).map(lambda data: b"<%b>" % data.hex(" ").encode()),
)


def spaced(items):
    return st.lists(st.tuples(items, spaces).map(b"".join), max_size=4).map(b"".join)


operands = st.recursive(
    numbers | names | strings | st.sampled_from([b"true", b"false"]),
    lambda inner: (
        spaced(inner).map(lambda items: b"[%b]" % items)
        | spaced(st.tuples(names, inner).map(b" ".join)).map(lambda items: b"<<%b>>" % items)
    ),
    max_leaves=6,
)
operators = st.sampled_from([b"Td", b"T*", b"'", b'"', b"BDC", b"f*", b"re", b"d0", b"BT", b"n", b"Tf"])
operation = st.one_of(
    st.tuples(spaced(operands), operators).map(b"".join),
    strings.map(lambda string: string + b"Tj"),
    st.lists(st.tuples(numbers, strings).map(lambda step: b"%b 0 Td %b Tj" % step), min_size=2).map(b"\n".join),
    spaced(strings | numbers).map(lambda items: b"[%b]TJ" % items),
)


@settings(max_examples=200, derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck))
@given(spaced(operation))
def test_valid_content_is_cut_as_pdfminer_cuts_it(content):
    assert our_operations(content) == pdfminer_operations(content)


@pytest.mark.parametrize(
    ("token", "value"),
    [(b"<414>", b"A@"), (rb"(a\qb)", b"aqb"), (rb"(\501)", b"A"), (rb"(\\n\x41)", rb"\nx41")],
    ids=["odd-hex-digit", "unknown-escape", "octal-overflow", "python-escape"],
)
def test_strings_follow_the_standard(token, value):
    assert our_operations(token + b" Tj") == [("Tj", [value])]


def test_an_inline_image_hides_its_data():
    content = b"BI /W 9 /H 1 ID (\xff EI \x80\x81 (x) Tj\nEI Q (after) Tj"
    assert our_operations(content) == [INLINE_IMAGE, ("Q", []), ("Tj", [b"after"])]


def test_long_content_is_cut_like_short_content():
    assert our_operations(b"1 2 Td (a) Tj\n" * 50_000) == our_operations(b"1 2 Td (a) Tj\n") * 50_000
