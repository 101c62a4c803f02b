"C4.5's two passes over a grown tree. Each is a walk that gives a tree and its errors."

(require dtree.learner.macros [sum-for])

(import collections.abc [Sequence]
        enum [IntEnum]
        math [inf sqrt]
        typing [NamedTuple TypeAlias]
        dtree.learner.choices [Cases Method]
        dtree.model.node [Node Tally errors leaf]
        dtree.learner.scores [EPSILON at-least]
        dtree.support.walk [Walk])

(setv #^ TypeAlias Pruned (get tuple #(Node float))
      ;; The simpler tree wins unless it is worse by more than these.
      COLLAPSE-SLACK 0.001
      PRUNE-SLACK 0.1)


(defclass Outcome [IntEnum]
  (setv KEEP 0  LEAF 1  RAISE 2))

(defclass Estimates [NamedTuple]
  "The errors expected of a node as a leaf, as it stands, and as its `largest` branch."
  #^ Outcome outcome
  #^ float as-leaf
  #^ float as-tree
  #^ float as-branch
  #^ int largest)


(defn #^ (get Walk Pruned) collapse [#^ Node node #^ Cases cases #^ Method method]
  "Make a leaf of each subtree that gets no more of the training set right than a leaf would."
  (setv own (errors node.tally method.epsilon))
  (when (not node.children)
    (return #(node own)))
  (setv below (yield (lfor child node.children (collapse child cases method)))
        grown (sum-for [_ wrong] below wrong))
  #((if (>= grown (- own COLLAPSE-SLACK))
      (leaf node.tally)
      (Node node.tally node.test (lfor [child _] below child)))
    grown))

(defn #^ (get Walk Pruned) prune [#^ Node node #^ Cases cases #^ Method method]
  "Pessimistic pruning with subtree raising. Tallies are taken afresh from `cases`."
  (setv as-leaf (estimate cases.tally method))
  (when (not node.children)
    (return #((leaf cases.tally) as-leaf)))
  (setv parts (.route cases node.test method.epsilon)
        below (yield (lfor branch (range (len parts))
                           (prune (get node.children branch) (get parts branch) method)))
        children (lfor [child _] below child)
        as-tree (sum-for [_ expected] below expected)
        largest (heaviest parts)
        as-branch (yield (estimate-below (get children largest) cases cases.sharings
                                         (if method.thorough inf (+ as-tree PRUNE-SLACK EPSILON)) method))
        outcome (cond
                  (at-least (+ (min as-tree as-branch) PRUNE-SLACK) as-leaf) Outcome.LEAF
                  (at-least (+ as-tree PRUNE-SLACK) as-branch) Outcome.RAISE
                  True Outcome.KEEP))
  (method.report cases.path (Estimates outcome as-leaf as-tree as-branch largest))
  (cond
    (= outcome Outcome.LEAF) #((leaf cases.tally) as-leaf)
    (= outcome Outcome.RAISE) (yield (prune (get children largest) cases method))
    True #((Node cases.tally node.test children) as-tree)))

(defn #^ int heaviest [#^ (get Sequence Cases) parts]
  "The last of the heaviest parts."
  (setv winner 0  best 0.0)
  (for [[branch part] (enumerate parts)]
    (when (at-least (sum part.tally) best)
      (setv winner branch  best (sum part.tally))))
  winner)

(defn #^ (get Walk float) estimate-below
  [#^ Node node #^ Cases cases #^ int sharings #^ float enough #^ Method method]
  "The errors expected if `cases` were sent down the subtree `node`, counted until they pass `enough`."
  (when (or (not node.children) (= (sum cases.tally) 0))
    (return (estimate cases.tally method)))
  ;; With nothing shared on the way, a node can only have gained cases. If it has not, they need no routing.
  (when (and (= cases.sharings sharings) (< (- (sum cases.tally) (sum node.tally)) 1e-9))
    (return (float (yield (estimate-leaves node method)))))
  (setv expected 0.0)
  (for [[branch part] (enumerate (.route cases node.test method.epsilon))  :if (<= expected enough)]
    (+= expected (yield (estimate-below (get node.children branch) part sharings (- enough expected) method))))
  expected)

(defn #^ (get Walk float) estimate-leaves [#^ Node node #^ Method method]
  (when (not node.children)
    (return (estimate node.tally method)))
  (sum-for child node.children (yield (estimate-leaves child method))))

(defn #^ float estimate [#^ Tally tally #^ Method method]
  "The errors expected of a leaf: the upper end of a confidence interval round those seen."
  (let [weight (sum tally)]
    (when (< weight EPSILON)
      (return 0.0))
    (let [wrong (max 0.0 (errors tally method.epsilon))]
      (+ wrong (added-errors weight wrong method.confidence method.z)))))

(defn #^ float added-errors [#^ float n #^ float e #^ float confidence #^ float z]
  "What to add to `e` errors in `n`: exact for none, and interpolated from there to one."
  (cond
    (> confidence 0.5) 0.0
    (< e 1) (let [none (* n (- 1 (** confidence (/ 1 n))))]
              (+ none (* e (- (normal-bound n 1.0 z) none))))
    True (normal-bound n e z)))

(defn #^ float normal-bound [#^ float n #^ float e #^ float z]
  "Wilson's upper bound with a continuity correction, less `e`."
  (let [h (+ e 0.5)  zz (* z z)]
    (if (>= h n)
      (max (- n e) 0.0)
      (- (/ (* n (+ h (/ zz 2) (* z (sqrt (+ (* h (- 1 (/ h n))) (/ zz 4)))))) (+ n zz)) e))))
