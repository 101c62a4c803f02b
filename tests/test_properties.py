"""What holds on any examples, tried on seeded random ones."""

import copy
import random
from collections import Counter
from math import log2

import hy
import pytest
from helpers import METHODS, TEXTBOOK, lisp, random_examples, workings
from pytest import approx

import dtree
from dtree.model.node import nodes
from dtree.model.sexp import sexp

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
        repeated = [[min(w, 1), *rest] for w, *rest in tdata for _ in range(1 + (w == 2))]
        trees = [learned(examples, names, continuous, method).to_list() for examples in (tdata, repeated)]
        assert trees[0] == trees[1]


@pytest.mark.parametrize("method", METHODS)
def test_row_order_changes_no_score(method):
    for seed in SEEDS:
        tdata, names, continuous = random_examples(seed)
        # auto orders values by the majority class, which the first row decides in a tie.
        shuffled = tdata[:1] + random.Random(seed).sample(tdata[1:], len(tdata) - 1)
        shuffled = shuffled if method == "auto" else shuffled[::-1]
        assert scores(shuffled, names, continuous, method) == approx(scores(tdata, names, continuous, method))


def test_the_learner_scores_as_the_handouts_procedures_do():
    def entropy(examples):
        tally = Counter()
        for weight, label, _ in examples:
            tally[label] += weight
        return -sum(w / tally.total() * log2(w / tally.total()) for w in tally.values())

    for tdata, names, _ in map(random_examples, SEEDS):
        for name, score in scores(tdata, names, [], "handout").items():
            split = dtree.fix_split(dtree.split_tdata(tdata, names, name))
            required = sum(entropy(part) * sum(w for w, _, _ in part) for _, part in split)
            assert score == approx(entropy(tdata) - required / sum(w for w, _, _ in tdata), abs=1e-9)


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
