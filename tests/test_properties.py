"""What holds on any examples, tried on seeded random ones."""

import copy
import random
from collections import Counter
from math import log2

import hy
import pytest
from helpers import METHODS, TEXTBOOK, lisp, random_examples, unordered, workings
from pytest import approx

import dtree
from dtree.data.tdata import from_points
from dtree.methods.options import named
from dtree.model.node import nodes
from dtree.model.sexp import sexp
from dtree.teaching.labelled import labelled_tree

SEEDS = range(60)


def learned(tdata, names, continuous, method, **options):
    return dtree.learn(tdata, names, continuous=continuous, method=method, quiet=True, **options)


def scores(tdata, names, continuous, method):
    explanation = dtree.explain(tdata, names, continuous=continuous, method=method)
    return {name: working.score for name, working in workings(explanation).items()}


def test_sharing_conserves_each_class():
    for tdata, names, _ in map(random_examples, SEEDS):
        split = dtree.fix_split(dtree.split_tdata(tdata, names, names[0]))
        after = dtree.tally_tdata([example for _, part in split for example in part])
        assert dict(after) == approx(dict(dtree.tally_tdata(tdata)))


@pytest.mark.parametrize("method", METHODS)
def test_every_node_hands_on_all_its_weight(method):
    for seed in SEEDS:
        for node in nodes(learned(*random_examples(seed, 40), method).root):
            if node.children:
                below = zip(*(child.tally for child in node.children), strict=True)
                assert list(map(sum, below)) == approx(list(node.tally))


@pytest.mark.parametrize("method", [*TEXTBOOK, "auto"])
def test_a_weight_of_two_is_a_repeated_example(method):
    for tdata, names, continuous in map(random_examples, SEEDS):
        if method == "auto":  # To auto, weights are counts only if all are whole.
            tdata = [[max(w, 1), *rest] for w, *rest in tdata]
        repeated = [[min(w, 1), *rest] for w, *rest in tdata for _ in range(1 + (w == 2))]
        trees = [learned(examples, names, continuous, method).to_list() for examples in (tdata, repeated)]
        assert trees[0] == trees[1]


@pytest.mark.parametrize("method", METHODS)
def test_row_order_changes_no_score(method):
    for seed in SEEDS:
        tdata, names, continuous = random_examples(seed)
        shuffled = tdata[:1] + random.Random(seed).sample(tdata[1:], len(tdata) - 1)
        shuffled.reverse()
        assert scores(shuffled, names, continuous, method) == approx(scores(tdata, names, continuous, method))


LEARNERS = {"handout": dtree.missing_learn_dtree, "id3": dtree.learn_dtree, "zhou": dtree.notes_learn_dtree}
PORT_SCORES = {
    "handout": lambda split: dtree.information_gain(dtree.fix_split(split)),
    "id3": dtree.information_gain,
    "id3-ratio": dtree.gain_ratio,
    "zhou": dtree.rho_gain,
}


def port_splits(tdata, names, name, continuous):
    if name not in continuous:
        return [dtree.split_tdata(tdata, names, name)]
    return [dtree.bi_partition(tdata, names, name, t) for t in dtree.candidate_cuts(tdata, names, name)]


def port_tree(tdata, names, continuous, method, unused, whole):
    """The tree that the port's splits and scores give, on data that the method's document lacks."""
    tally = dtree.tally_tdata(tdata)
    majority = dtree.pick_majority(tally, [label for _, label, _ in whole])
    tests = [(name, split) for name in unused for split in port_splits(tdata, names, name, continuous)]
    if method == "handout":  # An attribute with no known value may be chosen, continuous or not.
        blank = [name for name in continuous if all(row[names.index(name)] == "?" for *_, row in tdata)]
        tests = sorted(tests + [(name, [["?", tdata]]) for name in blank], key=lambda t: names.index(t[0]))
    gains = [PORT_SCORES[method](split) for _, split in tests]
    if len(tally) == 1 or max(gains, default=-1) < 0:
        return majority
    name, split = next(test for test, gain in zip(tests, gains, strict=True) if gain >= max(gains) - 1e-9)
    if method == "handout":
        if [value for value, _ in split] == ["?"]:
            return majority
        split = dtree.fix_split(split)
    rest = [other for other in unused if other != name or name in continuous]
    return [name, *([key, port_tree(part, names, continuous, method, rest, whole)] for key, part in split)]


