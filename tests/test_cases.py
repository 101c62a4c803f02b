"""Small inputs of the kinds that break tree learners."""

import json
import pickle
import sys

import pytest
from helpers import CASES, METHODS, case, command, lisp, workings
from pytest import approx

import dtree
from dtree.model.sexp import json_text, sexp


def learned(name, method="handout", **options):
    return dtree.learn(case(name, **options), method=method)


def query(name):
    return CASES / f"{name}.query.csv"


def test_an_unseen_value_gets_its_nodes_distribution(caplog):
    tree = learned("unseen-value")
    assert tree.predict_proba(query("unseen-value")) == [{"yes": 0.6, "no": 0.4}]
    assert "Unseen in training" in caplog.text and "soil = peat" in caplog.text
    [reason] = tree.why({"soil": "peat"}).reasons
    assert str(reason) == "soil is peat, which training never saw here: grows is yes in 3 of 5 examples"


def test_blanks_are_shared_and_no_row_vanishes():
    tree = learned("blanks")
    assert tree.root.test.cut == 5.5
    assert [sum(child.tally) for child in tree.root.children] == [4.5, 1.5]
    assert tree.predict_proba(query("blanks"))[0]["yes"] == approx(2 / 3)


@pytest.mark.parametrize("method", ["id3", "auto"])
def test_a_blank_may_be_the_signal(method):
    tree = learned("blank-is-signal", method)
    assert "score is unknown: no (3)" in repr(tree)
    assert "inf" not in repr(tree) and "e+308" not in repr(tree) + sexp(tree.to_list())
    assert tree.predict([[None], [1e9]]) == ["no", "yes"]
    assert [dtree.classify(tree.to_list(), ["score"], [x]) for x in ("?", 2)] == ["no", "yes"]
    assert dtree.grade(case("blank-is-signal"), sexp(tree.to_list()), method=method).correct


def test_adjacent_floats():
    tree = learned("adjacent-floats")
    assert tree.root.test.cut == 1.0000000000000002
    assert [list(child.tally) for child in tree.root.children] == [[2, 0], [0, 2]]


def test_a_midpoint_of_huge_numbers_does_not_overflow():
    tree = dtree.missing_learn_dtree([["a", [9e307]], ["b", [9.9e307]]], ["x"], ["x"])
    assert 9e307 <= tree[1][0][1] < 9.9e307


@pytest.mark.parametrize("method", ["handout", "auto"])
def test_every_printed_form_of_a_tiny_cut_predicts_alike(method):
    tree = learned("tiny-scale", method)
    assert "dose <= 3e-06: off" in repr(tree)
    for form in [lisp(sexp(tree.to_list())), json.loads(json_text(tree.to_list()))]:
        assert [dtree.classify(form, ["dose"], [x]) for x in (3e-06, 3.1e-06)] == ["off", "on"]


def test_odd_characters_survive_every_format():
    tree = learned("odd-characters")
    values = ["Lee, Sons", "Mo's", '6" nail', "x\\y (z);", "青 茶"]
    nested = ["shop name", *map(list, zip(values, ["a&b", "<c>"] * 2 + ["a&b"], strict=True))]
    assert tree.to_list() == lisp(sexp(nested)) == json.loads(json_text(nested)) == nested
    assert all(f"shop name = {value}: " in repr(tree) for value in values)


def test_columns_are_matched_by_name():
    assert learned("column-order").predict(query("column-order")) == ["yes", "no"]


def test_integer_codes():
    assert learned("integer-codes").classes == ["0", "1"]
    tree = learned("integer-codes", nominal="route")
    assert tree.to_list() == ["route", ["10", "0"], ["20", "1"], ["30", "0"]]


def test_xor():
    tree = learned("xor", "id3-ratio")
    assert (tree.leaves, tree.tested) == (4, {"p", "q"})


def test_zero_split_information():
    found = workings(dtree.explain(case("zero-split-info"), method="id3-ratio"))
    assert (found["site"].score, found["tint"].score) == (-1, 1)


@pytest.mark.parametrize("method", METHODS)
def test_a_single_class(method, tmp_path):
    learned("single-class", method).save(tmp_path / "model")
    tree = dtree.load(tmp_path / "model")
    assert tree.to_list() == "yes"
    assert tree.predict_proba([["pink"]]) == [{"yes": 1}]


def test_a_tie_goes_to_the_first_attribute_and_is_shown():
    assert learned("tie").predict(query("tie")) == ["yes"]
    assert "Tie for the best gain: left, right. The first wins." in repr(dtree.explain(case("tie")))


def test_results_do_not_depend_on_the_hash_seed(monkeypatch):
    outputs = set()
    for seed in "123":
        monkeypatch.setenv("PYTHONHASHSEED", seed)
        outputs.add(command("explain", CASES / "tie.csv", "--all").stdout)
    assert len(outputs) == 1 and "left = a: yes" in outputs.pop()


@pytest.mark.parametrize("method, cut, prediction", [("handout", 20, "yes"), ("c45", 14, "no")])
def test_threshold_conventions(method, cut, prediction):
    tree = learned("threshold-convention", method)
    assert f"heat <= {cut}: yes" in repr(tree)
    assert tree.predict(query("threshold-convention")) == [prediction]


def test_a_deep_tree_works_at_the_default_recursion_limit(tmp_path):
    assert sys.getrecursionlimit() == 1000
    tree = learned("deep")
    assert tree.depth == 1199
    assert len(repr(tree).splitlines()) == 2 + 2 * 1199
    assert sexp(tree.to_list()).count("(<= ") == json_text(tree.to_list()).count('"<="') == 1199
    assert dtree.classify(tree.to_list(), ["n"], [1199]) == tree.why([1199]).prediction == "odd"
    tree.save(tmp_path / "model")
    for twin in [tree, dtree.load(tmp_path / "model"), pickle.loads(pickle.dumps(tree))]:
        assert twin.predict([[n] for n in (0, 1, 600, 1198, 1199)]) == ["even", "odd", "even", "even", "odd"]


@pytest.mark.parametrize("method, root", [("auto", "queue"), ("handout", "queue")])
def test_an_id_is_left_out_or_labels_the_rows(method, root, caplog):
    assert dtree.learn(CASES / "id-column.csv", method=method).to_list()[0] == root
    assert "ticket looks like an id" in caplog.text
    assert ("leaves out what looks like an id: ticket" in caplog.text) == (method == "auto")


def test_none_and_na_are_values():
    tree = learned("none-and-spaces")
    assert tree.to_list() == ["crowd", ["None", "no"], ["Some", "yes"], ["NA", "yes"]]
    assert tree.predict(CASES / "none-and-spaces.csv") == ["no", "no", "yes", "yes", "yes", "yes"]


def test_na_that_training_never_saw_is_unknown_in_predict_and_in_exports():
    tree = dtree.learn(lisp("((x (a u)) (y (a v)) (z (b u)) (z (b u)))"), ["p", "q"], method="id3")
    scope = {}
    exec(tree.export("python"), scope)
    row = {"p": "NA", "q": "v"}
    assert tree.predict_proba([row]) == [scope["predict_proba"](row)] == [{"x": 0, "y": 0.5, "z": 0.5}]
