"Data frames, arrays and Parquet files, converted a column at a time."

(import collections.abc [Callable Sequence]
        contextlib [suppress]
        functools [partial]
        typing [NamedTuple]
        numpy
        dtree.support.messages [DtreeError]
        dtree.readers.records [SOURCE nested-error own-value python-column]
        dtree.readers.table [Array Cell Cells Declared Numbers Raw RawTable first-seen]
        dtree.readers.values [EXACT])


(defclass Converted [NamedTuple]
  "A column, its declared values if its type has any, and whether they are in order."
  #^ Raw column
  (setv #^ Declared values None
        #^ bool ordered False))


(setv ;; So many cells stay in the processor's cache; and so many rows tell what a column is like.
      BLOCK 30,000
      SAMPLE 1000)


(defn #^ RawTable frame-table [#^ Array frame #^ bool [to-learn True]]
  (when (hasattr frame "column_names")
    (return (assembled frame.column-names (len frame) (list (map arrow-column frame.column-names frame.columns)))))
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
                    True (block-columns names (if (isinstance frame numpy.ma.MaskedArray) frame (numpy.asarray frame)) to-learn)))
  ;; pandas numbers the columns that have no names.
  (._replace (assembled names size converted) :named (!= given (list (range width)))))

(defn #^ RawTable assembled [#^ "list[str]" names #^ int size #^ "Sequence[Converted]" converted]
  (RawTable SOURCE names (lfor each converted each.column) size
         :declared (dfor [at each] (enumerate converted) :if (is-not each.values None) at each.values)
         :kinds (dfor [at each] (enumerate converted) :if each.ordered at "ordered")))

