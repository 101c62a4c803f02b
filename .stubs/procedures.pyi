# Written by .ci/stubs.py from the annotated Hy.
from dtree.data.tdata import Split, Tdata
from typing import Any

def weight_tdata(tdata: Any) -> Tdata:
    """Give each example the weight 1, unless it has a weight.

      (weight-tdata '((yes (red))))  ; ((1 yes (red)))"""

def split_tdata(tdata: Any, names: Any, attribute: Any) -> Split:
    """Group the examples by their value of `attribute`, ? included, in the handout's order.

      (split-tdata '((1 yes (red)) (1 no (?))) '(color) 'color)
      ; ((? ((1 no (?)))) (red ((1 yes (red)))))"""

def fix_split(split: Any) -> Split:
    """Share the ? part of `split` out among the others. A split with only a ? part is unchanged.

      (fix-split '((? ((1 no (?)))) (red ((1 yes (red))))))  ; ((red ((1 yes (red)) (1 no (?)))))"""

def tally_tdata(tdata: Any) -> list[Any]:
    """The weight of each class, in order of first appearance.

      (tally-tdata '((1 yes (red)) (0.5 no (red))))  ; ((yes 1) (no 0.5))"""

def pick_majority(tally: Any, classes: Any=None) -> Any:
    """The heaviest class. A tie goes to the first of `classes`, by default the tally's order.

      (pick-majority '((yes 1) (no 1)) '(no yes))  ; no"""

def information(weights: Any) -> float:
    """The bits in a distribution, given as weights or as fractions.

      (information [1 3])  ; 0.8113, the handout's I(1/4,3/4)"""

def information_required(split: Any) -> float:
    """The bits still needed after `split`. A ? part counts as a part: `fix-split` first to share it out."""

def information_gain(split: Any) -> float:
    """The bits that `split` saves."""

def gain_ratio(split: Any) -> float:
    """The gain of `split` over its IV, or -1 where the IV is 0."""
