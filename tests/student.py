"""A student who reads a question sheet and does what it says, and nothing else. It uses no part of dtree.

Each sentence of the rules must be in `SENTENCES`, whose entry says what the student takes from it.
To cover another method, add its sentences there, what they ask for to `Student`, and the method to
`test_sheets.METHODS`.
"""

import re
from collections import Counter, namedtuple
from fractions import Fraction
from itertools import combinations, pairwise, product
from math import erfc, exp, gamma, log2, sqrt
from statistics import median
from types import SimpleNamespace

EPSILON = 1e-9
Example = namedtuple("Example", "weight target values")
# A key is a set of words, ?, KNOWN, a side of a cut, or a list of a key and ?.
# `parts` has the examples of each.
KNOWN = "(known)"
Test = namedtuple("Test", "column keys parts gain spread")
Node = namedtuple("Node", "examples answer test children", defaults=[None, ()])

SHARING = "in every branch, with its weight shared in proportion to the branches' known weights"
FILLING = (
    "At each node, fill each ? in afresh with the attribute's commonest value (for a number, its median)"
)
# <name> stands for a word or a number that the student notes under that name.
SENTENCES = {
    "A test has a branch for each of an attribute's values": {"words": "each"},
    "Test such an attribute at most once on a path": {"once": True},
    "A test parts an attribute's values into two groups": {"words": "groups"},
    "The attribute may be tested again further down": {},
    "List the values at the node by rising share of <listed_by>, equal ones in alphabetical order, and try "
    "only the cuts of that list": {"words": "listed"},
    "List the values at the node by rising mean, equal ones in alphabetical order, and try only the cuts of "
    "that list": {"words": "listed"},
    "Numbers are continuous: cut them in two, midway between neighbours, and again "
    "further down if need be": {},
    "Then lower the cut to the greatest value in the whole table that is not above it": {"lowered": True},
    "Try only cuts that leave on each side at least <side_share> × (the examples with a known value) / "
    "(the table's classes), or <most_side> if that is less": {},
    "Cut a number where it gains most, and take log2(the cuts tried) / (the node's weight) off that gain": {
        "penalty": True
    },
    "If nothing is left, the number has no test here": {},
    "At each node, take the test of highest <<gain>>": {},
    "At each node, take the test of highest gain ratio: its <<gain>> divided by the "
    "entropy of its branches' sizes": {"ratio": True},
    "At each node, find each attribute's test of highest <<gain>>": {"one_each": True},
    "Among those that gain at least <near> of what the best does, take the one of highest gain ratio: its "
    "gain divided by the entropy of its branches' sizes": {"ratio": True},
    "Of those that gain most, take the one of highest gain ratio: its gain divided by the entropy of its "
    "branches' sizes": {"ratio": True, "near": 1},
    "Never take a test that leaves all the examples in one branch": {"must_divide": True},
    "At each node, take the test of highest gain ratio (information gain divided by "
    "the entropy of the branches' "
    "sizes), among those whose gain is at least the tests' average less <slack>": {
        "ratio": True,
        "gain": "entropy",
    },
    "Leave out of the average an attribute of words that has <many> values or more "
    "for each row of the table, "
    "unless all do; with nothing to average, make a leaf": {},
    f"At each node, before you score an attribute, put each example that has a ? for it {SHARING}": {
        "unknowns": "share"
    },
    "Score an attribute on the examples whose value is known, and multiply the gain by their share of the "
    "node's weight": {"unknowns": "discount"},
    f"When you split, put each example that has a ? {SHARING}": {},
    "In the entropy of the branches' sizes, they count as one more branch": {"extra_branch": True},
    "Treat ? as one more value, with a branch of its own": {"unknowns": "branch"},
    "The examples that have a ? all go to one side of a test, or stand alone against the rest: whichever "
    "gains most": {"unknowns": "side"},
    "Cut or group only an attribute's known values, and not at all where it has "
    "fewer than two different ones": {},
    f"{FILLING} among the examples there": {"unknowns": "fill"},
    f"{FILLING} among the examples there of the same class, or among all if none of those has a value": {
        "unknowns": "fill",
        "by_class": True,
    },
    "Before you start, leave out every example that has a ?": {"unknowns": "drop"},
    "A test with two branches needs both to hold at least <both> of the examples": {},
    "A test or a cut is tried only if two of its branches each hold at least <two> of the examples": {},
    "Only those whose value is known count for that": {},
    "Wherever examples are counted, each counts by its weight, which starts at 1": {},
    "Never take a test that gains <least_gain> or less": {},
    "Make a leaf where the examples all have the same <_>": {},
    "no test is left": {},
    "no test divides them": {"stop_if_alike": True},
    "there are fewer than <fewest> examples": {},
    "the path already has <depth> <_>": {},
    "no test gains anything": {"least_gain": 0},
    "Otherwise go on, even where the best gain is 0": {},
    "A leaf gives the majority class of its examples": {},
    "A leaf gives the mean of its examples; write it to two decimal places": {"means": True},
    "Missing a class costs: <<costs>>": {},
    "Each example weighs in proportion to that throughout, and the table's total weight stays": {},
    "A value that no example at a node has gets a leaf of that node's majority class": {"empty": True},
    "Do not prune": {},
    "When the tree has grown, replace by a leaf any subtree that gets no more of the "
    "examples right than one": {"collapse": True},
    "When the tree has grown, replace by a leaf any subtree whose leaves all have the same mean": {
        "collapse": True
    },
    "Estimate the errors of a leaf with n examples, e of them wrong, at confidence <_>": {},
    "For e = 0 that is n(1 - <confidence>^(1/n))": {},
    "For e of 1 or more it is n(h + z²/2 + z sqrt(h(1 - h/n) + z²/4)) / (n + z²), "
    "with h = e + 0.5 and z = <z>, or n if h is n or more": {},
    "Between 0 and 1, interpolate": {},
    "Then prune from the bottom up": {},
    "At each test, add up the estimates for its subtree, for a leaf in its place, and for its largest branch "
    "(the last, of equals) with all the test's examples sent down that": {},
    "Take the leaf if it is at most <allowance> above both the others": {},
    "Otherwise take the branch if it is at most <allowance> above the subtree, work out its leaves' classes "
    "afresh, and prune it again": {},
    "Make the best test only if a chi-squared test finds that the class depends on its branches, at the "
    "<significance> level; otherwise make a leaf": {},
    "Use Pearson's statistic with no correction, on the branches and classes that have examples there": {},
    "Make the best test only if, with a leaf on each branch, it gets more of the "
    "validation examples right than "
    "a leaf does": {"validate": "before"},
    "Then prune from the bottom up: make a subtree a leaf if that gets more validation examples right": {
        "validate": "after"
    },
    "A validation example whose value has no branch at a test gets the majority "
    "class of that test's node": {},
    "Then prune": {},
    "A tree costs the share of the table that it gets wrong, plus <price> for each leaf": {},
    "A tree costs its mean squared error on the table, plus <price> for each leaf": {},
    "Keep the subtree of least cost, and of two such the smaller": {},
    "Then cut the tree back to at most <leaves> leaves, keeping the subtree that gains most in all": {},
    "Where tests tie, take the one with which it gains most": {},
    "Break ties as you like": {},
    "Break other ties as you like": {},
    "A leaf whose classes tie says <favourite>": {},
    "A leaf whose classes tie takes the majority class of the nearest node above it that has one, or else "
    "<favourite>": {"ask_above": True},
    "Between tied tests, take the leftmost column and the lowest cut": {"in_order": True},
    "Between tied groupings, list the values as they first come in the table, and "
    "prefer the one that puts the last "
    "with the first, then the last but one, and so on": {"groups_in_order": True},
    "But before the lowest cut of an attribute, prefer ? on the high side, and then on the low side": {},
    "A test that sets ? alone comes after both for a number, and between them for words": {},
    "Between commonest values, take the one that the table has first": {},
}
GAINS = {
    "information gain (the fall in entropy, in bits)": "entropy",
    "gain (the fall in the Gini index: 1 less the sum of the classes' squared shares)": "gini",
    "gain (the fall in the share of examples outside the majority class)": "error",
    "gain (the fall in the mean squared error about the mean)": "squares",
}


