"How `auto` searches: two-way tests that must pay, in bits, for the search that found them.

Continuous values are counted by bins, and the winning cut is then made exact. Nominal values are
put in order of a class's share, and that order is cut. Unknown values join the side that suits them.
Of the tests whose gain, once paid for, is near the best, the one of best gain ratio wins."

(require dtree.engine.macros [but defbar defrefiner defsplitter deftreatment])
(import math [inf log2]
        typing [NamedTuple]
        dtree.engine.groups [FEW-VALUES group-at group-split in-order-of list-values put-value]
        dtree.engine.lists [exact-table table-of]
        dtree.engine.records [BINNED Candidate Cases Cut Domain Floats Obstacle Parts Scored Search Split no-cut
                              no-split no-test]
        dtree.engine.splitters [best-cut by-gain gain-ratio least-weight two-way-gain two-way-information]
        dtree.engine.tables [EXACT-DIGITS EXACT-PLACES add-entries combine count-up-to leading-place midpoint rounded
                             value-at]
        dtree.engine.unknowns [set-aside whole-impurity]
        dtree.model.node [ANY-NUMBER SHARED])

(setv ;; The most levels of a continuous attribute.
      BINS 255
      ;; Nominal values are put in order by each of at most so many classes.
      ORDERS 4
      ;; Past a few values, each costs so many bits to put in a group.
      VALUE-BITS 1.3
      ;; In a node of more examples than this, a test must also pay for the shares or the mean that it sets.
      SMALL 32.0
      ;; In place of a side: unknown values alone against all known ones.
      APART 2)


(defclass Prices [NamedTuple]
  "What the search finds as `search.own`."
  ;; What a bit of evidence is worth in the criterion's units.
  #^ float bit
  ;; The bits that each test is lent, since the tests below it may repay them.
  #^ float credit
  ;; A test must gain this part of what the best does.
  #^ float near
  ;; By attribute: the bits that it costs to test, over and above its test.
  #^ Floats surcharges)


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
          True (+ FEW-VALUES -1 (* VALUE-BITS (- size FEW-VALUES))))))

(defn #^ float penalty-for [#^ float bits #^ int attribute #^ Search search]
  (setv #^ Prices prices search.own)
  (/ (* prices.bit (+ bits (get prices.surcharges attribute) (- prices.credit))) search.weight))

(defn #^ float bar-at [#^ float best #^ Search search]
  "The gain that a test needs where the `best` gains so much."
  (setv #^ Prices prices search.own)
  (- (max (* prices.near best)
          (/ (* prices.bit 0.5 (- search.width 1) (log2 (max 1.0 (/ search.weight SMALL)))) search.weight))
     search.limits.tie))

(defn #^ float floor-at [#^ float best #^ Search search]
  "Below this gain a test is of no interest. At the root, all are."
  (if (or search.thorough (= search.depth 0)) (- inf) (- (bar-at best search) (* 2 search.limits.tie))))

(defbar near-best [candidates search]
  (setv best 0.0)
  (for [candidate candidates]
    (setv best (max best candidate.gain)))
  (bar-at best search))

(defn #^ Candidate paid [#^ Split split #^ Cut found #^ float penalty #^ int values #^ Scored scored]
  "The candidate for `found`, whose gain has had the `penalty` taken off; or what stands in the way of any."
  (when (< found.step 0)
    (return (no-test scored.attribute (if (< values 2) Obstacle.ONE-VALUE Obstacle.THIN) (- inf))))
  (let [information (two-way-information found.left-weight scored)]
    (Candidate split Obstacle.NONE (gain-ratio found.gain information) found.gain penalty (max 1 (- values 1))
               information)))

(defn #^ Cut less [#^ Cut found #^ float penalty]
  (but Cut found :score (- found.gain penalty) :gain (- found.gain penalty)))


;;; Unknown values

(deftreatment either-side [aside search]
  "Unknown values are scored with the rest, on the right unless they are put on the left."
  (combine search.work.known search.work.tally search.work.tally 0.0 search.width)
  (but Scored aside :known search.weight :before (whole-impurity search)))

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
  (setv best (no-cut floor)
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

(defsplitter paid-cut [scored search rival]
  (setv table scored.table
        values 1)
  (for [step (range 1 table.size)]
    (+= values (!= (get table.ranks step) (get table.ranks (- step 1)))))
  (setv penalty (penalty-for (cut-bits (float values) (> scored.unknown 0)) scored.attribute search)
        [found unknown] (best-sides scored search (+ (floor-at rival search) penalty))
        step (max 0 found.step))
  (paid (but Split (no-split scored.attribute) :arity 2 :unknown (min unknown 1) :low (value-at table step)
             :high (if (< (+ step 1) table.size) (value-at table (+ step 1)) inf))
        (less found penalty) penalty values scored))

(defsplitter paid-groups [scored search rival]
  "The better of two searches: for one value against the rest, which is cheap to name, and for any two groups."
  (setv [work size] #(search.work (list-values scored search))
        has-unknown (> scored.unknown 0)
        penalty (penalty-for (grouping-bits size True has-unknown) scored.attribute search)
        dearer (penalty-for (grouping-bits size False has-unknown) scored.attribute search)
        best (no-cut (floor-at rival search))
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
  (setv split (group-split size scored search))
  (paid (but Split split :unknown unknown) best penalty size scored))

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

(defrefiner exact-cut [cases candidate search]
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
        found (best-cut (but Scored coarse :table table :entries table.size)
                        search by-gain 0.0 weight search.limits.min-leaf (- inf)))
  ;; Added up in another order, a side may just miss the least weight.
  (when (< found.step 0)
    (return candidate))
  (but Candidate candidate :gain (- found.gain candidate.penalty)
       :split (but Split split :low (value-at table found.step) :high (value-at table (+ found.step 1)))))

(defn #^ float shortest-number [#^ Split split #^ Domain _domain]
  "The number of fewest digits between the neighbours, and of those the nearest to their midpoint."
  (when (= split.high inf)
    (return ANY-NUMBER))
  (setv middle (midpoint split.low split.high)
        first (- (leading-place split.low split.high) 1))
  (for [places (range (max first (- EXACT-PLACES)) (+ (min (+ first EXACT-DIGITS) EXACT-PLACES) 1))]
    (setv number (+ (rounded middle places) 0.0))
    (when (and (< split.low number) (< number split.high))
      (return number)))
  middle)
