"""The option that a message advises settles the matter, just as it is written, at the shell and in Python."""

import ast
import re
import shlex

import pytest

import dtree
from dtree.cli.main import run

WEIGHTS = "".join(f"{kg},{'yes' if kg > 4 else 'no'}\n" for kg in range(1, 9))
ADVICE = [
    ("a:b\n1:x\n2:y\n", "separator"),
    ('kg,sold\n"1,200",x\n"3,400",y\n', "decimal"),
    ("day,sold\n01/02/2024,x\n03/04/2024,y\n", "date-order"),
    ("1,2,x\n3,4,y\n5,6,x\n", "(?:no-)?header"),
    ("kg,sold\n1,x\ninf,y\n", "unknown"),
    ("net kg,sold\n" + WEIGHTS + "about 70,no\n", "unknown"),
    ("post code,sold\n007,x\n012,y\n", "nominal"),
    ("a b,sold\n9007199254740992,x\n9007199254740993,y\n", "nominal"),
    ("Sl. No.,wet,sold\n1,y,x\n2,n,y\n", "keep"),
    ("((1 yes (red)) (2 no (blue)))", "label"),
    ("town,sold\nK\xf6ln,x\nBonn,y\n", "encoding"),
]


def saved(tmp_path, text):
    (tmp_path / "table").write_bytes(text.encode("cp1252"))
    return str(tmp_path / "table")


def said_by(job, caplog):
    """Its error, or else its notes."""
    try:
        job()
    except dtree.DtreeError as error:
        return str(error)
    return caplog.text


@pytest.mark.parametrize(("text", "option"), ADVICE)
def test_at_the_shell(text, option, tmp_path, caplog):
    words = ["learn", saved(tmp_path, text), "--method", "id3"]
    advice = re.compile(rf"--no-header|--{option} ('[^']*'|\w+|\S)")
    given = advice.search(said_by(lambda: run(words), caplog))[0]
    caplog.clear()
    run([*words, *shlex.split(given)])
    assert not advice.search(caplog.text)


@pytest.mark.parametrize(("text", "option"), ADVICE)
def test_in_python(text, option, tmp_path, caplog):
    path = saved(tmp_path, text)
    said = said_by(lambda: dtree.learn(path, method="id3"), caplog)
    assert "--" not in said
    name, value = re.search(rf'({option.replace("-", "_")})=("[^"]*"|False)', said).groups()
    caplog.clear()
    dtree.learn(dtree.read(path, **{name: ast.literal_eval(value)}), method="id3")
    assert f"{name}=" not in caplog.text


@pytest.mark.parametrize("last", ["1.5", "3"])
def test_a_target_of_numbers_is_not_called_a_class(last, caplog):
    dtree.learn(
        {"x": [1, 2, 3, 4], "price": [1, None, 2, ast.literal_eval(last)]}, method="cart", task="regress"
    )
    assert "There is no target in 1 row" in caplog.text and "class" not in caplog.text