class Rules(SimpleNamespace):
    def __getattr__(self, _):
        """What the sheet does not say."""


def number(word):
    return float(word) if re.fullmatch(r"[\d.]+", word) else word


def read_rules(sheet):
    patterns = {
        re.sub(r"<(\w+)>", r"(?P<\1>[\\w.]+)", re.escape(sentence))
        .replace(r"<(?P<gain>[\w.]+)>", f"(?P<gain>{'|'.join(map(re.escape, GAINS))})")
        .replace(r"<(?P<costs>[\w.]+)>", "(?P<costs>.*)"): meaning
        for sentence, meaning in SENTENCES.items()
    }
    notes = {}
    for rule in re.findall(r"(?m)^\d+\. (.*)\.$", sheet):
        for sentence in rule.split(". "):
            for clause in sentence.split(", or ") if sentence.startswith("Make a leaf") else [sentence]:
                found = [(m, meaning) for p, meaning in patterns.items() if (m := re.fullmatch(p, clause))]
                assert len(found) == 1, f"the student does not understand: {clause}"
                [(match, meaning)] = found
                notes |= meaning | {
                    name: GAINS.get(word, number(word)) for name, word in match.groupdict().items()
                }
    return Rules(**notes)


def read_tables(sheet):
    """The columns' names, the examples, and any for validation."""
    tables = [
        [line.split()[1:] for line in block.splitlines()]
        for block in sheet.split("\n\n")
        if block.startswith("example ")
    ]
    examples = [
        [Example(1, number(row[-1]), tuple(map(number, row[:-1]))) for row in rows[1:]] for rows in tables
    ]
    return tables[0][0][:-1], examples[0], examples[1] if examples[1:] else []


