"The order in which a worked table lists an attribute's values."

(import math [nan]
        dtree.engine.inspection [OpenNode]
        dtree.handout [Tdata split-tdata]
        dtree.model.node [Test branch-of])

;; Nobody works a table of more rows than these by hand.
(setv MOST-ROWS 1000)


(defn #^ "list[list[float]]" examples-at [#^ OpenNode node]
  "The values of the examples at `node`, in the order in which the handout's `split-tdata` hands them down."
  (when (> (len node.data) MOST-ROWS)
    (return []))
  (setv here (set (.rows node))
        #^ Tdata tdata (lfor [row values] (enumerate (.rows node.data))  [1 row values]))
  (for [[test branch] node.path]
    (setv split (split-tdata tdata (list (range (len node.data.columns))) test.attribute)
          tdata (lfor wanted [True False]  [value part] split
                      :setv taken (branch-of test (if (= value "?") nan value))
                      :if (if wanted (= taken branch) (< taken 0))
                      example part
                      example)))
  (lfor [_ row values] tdata  :if (in row here)  values))

(defn #^ "list[int]" branch-order [#^ Test test #^ "list[list[float]]" examples]
  "The branches of `test`, as the `examples` first take them."
  (let [met (gfor values examples (branch-of test (get values test.attribute)))]
    (lfor branch (dict.fromkeys [#* met #* (range test.arity)])  :if (>= branch 0)  branch)))
