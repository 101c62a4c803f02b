"The parts of `auto`: two-way tests that must pay, in bits, for the search that found them.

Continuous values are counted by bins, and the winning cut is then made exact. Nominal values are
put in order of a class's share, and that order is cut. Unknown values join the side that suits them.
Of the tests whose gain, once paid for, is near the best, the one of best gain ratio wins."

(import math [floor inf log10 log2 nan]
        dtree.engine.groups [FEW-VALUES group-at in-order-of list-values put-value]
        dtree.engine.lists [exact-table table-of]
        dtree.engine.records [BINNED Candidate Cases Domain Obstacle Parts Scored Search Split no-test]
        dtree.engine.splitters [Cut best-cut by-gain least-weight two-way-gain two-way-information]
        dtree.engine.tables [add-entries combine count-up-to value-at]
        dtree.engine.textbook [gain-ratio midpoint rounded values-met]
        dtree.engine.unknowns [set-aside whole-impurity]
        dtree.model.node [ANY-NUMBER SHARED])

(setv ;; The most levels of a continuous attribute.
      BINS 255
      ;; Nominal values are put in order by each of at most so many classes.
      ORDERS 4
      ;; An attribute costs so many bits more for each halving of its gain at the root, against the best there.
      DOUBT 1.2
      ;; In a node of more examples than this, a test must also pay for the shares or the mean that it sets.
      SMALL 32.0
      ;; In place of a side: unknown values alone against all known ones.
      APART 2)


;;; What a test costs

(defn #^ float cut-bits [#^ float values #^ bool unknown]
  "The bits that name one cut of so many `values`, and a side for any `unknown` ones."
  (log2 (max 1.0 (if unknown (- (* 2 values) 1) (- values 1)))))

(defn #^ float grouping-bits [#^ int values #^ bool one-apart #^ bool unknown]
  "The bits that name two groups of so many `values`, or just the one value that stands apart.
  Past a few, each value costs over a bit, or a group of rare values could pay by learning its examples by heart."
  (let [size (+ values unknown)]
    (cond (and one-apart (> values 3)) (log2 values)
          (<= size FEW-VALUES) (log2 (max 1 (- (<< 1 (- size 1)) 1)))
          True (+ FEW-VALUES -1 (* 1.3 (- size FEW-VALUES))))))

(defn #^ float penalty-for [#^ float bits #^ int attribute #^ Search search]
  (let [doubt (if search.depth (get search.domain.doubts attribute) 0.0)]
    (/ (* search.limits.price (+ bits doubt (- search.limits.credit))) search.weight)))

(defn #^ float bar-at [#^ float best #^ Search search]
  "The gain that a test needs where the `best` gains so much."
  (- (max (* search.limits.near best)
          (/ (* search.limits.price 0.5 (- search.width 1) (log2 (max 1.0 (/ search.weight SMALL)))) search.weight))
     search.limits.tie))

(defn #^ float floor-at [#^ float best #^ Search search]
  "Below this gain a test is of no interest. At the root, all are."
  (if (or search.limits.thorough (= search.depth 0)) (- inf) (- (bar-at best search) (* 2 search.limits.tie))))

(defn #^ float near-best [#^ "list[Candidate]" candidates #^ Search search]
  "The bar. The root also notes here how much each attribute is doubted."
  (setv best 0.0)
  (for [candidate candidates]
    (setv best (max best candidate.gain)))
  (when (and (= search.depth 0) search.limits.price)
    (for [candidate candidates  :setv bit (/ search.limits.price search.weight)]
      (setv (get search.domain.doubts candidate.split.attribute)
            (* DOUBT (log2 (/ (+ best bit) (+ (max 0.0 candidate.gain) bit)))))))
  (bar-at best search))

