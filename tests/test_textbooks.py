"""The figures and trees of the gain-ratio assignment, of the notes, and of other textbooks."""

import pytest
from helpers import BOOK, book, lisp, unordered, workings
from pytest import approx

import dtree

CLEAR = "(根蒂 (蜷缩 是) (硬挺 否) (稍蜷 (色泽 (青绿 是) (浅白 是) (乌黑 (触感 (硬滑 是) (软粘 否))))))"
BLURRED = "(稍糊 (触感 (硬滑 否) (软粘 是))) (模糊 否)"


def near(figure):
    return approx(figure, abs=1e-6)


def test_gain_ratios_of_the_weather():
    explanation = dtree.explain(book("weather"), method="id3-ratio")
    assert explanation.sheets[0].information == near(0.940286)
    assert {name: (w.gain, w.split_information, w.score) for name, w in workings(explanation).items()} == {
        "outlook": near((0.246750, 1.577406, 0.156428)),
        "temperature": near((0.029223, 1.556657, 0.018773)),
        "humidity": near((0.151836, 1.000000, 0.151836)),
        "windy": near((0.048127, 0.985228, 0.048849)),
    }


def test_the_assignments_tree_has_only_labels_at_its_leaves():
    points = [[number, *point[1:]] for number, point in enumerate(BOOK["weather-points"], 1)]
    sunny = ["node", "humidity", near(1), near(0.970951), ["temperature", "windy"]]
    rain = ["node", "windy", near(1), near(0.970951), ["temperature", "humidity"]]
    assert dtree.id3_ratio(points, BOOK["weather-names"]) == [
        *["node", "outlook", near(0.156428), near(0.246750), ["temperature", "humidity", "windy"]],
        ["sunny", sunny + lisp("((high (leaf 1 2 8)) (normal (leaf 9 11)))")],
        lisp("(overcast (leaf 3 7 12 13))"),
        ["rain", rain + lisp("((false (leaf 4 5 10)) (true (leaf 6 14)))")],
    ]


def test_the_ratio_settles_a_tie_in_gain():
    by_gain = dtree.explain(book("watermelon"), method="id3", at="纹理=清晰")
    by_ratio = dtree.explain(book("watermelon"), method="id3-ratio", at="纹理=清晰")
    assert by_gain.sheets[0].best == ["根蒂", "脐部", "触感"]
    assert by_ratio.sheets[0].best == ["触感"]
    assert workings(by_ratio)["触感"].score == near(0.498865)


def test_a_leaf_when_only_splits_of_no_information_are_left():
    assert dtree.id3_ratio(lisp("((a yes (k)) (b no (k)))"), ["same"]) == ["leaf", "a", "b"]


@pytest.mark.parametrize(
    "name, gains",
    [
        ("watermelon", [0.108125, 0.142675, 0.140781, 0.380592, 0.289159, 0.006046]),
        ("watermelon-missing", [0.251966, 0.171178, 0.144803, 0.423560, 0.288825, 0.005713]),
    ],
)
def test_watermelon_gains(name, gains):
    explanation = dtree.explain(book(name), method="zhou")
    assert explanation.sheets[0].information == near(0.997503)
    assert [working.gain for working in workings(explanation).values()] == near(gains)


def test_the_books_0109_comes_from_rounded_terms():
    working = workings(dtree.explain(book("watermelon"), method="zhou"))["色泽"]
    assert round(working.gain, 3) == 0.108
    assert round(0.998 - round(working.required, 3), 3) == 0.109


def test_rho_and_the_shares_of_unknowns():
    found = workings(dtree.explain(book("watermelon-missing"), method="zhou"))
    assert sum(found["色泽"].known) == 14
    assert round(found["色泽"].gain * 17 / 14, 3) == 0.306
    shares = {part.value: part.share for part in found["纹理"].parts}
    assert shares == near({"清晰": 7 / 15, "稍糊": 5 / 15, "模糊": 3 / 15})
    children = dtree.learn(book("watermelon-missing"), method="zhou").root.children
    assert [sum(child.tally) for child in children] == near([n + 2 * n / 15 for n in (7, 5, 3)])


@pytest.mark.parametrize(
    "name, cut, printed, gain", [("密度", 0.3815, 0.381, 0.262439), ("含糖率", 0.126, 0.126, 0.349294)]
)
def test_cuts(name, cut, printed, gain):
    working = workings(dtree.explain(book("watermelon-continuous"), method="zhou"))[name]
    assert (working.cut, working.gain, len(working.candidates)) == (cut, near(gain), 16)
    assert int(working.cut * 1000) / 1000 == printed


