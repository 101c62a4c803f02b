"""Columns as people have them: dates, orders, booleans, percents, counts and targets that are numbers."""

import gzip
import random
from datetime import UTC, date, datetime, time, timedelta, timezone
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from helpers import CASES, case
from pyarrow import parquet
from test_read_csv import CLEAN, ROWS, rows, saved

import dtree
from dtree import DtreeError, read
from dtree.data.dataset import Attribute
from dtree.data.ids import id_columns
from dtree.data.kinds import cut_text, moment, neat_cut
from dtree.data.task import for_task
from dtree.readers.read import conform
from dtree.sklearn import DTreeClassifier

DAYS = [date(2024, 3, 25), date(2023, 12, 1), date(2024, 1, 2)]
ORDINALS = [day.toordinal() - date(1970, 1, 1).toordinal() for day in DAYS]
SIZES = ["xs", "s", "m", "l", "xl", "xxl"]


def column(folder, cells, name="a", **options):
    """The data set of a file whose one attribute has these cells."""
    text = f"{name};y\n" + "".join(f"{cell};{'pq'[at % 2]}\n" for at, cell in enumerate(cells))
    return read(saved(folder, text), **options)


def query(folder, data, cells, **options):
    path = saved(folder, "a;z\n" + "".join(f"{cell};0\n" for cell in cells), "query.csv")
    return conform(path, data.attributes, reading=data.reading, **options).columns[0]


@pytest.mark.parametrize(
    "form",
    "%Y-%m-%d|%Y/%m/%d|%d/%m/%Y|%m/%d/%Y|%m/%d/%y|%d.%m.%Y|%d-%b-%y|%d %B %Y|%b %d, %Y|%a, %d %b %Y|"
    "%Y年%m月%d日|%Y-%m-%d 00:00:00|%Y-%m-%dT00:00:00Z|%m/%d/%Y 12:00 AM".split("|"),
)
def test_spellings_of_dates_agree(tmp_path, form):
    data = column(tmp_path, [day.strftime(form) for day in DAYS])
    assert (data.attributes, data.columns) == ([Attribute("a", None, "date")], [ORDINALS])


@pytest.mark.parametrize(
    "cells, kind, numbers",
    [
        (["1970-01-02 01:00", "1970-01-01T02:00:00.25+01:00"], "datetime", [90000, 3600.25]),
        (["09:30", "1:15 PM", "12:00:30 am"], "time", [34200, 47700, 30]),
        (["09:30:00", "36:00:00", "-1 day, 23:00:00"], "duration", [34200, 129600, -3600]),
        (["1h 30m", "2 days", "PT45S", "90 minutes"], "duration", [5400, 172800, 45, 5400]),
    ],
)
def test_times_and_durations(tmp_path, cells, kind, numbers):
    data = column(tmp_path, cells)
    assert (data.attributes[0].kind, data.columns) == (kind, [numbers])


@pytest.mark.parametrize(
    "cells", [["1.2.10", "1.3.11"], ["5m", "7m"], ["10-19", "20-29"], ["2024-02-30", "x1"]]
)
def test_what_only_resembles_a_date_stays_nominal(tmp_path, cells):
    assert column(tmp_path, cells).attributes[0].values == tuple(cells)


def test_day_and_month_are_never_guessed(tmp_path):
    with pytest.raises(
        DtreeError, match="line 2: 'a' holds '01/02/1970'.*date_order=.dmy. or date_order=.mdy."
    ):
        column(tmp_path, ["01/02/1970", "01/03/1970"])
    assert column(tmp_path, ["01/02/1970", "01/03/1970"], date_order="mdy").columns == [[1, 2]]
    british, iso = column(tmp_path, ["13/01/1970", "01/02/1970"]), column(tmp_path, DAYS)
    assert query(tmp_path, british, ["01/02/1970", "1970-01-05 23:00"]) == [31, 4]
    assert query(tmp_path, iso, ["13/01/1970"]) == [12]
    for data, cells in [(british, ["01/02/1970", "01/13/1970"]), (iso, ["01/02/1970", "13/01/1970"])]:
        with pytest.raises(DtreeError, match="line 2: .*date_order=.dmy. or date_order=.mdy."):
            query(tmp_path, data, cells)
    with pytest.raises(DtreeError, match="line 3: 'a' holds 'soon', where a date is needed"):
        query(tmp_path, iso, ["1970-01-01", "soon"])


