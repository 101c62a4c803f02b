"Python's own values as a table's cells."

(import collections.abc [Sequence]
        dtree.data.quoted [plain]
        dtree.support.messages [DtreeError]
        dtree.readers.table [Cell Cells factor])

(setv SOURCE "the data")


(defn #^ Cells python-column [#^ object name #^ "Sequence[Cell]" cells]
  (try
    (setv column (factor cells))
    (Cells (lfor cell column.distinct (own-value cell name)) column.codes)
    (except [TypeError]
      (raise (nested-error name) :from None))))

(defn #^ DtreeError nested-error [#^ object name]
  (DtreeError f"{SOURCE}: column {name !r} holds lists or dicts, but a cell must be a string or a number"))

(defn #^ Cell own-value [#^ Cell cell #^ object name]
  "`cell` as a value of Python's own, not Hy's or NumPy's. Every kind of NaN is None."
  (setv kind (type cell)
        value (cond
                (in kind #(str int float bool)) cell
                (in kind.__name__ #("NAType" "NaTType")) None
                (in kind.__name__ #("datetime64" "timedelta64")) (.item (.astype cell f"{kind.__name__}[us]"))
                True (plain cell)))
  (when (isinstance value list)
    (raise (nested-error name)))
  (when (= value value)
    value))
