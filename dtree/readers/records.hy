"Tables in Python's own terms: a list of dicts, a list of rows, or a dict of columns."

(import collections.abc [Collection Iterable Mapping]
        dtree.support.messages [DtreeError counted]
        dtree.readers.objects [SOURCE python-column]
        dtree.readers.table [Cell Given Options Table factor plain-names shown])


(defn #^ Table records-table [#^ Given source #^ Options options]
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

(defn #^ Table columns-table [#^ "Mapping[object, Given]" source]
  (let [columns (dfor [name cells] (.items source) name (if (is-sequence cells) (cells-of cells) [cells]))
        size (max (map len (.values columns)))]
    (for [[name cells] (.items columns)  :if (!= (len cells) size)]
      (raise (DtreeError f"{SOURCE}: column {name !r} has {(counted (len cells) "value")}, but another has {size}")))
    (Table SOURCE (lfor name columns (str name)) (lfor [name cells] (.items columns) (python-column name cells)) size)))

(defn #^ Table rows-table [#^ "list[Given]" rows #^ "Collection[str]" expected]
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
  (setv rows (lfor row rows (cells-of row))
        width (len (get rows 0)))
  (for [[number row] (enumerate rows 1)  :if (!= (len row) width)]
    (raise (DtreeError f"{SOURCE}, row {number}: this row has {(counted (len row) "value")}, but the first has {width}")))
  (Table SOURCE (plain-names width) (list (map python-column (plain-names width) (zip #* rows :strict True))) (len rows)
         :named False))
