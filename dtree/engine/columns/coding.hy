"Turning a column of values into ranks."

(import numpy :as np
        dtree.data.dataset [Column]
        dtree.engine.columns.compiler [kernel]
        dtree.engine.records [Floats Ints]
        dtree.engine.tables [count-up-to sort-by-key])

(setv ;; Whole numbers that lie this close together are ranked without sorting.
      SPAN 4096
      ;; Past this, floating point may not hold a whole number with SPAN added.
      LARGEST-WHOLE 1e15
      ;; Rows are turned about in tiles of so many, which stay in the processor's cache.
      TILE 512
      ;; The sort takes a value's leading bits, so many at a time, in three passes.
      DIGIT 11
      RADIX (<< 1 DIGIT)
      ROW-BITS (- 64 (* 3 DIGIT)))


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
  (when (> (abs origin) LARGEST-WHOLE)
    (return -1))
  (for [row (range size)]
    (setv value (get values row)
          offset (if (= value value) (- value origin) 0.0)
          place (int (min (max offset 0.0) (* 2.0 SPAN))))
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


(defn #^ Column sorted-levels [#^ Column values #^ Column order #^ Column space]
  "The distinct `values`, ascending. `order` gets each value's rank, ascending, and then its row.
  They are sorted in `space`, which holds the levels until it is used again."
  (setv size (len values)
        [words spare] #((cut space size) (cut space size None)))
  (cut (.view spare float)
       ((kernel rank-values) values (.view values np.int64) size words spare (np.zeros (* 3 RADIX) np.int64)
                             (.view spare float) (cut order size) (cut order size None))))

(defn #^ int rank-values
  [#^ Floats values #^ Ints bits #^ int size #^ Ints words #^ Ints spare #^ Ints counts
   #^ Floats levels #^ Ints ranks #^ Ints rows]
  "A radix sort of words that hold a value's leading bits and its row, which is several times as quick as NumPy's.
  Values whose leading bits agree are then sorted in full. Give the number of levels."
  (setv known (make-words values bits size spare counts rows)
        count 0  last np.nan)
  (sort-words spare words known counts)
  (for [place (range known)]
    (setv (get rows place) (& (get words place) (- (<< 1 ROW-BITS) 1))
          (get levels place) (get values (get rows place))))
  (sort-close-values words known levels rows)
  (for [place (range known)  :setv value (get levels place)]
    (+= count (!= value last))
    (setv (get levels (- count 1)) value  (get ranks place) (- count 1)  last value))
  (for [place (range known size)]
    (setv (get ranks place) count))
  count)

(defn #^ int make-words [#^ Floats values #^ Ints bits #^ int size #^ Ints words #^ Ints counts #^ Ints rows]
  "Make a word of each known value, count their digits, and give their number. The other rows go last in `rows`."
  (setv least (- (<< 1 62) 1)  greatest (- least)  known 0  shift 0)
  (for [row (range size)  :if (= (get values row) (get values row))]
    (setv least (min least (half-key (get bits row)))  greatest (max greatest (half-key (get bits row)))))
  (while (> (>> (- greatest least) shift) (- (<< 1 (* 3 DIGIT)) 1))
    (+= shift 1))
  (for [row (range size)]
    (setv key (>> (- (half-key (get bits row)) least) shift)
          is-known (= (get values row) (get values row))
          (get words known) (| (<< key ROW-BITS) row)
          (get rows (+ (- size row 1) known)) row)
    (for [digit (range 3)]
      (+= (get counts (+ (* digit RADIX) (& (>> key (* digit DIGIT)) (- RADIX 1)))) is-known))
    (+= known is-known))
  known)

(defn #^ None sort-words [#^ Ints given #^ Ints out #^ int size #^ Ints counts]
  "Three passes, to and fro, leave the words `given` in `out`, in order of their leading bits."
  (for [digit (range 3)]
    (setv source (if (= digit 1) out given)  target (if (= digit 1) given out)  start 0)
    (for [bucket (range (* digit RADIX) (* (+ digit 1) RADIX))]
      (setv [start (get counts bucket)] #((+ start (get counts bucket)) start)))
    (for [place (range size)]
      (setv bucket (+ (* digit RADIX) (& (>> (get source place) (+ ROW-BITS (* digit DIGIT))) (- RADIX 1)))
            (get target (get counts bucket)) (get source place))
      (+= (get counts bucket) 1))))

(defn #^ None sort-close-values [#^ Ints words #^ int size #^ Floats values #^ Ints rows]
  "Sort each run of `values` whose words' leading bits agree, if it is out of order."
  (setv start 0  mixed False)
  (for [place (range 1 (+ size 1))]
    (if (and (< place size) (= (>> (get words place) ROW-BITS) (>> (get words start) ROW-BITS)))
      (|= mixed (< (get values place) (get values (- place 1))))
      (do (when mixed
            (sort-by-key values rows start place))
          (setv start place  mixed False)))))

(defn #^ int half-key [#^ int bits]
  "A whole number that grows with the float of these `bits`. It is halved, so that two can be subtracted."
  (>> (if (< bits 0) (- (& bits 0x7FFFFFFFFFFFFFFF)) bits) 1))

(defn #^ None scatter [#^ Ints order #^ int size #^ Ints ranks]
  "Give each row in `order` its rank."
  (for [step (range size)]
    (setv (get ranks (get order (+ size step))) (get order step))))

(defn #^ Column distinct [#^ Column values #^ Column space]
  "The distinct `values`, ascending, in `space`. Where no row is wanted with them, NumPy sorts the quickest."
  (setv (cut space) values)
  (.sort space)
  (cut space ((kernel drop-repeats) space (len space))))

(defn #^ int drop-repeats [#^ Floats ascending #^ int size]
  (setv count 0  last np.nan)
  (for [place (range size)  :setv value (get ascending place)]
    (setv (get ascending count) value)
    (+= count (& (!= value last) (= value value)))
    (setv last value))
  count)

(defn #^ None find-bins [#^ Floats values #^ int size #^ Floats starts #^ int bins #^ Ints before #^ Ints ranks]
  "Give each value the rank of its bin, from the least value of each and then infinity. The way is shortened by
  cutting their span into SPAN equal parts, and counting the bins that start `before` each."
  (setv origin (/ (get starts (min 1 (- bins 1))) 2)
        scale (/ SPAN (max (- (/ (get starts (- bins 1)) 2) origin) (/ 1 LARGEST-WHOLE))))
  (for [rank (range bins)]
    (+= (get before (+ (part-of (get starts rank) origin scale) 1)) 1))
  (for [part (range (+ SPAN 1))]
    (+= (get before (+ part 1)) (get before part)))
  (for [row (range size)  :setv value (get values row)]
    (setv part (part-of (if (= value value) value 0.0) origin scale)
          first (get before part)
          inside (- (get before (+ part 1)) first)
          passed (if (> inside 1) (count-up-to starts first inside value) (int (<= (get starts first) value)))
          (get ranks row) (if (= value value) (+ first passed -1) bins))))

(defn #^ int part-of [#^ float value #^ float origin #^ float scale]
  (int (min (max (* (- (/ value 2) origin) scale) 0.0) SPAN)))

(defn #^ int safe-step [#^ Column levels #^ float gap]
  "So many ranks apart, or more, any two `levels` are clearly more than `gap` apart."
  (setv ranks 1)
  (while (and gap (< ranks (len levels)) (.any (<= (cut levels ranks None) (+ (cut levels (- ranks)) (* 1.5 gap)))))
    (+= ranks (+ (// ranks 2) 1)))
  ranks)


(defn #^ None transpose [#^ Ints bytes #^ int count #^ int rows #^ Ints out]
  (for [start (range 0 rows TILE)
        number (range count)
        row (range start (min rows (+ start TILE)))]
    (setv (get out (+ (* row count) number)) (get bytes (+ (* number rows) row)))))
