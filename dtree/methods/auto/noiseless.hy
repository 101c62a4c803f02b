"A target with no noise, which only rises, only falls or lies in clean stripes along an attribute. Its cuts are free."

(eval-when-compile
  (require dtree.engine.macros [but marked]))
(import math [inf nan]
        dtree.engine.lists [exact-table table-of]
        dtree.engine.records [Candidate Cases Cut DEEPEST FREE NOMINAL Obstacle Scored Search Split Table no-cut no-test]
        dtree.engine.splitters [best-cut by-gain cut-split two-way-gain two-way-information]
        dtree.engine.surrogates [TIE-BITS]
        dtree.engine.tables [add-entries clear ends-value]
        dtree.engine.unknowns [set-aside]
        dtree.methods.auto.search [Prices very-values]
        dtree.model.node [TIE])

(setv ;; So many steps in one direction, with none in the other, come by chance once in millions.
      ORDERLY-STEPS 10
      ;; So do so many stripes of one target, each of at least this many values. A wide one counts twice,
      ;; and a narrower one against so many.
      STRIPE 3
      WIDE-STRIPE 10
      NARROW-STRIPE 4
      ;; Stripes are first sought among the lowest values, of about this weight.
      GLANCE 512.0)


(defn #^ bool is-in-order [#^ Cases cases #^ int attribute #^ Search search]
  "Does the target only rise, or only fall, with an attribute that is always known: here, beyond chance, or above?"
  (when (or search.own.of-classes (= (get search.domain.kinds attribute) NOMINAL) (!= (marked search.work EXACT attribute) DEEPEST))
    (return (!= (marked search.work EXACT attribute) DEEPEST)))
  (setv table (table-of cases attribute search)
        last (get table.ranks (- table.size 1)))
  ;; The bins' means are in order if the targets are, and take no sorting to ask.
  (and (< last (get search.domain.sizes attribute)) (>= (steps-in-order table False search) 0)
       (>= (steps-in-order (very-values cases table attribute 1 search) True search) ORDERLY-STEPS)))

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
       (>= (stripes-in (very-values cases table attribute 1 search)) ORDERLY-STEPS)))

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
        table (very-values cases aside.table attribute 1 search)
        scored (but Scored aside :table table :entries table.size)
        striped (or prices.of-classes (< (steps-in-order table True search) 0)))
  (clear search.work.left search.width)
  (setv found (if striped (middle-edge scored search) (best-cut scored search by-gain 0.0 0.0 prices.least-exact 0.0)))
  (when (< found.step 0)
    (return (no-test -1 Obstacle.THIN (- inf))))
  (setv split (cut-split found scored search))
  (Candidate (but Split split :bits FREE) Obstacle.NONE :score found.gain :gain found.gain :penalty 0.0 :tried found.tried
             :split-information (two-way-information found.left-weight scored) :partner attribute :promise inf))
