"""C4.5 as Weka's J48 runs it. The expected trees and figures are Weka 3.9.7's."""

import pytest
from helpers import NAMES, ROOT, TDATA, book, lisp
from pytest import approx

import dtree
from dtree.engine.pruning.pessimistic import added_errors
from dtree.model.outline import j48, j48_weight

WEATHER = """\
J48 pruned tree
------------------

outlook = sunny
|   humidity = high: no (3.0)
|   humidity = normal: yes (2.0)
outlook = overcast: yes (4.0)
outlook = rain
|   windy = false: yes (3.0)
|   windy = true: no (2.0)

Number of Leaves  : \t5

Size of the tree : \t8"""


def c45(data, names=None, **options):
    return dtree.learn(data, names, method="c45", **options)


def test_weather():
    assert j48(c45(book("weather"))) == WEATHER


def test_weather_with_numbers_and_an_unknown():
    assert j48(c45(book("weather-unknown"))).splitlines()[3:-4] == [
        "outlook = sunny",
        "|   humidity <= 75: yes (2.0)",
        "|   humidity > 75: no (3.38/0.38)",
        "outlook = overcast: yes (3.23)",
        "outlook = rain",
        "|   windy = false: yes (3.0)",
        "|   windy = true: no (2.38/0.38)",
    ]


@pytest.mark.parametrize("seed", [266, 339, 346, 359, 390, 417])
def test_random_tables_on_which_a_rule_decides(seed):
    """Tables from bench/against_weka.py, by seed. Each tree hangs on one of C4.5's finer rules."""
    path = ROOT / "tests" / "fixtures" / "j48" / f"random-{seed}.arff"
    assert j48(c45(path)) == path.with_suffix(".txt").read_text().strip()


def test_a_lone_leaf_is_printed_and_explained(caplog):
    assert j48(c45(TDATA, NAMES)).splitlines()[1:3] == ["------------------", ": expensive (6.0/2.0)"]
    assert "pruning removed every test" in caplog.text and 'method="handout"' in caplog.text


def test_a_tied_leaf_takes_the_first_class():
    tree = c45([["b", ["u"]], ["a", ["u"]]], ["p"])
    assert (j48(tree).splitlines()[2], tree.predict([["u"]])) == (": b (2.0/1.0)", ["b"])


def test_all_of_j48s_trees_on_lists(shared):
    paths = sorted((shared / "data" / "arff").glob("*.arff"))
    assert len(paths) == 31
    for path in paths:
        data = dtree.read(path, quiet=True)
        for kind, prune in [("pruned", None), ("unpruned", "none")]:
            expected = (shared / "j48" / f"{path.stem}.{kind}.txt").read_text().strip()
            assert j48(c45(data, prune=prune)).splitlines() == expected.splitlines(), (path.stem, kind)


@pytest.mark.parametrize(
    "n, e, added",
    [
        (1, 0, 0.750000),
        (6, 0, 1.237797),
        (16, 1, 1.475715),
        (14, 5, 1.761120),
        (100, 10, 2.749611),
        (44 / 13, 5 / 13, 1.123832),
        (1.2, 0.4, 0.573214),
        (2, 1.6, 0.400000),
    ],
)
def test_added_errors(n, e, added):
    assert added_errors(n, e, 0.25, 0.6744897501960817) == approx(added, abs=1e-6)


def test_options():
    assert c45(book("weather"), max_depth=1, prune="none").to_list() == lisp(
        "(outlook (sunny no) (overcast yes) (rain yes))"
    )
    assert c45(book("weather"), min_weight=8).to_list() == "yes"
    assert c45(book("weather"), confidence=0.01).to_list() == "yes"


@pytest.mark.parametrize("weight, text", [(4, "4.0"), (0.125, "0.13"), (15.2667, "15.27"), (12e6, "1.2E7")])
def test_weights_are_written_as_java_does(weight, text):
    assert j48_weight(weight) == text


