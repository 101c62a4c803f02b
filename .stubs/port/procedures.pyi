# Written by .ci/stubs.py from the annotated Hy.
from dtree.handout import Atom, Split, Tally, Tdata, Tree
from typing import TypeAlias
Labelled: TypeAlias

def weight_tdata(tdata: object, *, labelled: Labelled=None) -> Tdata:
    """Give each example the weight 1, unless it has a weight.

      (weight-tdata '((yes (red))))  ; ((1 yes (red)))"""

def split_tdata(tdata: object, names: object, attribute: object, *, labelled: Labelled=None) -> Split:
    """Group the examples by their value of `attribute`, ? included, in the handout's order.

      (split-tdata '((1 yes (red)) (1 no (?))) '(color) 'color)
      ; ((? ((1 no (?)))) (red ((1 yes (red)))))"""

def fix_split(split: object, *, labelled: Labelled=None) -> Split:
    """Share the ? part of `split` out among the others. A split with only a ? part is unchanged.

      (fix-split '((? ((1 no (?)))) (red ((1 yes (red))))))  ; ((red ((1 yes (red)) (1 no (?)))))"""

def tally_tdata(tdata: object, *, labelled: Labelled=None) -> Tally:
    """The weight of each class, in order of first appearance.

      (tally-tdata '((1 yes (red)) (0.5 no (red))))  ; ((yes 1) (no 0.5))"""

def pick_majority(tally: object, classes: object=None) -> Atom:
    """The heaviest class. A tie goes to the first of `classes`, by default the tally's order.

      (pick-majority '((yes 1) (no 1)) '(no yes))  ; no"""

def information(weights: object) -> float:
    """The bits in a distribution, given as weights or as fractions.

      (information [1 3])  ; 0.8113, the handout's I(1/4,3/4)"""

def information_required(split: object, *, labelled: Labelled=None) -> float:
    """The bits still needed after `split`. A ? part counts as a part: `fix-split` first to share it out."""

def information_gain(split: object, *, labelled: Labelled=None) -> float:
    """The bits that `split` saves."""

def missing_learn_dtree(tdata: object, names: object, continuous: object=(), *, labelled: Labelled=None) -> Tree:
    """A class, or (attribute (value subtree) ...). Unknowns are shared out afresh at each node."""

def learn_dtree(tdata: object, names: object, continuous: object=(), *, labelled: Labelled=None) -> Tree:
    """The handout's regular learner, to which ? is one more value."""

def information_value(split: object, *, labelled: Labelled=None) -> float:
    """The assignment's IV: the information in the sizes of the parts of `split`."""

def gain_ratio(split: object, *, labelled: Labelled=None) -> float:
    """The gain of `split` over its IV, or -1 where the IV is 0."""

def id3_ratio(points: object, names: object, continuous: object=()) -> Tree:
    """Learn from `points`, each (label class values), by gain ratio. The result is
  (leaf label ...), or (node attribute ratio gain (unused-attribute ...) (value subtree) ...).

      (id3-ratio '((a yes (red)) (b no (blue))) '(color))
      ; (node color 1 1 () (red (leaf a)) (blue (leaf b)))"""

def candidate_cuts(tdata: object, names: object, attribute: object, *, labelled: Labelled=None) -> list[float]:
    """The midpoints between neighbouring values of the continuous `attribute`.

      (candidate-cuts '((no (1)) (yes (2)) (no (4))) '(depth) 'depth)  ; (1.5 3)"""

def best_cut(tdata: object, names: object, attribute: object, *, labelled: Labelled=None) -> float | None:
    """The candidate cut of greatest gain, or None if there are no candidates.

      (best-cut '((no (1)) (no (2)) (yes (4))) '(depth) 'depth)  ; 3"""

def bi_partition(tdata: object, names: object, attribute: object, t: object, *, labelled: Labelled=None) -> Split:
    """Split the examples at the cut `t` of the continuous `attribute`.

      (bi-partition '((no (1)) (yes (2))) '(depth) 'depth 1.5)
      ; (((<= 1.5) ((1 no (1)))) ((> 1.5) ((1 yes (2)))))"""

def rho(split: object, *, labelled: Labelled=None) -> float:
    """The notes' ρ: the fraction of the weight that is outside the ? part of `split`."""

def p_tilde(split: object, *, labelled: Labelled=None) -> Tally:
    """The notes' p̃ₖ: each class, with its fraction of the weight outside the ? part of `split`."""

def r_tilde(split: object, *, labelled: Labelled=None) -> Tally:
    """The notes' r̃ᵥ: each value of `split` but ?, with its fraction of their weight."""

def rho_gain(split: object, *, labelled: Labelled=None) -> float:
    """ρ × the gain of `split` on the examples whose value is known."""

def descend(split: object, *, labelled: Labelled=None) -> Split:
    """Send each example in the ? part of `split` down every other, its weight times that part's r̃ᵥ."""

def notes_learn_dtree(tdata: object, names: object, continuous: object=(), *, labelled: Labelled=None) -> Tree:
    """The notes' tree: attributes are chosen by ρ × Gain, and those in `continuous` are cut in two."""
