"A second look, where no test is convincing alone: for a pattern within one attribute's values, or across two attributes.

Either makes a first test that may gain nothing, and leaves the rest to growth and pruning."

(eval-when-compile
  (require dtree.engine.macros [but defreviewer marked member-branch member-value]))
(import math [inf log2 nan]
        dtree.engine.criteria [LOG2-E]
        dtree.engine.flat [branch-for]
        dtree.engine.lists [exact-table gather table-of]
        dtree.engine.records [BINNED CODES Candidate Cases Cut DEEPEST FREE Floats NOMINAL Obstacle Scored Search
                              Split Table UNKNOWN-CODE no-cut no-split no-test]
        dtree.engine.splitters [best-cut best-score by-gain cut-split may-test two-way-gain two-way-information]
        dtree.engine.surrogates [TIE-BITS draw-sample has-codes]
        dtree.engine.tables [add-entries clear combine ends-value value-at]
        dtree.engine.unknowns [set-aside whole-impurity]
        dtree.methods.auto.evidence [USUAL-NOISE class-saving prior-at]
        dtree.methods.auto.search [Prices chance-bits fine-enough side-if-telling start-left
                                   values-in]
        dtree.model.node [SHARED TIE])

(setv ;; A test that saves so many bits more than its full cost needs no second look.
      CONVINCING 10.0
      ;; A pattern must save so many bits more than name it.
      MARGIN 6.0
      ;; Below so many levels, a pattern is sought only within the attributes that the path has tested.
      UPPER-LEVELS 5
      ;; Neighbouring values are looked at in runs of 1, of this many, of this many times as many, and so on,
      ;; if a run weighs at least so much.
      RUN 8
      LIGHTEST-RUN 4.0
      ;; A bin with this weight may hide a pattern. All such are opened, up to so much weight; past that, one in so many.
      FULL-BIN 16.0
      OPENED 1024.0
      OPENED-ONE-IN 16
      ;; A pair is looked at in a grid of up to so many cells a side, with about this weight in each for each class.
      WIDEST-GRID 16
      CELL-WEIGHT 8.0
      ;; Pairs are tried on at most so many different rows; and on fewer, where there are so many attributes that
      ;; each would be paired more often than this, once an allowance of pairs of cells is spent, which shrinks with depth.
      PAIRED-ROWS 30,000.0
      PAIRINGS 1.0
      ALLOWANCE 3e7
      ;; A class rarer than this counts as this common, or a few of its examples together would pass for a pattern.
      RARE-CLASS 0.05
      ;; So many steps in one direction, with none in the other, come by chance once in millions.
      ORDERLY-STEPS 10
      ;; So do so many stripes of one target, each of at least this many values. A wide one counts twice,
      ;; and a narrower one against so many.
      STRIPE 3
      WIDE-STRIPE 10
      NARROW-STRIPE 4
      ;; Stripes are first sought among the lowest values, of about this weight.
      GLANCE 512.0)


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
    (when (> found.promise (+ surplus TIE-BITS))
      (setv best found  surplus found.promise)))
  (setv found (across-two cases surplus search))
  (if (< found.partner 0) best found))

(defn #^ bool may-hide-pattern [#^ int attribute #^ Search search]
  (and (= (marked search.work USED attribute) DEEPEST) (!= (get search.domain.kinds attribute) NOMINAL)
       (or (< search.depth UPPER-LEVELS)
           (< (min (marked search.work SHARED attribute) (marked search.work SIDED attribute)) DEEPEST))))

(defn #^ float saved-bits [#^ Cases cases #^ Split split #^ Search search]
  "Of the bits that `split` gains among classes, those that are left once it has paid for the shares that it sets."
  (setv [work attribute] #(search.work split.attribute)
        aside (set-aside attribute (table-of cases attribute search) search)
        table (fine-enough cases aside.table attribute search)
        test (but Split split :cut split.low))
  (start-left split.unknown aside search)
  (for [step (range table.size)  :if (= (branch-for (value-at table step) test work.members) 0)]
    (add-entries work.left 0 table step (+ step 1) search))
  (combine work.right (if (= split.unknown SHARED) work.known work.tally) work.left -1.0 search.width)
  (class-saving work.left 0 work.right 0 search.width (prior-at USUAL-NOISE True)))

