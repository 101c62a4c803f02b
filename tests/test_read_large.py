"""A large file gives the same data set, note and errors through pyarrow as without it."""

import random
import sys

import pytest
from test_read_csv import rows, saved

from dtree import DtreeError, read
from dtree.readers import sources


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
        data.reading.unknown_marks,
        caplog.messages,
    )
    return facts, not isinstance(data.classes, list)


THROUGH_ARROW = {
    "plain": (table(), {}),
    "blanks": (table(kg_3="", kg_250="?", late_9=""), {}),
    "early NA": (table(kg_3="NA", tint_5="NA"), {}),
    "late NA": (table(kg_250="NA", tint_5="NA"), {}),
    "late NaN": (table(kg_250="NaN"), {}),
    "stray word": (table(kg_250="heavy"), {}),
    "own marks": (table(kg_250="lost", kg_251="inf"), {"unknown": ["lost", "inf", "14"]}),
    "thousands": (table(kg_250='"1,200.5"'), {}),
    "padded": (table().replace(",", " , "), {}),
    "decimal commas": (table().replace(",", ";").replace(".", ","), {}),
    "title": ("Parcels\n\n" + table().replace("\n", "\r\n\r\n"), {}),
    "utf-16": (table(tint_250="青").encode("utf-16"), {}),
    "bom": (table().partition("\n")[2].encode("utf-8-sig"), {"header": False}),
    "code page": (table(tint_250="ö").encode("cp1252"), {"encoding": "cp1252"}),
    "roles": (table(), {"target": "kg", "label": "n", "weight": "late"}),
    "nominal": (table(n_250="007"), {"nominal": "n"}),
}
OTHERS = {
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
    monkeypatch.setattr(sources, "LARGE", 0)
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
    monkeypatch.setattr(sources, "LARGE", 0)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: terminal)
    assert len(read(saved(tmp_path, table()), quiet=True)) == 300
    assert ("Reading" in capsys.readouterr().err) == terminal
