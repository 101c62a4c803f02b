import json
from itertools import permutations
from pathlib import Path

import hy
import pytest

import dtree
from dtree.cli.learning import written
from dtree.model.sexp import json_text, sexp
from dtree.teaching.grading.grading import Grader
from dtree.teaching.grading.submissions import as_answer, read_form

CASES = Path(__file__).parent / "fixtures" / "cases"
REFERENCE = Path(__file__).parent.parent / "reference" / "data"
HANDOUT = REFERENCE / "handout.scm"
RED = "(red (height (tall expensive) (short (size (large expensive)))))"
BLUE = "(blue (height (tall cheap) (short expensive)))"
TREE = f"(color {RED} {BLUE})"
DICT = {
    "color": {
        "blue": {"height": {"short": "expensive", "tall": "cheap"}},
        "red": {"height": {"tall": "expensive", "short": {"size": {"large": "cheap"}}}},
    }
}
NUMBERS = [{"x": 1, "c": "lo"}, {"x": 2, "c": "lo"}, {"x": 3, "c": "hi"}, {"x": 5, "c": "hi"}]


def test_the_forty_submissions():
    data = dtree.read(CASES / "grading" / "exercise.csv")
    submissions = json.loads((CASES / "grading" / "submissions.json").read_text())
    causes = {"right": None, "ratio": "gain-ratio", "first-column": "column-order", "min-gain": "lowest-gain"}
    grades = [dtree.grade(data, submission["tree"], method="id3") for submission in submissions]
    assert [grade.correct for grade in grades] == [submission["right"] for submission in submissions]
    assert [grade.mistake for grade in grades] == [
        causes[submission["made_by"]] for submission in submissions
    ]
    assert sum(grade.correct for grade in grades) == 28


@pytest.mark.parametrize(
    "submission",
    [
        TREE,
        TREE.upper(),
        f"(color {BLUE} {RED})",
        f"; mine\n(define tree '{TREE})",
        f";Value: {TREE}",
        f"```scheme\n{TREE}\n```",
        hy.read(TREE),
        DICT,
        json.dumps(DICT, indent=2),
        "// Ada's\n" + json.dumps(DICT).replace("cheap", "ｃｈｅａｐ"),
        f"# it's mine\ntree = {DICT}",
        repr(DICT).replace("'tall'", "np.str_('tall')"),
        json.dumps(read_form(TREE)),
        repr(read_form(TREE)).replace("[", "(").replace("]", ")"),
    ],
)
def test_every_notation(submission):
    grade = dtree.grade(HANDOUT, submission)
    assert (grade.correct, grade.score, grade.node, grade.mistake) == (True, 1, None, None)


def test_a_path_as_text_or_object(tmp_path):
    file = tmp_path / "ada (late).txt"
    file.write_text(TREE, encoding="utf-16")
    assert dtree.grade(HANDOUT, file).correct and dtree.grade(HANDOUT, str(file)).correct
    with pytest.raises(dtree.DtreeError, match="absent.txt: No such file"):
        dtree.grade(HANDOUT, "absent.txt")


def test_nested_lists_take_their_names_by_keyword():
    tdata = hy.read("((yes (1 True)) (no (2 True)) (no (1 False)) (no (2 True)))")
    assert dtree.grade(tdata, "(n (2.0 no) (1 (t (#t yes) (#f no))))", names=["n", "t"]).correct
    assert dtree.grade(
        tdata, '{"n": {2: "no", 1: {"t": {true: "yes", false: "no"}}}}', names=["n", "t"]
    ).correct


def test_values_that_differ_only_in_spelling_stay_apart():
    tdata = [["p", ["007"]], ["q", ["7"]], ["r", ["None"]], ["s", ["?"]]]
    assert dtree.grade(tdata, "(n (007 p) (7 q) (None r) (? s))", names=["n"], method="id3").correct
    assert not dtree.grade(tdata, "(n (7 p) (007 q) (None r) (? s))", names=["n"], method="id3").correct


