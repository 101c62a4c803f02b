"""A large file gives the same data set, note and errors through pyarrow as without it."""

import os
import random
import sys

import pytest
from test_read_csv import rows, saved

from dtree import DtreeError, read
from dtree.readers import read as reader


def table(**cells):
    """300 rows, with the `cells` named as in `kg_250` replaced."""
    chance = random.Random(1)
    lines = ["n,kg,tint,late"]
    for at in range(300):
        row = {"n": at * 7, "kg": round(chance.gauss(0, 9), 2), "tint": chance.choice("rgb?"), "late": at % 2}
        lines.append(",".join(str(cells.get(f"{name}_{at}", cell)) for name, cell in row.items()))
    return "\n".join(lines) + "\n"


def outcome(path, options, caplog):
    caplog.clear()
    try:
        data = read(path, **options)
    except DtreeError as error:
        return str(error), None
    weights = None if data.weights is None else list(data.weights)
    facts = (
        data.attributes,
        data.target,
        rows(data),
        weights,
        data.labels,
        data.reading,
        data.ids,
        repr(data.amounts),
        caplog.messages,
    )
    return facts, not isinstance(data.classes, list)


THROUGH_ARROW = {
    "plain": (table(), {}),
    "blanks": (table(kg_3="", kg_250="?", late_9=""), {}),
    "early NA": (table(kg_3="NA", tint_5="NA"), {}),
    "late NA": (table(kg_250="NA", tint_5="NA"), {}),
    "late NaN": (table(kg_250="NaN"), {}),
    "ignored word": (table(kg_250="heavy"), {"ignore": "kg"}),
    "own marks": (table(kg_250="lost", kg_251="inf"), {"unknown": ["lost", "inf", "14"]}),
    "thousands": (table(kg_250='"1,200.5"'), {}),
    "padded": (table().replace(",", " , "), {}),
    "one padded number": (table(kg_250=" 1.5"), {}),
    "a padded start": (table(n_250=" 1"), {}),
    "a padded end": (table(late_250="1 "), {}),
    "a tab": (table(kg_250="1.5\t"), {}),
    "two words": (table(tint_250="pale blue"), {}),
    "needless quotes": (table(kg_250='"1.5"'), {}),
    "a loose accent": (table(tint_250="e\u0301"), {}),
    "an empty column": (table().replace("\n", ",\n"), {}),
    "decimal commas": (table().replace(",", ";").replace(".", ","), {}),
    "title": ("Parcels\n\n" + table().replace("\n", "\r\n\r\n"), {}),
    "utf-16": (table(tint_250="青").encode("utf-16"), {}),
    "bom": (table().partition("\n")[2].encode("utf-8-sig"), {"header": False}),
    "code page": (table(tint_250="ö").encode("cp1252"), {"encoding": "cp1252"}),
    "roles": (table(), {"target": "kg", "label": "n", "weight": "late"}),
    "nominal": (table(n_250="007"), {"nominal": "n"}),
}
OTHERS = {
    "stray word": table(kg_250="heavy"),
    "lines in a cell": table(tint_250='"a\r\nb"', kg_260="heavy"),
    "total": table() + "Total,12.5,,\n",
    "empty row": table(n_250="", kg_250="", tint_250="", late_250=""),
    "second header": table() + table(),
    "quote after a space": table(tint_250=' "r"'),
    "spaces": table().replace(",", " "),
    "ragged": table(kg_250="1,2"),
    "infinite": table(kg_250="1e999"),
    "open quote": table(late_299='"1'),
    "undeclared code page": table(tint_250="ö").encode("cp1252"),
}


@pytest.mark.parametrize("name", [*THROUGH_ARROW, *OTHERS])
def test_both_paths_agree(tmp_path, monkeypatch, caplog, name):
    content, options = THROUGH_ARROW.get(name) or (OTHERS[name], {})
    path = saved(tmp_path, content)
    small, _ = outcome(path, options, caplog)
    monkeypatch.setattr(reader, "LARGE", 0)
    quick, arrays = outcome(path, options, caplog)
    assert quick == small
    assert arrays or name in OTHERS


def test_a_file_of_several_blocks_with_and_without_pyarrow(tmp_path, monkeypatch, caplog):
    text = "".join(f"{at / 8},{'v' * 300}{at // 1000},{at % 3}\n" for at in range(14_000))
    path = saved(tmp_path, "x,kind,class\n" + text)
    quick = outcome(path, {}, caplog)
    monkeypatch.setitem(sys.modules, "dtree.readers.large", None)
    assert quick[1] and outcome(path, {}, caplog) == (quick[0], False)


