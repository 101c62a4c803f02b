"""A textbook's table works as it is printed: a first column that only names the rows labels them."""

from pathlib import Path

import pytest

import dtree
from dtree import DtreeError, learn, read
from dtree.methods.jobs import prepare

CASES = Path(__file__).parent / "fixtures" / "cases"
LABELLING = ["handout", "id3", "id3-ratio", "zhou", "cart"]
PEOPLE = ["Sarah", "Dana", "Alex", "Annie", "Emily", "Pete", "John", "Katie"]


def table(heading, cells):
    """The first column tells the class as well as `wet` does, and wins a tie."""
    half = len(cells) // 2
    wet = ["y"] * half + ["n"] * (len(cells) - half)
    return {heading: list(cells), "wet": wet, "late": ["no" if cell == "y" else "yes" for cell in wet]}


def written(tmp_path, columns, header=True):
    path = tmp_path / "table.csv"
    rows = [list(columns)] * header + list(zip(*columns.values(), strict=True))
    path.write_text("".join(",".join(map(str, row)) + "\n" for row in rows), encoding="utf-8")
    return path


def root(data, method="id3", **options):
    return learn(data, method=method, **options).to_list()[0]


def notes(caplog, word):
    return [message for message in caplog.messages if word in message]


@pytest.mark.parametrize("method", LABELLING)
@pytest.mark.parametrize(
    ("name", "first", "best"), [("numbered-rows", "Instance", "wet"), ("named-rows", "Example", "A2")]
)
def test_the_first_column_labels_the_rows_unless_kept(name, first, best, method, caplog):
    path = CASES / f"{name}.csv"
    assert root(path, method) == best
    assert notes(caplog, "keep") == [
        f"Method {method} will use {first} as the rows' names, and not test it; "
        f'to make it an attribute, read the table with keep="{first}".'
    ]
    assert learn(read(path, keep=first), method=method).attributes[0].name == first


@pytest.mark.parametrize(
    ("heading", "cells"),
    [
        *[
            (heading, range(1, 5))
            for heading in ["Day", "Tid", "RID", "ID", "No.", "S.No", "Sl. No.", "#", "编号", "Instance"]
        ],
        *[
            (heading, range(1, 31))
            for heading in ["Day", "Training Example", "ExampleNumber", "Patient #", "day_no"]
        ],
        ("编号", [1, 2, 3, 6, 7, 10, 14, 15, 16, 17]),
        ("Day", [1, 2, 8, 9, 11]),
        ("Day", [11, 12, 13, 14]),
        ("Customer", [101, 230, 377, 512]),
        ("Day", ["D1", "D2", "D8", "D9"]),
        ("Day", ["Mon", "Tue", "Wed", "Thu"]),
        ("Outing", ["X1", "X2", "X3", "X4"]),
        ("Outing", ["x₁", "x₂", "x₃", "x₄"]),
        ("Name", PEOPLE[:4]),
        ("Sunbather", PEOPLE[:5]),
        ("Vertebrate", ["human", "python", "salmon", "whale", "frog", "bat", "pigeon", "cat"]),
    ],
)
def test_what_names_rows(heading, cells, tmp_path):
    columns = table(heading, cells)
    assert root(columns) == root(written(tmp_path, columns)) == "wet"
    assert root(read(written(tmp_path, columns), nominal="all")) == "wet"


@pytest.mark.parametrize(
    ("heading", "cells"),
    [
        *[
            (heading, range(1, 11))
            for heading in ["x", "n", "age", "depth", "dose", "hours", "days", "hours per day"]
        ],
        ("atomic number", range(1, 11)),
        ("year", range(2001, 2011)),
        ("day", [0, 7, 14, 21, 28]),
        ("day", [1, 2, 30, 90]),
        ("day", range(1, 366)),
        ("sample", [0.5, 1.5, 2.5, 3.5]),
        ("Day", ["2024-01-01", "2024-01-02", "2024-01-03", "2024-01-04"]),
        ("Day", ["Mon", "Mon", "Tue", "Tue"]),
        ("colour", ["red", "green", "blue", "black"]),
        ("age", [f"{low}-{low + 9}" for low in range(0, 80, 10)]),
    ],
)
def test_what_describes_rows(heading, cells, tmp_path):
    assert root(written(tmp_path, table(heading, cells))) == heading


