"New rows, coded as a model's attributes are."

(import collections.abc [Collection Hashable Sequence]
        decimal [Decimal]
        math [isfinite nan]
        typing [Any]
        unicodedata [normalize]
        dtree.data.dataset [Attribute Column Dataset as-list]
        dtree.data.reading [Reading]
        dtree.support.messages [DtreeError counted listed note]
        dtree.readers.columns [side-column weighed]
        dtree.readers.numerals [PLAIN]
        dtree.readers.table [Cells Numbers Options Raw Table as-cells cell-list factor first-row row-error shown spread]
        dtree.readers.values [BLANKS GAPS Readings continuous decimal-mark readings unknown-cells words])

(setv NO-TARGET (Attribute "class" #()))


(defn #^ Dataset matched [#^ Table whole #^ (get Sequence Attribute) attributes #^ (| Attribute None) target
                          #^ (get Sequence str) unknown #^ Options options]
  "The rows of the table `whole` under `attributes`. Weights count only where there is a class."
  (setv [table weights] (if target
                          (weighed whole (side-column whole options.weight whole.weights "--weight") options.decimal)
                          #(whole None))
        wanted [#* attributes #* (if target [target] [])]
        columns (dfor [at place] (enumerate (positions table attributes target options.unused))
                      :if (is-not place None)
                      at (get table.columns place))
        blanks (unknown-cells unknown)
        numeric (dfor [at column] (.items columns)
                      :if (. wanted [at] continuous)
                      at (readings (words column blanks) options.decimal))
        mark (or options.decimal (decimal-mark (.values numeric)))
        nothing (no-classes table.size (lfor column table.columns (if (isinstance column Cells) column.codes column.floats))))
  (when (and options.trained-on-commas (not mark))
    (check-points table numeric columns wanted))
  (setv typed (lfor [at attribute] (enumerate wanted)
                    (cond
                      (not-in at columns) #(attribute nothing)
                      (in at numeric)
                        #(attribute (continuous table attribute.name (get columns at) (get numeric at) mark blanks))
                      True (recoded attribute (as-cells (get columns at)) blanks table.literal)))
        [found classes] (if target (.pop typed) #(NO-TARGET nothing)))
  (for [remark table.remarks]
    (note f"{table.source}: {remark}"))
  (Dataset (lfor [attribute _] typed attribute) found (lfor [_ column] typed column) classes
           :weights weights
           :labels (when table.labels (cell-list table.labels))
           :reading (Reading (tuple unknown))))

(defn #^ None check-points
  [#^ Table table #^ (get dict #(int Readings)) numeric #^ (get dict #(int Raw)) columns #^ (get list Attribute) wanted]
  "Alone, 1.200 is a fraction. After training on decimal commas it may as well be 1200."
  (for [[at found] (.items numeric)  [cell figure] (.items (.get found "," {}))]
    (when (!= figure (.get (.get found "." {}) cell figure))
      (raise (row-error table (first-row (as-cells (get columns at)) cell)
                        (+ f"{(. wanted [at] name) !r} holds {(shown cell)}, and the training file had decimal commas; "
                           "say which is meant with --decimal , or --decimal ."))))))

(defn #^ Column no-classes [#^ int size #^ (get Sequence Column) columns]
  (when (all (gfor column columns (isinstance column list)))
    (return (* [nan] size)))
  (import numpy)
  (numpy.full size nan))

(defn #^ (get list (| int None)) positions
  [#^ Table table #^ (get Sequence Attribute) attributes #^ (| Attribute None) target #^ (get Collection str) unused]
  "Where each attribute's column stands in `table`, and then the class's. None for one that is `unused`."
  (let [names (lfor attribute [#* attributes #* (if target [target] [])] attribute.name)
        width (len table.names)
        places (dfor [at name] (enumerate table.names) name at)
        folded (dfor [name at] (.items places) (.casefold (.strip name)) at)
        places (| (if (and target table.classed) {target.name (- width 1)} {})
                  (dfor name names  :setv key (.casefold (str name))
                        :if (and (in key folded) (not-in (get table.names (get folded key)) names))
                        name (get folded key))
                  places)
        missing (lfor name names :if (not (or (in name places) (and table.named (in name unused)))) name)]
    (cond
      ;; Made-up names match where the model came from a file like this one.
      (and (not missing) (or table.named (> width (len attributes))))
        (lfor name names (if (in name unused) None (get places name)))
      table.named
        (raise (DtreeError (+ f"{table.source}: there is no column {(listed (map repr missing))}; "
                              f"its columns are {(listed table.names 12)}"
                              (if (and table.line (.isdisjoint (set names) places)) ". If it has no header, give --no-header" ""))))
      (<= (len names) width (+ (len attributes) 1))
        (lfor [at name] (enumerate names) (if (in name unused) None at))
      True
        (raise (DtreeError (+ f"{table.source}: rows have {(counted width "value")}, "
                              f"but the model needs {(len names)}: {(listed names 12)}"))))))

(defn #^ Hashable likeness [#^ object value]
  "What 10, 10.0 and \" 10\" have in common, or True and \"true\"."
  (let [text (normalize "NFC" (.strip (str value)))]
    (cond
      (PLAIN.fullmatch text) (Decimal text)
      (in (.lower text) #("true" "false")) (.lower text)
      True text)))

(defn #^ (get tuple #(Attribute Column)) recoded [#^ Attribute attribute #^ Cells column
                                                  #^ (get set Any) marks #^ bool literal]
  "`attribute` with the new values of `column` after its own, and the column's codes."
  (setv values (list attribute.known)
        #^ (get dict #(Any float)) codes (| (dict.fromkeys marks nan)
                                            (dfor [code value] (enumerate values)
                                                  :if (or literal (not-in value BLANKS))
                                                  value code))
        strangers (lfor cell column.distinct :if (not-in cell codes) cell))
  (when strangers
    (setv alike (dfor [value code] (reversed (.items codes)) :if (is-not value None) (likeness value) code))
    (for [cell strangers]
      ;; NA and its like are unknown unless training had them as values, whatever the other rows hold.
      (setv (get codes cell) (.setdefault alike (likeness cell) (if (in (likeness cell) GAPS) nan (len values))))
      (when (= (get codes cell) (len values))
        (.append values cell))))
  #((if (> (len values) (len attribute.known)) (Attribute attribute.name (tuple values)) attribute)
    (spread (lfor cell column.distinct (get codes cell)) column.codes)))

(defn #^ (| Dataset None) familiar-row [#^ Any row #^ (get Sequence Attribute) attributes]
  "The data set of one row whose cells need no interpreting, or None. It spares a lone row a table."
  (let [cells (cond
                (is (type row) dict) (lfor attribute attributes (.get row attribute.name "?"))
                (in (type row) #(list tuple)) row
                True #())
        codes (list (map familiar-code attributes cells))]
    (when (and (= (len cells) (len attributes)) (not-in None codes))
      (Dataset (list attributes) NO-TARGET (lfor code codes [code]) [nan]))))

(defn #^ (| float None) familiar-code [#^ Attribute attribute #^ Any cell]
  (cond
    (is cell None) nan
    (is attribute.values None) (when (and (in (type cell) #(float int)) (< -1e300 cell 1e300))
                                 (float cell))
    (and (in (type cell) #(str int bool)) (not-in cell BLANKS) (in cell attribute.values))
      (.index attribute.values cell)))

(defn #^ Table dataset-table [#^ Dataset data]
  "`data` as a table again, to be coded for another model."
  (defn #^ Raw raw [#^ Attribute attribute #^ Column column]
    (defn #^ Cells cells []
      (let [[codes rows] (factor (lfor code (as-list column) (when (isfinite code) code)))]
        (Cells (lfor code codes (if (or (is code None) (is attribute.values None)) code (get attribute.values (int code))))
               rows)))
    (if (or (isinstance column list) (is-not attribute.values None)) (cells) (Numbers column cells)))
  (Table "the data set" [#* data.names data.target.name]
         (list (map raw [#* data.attributes data.target] [#* data.columns data.classes]))
         (len data)
         :literal True
         :classed True
         :labels (when (is-not data.labels None) (factor data.labels))
         :weights (when (is-not data.weights None) (raw (Attribute "weight") data.weights))))