def weight(examples):
    return sum(example.weight for example in examples)


def tally(examples, part=lambda example: example.target):
    totals = Counter()
    for example in examples:
        totals[part(example)] += example.weight
    return totals


def heaviest(totals):
    return [item for item, total in totals.items() if total > max(totals.values()) - EPSILON]


def entropy(weights):
    return sum(w / sum(weights) * log2(sum(weights) / w) for w in weights if w > 0)


def mean(examples):
    return sum(example.weight * example.target for example in examples) / weight(examples)


def takes(key, value):
    if isinstance(key, list):
        return any(takes(each, value) for each in key)
    if key == KNOWN:
        return value != "?"
    if "?" in (key, value):
        return key == value
    return value in key if isinstance(key, frozenset) else (value <= key[1]) == (key[0] == "<=")


def chance_of(statistic, freedom):
    """Of so large a chi-squared."""
    if freedom <= 2:
        return erfc(sqrt(statistic / 2)) if freedom == 1 else exp(-statistic / 2)
    half = freedom / 2 - 1
    return chance_of(statistic, freedom - 2) + (statistic / 2) ** half * exp(-statistic / 2) / gamma(half + 1)


def leaves(node):
    return [leaf for child in node.children for leaf in leaves(child)] if node.test else [node]


def most_gaining(tests, part=1):
    return [test for test in tests if test.gain > part * max(other.gain for other in tests) - EPSILON]


def stump(node):
    return Node(node.examples, node.answer)


