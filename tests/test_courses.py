"""Other courses' published trees, and scikit-learn's: `learn` gives them, and `grade` accepts them."""

import json

import pytest
from helpers import lisp, unordered

import dtree
from dtree.cli.main import run
from dtree.teaching.grading.grading import Grader
from dtree.teaching.grading.submissions import as_answer

CMU = {"method": "id3", "min_gain": 0, "class_tie": "greatest"}
WISCONSIN = {"method": "id3", "min_gain": 0, "empty_branches": True}


@pytest.fixture
def courses(shared):
    return shared / "courses"


def rounded(tree):
    if isinstance(tree, list):
        return list(map(rounded, tree))
    return round(tree, 6) if isinstance(tree, float) else tree


def with_each_leaf_swapped(tree, classes):
    if not isinstance(tree, list):
        yield from (other for other in classes if other != tree)
        return
    for place, (key, subtree) in enumerate(tree[1:], 1):
        for other in with_each_leaf_swapped(subtree, classes):
            yield [*tree[:place], [key, other], *tree[place + 1 :]]


def test_carnegie_mellon(courses, capsys):
    train, published = courses / "cmu-small-train.tsv", courses / "cmu-small-depth2.txt"
    rules = "--method id3 --min-gain 0 --class-tie greatest --max-depth 2".split()
    run(["learn", str(train), *rules, "--format", "counts"])
    assert sorted(capsys.readouterr().out.splitlines()) == sorted(published.read_text().splitlines())
    assert dtree.grade(train, published, max_depth=2, **CMU).correct
    assert not dtree.grade(train, published, max_depth=1, **CMU).correct
    tree = dtree.learn(train, max_depth=3, **CMU)
    for file, error in [(train, 0.0714), (courses / "cmu-small-test.tsv", 0.1429)]:
        labels = [line.split("\t")[-1] for line in file.read_text().splitlines()[1:]]
        wrong = sum(got != label for got, label in zip(tree.predict(file), labels, strict=True))
        assert round(wrong / len(labels), 4) == error


@pytest.mark.parametrize(
    ("name", "least", "tie"), [("heart", 2, None), ("heart", 20, None), ("vote", 4, "parent")]
)
def test_wisconsin(courses, name, least, tie):
    data = dtree.read(courses / f"cs760-{name}.arff")
    file = courses / f"cs760-{name}-m{least}.json"
    published, rules = json.loads(file.read_text()), WISCONSIN | {"min_weight": least, "class_tie": tie}
    assert rounded(dtree.learn(data, **rules).to_list()) == published
    assert dtree.grade(data, file, **rules).correct
    assert not dtree.grade(data, file, **rules | {"min_weight": 50}).correct
    if tie:
        grader = Grader(data, rules.pop("method"), **rules)
        answers = map(as_answer, with_each_leaf_swapped(published, data.target.known))
        assert all(grader.mark(answer).fault for answer in answers)


HAN = """(age (middle_aged yes)
              ((or youth senior)
               (student (no (age (youth no) (senior (credit_rating (fair yes) (excellent no)))))
                        (yes (credit_rating (fair yes) (excellent (age (youth yes) (senior no))))))))"""
LI = "(有自己的房子 (是 是) (否 (有工作 (是 是) (否 否))))"


def test_the_textbooks_trees_by_cart(courses):
    han = dtree.read(courses / "han-buys.csv", label="RID")
    for data, text in [(han, HAN), (courses / "li-loan.csv", LI)]:
        assert dtree.grade(data, text, method="cart").correct
        assert unordered(dtree.learn(data, method="cart").to_list()) == unordered(lisp(text))
    assert not dtree.grade(han, dtree.learn(han, method="id3"), method="cart").correct


def test_the_regression_exercise(courses):
    file, rules = courses / "li-regression.csv", {"method": "cart", "max_depth": 1}
    assert rounded(dtree.learn(file, **rules).to_list()) == ["x", [["<=", 5.5], 5.06], [[">", 5.5], 8.176]]
    verdicts = {"8.176": True, "8.18": True, "8.2": True, "1022/125": True, "8.17": False, "8.180": False}
    for mean, right in verdicts.items():
        assert dtree.grade(file, f"(x (<= 5 5.06) (> 5 {mean}))", **rules).correct == right


def nested(model, node=0):
    tree = model.tree_
    if tree.children_left[node] < 0:
        value = tree.value[node][0]
        return int(model.classes_[value.argmax()]) if hasattr(model, "classes_") else float(value[0])
    cut = float(tree.threshold[node])
    sides = [("<=", tree.children_left[node]), (">", tree.children_right[node])]
    return [f"x{tree.feature[node]}", *([[sign, cut], nested(model, child)] for sign, child in sides)]


@pytest.mark.parametrize("criterion", ["gini", "entropy", "squared_error"])
def test_scikit_learns_trees_are_right_under_cart(criterion):
    numpy, trees = pytest.importorskip("numpy"), pytest.importorskip("sklearn.tree")
    regresses = criterion == "squared_error"
    kind = trees.DecisionTreeRegressor if regresses else trees.DecisionTreeClassifier
    names = ["x0", "x1", "x2"]
    for seed in range(24):
        chance = numpy.random.default_rng(seed)
        table = (chance.normal(size=(40, 3)) * 2).round([0, 1, 3, 9][seed % 4])
        signal = table[:, 0] * table[:, 1] + chance.normal(size=40)
        target = signal.round() + 100.1 if regresses else numpy.digitize(signal, [-1, 1])
        depth, leaf = [None, 2, 4][seed % 3], [1, 1, 2, 3, 5][seed % 5]
        model = kind(criterion=criterion, max_depth=depth, min_samples_leaf=leaf, random_state=seed)
        model.fit(table, target)
        rules = {"method": "cart", "max_depth": depth, "min_leaf": leaf, "names": names, "continuous": names}
        rules |= {"task": "regress"} if regresses else {"criterion": criterion}
        examples = list(zip(target.tolist(), table.tolist(), strict=True))
        for submission in nested(model), trees.export_text(model, feature_names=names, max_depth=99):
            grade = dtree.grade(examples, submission, **rules)
            assert grade.correct, (seed, grade)
        assert not dtree.grade(examples, nested(model), **rules | {"max_depth": 1}).correct
