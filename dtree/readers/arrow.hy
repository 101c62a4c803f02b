"Arrow's arrays as a table's columns, and Parquet files as Arrow's tables."

(import pyarrow
        pyarrow [types]
        dtree.support.messages [DtreeError]
        dtree.readers.arrays [coded number-column object-column time-column]
        dtree.readers.objects [nested-error]
        dtree.readers.table [Array Cells Declared Raw])


(defn #^ Array parquet-file [#^ str path]
  (import pyarrow [parquet])
  (try
    ;; Given a name, pyarrow would also follow a URL.
    (with [file (open path "rb")]
      (return (.read (parquet.ParquetFile file))))
    (except [error #(OSError pyarrow.ArrowException)]
      (raise (DtreeError f"{path}: {(or (getattr error "strerror" None) f"this is no sound Parquet file: {error}")}")
             :from None))))

(defn #^ "tuple[Raw, Declared, bool]" arrow-column [#^ str name #^ Array chunks]
  "The column, its declared values if it has any, and whether they are in order."
  (setv array (if (isinstance chunks pyarrow.ChunkedArray) (.combine-chunks chunks) chunks)
        kind array.type)
  (defn #^ Cells cells []
    (try (dictionary-cells name (.dictionary-encode array))
         (except [pyarrow.ArrowNotImplementedError] (object-column name (.to-pylist array)))))
  (defn #^ Array as-numpy [#^ Array values]
    (.to-numpy values :zero-copy-only False))
  (when (types.is-nested kind)
    (raise (nested-error name)))
  (when (types.is-dictionary kind)
    (setv column (dictionary-cells name array))
    (return #(column (tuple (gfor value column.distinct :if (is-not value None) value)) kind.ordered)))
  #((cond
      (or (types.is-floating kind) (types.is-integer kind)) (number-column (as-numpy array) cells (types.is-integer kind))
      (types.is-decimal kind) (number-column (as-numpy (.cast (.cast array "string") "float64")) cells True)
      (or (types.is-timestamp kind) (types.is-date kind) (types.is-duration kind)) (time-column (as-numpy array) cells)
      True (cells))
    None False))

(defn #^ Cells dictionary-cells [#^ str name #^ Array array]
  (coded name (.to-pylist array.dictionary) (.to-numpy (.fill-null (.cast array.indices "int32") -1))))
