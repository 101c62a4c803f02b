"From a table to a data set: each column gets a type."

(import collections.abc [Collection Hashable Sequence]
        datetime [date time timedelta]
        decimal [Decimal]
        math [isnan nan]
        numbers [Real]
        typing [NamedTuple]
        dtree.data.dataset [BLANKS NA-WORDS Attribute Column Dataset Reading encode likeness spread text-value truth
                            truth-codes]
        dtree.data.ids [ID-NAME with-ids]
        dtree.data.task [MOST-CLASSES is-measurement]
        dtree.support.messages [flag]
        dtree.readers.roles [Roles weighted]
        dtree.readers.table [Cell Cells Numbers Quoted Raw RawTable ReadOptions as-cells cell-error cell-list factor
                             first-row row-error shown]
        dtree.readers.values [STRAY-SHARE Measured ambiguous-cells as-numbers as-times chosen continuous convention days
                              indistinct-pair is-midnights known-cells measured-columns number number-error
                              unknown-cells])


(defclass Typing [NamedTuple]
  "What has been settled about a table, by which each of its columns is read."
  #^ RawTable table
  #^ Roles roles
  #^ Reading reading
  #^ "dict[int, Measured]" measured
  ;; The decimal mark, if the user or the numbers tell it.
  #^ "str | None" decimal
  ;; The cells that are unknown: as the user says, and with NA and its like where those stand among numbers.
  #^ "set[Cell]" blanks
  #^ "set[Cell]" marks
  ;; Those that stand there without quotation marks. With them, they are values.
  #^ "set[Cell]" bare)


(defn #^ Dataset typed-dataset [#^ RawTable whole #^ Roles roles #^ ReadOptions options]
  "The data set in the table `whole`."
  (setv [table weights counts] (weighted whole roles.weight roles.counts options.decimal)
        settled (typing-of table roles options)
        others #{roles.target roles.label roles.weight roles.counts #* roles.ignored}
        typed (dfor at (range (len table.names))  :if (not-in at others)  at (attribute-column settled at))
        [target classes amounts] (target-column settled)
        labels (if (is roles.label None) table.labels (get table.columns roles.label))
        first (get table.names 0))
  (with-ids (Dataset (lfor [attribute _] (.values typed) attribute) target (lfor [_ column] (.values typed) column) classes
                     :weights weights :counts counts :amounts amounts :reading settled.reading
                     :declared (frozenset (gfor [at values] (.items table.declared) :if values (get table.names at)))
                     :labels (when labels (cell-list labels)))
            (lfor at roles.kept (get table.names at))
            ;; An array's first column is a feature like any other, but a file's is often its row number.
            (cond  table.indexed {first "index"}  (or table.named (= first "x0")) {}  True {first "case"})))

(defn #^ Typing typing-of [#^ RawTable table #^ Roles roles #^ ReadOptions options]
  (setv blanks (unknown-cells options.unknown table.literal)
        measured (measured-columns (dict (enumerate table.columns))
                                   (fn [at column] (measured-column table at column roles blanks options))
                                   (= options.decimal ","))
        ;; A value that is declared stays one, whatever it means among numbers.
        declared (sfor values (.values table.declared)  value (or values #())  :if (in value NA-WORDS)  value)
        na-cells (lfor each (.values measured)  :if (not (.isdisjoint NA-WORDS each.column.distinct))
                   cell each.column.distinct  :if (and (in cell NA-WORDS) (not-in cell declared))  cell)
        bare (- (sfor cell na-cells :if (not (isinstance cell Quoted)) cell) blanks)
        decimal (or options.decimal (convention (.values measured) True))
        marks (tuple (dict.fromkeys [#* options.unknown #* (sorted (map str na-cells))])))
  (Typing table roles
          (Reading marks
                   (= decimal ",")
                   (tuple (gfor [at each] (.items measured) :if each.in-percent (get table.names at)))
                   (or options.date-order (convention (.values measured) False))
                   (tuple (gfor [name column] (zip table.names table.columns :strict True)
                                :if (and bare (is-mixed column.distinct bare))
                                name)))
          measured decimal blanks (unknown-cells marks table.literal) bare))

(defn #^ bool is-mixed [#^ "Sequence[Cell]" cells #^ "set[Cell]" marks]
  "Whether `marks` stand among `cells` both with quotation marks and without."
  (= (len (sfor cell cells :if (in cell marks) (isinstance cell Quoted))) 2))

(defn #^ "Measured | None" measured-column
  [#^ RawTable table #^ int at #^ Raw column #^ Roles roles #^ "set[Cell]" blanks #^ ReadOptions options]
  "The column `at` if it is declared numeric, or holds numbers, or dates or times, and nothing else."
  (setv hint (.get table.kinds at)
        declared (.get table.declared at))
  (cond
    (and (isinstance column Numbers) (not column.distinct))
      (if (= column.kind "number") (as-numbers column blanks None) (as-times column blanks None))
    (or (in at roles.ordered) (= hint "ordered") (and (is-not declared None) (not hint))) None
    True
      (let [cells (known-cells column blanks)
            numeric (and (in at table.declared) (not hint))
            numbers (when (or numeric (and cells (not hint) (or table.line (all (map is-measure cells)))))
                      (as-numbers column blanks options.decimal))]
        (cond
          (or numbers numeric (not cells) (isinstance column Numbers)) numbers
          (or roles.all-nominal (in at roles.ignored) (in at roles.nominal) (in at [roles.target roles.label])) None
          True (as-times column blanks (if (in hint [None "datetime"]) options.date-order hint))))))

(defn #^ bool is-measure [#^ object cell]
  (and (not (isinstance cell #(str bool))) (isinstance cell #(float int Real Decimal))))

(defn #^ "tuple[Attribute, Column]" attribute-column [#^ Typing settled #^ int at]
  (setv table settled.table
        roles settled.roles
        name (get table.names at)
        measured (.get settled.measured at)
        levels (or (.get roles.ordered at) (and (= (.get table.kinds at) "ordered") (.get table.declared at))))
  (cond
    (or (in at roles.nominal) (and roles.all-nominal (not-in at roles.ordered))) (as-nominal settled at)
    levels (ordered-column table at levels settled.marks)
    measured (continuous-column settled at measured)
    (is (.get table.declared at #()) None) (raise (number-error table name (get table.columns at) settled.marks))
    True (as-nominal settled at)))

(defn #^ "tuple[Attribute, Column]" as-nominal [#^ Typing settled #^ int at]
  "In a column of text that the user calls nominal, NA is a value like any other."
  (let [named (in at settled.roles.nominal)]
    (nominal-column settled.table at (if (and named (not-in at settled.measured)) settled.blanks settled.marks) settled.bare
                    :verbatim (or named settled.roles.all-nominal) :is-target (= at settled.roles.target))))

(defn #^ "tuple[Attribute, Column]" continuous-column [#^ Typing settled #^ int at #^ Measured measured]
  (setv name (get settled.table.names at))
  (when (setx pair (indistinct-pair measured))
    (when (ID-NAME.search name)
      (return (as-nominal settled at)))
    (raise (cell-error settled.table name measured.column (get pair 1)
                       (+ f"which is too long to tell from {(shown (get pair 0))}: a number keeps about 16 digits; "
                          "round the column or subtract its least value, "
                          f"or give {(flag "nominal" name)} or {(flag "ignore" name)}"))))
  (let [floats (continuous settled.table name measured
                           (if (= measured.kind "number") settled.decimal settled.reading.date-order) settled.marks)]
    (if (and (= measured.kind "datetime") (is-midnights floats))
      #((Attribute name None "date") (days floats))
      #((Attribute name None measured.kind) floats))))

(defn #^ "tuple[Attribute, Column, tuple[float, ...] | None]" target-column [#^ Typing settled]
  "The target as classes, with their amounts for `dtree.data.task`. A frame's measurements stay as they are."
  (setv at settled.roles.target
        column (get settled.table.columns at)
        measured (.get settled.measured at)
        classes-only (or (in at settled.roles.nominal) (in at settled.roles.ordered)
                         (is-not (.get settled.table.declared at) None)))
  ;; About a thousand rows, evenly spaced, tell measurements from classes.
  (when (and measured (not classes-only) (isinstance column Numbers) (= column.kind "number") (not column.distinct)
             (or settled.roles.regress (is-measurement (cut column.floats None None (+ (// settled.table.size 1000) 1)))))
    (return #(#* (continuous-column settled at measured) (when settled.roles.regress #()))))
  (setv [target classes] (as-nominal settled at))
  #(target classes (if classes-only #() (amounts-of settled target.known))))

(defn #^ "tuple[float, ...]" amounts-of [#^ Typing settled #^ "Sequence[Cell]" classes]
  "The number that each of `classes` is. A few among many may be stray words or in doubt, and are NaN."
  (when (not (or settled.table.line (all (map is-measure classes))))
    (return #()))
  (setv measured (as-numbers (factor classes) #() None)
        choice (when measured (chosen measured settled.decimal)))
  (when (and measured choice)
    (return (tuple (gfor value classes (.get (get measured.readings choice) value nan)))))
  (when (<= (len classes) MOST-CLASSES)
    (return #()))
  (setv ambiguous (set (if measured (ambiguous-cells measured) []))
        found (lfor value classes
                    :setv figure (when (not-in value ambiguous) (number value (or settled.decimal ".")))
                    (if (is figure None) nan figure))
        strays (sum (map isnan found)))
  (if (or ambiguous (and strays (< (/ strays (len classes)) STRAY-SHARE))) (tuple found) #()))


;;; Nominal and ordered columns: their values, and each row's position among those

(defn #^ Cell nominal-value [#^ Cell cell #^ bool [is-target False]]
  "A date is its text, and so are bytes, unless they are to be predicted."
  (cond
    (isinstance cell #(Quoted date time timedelta)) (str cell)
    (and (isinstance cell bytes) (not is-target)) (text-value cell)
    True cell))

(defn #^ "tuple[Attribute, Column]" nominal-column
  [#^ RawTable table #^ int at #^ "Collection[Cell]" marks #^ "Collection[Cell]" bare * #^ bool verbatim #^ bool is-target]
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

(defn #^ Exception undeclared-error [#^ RawTable table #^ str name #^ Cells column #^ Cell cell]
  (row-error table (first-row (._replace column :distinct (list (map nominal-value column.distinct))) (nominal-value cell))
             f"{(shown cell)} is not among the declared values of {name !r}"))

(defn #^ "tuple[Attribute, Column]" ordered-column [#^ RawTable table #^ int at #^ "Sequence[Cell]" given #^ "set[Cell]" marks]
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
        unseen (lfor cell column.distinct :if (not-in cell codes) cell))
  (when unseen
    (setv #^ "dict[Hashable, float]" alike (dfor [value code] (reversed (.items codes))
                                                 :if (is-not value None)
                                                 (likeness value) code)
          booleans (truth-codes known reading))
    (for [cell unseen  :setv key (likeness cell)]
      ;; NA and its like are unknown unless training had them as values, whatever the other rows hold.
      (setv (get codes cell) (.setdefault alike key (if (in key NA-WORDS) nan (.get booleans (truth cell) (len values)))))
      (when (= (get codes cell) (len values))
        (.append values (nominal-value cell)))))
  #((tuple values) (lfor cell column.distinct (get codes cell))))
