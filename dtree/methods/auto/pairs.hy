"Patterns across two attributes, which tell nothing apart. They are sought in grids, on a sample."

(eval-when-compile
  (require dtree.engine.macros [but marked member-branch member-value]))
(import math [inf log2]
        dtree.engine.lists [gather table-of]
        dtree.engine.records [BINNED CODES Candidate Cases DEEPEST Floats NOMINAL Obstacle Search Split Table UNKNOWN-CODE no-split
                              no-test]
        dtree.engine.surrogates [TIE-BITS draw-sample has-codes]
        dtree.engine.tables [clear combine ends-value value-at]
        dtree.engine.unknowns [set-aside]
        dtree.methods.auto.runs [MARGIN departure excess-bits note-precisions pearson promising trust]
        dtree.methods.auto.search [Prices chance-bits]
        dtree.model.node [SHARED TIE])

(setv ;; A pair is looked at in a grid of up to so many cells a side, with about this weight in each for each class.
      WIDEST-GRID 16
      CELL-WEIGHT 8.0
      ;; Pairs are tried on at most so many different rows; and on fewer, where there are so many attributes that
      ;; each would be paired more often than this, once an allowance of pairs of cells is spent, which shrinks with depth.
      PAIRED-ROWS 30,000.0
      PAIRINGS 1.0
      ALLOWANCE 3e7)


(defn #^ Candidate across-two [#^ Cases cases #^ float rival #^ int paying #^ Search search]
  "A test of one of the two attributes whose grid differs most from chance, if its corners pay for naming both
  and then save more than a `rival`. An attribute whose own test is `paying` leads on to the other without help."
  (setv [work domain] #(search.work search.domain)
        pairs (/ (* domain.attributes (- domain.attributes 1)) 2)
        rows (/ search.weight domain.repeats)
        allowed (+ (* PAIRINGS domain.attributes) (/ ALLOWANCE domain.rows (** (+ 1.0 search.depth) 3)))
        wanted (min rows PAIRED-ROWS (/ (* rows allowed) (max 1.0 pairs)))
        none (no-test -1 Obstacle.NO-GAIN (- inf)))
  (when (or (= pairs 0) (< (* wanted domain.repeats) (* 2 MARGIN)))
    (return none))
  (note-precisions work.tally search.weight search)
  (setv size (draw-sample cases (if (< wanted rows) wanted inf) search)
        side 2)
  (while (and (< side WIDEST-GRID) (>= (* wanted domain.repeats) (* 4 side side CELL-WEIGHT search.width)))
    (*= side 2))
  (for [attribute (range domain.attributes)]
    (setv (get work.fills attribute) (if (has-codes attribute domain work) (coarsen attribute size side search) 0)))
  (setv [one other] (most-uneven-pair size search))
  (when (or (< one 0) (= paying one) (= paying other))
    (return none))
  (setv [height width] #((int (get work.fills one)) (int (get work.fills other)))
        ;; Where nothing else is worth anything, the grid may be uneven in any way, as along a diagonal.
        whole (* (= rival 0) (unevenness (count-pair one other height width size search) search))
        slot (part-grid height width search)
        promise (- (max whole (- (corner-bits height width search) (+ height width -4))) (log2 pairs) MARGIN))
  (when (<= promise (+ rival TIE-BITS))
    (return none))
  ;; The first test is found at full precision, against the other attribute's two sides.
  (for [step (range (* other size) (* (+ other 1) size))]
    (setv (get work.codes step) (get work.cells (+ CODES (get work.codes step)))))
  (gather one work.sample-rows size work.codes (* one size) domain search.store)
  (count-pair one other CODES 2 size search)
  (setv aside (set-aside one (table-of cases one search) search)
        split (first-test one slot aside.table search))
  (if split.arity (promising split other promise aside search) none))

