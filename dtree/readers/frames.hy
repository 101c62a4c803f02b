"Data frames, arrays and Arrow's tables and files, converted a column at a time."

(import collections.abc [Callable]
        contextlib [suppress]
        functools [partial]
        os
        numpy
        dtree.support.messages [DtreeError]
        dtree.readers.table [NESTED SOURCE Array Cell Cells Field Numbers RawTable as-cells first-seen own-value python-field
                             unusable]
        dtree.readers.values [EXACT])

(setv ;; So many cells stay in the processor's cache; and so many rows tell what a column is like.
      BLOCK 30,000
      SAMPLE 1000)


(defn #^ RawTable frame-table [#^ Array frame #^ bool to-learn]
  (when (hasattr frame "column_names")
    (return (arrow-table SOURCE frame to-learn)))
  (setv framed (or (hasattr frame "iloc") (hasattr frame "get_columns")))
  (when (not (or framed (hasattr frame "__array_interface__")))
    (raise (DtreeError f"cannot read a {(. (type frame) __name__)}; give a dense array or a data frame")))
  (when (!= (len frame.shape) 2)
    (raise (DtreeError f"{SOURCE}: a table has rows and columns, but this has the shape {frame.shape}")))
  (setv numbers (list (range (get frame.shape 1)))
        given (if framed (list frame.columns) numbers)
        names (lfor name given (if framed (str name) f"x{name}"))
        fields (cond
                 (hasattr frame "get_columns") (map polars-field names (.get-columns frame))
                 ;; pandas is slow to hand over columns one by one, which is most of the work for a few floats.
                 (and framed (not (and (< frame.size 200,000) (= (set (.tolist frame.dtypes)) #{(numpy.dtype float)}))))
                   (map pandas-field names (gfor [_ series] (.items frame) series))
                 True (block-fields names (if (numpy.ma.is-masked frame) frame (numpy.asarray frame)) to-learn)))
  ;; pandas numbers the columns that have no names.
  (RawTable SOURCE (list fields) (len frame) :named (!= given numbers)))

(defn #^ Field series-field [#^ str name #^ Array series]
  ((cond  (hasattr series "iloc") pandas-field  (hasattr series "to_physical") polars-field  True array-field) name series))

(defn #^ Field pandas-field [#^ str name #^ Array series]
  (setv array series.array
        dtype array.dtype
        kind dtype.kind)
  (defn #^ Field coded []
    (with [(suppress TypeError)]
      (when (hasattr dtype "categories")
        (return (categorical name (coded-cells (.tolist array.categories) array.codes) array.ordered)))
      (setv [codes values] (.factorize array))
      (return (Field name (coded-cells (.tolist values) codes))))
    (object-field name (list array)))
  (cond
    (hasattr dtype "pyarrow_dtype") (arrow-field name (.__arrow-array__ array))
    (= dtype.name "object") (if (shares-objects (numpy.asarray array)) (array-field name (numpy.asarray array)) (coded))
    (in kind "Mm") (time-field name (.to-numpy array f"{kind}8[{array.unit}]") coded)
    (not-in kind "fiuc") (coded)
    (isinstance series.dtype numpy.dtype) (array-field name (numpy.asarray array))
    True (number-field name (.to-numpy array float :na-value numpy.nan) coded (!= kind "f"))))

(defn #^ Field polars-field [#^ str name #^ Array series]
  (import polars)
  (defn #^ Field objects []
    (object-field name (.to-list series)))
  (setv kind series.dtype)
  (cond
    (.is-nested kind) (unusable name (len series) series.to-list NESTED)
    (in kind #(polars.String polars.Categorical polars.Enum polars.Boolean))
      (let [numbers (.to-physical (if (= kind polars.String) (.cast series polars.Categorical) series))
            keys (if (.null-count series) (.fill-null (+ (.cast numbers polars.Int64) 1) 0) numbers)
            [firsts codes] (first-seen (.to-numpy keys))
            column (Cells (.to-list (.gather series firsts)) codes)]
        (if (= kind polars.Enum) (Field name column "ordered" (tuple kind.categories)) (Field name column)))
    ;; NumPy has no integers of 128 bits.
    (and (.is-integer kind) (not (.null-count series)) (not-in "128" (str kind))) (array-field name (.to-numpy series))
    (.is-numeric kind) (number-field name (.to-numpy (.cast series polars.Float64)) objects (not (.is-float kind)))
    (in kind #(polars.Date polars.Datetime polars.Duration)) (time-field name (.to-numpy series) objects)
    True (objects)))

(defn #^ Cells coded-cells [#^ "list[Cell]" values #^ Array codes]
  "The code -1, for a null, picks the None at the end."
  (Cells [#* (gfor value values (if (is (type value) str) value (own-value value))) None] codes))

(defn #^ Field categorical [#^ str name #^ Cells column #^ bool ordered]
  (Field name column (if ordered "ordered" "nominal") (tuple (gfor value column.distinct :if (is-not value None) value))))


;;; Arrow

(defn #^ RawTable arrow-file [#^ str path #^ str format #^ bool to-learn]
  "Given a name, pyarrow would also follow a URL."
  (import pyarrow [ArrowException ipc parquet])
  (try
    (setv frame (if (os.path.isdir path)
                  (partitioned (os.path.abspath path))
                  (with [file (open path "rb")]
                    (if (= format "Parquet") (.read (parquet.ParquetFile file)) (.read-all (ipc.open-file file))))))
    (except [error #(OSError ArrowException)]
      (raise (DtreeError f"{path}: {(or (getattr error "strerror" None) f"this is no sound {format} data: {error}")}")
             :from None)))
  (arrow-table path frame to-learn))

(defn #^ Array partitioned [#^ str folder]
  "The columns that name the subfolders stand where pandas had them, or else first, as the last is the target."
  (import pyarrow [dataset unify-schemas])
  (setv files (dataset.dataset folder :partitioning "hive")
        stored (lfor part (.get-fragments files) part.physical-schema)
        schema (unify-schemas [files.schema #* stored] :promote-options "permissive")
        order (if schema.pandas-metadata
                (lfor column (get schema.pandas-metadata "columns") (get column "field_name"))
                (. (max stored :key len :default schema) names)))
  (.to-table (dataset.dataset folder schema :partitioning "hive")
             :columns (sorted schema.names :key (fn [name] (if (in name order) (.index order name) -1)))))

(defn #^ RawTable arrow-table [#^ str source #^ Array frame #^ bool to-learn]
  "pandas saves a frame's index after its columns. It goes in front, and is no attribute unless it has a name."
  (setv saved (or frame.schema.pandas-metadata {"index_columns" []  "columns" []})
        types (dfor column (get saved "columns") (.get column "field_name") (get column "numpy_type"))
        names frame.column-names
        left-out (lfor name names :if (and to-learn (.startswith name "__index_level_")) name)
        fields (lfor [name column] (zip names frame.columns :strict True)
                     :if (not-in name left-out)
                     (if (.startswith (.get types name "") #("period[" "interval["))
                       (pandas-own name (.select frame [name]))
                       (arrow-field name column))))
  (RawTable source (sorted fields :key (fn [field] (not-in field.name (get saved "index_columns")))) (len frame)
            :remarks (if left-out ["The index that pandas saved is left out."] [])))

(defn #^ Field pandas-own [#^ str name #^ Array frame]
  (try
    (pandas-field name (get (.reset-index (.to-pandas frame)) name))
    (except [ImportError]
      (unusable name (len frame) (. (.column frame 0) to-pylist) "holds periods or intervals, which need pandas installed"))))

(defn #^ Field arrow-field [#^ str name #^ Array chunks]
  (import pyarrow [ArrowNotImplementedError ChunkedArray types])
  (when (types.is-nested (getattr chunks.type "storage_type" chunks.type))
    (return (unusable name (len chunks) chunks.to-pylist NESTED)))
  (setv array (if (isinstance chunks ChunkedArray) (.combine-chunks chunks) chunks)
        kind array.type)
  (defn #^ Cells dictionary-cells [#^ Array coded]
    (coded-cells (.to-pylist coded.dictionary) (.to-numpy (.fill-null (.cast coded.indices "int32") -1))))
  (defn #^ Field coded []
    (try (Field name (dictionary-cells (.dictionary-encode array)))
         (except [ArrowNotImplementedError] (object-field name (.to-pylist array)))))
  (cond
    (types.is-dictionary kind) (categorical name (dictionary-cells array) kind.ordered)
    (or (types.is-floating kind) (types.is-integer kind))
      (number-field name (.to-numpy array False) coded (types.is-integer kind) (fn [] array))
    (types.is-decimal kind) (number-field name (.to-numpy (.cast (.cast array "string") "float64") False) coded True)
    (or (types.is-timestamp kind) (types.is-date kind) (types.is-duration kind))
      (time-field name (.to-numpy array False) coded)
    True (coded)))


;;; NumPy

(defn #^ "list[Field]" block-fields [#^ "list[str]" names #^ Array block #^ bool to-learn]
  "Going through numbers in memory's order is many times quicker than going down each column, as learning must."
  (setv kind block.dtype.kind)
  (when (or (numpy.ma.is-masked block) (not-in kind "fiu") (and (!= kind "f") (is-inexact block)))
    (return (list (map array-field names block.T))))
  (setv finite (not (.any (numpy.isinf block)))
        floats block
        step (max 64 (// BLOCK (max 1 (len names)))))
  (when (or (!= block.dtype float) (and to-learn (> block.size BLOCK) (not block.flags.f-contiguous)))
    (setv floats (numpy.empty block.shape :order "F"))
    (for [start (range 0 (len block) step)]
      (setv (cut floats start (+ start step)) (cut block start (+ start step)))))
  (lfor [name column array] (zip names floats.T block.T :strict True)
        (Field name (Numbers column (partial factor-array array) :finite finite))))

(defn #^ Field array-field [#^ str name #^ Array array]
  (setv kind array.dtype.kind)
  (cond
    (= kind "c") (unusable name (len array) array.tolist "holds complex numbers. Complex data not supported")
    (numpy.ma.isMaskedArray array)
      (if (in kind "fMm")
        (array-field name (.filled array (array.dtype.type (if (= kind "f") "nan" "NaT"))))
        (object-field name (.tolist array)))
    (in kind "fiu") (number-field name array (fn [] (Field name (factor-array array))))
    (in kind "Mm") (time-field name array (fn [] (object-field name (list array))))
    (in kind "bU") (Field name (factor-array array))
    (and (= kind "O") (shares-objects array))
      (let [[firsts codes] (first-seen (numpy.frombuffer (.tobytes array) numpy.intp))
            field (object-field name (.tolist (.take array firsts)))]
        (match field.column
          (Cells distinct places) (Field name (Cells distinct (.take places codes)))
          _ (object-field name (.tolist array))))
    True (objects-or-numbers name array)))

(defn #^ Cells factor-array [#^ Array array]
  (let [[firsts codes] (first-seen array)]
    (Cells (lfor cell (.tolist (.take array firsts)) (when (= cell cell) cell)) codes)))

(defn #^ bool shares-objects [#^ Array objects]
  "Whether a long column has the same few strings over and over, which their addresses tell apart quicker than their text."
  (let [sample (.tolist (cut objects SAMPLE))]
    (and (> (len objects) SAMPLE) (in str (map type sample)) (< (len (set (map id sample))) (/ SAMPLE 4)))))

(defn #^ Field number-field
  [#^ str name #^ Array array #^ "Callable[[], Field]" exact #^ bool [whole False] #^ Array [arrow None]]
  "`array` as floats, unless it is of `whole` numbers too large for those. Up to four bytes, they always fit."
  (setv integers (in array.dtype.kind "iu"))
  (if (and (or whole integers) (> array.itemsize 4) (is-inexact array))
    (exact)
    (Field name (Numbers (.astype array float :copy False) (fn [] (as-cells (. (exact) column)))
                         :finite integers :arrow arrow))))

(defn #^ bool is-inexact [#^ Array array]
  (bool (or (>= (numpy.fmax.reduce array None :initial 0) EXACT) (<= (numpy.fmin.reduce array None :initial 0) (- EXACT)))))

(defn #^ Field time-field [#^ str name #^ Array array #^ "Callable[[], Field]" exact]
  "An `array` of NumPy's instants or durations."
  (setv seconds (/ (.view (.astype array f"{array.dtype.kind}8[us]" :copy False) numpy.int64) 1e6)
        (get seconds (numpy.isnat array)) numpy.nan)
  ;; As text, instants that differ only by nanoseconds get the error that they get in a file.
  (if (and (= array.dtype "M8[ns]") (.any (% (.view array numpy.int64) 1000))
           (< (len (numpy.unique seconds)) (len (numpy.unique array))))
    (array-field name (numpy.where (numpy.isnat array) "" (.astype array str)))
    (Field name (Numbers seconds (fn [] (as-cells (. (exact) column)))
                         :kind (if (= array.dtype.kind "M") "datetime" "duration") :finite True))))

(defn #^ Field objects-or-numbers [#^ str name #^ Array array]
  "An array of objects may still hold a column of nothing but numbers."
  (setv cells (.tolist array))
  (with [(suppress OverflowError)]
    (when (and cells (in (type (get cells 0)) #(float int)) (<= (set (map type cells)) #{float int}))
      (return (number-field name (.astype array float) (partial object-field name cells) True))))
  (object-field name cells))

(defn #^ Field object-field [#^ str name #^ "list[Cell]" cells]
  (match (python-field name cells)
    (Field :column (Cells distinct codes)) (Field name (Cells distinct (numpy.fromiter codes numpy.intp (len codes))))
    field field))
