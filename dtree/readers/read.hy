"Read a data set to learn from, or rows for a model to predict, by the reader that suits the source."

(import collections.abc [Collection Sequence]
        contextlib [suppress]
        dataclasses [replace]
        math [nan]
        os
        re
        dtree.data.arithmetic [filled]
        dtree.data.dataset [Attribute Dataset Reading]
        dtree.data.ids [names-rows]
        dtree.support.messages [DtreeError flag listed note]
        dtree.readers.columns [several typed-dataset weighted with-roles with-sides with-types]
        dtree.readers.summary [check-doubts summary]
        dtree.readers.table [Given RawTable ReadOptions records-table repeated]
        dtree.readers.values [ORDERS]
        dtree.readers.text [is-gzip source-name text-of])

(setv PLAIN-READING (Reading))


(defn #^ Dataset read [#^ Given source #^ Given [target None] #^ Given [ignore #()] #^ Given [nominal #()] *
                       #^ Given [ordered #()] #^ Given [keep #()]
                       #^ Given [label None] #^ Given [weight None] #^ Given [count None] #^ Given [unknown #()]
                       #^ "str | None" [encoding None] #^ "bool | None" [header None] #^ "str | None" [separator None]
                       #^ "str | None" [decimal None] #^ "str | None" [date-order None] #^ "str | None" [sheet None]
                       #^ bool [quiet False]]
  "The data set in `source`: a path, \"-\" for standard input, dicts or a data frame.

  `target` names the column to predict, by default the last. Columns of numbers, dates or
  times are continuous, except those in `nominal`. Unless `quiet`, a note says what was read.

      (read \"penguins.csv\" \"species\" :ignore \"year\")"
  (setv options (ReadOptions encoding header separator decimal date-order sheet (marks unknown) label (or weight count))
        table (table-of source options))
  (when (not (and table.size table.fields))
    (raise (DtreeError f"{table.source}: there are no {(if table.size "columns" "rows")} of data")))
  (when (and table.line (= (len table.names) 1))
    (raise (DtreeError (+ f"{table.source}: there is only one column, so nothing to learn from; "
                          f"if there should be more, give {(flag "separator" ":")} or whatever separates them"))))
  (setv table (with-roles (with-sides (with-types table nominal ordered keep) label weight count) target ignore)
        data (typed-dataset table (._replace options :decimal (or decimal table.decimal))))
  (when (not (any (gfor code data.classes (= code code))))
    (raise (DtreeError (+ f"{table.source}: no row has a class or a number in {data.target.name !r}; "
                          f"choose another column with {(flag "target" "NAME")}"))))
  (check-doubts table data (is-not target None))
  (setv first (next (gfor field table.fields :if (= field.role "attribute") field) table.target)
        heading (cond  (is-not first (get table.fields 0)) first.name  table.indexed "index"  table.named first.name))
  (when (and (not first.kept) (names-rows data heading))
    (setv data (replace data :first-names-rows True)))
  (when (not quiet)
    (note (summary table data)))
  data)

(defn #^ Dataset conform [#^ Given source #^ "Sequence[Attribute]" attributes #^ "Attribute | None" [target None] *
                          #^ Reading [reading PLAIN-READING] #^ "Collection[str]" [unused #()]
                          #^ Given [weight None] #^ Given [count None] #^ Given [unknown #()] #^ Given #** layout]
  "The rows of `source`, coded as a model's `attributes` and its `target` are, by the model's `reading`.

  Columns are matched by name, or by position where they have none. Values that
  the model never saw are appended to their attribute's. With no `target`, every
  class is unknown and every row is kept, whatever its weight. The attributes named
  in `unused` are not read, and so may be missing. `layout` is as for `read`."
  (import dtree.readers.matching [NO-TARGET dataset-table matched plain-row])
  (when (and (is (type source) list) (= (len source) 1) (not (or target unknown reading.unknown-marks reading.percents)))
    (setv data (plain-row (get source 0) attributes unused))
    (when data
      (return data)))
  (setv options (ReadOptions :unknown [#* reading.unknown-marks #* (marks unknown)] :weight (or weight count)
                             :expected (lfor attribute attributes attribute.name) #** layout))
  (cond
    (not (isinstance source Dataset))
      (setv table (table-of source options)
            options (._replace options :decimal (or options.decimal table.decimal))
            [table weights counts] (if target (weighted (with-sides table None weight count) options.decimal) #(table None None)))
    (or (!= source.attributes (list attributes)) (not-in target [None source.target])
        (!= source.reading.percents reading.percents))
      (setv table (dataset-table source)
            options (ReadOptions :decimal (when source.reading.decimal-commas ","))
            [weights counts] (if target #(source.weights source.counts) #(None None)))
    target (return source)
    True (return (replace source :target NO-TARGET :classes (filled source.classes nan) :weights None :counts None :amounts None)))
  (replace (matched table attributes target unused reading options) :weights weights :counts counts))

(defn #^ RawTable raw-table [#^ Given source #^ "Sequence[Attribute]" [attributes #()] #^ Given #** layout]
  "`source` read once, to give to `conform` and to echo. A model's `attributes` help to find the header."
  (table-of source (ReadOptions :expected (lfor attribute attributes attribute.name) #** layout)))

(defn #^ "list[str]" marks [#^ Given unknown]
  (lfor mark (several unknown) (.strip (str mark))))


;;; Telling the format

(setv LISP-SUFFIXES #(".scm" ".lisp" ".hy" ".sexp" ".ss" ".rkt")
      C45-SUFFIXES #(".names" ".data" ".test")
      ARROW-FORMATS {".parquet" "Parquet"  ".parq" "Parquet"  ".pq" "Parquet"  ".feather" "Feather"  ".arrow" "Feather"}
      WORKBOOK-SUFFIXES #(".xlsx" ".xlsm" ".xlsb" ".xls" ".ods" ".numbers")
      LISP-START r"(?:\s|;.*|#lang .*)*+(?:#\||['`]?\(\s*['(;]|'[(\[]|\((?i:def|set[vqf]|import)|\([^,\t\n]*[(\n])"
      ARFF-START r"(?i)(?:\s|%.*)*+@(?:relation|attribute)\s"
      ;; Above this many bytes, pyarrow repays its import.
      LARGE 4,000,000
      ;; So much of a large file is enough to tell its format and layout.
      HEAD-BYTES (** 2 21))


(defn #^ RawTable table-of [#^ Given source #^ ReadOptions options]
  "The table in `source`, whose columns have distinct names."
  (when (not-in options.decimal [None "." ","])
    (raise (DtreeError f"{(flag "decimal")} must be . or , and not {options.decimal !r}")))
  (when (not-in options.date-order [None #* ORDERS])
    (raise (DtreeError f"{(flag "date-order")} must be dmy, mdy or ymd, and not {options.date-order !r}")))
  (let [table (cond
                (isinstance source RawTable) source
                (isinstance source #(str os.PathLike)) (file-table (os.fsdecode source) options)
                (hasattr source "shape") (do (import dtree.readers.frames [frame-table])
                                             (frame-table source (not options.expected)))
                True (records-table source options))]
    (when (< (len (set table.names)) (len table.names))
      (raise (DtreeError f"{table.source}: more than one column is named {(listed (map repr (repeated table.names)))}")))
    table))

(defn #^ "list[str]" files-of [#^ str path]
  "The files that belong to the data set at `path`: C4.5 keeps one in three."
  (let [[stem suffix] (os.path.splitext (if (is-gzip path) (cut path (- (len ".gz"))) path))]
    [path #* (gfor other C45-SUFFIXES  :if (in (.lower suffix) C45-SUFFIXES)
                   (+ stem (if (.isupper suffix) (.upper other) other)))]))

(defn #^ bool has-parquet [#^ str folder]
  (any (gfor [_ _ names] (os.walk folder)  name names  (= (.get ARROW-FORMATS (get (os.path.splitext name) 1)) "Parquet"))))

(defn #^ RawTable file-table [#^ str path #^ ReadOptions options]
  (setv suffix (get (os.path.splitext (.removesuffix (.lower path) ".gz")) 1))
  (when (and options.sheet (not options.expected) (not-in suffix WORKBOOK-SUFFIXES))
    (raise (DtreeError f"{path}: {(flag "sheet")} is for a workbook, and this is none")))
  (try
    (when (in suffix WORKBOOK-SUFFIXES)
      (import dtree.readers.delimited [workbook-table])
      (return (workbook-table path options)))
    (when (or (in suffix ARROW-FORMATS) (has-parquet path))
      (import dtree.readers.frames [arrow-file])
      (return (arrow-file path (.get ARROW-FORMATS suffix "Parquet") (not options.expected))))
    (except [error ImportError]
      (raise (DtreeError (+ f"{path}: reading this needs {error.name}; "
                            f"install dtree-hy[{(if (in suffix WORKBOOK-SUFFIXES) "excel" "parquet")}]"))
             :from None)))
  (when (not-in suffix C45-SUFFIXES)
    (return (text-table path suffix options)))
  (import dtree.readers.declared [c45-table])
  (setv [_ names-path data-path _] (files-of path)
        described (or (= suffix ".names") (os.path.isfile names-path)))
  (or (when described (c45-table names-path (if (= suffix ".names") data-path path) (= suffix ".names") options))
      (let [table (text-table path suffix (._replace options :header (bool options.header)))]
        (._replace table :remarks [#* (* [f"{names-path} is no C4.5 schema, so it is not used."] described)
                                   #* table.remarks]))))

(defn #^ RawTable text-table [#^ str path #^ str suffix #^ ReadOptions options]
  (setv source (source-name path)
        large (and (os.path.isfile path) (not (is-gzip path)) (> (os.path.getsize path) LARGE))
        text (text-of path options.encoding (when large HEAD-BYTES)))
  (defn #^ str whole []
    (if large (text-of path options.encoding) text))
  (cond
    ;; The wrong encoding runs the lines together, or puts control characters between the letters.
    (and options.encoding (not (re.match r"\s*+[^\x00-\x08\n]*+\n|[ -~\t]*+$" text)))
      (raise (DtreeError f"{source}: the text has no lines of a table; is {(flag "encoding" options.encoding)} right?"))
    (or (= suffix ".arff") (re.match ARFF-START text))
      (do (import dtree.readers.declared [arff-table])
          (arff-table source (whole)))
    (or (in suffix LISP-SUFFIXES) (and (not-in suffix #(".csv" ".tsv")) (re.match LISP-START text)))
      (do (import dtree.readers.sexp [sexp-table])
          (sexp-table source (whole) options))
    (re.match r"\s*(?:\[\s*)?\{\s*\"" text)
      (raise (DtreeError (+ f"{source}: this is JSON, not a table; "
                            "save the data as CSV, or give a saved model to predict or export")))
    True
      (do (import dtree.readers.delimited [delimited-table])
          (with [(suppress ImportError)]
            (when large
              (import dtree.readers.large [large-table])
              (when (setx table (large-table path text options))
                (return table))))
          (delimited-table source (whole) options))))
