"Tables in Python's own terms: a list of dicts, a list of rows, a dict of columns, or a data set."

(import collections.abc [Callable Collection Iterable Mapping Sequence]
        math [nan]
        dtree.data.dataset [Attribute Column Dataset as-list]
        dtree.data.kinds [cut-value]
        dtree.data.quoted [plain]
        dtree.support.messages [DtreeError counted]
        dtree.readers.table [Cell Cells Field Given Numbers RawTable ReadOptions RowError factor plain-names shown])

(setv SOURCE "the data"
      NESTED "holds lists or dicts, but a cell must be a string or a number")


(defn #^ RawTable records-table [#^ Given source #^ ReadOptions options]
  (cond
    (not (is-sequence source))
      (raise (DtreeError f"cannot read {(shown source)}; give a path, a list of rows, a dict of columns or a data frame"))
    (not (isinstance source Mapping)) (rows-table (list source) options.expected)
    (any (map is-sequence (.values source))) (columns-table source)
    True (rows-table [source] options.expected)))

(defn #^ bool is-sequence [#^ object thing]
  (and (isinstance thing Iterable) (not (isinstance thing #(str bytes)))))

(defn #^ "list[Cell]" cells-of [#^ Given cells]
  "A masked array's hidden cells are unknown."
  (if (hasattr cells "filled")
    (lfor cell cells (when (not (hasattr cell "mask")) cell))
    (list cells)))

(defn #^ RawTable columns-table [#^ "Mapping[object, Given]" source]
  (let [columns (dfor [name cells] (.items source) name (if (is-sequence cells) (cells-of cells) [cells]))
        size (max (map len (.values columns)))]
    (for [[name cells] (.items columns)  :if (!= (len cells) size)]
      (raise (DtreeError f"{SOURCE}: column {name !r} has {(counted (len cells) "value")}, but another has {size}")))
    (RawTable SOURCE (list (map python-field columns (.values columns))) size)))

(defn #^ RawTable rows-table [#^ "list[Given]" rows #^ "Collection[str]" expected]
  "A key that only some dicts have is unknown in the others."
  (when (not rows)
    (return (RawTable SOURCE (lfor name expected (Field name (factor []))) 0)))
  (setv keyed (hasattr (get rows 0) "keys"))
  (for [[number row] (enumerate rows 1)  :if (or (not (is-sequence row)) (!= keyed (hasattr row "keys")))]
    (raise (DtreeError f"{SOURCE}, row {number}: rows must all be dicts or all be lists of values, not {(shown row)}")))
  (when keyed
    (setv names (dict.fromkeys (gfor row rows name (.keys row) name)))
    (return (RawTable SOURCE (lfor name names (python-field name (lfor row rows (.get row name)))) (len rows))))
  (setv rows (lfor row rows (cells-of row))
        width (len (get rows 0)))
  (for [[number row] (enumerate rows 1)  :if (!= (len row) width)]
    (raise (DtreeError f"{SOURCE}, row {number}: this row has {(counted (len row) "value")}, but the first has {width}")))
  (RawTable SOURCE (list (map python-field (plain-names width) (zip #* rows :strict True))) (len rows) :named False))

(defn #^ Field python-field [#^ object name #^ "Sequence[Cell]" cells]
  (try
    (setv [distinct codes] (factor cells))
    (Field (str name) (Cells (list (map own-value distinct)) codes))
    (except [TypeError]
      (unusable (str name) (len cells) (fn [] cells) NESTED))))

(defn #^ Field unusable [#^ str name #^ int size #^ "Callable[[], Iterable[Cell]]" cells #^ str cause]
  "A column that can only be written out again, as text."
  (Field name (Numbers (* [nan] size) (fn [] (factor (lfor cell (cells) (when (is-not cell None) (str cell))))))
         :fault (RowError None f"column {name !r} {cause}")))

(defn #^ Cell own-value [#^ Cell cell]
  "`cell` as a value of Python's own, not Hy's or NumPy's. Every kind of NaN is None."
  (setv kind (type cell)
        value (cond
                (in kind #(str int float bool)) cell
                (in kind.__name__ #("NAType" "NaTType")) None
                (in kind.__name__ #("datetime64" "timedelta64")) (.item (.astype cell f"{kind.__name__}[us]"))
                True (plain cell)))
  (when (isinstance value list)
    (raise (TypeError NESTED)))
  (when (= value value)
    value))


;;; A data set as a table again, to be coded for another model

(defn #^ RawTable dataset-table [#^ Dataset data]
  (RawTable "the data set"
            (lfor [attribute column] (zip [#* data.attributes data.target] [#* data.columns data.classes] :strict True)
                  (Field attribute.name (raw-column attribute column data)))
            (len data) :literal True :classed True
            :labels (when (is-not data.labels None) (Field "" (factor data.labels)))))

(defn #^ "Cells | Numbers" raw-column [#^ Attribute attribute #^ Column column #^ Dataset data]
  (setv in-percent (in attribute.name data.reading.percents))
  (defn #^ Cell cell [#^ float code]
    (cond
      (not attribute.continuous) (get attribute.known (int code))
      in-percent (.replace f"{code}%" "." (if data.reading.decimal-commas "," "."))
      True (cut-value attribute code)))
  (defn #^ Cells cells []
    (let [[codes rows] (factor (lfor code (as-list column) (when (= code code) code)))]
      (Cells (lfor code codes (when (is-not code None) (cell code))) rows)))
  (if (and attribute.continuous (= attribute.kind "number") (not (or in-percent (isinstance column list))))
    (Numbers column cells :finite True)
    (cells)))
