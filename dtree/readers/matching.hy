"New rows, coded as a model's attributes are. A cell is read the same way whatever rows stand beside it."

(import collections.abc [Collection Sequence]
        math [nan]
        sys [float-info]
        dtree.data.arithmetic [filled rows-where]
        dtree.data.dataset [BLANKS Attribute Column Dataset Reading as-list likeness spread truth]
        dtree.data.kinds [cut-value depends-on-order moment]
        dtree.support.messages [DtreeError counted flag listed note]
        dtree.readers.columns [Typed recoded]
        dtree.readers.table [Cell Cells Field Given Numbers Quoted Raw RawTable ReadOptions as-cells cell-list factor located]
        dtree.readers.values [Measured as-numbers as-times chosen continuous convention days known-cells
                              measured-columns number number-error say-which stray-error unknown-cells])

(setv NO-TARGET (Attribute "class" #())
      MOST-NAMES-SHOWN 12)


(defn #^ Dataset matched [#^ RawTable table #^ "Sequence[Attribute]" attributes #^ "Attribute | None" target
                          #^ "Collection[str]" unused #^ Reading reading #^ ReadOptions options]
  "The rows of `table` under `attributes`, but for those that are `unused`."
  (setv wanted [#* attributes #* (if target [target] [])]
        places (positions table attributes target unused reading)
        marks (unknown-cells options.unknown)
        nothing (next (gfor field table.fields :if (not field.fault) (filled field.rows nan)) (* [nan] table.size))
        fields (lfor [attribute place] (zip wanted places :strict True)
                     (when (is-not place None)
                       (._replace (get table.fields place) :name attribute.name :kind attribute.kind)))
        percents (set reading.percents))
  (defn #^ Typed typed [#^ Attribute attribute #^ "Field | None" field]
    (when (is field None)
      (return #(attribute nothing)))
    (when (or (not attribute.continuous) attribute.levels)
      (return (coded-as table (as-cells (. (.checked field) column)) attribute marks reading)))
    (setv found (get measured field.name)
          numeric (= attribute.kind "number")
          settled (get conventions numeric)
          preferred (or settled (when (not numeric) reading.date-order))
          floats (continuous found preferred marks))
    (when (and numeric (> reading.rules 1))
      (check-percent found floats (in attribute.name percents)))
    (when (not (if numeric (or options.decimal (and settled (= reading.rules 1))) options.date-order))
      (check-convention found (chosen found preferred) reading))
    #(attribute (if (= attribute.kind "date") (days floats) floats)))
  (with [(located table)]
    (setv measured (measured-columns (gfor [attribute field] (zip wanted fields :strict True)
                                           :if (and field attribute.continuous (not attribute.levels))
                                           (.checked field))
                                     (fn [field] (measured-as field marks reading options))
                                     (or reading.decimal-commas (= options.decimal ",")))
          conventions (dfor numeric [True False] numeric (convention (.values measured) numeric))
          pairs (list (map typed wanted fields))
          [found classes] (if target (.pop pairs) #(NO-TARGET nothing))))
  (for [remark table.remarks]
    (note f"{table.source}: {remark}"))
  (Dataset (lfor [attribute _] pairs attribute) found (lfor [_ column] pairs column) classes
           :reading reading :labels (when table.labels (cell-list table.labels.column))))

(defn #^ Measured measured-as [#^ Field field #^ "set[Cell]" marks #^ Reading reading #^ ReadOptions options]
  "`field` as numbers of its kind, which is the model's."
  (when (= field.kind "number")
    (return (or (as-numbers field marks options.decimal) (as-flags (.spelled field) marks reading))))
  (setv order (or options.date-order (when (= reading.date-order "ymd") "ymd"))
        kinds (if (in field.kind ["date" "datetime"]) ["datetime"] ["time" "duration"])
        found (as-times field marks order))
  (when (and found (or (in found.kind kinds) (not (known-cells (.spelled field) marks))))
    (return found))
  (raise (stray-error field marks (+ "a " (.replace field.kind "datetime" "date"))
                      (fn [cell] (any (gfor each ["dmy" "mdy"] (in (get (or (moment cell (or order each)) [""]) 0) kinds)))))))

(defn #^ Measured as-flags [#^ Field field #^ "set[Cell]" marks #^ Reading reading]
  "Booleans, where training had 1 and 0."
  (setv flags (dfor cell (known-cells field marks) cell (truth cell)))
  (when (or (in None (.values flags)) (= reading.rules 1))
    (raise (number-error field marks)))
  (Measured field "number" (dict.fromkeys ".," (dfor [cell flag] (.items flags) cell (float (bool flag))))))

(defn #^ None check-percent [#^ Measured found #^ Column floats #^ bool trained]
  "Beside 35%, a bare 0.35 may be the same or a hundredth of it."
  (when (!= trained found.in-percent)
    (for [row (rows-where (fn [figure] (> (abs figure) 0)) floats)]
      (raise (.error found.field (get (cell-list found.field.column) row)
                     (if trained
                       "but training had it in percent; write it with its sign, as in 35%"
                       "but training had no percent signs there; write it as a plain number on the same scale"))))))

(defn #^ None check-convention [#^ Measured found #^ "str | None" choice #^ Reading reading]
  "A cell that can be read in two ways is read as in training, or not at all."
  (setv numeric (= found.kind "number")
        trained (if numeric (if reading.decimal-commas "," ".") reading.date-order))
  (for [[cell figure] (if (= choice trained) #() (.items (get found.readings (str choice))))]
    (cond
      (and numeric (not-in (number cell (str trained)) [None figure]))
        (raise (.error found.field cell (+ f"and the training file had {(if (= trained ",") "" "no ")}decimal commas, "
                                           f"so it can be read in two ways; {(say-which "decimal" ",.")}")))
      (and (not numeric) (depends-on-order cell) (!= (or (moment cell trained) (moment cell)) #(found.kind figure)))
        (raise (.error found.field cell
                       f"whose day and month the training file does not settle; {(say-which "date-order" ["dmy" "mdy"])}")))))

(defn #^ Typed coded-as [#^ RawTable table #^ Cells column #^ Attribute attribute #^ "set[Cell]" marks #^ Reading reading]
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
    (defn #^ "list[int | None]" in-order [#^ int start]
      (lfor [at name] (enumerate names start) (if (in name unused) None at)))
    (cond
      (and reading.labelled (not table.named) (<= 1 (- width (len attributes)) 2)
           (or missing (= width (+ (len attributes) 1))))
        (in-order (starts-with-label table attributes target))
      ;; Made-up names match where the model came from a file like this one.
      (and (not missing) (or table.named (> width (len attributes))))
        (lfor name names (if (in name unused) None (get places name)))
      table.named
        (raise (DtreeError (+ f"{table.source}: there is no column {(listed (map repr missing))}; "
                              f"its columns are {(listed table.names MOST-NAMES-SHOWN)}"
                              (if (and table.line (.isdisjoint exact places))
                                (.join " " [f". If it has no header, give {(flag "header" False)}." #* table.remarks])
                                ""))))
      (<= (len names) width (+ (len attributes) 1)) (in-order 0)
      True
        (raise (DtreeError (+ f"{table.source}: rows have {(counted width "value")}, "
                              f"but the model needs {(len names)}: {(listed names MOST-NAMES-SHOWN)}"))))))

(defn #^ bool starts-with-label [#^ RawTable table #^ "Sequence[Attribute]" attributes #^ "Attribute | None" target]
  "Whether rows with no header, and more values than `attributes`, have a label in front. One more may be the class."
  (when (or target (> (len table.names) (+ (len attributes) 1)))
    (return (> (len table.names) (+ (len attributes) 1))))
  (setv [with-class with-label]
          (gfor start [0 1] (sum (map could-hold attributes (cut table.fields start None)))))
  (when (= with-class with-label)
    (raise (DtreeError (+ f"{table.source}: rows have one value more than the model needs, which may be a label in front "
                          "or the target at the end; name the columns, or give only "
                          (listed (gfor attribute attributes attribute.name) MOST-NAMES-SHOWN)))))
  (> with-label with-class))

(defn #^ bool could-hold [#^ Attribute attribute #^ Field field]
  "Whether some cell of `field` is a value of `attribute`, or none is known."
  (setv cells (known-cells (.spelled field) BLANKS)
        known (set (map likeness (or attribute.levels attribute.known))))
  (or (not cells)
      (if known
        (not (.isdisjoint known (map likeness cells)))
        (bool ((if (= attribute.kind "number") as-numbers as-times) field BLANKS None)))))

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


;;; A data set as a table again, to be coded for another model

(defn #^ RawTable dataset-table [#^ Dataset data]
  (RawTable "the data set"
            (lfor [attribute column] (zip [#* data.attributes data.target] [#* data.columns data.classes] :strict True)
                  (Field attribute.name (raw-column attribute column data)))
            (len data) :literal True :classed True
            :labels (when (is-not data.labels None) (Field "" (factor data.labels)))))

(defn #^ Raw raw-column [#^ Attribute attribute #^ Column column #^ Dataset data]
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
