"""The prompt: one kind of symbol, the list procedures, slips, swapping, tracing and sources."""

import os
import select
import subprocess
import sys
from itertools import count

import hy
import pytest
from helpers import DATA, NAMES, ROOT, TDATA

import dtree
from dtree.model.sexp import sexp
from dtree.teaching.repl import syntax

LEARN = "(missing-learn-dtree missing-example-tdata missing-example-names)"
TREE = sexp(dtree.missing_learn_dtree(TDATA, NAMES))
HOMEWORK = ROOT / "tests" / "fixtures" / "homework.scm"
NUMBERS = count()


@pytest.fixture
def prompt(capsys):
    """A plain Hy prompt after (use-handout), as a function from typed lines to all that it prints."""
    name = f"prompt_{next(NUMBERS)}"
    console = hy.REPL(locals={"__name__": name})

    def type_in(*texts):
        for line in "\n".join(texts).splitlines():
            console.push(line)
        printed = capsys.readouterr()
        return (printed.out + printed.err).rstrip()

    assert type_in("(require dtree.scheme [use-handout]) (use-handout)") == ""
    yield type_in
    del sys.modules[name]


ANSWERS = {
    "(in 'color missing-example-names)": "True",
    "(.index missing-example-names 'size)": "2",
    "(get (dict (tally-tdata missing-example-tdata)) 'cheap)": "2",
    "(get {'cheap 1} (caar (cddr missing-example-tdata)))": "1",
    "(= (car missing-example-tdata) '(expensive (red tall large)))": "True",
    '(= \'(a (1 2.5)) `(a (~(- 2 1) ~@[2.5])) ["a" [1 2.5]])': "True",
    "(len #{'color (car missing-example-names)})": "1",
    "(.replace 'a-b '- '+)": "a+b",
    "(. (learn missing-example-tdata missing-example-names :method 'id3-ratio) method)": "id3-ratio",
    "(* 2 (car '(1/4 yes)))": "1/2",
    "(list 'color)": "(color)",
    "(list '(a b))": "((a b))",
    "((lambda (x) (list x)) '(a b))": "((a b))",
    "((fn [x] (list x)) '(a b))": "(a b)",
    "((fn [x] (list x)) 'color)": "(color)",
    "(list (map + '(1 2) '(3 4)))": "(4 6)",
    "(list (range 2))": "(0 1)",
    "(isinstance '(a) list)": "True",
    "(map list '(a b) '(1 2))": "((a 1) (b 2))",
    "(append '(a) '() '(b c))": "(a b c)",
    "(list (assoc 'b '((a 1) (b 2))) (assoc 'c '((a 1))))": "((b 2) False)",
    "(list (apply + 1 '(2 3)) (apply max '(4)) (apply append '((a) (b))))": "(6 4 (a b))",
    "(list (sort '(2 3 1) >) (fold-right cons '() '(a b)) (fold-left - 0 '(1 2)))": "((3 2 1) (a b) -3)",
    "(sort '(b a) (lambda (x y) (member y (cdr (member x '(a b))))))": "(a b)",
    "(filter number? '(a 1 b 2))": "(1 2)",
    "(next (filter number? '(a 1)))": "1",
    "(list (cadar '((a b))) (member 'b '(a b c)) (null? '()))": "(b (b c) True)",
    "(hy.eval '(lfor x [1 2] (.bit-length x)))": "(1 2)",
    "(defmacro twice [x] `(let [y ~x] (+ y y))) (twice 2)": "4",
    "(defmacro one [] '(- 2 1)) (one)": "1",
    "(defmacro early [x] (when x (return `[~x (+ 1 1)])) 0) (early 1)": "(1 2)",
    "(hy.macroexpand (hy.as-model '(one)))": "(- 2 1)",
    "(define x 5) `(1 ,x ,(+ x 1) ,@(list x x) ,@'(a) (,x.real ,2))": "(1 5 6 5 5 a (5 2))",
    "(define xs '(a b)) `(,@xs (unquote x) (unquote-splicing xs) ~x)": "(a b 5 a b 5)",
    "((lambda (v) `(,v ,(list v))) '(a))": "((a) ((a)))",
    "(list (and 1 2) (or False 3) (not False) (if (null? '()) 'a 'b))": "(2 3 True a)",
}
SLIPS = {
    "(cons 'red 'yes)": "cons needs a list second, but got yes",
    "(car 'red)": "cannot take the car of red",
    "(car 'Form)": "cannot take the car of Form",
    "(+ Form 1)": "Form is not defined",
    "(cadr '(a))": "cannot take the cadr of (a)",
    "(length (car missing-example-names))": "length needs a list, but got color",
    "(append '(a) 'red)": "append needs a list",
    "(map car 'red)": "map needs a list",
    "(assoc 'r '(red))": "needs a list, but got red",
    "'(a . b)": "no dotted pairs",
    "(let ((a 1)) a)": "(let [a 1",
    "(let loop ((a 1)) a)": "named let",
    "(define (f x)\n  (cond ((null? x) 0)\n        (else 1)))": "(cond (< x 0)",
    "(cond ((= 1 2) 0) ((= 1 1) 1))": "(cond (< x 0)",
    "(cond [(= 1 2) 0] [else 1])": "(cond (< x 0)",
    "(define (f x)\n  (if x #t\n      #f))": "#t as True",
    "(define (f x) (begin x))": "(do ...)",
    "(define (f . rest) rest)": "(define (name argument ...) body)",
    "(if True 1)": "(when test then)",
    "(split-tdat 1)": "did you mean split-tdata?",
    "(+ 1/4 1)": "(/ 1 4)",
    "(define (go-on x) (go-on x)) (go-on 1)": "Error in go-on: the recursion went too deep",
    "'(1 ,x)": "a comma unquotes only after a backquote",
    "(list 1 ,x)": "a comma unquotes only after a backquote",
    "'(red, tall)": "spaces part a list's items",
    "(define (get key entries) (cadr (assoc key entries)))": "get is one of Hy's own forms",
    "(define cut (lambda (t) t))": "cut is one of Hy's own forms",
    "(tally-tdata '((1 a ()) (2 a ()) (3 b ()) (4 b ())))": ":labelled True or :labelled False",
    "(1 2)": "where a procedure belongs",
    "(trace data-sets)": "not a procedure",
    "(source len)": "no source",
}


