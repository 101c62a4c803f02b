"NumPy arrays as a table's columns."

(import collections.abc [Callable]
        numpy
        dtree.support.messages [DtreeError]
        dtree.readers.numerals [EXACT]
        dtree.readers.objects [SOURCE own-value python-column]
        dtree.readers.table [Array Cell Cells Numbers Raw first-seen])


(defn #^ Cells factor-array [#^ Array array]
  (let [[firsts codes] (first-seen array)]
    (Cells (lfor cell (.tolist (.take array firsts)) (when (= cell cell) cell)) codes)))

(defn #^ Raw array-column [#^ str name #^ Array array]
  (setv kind array.dtype.kind)
  (cond
    (= kind "c") (raise (DtreeError f"{SOURCE}: Complex data not supported, as in column {name !r}"))
    (isinstance array numpy.ma.MaskedArray) (masked-column name array)
    (in kind "fiu") (number-column array (fn [] (factor-array array)))
    (in kind "Mm") (time-column array (fn [] (object-column name (list array))))
    (in kind "bU") (factor-array array)
    True (boxed-column name (.tolist array))))

(defn #^ Raw masked-column [#^ str name #^ Array array]
  (cond
    (= array.dtype.kind "f") (array-column name (.filled array numpy.nan))
    (in array.dtype.kind "Mm") (array-column name (.filled array (array.dtype.type "NaT")))
    True (object-column name (.tolist array))))

(defn #^ Raw number-column [#^ Array array #^ "Callable[[], Cells]" cells #^ bool [whole False]]
  "`array` as floats. If it is of `whole` numbers too large for those, its `cells` keep them apart."
  (setv floats (.astype array float :copy False)
        whole (or whole (in array.dtype.kind "iu")))
  (if (and whole (> array.dtype.itemsize 4) (is-wide array))
    (cells)
    (Numbers floats cells :finite whole)))

(defn #^ bool is-wide [#^ Array array]
  (bool (or (>= (numpy.fmax.reduce array :initial 0) EXACT) (<= (numpy.fmin.reduce array :initial 0) (- EXACT)))))

(defn #^ Raw time-column [#^ Array array #^ "Callable[[], Cells]" cells]
  "An `array` of NumPy's instants or durations."
  (setv seconds (/ (.view (.astype array f"{array.dtype.kind}8[us]" :copy False) numpy.int64) 1e6)
        (get seconds (numpy.isnat array)) numpy.nan)
  ;; As text, instants that differ only by nanoseconds get the error that they get in a file.
  (when (and (= array.dtype "M8[ns]") (.any (% (.view array numpy.int64) 1000))
             (< (len (numpy.unique seconds)) (len (numpy.unique array))))
    (return (factor-array (numpy.where (numpy.isnat array) "" (.astype array str)))))
  (Numbers seconds cells :kind (if (= array.dtype.kind "M") "datetime" "duration") :finite True))

(defn #^ Raw boxed-column [#^ str name #^ "list[Cell]" cells]
  "An array of objects may still hold a column of nothing but numbers."
  (if (and cells (all (map (. #{float int} __contains__) (map type cells))) (< (max (map abs cells)) EXACT))
    (Numbers (numpy.array cells float) (fn [] (object-column name cells)))
    (object-column name cells)))

(defn #^ Cells object-column [#^ str name #^ "list[Cell]" cells]
  (let [[distinct codes] (python-column name cells)]
    (Cells distinct (numpy.fromiter codes numpy.intp (len codes)))))

(defn #^ Cells coded [#^ str name #^ "list[Cell]" values #^ Array codes]
  "The code -1, for a null, picks the None at the end."
  (Cells [#* (gfor value values (if (is (type value) str) value (own-value value name))) None] codes))
