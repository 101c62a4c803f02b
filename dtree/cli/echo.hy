"A large file's rows as lines of CSV again, put together by pyarrow. Python would take longer than predicting does."

(import collections.abc [Iterator Sequence]
        numpy
        pyarrow
        pyarrow [compute]
        dtree.readers.table [Array Numbers Raw as-cells]
        dtree.support.files [cell-texts inert])

(setv BLOCK 16,384
      ;; Between these, pyarrow writes a fraction as Python does.
      SMALLEST 1e-4
      LARGEST 1e9)


(defn #^ "Iterator[str]" arrow-lines [#^ "Sequence[Raw]" columns #^ int size]
  (setv texts (list (map arrow-texts columns))
        [comma] (strings [","]))
  (for [start (range 0 size BLOCK)]
    (setv parts (gfor text texts (.cast (.slice text start BLOCK) comma.type)))
    (yield :from (.to-pylist (compute.binary-join-element-wise #* parts comma)))))

(defn #^ Array arrow-texts [#^ Raw column]
  "Each row's `csv-cell`. A number is no formula, so of a column of numbers only the other cells need a look."
  (when (not (and (isinstance column Numbers) column.arrow
                  (all (gfor cell column.distinct (and (.isascii cell) (= (inert cell) cell) (not-in "\"" cell))))))
    (setv [distinct codes] (as-cells column)
          places (% (numpy.asarray codes "i4") (len distinct)))
    (return (pyarrow.DictionaryArray.from-buffers (pyarrow.dictionary "int32" "large_string") (len places)
                                                  [None (pyarrow.py-buffer places)] (strings (cell-texts distinct)))))
  (setv array (column.arrow)
        [mark nothing unknown] (strings ["\"" "" "?"]))
  (cond
    (pyarrow.types.is-integer array.type) (.fill-null (.cast array mark.type) unknown)
    (pyarrow.types.is-floating array.type) (float-texts column.floats)
    True (let [cells (.cast (compute.utf8-trim-whitespace array) mark.type)]
           (if (or (= column.decimal ",") (in "," (.join "" column.distinct)))
             (compute.if-else (compute.match-substring cells ",")
                              (compute.binary-join-element-wise mark cells mark nothing) cells)
             cells))))

(defn #^ Array float-texts [#^ Array floats]
  (let [odd (bnot (& (<= SMALLEST (abs floats)) (< (abs floats) LARGEST) (!= floats (.round floats))))]
    (compute.replace-with-mask (.cast (pyarrow.array floats) "large_string") (pyarrow.array odd)
                               (strings (lfor number (.tolist (get floats odd)) (if (= number number) (str number) "?"))))))

(defn #^ Array strings [#^ "list[str]" texts]
  "`pyarrow.array` would import pandas."
  (let [encoded (list (map str.encode texts))]
    (pyarrow.LargeStringArray.from-buffers (len texts) (pyarrow.py-buffer (numpy.cumsum [0 #* (map len encoded)] :dtype "i8"))
                                           (pyarrow.py-buffer (.join b"" encoded)))))
