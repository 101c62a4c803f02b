"""ARFF, C4.5 and s-expression files, the public data sets, and damaged copies of them all."""

import csv
import random
import re
from collections import Counter
from contextlib import suppress

import pytest
from test_read_csv import CASES, SPELLINGS, rows, saved

from dtree import DtreeError, read
from dtree.data.dataset import Attribute
from dtree.readers.read import conform

ARFF = r"""@relation r
@attribute mark {'?', b, unused}
@attribute "the note" string
@attribute day date "yyyy-MM-dd"
@attribute class{no,yes}
@data
'?','50\% {off}',2024-01-02,yes,{2.5}  % a remark
?,'7',?,no
b,x,?,no,{0}
{1 'a, b', 2 2024-01-03}, {3}
"""
NAMES = "yes, no. | classes\n\nsize: continuous.\nrow: ignore.\ntint: dark red,\n  a\\,b, pale.\n"
DATA = "1.5, 1, dark  red, no.| first\n\n?, 2, a\\,b, yes\n"
HANDOUT = """; A remark (with a parenthesis
(define names
  '(color legs))
(define tdata
  '((dear (red 4))
    (cheap ("sky blue" ?))))
(define weighted-tdata
  (map (lambda (x) (cons 1 x)) tdata))
"""


def test_arff_quirks():
    assert rows(read(CASES / "quirks.arff")) == [
        ("big, flat", 2.5, "yes"),
        ("kid's", None, "no"),
        ("tube", 1, "no"),
        ("big, flat", 4, "yes"),
    ]


def test_arff_keeps_declarations_weights_and_a_quoted_question_mark(tmp_path):
    data = read(saved(tmp_path, ARFF, "no-suffix"))
    assert rows(data) == [
        ("?", "50% {off}", 19724, "yes"),
        (None, "7", None, "no"),
        ("?", "a, b", 19725, "no"),
    ]
    assert (data.attributes[0].values, data.target.values) == (("?", "b", "unused"), ("no", "yes"))
    assert data.weights == [2.5, 1, 3]


@pytest.mark.parametrize("suffix", ["names", "data", "test"])
def test_any_of_c45s_files_finds_the_others(tmp_path, suffix):
    for name, content in {"names": NAMES, "data": DATA, "test": DATA}.items():
        saved(tmp_path, content, f"toy.{name}")
    data = read(tmp_path / f"toy.{suffix}")
    assert rows(data) == [(1.5, "dark red", "no"), (None, "a,b", "yes")]
    assert (data.attributes[1].values, data.target.values) == (("dark red", "a,b", "pale"), ("yes", "no"))


@pytest.mark.parametrize(
    "name, content",
    [
        ("a.scm", HANDOUT),
        ("a.txt", HANDOUT),
        ("a.rkt", "#lang racket\n#| two\nlines |#" + HANDOUT),
        ("a.hy", '(setv names ["color" "legs"]  tdata \'((dear (red 4)) (cheap ("sky blue" ?))))'),
        ("a.lisp", "(defvar n (quote (color legs))) (setq d '((dear (red 4)) (cheap (|sky blue| ?))))"),
        ("a.dat", '(color legs)\n((p1 dear (red 4))\n (p2 cheap ("sky blue" ?)))'),
        ("a.sexp", '((color legs) (dear (red 4)) (cheap ("sky blue" ?)))'),
    ],
)
def test_s_expressions(tmp_path, name, content):
    data = read(saved(tmp_path, content, name))
    assert (data.names, data.target.name) == (["color", "legs"], "class")
    assert rows(data) == [("red", 4, "dear"), ("sky blue", None, "cheap")]


def test_a_names_file_of_prose_is_passed_over_with_a_note(tmp_path, caplog):
    saved(tmp_path, "1. Title: a study.\n", "toy.names")
    assert rows(read(saved(tmp_path, "1,yes\n", "toy.data"))) == [(1, "yes")]
    assert "toy.names is no C4.5 schema" in caplog.text


def test_an_attribute_may_be_called_class(tmp_path):
    data = read(saved(tmp_path, "'(class) '((yes (first)) (no (crew)))", "a.scm"))
    assert (data.names, data.target.name) == (["class"], "(class)")


