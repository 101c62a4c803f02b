"NumPy arrays as a table's columns."

(import numpy
        typing [Any]
        dtree.messages [DtreeError]
        dtree.readers.records [own-value python-column]
        dtree.readers.table [Cells Numbers Raw as-cells])


(defn #^ Cells factor-array [#^ Any array]
  "The distinct items of `array` in first-seen order, and each row's position among them."
  (setv size (len array))
  (if (and size (in array.dtype.kind "iub") (<= 0 (.min array)) (<= (.max array) size))
    ;; Small whole numbers are their own codes, so need no sorting.
    (setv codes (.astype array numpy.intp :copy False)
          distinct (.astype (numpy.arange (+ (.max codes) 1)) array.dtype))
    (setv [distinct codes] (numpy.unique array :return-inverse True)))
  (setv firsts (numpy.full (len distinct) size))
  (numpy.minimum.at firsts codes (numpy.arange size))
  (setv order (.argsort firsts)
        present (cut order (numpy.count-nonzero (< firsts size))))
  (Cells (lfor cell (.tolist (.take distinct present)) (own-value cell "")) (.take (.argsort order) codes)))

(defn #^ Raw array-column [#^ str name #^ Any array]
  (match array.dtype.kind
    (| "f" "i" "u") (Numbers (.astype array float :copy False) (fn [] (factor-array array)))
    (| "b" "U") (factor-array array)
    "c" (raise (DtreeError f"the data: Complex data not supported, as in column {name !r}"))
    _ (let [[distinct codes] (as-cells (python-column name (.tolist array)))]
        (Cells distinct (numpy.array codes numpy.intp)))))