(defn #^ Candidate promising [#^ Split split #^ int partner #^ float promise #^ Scored aside #^ Search search]
  "The pattern has paid for the name of `split`, and what it saves besides stands to that test's credit."
  (Candidate (but Split split :bits (- promise) :unknown (if (> (. (side-if-telling aside search) unknown) 0) 1 SHARED)) Obstacle.NONE
             :score 0.0 :gain 0.0 :penalty 0.0 :tried 1 :split-information 0.0 :partner partner :promise promise))

(defn #^ float departure [#^ Floats tallies #^ int base #^ int slot #^ float weight #^ Search search]
  "How far one slot of a tally of this `weight` is from its share of the node's."
  (- (get tallies (+ base slot)) (* weight (get search.work.means slot))))

(defn #^ None note-precisions [#^ Floats tally #^ float weight #^ Search search]
  "Note each slot's mean, and one over its variance, for a unit of weight.
  A number is measured in standard deviations, and its total is 0."
  (setv #^ Prices prices search.own)
  (for [slot (range search.width)  :setv share (/ (get tally slot) weight)]
    (setv (get search.work.means slot) share
          (get search.work.precisions slot) (if prices.of-classes (/ 1 (max RARE-CLASS share)) (float slot)))))

(defn #^ float pearson [#^ Floats tallies #^ int base #^ float weight #^ Search search]
  "A tally's term in Pearson's statistic."
  (setv total 0.0)
  (for [slot (range search.width)  :setv gap (departure tallies base slot weight search)]
    (+= total (* gap gap (get search.work.precisions slot))))
  (/ total weight))

(defn #^ float excess-bits [#^ float statistic #^ int tallies #^ Search search]
  "The bits saved by supposing that so many `tallies`, with this Pearson's `statistic`, differ by more than chance."
  (setv #^ Prices prices search.own
        each 0.0)
  (for [slot (range search.width)  :setv share (get search.work.means slot)]
    (+= each (* (get search.work.precisions slot) (if prices.of-classes (* share (- 1 share)) 1.0))))
  (setv freedom (max TIE (* each (- tallies 1)))
        ratio (max 1.0 (/ statistic freedom)))
  (* 0.5 freedom (- (* LOG2-E (- ratio 1)) (log2 ratio))))

(defn #^ float weight-in [#^ Floats tallies #^ int base #^ Search search]
  (setv #^ Prices prices search.own
        weight (get tallies base))
  (for [slot (range 1 (* search.width prices.of-classes))]
    (+= weight (get tallies (+ base slot))))
  weight)


;;; A target with no noise

(defn #^ bool is-in-order [#^ Cases cases #^ int attribute #^ Search search]
  "Does the target only rise, or only fall, with an attribute that is always known: here, beyond chance, or above?"
  (when (or search.own.of-classes (= (get search.domain.kinds attribute) NOMINAL) (!= (marked search.work EXACT attribute) DEEPEST))
    (return (!= (marked search.work EXACT attribute) DEEPEST)))
  (setv table (table-of cases attribute search)
        last (get table.ranks (- table.size 1)))
  ;; The bins' means are in order if the targets are, and take no sorting to ask.
  (and (< last (get search.domain.sizes attribute)) (>= (steps-in-order table False search) 0)
       (>= (steps-in-order (exact-table cases attribute (get table.ranks 0) last 1 search) True search) ORDERLY-STEPS)))

(defn #^ int steps-in-order [#^ Table table #^ bool exact #^ Search search]
  "How often the mean target changes from one value to the next, if always in one direction; or else -1.
  To be `exact`, each value must have a single target."
  (setv [rises falls first] #(0 0 0)
        previous nan)
  (for [step (range table.size)]
    (when (and exact (!= (get table.targets (get table.places step)) (get table.targets (get table.places first))))
      (return -1))
    (when (ends-value table step)
      (clear search.work.left search.width)
      (setv weight (add-entries search.work.left 0 table first (+ step 1) search)
            mean (/ (get search.work.left 1) weight)
            first (+ step 1))
      (+= rises (> mean (+ previous TIE)))
      (+= falls (< mean (- previous TIE)))
      (setv previous mean)
      (when (and rises falls)
        (return -1))))
  (+ rises falls))

(defn #^ bool is-striped [#^ Cases cases #^ int attribute #^ Search search]
  "Does the target lie in stripes along an attribute that is always known, with hardly an exception?"
  (setv table (table-of cases attribute search)
        [first last] #((get table.ranks 0) (get table.ranks (- table.size 1)))
        glanced (min last (+ first (int (+ TIE (/ (* GLANCE (- last first)) search.weight))))))
  (and (< last (get search.domain.sizes attribute)) (>= (- last first) (* STRIPE ORDERLY-STEPS))
       (>= (stripes-in (exact-table cases attribute first glanced 1 search)) STRIPE)
       (>= (stripes-in (exact-table cases attribute first last 1 search)) ORDERLY-STEPS)))

(defn #^ int stripes-in [#^ Table table]
  "How many stripes there are, less what the narrow ones count against; or none, if a value has two targets."
  (setv stripes 0  values 1)
  (for [step (range (- table.size 1))]
    (when (changes-target table step)
      (when (not (ends-value table step))
        (return 0))
      (+= stripes (if (>= values STRIPE) (+ 1 (>= values WIDE-STRIPE)) (- NARROW-STRIPE)))
      (setv values 0))
    (+= values (ends-value table step)))
  stripes)

(defn #^ bool changes-target [#^ Table table #^ int step]
  (!= (get table.targets (get table.places step)) (get table.targets (get table.places (+ step 1)))))

(defn #^ Cut middle-edge [#^ Scored scored #^ Search search]
  "The cut between two stripes that halves the weight most nearly, which keeps the tree shallow."
  (setv [table best weight] #(scored.table (no-cut 0.0) 0.0))
  (for [step (range (- table.size 1))]
    (+= weight (add-entries search.work.left 0 table step (+ step 1) search))
    (setv lighter (min weight (- scored.known weight)))
    (when (and (changes-target table step) (> (- lighter best.score) TIE-BITS) (>= lighter search.own.least-exact))
      (setv best (Cut step 1 lighter (two-way-gain weight scored search) weight))))
  best)

(defn #^ Candidate free-cut [#^ Cases cases #^ int attribute #^ Search search]
  "Such an attribute's best cut costs nothing, and may set a single example apart."
  (setv #^ Prices prices search.own
        aside (set-aside attribute (table-of cases attribute search) search)
        table (exact-table cases attribute (get aside.table.ranks 0) (get aside.table.ranks (- aside.table.size 1)) 1 search)
        scored (but Scored aside :table table :entries table.size)
        striped (or prices.of-classes (< (steps-in-order table True search) 0)))
  (clear search.work.left search.width)
  (setv found (if striped (middle-edge scored search) (best-cut scored search by-gain 0.0 0.0 prices.least-exact 0.0)))
  (when (< found.step 0)
    (return (no-test -1 Obstacle.THIN (- inf))))
  (setv split (cut-split found scored search))
  (Candidate (but Split split :bits FREE) Obstacle.NONE :score found.gain :gain found.gain :penalty 0.0 :tried found.tried
             :split-information (two-way-information found.left-weight scored) :partner attribute :promise inf))


;;; Within one attribute

(defn #^ Candidate within-one [#^ Cases cases #^ int attribute #^ Search search]
  "A cut amid the runs of neighbouring values that differ from the rest, in bins or inside them."
  (setv aside (set-aside attribute (table-of cases attribute search) search)
        known aside.table
        bins (values-in known))
  (note-precisions search.work.known (max TIE aside.known) search)
  (setv best (in-runs known aside search))
  (when (and (= (get search.domain.kinds attribute) BINNED) (> bins 0) (> search.weight (* FULL-BIN bins)))
    (setv opened (exact-table cases attribute (get known.ranks 0) (get known.ranks (- known.size 1))
                              (min OPENED-ONE-IN (+ (int (/ search.weight OPENED)) 1)) search)
          found (in-runs opened aside search))
    (when (> found.promise (+ best.promise TIE-BITS))
      (setv best found)))
  best)

(defn #^ Candidate in-runs [#^ Table table #^ Scored aside #^ Search search]
  (setv [attribute values] #(aside.attribute (values-in table))
        [length best-length most best-total] #(1 0 0.0 0.0))
  (while (<= (* 3 length) values)
    (when (>= (* length search.weight) (* LIGHTEST-RUN values))
      (setv [total together _ _] (sweep-runs table length values inf aside search))
      (when (> (max (- total 1) together) (+ most TIE-BITS))
        (setv most (max (- total 1) together)  best-length length  best-total total)))
    (*= length RUN))
  (when (= best-length 0)
    (return (no-test attribute Obstacle.NO-GAIN (- inf))))
  (setv [_ _ first last] (sweep-runs table best-length values (- (/ best-total 2) TIE-BITS) aside search)
        ;; The cut stands at that run's edge, on the side of the table's middle.
        step (if (or (= first 0) (and (< last (- table.size 1))
                                      (< (+ (get table.ranks first) (get table.ranks last))
                                         (+ (get table.ranks 0) (get table.ranks (- table.size 1))))))
               last
               (- first 1))
        blank (no-split attribute))
  (promising (but Split blank :arity 2 :low (value-at table step) :high (value-at table (+ step 1)))
             attribute most aside search))

(defn #^ "tuple[float, float, int, int]" sweep-runs [#^ Table table #^ int length #^ int values #^ float enough #^ Scored aside #^ Search search]
  "What the runs of `length` values save: those that can each pay for their own name, and one bit spread over all;
  and all together. Or stop at the run that makes the first `enough`, and give its first and last entries."
  (setv [work add] #(search.work search.criterion.add)
        #^ Prices prices search.own
        price (+ (log2 (/ (* search.domain.attributes values) length)) MARGIN)
        [total statistic weight] #(0.0 0.0 0.0)
        [met runs first] #(0 0 0))
  (clear work.left search.width)
  (for [step (range table.size)  :setv place (get table.places step)]
    (add work.left 0 (get table.targets place) (get table.weights place))
    (+= weight (get table.weights place))
    (+= met (ends-value table step))
    (when (or (= met length) (= (+ step 1) table.size))
      (setv own (pearson work.left 0 weight search))
      (+= statistic own)
      (+= runs 1)
      (+= total (/ met values))
      ;; The statistic is quick, and the gain is worked out only where it might pay.
      (when (> (* 2 own) price)
        (combine work.right work.known work.left -1.0 search.width)
        (+= total (max 0.0 (- (* prices.worth (- aside.before (search.criterion.impurity work.left search.width weight 0.0)
                                                 (search.criterion.impurity work.right search.width (- aside.known weight) 0.0)))
                              price (* 2 (chance-bits inf search))))))
      (when (>= total enough)
        (return #(total 0.0 first step)))
      (clear work.left search.width)
      (setv weight 0.0  met 0  first (+ step 1))))
  #(total (- (excess-bits statistic runs search) (log2 search.domain.attributes) (* 2 MARGIN)) 0 0))


;;; Across two attributes

(defn #^ Candidate across-two [#^ Cases cases #^ float rival #^ Search search]
  "A test of one of the two attributes whose grid differs most from chance, if its four corners pay for naming both
  and then save more than a `rival`."
  (setv [work domain] #(search.work search.domain)
        pairs (/ (* domain.attributes (- domain.attributes 1)) 2)
        rows (/ search.weight domain.repeats)
        wanted (min rows PAIRED-ROWS (/ (* rows (+ (* PAIRINGS domain.attributes) (/ ALLOWANCE domain.rows (** (+ 1.0 search.depth) 3)))) (max 1.0 pairs)))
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
  (when (< one 0)
    (return none))
  (setv [height width] #((int (get work.fills one)) (int (get work.fills other))))
  (count-pair one other height width size search)
  (setv slot (part-grid height width search)
        promise (- (corner-bits height width search) (log2 pairs) (+ height width -2) (* 3 (chance-bits inf search)) MARGIN))
  (when (<= promise (+ rival TIE-BITS))
    (return none))
  ;; The first test is found at full precision, against the other attribute's two sides.
  (for [step (range (* other size) (* (+ other 1) size))]
    (setv (get work.codes step) (if (= (get work.codes step) width) 2 (get work.cells (+ CODES (get work.codes step))))))
  (gather one work.sample-rows size work.codes (* one size) domain search.store)
  (count-pair one other UNKNOWN-CODE 2 size search)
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
  or else `side` of equal weight, or nominal values dealt out in turn. Unknown values have one more."
  (setv [work weights] #(search.work search.work.grid)
        base (* attribute size)
        codes (min UNKNOWN-CODE (get search.domain.sizes attribute))
        [met known passed cells last] #(0 0.0 0.0 0 -1))
  (clear weights codes)
  (for [step (range size)]
    (+= (get weights (get work.codes (+ base step))) (get work.sample-weights step)))
  (for [code (range codes)]
    (+= met (> (get weights code) 0))
    (+= known (get weights code)))
  (setv most (min WIDEST-GRID (* 2 side))
        by-weight (and (> met most) (!= (get search.domain.kinds attribute) NOMINAL)))
  (for [code (range codes)  :if (> (get weights code) 0)]
    (setv part (if by-weight (int (+ (/ (* side (+ passed (/ (get weights code) 2))) known) TIE)) code))
    (+= cells (!= part last))
    (+= passed (get weights code))
    (setv (get work.cells code) (% (- cells 1) most)  last part))
  (setv cells (min cells most)
        (get work.cells UNKNOWN-CODE) cells)
  (for [step (range base (+ base size))]
    (setv (get work.codes step) (get work.cells (get work.codes step))))
  cells)

(defn #^ int count-pair [#^ int one #^ int other #^ int height #^ int width #^ int size #^ Search search]
  "Tally the sample in the work space's grid, by the codes of `one` attribute and the `other`. Give the number of cells."
  (setv [work add] #(search.work search.criterion.add)
        [grid codes targets weights] #(work.grid work.codes work.sample-targets work.sample-weights)
        [down across] #((* (+ width 1) search.width) search.width))
  (clear grid (* (+ height 1) down))
  (for [step (range size)]
    (add grid (+ (* down (get codes (+ (* one size) step))) (* across (get codes (+ (* other size) step))))
         (get targets step) (get weights step)))
  ;; The last row and column are those of unknown values, which are dropped.
  (for [row (range 1 height)  place (range (* width across))]
    (setv (get grid (+ (* row width across) place)) (get grid (+ (* row down) place))))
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
  "The bits that the sample gains by the four corners that `part-grid` has made."
  (setv [work impurity] #(search.work search.criterion.impurity)
        #^ Prices prices search.own
        after 0.0)
  (clear work.right search.width)
  (for [corner (range 4)]
    (clear work.left search.width)
    (for [cell (range (* height width))
          :if (= corner (+ (* 2 (get work.cells (// cell width))) (get work.cells (+ CODES (% cell width)))))
          slot (range search.width)]
      (+= (get work.left slot) (get work.grid (+ (* cell search.width) slot))))
    (+= after (impurity work.left search.width (weight-in work.left 0 search) 0.0))
    (combine work.right work.right work.left 1.0 search.width))
  (* prices.worth (- (impurity work.right search.width (weight-in work.right 0 search) 0.0) after)))

(defn #^ Split first-test [#^ int attribute #^ int slot #^ Table table #^ Search search]
  "From a grid of an attribute's codes by two sides, and its known values: its values by the side on which `slot` is higher, or the cut where
  that changes most. It has no branches if there is none."
  (setv [work domain] #(search.work search.domain)
        levels (get domain.sizes attribute)
        start (get domain.offsets attribute)
        blank (no-split attribute)
        nominal (= (get domain.kinds attribute) NOMINAL)
        binned (int (= (get domain.kinds attribute) BINNED))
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
  (for [step (range (if second table.size 0))  :if (ends-value table step)]
    (setv (member-value work.members start number) (get table.ranks step)
          (member-branch work.members start number) (goes-second (get table.ranks step) slot table search))
    (+= number 1))
  (cond
    second (but Split blank :arity 2 :start start :size size)
    (< best 0) blank
    ;; Within a bin either way, the roundest number is as good a guess as any.
    True (but Split blank :arity 2 :high (value-at table (+ best 1))
              :low (get table.values (+ table.base (get table.ranks best) (- binned))))))

(defn #^ int goes-second [#^ int code #^ int slot #^ Table table #^ Search search]
  (int (!= (> (contrast code slot search) TIE-BITS) (> (contrast (get table.ranks 0) slot search) TIE-BITS))))

(defn #^ float contrast [#^ int code #^ int slot #^ Search search]
  (setv [grid low high] #(search.work.grid (* 2 code search.width) (* (+ (* 2 code) 1) search.width)))
  (- (departure grid high slot (weight-in grid high search) search) (departure grid low slot (weight-in grid low search) search)))
