"Read a data set to learn from, or rows for a model to predict."

(import collections.abc [Collection Sequence]
        dataclasses [replace]
        dtree.data.dataset [Attribute Dataset]
        dtree.data.ids [names-rows]
        dtree.data.reading [Reading]
        dtree.support.messages [DtreeError flag note]
        dtree.readers.columns [dataset]
        dtree.readers.roles [Weighed roles-of several side-column weighed]
        dtree.readers.sources [table-of]
        dtree.readers.table [Given Options Table])

(setv PLAIN-READING (Reading))


(defn #^ Dataset read [#^ Given source #^ Given [target None] #^ Given [ignore #()] #^ Given [nominal #()] *
                       #^ Given [ordered #()] #^ Given [keep #()]
                       #^ Given [label None] #^ Given [weight None] #^ Given [count None] #^ Given [unknown #()]
                       #^ "str | None" [encoding None] #^ "bool | None" [header None] #^ "str | None" [separator None]
                       #^ "str | None" [decimal None] #^ "str | None" [date-order None] #^ bool [quiet False]]
  "The data set in `source`: a path, \"-\" for standard input, dicts or a data frame.

  `target` names the column to predict, by default the last. Columns of numbers, dates or
  times are continuous, except those in `nominal`. Unless `quiet`, a note says what was read.

      (read \"penguins.csv\" \"species\" :ignore \"year\")"
  (setv options (Options encoding header separator decimal date-order (marks unknown) label (or weight count))
        table (table-of source options))
  (when (= table.size 0)
    (raise (DtreeError f"{table.source}: there are no rows of data")))
  (when (and table.line (= (len table.names) 1))
    (raise (DtreeError (+ f"{table.source}: there is only one column, so nothing to learn from; "
                          f"if there should be more, give {(flag "separator" ":")} or whatever separates them"))))
  (setv roles (roles-of table target ignore nominal label weight count keep ordered)
        data (dataset table roles options))
  (when (not (any (gfor code data.classes (= code code))))
    (raise (DtreeError (+ f"{table.source}: no row has a class or a number in {data.target.name !r}; "
                          f"choose another column with {(flag "target" "NAME")}"))))
  (setv first (next (iter data.names) ""))
  (when (and (not-in first (gfor at roles.kept (get table.names at)))
             (names-rows data (cond  (!= first (get table.names 0)) first  table.indexed "index"  table.named first)))
    (setv data (replace data :first-names-rows True)))
  (when quiet
    (return data))
  (import dtree.readers.summary [summary])
  (note (summary table roles data))
  data)

(defn #^ Dataset conform [#^ Given source #^ "Sequence[Attribute]" attributes #^ "Attribute | None" [target None] *
                          #^ Reading [reading PLAIN-READING] #^ "Collection[str]" [unused #()]
                          #^ Given [weight None] #^ Given [count None] #^ Given [unknown #()]
                          #^ "str | None" [encoding None] #^ "bool | None" [header None] #^ "str | None" [separator None]
                          #^ "str | None" [decimal None] #^ "str | None" [date-order None]]
  "The rows of `source`, coded as a model's `attributes` and its `target` are, by the model's `reading`.

  Columns are matched by name, or by position where they have none. Values that
  the model never saw are appended to their attribute's. With no `target`, every
  class is unknown and every row is kept, whatever its weight. The attributes named
  in `unused` are not read, and so may be missing."
  (import dtree.readers.matching [NO-TARGET familiar-row matched no-classes])
  (when (and (is (type source) list) (= (len source) 1) (not (or target unknown reading.unknown-marks reading.percents)))
    (setv data (familiar-row (get source 0) attributes unused))
    (when data
      (return data)))
  (setv options (Options encoding header separator decimal date-order [#* reading.unknown-marks #* (marks unknown)]
                         None (or weight count) (lfor attribute attributes attribute.name)))
  (when (not (isinstance source Dataset))
    (setv table (table-of source options))
    (return (matched (if target
                       (weighed table (side-column table weight table.weights "weight")
                                (side-column table count table.weights "count") decimal)
                       (Weighed table None None))
                     attributes target unused reading options)))
  (cond
    (or (!= source.attributes (list attributes)) (not-in target [None source.target])
        (!= source.reading.percents reading.percents))
      (do (import dtree.readers.datasets [dataset-table])
          (matched (Weighed (dataset-table source) #* (if target [source.weights source.counts] [None None]))
                   attributes target unused reading (Options :decimal (when source.reading.decimal-commas ","))))
    target source
    True (replace source :target NO-TARGET :classes (no-classes (len source) source.columns)
                  :weights None :counts None :amounts None)))

(defn #^ Table raw-table [#^ Given source #^ "Sequence[Attribute]" [attributes #()] #^ Given #** layout]
  "`source` read once, to give to `conform` and to echo. A model's `attributes` help to find the header."
  (table-of source (Options :expected (lfor attribute attributes attribute.name) #** layout)))

(defn #^ "list[str]" marks [#^ Given unknown]
  (lfor mark (several unknown) (.strip (str mark))))