@pytest.mark.parametrize("terminal", [True, False])
def test_only_a_terminal_gets_a_progress_bar(tmp_path, monkeypatch, capsys, terminal):
    monkeypatch.setattr(reader, "LARGE", 0)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: terminal)
    assert len(read(saved(tmp_path, table()), quiet=True)) == 300
    assert ("Reading" in capsys.readouterr().err) == terminal


def test_a_stray_quote_in_a_large_file_loses_no_row(tmp_path):
    lines = [f"{at},{'v' * 300},fine\n" for at in range(14_000)]
    for at in [9_000, 13_990]:
        path = saved(tmp_path, "".join(["n,kind,note\n", *lines[:at], '1,v,"see note\n', *lines[at:]]))
        with pytest.raises(DtreeError, match=f"line {at + 2}: .*quotation mark.* never closed"):
            read(path)


ODD_CELLS = [
    *[
        "",
        " ",
        "?",
        "NA",
        '"NA"',
        " NA",
        "NaN",
        "nan",
        "inf",
        "-",
        "#",
        "# x",
        "#1",
        "Total",
        "mean",
        "word",
        "é",
    ],
    *[
        '"',
        '"open',
        'shut"',
        '"a"b',
        '"a" ',
        ' "a"',
        '"a""b"',
        '"a\nb"',
        '"a\r\nb"',
        '""',
        '"1"',
        "\t1",
        "\tNA",
        "\x1a",
    ],
    *[
        "1.200",
        '"1,200"',
        '"3,5"',
        "1 200",
        "$4",
        "5%",
        "007",
        "+1",
        "1e3",
        "1e999",
        "0x1F",
        "1_0",
        "１",
        "1.",
        ".5",
    ],
    *[str(2**60), str(2**60 + 1), "2024-03-25", "01/02/2024", "true", "a,b", "a;b"],
]


def odd_file(chance):
    """A table of a few kinds of column, with some odd cells, rows and line ends."""
    separator = chance.choice(",,;\t")
    kinds = [
        lambda at: str(at * 3),
        lambda _: f"{chance.gauss(0, 9):.3f}",
        lambda _: f"{chance.random():.2f}".replace(".", "." if separator == "," else ","),
        lambda _: chance.choice("rgb"),
        lambda at: f"2024-01-{at % 28 + 1:02}",
    ]
    makers = chance.choices(kinds, k=chance.randint(2, 4))
    # Rows beyond the 200th are not in the sample from which the layout and the types are guessed.
    cells = [list("wxyz"[: len(makers)])] + [[make(at) for make in makers] for at in range(215)]
    for _ in range(chance.randint(0, 4)):
        row = cells[
            chance.choice([chance.randrange(4), chance.randrange(202, 216), chance.randrange(202, 216), -1])
        ]
        row[chance.randrange(len(row))] = chance.choice(ODD_CELLS)
    if chance.random() < 0.4:
        blanks = [""] * (len(makers) - 1)
        extra = chance.choice(
            [[], cells[0], *([first, *blanks] for first in ["", "Total", "# note", "A title"])]
        )
        cells.insert(chance.choice([0, 1, 210, len(cells)]), extra)
    end = chance.choice(["\n", "\n", "\r\n", "\r"])
    return end.join(map(separator.join, cells)) + chance.choice([end, end, ""])


def test_both_readers_agree_on_odd_files(tmp_path, monkeypatch, caplog):
    through_arrow = 0
    count = int(os.environ.get("DTREE_ODD_FILES", 150))
    for seed in range(count):
        chance = random.Random(seed)
        path = saved(
            tmp_path, odd_file(chance).encode(chance.choice(["utf-8", "utf-8", "utf-8-sig", "utf-16"]))
        )
        options = chance.choice(
            [{}, {}, {}, {"header": False}, {"decimal": ","}, {"unknown": "-"}, {"nominal": "w"}]
        )
        monkeypatch.setattr(reader, "LARGE", 10**9)
        small, _ = outcome(path, options | {"quiet": True}, caplog)
        monkeypatch.setattr(reader, "LARGE", 0)
        quick, arrays = outcome(path, options | {"quiet": True}, caplog)
        assert quick == small, seed
        through_arrow += bool(arrays)
    assert through_arrow > count / 3