def test_a_declared_number_has_a_decimal_point(tmp_path):
    saved(tmp_path, "p, q.\na: continuous.\n", "a.names")
    for name, head in [("a.arff", "@attribute a real\n@attribute y {p,q}\n@data\n"), ("a.data", "")]:
        assert read(saved(tmp_path, head + "1.200,p\n950,q\n", name)).columns == [[1.2, 950]]


def test_atoms_are_never_rewritten(tmp_path):
    data = read(saved(tmp_path, "(p #t (007 1,2 nil))\n(q >50K. (7 a.b t))", "a.dat"), nominal=1)
    assert (rows(data), data.labels) == (
        [("007", "1,2", "nil", "#t"), ("7", "a.b", "t", ">50K.")],
        ["p", "q"],
    )


def test_a_leading_number_is_a_label_or_a_weight_as_the_user_says(tmp_path):
    path = saved(tmp_path, "((1/4 yes (a)) (2 no (b)))", "a.scm")
    assert read(path, label="any").labels == ["1/4", "2"]
    assert read(path, weight="any").weights == [0.25, 2]
    with pytest.raises(DtreeError, match='label="NAME" or weight="NAME"'):
        read(path)


@pytest.mark.parametrize(
    "name, content, message",
    [
        ("a.arff", ARFF.replace("?,'7'", "c,'7'"), "line 8: 'c' is not among the declared values of 'mark'"),
        ("a.arff", ARFF.replace("'7',", ""), "line 8: this row has 3 values"),
        ("a.arff", ARFF.replace("'7'", "'7"), "line 8: the quotation mark"),
        ("a.arff", ARFF.replace("{1 ", "{4 "), "line 10: a sparse row"),
        ("a.arff", ARFF.replace("{2.5}", "{-1}"), "line 7: the weight"),
        ("a.arff", ARFF.replace("string", "real"), "line 7: 'the note' holds"),
        ("a.arff", ARFF.replace("string", "relational"), "line 3: an attribute needs"),
        ("a.arff", ARFF.replace("day date", "mark date"), "more than one column is named 'mark'"),
        ("a.arff", "@attribute a real\n" * 20_000 + "@data\n" + "{}\n" * 20_000, "limit"),
        ("a.names", "1. Title: a study.\n2. Sources: some.\n", "no C4.5 schema"),
        ("a.scm", HANDOUT.replace("red 4", "red"), "line 5: this example has 1 value"),
        ("a.scm", HANDOUT.replace("(cheap", "(1 cheap"), "line 6: examples must all be"),
        ("a.scm", HANDOUT.replace("?))))", "?)))"), "line 4: .*never closed"),
        ("a.scm", HANDOUT + ")", "line 9: this \\) closes nothing"),
        ("a.scm", "(" * 100_000, "nested more than 100 deep"),
        ("a.scm", "(define tdata (load-them))", "no list of examples"),
    ],
    ids=lambda value: value[:20],
)
def test_refusals(tmp_path, name, content, message):
    with pytest.raises(DtreeError, match=message):
        read(saved(tmp_path, content, name))


@pytest.mark.parametrize("suffix", ["csv", "arff", "scm", "names", "data"])
def test_damaged_files_raise_only_our_error(tmp_path, suffix):
    chance = random.Random(suffix)
    tables = [text for text in SPELLINGS.values() if isinstance(text, str)]
    seeds = {"csv": tables, "arff": [ARFF], "scm": [HANDOUT, "((1 a (b)) (2 c (d)))"], "names": [NAMES]}
    scraps = [*"()[]{}'\"\\,;:.|%#?@ \t\n\r\0-0²٣", "", "", "", "1e999", "NA", "()", "\n\n", "Total"]
    model = read(saved(tmp_path, SPELLINGS["clean"]), quiet=True)
    saved(tmp_path, NAMES, "a.names")
    saved(tmp_path, DATA, "a.data")
    for _ in range(400):
        text = chance.choice(seeds.get(suffix, [DATA]))
        for _ in range(chance.randint(1, 4)):
            at = chance.randint(0, len(text))
            text = text[:at] + chance.choice(scraps) + text[at + chance.choice([0, 0, 1, 3, 20]) :]
        path = saved(tmp_path, text, f"a.{suffix}")
        options = chance.choice([{}, {}, {}, {"header": False}, {"weight": "kg"}, {"decimal": ","}])
        with suppress(DtreeError):
            model = read(path, **options)
        with suppress(DtreeError):
            conform(path, model.attributes, chance.choice([None, model.target]), **options)


