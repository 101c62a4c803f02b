"""`explain` and `grade` read a branch in the same way."""

import pytest

import dtree

VALUES = ["red", "dark red", "grey, dark", 'say "hi"', "it's", "{x}", "=1", "a or unknown", "two\nlines"]
ROWS = [{"v": value, "class": f"c{n}"} for n, value in enumerate(VALUES) for _ in range(2**n)]


@pytest.fixture(scope="module")
def data():
    return dtree.read(ROWS, quiet=True)


@pytest.mark.parametrize("place", range(len(VALUES)))
def test_any_value_may_be_a_step_alone_or_in_a_group(data, place):
    def reached(at, method):
        return sum(dtree.explain(data, method=method, at=at).sheets[0].tally)

    assert reached({"v": VALUES[place]}, "id3") == 2**place
    other = (place + 1) % len(VALUES)
    assert reached({"v": [VALUES[place]]}, "cart") == 2**place
    assert reached({"v": [VALUES[place], VALUES[other]]}, "cart") == 2**place + 2**other


@pytest.mark.parametrize(
    "low, high, below, above",
    [
        (2, 3, "<= 5/2", "> 2.5"),
        ("2024-03-01", "2024-03-09", "<= 4 March 2024", "> 2024/03/04"),
        ("09:00", "11:00", "<= 10:00", "> 10 am"),
    ],
)
def test_a_cut_is_spelled_alike_for_both(low, high, below, above):
    data = dtree.read([{"x": low, "class": "a"}] * 2 + [{"x": high, "class": "b"}] * 3, quiet=True)
    assert dtree.grade(data, {"x": {below: "a", above: "b"}}).correct
    assert [sum(dtree.explain(data, at=f"x {side}").sheets[0].tally) for side in (below, above)] == [2, 3]