FRAMES = {
    "dicts": dict,
    "pandas": pd.DataFrame,
    "pandas arrow": lambda columns: pa.table(columns).to_pandas(types_mapper=pd.ArrowDtype),
    "polars": pl.DataFrame,
    "arrow": pa.table,
}


@pytest.mark.parametrize("make", FRAMES)
def test_pythons_dates_and_times(make):
    east = timezone(timedelta(hours=2))
    columns = {
        "day": [date(1970, 1, 3), None],
        "naive": [datetime(1970, 1, 1, 0, 1, 0, 500), None],
        "aware": [datetime(1970, 1, 1, 3, tzinfo=east).astimezone(UTC), None],
        "clock": [time(1, 30), None],
        "span": [timedelta(days=1, seconds=2), None],
        "price": [Decimal("1.10"), None],
        "y": ["p", "q"],
    }
    data = read(FRAMES[make](columns))
    assert [each.kind for each in data.attributes] == "date datetime datetime time duration number".split()
    expected = [(2, 60.0005, 3600, 5400, 86402, 1.1, "p"), (*[None] * 6, "q")]
    assert rows(data) == rows(conform(FRAMES[make](columns), data.attributes, data.target)) == expected


@pytest.mark.parametrize("kind", ["date", "datetime", "time", "duration"])
def test_a_neat_cut_divides_the_values_and_reads_back(kind):
    chance, attribute = random.Random(kind), Attribute("a", None, kind)
    for _ in range(300):
        unit = 1 if kind == "date" else chance.choice([1, 1000, 10**6])
        start = (
            chance.randrange(40_000 * unit)
            + {"datetime": 17 * 10**8, "duration": -20_000}.get(kind, 0) * unit
        )
        low, high = start / unit, (start + chance.choice([1, 2, 7, 5000])) / unit
        cut = neat_cut(attribute, low, high)
        assert low <= cut < high
        assert moment(cut_text(attribute, cut))[1] == cut * (86400 if kind == "date" else 1)


def test_dates_are_cut_and_shown_as_dates():
    tree = dtree.learn(case("dates"))
    assert tree.leaves == 2 and "joined <= 2024-0" in repr(tree)
    assert tree.predict(CASES / "dates.query.csv") == ["old", "old", "new"]
    answers = [dtree.classify(tree.to_list(), ["joined"], [day]) for day in ["5 Nov 2023", date(2024, 9, 30)]]
    assert answers == ["old", "new"]


def test_an_ordered_category_is_cut_in_its_order(tmp_path, caplog):
    sizes = [size for size in SIZES if size != "xl"] * 8
    columns = {"size": sizes, "y": ["big" if SIZES.index(size) > 2 else "small" for size in sizes]}
    frame = pd.DataFrame(columns).astype({"size": pd.CategoricalDtype(SIZES, ordered=True)})
    frame.to_csv(tmp_path / "a.csv", index=False)
    frame.to_parquet(tmp_path / "a.parquet")
    for data in [
        read(frame),
        read(pa.table(frame)),
        read(tmp_path / "a.csv", ordered="size=" + ",".join(SIZES)),
        read(columns, ordered={"size": SIZES}),
    ]:
        tree = dtree.learn(data)
        assert tree.predict([[size] for size in SIZES]) == ["small"] * 3 + ["big"] * 3
        assert dtree.classify(tree.to_list(), ["size"], ["xl"]) == "big"
    assert read(tmp_path / "a.parquet").attributes[0].kind == "ordered"
    assert tree.predict_proba([["huge"]]) == tree.predict_proba([[None]])
    assert "huge has no place in the order of size" in caplog.text
    with pytest.raises(DtreeError, match="line 2: 'xs' is not among the declared values of 'size'"):
        read(tmp_path / "a.csv", ordered="size=s,m,l,xxl")