def test_j48_text_refuses_branches_that_it_cannot_show():
    with pytest.raises(dtree.DtreeError, match="J48's text has no form"):
        j48(dtree.learn(TDATA, NAMES, method="id3"))


@pytest.mark.parametrize("rare, line", [(4, "x <= 4: rare (5.0/1.0)"), (5, "x <= 4: rare (5.0)")])
def test_a_side_of_a_cut_needs_a_tenth_of_an_even_class(rare, line):
    tdata = [["rare" if x < rare else "usual", [x]] for x in range(100)]
    assert j48(c45(tdata, ["x"], continuous=["x"], prune="none", max_depth=1)).splitlines()[3] == line


@pytest.mark.parametrize("rows, leaves", [(10, 1), (11, 3)])
def test_an_attribute_with_values_for_three_tenths_of_the_rows_is_not_averaged(rows, leaves):
    tdata = [["abc"[n % 3], ["uvw"[n % 3], 1]] for n in range(rows)]
    assert c45(tdata, ["p", "x"], continuous=["x"]).leaves == leaves


@pytest.mark.parametrize("cases, leaves", [(3, 1), (4, 2)])
def test_a_cut_needs_enough_cases_whatever_they_weigh(cases, leaves):
    tdata = [[5, "ab"[x > 1], [x]] for x in range(cases)]
    assert c45(tdata, ["x"], continuous=["x"]).leaves == leaves


@pytest.mark.parametrize("rare, line", [(24, "x <= 24: rare (25.0/1.0)"), (25, "x <= 24: rare (25.0)")])
def test_a_side_of_a_cut_never_needs_more_than_25_cases(rare, line):
    # A tenth of an even class would be 30.
    tdata = [["rare" if x < rare else "usual", [x]] for x in range(600)]
    assert j48(c45(tdata, ["x"], continuous=["x"])).splitlines()[3] == line


@pytest.mark.parametrize("gap, leaves", [(9e-6, 1), (11e-6, 2)])
def test_values_less_than_1e_5_apart_are_not_cut(gap, leaves):
    assert c45([["a", [0.0]], ["b", [gap]]] * 5, ["x"], continuous=["x"]).leaves == leaves


@pytest.mark.parametrize("sizes, p, q, root", [((11, 9), (4, 6), (4, 1), "q"), ((9, 7), (1, 4), (3, 0), "p")])
def test_a_test_may_gain_a_thousandth_less_than_the_average(sizes, p, q, root):
    """`p` and `q` count each class's u. q has the better ratio, and falls short by 0.00098, then 0.00112."""
    tdata = [
        [label, ["uv"[n >= in_p], "uv"[n >= in_q]]]
        for label, size, in_p, in_q in zip("ab", sizes, p, q, strict=True)
        for n in range(size)
    ]
    assert c45(tdata, ["p", "q"], prune="none").to_list()[0] == root


@pytest.mark.parametrize("saved, leaves", [(0.0009, 1), (0.0011, 2)])
def test_a_test_that_saves_under_a_thousandth_of_an_error_collapses(saved, leaves):
    tdata = [[3, "a", ["u"]], [2, "a", ["v"]], [2 + saved, "b", ["v"]]]
    assert c45(tdata, ["p"], prune="none").leaves == leaves


@pytest.mark.parametrize("counts, leaves", [((6, 5, 0, 2), 1), ((10, 4, 1, 2), 2)])
def test_a_test_must_expect_a_tenth_of_an_error_less_than_a_leaf(counts, leaves):
    """These expect 0.0991 and 0.1013 less."""
    kinds = [["a", ["u"]], ["b", ["u"]], ["a", ["v"]], ["b", ["v"]]]
    tdata = [kind for kind, count in zip(kinds, counts, strict=True) for _ in range(count)]
    assert c45(tdata, ["p"]).leaves == leaves