(defn #^ Candidate paid [#^ Split split #^ Cut found #^ float penalty #^ int values #^ Scored scored]
  "The candidate for `found`, whose gain has had the `penalty` taken off; or what stands in the way of any."
  (when (< found.step 0)
    (return (no-test scored.attribute (if (< values 2) Obstacle.ONE-VALUE Obstacle.THIN) (- inf))))
  (let [information (two-way-information found.left-weight scored)]
    (Candidate split Obstacle.NONE (gain-ratio found.gain information) found.gain penalty (max 1 (- values 1))
               information)))

(defn #^ Cut less [#^ Cut found #^ float penalty]
  (Cut found.step found.tried (- found.gain penalty) (- found.gain penalty) found.left-weight))


;;; Unknown values

(defn #^ Scored either-side [#^ Scored aside #^ Search search]
  "Unknown values are scored with the rest, on the right unless they are put on the left."
  (combine search.work.known search.work.tally search.work.tally 0.0 search.width)
  (Scored aside.attribute aside.table aside.entries search.weight aside.unknown (whole-impurity search)
          0.0 0.0 False aside.vacant 0))

(defn #^ float start-left [#^ int side #^ Scored scored #^ Search search]
  "Make the tally `left` hold the unknown values if their `side` is 0, or else nothing. Give its weight."
  (combine search.work.left search.work.unknown search.work.unknown (if (= side 0) 0.0 -1.0) search.width)
  (if (= side 0) scored.unknown 0.0))

(defn #^ Cut against-rest [#^ int step #^ float weight #^ Scored scored #^ Search search]
  "The test that sets the tally `left`, of this `weight`, against the rest. It gains nothing if a side is too light."
  (let [gain (if (> (min weight (- scored.known weight)) (least-weight search.limits.min-leaf search))
               (two-way-gain weight scored search)
               (- inf))]
    (Cut step 1 gain gain weight)))

