"NumPy arrays as a table's columns."

(import numpy
        typing [Any]
        dtree.support.messages [DtreeError]
        dtree.readers.records [SOURCE python-column]
        dtree.readers.table [Cells Numbers Raw])


(defn #^ (get tuple #(Any Any)) first-seen [#^ Any array]
  "The rows where `array` first has each of its items, and each row's position among those."
  (setv size (len array)
        ;; Small whole numbers are their own codes, so need no sorting.
        codes (if (and size (in array.dtype.kind "iub") (<= 0 (.min array)) (<= (.max array) (max size 1000)))
                (.astype array numpy.intp :copy False)
                (get (numpy.unique array :return-inverse True) 1))
        firsts (numpy.full (+ (.max codes :initial -1) 1) size))
  (numpy.minimum.at firsts codes (numpy.arange size))
  (let [order (.argsort firsts)]
    #((cut (.take firsts order) (numpy.count-nonzero (< firsts size))) (.take (.argsort order) codes))))

(defn #^ Cells factor-array [#^ Any array]
  (let [[firsts codes] (first-seen array)]
    (Cells (lfor cell (.tolist (.take array firsts)) (when (= cell cell) cell)) codes)))

(defn #^ Raw array-column [#^ str name #^ Any array]
  (setv kind array.dtype.kind)
  (when (= kind "c")
    (raise (DtreeError f"{SOURCE}: Complex data not supported, as in column {name !r}")))
  (cond
    (in kind "fiu") (Numbers (.astype array float :copy False) (fn [] (factor-array array)))
    (in kind "bU") (factor-array array)
    True (boxed-column name (.tolist array))))

(defn #^ Raw boxed-column [#^ str name #^ (get list Any) cells]
  "An array of objects may still hold a column of nothing but numbers."
  (if (and cells (all (map (. #{float int} __contains__) (map type cells))))
    (Numbers (numpy.array cells float) (fn [] (object-column name cells)))
    (object-column name cells)))

(defn #^ Cells object-column [#^ str name #^ (get list Any) cells]
  (let [[distinct codes] (python-column name cells)]
    (Cells distinct (numpy.fromiter codes numpy.intp (len codes)))))
