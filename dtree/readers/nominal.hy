"Nominal and ordered columns: their values, and each row's position among those."

(import collections.abc [Collection Hashable Sequence]
        datetime [date time timedelta]
        math [nan]
        dtree.data.dataset [Attribute Column encode spread]
        dtree.data.reading [BLANKS GAPS Reading likeness text-value truth truth-codes]
        dtree.readers.table [Cell Cells Quoted Table as-cells first-row row-error shown])


(defn #^ Cell nominal-value [#^ Cell cell #^ bool [is-target False]]
  "A date is its text, and so are bytes, unless they are to be predicted."
  (cond
    (isinstance cell #(Quoted date time timedelta)) (str cell)
    (and (isinstance cell bytes) (not is-target)) (text-value cell)
    True cell))

(defn #^ "tuple[Attribute, Column]" nominal-column
  [#^ Table table #^ int at #^ "Collection[Cell]" marks #^ "Collection[Cell]" bare * #^ bool verbatim #^ bool is-target]
  "The `marks` are unknown, but for the `bare` ones where they are quoted."
  (defn #^ "list[Cell]" values-of [#^ "Sequence[Cell]" cells]
    (lfor cell cells (cond
                       (and (in cell marks) (not (and (isinstance cell Quoted) (in cell bare)))) None
                       (is (type cell) str) cell
                       True (nominal-value cell is-target))))
  (setv name (get table.names at)
        column (as-cells (get table.columns at))
        declared (values-of (or (.get table.declared at) #()))
        cells (values-of column.distinct)
        [values codes] (encode (if (or declared verbatim) cells (one-spelling cells)) [None] declared))
  (when (and declared (not (.issuperset (set declared) values)))
    (raise (undeclared-error table name column (next (gfor value values :if (not-in value declared) value)))))
  #((Attribute name values)
    (if (and (not is-target) (is-coded column codes (len values))) column.codes (spread codes column.codes))))

(defn #^ bool is-coded [#^ Cells column #^ "list[float]" codes #^ int size]
  "Whether an array's own codes will do, as a categorical's with no nulls."
  (and (not (isinstance column.codes list))
       (= (cut codes size) (list (range size)))
       (or (= (len codes) size) (= (cut column.distinct size None) [None]))
       (bool (<= 0 (.min column.codes :initial 0) (.max column.codes :initial 0) (- size 1)))))

(defn #^ "list[Cell]" one-spelling [#^ "list[Cell]" cells]
  "`cells` with TRUE, yes and 1 spelled as the first of them, if all are booleans. Single letters may be anything."
  (setv #^ "dict[bool | None, Cell]" first {})
  (if (all (gfor cell cells (or (is cell None) (and (is-not (truth cell) None) (not-in (.lower (str cell)) ["t" "f" "y" "n"])))))
    (lfor cell cells (.setdefault first (truth cell) cell))
    cells))

(defn #^ Exception undeclared-error [#^ Table table #^ str name #^ Cells column #^ Cell cell]
  (row-error table (first-row (._replace column :distinct (list (map nominal-value column.distinct))) (nominal-value cell))
             f"{(shown cell)} is not among the declared values of {name !r}"))

(defn #^ "tuple[Attribute, Column]" ordered-column [#^ Table table #^ int at #^ "Sequence[Cell]" given #^ "set[Cell]" marks]
  (setv name (get table.names at)
        column (as-cells (get table.columns at))
        levels (tuple (gfor level given :if (or table.literal (not-in level BLANKS)) (nominal-value level)))
        [values codes] (recoded levels column marks table.literal (Reading)))
  (when (> (len values) (len levels))
    (raise (undeclared-error table name column (get values (len levels)))))
  #((Attribute name None "ordered" levels) (spread codes column.codes)))

(defn #^ "tuple[tuple[Cell, ...], list[float]]" recoded
  [#^ "Sequence[Cell]" known #^ Cells column #^ "set[Cell]" marks #^ bool literal #^ Reading reading]
  "The `known` values with the new ones of `column` after them, and the code of each of its distinct cells."
  (setv values (list known)
        #^ "dict[Cell, float]" codes (| (dict.fromkeys marks nan)
                                        (dfor [code value] (enumerate values)
                                              :if (or literal (not-in value BLANKS))
                                              value code))
        strangers (lfor cell column.distinct :if (not-in cell codes) cell))
  (when strangers
    (setv #^ "dict[Hashable, float]" alike (dfor [value code] (reversed (.items codes))
                                                 :if (is-not value None)
                                                 (likeness value) code)
          booleans (truth-codes known reading))
    (for [cell strangers  :setv key (likeness cell)]
      ;; NA and its like are unknown unless training had them as values, whatever the other rows hold.
      (setv (get codes cell) (.setdefault alike key (if (in key GAPS) nan (.get booleans (truth cell) (len values)))))
      (when (= (get codes cell) (len values))
        (.append values (nominal-value cell)))))
  #((tuple values) (lfor cell column.distinct (get codes cell))))
