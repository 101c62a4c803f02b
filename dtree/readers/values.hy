"What cells mean: which are unknown, which columns are numbers, and how they are coded."

(import collections.abc [Collection Iterable Sequence]
        math [isfinite isinf nan]
        typing [Any TypeAlias]
        dtree.data.dataset [Column]
        dtree.readers.numerals [INFINITY PLAIN number numbers]
        dtree.readers.table [Cells Numbers Raw Table as-cells cell-list first-row row-error shown spread])

(setv BLANKS #(None "" "?")
      ;; Unknown among numbers, and then throughout that file. Elsewhere they are values.
      GAPS (frozenset (.split "NA N/A NaN null na n/a nan NAN NULL Null <NA> #N/A #DIV/0! #VALUE! #NUM! #REF!"))
      ;; A column's known cells as numbers, under each decimal mark that suits them all.
      #^ TypeAlias Readings (get dict #(str (get dict #(Any float)))))


(defn #^ (get set Any) unknown-cells [#^ (get Iterable Any) unknown #^ bool [literal False]]
  "The cells that mean unknown, given the user's marks. The mark -9 is also the number."
  #{#* (if literal [None] BLANKS)
    #* unknown
    #* (gfor mark unknown :if (or (PLAIN.fullmatch mark) (INFINITY.fullmatch mark)) (float mark))})

(defn #^ (get list Any) words [#^ Raw column #^ (get Collection Any) marks]
  "The distinct cells that must be numbers if `column` is to be numeric."
  (lfor cell column.distinct :if (not (or (in cell marks) (in cell GAPS))) cell))

(defn #^ Readings readings [#^ (get Sequence Any) cells #^ (| str None) decimal]
  (dfor mark (or decimal ".,")
        :setv found (numbers cells mark)
        :if (is-not found None)
        mark (dict (zip cells found :strict True))))

(defn #^ (| str None) decimal-mark [#^ (get Iterable Readings) columns]
  "The decimal mark of a file, if the columns that allow only one agree on it."
  (let [marks (sfor found columns :if (= (len found) 1) mark found mark)]
    (when (= (len marks) 1) (.pop marks))))

(defn #^ (get tuple #(str ...)) gaps-in [#^ (get Iterable Raw) columns]
  (tuple (sorted (sfor column columns gap (.intersection GAPS column.distinct) gap))))

(defn #^ Column continuous [#^ Table table #^ str name #^ Raw column #^ Readings found
                            #^ (| str None) decimal #^ (get set Any) marks]
  "`column` as finite floats, with NaN for unknown. `found` is its readings."
  (if (and (isinstance column Numbers)
           (or (not column.distinct) (and (in column.decimal found) (= (chosen found decimal) (get found column.decimal)))))
    (finite table name column.floats marks)
    (let [cells (as-cells column)
          found (if (is cells column) found (readings (words cells marks) decimal))
          reading (chosen found decimal)]
      (when (is reading None)
        (raise (number-error table name cells found decimal marks)))
      (let [floats (lfor cell cells.distinct
                         :setv value (.get reading cell nan)
                         (if (in value marks) nan value))]
        (for [[cell value] (zip cells.distinct floats :strict True)  :if (isinf value)]
          (raise (infinity-error table name (first-row cells cell))))
        (spread floats cells.codes)))))

(defn #^ (| (get dict #(Any float)) None) chosen [#^ Readings found #^ (| str None) decimal]
  "The reading to use. With nothing else to go by 1.234 is a fraction, but 1,234 is ambiguous."
  (cond
    (in decimal found) (get found (str decimal))
    (< (len found) 2) (next (iter (.values found)) None)
    (not (any (gfor cell (get found ".") (in "," (str cell))))) (get found ".")))

(defn #^ Column finite [#^ Table table #^ str name #^ Column floats #^ (get set Any) marks]
  (import numpy)
  (for [mark marks  :if (isinstance mark float)]
    (setv floats (numpy.where (= floats mark) nan floats)))
  (let [infinite (numpy.isinf floats)]
    (when (.any infinite)
      (raise (infinity-error table name (int (.argmax infinite))))))
  floats)

(defn #^ Exception infinity-error [#^ Table table #^ str name #^ int row]
  (row-error table row f"{name !r} is infinite; correct it, or make it unknown (--unknown)"))

(defn #^ Exception number-error [#^ Table table #^ str name #^ Cells column #^ Readings found
                                 #^ (| str None) decimal #^ (get set Any) marks]
  "Why `column` has no one reading as numbers."
  (let [cells (words column marks)
        strays (lfor cell cells :if (is (number cell (or decimal ".")) None) cell)
        [cell cause]
          (cond
            found #((next (gfor cell cells :if (in "," (str cell)) cell))
                    "whose comma may mark decimals or thousands; say which with --decimal , or --decimal .")
            strays #((get strays 0) "where a number is needed; if it means unknown, say so with --unknown")
            True #((get cells 0) "but its other numbers have another unit"))]
    (row-error table (first-row column cell) f"{name !r} holds {(shown cell)}, {cause}")))

(defn #^ Column weights-of [#^ Table table #^ Raw column #^ (| str None) decimal]
  "Each row's weight, which must be a number from 0 up."
  (let [marks (unknown-cells #())
        weights (continuous table "weight" column (readings (words column marks) decimal) decimal marks)
        wrong (if (isinstance weights list)
                (gfor [row weight] (enumerate weights) :if (not (>= weight 0)) row)
                (iter (get (.nonzero (bnot (>= weights 0))) 0)))]
    (for [row wrong]
      (raise (row-error table (int row)
                        f"the weight is {(shown (get (cell-list column) row))}, but must be a number from 0 up")))
    (when (not (isfinite (if (isinstance weights list) (sum weights) (.sum weights))))
      (raise (row-error table 0 "the weights add up to infinity")))
    weights))
