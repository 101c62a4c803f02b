"pandas and Polars frames and 2-D arrays, converted a column at a time."

(import collections.abc [Sequence]
        numpy
        typing [Any TypeAlias]
        dtree.data.dataset [Dataset]
        dtree.support.messages [DtreeError]
        dtree.readers.arrays [array-column first-seen object-column]
        dtree.readers.columns [Roles column-at dataset]
        dtree.readers.records [SOURCE nested-error own-value]
        dtree.readers.sources [table-of]
        dtree.readers.table [Cells Numbers Options Raw Table])

;; A column, and its declared values if its type has any.
(setv #^ TypeAlias Converted (get tuple #(Raw (| (get tuple #(Any ...)) None))))


(defn #^ Dataset from-arrays [#^ Any X #^ Any y #^ Any [weights None] #^ (get Sequence Any) [nominal #()]]
  "The data set of the frame or array `X` and the class codes `y`, which it keeps as they are.

  `nominal` holds names of columns, or positions counted from 0."
  (setv table (table-of X (Options))
        width (len table.names)
        codes (numpy.asarray y numpy.intp)
        classes (list (range (+ (.max codes :initial -1) 1))))
  (when (= table.size 0)
    (raise (DtreeError f"{SOURCE}: there are no rows of data")))
  (for [[name given] [#("y" codes) #("sample_weight" weights)]
        :if (and (is-not given None) (!= (numpy.shape given) #(table.size)))]
    (raise (DtreeError f"{name} has the shape {(numpy.shape given)}, but X has {table.size :,} rows")))
  (dataset (._replace table
                      :names [#* table.names "class"]
                      :columns [#* table.columns (Cells classes codes)]
                      :declared (| table.declared {width (tuple classes)})
                      :weights (when (is-not weights None) (array-column "weight" (numpy.asarray weights))))
           (Roles width :nominal (lfor name (if (isinstance nominal str) [nominal] nominal)
                                       (if (and (not (isinstance name str)) (<= 0 name (- width 1)))
                                         (int name)
                                         (column-at (._replace table :named True) name "nominal"))))))

(defn #^ Table frame-table [#^ Any frame]
  (when (not (any (gfor mark ["iloc" "get_columns" "__array_interface__"] (hasattr frame mark))))
    (raise (DtreeError f"cannot read a {(. (type frame) __name__)}; give a dense array or a data frame")))
  (when (!= (len frame.shape) 2)
    (raise (DtreeError f"{SOURCE}: a table has rows and columns, but this has the shape {frame.shape}")))
  (setv [size width] frame.shape
        framed (or (hasattr frame "iloc") (hasattr frame "get_columns"))
        names (if framed (lfor name frame.columns (str name)) (lfor at (range width) f"x{at}"))
        #^ (get list Converted) converted
          (cond
            ;; pandas is slow to hand over columns one by one, which is most of the work for a small frame.
            (and (hasattr frame "iloc") (not (is-small-and-numeric frame)))
              (list (map pandas-column names (gfor [_ series] (.items frame) series.array)))
            (hasattr frame "get_columns") (list (map polars-column (.get-columns frame)))
            True (lfor [name array] (zip names (. (numpy.asarray frame) T) :strict True)
                       #((array-column name array) None))))
  (Table SOURCE names (lfor [column _] converted column) size
         ;; pandas numbers the columns that have no names.
         :named (and framed (!= (list frame.columns) (list (range width))))
         :declared (dfor [at [_ values]] (enumerate converted) :if (is-not values None) at values)))

(defn #^ bool is-small-and-numeric [#^ Any frame]
  (and (< frame.size 200,000) (= (set (.tolist frame.dtypes)) #{(numpy.dtype float)})))

(defn #^ Cells coded [#^ str name #^ (get list Any) values #^ Any codes]
  "The code -1, for a null, picks the None at the end."
  (Cells [#* (gfor value values (if (is (type value) str) value (own-value value name))) None] codes))

(defn #^ Converted pandas-column [#^ str name #^ Any array]
  (defn #^ Cells cells []
    (try (setv [codes values] (.factorize array))
         (except [#(TypeError NotImplementedError)] (raise (nested-error name) :from None)))
    (coded name (.tolist values) codes))
  (when (= array.dtype.name "category")
    (setv column (coded name (.tolist array.categories) array.codes))
    (return #(column (tuple (cut column.distinct -1)))))
  #((cond
      (= array.dtype.kind "c") (array-column name (numpy.asarray array))
      (not-in array.dtype.kind "fiu") (cells)
      (hasattr array.dtype "numpy_dtype") (Numbers (.to-numpy array float :na-value numpy.nan) cells)
      True (Numbers (numpy.asarray array float) cells))
    None))

(defn #^ Converted polars-column [#^ Any series]
  (import polars)
  (defn #^ Cells cells []
    (object-column series.name (.to-list series)))
  (setv kind series.dtype)
  #((cond
      (in kind #(polars.Categorical polars.Enum)) (polars-coded series (.to-physical series))
      (= kind polars.String) (polars-coded series (.to-physical (.cast series polars.Categorical)))
      (= kind polars.Boolean) (polars-coded series series)
      (and (.is-integer kind) (not (.null-count series))) (array-column series.name (.to-numpy series))
      (.is-float kind) (Numbers (.astype (.to-numpy series) float :copy False) cells)
      (.is-numeric kind) (Numbers (.to-numpy (.cast series polars.Float64)) cells)
      True (cells))
    (when (= kind polars.Enum) (tuple kind.categories))))

(defn #^ Cells polars-coded [#^ Any series #^ Any keys]
  "The cells of `series`, given a small number in `keys` for each value."
  (setv numbers (.to-numpy keys)
        ;; Nulls turn the numbers into floats.
        [firsts codes] (first-seen (if (.null-count keys)
                                     (.astype (numpy.nan-to-num (+ (.astype numbers float) 1)) int)
                                     numbers)))
  (Cells (if (< (len firsts) 50) (lfor row (.tolist firsts) (get series row)) (.to-list (.gather series firsts)))
         codes))
