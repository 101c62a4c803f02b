# Written by .ci/stubs.py from the annotated Hy.
from dtree.handout import Atom, Split, Tally, Tdata, Tree

def weight_tdata(tdata: object) -> Tdata:
    """Give each example the weight 1, unless it has a weight.

      (weight-tdata '((yes (red))))  ; ((1 yes (red)))"""

def split_tdata(tdata: object, names: object, attribute: object) -> Split:
    """Group the examples by their value of `attribute`, ? included, in the handout's order.

      (split-tdata '((1 yes (red)) (1 no (?))) '(color) 'color)
      ; ((? ((1 no (?)))) (red ((1 yes (red)))))"""

def fix_split(split: object) -> Split:
    """Share the ? part of `split` out among the others. A split with only a ? part is unchanged.

      (fix-split '((? ((1 no (?)))) (red ((1 yes (red))))))  ; ((red ((1 yes (red)) (1 no (?)))))"""

def tally_tdata(tdata: object) -> Tally:
    """The weight of each class, in order of first appearance.

      (tally-tdata '((1 yes (red)) (0.5 no (red))))  ; ((yes 1) (no 0.5))"""

def pick_majority(tally: object, classes: object=None) -> Atom:
    """The heaviest class. A tie goes to the first of `classes`, by default the tally's order.

      (pick-majority '((yes 1) (no 1)) '(no yes))  ; no"""

def information(weights: object) -> float:
    """The bits in a distribution, given as weights or as fractions.

      (information [1 3])  ; 0.8113, the handout's I(1/4,3/4)"""

def information_required(split: object) -> float:
    """The bits still needed after `split`. A ? part counts as a part: `fix-split` first to share it out."""

def information_gain(split: object) -> float:
    """The bits that `split` saves."""

def missing_learn_dtree(tdata: object, names: object, continuous: object=()) -> Tree:
    """A class, or (attribute (value subtree) ...). Unknowns are shared out afresh at each node."""

def learn_dtree(tdata: object, names: object, continuous: object=()) -> Tree:
    """The handout's regular learner, to which ? is one more value."""

def information_value(split: object) -> float:
    """The assignment's IV: the information in the sizes of the parts of `split`."""

def gain_ratio(split: object) -> float:
    """The gain of `split` over its IV, or -1 where the IV is 0."""

def id3_ratio(points: object, names: object, continuous: object=()) -> Tree:
    """Learn from `points`, each (label class values), by gain ratio. The result is
  (leaf label ...), or (node attribute ratio gain (unused-attribute ...) (value subtree) ...).

      (id3-ratio '((a yes (red)) (b no (blue))) '(color))
      ; (node color 1 1 () (red (leaf a)) (blue (leaf b)))"""

def candidate_cuts(tdata: object, names: object, attribute: object) -> list[float]:
    """The midpoints between neighbouring values of the continuous `attribute`.

      (candidate-cuts '((no (1)) (yes (2)) (no (4))) '(depth) 'depth)  ; (1.5 3)"""

def bi_partition(tdata: object, names: object, attribute: object, t: object) -> Split:
    """Split the examples at the cut `t` of the continuous `attribute`.

      (bi-partition '((no (1)) (yes (2))) '(depth) 'depth 1.5)
      ; (((<= 1.5) ((1 no (1)))) ((> 1.5) ((1 yes (2)))))"""

def rho(split: object) -> float:
    """The notes' ρ: the fraction of the weight that is outside the ? part of `split`."""

def rho_gain(split: object) -> float:
    """ρ × the gain of `split` on the examples whose value is known."""

def descend(split: object) -> Split:
    """Send each example in the ? part of `split` down every other, its weight times that part's r̃ᵥ."""

def notes_learn_dtree(tdata: object, names: object, continuous: object=()) -> Tree:
    """The notes' tree: attributes are chosen by ρ × Gain, and those in `continuous` are cut in two."""
