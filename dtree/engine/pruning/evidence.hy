"How `auto` prunes: a test stays if it, with the tests below it, saves more bits than it costs.

The constants were tuned on two thirds of the wide benchmark: see docs/benchmarks.md."

(import collections.abc [Sequence]
        math [inf lgamma log log2 sqrt]
        operator [add]
        typing [NamedTuple]
        dtree.data.dataset [as-list]
        dtree.engine.auto [cut-bits grouping-bits]
        dtree.engine.method [Method]
        dtree.engine.preparation [surcharge]
        dtree.engine.pruning.losses [impurity-of loss-of]
        dtree.engine.records [BINNED Domain]
        dtree.model.node [Node SHARED Tally is-cut nodes])

(setv ;; Before a test is seen, each branch is taken to have so many examples like the node's: of classes; of a number.
      CLASS-PRIOR 3.3
      NUMBER-PRIOR 10.0
      ;; Past so many bits, which only groups of many values need, a test's name is paid for in full.
      SHORT-NAME 12.0
      ;; Under a budget of leaves, the bits that an error costs.
      BUDGET-ERROR-WORTH 0.3)


(defclass Costs [NamedTuple]
  "The bits that any test costs; those for each bit that it takes to name its attribute, a row, and its cut;
  and those that it gets back for the square root of the errors that it puts right."
  #^ float test
  #^ float attribute
  #^ float row
  #^ float naming
  #^ float errors)

(setv CLASS-COSTS (Costs 2.2 0.3 0.15 0.5 1.4)
      NUMBER-COSTS (Costs 0.0 0.3 0.3 0.4 0.0)
      ;; Those are low, as a tree with some real tests is likely to have more. To show that it has any, it pays these.
      FULL-COSTS (Costs 1.0 1.0 0.0 1.0 0.0))

(defclass Evidence [NamedTuple]
  "The bits that a node's subtree saves, after paying for the tests below it, and what its own test costs."
  #^ bool kept
  #^ float saved
  #^ float cost)


(defn #^ float class-bits [#^ Tally tally #^ "Sequence[float]" prior]
  "The bits that name the classes of `tally` one by one, learning their shares from the `prior` counts on."
  (/ (- (lgamma (+ (sum tally) CLASS-PRIOR)) (lgamma CLASS-PRIOR)
        (- (sum (map lgamma (map add tally prior))) (sum (map lgamma prior))))
     (log 2)))

(defn #^ "tuple[float, float]" savings [#^ Node node]
  "The bits that the test at `node` saves, were its children leaves, and the errors that it puts right."
  (setv [one other] node.children
        weight node.weight)
  (if node.estimate
    (let [after (+ (loss-of one) (loss-of other))
          ;; The step between the means is judged by each branch's own spread too, or an outlier would pass for evidence.
          noise (max after (+ (* other.weight one.spread one.spread) (* one.weight other.spread other.spread)))
          prior (* NUMBER-PRIOR node.spread node.spread)]
      #((* 0.5 weight (log2 (+ 1 (/ (max 0.0 (- (loss-of node) after)) (+ noise prior))))) 0.0))
    (let [prior (lfor part node.tally (* CLASS-PRIOR (/ (+ part (/ 0.5 (len node.tally))) (+ weight 0.5))))]
      #((- (class-bits node.tally prior) (class-bits one.tally prior) (class-bits other.tally prior))
        (max 0.0 (round (float (- (+ (max one.tally) (max other.tally)) (max node.tally))) 9))))))

(defn #^ float naming-bits [#^ Node node #^ "Sequence[float]" values]
  "The bits that name the test at `node`. `values` has the number of each attribute's."
  (let [test node.test]
    (if (is-cut test)
      (cut-bits (min (get values test.attribute) (+ node.weight 1)) False)
      (grouping-bits (len test.values) (in (sum test.branches) [1 (- (len test.values) 1)]) (!= test.unknown SHARED)))))

(defn #^ "dict[Node, Evidence]" weigh-evidence [#^ Node root #^ Domain domain]
  "The evidence for each test of the tree, children first."
  (setv values (lfor [kind size] (zip (as-list domain.kinds) (as-list domain.sizes) :strict True)
                     (if (= kind BINNED) inf size))
        tests (lfor node (reversed (list (nodes root)))  :if node.children
                    #(node #* (savings node) (naming-bits node values))))
  (defn #^ "dict[Node, Evidence]" weigh [#^ Costs costs]
    (setv #^ "dict[Node, Evidence]" found {}
          #^ "dict[Node, float]" gains {}
          fixed (+ costs.test (* costs.attribute (log2 (max 1 domain.attributes))) (surcharge root.weight)))
    (for [[node bits errors naming] tests]
      (setv [one other] node.children
            saved (+ bits (* costs.errors (sqrt errors)) (.get gains one 0.0) (.get gains other 0.0))
            cost (+ fixed (* costs.row (log2 node.weight))
                    (max (* costs.naming naming) (if node.test.values (- naming (* (- 1 costs.naming) SHORT-NAME)) 0.0)))
            (get gains node) (max 0.0 (- saved cost))
            (get found node) (Evidence (> saved cost) saved cost)))
    found)
  (let [strict (weigh FULL-COSTS)]
    (if (and tests (. strict [root] kept)) (weigh (if root.estimate NUMBER-COSTS CLASS-COSTS)) strict)))

(defn #^ float budget-loss [#^ Node node #^ Method method]
  "What a leaf costs, where there may be only so many."
  (+ (impurity-of node method) (* BUDGET-ERROR-WORTH (loss-of node))))