def test_a_file_with_no_header(tmp_path):
    path = written(tmp_path, table("", range(1, 7)), header=False)
    tree = learn(read(path, header=False), method="id3")
    assert tree.to_list()[0] == "c2"
    assert tree.predict([[7, "n"], [8, "y"]]) == tree.predict([["n", "no"], ["y", "no"]]) == ["yes", "no"]
    assert root(read(written(tmp_path, table("", [3, 4, 5, 7]), header=False), header=False)) == "c1"


def test_an_only_attribute_and_nested_lists_stay():
    assert root({"Day": [1, 2, 3, 4], "late": ["no", "no", "yes", "yes"]}) == "Day"
    examples = [
        [late, [day, wet]]
        for day, wet, late in zip(*table("Day", ["D1", "D2", "D3", "D4"]).values(), strict=True)
    ]
    assert root(examples, names=["Day", "wet"]) == "Day"


@pytest.mark.parametrize("method", ["c45", "auto"])
def test_c45_and_auto_keep_their_own_rules(method, caplog):
    assert root(CASES / "numbered-rows.csv", method) == "Instance"
    assert len(notes(caplog, 'label="Instance"')) == 1


def test_an_estimator_keeps_every_column():
    pandas = pytest.importorskip("pandas")
    estimators = pytest.importorskip("dtree.sklearn")
    frame = pandas.read_csv(CASES / "numbered-rows.csv")
    assert root(frame) == "wet"
    fitted = estimators.DTreeClassifier(method="id3").fit(frame.drop(columns="late"), frame["late"])
    assert fitted.feature_importances_[0] == 1


def test_rows_to_predict_come_with_the_label_or_without(tmp_path):
    learn(CASES / "numbered-rows.csv", method="id3").save(tmp_path / "model.json")
    tree = dtree.load(tmp_path / "model.json")
    for row in [
        {"wet": "n", "cold": "y", "hours": 2},
        {"Instance": "new", "wet": "n", "cold": "y", "hours": 2},
        ["n", "y", 2],
        ["n", "y", 2, "no"],
        [9, "n", "y", 2],
        [9, "n", "y", 2, "no"],
    ]:
        assert tree.predict([row]) == ["yes"]
    assert tree.predict(read(CASES / "numbered-rows.csv")) == ["no"] * 3 + ["yes"] * 5


def test_a_spare_number_among_numbers_is_not_guessed_at():
    tree = learn(CASES / "named-rows.csv", method="id3")
    assert tree.predict([["x6", 0, 0, 1]]) == ["0"]
    with pytest.raises(DtreeError, match="a label in front or the target at the end"):
        tree.predict([[6, 0, 0, 1]])


@pytest.mark.parametrize(
    "job",
    [
        lambda data, **options: dtree.explain(data, method="id3", **options),
        lambda data, **options: dtree.compare(data, **options),
        lambda data, **options: dtree.evaluate(data, method="cart", folds=2, by_leaves=True, **options),
        lambda data, **options: dtree.evaluate(
            data, method="id3", test=[{"wet": "y", "late": "no"}], **options
        ),
        lambda data, **options: dtree.grade(data, "(wet (y no) (n yes))", **options),
        lambda data, **options: learn(
            data, method="zhou", prune="pre", validation=[{"wet": "y", "late": "no"}], **options
        ),
    ],
)
def test_every_job_says_it_once(job, caplog):
    data = read(table("Day", range(1, 9)))
    job(data, quiet=True)
    assert not notes(caplog, "rows' names")
    job(data)
    assert len(notes(caplog, "rows' names")) == 1


def test_the_books_tree_is_graded_right():
    data = read(table("Day", ["D1", "D2", "D3", "D4"]))
    assert dtree.grade(data, "(wet (y no) (n yes))").correct
    assert dtree.explain(data, method="id3").render().count("Day") == 0
    assert prepare(data, "id3")[0].labels == ["D1", "D2", "D3", "D4"]


def test_each_compared_method_says_what_it_does_with_the_first_column(caplog):
    dtree.compare(read(table("Day", ["D1", "D2", "D3", "D4"]), quiet=True), methods=["c45", "id3", "cart"])
    assert [message.split(";")[0] for message in caplog.messages] == [
        "Method c45 may test Day like any other column",
        "Methods id3, cart will use Day as the rows' names, and not test it",
    ]