def test_answers(prompt):
    assert {typed: prompt(typed) for typed in ANSWERS} == ANSWERS


def test_each_slip_gets_one_line(prompt):
    for typed, help in SLIPS.items():
        [line] = prompt(typed).splitlines()
        assert line.startswith("Error") and help in line, typed


@pytest.mark.parametrize(
    "typed, answer, hint",
    [
        ("(if '() 'a 'b)", "b", "Scheme takes them for true"),
        ("(not 0)", "True", "Scheme takes them for true"),
        ("((lambda (best) (or best 9)) 0)", "9", "Scheme takes them for true"),
        ("(define (f x) (cond x 1  True 2)) (f 0.0)", "2", "Scheme takes them for true"),
        ("'(None Some)", "(None Some)", "None is an unknown value"),
        ("((fn [xs] (if (not xs) 1 (or xs 2))) [])", "1", None),
        ("(if (assoc 'a '()) 1 2)", "2", None),
    ],
)
def test_where_scheme_means_something_else_a_line_says_so_once(prompt, caplog, typed, answer, hint):
    syntax.remind.cache_clear()
    assert prompt(typed) == prompt(typed) == answer
    assert [hint in line for line in caplog.messages] == [True] * bool(hint)


@pytest.mark.parametrize("program", [["dtree", "repl"], ["hy"]])
def test_the_handout_in_a_terminal_and_the_up_arrow(program, tmp_path):
    pty = pytest.importorskip("pty")
    ours, theirs = pty.openpty()
    places = os.environ | {"HY_HISTORY": str(tmp_path / "history"), "TERM": "dumb"}
    line = [sys.executable, "-m", *program]
    running = subprocess.Popen(line, stdin=theirs, stdout=theirs, stderr=theirs, env=places)

    def type_in(keys, answer=""):
        os.write(ours, keys.encode())
        seen = b""
        while not (seen.endswith(b"=> ") and answer.encode() in seen.replace(b"\r", b"")):
            assert select.select([ours], [], [], 120)[0], seen
            seen += os.read(ours, 4096)

    try:
        type_in("")
        type_in("(require dtree.scheme [use-handout]) (use-handout)\n")
        split = sexp(dtree.split_tdata(TDATA, NAMES, "size"))
        typed = "(split-tdata missing-example-tdata ; \"all\n\t     missing-example-names\n\t     'size)\n"
        type_in(typed, split)
        type_in("\x1b[A\n", split)
        type_in("(car 'a)\n", "Error: cannot take the car of a")
        os.write(ours, b"\x04")
        assert running.wait(60) == 0
    finally:
        running.kill()


@pytest.mark.parametrize("work", [HOMEWORK, ROOT / "reference" / "autograder" / "solution.hy"])
def test_homework_gives_one_tree_on_preloaded_and_pasted_data(prompt, work):
    assert prompt(f'(load "{work}") None') == ""
    preloaded = prompt(LEARN)
    assert preloaded.startswith("(color (") and "(short (size (large expensive)))" in preloaded
    assert prompt((DATA / "handout.scm").read_text(encoding="utf-8"), LEARN) == preloaded
    assert prompt("(restore missing-learn-dtree)", LEARN) == TREE


