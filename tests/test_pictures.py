"""SVG, DOT and Mermaid, and the export command."""

import random
import re
from itertools import combinations
from pathlib import Path
from xml.etree import ElementTree

import pytest
from helpers import CASES
from trees import ODD, chain, made, one_class_each

import dtree
from dtree.cli.main import run
from dtree.model.node import leaf
from dtree.model.words import width

DATA = Path(__file__).parent.parent / "reference/data"
PICTURES = ["svg", "dot", "mermaid"]


def learned(name, method="handout"):
    return dtree.learn(dtree.read(DATA / f"{name}.scm"), method=method)


def bushy():
    """About 100 leaves and 26 classes."""
    rng = random.Random(0)
    rows = [
        {
            "a rather long column name": rng.random(),
            "kind": rng.choice(["WWWWWWWW", "i", "青绿色的", None]),
            "class": label,
        }
        for label in "ABCDEFGHIJKLMNOPQRSTUVWXYZ" * 4
    ]
    return dtree.learn(rows, method="id3")


def drawn(tree, **options):
    return ElementTree.fromstring(tree.export("svg", **options))


def cards(picture, kind=""):
    return [group for group in picture.iterfind("{*}g/{*}g") if kind in group.get("class")]


def texts(element):
    return [text.text for text in element.iterfind(".//{*}text")]


def numbers(element, *names):
    return [float(element.get(name)) for name in names]


def rectangle(element):
    """Left, top, right and bottom. A character is taken as half as wide as it is high."""
    if element.tag.endswith("rect"):
        x, y, wide, high = numbers(element, "x", "y", "width", "height")
        return x, y, x + wide, y + high
    x, y, size = numbers(element, "x", "y", "font-size")
    half = width(element.text) * size / 4
    return x - half, y - 0.85 * size, x + half, y + 0.2 * size


def overlap(one, other):
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]


@pytest.mark.parametrize(
    "make",
    [
        lambda: learned("handout"),
        lambda: learned("watermelon-continuous", "zhou"),
        lambda: one_class_each("word " * 40, [*ODD, "W" * 200]),
        lambda: made([], ["only"], leaf([1])),
        bushy,
    ],
)
def test_nothing_overlaps_or_is_cut_off(make):
    picture = drawn(make(), depth="all")
    shapes = []
    for card in cards(picture):
        frame = rectangle(card.find("{*}rect"))
        words = [rectangle(text) for text in card.iterfind("{*}text")]
        inside = [box for box in words if overlap(box, frame)]
        assert all(
            frame[0] < box[0] and frame[1] < box[1] and box[2] < frame[2] and box[3] < frame[3]
            for box in inside
        )
        shapes += [frame, *(box for box in words if box not in inside)]
    assert not any(overlap(one, other) for one, other in combinations(shapes, 2))
    for edge in picture.iterfind("{*}g/{*}path"):
        x, _, top, *_, end, bottom, _ = map(float, re.findall(r"[-\d.]+", edge.get("d")))
        assert not any(
            overlap((min(x, end), top + 0.2, max(x, end), bottom - 0.2), shape) for shape in shapes
        )
    left, top = map(float, re.findall(r"[\d.]+", picture.find("{*}g").get("transform")))
    wide, high = numbers(picture, "width", "height")
    assert all(0 < left + box[0] and left + box[2] < wide and top + box[3] < high for box in shapes)
    assert all(float(text.get("y")) < top for text in picture.iterfind("{*}text"))


def test_bars_and_edges_are_in_proportion():
    picture = drawn(learned("handout"))
    _, expensive, cheap = (float(bar.get("width")) for bar in cards(picture)[0].iterfind("{*}rect"))
    red, blue, *_ = (float(edge.get("stroke-width")) for edge in picture.iterfind("{*}g/{*}path"))
    assert [expensive / cheap, red / blue] == pytest.approx([2, 2], abs=0.01)


def test_each_of_26_classes_has_its_own_swatch():
    picture = drawn(bushy())
    _, *fills = (swatch.get("fill") for swatch in picture.iterfind("{*}rect"))
    assert len(set(fills)) == 26
    assert {f"url(#{hatch.get('id')})" for hatch in picture.iterfind("{*}pattern")} == {
        f for f in fills if "url" in f
    }


