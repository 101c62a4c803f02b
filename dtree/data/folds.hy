"Dividing a data set for cross-validation. A seed gives the same folds on lists and on columns."

(import bisect [bisect-left]
        collections [Counter]
        collections.abc [Callable Iterator]
        dataclasses [replace]
        heapq [heapreplace]
        math [nan sqrt]
        numbers [Integral]
        operator [eq lt mul ne sub]
        random [Random]
        dtree.data.dataset [Attribute Column Dataset as-list spread]
        dtree.data.arithmetic [are-lists each rows-where total totals-by-code]
        dtree.data.ids [shared-ids]
        dtree.support.messages [DtreeError counted])

(setv USUAL-FOLDS 10
      ;; Counted rows are written out and dealt like any others, unless that adds more rows than these.
      MOST-WRITTEN-OUT 200,000
      ;; Where a fold expects so many of a row's examples, the normal curve tells how many it gets.
      NEARLY-NORMAL 5)


(defn #^ "Iterator[tuple[Dataset, Dataset]]" rounds
  [#^ Dataset data #^ "int | None" folds #^ int seed #^ Column [targets None]]
  "For each fold, the examples to learn from and those held out. Other `targets` may set the order of dealing."
  (setv data (replace data :labels None)
        dealt (if (is targets None) data (replace data :classes targets)))
  (if (is data.counts None)
    (gfor rows (stratify dealt folds seed)
          #((.take data (rows-where (fn [times] (= times 0)) (occurrences rows (len data)))) (.take data rows)))
    (gfor held (held-counts dealt folds seed)
          #((portion data (each sub data.counts held)) (portion data held)))))

(defn #^ int fold-count [#^ int size #^ "int | None" folds #^ str [unit "example"]]
  "How many folds there will be: by default ten, or one for each of `size` units."
  (setv count (if (is folds None) (min USUAL-FOLDS size) folds))
  (when (< size 2)
    (raise (DtreeError f"cross-validation needs at least 2 {unit}s, but the data have {size}")))
  (when (not (and (isinstance count Integral) (<= 2 (int count) size)))
    (raise (DtreeError (+ f"cross-validation needs from 2 folds up to one for each {unit}, "
                          f"but was given {count !r} fold{(* "s" (!= count 1))} and {(counted size unit)}"))))
  (int count))

(defn #^ int example-count [#^ Dataset data]
  (int (if (is data.counts None) (total is-known data.classes) (total mul data.counts (each is-known data.classes)))))

(defn #^ Column is-known [#^ Column target]
  (= target target))


;;; Plain rows

(defn #^ "list[Column]" stratify [#^ Dataset data #^ "int | None" folds #^ int seed]
  "The rows of each fold."
  (deal (as-list (rows-where is-known data.classes)) data.classes (fold-count (example-count data) folds) seed))

(defn #^ "list[Column]" deal [#^ "list[int]" rows #^ Column targets #^ int count #^ int seed]
  "`rows` shuffled, then dealt out to `count` folds in order of their `targets`."
  (.shuffle (Random seed) rows)
  (when (are-lists targets)
    (.sort rows :key targets.__getitem__)
    (return (lfor fold (range count) (sorted (cut rows fold None count)))))
  (import numpy)
  (let [shuffled (numpy.array rows)
        ordered (.take shuffled (numpy.argsort (.take targets shuffled) :kind "stable"))]
    (lfor fold (range count) (numpy.sort (cut ordered fold None count)))))

(defn #^ Column occurrences [#^ Column rows #^ int size]
  "How often each of `size` rows stands among `rows`."
  (when (not (are-lists rows))
    (import numpy)
    (return (numpy.bincount rows :minlength size)))
  (setv times (* [0] size))
  (for [row rows]
    (+= (get times row) 1))
  times)


;;; Rows that belong together. Each row is given the number of its fold, or NaN if it has no part in any.

(defn #^ "Iterator[tuple[Dataset, Dataset]]" numbered-rounds [#^ Dataset data #^ Column numbers #^ int count #^ bool timed]
  "As `rounds`. A tree learns from the other folds or, if they are `timed`, from those before."
  (setv data (replace data :labels None)
        numbers (each (fn [number _] number) numbers data.classes))
  (defn #^ Dataset part [#^ "Callable[[Column, int], Column]" relation #^ int fold]
    (.take data (rows-where (fn [number] (& (is-known number) (relation number fold))) numbers)))
  (gfor fold (range count) #((part (if timed lt ne) fold) (part eq fold))))

(defn #^ "tuple[list[float], int]" group-numbers [#^ Attribute attribute #^ Column column #^ Column targets]
  "The rows' groups, numbered from the largest, and how many there are. A row of no known group is one by itself."
  (setv keys (lfor [row [value target]] (enumerate (zip (as-list column) (as-list targets) :strict True))
                   (cond  (!= target target) None
                          (!= value value) #(1 row)
                          True #(0 (if attribute.continuous value (str (get attribute.known (int value)))))))
        sizes (Counter (filter None keys))
        #^ "dict[object, float]" numbers
          (dfor [number [_ key]] (enumerate (sorted (zip (.values sizes) sizes :strict True) :reverse True)) key number))
  #((lfor key keys (.get numbers key nan)) (len sizes)))

(defn #^ "tuple[list[float], int]" group-folds [#^ "list[float]" groups #^ int size #^ "int | None" folds]
  "The rows' folds, given their `groups` of so many, and how many folds there are. As in scikit-learn's GroupKFold, the
  largest group goes first, to the lightest fold."
  (setv count (fold-count size folds "group")
        loads (lfor fold (range count) #(0.0 fold))
        places [])
  (for [rows (totals-by-code None groups size)]
    (setv [load fold] (get loads 0))
    (.append places fold)
    (heapreplace loads #((+ load rows) fold)))
  #((spread places groups) count))

(defn #^ "Iterator[tuple[Dataset, Dataset]]" usual-rounds [#^ Dataset data]
  "The `rounds` by which a method tunes itself. They keep together the rows that share an id, by the first such id."
  (for [[attribute column] (cut (shared-ids data) 1)
        :setv [groups size] (group-numbers attribute column data.classes)
        :if (> size 1)]
    (return (numbered-rounds data #* (group-folds groups size None) :timed False)))
  (rounds data None 0))

(defn #^ "tuple[list[float], int]" time-folds [#^ Column column #^ Column targets #^ "int | None" folds]
  "The rows' folds, and how many there are. As in scikit-learn's TimeSeriesSplit, the folds are equal stretches, after
  a first that is only learned from. Rows of one time stay with the first of them."
  (setv times (lfor [time target] (zip (as-list column) (as-list targets) :strict True) (if (= target target) time nan))
        ordered (sorted (filter is-known times))
        count (fold-count (max 0 (- (len (set ordered)) 1)) folds "later time")
        size (// (len ordered) (+ count 1))
        ends (cut ordered (- (len ordered) (* count size) 1) -1 size))
  #((lfor time times (if (= time time) (- (bisect-left ends time) 1) nan)) count))


;;; Counted rows

(defn #^ "Iterator[Column]" held-counts [#^ Dataset data #^ "int | None" folds #^ int seed]
  "For each fold, how many of each row's examples it holds. An even split would show every tree its own test."
  (setv count (fold-count (example-count data) folds)
        left (list (map int (as-list (each mul data.counts (each is-known data.classes))))))
  (if (<= (sum left) (+ (len data) MOST-WRITTEN-OUT))
    (for [rows (deal (lfor [row times] (enumerate left)  _ (range times)  row) data.classes count seed)]
      (yield (occurrences rows (len data))))
    (let [random (Random seed)]
      (for [remaining (range count 0 -1)]
        (setv held (if (= remaining 1) left (lfor times left (binomial times (/ remaining) random)))
              left (list (map sub left held)))
        (yield held)))))

(defn #^ int binomial [#^ int trials #^ float chance #^ Random random]
  "How many of so many `trials` succeed."
  (setv mean (* trials chance))
  (when (>= mean NEARLY-NORMAL)
    (return (min trials (max 0 (round (.gauss random mean (sqrt (* mean (- 1 chance)))))))))
  ;; The chances of 0, 1, 2 and more successes are taken from a random number until it is used up.
  (setv left (.random random)
        exactly (** (- 1 chance) trials))
  (for [successes (range trials)]
    (-= left exactly)
    (when (< left 0)
      (return successes))
    (*= exactly (/ (* (- trials successes) chance) (+ successes 1) (- 1 chance))))
  trials)

(defn #^ Dataset portion [#^ Dataset data #^ Column counts]
  "`data` with these `counts`, and weights in proportion."
  (setv rows (rows-where (fn [count] (> count 0)) counts)
        counts (each (fn [count _] (* 1.0 count)) counts data.classes)
        weights (if (is data.weights data.counts)
                  counts
                  ;; A row that counts for nothing has no weight either.
                  (each (fn [weight whole part] (* part (/ weight (+ whole (= whole 0))))) data.weights
                        data.counts counts))
        taken (.take (replace data :weights weights :counts counts) rows))
  (if (is weights counts) (replace taken :counts taken.weights) taken))
