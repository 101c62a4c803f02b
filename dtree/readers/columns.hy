"From a table to a data set: each column gets a type."

(import collections.abc [Sequence]
        decimal [Decimal]
        math [isnan nan]
        numbers [Real]
        typing [NamedTuple]
        dtree.data.dataset [Attribute Column Dataset]
        dtree.data.ids [ID-NAME with-ids]
        dtree.data.reading [GAPS Reading]
        dtree.data.task [MOST-CLASSES is-measurement]
        dtree.support.messages [flag]
        dtree.readers.nominal [nominal-column ordered-column]
        dtree.readers.numerals [number]
        dtree.readers.roles [Roles weighed]
        dtree.readers.table [Cell Numbers Options Quoted Raw Table cell-error cell-list factor shown]
        dtree.readers.values [Measured as-numbers as-times chosen continuous convention days doubts is-midnights
                              measured-columns merged number-error unknown-cells words])


(defclass Typing [NamedTuple]
  "What has been settled about a table, by which each of its columns is read."
  #^ Table table
  #^ Roles roles
  #^ Reading reading
  #^ "dict[int, Measured]" measured
  ;; The decimal mark, if the user or the numbers tell it.
  #^ "str | None" decimal
  ;; The cells that are unknown: as the user says, and with the gaps that stand among numbers.
  #^ "set[Cell]" blanks
  #^ "set[Cell]" marks
  ;; The gaps that stand there without quotation marks. With them, they are values.
  #^ "set[Cell]" bare)


(defn #^ Dataset dataset [#^ Table whole #^ Roles roles #^ Options options]
  "The data set in the table `whole`."
  (setv [table weights counts] (weighed whole roles.weight roles.counts options.decimal)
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

(defn #^ Typing typing-of [#^ Table table #^ Roles roles #^ Options options]
  (setv blanks (unknown-cells options.unknown table.literal)
        measured (measured-columns (dict (enumerate table.columns))
                                   (fn [at column] (measured-column table at column roles blanks options))
                                   (= options.decimal ","))
        ;; A value that is declared stays one, whatever it means among numbers.
        declared (sfor values (.values table.declared)  gap (.intersection GAPS (or values #()))  gap)
        gaps (lfor each (.values measured)  :if (not (.isdisjoint GAPS each.column.distinct))
                   cell each.column.distinct  :if (and (in cell GAPS) (not-in cell declared))  cell)
        bare (- (sfor gap gaps :if (not (isinstance gap Quoted)) gap) blanks)
        decimal (or options.decimal (convention (.values measured) True))
        marks (tuple (dict.fromkeys [#* options.unknown #* (sorted (map str gaps))])))
  (Typing table roles
          (Reading marks
                   (= decimal ",")
                   (tuple (gfor [at each] (.items measured) :if each.in-percent (get table.names at)))
                   (or options.date-order (convention (.values measured) False))
                   (tuple (gfor [name column] (zip table.names table.columns :strict True)
                                :if (and bare (is-mixed column.distinct bare))
                                name)))
          measured decimal blanks (unknown-cells marks table.literal) bare))

(defn #^ bool is-mixed [#^ "Sequence[Cell]" cells #^ "set[Cell]" gaps]
  "Whether `gaps` stand among `cells` both with quotation marks and without."
  (= (len (sfor cell cells :if (in cell gaps) (isinstance cell Quoted))) 2))

(defn #^ "Measured | None" measured-column
  [#^ Table table #^ int at #^ Raw column #^ Roles roles #^ "set[Cell]" blanks #^ Options options]
  "The column `at` if it is declared numeric, or holds numbers, or dates or times, and nothing else."
  (setv hint (.get table.kinds at)
        declared (.get table.declared at))
  (cond
    (and (isinstance column Numbers) (not column.distinct))
      (if (= column.kind "number") (as-numbers column blanks None) (as-times column blanks None))
    (or (in at roles.ordered) (= hint "ordered") (and (is-not declared None) (not hint))) None
    True
      (let [cells (words column blanks)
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
  (when (setx pair (merged measured))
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
  (setv doubted (set (if measured (doubts measured) []))
        found (lfor value classes
                    :setv figure (when (not-in value doubted) (number value (or settled.decimal ".")))
                    (if (is figure None) nan figure))
        strays (sum (map isnan found)))
  (if (or doubted (< 0 (* 5 strays) (len classes))) (tuple found) #()))