@pytest.mark.parametrize(
    "name, tree",
    [
        ("watermelon", f"(纹理 (清晰 {CLEAR}) {BLURRED})"),
        ("watermelon-continuous", f"(纹理 (清晰 (密度 ((<= 0.3815) 否) ((> 0.3815) 是))) {BLURRED})"),
        (
            "watermelon-missing",
            f"""(纹理 (清晰 {CLEAR})
                      (稍糊 (敲声 (沉闷 否) (清脆 否) (浊响 (脐部 (凹陷 否) (稍凹 是) (平坦 是)))))
                      (模糊 (色泽 (青绿 否) (乌黑 是) (浅白 否))))""",
        ),
    ],
)
def test_the_books_trees(name, tree):
    assert unordered(dtree.learn(book(name), method="zhou").to_list()) == unordered(lisp(tree))


def test_a_continuous_attribute_is_cut_again_and_the_lowest_cut_wins_a_tie():
    tree = dtree.missing_learn_dtree(lisp("((a (1)) (b (2)) (a (3)))"), ["x"], continuous=["x"])
    assert tree == lisp("(x ((<= 1.5) a) ((> 1.5) (x ((<= 2.5) b) ((> 2.5) a))))")


def test_zhou_stops_where_examples_agree_but_for_unknowns():
    tdata = lisp("((no (a ?)) (yes (a b)) (yes (? b)))")
    assert dtree.learn(tdata, ["p", "q"], method="zhou").to_list() == "yes"
    assert dtree.learn(tdata, ["p", "q"], method="handout").to_list() == lisp("(p (a (q (b yes))))")


def test_an_empty_branch_takes_its_parents_majority():
    tdata = lisp("((x (a u)) (x (a u)) (x (a v)) (x (a w)) (y (b u)) (y (b u)) (x (b v)))")
    assert dtree.learn(tdata, ["p", "q"], method="zhou").to_list() == lisp(
        "(p (a x) (b (q (u y) (v x) (w y))))"
    )


@pytest.mark.parametrize("method, extra", [("id3", ""), ("zhou", "(French Yes)")])
def test_restaurant(method, extra):
    found = workings(dtree.explain(book("restaurant"), method=method))
    assert (found["Pat"].gain, found["Type"].gain) == near((0.540852, 0))
    kinds = f"(Type (Italian No) (Burger Yes) (Thai (Fri (No No) (Yes Yes))) {extra})"
    tree = lisp(f'(Pat ("None" No) (Some Yes) (Full (Hun (No No) (Yes {kinds}))))')
    assert unordered(dtree.learn(book("restaurant"), method=method).to_list()) == unordered(tree)


def test_c45_on_the_weather_with_an_unknown_outlook():
    working = workings(dtree.explain(book("weather-unknown"), method="c45"))["outlook"]
    figures = working.gain, working.split_information, working.score
    assert [round(figure, 3) for figure in figures] == [0.199, 1.809, 0.110]


def test_scores_that_differ_only_by_rounding_tie():
    tdata = [
        [1 + 1e-12, "x", ["a", "a"]],
        [1, "y", ["b", "b"]],
        [1, "x", ["c", "a"]],
        [1e-12, "y", ["c", "b"]],
    ]
    assert dtree.explain(tdata, ["p", "q"]).sheets[0].best == ["p", "q"]


def gini_after(explanation):
    return {name: round(working.required, 4) for name, working in workings(explanation).items()}


def test_han_and_kambers_gini_indexes():
    explanation = dtree.explain(book("buys-computer"), method="cart")
    assert round(explanation.sheets[0].information, 4) == 0.4592
    assert gini_after(explanation) == {
        "age": 0.3571,
        "income": 0.4429,
        "student": 0.3673,
        "credit_rating": 0.4286,
    }
    text = " ".join(repr(explanation).split())
    assert "1 - (5/14)² - (9/14)² = 0.4592" in text
    assert "{high, low} against {medium} 0.4583 0.0009 {high, medium} against {low} 0.4500" in text
    assert "{high} against {medium, low} 0.4429 0.0163 best" in text
    assert text.endswith("So we split on age as {youth, senior} against {middle_aged}.")


def test_li_hangs_gini_indexes():
    explanation = dtree.explain(book("loan"), method="cart")
    assert explanation.sheets[0].information == near(0.48)
    assert gini_after(explanation) == {"年龄": 0.44, "有工作": 0.32, "有自己的房子": 0.2667, "信贷情况": 0.32}
    assert explanation.sheets[0].best == ["有自己的房子"]


def test_li_hangs_regression():
    text = " ".join(repr(dtree.explain(book("regression"), method="cart")).split())
    assert "Squared error about it = 27.6324" in text and "5.5 3.3587 2.4274 best" in text
    assert "the mean 5.0600" in text and "the mean 8.1760" in text
    assert text.endswith("Gain = (27.6324 - 3.3587) / 10 = 2.4274 So we split on x at 5.5.")


def test_majority_error_with_a_branch_for_each_value():
    # The weather's majority misses 5 of 14. After outlook or humidity it misses 4, and after the others 5.
    found = workings(dtree.explain(book("weather"), method="id3", criterion="error"))
    assert [14 * working.required for working in found.values()] == near([4, 5, 4, 5])
