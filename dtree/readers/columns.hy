"From a table to a data set: each column gets the role that the user gave it, and a type."

(import collections.abc [Hashable Iterable Mapping Sequence]
        contextlib [suppress]
        csv
        datetime [date time timedelta]
        decimal [Decimal]
        math [isfinite isnan nan]
        numbers [Real]
        operator [mul]
        typing [TypeAlias]
        dtree.data.arithmetic [each rows-where total]
        dtree.data.dataset [BLANKS NA-WORDS Attribute Column Dataset Reading encode likeness name-and-value picked spread
                            text-value truth truth-codes]
        dtree.data.ids [ID-NAME KEY-NAME is-repeated-id with-ids]
        dtree.data.task [MOST-CLASSES is-measurement]
        dtree.support.messages [DtreeError flag listed position]
        dtree.readers.table [Cell Cells Field Given Numbers Quoted RawTable ReadOptions RowError Stamp as-cells cell-list
                             factor located shown take]
        dtree.readers.values [ORDERS STRAY-SHARE Measured ambiguous-cells as-numbers as-times chosen continuous convention
                              days indistinct-pair is-midnights known-cells measured-columns number number-error
                              unknown-cells])

(setv #^ TypeAlias Typed "tuple[Attribute, Column]")


;;; Roles

(defn #^ "list[Given]" several [#^ Given names]
  "A lone name stands for a list of one."
  (cond
    (is names None) []
    (and (isinstance names Iterable) (not (isinstance names str))) (list names)
    True [names]))

(defn #^ str column-named [#^ RawTable table #^ Given name #^ str option]
  "The column `name`, or the one of that number where the table has no header."
  (setv text (str name)
        names table.names)
  (if (and (not table.named) (not-in text names) (in text (map str (range 1 (+ (len names) 1)))))
    (get names (- (int text) 1))
    (try (get names (position (if (getattr name "shape" None) name text) names "column"))
         (except [error DtreeError]
           (raise (DtreeError f"{table.source}: for {(flag option)}, {error}") :from None)))))

(defn #^ "set[str]" columns-named [#^ RawTable table #^ Given names #^ str option]
  "One of `names` such as a,b names several columns, unless one is called just that."
  (setv known (set table.names))
  (sfor name (map str (several names))
        part (if (in name known) [name] (map str.strip (.split name ",")))
        (if (in part known) part (column-named table part option))))

(defn #^ "dict[str, tuple[Cell, ...]]" orders-of [#^ RawTable table #^ Given ordered]
  "Each column's levels, from a dict or from texts such as size=s,m,l."
  (setv orders {})
  (for [[name given] (if (isinstance ordered Mapping)
                       (.items ordered)
                       (gfor text (several ordered) (name-and-value (str text) table.names)))]
    (setv levels (if (isinstance given str)
                   (lfor row (csv.reader (.splitlines given) :skipinitialspace True)  level row  (.strip level))
                   (several given))
          (get orders (column-named table name "ordered")) (tuple levels))
    (when (or (< (len levels) 2) (< (len (set levels)) (len levels)) (in "" levels))
      (raise (DtreeError (+ f"give the values of {name !r} from least to greatest, each once, "
                            f"as in {(flag "ordered" "size=s,m,l")}")))))
  orders)

(defn #^ RawTable with-types [#^ RawTable table #^ Given nominal #^ Given ordered #^ Given keep]
  (setv every (and (in "all" (several nominal)) (not-in "all" table.names))
        named (columns-named table (lfor name (several nominal) :if (not (and every (= name "all"))) name) "nominal")
        orders (orders-of table ordered)
        kept (columns-named table keep "keep"))
  (._replace table :fields (lfor field table.fields
                                 (._replace field :levels (.get orders field.name #()) :kept (in field.name kept)
                                            :nominal (cond  (in field.name named) "named"  every "all"  True "")))))

(defn #^ RawTable with-sides [#^ RawTable table #^ Given label #^ Given weight #^ Given count]
  "`table` with those columns set aside. Where the format has its own labels or weights, any other name means these."
  (setv sides (dfor [role name own] [#("label" label table.labels) #("weight" weight table.weights)
                                     #("count" count table.weights)]
                    :if (and (is-not name None) (or (is own None) (in name table.names)))
                    role (get table.fields (.index table.names (column-named table name role)))))
  (when (and (in "weight" sides) (is (get sides "weight") (.get sides "count")))
    (raise (DtreeError (+ f"{table.source}: {(. sides ["weight"] name) !r} cannot be given to "
                          f"both {(flag "weight")} and {(flag "count")}"))))
  (._replace table :labels (.get sides "label" table.labels) :weights (.get sides "weight" table.weights)
             :counts (.get sides "count")))

(defn #^ RawTable with-roles [#^ RawTable table #^ Given target #^ Given ignore]
  "The target is by default the last column that has no other role."
  (setv roles (| (dfor side [table.labels table.weights table.counts] :if side side.name "side")
                 (dict.fromkeys (columns-named table ignore "ignore") "ignore"))
        name (if (is target None)
               (next (gfor name (reversed table.names) :if (not-in name roles) name) (get table.names 0))
               (column-named table target "target")))
  (when (!= (.setdefault roles name "target") "target")
    (raise (DtreeError (+ f"{table.source}: {name !r} cannot be the class or number to predict, "
                          f"and also be given to one of {(listed (map flag ["ignore" "label" "weight" "count"]))}"))))
  (._replace table :fields (lfor field table.fields (._replace field :role (.get roles field.name "attribute")))))


;;; Weights

(defn #^ "tuple[RawTable, Column, Column]" weighted [#^ RawTable table #^ "str | None" decimal]
  "`table` without its rows of weight 0, their weights times their counts, and the counts.
  A format's own weights are counts if they are whole numbers."
  (when (not (or table.weights table.counts))
    (return #(table None None)))
  (with [(located table)]
    (setv [given counts] (lfor [field name] [#(table.weights "weight") #(table.counts "count")]
                               (when field (column-weights (._replace field :name name) table decimal)))
          weights (cond  (is given None) counts  (is counts None) given  True (each mul counts given)))
    (when (not (isfinite (total abs weights)))
      (raise (RowError 0 "the weights add up to infinity"))))
  (when (and table.weights (not table.weights.name) (not (len (fractions given))))
    (setv counts weights))
  (setv rows (rows-where abs weights)
        line table.line)
  (defn #^ Field taken [#^ Field field]
    (._replace field :column (take field.column rows)))
  (when (= (len rows) 0)
    (raise (DtreeError f"{table.source}: every weight is zero")))
  (if (= (len rows) table.size)
    #(table weights counts)
    #((._replace table :fields (list (map taken table.fields)) :size (len rows) :labels (and table.labels (taken table.labels))
                 :line (and line (fn [row] (line (get rows row)))))
      (picked weights rows) (picked counts rows))))

(defn #^ Column fractions [#^ Column weights]
  (rows-where (fn [weight] (% weight 1)) weights))

(defn #^ Column column-weights [#^ Field given #^ RawTable table #^ "str | None" decimal]
  "Each row's weight or count, which must be a number from 0 up."
  (setv marks (unknown-cells #())
        field (if (. (.checked given) cells) (.spelled given) given)
        measured (as-numbers field marks decimal))
  (when (is measured None)
    (raise (number-error field marks decimal)))
  (when (ambiguous-cells measured)
    (setv decimal (convention (filter None (gfor other table.fields (as-numbers other marks None))) True)))
  (setv weights (continuous measured decimal marks)
        counts (= field.name "count"))
  (for [row [#* (rows-where (fn [weight] (| (< weight 0) (!= weight weight))) weights) #* (if counts (fractions weights) [])]]
    (raise (RowError row (+ f"the {field.name} is {(shown (get (cell-list field.column) row))}, but must be a "
                            (if counts
                              f"whole number from 0 up; {(flag "weight" "NAME")} takes fractions"
                              "number from 0 up")))))
  weights)


;;; Types

(defn #^ Dataset typed-dataset [#^ RawTable whole #^ ReadOptions options]
  "The data set in the table `whole`, whose columns have their roles."
  (setv [table weights counts] (weighted whole options.decimal)
        settled (Typing table options)
        first (. table fields [0] name)
        #^ "list[Typed]" keys [])
  (for [field table.fields  :if (and (in field.role ["ignore" "side"]) (KEY-NAME.search field.name) (not field.kept))]
    ;; A column that is not used is not judged.
    (with [(suppress RowError DtreeError)]
      (.append keys (.attribute settled (.checked field)))))
  (with [(located table)]
    (setv typed (lfor field table.fields :if (= field.role "attribute") (.attribute settled (.checked field)))
          [target classes amounts] (.target settled (.checked table.target))))
  (with-ids (Dataset (lfor [attribute _] typed attribute) target (lfor [_ column] typed column) classes
                     :weights weights :counts counts :amounts amounts :reading settled.reading
                     :declared (frozenset (gfor field table.fields :if field.values field.name))
                     :ignored-ids (lfor key keys :if (is-repeated-id #* key) key)
                     :labels (when table.labels (cell-list table.labels.column))
                     :nameless (and table.classed (is table.target (get table.fields -1)) (not table.target.kind)))
            (lfor field table.fields :if field.kept field.name)
            ;; An array's first column is a feature like any other, but a file's is often its row number.
            (cond  table.indexed {first "index"}  (or table.named (= first "x0")) {}  True {first "case"})
            (lfor field whole.fields :if (= field.role "attribute") field.rows)))


(defclass Typing []
  "What is settled about a table, by which each of its columns is read."

  (defn #^ None __init__ [self #^ RawTable table #^ ReadOptions options]
    (setv self.table table
          self.options options
          self.blanks (unknown-cells options.unknown table.literal)
          self.measured (measured-columns table.fields self.measure (= options.decimal ","))
          found (.values self.measured)
          ;; A value that is declared stays one, whatever it means among numbers.
          na-words (.difference NA-WORDS #* (gfor field table.fields field.values))
          na-cells (lfor one found  :if (not (.isdisjoint na-words one.field.cells))
                         cell one.field.cells  :if (in cell na-words)  cell)
          marks (tuple (dict.fromkeys [#* options.unknown #* (sorted (map str na-cells))]))
          ;; NA and its like are unknown where they stand among numbers. If they are bare there, quoted ones are values.
          self.marks (unknown-cells marks table.literal)
          self.bare (- (sfor cell na-cells :if (not (isinstance cell Quoted)) cell) self.blanks)
          self.decimal (or options.decimal (convention found True))
          self.reading (Reading marks
                                (= self.decimal ",")
                                (tuple (gfor one found :if one.in-percent one.field.name))
                                (or options.date-order (convention found False))
                                (tuple (gfor field table.fields  :if self.bare
                                             :if (= (len (sfor cell field.cells :if (in cell self.bare) (type cell))) 2)
                                             field.name)))))

  (defn #^ "Measured | None" measure [self #^ Field field]
    "`field`, if it is declared numeric, or holds numbers, or dates or times, and nothing else."
    (setv column field.column)
    (when (and (isinstance column Numbers) (not field.cells))
      (return ((if (= column.kind "number") as-numbers as-times) field self.blanks None)))
    (when (or field.levels (in field.kind ["nominal" "ordered"]))
      (return None))
    (setv cells (known-cells field self.blanks)
          numeric (= field.kind "number")
          numbers (when (or numeric (and cells (not field.kind) (.may-be-numbers self cells)))
                    (as-numbers field self.blanks self.options.decimal)))
    (if (or numbers numeric (not cells) (isinstance column Numbers) field.nominal (!= field.role "attribute"))
      numbers
      (as-times field self.blanks (if (in field.kind ORDERS) field.kind self.options.date-order))))

  (defn #^ bool may-be-numbers [self #^ "Sequence[Cell]" cells]
    "Text from Python is never a number."
    (bool (or self.table.line (all (gfor cell cells (and (isinstance cell #(Real Decimal)) (not (isinstance cell bool))))))))

  (defn #^ Typed attribute [self #^ Field field]
    (cond
      (or (= field.nominal "named") (and field.nominal (not field.levels))) (.nominal self field)
      field.levels (.ordered self field field.levels)
      (and (= field.kind "ordered") field.values) (.ordered self field field.values)
      (in field.name self.measured) (.continuous self field)
      (= field.kind "number") (raise (number-error field self.marks))
      True (.nominal self field)))

  (defn #^ "tuple[Attribute, Column, tuple[float, ...] | None]" target [self #^ Field field]
    "The target as classes, with their amounts for `dtree.data.task`. A frame's measurements stay as they are."
    (setv column field.column
          classes-only (or (= field.nominal "named") field.levels (not-in field.kind ["" "number"])))
    ;; About a thousand rows, evenly spaced, tell measurements from classes.
    (when (and (not classes-only) (isinstance column Numbers) (= column.kind "number") (not field.cells)
               (or (= field.kind "number") (is-measurement (cut column.floats None None (+ (// self.table.size 1000) 1)))))
      (return #(#* (.continuous self field) None)))
    (setv [target classes] (.nominal self field))
    #(target classes (if (or classes-only (not (.may-be-numbers self target.known)))
                       #()
                       (amounts-of target.known self.decimal))))

  (defn #^ Typed continuous [self #^ Field field]
    (setv name field.name
          measured (get self.measured name))
    (when (setx pair (indistinct-pair measured))
      (when (ID-NAME.search name)
        (return (.nominal self field)))
      (raise (.error field (get pair 1)
                     (+ f"which is too long to tell from {(shown (get pair 0))}: a number keeps about 16 digits; "
                        "round the column or subtract its least value, "
                        f"or give {(flag "nominal" name)} or {(flag "ignore" name)}"))))
    (setv floats (continuous measured (if (= measured.kind "number") self.decimal self.reading.date-order) self.marks))
    (if (and (= measured.kind "datetime") (is-midnights floats))
      #((Attribute name None "date") (days floats))
      #((Attribute name None measured.kind) floats)))

  (defn #^ Typed nominal [self #^ Field field]
    "In a column of text that the user calls nominal, NA is a value like any other."
    (setv marks (if (and (= field.nominal "named") (not-in field.name self.measured)) self.blanks self.marks)
          is-target (= field.role "target")
          column (as-cells field.column)
          figures (sfor mark marks :if (isinstance mark float) mark))
    ;; The mark -9 is also -9.0 in a target, as it is in an attribute of numbers.
    (when (and is-target figures)
      (setv marks (| marks (sfor cell column.distinct :if (in (number cell (or self.decimal ".")) figures) cell))))
    (defn #^ "list[Cell]" values-of [#^ "Sequence[Cell]" cells]
      (lfor cell cells (cond
                         (and (in cell marks) (not (and (isinstance cell Quoted) (in cell self.bare)))) None
                         (is (type cell) str) cell
                         True (nominal-value cell is-target))))
    (setv declared (values-of field.values)
          cells (values-of column.distinct)
          [values codes] (encode (if (or declared field.nominal) cells (one-spelling cells)) [None] declared))
    (when declared
      (check-declared field values (len (- (set declared) #{None})) codes))
    #((Attribute field.name values)
      (if (and (not is-target) (is-coded column codes (len values))) column.codes (spread codes column.codes))))

  (defn #^ Typed ordered [self #^ Field field #^ "Sequence[Cell]" given]
    (setv column (as-cells field.column)
          levels (tuple (gfor level given :if (or self.table.literal (not-in level BLANKS)) (nominal-value level)))
          [values codes] (recoded levels column self.marks self.table.literal (Reading)))
    (check-declared field values (len levels) codes)
    #((Attribute field.name None "ordered" levels) (spread codes column.codes))))


(defn #^ "tuple[float, ...]" amounts-of [#^ "Sequence[Cell]" classes #^ "str | None" decimal]
  "The number that each of `classes` is. A few among many may be stray words or in doubt, and are NaN."
  (setv measured (as-numbers (Field "" (factor classes)) #() None)
        choice (when measured (chosen measured decimal)))
  (when (and measured choice)
    (return (tuple (gfor value classes (.get (get measured.readings choice) value nan)))))
  (when (<= (len classes) MOST-CLASSES)
    (return #()))
  (setv ambiguous (set (if measured (ambiguous-cells measured) []))
        found (lfor value classes
                    :setv figure (when (not-in value ambiguous) (number value (or decimal ".")))
                    (if (is figure None) nan figure)))
  (if (or ambiguous (< 0 (/ (sum (map isnan found)) (len classes)) STRAY-SHARE)) (tuple found) #()))

(defn #^ Cell nominal-value [#^ Cell cell #^ bool [is-target False]]
  "A date is its text, and so are bytes, unless they are to be predicted."
  (cond
    (isinstance cell #(Quoted Stamp date time timedelta)) (str cell)
    (and (isinstance cell bytes) (not is-target)) (text-value cell)
    True cell))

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

(defn #^ None check-declared [#^ Field field #^ "Sequence[Cell]" values #^ int declared #^ "list[float]" codes]
  "Only the first of `values` are `declared`. `codes` are those of the distinct cells."
  (for [value (cut values declared None)]
    (raise (RowError (.index (cell-list (._replace (as-cells field.column) :distinct codes)) declared)
                     f"{(shown value)} is not among the declared values of {field.name !r}"))))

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