def test_booleans_match_however_they_are_written(tmp_path):
    assert dtree.learn(case("flags")).predict(CASES / "flags.query.csv") == ["in", "out"] * 3
    cells = ["true", "NO", "t", "0", "Yes"]
    assert query(tmp_path, column(tmp_path, [1, 0]), cells) == [1, 0, 1, 0, 1]
    assert query(tmp_path, column(tmp_path, ["n", "y"]), cells) == [1, 0, 1, 0, 1]
    assert query(tmp_path, column(tmp_path, ["M", "F"]), ["0"]) == [2]
    assert column(tmp_path, ["yes", "FALSE", "1", "no"]).columns == [[0, 1, 0, 1]]


def test_percents_and_plain_numbers_are_not_mixed(tmp_path):
    tree = dtree.learn(case("percent"))
    for source in [CASES / "percent.query.csv", [{"used": 0.35}], pd.DataFrame({"used": [0.35]})]:
        with pytest.raises(DtreeError, match="'used' holds '?0.35.*percent"):
            tree.predict(source)
    assert tree.predict([["1%"]]) == tree.predict(case("percent"))[:1] == ["low"]
    with pytest.raises(DtreeError, match="'35%', but training had no percent"):
        query(tmp_path, column(tmp_path, [0.1, 0.5]), ["35%"])


@pytest.mark.parametrize("trained", [["0.5", "2.5"], ["0,5", "2,5"], ["1", "2"]])
@pytest.mark.parametrize("cell", ["1.200", "1,200"])
def test_a_number_has_one_reading_whatever_stands_beside_it(tmp_path, trained, cell):
    data, answers = column(tmp_path, trained), set()
    for others in [[], ["3,5"], ["3.5"], ["7"]]:
        try:
            answers.add(query(tmp_path, data, [cell, *others])[0])
        except DtreeError as error:
            assert 'decimal="," or decimal="."' in str(error)
    assert answers == {1.2 if cell[1] == ("," if "," in trained[0] else ".") else 1200}


def test_long_whole_numbers_do_not_merge(tmp_path):
    times = [1_700_000_000_000_000_000 + step for step in range(4)]
    columns = {"t": times, "y": list("ppqq")}
    pd.DataFrame(columns).to_csv(tmp_path / "a.csv", index=False)
    for source in [tmp_path / "a.csv", *(make(columns) for make in FRAMES.values())]:
        with pytest.raises(DtreeError, match="'t' holds '?1700000000000000001.*too long"):
            read(source)
    with pytest.raises(DtreeError, match="row 2: 't' holds .*too long"):
        read(pd.DataFrame(columns).astype({"t": "M8[ns]"}))
    assert len(column(tmp_path, times, "tweet_id").attributes[0].values) == 4
    assert column(tmp_path, [2**60, 2**61]).columns == [[2**60, 2**61]]


def test_namibia(tmp_path, caplog):
    text = 'land,kg,y\n"NA",1,p\n"ZA",NA,q\nNA,2,p\n'
    data = read(saved(tmp_path, text))
    assert rows(data) == [("NA", 1, "p"), ("ZA", None, "q"), (None, 2, "p")]
    assert rows(conform(tmp_path / "data.csv", data.attributes, data.target, reading=data.reading)) == rows(
        data
    )
    bare = saved(tmp_path, text.replace('"', ""))
    assert read(bare).attributes[0].values == ("ZA",)
    assert "NA is unknown in land" in caplog.text and 'give nominal="land".' in caplog.text
    assert read(bare, nominal="land").attributes[0].values == ("NA", "ZA")


def test_parquet_and_gzip(tmp_path):
    parquet.write_table(
        pa.table(list(zip(*ROWS, strict=True)), ["city", "kg", "sold"]), tmp_path / "a.parquet"
    )
    packed = gzip.compress(CLEAN.encode())
    assert rows(read(tmp_path / "a.parquet")) == rows(read(saved(tmp_path, packed, "a.csv.gz"))) == ROWS
    for name, content, message in [
        ("b.parquet", CLEAN, "no sound Parquet"),
        ("b.csv.gz", packed[:-9], "ended before"),
        ("c.csv.gz", CLEAN, "Not a gzipped file"),
        ("b.xlsx", b"PK\x03\x04", "workbook; save the table as CSV"),
    ]:
        with pytest.raises(DtreeError, match=f"{name}: .*{message}"):
            read(saved(tmp_path, content, name))


