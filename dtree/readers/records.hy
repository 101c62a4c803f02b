"Tables in Python's own terms: a list of dicts, a list of rows, or a dict of columns."

(import collections.abc [Iterable Mapping Sequence]
        datetime [date time timedelta]
        typing [Any]
        dtree.data.quoted [plain]
        dtree.support.messages [DtreeError counted]
        dtree.readers.table [Cells Options Table factor plain-names shown])

(setv SOURCE "the data")


(defn #^ Table records-table [#^ Any source #^ Options options]
  (cond
    (not (is-sequence source))
      (raise (DtreeError f"cannot read {(shown source)}; give a path, a list of rows, a dict of columns or a data frame"))
    (not (isinstance source Mapping)) (rows-table (list source) options.expected)
    (any (map is-sequence (.values source))) (columns-table source)
    True (rows-table [source] options.expected)))

(defn #^ bool is-sequence [#^ object thing]
  (and (isinstance thing Iterable) (not (isinstance thing #(str bytes)))))

(defn #^ Table columns-table [#^ (get Mapping #(Any Any)) source]
  (let [columns (dfor [name cells] (.items source) name (if (is-sequence cells) (list cells) [cells]))
        size (max (map len (.values columns)))]
    (for [[name cells] (.items columns)  :if (!= (len cells) size)]
      (raise (DtreeError f"{SOURCE}: column {name !r} has {(counted (len cells) "value")}, but another has {size}")))
    (Table SOURCE (lfor name columns (str name)) (lfor [name cells] (.items columns) (python-column name cells)) size)))

(defn #^ Table rows-table [#^ (get list Any) rows #^ (get Sequence str) expected]
  "A key that only some dicts have is unknown in the others."
  (when (not rows)
    (return (Table SOURCE (list expected) (lfor _ expected (factor [])) 0)))
  (setv keyed (hasattr (get rows 0) "keys"))
  (for [[number row] (enumerate rows 1)  :if (or (not (is-sequence row)) (!= keyed (hasattr row "keys")))]
    (raise (DtreeError f"{SOURCE}, row {number}: rows must all be dicts or all be lists of values, not {(shown row)}")))
  (when keyed
    (setv names (dict.fromkeys (gfor row rows name (.keys row) name)))
    (return (Table SOURCE (lfor name names (str name))
                   (lfor name names (python-column name (lfor row rows (.get row name))))
                   (len rows))))
  (setv rows (lfor row rows (list row))
        width (len (get rows 0)))
  (for [[number row] (enumerate rows 1)  :if (!= (len row) width)]
    (raise (DtreeError f"{SOURCE}, row {number}: this row has {(counted (len row) "value")}, but the first has {width}")))
  (Table SOURCE (plain-names width) (list (map python-column (plain-names width) (zip #* rows :strict True))) (len rows)
         :named False))

(defn #^ Cells python-column [#^ object name #^ (get Sequence Any) cells]
  (try
    (setv column (factor cells))
    (Cells (lfor cell column.distinct (own-value cell name)) column.codes)
    (except [TypeError]
      (raise (nested-error name) :from None))))

(defn #^ DtreeError nested-error [#^ object name]
  (DtreeError f"{SOURCE}: column {name !r} holds lists or dicts, but a cell must be a string or a number"))

(defn #^ Any own-value [#^ Any cell #^ object name]
  "`cell` as a value of Python's own, not Hy's or NumPy's. A date is text, and every kind of NaN is None."
  (setv kind (type cell)
        value (cond
                (in kind #(str int float bool)) cell
                (in kind.__name__ #("NAType" "NaTType")) None
                (isinstance cell #(date time timedelta)) (str cell)
                True (plain cell)))
  (when (isinstance value list)
    (raise (nested-error name)))
  (when (= value value)
    value))
