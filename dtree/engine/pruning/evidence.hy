"How `auto` prunes: a test stays if it, with the tests below it, saves more bits than it costs.

The constants were tuned on two thirds of the wide benchmark: see docs/benchmarks.md."

(import collections.abc [Sequence]
        math [inf lgamma log log2 sqrt]
        typing [NamedTuple]
        dtree.engine.auto [cut-bits grouping-bits]
        dtree.engine.method [Method]
        dtree.engine.pruning.losses [impurity-of loss-of]
        dtree.engine.records [BINNED Domain]
        dtree.model.node [Node SHARED is-cut nodes])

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
      NUMBER-COSTS (Costs -0.5 0.3 0.45 0.5 0.0)
      ;; Those are low, as a tree with some real tests is likely to have more. To show that it has any, it pays these.
      FULL-COSTS (Costs 1.0 1.0 0.0 1.0 0.0))

(defclass Evidence [NamedTuple]
  "The bits that a node's subtree saves, after paying for the tests below it, and what its own test costs."
  #^ bool kept
  #^ float saved
  #^ float cost)


(defn #^ float class-bits [#^ Node node #^ "Sequence[float]" prior]
  "The bits that name the classes at `node` one by one, learning their shares from the `prior` counts on."
  (/ (- (lgamma (+ node.weight (sum prior))) (lgamma (sum prior))
        (sum (gfor [weight count] (zip node.tally prior :strict True) :if weight (- (lgamma (+ weight count)) (lgamma count)))))
     (log 2)))

(defn #^ float bits-saved [#^ Node node #^ Costs costs]
  "By the test at `node`, were its children leaves."
  (setv [before after] #((loss-of node) (sum (map loss-of node.children))))
  (if node.estimate
    (let [prior (* NUMBER-PRIOR node.spread node.spread)
          [one other] node.children
          ;; The step between the means is judged by each branch's own spread too, or an outlier would pass for evidence.
          noise (max after (+ (* other.weight one.spread one.spread) (* one.weight other.spread other.spread)))]
      (* 0.5 node.weight (log2 (+ 1 (/ (max 0.0 (- before after)) (+ noise prior))))))
    (let [prior (lfor weight node.tally (* CLASS-PRIOR (/ (+ weight (/ 0.5 (len node.tally))) (+ node.weight 0.5))))]
      (+ (- (class-bits node prior) (sum (gfor child node.children (class-bits child prior))))
         (* costs.errors (sqrt (max 0.0 (round (float (- before after)) 9))))))))

(defn #^ float test-bits [#^ Node node #^ Costs costs #^ Domain domain]
  (setv test node.test
        values (if (= (get domain.kinds test.attribute) BINNED) inf (get domain.sizes test.attribute))
        naming (if (is-cut test)
                 (cut-bits (min values (+ node.weight 1)) False)
                 (grouping-bits (len test.values) (in (sum test.branches) [1 (- (len test.values) 1)])
                                (!= test.unknown SHARED))))
  (+ costs.test (* costs.attribute (log2 domain.attributes)) (* costs.row (log2 node.weight))
     (max (* costs.naming naming) (if (is-cut test) 0.0 (- naming (* (- 1 costs.naming) SHORT-NAME))))))

(defn #^ "dict[Node, Evidence]" weigh-evidence [#^ Node root #^ Domain domain]
  "The evidence for each test of the tree, children first."
  (let [strict (weigh root FULL-COSTS domain)]
    (if (and root.children (. strict [root] kept)) (weigh root (if root.estimate NUMBER-COSTS CLASS-COSTS) domain) strict)))

(defn #^ "dict[Node, Evidence]" weigh [#^ Node root #^ Costs costs #^ Domain domain]
  (setv #^ "dict[Node, Evidence]" found {})
  (for [node (reversed (list (nodes root)))  :if node.children]
    (setv saved (+ (bits-saved node costs)
                   (sum (gfor child node.children  :if child.children
                              (max 0.0 (- (. found [child] saved) (. found [child] cost))))))
          cost (test-bits node costs domain)
          (get found node) (Evidence (> saved cost) saved cost)))
  found)

(defn #^ float budget-loss [#^ Node node #^ Method method]
  "What a leaf costs, where there may be only so many."
  (+ (impurity-of node method) (* BUDGET-ERROR-WORTH (loss-of node))))