class Student:
    """`chance` breaks the ties that the sheet leaves open."""

    def __init__(self, sheet, chance):
        self.rules, self.chance = read_rules(sheet), chance
        self.names, self.table, self.validation = read_tables(sheet)
        self.domains = [
            list(dict.fromkeys(e.values[column] for e in self.table if e.values[column] != "?"))
            for column in range(len(self.names))
        ]
        self.classes = len(tally(self.table))
        if self.rules.unknowns == "drop":
            self.table = [example for example in self.table if "?" not in example.values]
        if self.rules.costs:
            pairs = map(str.split, self.rules.costs.split(", "))
            costs = {label: Fraction(cost).limit_denominator(100) for label, cost in pairs}  # 0.6667 is 2/3.
            scale = len(self.table) / sum(float(costs[example.target]) for example in self.table)
            self.table = [e._replace(weight=float(costs[e.target]) * scale) for e in self.table]

    def answer(self):
        rules, columns = self.rules, range(len(self.names))
        if rules.leaves:
            return self.written(self.best_within(int(rules.leaves), self.table, columns, 0, None)[1])
        tree = self.grow(self.table, columns, 0, None, self.validation)
        if rules.collapse:
            tree = self.collapsed(tree)
        if rules.allowance:
            tree = self.pruned(tree, self.table, None)
        if rules.validate == "after":
            tree = self.validated(tree, self.validation)
        if rules.price is not None:
            tree = self.cheapest(tree)
        return self.written(tree)

    def written(self, node):
        def key_text(key):
            if isinstance(key, list):
                known = sorted(key[0]) if isinstance(key[0], frozenset) else [key_text(key[0])]
                return f"(or {' '.join(known)} ?)"
            if isinstance(key, frozenset):
                return min(key) if len(key) == 1 else f"(or {' '.join(sorted(key))})"
            return key if key in ("?", KNOWN) else f"({key[0]} {key[1]})"

        if not node.test:
            return f"{node.answer:.2f}" if self.rules.means else node.answer
        pairs = zip(node.test.keys, node.children, strict=True)
        branches = " ".join(f"({key_text(key)} {self.written(child)})" for key, child in pairs)
        return f"({self.names[node.test.column]} {branches})"

    def is_number(self, column):
        return isinstance(self.domains[column][0], float)

    def impurity(self, examples):
        """Times their weight."""
        if not examples:
            return 0
        if self.rules.gain == "squares":
            return self.errors(examples)
        whole = weight(examples)
        shares = [total / whole for total in tally(examples).values()]
        measures = {
            "entropy": entropy(shares),
            "gini": 1 - sum(s * s for s in shares),
            "error": 1 - max(shares),
        }
        return whole * measures[self.rules.gain]

    def errors(self, examples):
        if self.rules.means:
            return sum(example.weight * (example.target - mean(examples)) ** 2 for example in examples)
        return weight(examples) - max(tally(examples).values(), default=0)

    def leaf(self, examples, above):
        if not examples:
            return Node([], above)
        if self.rules.means:
            return Node(examples, mean(examples))
        tied = heaviest(tally(examples))
        wanted = [above] * bool(self.rules.ask_above) + [self.rules.favourite]
        return Node(examples, next((label for label in wanted if label in tied), self.chance.choice(tied)))

    def typical(self, examples, column):
        if self.is_number(column):
            return median(example.values[column] for example in examples)
        tied = heaviest(tally(examples, lambda example: example.values[column]))
        return min(tied, key=self.domains[column].index) if self.rules.in_order else self.chance.choice(tied)

    def values(self, examples, column):
        """What each example goes by."""
        known = [example for example in examples if example.values[column] != "?"]
        fills = {}
        if self.rules.unknowns == "fill" and known:
            overall = self.typical(known, column)
            for label in tally(examples):
                alike = [example for example in known if example.target == label and self.rules.by_class]
                fills[label] = self.typical(alike, column) if alike else overall
        return [fills.get(e.target, "?") if e.values[column] == "?" else e.values[column] for e in examples]

    def key_sets(self, examples, values, column):
        known = [value for value in self.domains[column] if value in values]
        if self.is_number(column):
            cuts = [(low + high) / 2 for low, high in pairwise(sorted(set(values) - {"?"}))]
            if self.rules.lowered:
                cuts = [max(value for value in self.domains[column] if value <= cut) for cut in cuts]
            return [[("<=", cut), (">", cut)] for cut in cuts]
        if self.rules.words == "listed":
            known.sort(
                key=lambda word: (self.figure([e for e in examples if e.values[column] == word]), word)
            )
            return [[frozenset(known[:size]), frozenset(known[size:])] for size in range(1, len(known))]
        if self.rules.words == "groups":
            groups = [frozenset(some) for size in range(1, len(known)) for some in combinations(known, size)]
            self.chance.shuffle(groups)
            if self.rules.groups_in_order:
                groups.sort(key=lambda group: [value not in group for value in reversed(known)])
            return [[group, frozenset(known) - group] for group in groups if known[0] in group]
        if known or self.rules.unknowns == "branch":
            return [[frozenset([value]) for value in (self.domains[column] if self.rules.empty else known)]]
        return []

    def figure(self, examples):
        """What values are listed by."""
        share = tally(examples)[self.rules.listed_by] / weight(examples)
        return round(mean(examples) if self.rules.means else share, 9)

    def with_sides(self, key_sets, values, column):
        high, low = [[a, [b, "?"]] for a, b in key_sets], [[[a, "?"], b] for a, b in key_sets]
        if self.is_number(column):
            return high + low + [[KNOWN, "?"]]
        return high + [[frozenset(values) - {"?"}, "?"]] + low

    def divide(self, examples, values, keys):
        """The examples of each key, without and with their shares of those that no key takes."""
        pairs = list(zip(examples, values, strict=True))
        known = [[example for example, value in pairs if takes(key, value)] for key in keys]
        rest = [example for example, value in pairs if not any(takes(key, value) for key in keys)]
        whole = sum(map(weight, known))
        return known, [
            part and part + [e._replace(weight=e.weight * weight(part) / whole) for e in rest]
            for part in known
        ]

    def tests(self, examples, column):
        rules, values, whole = self.rules, self.values(examples, column), weight(examples)
        found, key_sets = [], self.key_sets(examples, values, column)
        if rules.unknowns == "side" and "?" in values and len(set(values)) > 1:
            key_sets = self.with_sides(key_sets, values, column)
        for keys in key_sets:
            keys = keys + ["?"] * (rules.unknowns == "branch" and "?" in values)
            known, shared = self.divide(examples, values, keys)
            sizes = [weight(part) for part in known if part]
            held = sizes[:-1] if rules.unknowns == "branch" and "?" in keys else sizes
            least = rules.two or 0
            if rules.side_share and self.is_number(column):
                least = max(least, min(rules.most_side, rules.side_share * sum(sizes) / self.classes))
            if rules.two and sum(size > least - EPSILON for size in held) < 2:
                continue
            if rules.both and len(held) == 2 and min(held) < rules.both - EPSILON:
                continue
            scored = known if rules.unknowns == "discount" else shared
            gain = (self.impurity(sum(scored, [])) - sum(map(self.impurity, scored))) / whole
            spread = entropy(sizes + [whole - sum(sizes)] * bool(rules.extra_branch))
            if len(sizes) > 1 or not rules.must_divide:
                found.append(Test(column, keys, shared, gain, spread))
        if rules.one_each:
            return most_gaining(found)[:1]
        if rules.penalty and found and self.is_number(column):
            best = most_gaining(found)[0]
            best = best._replace(gain=best.gain - log2(len(found)) / whole)
            return [best] if best.gain > EPSILON else []
        return found

    def best_tests(self, examples, columns, depth):
        rules = self.rules
        alike = all(len({example.values[column] for example in examples} - {"?"}) < 2 for column in columns)
        light = weight(examples) < (rules.fewest or 0) - EPSILON
        if len(tally(examples)) < 2 or depth == rules.depth or light or (rules.stop_if_alike and alike):
            return []
        tests = [test for column in columns for test in self.tests(examples, column)]
        if rules.slack:
            many = [
                not self.is_number(column) and len(domain) >= rules.many * len(self.table) - EPSILON
                for column, domain in enumerate(self.domains)
            ]
            gains = [test.gain for test in tests if all(many) or not many[test.column]]
            tests = [test for test in tests if gains and test.gain >= sum(gains) / len(gains) - rules.slack]
        if rules.least_gain is not None:
            tests = [test for test in tests if test.gain > rules.least_gain + EPSILON]
        if rules.near:
            tests = most_gaining(tests, rules.near)
        scores = [test.gain / test.spread if rules.ratio else test.gain for test in tests]
        return [test for test, score in zip(tests, scores, strict=True) if score > max(scores) - EPSILON]

    def left_after(self, test, columns):
        return [c for c in columns if c != test.column or self.is_number(c) or not self.rules.once]

    def grow(self, examples, columns, depth, above, validation):
        node, tests = self.leaf(examples, above), self.best_tests(examples, columns, depth)
        if not tests:
            return node
        test = tests[0] if self.rules.in_order else self.chance.choice(tests)
        tried = node._replace(test=test, children=[self.leaf(part, node.answer) for part in test.parts])
        if self.rules.significance and not self.depends(test.parts):
            return node
        if self.rules.validate == "before" and self.right(tried, validation) <= self.right(node, validation):
            return node
        rest = self.left_after(test, columns)
        pairs = zip(test.parts, self.visitors(test, validation), strict=True)
        return tried._replace(
            children=[self.grow(part, rest, depth + 1, node.answer, some) for part, some in pairs]
        )

    def depends(self, parts):
        parts, totals = [part for part in parts if part], tally(sum(parts, []))
        statistic = 0
        for part, (label, total) in product(parts, totals.items()):
            due = weight(part) * total / sum(totals.values())
            statistic += (tally(part)[label] - due) ** 2 / due
        freedom = (len(parts) - 1) * (len(totals) - 1)
        return freedom and chance_of(statistic, freedom) < self.rules.significance

    def visitors(self, test, examples):
        return [
            [example for example in examples if takes(key, example.values[test.column])] for key in test.keys
        ]

    def right(self, node, examples):
        if not node.test:
            return sum(example.target == node.answer for example in examples)
        parts = self.visitors(node.test, examples)
        strays = [example for example in examples if not any(example in part for part in parts)]
        return sum(map(self.right, node.children, parts)) + self.right(stump(node), strays)

    def validated(self, node, examples):
        if node.test:
            node = node._replace(
                children=list(map(self.validated, node.children, self.visitors(node.test, examples)))
            )
        return stump(node) if self.right(stump(node), examples) > self.right(node, examples) else node

    def collapsed(self, node):
        if sum(self.errors(leaf.examples) for leaf in leaves(node)) > self.errors(node.examples) - EPSILON:
            return stump(node)
        return node._replace(children=list(map(self.collapsed, node.children)))

    def estimate(self, node):
        def limit(n, e):
            h, z = e + 0.5, self.rules.z
            if e < 1:
                return (1 - e) * n * (1 - self.rules.confidence ** (1 / n)) + e * limit(n, 1)
            return n if h >= n else n * (h + z * z / 2 + z * sqrt(h * (1 - h / n) + z * z / 4)) / (n + z * z)

        return sum(
            limit(weight(leaf.examples), self.errors(leaf.examples)) for leaf in leaves(node) if leaf.examples
        )

    def sent_down(self, node, examples, above, then=None):
        fresh = self.leaf(examples, above)
        if not (node.test and examples):
            return fresh
        _, parts = self.divide(examples, self.values(examples, node.test.column), node.test.keys)
        pairs = zip(node.children, parts, strict=True)
        children = [(then or self.sent_down)(child, part, fresh.answer) for child, part in pairs]
        return fresh._replace(test=node.test, children=children)

    def pruned(self, node, examples, above):
        node = self.sent_down(node, examples, above, self.pruned)
        if not node.test:
            return node
        largest = heaviest({place: weight(child.examples) for place, child in enumerate(node.children)})[-1]
        branch = self.sent_down(node.children[largest], examples, above)
        if (
            self.estimate(stump(node))
            <= min(self.estimate(node), self.estimate(branch)) + self.rules.allowance
        ):
            return stump(node)
        if self.estimate(branch) <= self.estimate(node) + self.rules.allowance:
            return self.pruned(branch, examples, above)
        return node

    def cheapest(self, node):
        def cost(tree):
            found = [leaf for leaf in leaves(tree) if leaf.examples]
            return sum(self.errors(leaf.examples) / weight(self.table) + self.rules.price for leaf in found)

        node = node._replace(children=list(map(self.cheapest, node.children)))
        return node if cost(node) < cost(stump(node)) - EPSILON else stump(node)

    def best_within(self, most, examples, columns, depth, above):
        """The least impurity with at `most` so many leaves, and its tree."""
        node = self.leaf(examples, above)
        best = self.impurity(examples), node
        for test, share in product(self.best_tests(examples, columns, depth), range(1, most)):
            sides = [
                self.best_within(allowed, part, columns, depth + 1, node.answer)
                for allowed, part in zip([share, most - share], test.parts, strict=True)
            ]
            if (left := sum(impurity for impurity, _ in sides)) < best[0] - EPSILON:
                best = left, node._replace(test=test, children=[child for _, child in sides])
        return best
