"""Trees as students and their programs write them."""

import json
import subprocess
from shutil import which

import pytest
from helpers import DATA

import dtree
from dtree.cli.main import run
from dtree.data.dataset import Attribute, Dataset
from dtree.teaching.branches import taken
from dtree.teaching.grading.finding import readings, uncommented
from dtree.teaching.grading.outlines import Vocabulary
from dtree.teaching.grading.submissions import as_answer

RESTAURANT = DATA / "restaurant.scm"
DOTTED = """(Pat (None . #f) (Some . #t)
  (Full Hun (No . #f) (Yes Type (Italian . #f) (Burger . #t) (Thai Fri (No . #f) (Yes . #t)))))"""
COLOR = Attribute("color", ("red", "blue", "sea green", "other, dark"))
X = Attribute("x")
CLASSES = Dataset([COLOR, X], Attribute("class", ("no", "yes")), [[], []], [])
NUMBERS = Dataset([COLOR, X], Attribute("y"), [[], []], [])


def answer_of(written, data):
    if not isinstance(written, str):
        return as_answer(written)
    [reading], _ = readings(uncommented(written), Vocabulary(data))
    return reading.answer


def shape(answer):
    return (
        [answer.word, *([list(key), shape(below)] for key, below in answer.branches)]
        if answer.branches
        else answer.word
    )


def groups(tree, attribute=COLOR, values=(0, 1, 2, 3, "?")):
    data = Dataset([attribute, X][: 1 + (attribute.name != "x")], CLASSES.target, [[], []], [])
    return [taken(key, attribute, frozenset(values)) for key, _ in answer_of(tree, data).branches]


@pytest.mark.parametrize(
    "text",
    [
        DOTTED,
        f"$1 = {DOTTED}",
        f"scheme@(guile-user)> (learn '((Yes (a b))) names)\n$2 = {DOTTED}\nscheme@(guile-user)> ",
        f"Here's my 5\" tree (it's \"right) :(\n{DOTTED}\n1) Accuracy: 100% (12/12) [ok] :)",
        ";Value 13: " + DOTTED.replace("\n", "\n; \t"),
        f"; was (Pat (None . #t))\n(DEFVAR TREE (quote {DOTTED}))",
        DOTTED.replace("(Some . #t)", "(Some (Yes))"),
        DOTTED.upper().replace(" . #F", " . NIL").replace("#T", "T"),
        DOTTED.replace("(Thai Fri (No . #f) (Yes . #t))", "(Thai . (Fri . ((No . #f) (Yes . #t))))"),
        DOTTED.replace("(Thai Fri (No . #f) (Yes . #t))", "(Thai (Fri ((No No) (Yes Yes))))"),
    ],
)
def test_lisp_programs_trees(text):
    assert dtree.grade(RESTAURANT, text, method="id3").correct


@pytest.mark.parametrize("printing", ["t", "(display t)", "(begin (write t) (newline) 'done)"])
@pytest.mark.parametrize("program", ["guile", "mit-scheme"])
def test_a_real_schemes_transcript(program, printing):
    if not which(program):
        pytest.skip(f"{program} is not installed")
    done = subprocess.run(
        [program], input=f"(define t '{DOTTED})\n{printing}\n", capture_output=True, text=True
    )
    assert dtree.grade(RESTAURANT, done.stdout, method="id3").correct


@pytest.mark.parametrize(
    "text",
    ["yes", "$1 = yes", ";Value: yes", "Learning (slowly)\nyes\nbye", "[1 no/3 yes]", "|--- class: yes"],
)
def test_a_lone_leaf(text):
    assert shape(answer_of(text + "\n", CLASSES)) == "yes"


