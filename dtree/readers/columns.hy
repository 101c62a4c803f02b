"From a table to a data set: each column gets a type."

(import collections.abc [Hashable Sequence]
        contextlib [suppress]
        datetime [date time timedelta]
        decimal [Decimal]
        math [isnan nan]
        numbers [Real]
        typing [TypeAlias]
        dtree.data.dataset [BLANKS NA-WORDS Attribute Column Dataset Reading encode likeness spread text-value truth
                            truth-codes]
        dtree.data.ids [ID-NAME KEY-NAME is-repeated-id with-ids]
        dtree.data.task [MOST-CLASSES is-measurement]
        dtree.support.messages [DtreeError flag]
        dtree.readers.roles [weighted]
        dtree.readers.table [Cell Cells Field Numbers Quoted RawTable ReadOptions RowError Stamp as-cells cell-list factor
                             located shown]
        dtree.readers.values [ORDERS STRAY-SHARE Measured ambiguous-cells as-numbers as-times chosen continuous convention
                              days indistinct-pair is-midnights known-cells measured-columns number number-error
                              unknown-cells])

(setv #^ TypeAlias Typed "tuple[Attribute, Column]")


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
          na-cells (lfor each found  :if (not (.isdisjoint na-words each.field.cells))
                         cell each.field.cells  :if (in cell na-words)  cell)
          marks (tuple (dict.fromkeys [#* options.unknown #* (sorted (map str na-cells))]))
          ;; NA and its like are unknown where they stand among numbers. If they are bare there, quoted ones are values.
          self.marks (unknown-cells marks table.literal)
          self.bare (- (sfor cell na-cells :if (not (isinstance cell Quoted)) cell) self.blanks)
          self.decimal (or options.decimal (convention found True))
          self.reading (Reading marks
                                (= self.decimal ",")
                                (tuple (gfor each found :if each.in-percent each.field.name))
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
          is-target (= field.role "target"))
    (defn #^ "list[Cell]" values-of [#^ "Sequence[Cell]" cells]
      (lfor cell cells (cond
                         (and (in cell marks) (not (and (isinstance cell Quoted) (in cell self.bare)))) None
                         (is (type cell) str) cell
                         True (nominal-value cell is-target))))
    (setv column (as-cells field.column)
          declared (values-of field.values)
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
