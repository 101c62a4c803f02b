"""Unseen values, stand-ins, estimates, folds and titles, as people read them."""

import csv
import io
import math
import random
import re
import sys
from statistics import fmean
from xml.etree import ElementTree

import pandas
import pytest
from helpers import case
from test_pictures import PICTURES, cards, drawn, texts
from test_showing import lines, numbers, plans
from trees import chain, fork, made, one_class_each

import dtree
from dtree.cli.main import run
from dtree.data.dataset import Attribute
from dtree.exports.pictures.boxes import wrapped
from dtree.model.conditions import rules
from dtree.model.node import NO_BRANCH, SHARED, Surrogate, cut_test, leaf
from dtree.model.node import Test as Question
from dtree.model.outline import counts, text
from dtree.model.predict import reach
from dtree.sklearn import DTreeClassifier


def grouped(branches, unseen, unknown=SHARED):
    values = [code for code, branch in enumerate(branches) if branch is not None]
    return Question(0, 2, math.nan, values, [branches[code] for code in values], unknown, unseen=unseen)


def shops(branches, unseen=1, unknown=SHARED):
    names = tuple(f"s{code}" for code in range(len(branches)))
    root = fork(grouped(branches, unseen, unknown), leaf([3, 0]), leaf([0, 1]))
    return made([Attribute("shop", names)], "ab", root)


def incomes():
    """The odds of a high income are 1, times 4 for a pilot, and times 2 above 40."""
    job = Surrogate(Question(1, 2, math.nan, [0, 1], [0, 1], SHARED), (0.25, 4.0))
    age = Surrogate(cut_test(2, 40, SHARED), (0.5, 2.0))
    test = cut_test(0, 30000, SHARED)._replace(odds=1.0, surrogates=(job, age))
    attributes = [Attribute("income"), Attribute("job", ("clerk", "pilot")), Attribute("age")]
    return made(attributes, ["no", "yes"], fork(test, leaf([10, 0]), leaf([0, 10])))


def whys(tree, table, folder, capsys):
    tree.save(folder / "model.json")
    (folder / "rows.csv").write_text(table)
    run(["predict", str(folder / "model.json"), str(folder / "rows.csv"), "--why"])
    return [row["why"] for row in csv.DictReader(io.StringIO(capsys.readouterr().out))]


@pytest.mark.parametrize(
    "branches, unseen, unknown, words",
    [
        ([0, 0], 1, SHARED, ["in {s0, s1}", "not in {s0, s1}"]),
        ([0, 1, 1], 1, 1, ["= s0", "!= s0 or unknown"]),
        ([0, 0], 0, 1, ["is known", "is unknown"]),
    ],
)
def test_the_branch_for_other_values(branches, unseen, unknown, words):
    tree = shops(branches, unseen, unknown)
    assert lines(tree) == [f"shop {words[0]}: a (3)", f"shop {words[1]}: b (1)"]
    assert all(f"shop {each}" in tree.export("rules") for each in words)
    for value in ["s0", "s1", "new", *["?"] * (unknown != SHARED)]:
        assert dtree.classify(tree.to_list(), ["shop"], [value]) == tree.predict([[value]])[0]
    assert len(cards(drawn(tree, highlight={"shop": "new"}), "leaf lit")) == 1


def test_a_known_value_meets_just_the_rule_that_answers_for_it():
    def grown(levels):
        if not levels:
            return leaf([1, rng.randrange(3)])
        test = grouped([0, 1, *rng.choices([0, 1, None], k=4)], rng.choice([0, 1, NO_BRANCH]))
        return fork(test, grown(levels - 1), grown(levels - 1))

    def meets(code, found):
        return found.known and code not in found.others and (found.values is None or code in found.values)

    rng = random.Random(0)
    for _ in range(100):
        tree = made([Attribute("shop", tuple("uvwxyz"))], "ab", grown(3))
        for code in range(7):
            met = [rule.visit.node for rule in rules(tree) if meets(code, rule.conditions[0])]
            assert met == [end.node for end, _ in reach(tree.root, [code], 0)]


