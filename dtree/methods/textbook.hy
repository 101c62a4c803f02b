"The trees that courses teach: `handout`, `id3`, `id3-ratio`, `zhou` and `cart`."

(eval-when-compile
  (require dtree.engine.macros [but defsplitter]))
(import math [inf]
        operator [attrgetter]
        dtree.engine.groups [FEW-VALUES best-grouping group-at group-split in-order-of list-values ordering-slots]
        dtree.engine.method [Chooser Method Splitter]
        dtree.engine.records [Candidate Cases Cut Domain Limits NEVER Obstacle Parts Scored Search Split a-test no-cut
                              no-test]
        dtree.engine.splitters [as-it-is best-cut by-gain by-value cut-split every-value gain-needed gain-ratio
                                two-way-information values-met]
        dtree.engine.tables [EXACT-DIGITS EXACT-PLACES clear leading-place midpoint rounded]
        dtree.methods.parts [BRANCH BY-ENTROPY BY-GINI BY-SQUARED-ERROR CUT-RULE DISCOUNT EACH-VALUE-RULE FirstColumn
                             RATIO-COLUMNS SHARE TWO-GROUPS-RULE Weights]
        dtree.methods.pruning [Budget]
        dtree.model.node [SHARED])


;;; Splitters and scores

(defsplitter each-value [scored parts search]
  (setv [found heavy] (by-value scored search))
  (if (and (= found.split.size 2) (< heavy 2))
    (no-test scored.attribute Obstacle.THIN (- inf))
    (but Candidate found :score (parts.score found.gain found.split-information))))

(defsplitter bi-partition [scored parts search]
  "The notes' cut between a value and the next."
  (setv table scored.table)
  (when (= table.size 0)
    (return (no-test scored.attribute Obstacle.ALL-UNKNOWN (- inf))))
  (when (= (get table.ranks 0) (get table.ranks (- table.size 1)))
    (return (no-test scored.attribute Obstacle.ONE-VALUE (- inf))))
  ;; The best of the cuts that gain enough. If none does, the best of all is shown, though it cannot be chosen.
  (for [least-gain #((gain-needed search) (- inf))]
    (clear search.work.left search.width)
    (setv found (best-cut scored search parts.side-score least-gain 0.0 search.limits.min-leaf (- inf)))
    (when (> found.score NEVER)
      (break)))
  (if (< found.step 0)
    (no-test scored.attribute Obstacle.THIN (- inf))
    (two-way (cut-split found scored search) found scored search)))

(defsplitter two-groups [scored search]
  "The best of all groupings of a few values; of more, the best cut of their order by each class's share."
  (setv size (list-values scored search)
        best (no-cut (- inf)))
  (when (< size 2)
    (return (no-test scored.attribute Obstacle.ONE-VALUE (- inf))))
  (if (<= size FEW-VALUES)
    (setv best (best-grouping size scored search))
    (for [slot (ordering-slots search)]
      (setv ordered (in-order-of slot size scored search))
      (clear search.work.left search.width)
      (setv found (best-cut ordered search by-gain 0.0 0.0 search.limits.min-leaf best.score))
      (when (>= found.step 0)
        (setv best found)
        (group-at (get ordered.table.ranks found.step) size ordered search))))
  (if (< best.step 0)
    (no-test scored.attribute Obstacle.THIN (- inf))
    (two-way (group-split size scored search) best scored search)))

(defn #^ Candidate two-way [#^ Split split #^ Cut found #^ Scored scored #^ Search search]
  (a-test split :score (max 0.0 found.score) :gain found.gain :penalty 0.0 :tried found.tried
          :split-information (if search.thorough (two-way-information found.left-weight scored) 0.0)))

(defn #^ float plain-gain [#^ float gain #^ float _split-information]
  gain)

(defn #^ float by-ratio [#^ float gain #^ float left-weight #^ Scored scored #^ float least-gain]
  "A cut of better ratio must not hide one that has the `least-gain`."
  (if (< gain least-gain) NEVER (gain-ratio gain (two-way-information left-weight scored))))

(defn #^ float neat-midpoint [#^ Split split #^ Domain _domain]
  "The midpoint as a person would work it out: 0.3815, not 0.38150000000000006. The last exact digit is let go."
  (setv middle (midpoint split.low split.high)
        places (+ (leading-place split.low split.high) EXACT-DIGITS -2)
        neat (if (<= 0 places EXACT-PLACES) (rounded middle places) middle))
  (if (and (< split.low neat) (< neat split.high)) neat middle))


;;; The methods

(setv BY-VALUE (Splitter each-value bi-partition as-it-is neat-midpoint values-met EACH-VALUE-RULE CUT-RULE :lists-tests True)
      BY-GAIN (Chooser plain-gain by-gain "gain" "At each node, take the test of highest {gain}." {"gain" (attrgetter "gain")})
      BY-RATIO (Chooser gain-ratio by-ratio "gain ratio"
                        (+ "At each node, take the test of highest gain ratio: its {gain} divided by the entropy of its "
                           "branches' sizes. Never take a test that leaves all the examples in one branch.")
                        RATIO-COLUMNS)
      HANDOUT (Method "handout" "gain, after sharing unknown values out among the branches"
                      BY-ENTROPY SHARE BY-VALUE BY-GAIN (Limits) :before #((FirstColumn True) (Weights)) :after #()
                      :refuses {"max_leaves" "whose tests have a branch for each value"})
      ID3 (._replace HANDOUT :name "id3" :summary "gain, with a branch for unknown values" :unknowns BRANCH)
      ID3-RATIO (._replace ID3 :name "id3-ratio" :summary "gain ratio, with a branch for unknown values" :chooser BY-RATIO)
      ZHOU (._replace HANDOUT :name "zhou" :summary "gain on the known values, times their share ρ"
                      :unknowns DISCOUNT :splitter (._replace BY-VALUE :branches every-value))
      CART (._replace HANDOUT :name "cart" :summary "two-way tests, by the Gini index or the squared error of the known values"
                      :measure BY-GINI :unknowns DISCOUNT :limits (Limits :min-gain 0.0) :after #((Budget))
                      :splitter (._replace BY-VALUE :nominal two-groups :nominal-rule TWO-GROUPS-RULE :groups FEW-VALUES
                                           :unseen SHARED)
                      :refuses {"empty_branches" "whose tests have two branches, and no empty ones"})
      CART-FOR-NUMBERS (._replace CART :measure BY-SQUARED-ERROR))