def test_public_arff_files(shared):
    paths = sorted(shared.glob("data/arff/*.arff"))
    assert len(paths) == 31
    for path in paths:
        head, body = re.split(r"(?im)^@data", path.read_text())
        lines = [line for line in body.splitlines() if line.strip() and not line.startswith("%")]
        data = read(path, quiet=True)
        assert (len(data), len(data.attributes) + 1) == (len(lines), len(re.findall(r"(?im)^@attr", head)))
        some = range(0, len(lines), 37)
        for at, row in zip(some, rows(data.take(some)), strict=True):
            assert_same(row, [cell.strip() for cell in lines[at].split(",")], path)


def assert_same(row, cells, path):
    for value, cell in zip(row, cells, strict=True):
        text = cell.strip("'")
        expected = None if cell in ("?", "") else float(text) if isinstance(value, float) else text
        assert value == expected, path


def test_public_tables(shared):
    paths = [
        path for kind in ["csv", "c45", "textbook", "uci"] for path in sorted(shared.glob(f"data/{kind}/*"))
    ]
    assert len(paths) == 35
    for path in paths:
        lines = path.read_text(encoding="utf-8").strip().splitlines() if path.suffix != ".arff" else []
        if path.suffix == ".csv":
            table = [["?" if cell == "NA" else cell.strip() for cell in row] for row in csv.reader(lines[1:])]
        elif path.suffix in (".data", ".test"):
            bare = [line.partition("|")[0].strip().rstrip(".") for line in lines]
            table = [re.split(r"\s*,\s*" if "," in line else r"\s+", line) for line in bare if line]
        else:
            continue
        for row, cells in zip(rows(read(path, quiet=True)), table, strict=True):
            assert_same(row, cells, path)


def test_known_facts_of_the_public_sets(shared):
    penguins = read(shared / "data/csv/penguins.csv", "species")
    assert Counter(row[-1] for row in rows(penguins)) == {"Adelie": 152, "Gentoo": 124, "Chinstrap": 68}
    assert [name for name, values, *_ in penguins.attributes if values] == ["island", "sex"]
    assert (
        Attribute("Pat", ("Some", "Full", "None")) in read(shared / "data/textbook/restaurant.csv").attributes
    )
    assert Attribute("TBG") in read(shared / "data/arff/hypothyroid.arff").attributes
    assert read(shared / "data/c45/golf.names").target.values == ("Play", "Don't Play")
    assert read(shared / "data/c45/monk1.names").attributes[0] == Attribute("attribute#1", ("1", "2", "3"))


def test_arff_with_spaces_between_values(tmp_path):
    assert rows(read(CASES / "spaces.arff")) == [(1, "u", "p"), (2, "v", "q")]
    text = "@attribute a {'x y' z}\n@attribute d date dd/MM/yyyy\n@attribute k {p q}\n"
    text += "@data\n'x y' 02/01/1970, q {2}\n"
    assert rows(read(saved(tmp_path, text, "a.arff"))) == [("x y", 1, "q")]


def test_the_names_file_of_c5(tmp_path):
    data = read(CASES / "c5-target.names")
    assert (data.names, data.target.name, rows(data)[0]) == (["a", "b"], "k", (1, "u", "p"))
    names = "k. | the target\nsize: [ordered] s, m, l.\nk: p, q.\n"
    names += "day: date.\nwho: label.\ncase weight: continuous.\n"
    saved(tmp_path, "l,p,1970/01/03,Al,2\ns,q,?,Bo,1\n", "a.data")
    data = read(saved(tmp_path, names, "a.names"))
    assert data.attributes == [
        Attribute("size", None, "ordered", ("s", "m", "l")),
        Attribute("day", None, "date"),
    ]
    assert (rows(data), data.counts) == ([(2, 2, "p"), (0, None, "q")], [2, 1])
    for text, message in [
        (names + "big := size > m.\n", "formula"),
        ("kk.\nk: p, q.\na: continuous.\n", "no C4.5"),
    ]:
        saved(tmp_path, text, "a.names")
        with pytest.raises(DtreeError, match=message):
            read(tmp_path / "a.data")
