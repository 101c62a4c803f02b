"""Unknown and unseen values are shared by what the rest of the row says."""

import csv
import pickle
import random
from statistics import fmean

import pytest
from helpers import command
from pytest import approx

import dtree
from dtree.model.node import SHARED

CART = {"method": "cart", "missing": "surrogate"}
both = pytest.mark.parametrize("options", [{}, CART], ids=["auto", "cart"])


def learned(rows, **options):
    return dtree.learn(dtree.read(rows, "y", quiet=True), **options)


def accuracy(tree, rows):
    return fmean(guess == row["y"] for guess, row in zip(tree.predict(rows), rows, strict=True))


def blanked(rows, *names):
    return [row | dict.fromkeys(names) for row in rows]


def copied(size, seed, lost=0):
    """The class goes by x. Its copy is a little off, and the other columns tell nothing."""
    rng = random.Random(seed)

    def row():
        x = rng.random()
        cells = {"x": x, "copy": 100 * x + rng.gauss(0, 4), "z": rng.random(), "site": rng.choice("NSEW")}
        seen = {name: None if rng.random() < lost else cell for name, cell in cells.items()}
        return seen | {"y": "high" if x > 0.5 else "low"}

    return [row() for _ in range(size)]


def staff():
    """Of 120 on low pay, 108 are clerks and 90 are juniors; of 80 on top pay, 16 and 20."""
    groups = [("low", "no", 108, 12, 3 / 4), ("top", "yes", 16, 64, 1 / 4)]
    return [
        {"pay": pay, "job": job, "rank": "junior" if i < size * juniors else "senior", "y": label}
        for pay, label, clerks, heads, juniors in groups
        for job, size in [("clerk", clerks), ("head", heads)]
        for i in range(size)
    ]


def factor(low, top):
    """How much likelier an answer is on top pay than on low. Each count starts from a half."""
    return ((top + 0.5) / 81) / ((low + 0.5) / 121)


# The second surrogate counts three quarters as much as the first.
ODDS = 80.5 / 120.5
JOB = {"clerk": factor(108, 16), "head": factor(12, 64)}
RANK = {"junior": factor(90, 20) ** 0.75, "senior": factor(30, 60) ** 0.75}


@both
def test_the_odds_and_factors_worked_by_hand(options):
    tree = learned(staff(), **options)
    test = tree.root.test
    assert (tree.tested, tree.stand_ins) == ({"pay"}, {"job", "rank"})
    # Logarithms are kept to a hundredth, and odds to three digits.
    assert test.odds == approx(ODDS, rel=0.01)
    assert [each.factors for each in test.surrogates] == [
        approx(tuple(JOB.values()), rel=0.01),
        approx(tuple(RANK.values()), rel=0.01),
    ]


@both
def test_a_row_is_shared_by_the_odds_times_the_factors_of_what_it_has(options):
    tree = learned(staff(), **options)
    low, top = (chances["yes"] for chances in tree.predict_proba([{"pay": "low"}, {"pay": "top"}]))
    for job in [*JOB, None, "cook"]:
        for rank in [*RANK, None]:
            [chances] = tree.predict_proba([{"pay": None, "job": job, "rank": rank}])
            share = (chances["yes"] - low) / (top - low)
            assert share / (1 - share) == approx(ODDS * JOB.get(job, 1) * RANK.get(rank, 1), rel=0.02)


@both
def test_a_known_value_asks_no_surrogate(options):
    rows = [{"pay": "low", "job": "head", "rank": "senior"}, {"pay": "low", "job": "clerk", "rank": "junior"}]
    tree = learned(staff(), **options)
    assert tree.predict_proba(rows) == tree.predict_proba([{"pay": "low"}]) * 2


@both
def test_in_training_a_row_goes_wholly_to_the_likelier_branch(options):
    clerk, head = staff()[0], staff()[-1]
    tree = learned([*staff(), *blanked([clerk] * 3 + [head] * 2, "pay")], **options)
    assert [list(child.tally) for child in tree.root.children] == [[123, 0], [0, 82]]


@both
@pytest.mark.parametrize("seed", range(3))
def test_a_copy_stands_in_for_a_lost_column(options, seed, caplog):
    tree = learned(copied(400, seed), **options)
    assert (tree.tested, tree.stand_ins) == ({"x"}, {"copy"})
    # The copy falls on the wrong side in 2 × 0.04 / √(2π) of the rows, or 3.2%.
    assert accuracy(tree, blanked(copied(1000, 99), "x")) > 0.95
    assert "Unknown in all 1,000 rows, though the tree tests it: x." in caplog.text


def test_cart_has_surrogates_only_on_request():
    tree = learned(copied(400, 0), method="cart")
    assert not tree.stand_ins and len(set(tree.predict(blanked(copied(100, 99), "x")))) == 1


