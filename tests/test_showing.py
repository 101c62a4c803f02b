"""Numbers, risks, dates, counts, reasons and importances, in every output that shows a tree."""

import math
import re

import pytest
from helpers import CASES, case
from trees import SIZES, averaged, estimated, fork, made, random_rows, random_tree, smoothed

import dtree
from dtree.cli.main import run
from dtree.data.dataset import Attribute
from dtree.model.node import SHARED, cut_test, leaf, value_test
from dtree.model.node import Test as Question
from dtree.model.outline import counts, j48
from dtree.model.predict import leaf_number

PICTURES = ["svg", "dot", "mermaid"]


def numbers(low=5.06, high=8.176, spread=1.66):
    root = averaged(
        fork(cut_test(0, 5.5, SHARED), estimated(leaf([5]), [low], 0.46), estimated(leaf([5]), [high], 0.7))
    )
    root.spread = spread
    return made([Attribute("x")], None, root)


def plans(basic=(979, 19), trial=(119, 79), **settings):
    root = smoothed(fork(value_test(0, [0, 1], False), smoothed(leaf(basic)), smoothed(leaf(trial))))
    return made([Attribute("plan", ("basic", "trial"))], ["no", "yes"], root, **settings)


def lines(tree):
    return repr(tree).splitlines()[2:]


def test_a_number_in_text_rules_and_pictures():
    tree = numbers()
    assert lines(tree) == ["x <= 5.5: 5.06 (5)", "x > 5.5: 8.176 (5)"]
    assert "1. if x <= 5.5 then 5.06  (support 5 = 50%, sd 0.46)" in tree.export("rules")
    assert counts(tree).splitlines()[:2] == ["[10 with mean 6.618]", "| x <= 5.5: [5 with mean 5.06]"]
    for format in PICTURES:
        assert all(
            text in tree.export(format, highlight={"x": 7}) for text in ["mean 6.618", "sd 0.46", "as 8.176"]
        )
    with pytest.raises(dtree.DtreeError, match="predicts a number"):
        j48(tree)


def test_numbers_keep_the_digits_in_which_they_differ():
    assert lines(numbers(1000.12345, 1000.2, 0.05)) == ["x <= 5.5: 1000.1235 (5)", "x > 5.5: 1000.2 (5)"]
    assert lines(numbers(182345.678, 2.5e-9, 9e4)) == ["x <= 5.5: 182346 (5)", "x > 5.5: 2.5e-09 (5)"]


def test_why_a_number():
    found = numbers().why({"x": None})
    assert found.prediction == pytest.approx(6.618)
    assert repr(found).splitlines() == [
        "6.618",
        "  x is unknown; going by the training examples, 50% at most 5.5: "
        "class averages 5.06 in 5 such examples (50% of the answer)",
        "  x is unknown; going by the training examples, 50% above 5.5: "
        "class averages 8.176 in 5 such examples (50% of the answer)",
    ]


def predicted(tree, text, folder, capsys):
    tree.save(folder / "model.json")
    (folder / "rows.csv").write_text(text)
    run(["predict", str(folder / "model.json"), str(folder / "rows.csv"), "--why"])
    return capsys.readouterr().out.splitlines()


def test_the_command_predicts_a_number(tmp_path, capsys):
    assert predicted(numbers(), "x\n7\n", tmp_path, capsys) == [
        "x,prediction,why",
        "7,8.176,x is above 5.5: class averages 8.176 in 5 such examples",
    ]


def test_costs_change_the_class_everywhere_and_not_the_probability(tmp_path, capsys):
    tree = plans(costs=(1, 10))
    assert lines(tree)[1] == "plan = trial: yes (198/119), P(yes) = 40%"
    assert repr(tree.why(["trial"])).startswith("yes, with probability 0.400")
    assert "if plan = trial then yes, P(yes) = 40%" in tree.export("rules")
    assert predicted(tree, "plan\ntrial\n", tmp_path, capsys)[1].startswith("trial,yes,0.6,0.4,")


def test_the_risk_is_shown_where_it_is_the_point():
    assert lines(plans()) == [
        "plan = basic: no (998/19), P(yes) = 2%",
        "plan = trial: no (198/79), P(yes) = 40%",
    ]
    assert all("= 40" in plans().export(format) for format in [*PICTURES, "rules"])
    assert "= 40" in plans().export("sql", plain=True)
    assert "P(yes)" in repr(plans((79, 19), (54, 44))) and "P(yes)" in repr(plans((997, 1), (1, 7)))
    assert "P(" not in repr(plans((79, 19), (19, 79)))


def test_of_many_classes_those_are_shown_whose_risk_is_raised():
    root = smoothed(fork(cut_test(0, 1, SHARED), smoothed(leaf([97, 0, 0])), smoothed(leaf([88, 0, 9]))))
    assert lines(made([Attribute("x")], ["none", "minor", "fatal"], root)) == [
        "x <= 1: none (97), P(none) = 98%, P(minor) = 1%",
        "x > 1: none (97/9), P(none) = 89%, P(fatal) = 10%, P(minor) = 1%",
    ]


def test_a_rare_event_from_a_file():
    assert list(
        map(float, re.findall(r"P\(yes\) = (.*)%", repr(dtree.learn(case("rare-event")))))
    ) == pytest.approx([2, 40], abs=3)


def test_filled_in_values_are_routed_but_not_drawn():
    tree = made(
        [Attribute("x")], "ab", fork(cut_test(0, 1, 0)._replace(fills=(0, 0)), leaf([3, 0]), leaf([0, 1]))
    )
    assert not any("unknown" in text for text in [repr(tree), *map(tree.export, PICTURES)])
    assert "if (x <= 1 or unknown) then a" in tree.export("rules")


