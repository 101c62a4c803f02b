"Dividing a nominal attribute's values into two groups."

(eval-when-compile
  (require dtree.engine.macros [but member-branch member-value]))
(import math [inf nan]
        dtree.engine.records [Cut Scored Search Split Table no-cut]
        dtree.engine.splitters [least-weight note-test split-of two-way-gain]
        dtree.engine.tables [add-entries clear ends-value sort-by-key value-at])

;; Up to this many values, every way of grouping them can be tried.
(setv FEW-VALUES 12
      ;; Shares are rounded to steps of one in this many, so that equal ones tie. The steps start at an odd place,
      ;; or a simple fraction would lie on an edge.
      SHARE-STEPS 1e7
      ODD-PLACE 0.4321)


(defn #^ int list-values [#^ Scored scored #^ Search search]
  "Note each value met, among the test's members, and where its entries start. Give their number."
  (setv [work table] #(search.work scored.table)
        start (get search.domain.offsets scored.attribute)
        (get work.runs 0) 0
        size 0)
  (for [step (range table.size)  :if (ends-value table step)]
    (setv (member-value work.members start size) (int (value-at table step))
          (get work.runs (+ size 1)) (+ step 1))
    (+= size 1))
  size)

(defn #^ Split group-split [#^ int size #^ Scored scored #^ Search search]
  (split-of scored search 2 size nan nan))

(defn #^ None put-value [#^ int value #^ int branch #^ Scored scored #^ Search search]
  (setv (member-branch search.work.members (get search.domain.offsets scored.attribute) value) branch))


(defn #^ Cut best-grouping [#^ int size #^ Scored scored #^ Search search]
  "Try every way to part `size` values, and give the values their branches in the first of most gain.
  A way is a number, whose bits mark the values after the first that stand apart from it."
  (setv [work width] #(search.work search.width)
        least (least-weight search.limits.min-leaf search)
        best (no-cut (- inf))
        tried 0)
  (clear work.grid (* size width))
  (for [value (range size)]
    (setv (get work.shares value) (add-entries work.grid (* value width) scored.table
                                               (get work.runs value) (get work.runs (+ value 1)) search)))
  (for [way (range 2 (<< 1 size) 2)]
    (clear work.left width)
    (setv weight 0.0)
    (for [value (range 1 size)  :if (& (>> way value) 1)]
      (+= weight (get work.shares value))
      (for [slot (range width)]
        (+= (get work.left slot) (get work.grid (+ (* value width) slot)))))
    (when (> (min weight (- scored.known weight)) least)
      (setv gain (max 0.0 (two-way-gain weight scored search)))
      (when search.thorough
        (note-test tried (float way) nan gain search))
      (+= tried 1)
      (when (> (- gain best.score) search.limits.tie)
        (setv best (Cut :step way :tried 0 :score gain :gain gain :left-weight weight)))))
  (for [value (range size)]
    (put-value value (& (>> best.step value) 1) scored search))
  (but Cut best :tried tried))


(defn #^ None order-values [#^ int slot #^ float tilt #^ int size #^ Scored scored #^ Search search]
  "Put in the work space's `order` the `size` values, by their share of one slot of the tally: of a class, or by their mean.
  For two classes or a number, the best two groups are a cut of that order.
  A slight `tilt` toward the later classes keeps the values of each of the others together."
  (setv [work table] #(search.work scored.table))
  (for [value (range size)]
    (setv (get work.mixed slot) 0.0
          weight (add-entries work.mixed 0 table (get work.runs value) (get work.runs (+ value 1)) search))
    (for [step (range (get work.runs value) (get work.runs (+ value (> tilt 0))))  :setv place (get table.places step)]
      (+= (get work.mixed slot) (* tilt (get table.targets place) (get table.weights place))))
    (setv ;; Among equal shares, the value's own number keeps their order.
          (get work.shares value) (+ (* size (// (+ (/ (* SHARE-STEPS (get work.mixed slot)) weight) ODD-PLACE) 1.0)) value)
          (get work.order value) value))
  (sort-by-key work.shares work.order 0 size))

(defn #^ Scored in-order-of [#^ int slot #^ int size #^ Scored scored #^ Search search]
  "`scored` with its values ranked in that order."
  (order-values slot 0.0 size scored search)
  (setv [work table] #(search.work scored.table)
        filled 0)
  (for [rank (range size)
        step (range (get work.runs (get work.order rank)) (get work.runs (+ (get work.order rank) 1)))]
    (setv (get work.grouped-ranks filled) rank
          (get work.grouped-places filled) (get table.places step))
    (+= filled 1))
  (but Scored scored
       :table (but Table table :size filled :ranks work.grouped-ranks :places work.grouped-places :values work.shares :base 0)))

(defn #^ int group-at [#^ int last #^ int size #^ Scored ordered #^ Search search]
  "Give the values their branches, for a cut of their order after the rank `last`. The first value's branch is 0.
  Give the branch of the values before the cut."
  (setv low 1)
  (for [rank (range (+ last 1))  :if (= (get search.work.order rank) 0)]
    (setv low 0))
  (for [rank (range size)]
    (put-value (get search.work.order rank) (^ low (int (> rank last))) ordered search))
  low)

(defn #^ range ordering-slots [#^ Search search]
  "The slots worth ordering by: each class, or of two only the second."
  (range (int (= search.width 2)) search.width))