@pytest.mark.parametrize(
    "text",
    [
        "[3 no/3 yes]\n| color = red: [1 no/3 yes]\n| | x <= 2.5: [1 no/0 yes]\n"
        "| | x > 2.5: [0 no/3 yes]\n| color = blue: [2 no/0 yes]\nerror(train): 0.0",
        "Tree:\ncolor = red [1 3]\n|\tx <= 2.5 [1 0]: no\n|\tx > 2.5 [0 3]: yes\ncolor = blue [2 0]: no\n"
        "<Predictions for the Test Set Instances>\n1: Actual: no Predicted: no",
        "color\n = red\n     X\n      <= 2.5 => no\n      > 2.5 => yes\n = blue => no\nNIL",
        "color?\n  red:\n    x?\n      <= 2.5:\n        no\n      > 2.5: yes\n  blue\n    no",
        "color = red:\n  x <= 2.5 -> no\n  x > 2.5 -> yes\ncolor = blue -> no",
        "color = red\n|   x <= 2.5: no (1), P(yes) = 0%\n|   x > 2.5: yes (3, risk 9%)\n"
        "color = blue: no (2/1)",
    ],
)
def test_outlines(text):
    below = ["x", [["<= 2.5"], "no"], [["> 2.5"], "yes"]]
    assert shape(answer_of(text, CLASSES)) == ["color", [["red"], below], [["blue"], "no"]]


def test_a_tied_leaf_of_counts_keeps_both_classes():
    leaf = answer_of("color = red: [2 no/2 yes]\n", CLASSES).branches[0][1]
    assert (leaf.word, leaf.heaviest) == ("yes", ("no", "yes"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("color = red\ncolor = blue: no", "one branch at its root"),
        ("color = red: no\nx > 1: no", "one branch at its root"),
        ("|--- x <= 1.0\n|   |--- truncated branch of depth 2", "no tree was found"),
        ("(color (red (x (<=1 no) (>1 yes)))\n (blue\n no\n)", "never closed"),
        ("(color (red no)) (blue yes))", "closes too soon"),
        ("if x <= 1: no\nelif x <= 2: yes\nelif x > 2: no", "several places"),
    ],
)
def test_a_broken_tree_is_not_read_in_part(text, message):
    table = [{"color": "red", "x": 1, "c": "no"}, {"color": "blue", "x": 2, "c": "yes"}]
    with pytest.raises(dtree.DtreeError, match=message):
        dtree.grade(table, text)


@pytest.mark.parametrize(
    "text",
    [
        "x <= 5.5: 5.06 (5)\nx > 5.5: -8e-3 (5)",
        "|--- x <= 5.5\n|   |--- value: [5.06]\n|--- x > 5.5\n|   |--- value: [-8e-3]",
        "[10 with mean 2]\n| x <= 5.5: [5 with mean 5.06]\n| x > 5.5: [5 with mean -8e-3]",
        "(x ((<= 11/2) . 5.06) (> 5.5 . -8e-3))",
    ],
)
def test_leaves_that_are_numbers(text):
    branches = answer_of(text, NUMBERS).branches
    assert [(taken(key, X, frozenset([5, 6])), leaf.word) for key, leaf in branches] == [
        ({5}, "5.06"),
        ({6}, "-8e-3"),
    ]


@pytest.mark.parametrize("options", [{}, {"feature_names": ["a b", "c"], "show_weights": True}])
def test_scikit_learns_text(options):
    trees = pytest.importorskip("sklearn.tree")
    rows, labels = [[1, 0], [2, 1], [3, 0], [4, 1], [5, 1]], list("pqqrr")
    text = trees.export_text(trees.DecisionTreeClassifier(criterion="entropy").fit(rows, labels), **options)
    table = [{"a b": a, "c": c, "class": label} for (a, c), label in zip(rows, labels, strict=True)]
    assert dtree.grade(table, text).correct
    assert not dtree.grade(table, text.replace("class: p", "class: r")).correct


@pytest.mark.parametrize(
    "tree",
    [
        '(color ((or red "sea green") no) (else yes))',
        "(color ((red |sea green|) no) ((not red #{sea green}#) yes))",
        "(color ({red, sea green} no) (other yes))",
        "(color (in {red, sea green} no) (not in {red, sea green} yes))",
        '(color ((in (red "sea green")) . no) ((not in (red "sea green")) . yes))',
        {"color": {"in {red, sea green}": "no", "color not in {'red', 'sea green'}": "yes"}},
        {"color": {frozenset(["red", "sea green"]): "no", ("blue", "other, dark"): "yes"}},
        "{'color': {frozenset({'red', 'sea green'}): 'no', 'else': 'yes'}}",
        'color in {red, sea green}: no\ncolor in {blue, "other, dark"}: yes',
        "color in ['red', 'sea green']: no\ncolor not in ['red', 'sea green']: yes",
    ],
)
def test_groups_of_values(tree):
    assert groups(tree) == [{0, 2}, {1, 3}]