@pytest.mark.parametrize(
    "attribute, cut, text",
    [
        (Attribute("c", kind="date"), 19783.5, "2024-03-01"),
        (Attribute("c", kind="ordered", levels=SIZES), 2.5, "m"),
    ],
)
def test_cuts_are_dates_and_levels(attribute, cut, text):
    tree = made([attribute], "ab", fork(cut_test(0, cut, SHARED), leaf([1, 0]), leaf([0, 1])))
    for output in [repr(tree), counts(tree), j48(tree), tree.export("rules"), tree.export("dot")]:
        assert f"<= {text}" in output
    assert f"50% {'at most' if attribute.levels else 'no later than'} {text}:" in repr(tree.why([None]))


def test_why_merges_conditions():
    colour = fork(Question(1, 2, math.nan, [0, 1], [0, 1], SHARED), leaf([2, 0]), leaf([0, 1]))
    low = fork(cut_test(0, 2, SHARED), leaf([0, 3]), fork(cut_test(0, 5, SHARED), colour, leaf([0, 1])))
    tree = made(
        [Attribute("x"), Attribute("c", tuple("rg"))], "ab", fork(cut_test(0, 7, SHARED), low, leaf([1, 0]))
    )
    assert [tree.why(row).reasons[0].steps for row in ([3, "r"], [3, "b"], [1, "r"])] == [
        ["x is 3 (above 2 and at most 5)", "c is r"],
        ["x is 3 (above 2 and at most 5)", "c is b, which training never saw here"],
        ["x is 1 (at most 2)"],
    ]


def test_counts_are_as_the_course_prints_them(shared, capsys):
    run(
        [
            "learn",
            str(shared / "courses/cmu-small-train.tsv"),
            "--method",
            "id3",
            "--max-depth",
            "2",
            "--format",
            "counts",
        ]
    )
    assert capsys.readouterr().out == (shared / "courses/cmu-small-depth2.txt").read_text()


def test_importances_are_scikit_learns():
    from sklearn.datasets import load_diabetes, load_iris
    from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

    def copied(peer, at, regresses):
        size, value = peer.n_node_samples[at], peer.value[at][0]
        node = leaf([size] if regresses else list(value * size))
        if peer.children_left[at] >= 0:
            below = (copied(peer, side[at], regresses) for side in (peer.children_left, peer.children_right))
            node = fork(cut_test(peer.feature[at], peer.threshold[at], SHARED), *below)
        return estimated(node, list(value), math.sqrt(peer.impurity[at])) if regresses else node

    for peer, load, classes in [
        (DecisionTreeClassifier(criterion="entropy", random_state=0), load_iris, "abc"),
        (DecisionTreeRegressor(max_depth=3, random_state=0), load_diabetes, None),
    ]:
        peer.fit(*load(return_X_y=True))
        attributes = [Attribute(f"x{place}") for place in range(peer.n_features_in_)]
        tree = made(attributes, classes, copied(peer.tree_, 0, not classes))
        assert list(tree.importances.values()) == pytest.approx(peer.feature_importances_)


def test_the_command_lists_the_columns_that_mattered(capsys):
    run(["learn", str(CASES / "rare-event.csv"), "--method", "id3", "--max-depth", "1", "--importance"])
    assert capsys.readouterr().out.endswith("information gained:\n\nplan  100.0%\n")
    assert set(dtree.learn(case("single-class"), method="id3").importances.values()) == {0}


def test_a_rows_leaf_number_is_that_of_its_rule():
    for seed in range(12):
        tree = random_tree(seed)
        text = tree.export("rules")
        assert re.findall(r"(?m)^(\d+)\. ", text) == [str(number + 1) for number in range(tree.leaves)]
        known = {0, *range(1, tree.leaves + 1), *map(int, re.findall(r"(?m)\[(\d+)\]$", text))}
        assert {leaf_number(tree, row) for row in random_rows(seed, 40)[1]} <= known
    assert [leaf_number(plans(), [code]) for code in (0, 1, 2, math.nan)] == [1, 2, 3, 0]


def smokers(values, **options):
    return dtree.learn(
        [{"smoker": v, "ill": "yes" if v else "no"} for v in values * 30], quiet=True, **options
    )


def test_auto_reads_a_number_of_only_0_and_1_as_one_of_them(tmp_path, caplog):
    smokers([0, 1]).save(tmp_path / "model")
    tree = dtree.load(tmp_path / "model")
    assert repr(tree).splitlines()[2:] == ["smoker = 0: no (30)", "smoker = 1: yes (30)"]
    assert "if smoker = 1 then yes" in tree.export("rules")
    assert re.findall(r'-> n\d \[label=" *(.*?)"', tree.export("dot")) == ["0", "1"]
    assert tree.why([1]).reasons[0].steps == ["smoker is 1"]
    assert tree.predict([[0], [1], [None]])[:2] == ["no", "yes"] and not caplog.messages
    assert tree.predict([[2], [0.5], [-1], [1]]) == ["yes", "yes", "no", "yes"]
    assert "above 0 counts as 1, and one below as 0: smoker (3 rows)" in caplog.text
    assert tree.why([2]).reasons[0].steps == ["smoker is 2 (above 0)"]


def test_counts_and_other_methods_keep_their_cuts():
    assert "smoker > 0: yes" in repr(smokers([0, 1, 2]))
    assert "smoker > 0: yes" in repr(smokers([0, 1], method="c45"))
    assert "smoker > 0.5: yes" in repr(smokers([0, 1], method="cart"))
