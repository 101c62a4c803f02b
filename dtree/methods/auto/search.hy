"How `auto` searches: two-way tests that must pay, in bits, for the search that found them.

Continuous values are counted by bins, and the winning cut is then made exact. Nominal values are put in order of a
class's share, and that order is cut. Unknown values take a side only where being unknown tells something.
Of the tests whose gain, once paid for, is near the best, the one of best gain ratio wins."

(eval-when-compile
  (require dtree.engine.macros [but defbar defrefiner defsplitter deftreatment marked]))
(import math [inf lgamma log2]
        typing [NamedTuple]
        dtree.engine.criteria [LOG2-E]
        dtree.engine.groups [group-at group-split list-values order-values put-value]
        dtree.engine.lists [exact-table table-of]
        dtree.engine.records [BINNED CODES Candidate Cases Cut DEEPEST Domain FREE Floats Obstacle Parts Scored Search
                              Split Table a-test no-cut no-split no-test]
        dtree.engine.splitters [ROUNDING best-cut by-gain gain-ratio least-weight two-way-gain two-way-information]
        dtree.engine.surrogates [TIE-BITS]
        dtree.engine.tables [add-entries combine count-up-to shortest-between value-at]
        dtree.engine.unknowns [set-aside whole-impurity]
        dtree.model.node [ANY-NUMBER SHARED])

(setv BINS (- CODES 1)
      ;; A node whose values lie in no more bins than these is searched on the very values.
      FEW-BINS 4
      ;; Nominal values are put in order by each of at most so many classes, with a slight tilt: see `order-values`.
      ORDERS 4
      TILT 0.01
      ;; A group of values costs so many times the bits that name it, or one of rare values could pay by learning its
      ;; examples by heart.
      GROUP-MARKUP 1.3
      ;; A tree of more examples than this has more nodes, and so more lucky tests.
      LARGE 12,000
      ;; In place of a side: unknown values alone against all known ones.
      APART 2)


