"The columns that the user named, and the rows' weights."

(import collections.abc [Collection Iterable Mapping]
        csv
        math [isfinite]
        operator [mul]
        typing [NamedTuple]
        dtree.data.dataset [Column name-and-value picked]
        dtree.support.messages [DtreeError flag listed position]
        dtree.readers.table [Cell Given Raw RawTable as-cells cell-list row-error shown take]
        dtree.readers.values [as-numbers continuous number-error unknown-cells])


(defclass Roles [NamedTuple]
  "Positions of columns."
  #^ int target
  (setv #^ "Collection[int]" ignored #()
        #^ "Collection[int]" nominal #()
        #^ "int | None" label None
        #^ "int | None" weight None
        ;; `count` is a tuple's own method.
        #^ "int | None" counts None
        #^ "Collection[int]" kept #()
        #^ "dict[int, tuple[Cell, ...]]" ordered {}
        #^ bool all-nominal False
        ;; Whether the target is a number, however few its values.
        #^ bool regress False))

(defclass Weighted [NamedTuple]
  "A table without its rows of weight 0. `weights` includes the `counts`."
  #^ RawTable table
  #^ Column weights
  #^ Column counts)


(defn #^ "list[Given]" several [#^ Given names]
  "A lone name stands for a list of one."
  (cond
    (is names None) []
    (and (isinstance names Iterable) (not (isinstance names str))) (list names)
    True [names]))

(defn #^ int column-at [#^ RawTable table #^ Given name #^ str option]
  "The position of the column `name`, or of that number where the table has no header."
  (let [text (str name)]
    (if (and (not table.named) (not-in text table.names) (in text (map str (range 1 (+ (len table.names) 1)))))
      (- (int text) 1)
      (try (position text table.names "column")
           (except [error DtreeError]
             (raise (DtreeError f"{table.source}: for {(flag option)}, {error}") :from None))))))

(defn #^ "dict[int, None]" columns-at [#^ RawTable table #^ "Iterable[Given]" names #^ str option]
  "The positions of `names`, in order. One such as a,b names several, unless a column is called just that."
  (setv places (if names (dfor [at name] (enumerate table.names) name at) {}))
  (dict.fromkeys (gfor name (map str names)
                       part (if (in name places) [name] (map str.strip (.split name ",")))
                       (if (in part places) (get places part) (column-at table part option)))))

(defn #^ "int | None" side-column [#^ RawTable table #^ Given name #^ "Raw | None" own #^ str option]
  "The column of labels, weights or counts. Where the format has its `own`, any name means that."
  (when (and (is-not name None) (or (is own None) (in name table.names)))
    (column-at table name option)))

(defn #^ "dict[int, tuple[Cell, ...]]" orders-of [#^ RawTable table #^ Given ordered]
  "Each column's levels, from a dict or from texts such as size=s,m,l."
  (setv orders {})
  (for [[name given] (if (isinstance ordered Mapping)
                       (.items ordered)
                       (gfor text (several ordered) (name-and-value (str text) table.names)))]
    (setv at (column-at table name "ordered")
          levels (if (isinstance given str)
                   (lfor row (csv.reader (.splitlines given) :skipinitialspace True)  level row  (.strip level))
                   (several given)))
    (when (or (< (len levels) 2) (< (len (set levels)) (len levels)) (in "" levels))
      (raise (DtreeError (+ f"give the values of {name !r} from least to greatest, each once, "
                            f"as in {(flag "ordered" "size=s,m,l")}"))))
    (setv (get orders at) (tuple levels)))
  orders)

(defn #^ Roles roles-of [#^ RawTable table #^ Given target #^ Given ignore #^ Given nominal #^ Given label
                         #^ Given weight #^ Given count #^ Given keep #^ Given ordered]
  "The target is by default the last column that has no other role."
  (setv every (and (in "all" (several nominal)) (not-in "all" table.names))
        roles (Roles 0 (columns-at table (several ignore) "ignore")
                     (columns-at table (lfor name (several nominal) :if (not (and every (= name "all"))) name) "nominal")
                     (side-column table label table.labels "label")
                     (side-column table weight table.weights "weight")
                     (side-column table count table.weights "count")
                     (columns-at table (several keep) "keep") (orders-of table ordered) every)
        taken #{roles.label roles.weight roles.counts #* roles.ignored}
        at (if (is target None)
             (max (gfor at (range (len table.names)) :if (not-in at taken) at) :default 0)
             (column-at table target "target")))
  (when (in at taken)
    (raise (DtreeError (+ f"{table.source}: {(get table.names at) !r} cannot be the class or number to predict, "
                          f"and also be given to one of {(listed (map flag ["ignore" "label" "weight" "count"]))}"))))
  (when (and (is-not roles.weight None) (= roles.weight roles.counts))
    (raise (DtreeError (+ f"{table.source}: {(get table.names roles.weight) !r} cannot be given to "
                          f"both {(flag "weight")} and {(flag "count")}"))))
  (._replace roles :target at))

(defn #^ Weighted weighted [#^ RawTable table #^ "int | None" weight-at #^ "int | None" count-at #^ "str | None" decimal]
  "A format's own weights are counts if they are whole numbers."
  (setv given (if (is weight-at None) table.weights (get table.columns weight-at))
        weights (when given (column-weights table given "weight" decimal))
        counts (when (is-not count-at None) (column-weights table (get table.columns count-at) "count" decimal))
        are-counts (and given (is weight-at None) (is (first-wrong weights True) None)))
  (when (is-not counts None)
    (setv weights (cond  (is weights None) counts  (isinstance counts list) (list (map mul counts weights))
                         True (* counts weights))))
  (if (is weights None)
    (Weighted table None None)
    (without-zeros (Weighted table weights (if are-counts weights counts)))))

(defn #^ Weighted without-zeros [#^ Weighted whole]
  (setv [table weights _] whole
        in-list (isinstance weights list)
        rows (if in-list (lfor [row weight] (enumerate weights) :if weight row) (get (.nonzero weights) 0))
        line table.line)
  (when (not (isfinite (if in-list (sum weights) (.sum weights))))
    (raise (row-error table 0 "the weights add up to infinity")))
  (when (= (len rows) 0)
    (raise (DtreeError f"{table.source}: every weight is zero")))
  (if (= (len rows) table.size)
    whole
    (Weighted (._replace table
                        :columns (lfor column table.columns (take column rows))
                        :size (len rows)
                        :labels (and table.labels (take table.labels rows))
                        :line (and line (fn [row] (line (get rows row)))))
             (picked weights rows) (picked whole.counts rows))))

(defn #^ Column column-weights [#^ RawTable table #^ Raw raw #^ str name #^ "str | None" decimal]
  "Each row's weight or count, which must be a number from 0 up."
  (setv marks (unknown-cells #())
        column (if raw.distinct (as-cells raw) raw)
        measured (as-numbers column marks decimal))
  (when (is measured None)
    (raise (number-error table name column marks decimal)))
  (setv weights (continuous table name measured decimal marks)
        row (first-wrong weights (= name "count")))
  (when (is-not row None)
    (raise (row-error table row (+ f"the {name} is {(shown (get (cell-list column) row))}, but must be a "
                                   (if (= name "count")
                                     f"whole number from 0 up; {(flag "weight" "NAME")} takes fractions"
                                     "number from 0 up")))))
  weights)

(defn #^ "int | None" first-wrong [#^ Column weights #^ bool whole]
  "The first row whose weight is unknown, negative, or not `whole` though it must be."
  (next (if (isinstance weights list)
          (gfor [row weight] (enumerate weights) :if (or (not (>= weight 0)) (and whole (% weight 1))) row)
          (map int (get (.nonzero (| (bnot (>= weights 0)) (and whole (!= weights (.round weights))))) 0)))
        None))
