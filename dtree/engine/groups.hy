"Dividing a nominal attribute's values into two groups."

(import math [inf nan]
        dtree.engine.records [Scored Search Split Table]
        dtree.engine.splitters [Cut least-weight note-test split-of two-way-gain]
        dtree.engine.tables [add-entries clear ends-value sort-by-key value-at])

;; Up to this many values, every way of grouping them can be tried.
(setv FEW-VALUES 12)


(defn #^ int list-values [#^ Scored scored #^ Search search]
  "Note each value met, among the test's members, and where its entries start. Give their number."
  (setv [work table] #(search.work scored.table)
        start (get search.domain.offsets scored.attribute)
        (get work.runs 0) 0
        size 0)
  (for [step (range table.size)  :if (ends-value table step)]
    (setv (get work.members (+ start (* 2 size))) (int (value-at table step))
          (get work.runs (+ size 1)) (+ step 1))
    (+= size 1))
  size)

(defn #^ Split group-split [#^ int size #^ Scored scored #^ Search search]
  (split-of scored search 2 size nan nan))

(defn #^ None put-value [#^ int value #^ int branch #^ Scored scored #^ Search search]
  (setv (get search.work.members (+ (get search.domain.offsets scored.attribute) (* 2 value) 1)) branch))


(defn #^ Cut best-grouping [#^ int size #^ Scored scored #^ Search search]
  "Try every way to part `size` values, and give the values their branches in the first of most gain.
  A way is a number, whose bits mark the values after the first that stand apart from it."
  (setv [work width] #(search.work search.width)
        least (least-weight search.limits.min-leaf search)
        best (Cut -1 0 (- inf) 0.0 0.0)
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
      (when search.limits.thorough
        (note-test tried (float way) nan gain search))
      (+= tried 1)
      (when (> (- gain best.score) search.limits.tie)
        (setv best (Cut way 0 gain gain weight)))))
  (for [value (range size)]
    (put-value value (& (>> best.step value) 1) scored search))
  (Cut best.step tried best.score best.gain best.left-weight))


(defn #^ Scored in-order-of [#^ int slot #^ int size #^ Scored scored #^ Search search]
  "`scored` with its `size` values ranked by their share of one slot of the tally: of a class, or by their mean.
  For two classes or a number, the best two groups are a cut of that order."
  (setv [work table] #(search.work scored.table)
        filled 0)
  (for [value (range size)]
    (setv (get work.mixed slot) 0.0
          weight (add-entries work.mixed 0 table (get work.runs value) (get work.runs (+ value 1)) search)
          ;; Rounding lets equal shares tie, and the value's own number then keeps their order.
          (get work.shares value) (+ (* size (// (+ (/ (* 1e7 (get work.mixed slot)) weight) 0.4321) 1.0)) value)
          (get work.order value) value))
  (sort-by-key work.shares work.order 0 size)
  (for [rank (range size)
        step (range (get work.runs (get work.order rank)) (get work.runs (+ (get work.order rank) 1)))]
    (setv (get work.grouped-ranks filled) rank
          (get work.grouped-places filled) (get table.places step))
    (+= filled 1))
  (Scored scored.attribute
          (Table filled work.grouped-ranks work.grouped-places table.targets table.weights work.shares 0)
          scored.entries scored.known scored.unknown scored.before scored.sharing scored.extra scored.branches
          scored.vacant scored.fills))

(defn #^ int group-at [#^ int step #^ int size #^ Scored ordered #^ Search search]
  "Give the values their branches, for a cut of `ordered` after `step`. The first value's branch is 0.
  Give the branch of the values before the cut."
  (setv last (get ordered.table.ranks step)
        low 1)
  (for [rank (range (+ last 1))  :if (= (get search.work.order rank) 0)]
    (setv low 0))
  (for [rank (range size)]
    (put-value (get search.work.order rank) (^ low (int (> rank last))) ordered search))
  low)

(defn #^ range ordering-slots [#^ Search search]
  "The slots worth ordering by: each class, or of two only the second."
  (range (int (= search.width 2)) search.width))