@pytest.mark.parametrize("make", [bushy, lambda: chain(1199), lambda: one_class_each("id", range(100))])
def test_large_trees_fold_and_say_so(make):
    tree = make()
    picture = ElementTree.fromstring(tree._repr_svg_())
    wide, high = numbers(picture, "width", "height")
    assert wide <= 1400 and high <= 1050
    shown = len(cards(picture, "leaf"))
    assert shown + len(cards(picture, "folded")) <= 20
    assert f"Folded: dashed boxes hide {tree.leaves - shown:,} leaves" in texts(picture)
    assert all(
        f"by method {tree.method}" in tree.export(format) and "Folded" in tree.export(format)
        for format in PICTURES
    )


@pytest.mark.parametrize(
    "depth, boxes, folded", [(0, 1, 1), (1, 3, 2), (3, 8, 0), ("all", 8, 0), (None, 8, 0)]
)
def test_a_chosen_depth(depth, boxes, folded):
    picture = drawn(learned("handout"), depth=depth)
    assert (len(cards(picture)), len(cards(picture, "folded"))) == (boxes, folded)


@pytest.mark.parametrize(
    "row, path",
    [
        (["blue", "tall", "?"], ["color", "blue", "tall"]),
        ({"height": "tall"}, ["color", "red", "tall", "blue", "tall"]),
        ({"color": "green"}, ["color"]),
    ],
)
def test_a_row_lights_every_path_that_it_takes(row, path):
    assert [texts(card)[0] for card in cards(drawn(learned("handout"), highlight=row), "lit")] == path


def test_folding_keeps_the_highlighted_branch():
    assert (
        texts(cards(drawn(one_class_each("id", range(100)), highlight={"id": 99}), "leaf lit")[0])[0] == "99"
    )


def test_text_stays_text():
    tree = one_class_each("<script>", ["a&b", 'x\\"y', "%% #1; `*_", "\x07]]>"])
    assert {"<script>", "a&b", 'x\\"y', "\\x07]]>"} <= set(texts(drawn(tree)))
    assert r'label="  x\\\"y"' in tree.export("dot") and 'label="  a&amp;b"' in tree.export("dot")
    labels = re.findall(r'\|"([^"]*)"\|', tree.export("mermaid"))
    assert not re.search(r"[&%`*_<>\\]", "".join(labels))
    assert re.sub(r"#(\d+);", lambda code: chr(int(code[1])), labels[2]) == "%% #1; `*_"


@pytest.mark.parametrize("format", PICTURES)
def test_a_lone_leaf_and_an_exact_cut(format):
    assert "yes" in dtree.learn(dtree.read(CASES / "single-class.csv"), method="id3").export(format)
    assert " 1.0000000000000002" in dtree.learn(
        dtree.read(CASES / "adjacent-floats.csv"), method="id3"
    ).export(format)


@pytest.mark.parametrize(
    "levels, format, depth, message",
    [
        (300, "mermaid", "all", "at most 500 edges"),
        (2500, "svg", "all", "5,001 nodes"),
        (1, "dot", -1, "whole number"),
    ],
)
def test_refusals(levels, format, depth, message):
    with pytest.raises(dtree.DtreeError, match=message):
        chain(levels).export(format, depth=depth)


def test_the_command(tmp_path, capsys):
    tree, path = learned("handout"), str(tmp_path / "model.json")
    tree.save(path)
    capsys.readouterr()
    run(["export", path, "--format", "svg", "--depth", "1", "--highlight", "color=red"])
    assert capsys.readouterr() == (
        tree.export("svg", depth=1, highlight={"color": "red"}),
        "Method handout.\n",
    )
    run(["export", path, "--format", "sql", "--table", "new rows", "--dialect", "mysql"])
    assert capsys.readouterr().out.count("FROM `new rows` AS r") == 1
    with pytest.raises(dtree.DtreeError, match="did you mean 'color'"):
        run(["export", path, "--format", "dot", "--highlight", "colour=red"])