@pytest.mark.parametrize(
    ("submission", "correct"),
    [
        ("(x ((<= 2.5) lo) ((> 2.5) hi))", True),
        ("(x (<= 2.5 lo) (> 2.5 hi))", True),
        ("(x (>2 hi) (<=2 lo))", True),
        ({"x": {"<= 2.9": "lo", "> 2.9": "hi"}}, True),
        ("{'x': {('<', 3): 'lo', ('>=', 3): 'hi'}}", True),
        ({"x": {"x ≤ 2.5": "lo", "x > 2.5": "hi"}}, True),
        ("(x (<=3 lo) (>3 hi))", False),
        ("(x (<2 lo) (>=2 hi))", False),
        ("(x (<=2.5 hi) (>2.5 lo))", False),
        ("(x (<=2.5 lo) (>1 hi))", False),
        ("(x (1 lo) (2 lo) (3 hi) (5 hi))", False),
    ],
)
def test_a_cut_is_judged_by_its_partition(submission, correct):
    assert dtree.grade(NUMBERS, submission).correct == correct


def test_a_cut_beyond_all_values_is_not_called_a_leaf():
    assert "rightly tests x" in dtree.grade(NUMBERS, "(x (<=9 lo) (>9 hi))").problem


@pytest.mark.parametrize(("task", "low", "high"), [("classify", 0, 1), ("regress", 1.5, 3)])
def test_a_leaf_that_says_so_may_have_a_number(task, low, high):
    table = [{"x": x, "y": y} for x, y in enumerate([low, low, high, high])]
    tree = "(x (<=1.5 (leaf {})) (>1.5 (leaf {})))"
    grades = [
        dtree.grade(table, tree.format(*pair), method="cart", task=task) for pair in permutations([low, high])
    ]
    assert [grade.score for grade in grades] == [1, 0.33]


def test_a_set_of_classes_is_no_leaf():
    with pytest.raises(dtree.DtreeError, match="not a branch"):
        dtree.grade(NUMBERS, {"x": dict.fromkeys(["<=2.5", ">2.5"], frozenset(["lo", "hi"]))})


def test_a_right_test_of_whether_a_time_is_known_is_named():
    table = [{"t": f"{n % 20}:00" if n % 2 else None, "c": "pq"[n % 2]} for n in range(80)]
    assert "tests t for being known" in dtree.grade(table, "p", method="auto").problem


def test_a_colon_outside_a_dict_is_part_of_a_value():
    assert dtree.grade([[1, ["10:30"]], [0, ["9:15"]]], '("at t" (10:30 1) (9:15 0))', names=["at t"]).correct


def test_a_deep_tree_is_graded_to_its_last_leaf():
    data = dtree.read(CASES / "deep.csv").take(range(400))
    tree = ["n", [["<=", 398.5], "even"], [[">", 398.5], "even"]]
    for n in reversed(range(398)):
        tree = ["n", [["<=", n + 0.5], ["even", "odd"][n % 2]], [[">", n + 0.5], tree]]
    grade = dtree.grade(data, tree)
    assert (grade.score, len(grade.node), grade.node[-1]) == (0.99, 399, "n > 398.5")


def test_a_nominal_value_may_look_like_a_cut():
    tdata = [["no", ["<=30"]], ["yes", ["31..40"]], ["no", [">40"]]]
    assert dtree.grade(tdata, "(age (<=30 no) (31..40 yes) (>40 no))", names=["age"]).correct


@pytest.mark.parametrize("method", ["id3", "zhou"])
@pytest.mark.parametrize(
    ("french", "correct"),
    [("", True), ("(French Yes)", True), ("(French No)", True), ("(French (Bar (No No)))", False)],
)
def test_an_empty_branch_in_the_restaurant_whose_parent_is_tied(method, french, correct):
    kinds = f"(Type (Italian No) (Burger Yes) (Thai (Fri (No No) (Yes Yes))) {french})"
    tree = f"(Pat (None No) (Some Yes) (Full (Hun (No No) (Yes {kinds}))))"
    assert dtree.grade(REFERENCE / "restaurant.scm", tree, method=method).correct == correct