def test_a_long_list_is_cut_short_and_rules_have_it_whole_below(tmp_path, capsys):
    tree = shops([0] * 5000 + [1] * 5000, SHARED)
    assert lines(tree)[0] == "shop in {s0, s1, s2, s3, s4, s5 and 4,994 more}: a (3)"
    first, *_, whole, _, _ = tree.export("rules").splitlines()[2:]
    assert len(first) < 120 and re.findall(r"s\d+", whole) == [f"s{code}" for code in range(5000)]
    assert whys(tree, "shop\ns7\ns8\ns9999\n", tmp_path, capsys) == [
        "shop is s7: class is a in 3 of 3 such examples",
        "shop is s8: class is a in 3 of 3 such examples",
        "shop is s9999: class is b in 1 of 1 such example",
    ]


def test_why_names_the_surrogates_that_the_row_has(tmp_path, capsys):
    table = "income,job,age\n,pilot,50\n,clerk,\n,new,\n45000,,\n"
    high, low = "class is yes in 10 of 10 such examples", "class is no in 10 of 10 such examples"
    assert whys(incomes(), table, tmp_path, capsys) == [
        f"income is unknown; going by job and age, 89% above 30,000: {high} (89% of the answer)",
        f"income is unknown; going by job, 80% at most 30,000: {low} (80% of the answer)",
        f"income is unknown; going by the training examples, 50% at most 30,000: {low} (50% of the answer)",
        f"income is above 30,000: {high}",
    ]
    assert incomes().why({"income": 45000}).reasons[0].steps == ["income is 45,000 (above 30,000)"]
    assert "job" not in repr(incomes()) + "".join(map(incomes().export, ["rules", *PICTURES]))


def test_stand_ins_are_read_where_they_are_there(tmp_path):
    row = {"income": None, "job": "pilot", "age": 50}
    for cells, expected in [(row, 8 / 9), ({"income": None, "JOB": "pilot"}, 0.8), ({"income": None}, 0.5)]:
        frame = pandas.DataFrame([cells] * 2)
        frame.to_csv(tmp_path / "rows.csv", index=False, na_rep="?")
        for rows in [[cells], [cells] * 2, frame, frame.iloc[0], tmp_path / "rows.csv"]:
            assert incomes().predict_proba(rows)[0]["yes"] == pytest.approx(expected)
    assert incomes().predict_proba([list(row.values())])[0]["yes"] == pytest.approx(8 / 9)
    assert dtree.evaluate(incomes(), test=[row | {"class": "yes"}]).accuracy == 1


def test_the_estimators_read_stand_ins():
    sizes = list(range(200))
    model = DTreeClassifier().fit(pandas.DataFrame({"a": sizes, "b": sizes}), [size >= 100 for size in sizes])
    rows = pandas.DataFrame({"a": [5, 195], "b": [5, 195]})
    assert list(model.predict(rows.assign(**dict.fromkeys(model.tree_.tested, math.nan)))) == [False, True]


def test_a_bad_stand_in_matters_only_if_a_row_is_shared(tmp_path):
    (tmp_path / "rows.csv").write_text("income,age\n5,old\n50000,3\n")
    assert incomes().predict(tmp_path / "rows.csv") == ["no", "yes"]
    (tmp_path / "rows.csv").write_text("income,age\n,old\n50000,3\n")
    with pytest.raises(dtree.DtreeError, match="line 2: 'age' holds 'old'.* may be left out"):
        incomes().predict(tmp_path / "rows.csv")


def test_notes_count_only_the_rows_that_reach_the_test(tmp_path, caplog):
    below = fork(grouped([0, 1], SHARED), leaf([2, 0]), leaf([0, 1]))
    root = fork(cut_test(1, 5, SHARED), below, leaf([0, 4]))
    made([Attribute("shop", ("p", "q", "z")), Attribute("x")], "ab", root).save(tmp_path / "model.json")
    tree = dtree.load(tmp_path / "model.json")
    tree.predict([["z", 9], ["p", 1], ["p", None]])
    shops([0, 0]).predict([["rare"], ["s0"]])
    assert not caplog.messages
    tree.predict([["z", 9], ["y", 1], ["z", 1], ["z", None]])
    tree.predict([["p", None], ["q", None]])
    assert caplog.messages == [
        "Unseen in training where the tree tests it, so shared as an unknown value is: "
        "shop = z (2 rows), shop = y (1 row).",
        "Unknown in all 2 rows, though the tree tests it: x.",
    ]


