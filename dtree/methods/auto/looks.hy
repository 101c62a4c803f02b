"A second look, where no test is convincing alone: for a pattern within one attribute's values, or across two attributes.

Either makes a first test that may gain nothing, and leaves the rest to growth and pruning."

(eval-when-compile
  (require dtree.engine.macros [but defreviewer marked]))
(import math [inf log2]
        dtree.engine.flat [branch-for]
        dtree.engine.lists [table-of]
        dtree.engine.records [Candidate Cases DEEPEST NOMINAL Obstacle Search Split no-test]
        dtree.engine.splitters [best-score least-weight may-test]
        dtree.engine.surrogates [TIE-BITS]
        dtree.engine.tables [add-entries combine value-at]
        dtree.engine.unknowns [set-aside whole-impurity]
        dtree.methods.auto.evidence [USUAL-NOISE class-saving prior-at]
        dtree.methods.auto.noiseless [free-cut is-in-order is-striped]
        dtree.methods.auto.pairs [across-two]
        dtree.methods.auto.runs [MARGIN within-one]
        dtree.methods.auto.search [Prices fine-enough start-left]
        dtree.model.node [SHARED])

(setv ;; A test that saves so many bits more than its full cost needs no second look.
      CONVINCING 10.0
      ;; Below so many levels, a pattern is sought only within the attributes that the path has tested.
      UPPER-LEVELS 5)


(defreviewer second-look [cases candidates winner search]
  "The best score's test, if it is worth trying; or one that promises more."
  (setv #^ Prices prices search.own
        best (best-score cases candidates winner search)
        surplus 0.0)
  (for [attribute (range (if (> (* search.scale search.weight) prices.least-error) search.domain.attributes 0))
        :if (and (may-test attribute search) (is-in-order cases attribute search))]
    (return (free-cut cases attribute search)))
  (when (>= winner 0)
    (setv gained (* prices.worth search.weight (+ best.gain best.penalty))
          saved (if prices.of-classes (saved-bits cases best.split search) gained)
          surplus (max 0.0 (- saved best.split.bits (log2 search.domain.attributes))))
    (when (< (* prices.worth search.weight (+ best.gain search.limits.tie)) (* prices.strictness (- gained saved)))
      (setv best (no-test -1 Obstacle.NO-GAIN (- inf)))))
  (when (or (> surplus CONVINCING) (= prices.strictness 0) (>= search.only 0)
            ;; No test below this one could keep a promise.
            (>= (+ search.depth 1) search.limits.max-depth)
            (< (* prices.worth (if prices.of-classes (whole-impurity search) search.weight)) (+ (* 2 MARGIN) surplus)))
    (return best))
  (for [attribute (range search.domain.attributes)
        :if (may-hide-pattern attribute search)]
    (when (and (< search.depth UPPER-LEVELS) (is-striped cases attribute search))
      (return (free-cut cases attribute search)))
    (setv found (within-one cases attribute search))
    (when (and (> found.promise (+ surplus TIE-BITS)) (is-heavy-enough cases found.split search))
      (setv best found  surplus found.promise)))
  (setv found (across-two cases surplus (if (> surplus 0) best.split.attribute -1) search))
  (cond (< found.partner 0) best
        (is-heavy-enough cases found.split search) found
        ;; An attribute has space for the values of only one test.
        (= found.split.attribute best.split.attribute) (no-test -1 Obstacle.THIN (- inf))
        True best))

(defn #^ bool may-hide-pattern [#^ int attribute #^ Search search]
  (and (= (marked search.work USED attribute) DEEPEST) (!= (get search.domain.kinds attribute) NOMINAL)
       (or (< search.depth UPPER-LEVELS)
           (< (min (marked search.work SHARED attribute) (marked search.work SIDED attribute)) DEEPEST))))

(defn #^ float tally-sides [#^ Cases cases #^ Split split #^ Search search]
  "Put the branches of `split` in the tallies `left` and `right`, and give the weight of the lighter."
  (setv [work attribute] #(search.work split.attribute)
        aside (set-aside attribute (table-of cases attribute search) search)
        table (fine-enough cases aside.table attribute search)
        test (but Split split :cut split.low)
        weight (start-left split.unknown aside search))
  (for [step (range table.size)  :if (= (branch-for (value-at table step) test work.members) 0)]
    (+= weight (add-entries work.left 0 table step (+ step 1) search)))
  (combine work.right (if (= split.unknown SHARED) work.known work.tally) work.left -1.0 search.width)
  (min weight (- (if (= split.unknown SHARED) aside.known search.weight) weight)))

(defn #^ bool is-heavy-enough [#^ Cases cases #^ Split split #^ Search search]
  (> (tally-sides cases split search) (least-weight search.limits.min-leaf search)))

(defn #^ float saved-bits [#^ Cases cases #^ Split split #^ Search search]
  "Of the bits that `split` gains among classes, those that are left once it has paid for the shares that it sets."
  (tally-sides cases split search)
  (class-saving search.work.left 0 search.work.right 0 search.width (prior-at USUAL-NOISE True)))
