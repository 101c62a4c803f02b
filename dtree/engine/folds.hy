"Dividing a data set for cross-validation."

(import collections.abc [Iterator]
        random [Random]
        dtree.data.dataset [Dataset as-list]
        dtree.support.messages [DtreeError counted])


(defn #^ "list[list[int]]" stratify [#^ Dataset data #^ "int | None" folds #^ int seed]
  "The rows of each fold, by default of ten: shuffled, then dealt out in order of target."
  (setv classes (as-list data.classes)
        rows (lfor [row label] (enumerate classes) :if (= label label) row)
        count (if (is folds None) (min 10 (len rows)) folds))
  (when (not-in count (range 2 (+ (len rows) 1)))
    (raise (DtreeError (+ "cross-validation needs from 2 folds up to one for each example, "
                          f"but there are {(counted count "fold")} and {(counted (len rows) "example")}"))))
  (.shuffle (Random seed) rows)
  (.sort rows :key classes.__getitem__)
  (lfor fold (range count) (sorted (cut rows fold None count))))

(defn #^ "Iterator[tuple[Dataset, Dataset]]" rounds [#^ Dataset data #^ "int | None" folds #^ int seed]
  "For each fold, the examples to learn from and those held out."
  (gfor rows (stratify data folds seed)
        #((.take data (sorted (- (set (range (len data))) (set rows)))) (.take data rows))))
