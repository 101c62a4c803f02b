"pandas and Polars frames and 2-D arrays, converted a column at a time."

(import collections.abc [Sequence]
        numpy
        typing [Any TypeAlias]
        dtree.data.dataset [Dataset]
        dtree.messages [DtreeError]
        dtree.readers.arrays [array-column]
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
  (when (!= (len frame.shape) 2)
    (raise (DtreeError f"{SOURCE}: a table has rows and columns, but this has the shape {frame.shape}")))
  (setv [size width] frame.shape
        framed (or (hasattr frame "iloc") (hasattr frame "get_columns"))
        names (if framed (lfor name frame.columns (str name)) (lfor at (range width) f"x{at}"))
        converted (cond
                    (hasattr frame "iloc") (list (map pandas-column names (gfor [_ series] (.items frame) series.array)))
                    framed (list (map polars-column (.get-columns frame)))
                    (isinstance frame numpy.ndarray)
                      (lfor [name array] (zip names (. (numpy.asarray frame) T) :strict True) #((array-column name array) None))
                    True (raise (DtreeError f"cannot read a {(. (type frame) __name__)}; give a dense array or a data frame"))))
  (Table SOURCE names (lfor [column _] converted column) size
         ;; pandas numbers the columns that have no names.
         :named (and framed (!= (list frame.columns) (list (range width))))
         :declared (dfor [at [_ values]] (enumerate converted) :if (is-not values None) at values)))

(defn #^ Cells coded [#^ str name #^ (get list Any) values #^ Any codes]
  "The code -1, for a null, picks the None at the end."
  (Cells [#* (gfor value values (if (is (type value) str) value (own-value value name))) None] codes))

(defn #^ Converted pandas-column [#^ str name #^ Any array]
  (defn #^ Cells cells []
    (try (setv [codes values] (.factorize array))
         (except [#(TypeError NotImplementedError)] (raise (nested-error name) :from None)))
    (coded name (.tolist values) codes))
  (cond
    (= array.dtype.name "category")
      (let [column (coded name (.tolist array.categories) array.codes)]
        #(column (tuple (cut column.distinct -1))))
    (in array.dtype.kind "fiu")
      #((Numbers (if (hasattr array.dtype "numpy_dtype")
                   (.to-numpy array float :na-value numpy.nan)
                   (numpy.asarray array float))
                 cells)
        None)
    (= array.dtype.kind "c") #((array-column name (numpy.asarray array)) None)
    True #((cells) None)))

(defn #^ Converted polars-column [#^ Any series]
  (import polars)
  (defn #^ Cells cells []
    (let [values (.unique (.drop-nulls series) :maintain-order True)]
      (coded series.name (.to-list values)
             (.to-numpy (.replace-strict series values (numpy.arange (len values)) :default -1 :return-dtype polars.Int64)))))
  (defn #^ Cells enumerated [#^ (get list str) values]
    (coded series.name values
           (.to-numpy (.fill-null (.cast (.to-physical (.cast series (polars.Enum values))) polars.Int32) -1))))
  (setv kind series.dtype)
  (cond
    (.is-numeric kind) #((Numbers (.to-numpy (.cast series polars.Float64)) cells) None)
    (= kind polars.Enum) (let [values (.to-list kind.categories)] #((enumerated values) (tuple values)))
    (in kind #(polars.String polars.Categorical))
      #((enumerated (.to-list (.drop-nulls (.unique series :maintain-order True)))) None)
    (or (.is-nested kind) (in kind #(polars.Object polars.Null)))
      #((array-column series.name (numpy.fromiter (.to-list series) object)) None)
    True #((cells) None)))