(defn #^ "tuple[int, int]" most-uneven-pair [#^ int size #^ Search search]
  "Of the attributes whose numbers of cells are in the work space's `fills`; or -1 twice."
  (setv [cells one other most] #(search.work.fills -1 -1 0.0))
  (for [first (range search.domain.attributes)  :if (> (get cells first) 1)
        second (range first)  :if (> (get cells second) 1)]
    (setv figure (unevenness (count-pair second first (int (get cells second)) (int (get cells first)) size search) search))
    (when (> figure (+ most TIE-BITS))
      (setv one second  other first  most figure)))
  #(one other))

(defn #^ int coarsen [#^ int attribute #^ int size #^ int side #^ Search search]
  "Turn an attribute's codes in the sample into cells, and give their number: one for each code, if there are few;
  or else `side`, a power of two, of equal weight, or nominal values dealt out in turn. The last is for unknown values."
  (setv [work weights] #(search.work search.work.grid)
        base (* attribute size)
        codes (min UNKNOWN-CODE (get search.domain.sizes attribute))
        [met known passed cells last] #(0 0.0 0.0 0 -1))
  (clear weights codes)
  (setv (get weights UNKNOWN-CODE) 0.0)
  (for [step (range size)]
    (+= (get weights (get work.codes (+ base step))) (get work.sample-weights step)))
  (for [code (range codes)]
    (+= met (> (get weights code) 0))
    (+= known (get weights code)))
  (setv most (min WIDEST-GRID (* 2 side))
        by-weight (and (> met most) (!= (get search.domain.kinds attribute) NOMINAL)))
  (for [code (range codes)  :setv weight (get weights code)]
    (setv part (if by-weight (int (+ (* (+ passed (* 0.5 weight)) (/ side known)) TIE)) code)
          part (if (> weight 0) part last))
    (+= cells (!= part last))
    (+= passed weight)
    (setv (get work.cells code) (& (- cells 1) (- most 1))  last part))
  (setv cells (min cells most)
        (get work.cells UNKNOWN-CODE) cells)
  (for [step (range base (+ base size))]
    (setv (get work.codes step) (get work.cells (get work.codes step))))
  (* (+ cells 1) (> (+ cells (> (get weights UNKNOWN-CODE) 0)) 1)))

(defn #^ int count-pair [#^ int one #^ int other #^ int height #^ int width #^ int size #^ Search search]
  "Tally the sample in the work space's grid, by the codes of `one` attribute and the `other`. Give the number of cells."
  (setv [work add] #(search.work search.criterion.add)
        [grid codes targets weights] #(work.grid work.codes work.sample-targets work.sample-weights)
        [down across] #((* width search.width) search.width))
  (clear grid (* height down))
  (for [step (range size)]
    (add grid (+ (* down (get codes (+ (* one size) step))) (* across (get codes (+ (* other size) step))))
         (get targets step) (get weights step)))
  (* height width))

(defn #^ float unevenness [#^ int cells #^ Search search]
  (setv [grid statistic filled] #(search.work.grid 0.0 0))
  (for [base (range 0 (* cells search.width) search.width)  :setv weight (weight-in grid base search)  :if (> weight 0)]
    (+= statistic (pearson grid base weight search))
    (+= filled 1))
  (excess-bits statistic filled search))

(defn #^ int part-grid [#^ int height #^ int width #^ Search search]
  "Give the grid's rows, and from CODES on its columns, a side each in the work space's `cells`, so that one slot of the
  tally is high in two opposite corners. Give that slot. It starts from the cell that departs most, and goes to and fro."
  (setv [grid cells] #(search.work.grid search.work.cells)
        [most top slot] #(-1.0 0 0))
  (for [cell (range (* height width))  :setv weight (weight-in grid (* cell search.width) search)  :if (> weight 0)
        each (range search.width)  :setv gap (departure grid (* cell search.width) each weight search)]
    (when (> (/ (* gap gap (get search.work.precisions each)) weight) (+ most TIE-BITS))
      (setv most (/ (* gap gap (get search.work.precisions each)) weight)  top (// cell width)  slot each)))
  (for [turn (range 4)]
    (setv by-row (% turn 2))
    (for [line (range (if by-row height width))]
      (setv lean 0.0)
      (for [across (range (if by-row width height))  :if (or turn (= across top))]
        (setv base (* search.width (if by-row (+ (* line width) across) (+ (* across width) line))))
        (+= lean (* (if turn (- (* 2 (get cells (+ (* CODES by-row) across))) 1) 1)
                    (departure grid base slot (weight-in grid base search) search))))
      (setv (get cells (+ (* CODES (- 1 by-row)) line)) (> lean TIE-BITS))))
  slot)

(defn #^ float corner-bits [#^ int height #^ int width #^ Search search]
  "The bits that the sample gains beyond chance by the corners that `part-grid` has made. Unknown values stand apart."
  (setv [work impurity] #(search.work search.criterion.impurity)
        #^ Prices prices search.own
        after 0.0  filled 0)
  (clear work.right search.width)
  (for [corner (range 9)]
    (clear work.left search.width)
    (for [cell (range (* height width))
          :if (= corner (+ (* 3 (if (= (// cell width) (- height 1)) 2 (get work.cells (// cell width))))
                           (if (= (% cell width) (- width 1)) 2 (get work.cells (+ CODES (% cell width))))))
          slot (range search.width)]
      (+= (get work.left slot) (get work.grid (+ (* cell search.width) slot))))
    (setv weight (weight-in work.left 0 search))
    (+= filled (> weight 0))
    (+= after (* (trust work.left 0 weight search) (impurity work.left search.width weight 0.0)))
    (combine work.right work.right work.left 1.0 search.width))
  (- (* prices.worth (- (impurity work.right search.width (weight-in work.right 0 search) 0.0) after))
     (* (- filled 1) (chance-bits inf search))))

(defn #^ Split first-test [#^ int attribute #^ int slot #^ Table table #^ Search search]
  "From a grid of an attribute's codes by two sides, and its known values: its values by the side on which `slot` is higher,
  or the cut where that changes most; or whether it is known, if that changes it. It has no branches if there is none."
  (setv [work domain] #(search.work search.domain)
        levels (get domain.sizes attribute)
        start (get domain.offsets attribute)
        blank (no-split attribute)
        nominal (= (get domain.kinds attribute) NOMINAL)
        binned (int (= (get domain.kinds attribute) BINNED))
        apart (and (> table.size 0) (= (marked work SHARED attribute) DEEPEST) (is-unknown-telling slot search))
        [total passed widest] #(0.0 0.0 TIE-BITS)
        [size second best] #(0 0 -1))
  (for [code (range (min levels UNKNOWN-CODE))]
    (+= total (contrast code slot search)))
  (for [step (range table.size)  :setv rank (get table.ranks step)  :if (ends-value table step)]
    (+= passed (contrast rank slot search))
    (if nominal
      (+= second (goes-second rank slot table search))
      (when (and (> (abs (- (* 2 passed) total)) (+ widest TIE-BITS)) (< (+ step 1) table.size)
                 (>= (- rank (get table.ranks 0)) binned) (>= (- (get table.ranks (- table.size 1)) (get table.ranks (+ step 1))) binned))
        (setv widest (abs (- (* 2 passed) total))  best step)))
    (+= size 1))
  (setv number 0)
  (for [step (range (if (and nominal (or second apart)) table.size 0))  :if (ends-value table step)]
    (setv (member-value work.members start number) (get table.ranks step)
          (member-branch work.members start number) (if apart 0 (goes-second (get table.ranks step) slot table search)))
    (+= number 1))
  (cond
    (and nominal (or second apart)) (but Split blank :arity 2 :start start :size size :unknown (if apart 1 SHARED))
    apart (but Split blank :arity 2 :low (value-at table (- table.size 1)) :high inf :unknown 1)
    (< best 0) blank
    ;; Within a bin either way, the roundest number is as good a guess as any.
    True (but Split blank :arity 2 :high (value-at table (+ best 1))
              :low (get table.values (+ table.base (get table.ranks best) (- binned))))))

(defn #^ bool is-unknown-telling [#^ int slot #^ Search search]
  (setv base (* 2 UNKNOWN-CODE search.width)
        weight (+ (weight-in search.work.grid base search) (weight-in search.work.grid (+ base search.width) search)))
  (> (* (** (contrast UNKNOWN-CODE slot search) 2) (get search.work.precisions slot)) (+ (* 2 MARGIN weight) TIE-BITS)))

(defn #^ int goes-second [#^ int code #^ int slot #^ Table table #^ Search search]
  (int (!= (> (contrast code slot search) TIE-BITS) (> (contrast (get table.ranks 0) slot search) TIE-BITS))))

(defn #^ float contrast [#^ int code #^ int slot #^ Search search]
  (setv [grid low high] #(search.work.grid (* 2 code search.width) (* (+ (* 2 code) 1) search.width)))
  (- (departure grid high slot (weight-in grid high search) search) (departure grid low slot (weight-in grid low search) search)))

(defn #^ float weight-in [#^ Floats tallies #^ int base #^ Search search]
  (setv #^ Prices prices search.own
        weight (get tallies base))
  (for [slot (range 1 (* search.width prices.of-classes))]
    (+= weight (get tallies (+ base slot))))
  weight)
