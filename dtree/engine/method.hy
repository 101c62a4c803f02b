"A method: the parts and numbers that growth is handed, and what is done before and after it."

(import collections.abc [Callable]
        typing [NamedTuple TypeAlias]
        dtree.data.dataset [Dataset]
        dtree.engine.records [Criterion Limits Parts]
        dtree.model.node [Path])

;; Hears each decision about pruning: where it was made, and a record of its figures.
(setv #^ TypeAlias Listener "Callable[[Path, object], None]")


(defclass Pruning [NamedTuple]
  "A kind of pruning, by its name for `--prune`, and the options that some kinds use."
  (setv #^ str name "none"
        #^ float confidence 0.25
        #^ float significance 0.05
        #^ "Dataset | None" validation None
        #^ "float | None" alpha None))

(defclass Method [NamedTuple]
  #^ str name
  #^ Parts parts
  #^ Criterion criterion
  #^ Limits limits
  ;; The names of the criterion, and of what is done with unknown values.
  #^ str impurity
  #^ str missing
  (setv #^ Pruning pruning (Pruning)
        #^ "int | None" max-leaves None
        ;; Whether a nominal test has a branch for each value, and so uses its attribute up.
        #^ bool uses-up True
        ;; Whether every test has two branches for known values.
        #^ bool two-way False
        ;; Whether ids are left out, and values and classes are put in order of name.
        #^ bool tidies False
        ;; Whether tests pay in bits. Then weights count as evidence, and costs bear only on the leaves' classes.
        #^ bool weighs-evidence False
        ;; With fewer examples than this, tests are free.
        #^ int fewest 0
        ;; Whether the user set the least weight of a branch.
        #^ bool fixed-leaf False
        ;; Whether subtrees that get no more right than a leaf are collapsed.
        #^ bool collapses False
        ;; The most levels of a continuous attribute, or 0 for all of its values.
        #^ int bins 0
        ;; By how many examples a node's estimate is drawn toward its parent's: in a pure tree, and more in a noisy one.
        #^ "tuple[float, float] | None" smoothing None
        ;; None leaves a tie to the first class, and a grader free to accept any.
        #^ "str | None" class-tie None
        ;; What it costs to miss each class; empty where all cost the same.
        #^ "tuple[float, ...]" costs #()))