(defn #^ bool is-small-and-numeric [#^ Array frame]
  "Whether `frame` is all floats, and few enough that a copy of them costs little."
  (and (< frame.size 200,000) (= (set (.tolist frame.dtypes)) #{(numpy.dtype float)})))

(defn #^ "list[Converted]" block-columns [#^ "list[str]" names #^ Array block #^ bool to-learn]
  "Going through numbers in memory's order is many times quicker than going down each column, as learning must."
  (when (or (isinstance block numpy.ma.MaskedArray) (not-in block.dtype.kind "fiu")
            (and (!= block.dtype.kind "f") (is-inexact block)))
    (return (lfor [name array] (zip names block.T :strict True) (Converted (array-column name array)))))
  (setv finite (or (!= block.dtype.kind "f") (not (.any (numpy.isinf block))))
        copies (or (!= block.dtype float) (and to-learn (> block.size BLOCK) (not block.flags.f-contiguous)))
        floats (if copies (numpy.empty block.shape :order "F") block)
        step (max 64 (// BLOCK (max 1 (len names)))))
  (for [start (range 0 (if copies (len block) 0) step)]
    (setv (cut floats start (+ start step)) (cut block start (+ start step))))
  (lfor [column array] (zip floats.T block.T :strict True)
        (Converted (Numbers column (partial factor-array array) :finite finite))))

(defn #^ Raw series-column [#^ str name #^ Array series]
  "The column that a series of pandas' or Polars', or an array, is."
  (cond
    (hasattr series "iloc") (. (pandas-column name series.array) column)
    (hasattr series "to_physical") (. (polars-column series) column)
    True (array-column name series)))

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
               (and (= dtype.name "object") (shares-objects (numpy.asarray array))) (array-column name (numpy.asarray array))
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
  ;; For a few values, Polars is quicker asked one at a time.
  (Cells (if (< (len firsts) 50) (lfor row (.tolist firsts) (get series row)) (.to-list (.gather series firsts)))
         codes))


;;; Arrow

(defn #^ RawTable parquet-table [#^ str path]
  (import pyarrow [ArrowException parquet])
  (try
    ;; Given a name, pyarrow would also follow a URL.
    (with [file (open path "rb")]
      (setv frame (.read (parquet.ParquetFile file))))
    (except [error #(OSError ArrowException)]
      (raise (DtreeError f"{path}: {(or (getattr error "strerror" None) f"this is no sound Parquet file: {error}")}")
             :from None)))
  (._replace (frame-table frame) :source path))

(defn #^ Converted arrow-column [#^ str name #^ Array chunks]
  (import pyarrow [ArrowNotImplementedError ChunkedArray types])
  (setv array (if (isinstance chunks ChunkedArray) (.combine-chunks chunks) chunks)
        kind array.type)
  (defn #^ Cells cells []
    (try (dictionary-cells name (.dictionary-encode array))
         (except [ArrowNotImplementedError] (object-column name (.to-pylist array)))))
  (defn #^ Array as-numpy [#^ Array values]
    (.to-numpy values :zero-copy-only False))
  (when (types.is-nested kind)
    (raise (nested-error name)))
  (when (types.is-dictionary kind)
    (setv column (dictionary-cells name array))
    (return (Converted column (tuple (gfor value column.distinct :if (is-not value None) value)) kind.ordered)))
  (Converted
    (cond
      (or (types.is-floating kind) (types.is-integer kind)) 
        (let [column (number-column (as-numpy array) cells (types.is-integer kind))]
          (if (isinstance column Numbers) (._replace column :arrow (fn [] array)) column))
      (types.is-decimal kind) (number-column (as-numpy (.cast (.cast array "string") "float64")) cells True)
      (or (types.is-timestamp kind) (types.is-date kind) (types.is-duration kind)) (time-column (as-numpy array) cells)
      True (cells))))

(defn #^ Cells dictionary-cells [#^ str name #^ Array array]
  (coded name (.to-pylist array.dictionary) (.to-numpy (.fill-null (.cast array.indices "int32") -1))))


;;; NumPy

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
    (and (= kind "O") (shares-objects array))
      (let [[firsts codes] (first-seen (addresses array))
            [distinct places] (object-column name (.tolist (.take array firsts)))]
        (Cells distinct (if (= (len distinct) (len firsts)) codes (.take places codes))))
    True (objects-or-numbers name array)))

(defn #^ Array addresses [#^ Array objects]
  (numpy.frombuffer (.tobytes objects) numpy.intp))

(defn #^ bool shares-objects [#^ Array objects]
  "Whether a long column has the same few strings over and over, which their addresses tell apart quicker than their text."
  (let [sample (.tolist (cut objects SAMPLE))]
    (and (> (len objects) SAMPLE) (in str (map type sample)) (< (len (set (map id sample))) (/ SAMPLE 4)))))

(defn #^ Raw masked-column [#^ str name #^ Array array]
  (cond
    (= array.dtype.kind "f") (array-column name (.filled array numpy.nan))
    (in array.dtype.kind "Mm") (array-column name (.filled array (array.dtype.type "NaT")))
    True (object-column name (.tolist array))))

(defn #^ Raw number-column [#^ Array array #^ "Callable[[], Cells]" cells #^ bool [whole False]]
  "`array` as floats. If it is of `whole` numbers too large for those, its `cells` keep them apart."
  (setv floats (.astype array float :copy False)
        whole (or whole (in array.dtype.kind "iu")))
  ;; Whole numbers of up to four bytes always fit.
  (if (and whole (> array.dtype.itemsize 4) (is-inexact array))
    (cells)
    (Numbers floats cells :finite (in array.dtype.kind "iu"))))

(defn #^ bool is-inexact [#^ Array array]
  (bool (or (>= (numpy.fmax.reduce array None :initial 0) EXACT) (<= (numpy.fmin.reduce array None :initial 0) (- EXACT)))))

(defn #^ Raw time-column [#^ Array array #^ "Callable[[], Cells]" cells]
  "An `array` of NumPy's instants or durations."
  (setv seconds (/ (.view (.astype array f"{array.dtype.kind}8[us]" :copy False) numpy.int64) 1e6)
        (get seconds (numpy.isnat array)) numpy.nan)
  ;; As text, instants that differ only by nanoseconds get the error that they get in a file.
  (when (and (= array.dtype "M8[ns]") (.any (% (.view array numpy.int64) 1000))
             (< (len (numpy.unique seconds)) (len (numpy.unique array))))
    (return (factor-array (numpy.where (numpy.isnat array) "" (.astype array str)))))
  (Numbers seconds cells :kind (if (= array.dtype.kind "M") "datetime" "duration") :finite True))

(defn #^ Raw objects-or-numbers [#^ str name #^ Array array]
  "An array of objects may still hold a column of nothing but numbers."
  (setv cells (.tolist array))
  (with [(suppress OverflowError)]
    (when (and cells (in (type (get cells 0)) #(float int)) (<= (set (map type cells)) #{float int}))
      (return (number-column (.astype array float) (partial object-column name cells) True))))
  (object-column name cells))

(defn #^ Cells object-column [#^ str name #^ "list[Cell]" cells]
  (let [[distinct codes] (python-column name cells)]
    (Cells distinct (numpy.fromiter codes numpy.intp (len codes)))))

(defn #^ Cells coded [#^ str name #^ "list[Cell]" values #^ Array codes]
  "The code -1, for a null, picks the None at the end."
  (Cells [#* (gfor value values (if (is (type value) str) value (own-value value name))) None] codes))
