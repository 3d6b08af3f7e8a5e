"""Streams and names of files, whatever the encoding of the locale."""

import io
from contextlib import redirect_stdout

import pytest

import linsep
from linsep import Language


def printed(value, encoding):
    stream = io.TextIOWrapper(io.BytesIO(), encoding, write_through=True)
    with redirect_stdout(stream):
        print(value, [value])
    return stream.buffer.getvalue().decode(encoding)


@pytest.mark.parametrize(
    "make",
    [
        lambda: Language("tre:é + ε"),
        lambda: Language("re:(éb)*").check_pt(),
        lambda: Language("re:(ʃa)*").classify(),
        lambda: Language("pt:!ab").hyperplane(),
        lambda: linsep.theorems("eta-weights", effort="quick"),
    ],
)
@pytest.mark.parametrize("encoding", ["cp1252", "ascii"])
def test_printing_escapes_only_what_the_stream_lacks(make, encoding):
    value = make()
    whole = printed(value, "utf-8")
    escaped = whole.encode(encoding, "backslashreplace").decode(encoding)
    assert printed(value, encoding) == escaped != whole


def test_a_file_may_have_any_name_and_letters(scratch, verify):
    path = scratch / "ʃ é.json"
    Language("re:ʃ+").save(path)
    assert Language(path) == Language("re:ʃʃ*")
    assert verify("equiv", path, "re:ʃʃ*").returncode == 0
