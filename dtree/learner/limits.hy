"Ending growth that sharing unknown values would let fill the machine."

(import dtree.data.dataset [Dataset]
        dtree.learner.choices [Cases]
        dtree.learner.domain [Domain MOST-SPLITS]
        dtree.support.messages [DtreeError]
        dtree.model.node [SHARED Test])

;; The most shared copies of examples that one split may make.
(setv MOST-COPIES 100,000,000)


(defn #^ bool take-room [#^ Cases cases #^ Test test]
  "Count one more inner node, and say whether there is room for it. Once there is not, there never is."
  (setv room cases.domain.room)
  (-= (get room 0) 1)
  (when (and (= test.unknown SHARED) (> (* test.arity cases.domain.rows) MOST-COPIES))
    (setv table (.table cases test.attribute))
    (when (> (* table.unknown-cases (len table.values)) MOST-COPIES)
      (setv (get room 0) -1  (get room 1) test.attribute)))
  (>= (get room 0) 0))

(defn #^ None check-room [#^ Domain domain #^ Dataset data]
  (setv [left culprit] domain.room)
  (when (>= culprit 0)
    (raise (DtreeError
             (+ f"{(get data.names culprit) !r} has so many values and unknowns that a branch for each would "
                f"take over {MOST-COPIES :,} copies of examples; use --method auto, or --ignore it"))))
  (when (< left 0)
    (raise (DtreeError
             (+ f"the tree passed the limit of {(+ MOST-SPLITS domain.rows) :,} inner nodes, because each "
                "unknown value sends its example down every branch; stop at light nodes with "
                "--min-weight 1, or use --method c45")))))