@pytest.mark.parametrize("kind", [float, int, str])
def test_masked_cells_are_unknown(kind):
    X = np.ma.array([[1, 5], [9, 6], [2, 7], [3, 8]], kind, mask=[[0, 0], [1, 0], [0, 0], [0, 0]])
    for source in [X, list(X), {"a": X[:, 0], "b": X[:, 1]}]:
        assert [row[0] for row in rows(read(source))] == [kind(1), None, kind(2), kind(3)]
    model = DTreeClassifier("handout").fit(X[:, :1], [0, 1, 0, 1])
    assert (model.predict_proba(X[1:2, :1]) == model.predict_proba([[None]])).all()
    assert model.tree_.root.children[0].weight % 1


def test_nominal_may_be_a_mask():
    X, y = np.arange(12.0).reshape(4, 3), [0, 1, 0, 1]
    for mask in [[False, False, True], np.array([False, False, True])]:
        attributes = DTreeClassifier(nominal=mask).fit(X, y).tree_.attributes
        assert [each.continuous for each in attributes] == [True, True, False]
    with pytest.raises(DtreeError, match="mask of 2 booleans, but X has 3"):
        DTreeClassifier(nominal=[True, False]).fit(X, y)


def test_several_columns_at_once():
    columns = {"a": [1, 2], "b": [1, 2], "a,b": [1, 2], "c": [1, 2], "y": [0, 1]}
    assert read(columns, ignore="a, c").names == ["b", "a,b"]
    assert read(columns, ignore="a,b").names == ["a", "b", "c"]
    assert [each.continuous for each in read(columns, nominal="b,c").attributes] == [True, False, True, False]
    assert not any(each.continuous for each in read(columns, nominal="all").attributes)
    assert read({"all": [1, 2]} | columns, nominal="all").attributes[1].continuous


def test_counts(tmp_path):
    data = case("counted", count="n")
    assert (data.names, data.counts, data.weights) == (["road"], [90, 10, 15, 85], [90, 10, 15, 85])
    path = saved(tmp_path, "a,n,w,y\nx,2,0.5,p\nx,0,1,p\nz,3,2,q\n")
    data = read(path, count="n", weight="w")
    assert (data.counts, data.weights, read(path, weight="n").counts) == ([2, 3], [1, 6], None)
    assert conform(path, data.attributes, data.target, count="n").counts == [2, 3]
    with pytest.raises(DtreeError, match="line 2: the count is '0.5'.*whole"):
        read(path, count="w")
    arff = "@attribute a real\n@attribute y {p,q}\n@data\n1,p,{3}\n2,q\n"
    assert read(saved(tmp_path, arff, "a.arff")).counts == [3, 1]
    assert read(saved(tmp_path, arff.replace("{3}", "{0.3}"), "a.arff")).counts is None


@pytest.mark.parametrize("count", [1, 3, 50])
def test_names_are_ids_whatever_their_rows_count_for(count):
    chance = random.Random(0)
    people = [{"called": f"Al{n}", "smokes": n % 2, "n": count, "y": chance.choice("ab")} for n in range(60)]
    data = read(people, count="n")
    assert data.ids == {"called"} and "called" not in dtree.learn(data).tested
    assert "called" not in dtree.learn(data, method="id3").tested


@pytest.mark.parametrize("mixed, zeros", [(120, False), (40, False), (3, False), (0, True)])
def test_a_count_for_each_city_and_class_is_learned(mixed, zeros):
    cells = [
        {"city": f"c{n}", "coast": n < 60, "y": y, "n": 40 if y == "ab"[n % 2] else int(n < mixed)}
        for n in range(120)
        for y in "ab"
    ]
    tree = dtree.learn(read([cell for cell in cells if cell["n"] or zeros], count="n"))
    assert tree.predict(cells[::2]) == list("ab" * 60)


