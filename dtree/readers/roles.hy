"The columns that the user named, and the rows' weights."

(import collections.abc [Iterable Mapping]
        csv
        math [isfinite]
        operator [mul]
        typing [NamedTuple]
        dtree.data.arithmetic [each rows-where total]
        dtree.data.dataset [Column name-and-value picked]
        dtree.support.messages [DtreeError flag listed position]
        dtree.readers.table [Cell Field Given RawTable RowError cell-list located shown take]
        dtree.readers.values [ambiguous-cells as-numbers continuous convention number-error unknown-cells])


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
    (try (get names (position text names "column"))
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

(defclass Weighted [NamedTuple]
  "A table without its rows of weight 0. `weights` includes the `counts`."
  #^ RawTable table
  (setv #^ Column weights None
        #^ Column counts None))

(defn #^ Weighted weighted [#^ RawTable table #^ "str | None" decimal]
  "A format's own weights are counts if they are whole numbers."
  (when (not (or table.weights table.counts))
    (return (Weighted table)))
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
    (Weighted table weights counts)
    (Weighted (._replace table :fields (list (map taken table.fields)) :size (len rows)
                         :labels (and table.labels (taken table.labels))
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
