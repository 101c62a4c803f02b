"""The command and the REPL, run as users run them."""

import csv
import json
import os
import signal
import subprocess
import sys

import pytest
from helpers import CASES, DATA, ROOT, command, lisp

HANDOUT = DATA / "handout.scm"
PASTE = """(define names '(color size))
(define tdata
  '((expensive (red  large))
\t(cheap     (blue ?))))
(define weighted
  (map (lambda (x) (cons 1 x)) tdata))
(split-tdata weighted
\t     names
\t     'size)
;Value: ((? ...
"""
PRINTED = "((?     ((1 cheap     (blue ?))))\n (large ((1 expensive (red  large)))))"


@pytest.fixture
def model(tmp_path):
    command(
        "learn", CASES / "blanks.csv", "--method", "handout", "--save", tmp_path / "model.json", check=True
    )
    return tmp_path / "model.json"


def test_explain_prints_the_handouts_bits():
    printed = command("explain", HANDOUT).stdout
    assert all(f"= {bits} bits" in printed for bits in ["0.8742", "0.9183", "0.8856"])


def test_the_handouts_method_learns_from_real_data(shared):
    run = command("learn", shared / "data/csv/penguins.csv", "--target", "species", "--method", "handout")
    assert run.stdout.splitlines()[2] == "flipper_length_mm <= 206.5"
    assert "344 rows" in run.stderr


@pytest.mark.parametrize("form, parse", [("sexp", lisp), ("json", json.loads)])
def test_machine_formats_name_their_method_on_standard_error(form, parse):
    run = command("learn", "-", "--method", "id3", "--format", form, input=(CASES / "tie.csv").read_text())
    assert parse(run.stdout) == ["left", ["a", "yes"], ["b", "no"]]
    assert "Method id3." in run.stderr


def test_labelled_points_in_the_assignments_form():
    run = command("learn", DATA / "weather.scm", "--method", "id3-ratio", "--format", "assignment")
    assert "(overcast (leaf d3 d7 d12 d13))" in run.stdout


def test_predict(model):
    run = command("predict", model, "-", "--why", input="note,depth,prediction\n=1+1,?,old\n-2,9,old\n")
    first, second = csv.DictReader(run.stdout.splitlines())
    assert (first["prediction"], first["P(yes)"], first["prediction (input)"]) == ("yes", "0.666667", "old")
    assert (first["note"], second["note"]) == ("'=1+1", "-2")
    assert first["why"].startswith("depth is unknown; going by the training examples, 25% at most 1.5")
    assert second["prediction"] == "no"
    assert second["why"] == "depth is above 5.5: floats is no in 1.25 of 1.5 such examples"


def test_evaluate_on_a_test_file():
    training, held = DATA / "watermelon-train.scm", DATA / "watermelon-validation.scm"
    words = command("evaluate", training, "--method", "zhou", "--test", held).stdout.split()
    assert words[words.index("Accuracy") + 1] == words[words.index("baseline") + 1] == "42.9%"


@pytest.mark.parametrize(
    "words, message",
    [
        (["learn", "nowhere.csv"], "nowhere.csv"),
        (["learn", HANDOUT, "--target", "colour"], "did you mean 'color'"),
        (["learn", HANDOUT, "--save", HANDOUT], "would write over the data"),
        (["learn", HANDOUT, "--save", "nowhere/model"], "nowhere/model: cannot write it"),
        (["predict", HANDOUT, HANDOUT], "not a dtree model"),
        (["explain", HANDOUT, "--at", "red"], "expected a step"),
    ],
)
def test_bad_input_gets_one_message(words, message):
    run = command(*words)
    assert (run.returncode, run.stdout) == (2, "")
    assert message in run.stderr.splitlines()[-1] and "Traceback" not in run.stderr


def started(*words):
    line = [sys.executable, "-m", "dtree", *words]
    return subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def test_a_closed_pipe_ends_quietly():
    with started("explain", HANDOUT, "--all") as process:
        process.stdout.close()
        assert len(process.stderr.read().splitlines()) == 1
    assert process.returncode == 141


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
def test_ctrl_c_ends_quietly_and_saves_nothing(tmp_path):
    with started("learn", CASES / "deep.csv", "--method", "id3", "--save", tmp_path / "model") as process:
        process.stderr.readline()
        process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.stderr.read()
    assert (process.returncode, list(tmp_path.iterdir())) == (130, [])


def test_the_handouts_forms_paste_into_our_repl():
    run = command("repl", input=PASTE + "(len watermelon-tdata)\n(split-tdat 1)\n(tally-tdata 3)\n[1/4]\n")
    assert PRINTED in run.stdout and "=> 17" in run.stdout
    assert run.stderr.count("Error: ") == 3 and "Traceback" not in run.stderr
    assert "did you mean split-tdata?" in run.stderr and "(/ 1 4)" in run.stderr


def test_the_repl_loads_homework_and_keeps_slips_to_a_line(tmp_path):
    (tmp_path / "work.scm").write_text("(define (second x) (car (cdr x)))\n(define words '(a b))")
    typed = '(load "work.scm")\n(= (second words) "b")\n(split-tdata words)\n(car \'())\n'
    run = command("repl", input=typed, cwd=tmp_path)
    assert "=> True" in run.stdout
    assert run.stderr.count("Error: ") == 2 and "Traceback" not in run.stderr


def test_one_line_gives_a_plain_repl_the_same():
    typed = "(require dtree.scheme [use-handout]) (use-handout)\n" + PASTE
    line = [sys.executable, "-c", "import hy; hy.REPL().run()"]
    assert PRINTED in subprocess.run(line, input=typed, capture_output=True, text=True).stdout


@pytest.mark.parametrize("name", ["handout", "gain-ratio", "continuous-and-missing"])
def test_reference_scripts_print_their_saved_output(name):
    script = ROOT / "reference" / f"{name}.hy"
    line = [sys.executable, "-X", "utf8", "-m", "hy", script]
    printed = subprocess.run(line, capture_output=True, encoding="utf-8").stdout
    assert printed == script.with_suffix(".out").read_text(encoding="utf-8")