(defn #^ "tuple[Cut, int]" best-sides [#^ Scored scored #^ Search search #^ float floor]
  "The best cut that gains more than `floor`, and where it puts the unknown values."
  (setv best (Cut -1 0 floor 0.0 0.0)
        unknown SHARED)
  (for [side (range 1 (if (> scored.unknown 0) -1 0) -1)]
    (setv found (best-cut scored search by-gain 0.0 (start-left side scored search) search.limits.min-leaf best.score))
    (when (>= found.step 0)
      (setv best found  unknown (if (> scored.unknown 0) side SHARED))))
  (when (> scored.unknown 0)
    (setv found (against-rest (- scored.table.size 1) (start-left 0 scored search) scored search))
    (when (> (- found.gain best.score) search.limits.tie)
      (setv best found  unknown APART)))
  #(best unknown))


;;; Splitters

(defn #^ Candidate paid-cut [#^ Cases _cases #^ Scored scored #^ Parts _parts #^ Search search #^ float best]
  (setv table scored.table
        values 1)
  (for [step (range 1 table.size)]
    (+= values (!= (get table.ranks step) (get table.ranks (- step 1)))))
  (setv penalty (penalty-for (cut-bits (float values) (> scored.unknown 0)) scored.attribute search)
        [found unknown] (best-sides scored search (+ (floor-at best search) penalty))
        step (max 0 found.step))
  (paid (Split scored.attribute 2 (min unknown 1) 0 0 0 nan (value-at table step)
               (if (< (+ step 1) table.size) (value-at table (+ step 1)) inf))
        (less found penalty) penalty values scored))

(defn #^ Candidate paid-groups [#^ Cases _cases #^ Scored scored #^ Parts _parts #^ Search search #^ float rival]
  "The better of two searches: for one value against the rest, which is cheap to name, and for any two groups."
  (setv [work size] #(search.work (list-values scored search))
        has-unknown (> scored.unknown 0)
        penalty (penalty-for (grouping-bits size True has-unknown) scored.attribute search)
        dearer (penalty-for (grouping-bits size False has-unknown) scored.attribute search)
        best (Cut -1 0 (floor-at rival search) 0.0 0.0)
        slot -1)
  (for [value (range (if (> size 3) size 0))]
    (start-left 1 scored search)
    (setv weight (add-entries work.left 0 scored.table (get work.runs value) (get work.runs (+ value 1)) search)
          found (less (against-rest value weight scored search) penalty))
    (when (> (- found.gain best.score) search.limits.tie)
      (setv best found)))
  (for [value (range size)]
    (put-value value (int (!= (= value best.step) (= 0 best.step))) scored search))
  (setv unknown (if has-unknown (int (= 0 best.step)) SHARED))
  (for [_ (range (if (< search.width 3) 1 (min search.width ORDERS)))]
    (setv slot (if (= search.width 2) 1 (next-heaviest slot search))
          ordered (in-order-of slot size scored search)
          [found side] (best-sides ordered search (+ best.score dearer)))
    (when (>= found.step 0)
      (setv best (less found dearer)  penalty dearer
            low (group-at found.step size ordered search)
            unknown (if (= side SHARED) SHARED (^ low (min side 1))))))
  (paid (Split scored.attribute 2 unknown (get search.domain.offsets scored.attribute) size 0 nan nan nan)
        best penalty size scored))

(defn #^ int next-heaviest [#^ int last #^ Search search]
  "The slot that follows `last`, which is -1 at first, in order of falling weight."
  (setv found -1)
  (for [slot (range search.width)]
    (when (and (or (< last 0) (follows slot last search)) (or (< found 0) (follows found slot search)))
      (setv found slot)))
  (max found 0))

(defn #^ bool follows [#^ int slot #^ int other #^ Search search]
  (let [lead (/ (- (get search.work.tally other) (get search.work.tally slot)) search.weight)]
    (if (> (abs lead) search.limits.tie) (> lead 0) (> slot other))))


;;; Last touches

(defn #^ Candidate exact-cut [#^ Cases cases #^ Candidate candidate #^ Search search]
  "The best cut among the very values in the two bins that `candidate` falls between. Its score stays."
  (setv split candidate.split
        domain search.domain)
  (when (or (!= (get domain.kinds split.attribute) BINNED) (= split.high inf))
    (return candidate))
  (setv coarse (either-side (set-aside split.attribute (table-of cases split.attribute search) search) search)
        [start size] #((get domain.starts split.attribute) (get domain.sizes split.attribute))
        low (- (count-up-to domain.levels start size split.low) 1)
        high (- (count-up-to domain.levels start size split.high) 1)
        below 0)
  (while (< (get coarse.table.ranks below) low)
    (+= below 1))
  (setv weight (+ (start-left split.unknown coarse search) (add-entries search.work.left 0 coarse.table 0 below search))
        table (exact-table cases split.attribute low high search)
        found (best-cut (Scored split.attribute table table.size coarse.known coarse.unknown coarse.before
                                0.0 0.0 False coarse.vacant 0)
                        search by-gain 0.0 weight search.limits.min-leaf (- inf)))
  ;; Added up in another order, a side may just miss the least weight.
  (when (< found.step 0)
    (return candidate))
  (Candidate (Split split.attribute 2 split.unknown 0 0 0 nan (value-at table found.step)
                    (value-at table (+ found.step 1)))
             Obstacle.NONE candidate.score (- found.gain candidate.penalty) candidate.penalty candidate.tried
             candidate.split-information))

(defn #^ float shortest-number [#^ Split split #^ Domain _domain]
  "The number of fewest digits between the neighbours, and of those the nearest to their midpoint."
  (when (= split.high inf)
    (return ANY-NUMBER))
  (setv middle (midpoint split.low split.high)
        first (- -1 (floor (log10 (max (abs split.low) (abs split.high))))))
  (for [places (range (max first -22) (min (+ first 16) 23))]
    (setv number (+ (rounded middle places) 0.0))
    (when (and (< split.low number) (< number split.high))
      (return number)))
  middle)


(setv AUTO (Parts either-side paid-groups paid-cut gain-ratio by-gain near-best exact-cut shortest-number values-met))