(defclass Prices [NamedTuple]
  "What the search finds as `search.own`."
  ;; The bits that a gain of 1 saves for each unit of weight, and whether they are bits of classes.
  #^ float worth
  #^ bool of-classes
  ;; The part of a test's cost that it must pay, from 0 in a tiny table to 1; and the bits that it is lent,
  ;; since the tests below it may repay them.
  #^ float strictness
  #^ float credit
  ;; A test must gain this part of what the best does.
  #^ float near
  ;; By attribute: the bits that it costs to test, besides its test; and those that being unknown must save.
  #^ Floats surcharges
  #^ Floats unknown-costs
  ;; The squared error that a node needs for a cut that is free, and the weight that each side needs then.
  #^ float least-error
  #^ float least-exact)


;;; What a test costs

(defn #^ float cut-bits [#^ int values #^ bool unknown]
  "The bits that name one cut of so many `values`, and a side for any `unknown` ones."
  (log2 (max 1 (if unknown (- (* 2 values) 1) (- values 1)))))

(defn #^ float choosing-bits [#^ float things #^ float chosen]
  (* LOG2-E (- (lgamma (+ things 1)) (lgamma (+ chosen 1)) (lgamma (+ (- things chosen) 1)))))

(defn #^ float grouping-bits [#^ int values #^ int chosen]
  "The bits that name so many `chosen` of the `values`. Two values can be parted in only one way."
  (setv fewer (min chosen (- values chosen))
        ways (choosing-bits (float values) (float fewer)))
  (if (> fewer 1) (* GROUP-MARKUP ways) (- ways (= values 2))))

(defn #^ float size-surcharge [#^ float size]
  "The further bits that a test costs among so many examples: two for each doubling past LARGE."
  (* 2 (log2 (max 1.0 (/ size LARGE)))))

(defn #^ float penalty-for [#^ float bits #^ int attribute #^ Search search]
  (setv #^ Prices prices search.own)
  (/ (* prices.strictness (+ bits (get prices.surcharges attribute) (- prices.credit))) (* prices.worth search.weight)))

(defn #^ float bar-at [#^ float best #^ Search search]
  "The gain that a test needs where the `best` gains so much."
  (setv #^ Prices prices search.own)
  (- (* prices.near best) search.limits.tie))

(defn #^ float floor-at [#^ float best #^ Search search]
  "Below this gain a test is of no interest. At the root, all are."
  (if (or search.thorough (= search.depth 0)) (- inf) (- (bar-at best search) (* 2 search.limits.tie))))

(defbar near-best [candidates search]
  (setv best 0.0)
  (for [candidate candidates]
    (setv best (max best candidate.gain)))
  (bar-at best search))

(defn #^ Candidate paid [#^ Split split #^ Cut found #^ int values #^ Scored scored #^ Search search]
  "The candidate for `found`, with the cost of `split` taken off its gain; or what stands in the way of any."
  (when (< found.step 0)
    (return (no-test scored.attribute (if (< values 2) Obstacle.ONE-VALUE Obstacle.THIN) (- inf))))
  (setv information (two-way-information found.left-weight scored)
        penalty (penalty-for split.bits scored.attribute search))
  (a-test split (gain-ratio (- found.gain penalty) information) (- found.gain penalty) penalty (max 1 (- values 1)) information))


;;; Unknown values

(deftreatment side-if-telling [aside search]
  "If the examples with an unknown value differ from the rest, they are scored with it, on the right unless they are put
  on the left. Otherwise it is ρ × Gain. A path keeps to the way that it first took with an attribute."
  (setv [work attribute] #(search.work aside.attribute)
        #^ Prices prices search.own
        (get work.unknown-gains attribute) 0.0)
  (when (and (> aside.unknown 0) (> aside.known 0) (= (marked work SHARED attribute) DEEPEST))
    (setv bits (- (* prices.worth (- (whole-impurity search) aside.before
                                     (search.criterion.impurity work.unknown search.width aside.unknown 0.0)))
                  (* prices.strictness (chance-bits aside.unknown search)))
          (get work.unknown-gains attribute) bits)
    (when (or (> bits (- (get prices.unknown-costs attribute) TIE-BITS)) (!= (marked work SIDED attribute) DEEPEST))
      (combine work.known work.tally work.tally 0.0 search.width)
      (return (but Scored aside :known search.weight :before (whole-impurity search)))))
  (but Scored aside :unknown 0.0))

(defn #^ float chance-bits [#^ float weight #^ Search search]
  "What setting examples of this `weight` apart would be expected to save by chance alone."
  (* 0.5 LOG2-E (min (- search.width 1.0) weight)))

(defn #^ float start-left [#^ int side #^ Scored scored #^ Search search]
  "Make the tally `left` hold the unknown values if their `side` is 0, or else nothing. Give its weight."
  (combine search.work.left search.work.unknown search.work.unknown (if (and (= side 0) (> scored.unknown 0)) 0.0 -1.0) search.width)
  (if (= side 0) scored.unknown 0.0))

(defn #^ Cut against-rest [#^ int step #^ float weight #^ Scored scored #^ Search search]
  "The test that sets the tally `left`, of this `weight`, against the rest. It gains nothing if a side is too light."
  (let [gain (if (> (min weight (- scored.known weight))
                    (max (least-weight search.limits.min-leaf search) (* ROUNDING search.weight)))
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

(defn #^ int values-in [#^ Table table]
  (setv values (min 1 table.size))
  (for [step (range 1 table.size)]
    (+= values (!= (get table.ranks step) (get table.ranks (- step 1)))))
  values)

(defn #^ Table very-values [#^ Cases cases #^ Table known #^ int attribute #^ int step #^ Search search]
  "The table of the very values in the bins of a table of `known` ones, or in one bin of each `step`."
  (exact-table cases attribute (get known.ranks 0) (get known.ranks (- known.size 1)) step search))

(defn #^ Table fine-enough [#^ Cases cases #^ Table known #^ int attribute #^ Search search]
  "A table of `known` values or, if they lie in a few bins, that of the very values."
  (if (and (= (get search.domain.kinds attribute) BINNED) (<= (values-in known) FEW-BINS))
    (very-values cases known attribute 1 search)
    known))

(defsplitter paid-cut [cases scored search rival]
  (setv table (fine-enough cases scored.table scored.attribute search)
        values (values-in table)
        bits (cut-bits values (> scored.unknown 0))
        [found unknown] (best-sides (but Scored scored :table table) search
                                    (+ (floor-at rival search) (penalty-for bits scored.attribute search)))
        step (max 0 found.step)
        blank (no-split scored.attribute))
  (paid (but Split blank :arity 2 :unknown (min unknown 1) :bits bits :low (value-at table step)
             :high (if (< (+ step 1) table.size) (value-at table (+ step 1)) inf))
        found values scored search))

(defsplitter paid-groups [scored search rival]
  "The best, once paid for, of each value against the rest, and of the cuts of the values' order by a class's share."
  (setv size (list-values scored search)
        sides (if (> scored.unknown 0) 2 1)
        split (group-split size scored search)
        best (no-cut (floor-at rival search))
        slot -1)
  ;; The first round has one value on the left at a time. Of two classes, the others leave nothing for it to find.
  (for [round (range (int (< search.width 3)) (+ 1 (if (< search.width 3) 1 (min search.width ORDERS))))]
    (setv slot (cond (= round 0) slot  (= search.width 2) 1  True (next-heaviest slot search)))
    (when round
      (order-values slot (if (> search.width 2) (/ TILT search.width) 0.0) size scored search))
    (for [side (range 1 (- 1 sides) -1)]
      (setv [found bits] (best-group size (> round 0) side best.score scored search))
      (when (>= found.step 0)
        (setv best found
              low (if round (group-at found.step size scored search) (set-apart found.step size scored search))
              split (but Split split :bits bits :unknown (if (= sides 1) SHARED (^ low side)))))))
  (paid split best size scored search))

(defn #^ "tuple[Cut, float]" best-group [#^ int size #^ bool ordered #^ int side #^ float floor #^ Scored scored #^ Search search]
  "Of the first so many values in the work space's order, or else of single values, the group that gains most once paid
  for, if that is over `floor`; and the bits that name it. Unknown values are with it if their `side` is 0."
  (setv work search.work
        weight (start-left side scored search)
        least (penalty-for 0.0 scored.attribute search)
        best (no-cut floor)  best-bits 0.0)
  (for [step (range size)  :setv value (if ordered (get work.order step) step)]
    (setv weight (+ (if ordered weight (start-left side scored search))
                    (add-entries work.left 0 scored.table (get work.runs value) (get work.runs (+ value 1)) search))
          found (against-rest step weight scored search))
    (when (> (- found.gain least best.score) search.limits.tie)
      (setv bits (grouping-bits (+ size (> scored.unknown 0)) (- (+ (* ordered step) 2) side))
            score (- found.gain (penalty-for bits scored.attribute search)))
      (when (> (- score best.score) search.limits.tie)
        (setv best (but Cut found :score score)  best-bits bits))))
  #(best best-bits))

(defn #^ int set-apart [#^ int value #^ int size #^ Scored scored #^ Search search]
  "Give one of `size` values a branch of its own, and give that branch. The first value's is 0."
  (for [other (range size)]
    (put-value other (int (!= (= other value) (= 0 value))) scored search))
  (int (!= value 0)))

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

(defn #^ int bin-of [#^ float value #^ int attribute #^ Domain domain]
  (setv [start size] #((get domain.starts attribute) (get domain.sizes attribute))
        below (count-up-to domain.levels start size value))
  (- below (and (> below 0) (= (get domain.levels (+ start below -1)) value))))

(defrefiner exact-cut [cases candidate search]
  "The best cut among the very values in the bins that `candidate` falls between. Its score stays."
  (setv split candidate.split
        [attribute domain] #(split.attribute search.domain))
  (when (or (!= (get domain.kinds attribute) BINNED) (= split.high inf) (= split.bits FREE)
            (and (>= candidate.partner 0) (!= candidate.partner attribute)))
    (return candidate))
  (setv aside (set-aside attribute (table-of cases attribute search) search)
        coarse (but Scored aside :unknown 0.0)
        low (bin-of split.low attribute domain)
        below 0)
  (when (!= split.unknown SHARED)
    (combine search.work.known search.work.tally search.work.tally 0.0 search.width)
    (setv coarse (but Scored aside :known search.weight :before (whole-impurity search))))
  (while (< (get coarse.table.ranks below) low)
    (+= below 1))
  (setv weight (+ (start-left split.unknown coarse search) (add-entries search.work.left 0 coarse.table 0 below search))
        table (exact-table cases attribute low (bin-of split.high attribute domain) 1 search)
        found (best-cut (but Scored coarse :table table :entries table.size)
                        search by-gain 0.0 weight search.limits.min-leaf (- inf)))
  ;; Added up in another order, a side may just miss the least weight. Then the cut is at the bin's end.
  (when (< found.step 0)
    (return (but Candidate candidate :split (but Split split :high split.low))))
  (but Candidate candidate :gain (- found.gain candidate.penalty)
       :split (but Split split :low (value-at table found.step) :high (value-at table (+ found.step 1)))))

(defn #^ float shortest-number [#^ Split split #^ Domain _domain]
  "Between one whole number and the next, it is the first, as people say it."
  (cond (= split.high inf) ANY-NUMBER
        (or (= split.high split.low) (and (= split.high (+ split.low 1)) (= (% split.low 1) 0))) split.low
        True (shortest-between split.low split.high)))
