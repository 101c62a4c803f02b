"Read a data set to learn from, or rows for a model to predict."

(import collections.abc [Collection Iterable Sequence]
        dataclasses [replace]
        typing [Any]
        dtree.data.dataset [Attribute Dataset]
        dtree.data.reading [Reading]
        dtree.support.messages [DtreeError note]
        dtree.readers.columns [dataset roles-of]
        dtree.readers.sources [table-of]
        dtree.readers.table [Options Table])


(defn #^ Dataset read [#^ Any source #^ Any [target None] #^ Any [ignore #()] #^ Any [nominal #()] *
                       #^ Any [label None] #^ Any [weight None] #^ Any [unknown #()]
                       #^ (| str None) [encoding None] #^ (| bool None) [header None]
                       #^ (| str None) [separator None] #^ (| str None) [decimal None] #^ bool [quiet False]]
  "The data set in `source`: a path, \"-\" for standard input, dicts or a data frame.

  `target` names the class column, by default the last. Columns of numbers are
  continuous, except those in `nominal`. Unless `quiet`, a note says what was read.

      (read \"penguins.csv\" \"species\" :ignore \"year\")"
  (setv table (table-of source (Options encoding header separator decimal label weight)))
  (when (= table.size 0)
    (raise (DtreeError f"{table.source}: there are no rows of data")))
  (when (and table.line (= (len table.names) 1))
    (raise (DtreeError (+ f"{table.source}: there is only one column, so nothing to learn from; "
                          "if there should be more, give --separator"))))
  (setv roles (roles-of table target (several ignore) (several nominal) label weight)
        data (dataset table roles (marks unknown) decimal))
  (when (not (any (gfor code data.classes (= code code))))
    (raise (DtreeError f"{table.source}: no row has a class in {data.target.name !r}; choose another with --target")))
  (when quiet
    (return data))
  (import dtree.readers.summary [summary])
  (note (summary table roles data))
  data)

(defn #^ Dataset conform [#^ Any source #^ (get Sequence Attribute) attributes #^ (| Attribute None) [target None] *
                          #^ Any [unknown #()] #^ (| str None) [encoding None] #^ (| bool None) [header None]
                          #^ (| str None) [separator None] #^ (| str None) [decimal None] #^ Any [weight None]
                          #^ (get Collection str) [unused #()] #^ Reading [reading (Reading)]]
  "The rows of `source`, coded as a model's `attributes` and its class `target` are.

  Columns are matched by name, or by position where they have none. Values that
  the model never saw are appended to their attribute's. With no `target`, every
  class is unknown and every row is kept, whatever its weight. The attributes named
  in `unused` are not read, and so may be missing."
  (import dtree.readers.matching [NO-TARGET dataset-table familiar-row matched no-classes])
  (when (and (is (type source) list) (= (len source) 1) (is target None) (not unknown) (not reading.unknown-marks))
    (setv data (familiar-row (get source 0) attributes))
    (when data
      (return data)))
  (setv options (Options encoding header separator decimal None weight (lfor attribute attributes attribute.name)
                         unused reading.decimal-commas))
  (cond
    (not (isinstance source Dataset))
      (matched (table-of source options) attributes target [#* reading.unknown-marks #* (marks unknown)] options)
    (or (!= source.attributes (list attributes)) (not-in target [None source.target]))
      (matched (dataset-table source) attributes target #() options)
    target
      source
    True
      (replace source :target NO-TARGET :classes (no-classes (len source) source.columns) :weights None)))

(defn #^ Table raw-table [#^ Any source #^ (get Sequence Attribute) [attributes #()] *
                          #^ (| str None) [encoding None] #^ (| bool None) [header None]
                          #^ (| str None) [separator None] #^ (| str None) [decimal None] #^ Any [weight None]]
  "`source` read once, to give to `conform` and to echo. A model's `attributes` help to find the header."
  (table-of source (Options encoding header separator decimal None weight (lfor attribute attributes attribute.name))))

(defn #^ (get list Any) several [#^ Any names]
  "A lone name stands for a list of one."
  (cond
    (is names None) []
    (and (isinstance names Iterable) (not (isinstance names str))) (list names)
    True [names]))

(defn #^ (get list str) marks [#^ Any unknown]
  (lfor mark (several unknown) (.strip (str mark))))
