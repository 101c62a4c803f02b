"""What `explain`, `compare` and `grade` show of the default method and of surrogates."""

import itertools
import json
import math
import random
import re
import statistics
from collections import Counter

import pytest
from helpers import random_examples, workings
from pytest import approx

import dtree
from dtree.engine.fit import fit
from dtree.engine.inspection import open_root
from dtree.methods.jobs import dataset, prepare


def explained(rows, **options):
    return dtree.explain(rows, **{"method": "auto", "quiet": True, **options})


def squeezed(report):
    return " ".join(repr(report).split())


def strict(report):
    return json.loads(report.render("json"), parse_constant=pytest.fail)


def entropy(rows):
    """In bits, for all the rows together."""
    return -sum(n * math.log2(n / len(rows)) for n in Counter(row["y"] for row in rows).values())


def gappy(seed, number=False, size=300):
    """`b` follows `a`, and `q` follows `p`. Cells are lost at random, but `c` where the target is high."""
    rng, rows = random.Random(seed), []
    for _ in range(size):
        a, c, p = rng.gauss(0, 1), rng.randrange(8), rng.choice("klmn")
        total = 2 * (a > 0) + (p in "kl") + c / 4 + rng.gauss(0, 0.6)
        row = {"a": round(a, 3), "b": round(a + rng.gauss(0, 0.5), 1), "c": c, "p": p}
        row["q"] = p.upper() if rng.random() < 0.8 else rng.choice("KLMN")
        row = {name: None if name != "c" and rng.random() < 0.15 else cell for name, cell in row.items()}
        if total > 3 and rng.random() < 0.6:
            row["c"] = None
        rows.append(row | {"y": round(total, 3) if number else "yes" if total > 2.4 else "no"})
    return rows


def crossed():
    return [{"u": u, "v": v, "y": "yes" if u == v.lower() else "no"} for u in "ab" for v in "AB"] * 50