def test_an_estimate_is_never_called_a_mean():
    tree = made([Attribute("x")], None, numbers().root, smoothed=True)
    for output in [counts(tree), repr(tree.why([1])), *map(tree.export, PICTURES)]:
        assert "estimate" in output and not re.search("mean|average", output)
    assert "number is an estimate" in tree.export("rules")


def test_the_error_removed_can_be_recomputed_from_the_rows():
    def error(part):
        mean = fmean(row["y"] for row in part)
        return sum((row["y"] - mean) ** 2 for row in part)

    rng = random.Random(0)
    rows = [{"a": rng.choice("pq"), "b": rng.choice("pq")} for _ in range(300)]
    rows = [row | {"y": 9 * (row["a"] == "p") + 3 * (row["b"] == "p") + rng.gauss(0, 2)} for row in rows]
    halves = [[row for row in rows if row["a"] == a] for a in "pq"]
    left = sum(error([row for row in half if row["b"] == b]) for half in halves for b in "pq")
    tree = dtree.learn(rows)
    assert tree.smoothed and tree.leaves == 4
    by_a = error(rows) - sum(map(error, halves))
    assert tree.importances["a"] == pytest.approx(by_a / (error(rows) - left))


def test_a_cut_between_two_levels_reads_as_one_of_them():
    smoker = Attribute("smoker", kind="ordered", levels=(0, 1))
    tree = made([smoker], "ab", fork(cut_test(0, 0.5, SHARED), leaf([3, 0]), leaf([0, 1])))
    assert lines(tree) == ["smoker = 0: a (3)", "smoker = 1: b (1)"]
    assert "if smoker = 1 then b" in tree.export("rules")
    assert tree.why([True]).reasons[0].steps == ["smoker is 1"]
    found = tree.predict_proba([[0], [1.0], ["yes"], [0.7], [2]])
    assert [chances["b"] for chances in found] == [0, 1, 1, 0.25, 0.25]


def test_a_risk_leads_its_box():
    assert texts(cards(drawn(plans()), "leaf")[1]) == ["trial", "P(yes) = 40%", "n = 198", "predicts no"]


def test_labels_break_between_words():
    assert wrapped("days_since_last_purchase_in_store") == ["days_since_last_", "purchase_in_store"]
    assert wrapped("totalMonthlyRecurringRevenueUsd") == ["totalMonthly", "RecurringRevenue", "Usd"]
    assert wrapped("<= 1.0000000000000002 or unknown") == ["<= 1.0000000000000002", "or unknown"]


def test_a_title(tmp_path, capsys):
    plans().save(tmp_path / "model.json")
    run(["export", str(tmp_path / "model.json"), "--format", "svg", "--title", "Who <leaves> & why"])
    assert texts(ElementTree.fromstring(capsys.readouterr().out))[0] == "Who <leaves> & why"
    assert all("Who leaves" in plans().export(format, title="Who leaves") for format in PICTURES)


@pytest.mark.parametrize("tree", [chain(300), one_class_each("id", range(100))], ids=["deep", "wide"])
def test_a_folded_outline_counts_what_it_hides(tree):
    *shown, last = text(tree, folds=True).splitlines()
    hidden = tree.leaves - sum(line.endswith(")") for line in shown)
    assert len(shown) < 55 and last.startswith(f"Folded: {hidden} leaves are hidden")


def test_only_a_terminal_gets_folds(tmp_path, capsys, monkeypatch):
    (tmp_path / "rows.csv").write_text("x,y\n" + "".join(f"{x},{'ab'[x % 2]}\n" for x in range(80)))
    run(["learn", str(tmp_path / "rows.csv"), "--method", "cart"])
    assert capsys.readouterr().out.count("(1)") == 80
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    run(["learn", str(tmp_path / "rows.csv"), "--method", "cart"])
    assert "Folded" in capsys.readouterr().out
    assert "Folded" not in text(dtree.learn(case("rare-event")), folds=True)


def test_a_test_set_may_lack_stand_ins(tmp_path, capsys):
    assert dtree.evaluate(incomes(), test=[{"income": None, "job": "pilot", "class": "yes"}]).accuracy == 1
    model, rows = tmp_path / "model.json", tmp_path / "rows.csv"
    incomes().save(model)
    rows.write_text("income,job,class\n,pilot,yes\n,clerk,no\n5,new,no\n")
    run(["evaluate", str(model), "--test", str(rows), "--format", "json"])
    assert '"accuracy": 1.0' in capsys.readouterr().out