def test_a_slip_in_a_loaded_file_is_placed(prompt, tmp_path):
    (tmp_path / "work.scm").write_text("(define a 1)\n(define (head x) (car x))\n(head 'red)")
    assert prompt(f'(load "{tmp_path}/work.scm")').endswith("work.scm line 2: cannot take the car of red")


@pytest.mark.parametrize(
    "wrong",
    [
        "(define (split-tdata tdata names attribute) (list (list 'any tdata)))",
        "(define (fix-split split) split)",
        "(define (tally-tdata tdata) '((cheap 1)))",
        "(define (information-required split) (- (length (cadar split))))",
        "(define (pick-majority tally) (caar (reverse tally)))",
    ],
)
def test_a_students_procedure_is_called_at_that_prompt_alone(prompt, wrong):
    explained = prompt("(explain missing-example-tdata missing-example-names :all True)")
    assert prompt(wrong, "(setv tree " + LEARN + ")") == ""
    assert prompt("tree") != TREE
    assert sexp(dtree.missing_learn_dtree(TDATA, NAMES)) == prompt(f"(hy.I.dtree.{LEARN[1:]}") == TREE
    assert prompt("(explain missing-example-tdata missing-example-names :all True)") == explained
    assert prompt("(restore)", LEARN) == TREE


def test_a_students_procedure_may_wrap_ours_and_spoil_its_arguments(prompt):
    wrapper = "(define ours fix-split) (define (fix-split s) (let [fixed (ours s)] (.clear s) fixed))"
    assert prompt(wrapper, LEARN) == TREE


def test_a_students_procedure_of_another_shape_is_named(prompt):
    assert "your fix-split must take (split)" in prompt("(define (fix-split a b) a)", LEARN)
    assert "result of your fix-split: expected a split" in prompt("(define (fix-split a) 3)", LEARN)


def test_a_note_says_when_the_engine_passes_a_students_procedure_by(prompt, caplog):
    prompt("(define (fix-split s) s)", "(missing-learn-dtree '((a (1))) '(x) :continuous '(x))")
    assert "does not call your fix-split" in caplog.text


def test_trace(prompt):
    prompt("(trace information-required tally-tdata)")
    assert prompt("(information-required '((a ((1 x (a))))))") == (
        "(information-required ((a ((1 x (a))))))\n"
        "|  (tally-tdata ((1 x (a))))\n"
        "|  ;Value: ((x 1))\n"
        ";Value: 0\n"
        "0"
    )
    traced = prompt("(untrace) (trace split-tdata)", LEARN)
    assert ";Value: ((small ((1 expensive (red  tall  small))))\n         (?     ((1 cheap " in traced
    assert traced.endswith(TREE) and prompt("(untrace split-tdata)", LEARN) == TREE


def test_source_prints_what_can_be_pasted_back(prompt):
    for name in ["fix-split", "information-required", "missing-learn-dtree"]:
        source = prompt(f"(source {name})")
        assert name in source.splitlines()[0] and source in (ROOT / "dtree" / "handout.hy").read_text("utf-8")
        assert prompt(source, LEARN) == TREE
    assert prompt("(define (twice x)\n  (* 2 x))", "(source twice)") == "(define (twice x)\n  (* 2 x))"


@pytest.mark.parametrize("parameters", ["ps", "#* ps"])
def test_a_students_information_may_take_fractions_as_the_handouts_does(prompt, parameters):
    prompt(f"(define (information {parameters}) (- (sum (gfor p ps :if p (* p (log p 2))))))")
    split = "(fix-split (split-tdata missing-example-tdata missing-example-names 'size))"
    assert prompt(f"(round (information-required {split}) 4)") == "0.8856"
    assert prompt(LEARN) == TREE and prompt("(trace information)", LEARN).endswith(TREE)


def test_a_students_tally_may_be_a_dict(prompt):
    tally = "(dfor [_ c _] tdata  c (sum (gfor [w other _] tdata :if (= c other) w)))"
    assert prompt(f"(defn tally-tdata [tdata] {tally})", LEARN) == TREE


def test_more_of_schemes_list_procedures(prompt):
    calls = "(last '(1 2)) (reduce - 0 '(1 2 3 4)) (reduce + 0 '()) (append-map cdr '((1 2) (3 4)))"
    assert prompt(f"(list {calls} (delete-duplicates '(a b a)))") == "(2 2 0 (2 4) (a b))"