@pytest.mark.parametrize(
    "tree",
    [
        "(color (= red no) (!= red yes))",
        {"color": {"== red": "no", "not red": "yes"}},
        "color = red: no\ncolor != red: yes",
        "|--- color_red >  0.50\n|   |--- class: no\n|--- color_red <= 0.50\n|   |--- class: yes",
    ],
)
def test_one_value_against_the_rest(tree):
    assert groups(tree) == [{0}, {1, 2, 3}]


def test_a_value_comes_before_a_keyword():
    odd = Attribute("color", ("other", "=", "in", "not sure"))
    tree = '(color (other no) (= x (1 no) (2 yes)) (in x (1 no)) ("not sure" no))'
    assert groups(tree, odd) == [{0}, {1}, {2}, {3}]


def test_branches_on_the_numbers_of_a_column():
    assert dtree.grade([{"x": 0, "c": "a"}, {"x": 1, "c": "b"}], "(x (0 a) (1 b))").correct


@pytest.mark.parametrize(
    ("attribute", "bound", "low"),
    [
        (Attribute("x", kind="date"), "1970-01-03", 2),
        (Attribute("x", kind="date"), "3 January 1970", 2),
        (Attribute("x", kind="datetime"), "1970-01-01 00:01:00", 60),
        (Attribute("x", kind="duration"), "1 day 00:00:01", 86401),
        (Attribute("x", kind="ordered", levels=("low", "mid", "high")), "mid", 1),
    ],
)
def test_cuts_that_are_not_numbers(attribute, bound, low):
    assert groups(f"x <= {bound}: no (1)\nx > {bound}: yes (1)", attribute, [low, low + 1]) == [
        {low},
        {low + 1},
    ]


def test_the_assignments_figures_are_kept():
    answer = answer_of("(node color 1/2 0.92 (x) (red leaf a) (blue (leaf b c)))", CLASSES)
    assert (answer.ratio, answer.gain, answer.unused) == ("1/2", "0.92", ["x"])
    assert [leaf.points for _, leaf in answer.branches] == [["a"], ["b", "c"]]


def test_published_trees(shared):
    courses = shared / "courses"
    data = dtree.read(courses / "cmu-small-train.tsv")
    assert dtree.grade(data, courses / "cmu-small-depth2.txt", method="id3", max_depth=2).correct
    tree = json.loads((courses / "cs760-heart-m20.json").read_text())

    def lines(node, depth):
        for key, below in node[1:]:
            answer = f"= {key}" if isinstance(key, str) else f"{key[0]} {key[1]}"
            yield (
                "|\t" * depth + f"{node[0]} {answer} [4 6]" + (f": {below}" if isinstance(below, str) else "")
            )
            yield from [] if isinstance(below, str) else lines(below, depth + 1)

    outline = answer_of("\n".join(lines(tree, 0)), dtree.read(courses / "cs760-heart.arff"))
    assert str(shape(outline)).replace("= ", "=").replace("> ", ">") == str(shape(as_answer(tree)))


@pytest.mark.parametrize("wet, leaf", [("wet", "stay-in"), ("wet", "Stay_In"), ("wett", "Stay in")])
def test_the_likely_reading_keeps_a_name_of_several_words_whole(wet, leaf, tmp_path, capsys):
    (tmp_path / "data.csv").write_text("sky,plan\nwet,Stay in\ndry,walk\n")
    (tmp_path / "tree.txt").write_text(f"(sky ({wet} {leaf}) (dry walk))")
    run(["grade", str(tmp_path / "data.csv"), str(tmp_path / "tree.txt")])
    said = capsys.readouterr().out
    assert "Held for review" in said and "it would score 1.00" in said