@pytest.mark.parametrize(("label", "correct"), [("是", True), ("否", False)])
def test_the_empty_branch_of_figure_4_4_has_its_parents_majority(label, correct):
    tree = f"""(纹理 (清晰 (根蒂 (蜷缩 是) (硬挺 否)
                              (稍蜷 (色泽 (青绿 是) (浅白 {label}) (乌黑 (触感 (硬滑 是) (软粘 否)))))))
                    (稍糊 (触感 (硬滑 否) (软粘 是))) (模糊 否))"""
    assert dtree.grade(REFERENCE / "watermelon.scm", tree, method="zhou").correct == correct


def test_the_assignments_form_is_graded_by_its_points():
    points = hy.read("((a yes (red)) (b no (blue)) (c no (blue)))")
    tree = "(node color 1 0.92 () (red (leaf a)) (blue (leaf c {})))"
    assert dtree.grade(points, tree.format("b"), names=["color"], method="id3-ratio").correct
    assert dtree.grade(points, tree.format("a"), names=["color"], method="id3-ratio").node == ["color = blue"]


@pytest.mark.parametrize(
    ("submission", "score", "node", "problem"),
    [
        ("(size (large cheap) (small cheap))", 0, [], "tests size. Method handout tests color"),
        ("(colour (red cheap))", 0, [], "no attribute 'colour'"),
        (f"(color {RED} {RED} {BLUE})", 0, [], "do not divide"),
        (f"(color {RED})", 0.67, ["color = blue"], "missing"),
        ("(color (red expensive) (blue cheap))", 0.33, ["color = red"], "has a leaf"),
        (TREE.replace("tall cheap", "tall dear"), 0.89, ["color = blue", "height = tall"], "says 'dear'"),
        (
            f"(color {RED.replace('tall expensive', 'tall cheap')} (blue cheap))",
            0.56,
            ["color = blue"],
            "leaf",
        ),
        (TREE.replace("(large", "(? cheap) (large"), 0.89, ["color = red", "height = short"], "shares them"),
    ],
)
def test_the_highest_wrong_node_and_the_credit(submission, score, node, problem):
    grade = dtree.grade(HANDOUT, read_form(submission))
    assert (grade.correct, grade.score, grade.node) == (False, score, node)
    assert problem in grade.problem


def test_the_report_shows_the_handouts_table_at_the_wrong_node():
    report = repr(dtree.grade(HANDOUT, f"(color (red expensive) {BLUE})"))
    assert "At color = red" in report and "0.5000 bits" in report and "0.8113 bits" in report


def test_mistakes_with_unknown_values():
    def mistakes(tree):
        return dtree.grade(HANDOUT, tree).mistakes

    assert "unknown-as-value" in mistakes(dtree.learn(HANDOUT, method="id3"))
    assert mistakes(dtree.learn(HANDOUT, method="zhou"))[0] == "rho-gain"
    assert mistakes("(color (red expensive) (blue cheap))") == ["dropped-rows"]
    assert mistakes("(color (red cheap) (blue cheap))") == []


def test_zero_gain_does_not_stop_growth_but_the_options_do():
    xor = dtree.read(CASES / "xor.csv")
    label = xor.target.known[0]
    assert dtree.grade(xor, label).mistake == "stopped-early"
    assert dtree.grade(xor, label, max_depth=0).correct
    assert dtree.grade(xor, label, min_weight=100).correct


def test_pruning_is_judged_by_the_finished_tree():
    train = REFERENCE / "watermelon-train.scm"
    options = {"method": "zhou", "prune": "pre", "validation": REFERENCE / "watermelon-validation.scm"}
    assert dtree.grade(train, dtree.learn(train, **options), **options).correct
    assert dtree.grade(train, dtree.learn(train, method="zhou"), **options).mistake == "unpruned"


