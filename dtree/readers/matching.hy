"New rows, coded as a model's attributes are. A cell is read the same way whatever rows stand beside it."

(import collections.abc [Collection Sequence]
        math [nan]
        sys [float-info]
        dtree.data.dataset [BLANKS NA-WORDS Attribute Column Dataset Reading likeness spread truth]
        dtree.data.kinds [depends-on-order moment]
        dtree.support.messages [DtreeError counted flag listed note]
        dtree.readers.columns [recoded]
        dtree.readers.roles [Weighted]
        dtree.readers.table [Cell Cells Given Quoted Raw RawTable ReadOptions as-cells cell-error cell-list]
        dtree.readers.values [Measured as-numbers as-times chosen continuous convention days known-cells
                              measured-columns number number-error say-which stray-error unknown-cells])

(setv NO-TARGET (Attribute "class" #())
      MOST-NAMES-SHOWN 12
      NEEDED {"date" "a date"  "datetime" "a date"  "time" "a time"  "duration" "a duration"})


(defn #^ Dataset matched [#^ Weighted rows #^ "Sequence[Attribute]" attributes #^ "Attribute | None" target
                          #^ "Collection[str]" unused #^ Reading reading #^ ReadOptions options]
  "The `rows` under `attributes`, but for those that are `unused`."
  (setv table rows.table
        wanted [#* attributes #* (if target [target] [])]
        columns (dfor [at place] (enumerate (positions table attributes target unused reading))
                      :if (is-not place None)
                      at place)
        marks (unknown-cells options.unknown)
        measured (measured-columns (dfor [at place] (.items columns)
                                         :if (and (. wanted [at] continuous) (!= (. wanted [at] kind) "ordered"))
                                         at (get table.columns place))
                                   (fn [at column]
                                     (measured-as table (get columns at) column (get wanted at) marks reading options))
                                   (or reading.decimal-commas (= options.decimal ",")))
        conventions (dfor numeric [True False] numeric (convention (.values measured) numeric))
        percents (set reading.percents)
        nothing (no-classes table.size (lfor column table.columns (if (isinstance column Cells) column.codes column.floats))))
  (defn #^ "tuple[Attribute, Column]" typed [#^ int at #^ Attribute attribute]
    (when (not-in at columns)
      (return #(attribute nothing)))
    (when (not-in at measured)
      (return (coded-as table (as-cells (get table.columns (get columns at))) attribute marks reading)))
    (setv found (get measured at)
          numeric (= attribute.kind "number")
          settled (get conventions numeric)
          preferred (or settled (when (not numeric) reading.date-order))
          floats (continuous table attribute.name found preferred marks))
    (when (and numeric (> reading.rules 1))
      (check-percent table attribute.name found floats (in attribute.name percents)))
    (when (not (if numeric
                 (or options.decimal (and settled (= reading.rules 1)))
                 (date-order-of table (get columns at) options)))
      (check-convention table attribute.name found (chosen found preferred) reading))
    #(attribute (if (= attribute.kind "date") (days floats) floats)))
  (setv pairs (lfor [at attribute] (enumerate wanted) (typed at attribute))
        [found classes] (if target (.pop pairs) #(NO-TARGET nothing)))
  (for [remark table.remarks]
    (note f"{table.source}: {remark}"))
  (Dataset (lfor [attribute _] pairs attribute) found (lfor [_ column] pairs column) classes
           :weights rows.weights :counts rows.counts :reading reading
           :labels (when table.labels (cell-list table.labels))))

(defn #^ "str | None" date-order-of [#^ RawTable table #^ int at #^ ReadOptions options]
  "The order of day and month, if the format or the user states it."
  (if (in (.get table.kinds at) ["dmy" "mdy" "ymd"]) (get table.kinds at) options.date-order))

(defn #^ Measured measured-as [#^ RawTable table #^ int at #^ Raw column #^ Attribute attribute
                               #^ "set[Cell]" marks #^ Reading reading #^ ReadOptions options]
  "The column `at` as numbers of the kind that `attribute` has."
  (when (= attribute.kind "number")
    (return (or (as-numbers column marks options.decimal) (as-flags table attribute.name (as-cells column) marks reading))))
  (setv order (or (date-order-of table at options) (when (= reading.date-order "ymd") "ymd"))
        kinds (if (in attribute.kind ["date" "datetime"]) ["datetime"] ["time" "duration"])
        found (as-times column marks order))
  (when (and found (or (in found.kind kinds) (not (known-cells (as-cells column) marks))))
    (return found))
  (raise (stray-error table attribute.name column
                      (lfor cell (known-cells (as-cells column) marks)
                            :if (not-in (get (or (moment cell (or order "dmy")) (moment cell (or order "mdy")) [""]) 0) kinds)
                            cell)
                      (get NEEDED attribute.kind))))

(defn #^ Measured as-flags [#^ RawTable table #^ str name #^ Cells column #^ "set[Cell]" marks #^ Reading reading]
  "Booleans, where training had 1 and 0."
  (setv flags (dfor cell (known-cells column marks) cell (truth cell)))
  (when (or (in None (.values flags)) (= reading.rules 1))
    (raise (number-error table name column marks)))
  (Measured column "number" (dict.fromkeys ".," (dfor [cell flag] (.items flags) cell (float (bool flag))))))

(defn #^ None check-percent [#^ RawTable table #^ str name #^ Measured found #^ Column floats #^ bool trained]
  "Beside 35%, a bare 0.35 may be the same or a hundredth of it."
  (when (!= trained found.in-percent)
    (for [[row figure] (enumerate floats)  :if (> (abs figure) 0)]
      (raise (cell-error table name found.column (get (cell-list found.column) row)
                         (if trained
                           "but training had it in percent; write it with its sign, as in 35%"
                           "but training had no percent signs there; write it as a plain number on the same scale"))))))

(defn #^ None check-convention [#^ RawTable table #^ str name #^ Measured found #^ "str | None" choice #^ Reading reading]
  "A cell that can be read in two ways is read as in training, or not at all."
  (setv numeric (= found.kind "number")
        trained (if numeric (if reading.decimal-commas "," ".") reading.date-order))
  (when (= choice trained)
    (return))
  (for [[cell figure] (.items (get found.readings (str choice)))]
    (cond
      (and numeric (not-in (number cell (str trained)) [None figure]))
        (raise (cell-error table name found.column cell
                           (+ f"and the training file had {(if (= trained ",") "decimal commas" "no decimal commas")}, "
                              f"so it can be read in two ways; {(say-which "decimal" ",.")}")))
      (and (not numeric) (depends-on-order cell) (!= (or (moment cell trained) (moment cell)) #(found.kind figure)))
        (raise (cell-error table name found.column cell
                           f"whose day and month the training file does not settle; {(say-which "date-order" ["dmy" "mdy"])}")))))

(defn #^ "tuple[Attribute, Column]" coded-as
  [#^ RawTable table #^ Cells column #^ Attribute attribute #^ "set[Cell]" marks #^ Reading reading]
  "A nominal `attribute` with any new values after its own, and the codes. A new level has no place, so is unknown."
  (when (and table.line (in attribute.name reading.quoting))
    (setv cells (lfor cell column.distinct (when (or (isinstance cell Quoted) (not-in cell reading.unknown-marks)) cell))
          column (Cells cells column.codes)))
  (setv known (or attribute.levels attribute.known)
        [values codes] (recoded known column marks table.literal reading)
        new (cut values (len known) None))
  (when (and new attribute.continuous)
    (note f"{table.source}: {(listed new)} has no place in the order of {attribute.name}, so it counts as unknown.")
    (setv codes (lfor code codes (if (< code (len known)) code nan))))
  #((if (and new (not attribute.continuous)) (._replace attribute :values values) attribute) (spread codes column.codes)))

(defn #^ Column no-classes [#^ int size #^ "Sequence[Column]" columns]
  (when (all (gfor column columns (isinstance column list)))
    (return (* [nan] size)))
  (import numpy)
  (numpy.full size nan))

(defn #^ "list[int | None]" positions
  [#^ RawTable table #^ "Sequence[Attribute]" attributes #^ "Attribute | None" target #^ "Collection[str]" unused
   #^ Reading reading]
  "Where each attribute's column stands in `table`, and then the class's. None for one that is `unused`."
  (let [names (lfor attribute [#* attributes #* (if target [target] [])] attribute.name)
        exact (set names)
        width (len table.names)
        places (dfor [at name] (enumerate table.names) name at)
        folded (dfor [name at] (.items places) :if (not-in name exact) (.casefold (.strip name)) at)
        places (| (if (and target table.classed) {target.name (- width 1)} {})
                  (dfor name names  :setv key (.casefold (str name))  :if (in key folded)  name (get folded key))
                  places)
        missing (lfor name names :if (not (or (in name places) (and table.named (in name unused)))) name)]
    (cond
      (and reading.labelled (not table.named) (<= 1 (- width (len attributes)) 2)
           (or missing (= width (+ (len attributes) 1))))
        (lfor [at name] (enumerate names (int (starts-with-label table attributes target))) (if (in name unused) None at))
      ;; Made-up names match where the model came from a file like this one.
      (and (not missing) (or table.named (> width (len attributes))))
        (lfor name names (if (in name unused) None (get places name)))
      table.named
        (raise (DtreeError (+ f"{table.source}: there is no column {(listed (map repr missing))}; "
                              f"its columns are {(listed table.names MOST-NAMES-SHOWN)}"
                              (if (and table.line (.isdisjoint exact places))
                                f". If it has no header, give {(flag "header" False)}"
                                ""))))
      (<= (len names) width (+ (len attributes) 1))
        (lfor [at name] (enumerate names) (if (in name unused) None at))
      True
        (raise (DtreeError (+ f"{table.source}: rows have {(counted width "value")}, "
                              f"but the model needs {(len names)}: {(listed names MOST-NAMES-SHOWN)}"))))))

(defn #^ bool starts-with-label [#^ RawTable table #^ "Sequence[Attribute]" attributes #^ "Attribute | None" target]
  "Whether rows with no header, and more values than `attributes`, have a label in front. One more may be the class."
  (when (or target (> (len table.names) (+ (len attributes) 1)))
    (return (> (len table.names) (+ (len attributes) 1))))
  (setv [with-class with-label]
          (gfor start [0 1] (sum (map could-hold attributes (cut table.columns start None)))))
  (when (= with-class with-label)
    (raise (DtreeError (+ f"{table.source}: rows have one value more than the model needs, which may be a label in front "
                          "or the target at the end; name the columns, or give only "
                          (listed (gfor attribute attributes attribute.name) MOST-NAMES-SHOWN)))))
  (> with-label with-class))

(defn #^ bool could-hold [#^ Attribute attribute #^ Raw column]
  "Whether some cell of `column` is a value of `attribute`, or none is known."
  (setv cells (known-cells (as-cells column) (unknown-cells NA-WORDS))
        known (set (map likeness (or attribute.levels attribute.known))))
  (or (not cells)
      (cond
        known (not (.isdisjoint known (map likeness cells)))
        (= attribute.kind "number") (bool (as-numbers column (unknown-cells NA-WORDS) None))
        True (bool (as-times column (unknown-cells NA-WORDS) None)))))

(defn #^ "Dataset | None" plain-row [#^ Given row #^ "Sequence[Attribute]" attributes #^ "Collection[str]" unused]
  "The data set of one row whose cells need no interpreting, or None. It spares a lone row a table."
  (let [cells (cond
                (is (type row) dict) (lfor attribute attributes (.get row attribute.name "?"))
                (in (type row) #(list tuple)) row
                True #())
        codes (lfor [attribute cell] (zip attributes cells :strict False)
                    (if (in attribute.name unused) nan (plain-code attribute cell)))]
    (when (and (= (len cells) (len attributes)) (not-in None codes))
      (Dataset (list attributes) NO-TARGET (lfor code codes [code]) [nan]))))

(defn #^ "float | None" plain-code [#^ Attribute attribute #^ Cell cell]
  (cond
    (is cell None) nan
    (is attribute.values None) (when (and (= attribute.kind "number") (in (type cell) #(float int)) (<= (abs cell) float-info.max))
                                 (float cell))
    (and (in (type cell) #(str int bool)) (not-in cell BLANKS) (in cell attribute.values))
      (.index attribute.values cell)))
