"""CSV as people save it gives the clean file's data set, or a message that names the cause."""

import io
import subprocess
import sys
from pathlib import Path

import pytest

from dtree import DtreeError, read

CASES = Path(__file__).parent / "fixtures" / "cases"
CLEAN = "city,kg,sold\nKöln,1200.5,yes\nOslo,-2.25,no\nKöln,?,no\n"
ROWS = [("Köln", 1200.5, "yes"), ("Oslo", -2.25, "no"), ("Köln", None, "no")]


def rows(data):
    """The examples as tuples of values with the class last, and None for unknown."""
    pairs = zip([*data.attributes, data.target], [*data.columns, data.classes], strict=True)
    columns = [
        [None if code != code else code if values is None else values[int(code)] for code in column]
        for (_, values, *_), column in pairs
    ]
    return list(zip(*columns, strict=True))


def saved(folder, content, name="data.csv"):
    # Writing over a file makes some file systems wait for the disk.
    (folder / name).unlink(missing_ok=True)
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder / name


def with_kg(first, second):
    return CLEAN.replace("1200.5", first).replace("-2.25", second)


SPELLINGS = {
    "clean": CLEAN,
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "decomposed accents": CLEAN.replace("ö", "o\u0308"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "no last newline": CLEAN.strip(),
    "semicolons": CLEAN.replace(",", ";"),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "german thousands": CLEAN.replace(",", ";").replace(".", ",").replace("1200", "1.200"),
    "bars": CLEAN.replace(",", "|"),
    "aligned": CLEAN.replace(",", "   "),
    "aligned with decimal commas": CLEAN.replace(",", " ").replace(".", ","),
    "markdown": "".join(
        f"|{line}|\n" for line in CLEAN.replace("sold", "sold\n---,---:,---").split()
    ).replace(",", "|"),
    "padded": CLEAN.replace(",", " , "),
    "quote after a space": CLEAN.replace(",yes", ', "yes"'),
    "sep line": "sep=:\n" + CLEAN.replace(",", ":"),
    "title": "Parcels\n" + CLEAN,
    "padded title": "Parcels,,\n,,\n" + CLEAN,
    "title with a comma": "Parcels, 2024\n\n" + CLEAN,
    "lines of particulars": "Report,Q1,\nBy,Al,\n,,\n" + CLEAN,
    "comment as wide as the table": "# by Al, Bo, Cy\n" + CLEAN,
    "comments": "# made up\n" + CLEAN.replace("Oslo", "# checked\nOslo"),
    "units": CLEAN.replace("sold\n", "sold\n,(kg),\n"),
    "empty rows": CLEAN.replace("\n", "\n\n,,\n"),
    "empty columns": "".join(f",{line},,\n" for line in CLEAN.splitlines()),
    "trailing commas": CLEAN.replace("no\n", "no,\n"),
    "total": CLEAN + "Total,1198.25,\n",
    "footnote": CLEAN + "\nSource: our own books\n",
    "second header": CLEAN.replace("Oslo", "city,kg,sold\nOslo"),
    "thousands": with_kg('"1,200.5"', "-2.25"),
    "spaced thousands": with_kg("1\u00a0200.5", "\u22122.25"),
    "currency": with_kg('"$1,200.50"', "($2.25)"),
    "percent": with_kg("1200.5%", "-2.25 %"),
    "full width": with_kg("１２００．５", "2.25-"),
    "spreadsheet error": CLEAN.replace("?", "#N/A"),
}


@pytest.mark.parametrize("name", SPELLINGS)
def test_every_spelling_gives_the_clean_table(tmp_path, name):
    data = read(saved(tmp_path, SPELLINGS[name]))
    assert (data.names, data.target.name, rows(data)) == (["city", "kg"], "sold", ROWS)


@pytest.mark.parametrize(
    "content, options, message",
    [
        ("", {}, "no rows"),
        ("a,b\n", {}, "no rows"),
        ("a\n1\n2\n", {}, "one column.*give separator="),
        ("a,b,a\n1,2,3\n", {}, "line 1: more than one column is named 'a'"),
        (CLEAN + "\nOslo,1\n", {}, "line 6: this row has 2 cells, but the header has 3"),
        (CLEAN + "Lee, Sons,1,no\n", {}, "line 5: .*quotation marks"),
        (CLEAN + 'Oslo,1,"no\nOslo,2,no\n', {}, "line 5: a quotation mark is never closed"),
        (CLEAN + "x" * 200_000 + ",1,no\n", {}, "line 5: a cell is longer"),
        (with_kg("1", "-inf"), {}, "line 3: 'kg' is infinite"),
        (with_kg("1e999", "1"), {}, "line 2: 'kg' is infinite"),
        (with_kg("1", '"1,200"'), {}, "line 3: 'kg' holds '1,200'.*decimal=.,. or decimal="),
        (CLEAN.encode("cp1252"), {}, 'line 2: .*encoding="cp1252"'),
        (CLEAN, {"encoding": "hex"}, "encoding 'hex' is no known"),
        (CLEAN.encode("cp1252"), {"encoding": "ascii"}, "line 2: .*not ascii, as encoding=\"ascii\" says"),
        (CLEAN.encode("utf-16"), {"encoding": "cp1252"}, "no lines.*is encoding=\"cp1252\" right"),
        (b"ab,c\n1,22\n", {"encoding": "utf-16-le"}, "no lines.*is encoding=\"utf-16-le\" right"),
        (CLEAN.replace("sold\n", "sold\nname,mass,flag\n"), {}, "line 2: .*second header row"),
        (CLEAN + 'Oslo,1,"no\nOslo,2,no\nOslo,3,"no"\n', {}, "line 5: a quotation mark is never closed"),
        (CLEAN + "#1 depot,3\n", {}, "line 5: this row has 2 cells"),
        ("a,kg,n\nx,1,4\ny,2,5\nTotal,7,1\n", {}, "line 4: .*may be a total"),
        ("a,,kg\np,q,heavy\nr,s,1\nt,u,2\n", {}, "line 1: this row or line 2 may be the header"),
        ('[{"a": 1, "b": 2}]', {}, "JSON"),
        ("0,1,yes\n3,4,no\n5,6,yes\n", {}, "line 1: .*header=False"),
        (CLEAN, {"target": "sol"}, "for target, .*did you mean 'sold'"),
        (CLEAN, {"target": "kg", "ignore": "kg"}, "cannot be the class"),
        (CLEAN, {"separator": ",,"}, " separator must be"),
        (CLEAN, {"decimal": ";"}, "^decimal must be"),
        (CLEAN, {"weight": "kg"}, "line 3: the weight is '-2.25'"),
        (with_kg("1", "2"), {"weight": "kg"}, "line 4: the weight is '\\?'"),
        ("a,w,c\nx,0,y\n", {"weight": "w"}, "every weight is zero"),
        ("a,c\nx,\ny,?\n", {}, "no row has a class"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_refusals_name_the_place_and_the_cause(tmp_path, content, options, message):
    with pytest.raises(DtreeError, match=message):
        read(saved(tmp_path, content), **options)


def test_a_missing_file_or_a_folder_is_named(tmp_path):
    for path in [tmp_path / "absent.csv", tmp_path]:
        with pytest.raises(DtreeError, match=path.name):
            read(path)


def test_options_settle_what_is_ambiguous(tmp_path):
    assert rows(read(saved(tmp_path, CLEAN.encode("cp1252")), encoding="cp1252")) == ROWS
    path = saved(tmp_path, "a;c\n1,200;x\n3;y\n")
    assert read(path, decimal=",").columns == [[1.2, 3]]
    assert read(path, decimal=".").columns == [[1200, 3]]


def test_one_column_settles_the_decimal_mark_for_the_others(tmp_path):
    assert read(saved(tmp_path, "a;b;c\n1.200;0,5;x\n3;1,5;y\n")).columns == [[1200, 3], [0.5, 1.5]]


def test_columns_with_no_header_go_by_name_or_number(tmp_path):
    data = read(saved(tmp_path, "a 1 5 x\nb 2 6 y\n", "rows.data"), 1, ignore="c4", nominal=["2"])
    assert (data.names, rows(data)) == (["c2", "c3"], [("1", 5, "a"), ("2", 6, "b")])


@pytest.mark.parametrize("header", ["a,b,class", "0,1,class", "2023,2024,class", "(kg),b,class"])
def test_a_header_may_resemble_its_values(tmp_path, header):
    assert read(saved(tmp_path, header + "\na,b,yes\nb,a,no\n", "a.txt")).names == header.split(",")[:2]


def test_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(CLEAN.encode("utf-16"))))
    assert rows(read("-")) == ROWS


def test_na_is_unknown_only_in_a_file_that_has_it_among_numbers(tmp_path):
    assert read(CASES / "none-and-spaces.csv").attributes[0].values == ("None", "Some", "NA")
    data = read(saved(tmp_path, "a,b,c\n1,NA,x\nNA,None,y\n"))
    assert (rows(data), data.reading.unknown_marks) == ([(1, None, "x"), (None, "None", "y")], ("NA",))


def test_the_users_marks_for_unknown(tmp_path):
    data = read(saved(tmp_path, "a,b,c\n-9.0,lost,x\nlost,p,y\n2,q,y\n"), unknown=["lost", -9])
    assert rows(data) == [(None, None, "x"), (None, "p", "y"), (2, "q", "y")]


def test_text_stays_text(tmp_path):
    data = read(saved(tmp_path, "code,c\n007,0\n7,1\n"), nominal="code")
    assert rows(data) == [("007", "0"), ("7", "1")]
    odd = read(CASES / "odd-characters.csv")
    assert odd.attributes[0].values == ("Lee, Sons", "Mo's", '6" nail', "x\\y (z);", "青 茶")


def test_rows_of_no_weight_leave_no_trace(tmp_path):
    path = saved(tmp_path, "who,a,c,w\nAl,word,x,0\nBo,1,y,2\nCy,2,x,0.5\n")
    data = read(path, label="who", weight="w")
    assert (rows(data), data.target.values) == ([(1, "y"), (2, "x")], ("y", "x"))
    assert (data.weights, data.labels) == ([2, 0.5], ["Bo", "Cy"])


@pytest.mark.parametrize(
    "content, remark",
    [
        (CLEAN, "3 rows; the class is sold (yes, no). Numeric: kg. Nominal: city."),
        (CLEAN + "Oslo,heavy,no\n", "kg is nominal because of 'heavy' (line 5)"),
        (CLEAN + "OSLO,1,no\n", "'Oslo' and 'OSLO'"),
        (CLEAN + "Oslo,1,\n", "no class in 1 row"),
        (with_kg("5%", "0.5"), "mixed units"),
        (with_kg("007", "12"), "written like '007'"),
        ("day,c\n2024-01-02,x\n2024-01-03,y\n", "Dates and times: day"),
        ((CASES / "id-column.csv").read_text(), "ticket looks like an id"),
        (SPELLINGS["currency"], "written like '$1,200.50'"),
        (SPELLINGS["title"], "Line 1, 'Parcels', is left out as a title"),
        (SPELLINGS["total"], "Line 5, 'Total 1198.25', is left out as a total"),
    ],
    ids=lambda value: value[-20:],
)
def test_the_note_says_what_deserves_a_look(tmp_path, caplog, content, remark):
    read(saved(tmp_path, content), quiet=True)
    assert not caplog.messages
    read(saved(tmp_path, content))
    [note] = caplog.messages
    assert remark in note


def test_a_small_file_loads_no_other_reader():
    script = f"import dtree, sys; dtree.read({str(CASES / 'churn.csv')!r}); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=CASES.parents[2], text=True).split()
    assert not {"numpy", "pyarrow", "dtree.readers.declared", "dtree.readers.sexp"} & set(loaded)


def test_a_row_of_group_headings_is_not_the_header(tmp_path):
    path = tmp_path / "grouped.csv"
    path.write_text("Details,Values,\nroom,heat,ok\na,10,yes\nb,30,no\na,12,yes\n")
    data = read(path)
    assert (data.names, data.target.name, data.columns[1]) == (["room", "heat"], "ok", [10, 30, 12])


def test_a_header_with_a_blank_name_is_kept(tmp_path, caplog):
    assert read(CASES / "blank-name.csv").names == ["name", "c2", "age"]
    assert "age is nominal because of 'old' (line 2)" in caplog.text
    body = "bob,red,old,1,yes\ncy,red,tall,2,no\nbob,blue,old,3,yes\n"
    for header in ["name,,age,n,y", ",,,,y", "name,,,,y", "Parcels,,,,\nname,,age,n,y"]:
        data = read(saved(tmp_path, f"{header}\n{body}"))
        assert (len(data), data.target.name) == (3, "y")


@pytest.mark.parametrize(
    "last, size", [("mean,2,,1", 4), ("sum,5,,", 4), ("Mean,3,,0.667", 3), ("Sum,9,,2", 3), ("Total,8,,", 3)]
)
def test_a_last_row_is_a_total_only_if_it_cannot_be_data(tmp_path, last, size):
    assert (
        len(read(saved(tmp_path, f"style,size,note,y\nkind,1,,0\ncalm,2,x,1\nkind,6,,1\n{last}\n"))) == size
    )
    assert len(read(CASES / "mean-row.csv")) == 7


def test_the_note_shows_classes_short_and_on_one_line(tmp_path, caplog):
    read(saved(tmp_path, f'x,y\n1,"two\nlines"\n2,{"long " * 500}end\n3,plain\n'))
    [said] = caplog.messages
    assert "y ('two\\nlines', 'long long" in said and "..., plain). Numeric: x." in said