def stripes():
    return [{"x": 7 * i % 600, "y": "pq"[7 * i % 600 // 20 % 2]} for i in range(600)]


def taxed():
    rng = random.Random(0)
    return [{"x": x, "y": x / 5} for x in (round(rng.lognormvariate(3, 1), 2) for _ in range(200))]


def shops():
    """Three large merchants, and many that are met once."""
    rows = [
        {"merchant": f"big{i % 3}", "amount": i % 7, "y": "online" if i % 3 else "store"} for i in range(150)
    ]
    return rows + [{"merchant": f"shop{i}", "amount": i % 7, "y": "store"} for i in range(60)]


TABLES = [
    *((f"gappy-{seed}-{number}", gappy(seed, number)) for seed in range(3) for number in [False, True]),
    *((f"weighted-{seed}", dataset(*random_examples(seed, 160))) for seed in range(24)),
    *((table.__name__, table()) for table in [crossed, stripes, taxed, shops]),
]


@pytest.mark.parametrize("options", [{"method": "auto"}, {"method": "cart", "missing": "surrogate"}], ids=str)
@pytest.mark.parametrize("rows", [rows for _, rows in TABLES], ids=[name for name, _ in TABLES])
def test_every_open_node_has_the_tally_and_test_of_the_grown_tree(rows, options):
    rest = {name: value for name, value in options.items() if name != "method"}
    data, method = prepare(dataset(rows, quiet=True), options["method"], quiet=True, **rest)
    grown = fit(data, method, listener=lambda _path, _verdict: None).grown
    stack = [(open_root(data, method), grown)]
    while stack:
        node, own = stack.pop()
        assert node.leaf.tally == approx(own.tally)
        assert node.splits == bool(own.children)
        if node.splits:
            test = node.winners[0].test
            assert repr(node.with_surrogates(test)[0]) == repr(own.test)
            stack += zip(node.below(test), own.children, strict=True)


def test_a_pair_is_taken_for_its_promise():
    report = explained(crossed())
    chosen = next(each for each in strict(report)["nodes"][0]["attributes"] if each["partner"])
    assert {chosen["attribute"], chosen["partner"]} == {"u", "v"} and chosen["gain"] == approx(0)
    # The four corners save a bit for each row, less the few that name them.
    assert 180 < chosen["promise"] < 200
    assert f"Together, u and v promise to save {chosen['promise']:.4f} bits" in squeezed(report)
    assert "Together, u and v promise" in repr(dtree.compare(crossed(), methods=["cart", "auto"]))


def test_a_pattern_and_a_free_cut_say_what_they_are():
    noisy = [row | {"y": "p"} if row["x"] % 9 == 4 else row for row in stripes()]
    assert "A pattern within the values of x promises" in repr(explained(noisy))
    assert "with x, or lies in stripes, and has no noise" in repr(explained(stripes()))
    report = explained(taxed(), all=True)
    assert "or only falls, with x, or lies in stripes, and has no noise" in repr(report)
    assert "Gain ratio" not in repr(explained(taxed()))
    [cut] = strict(report)["nodes"][0]["attributes"]
    assert (cut["partner"], cut["promise"]) == ("x", None)


def test_a_refused_test_is_named():
    # The test gains nothing, so only its credit speaks for it, and so many rows' shares cost more to learn.
    report = explained([{"p": p, "y": y} for p in "ab" for y in "uv"] * 500)
    assert (report.sheets[0].refused, report.sheets[0].stop) == ("p", "unpaid")
    assert re.search("is that of p, but that is not enough.*No test gains enough to pay", squeezed(report))


def test_unknown_values_take_a_side_only_on_evidence():
    rows = gappy(0)
    report = explained(rows)
    found = workings(report)
    for name in "abcpq":
        known, unknown = ([row for row in rows if (row[name] is None) == lost] for lost in [False, True])
        # By chance, one more share saves half a nat.
        bits = entropy(rows) - entropy(known) - entropy(unknown) - math.log2(math.e) / 2
        telling = found[name].telling
        assert telling.bits == approx(bits)
        assert (found[name].unknowns == "side") == (bits > telling.needed)
        assert sum(sum(part.tally) for part in found[name].parts) == len(
            rows if bits > telling.needed else known
        )
    assert (found["a"].unknowns, found["c"].unknowns) == ("aside", "side")
    assert f"ρ = {sum(row['a'] is not None for row in rows)}/300" in repr(report)
    assert "A test above shared its unknown values" in repr(explained(rows, at="a>0"))
    assert "A test above gave its unknown values a side" in repr(explained(rows, at="c>3 or unknown"))


@pytest.mark.parametrize("options", [{}, {"method": "cart", "missing": "surrogate"}], ids=str)
def test_the_surrogates_shown_send_each_row_where_it_goes(options):
    rows = [{name: row[name] for name in "aby"} for row in gappy(1)]
    report = explained(rows, **options)
    sharing = report.sheets[0].sharing
    [[(low, down), (_, up)]] = sharing.surrogates
    assert sharing.attribute == "a" and down < 1 < up and "goes wholly to the likelier" in squeezed(report)
    cut, other = (float(text.split()[-1]) for text in [sharing.branches[0], low])

    def goes_second(row):
        if row["a"] is None and row["b"] is None:
            return sharing.otherwise
        factor = up if (row["b"] or 0) > other else down
        return sharing.odds * factor > 1 if row["a"] is None else row["a"] > cut

    below = explained(rows, at=sharing.branches[1], **options)
    expected = Counter(row["y"] for row in rows if goes_second(row))
    assert below.sheets[0].tally == [expected[label] for label in below.style.classes]


def test_each_probability_follows_from_its_sum():
    for rows, options in [(gappy(0), {}), (gappy(1, size=90), {}), (gappy(2), {"max_depth": 0})]:
        lines = re.findall(
            r"\((\S+) \+ (\S+) \* (\S+)\) / (\S+) ≈ (\S+)", squeezed(explained(rows, all=True, **options))
        )
        assert len(lines) == 2 * dtree.learn(rows, quiet=True, **options).leaves
        for own, pull, parent, total, shown in (map(float, line) for line in lines):
            assert (own + pull * parent) / total == approx(shown, abs=2e-4)


def test_each_number_follows_from_its_sum_or_from_what_holds_it():
    held = Counter()
    for seed, spread in itertools.product(range(4), [0, 0.1]):
        # A quiet group lies close to a noisy one.
        rng = random.Random(seed)
        rows = [
            {"x": x, "y": round(rng.gauss(6, spread) if x < 5 else rng.gauss(x // 5 - 1, 5), 3)}
            for x in range(20)
        ]
        rows += [row | {"y": round(rng.gauss(row["y"], 5 * (row["x"] > 4)), 3)} for row in rows * 5]
        report = explained(rows, all=True, task="regress")
        text = squeezed(report)
        sums = re.findall(
            r"(\S+ \+ \(\S+ - \S+\) \* \S+) = (\S+) (its \w+ target |\S+ [-+] \S+ \* \S+ )?(\S+)", text
        )
        assert "smoothed mean" not in text
        for leaf, (step, drawn, bound, estimate) in zip(
            [each for each in report.finish.leaves if each.path], sums, strict=True
        ):
            targets = [row["y"] for row in rows if all(eval(condition, {}, row) for condition in leaf.path)]
            mean, reach = statistics.mean(targets), 1.96 * statistics.stdev(targets) / len(targets) ** 0.5
            right = min(max(eval(step), mean - reach, min(targets)), mean + reach, max(targets))
            assert leaf.own == approx([mean]) and bool(bound) == bool(leaf.held)
            assert [float(drawn), float(estimate)] == approx([eval(step), right], abs=1e-3)
            if leaf.held == "interval":
                assert eval(bound) == approx(right, abs=1e-3)
            held[leaf.held] += 1
    assert set(held) == {None, "range", "interval"}


def test_a_small_trees_tables_say_where_its_search_did_better():
    differ = 0
    for seed in range(4):
        rows = gappy(seed)
        report, tree = explained(rows, max_leaves=4, all=True), dtree.learn(rows, max_leaves=4, quiet=True)
        assert repr(report).endswith(repr(tree)) and "So few leave time for a search" in repr(report)
        tallies = {tuple(sheet.path): sheet.tally for sheet in report.sheets}
        assert [sum(tallies[tuple(leaf.path)]) for leaf in report.finish.leaves] == [
            leaf.weight for leaf in report.finish.leaves
        ]
        for sheet in (sheet for sheet in report.sheets if sheet.instead):
            assert all((*sheet.path, branch) in tallies for branch in sheet.instead)
            differ += f"takes {sheet.instead[0]} against" in repr(report)
    assert differ


def test_the_opening_lines_name_a_wild_row_and_the_others_keep_their_numbers():
    rng = random.Random(0)
    rows = [{"p": "ab"[i % 2], "y": 1e6 if i == 2 else round(rng.gauss(10, 1), 2)} for i in range(40)]
    report = explained(rows)
    assert "The target of row 3 (1000000)" in repr(report) and "That leaves 39 of 40 rows" in repr(report)
    assert {each.label: each.target for each in report.sheets[0].examples} == {
        number: row["y"] for number, row in enumerate(rows, 1) if number != 3
    }
    assert "With 6 examples there is too little" in repr(explained(rows[4:10]))


@pytest.mark.parametrize(
    "step, weight",
    [
        ("merchant not in {big1, big2}", 110),
        ("merchant not in {big2,big1} ", 110),
        ("merchant not in {big0, big1, big2}", 60),
        ("merchant != big0", 160),
        ("merchant!=big1", 160),
    ],
)
def test_at_takes_the_values_that_a_step_does_not_name(step, weight):
    assert sum(explained(shops(), at=step.strip()).sheets[0].tally) == weight


def test_rare_values_are_one_in_the_tables_and_unnamed_in_the_tree():
    report = explained(shops(), all=True)
    assert "The rare values of merchant are searched as one" in repr(report) and "shop" not in repr(report)
    paths = [["merchant not in {big1, big2}"], ["merchant in {big1, big2}"]]
    assert (
        [sheet.path for sheet in report.sheets[1:]] == [leaf.path for leaf in report.finish.leaves] == paths
    )
    assert len(re.findall(r'id="auto-\d+"', explained(shops()).render("html"))) == 3
    tree = repr(dtree.learn(shops(), quiet=True))
    assert dtree.grade(shops(), tree, method="auto", quiet=True).correct
    wrong = dtree.grade(shops(), tree.replace("store", "online", 1), method="auto", quiet=True)
    assert wrong.node == paths[0] and "store 110" in repr(wrong)


def test_all_ways_include_surrogates_only_where_tests_have_two_branches():
    report = dtree.compare(gappy(0, size=40), methods=["id3", "cart"], missing="all", quiet=True)
    names = [entrant.name for entrant in report.entrants]
    assert "cart surrogate" in names and "id3 surrogate" not in names and "id3 drop" in names
    with pytest.raises(dtree.DtreeError, match="needs two-way tests"):
        dtree.compare(gappy(0, size=40), methods=["id3"], missing=["share", "surrogate"], quiet=True)


def test_a_common_value_that_goes_with_the_rare_ones_is_no_change_by_pruning():
    assert "in its place" not in repr(dtree.compare(shops(), methods=["id3", "auto"], quiet=True))


@pytest.mark.parametrize("seed, options", [(1, {"cost": "balanced"}), (207, {})])
def test_a_leafs_table_never_names_another_class_than_the_tree(seed, options):
    report = explained(dataset(*random_examples(seed, 60)), all=True, **options)
    results = dict(
        re.findall(r"(?ms)^At ([^\n]+)\n=+$.*?(?:so this is a leaf|So we split)([^\n]*)", repr(report))
    )
    named = [(results[", ".join(leaf.path)], leaf.answer) for leaf in report.finish.leaves]
    assert any(text.startswith(". Its class follows") for text, _ in named)
    assert all(text == f": {answer}." for text, answer in named if text.startswith(":"))


def test_no_bar_is_set_where_there_is_no_test():
    report = explained([{"p": "x", "y": "a"}, {"p": "x", "y": "b"}, {"p": "z", "y": "b"}], at="p=x")
    assert "must gain" not in repr(report) and "so it offers no test" in repr(report)
    assert "a cost for the search.\nThat cost is" in repr(report)