def test_a_files_decimal_commas_hold_for_its_weights_and_counts(tmp_path):
    assert read(saved(tmp_path, "a;n;y\n0,5;1.200;p\n2;85;q\n"), count="n").counts == [1200, 85]
    assert read(saved(tmp_path, "a;w;y\n0,5;1,200;p\n2;85;q\n"), weight="w").weights == [1.2, 85]


@pytest.mark.parametrize(
    "cells, options, cause",
    [
        (["1.5", "2.5"], {"decimal": ","}, "another decimal mark"),
        (["25/03/2024", "26/03/2024"], {"date_order": "mdy"}, "days and months in another order"),
        (["2024-03-25", "09:30"], {}, "mixes dates with times"),
    ],
)
def test_a_note_says_why_numbers_or_dates_are_nominal(tmp_path, caplog, cells, options, cause):
    assert column(tmp_path, cells, **options).attributes[0].values == tuple(cells)
    assert cause in caplog.text


def test_ids_are_judged_once_on_the_whole_table():
    data = case("sorted-index")
    assert id_columns(data) == id_columns(data.take(range(3, len(data), 7))) == [0]
    assert 0.35 < dtree.evaluate(data).accuracy < 0.65
    assert id_columns(case("sorted-index", keep="c1")) == []


def test_a_feature_that_counts_upward_is_no_id():
    frame = pd.read_csv(CASES / "counting-feature.csv")
    for source in [CASES / "counting-feature.csv", frame, frame.sample(frac=1, random_state=1)]:
        assert dtree.learn(source).to_list()[:2] == ["temperature", [["<=", 120], "solid"]]


def target(folder, cells, **options):
    return read(saved(folder, "a;y\n" + "".join(f"x;{cell}\n" for cell in cells)), **options)


@pytest.mark.parametrize(
    "cells, numbers",
    [
        (["3,5", "2"], [3.5, 2]),
        ([f"$1,{n}" for n in range(200, 230)], list(range(1200, 1230))),
        (["0.50", "NA", "7"], [0.5, None, 7]),
    ],
)
def test_a_target_of_amounts_is_a_number_or_classes_as_spelled(tmp_path, caplog, cells, numbers):
    data = target(tmp_path, cells, quiet=True)
    once = for_task(data, None, True)
    assert [row[-1] for row in rows(for_task(once, None, True))] == numbers
    assert caplog.text.count("regression tree") == 1
    classes = for_task(for_task(data, "classify", True), None, True)
    assert classes.target.values == tuple(cell for cell in cells if cell != "NA")


@pytest.mark.parametrize("cells", [["-999.0", "3.5"], ["-999,00", "3,5"], ["-999", "3.5"]])
def test_a_mark_for_unknown_is_one_in_a_target_however_it_is_spelled(tmp_path, cells):
    assert rows(for_task(target(tmp_path, cells, unknown="-999"), None, True)) == [("x", None), ("x", 3.5)]


def test_which_targets_are_classes(tmp_path):
    few, many, fractions = (target(tmp_path, cells) for cells in [range(20), range(21), [0.5, 1]])
    assert [for_task(data, None, True).target.continuous for data in [few, many]] == [False, True]
    assert for_task(few, "regress", True).classes == list(range(20))
    assert not for_task(many, None, False).target.continuous
    with pytest.raises(DtreeError, match='not all whole.*method="auto" or method="cart"'):
        for_task(fractions, None, False)
    with pytest.raises(DtreeError, match="holds 'n.d.'.*give unknown="):
        for_task(target(tmp_path, [*range(40), "n.d."]), None, True)
    with pytest.raises(DtreeError, match="holds '1,200'.* decimal="):
        for_task(target(tmp_path, [f"1,{n}" for n in range(200, 230)]), None, True)
    categories = pd.DataFrame({"a": [1, 2], "y": pd.Categorical([0.5, 1.5])})
    for data in [target(tmp_path, [0.5, 1], nominal="y"), read(categories)]:
        assert [len(for_task(data, None, regresses).target.known) for regresses in [True, False]] == [2, 2]


