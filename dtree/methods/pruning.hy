"The passes after growth that any method may have. Each loads its part of the engine when it is needed."

(import collections.abc [Callable]
        dataclasses [dataclass]
        dtree.data.dataset [Dataset]
        dtree.engine.fit [Fitting]
        dtree.engine.frontier [Growth]
        dtree.engine.method [After Listener Method Pruning Stage]
        dtree.engine.nodes [impurity-of]
        dtree.engine.training [Training]
        dtree.model.node [Node tie-order]
        dtree.model.words [exactly])


(defclass Collapsing [After]
  (setv stage Stage.COLLAPSE)

  (defn #^ None run [self #^ Fitting fitting]
    (import dtree.engine.pruning.pessimistic [collapse-tree])
    (collapse-tree fitting.growth fitting.listener))

  (defn #^ "list[str]" rules [self #^ Dataset _data]
    ["When the tree has grown, replace by a leaf any subtree that gets no more of the examples right than one."]))


(defclass [(dataclass :frozen True)] Pessimistic [Pruning]
  (setv name "pessimistic"  for-numbers False  reports-on-lists True
        #^ float confidence 0.25)

  (defn #^ None run [self #^ Fitting fitting]
    (import dtree.engine.pruning.pessimistic [prune-pessimistically])
    (prune-pessimistically fitting.growth self.confidence fitting.listener))

  (defn #^ "list[str]" rules [self #^ Dataset _data]
    (import statistics [NormalDist])
    (setv level (exactly self.confidence)
          z (.inv-cdf (NormalDist) (- 1 (min (max self.confidence 1e-12) 0.5))))
    [(if (> self.confidence 0.5)
       "Estimate a leaf's errors by those that it makes."
       (+ f"Estimate the errors of a leaf with n examples, e of them wrong, at confidence {level}. "
          f"For e = 0 that is n(1 - {level}^(1/n)). For e of 1 or more it is "
          f"n(h + z²/2 + z sqrt(h(1 - h/n) + z²/4)) / (n + z²), with h = e + 0.5 and z = {z :.4f}, or n if h is n or more. "
          "Between 0 and 1, interpolate."))
     (+ "Then prune from the bottom up. At each test, add up the estimates for its subtree, for a leaf in its place, "
        "and for its largest branch (the last, of equals) with all the test's examples sent down that. "
        "Take the leaf if it is at most 0.1 above both the others. Otherwise take the branch if it is at most 0.1 above "
        "the subtree, work out its leaves' classes afresh, and prune it again.")]))


(defclass [(dataclass :frozen True)] Significance [Pruning]
  (setv name "chi-squared"  for-numbers False
        #^ float significance 0.05)

  (defn #^ bool grow [self #^ Growth growth #^ "Listener | None" listener]
    (import dtree.engine.pruning.trials [grow-by-trial test-split])
    (grow-by-trial growth (fn [stump _path] (test-split stump self.significance)) listener)
    True)

  (defn #^ "list[str]" rules [self #^ Dataset _data]
    [(+ "Make the best test only if a chi-squared test finds that the class depends on its branches, "
        f"at the {(exactly self.significance)} level; otherwise make a leaf. "
        "Use Pearson's statistic with no correction, on the branches and classes that have examples there.")]))


(setv NO-BRANCH-RULE "A validation example whose value has no branch at a test gets the majority class of that test's node.")

(defn #^ "tuple[list[int], float]" judging [#^ Training training]
  "How a tree in training picks its class: the order that breaks ties, and what counts as tied."
  #((tie-order training.data.target.known (or training.method.class-tie "first")) training.method.limits.epsilon))

(defclass [(dataclass :frozen True)] PrePruning [Pruning]
  (setv name "pre"  for-numbers False)
  #^ Dataset validation

  (defn #^ str why-no-test [self #^ bool _was-split]
    "no test did better than a leaf on the validation examples")

  (defn #^ bool grow [self #^ Growth growth #^ "Listener | None" listener]
    (import dtree.engine.pruning.trials [grow-by-trial on-validation])
    (grow-by-trial growth (on-validation self.validation #* (judging growth.training)) listener)
    True)

  (defn #^ "list[str]" rules [self #^ Dataset _data]
    ["Make the best test only if, with a leaf on each branch, it gets more of the validation examples right than a leaf does."
     NO-BRANCH-RULE]))

(defclass [(dataclass :frozen True)] ReducedError [Pruning]
  (setv name "reduced-error"  for-numbers False)
  #^ Dataset validation

  (defn #^ None run [self #^ Fitting fitting]
    (import dtree.engine.pruning.trials [Referee reduce-errors])
    (reduce-errors fitting.root (Referee self.validation fitting.root #* (judging fitting.growth.training)) fitting.listener))

  (defn #^ "list[str]" rules [self #^ Dataset _data]
    ["Then prune from the bottom up: make a subtree a leaf if that gets more validation examples right." NO-BRANCH-RULE]))


(defclass [(dataclass :frozen True)] CostComplexity [Pruning]
  (setv name "cost-complexity"  leaves-ties-open True
        #^ "float | None" alpha None)

  (defn #^ None run [self #^ Fitting fitting]
    (import dtree.data.folds [usual-rounds]
            dtree.engine.pruning.complexity [prune-weakest])
    (setv folds (if (and fitting.root.children (is self.alpha None)) (usual-rounds fitting.data) [])
          [preference epsilon] (judging fitting.growth.training))
    (.tell fitting (prune-weakest fitting.root self.alpha (gfor [kept held] folds #((.regrow fitting kept) held))
                                  epsilon preference)))

  (defn #^ "list[str]" rules [self #^ Dataset data]
    (let [loss (if data.target.continuous "its mean squared error on the table" "the share of the table that it gets wrong")]
      [(+ f"Then prune. A tree costs {loss}, plus {(exactly (or self.alpha 0))} for each leaf. "
          "Keep the subtree of least cost, and of two such the smaller.")])))


(defclass [(dataclass :frozen True)] Budget [After]
  "The subtree of at `most` so many leaves whose `loss` is least. A method that may have one starts with no `most`."
  (setv stage Stage.BUDGET  leaves-ties-open True
        #^ "Callable[[Node, Method], float]" loss impurity-of
        #^ "int | None" most None)

  (defn [property] #^ bool is-idle [self]
    (is self.most None))

  (defn #^ bool grow [self #^ Growth growth #^ "Listener | None" _listener]
    (import dtree.engine.pruning.budget [grow-surplus])
    (grow-surplus growth (or self.most 1))
    True)

  (defn #^ None run [self #^ Fitting fitting]
    (import dtree.engine.pruning.budget [keep-best])
    (.tell fitting (keep-best fitting.root (or self.most 1) (fn [node] (self.loss node fitting.method)))))

  (defn #^ "list[str]" rules [self #^ Dataset _data]
    [(+ f"Then cut the tree back to at most {self.most} leaves, keeping the subtree that gains most in all. "
        "Where tests tie, take the one with which it gains most.")]))


(setv #^ "list[type[Pruning]]" KINDS [Pruning Pessimistic Significance PrePruning ReducedError CostComplexity]
      PRUNINGS (dfor kind KINDS  kind.name kind))
