"""What is written for other programs stays text, and whole."""

import csv
import io

import dtree
from dtree.support.files import write_csv, write_whole


def test_a_carriage_return_starts_no_row():
    file = io.StringIO()
    write_csv(file, [["a\r=1+1", "=A1", -2.5, 'say "b", c']])
    assert list(csv.reader(io.StringIO(file.getvalue(), newline=""))) == [
        ["a\r=1+1", "'=A1", "-2.5", 'say "b", c']
    ]


def test_the_longest_name_and_a_byte_that_is_no_character_are_written(tmp_path):
    path = tmp_path / ("x" * 250)
    write_whole(path, "caf\udce9")
    assert list(tmp_path.iterdir()) == [path] and path.read_text() == r"caf\udce9"


def test_a_numbered_question_starts_no_list_in_markdown():
    report = dtree.explain([["y", ["a"]], ["n", ["b"]], ["n", ["?"]]], ["10. Age"])
    assert "\n10\\. Age is unknown" in report.render("markdown")
