"The examples on each side of a test, as leaves that can be added up."

(import collections.abc [Sequence]
        math [sqrt]
        dtree.engine.inspection [OpenNode]
        dtree.engine.pruning.losses [impurity-of]
        dtree.model.node [NO-TEST Node Test leaf])


(defn #^ "float | None" mean-of [#^ Node side]
  (if side.estimate (get side.estimate 0) None))

(defn #^ float impurity [#^ Node side #^ OpenNode node]
  (if (> (+ (sum (map bool side.tally)) (bool side.spread)) 1)
    (max 0.0 (/ (impurity-of side node.method) side.weight))
    0.0))

(defn #^ Node scaled [#^ Node side #^ float share]
  (Node (lfor weight side.tally (* weight share)) NO-TEST [] side.estimate side.spread))

(defn #^ Node pooled [#^ "Sequence[Node]" sides]
  "The leaf of all the examples of `sides`."
  (setv whole (leaf (list (map sum (zip #* (gfor side sides side.tally) :strict True))))
        numbers (lfor side sides  :if (and side.estimate side.weight)
                      #((/ side.weight whole.weight) side.estimate side.spread)))
  (when numbers
    (setv mean (sum (gfor [share [own] _] numbers (* share own)))
          whole.estimate [mean]
          whole.spread (sqrt (sum (gfor [share [own] spread] numbers (* share (+ (** spread 2) (** (- own mean) 2))))))))
  whole)

(defn #^ "list[Node]" with-unknowns [#^ "list[Node]" sides #^ Node unknown #^ Test test #^ "list[float] | None" shares]
  "`sides` with the `unknown` examples shared out by `shares`, or else put where `test` sends them."
  (defn #^ Node taken [#^ int branch]
    (if (> (len test.fills) 1)
      (leaf (lfor [weight filled] (zip unknown.tally test.fills :strict True) (* weight (= filled branch))))
      (scaled unknown (if shares (get shares branch) (= branch test.unknown)))))
  (if unknown.weight (lfor [branch side] (enumerate sides) (pooled [side (taken branch)])) sides))
