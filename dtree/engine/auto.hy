"The parts of `auto`: two-way tests that must pay, in bits, for the search that found them.

Continuous values are counted by bins, and the winning cut is then made exact. Nominal values are
put in order of a class's share, and that order is cut. Unknown values join the side that suits them."

(import math [floor inf isnan log10 log2 nan]
        dtree.engine.groups [group-at group-split in-order-of list-values put-value]
        dtree.engine.lists [exact-table table-of]
        dtree.engine.records [BINNED Candidate Cases Domain Obstacle Parts Scored Search Split no-test]
        dtree.engine.splitters [Cut best-cut by-gain least-weight two-way-gain]
        dtree.engine.tables [add-entries combine count-up-to ends-value value-at]
        dtree.engine.textbook [midpoint no-bar plain-gain rounded values-met]
        dtree.engine.unknowns [set-aside whole-impurity]
        dtree.model.node [ANY-NUMBER SHARED])

(setv ;; The most levels of a continuous attribute.
      BINS 255
      ;; Nominal values are put in order by each of at most so many classes.
      ORDERS 4
      ;; In place of a side: unknown values alone against all known ones.
      APART 2)


(defn #^ Scored either-side [#^ Scored aside #^ Search search]
  "Unknown values are scored with the rest, on the right unless they are put on the left."
  (combine search.work.known search.work.tally search.work.tally 0.0 search.width)
  (Scored aside.attribute aside.table aside.entries search.weight aside.unknown (whole-impurity search)
          0.0 0.0 False aside.vacant 0))

(defn #^ float start-left [#^ int side #^ Scored scored #^ Search search]
  "Make the tally `left` hold the unknown values if their `side` is 0, or else nothing. Give its weight."
  (combine search.work.left search.work.unknown search.work.unknown (if (= side 0) 0.0 -1.0) search.width)
  (if (= side 0) scored.unknown 0.0))

(defn #^ "tuple[Cut, int]" best-sides [#^ Scored scored #^ Search search #^ float floor]
  "The best cut that gains more than `floor`, and where it puts the unknown values."
  (setv best (Cut -1 0 floor 0.0 0.0)
        unknown SHARED)
  (for [side (range 1 (if (> scored.unknown 0) -1 0) -1)]
    (setv found (best-cut scored search by-gain (start-left side scored search) search.limits.min-leaf 0.0 best.score))
    (when (>= found.step 0)
      (setv best found  unknown (if (> scored.unknown 0) side SHARED))))
  (when (and (> scored.unknown 0)
             (> (min scored.unknown (- scored.known scored.unknown)) (least-weight search.limits.min-leaf search)))
    (setv gain (two-way-gain (start-left 0 scored search) scored search))
    (when (> (- gain best.score) search.limits.tie)
      (setv best (Cut (- scored.table.size 1) 0 gain gain scored.unknown)  unknown APART)))
  #(best unknown))


(defn #^ float cut-bits [#^ int values #^ bool unknown]
  "The bits that name one cut of so many `values`, and a side for any `unknown` ones."
  (log2 (max 1 (if unknown (- (* 2 values) 1) (- values 1)))))

(defn #^ float grouping-bits [#^ int values #^ bool unknown]
  "The bits that name one way to make two groups of so many `values`, `unknown` being one more."
  (let [size (+ values unknown)]
    (if (< size 50) (log2 (max 1 (- (<< 1 (- size 1)) 1))) (- size 1.0))))

(defn #^ Candidate paid-cut [#^ Cases _cases #^ Scored scored #^ Parts _parts #^ Search search #^ float floor]
  (setv table scored.table
        values 0)
  (for [step (range table.size)]
    (+= values (ends-value table step)))
  (setv penalty (/ (* search.limits.price (cut-bits values (> scored.unknown 0))) search.weight)
        [found unknown] (best-sides scored search (+ floor penalty)))
  (when (< found.step 0)
    (return (no-test scored.attribute (if (< values 2) Obstacle.ONE-VALUE Obstacle.THIN) (- inf))))
  (Candidate (Split scored.attribute 2 (min unknown 1) 0 0 0 nan (value-at table found.step)
                    (if (= unknown APART) inf (value-at table (+ found.step 1))))
             Obstacle.NONE (- found.gain penalty) (- found.gain penalty) penalty (max 1 (- values 1)) 0.0))

(defn #^ Candidate paid-groups [#^ Cases _cases #^ Scored scored #^ Parts _parts #^ Search search #^ float floor]
  (setv size (list-values scored search)
        penalty (/ (* search.limits.price (grouping-bits size (> scored.unknown 0))) search.weight)
        best (+ floor penalty)
        unknown SHARED  found-one False  slot -1)
  (for [_ (range (if (< search.width 3) 1 (min search.width ORDERS)))]
    (setv slot (if (= search.width 2) 1 (next-heaviest slot search))
          ordered (in-order-of slot size scored search)
          [found side] (best-sides ordered search best))
    (when (>= found.step 0)
      (setv best found.gain  found-one True
            low (group-at found.step size ordered search)
            unknown (if (= side SHARED) SHARED (^ low (min side 1))))))
  (when (not found-one)
    (return (no-test scored.attribute (if (< size 2) Obstacle.ONE-VALUE Obstacle.THIN) (- inf))))
  (Candidate (Split scored.attribute 2 unknown (get search.domain.offsets scored.attribute) size 0 nan nan nan)
             Obstacle.NONE (- best penalty) (- best penalty) penalty (max 1 (- size 1)) 0.0))

(defn #^ int next-heaviest [#^ int last #^ Search search]
  "The slot that follows `last`, which is -1 at first, in order of falling weight."
  (setv tally search.work.tally
        found -1)
  (for [slot (range search.width)]
    (when (and (or (< last 0) (follows slot last search)) (or (< found 0) (follows found slot search)))
      (setv found slot)))
  (max found 0))

(defn #^ bool follows [#^ int slot #^ int other #^ Search search]
  (let [lead (/ (- (get search.work.tally other) (get search.work.tally slot)) search.weight)]
    (if (> (abs lead) search.limits.tie) (> lead 0) (> slot other))))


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
                        search by-gain weight search.limits.min-leaf 0.0 (- inf)))
  (Candidate (Split split.attribute 2 split.unknown 0 0 0 nan (value-at table found.step) (value-at table (+ found.step 1)))
             Obstacle.NONE candidate.score (- found.gain candidate.penalty) candidate.penalty candidate.tried 0.0))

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


(setv AUTO (Parts either-side paid-groups paid-cut plain-gain by-gain no-bar exact-cut shortest-number values-met))
