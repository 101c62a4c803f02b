"pandas and Polars frames and 2-D arrays, converted a column at a time."

(import collections.abc [Sequence]
        numpy
        typing [NamedTuple]
        dtree.support.messages [DtreeError]
        dtree.readers.arrays [array-column coded number-column object-column time-column]
        dtree.readers.objects [SOURCE nested-error]
        dtree.readers.table [Array Cells Declared Numbers Raw Table first-seen])


(defclass Converted [NamedTuple]
  "A column, its declared values if its type has any, and whether they are in order."
  #^ Raw column
  (setv #^ Declared values None
        #^ bool ordered False))


(defn #^ Table frame-table [#^ Array frame]
  (when (hasattr frame "column_names")
    (import dtree.readers.arrow [arrow-column])
    (return (assembled frame.column-names (len frame)
                       (lfor [name array] (zip frame.column-names frame.columns :strict True)
                             (Converted #* (arrow-column name array))))))
  (when (not (any (gfor mark ["iloc" "get_columns" "__array_interface__"] (hasattr frame mark))))
    (raise (DtreeError f"cannot read a {(. (type frame) __name__)}; give a dense array or a data frame")))
  (when (!= (len frame.shape) 2)
    (raise (DtreeError f"{SOURCE}: a table has rows and columns, but this has the shape {frame.shape}")))
  (setv [size width] frame.shape
        framed (or (hasattr frame "iloc") (hasattr frame "get_columns"))
        given (if framed (list frame.columns) (list (range width)))
        names (lfor name given (if framed (str name) f"x{name}"))
        converted (cond
                    ;; pandas is slow to hand over columns one by one, which is most of the work for a small frame.
                    (and (hasattr frame "iloc") (not (is-small-and-numeric frame)))
                      (list (map pandas-column names (gfor [_ series] (.items frame) series.array)))
                    (hasattr frame "get_columns") (list (map polars-column (.get-columns frame)))
                    True (block-columns names (if (isinstance frame numpy.ma.MaskedArray) frame (numpy.asarray frame)))))
  ;; pandas numbers the columns that have no names.
  (._replace (assembled names size converted) :named (!= given (list (range width)))))

(defn #^ Table assembled [#^ "list[str]" names #^ int size #^ "Sequence[Converted]" converted]
  (Table SOURCE names (lfor each converted each.column) size
         :declared (dfor [at each] (enumerate converted) :if (is-not each.values None) at each.values)
         :kinds (dfor [at each] (enumerate converted) :if each.ordered at "ordered")))

(defn #^ bool is-small-and-numeric [#^ Array frame]
  (and (< frame.size 200,000) (= (set (.tolist frame.dtypes)) #{(numpy.dtype float)})))

(defn #^ "list[Converted]" block-columns [#^ "list[str]" names #^ Array block]
  "One look for infinities in memory's order is many times quicker than one for each column."
  (setv finite (and (= block.dtype.kind "f") (not (.any (numpy.isinf block)))))
  (lfor [name array] (zip names block.T :strict True)
        :setv column (array-column name array)
        (Converted (if (and finite (isinstance column Numbers)) (Numbers column.floats column.cells :finite True) column))))

(defn #^ Converted pandas-column [#^ str name #^ Array array]
  (defn #^ Cells cells []
    (try (setv [codes values] (.factorize array))
         (except [#(TypeError NotImplementedError)] (raise (nested-error name) :from None)))
    (coded name (.tolist values) codes))
  (setv dtype array.dtype
        kind dtype.kind)
  (when (hasattr dtype "categories")
    (setv column (coded name (.tolist array.categories) array.codes))
    (return (Converted column (tuple (cut column.distinct -1)) (bool array.ordered))))
  (Converted (cond
               (= kind "c") (array-column name (numpy.asarray array))
               (and (in kind "Mm") (not (hasattr dtype "pyarrow_dtype")))
                 (time-column (.to-numpy array f"{kind}8[{array.unit}]") cells)
               (not-in kind "fiu") (cells)
               (= (. (type array) __name__) "NumpyExtensionArray") (number-column (numpy.asarray array) cells)
               True (number-column (.to-numpy array float :na-value numpy.nan) cells (!= kind "f")))))

(defn #^ Converted polars-column [#^ Array series]
  (import polars)
  (defn #^ Cells cells []
    (object-column series.name (.to-list series)))
  (setv kind series.dtype)
  (Converted (cond
               (.is-float kind) (number-column (.to-numpy series) cells)
               (in kind #(polars.Categorical polars.Enum)) (polars-coded series (.to-physical series))
               (= kind polars.String) (polars-coded series (.to-physical (.cast series polars.Categorical)))
               (= kind polars.Boolean) (polars-coded series series)
               (and (.is-integer kind) (not (.null-count series))) (array-column series.name (.to-numpy series))
               (.is-numeric kind) (number-column (.to-numpy (.cast series polars.Float64)) cells True)
               (in kind #(polars.Date polars.Datetime polars.Duration)) (time-column (.to-numpy series) cells)
               True (cells))
             (when (= kind polars.Enum) (tuple kind.categories))))

(defn #^ Cells polars-coded [#^ Array series #^ Array keys]
  "The cells of `series`, given a small number in `keys` for each value."
  (setv numbers (.to-numpy keys)
        ;; Nulls turn the numbers into floats.
        [firsts codes] (first-seen (if (.null-count keys)
                                     (.astype (numpy.nan-to-num (+ (.astype numbers float) 1)) int)
                                     numbers)))
  (Cells (if (< (len firsts) 50) (lfor row (.tolist firsts) (get series row)) (.to-list (.gather series firsts)))
         codes))