def test_a_frames_measurements_are_not_copied():
    frame = pd.DataFrame({"a": np.arange(50.0), "y": np.arange(50) / 4})
    data = for_task(read(frame), None, True)
    assert np.shares_memory(data.classes, frame["y"].to_numpy())
    assert list(conform(frame, data.attributes, data.target).classes) == list(frame["y"])
    assert for_task(read(frame), "classify", True).target.values == tuple(frame["y"])


def test_a_categoricals_codes_are_used_as_they_are():
    frame = pd.DataFrame(
        {"a": pd.Categorical(["x", "z", "x"]), "b": pd.Categorical(["x", None, "z"]), "y": 1}
    )
    data = read(frame)
    assert np.shares_memory(data.columns[0], frame["a"].array.codes)
    assert rows(data) == [("x", "x", 1), ("z", None, 1), ("x", "z", 1)]


def column_of(tmp_path, cells, **options):
    text = "x;y\n" + "".join(f"{cell};{'ab'[at % 2]}\n" for at, cell in enumerate(cells))
    (tmp_path / "column.csv").write_text(text, encoding="utf-8")
    return read(tmp_path / "column.csv", quiet=True, **options).columns[0]


def day_numbers(*days):
    return [(date.fromisoformat(day) - date(1970, 1, 1)).days for day in days]


@pytest.mark.parametrize("mark", "/-.")
def test_a_year_that_may_come_first_is_asked_about(tmp_path, mark):
    cells = [day.strftime(f"%y{mark}%m{mark}%d") for day in DAYS]
    with pytest.raises(DtreeError, match="tells the year from the day"):
        column_of(tmp_path, cells)
    assert column_of(tmp_path, cells, date_order="ymd") == ORDINALS


def test_two_figure_years_that_leave_no_doubt(tmp_path):
    assert column_of(tmp_path, ["85/03/25", "01/11/30"]) == day_numbers("1985-03-25", "2001-11-30")
    assert column_of(tmp_path, ["25/03/55", "30/11/90"]) == day_numbers("1955-03-25", "1990-11-30")
    assert column_of(tmp_path, ["Jan-24", "Dec-23"]) == day_numbers("2024-01-01", "2023-12-01")
    days = [f"2024-03-{day}" for day in range(10, 20)]
    assert column_of(tmp_path, [f"{day[-2:]}/03/24" for day in days]) == day_numbers(*days)


def test_a_doubtful_century_is_an_error(tmp_path):
    with pytest.raises(DtreeError, match="line 3.*1940s or the 2040s"):
        column_of(tmp_path, ["25/03/55", "30/11/45"])
    assert column_of(tmp_path, ["25/03/2045", "30/11/1945"]) == day_numbers("2045-03-25", "1945-11-30")


@pytest.mark.parametrize("cells", [["1.200", "950"], ["1.200 €", "2.400 €"]])
def test_a_point_that_may_mark_thousands_is_asked_about(tmp_path, cells):
    with pytest.raises(DtreeError, match="point may mark decimals or thousands"):
        column_of(tmp_path, cells)
    assert column_of(tmp_path, cells, decimal=",")[0] == 1200


def test_a_spreadsheets_accounting_format(tmp_path):
    assert column_of(tmp_path, [" $1,200.00 ", " $-   ", " $(80.00)", " $   5.50 "]) == [1200, 0, -80, 5.5]


@pytest.mark.parametrize("top", ["To score\nx", "To score, in March\n\nX", "X\nnote,x"])
def test_rows_to_predict_may_stand_under_a_title(tmp_path, top):
    tree = dtree.learn(read({"x": [1, 2, 3, 4], "y": list("aabb")}, quiet=True), method="cart")
    note = "n," * ("note" in top)
    (tmp_path / "query.csv").write_text(f"{top}\n{note}1\n{note}4\n")
    assert tree.predict(tmp_path / "query.csv") == ["a", "b"]
