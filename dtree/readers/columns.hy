"From a table to a data set: each column gets a role and a type."

(import collections.abc [Sequence]
        decimal [Decimal]
        numbers [Real]
        typing [Any NamedTuple]
        dtree.data.dataset [Attribute Column Dataset encode]
        dtree.data.reading [Reading]
        dtree.support.messages [DtreeError position]
        dtree.readers.table [Numbers Raw Table as-cells cell-list first-row row-error shown spread take]
        dtree.readers.values [Readings continuous decimal-mark gaps-in readings unknown-cells weights-of words])


(defclass Roles [NamedTuple]
  "The positions of the columns that the user named."
  #^ int target
  (setv #^ (get Sequence int) ignored #()
        #^ (get Sequence int) nominal #()
        #^ (| int None) label None
        #^ (| int None) weight None))


(defn #^ int column-at [#^ Table table #^ Any name #^ str option]
  "The position of the column `name`, or of that number where the table has no header."
  (let [text (str name)]
    (if (and (not table.named) (not-in text table.names) (in text (map str (range 1 (+ (len table.names) 1)))))
      (- (int text) 1)
      (try (position text table.names "column")
           (except [error DtreeError]
             (raise (DtreeError f"{table.source}: for {option}, {error}") :from None))))))

(defn #^ (| int None) side-column [#^ Table table #^ Any name #^ (| Raw None) own #^ str option]
  "The column for --label or --weight. Where the format has its `own`, any name means that."
  (when (and (is-not name None) (or (is own None) (in name table.names)))
    (column-at table name option)))

(defn #^ Roles roles-of [#^ Table table #^ Any target #^ (get Sequence Any) ignore #^ (get Sequence Any) nominal
                         #^ Any label #^ Any weight]
  "The class is by default the last column that has no other role."
  (let [ignored (lfor name ignore (column-at table name "--ignore"))
        label-at (side-column table label table.labels "--label")
        weight-at (side-column table weight table.weights "--weight")
        free (lfor at (range (len table.names)) :if (not-in at [label-at weight-at #* ignored]) at)
        target-at (if (is target None) (max free :default 0) (column-at table target "--target"))]
    (when (not-in target-at free)
      (raise (DtreeError (+ f"{table.source}: {(get table.names target-at) !r} cannot be the class "
                            "and also be given to --ignore, --label or --weight"))))
    (Roles target-at ignored (lfor name nominal (column-at table name "--nominal")) label-at weight-at)))

(defn #^ (get tuple #(Table Column)) weighed [#^ Table table #^ (| int None) at #^ (| str None) decimal]
  "`table` without its rows of weight 0, and the others' weights."
  (setv column (if (is at None) table.weights (get table.columns at)))
  (when (is column None)
    (return #(table None)))
  (setv weights (weights-of table column decimal)
        listed (isinstance weights list)
        rows (if listed (lfor [row weight] (enumerate weights) :if weight row) (get (.nonzero weights) 0))
        line table.line)
  (when (= (len rows) 0)
    (raise (DtreeError f"{table.source}: every weight is zero")))
  (if (= (len rows) table.size)
    #(table weights)
    #((._replace table
                 :columns (lfor column table.columns (take column rows))
                 :size (len rows)
                 :labels (and table.labels (take table.labels rows))
                 :line (and line (fn [row] (line (get rows row)))))
      (if listed (list (filter None weights)) (.take weights rows)))))

(defn #^ (get dict #(int Readings)) numeric-columns [#^ Table table #^ (get set Any) marks #^ (| str None) decimal]
  "The readings of the columns that are declared numeric, or hold numbers and nothing else."
  (dfor [at column] (enumerate table.columns)
        :if (is (.get table.declared at) None)
        :setv cells (words column marks)
        :setv certain (or (in at table.declared) (and (isinstance column Numbers) (not column.distinct)))
        :if (or certain (and cells (or table.line (all (map is-measure cells)))))
        :setv found (readings cells decimal)
        :if (or certain found)
        at found))

(defn #^ bool is-measure [#^ object cell]
  (and (not (isinstance cell #(str bool))) (isinstance cell #(float int Real Decimal))))

(defn #^ (get tuple #(Attribute Column)) nominal-column [#^ Table table #^ int at #^ (get set Any) marks]
  (let [name (get table.names at)
        cells (as-cells (get table.columns at))
        declared (or (.get table.declared at) #())
        [values codes] (encode cells.distinct marks declared)]
    (when (and declared (not (.issuperset (set declared) values)))
      (let [cell (next (gfor value values :if (not-in value declared) value))]
        (raise (row-error table (first-row cells cell)
                          f"{(shown cell)} is not among the declared values of {name !r}"))))
    #((Attribute name values) (spread codes cells.codes))))

(defn #^ Dataset dataset [#^ Table whole #^ Roles roles #^ (get Sequence str) [unknown #()] #^ (| str None) [decimal None]]
  "The data set in the table `whole`."
  (setv [table weights] (weighed whole roles.weight decimal)
        numeric (numeric-columns table (unknown-cells unknown table.literal) decimal)
        mark (or decimal (decimal-mark (.values numeric)))
        ;; A value that is declared stays one, whatever it means among numbers.
        gaps (lfor gap (gaps-in (gfor at numeric (get table.columns at)))
                   :if (not (any (gfor values (.values table.declared) (in gap (or values #())))))
                   gap)
        marks (unknown-cells [#* unknown #* gaps] table.literal)
        others #{roles.target roles.label roles.weight #* roles.ignored}
        typed (lfor [at name] (enumerate table.names)
                    :if (not-in at others)
                    (if (and (in at numeric) (not-in at roles.nominal))
                      #((Attribute name) (continuous table name (get table.columns at) (get numeric at) mark marks))
                      (nominal-column table at marks)))
        [target classes] (nominal-column table roles.target marks)
        labels (if (is roles.label None) table.labels (get table.columns roles.label)))
  (Dataset (lfor [attribute _] typed attribute) target (lfor [_ column] typed column) classes
           :weights weights
           :labels (when labels (cell-list labels))
           :reading (Reading (tuple (dict.fromkeys [#* unknown #* gaps])) (= mark ","))))
