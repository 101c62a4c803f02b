"An attribute's table, from columns.

Attributes with few levels are counted, all in one pass over a node's cases. The others
are sorted once, at the root, and each split hands its branches their cases still in order."

(eval-when-compile
  (require dtree.engine.macros [x-log-x]))
(import math [inf log2 nan]
        numpy :as np
        dtree.engine.columns.blocks [Columns column values-of]
        dtree.engine.columns.compiler [instead-of prefetch]
        dtree.engine.criteria [count-classes xlogx]
        dtree.engine.lists [count-cases exact-table gather has-known rows-of shelves-in size-of table-of take-out
                            value-in weights-of]
        dtree.engine.records [CODES Cases Domain Floats Ints Search Table UNKNOWN-CODE Work]
        dtree.engine.tables [code-of sort-by-key sort-entries sorted-table])

(setv ;; Weights are mostly small whole numbers. For so many, x log x is worked out beforehand.
      LOOKED-UP 4096
      XLOGX (np.array (lfor whole (range LOOKED-UP) (xlogx whole 0)))
      ;; The rows of a deep node lie far apart, so they are fetched this many cases early.
      AHEAD 12)


(defn [(instead-of xlogx)] #^ float look-up-xlogx [#^ float x #^ float epsilon]
  (let [place (& (np.int64 x) (- LOOKED-UP 1))]
    (if (= place x) (get XLOGX place) (x-log-x x epsilon))))

