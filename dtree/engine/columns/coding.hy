"Turning a column of values into ranks."

(import numpy :as np
        dtree.data.dataset [Column]
        dtree.engine.columns.compiler [kernel]
        dtree.engine.records [Floats Ints]
        dtree.engine.training [bin-ends])

;; Whole numbers that lie this close together are ranked without sorting.
(setv SPAN 4096)


(defn #^ "Column | None" few-levels [#^ Column values #^ Column ranks #^ int most]
  "If `values` are whole numbers close together, at most `most` of them, fill in their `ranks` and give their levels."
  (setv levels (np.empty most)
        size ((kernel rank-whole-numbers) values (len values) (np.zeros (+ (* 2 SPAN) 1) np.uint8) levels most ranks))
  (if (< size 0) None (cut levels size)))

(defn #^ int rank-whole-numbers [#^ Floats values #^ int size #^ Ints table #^ Floats levels #^ int most #^ Ints ranks]
  (setv origin 0.0  count 0)
  (for [row (range size)  :if (= (get values row) (get values row))]
    (setv origin (- (get values row) SPAN))
    (break))
  (when (> (abs origin) 1e15)
    (return -1))
  (for [row (range size)]
    (setv value (get values row)
          offset (if (= value value) (- value origin) 0.0)
          place (np.int64 (min (max offset 0.0) (* 2.0 SPAN))))
    (when (& (= value value) (| (= place 0) (!= (+ origin place) value)))
      (return -1))
    (setv (get table place) 1))
  (for [place (range 1 (+ (* 2 SPAN) 1))  :if (get table place)]
    (when (= count most)
      (return -1))
    (setv (get table place) count  (get levels count) (+ origin place))
    (+= count 1))
  (setv (get table 0) count)
  (for [row (range size)  :setv value (get values row)]
    (setv (get ranks row) (get table (np.int64 (if (= value value) (- value origin) 0.0)))))
  count)


(defn #^ "tuple[Column, bool]" binned-levels [#^ Column values #^ Column ranks #^ int bins]
  "Fill in the `ranks` of `values` among at most so many `bins`. Give their levels, and whether any has several values."
  (setv ascending (np.sort values)
        size ((kernel keep-distinct) ascending (len ascending))
        levels (if (> size bins) (get ascending (bin-ends size bins)) (.copy (cut ascending size)))
        edges (np.full 256 np.inf)
        (cut edges (len levels)) levels)
  ((kernel find-ranks) values (len values) edges (len levels) ranks)
  #(levels (> size bins)))

(defn #^ int keep-distinct [#^ Floats ascending #^ int size]
  (setv count 0  last np.nan)
  (for [place (range size)  :setv value (get ascending place)]
    (setv (get ascending count) value)
    (+= count (& (!= value last) (= value value)))
    (setv last value))
  count)

(defn #^ None find-ranks [#^ Floats values #^ int size #^ Floats edges #^ int levels #^ Ints ranks]
  "A binary search of 256 `edges` with no jumps, so that the processor works on many rows at once."
  (for [row (range size)]
    (setv value (get values row)  rank 0)
    (for [bit (range 7 -1 -1)]
      (+= rank (<< (np.int64 (< (get edges (+ rank (<< 1 bit) -1)) value)) bit)))
    (setv (get ranks row) (if (= value value) rank levels))))


(defn #^ Column sorted-levels
  [#^ Column values #^ int declared #^ Column places #^ Column ranks #^ Column order]
  "Fill in the `ranks` of `values`, and the `order` of the cases: their ranks, ascending, and then their `places`.
  Give the levels. A nominal column has so many `declared`; otherwise that is -1."
  (setv known (np.fmin values np.inf)
        levels (np.empty (len values)))
  (with [(np.errstate :invalid "ignore")]
    (setv small (and (np.array-equal (.astype (cut known 64) np.int16) (cut known 64))
                     (np.array-equal (setx narrow (.astype known np.int16)) known))))
  ;; Small whole numbers sort several times faster as such.
  (setv size ((kernel rank-in-order) known (if small (np.argsort narrow :kind "stable") (np.argsort known)) (len values)
                                     declared places levels ranks order (// (len order) 2)))
  (if (< declared 0) (cut levels size) (np.arange declared :dtype float)))

(defn #^ int rank-in-order
  [#^ Floats values #^ Ints rows #^ int size #^ int declared #^ Ints places #^ Floats levels #^ Ints ranks
   #^ Ints order #^ int cases]
  "Infinity is unknown here. Rows that are no cases have the place -1, but their values still count among the levels."
  (setv count (max declared 0)  filled 0)
  (for [step (range size)]
    (setv row (get rows step)  value (get values row))
    (when (and (< declared 0) (< value np.inf) (or (= count 0) (!= value (get levels (- count 1)))))
      (setv (get levels count) value)
      (+= count 1))
    (setv rank (cond (= value np.inf) count  (< declared 0) (- count 1)  True (int value))
          (get ranks row) rank)
    (when (>= (get places row) 0)
      (setv (get order filled) rank  (get order (+ cases filled)) (get places row))
      (+= filled 1)))
  count)


(defn #^ None transpose [#^ Ints bytes #^ int count #^ int rows #^ Ints out]
  (for [start (range 0 rows 512)
        number (range count)
        row (range start (min rows (+ start 512)))]
    (setv (get out (+ (* row count) number)) (get bytes (+ (* number rows) row)))))