def test_the_command_gives_cart_surrogates(tmp_path):
    with open(tmp_path / "staff.csv", "w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([list(staff()[0]), *(row.values() for row in staff())])
    options = ["--method", "cart", "--missing", "surrogate", "--save", tmp_path / "model"]
    assert command("learn", tmp_path / "staff.csv", *options).returncode == 0
    rows = [{"pay": None, "job": job} for job in JOB]
    assert dtree.load(tmp_path / "model").predict(rows) == ["no", "yes"]


@pytest.mark.parametrize("seed", range(3))
def test_unknowns_take_a_side_only_where_being_unknown_tells_something(seed):
    rows = [{"x": row["x"], "y": row["y"]} for row in copied(400, seed)]
    high = [row for row in rows if row["y"] == "high"]
    assert learned(rows + blanked(rows[:40], "x")).root.test.unknown == SHARED
    assert learned(rows + blanked(high[:40], "x")).root.test.unknown == 1


def houses():
    return [
        {"city": city, "area": area, "y": base + area / 10}
        for city, base in [("A", 0), ("B", 500)]
        for area in range(1000, 5000, 200)
    ]


@pytest.mark.parametrize("options", [{}, CART, {"method": "cart"}], ids=str)
def test_a_new_city_goes_on_down_as_an_unknown_one_does(options, caplog):
    tree = learned(houses(), **options)
    a, b, new, unknown = (
        tree.predict([[city, area] for area in (1000, 3000, 4800)]) for city in [*"ABC", None]
    )
    # The two cities have the same areas, so a row goes half to each.
    assert new == unknown == approx(list(map(fmean, zip(a, b, strict=True))))
    assert new == approx([350, 550, 730], rel=0.05)
    assert "so shared as an unknown value is: city = C (3 rows)." in caplog.text


@both
def test_an_unseen_value_is_shared_by_the_surrogates(options):
    tree = learned(staff(), **options)
    new, unknown = ([{"pay": pay, "job": job} for job in JOB] for pay in ("middling", None))
    assert tree.predict(new) == ["no", "yes"] and tree.predict_proba(new) == tree.predict_proba(unknown)


@both
def test_no_training_row_is_called_unseen(options, caplog):
    groups = [("L", "a", "yes", 40), ("L", "b", "no", 20), ("R", "a", "no", 100), ("R", "z", "no", 40)]
    rows = [{"g": g, "c": c, "y": y} for g, c, y, size in groups for _ in range(size)]
    assert accuracy(learned(rows, **options), rows) == 1 and "Unseen" not in caplog.text


@both
def test_a_saved_model_shares_rows_alike(options, tmp_path):
    tree = learned(copied(300, 0, lost=0.1), **options)
    rows = copied(200, 1, lost=0.4) + [row | {"site": "new"} for row in copied(50, 2, lost=0.4)]
    tree.save(tmp_path / "model")
    assert tree.root.test.surrogates
    for twin in [dtree.load(tmp_path / "model"), pickle.loads(pickle.dumps(tree))]:
        assert twin.stand_ins == tree.stand_ins and twin.predict_proba(rows) == tree.predict_proba(rows)


@both
def test_no_id_or_rare_value_is_saved_by_way_of_a_surrogate(options, tmp_path):
    rows = [
        {"name": f"person{i}"} | row | ({"job": f"rare{i // 2}"} if i % 20 < 2 else {})
        for i, row in enumerate(staff())
    ]
    learned(rows, max_depth=1, **options).save(tmp_path / "model")
    text = (tmp_path / "model").read_text(encoding="utf-8")
    assert "clerk" in text and "person" not in text and "rare" not in text


@both
def test_the_order_of_rows_changes_no_surrogate(options):
    rows = copied(900, 0, lost=0.1)  # So many that surrogates are sought on a sample.
    trees = [learned(each, max_depth=2, **options) for each in (rows, random.Random(0).sample(rows, 900))]
    gappy = copied(100, 1, lost=0.4)
    assert trees[0].root.test.surrogates
    chances = [[each["high"] for each in tree.predict_proba(gappy)] for tree in trees]
    assert chances[0] == approx(chances[1])


@pytest.fixture
def titanic(shared):
    with open(shared / "data" / "csv" / "titanic.csv", encoding="utf-8") as file:
        names = ["Pclass", "Sex", "Age", "SibSp", "Parch", "Fare", "Embarked"]
        return [{name: row[name] for name in names} | {"y": row["Survived"]} for row in csv.DictReader(file)]


def test_titanic_with_no_sex_leans_the_way_of_the_true_one(titanic):
    tree = learned(titanic, max_depth=1)
    chances = [each["1"] for each in tree.predict_proba(blanked(titanic, "Sex"))]
    women, men = (
        fmean(chance for chance, row in zip(chances, titanic, strict=True) if row["Sex"] == sex)
        for sex in ("female", "male")
    )
    # By the plain proportions, the two would be equal.
    assert tree.tested == {"Sex"} and women > men + 0.02


def test_one_blank_cell_does_not_decide_where_later_unknowns_go(titanic):
    def chance(place):
        rows = [row | {"Sex": None} if at == place else row for at, row in enumerate(titanic)]
        return fmean(each["1"] for each in learned(rows).predict_proba(blanked(titanic, "Sex")))

    # The first passenger is a man who died, and the second a woman who lived. In all, 342 of 891 lived.
    assert [chance(0), chance(1)] == approx([342 / 891] * 2, abs=0.03)