(defn [(instead-of count-classes)] #^ None count-classes-on-columns
  [#^ Floats targets #^ Floats weights #^ int size #^ Floats out #^ int base #^ int width]
  "A few classes are added up in registers: adding to the same place in memory again and again is three times as slow."
  (for [label (range width)]
    (setv (get out (+ base label)) 0.0))
  (if (> width 3)
    (for [place (range size)]
      (+= (get out (+ base (int (get targets place)))) (get weights place)))
    (do (setv first 0.0  second 0.0  third 0.0)
        (for [place (range size)  :setv target (get targets place)  :setv weight (get weights place)]
          (+= first (* weight (= target 0)))
          (+= second (* weight (= target 1)))
          (+= third (* weight (= target 2))))
        (setv (get out (+ base (min 2 (- width 1)))) third
              (get out (+ base (min 1 (- width 1)))) second
              (get out base) first))))

(defn #^ int shelf-at [#^ int shelf #^ Search search]
  (* shelf (int (get search.store.firsts search.store.stride)) search.domain.width))

(defn #^ None add-cases [#^ Cases cases #^ int shelf #^ float times #^ Search search]
  "Count the cases so many `times` on a `shelf`, which is first cleared unless they are taken away."
  (setv [store width] #(search.store search.width)
        [counts firsts bytes count] #(store.counts store.firsts store.row-bytes store.stride)
        [rows targets weights] #((column cases 0) search.work.targets (weights-of cases))
        start (shelf-at shelf search)
        size (if count (size-of cases) 0))
  (for [cell (range start (+ start (* (get firsts count) width (> times 0))))]
    (setv (get counts cell) 0.0))
  (for [place (range size)]
    (setv ahead (* (get rows (min (+ place AHEAD) (- size 1))) count))
    (prefetch bytes ahead)
    (prefetch bytes (+ ahead count -1))
    (setv base (* (get rows place) count)  target (get targets place)  weight (* times (get weights place)))
    (for [number (range count)]
      (search.criterion.add counts (+ start (* (+ (get firsts number) (get bytes (+ base number))) width)) target weight))))

(defn [(instead-of count-cases)] #^ None count-cases-on-columns [#^ Cases cases #^ Search search]
  (add-cases cases search.shelf 1.0 search))

(defn [(instead-of shelves-in)] #^ int shelves-in-columns [#^ Columns store]
  store.shelves)

(defn [(instead-of take-out)] #^ bool take-out-on-columns [#^ Cases cases #^ bool may-keep #^ Search search]
  (setv [counts levels] #(search.store.counts (get search.store.firsts search.store.stride))
        [own next] #((shelf-at search.shelf search) (shelf-at (+ search.shelf 1) search))
        keeps (and may-keep (> (* 2 (size-of cases) search.store.stride) (* levels search.width))))
  (add-cases cases (+ search.shelf keeps) (if keeps 1.0 -1.0) search)
  (for [cell (range (* keeps levels search.width))]
    (-= (get counts (+ own cell)) (get counts (+ next cell))))
  keeps)

(defn [(instead-of table-of)] #^ Table table-of-on-columns [#^ Cases cases #^ int attribute #^ Search search]
  (setv [store domain] #(search.store search.domain)
        number (get store.counted attribute)
        start (get domain.starts attribute)
        size 0)
  (when (< number 0)
    (setv order (get store.sorted attribute))
    (return (Table (size-of cases) (column cases (+ (* 2 order) 1)) (column cases (+ (* 2 order) 2))
                   search.work.targets (weights-of cases) domain.levels start)))
  ;; Most counts are 0, so the others are listed first.
  (setv first (+ (shelf-at search.shelf search) (* (get store.firsts number) search.width))
        filled 0)
  (for [cell (range (* (+ (get domain.sizes attribute) 1) search.width))]
    (setv (get store.entry-ranks filled) cell)
    (+= filled (!= (get store.counts (+ first cell)) 0)))
  (for [step (range filled)  :setv cell (get store.entry-ranks step)]
    (setv rank (int (* (+ cell 0.5) (/ 1 search.width)))
          [target weight] (search.criterion.unpack store.counts (+ first (* rank search.width)) (- cell (* rank search.width)))
          (get store.entry-ranks size) rank
          (get store.entry-targets size) target
          (get store.entry-weights size) weight)
    (+= size (> weight 0)))
  (Table size store.entry-ranks store.entry-places store.entry-targets store.entry-weights domain.levels start))

(defn [(instead-of exact-table)] #^ Table exact-table-on-columns
  [#^ Cases cases #^ int attribute #^ int low #^ int high #^ int step #^ Search search]
  (setv [store work rows] #(search.store search.work (column cases 0))
        values (values-of attribute search.domain store)
        base (* (get store.counted attribute) search.domain.rows)
        size 0)
  (for [rank (range CODES)]
    (setv (get work.cells rank) (= rank high)))
  (for [rank (range low high step)]
    (setv (get work.cells rank) 1))
  (for [place (range (size-of cases))]
    (setv (get work.places size) place)
    (+= size (get work.cells (get store.bytes (+ base (get rows place))))))
  (for [entry (range size)]
    (setv (get work.keys entry) (get values (get rows (get work.places entry)))))
  (sorted-table work size work.targets (weights-of cases)))

(defn [(instead-of has-known)] #^ bool has-known-on-columns [#^ Cases cases #^ int attribute #^ float least #^ Search search]
  (setv values (values-of attribute search.domain search.store)
        rows (column cases 0)
        known 0)
  (for [place (range (size-of cases))]
    (when (>= known least)
      (break))
    (+= known (= (get values (get rows place)) (get values (get rows place)))))
  (>= known least))

(defn [(instead-of sort-entries)] #^ None sort-entries-on-columns [#^ Work work #^ int size]
  "Deal the keys into as many buckets, evenly spaced from the least to the greatest, and sort each bucket."
  (setv [keys places ends] #(work.keys work.places work.ranks)
        [spare-keys spare-places] #(work.sample-targets work.grouped-places)
        least inf  greatest (- inf)  start 0)
  (for [step (range size)]
    (setv least (min least (get keys step))  greatest (max greatest (get keys step))
          (get spare-keys step) (get keys step)  (get spare-places step) (get places step)  (get ends step) 0))
  (setv scale (/ (- size 1) (- greatest least)))
  (when (not (< 0 scale inf))
    (setv scale 0.0  least 0.0))
  (for [step (range size)]
    (+= (get ends (int (* scale (- (get keys step) least)))) 1))
  (for [bucket (range size)]
    (setv [start (get ends bucket)] #((+ start (get ends bucket)) start)))
  (for [step (range size)  :setv bucket (int (* scale (- (get spare-keys step) least)))]
    (setv (get keys (get ends bucket)) (get spare-keys step)
          (get places (get ends bucket)) (get spare-places step))
    (+= (get ends bucket) 1))
  (setv start 0)
  (for [bucket (range size)]
    (when (> (get ends bucket) (+ start 1))
      (sort-by-key keys places start (get ends bucket)))
    (setv start (get ends bucket))))

(defn [(instead-of rows-of)] #^ Ints rows-of-on-columns [#^ Cases cases]
  (column cases 0))

(defn #^ int rank-in [#^ int attribute #^ int row #^ Domain domain #^ Columns store]
  (if (>= (get store.counted attribute) 0)
    (int (get store.row-bytes (+ (* row store.stride) (get store.counted attribute))))
    (int (get store.ranks (+ (* (get store.sorted attribute) domain.rows) row)))))

(defn [(instead-of value-in)] #^ float value-in-columns [#^ int attribute #^ int row #^ Domain domain #^ Columns store]
  (when (get store.addresses attribute)
    (return (get (values-of attribute domain store) row)))
  (let [rank (rank-in attribute row domain store)]
    (if (= rank (get domain.sizes attribute)) nan (float rank))))

(defn [(instead-of gather)] #^ None gather-on-columns
  [#^ int attribute #^ Ints rows #^ int size #^ Ints out #^ int base #^ Domain domain #^ Columns store]
  (setv [levels number stride bytes] #((get domain.sizes attribute) (get store.counted attribute) store.stride store.row-bytes))
  (if (>= number 0)
    (for [step (range size)  :setv rank (get bytes (+ (* (get rows step) stride) number))]
      (setv (get out (+ base step)) (if (= rank levels) UNKNOWN-CODE rank)))
    (for [step (range size)]
      (setv (get out (+ base step)) (code-of (rank-in attribute (get rows step) domain store) levels)))))
