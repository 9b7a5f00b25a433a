import io

import pytest

from tabletui.core.game import BadInput
from tabletui.saves.files import read_text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_a_byte_order_mark_names_the_encoding_and_is_no_part_of_the_text(encoding):
    assert read_text(io.BytesIO("\ufeffAndré\r\n李雷 🎲".encode(encoding))) == "André\n李雷 🎲"


@pytest.mark.parametrize("mark", [b"", b"\xef\xbb\xbf"])
def test_a_byte_that_is_not_utf_8_is_refused_by_its_line(mark):
    with pytest.raises(BadInput, match="line 3: this is not UTF-8 text"):
        read_text(io.BytesIO(mark + b"one\ntwo\n\xc9mile\n"))