@pytest.mark.parametrize("method", ["handout", "id3", "id3-ratio", "zhou", "c45", "auto"])
def test_whatever_learn_prints_is_right(method):
    names = "blanks blank-is-signal adjacent-floats tiny-scale odd-characters integer-codes none-and-spaces"
    files = [CASES / f"{name}.csv" for name in [*names.split(), "single-class", "tie"]]
    files += [CASES / "quirks.arff", REFERENCE / "watermelon-missing.scm"]
    for data in [*map(dtree.read, files), dtree.read(CASES / "churn.csv").take(range(60))]:
        tree = dtree.learn(data, method=method)
        grader = Grader(data, method)
        for form in "sexp", "json", "text", "assignment":
            text = written(tree, form, data, {})
            assert grader.grade_text(text).correct, text


@pytest.mark.parametrize(
    "rules",
    [
        {"missing": "drop"},
        {"missing": "commonest"},
        {"missing": "commonest-in-class"},
        {"cost": "balanced"},
        {"method": "cart", "missing": "commonest-in-class", "cost": "balanced"},
        {"method": "c45", "cost": "balanced"},
        {"method": "auto", "cost": "balanced"},
    ],
    ids=str,
)
def test_what_learn_prints_under_other_rules_is_right(rules):
    method = rules.get("method", "handout")
    rules = {name: value for name, value in rules.items() if name != "method"}
    data = dtree.read(REFERENCE / "watermelon-missing.scm")
    tree = dtree.learn(data, method=method, **rules)
    for form in "sexp", "text", "counts", "assignment":
        text = written(tree, form, data, rules)
        assert dtree.grade(data, text, method=method, **rules).correct, text


def test_wekas_text():
    data = dtree.read(REFERENCE / "weather.scm", label="day")
    text = written(dtree.learn(data, method="c45"), "j48", data, {})
    assert dtree.grade(data, text, method="c45").correct


@pytest.mark.parametrize("write", [sexp, json_text])
def test_a_tree_of_1199_levels_is_read(write):
    tree = "last"
    for level in range(1199):
        tree = ["x", [["<=", level], "a"], [[">", level], tree]]
    answer, depth = as_answer(read_form(write(tree))), 0
    while answer.branches:
        answer, depth = answer.branches[1][1], depth + 1
    assert (answer.word, depth) == ("last", 1199)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no tree"),
        ("\n(color (red cheap)", r"line 2: the \( that opens here is never closed"),
        ("(color (red cheap)))", "closes nothing"),
        ("(color (red cheap) (blue cheap)) or (size (large cheap) (small cheap))", "2 different trees"),
        ("(color red dear)", "red is not a branch"),
        ("(color)", "not a tree"),
        ("{'color': 'red'}", "a dict must be"),
        ("{'color': {'red'}}", "not a branch"),
        ("{'color': {'red': print('ran')}}", "not a quoted string"),
        ("(" * 5000 + ")" * 5000, "no tree"),
    ],
    ids=range(10),
)
def test_what_is_no_tree_gets_one_message(text, message):
    with pytest.raises(dtree.DtreeError, match=message):
        dtree.grade(HANDOUT, text)


def test_a_tree_that_contains_itself():
    tree = {"color": {}}
    tree["color"]["red"] = tree
    with pytest.raises(dtree.DtreeError, match="contains itself"):
        dtree.grade(HANDOUT, tree)


def test_a_test_with_one_branch_is_what_is_under_it():
    red = "(red (height (tall expensive) (short expensive)))"
    tree = f"(color {red} (blue (height (tall cheap) (short expensive))))"
    assert dtree.grade(HANDOUT, f"(define names '(a))\n(define tree '{tree})").correct
    assert dtree.grade(HANDOUT, tree.replace("tall cheap", "tall (color (blue cheap))")).correct
    assert not dtree.grade(HANDOUT, tree.replace("tall cheap", "tall (color (red cheap))")).correct
    assert not dtree.grade(HANDOUT, f"(size (large {tree}))").correct