@pytest.mark.parametrize("method", LEARNERS)
def test_the_engine_grows_the_ports_trees(method):
    for seed in range(200):
        tdata, names, continuous = random_examples(seed, 30)
        # Of the port's recursions, only that of the notes makes cuts itself.
        continuous = continuous if method == "zhou" else []
        engines = learned(tdata, names, continuous, method).to_list()
        assert LEARNERS[method](tdata, names, continuous) == engines


def test_the_engine_grows_the_assignments_trees():
    def flat(tree):
        return [atom for part in tree for atom in flat(part)] + [")"] if isinstance(tree, list) else [tree]

    for seed in range(200):
        tdata, names, _ = random_examples(seed, 30)
        points = [[f"d{number}", label, values] for number, (_, label, values) in enumerate(tdata)]
        data = from_points(points, names)
        tree = dtree.learn(data, method="id3-ratio", quiet=True)
        engines = labelled_tree(tree, data, named("id3-ratio"))
        assert flat(dtree.id3_ratio(points, names)) == approx(flat(engines))


@pytest.mark.parametrize("method", ["handout", "id3", "id3-ratio"])
def test_the_engine_cuts_and_weighs_as_the_ports_procedures_do(method):
    for tdata, names, continuous in map(random_examples, SEEDS):
        expected = port_tree(tdata, names, continuous, method, names, tdata)
        found = learned(tdata, names, continuous, method).to_list()
        assert unordered(found) == unordered(expected)


@pytest.mark.parametrize("method", TEXTBOOK)
def test_the_engine_scores_as_the_port_does(method):
    compared = 0
    for tdata, names, continuous in map(random_examples, SEEDS):
        root = dtree.explain(tdata, names, continuous=continuous, method=method).to_dict()["nodes"][0]
        for working in root["attributes"]:
            if splits := port_splits(tdata, names, working["attribute"], continuous):
                assert working["score"] == approx(max(map(PORT_SCORES[method], splits)), abs=1e-9)
                compared += 1
    assert compared > 100


def test_the_port_scores_by_the_formula():
    def entropy(examples):
        tally = Counter()
        for weight, label, _ in examples:
            tally[label] += weight
        return -sum(w / tally.total() * log2(w / tally.total()) for w in tally.values())

    for tdata, names, _ in map(random_examples, SEEDS):
        split = dtree.fix_split(dtree.split_tdata(tdata, names, names[0]))
        required = sum(entropy(part) * sum(w for w, _, _ in part) for _, part in split)
        assert dtree.information_required(split) == approx(required / sum(w for w, _, _ in tdata), abs=1e-9)


def calls(tdata, names, continuous):
    split = dtree.split_tdata(tdata, names, names[0])
    return [
        split,
        dtree.weight_tdata(tdata),
        dtree.fix_split(split),
        dtree.tally_tdata(tdata),
        dtree.learn_dtree(tdata, names, continuous),
        dtree.missing_learn_dtree(tdata, names, continuous),
        dtree.id3_ratio(tdata, names, continuous),
        dtree.notes_learn_dtree(tdata, names, continuous),
        dtree.missing_learn_dtree(tdata, names),
    ]


def test_arguments_are_never_changed_nor_shared_with_results():
    for arguments in map(random_examples, SEEDS):
        before = copy.deepcopy(arguments)
        split, weighted, *_ = calls(*arguments)
        split[0][1][0][2].clear()
        weighted[0][2].clear()
        assert arguments == before


def test_quoted_and_plain_data_agree():
    for arguments in map(random_examples, SEEDS):
        found = calls(*(hy.read(sexp(argument)) for argument in arguments))
        assert found == calls(*arguments)
        assert "hy.models" not in repr(found)


def test_awkward_symbols_are_text():
    tdata = hy.read("((yes (a.b 1/4 :k True)) (no (.c 2/8 :k None)))")
    values = [["a.b", "1/4", ":k", True], [".c", "2/8", ":k", "?"]]
    assert [example[2] for example in dtree.weight_tdata(tdata)] == values


@pytest.mark.parametrize("method", METHODS)
def test_examples_of_weight_zero_are_harmless(method):
    for tdata, names, continuous in map(random_examples, SEEDS):
        ghost = [0, "ghost", [0.1 if name in continuous else "new" for name in names]]
        trees = [learned(examples, names, continuous, method) for examples in (tdata, [ghost, *tdata])]
        assert repr(trees[0]) == repr(trees[1])


def test_unknowns_are_shared_equally_among_weightless_parts():
    split = dtree.fix_split(lisp("((a ((0 x (a)))) (b ((0 x (b)))) (? ((1 y (?)))))"))
    assert [dict(dtree.tally_tdata(part))["y"] for _, part in split] == [0.5, 0.5]
